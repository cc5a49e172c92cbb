//! Naked and hidden pairs, triples and quads.

use std::array::from_fn;

use super::Technique;
use super::basis::Basis;
use super::candidate::Candidate;
use super::deduction::Deduction;
use super::marks::{Changes, Marks};
use crate::sets::NineSet;

/// Some cells of a house hold as many digits, which go from the rest of that house.
pub fn naked(
    marks: &Marks,
    changes: Changes,
    technique: Technique,
    size: usize,
) -> Option<Deduction> {
    changes.houses().find_map(|house| {
        let digits = from_fn(|position| marks.digits(house.cell(position)));
        find_tight(&digits, size, 2 * size, |positions, digits| {
            let rest = house.cells() - house.cells_at(positions);
            let found = Deduction::removing(technique, marks.select(digits, rest))?;
            Some(found.on(Basis::Naked { house, positions }))
        })
    })
}

/// Some digits have as many cells of a house, from which all other digits go.
pub fn hidden(
    marks: &Marks,
    changes: Changes,
    technique: Technique,
    size: usize,
) -> Option<Deduction> {
    changes.houses().find_map(|house| {
        let places = from_fn(|digit| marks.places(house, digit));
        find_tight(&places, size, 2 * size + 1, |digits, positions| {
            let others = marks.select(NineSet::ALL - digits, house.cells_at(positions));
            Some(Deduction::removing(technique, others)?.on(Basis::Hidden { house, digits }))
        })
    })
}

/// A hidden set whose removals would leave a hidden single in its house. The single is placed, and
/// the removals are not made.
pub fn direct_hidden(
    marks: &Marks,
    changes: Changes,
    technique: Technique,
    size: usize,
) -> Option<Deduction> {
    changes.houses().find_map(|house| {
        let places = from_fn(|digit| marks.places(house, digit));
        find_tight(&places, size, size + 1, |digits, positions| {
            (0..9).filter(|&digit| places[digit].has_several()).find_map(|digit| {
                let cell = house.cell((places[digit] - positions).single()?);
                let found = Deduction::placing(technique, Candidate::new(cell, digit));
                Some(found.on(Basis::Hidden { house, digits }))
            })
        })
    })
}

/// Looks for `size` of nine sets, each with two or more members, that have `size` members in all.
/// At least `fewest_open` of the nine must not be empty.
///
/// `conclude` gets each such choice, by increasing bit mask, and its union, until it has a result.
#[inline]
pub fn find_tight(
    sets: &[NineSet; 9],
    size: usize,
    fewest_open: usize,
    conclude: impl Fn(NineSet, NineSet) -> Option<Deduction>,
) -> Option<Deduction> {
    let small = NineSet::matching(sets, |set| (2..=size).contains(&set.len()));
    if small.len() < size || NineSet::matching(sets, |set| !set.is_empty()).len() < fewest_open {
        return None;
    }
    TightChoices { sets, size, conclude: &conclude }.extend(NineSet::EMPTY, NineSet::EMPTY, small)
}

/// The recursion of [`find_tight`].
struct TightChoices<'a> {
    sets: &'a [NineSet; 9],
    size: usize,
    conclude: &'a dyn Fn(NineSet, NineSet) -> Option<Deduction>,
}

impl TightChoices<'_> {
    /// Completes a choice with sets from `available`.
    fn extend(&self, chosen: NineSet, union: NineSet, available: NineSet) -> Option<Deduction> {
        let missing = self.size - chosen.len();
        if missing == 0 {
            return (union.len() == self.size).then(|| (self.conclude)(chosen, union))?;
        }
        available.iter().skip(missing - 1).find_map(|next| {
            let union = union | self.sets[next];
            let fitting = (available & NineSet::below(next))
                .filter(|other| (union | self.sets[other]).len() <= self.size);
            (fitting.len() + 1 >= missing)
                .then(|| self.extend(chosen | NineSet::only(next), union, fitting))?
        })
    }
}
