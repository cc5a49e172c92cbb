//! One bit for each of the starts that a wavefront follows together.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// How many starts are followed together.
pub const WIDTH: usize = 128;

/// A set of starts. It is an array, and not a `u128`, so that it compiles to vector instructions.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct StartSet([u64; WIDTH / 64]);

impl StartSet {
    pub const EMPTY: Self = Self([0; WIDTH / 64]);
    pub const ALL: Self = Self([!0; WIDTH / 64]);

    pub fn only(start: usize) -> Self {
        Self(from_fn(|word| u64::from(word == start / 64) << (start % 64)))
    }

    pub fn has(&self, start: usize) -> bool {
        self.0[start / 64] >> (start % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == Self::EMPTY.0
    }

    /// The starts, upwards.
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (word, bits) = self.0.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
            let start = word * 64 + bits.trailing_zeros() as usize;
            *bits &= *bits - 1;
            Some(start)
        })
    }
}

impl BitAnd for StartSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for StartSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for StartSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl BitOrAssign for StartSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
