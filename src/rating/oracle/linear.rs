//! Cycles and forcing chains.

use crate::rating::candidate::{CANDIDATES, Candidate};
use crate::rating::chains::{Literal, surcharge};
use crate::rating::deduction::Deduction;
use crate::rating::house::{House, in_peer_order};
use crate::rating::lowest::Lowest;
use crate::rating::marks::Marks;
use crate::rating::{Score, Technique};
use crate::sets::{CellSet, NineSet, peers};

/// The links that a search may follow, besides those from a digit being on to its peers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AllowedLinks {
    /// Strong links in houses, and no links in cells.
    X,
    /// Links in cells, and no strong links in houses.
    Y,
    Xy,
}

/// The consequences of a literal in order, each with the house of its strong link if it has one.
pub fn consequences(
    marks: &Marks,
    literal: Literal,
    links: AllowedLinks,
) -> Vec<(Literal, Option<House>)> {
    let cell = literal.candidate.cell();
    let digit = literal.candidate.digit();
    let follows =
        |cell, digit| Literal { candidate: Candidate::new(cell, digit), is_on: !literal.is_on };
    let mut found = Vec::new();
    let other_digits = marks.digits(cell) - NineSet::only(digit);
    if links != AllowedLinks::X && (literal.is_on || other_digits.len() == 1) {
        found.extend(other_digits.iter().map(|other| (follows(cell, other), None)));
    }
    if literal.is_on {
        found.extend(
            in_peer_order(cell, marks.cells(digit)).map(|peer| (follows(peer, digit), None)),
        );
    } else if links != AllowedLinks::Y {
        for house in House::around(cell) {
            let other_places = (marks.cells(digit) & house.cells()) - CellSet::only(cell);
            found.extend(other_places.single().map(|other| (follows(other, digit), Some(house))));
        }
    }
    found
}

pub fn find(marks: &Marks) -> Option<Deduction> {
    use AllowedLinks::{X, Xy, Y};
    let mut best = Lowest::NONE;
    for links in [X, Y, Xy] {
        let mut offer = |mut found: Deduction, length: usize| {
            let base = if links == Xy { Score(70) } else { found.technique.lowest_score() };
            found.score = base.plus(surcharge(length));
            let is_x_forcing = links == X && found.technique == Technique::ForcingChain;
            let is_favoured = is_x_forcing && matches!(found.score.tenths(), 72 | 74);
            best.offer((found.score, !is_favoured, length), found);
        };
        for start in marks.candidates(if links == Y { marks.bivalue() } else { marks.empty() }) {
            for cycle in cycles(marks, Literal::on(start), links) {
                if let Some(found) = conclude_cycle(marks, &cycle) {
                    offer(found, cycle.len());
                }
            }
            for start in [Literal::on(start), Literal::off(start)] {
                if links != Y
                    && let Some(length) = forcing_length(marks, start, links)
                {
                    offer(start.opposite().proved_by(Technique::ForcingChain, length), length);
                }
            }
        }
    }
    best.into_item()
}

/// The literals that a breadth-first search has queued, each with the index of its parent.
struct SearchTree(Vec<(Literal, Option<usize>)>);

impl SearchTree {
    /// A queued literal and its ancestors.
    fn path(&self, index: usize) -> impl Iterator<Item = Literal> {
        std::iter::successors(Some(index), |&index| self.0[index].1).map(|index| self.0[index].0)
    }
}

fn cycles(marks: &Marks, start: Literal, links: AllowedLinks) -> Vec<Vec<Literal>> {
    let mut tree = SearchTree(vec![(start, None)]);
    let mut has_been_on = [false; CANDIDATES];
    let mut cycles = Vec::new();
    let mut parent = 0;
    while let Some(&(literal, _)) = tree.0.get(parent) {
        for (next, _) in consequences(marks, literal, links) {
            if next == start {
                cycles.push(tree.path(parent).collect::<Vec<_>>());
            } else if next.is_on {
                if !std::mem::replace(&mut has_been_on[next.candidate.index()], true) {
                    tree.0.push((next, Some(parent)));
                }
            } else if tree.path(parent).all(|ancestor| ancestor != next) {
                tree.0.push((next, Some(parent)));
            }
        }
        parent += 1;
    }
    cycles.retain(|cycle| cycle.len() >= 4);
    cycles
}

fn conclude_cycle(marks: &Marks, cycle: &[Literal]) -> Option<Deduction> {
    let inside: CellSet = cycle.iter().map(|literal| literal.candidate.cell()).collect();
    let sees = |target: Candidate, is_on: bool| {
        cycle.iter().filter(|literal| literal.is_on == is_on).any(
            |Literal { candidate, .. }| {
                candidate.digit() == target.digit() && peers(candidate.cell()).has(target.cell())
            },
        )
    };
    let outside = marks.candidates(marks.empty() - inside);
    let removed = outside.filter(|&target| sees(target, true) && sees(target, false));
    Deduction::removing(Technique::Cycle, removed.collect())
}

/// The length of the first path from a literal to its opposite.
fn forcing_length(marks: &Marks, start: Literal, links: AllowedLinks) -> Option<usize> {
    let mut tree = SearchTree(vec![(start, None)]);
    let mut is_queued = [[false; 2]; CANDIDATES];
    let mut parent = 0;
    while let Some(&(literal, _)) = tree.0.get(parent) {
        for (next, _) in consequences(marks, literal, links) {
            if next == start.opposite() {
                return Some(tree.path(parent).count() + 1);
            }
            let is_queued = &mut is_queued[next.candidate.index()][usize::from(next.is_on)];
            if next != start && !std::mem::replace(is_queued, true) {
                tree.0.push((next, Some(parent)));
            }
        }
        parent += 1;
    }
    None
}
