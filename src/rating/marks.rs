//! The candidates that are left in a puzzle, in each of the views that techniques need.

use std::ops::BitOrAssign;

use super::candidate::{CONSTRAINTS, Candidate, CandidateSet, Constraint, Membership};
use super::house::House;
use crate::grid::{CELLS, Grid};
use crate::sets::{CellSet, NineSet, peers};

/// A puzzle in the course of being solved. A filled cell has no candidates.
#[derive(Clone)]
pub struct Marks {
    /// By constraint: the positions of its remaining candidates.
    options: [NineSet; CONSTRAINTS],
    /// By digit: the cells that have it as a candidate.
    cells: [CellSet; 9],
    empty: CellSet,
    solution: [u8; CELLS],
    changes: Changes,
}

impl Marks {
    /// Every candidate that the clues allow.
    pub fn new(puzzle: &Grid, solution: &Grid) -> Self {
        let mut empty = CellSet::ALL;
        let mut seen = [CellSet::EMPTY; 9];
        for (cell, digit) in puzzle.givens() {
            empty -= CellSet::only(cell.index());
            seen[usize::from(digit.get() - 1)] |= peers(cell.index());
        }
        Self::of_candidates(CandidateSet(seen.map(|seen| empty - seen)), empty, solution)
    }

    /// These candidates, which all lie in the empty cells.
    #[inline]
    pub fn of_candidates(candidates: CandidateSet, empty: CellSet, solution: &Grid) -> Self {
        let CandidateSet(cells) = candidates;
        let mut options = [NineSet::EMPTY; CONSTRAINTS];
        candidates.iter().for_each(|candidate| {
            for &Membership { constraint, own } in candidate.memberships() {
                options[constraint.index()] |= own;
            }
        });
        Self { options, cells, empty, solution: *solution.values(), changes: Changes::ALL }
    }

    /// Whether the solution has this candidate.
    #[inline]
    pub fn is_true(&self, candidate: Candidate) -> bool {
        usize::from(self.solution[candidate.cell()]) == candidate.digit() + 1
    }

    /// The positions of the remaining candidates, by constraint.
    pub fn all_options(&self) -> &[NineSet; CONSTRAINTS] {
        &self.options
    }

    #[inline]
    pub fn options(&self, constraint: Constraint) -> NineSet {
        self.options[constraint.index()]
    }

    /// The constraints whose first remaining candidate is this one: cell, box, row, column.
    pub fn constraints_led_by(&self, candidate: Candidate) -> impl Iterator<Item = Constraint> {
        let is_first = |member: &&Membership| {
            self.options(member.constraint).iter().next() == member.own.single()
        };
        candidate.memberships().iter().filter(is_first).map(|member| member.constraint)
    }

    /// The candidates of a cell.
    #[inline]
    pub fn digits(&self, cell: usize) -> NineSet {
        self.options(Constraint::of_cell(cell))
    }

    /// The candidates of these cells together.
    pub fn digits_in(&self, cells: CellSet) -> NineSet {
        cells.iter().map(|cell| self.digits(cell)).collect()
    }

    /// The positions in a house at which a digit is a candidate.
    #[inline]
    pub fn places(&self, house: House, digit: usize) -> NineSet {
        self.options(Constraint::of_house(house, digit))
    }

    /// The cells that have a digit as a candidate.
    #[inline]
    pub fn cells(&self, digit: usize) -> CellSet {
        self.cells[digit]
    }

    pub fn empty(&self) -> CellSet {
        self.empty
    }

    /// The cells with two candidates or more, and at most `MOST`.
    pub fn with_two_to<const MOST: usize>(&self) -> CellSet {
        let mut more_than = [CellSet::EMPTY; MOST];
        let mut too_many = CellSet::EMPTY;
        for cells in self.cells {
            too_many |= more_than[MOST - 1] & cells;
            for count in (1..MOST).rev() {
                more_than[count] |= more_than[count - 1] & cells;
            }
            more_than[0] |= cells;
        }
        more_than[1] - too_many
    }

    pub fn bivalue(&self) -> CellSet {
        self.with_two_to::<2>()
    }

    /// The remaining candidates of these cells, in order.
    #[inline]
    pub fn candidates(&self, cells: CellSet) -> impl Iterator<Item = Candidate> + Clone {
        cells.iter().flat_map(|cell| self.digits(cell).iter().map(move |d| Candidate::new(cell, d)))
    }

    /// The remaining candidates that have one of these digits and one of these cells.
    #[inline]
    pub fn select(&self, digits: NineSet, cells: CellSet) -> CandidateSet {
        let mut selected = CandidateSet::default();
        for digit in digits.iter() {
            selected.0[digit] = self.cells[digit] & cells;
        }
        selected
    }

    #[inline]
    pub fn remove(&mut self, candidate: Candidate) {
        self.remove_option(candidate);
        let cell = CellSet::only(candidate.cell());
        self.cells[candidate.digit()] -= cell;
        self.changes |= Changes { cells: cell, digits: NineSet::only(candidate.digit()) };
    }

    /// Takes a candidate out of its four constraints, and leaves the other views as they are.
    #[inline]
    fn remove_option(&mut self, candidate: Candidate) {
        for &Membership { constraint, own } in candidate.memberships() {
            self.options[constraint.index()] -= own;
        }
    }

    /// Fills a cell, clears its candidates, and removes the digit from its peers.
    pub fn place(&mut self, candidate: Candidate) {
        let cell = candidate.cell();
        let digit = candidate.digit();
        self.empty -= CellSet::only(cell);
        for digit in self.digits(cell).iter() {
            self.remove(Candidate::new(cell, digit));
        }
        let seeing = peers(cell) & self.cells[digit];
        self.cells[digit] -= seeing;
        self.changes.cells |= seeing;
        seeing.iter().for_each(|peer| self.remove_option(Candidate::new(peer, digit)));
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }
}

/// The cells and the digits that have lost candidates.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    cells: CellSet,
    pub digits: NineSet,
}

impl Changes {
    pub const ALL: Self = Self { cells: CellSet::ALL, digits: NineSet::ALL };

    /// The houses that have lost candidates.
    #[inline]
    pub fn houses(self) -> impl Iterator<Item = House> {
        House::all().filter(move |house| !(house.cells() & self.cells).is_empty())
    }
}

impl BitOrAssign for Changes {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.cells |= other.cells;
        self.digits |= other.digits;
    }
}
