//! Propagation with rounds of inner rules, exactly as the scale prescribes it.

use hashbrown::HashMap;

use super::bits::Bits;
use super::branch::{Branch, InnerFinding, Node};
use super::branching::Branching;
use super::finding::{CaseSplit, Finding};
use super::inner_chains::InnerChains;
use super::linear::Linear;
use super::numbering::{Claim, Numbering, Remaining};
use super::patterns::{self, Found};
use super::reach::Reach;
use super::working::Working;
use super::{InnerRule, rules_of};
use crate::cancel::Cancel;
use crate::rating::proof::Reason;

/// The memory for the inner chains of earlier rounds. They are all dropped when it is full.
const REMEMBERED_BYTES: usize = 16 << 20;

/// What all branches of a search have in common.
#[derive(Clone, Copy)]
pub struct Context<'a, const W: usize> {
    pub numbering: &'a Numbering<W>,
    pub outer: &'a Remaining<W>,
    pub rules: &'a [InnerRule],
    /// Whether the branches are wanted for a proof.
    pub keeps_reasons: bool,
    /// Once it is on, branches stop short and mean nothing.
    pub cancel: &'a Cancel,
}

/// Propagates assumptions about the candidates of one [`Numbering`], all with their reasons or all
/// without.
pub struct Propagator<const W: usize> {
    working: Working<W>,
    patterns: Vec<Found<W>>,
    reach: Reach<W>,
    linear: Linear<W>,
    branching: Branching<W>,
    trace: Vec<Node>,
    /// By rule, and by the candidates of a working grid that are not singles.
    remembered: HashMap<(InnerRule, Bits<W>), InnerChains<W>>,
    remembered_bytes: usize,
    /// It propagates the branches of inner dynamic chains.
    inner: Option<Box<Self>>,
}

impl<const W: usize> Propagator<W> {
    pub fn new(outer: &Remaining<W>) -> Self {
        Self {
            working: Working::new(outer),
            patterns: Vec::new(),
            reach: Reach::default(),
            linear: Linear::default(),
            branching: Branching::default(),
            trace: Vec::new(),
            remembered: HashMap::new(),
            remembered_bytes: 0,
            inner: None,
        }
    }

    /// Fills a branch with all that follows from an assumption.
    pub fn run(&mut self, context: Context<W>, assumption: Claim, branch: &mut Branch<W>) {
        self.working.reset(context.outer);
        branch.assume(context.numbering, assumption);
        loop {
            branch.propagate(context.numbering, context.outer, Some(&mut self.working));
            if branch.contradiction.is_some() || !self.play_round(context, branch) {
                return;
            }
        }
    }

    /// Adds the findings of the first rule that has any, and tells whether there was one.
    fn play_round(&mut self, context: Context<W>, branch: &mut Branch<W>) -> bool {
        let before = branch.findings.len();
        context.rules.iter().any(|&rule| {
            match rule {
                InnerRule::Locked
                | InnerRule::HiddenPair
                | InnerRule::NakedPair
                | InnerRule::XWing => {
                    self.add_patterns(context, rule, branch);
                }
                _ if context.cancel.is_cancelled() => {}
                _ => self.add_chains(context, rule, branch),
            }
            branch.findings.len() > before
        })
    }

    fn add_patterns(&mut self, context: Context<W>, rule: InnerRule, branch: &mut Branch<W>) {
        let Context { numbering, outer, .. } = context;
        self.patterns.clear();
        patterns::find(numbering, outer, &mut self.working, rule, |found| {
            self.patterns.push(found)
        });
        self.patterns.sort_unstable_by_key(|found| found.order);
        let grid = &self.working.grid;
        for found in &self.patterns {
            let removals = found.removals - branch.off;
            if !removals.is_empty() {
                let first = branch.parents.len();
                for parents in found.parents(numbering, outer.ids - grid.ids) {
                    branch.parents.extend(parents.iter().map(|id| id as u16));
                }
                let parents = first..branch.parents.len();
                let reason = context.keeps_reasons.then(|| Reason::Pattern(found.pattern(grid)));
                branch.add_finding(
                    removals,
                    InnerFinding { parents, identity: 0, length: 0, reason },
                );
            }
        }
    }

