//! X-wing, swordfish and jellyfish.

use super::Technique;
use super::basis::Basis;
use super::deduction::Deduction;
use super::house::HouseKind::{self, Column, Row};
use super::lowest::Lowest;
use super::marks::{Changes, Marks};
use super::subsets::find_tight;
use crate::sets::{CellSet, NineSet};

/// A digit's places in some parallel lines lie in as many crossing lines, and it goes from the
/// rest of those.
pub fn find(
    marks: &Marks,
    changes: Changes,
    technique: Technique,
    size: usize,
) -> Option<Deduction> {
    [(Column, Row), (Row, Column)].into_iter().find_map(|(base, cover)| {
        let mut first = Lowest::NONE;
        for digit in changes.digits.iter() {
            let places = std::array::from_fn(|line| marks.places(base.house(line), digit));
            let found = find_tight(&places, size, 2 * size, |lines, cover_lines| {
                let rest = cells(cover, cover_lines) - cells(base, lines);
                let found =
                    Deduction::removing(technique, marks.select(NineSet::only(digit), rest))?;
                Some(found.on(Basis::Fish { digit, kind: base, lines }))
            });
            if let Some(found @ Deduction { basis: Basis::Fish { lines, .. }, .. }) = found {
                first.offer(lines.0, found);
            }
        }
        first.into_item()
    })
}

fn cells(kind: HouseKind, lines: NineSet) -> CellSet {
    lines.iter().map(|line| kind.house(line).cells()).collect()
}
