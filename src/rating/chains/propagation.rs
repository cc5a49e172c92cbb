//! All consequences of one assumption, in the order that the scale prescribes.

use super::Literal;
use crate::rating::Technique;
use crate::rating::candidate::{CANDIDATES, CONSTRAINTS, Candidate, Constraint, Membership};
use crate::rating::marks::Marks;
use crate::rating::proof::{Implication, Reason};
use crate::sets::NineSet;

/// Why a literal holds.
#[derive(Clone, Copy)]
enum Cause {
    Assumed,
    /// It is off because this candidate is on.
    RivalOn(Candidate),
    /// It is on because all other candidates of this constraint are off.
    LastIn(Constraint),
}

/// A set of literals.
#[derive(Clone, Copy, Default)]
pub struct LiteralSet([u64; (2 * CANDIDATES).div_ceil(64)]);

impl LiteralSet {
    fn index(literal: Literal) -> usize {
        2 * literal.candidate.index() + usize::from(literal.is_on)
    }

    #[inline]
    pub fn has(&self, literal: Literal) -> bool {
        let index = Self::index(literal);
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    fn insert(&mut self, literal: Literal) {
        let index = Self::index(literal);
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub fn intersect(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

/// The literals that follow from an assumption, up to the first contradiction.
#[derive(Clone)]
pub struct Propagation {
    pub known: LiteralSet,
    /// The candidates that are on, and those that are off, each in the order found.
    on: Vec<Candidate>,
    off: Vec<Candidate>,
    /// By candidate. It is meaningful for those in `known`.
    causes: [Cause; CANDIDATES],
    /// The first consequence whose opposite was known.
    contradiction: Option<(Literal, Cause)>,
}

impl Propagation {
    /// Draws the consequences of an assumption by the rules of Nishio, multiple or dynamic chains.
    ///
    /// Nishio has no links in cells. Multiple chains use only the strong links of `marks`, and the
    /// other two also those that arise as candidates are turned off.
    pub fn run(&mut self, marks: &Marks, assumption: Literal, technique: Technique) {
        self.known = LiteralSet::default();
        self.on.clear();
        self.off.clear();
        self.contradiction = self.spread(marks, assumption, technique).err();
    }

    fn spread(
        &mut self,
        marks: &Marks,
        assumption: Literal,
        technique: Technique,
    ) -> Result<(), (Literal, Cause)> {
        // Nishio skips the first of a candidate's constraints, which is its cell.
        let first = usize::from(technique == Technique::Nishio);
        let is_dynamic = technique != Technique::MultipleChains;
        // The candidates not known to be off, and those not yet deleted by dynamic propagation.
        let mut open = *marks.all_options();
        let mut working = open;
        let mut next_on = 0;
        let mut next_off = 0;
        self.add(assumption, Cause::Assumed, &mut open)?;
        loop {
            while let Some(&on) = self.on.get(next_on) {
                next_on += 1;
                for &Membership { constraint, own } in &on.memberships()[first..] {
                    for rival in constraint.members(open[constraint.index()] - own) {
                        self.add(Literal::off(rival), Cause::RivalOn(on), &mut open)?;
                    }
                }
            }
            let Some(&off) = self.off.get(next_off) else { return Ok(()) };
            next_off += 1;
            for &Membership { constraint, own } in &off.memberships()[first..] {
                let left = working[constraint.index()] - own;
                if is_dynamic {
                    working[constraint.index()] = left;
                }
                if let Some(position) = left.single() {
                    let last = Literal::on(constraint.member(position));
                    if !self.known.has(last) {
                        self.add(last, Cause::LastIn(constraint), &mut open)?;
                    }
                }
            }
        }
    }

    /// Adds a literal that is not yet known, or returns it as the contradiction.
    #[inline(always)]
    fn add(
        &mut self,
        literal: Literal,
        cause: Cause,
        open: &mut [NineSet; CONSTRAINTS],
    ) -> Result<(), (Literal, Cause)> {
        if self.known.has(literal.opposite()) {
            return Err((literal, cause));
        }
        self.known.insert(literal);
        self.causes[literal.candidate.index()] = cause;
        if literal.is_on {
            self.on.push(literal.candidate);
        } else {
            self.off.push(literal.candidate);
            for member in literal.candidate.memberships() {
                open[member.constraint.index()] -= member.own;
            }
        }
        Ok(())
    }

    /// The known literals: on before off, each in the order found.
    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        let on = self.on.iter().copied().map(Literal::on);
        on.chain(self.off.iter().copied().map(Literal::off))
    }

    /// The number of literals in the proof of a known one: itself and its ancestors.
    pub fn proof_size(&self, marks: &Marks, literal: Literal) -> usize {
        self.count_known(marks, literal, &mut LiteralSet::default())
    }

    /// The sizes of the proofs of the two opposite literals together, if there is a contradiction.
    pub fn contradiction_size(&self, marks: &Marks) -> Option<usize> {
        let (literal, cause) = self.contradiction?;
        let ancestors = self.count_ancestors(marks, literal, cause, &mut LiteralSet::default());
        Some(1 + ancestors + self.proof_size(marks, literal.opposite()))
    }

    /// The implications that lead from the assumption to a known literal.
    pub fn trace(&self, marks: &Marks, literal: Literal) -> Vec<Implication> {
        let mut trace = Vec::new();
        self.trace_known(marks, literal, &mut trace);
        trace
    }

    /// The implications that lead to both sides of the contradiction, if there is one.
    pub fn trace_contradiction(&self, marks: &Marks) -> Option<Vec<Implication>> {
        let (literal, cause) = self.contradiction?;
        let mut trace = self.trace(marks, literal.opposite());
        self.trace_from(marks, literal, cause, &mut trace);
        Some(trace)
    }

    fn trace_known(&self, marks: &Marks, literal: Literal, trace: &mut Vec<Implication>) {
        if trace.iter().all(|traced| traced.literal != literal) {
            self.trace_from(marks, literal, self.causes[literal.candidate.index()], trace);
        }
    }

    /// Appends a literal, after those of its ancestors that are not yet there.
    fn trace_from(
        &self,
        marks: &Marks,
        literal: Literal,
        cause: Cause,
        trace: &mut Vec<Implication>,
    ) {
        let (reason, premises) = match cause {
            Cause::Assumed => (Reason::Assumed, Vec::new()),
            Cause::RivalOn(rival) => {
                let shared = rival.constraints_shared_with(literal.candidate).next();
                (
                    Reason::Rival(shared.expect("rivals share a constraint")),
                    vec![Literal::on(rival)],
                )
            }
            Cause::LastIn(constraint) => {
                let options = constraint.members(marks.options(constraint));
                let rivals = options.filter(|&rival| rival != literal.candidate);
                (Reason::LastIn(constraint), rivals.map(Literal::off).collect())
            }
        };
        premises.iter().for_each(|&premise| self.trace_known(marks, premise, trace));
        trace.push(Implication { literal, reason, premises });
    }

    /// Counts a known literal and its ancestors, leaving out those already counted.
    fn count_known(&self, marks: &Marks, literal: Literal, counted: &mut LiteralSet) -> usize {
        if counted.has(literal) {
            return 0;
        }
        counted.insert(literal);
        1 + self.count_ancestors(marks, literal, self.causes[literal.candidate.index()], counted)
    }

    fn count_ancestors(
        &self,
        marks: &Marks,
        literal: Literal,
        cause: Cause,
        counted: &mut LiteralSet,
    ) -> usize {
        match cause {
            Cause::Assumed => 0,
            Cause::RivalOn(rival) => self.count_known(marks, Literal::on(rival), counted),
            Cause::LastIn(constraint) => constraint
                .members(marks.options(constraint))
                .filter(|&rival| rival != literal.candidate)
                .map(|rival| self.count_known(marks, Literal::off(rival), counted))
                .sum(),
        }
    }
}

impl Default for Propagation {
    fn default() -> Self {
        Self {
            known: LiteralSet::default(),
            on: Vec::new(),
            off: Vec::new(),
            causes: [Cause::Assumed; CANDIDATES],
            contradiction: None,
        }
    }
}
