//! Seeded randomness that is the same on every machine.

/// The 64-bit finaliser of SplitMix: a bijection in which every bit affects every other.
#[inline]
pub const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A seeded hash of some bytes. `split` keeps its parts from release to release through it, so it
/// must never change.
pub fn fingerprint(seed: u64, bytes: &[u8]) -> u64 {
    let word = |piece: &[u8]| piece.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    bytes.chunks(8).map(word).fold(absorb(0, seed), absorb)
}

#[inline]
const fn absorb(state: u64, word: u64) -> u64 {
    scramble(state.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word)
}

/// A stream of random choices.
pub struct Random(fastrand::Rng);

impl Random {
    /// The stream that these numbers name: a seed, and what sets one use of it apart from others.
    #[inline]
    pub fn new(name: &[u64]) -> Self {
        Self(fastrand::Rng::with_seed(name.iter().copied().fold(0, absorb)))
    }

    /// One word of the stream, to make several small choices from.
    #[inline]
    pub fn dice(&mut self) -> Dice {
        Dice(self.0.u64(..))
    }

    /// The stream of bytes, unlike that of `usize`, does not depend on the width of a pointer.
    pub fn up_to(&mut self, most: u8) -> u8 {
        self.0.u8(..=most)
    }

    /// The numbers below `N` in random order.
    pub fn permutation<const N: usize>(&mut self) -> [u8; N] {
        let mut order = std::array::from_fn(|at| at as u8);
        self.shuffle(&mut order);
        order
    }

    /// Puts at most 256 items in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, usize::from(self.up_to(at as u8)));
        }
    }

    /// Puts at most 65,536 items in random order.
    pub fn shuffle_many<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, usize::from(self.0.u16(..=at as u16)));
        }
    }
}

/// A random word that is spent on several choices, at one multiplication each.
///
/// If the choices have `n` outcomes together, their chances differ by one part in 2^64 / `n`.
pub struct Dice(u64);

impl Dice {
    /// A number below `sides`.
    #[inline(always)]
    pub fn roll(&mut self, sides: usize) -> usize {
        let product = u128::from(self.0) * sides as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }

    /// One of the items.
    #[inline(always)]
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.roll(items.len())]
    }
}
