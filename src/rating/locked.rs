//! Pointing and claiming: all places of a digit in one house, its *home*, lie in a crossing house.

use super::Technique;
use super::basis::Basis;
use super::candidate::Candidate;
use super::deduction::Deduction;
use super::house::House;
use super::house::HouseKind::{self, Box, Column, Row};
use super::lowest::Lowest;
use super::marks::{Changes, Marks};
use crate::sets::{CellSet, NineSet};

/// The kinds of the home and of the crossing house.
pub const POINTING: [[HouseKind; 2]; 2] = [[Box, Column], [Box, Row]];
pub const CLAIMING: [[HouseKind; 2]; 2] = [[Column, Box], [Row, Box]];

/// A digit that is confined to where its home meets a crossing house.
struct LockedDigit {
    digit: usize,
    crossing: House,
    /// Its places in the rest of the crossing house.
    ruled_out: CellSet,
}

impl LockedDigit {
    fn remove(&self, marks: &Marks, technique: Technique) -> Option<Deduction> {
        Deduction::removing(technique, marks.select(NineSet::only(self.digit), self.ruled_out))
    }
}

pub fn pointing(marks: &Marks, changes: Changes) -> Option<Deduction> {
    scan(marks, changes, POINTING, |locked| locked.remove(marks, Technique::Pointing))
}

pub fn claiming(marks: &Marks, changes: Changes) -> Option<Deduction> {
    scan(marks, changes, CLAIMING, |locked| locked.remove(marks, Technique::Claiming))
}

/// Pointing whose removals would leave a hidden single in another box. The single is placed, and
/// the removals are not made.
pub fn direct_pointing(marks: &Marks, changes: Changes) -> Option<Deduction> {
    scan(marks, changes, POINTING, |LockedDigit { digit, crossing, ruled_out }| {
        let outside = marks.cells(digit) - crossing.cells();
        let cell = ruled_out.iter().find_map(|at| (outside & Box.around(at).cells()).single())?;
        Some(Deduction::placing(Technique::DirectPointing, Candidate::new(cell, digit)))
    })
}

/// Gives `conclude` the locked digits that rule out a place, and returns its first result by kind,
/// home, crossing house and digit.
fn scan(
    marks: &Marks,
    changes: Changes,
    kinds: [[HouseKind; 2]; 2],
    conclude: impl Fn(LockedDigit) -> Option<Deduction>,
) -> Option<Deduction> {
    kinds.into_iter().find_map(|[home_kind, crossing_kind]| {
        // The positions of a home that lie in each of its three crossing houses.
        let thirds = match crossing_kind {
            Column => [0o111, 0o222, 0o444].map(NineSet),
            Box | Row => [0o007, 0o070, 0o700].map(NineSet),
        };
        let is_locked = |places: NineSet| {
            let [a, b, c] = thirds.map(|third| places.is_subset(third));
            places.has_several() & (a | b | c)
        };
        let mut first = Lowest::NONE;
        for digit in changes.digits.iter() {
            let places = std::array::from_fn(|number| marks.places(home_kind.house(number), digit));
            for number in NineSet::matching(&places, is_locked).iter() {
                let home = home_kind.house(number);
                let crossing = crossing_kind.around(home.cell(places[number].iter().next()?));
                let ruled_out = marks.cells(digit) & (crossing.cells() - home.cells());
                let rank = (number, crossing.index());
                if !ruled_out.is_empty()
                    && first.would_take(rank)
                    && let Some(found) = conclude(LockedDigit { digit, crossing, ruled_out })
                {
                    first.offer(rank, found.on(Basis::Locked { digit, home, crossing }));
                }
            }
        }
        first.into_item()
    })
}
