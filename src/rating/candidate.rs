//! Candidates, and the constraints that tie them together.
//!
//! Digits run from 0 to 8 throughout the rater.

use super::house::{HOUSES, House};
use crate::grid::CELLS;
use crate::sets::{CellSet, NineSet};

/// The number of candidates in an empty grid.
pub const CANDIDATES: usize = CELLS * 9;

/// The number of constraints.
pub const CONSTRAINTS: usize = HOUSES * 9 + CELLS;

/// A digit in a cell. Candidates order by cell, then by digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(u16);

impl Candidate {
    pub const fn new(cell: usize, digit: usize) -> Self {
        Self((cell * 9 + digit) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn cell(self) -> usize {
        self.index() / 9
    }

    pub const fn digit(self) -> usize {
        self.index() % 9
    }

    /// Where it stands in the constraints of its cell, box, row and column.
    #[inline]
    pub fn memberships(self) -> &'static [Membership; 4] {
        const fn of(constraint: Constraint, position: usize) -> Membership {
            Membership { constraint, own: NineSet::only(position) }
        }
        static MEMBERSHIPS: [[Membership; 4]; CANDIDATES] =
            table!(CANDIDATES, [of(Constraint(0), 0); 4], |index| {
                let cell = index / 9;
                let digit = index % 9;
                let [its_box, row, column] = House::around(cell);
                [
                    of(Constraint::of_cell(cell), digit),
                    of(Constraint::of_house(its_box, digit), cell / 9 % 3 * 3 + cell % 3),
                    of(Constraint::of_house(row, digit), cell % 9),
                    of(Constraint::of_house(column, digit), cell / 9),
                ]
            });
        &MEMBERSHIPS[self.index()]
    }

    /// The constraints that have both candidates: cell, box, row, column.
    pub fn constraints_shared_with(self, other: Self) -> impl Iterator<Item = Constraint> {
        let pairs = self.memberships().iter().zip(other.memberships());
        pairs.filter(|(a, b)| a.constraint == b.constraint).map(|(a, _)| a.constraint)
    }
}

/// Nine candidates of which exactly one is true: the places of a digit in a house, or the digits
/// of a cell. Those of boxes are numbered first, then those of lines, then those of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraint(u16);

impl Constraint {
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn of_house(house: House, digit: usize) -> Self {
        Self::new(house.index() * 9 + digit)
    }

    pub const fn of_cell(cell: usize) -> Self {
        Self::new(HOUSES * 9 + cell)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn is_cell(self) -> bool {
        self.index() >= HOUSES * 9
    }

    /// The house and the digit, unless it is the constraint of a cell.
    pub fn house_and_digit(self) -> Option<(House, usize)> {
        (!self.is_cell()).then(|| (House::new(self.index() / 9), self.index() % 9))
    }

    /// The candidate at a position, 0 to 8.
    #[inline]
    pub fn member(self, position: usize) -> Candidate {
        static MEMBERS: [Candidate; CONSTRAINTS * 9] =
            table!(CONSTRAINTS * 9, Candidate(0), |at| {
                match at.checked_sub(HOUSES * CELLS) {
                    Some(index) => Candidate(index as u16),
                    None => Candidate::new(House::new(at / CELLS).cell(at % 9), at / 9 % 9),
                }
            });
        MEMBERS[self.index() * 9 + position]
    }

    /// The candidates at these positions.
    #[inline]
    pub fn members(self, positions: NineSet) -> impl Iterator<Item = Candidate> + Clone {
        positions.iter().map(move |position| self.member(position))
    }
}

/// A candidate's position in one of its constraints.
#[derive(Clone, Copy)]
pub struct Membership {
    pub constraint: Constraint,
    /// The set of that one position.
    pub own: NineSet,
}

/// A set of candidates, as the cells of each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CandidateSet(pub [CellSet; 9]);

impl CandidateSet {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The members, digit by digit.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        let of_digit =
            |digit: usize| self.0[digit].iter().map(move |cell| Candidate::new(cell, digit));
        (0..9).flat_map(of_digit)
    }

    /// The members by cell, then by digit.
    pub fn in_reading_order(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.cells().iter().flat_map(|cell| {
            let digits = NineSet::matching(&self.0, |cells| cells.has(cell));
            digits.iter().map(move |digit| Candidate::new(cell, digit))
        })
    }

    /// The cells that have a member.
    pub fn cells(&self) -> CellSet {
        self.0.into_iter().collect()
    }

    /// The digits that have a member.
    pub fn digits(&self) -> NineSet {
        NineSet::matching(&self.0, |cells| !cells.is_empty())
    }
}

impl Extend<Candidate> for CandidateSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Candidate>>(&mut self, candidates: I) {
        for candidate in candidates {
            self.0[candidate.digit()] |= CellSet::only(candidate.cell());
        }
    }
}

impl FromIterator<Candidate> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::default();
        set.extend(candidates);
        set
    }
}
