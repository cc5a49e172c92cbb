//! Where a step's pattern lies. It is small and costs the search next to nothing; the candidates and
//! the words of an explanation are worked out from it only on demand.

use super::candidate::Constraint;
use super::house::{House, HouseKind};
use crate::sets::{CellSet, NineSet};

/// The pattern on which a deduction rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Nothing is recorded. The search that found a chain gives its proof when asked.
    Unstated,
    /// The cell or house in which one candidate is left.
    Single(Constraint),
    /// All places of a digit in its home lie in the crossing house.
    Locked { digit: usize, home: House, crossing: House },
    /// The cells at these positions hold as many digits.
    Naked { house: House, positions: NineSet },
    /// These digits have as many cells of the house.
    Hidden { house: House, digits: NineSet },
    /// A digit's places in these lines lie in as many crossing lines.
    Fish { digit: usize, kind: HouseKind, lines: NineSet },
    /// The pivot sees two bivalue cells.
    Wing { pivot: usize, wings: [usize; 2] },
    /// The two digits of the pair could be swapped in these cells.
    Loop { cells: CellSet, pair: NineSet, escape: Escape },
    /// The grid would be a bivalue universal grave without its surplus candidates.
    Grave(Escape),
    /// The base cells of an aligned exclusion.
    Aligned(CellSet),
}

/// How a uniqueness technique uses the candidates that break its pattern, one of which is true.
/// Their cells are the *exits*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// Type 1: there is one exit.
    OneCell,
    /// Type 2: they are all of one digit.
    OneDigit,
    /// Type 3: the exits act as one cell in a naked set with the cells at these positions.
    Naked { house: House, positions: NineSet },
    /// Type 3: the exits act as one cell in a hidden set of these digits.
    Hidden { house: House, digits: NineSet },
    /// Type 4: the two exits are a digit's only places in a house.
    Locked { house: House, digit: u8 },
}
