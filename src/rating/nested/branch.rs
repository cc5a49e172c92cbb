//! The nodes that follow from one assumption, in the scale's order and with their ancestors.

use std::ops::Range;

use super::bits::Bits;
use super::numbering::{Claim, Numbering, Remaining};
use super::working::Working;
use crate::rating::candidate::{Constraint, Membership};
use crate::rating::proof::Reason;
use crate::sets::NineSet;

/// Why a node holds.
#[derive(Clone, Copy, Default)]
pub enum Cause {
    #[default]
    Assumed,
    /// It is off because this candidate is on.
    Rival(u16),
    /// It is on because the others of a constraint are off, of which this candidate came last.
    LastIn(Constraint, u16),
    /// It is off by the inner finding with this index.
    Finding(u16),
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub claim: Claim,
    pub cause: Cause,
    /// The number of nodes among it and its ancestors.
    pub size: u16,
    /// How many nodes came before it.
    pub order: u16,
    /// The index of a set with its ancestors, and perhaps itself. Siblings share one.
    ancestry: u16,
}

/// A pattern or an inner chain that has turned candidates off.
pub struct InnerFinding {
    /// Where its parents are in [`Branch::parents`].
    pub parents: Range<usize>,
    /// A hash of the traces of a chain.
    pub identity: u64,
    /// The length of a chain. It is 0 for a pattern.
    pub length: usize,
    /// It is there only while a proof is being made.
    pub reason: Option<Reason>,
}

/// What follows from an assumption, up to the first contradiction.
#[derive(Default)]
pub struct Branch<const W: usize> {
    pub on: Bits<W>,
    pub off: Bits<W>,
    /// The first consequence whose opposite was known.
    pub contradiction: Option<Node>,
    /// The off nodes that carry a chain.
    pub carriers: Bits<W>,
    pub findings: Vec<InnerFinding>,
    /// The parents of the findings, each finding's in their order.
    pub parents: Vec<u16>,
    /// By id. It is meaningful for those that are on or off.
    nodes: Vec<Node>,
    node_count: u16,
    ancestries: Vec<Bits<W>>,
    on_queue: Vec<u16>,
    /// The first `off_count` are the off nodes, and the first `next_off` have been worked off.
    off_queue: Vec<u16>,
    off_count: usize,
    next_off: usize,
}

impl<const W: usize> Branch<W> {
    /// Starts again from an assumption.
    pub fn assume(&mut self, numbering: &Numbering<W>, claim: Claim) {
        [self.on, self.off, self.carriers] = [Bits::EMPTY; 3];
        self.contradiction = None;
        self.findings.clear();
        self.parents.clear();
        self.nodes.resize(numbering.len(), Node::default());
        self.node_count = 0;
        self.ancestries.clear();
        self.ancestries.push(Bits::only(claim.id()));
        self.on_queue.clear();
        self.off_queue.resize(numbering.len() + 1, 0);
        self.off_count = 0;
        self.next_off = 0;
        self.add(Node { claim, cause: Cause::Assumed, size: 1, order: 0, ancestry: 0 });
    }

    /// Works off both queues, or stops at a contradiction.
    ///
    /// Without a working grid, only the strong links of the outer grid are used.
    #[inline]
    pub fn propagate(
        &mut self,
        numbering: &Numbering<W>,
        outer: &Remaining<W>,
        working: Option<&mut Working<W>>,
    ) {
        self.contradiction = self.spread(numbering, outer, working).err();
    }

    #[inline]
    fn spread(
        &mut self,
        numbering: &Numbering<W>,
        outer: &Remaining<W>,
        mut working: Option<&mut Working<W>>,
    ) -> Result<(), Node> {
        loop {
            for index in 0..self.on_queue.len() {
                self.turn_off_rivals(numbering, outer, self.on_queue[index])?;
            }
            self.on_queue.clear();
            while self.on_queue.is_empty() {
                if self.next_off == self.off_count {
                    return Ok(());
                }
                let off = self.off_queue[self.next_off];
                self.next_off += 1;
                let (kinds, grid) = match &mut working {
                    Some(working) => (working.delete(numbering, off.into()), &working.grid),
                    None => (0b1111, outer),
                };
                for kind in NineSet(kinds).iter() {
                    let Membership { constraint, own } = numbering.memberships(off.into())[kind];
                    let left = grid.options(constraint) - own;
                    if left.single().is_some() {
                        let last = numbering.first(constraint, left);
                        if !self.on.has(last) {
                            let others = outer.options(constraint) - left;
                            let parents = numbering.members(constraint, others);
                            self.turn_on(last, Cause::LastIn(constraint, off), parents)?;
                        }
                    }
                }
            }
        }
    }

