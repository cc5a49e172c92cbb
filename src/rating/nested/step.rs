//! The search for the best chain of a level. It propagates only the branches that can take part.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::bits::Bits;
use super::branch::{Branch, Node};
use super::finding::{CarriedChains, CaseSplit, Finding, Rank};
use super::numbering::{Claim, Numbering, Remaining};
use super::rounds::{Context, Propagator};
use super::screen::{Bound, Consequences, Screen};
use super::{LAST_LEVEL, rules_of};
use crate::cancel::Cancel;
use crate::rating::chains::Literal;
use crate::rating::marks::Marks;
use crate::rating::proof::Proof;

/// A [`Search`] with sets of any size.
pub trait AnySearch: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The conclusion and the length of the best chain of a level, 1 to 5.
    fn find(&mut self, marks: &Marks, level: usize, cancel: &Cancel) -> Option<(Literal, usize)>;

    /// The proof of the chain that was found last, unless it is cancelled.
    fn proof(&self, cancel: &Cancel) -> Option<Proof>;
}

/// Searches one grid, and those that steps make of it.
pub struct Search<const W: usize> {
    numbering: Numbering<W>,
    outer: Remaining<W>,
    level: usize,
    screen: Screen<W>,
    propagator: Propagator<W>,
    /// These three are by the index of the assumption.
    bounds: Vec<Bound<W>>,
    branches: Vec<Branch<W>>,
    is_propagated: Vec<bool>,
    carried: CarriedChains,
    best: Option<(Rank, CaseSplit, Claim)>,
}

impl<const W: usize> Search<W> {
    pub fn new(marks: &Marks) -> Self {
        let numbering = Numbering::new(marks);
        let outer = numbering.remaining(marks);
        let claims = 2 * numbering.len();
        Self {
            level: 1,
            screen: Screen::new(&numbering, &outer),
            propagator: Propagator::new(&outer),
            bounds: vec![None; claims],
            branches: std::iter::repeat_with(Branch::default).take(claims).collect(),
            is_propagated: vec![false; claims],
            carried: CarriedChains::default(),
            best: None,
            numbering,
            outer,
        }
    }

    /// Fills `bounds` for the assumptions that a candidate is on.
    fn screen_on(&mut self, cancel: &Cancel) {
        let Self { numbering, outer, level, .. } = self;
        for on in outer.ids.iter().map(Claim::on).take_while(|_| !cancel.is_cancelled()) {
            self.bounds[on.index()] = self.screen.bound(numbering, outer, *level, on);
        }
    }

    /// Fills `bounds` for the assumptions of off, after those of on.
    ///
    /// What follows from a candidate being off also follows from each rival being on. That bound
    /// is enough if a strong link makes it exact, or if it rules out every finding.
    fn screen_off(&mut self, cancel: &Cancel) {
        let Self { numbering, outer, level, bounds, .. } = self;
        for id in outer.ids.iter().take_while(|_| !cancel.is_cancelled()) {
            let rivals = (numbering.rivals(id) & outer.ids).iter();
            let mut bound = rivals
                .filter_map(|rival| bounds[Claim::on(rival).index()])
                .reduce(|a, b| Consequences { left: a.left | b.left, on: a.on & b.on });
            let left_when_on = bounds[Claim::on(id).index()].map_or(Bits::only(id), |on| on.left);
            let rules_out_findings =
                bound.is_some_and(|off| outer.ids.is_subset(off.left | left_when_on));
            if !rules_out_findings && numbering.partners(outer, id).next().is_none() {
                bound = self.screen.bound(numbering, outer, *level, Claim::off(id));
            }
            bounds[Claim::off(id).index()] = bound;
        }
    }

    /// Propagates an assumption, unless this step has done so already.
    fn propagate(&mut self, assumption: Claim, cancel: &Cancel) {
        if !std::mem::replace(&mut self.is_propagated[assumption.index()], true) {
            let Self { numbering, outer, .. } = self;
            let rules = rules_of(self.level);
            let context = Context { numbering, outer, rules, keeps_reasons: false, cancel };
            self.propagator.run(context, assumption, &mut self.branches[assumption.index()]);
        }
    }

    fn longest_wanted(&self) -> usize {
        self.best.map_or(usize::MAX, |(rank, ..)| rank.length())
    }

