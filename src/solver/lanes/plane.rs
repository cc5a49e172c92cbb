//! A plane of one bit per lane, and logic on planes.

use fearless_simd::{Simd, prelude::*, u8x32};

/// How many nodes a step works on. It is the same on every instruction set.
pub const LANES: usize = 256;

/// One yes-or-no fact about every lane. Lane `n` is bit `n % 8` of byte `n / 8`.
pub type Plane<S> = u8x32<S>;

/// The plane that is true in no lane.
#[inline(always)]
pub fn none<S: Simd>(simd: S) -> Plane<S> {
    Plane::splat(simd, 0)
}

/// The plane that is true in every lane.
#[inline(always)]
pub fn all<S: Simd>(simd: S) -> Plane<S> {
    Plane::splat(simd, !0)
}

/// True where at least one of three is.
#[inline(always)]
pub fn any<S: Simd>([a, b, c]: [Plane<S>; 3]) -> Plane<S> {
    a | b | c
}

/// True where at least two of three are.
#[inline(always)]
pub fn several<S: Simd>([a, b, c]: [Plane<S>; 3]) -> Plane<S> {
    a & b | (a | b) & c
}

/// `yes` where `test` holds and `no` elsewhere.
#[inline(always)]
pub fn pick<S: Simd>(test: Plane<S>, yes: Plane<S>, no: Plane<S>) -> Plane<S> {
    test & yes | !test & no
}

/// A full adder: the low and the high bit of the sum of three.
#[inline(always)]
pub fn add<S: Simd>(a: Plane<S>, b: Plane<S>, c: Plane<S>) -> (Plane<S>, Plane<S>) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// How many of nine planes hold in each lane: `odd + 2 * (twos[0] + twos[1]) + 4 * four`.
#[derive(Clone, Copy)]
pub struct PlaneSum<S: Simd> {
    pub odd: Plane<S>,
    pub twos: [Plane<S>; 2],
    pub four: Plane<S>,
}

impl<S: Simd> PlaneSum<S> {
    #[inline(always)]
    pub fn of(planes: &[Plane<S>; 9]) -> Self {
        let a = add(planes[0], planes[1], planes[2]);
        let b = add(planes[3], planes[4], planes[5]);
        let c = add(planes[6], planes[7], planes[8]);
        let (odd, carry) = add(a.0, b.0, c.0);
        let (two, four) = add(a.1, b.1, c.1);
        Self { odd, twos: [carry, two], four }
    }

    #[inline(always)]
    pub fn two_or_more(&self) -> Plane<S> {
        self.twos[0] | self.twos[1] | self.four
    }

    #[inline(always)]
    pub fn four_or_more(&self) -> Plane<S> {
        self.twos[0] & self.twos[1] | self.four
    }

    /// The count in binary, lowest bit first.
    #[inline(always)]
    pub fn bits(&self) -> [Plane<S>; 4] {
        let carry = self.twos[0] & self.twos[1];
        [self.odd, self.twos[0] ^ self.twos[1], self.four ^ carry, self.four & carry]
    }

    /// Three or more, wherever the count is under four.
    #[inline(always)]
    pub fn three(&self) -> Plane<S> {
        self.odd & (self.twos[0] | self.twos[1])
    }
}

/// A set of lanes that scalar code can walk.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LaneSet([u64; LANES / 64]);

impl LaneSet {
    pub const EVERY: Self = Self([u64::MAX; LANES / 64]);

    /// The lanes under `used` in which the plane is true.
    #[inline(always)]
    pub fn of<S: Simd>(plane: Plane<S>, used: usize) -> Self {
        let mut words = [0; LANES / 64];
        for (at, word) in words.iter_mut().enumerate() {
            let unused = u64::MAX.unbounded_shl(used.saturating_sub(at * 64) as u32);
            *word = u64::from_le_bytes(plane.as_chunks().0[at]) & !unused;
        }
        Self(words)
    }

    #[inline(always)]
    pub fn plane<S: Simd>(&self, simd: S) -> Plane<S> {
        let mut plane = none(simd);
        for (bytes, word) in plane.as_chunks_mut().0.iter_mut().zip(self.0) {
            *bytes = word.to_le_bytes();
        }
        plane
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, lane: usize) {
        self.0[lane / 64] &= !(1 << (lane % 64));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The lanes in ascending order.
    #[inline(always)]
    pub fn lanes(&self) -> impl Iterator<Item = usize> {
        let mut word = self.0[0];
        let mut at = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while word == 0 {
                    at += 1;
                    word = *self.0.get(at)?;
                }
                let lane = at * 64 + word.trailing_zeros() as usize;
                word &= word - 1;
                Some(lane % LANES)
            },
        )
    }
}
