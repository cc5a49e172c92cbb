//! The cell or house with the shortest multiple chain.
//!
//! A conclusion follows from every candidate of a constraint just if its opposite turns them all
//! off, by the same paths backwards. So one wavefront from the wrong claims measures every proof.
//! It meets no clashes, because there is no forcing chain when multiple chains are tried.

use super::links::{LinkScope, StrongLinks};
use super::start_set::{StartSet, WIDTH};
use super::wavefront::Wavefront;
use crate::rating::candidate::{CANDIDATES, Candidate, Constraint};
use crate::rating::lowest::Lowest;
use crate::rating::marks::Marks;

/// The state of the search, kept to save allocations.
#[derive(Default)]
pub struct MultipleFinder {
    links: StrongLinks,
    wavefront: Wavefront,
    starts: Vec<Candidate>,
    /// The constraints that may be used, in order of preference.
    constraints: Vec<Constraint>,
    /// By round and candidate: the starts that have turned it off by then, or on.
    history: Vec<[StartSet; CANDIDATES]>,
}

impl MultipleFinder {
    /// The constraint of the shortest proof. Of equals it is a cell before a house, then the first.
    pub fn best_constraint(&mut self, marks: &Marks) -> Option<Constraint> {
        let Self { links, wavefront, starts, constraints, history } = self;
        links.collect(marks, LinkScope::All);
        starts.clear();
        starts.extend(links.starts(marks, 1));
        let crowded = marks.empty() - marks.bivalue();
        let led = marks.candidates(crowded).flat_map(|first| marks.constraints_led_by(first));
        constraints.clear();
        constraints.extend(crowded.iter().map(Constraint::of_cell));
        constraints.extend(led.filter(|constraint| !constraint.is_cell()));

        let mut best = Lowest::NONE;
        for starts in starts.chunks(WIDTH) {
            let true_starts = wavefront.seed(marks, links, starts);
            let rounds = record_rounds(wavefront, links, history);
            let last_round = &rounds[rounds.len() - 1];
            for (preference, &constraint) in constraints.iter().enumerate() {
                let options = constraint.members(marks.options(constraint));
                let covering_all =
                    options.clone().fold(StartSet::ALL, |all, at| all & last_round[at.index()]);
                for start in (covering_all - wavefront.taking(constraint)).iter() {
                    let branch_length = |option: Candidate| {
                        let misses =
                            rounds.iter().filter(|round| !round[option.index()].has(start));
                        2 * misses.count() + 2 + usize::from(true_starts.has(start))
                    };
                    let length: usize = options.clone().map(branch_length).sum();
                    best.offer((length, preference), constraint);
                }
            }
        }
        best.into_item()
    }
}

/// Runs a seeded wavefront to its end, and returns the part of the history that it fills.
fn record_rounds<'a>(
    wavefront: &mut Wavefront,
    links: &StrongLinks,
    history: &'a mut Vec<[StartSet; CANDIDATES]>,
) -> &'a [[StartSet; CANDIDATES]] {
    let mut round = 0;
    loop {
        if round == history.len() {
            history.push([StartSet::EMPTY; CANDIDATES]);
        }
        wavefront.take_constraints(links);
        for &candidate in &links.candidates {
            history[round][candidate.index()] = wavefront.covering(candidate);
        }
        let (_, is_growing) = wavefront.follow_strong_links(links);
        if !is_growing {
            return &history[..=round];
        }
        round += 1;
    }
}
