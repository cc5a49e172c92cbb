//! Bit sets of digits, of positions in a house, and of cells, and the table of peers.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::grid::{CELLS, Cell};

/// Defines a set of the numbers below a limit. It iterates upwards, and `-` is the difference.
macro_rules! bit_set {
    ($(#[$doc:meta])* $name:ident($bits:ty), below $limit:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name(pub $bits);

        impl $name {
            pub const EMPTY: Self = Self(0);
            pub const ALL: Self = Self((1 << $limit) - 1);

            pub const fn only(member: usize) -> Self {
                Self(1 << member)
            }

            /// The numbers below `end`.
            pub const fn below(end: usize) -> Self {
                Self((1 << end) - 1)
            }

            pub const fn has(self, member: usize) -> bool {
                self.0 >> member & 1 == 1
            }

            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub const fn has_several(self) -> bool {
                self.0 & self.0.wrapping_sub(1) != 0
            }

            pub const fn is_subset(self, other: Self) -> bool {
                self.0 & !other.0 == 0
            }

            /// The member of a set that has exactly one.
            pub const fn single(self) -> Option<usize> {
                if self.is_empty() || self.has_several() {
                    return None;
                }
                Some(self.0.trailing_zeros() as usize)
            }

            #[inline]
            pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
                std::iter::from_fn(move || {
                    let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
                    self.0 &= self.0 - 1;
                    Some(lowest)
                })
            }

            /// The members that pass a test.
            #[inline]
            pub fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
                Self(self.iter().fold(0, |kept, at| kept | <$bits>::from(keep(at)) << at))
            }
        }

        impl FromIterator<usize> for $name {
            fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
                members.into_iter().map(Self::only).collect()
            }
        }

        /// Sets collect into their union.
        impl FromIterator<Self> for $name {
            fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
                sets.into_iter().fold(Self::EMPTY, Self::bitor)
            }
        }

        bit_set!(@operator $name, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        bit_set!(@operator $name, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        bit_set!(@operator $name, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
    };
    (@operator $name:ident, $pure:ident::$apply:ident, $in_place:ident::$assign:ident,
     |$a:ident, $b:ident| $bits:expr) => {
        impl $pure for $name {
            type Output = Self;

            #[inline]
            fn $apply(self, Self($b): Self) -> Self {
                let Self($a) = self;
                Self($bits)
            }
        }

        impl $in_place for $name {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$apply(other);
            }
        }
    };
}

bit_set! {
    /// A set of the numbers 0 to 8: digits, positions in a house, or parallel lines.
    NineSet(u16), below 9
}

bit_set! {
    /// A set of cells.
    CellSet(u128), below CELLS
}

impl NineSet {
    /// The number of members, from a table: baseline x86-64 has no instruction for it.
    #[inline]
    pub fn len(self) -> usize {
        static SIZES: [u8; 512] = {
            let mut sizes = [0; 512];
            let mut bits = 0;
            while bits < sizes.len() {
                sizes[bits] = bits.count_ones() as u8;
                bits += 1;
            }
            sizes
        };
        SIZES[usize::from(self.0) % 512].into()
    }

    /// The members of a set that has exactly `N`.
    #[inline]
    pub fn exactly<const N: usize>(self) -> Option<[usize; N]> {
        let mut members = self.iter();
        (self.len() == N).then(|| std::array::from_fn(|_| members.next().unwrap_or_default()))
    }

    /// The numbers whose items pass a test.
    #[inline]
    pub fn matching<T: Copy>(items: &[T; 9], test: impl Fn(T) -> bool) -> Self {
        Self((0..9).fold(0, |bits, at| bits | u16::from(test(items[at])) << at))
    }

    /// The subsets with `size` members, by increasing bit mask.
    pub fn subsets(self, size: usize) -> impl Iterator<Item = Self> {
        let next = move |subset: &Self| {
            (*subset != self).then(|| Self(subset.0.wrapping_sub(self.0) & self.0))
        };
        std::iter::successors(Some(Self::EMPTY), next).filter(move |subset| subset.len() == size)
    }
}

impl CellSet {
    /// The cells that pass a test.
    pub fn matching(test: impl Fn(Cell) -> bool) -> Self {
        Cell::all().filter(|&cell| test(cell)).map(Cell::index).collect()
    }

    /// The members as cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.iter().filter_map(Cell::new)
    }
}

/// The twenty cells that share a box, row or column with a cell.
#[inline]
pub fn peers(cell: usize) -> CellSet {
    static PEERS: [CellSet; CELLS] = {
        let mut peers = [CellSet::EMPTY; CELLS];
        let mut cell = 0;
        while cell < CELLS {
            let (row, column) = (cell / 9, cell % 9);
            let in_box = 0o007_007_007 << (row / 3 * 27 + column / 3 * 3);
            let in_row = 0o777 << (row * 9);
            let in_column = 0o001_001_001_001_001_001_001_001_001 << column;
            peers[cell] = CellSet((in_box | in_row | in_column) ^ 1 << cell);
            cell += 1;
        }
        peers
    };
    PEERS[cell]
}

/// The cells that are in at least two of these sets.
#[inline]
pub fn in_several(sets: impl Iterator<Item = CellSet>) -> CellSet {
    let mut once = CellSet::EMPTY;
    let mut twice = CellSet::EMPTY;
    for set in sets {
        twice |= once & set;
        once |= set;
    }
    twice
}
