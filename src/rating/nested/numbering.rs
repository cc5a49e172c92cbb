//! The candidates of one puzzle, numbered without gaps so that a set of them takes few words.

use super::bits::Bits;
use crate::rating::candidate::{CONSTRAINTS, Candidate, Constraint, Membership};
use crate::rating::chains::Literal;
use crate::rating::marks::Marks;
use crate::sets::NineSet;

/// A [`Literal`] about a numbered candidate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claim(u16);

impl Claim {
    pub fn new(id: usize, is_on: bool) -> Self {
        Self(2 * id as u16 + u16::from(!is_on))
    }

    pub fn on(id: usize) -> Self {
        Self::new(id, true)
    }

    pub fn off(id: usize) -> Self {
        Self::new(id, false)
    }

    /// The number of the candidate.
    pub fn id(self) -> usize {
        self.index() / 2
    }

    pub fn is_on(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Claims are indexed by candidate, on before off.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The candidates that are left in a grid, in two views.
#[derive(Clone)]
pub struct Remaining<const W: usize> {
    pub ids: Bits<W>,
    /// By constraint: the positions of its remaining candidates.
    pub options: [NineSet; CONSTRAINTS],
}

impl<const W: usize> Remaining<W> {
    #[inline]
    pub fn options(&self, constraint: Constraint) -> NineSet {
        self.options[constraint.index()]
    }
}

/// Gives the candidates of a grid the *ids* 0, 1, 2 and so on, in their own order.
pub struct Numbering<const W: usize> {
    /// By id.
    candidates: Vec<Candidate>,
    memberships: Vec<[Membership; 4]>,
    rivals: Vec<Bits<W>>,
    rivals_in_order: Vec<Vec<u16>>,
    /// By constraint and position: the id. Rows of 16 let `% 16` stand in for a bounds check.
    ids: Box<[[u16; 16]; CONSTRAINTS]>,
    /// By constraint.
    sets: Box<[Bits<W>; CONSTRAINTS]>,
}

impl<const W: usize> Numbering<W> {
    /// Numbers the candidates of a grid that has at most `64 * W`.
    pub fn new(marks: &Marks) -> Self {
        let candidates: Vec<_> = marks.candidates(marks.empty()).collect();
        let memberships: Vec<_> = candidates.iter().map(|each| *each.memberships()).collect();
        let mut ids = Box::new([[0; 16]; CONSTRAINTS]);
        let mut sets = Box::new([Bits::EMPTY; CONSTRAINTS]);
        for (id, memberships) in memberships.iter().enumerate() {
            for Membership { constraint, own } in memberships {
                ids[constraint.index()][own.0.trailing_zeros() as usize] = id as u16;
                sets[constraint.index()].insert(id);
            }
        }
        let rivals_of = |(id, memberships): (usize, &[Membership; 4])| {
            let mut listed = Bits::only(id);
            let mut in_order = Vec::new();
            for set in memberships.map(|member| sets[member.constraint.index()]) {
                in_order.extend((set - listed).iter().map(|rival| rival as u16));
                listed |= set;
            }
            listed.remove(id);
            (listed, in_order)
        };
        let (rivals, rivals_in_order) = memberships.iter().enumerate().map(rivals_of).unzip();
        Self { candidates, memberships, rivals, rivals_in_order, ids, sets }
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    /// What is left in the numbered grid, or in one that steps have made of it.
    pub fn remaining(&self, marks: &Marks) -> Remaining<W> {
        let is_left = |&id: &usize| {
            let [cell, ..] = self.memberships[id];
            cell.own.is_subset(marks.options(cell.constraint))
        };
        Remaining { ids: (0..self.len()).filter(is_left).collect(), options: *marks.all_options() }
    }

    pub fn candidate(&self, id: usize) -> Candidate {
        self.candidates[id]
    }

    pub fn literal(&self, claim: Claim) -> Literal {
        Literal { candidate: self.candidates[claim.id()], is_on: claim.is_on() }
    }

    /// Where a candidate stands in its cell, box, row and column.
    #[inline]
    pub fn memberships(&self, id: usize) -> &[Membership; 4] {
        &self.memberships[id]
    }

    #[inline]
    pub fn cell(&self, id: usize) -> Constraint {
        self.memberships[id][0].constraint
    }

    /// The candidates that share a constraint with this one.
    #[inline]
    pub fn rivals(&self, id: usize) -> Bits<W> {
        self.rivals[id]
    }

    /// The rivals in a candidate's cell, and then the others in peer order.
    #[inline]
    pub fn rivals_in_order(&self, id: usize) -> impl Iterator<Item = usize> {
        self.rivals_in_order[id].iter().map(|&rival| rival.into())
    }

    /// The constraints that two candidates share, in the order cell, box, row, column.
    #[inline]
    pub fn shared(&self, a: usize, b: usize) -> impl Iterator<Item = Constraint> {
        let constraints = self.memberships[a].iter().map(|member| member.constraint);
        constraints.filter(move |constraint| self.sets[constraint.index()].has(b))
    }

    /// The first constraint that two rivals share.
    #[inline]
    pub fn link(&self, a: usize, b: usize) -> Constraint {
        self.shared(a, b).next().unwrap_or(self.cell(a))
    }

    /// All numbered candidates of a constraint.
    #[inline]
    pub fn set(&self, constraint: Constraint) -> Bits<W> {
        self.sets[constraint.index()]
    }

    /// The candidate of a constraint at the first of some positions.
    #[inline]
    pub fn first(&self, constraint: Constraint, positions: NineSet) -> usize {
        self.ids[constraint.index()][positions.0.trailing_zeros() as usize % 16].into()
    }

    /// The candidates of a constraint at these positions.
    #[inline]
    pub fn members(
        &self,
        constraint: Constraint,
        positions: NineSet,
    ) -> impl Iterator<Item = usize> + Clone {
        let ids = &self.ids[constraint.index()];
        positions.iter().map(|position| ids[position % 16].into())
    }

    /// What an inner chain removes by proving a candidate on.
    #[inline]
    pub fn others_in_cell(&self, grid: &Remaining<W>, id: usize) -> Bits<W> {
        (self.set(self.cell(id)) & grid.ids) - Bits::only(id)
    }

    /// The candidates that have a strong link to this one, by cell, box, row and column.
    #[inline]
    pub fn partners(&self, grid: &Remaining<W>, id: usize) -> impl Iterator<Item = usize> {
        self.memberships[id].iter().filter_map(|&Membership { constraint, own }| {
            let others = grid.options(constraint) - own;
            others.single().map(|_| self.first(constraint, others))
        })
    }
}
