//! The text of each step, and the candidates on which it rests. Nothing here searches.
//!
//! A text is one line of ASCII without quotes or backslashes, so that no format needs to escape it.

/// Appends formatted text to a [`Description`].
macro_rules! say {
    ($description:expr, $($format:tt)*) => {{
        // Writing to a `String` cannot fail.
        let _ = std::fmt::Write::write_fmt($description.text, format_args!($($format)*));
    }};
}

mod aligned;
mod chains;
mod notation;
mod patterns;
mod uniqueness;

use self::notation::conclusion;
use super::basis::Basis;
use super::candidate::CandidateSet;
use super::deduction::Deduction;
use super::marks::Marks;
use super::proof::Proof;
use crate::sets::{CellSet, NineSet};

/// Appends the text of a step, given the position before it. Returns the candidates of its pattern.
pub fn describe(
    text: &mut String,
    marks: &Marks,
    step: &Deduction,
    proof: Option<&Proof>,
) -> CandidateSet {
    let mut description = Description { text, marks, step, pattern: CandidateSet::default() };
    match step.basis {
        Basis::Unstated => description.chain(proof.expect("the search for a chain has its proof")),
        Basis::Single(constraint) => description.single(constraint),
        Basis::Locked { digit, home, crossing } => description.locked(digit, home, crossing),
        Basis::Naked { house, positions } => description.naked(house, positions),
        Basis::Hidden { house, digits } => description.hidden(house, digits),
        Basis::Fish { digit, kind, lines } => description.fish(digit, kind, lines),
        Basis::Wing { pivot, wings } => description.wing(pivot, wings),
        Basis::Loop { cells, pair, escape } => description.unique_loop(cells, pair, escape),
        Basis::Grave(escape) => description.grave(escape),
        Basis::Aligned(base) => description.aligned(base),
    }
    description.pattern
}

/// A step that is being described. Each file here adds the methods for one family of techniques.
struct Description<'a> {
    text: &'a mut String,
    marks: &'a Marks,
    step: &'a Deduction,
    pattern: CandidateSet,
}

impl Description<'_> {
    /// Adds to the pattern the candidates that have one of these digits and one of these cells.
    fn rest_on(&mut self, digits: NineSet, cells: CellSet) {
        self.pattern.extend(self.marks.select(digits, cells).iter());
    }

    /// Ends a sentence with what the step does.
    fn conclude(&mut self) {
        say!(self, ", so {}.", conclusion(&self.step.effect));
    }
}
