//! What an outer branch takes from an inner chain: its identity, its parents and its proof.

use super::bits::Bits;
use super::branch::{Branch, Cause, InnerFinding, Node};
use super::finding::{Finding, Split};
use super::numbering::{Claim, Numbering, Remaining};
use crate::rating::candidate::Constraint;
use crate::rating::deduction::Effect;
use crate::rating::proof::{Form, Implication, Proof, Reason};

/// Reads the traces of an inner chain into the outer branch that is to carry it.
pub struct Reader<'a, const W: usize> {
    numbering: &'a Numbering<W>,
    outer: &'a Remaining<W>,
    working: &'a Remaining<W>,
    branch: &'a mut Branch<W>,
    /// Where the chain's parents start among those of the branch.
    first_parent: usize,
    listed: Bits<W>,
    identity: u64,
}

impl<'a, const W: usize> Reader<'a, W> {
    pub fn new(
        numbering: &'a Numbering<W>,
        outer: &'a Remaining<W>,
        working: &'a Remaining<W>,
        branch: &'a mut Branch<W>,
    ) -> Self {
        let first_parent = branch.parents.len();
        Self { numbering, outer, working, branch, first_parent, listed: Bits::EMPTY, identity: 1 }
    }

    /// Reads a cycle or a forcing chain, given from its end back to its assumption.
    pub fn read_path(&mut self, path: &[Claim], is_cycle: bool) {
        path.iter().for_each(|claim| self.hash(claim.index()));
        for link in path.windows(2).filter(|link| link[0].is_on()) {
            self.rest_on(strong_link(self.numbering, self.working, link[0], link[1]));
        }
        if is_cycle {
            for link in path.windows(2).rev().filter(|link| !link[0].is_on()) {
                self.rest_on(self.numbering.link(link[0].id(), link[1].id()));
            }
        }
    }

    /// Reads a multiple or dynamic chain. `trace` is scratch space.
    pub fn read_finding(&mut self, finding: &Finding<W>, trace: &mut Vec<Node>) {
        finding.for_each_end(|inner, end| {
            trace.clear();
            inner.trace(self.numbering, self.working, end, trace);
            // This number is no claim's, and so marks where a trace starts.
            self.hash(usize::MAX);
            for node in trace.iter() {
                self.hash(node.claim.index());
                if let (Cause::LastIn(link, _), _) | (Cause::Assumed, Split::Cases(link)) =
                    (node.cause, finding.split)
                {
                    self.rest_on(link);
                }
            }
        });
    }

    /// Turns off what the chain removes, unless it has no parent.
    pub fn finish(self, removals: Bits<W>, length: usize, proof: Option<Proof>) {
        let parents = self.first_parent..self.branch.parents.len();
        if !parents.is_empty() {
            let reason = proof.map(|proof| Reason::Chain(proof.into()));
            let finding = InnerFinding { parents, identity: self.identity, length, reason };
            self.branch.add_finding(removals, finding);
        }
    }

    #[inline]
    fn hash(&mut self, word: usize) {
        let product = (self.identity ^ word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.identity = product ^ product >> 32;
    }

    /// Takes the deleted candidates of a constraint as parents.
    #[inline]
    fn rest_on(&mut self, link: Constraint) {
        let deleted = self.outer.options(link) - self.working.options(link);
        for id in self.numbering.members(link, deleted) {
            if !self.listed.has(id) {
                self.listed.insert(id);
                self.branch.parents.push(id as u16);
            }
        }
    }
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

/// The proof of a forcing chain, or of a cycle with these removals.
pub fn path_proof<const W: usize>(
    numbering: &Numbering<W>,
    grid: &Remaining<W>,
    path: &[Claim],
    cycle: Option<Bits<W>>,
) -> Proof {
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
    let branches = vec![path.iter().enumerate().rev().map(implication).collect()];
    match cycle {
        Some(removals) => {
            let effect =
                Effect::Remove(removals.iter().map(|id| numbering.candidate(id)).collect());
            Proof { form: Form::Cycle, branches, effect, length: path.len() - 1 }
        }
        None => {
            let effect = numbering.literal(path[0]).effect();
            Proof { form: Form::Forcing, branches, effect, length: path.len() }
        }
    }
}
