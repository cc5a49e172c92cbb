//! Chains of implications, from cycles to dynamic chains.
//!
//! A *literal* says that a candidate is on or off. A candidate that is on turns off the others in
//! its four constraints. A *strong link* is a constraint with two candidates: if one is off, the
//! other is on. A chain's *length* is the number of its literals.

mod branching;
mod cycle_screen;
mod cycles;
mod forcing;
mod linear;
mod links;
mod multiple;
mod pass;
mod path;
mod propagation;
mod start_set;
mod wavefront;

pub use self::branching::BranchingChains;
pub use self::linear::LinearChains;
pub use self::pass::Pass;
use super::Technique;
use super::candidate::Candidate;
use super::deduction::{Deduction, Effect};
use super::marks::Marks;
use crate::sets::CellSet;

/// The claim that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal {
    pub candidate: Candidate,
    pub is_on: bool,
}

impl Literal {
    pub fn on(candidate: Candidate) -> Self {
        Self { candidate, is_on: true }
    }

    pub fn off(candidate: Candidate) -> Self {
        Self { candidate, is_on: false }
    }

    /// The claim about a candidate that holds in the solution.
    fn correct(marks: &Marks, candidate: Candidate) -> Self {
        Self { candidate, is_on: marks.is_true(candidate) }
    }

    pub fn opposite(self) -> Self {
        Self { is_on: !self.is_on, ..self }
    }

    /// What a step does that proves the literal.
    pub fn effect(self) -> Effect {
        match self.is_on {
            true => Effect::Place(self.candidate),
            false => Effect::Remove([self.candidate].into_iter().collect()),
        }
    }

    /// The deduction that chains of this length have proved the literal.
    pub fn proved_by(self, technique: Technique, length: usize) -> Deduction {
        let score = technique.lowest_score().plus(surcharge(length));
        Deduction::new(technique, score, self.effect())
    }
}

/// The tenths that a chain's length adds to its score: one for each of 4, 6, 8, 12, 16, 24 and so
/// on that the length less two exceeds.
pub fn surcharge(length: usize) -> usize {
    let thresholds = (0..).map(|at| (4 + at % 2 * 2) << (at / 2));
    thresholds.take_while(|threshold| length > threshold + 2).count()
}

/// For each digit, the result of a search that looks at that digit alone. It holds until the digit
/// loses a candidate.
struct DigitCache<T>([Option<(CellSet, T)>; 9]);

impl<T: Copy> DigitCache<T> {
    fn get(&mut self, marks: &Marks, digit: usize, search: impl FnOnce() -> T) -> T {
        let cells = marks.cells(digit);
        let entry = &mut self.0[digit];
        entry.take_if(|(searched, _)| *searched != cells);
        entry.get_or_insert_with(|| (cells, search())).1
    }
}

impl<T: Copy> Default for DigitCache<T> {
    fn default() -> Self {
        Self([None; 9])
    }
}
