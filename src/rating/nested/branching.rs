//! Multiple and dynamic chains as inner rules.

use super::bits::Bits;
use super::branch::{Branch, Node};
use super::finding::{CarriedChains, CaseSplit, Finding, Rank};
use super::numbering::{Claim, Numbering, Remaining};

/// Finds the best chain for each conclusion. Its branches are propagated by the caller.
#[derive(Default)]
pub struct Branching<const W: usize> {
    /// By the index of their assumption.
    pub branches: Vec<Branch<W>>,
    /// Best first, once [`finish`](Self::finish) has been called.
    pub found: Vec<(Rank, CaseSplit, Claim)>,
    /// By the index of its conclusion.
    best: Vec<(Rank, CaseSplit)>,
    /// The conclusions in `best`, on and off.
    concluded: [Bits<W>; 2],
    carried: CarriedChains,
}

impl<const W: usize> Branching<W> {
    pub fn start(&mut self, numbering: &Numbering<W>) {
        self.branches.resize_with(2 * numbering.len(), Branch::default);
        self.best.resize(2 * numbering.len(), (Rank::WORST, CaseSplit::Double(0)));
    }

    /// Offers the contradiction of an assumption, if it has one.
    pub fn offer_contradiction(
        &mut self,
        numbering: &Numbering<W>,
        grid: &Remaining<W>,
        assumption: Claim,
    ) {
        if self.branches[assumption.index()].contradiction.is_some() {
            let (split, conclusion) = (CaseSplit::Contradiction(assumption), assumption.opposite());
            let finding = Finding { numbering, grid, branches: &self.branches, split, conclusion };
            let length = finding.length(&mut self.carried);
            let rank = Rank::new(length, split.order(assumption), Node::default());
            let best = &mut self.best[conclusion.index()];
            if rank < best.0 {
                *best = (rank, split);
                self.concluded[usize::from(!conclusion.is_on())].insert(conclusion.id());
            }
        }
    }

    /// Offers each node that is in all branches of a double, cell or house.
    pub fn offer_common(
        &mut self,
        numbering: &Numbering<W>,
        grid: &Remaining<W>,
        split: CaseSplit,
    ) {
        let assumptions = split.assumptions(numbering, grid);
        let branches = assumptions.iter().map(|claim| &self.branches[claim.index()]);
        let [mut on, mut off, mut carriers] = [grid.ids, grid.ids, Bits::EMPTY];
        for branch in branches.clone() {
            on &= branch.on;
            off &= branch.off;
            carriers |= branch.carriers;
        }
        let order = split.order(assumptions[0]);
        let first = &self.branches[assumptions[0].index()];
        for id in (on | off).iter() {
            let end = first.node(id);
            let conclusion = end.claim;
            let length = if carriers.is_empty() {
                branches.clone().map(|branch| usize::from(branch.node(id).size)).sum()
            } else {
                let branches = &self.branches;
                Finding { numbering, grid, branches, split, conclusion }.length(&mut self.carried)
            };
            let rank = Rank::new(length, order, end);
            let best = &mut self.best[conclusion.index()];
            if rank < best.0 {
                *best = (rank, split);
            }
        }
        self.concluded[0] |= on;
        self.concluded[1] |= off;
    }

    /// Moves the best chains to `found`.
    pub fn finish(&mut self) {
        self.found.clear();
        let [on, off] = std::mem::take(&mut self.concluded);
        for conclusion in on.iter().map(Claim::on).chain(off.iter().map(Claim::off)) {
            let (rank, split) = &mut self.best[conclusion.index()];
            self.found.push((std::mem::replace(rank, Rank::WORST), *split, conclusion));
        }
        self.found.sort_unstable_by_key(|&(rank, ..)| rank);
    }
}