    #[inline]
    fn turn_off_rivals(
        &mut self,
        numbering: &Numbering<W>,
        outer: &Remaining<W>,
        on: u16,
    ) -> Result<(), Node> {
        let parent = self.nodes[usize::from(on)];
        let child = Node { cause: Cause::Rival(on), size: parent.size + 1, ..parent };
        let mut new = (numbering.rivals(on.into()) & outer.ids) - self.off;
        let mut contradiction = Ok(());
        if new.meets(self.on) {
            let mut rivals = numbering.rivals_in_order(on.into());
            let clash = rivals.find(|&rival| self.on.has(rival)).unwrap_or_default();
            new = rivals.fold(new - Bits::only(clash), |new, later| new - Bits::only(later));
            contradiction = Err(Node { claim: Claim::off(clash), ..child });
        }
        // Each rival is written, and kept only if it is new. A test would often be mispredicted.
        let first = self.off_count;
        let mut count = first;
        for rival in numbering.rivals_in_order(on.into()) {
            self.off_queue[count] = rival as u16;
            count += usize::from(new.has(rival));
        }
        for id in self.off_queue[first..count].iter().map(|&id| usize::from(id)) {
            self.nodes[id] = Node { claim: Claim::off(id), order: self.node_count, ..child };
            self.node_count += 1;
        }
        self.off_count = count;
        self.off |= new;
        contradiction
    }

    #[inline]
    fn turn_on(
        &mut self,
        id: usize,
        cause: Cause,
        parents: impl Iterator<Item = usize>,
    ) -> Result<(), Node> {
        let ancestors = self.union_of(parents);
        let node = self.child_of(ancestors, Claim::on(id), cause);
        if self.off.has(id) {
            return Err(node);
        }
        self.ancestries[usize::from(node.ancestry)] |= Bits::only(id);
        self.add(node);
        Ok(())
    }

    /// Turns off some candidates that are not off yet, for a finding of a round.
    pub fn add_finding(&mut self, removals: Bits<W>, finding: InnerFinding) {
        let parents = self.parents[finding.parents.clone()].iter().map(|&id| id.into());
        let ancestors = self.union_of(parents);
        let cause = Cause::Finding(self.findings.len() as u16);
        let node = self.child_of(ancestors, Claim::default(), cause);
        removals.iter().for_each(|id| self.add(Node { claim: Claim::off(id), ..node }));
        if finding.length > 0 {
            self.carriers |= removals;
        }
        self.findings.push(finding);
    }

    /// Some known nodes and their ancestors.
    #[inline]
    fn union_of(&self, ids: impl Iterator<Item = usize>) -> Bits<W> {
        ids.fold(Bits::EMPTY, |all, id| all | self.ancestors(self.nodes[id]) | Bits::only(id))
    }

    #[inline]
    fn child_of(&mut self, ancestors: Bits<W>, claim: Claim, cause: Cause) -> Node {
        let ancestry = self.ancestries.len() as u16;
        self.ancestries.push(ancestors);
        Node { claim, cause, size: ancestors.len() as u16 + 1, order: self.node_count, ancestry }
    }

    #[inline]
    fn add(&mut self, node: Node) {
        let id = node.claim.id();
        self.nodes[id] = Node { order: self.node_count, ..node };
        self.node_count += 1;
        if node.claim.is_on() {
            self.on |= Bits::only(id);
            self.on_queue.push(id as u16);
        } else {
            self.off |= Bits::only(id);
            self.off_queue[self.off_count] = id as u16;
            self.off_count += 1;
        }
    }

    /// The node about a candidate that is on or off.
    #[inline]
    pub fn node(&self, id: usize) -> Node {
        self.nodes[id]
    }

    /// The candidates of a node's ancestors, and perhaps its own.
    #[inline]
    pub fn ancestors(&self, node: Node) -> Bits<W> {
        self.ancestries[usize::from(node.ancestry)]
    }
}
