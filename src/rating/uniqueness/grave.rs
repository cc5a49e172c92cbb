//! The bivalue universal grave: a grid in which every open constraint has two candidates cannot
//! have exactly one solution. If a few *surplus* candidates keep it from that, one of them is true.
//!
//! A *crowded* cell has three or more candidates.

use crate::grid::CELLS;
use crate::rating::Technique;
use crate::rating::basis::{Basis, Escape};
use crate::rating::candidate::{Candidate, CandidateSet};
use crate::rating::deduction::Deduction;
use crate::rating::house::{House, HouseKind, common_peers, in_peer_order};
use crate::rating::marks::Marks;
use crate::sets::{CellSet, NineSet};

pub fn find(marks: &Marks) -> Option<Deduction> {
    // A surplus candidate is its digit's only crowded place in some house. A crowded cell may have
    // only two other candidates, and most grids fail that at once.
    let crowded = marks.empty() - marks.bivalue();
    let is_alone = |cell: usize, digit: usize| {
        let places = marks.cells(digit) & crowded;
        House::around(cell).iter().any(|house| !(places & house.cells()).has_several())
    };
    let can_be_bivalue =
        |cell| marks.digits(cell).filter(|digit| !is_alone(cell, digit)).len() <= 2;
    crowded.iter().all(can_be_bivalue).then(|| Surplus::find(marks)?.conclude())?
}

fn removing(candidates: CandidateSet, tenths: usize, escape: Escape) -> Option<Deduction> {
    let found = Deduction::removing(Technique::BivalueUniversalGrave, candidates)?;
    Some(found.plus(tenths).on(Basis::Grave(escape)))
}

/// The candidates without which the grid would be a grave.
pub struct Surplus<'a> {
    marks: &'a Marks,
    by_cell: [NineSet; CELLS],
    cells: CellSet,
    digits: NineSet,
    first_cell: usize,
}

impl<'a> Surplus<'a> {
    pub fn find(marks: &'a Marks) -> Option<Self> {
        let crowded = marks.empty() - marks.bivalue();
        let mut by_cell = [NineSet::EMPTY; CELLS];
        let mut first_cell = None;
        for kind in [HouseKind::Box, HouseKind::Row, HouseKind::Column] {
            for house in kind.houses() {
                for digit in (0..9).filter(|&digit| !is_paired(marks.places(house, digit))) {
                    let suspects = marks.cells(digit) & house.cells() & crowded;
                    if !suspects.has_several() {
                        let cell = suspects.single()?;
                        by_cell[cell] |= NineSet::only(digit);
                        first_cell.get_or_insert(cell);
                    }
                }
            }
        }
        let digits = by_cell.into_iter().collect();
        let surplus = Self { marks, by_cell, cells: crowded, digits, first_cell: first_cell? };
        surplus.leaves_a_grave().then_some(surplus)
    }

    fn leaves_a_grave(&self) -> bool {
        let rest = |cell: usize| self.marks.digits(cell) - self.by_cell[cell];
        let places = |house: House, digit| {
            self.marks.places(house, digit).filter(|at| rest(house.cell(at)).has(digit))
        };
        self.cells.iter().all(|cell| rest(cell).len() == 2)
            && House::all().all(|house| (0..9).all(|digit| is_paired(places(house, digit))))
    }

    /// The surplus candidates.
    pub fn candidates(&self) -> CandidateSet {
        let crowded = self.marks.candidates(self.cells);
        crowded.filter(|at| self.by_cell[at.cell()].has(at.digit())).collect()
    }

    /// The first of types 1, 2, 4 and 3 that applies.
    pub fn conclude(&self) -> Option<Deduction> {
        let found = self.one_cell().or_else(|| self.one_digit());
        found.or_else(|| self.locked_digit()).or_else(|| self.naked_set())
    }

    /// Type 1: one cell has surplus, and loses its other candidates.
    fn one_cell(&self) -> Option<Deduction> {
        self.cells.single()?;
        removing(self.marks.select(NineSet::ALL - self.digits, self.cells), 0, Escape::OneCell)
    }

    /// Type 2: all surplus is one digit, which goes from the cells that see all of it.
    fn one_digit(&self) -> Option<Deduction> {
        self.digits.single()?;
        removing(self.marks.select(self.digits, common_peers(self.cells)), 1, Escape::OneDigit)
    }

    /// Type 4: two surplus cells in a house share one other digit. Each keeps only that digit and
    /// its surplus.
    fn locked_digit(&self) -> Option<Deduction> {
        let house = House::holding(self.cells).next().filter(|_| self.cells.iter().count() == 2)?;
        let shared = |shared, cell| shared & self.marks.digits(cell);
        let locked = self.cells.iter().fold(NineSet::ALL - self.digits, shared).single()?;
        let goes =
            |at: &Candidate| at.digit() != locked && !self.by_cell[at.cell()].has(at.digit());
        let escape = Escape::Locked { house, digit: locked as u8 };
        removing(self.marks.candidates(self.cells).filter(goes).collect(), 1, escape)
    }

    /// Type 3: the surplus cells of one house act as one cell in a naked set.
    fn naked_set(&self) -> Option<Deduction> {
        if !self.digits.has_several() {
            return None;
        }
        House::holding(self.cells).find_map(|house| {
            let others = (house.cells() & self.marks.empty()) - self.cells;
            let numbered: Vec<usize> = in_peer_order(self.first_cell, others).collect();
            (2..=6).find_map(|size| {
                NineSet::below(numbered.len()).subsets(size - 1).find_map(|numbers| {
                    let taken = numbers.iter().map(|number| numbered[number]).collect();
                    let digits = self.marks.digits_in(taken);
                    (digits.len() == size && self.digits.is_subset(digits)).then(|| {
                        let escape = Escape::Naked { house, positions: house.positions(taken) };
                        removing(self.marks.select(digits, others - taken), size, escape)
                    })?
                })
            })
        })
    }
}

/// Whether a digit has no place or two in a house, as in a grave.
fn is_paired(places: NineSet) -> bool {
    matches!(places.len(), 0 | 2)
}
