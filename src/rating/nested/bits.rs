//! Sets of numbered candidates.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of the numbers below `64 * W`. It iterates upwards, and `-` is the difference.
///
/// Indices are taken modulo `W`, which changes none of them and spares the bounds checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The set of one number. It is read from a table, because a whole set is slow to load just
    /// after one of its words was stored.
    #[inline]
    pub fn only(member: usize) -> Self {
        const WORDS: usize = 12;
        static WINDOWS: [[u64; 2 * WORDS]; 64] = table!(64, [0; 2 * WORDS], |bit| {
            let mut window = [0; 2 * WORDS];
            window[WORDS] = 1 << bit;
            window
        });
        Self(from_fn(|index| WINDOWS[member % 64][WORDS - member / 64 % W + index]))
    }

    #[inline]
    pub fn has(&self, member: usize) -> bool {
        self.0[member / 64 % W] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64 % W] |= 1 << (member % 64);
    }

    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64 % W] &= !(1 << (member % 64));
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut index = 0;
        let mut word = self.0[0];
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let member = 64 * index + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(member)
        })
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |all, member| all | Self::only(member))
    }
}

macro_rules! operator {
    ($pure:ident::$apply:ident, $in_place:ident::$assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $pure for Bits<W> {
            type Output = Self;

            #[inline]
            fn $apply(self, other: Self) -> Self {
                let combine = |$a: u64, $b: u64| $word;
                Self(from_fn(|index| combine(self.0[index], other.0[index])))
            }
        }

        impl<const W: usize> $in_place for Bits<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$apply(other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
