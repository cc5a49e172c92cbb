//! Walking back from a node of a branch to its ancestors.

use super::bits::Bits;
use super::branch::{Branch, Cause, Node};
use super::numbering::{Numbering, Remaining};
use crate::rating::proof::{Implication, Reason};

impl<const W: usize> Branch<W> {
    /// Calls a function with the candidate of each of a node's parents, in their order.
    #[inline]
    fn for_each_parent(
        &self,
        numbering: &Numbering<W>,
        outer: &Remaining<W>,
        node: Node,
        mut visit: impl FnMut(usize),
    ) {
        match node.cause {
            Cause::Assumed => {}
            Cause::Rival(on) => visit(on.into()),
            Cause::LastIn(constraint, last) => {
                visit(last.into());
                let members = numbering.members(constraint, outer.options(constraint));
                members
                    .filter(|&id| id != usize::from(last) && id != node.claim.id())
                    .for_each(visit);
            }
            Cause::Finding(index) => {
                let parents = self.findings[usize::from(index)].parents.clone();
                self.parents[parents].iter().for_each(|&id| visit(id.into()));
            }
        }
    }

    /// Appends a node and its ancestors, breadth first.
    pub fn trace(
        &self,
        numbering: &Numbering<W>,
        outer: &Remaining<W>,
        end: Node,
        trace: &mut Vec<Node>,
    ) {
        let mut listed = Bits::<W>::EMPTY;
        let mut next = trace.len();
        trace.push(end);
        while let Some(&node) = trace.get(next) {
            next += 1;
            self.for_each_parent(numbering, outer, node, |parent| {
                if !listed.has(parent) {
                    listed.insert(parent);
                    trace.push(self.node(parent));
                }
            });
        }
    }

    /// The nodes about some candidates in their order, and then a last one, as part of a proof. The
    /// findings must have kept their reasons.
    pub fn implications(
        &self,
        numbering: &Numbering<W>,
        outer: &Remaining<W>,
        ids: Bits<W>,
        last: Option<Node>,
    ) -> Vec<Implication> {
        let mut nodes: Vec<_> = ids.iter().map(|id| self.node(id)).collect();
        nodes.sort_by_key(|node| node.order);
        let implication = |node: Node| {
            let mut premises = Vec::new();
            self.for_each_parent(numbering, outer, node, |parent| {
                premises.push(numbering.literal(self.node(parent).claim));
            });
            let reason = match node.cause {
                Cause::Assumed => Reason::Assumed,
                Cause::Rival(on) => Reason::Rival(numbering.link(on.into(), node.claim.id())),
                Cause::LastIn(constraint, _) => Reason::LastIn(constraint),
                Cause::Finding(index) => {
                    let reason = self.findings[usize::from(index)].reason.clone();
                    reason.expect("reasons are kept for a proof")
                }
            };
            Implication { literal: numbering.literal(node.claim), reason, premises }
        };
        nodes.into_iter().chain(last).map(implication).collect()
    }
}
