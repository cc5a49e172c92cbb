//! The first rows of an image, and what they leave open.

use crate::symmetry::transform::{FORWARDS, Transform, UNCHANGED};

/// Up to sixteen numbers below 16, in one register.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nibbles(u64);

impl Nibbles {
    pub fn of(values: [u8; 9]) -> Self {
        Self(values.iter().rev().fold(0, |bits, &value| bits << 4 | u64::from(value)))
    }

    #[inline(always)]
    pub fn get(self, at: usize) -> u8 {
        (self.0 >> (4 * at) & 15) as u8
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, value: u8) {
        self.0 ^= u64::from(self.get(at) ^ value) << (4 * at);
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }

    fn first_nine(self) -> [u8; 9] {
        std::array::from_fn(|at| self.get(at))
    }
}

/// New names for the digits, given out in order of first appearance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Labels {
    /// By old value.
    names: Nibbles,
    given: u8,
}

impl Labels {
    /// Stands for the name of a digit that has none yet, which will be above all given so far.
    const UNNAMED: u8 = 15;
    /// Only the blank has a name, which is 0.
    const NONE: Self = Self { names: Nibbles(!0 << 4), given: 0 };

    /// By old value, what [`Self::peek`] gives.
    #[inline(always)]
    pub fn names(&self) -> Nibbles {
        self.names
    }

    /// The name of a value, or [`Self::UNNAMED`].
    #[inline(always)]
    pub fn peek(&self, value: u8) -> u8 {
        self.names.get(value.into())
    }

    /// The name of a value, which gets the next one if it has none.
    #[inline(always)]
    pub fn name(&mut self, value: u8) -> u8 {
        let known = self.peek(value);
        self.given += u8::from(known == Self::UNNAMED);
        let name = known.min(self.given);
        self.names.set(value.into(), name);
        name
    }

    /// Names the digits in the order of a row that holds all nine.
    #[inline(always)]
    pub fn of_full_row(values: [u8; 9]) -> Self {
        let names = (1..).zip(values).fold(0, |names, (name, value)| names | name << (4 * value));
        Self { names: Nibbles(names), given: 9 }
    }
}

/// A row of the image, one nibble for each cell. Readings order as the rows do.
pub type Reading = u64;

/// The columns and stacks of the image that have read alike so far, and may still change places.
///
/// Tied neighbours share a rank, and ranks rise from left to right. Sorting by rank first and by
/// anything else second therefore moves only what is tied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ties {
    /// By stack, the ranks of its columns.
    pub columns: [[u32; 3]; 3],
    /// Only blank stacks are tied.
    pub stacks: [u32; 3],
}

impl Ties {
    pub const ALL: Self = Self { columns: [[0; 3]; 3], stacks: [0; 3] };
    pub const NONE: Self = Self { columns: [[0, 1, 2]; 3], stacks: [0, 1, 2] };

    /// The ties that a row leaves.
    pub fn after(&self, reading: Reading) -> Self {
        let stack = |at: usize| reading >> (24 - 12 * at) & 0xfff;
        let split = |ranks: [u32; 3], apart: [bool; 2]| {
            let second = u32::from((ranks[0] != ranks[1]) | apart[0]);
            [0, second, second + u32::from((ranks[1] != ranks[2]) | apart[1])]
        };
        let columns = std::array::from_fn(|at| {
            let changes = stack(at) ^ stack(at) >> 4;
            split(self.columns[at], [changes & 0xf0 != 0, changes & 0x0f != 0])
        });
        // Tied stacks are sorted, so one is blank only if those before it are.
        Self { columns, stacks: split(self.stacks, [stack(1) != 0, stack(2) != 0]) }
    }
}

/// The first rows of an image.
#[derive(Clone, Copy)]
pub struct Draft {
    pub transposed: bool,
    /// A bit for each row that is not used yet.
    unused: u16,
    rows: Nibbles,
    pub columns: Nibbles,
    pub labels: Labels,
}

impl Draft {
    pub fn new(transposed: bool) -> Self {
        Self {
            transposed,
            unused: 0x1ff,
            rows: Nibbles::default(),
            columns: Nibbles::of(FORWARDS),
            labels: Labels::NONE,
        }
    }

    /// All that matters for the rest of the image, between two bands.
    pub fn future(&self) -> impl Ord + use<> {
        (self.columns, self.labels, self.unused, self.transposed)
    }

    /// The rows that may come at this place, which is the first without one.
    #[inline(always)]
    pub fn next_rows(&self, place: usize) -> impl Iterator<Item = u8> + use<> {
        let mut rows = self.unused;
        if !place.is_multiple_of(3) {
            rows &= 0b111 << (self.rows.get(place - 1) / 3 * 3);
        }
        std::iter::from_fn(move || {
            let row = (rows != 0).then_some(rows.trailing_zeros() as u8)?;
            rows &= rows - 1;
            Some(row)
        })
    }

    #[inline(always)]
    pub fn with_row(mut self, place: usize, row: u8) -> Self {
        self.rows.set(place, row);
        self.unused &= !(1 << row);
        self
    }

    /// The columns in one stack of the image.
    #[inline(always)]
    pub fn stack(&self, stack: usize) -> [u8; 3] {
        std::array::from_fn(|at| self.columns.get(3 * stack + at))
    }

    /// The symmetry of a finished draft. Digits that the grid lacks take the names that are left.
    pub fn finish(mut self) -> Transform {
        let mut digits = UNCHANGED;
        for value in 1..=9 {
            digits[usize::from(value)] = self.labels.name(value);
        }
        let moves =
            Transform::moving(self.transposed, self.rows.first_nine(), self.columns.first_nine());
        Transform { digits, ..moves }
    }
}
