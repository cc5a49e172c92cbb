//! Why a chain's conclusion holds, as data. The searches build it only on demand.

use std::sync::Arc;

use super::Technique;
use super::candidate::{CandidateSet, Constraint};
use super::chains::Literal;
use super::deduction::Effect;

/// A chain of any kind, with every implication that its conclusion needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub form: Form,
    /// One list for each assumption. It starts with the assumption, and each implication comes
    /// after its premises.
    pub branches: Vec<Vec<Implication>>,
    /// The conclusion. An inner chain that places a candidate turns off the others of its cell.
    pub effect: Effect,
    /// The length by which the scale rates it.
    pub length: usize,
}

/// How the branches of a proof give its conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One branch, which ends in its own assumption.
    Cycle,
    /// One branch, which ends in the opposite of its assumption.
    Forcing,
    /// Two branches, from a candidate being on and being off. Both end in the conclusion.
    Double,
    /// A branch for each candidate left in a cell or house. All end in the conclusion.
    Cases(Constraint),
    /// One branch, which ends in the opposite of one of its earlier literals.
    Contradiction,
}

/// A literal, and why it holds in its branch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Implication {
    pub literal: Literal,
    pub reason: Reason,
    /// The earlier literals of the same branch from which it follows.
    pub premises: Vec<Literal>,
}

/// The rule by which a literal follows from its premises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Assumed,
    /// It is off because its one premise is on, and both are in this constraint.
    Rival(Constraint),
    /// It is on because the other candidates of this constraint are off. In an inner chain, those
    /// that the outer branch turned off are premises of the whole chain, and not of this literal.
    LastIn(Constraint),
    /// It is off by a pattern that appears once the premises are off.
    Pattern(Pattern),
    /// It is off by an inner chain that holds once the premises are off. Several literals can
    /// have the same chain.
    Chain(Arc<Proof>),
}

/// Pointing, claiming, a hidden pair, a naked pair or an X-wing inside a chain.
///
/// All candidates left in the bases lie in as many covers, so the covers lose their others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub technique: Technique,
    /// One constraint for a locked digit, and otherwise two.
    pub bases: Vec<Constraint>,
    pub covers: Vec<Constraint>,
    /// The candidates left in the bases.
    pub candidates: CandidateSet,
}
