//! Chains of every kind, link by link.
//!
//! `a -> b` says that b follows from a. What else b needs, and why it follows, stands in brackets
//! after it. `; also` goes back to an earlier statement of the same branch. What an inner chain
//! needs is listed where that chain is spelled out.

use super::Description;
use super::notation::{At, Numeral, and, cells, conclusion, numerals, or};
use crate::rating::candidate::{Candidate, CandidateSet, Constraint};
use crate::rating::chains::Literal;
use crate::rating::deduction::Effect;
use crate::rating::proof::{Form, Implication, Pattern, Proof, Reason};
use crate::sets::{CellSet, peers};

/// The inner chains that the text has cited so far, numbered from 1, each with its premises.
type Cited<'p> = Vec<(&'p Proof, &'p [Literal])>;

impl Description<'_> {
    /// Writes a chain, and after it each inner chain that it cites.
    pub(super) fn chain(&mut self, proof: &Proof) {
        let mut cited = Cited::new();
        self.proof(proof, &mut cited);
        let mut written = 0;
        while let Some(&(inner, premises)) = cited.get(written) {
            written += 1;
            say!(self, " Inner chain {written}, given {}: ", and(premises.iter()));
            self.proof(inner, &mut cited);
        }
    }

    fn proof<'p>(&mut self, proof: &'p Proof, cited: &mut Cited<'p>) {
        if let Form::Cases(constraint) = proof.form {
            self.cases(constraint, proof.branches.iter().map(|branch| branch[0].literal.candidate));
        }
        for branch in &proof.branches {
            self.branch(branch, proof.form, cited);
        }
        let branch = &proof.branches[0];
        match (proof.form, &proof.effect) {
            (Form::Cycle, Effect::Remove(removed)) => return self.cycle(branch, removed),
            (Form::Double, _) => say!(self, "Both cases agree"),
            (Form::Cases(_), _) => say!(self, "All cases agree"),
            (Form::Contradiction, _) => {
                let on = Literal::on(branch[branch.len() - 1].literal.candidate);
                say!(self, "That gives both {on} and {}, a contradiction", on.opposite());
            }
            (Form::Forcing | Form::Cycle, _) => say!(self, "That contradicts the assumption"),
        }
        say!(self, ", so {}.", conclusion(&proof.effect));
    }

    /// Says that the cases are all that a cell or house has left.
    fn cases(&mut self, constraint: Constraint, cases: impl Iterator<Item = Candidate> + Clone) {
        match constraint.house_and_digit() {
            Some((house, digit)) => {
                let places = and(cases.map(|case| At(case.cell())));
                say!(self, "The only places for {} in {house} are {places}. ", Numeral(digit));
            }
            None => {
                let digits = or(cases.map(|case| Numeral(case.digit())));
                say!(self, "{} is {digits}. ", At(constraint.member(0).cell()));
            }
        }
    }

    /// Writes one sentence with all that follows from an assumption.
    fn branch<'p>(&mut self, branch: &'p [Implication], form: Form, cited: &mut Cited<'p>) {
        self.pattern.extend(branch.iter().map(|implication| implication.literal.candidate));
        let mut last = branch[0].literal;
        say!(self, "If {last}");
        for (at, implication) in in_runs(branch, form).into_iter().enumerate() {
            let Implication { literal, premises, .. } = implication;
            let from = match premises.last() {
                Some(&premise) if !premises.contains(&last) => premise,
                _ => last,
            };
            match at {
                0 => say!(self, ", then {literal}"),
                _ if from == last => say!(self, " -> {literal}"),
                _ => say!(self, "; also {from} -> {literal}"),
            }
            self.reason(implication, from, cited);
            last = *literal;
        }
        say!(self, ". ");
    }

    /// Writes why a literal follows from `from`, unless that simply rules it out.
    fn reason<'p>(&mut self, implication: &'p Implication, from: Literal, cited: &mut Cited<'p>) {
        match &implication.reason {
            Reason::Assumed | Reason::Rival(_) => return,
            Reason::LastIn(constraint) => match constraint.house_and_digit() {
                Some((house, _)) => say!(self, " (last place in {house}"),
                None => say!(self, " (last candidate"),
            },
            Reason::Pattern(pattern) => self.inner_pattern(pattern),
            Reason::Chain(inner) => return self.cite(inner, &implication.premises, cited),
        }
        let others = implication.premises.iter().filter(|&&premise| premise != from);
        if others.clone().next().is_some() {
            say!(self, ", given {}", and(others));
        }
        say!(self, ")");
    }

    /// Refers to an inner chain by its number. One that places a digit says so, since what it
    /// rules out is another digit of that cell.
    fn cite<'p>(&mut self, inner: &'p Proof, premises: &'p [Literal], cited: &mut Cited<'p>) {
        let known = cited.iter().position(|&known| known == (inner, premises));
        let index = known.unwrap_or_else(|| {
            cited.push((inner, premises));
            cited.len() - 1
        });
        say!(self, " (inner chain {}", index + 1);
        if let Effect::Place(placed) = inner.effect {
            say!(self, " gives {}", Literal::on(placed));
        }
        say!(self, ")");
    }

    fn inner_pattern(&mut self, Pattern { technique, bases, candidates, .. }: &Pattern) {
        self.pattern.extend(candidates.iter());
        let (digits, places) = (and(numerals(candidates.digits())), and(cells(candidates.cells())));
        let mut houses: Vec<_> =
            bases.iter().filter_map(|base| Some(base.house_and_digit()?.0)).collect();
        houses.dedup();
        if houses.is_empty() {
            say!(self, " ({technique}: {places} hold only {digits}");
        } else {
            say!(
                self,
                " ({technique}: the only places for {digits} in {} are {places}",
                and(houses.iter())
            );
        }
    }

    /// Names, for each candidate that a cycle removes, two cells that it sees and that cannot both
    /// lack its digit.
    fn cycle(&mut self, branch: &[Implication], removed: &CandidateSet) {
        say!(self, "That closes a loop, so these statements are all true or all false. ");
        let seen = |target: Candidate, is_on: bool| {
            let literals = branch.iter().map(|implication| implication.literal);
            let of_kind = literals.filter(move |literal| literal.is_on == is_on);
            of_kind.map(|literal| literal.candidate).find(|other| {
                other.digit() == target.digit() && peers(target.cell()).has(other.cell())
            })
        };
        let witnesses = |target| -> CellSet {
            [true, false]
                .into_iter()
                .filter_map(|is_on| Some(seen(target, is_on)?.cell()))
                .collect()
        };
        let mut targets: Vec<_> =
            removed.iter().map(|target| (witnesses(target), target)).collect();
        targets.sort_by_key(|&(witnesses, target)| (target.digit(), witnesses.0, target));
        let groups = targets.chunk_by(|a, b| a.0 == b.0 && a.1.digit() == b.1.digit());
        for (at, group) in groups.enumerate() {
            let (witnesses, digit) = (or(cells(group[0].0)), Numeral(group[0].1.digit()));
            let opening = if at == 0 { "Either way" } else { " Likewise" };
            let ruled_out = and(group.iter().map(|&(_, target)| Literal::off(target)));
            say!(self, "{opening}, {witnesses} is {digit}, so {ruled_out}.");
        }
    }
}

/// The implications of a branch but its assumption, ordered so that most follow from the one before.
fn in_runs(branch: &[Implication], form: Form) -> Vec<&Implication> {
    fn add<'p>(branch: &'p [Implication], literal: Literal, order: &mut Vec<&'p Implication>) {
        let found = branch.iter().skip(1).find(|implication| implication.literal == literal);
        if let Some(found) = found.filter(|_| order.iter().all(|added| added.literal != literal)) {
            found.premises.iter().for_each(|&premise| add(branch, premise, order));
            order.push(found);
        }
    }
    if matches!(form, Form::Cycle | Form::Forcing) {
        return branch[1..].iter().collect();
    }
    let end = branch[branch.len() - 1].literal;
    let mut order = Vec::new();
    if form == Form::Contradiction {
        add(branch, end.opposite(), &mut order);
    }
    add(branch, end, &mut order);
    order
}
