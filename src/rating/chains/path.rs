//! The links of a cycle or forcing chain. The searches find only where the best one starts, so its
//! path is traced here when a step is to be explained.

use super::Literal;
use super::links::LinkScope;
use crate::rating::candidate::{CANDIDATES, Membership};
use crate::rating::marks::Marks;
use crate::rating::proof::{Implication, Reason};

/// The first shortest path from a literal to its opposite, with both ends.
pub fn to_opposite(marks: &Marks, scope: LinkScope, start: Literal) -> Option<Vec<Literal>> {
    // The first of a candidate's constraints is its cell, where the X pass has no links.
    let first = usize::from(matches!(scope, LinkScope::Digit(_)));
    let mut is_queued = [[false; 2]; CANDIDATES];
    is_queued[start.candidate.index()][usize::from(start.is_on)] = true;
    // Each literal, with the index of the one that it was reached from.
    let mut queue = Vec::with_capacity(256);
    queue.push((start, None));
    let mut parent = 0;
    while let Some(&(literal, _)) = queue.get(parent) {
        for &Membership { constraint, own } in &literal.candidate.memberships()[first..] {
            let others = marks.options(constraint) - own;
            if !literal.is_on && others.has_several() {
                continue;
            }
            for candidate in constraint.members(others) {
                let next = Literal { candidate, is_on: !literal.is_on };
                if next == start.opposite() {
                    let back = std::iter::successors(Some(parent), |&at| queue[at].1);
                    let mut path: Vec<Literal> = back.map(|at| queue[at].0).collect();
                    path.reverse();
                    path.push(next);
                    return Some(path);
                }
                let is_queued = &mut is_queued[candidate.index()][usize::from(next.is_on)];
                if !std::mem::replace(is_queued, true) {
                    queue.push((next, Some(parent)));
                }
            }
        }
        parent += 1;
    }
    None
}

/// The implications along a path, in which each literal follows from the one before.
pub fn implications(marks: &Marks, path: &[Literal]) -> Option<Vec<Implication>> {
    let assumed =
        Implication { literal: *path.first()?, reason: Reason::Assumed, premises: vec![] };
    let links = path.iter().zip(&path[1..]).map(|(&premise, &literal)| {
        let mut shared = premise.candidate.constraints_shared_with(literal.candidate);
        let reason = match literal.is_on {
            true => Reason::LastIn(shared.find(|&shared| marks.options(shared).len() == 2)?),
            false => Reason::Rival(shared.next()?),
        };
        Some(Implication { literal, reason, premises: vec![premise] })
    });
    std::iter::once(Some(assumed)).chain(links).collect()
}
