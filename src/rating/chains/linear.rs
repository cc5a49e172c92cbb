//! The choice among cycles and forcing chains, which have no branches.

use super::cycle_screen::may_find_cycle;
use super::cycles::CycleFinder;
use super::forcing::{ForcingChain, ForcingFinder};
use super::links::{LinkScope, StrongLinks};
use super::{DigitCache, Literal, Pass, path};
use crate::rating::candidate::Candidate;
use crate::rating::deduction::{Deduction, Effect};
use crate::rating::lowest::Lowest;
use crate::rating::marks::Marks;
use crate::rating::proof::{Form, Proof};
use crate::rating::{Score, Technique};

/// The order of preference among cycles and forcing chains.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LinearRank {
    score: Score,
    /// False, and so first, where [`Pass::is_favoured`].
    is_ordinary: bool,
    length: usize,
    pass: Pass,
    start: Candidate,
    is_forcing: bool,
}

impl LinearRank {
    fn new(technique: Technique, scope: LinkScope, length: usize, start: Candidate) -> Self {
        let pass = match scope {
            LinkScope::Digit(_) => Pass::X,
            LinkScope::Cells => Pass::Y,
            LinkScope::All => Pass::Xy,
        };
        let score = pass.score(technique, length);
        let is_ordinary = !pass.is_favoured(technique, score);
        let is_forcing = technique == Technique::ForcingChain;
        Self { score, is_ordinary, length, pass, start, is_forcing }
    }
}

type BestLinear = Lowest<LinearRank, Deduction>;

/// Finds cycles and forcing chains.
#[derive(Default)]
pub struct LinearChains {
    by_digit: DigitCache<BestLinear>,
    search: LinearSearch,
    /// The chain that was found last.
    found: Option<LinearRank>,
}

impl LinearChains {
    /// Drops what is known about the last puzzle.
    pub fn reset(&mut self) {
        self.by_digit = DigitCache::default();
    }

    /// The best cycle or forcing chain of the three passes.
    pub fn find(&mut self, marks: &Marks) -> Option<Deduction> {
        let mut best = BestLinear::NONE;
        for digit in 0..9 {
            best.merge(self.by_digit.get(marks, digit, || {
                let mut best = BestLinear::NONE;
                self.search.pass(marks, LinkScope::Digit(digit), &mut best);
                best
            }));
        }
        self.search.pass(marks, LinkScope::Cells, &mut best);
        self.search.pass(marks, LinkScope::All, &mut best);
        self.found = best.rank();
        best.into_item()
    }

    /// The proof of the step that [`find`](Self::find) has just returned for these marks.
    pub fn proof(&mut self, marks: &Marks) -> Option<Proof> {
        let LinearRank { length, pass, start, is_forcing, .. } = self.found?;
        let scope = match pass {
            Pass::X => LinkScope::Digit(start.digit()),
            Pass::Y => LinkScope::Cells,
            Pass::Xy => LinkScope::All,
        };
        let (form, literals, effect) = if is_forcing {
            let proved = Literal::correct(marks, start);
            (Form::Forcing, path::to_opposite(marks, scope, proved.opposite())?, proved.effect())
        } else {
            let LinearSearch { links, cycles, .. } = &mut self.search;
            links.collect(marks, scope);
            cycles.prepare(marks, links);
            let cycle = cycles.search(marks, links, links.number(start), length)?;
            (Form::Cycle, cycles.path(links, &cycle), Effect::Remove(cycle.removed))
        };
        Some(Proof { form, branches: vec![path::implications(marks, &literals)?], effect, length })
    }
}

/// The searches that make up a pass.
#[derive(Default)]
struct LinearSearch {
    links: StrongLinks,
    forcing: ForcingFinder,
    cycles: CycleFinder,
}

impl LinearSearch {
    /// Improves on `best` with the chains of one pass.
    fn pass(&mut self, marks: &Marks, scope: LinkScope, best: &mut BestLinear) {
        if !best.would_take(LinearRank::new(Technique::Cycle, scope, 4, Candidate::default())) {
            return;
        }
        self.links.collect(marks, scope);
        if !matches!(scope, LinkScope::Cells) {
            // Whatever a cycle removes, a forcing chain removes too: no chain means no cycle.
            let Some(ForcingChain { length, start }) = self.forcing.shortest(marks, &self.links)
            else {
                return;
            };
            let rank = LinearRank::new(Technique::ForcingChain, scope, length, start);
            let found = Literal::correct(marks, start).proved_by(Technique::ForcingChain, length);
            best.offer(rank, Deduction { score: rank.score, ..found });
        }
        self.offer_cycles(marks, scope, best);
    }

    fn offer_cycles(&mut self, marks: &Marks, scope: LinkScope, best: &mut BestLinear) {
        let rank = |length, start| LinearRank::new(Technique::Cycle, scope, length, start);
        // The greatest length up to `most` at which a cycle from this start would be the best.
        let longest_useful = |best: &BestLinear, most: usize, start| {
            let lengths = (2..=most / 2).map(|half| 2 * half);
            lengths.take_while(|&length| best.would_take(rank(length, start))).last().unwrap_or(0)
        };
        let mut longest = longest_useful(best, self.links.ends.len(), Candidate::default());
        if !may_find_cycle(marks, &self.links, longest) {
            return;
        }
        self.cycles.prepare(marks, &self.links);
        for (number, end) in (0..).zip(&self.links.ends).skip(1) {
            if !best.would_take(rank(longest, end.candidate)) {
                longest = longest_useful(best, longest, end.candidate);
            }
            if let Some(cycle) = self.cycles.search(marks, &self.links, number, longest) {
                let rank = rank(cycle.length, end.candidate);
                let effect = Effect::Remove(cycle.removed);
                best.offer(rank, Deduction::new(Technique::Cycle, rank.score, effect));
            }
        }
    }
}
