//! Nishio, multiple chains and dynamic chains, whose proofs have several branches.

use super::multiple::MultipleFinder;
use super::propagation::Propagation;
use super::{DigitCache, Literal};
use crate::rating::Technique;
use crate::rating::candidate::{CANDIDATES, Candidate, Constraint};
use crate::rating::deduction::Deduction;
use crate::rating::lowest::Lowest;
use crate::rating::marks::Marks;
use crate::rating::proof::{Form, Proof};

/// The forms of proof, in order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ProofForm {
    /// The conclusion follows whether a candidate is on or off.
    Double,
    /// It follows from each candidate of a cell.
    Cell,
    /// It follows from each place of a digit in a house.
    House,
    /// Its opposite leads to a contradiction.
    Contradiction,
}

/// The order of preference among proofs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ProofRank {
    length: usize,
    form: ProofForm,
    /// The candidate assumed in the first branch.
    start: Candidate,
}

impl ProofRank {
    fn new(length: usize, form: Form, start: Candidate) -> Self {
        let form = match form {
            Form::Double => ProofForm::Double,
            Form::Cases(constraint) if constraint.is_cell() => ProofForm::Cell,
            Form::Cases(_) => ProofForm::House,
            _ => ProofForm::Contradiction,
        };
        Self { length, form, start }
    }
}

/// The conclusion of the best proof, and how it is reached.
type BestProof = Lowest<ProofRank, (Literal, Form)>;

/// Finds Nishio, multiple and dynamic chains.
pub struct BranchingChains {
    nishio: DigitCache<BestProof>,
    multiple: MultipleFinder,
    /// The propagation of an assumption that is needed only once.
    scratch: Propagation,
    /// The propagations from candidates being on.
    from_on: Vec<Propagation>,
    /// By candidate: its index in `from_on`.
    indices: [u16; CANDIDATES],
    /// The result of the last search.
    found: (BestProof, Technique),
}

impl BranchingChains {
    /// Drops what is known about the last puzzle.
    pub fn reset(&mut self) {
        self.nishio = DigitCache::default();
    }

    /// The shortest contradiction among the places of one digit.
    pub fn nishio(&mut self, marks: &Marks) -> Option<Deduction> {
        let mut best = BestProof::NONE;
        for digit in 0..9 {
            best.merge(self.nishio.get(marks, digit, || {
                let mut best = BestProof::NONE;
                for start in marks.cells(digit).iter().map(|cell| Candidate::new(cell, digit)) {
                    let wrong = Literal::correct(marks, start).opposite();
                    self.scratch.run(marks, wrong, Technique::Nishio);
                    offer_contradiction(marks, &self.scratch, wrong, &mut best);
                }
                best
            }));
        }
        self.conclude(best, Technique::Nishio)
    }

    /// The shortest proof from all candidates of a cell or all places in a house.
    pub fn multiple(&mut self, marks: &Marks) -> Option<Deduction> {
        let constraint = self.multiple.best_constraint(marks)?;
        let options = constraint.members(marks.options(constraint));
        self.propagate(marks, options.clone(), Technique::MultipleChains);
        let mut best = BestProof::NONE;
        self.offer_constraint(marks, constraint, options.min()?, &mut best);
        self.conclude(best, Technique::MultipleChains)
    }

    /// The shortest proof of any form, with propagation that builds on its own removals.
    pub fn dynamic(&mut self, marks: &Marks) -> Option<Deduction> {
        self.propagate(marks, marks.candidates(marks.empty()), Technique::DynamicChains);
        let mut best = BestProof::NONE;
        for start in marks.candidates(marks.empty()) {
            self.scratch.run(marks, Literal::off(start), Technique::DynamicChains);
            let on = self.propagation_from(start);
            offer_contradiction(marks, on, Literal::on(start), &mut best);
            offer_contradiction(marks, &self.scratch, Literal::off(start), &mut best);
            if marks.digits(start.cell()).len() > 2 {
                let branches = [on, &self.scratch].into_iter();
                offer_common(marks, branches, Form::Double, start, &mut best);
            }
            for constraint in marks.constraints_led_by(start) {
                self.offer_constraint(marks, constraint, start, &mut best);
            }
        }
        self.conclude(best, Technique::DynamicChains)
    }

