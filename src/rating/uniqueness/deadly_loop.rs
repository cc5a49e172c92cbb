//! What follows from a loop of cells whose two common digits could be swapped.
//!
//! With one solution, some cell of the loop must take one of its other candidates, its *extras*.

use crate::rating::basis::{Basis, Escape};
use crate::rating::candidate::CandidateSet;
use crate::rating::deduction::Deduction;
use crate::rating::house::{House, common_peers};
use crate::rating::lowest::Lowest;
use crate::rating::marks::Marks;
use crate::rating::{Score, Technique};
use crate::sets::{CellSet, NineSet};

/// The deduction of lowest score, and then of lowest type.
pub type BestOfLoops = Lowest<(Score, LoopType), Deduction>;

/// Types 1 to 4 of the literature, in order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LoopType {
    /// Type 3 on six cells, rated 4.7 or 4.9, which the scale puts before its equals.
    FavouredSubset,
    OneCell,
    OneDigit,
    Subset,
    LockedDigit,
}

/// An even loop that has two cells in every house it touches, all with the same two candidates.
pub struct DeadlyLoop<'a> {
    marks: &'a Marks,
    pair: NineSet,
    cells: CellSet,
    /// The cells that have extras.
    exits: CellSet,
    /// All their extras.
    extras: NineSet,
}

impl<'a> DeadlyLoop<'a> {
    pub fn new(marks: &'a Marks, pair: NineSet, cells: CellSet) -> Self {
        let exits = cells.filter(|cell| marks.digits(cell) != pair);
        let extras = marks.digits_in(exits) - pair;
        Self { marks, pair, cells, exits, extras }
    }

    /// Offers every deduction that the loop gives.
    pub fn offer_all(&self, best: &mut BestOfLoops) {
        let Self { marks, pair, exits, extras, .. } = *self;
        let exit_count = exits.iter().count();
        if exit_count == 1 {
            self.offer(best, Escape::OneCell, 0, marks.select(pair, exits));
        } else if extras.len() == 1 {
            self.offer(best, Escape::OneDigit, 0, marks.select(extras, common_peers(exits)));
        }
        if exit_count != 2 {
            return;
        }
        if extras.has_several() {
            // A subset needs a house with twice its size in empty cells, so four is the largest.
            for size in extras.len()..=4 {
                for house in House::holding(exits) {
                    let empty = house.positions(marks.empty());
                    if empty.len() >= 2 * size {
                        self.offer_naked(best, house, empty - house.positions(exits), size);
                    }
                    if empty.len() > 2 * size {
                        self.offer_hidden(best, house, size);
                    }
                }
            }
        }
        let locked = pair.iter().find_map(|digit| {
            let is_locked = |house: &House| marks.cells(digit) & house.cells() == exits;
            Some((House::holding(exits).find(is_locked)?, digit))
        });
        if let Some((house, digit)) = locked {
            let other = marks.select(pair - NineSet::only(digit), exits);
            self.offer(best, Escape::Locked { house, digit: digit as u8 }, 0, other);
        }
    }

    /// The two exits act as one cell with their extras, in a naked set with some of the `others`.
    fn offer_naked(&self, best: &mut BestOfLoops, house: House, others: NineSet, size: usize) {
        let marks = self.marks;
        let shared =
            self.exits.iter().fold(self.extras, |shared, cell| shared & marks.digits(cell));
        let small = others.filter(|at| (marks.digits(house.cell(at)) | self.extras).len() <= size);
        for taken in small.subsets(size - 1) {
            let digits = marks.digits_in(house.cells_at(taken));
            if (digits | self.extras).len() == size && (digits | shared).len() == size {
                let removed = marks.select(digits | self.extras, house.cells_at(others - taken));
                self.offer(best, Escape::Naked { house, positions: taken }, size - 1, removed);
            }
        }
    }

    /// The two exits act as one cell with the pair, in a hidden set with some further digits.
    fn offer_hidden(&self, best: &mut BestOfLoops, house: House, size: usize) {
        let marks = self.marks;
        let exits = house.positions(self.exits);
        for further in (marks.digits_in(house.cells()) - self.pair - self.extras).subsets(size - 2)
        {
            let digits = self.pair | further;
            let places = digits.iter().map(|digit| marks.places(house, digit) - exits);
            let places: NineSet = places.collect();
            if places.len() == size - 1 {
                let removed = marks.select(NineSet::ALL - digits, house.cells_at(places));
                self.offer(best, Escape::Hidden { house, digits }, size - 2, removed);
            }
        }
    }

    fn offer(&self, best: &mut BestOfLoops, escape: Escape, tenths: usize, removed: CandidateSet) {
        let Self { cells, pair, .. } = *self;
        let length = cells.iter().count();
        let (technique, for_length) = match length {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        if let Some(found) = Deduction::removing(technique, removed) {
            let found = found.plus(for_length + tenths).on(Basis::Loop { cells, pair, escape });
            let kind = match (escape, length, found.score.tenths()) {
                (Escape::OneCell, ..) => LoopType::OneCell,
                (Escape::OneDigit, ..) => LoopType::OneDigit,
                (Escape::Locked { .. }, ..) => LoopType::LockedDigit,
                (_, 6, 47 | 49) => LoopType::FavouredSubset,
                _ => LoopType::Subset,
            };
            best.offer((found.score, kind), found);
        }
    }
}
