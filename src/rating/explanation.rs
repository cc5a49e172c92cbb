//! The steps that solve a puzzle, as data and in words.

use std::fmt;

use super::candidate::{Candidate, CandidateSet};
use super::deduction::{Deduction, Effect};
use super::marks::Marks;
use super::proof::{Implication, Proof};
use super::{Rating, Score, Technique, words};
use crate::grid::{CELLS, Cell, Digit};

/// One step of an [`Explanation`]. Its candidates are in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The technique that it uses.
    pub technique: Technique,
    /// What it rates.
    pub score: Score,
    /// The digit that it places, if any.
    pub place: &'a [(Cell, Digit)],
    /// The candidates that it removes. Those that a placed digit takes away are left out.
    pub remove: &'a [(Cell, Digit)],
    /// The candidates on which it rests. A single has none.
    pub pattern: &'a [(Cell, Digit)],
    /// Why it holds, in one line of ASCII without quotes or backslashes. `r4c5=7` says that row 4,
    /// column 5 is 7, and `r4c5<>7` that it is not.
    pub text: &'a str,
    /// The links of its chain, without those of inner chains. Other steps have none.
    pub(crate) links: &'a [Link],
}

/// One statement of a chain, with one of the statements from which it follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    /// `None` for an assumption.
    pub premise: Option<(Cell, Digit)>,
    pub candidate: (Cell, Digit),
    /// Whether the statement is that the candidate is true.
    pub is_on: bool,
}

/// The steps by which the rater solves a puzzle, from [`Rater::explain`](super::Rater::explain).
///
/// They end before the grid is full if their number was limited, or if the puzzle needs nested
/// chains and the rater does not follow those.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Explanation {
    steps: Vec<StoredStep>,
    /// The candidates and the text of all steps, so that a step allocates nothing.
    candidates: Vec<(Cell, Digit)>,
    text: String,
    links: Vec<Link>,
    pub(super) rating: Option<Rating>,
}

#[derive(Clone, PartialEq, Eq)]
struct StoredStep {
    technique: Technique,
    score: Score,
    /// Where its placed, removed and pattern candidates start, and where the last end.
    candidates: [usize; 4],
    /// Where its text starts and ends.
    text: [usize; 2],
    /// Where its links start and end.
    links: [usize; 2],
}

impl Explanation {
    /// The steps, in order.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<'_>> + Clone {
        self.steps.iter().map(|step| {
            let [place, remove, pattern, end] = step.candidates;
            Step {
                technique: step.technique,
                score: step.score,
                place: &self.candidates[place..remove],
                remove: &self.candidates[remove..pattern],
                pattern: &self.candidates[pattern..end],
                text: &self.text[step.text[0]..step.text[1]],
                links: &self.links[step.links[0]..step.links[1]],
            }
        })
    }

    /// The puzzle's rating, or `None` if the limit on the steps ended them early.
    pub const fn rating(&self) -> Option<Rating> {
        self.rating
    }

    /// For each cell, its place in the order of filling, from 1. A cell that no step fills, such as
    /// a clue, has 0.
    pub fn order_of_filling(&self) -> [u8; CELLS] {
        let mut order = [0; CELLS];
        for ((cell, _), place) in self.steps().flat_map(|step| step.place).zip(1..) {
            order[cell.index()] = place;
        }
        order
    }

    /// The length of all its text, in bytes.
    pub(crate) fn text_size(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn clear(&mut self) {
        self.steps.clear();
        self.candidates.clear();
        self.text.clear();
        self.links.clear();
        self.rating = None;
    }

    /// Appends a step, given the position before it. A chain comes with its proof.
    pub(super) fn push(&mut self, marks: &Marks, step: &Deduction, proof: Option<&Proof>) {
        let text = self.text.len();
        let pattern = words::describe(&mut self.text, marks, step, proof);
        let place = self.candidates.len();
        if let Effect::Place(candidate) = step.effect {
            self.candidates.extend(public(candidate));
        }
        let remove = self.candidates.len();
        if let Effect::Remove(removed) = &step.effect {
            self.push_candidates(removed);
        }
        let pattern_start = self.candidates.len();
        self.push_candidates(&pattern);
        let links = self.links.len();
        proof.into_iter().for_each(|proof| self.push_links(proof));
        self.steps.push(StoredStep {
            technique: step.technique,
            score: step.score,
            candidates: [place, remove, pattern_start, self.candidates.len()],
            text: [text, self.text.len()],
            links: [links, self.links.len()],
        });
    }

    fn push_links(&mut self, proof: &Proof) {
        for Implication { literal, premises, .. } in proof.branches.iter().flatten() {
            let Some(candidate) = public(literal.candidate) else { continue };
            let link = |premise| Link { premise, candidate, is_on: literal.is_on };
            self.links.extend(premises.is_empty().then(|| link(None)));
            self.links.extend(premises.iter().map(|premise| link(public(premise.candidate))));
        }
    }

    fn push_candidates(&mut self, candidates: &CandidateSet) {
        self.candidates.extend(candidates.in_reading_order().filter_map(public));
    }
}

fn public(candidate: Candidate) -> Option<(Cell, Digit)> {
    Cell::new(candidate.cell()).zip(Digit::new(candidate.digit() as u8 + 1))
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps: Vec<Step<'_>> = self.steps().collect();
        f.debug_struct("Explanation").field("steps", &steps).field("rating", &self.rating).finish()
    }
}