    /// `end` is the node of the conclusion in the first branch, or a default for a contradiction.
    fn offer(&mut self, split: CaseSplit, conclusion: Claim, first: Claim, end: Node) {
        let Self { numbering, outer: grid, branches, .. } = self;
        let finding = Finding { numbering, grid, branches, split, conclusion };
        let rank = Rank::new(finding.length(&mut self.carried), split.order(first), end);
        if self.best.is_none_or(|(best, ..)| rank < best) {
            self.best = Some((rank, split, conclusion));
        }
    }

    /// Offers the nodes that are in all branches of a double, cell or house. It propagates the
    /// branches one by one, and stops once no node that they may share can be the best.
    fn offer_common(&mut self, split: CaseSplit, cancel: &Cancel) {
        let assumptions = split.assumptions(&self.numbering, &self.outer);
        loop {
            let [mut on, mut off] = [self.outer.ids; 2];
            let mut missing = None;
            for &claim in assumptions.iter() {
                if self.is_propagated[claim.index()] {
                    on &= self.branches[claim.index()].on;
                    off &= self.branches[claim.index()].off;
                } else if let Some(outcome) = self.bounds[claim.index()] {
                    missing = missing.or(Some(claim));
                    on &= outcome.on;
                    off -= outcome.left;
                } else {
                    missing = Some(claim);
                }
            }
            let mut common = (on | off).iter();
            let Some(missing) = missing else {
                for id in common {
                    if self.is_short_enough(&assumptions, id) {
                        let end = self.branches[assumptions[0].index()].node(id);
                        self.offer(split, end.claim, assumptions[0], end);
                    }
                }
                return;
            };
            if cancel.is_cancelled() || !common.any(|id| self.is_short_enough(&assumptions, id)) {
                return;
            }
            self.propagate(missing, cancel);
        }
    }

    /// Whether the branches propagated so far leave a common node a chance to be the best.
    fn is_short_enough(&mut self, assumptions: &[Claim], id: usize) -> bool {
        let longest = self.longest_wanted();
        let known = assumptions.iter().filter(|claim| self.is_propagated[claim.index()]);
        let mut branches = known.map(|claim| &self.branches[claim.index()]);
        let sizes: usize = branches.clone().map(|branch| usize::from(branch.node(id).size)).sum();
        self.carried.clear();
        sizes <= longest
            && branches.all(|branch| {
                self.carried.add_all(branch, branch.node(id));
                // At level 5, the length of a carried chain depends on where it is met first.
                sizes + self.carried.length <= longest || self.level == LAST_LEVEL
            })
    }
}

impl<const W: usize> AnySearch for Search<W> {
    fn find(&mut self, marks: &Marks, level: usize, cancel: &Cancel) -> Option<(Literal, usize)> {
        self.outer = self.numbering.remaining(marks);
        self.level = level;
        self.best = None;
        self.is_propagated.fill(false);
        self.screen_on(cancel);
        self.screen_off(cancel);
        let claims = self.outer.ids.iter().flat_map(|id| [Claim::on(id), Claim::off(id)]);
        for claim in claims.take_while(|_| !cancel.is_cancelled()) {
            if self.bounds[claim.index()].is_none() {
                self.propagate(claim, cancel);
                if self.branches[claim.index()].contradiction.is_some() {
                    let split = CaseSplit::Contradiction(claim);
                    self.offer(split, claim.opposite(), claim, Node::default());
                }
            }
        }
        let mut splits = Vec::new();
        CaseSplit::for_each(&self.numbering, &self.outer, 2, |split| splits.push(split));
        splits.into_iter().for_each(|split| self.offer_common(split, cancel));
        self.best.take_if(|_| cancel.is_cancelled());
        self.best.map(|(rank, _, conclusion)| (self.numbering.literal(conclusion), rank.length()))
    }

    fn proof(&self, cancel: &Cancel) -> Option<Proof> {
        let (rank, split, conclusion) = self.best?;
        let Self { numbering, outer, .. } = self;
        let rules = rules_of(self.level);
        let context = Context { numbering, outer, rules, keeps_reasons: true, cancel };
        let mut propagator = Propagator::new(outer);
        let mut branches: Vec<_> = self.branches.iter().map(|_| Branch::default()).collect();
        for &assumption in split.assumptions(numbering, outer).iter() {
            propagator.run(context, assumption, &mut branches[assumption.index()]);
        }
        let finding = Finding { numbering, grid: outer, branches: &branches, split, conclusion };
        (!cancel.is_cancelled()).then(|| finding.proof(rank.length()))
    }
}