    fn add_chains(&mut self, context: Context<W>, rule: InnerRule, branch: &mut Branch<W>) {
        let Context { numbering, outer, .. } = context;
        let open = self.working.grid.ids - branch.on;
        if let Some(chains) = self.remembered.get(&(rule, open)) {
            return chains.add_to(branch, numbering, outer, &self.working.grid);
        }
        let chains = match rule {
            InnerRule::Linear => self.linear_chains(context),
            InnerRule::Multiple => self.multiple_chains(context),
            InnerRule::Dynamic => self.dynamic_chains(Context { rules: &[], ..context }, open),
            _ => self.dynamic_chains(Context { rules: rules_of(2), ..context }, open),
        };
        chains.add_to(branch, numbering, outer, &self.working.grid);
        // Chains of level 2 also depend on which cells are filled, and a cancel can cut them short.
        if rule != InnerRule::LevelTwo {
            if self.remembered_bytes > REMEMBERED_BYTES {
                self.remembered.clear();
                self.remembered_bytes = 0;
            }
            self.remembered_bytes += size_of_val(&open) + chains.bytes();
            self.remembered.insert((rule, open), chains);
        }
    }

    fn linear_chains(&mut self, context: Context<W>) -> InnerChains<W> {
        let Context { numbering, keeps_reasons, .. } = context;
        let grid = &self.working.grid;
        let mut chains = InnerChains::default();
        let mut left = self.reach.refuted(numbering, grid);
        if !left.is_empty() {
            self.linear.find(numbering, grid, &self.reach, left);
            for chain in &self.linear.chains {
                if chain.removals.meets(left) {
                    left -= chain.removals;
                    let path = &self.linear.paths[chain.path.clone()];
                    chains.push_path(numbering, grid, path, chain.removals, keeps_reasons);
                }
            }
        }
        chains
    }

    fn multiple_chains(&mut self, context: Context<W>) -> InnerChains<W> {
        let Context { numbering, .. } = context;
        let grid = &self.working.grid;
        self.reach.complete(numbering, grid);
        self.branching.start(numbering);
        let mut propagated = Bits::<W>::EMPTY;
        CaseSplit::for_each(numbering, grid, 3, |split| {
            let CaseSplit::Cases(constraint) = split else { return };
            if self.reach.common(numbering, grid, constraint).is_empty() {
                return;
            }
            let members = numbering.set(constraint) & grid.ids;
            for assumption in (members - propagated).iter().map(Claim::on) {
                let branch = &mut self.branching.branches[assumption.index()];
                branch.assume(numbering, assumption);
                branch.propagate(numbering, grid, None);
            }
            propagated |= members;
            self.branching.offer_common(numbering, grid, split);
        });
        self.best_chains(context, true)
    }

    /// The context has the rules of the inner search. `open` has every candidate that is not on.
    fn dynamic_chains(&mut self, context: Context<W>, open: Bits<W>) -> InnerChains<W> {
        let Context { numbering, rules, .. } = context;
        let grid = &self.working.grid;
        let inner = self.inner.get_or_insert_with(|| Box::new(Self::new(grid)));
        self.branching.start(numbering);
        // Without inner rules, nothing follows from a candidate being off unless it is linked.
        let has_effect = |id| !rules.is_empty() || numbering.partners(grid, id).next().is_some();
        let assumed_off: Bits<W> = open.iter().filter(|&id| has_effect(id)).collect();
        for assumption in open.iter().map(Claim::on).chain(assumed_off.iter().map(Claim::off)) {
            let branch = &mut self.branching.branches[assumption.index()];
            inner.run(Context { outer: grid, ..context }, assumption, branch);
            self.branching.offer_contradiction(numbering, grid, assumption);
        }
        CaseSplit::for_each(numbering, grid, 2, |split| {
            if !matches!(split, CaseSplit::Double(id) if !assumed_off.has(id.into())) {
                self.branching.offer_common(numbering, grid, split);
            }
        });
        self.best_chains(context, rules.is_empty())
    }

    /// The chains that have been offered, without those that cannot be the first to remove anything.
    ///
    /// `all_have_parents` holds for chains without inner rules: one that needed no deleted candidate
    /// would have been a step of an easier technique.
    fn best_chains(&mut self, context: Context<W>, all_have_parents: bool) -> InnerChains<W> {
        let Context { numbering, keeps_reasons, .. } = context;
        let grid = &self.working.grid;
        self.branching.finish();
        let mut chains = InnerChains::default();
        let mut settled = Bits::EMPTY;
        for &(rank, split, conclusion) in &self.branching.found {
            let id = conclusion.id();
            let removals = if conclusion.is_on() {
                numbering.others_in_cell(grid, id)
            } else {
                Bits::only(id)
            };
            // Of chains with the same removals only the first counts, even if it has no parent.
            if all_have_parents || removals.len() == 1 {
                if removals.is_subset(settled) {
                    continue;
                }
                settled |= removals;
            }
            let branches = &self.branching.branches;
            let finding = Finding { numbering, grid, branches, split, conclusion };
            chains.push_finding(&finding, rank.length(), removals, keeps_reasons, &mut self.trace);
        }
        chains
    }
}
