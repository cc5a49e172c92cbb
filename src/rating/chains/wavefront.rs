//! A breadth-first search through the links from many starts at once.
//!
//! Each start is the wrong claim about one candidate, and has one bit in every [`StartSet`]. After
//! [`Wavefront::seed`], a round is [`Wavefront::take_constraints`] and then
//! [`Wavefront::follow_strong_links`], and goes two links deeper.

use super::links::StrongLinks;
use super::start_set::StartSet;
use crate::rating::candidate::{CONSTRAINTS, Candidate, Constraint};
use crate::rating::marks::Marks;

/// The starts from which an end of a strong link has been reached.
#[derive(Clone, Copy, Default)]
struct Reached {
    on: StartSet,
    /// The part of `on` whose consequences are not yet drawn.
    newly_on: StartSet,
    off: StartSet,
}

/// The state of the search, kept to save allocations.
pub struct Wavefront {
    /// By the number of an end.
    reached: Vec<Reached>,
    /// By constraint: the starts that turn on one of its candidates.
    taken: [StartSet; CONSTRAINTS],
}

impl Wavefront {
    /// Turns on each false start, and the partners of each true one. Returns the true starts.
    pub fn seed(&mut self, marks: &Marks, links: &StrongLinks, starts: &[Candidate]) -> StartSet {
        self.reached.clear();
        self.reached.resize(links.ends.len(), Reached::default());
        for member in links.candidates.iter().flat_map(|candidate| candidate.memberships()) {
            self.taken[member.constraint.index()] = StartSet::EMPTY;
        }
        let mut true_starts = StartSet::EMPTY;
        for (at, &candidate) in starts.iter().enumerate() {
            let start = StartSet::only(at);
            let number = usize::from(links.number(candidate));
            if marks.is_true(candidate) {
                true_starts |= start;
                for partner in links.ends[number].partners {
                    self.reached[usize::from(partner)].newly_on |= start;
                }
            } else {
                self.reached[number].on |= start;
                for member in candidate.memberships() {
                    self.taken[member.constraint.index()] |= start;
                }
            }
        }
        true_starts
    }

    /// Lets the ends that are newly on take their constraints. Returns the starts for which two
    /// candidates take the same one.
    pub fn take_constraints(&mut self, links: &StrongLinks) -> StartSet {
        let mut clashes = StartSet::EMPTY;
        for (end, reached) in links.ends.iter().zip(&mut self.reached).skip(1) {
            reached.on |= reached.newly_on;
            for member in end.candidate.memberships() {
                let taken = &mut self.taken[member.constraint.index()];
                clashes |= *taken & reached.newly_on;
                *taken |= reached.newly_on;
            }
        }
        clashes
    }

    /// Turns off the ends in taken constraints, and turns on their partners. Returns the starts for
    /// which both ends of a link are off, and whether anything is newly on.
    pub fn follow_strong_links(&mut self, links: &StrongLinks) -> (StartSet, bool) {
        for (number, end) in links.ends.iter().enumerate().skip(1) {
            self.reached[number].off = self.covering(end.candidate) - self.reached[number].on;
        }
        let mut clashes = StartSet::EMPTY;
        let mut growing = StartSet::EMPTY;
        for (number, end) in links.ends.iter().enumerate().skip(1) {
            let [a, b, c, d] = end.partners.map(|partner| self.reached[usize::from(partner)].off);
            let reached = &mut self.reached[number];
            reached.newly_on = (a | b | c | d) - reached.on;
            clashes |= reached.newly_on & reached.off;
            growing |= reached.newly_on;
        }
        (clashes, !growing.is_empty())
    }

    /// The starts that turn on a candidate of this constraint.
    pub fn taking(&self, constraint: Constraint) -> StartSet {
        self.taken[constraint.index()]
    }

    /// The starts that turn on this candidate or one of its rivals.
    #[inline]
    pub fn covering(&self, candidate: Candidate) -> StartSet {
        let [a, b, c, d] = candidate.memberships().map(|member| self.taking(member.constraint));
        a | b | c | d
    }
}

impl Default for Wavefront {
    fn default() -> Self {
        Self { reached: Vec::new(), taken: [StartSet::EMPTY; CONSTRAINTS] }
    }
}
