//! Cycles: chains that lead from a candidate being on back to itself.
//!
//! Around a cycle, true and false candidates take turns. So the search follows only links between a
//! true and a false one. Which cycles it finds depends on the order of links, which it keeps.

use std::ops::Range;

use super::Literal;
use super::links::{NO_END, StrongLinks};
use crate::rating::candidate::CandidateSet;
use crate::rating::marks::Marks;
use crate::sets::{CellSet, peers};

/// Two links in a row: an end that is on turns one end off, and that turns another on.
#[derive(Clone, Copy)]
struct Hop {
    off: u16,
    on: u16,
}

/// An end that the search has turned on.
#[derive(Clone, Copy)]
struct Visit {
    hop: Hop,
    /// The index of the visit that it was reached from.
    parent: u16,
}

/// A cycle that removes candidates.
pub struct Cycle {
    pub length: usize,
    pub removed: CandidateSet,
    /// The visit that comes back to the start.
    last: Visit,
}

/// The state of the search, kept to save allocations.
#[derive(Default)]
pub struct CycleFinder {
    hops: Vec<Hop>,
    /// By the number of an end: its part of `hops`.
    hops_from: Vec<Range<usize>>,
    /// The queue of the search. It begins with the start.
    visits: Vec<Visit>,
    /// By the number of an end: the last start whose search has turned it on.
    visited_by: Vec<u16>,
}

impl CycleFinder {
    /// Lists the hops between these links.
    pub fn prepare(&mut self, marks: &Marks, links: &StrongLinks) {
        self.hops.clear();
        self.hops_from.clear();
        self.hops_from.push(0..0);
        for (number, end) in (0..).zip(&links.ends).skip(1) {
            let first = self.hops.len();
            for member in end.candidate.memberships() {
                for rival in
                    member.constraint.members(marks.options(member.constraint) - member.own)
                {
                    let off = links.number(rival);
                    let rival = &links.ends[usize::from(off)];
                    if off != NO_END && rival.is_true != end.is_true {
                        let partners = rival.partners.into_iter();
                        let onward = partners.filter(|&on| on != NO_END && on != number);
                        self.hops.extend(onward.map(|on| Hop { off, on }));
                    }
                }
            }
            self.hops_from.push(first..self.hops.len());
        }
        self.visited_by.clear();
        self.visited_by.resize(links.ends.len(), NO_END);
    }

    /// The first cycle from an end that removes a candidate, if its length is at most `longest`.
    pub fn search(
        &mut self,
        marks: &Marks,
        links: &StrongLinks,
        start: u16,
        longest: usize,
    ) -> Option<Cycle> {
        self.visits.clear();
        self.visits.push(Visit { hop: Hop { off: NO_END, on: start }, parent: 0 });
        let mut level = 0..1;
        for length in (2..=longest).step_by(2) {
            for parent in level.clone() {
                let from = usize::from(self.visits[parent].hop.on);
                for &hop in &self.hops[self.hops_from[from].clone()] {
                    let visit = Visit { hop, parent: parent as u16 };
                    let visited_by = &mut self.visited_by[usize::from(hop.on)];
                    if hop.on == start {
                        if let Some(removed) = self.close(marks, links, visit) {
                            return Some(Cycle { length, removed, last: visit });
                        }
                    } else if std::mem::replace(visited_by, start) != start {
                        self.visits.push(visit);
                    }
                }
            }
            level = level.end..self.visits.len();
            if level.is_empty() {
                break;
            }
        }
        None
    }

    /// The literals of the cycle that has just been found, with its start at both ends.
    pub fn path(&self, links: &StrongLinks, cycle: &Cycle) -> Vec<Literal> {
        let at = |number: u16| links.ends[usize::from(number)].candidate;
        let literals = |hop: Hop| [Literal::on(at(hop.on)), Literal::off(at(hop.off))];
        let mut path: Vec<Literal> = self.hops_back(cycle.last).flat_map(literals).collect();
        path.push(path[0]);
        path.reverse();
        path
    }

    /// The hops from the start to a visit, backwards.
    fn hops_back(&self, last: Visit) -> impl Iterator<Item = Hop> + Clone {
        let parent =
            |visit: &Visit| (visit.parent != 0).then(|| self.visits[usize::from(visit.parent)]);
        std::iter::successors(Some(last), parent).map(|visit| visit.hop)
    }

    /// What a path back to the start removes, if it is a cycle and removes anything: each candidate
    /// outside its cells that sees its digit both on and off.
    fn close(&self, marks: &Marks, links: &StrongLinks, last: Visit) -> Option<CandidateSet> {
        let hops = self.hops_back(last);
        if hops.clone().skip(1).any(|hop| hop.off == last.hop.off) {
            return None;
        }
        let mut inside = CellSet::EMPTY;
        let mut sees_on = [CellSet::EMPTY; 9];
        let mut sees_off = [CellSet::EMPTY; 9];
        for hop in hops {
            for (number, sees) in [(hop.on, &mut sees_on), (hop.off, &mut sees_off)] {
                let candidate = links.ends[usize::from(number)].candidate;
                inside |= CellSet::only(candidate.cell());
                sees[candidate.digit()] |= peers(candidate.cell());
            }
        }
        let removed = CandidateSet(std::array::from_fn(|digit| {
            (marks.cells(digit) & sees_on[digit] & sees_off[digit]) - inside
        }));
        (!removed.is_empty()).then_some(removed)
    }
}
