//! Cycles and forcing chains as an inner rule.

use super::branch::{Branch, Node, consequences};
use super::finding::Finding;
use crate::rating::candidate::{CANDIDATES, Candidate, CandidateSet, Constraint};
use crate::rating::chains::{Literal, surcharge};
use crate::rating::deduction::Effect;
use crate::rating::marks::Marks;
use crate::rating::proof::{Form, Reason};
use crate::sets::{CellSet, peers};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    X,
    Y,
    Xy,
}

impl Pass {
    fn consequences(self, marks: &Marks, cause: Literal) -> Vec<(Literal, Constraint)> {
        let mut found = consequences(marks, cause);
        found.retain(|(_, link)| match self {
            Self::X => !link.is_cell(),
            Self::Y => cause.is_on || link.is_cell(),
            Self::Xy => true,
        });
        found
    }
}

/// All cycles and forcing chains, best first.
pub fn find(marks: &Marks) -> Vec<Finding> {
    let mut ranked = Vec::new();
    for pass in [Pass::X, Pass::Y, Pass::Xy] {
        let cells = if pass == Pass::Y { marks.bivalue() } else { marks.with_two_to::<9>() };
        for start in marks.candidates(cells) {
            let mut found = cycles(marks, Literal::on(start), pass);
            if pass != Pass::Y {
                found.extend(forcing(marks, Literal::on(start), pass));
                found.extend(forcing(marks, Literal::off(start), pass));
            }
            ranked.extend(found.into_iter().map(|finding| {
                let is_x_forcing = pass == Pass::X && finding.form == Form::Forcing;
                let base = if pass == Pass::Xy { 70 } else { 65 + usize::from(is_x_forcing) };
                let score = base + surcharge(finding.length);
                let is_favoured = is_x_forcing && matches!(score, 72 | 74);
                ((score, !is_favoured, finding.length), finding)
            }));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, finding)| finding).collect()
}

/// The literals that a breadth-first search has queued, each with its parent's index and its link.
struct SearchTree(Vec<(Literal, Option<(usize, Constraint)>)>);

impl SearchTree {
    /// The indices of a queued literal and of its ancestors.
    fn ancestry(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| Some(self.0[index].1?.0))
    }

    fn node(&self, literal: Literal, parent: usize, link: Constraint) -> Node {
        let reason = if literal.is_on { Reason::LastIn(link) } else { Reason::Rival(link) };
        Node::new(literal, reason, vec![self.0[parent].0])
    }

    fn path_to(&self, index: usize) -> Branch {
        let mut path = Branch::assuming(self.0[0].0);
        for index in self.ancestry(index).collect::<Vec<_>>().into_iter().rev() {
            if let (literal, Some((parent, link))) = self.0[index] {
                path.push(self.node(literal, parent, link));
            }
        }
        path
    }
}

fn cycles(marks: &Marks, start: Literal, pass: Pass) -> Vec<Finding> {
    let mut tree = SearchTree(vec![(start, None)]);
    let mut has_been_on = [false; CANDIDATES];
    let mut cycles = Vec::new();
    let mut parent = 0;
    while let Some(&(literal, _)) = tree.0.get(parent) {
        for (next, link) in pass.consequences(marks, literal) {
            if next == start {
                if tree.ancestry(parent).count() >= 4 {
                    let mut path = tree.path_to(parent);
                    path.last = Some(tree.node(next, parent, link));
                    cycles.extend(conclude_cycle(marks, path));
                }
            } else if next.is_on {
                if !std::mem::replace(&mut has_been_on[next.candidate.index()], true) {
                    tree.0.push((next, Some((parent, link))));
                }
            } else if tree.ancestry(parent).all(|ancestor| tree.0[ancestor].0 != next) {
                tree.0.push((next, Some((parent, link))));
            }
        }
        parent += 1;
    }
    cycles
}

fn conclude_cycle(marks: &Marks, path: Branch) -> Option<Finding> {
    let cycle: Vec<_> = path.nodes.iter().map(|node| node.implication.literal).collect();
    let inside: CellSet = cycle.iter().map(|literal| literal.candidate.cell()).collect();
    let sees = |target: Candidate, is_on: bool| {
        let mut seen = cycle.iter().filter(|node| node.is_on == is_on).map(|node| node.candidate);
        seen.any(|seen| seen.digit() == target.digit() && peers(seen.cell()).has(target.cell()))
    };
    let outside = marks.candidates(marks.empty() - inside);
    let removed: CandidateSet = outside.filter(|&at| sees(at, true) && sees(at, false)).collect();
    (!removed.is_empty()).then(|| Finding::cycle(path, Effect::Remove(removed)))
}

/// The first path from a literal to its opposite.
fn forcing(marks: &Marks, start: Literal, pass: Pass) -> Option<Finding> {
    let mut tree = SearchTree(vec![(start, None)]);
    let mut is_queued = [[false; 2]; CANDIDATES];
    let mut parent = 0;
    while let Some(&(literal, _)) = tree.0.get(parent) {
        for (next, link) in pass.consequences(marks, literal) {
            let is_queued = &mut is_queued[next.candidate.index()][usize::from(next.is_on)];
            if next != start && !std::mem::replace(is_queued, true) {
                tree.0.push((next, Some((parent, link))));
            }
            if next == start.opposite() {
                return Some(Finding::forcing(tree.path_to(tree.0.len() - 1), next));
            }
        }
        parent += 1;
    }
    None
}
