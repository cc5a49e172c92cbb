//! X-wing, swordfish and jellyfish.

use super::Technique;
use super::deduction::Deduction;
use super::house::HouseKind::{self, Column, Row};
use super::pencilmarks::{Changes, Pencilmarks};
use super::subsets::find_tight;
use crate::sets::{CellSet, NineSet};

/// A digit's places in some parallel lines lie in as many crossing lines, and it goes from the
/// rest of those.
pub fn find(
    marks: &Pencilmarks,
    changes: Changes,
    technique: Technique,
    size: usize,
) -> Option<Deduction> {
    [(Column, Row), (Row, Column)].into_iter().find_map(|(base, cover)| {
        changes.digits.iter().find_map(|digit| {
            let places = std::array::from_fn(|line| marks.places(base.house(line), digit));
            find_tight(&places, size, 2 * size, |base_lines, cover_lines| {
                let rest = cells(cover, cover_lines) - cells(base, base_lines);
                Deduction::removing(technique, marks.select(NineSet::only(digit), rest))
            })
        })
    })
}

fn cells(kind: HouseKind, lines: NineSet) -> CellSet {
    lines.iter().map(|line| kind.house(line).cells()).collect()
}
