//! Singles: a constraint with one candidate left.

use super::basis::Basis;
use super::candidate::{CONSTRAINTS, Candidate, Constraint};
use super::deduction::Deduction;
use super::house::{HOUSES, House};
use super::marks::Marks;
use super::{Score, Technique};

/// Where the constraints of boxes end, and those of lines. The rest are those of cells.
const BOXES_END: usize = 9 * 9;
const LINES_END: usize = HOUSES * 9;

/// The score of a hidden single in a line.
const IN_LINE: Score = Score(15);

pub fn last_cell(marks: &Marks) -> Option<Deduction> {
    House::all().find_map(|house| {
        let cell = (marks.empty() & house.cells()).single()?;
        let digit = marks.digits(cell).single()?;
        let found = Deduction::placing(Technique::LastCell, Candidate::new(cell, digit));
        Some(found.on(Basis::Single(Constraint::of_house(house, digit))))
    })
}

pub fn hidden(marks: &Marks) -> Option<Deduction> {
    has_single(marks, LINES_END).then(|| (0..LINES_END).find_map(|at| single_in(marks, at)))?
}

pub fn naked(marks: &Marks) -> Option<Deduction> {
    (LINES_END..CONSTRAINTS).find_map(|at| single_in(marks, at))
}

/// Places hidden and naked singles that score at most `top`, until there are none.
pub fn place_all(marks: &mut Marks, top: Score, observe: &mut impl FnMut(&Deduction)) {
    let end = match top {
        _ if top >= Technique::NakedSingle.lowest_score() => CONSTRAINTS,
        _ if top >= IN_LINE => LINES_END,
        _ if top >= Technique::HiddenSingle.lowest_score() => BOXES_END,
        _ => return,
    };
    while has_single(marks, end) {
        for at in 0..end {
            if let Some(step) = single_in(marks, at) {
                observe(&step);
                step.apply(marks);
            }
        }
    }
}

/// The single of the constraint with this index.
#[inline(always)]
fn single_in(marks: &Marks, index: usize) -> Option<Deduction> {
    let constraint = Constraint::new(index);
    let candidate = constraint.member(marks.options(constraint).single()?);
    let hidden = Deduction::placing(Technique::HiddenSingle, candidate);
    let found = match index {
        0..BOXES_END => hidden,
        BOXES_END..LINES_END => Deduction { score: IN_LINE, ..hidden },
        _ => Deduction::placing(Technique::NakedSingle, candidate),
    };
    Some(found.on(Basis::Single(constraint)))
}

/// Whether a constraint before `end` has a single. Without an early exit, it is vectorised.
fn has_single(marks: &Marks, end: usize) -> bool {
    let options = marks.all_options()[..end].iter();
    options.fold(false, |found, set| found | (!set.is_empty() & !set.has_several()))
}
