//! The strong links that one pass of the chain search may use.

use crate::rating::candidate::{CANDIDATES, Candidate, Membership};
use crate::rating::marks::Marks;
use crate::sets::{CellSet, NineSet};

/// Which strong links count.
#[derive(Clone, Copy)]
pub enum LinkScope {
    /// Those of one digit in houses: the X pass.
    Digit(usize),
    /// Those of bivalue cells: the Y pass.
    Cells,
    /// Both: the XY pass.
    All,
}

/// A candidate that has a strong link. Only these can be inside a chain.
#[derive(Clone, Copy, Default)]
pub struct LinkEnd {
    pub candidate: Candidate,
    pub is_true: bool,
    /// The numbers of its partners in its cell, box, row and column, or [`NO_END`].
    pub partners: [u16; 4],
}

/// The number that stands for no end. An unlinked dummy has it, so that hot loops need no test.
pub const NO_END: u16 = 0;

/// The ends of the strong links, numbered from 1 in the order of their candidates.
pub struct StrongLinks {
    pub ends: Vec<LinkEnd>,
    /// The candidates in scope, with a link or without, in order.
    pub candidates: Vec<Candidate>,
    /// By candidate: the number of its end.
    numbers: [u16; CANDIDATES],
}

impl StrongLinks {
    pub fn collect(&mut self, marks: &Marks, scope: LinkScope) {
        for end in self.ends.drain(1..) {
            self.numbers[end.candidate.index()] = NO_END;
        }
        let (digits, cells, kinds) = match scope {
            LinkScope::Digit(digit) => (NineSet::only(digit), marks.cells(digit), 1..4),
            LinkScope::Cells => (NineSet::ALL, marks.bivalue(), 0..1),
            LinkScope::All => (NineSet::ALL, CellSet::ALL, 0..4),
        };
        self.candidates.clear();
        for cell in (cells & marks.empty()).iter() {
            let digits = (marks.digits(cell) & digits).iter();
            self.candidates.extend(digits.map(|digit| Candidate::new(cell, digit)));
        }
        for &candidate in &self.candidates {
            let is_strong = |member: &Membership| marks.options(member.constraint).len() == 2;
            if candidate.memberships()[kinds.clone()].iter().any(is_strong) {
                self.numbers[candidate.index()] = self.ends.len() as u16;
                let is_true = marks.is_true(candidate);
                self.ends.push(LinkEnd { candidate, is_true, partners: [NO_END; 4] });
            }
        }
        for end in &mut self.ends[1..] {
            for kind in kinds.clone() {
                let Membership { constraint, own } = end.candidate.memberships()[kind];
                if let Some(position) = (marks.options(constraint) - own).single() {
                    end.partners[kind] = self.numbers[constraint.member(position).index()];
                }
            }
        }
    }

    /// The candidates whose wrong claim can start a chain: the false ones, and the true ones with
    /// at least `fewest_links` strong links.
    pub fn starts(&self, marks: &Marks, fewest_links: usize) -> impl Iterator<Item = Candidate> {
        self.candidates.iter().copied().filter(move |&candidate| {
            let partners = self.ends[usize::from(self.number(candidate))].partners;
            let links = partners.iter().filter(|&&partner| partner != NO_END).count();
            !marks.is_true(candidate) | (links >= fewest_links)
        })
    }

    /// The number of a candidate's end, or [`NO_END`].
    #[inline]
    pub fn number(&self, candidate: Candidate) -> u16 {
        self.numbers[candidate.index()]
    }
}

impl Default for StrongLinks {
    fn default() -> Self {
        Self {
            ends: vec![LinkEnd::default()],
            candidates: Vec::new(),
            numbers: [NO_END; CANDIDATES],
        }
    }
}
