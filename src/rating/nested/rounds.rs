//! Propagation with rounds of inner rules, exactly as the scale prescribes it.

use super::bits::Bits;
use super::branch::{Branch, InnerFinding, Node};
use super::branching::Branching;
use super::finding::{Finding, Split};
use super::inner_chain::{Reader, path_proof};
use super::linear::{Linear, others_in_cell};
use super::numbering::{Claim, Numbering, Remaining};
use super::patterns::{self, Found};
use super::reach::Reach;
use super::working::Working;
use super::{LEVELS, Rule};
use crate::cancel::Cancel;
use crate::rating::proof::Reason;

/// What all branches of a search have in common.
#[derive(Clone, Copy)]
pub struct Context<'a, const W: usize> {
    pub numbering: &'a Numbering<W>,
    pub outer: &'a Remaining<W>,
    pub rules: &'a [Rule],
    /// Whether the branches are wanted for a proof.
    pub keeps_reasons: bool,
    /// Once it is on, branches stop short and mean nothing.
    pub cancel: &'a Cancel,
}

/// Propagates assumptions.
pub struct Propagator<const W: usize> {
    working: Working<W>,
    patterns: Vec<Found<W>>,
    reach: Reach<W>,
    linear: Linear<W>,
    branching: Branching<W>,
    trace: Vec<Node>,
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
                Rule::Locked | Rule::HiddenPair | Rule::NakedPair | Rule::XWing => {
                    self.add_patterns(context, rule, branch);
                }
                _ if context.cancel.is_cancelled() => {}
                Rule::Linear => self.add_linear(context, branch),
                Rule::Multiple => {
                    self.find_multiple(context.numbering);
                    self.add_branching(context, branch);
                }
                Rule::Dynamic | Rule::LevelTwo => {
                    let rules = if rule == Rule::Dynamic { &[] } else { LEVELS[1] };
                    self.find_dynamic(Context { rules, ..context }, branch.on);
                    self.add_branching(context, branch);
                }
            }
            branch.findings.len() > before
        })
    }

    fn add_patterns(&mut self, context: Context<W>, rule: Rule, branch: &mut Branch<W>) {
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

    fn add_linear(&mut self, context: Context<W>, branch: &mut Branch<W>) {
        let Context { numbering, outer, .. } = context;
        let grid = &self.working.grid;
        let refuted = self.reach.refuted(numbering, grid);
        if refuted.is_empty() {
            return;
        }
        self.linear.find(numbering, grid, &self.reach, refuted);
        for chain in &self.linear.chains {
            let removals = chain.removals - branch.off;
            if !removals.is_empty() {
                let path = &self.linear.paths[chain.path.clone()];
                let cycle = chain.is_cycle.then_some(chain.removals);
                let proof = context.keeps_reasons.then(|| path_proof(numbering, grid, path, cycle));
                let mut reader = Reader::new(numbering, outer, grid, branch);
                reader.read_path(path, chain.is_cycle);
                reader.finish(removals, path.len() - usize::from(chain.is_cycle), proof);
            }
        }
    }

    /// It follows a search for cycles and forcing chains that found none, and uses its reach.
    fn find_multiple(&mut self, numbering: &Numbering<W>) {
        let grid = &self.working.grid;
        self.reach.complete(numbering, grid);
        self.branching.start(numbering);
        let mut propagated = Bits::<W>::EMPTY;
        Split::for_each(numbering, grid, 3, |split| {
            let Split::Cases(constraint) = split else { return };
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
    }

    /// `singles` are the candidates that are alone in their cells.
    fn find_dynamic(&mut self, context: Context<W>, singles: Bits<W>) {
        let numbering = context.numbering;
        let grid = &self.working.grid;
        let context = Context { outer: grid, ..context };
        let inner = self.inner.get_or_insert_with(|| Box::new(Self::new(grid)));
        self.branching.start(numbering);
        for assumption in (grid.ids - singles).iter().flat_map(|id| [Claim::on(id), Claim::off(id)])
        {
            inner.run(context, assumption, &mut self.branching.branches[assumption.index()]);
            self.branching.offer_contradiction(numbering, grid, assumption);
        }
        Split::for_each(numbering, grid, 2, |split| {
            self.branching.offer_common(numbering, grid, split)
        });
    }

    fn add_branching(&mut self, context: Context<W>, branch: &mut Branch<W>) {
        let Context { numbering, outer, .. } = context;
        let grid = &self.working.grid;
        self.branching.finish();
        // Of two findings that remove the same candidate and no other, only the first counts.
        let mut tried = Bits::EMPTY;
        for &(rank, split, conclusion) in &self.branching.found {
            let id = conclusion.id();
            let all = if conclusion.is_on() {
                others_in_cell(numbering, grid, id)
            } else {
                Bits::only(id)
            };
            let mut removals = all - branch.off;
            if !conclusion.is_on() || grid.options(numbering.cell(id)).len() == 2 {
                removals -= tried;
                tried |= all;
            }
            if !removals.is_empty() {
                let branches = &self.branching.branches;
                let finding = Finding { numbering, grid, branches, split, conclusion };
                let proof = context.keeps_reasons.then(|| finding.proof(rank.length()));
                let mut reader = Reader::new(numbering, outer, grid, branch);
                reader.read_finding(&finding, &mut self.trace);
                reader.finish(removals, rank.length(), proof);
            }
        }
    }
}
