//! The inner chains of a round, reduced to what an outer branch needs of them.

use std::ops::Range;

use super::bits::Bits;
use super::branch::{Branch, Cause, InnerFinding, Node};
use super::finding::{CaseSplit, Finding};
use super::numbering::{Claim, Numbering, Remaining};
use crate::rating::candidate::Constraint;
use crate::rating::deduction::Effect;
use crate::rating::proof::{Form, Implication, Proof, Reason};

struct InnerChain<const W: usize> {
    removals: Bits<W>,
    length: usize,
    /// A hash of its traces.
    identity: u64,
    /// Where its links are in [`InnerChains::links`].
    links: Range<usize>,
    reason: Option<Reason>,
}

/// The chains that a rule finds in a working grid, best first. They do not depend on the outer grid.
#[derive(Default)]
pub struct InnerChains<const W: usize> {
    chains: Vec<InnerChain<W>>,
    /// The constraints on whose deleted candidates the chains rest, each chain's in their order.
    links: Vec<Constraint>,
}

impl<const W: usize> InnerChains<W> {
    /// Appends a cycle or a forcing chain, given from its end back to its assumption.
    pub fn push_path(
        &mut self,
        numbering: &Numbering<W>,
        grid: &Remaining<W>,
        path: &[Claim],
        removals: Bits<W>,
        keeps_reason: bool,
    ) {
        let first = self.links.len();
        let is_cycle = path.first() == path.last();
        let strong = path.windows(2).filter(|link| link[0].is_on());
        self.links.extend(strong.map(|link| strong_link(numbering, grid, link[0], link[1])));
        if is_cycle {
            let weak = path.windows(2).rev().filter(|link| !link[0].is_on());
            self.links.extend(weak.map(|link| numbering.link(link[0].id(), link[1].id())));
        }
        let length = path.len() - usize::from(is_cycle);
        let reason = keeps_reason.then(|| {
            let (form, effect) = if is_cycle {
                let removed = removals.iter().map(|id| numbering.candidate(id));
                (Form::Cycle, Effect::Remove(removed.collect()))
            } else {
                (Form::Forcing, numbering.literal(path[0]).effect())
            };
            let branches = vec![implications(numbering, grid, path)];
            Reason::Chain(Proof { form, branches, effect, length }.into())
        });
        let identity = path.iter().fold(1, |hash, claim| mix(hash, claim.index()));
        let links = first..self.links.len();
        self.chains.push(InnerChain { removals, length, identity, links, reason });
    }

    /// Appends a multiple or dynamic chain. `trace` is scratch space.
    pub fn push_finding(
        &mut self,
        finding: &Finding<W>,
        length: usize,
        removals: Bits<W>,
        keeps_reason: bool,
        trace: &mut Vec<Node>,
    ) {
        let first = self.links.len();
        let mut identity = 1;
        finding.for_each_end(|branch, end| {
            trace.clear();
            branch.trace(finding.numbering, finding.grid, end, trace);
            // This number is no claim's, and so marks where a trace starts.
            identity = mix(identity, usize::MAX);
            for node in trace.iter() {
                identity = mix(identity, node.claim.index());
                if let (Cause::LastIn(link, _), _) | (Cause::Assumed, CaseSplit::Cases(link)) =
                    (node.cause, finding.split)
                {
                    self.links.push(link);
                }
            }
        });
        let reason = keeps_reason.then(|| Reason::Chain(finding.proof(length).into()));
        let links = first..self.links.len();
        self.chains.push(InnerChain { removals, length, identity, links, reason });
    }

    /// Turns off, in an outer branch, what the chains that have a parent remove.
    pub fn add_to(
        &self,
        branch: &mut Branch<W>,
        numbering: &Numbering<W>,
        outer: &Remaining<W>,
        working: &Remaining<W>,
    ) {
        for chain in &self.chains {
            let removals = chain.removals - branch.off;
            if removals.is_empty() {
                continue;
            }
            let first = branch.parents.len();
            let mut listed = Bits::<W>::EMPTY;
            for &link in &self.links[chain.links.clone()] {
                for id in numbering.members(link, outer.options(link) - working.options(link)) {
                    if !listed.has(id) {
                        listed.insert(id);
                        branch.parents.push(id as u16);
                    }
                }
            }
            let parents = first..branch.parents.len();
            if !parents.is_empty() {
                let InnerChain { identity, length, .. } = *chain;
                let reason = chain.reason.clone();
                branch.add_finding(removals, InnerFinding { parents, identity, length, reason });
            }
        }
    }

    /// The memory that it holds, in bytes.
    pub fn bytes(&self) -> usize {
        let chains = self.chains.capacity() * size_of::<InnerChain<W>>();
        size_of::<Self>() + chains + self.links.capacity() * size_of::<Constraint>()
    }
}

#[inline]
fn mix(hash: u64, word: usize) -> u64 {
    let product = (hash ^ word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

/// The first constraint in which only the candidates of two claims are left.
#[inline]
fn strong_link<const W: usize>(
    numbering: &Numbering<W>,
    grid: &Remaining<W>,
    a: Claim,
    b: Claim,
) -> Constraint {
    let mut shared = numbering.shared(a.id(), b.id());
    shared.find(|&link| grid.options(link).len() == 2).unwrap_or(numbering.cell(a.id()))
}

/// The nodes of a path from its assumption on, as part of a proof.
fn implications<const W: usize>(
    numbering: &Numbering<W>,
    grid: &Remaining<W>,
    path: &[Claim],
) -> Vec<Implication> {
    let implication = |(at, &claim): (usize, &Claim)| {
        let premise = path.get(at + 1).copied();
        let reason = match premise {
            None => Reason::Assumed,
            Some(off) if claim.is_on() => Reason::LastIn(strong_link(numbering, grid, claim, off)),
            Some(on) => Reason::Rival(numbering.link(claim.id(), on.id())),
        };
        let premises = premise.iter().map(|&premise| numbering.literal(premise)).collect();
        Implication { literal: numbering.literal(claim), reason, premises }
    };
    path.iter().enumerate().rev().map(implication).collect()
}
