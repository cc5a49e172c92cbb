//! The shortest forcing chain.
//!
//! An implication also holds backwards with both sides negated. So a chain from a start to its
//! opposite is two paths from the start that clash in the middle, and half its depth is enough to
//! find it. What it proves depends only on its start, so it is never traced.

use super::links::StrongLinks;
use super::start_set::{StartSet, WIDTH};
use super::wavefront::Wavefront;
use crate::rating::candidate::Candidate;
use crate::rating::marks::Marks;

/// A forcing chain: the wrong claim about its start leads to the opposite.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ForcingChain {
    pub length: usize,
    pub start: Candidate,
}

/// The state of the search, kept to save allocations.
#[derive(Default)]
pub struct ForcingFinder {
    starts: Vec<Candidate>,
    wavefront: Wavefront,
}

impl ForcingFinder {
    /// The shortest forcing chain, and of those the one with the first start.
    pub fn shortest(&mut self, marks: &Marks, links: &StrongLinks) -> Option<ForcingChain> {
        self.starts.clear();
        // A shortest chain that places a digit leaves it by one strong link and returns by another.
        self.starts.extend(links.starts(marks, 2));
        let batches = self.starts.chunks(WIDTH);
        batches.filter_map(|starts| first_clash(&mut self.wavefront, marks, links, starts)).min()
    }
}

fn first_clash(
    wavefront: &mut Wavefront,
    marks: &Marks,
    links: &StrongLinks,
    starts: &[Candidate],
) -> Option<ForcingChain> {
    let true_starts = wavefront.seed(marks, links, starts);
    // The search from a true start begins one link in, at its partners. That adds a literal to each
    // half of its chain, so its clashes count half a round late.
    let mut late = StartSet::EMPTY;
    let mut length = 0;
    let mut settle = |clashes: StartSet| {
        length += 2;
        let due = (clashes - true_starts) | std::mem::replace(&mut late, clashes & true_starts);
        due.iter().next().map(|at| ForcingChain { length, start: starts[at] })
    };
    loop {
        if let Some(chain) = settle(wavefront.take_constraints(links)) {
            return Some(chain);
        }
        let (clashes, is_growing) = wavefront.follow_strong_links(links);
        if let Some(chain) = settle(clashes) {
            return Some(chain);
        }
        if !is_growing {
            return settle(StartSet::EMPTY);
        }
    }
}
