//! The findings of multiple and dynamic chains: their order, ends, length and proof.

use super::bits::Bits;
use super::branch::{Branch, Cause, Node};
use super::numbering::{Claim, Numbering, Remaining};
use crate::rating::candidate::Constraint;
use crate::rating::proof::{Form, Proof};

/// The assumptions of a chain: several, of which one must hold, or a single one that is refuted.
#[derive(Clone, Copy)]
pub enum CaseSplit {
    /// A candidate is on or off.
    Double(u16),
    /// One of the candidates of a cell or house is on.
    Cases(Constraint),
    Contradiction(Claim),
}

impl CaseSplit {
    /// Visits the doubles, houses and cells from which chains start, in the order of the scan. Only
    /// cells with at least `fewest_digits` candidates start any.
    pub fn for_each<const W: usize>(
        numbering: &Numbering<W>,
        grid: &Remaining<W>,
        fewest_digits: usize,
        mut visit: impl FnMut(Self),
    ) {
        for id in grid.ids.iter() {
            let digits = grid.options(numbering.cell(id)).len();
            if digits < fewest_digits {
                continue;
            }
            if digits > 2 {
                visit(Self::Double(id as u16));
            }
            for member in numbering.memberships(id) {
                // A constraint is visited at its first candidate, which is its lowest bit.
                let options = grid.options(member.constraint).0;
                if options & options.wrapping_neg() == member.own.0 {
                    visit(Self::Cases(member.constraint));
                }
            }
        }
    }

    /// The assumption of each branch.
    #[inline]
    pub fn assumptions<const W: usize>(
        self,
        numbering: &Numbering<W>,
        grid: &Remaining<W>,
    ) -> Assumptions {
        let mut all = Assumptions { claims: [Claim::default(); 9], len: 0 };
        let mut push = |claim| {
            all.claims[all.len] = claim;
            all.len += 1;
        };
        match self {
            Self::Double(id) => {
                [Claim::on(id.into()), Claim::off(id.into())].into_iter().for_each(push)
            }
            Self::Cases(of) => {
                numbering.members(of, grid.options(of)).map(Claim::on).for_each(push)
            }
            Self::Contradiction(claim) => push(claim),
        }
        all
    }

    /// What orders findings of one length: their form, and then where the scan meets them.
    #[inline]
    pub fn order(self, first: Claim) -> u32 {
        let (form, kind) = match self {
            Self::Double(_) => (0, 0),
            Self::Cases(of) if of.is_cell() => (1, 0),
            // Constraints are numbered box, column, row, and scanned box, row, column.
            Self::Cases(of) => (2, [0, 2, 1][of.index() / 81]),
            Self::Contradiction(_) => (3, 0),
        };
        form << 14 | (first.index() as u32) << 2 | kind
    }
}

/// A short list of claims.
#[derive(Clone, Copy)]
pub struct Assumptions {
    claims: [Claim; 9],
    len: usize,
}

impl std::ops::Deref for Assumptions {
    type Target = [Claim];

    fn deref(&self) -> &[Claim] {
        &self.claims[..self.len]
    }
}

/// The order of preference among findings: by length, then by [`CaseSplit::order`], and then on before
/// off in the order of the first branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    pub const WORST: Self = Self(u64::MAX);

    /// `end` is the conclusion's node in the first branch.
    #[inline]
    pub fn new(length: usize, order: u32, end: Node) -> Self {
        let within = u64::from(!end.claim.is_on()) << 15 | u64::from(end.order);
        Self((length as u64) << 32 | u64::from(order) << 16 | within)
    }

    pub fn length(self) -> usize {
        (self.0 >> 32) as usize
    }
}

/// A multiple or dynamic chain, with the branches of its search.
#[derive(Clone, Copy)]
pub struct Finding<'a, const W: usize> {
    pub numbering: &'a Numbering<W>,
    pub grid: &'a Remaining<W>,
    /// By the index of their assumption.
    pub branches: &'a [Branch<W>],
    pub split: CaseSplit,
    pub conclusion: Claim,
}

impl<const W: usize> Finding<'_, W> {
    /// Calls a function with each end and its branch, in their order.
    #[inline]
    pub fn for_each_end(&self, mut visit: impl FnMut(&Branch<W>, Node)) {
        for assumption in self.split.assumptions(self.numbering, self.grid).iter() {
            let branch = &self.branches[assumption.index()];
            if let (CaseSplit::Contradiction(_), Some(last)) = (self.split, branch.contradiction) {
                let mut ends = [last, branch.node(last.claim.id())];
                ends.rotate_left(usize::from(!last.claim.is_on()));
                ends.into_iter().for_each(|end| visit(branch, end));
            } else {
                visit(branch, branch.node(self.conclusion.id()));
            }
        }
    }

    /// The sizes of its ends, and the lengths of the distinct chains in their traces.
    pub fn length(&self, carried: &mut CarriedChains) -> usize {
        let mut sizes = 0;
        carried.clear();
        self.for_each_end(|branch, end| {
            sizes += usize::from(end.size);
            carried.add_all(branch, end);
        });
        if carried.differ_in_length {
            carried.clear();
            self.for_each_end(|branch, end| {
                let mut trace = Vec::new();
                branch.trace(self.numbering, self.grid, end, &mut trace);
                trace.into_iter().for_each(|node| carried.add(branch, node));
            });
        }
        sizes + carried.length
    }

    /// The branches must have kept their reasons.
    pub fn proof(&self, length: usize) -> Proof {
        let Self { numbering, grid, .. } = *self;
        let implications = |assumption: &Claim| {
            let branch = &self.branches[assumption.index()];
            let last =
                branch.contradiction.filter(|_| matches!(self.split, CaseSplit::Contradiction(_)));
            let end = last.map_or(self.conclusion, |last| last.claim).id();
            let mut needed = Bits::only(end) | branch.ancestors(branch.node(end));
            needed |= last.map_or(Bits::EMPTY, |last| branch.ancestors(last));
            branch.implications(numbering, grid, needed, last)
        };
        let form = match self.split {
            CaseSplit::Double(_) => Form::Double,
            CaseSplit::Cases(constraint) => Form::Cases(constraint),
            CaseSplit::Contradiction(_) => Form::Contradiction,
        };
        let branches = self.split.assumptions(numbering, grid).iter().map(implications).collect();
        Proof { form, branches, effect: numbering.literal(self.conclusion).effect(), length }
    }
}

/// The distinct chains that some nodes carry.
#[derive(Default)]
pub struct CarriedChains {
    /// The identity and the length of each.
    chains: Vec<(u64, usize)>,
    pub length: usize,
    /// Whether two that count as the same have different lengths, so that their order matters.
    differ_in_length: bool,
}

impl CarriedChains {
    pub fn clear(&mut self) {
        self.chains.clear();
        self.length = 0;
        self.differ_in_length = false;
    }

    /// Adds the chains of a node and of its ancestors.
    #[inline]
    pub fn add_all<const W: usize>(&mut self, branch: &Branch<W>, end: Node) {
        self.add(branch, end);
        for id in (branch.ancestors(end) & branch.carriers).iter() {
            self.add(branch, branch.node(id));
        }
    }

    #[inline]
    fn add<const W: usize>(&mut self, branch: &Branch<W>, node: Node) {
        let Cause::Finding(index) = node.cause else { return };
        let chain = &branch.findings[usize::from(index)];
        match self.chains.iter().find(|(identity, _)| *identity == chain.identity) {
            Some(&(_, length)) => self.differ_in_length |= length != chain.length,
            None => {
                self.chains.push((chain.identity, chain.length));
                self.length += chain.length;
            }
        }
    }
}
