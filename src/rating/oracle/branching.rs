//! Nishio, multiple chains and dynamic chains.

use std::collections::VecDeque;

use super::linear::{AllowedLinks, consequences};
use crate::rating::Technique::{self, DynamicChains, MultipleChains, Nishio};
use crate::rating::candidate::Candidate;
use crate::rating::chains::Literal;
use crate::rating::deduction::Deduction;
use crate::rating::house::House;
use crate::rating::lowest::Lowest;
use crate::rating::marks::Marks;
use crate::sets::CellSet;

/// The order of preference among proofs of one length.
const DOUBLE: u8 = 0;
const CELL: u8 = 1;
const HOUSE: u8 = 2;
const CONTRADICTION: u8 = 3;

pub fn find(marks: &Marks, technique: Technique) -> Option<Deduction> {
    let mut best = Lowest::NONE;
    let mut offer = |form: u8, proofs: Vec<(Literal, usize)>| {
        for (literal, length) in proofs {
            best.offer((length, form), literal.proved_by(technique, length));
        }
    };
    let from_on = |candidate| Branch::new(marks, Literal::on(candidate), technique);
    let cells =
        if technique == MultipleChains { marks.empty() - marks.bivalue() } else { marks.empty() };
    for cell in cells.iter() {
        let candidates = marks.candidates(CellSet::only(cell));
        for candidate in candidates.clone() {
            if technique != MultipleChains {
                let both =
                    [from_on(candidate), Branch::new(marks, Literal::off(candidate), technique)];
                offer(CONTRADICTION, both.iter().filter_map(Branch::refutation).collect());
                if technique == DynamicChains && marks.digits(cell).len() >= 3 {
                    offer(DOUBLE, common(both.into_iter()));
                }
            }
            for house in House::around(cell) {
                let digit = candidate.digit();
                let places = (marks.cells(digit) & house.cells()).iter();
                if technique != Nishio && places.clone().next() == Some(cell) {
                    offer(HOUSE, common(places.map(|place| from_on(Candidate::new(place, digit)))));
                }
            }
        }
        if technique != Nishio {
            offer(CELL, common(candidates.map(from_on)));
        }
    }
    best.into_item()
}

/// The literals that are in every branch, each with the sum of its sizes.
fn common(branches: impl Iterator<Item = Branch>) -> Vec<(Literal, usize)> {
    let branches: Vec<Branch> = branches.collect();
    let mut literals: Vec<Literal> = branches[0].known.iter().map(|known| known.literal).collect();
    literals.sort_by_key(|literal| !literal.is_on);
    literals.retain(|&literal| branches.iter().all(|branch| branch.index(literal).is_some()));
    let length = |literal| branches.iter().map(|branch| branch.size_of(literal)).sum();
    literals.into_iter().map(|literal| (literal, length(literal))).collect()
}

/// A literal, and the indices of its parents.
struct Inference {
    literal: Literal,
    parents: Vec<usize>,
}

/// What follows from an assumption.
struct Branch {
    known: Vec<Inference>,
    contradiction: Option<Inference>,
}

impl Branch {
    fn new(marks: &Marks, assumption: Literal, technique: Technique) -> Self {
        let links = if technique == Nishio { AllowedLinks::X } else { AllowedLinks::Xy };
        let known = vec![Inference { literal: assumption, parents: Vec::new() }];
        let mut branch = Self { known, contradiction: None };
        let mut working = marks.clone();
        let mut deleted: Vec<usize> = Vec::new();
        let mut on_queue = VecDeque::from([0]);
        let mut off_queue = VecDeque::new();
        while let Some(index) = on_queue.pop_front().or_else(|| off_queue.pop_front()) {
            let Literal { candidate, is_on } = branch.known[index].literal;
            for (literal, house) in consequences(&working, Literal { candidate, is_on }, links) {
                let shares_the_link = |other: Candidate| match house {
                    Some(house) => {
                        other.digit() == candidate.digit() && house.cells().has(other.cell())
                    }
                    None => other.cell() == candidate.cell(),
                };
                let mut parents = vec![index];
                if literal.is_on {
                    let earlier = deleted.iter().copied();
                    parents.extend(
                        earlier.filter(|&at| shares_the_link(branch.known[at].literal.candidate)),
                    );
                }
                if branch.index(literal.opposite()).is_some() {
                    branch.contradiction = Some(Inference { literal, parents });
                    return branch;
                }
                if branch.index(literal).is_none() {
                    let queue = if literal.is_on { &mut on_queue } else { &mut off_queue };
                    queue.push_back(branch.known.len());
                    branch.known.push(Inference { literal, parents });
                }
            }
            if !is_on && technique != MultipleChains {
                working.remove(candidate);
                deleted.push(index);
            }
        }
        branch
    }

    fn index(&self, literal: Literal) -> Option<usize> {
        self.known.iter().position(|known| known.literal == literal)
    }

    /// The number of distinct literals among an inference and its ancestors.
    fn size(&self, inference: &Inference) -> usize {
        let mut ancestors = Vec::new();
        let mut pending = inference.parents.clone();
        while let Some(index) = pending.pop() {
            if !ancestors.contains(&index) {
                ancestors.push(index);
                pending.extend(&self.known[index].parents);
            }
        }
        1 + ancestors.len()
    }

    fn size_of(&self, literal: Literal) -> usize {
        self.size(&self.known[self.index(literal).expect("the literal is known")])
    }

    /// The opposite of the assumption and the length of its proof, if there is a contradiction.
    fn refutation(&self) -> Option<(Literal, usize)> {
        let last = self.contradiction.as_ref()?;
        let length = self.size(last) + self.size_of(last.literal.opposite());
        Some((self.known[0].literal.opposite(), length))
    }
}