    /// The proof of the step that a search has just returned for these marks.
    pub fn proof(&mut self, marks: &Marks) -> Option<Proof> {
        let (best, technique) = self.found;
        let ProofRank { length, start, .. } = best.rank()?;
        let (conclusion, form) = best.into_item()?;
        let assumptions = match form {
            Form::Double => vec![Literal::on(start), Literal::off(start)],
            Form::Cases(cases) => cases.members(marks.options(cases)).map(Literal::on).collect(),
            _ => vec![conclusion.opposite()],
        };
        let branches = assumptions.into_iter().map(|assumption| {
            self.scratch.run(marks, assumption, technique);
            match form {
                Form::Contradiction => self.scratch.trace_contradiction(marks),
                _ => Some(self.scratch.trace(marks, conclusion)),
            }
        });
        Some(Proof {
            form,
            branches: branches.collect::<Option<_>>()?,
            effect: conclusion.effect(),
            length,
        })
    }

    fn conclude(&mut self, best: BestProof, technique: Technique) -> Option<Deduction> {
        self.found = (best, technique);
        let (conclusion, _) = best.into_item()?;
        Some(conclusion.proved_by(technique, best.rank()?.length))
    }

    /// Fills `from_on` with the propagations from these candidates.
    fn propagate(
        &mut self,
        marks: &Marks,
        starts: impl Iterator<Item = Candidate>,
        technique: Technique,
    ) {
        for (index, start) in starts.enumerate() {
            if index == self.from_on.len() {
                self.from_on.push(Propagation::default());
            }
            self.from_on[index].run(marks, Literal::on(start), technique);
            self.indices[start.index()] = index as u16;
        }
    }

    fn propagation_from(&self, start: Candidate) -> &Propagation {
        &self.from_on[usize::from(self.indices[start.index()])]
    }

    /// Offers the proofs from all candidates of a constraint, of which `start` is the first.
    fn offer_constraint(
        &self,
        marks: &Marks,
        constraint: Constraint,
        start: Candidate,
        best: &mut BestProof,
    ) {
        let form = Form::Cases(constraint);
        let options = constraint.members(marks.options(constraint));
        offer_common(marks, options.map(|on| self.propagation_from(on)), form, start, best);
    }
}

impl Default for BranchingChains {
    fn default() -> Self {
        Self {
            nishio: DigitCache::default(),
            multiple: MultipleFinder::default(),
            scratch: Propagation::default(),
            from_on: Vec::new(),
            indices: [0; CANDIDATES],
            found: (BestProof::NONE, Technique::Nishio),
        }
    }
}

fn offer_contradiction(
    marks: &Marks,
    propagation: &Propagation,
    assumption: Literal,
    best: &mut BestProof,
) {
    if let Some(length) = propagation.contradiction_size(marks) {
        let rank = ProofRank::new(length, Form::Contradiction, assumption.candidate);
        best.offer(rank, (assumption.opposite(), Form::Contradiction));
    }
}

/// Offers each literal that is known in every branch.
fn offer_common<'a>(
    marks: &Marks,
    branches: impl Iterator<Item = &'a Propagation> + Clone,
    form: Form,
    start: Candidate,
    best: &mut BestProof,
) {
    let mut others = branches.clone();
    let Some(first) = others.next() else { return };
    let mut common = first.known;
    others.for_each(|branch| common.intersect(&branch.known));
    if common.is_empty() {
        return;
    }
    let unproved = ProofRank::new(0, form, start);
    for literal in first.literals().filter(|&literal| common.has(literal)) {
        let rank = branches.clone().try_fold(unproved, |mut rank, branch| {
            rank.length += branch.proof_size(marks, literal);
            best.would_take(rank).then_some(rank)
        });
        if let Some(rank) = rank {
            best.offer(rank, (literal, form));
        }
    }
}
