//! A plain rater that follows the definition of the scale word for word.
//!
//! It takes one step at a time in the prescribed scan order, never looks at the solution, and
//! keeps nothing between steps. The tests hold the fast rater to it. The two share the conclusions
//! that are drawn from a unique loop or a grave once it is found, which take no shortcuts.

mod aligned;
mod basic;
mod branching;
mod linear;
mod loops;

use super::deduction::Deduction;
use super::locked::{CLAIMING, POINTING};
use super::marks::Marks;
use super::uniqueness::grave::Surplus;
use super::{Rating, Score, Technique};
use crate::grid::Grid;

/// The steps that solve a puzzle, or as many as there are, and its rating.
pub fn solve(puzzle: &Grid) -> (Vec<Deduction>, Rating) {
    let mut marks = Marks::new(puzzle, &Grid::EMPTY);
    let mut steps = Vec::new();
    while !marks.empty().is_empty()
        && let Some(step) = next_step(&marks)
    {
        step.apply(&mut marks);
        steps.push(step);
    }
    let highest =
        |steps: &[Deduction]| steps.iter().map(|step| step.score).max().unwrap_or(Score(0));
    let er = marks.empty().is_empty().then(|| highest(&steps));
    let ep = steps.iter().position(Deduction::places).map(|at| highest(&steps[..=at])).or(er);
    let ed = steps.first().map(|step| step.score).or(er);
    let technique = match steps.iter().find(|step| Some(step.score) == er) {
        Some(hardest) => hardest.technique,
        None if er.is_some() => Technique::Unneeded,
        None => Technique::NestedChains,
    };
    (steps, Rating { er, ep, ed, technique })
}

/// The step of the first technique that applies.
pub fn next_step(marks: &Marks) -> Option<Deduction> {
    use Technique::*;
    basic::last_cell(marks)
        .or_else(|| basic::hidden_single(marks))
        .or_else(|| basic::direct_locked(marks, DirectPointing, POINTING))
        .or_else(|| basic::direct_locked(marks, DirectClaiming, CLAIMING))
        .or_else(|| basic::direct_hidden_set(marks, DirectHiddenPair, 2))
        .or_else(|| basic::naked_single(marks))
        .or_else(|| basic::direct_hidden_set(marks, DirectHiddenTriple, 3))
        .or_else(|| basic::locked(marks, Pointing, POINTING))
        .or_else(|| basic::locked(marks, Claiming, CLAIMING))
        .or_else(|| basic::naked_set(marks, NakedPair, 2))
        .or_else(|| basic::fish(marks, XWing, 2))
        .or_else(|| basic::hidden_set(marks, HiddenPair, 2))
        .or_else(|| basic::naked_set(marks, NakedTriple, 3))
        .or_else(|| basic::fish(marks, Swordfish, 3))
        .or_else(|| basic::hidden_set(marks, HiddenTriple, 3))
        .or_else(|| basic::wing(marks, XyWing, 2))
        .or_else(|| basic::wing(marks, XyzWing, 3))
        .or_else(|| loops::find(marks))
        .or_else(|| basic::naked_set(marks, NakedQuad, 4))
        .or_else(|| basic::fish(marks, Jellyfish, 4))
        .or_else(|| basic::hidden_set(marks, HiddenQuad, 4))
        .or_else(|| Surplus::find(marks)?.conclude())
        .or_else(|| aligned::pair(marks))
        .or_else(|| linear::find(marks))
        .or_else(|| aligned::triple(marks))
        .or_else(|| branching::find(marks, Nishio))
        .or_else(|| branching::find(marks, MultipleChains))
        .or_else(|| branching::find(marks, DynamicChains))
}
