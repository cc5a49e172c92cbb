//! Unique rectangles and loops.

use crate::rating::deduction::Deduction;
use crate::rating::house::House;
use crate::rating::marks::Marks;
use crate::rating::uniqueness::deadly_loop::{BestOfLoops, DeadlyLoop};
use crate::sets::NineSet;

pub fn find(marks: &Marks) -> Option<Deduction> {
    let mut best = BestOfLoops::NONE;
    for start in marks.bivalue().iter() {
        walk(marks, &mut vec![start], None, NineSet::EMPTY, &mut best);
    }
    best.into_item()
}

fn walk(
    marks: &Marks,
    path: &mut Vec<usize>,
    last_kind: Option<usize>,
    mut running_extras: NineSet,
    best: &mut BestOfLoops,
) {
    let pair = marks.digits(path[0]);
    let houses = House::around(path[path.len() - 1]);
    for kind in (0..3).filter(|&kind| Some(kind) != last_kind) {
        for cell in houses[kind].cells().iter() {
            if cell == path[0] && path.len() >= 4 && is_valid(path) {
                DeadlyLoop::new(marks, pair, path.iter().copied().collect()).offer_all(best);
            }
            if path.contains(&cell) || !pair.is_subset(marks.digits(cell)) {
                continue;
            }
            let extras = marks.digits(cell) - pair;
            running_extras |= extras;
            let with_extras = path.iter().filter(|&&cell| marks.digits(cell) != pair).count();
            if extras.is_empty() || with_extras < 2 || running_extras.len() == 1 {
                path.push(cell);
                walk(marks, path, Some(kind), running_extras, best);
                path.pop();
            }
        }
    }
}

/// Whether every house that the loop touches has exactly one cell of each colour.
fn is_valid(path: &[usize]) -> bool {
    House::all().all(|house| {
        let count = |colour| {
            path.iter().skip(colour).step_by(2).filter(|&&cell| house.cells().has(cell)).count()
        };
        matches!([0, 1].map(count), [0, 0] | [1, 1])
    })
}
