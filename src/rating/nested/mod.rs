//! Levels 1 to 5: dynamic chains whose propagation also uses patterns and other chains.
//!
//! A *branch* is what follows from one assumption, and a *node* is one claim in it. When singles
//! give nothing more, a branch plays a *round*, in which one [`InnerRule`] turns candidates off. The
//! rule reads the *working grid*: the *outer grid*, in which the assumption was made, less the off
//! nodes. An off node that an inner chain gives *carries* that chain. Two candidates are *rivals* if
//! they cannot both be on, and `W` is the number of 64-bit words in a set of candidates.
//!
//! [`step`] finds the best chain of a level. It asks [`screen`] which branches can matter, and has
//! [`rounds`] propagate those. docs/rater.md explains why that changes no result.

mod bits;
mod branch;
mod branching;
mod finding;
mod hops;
mod inner_chains;
mod linear;
mod numbering;
mod patterns;
mod reach;
mod rounds;
mod screen;
mod step;
mod trace;
mod working;

#[cfg(test)]
mod oracle;
#[cfg(test)]
mod tests;

use self::step::{AnySearch, Search};
use super::chains::surcharge;
use super::deduction::Deduction;
use super::marks::Marks;
use super::proof::Proof;
use super::{Score, Technique};
use crate::cancel::Cancel;

/// A rule that propagation tries when singles give nothing more. The first four are the *patterns*,
/// which [`working`] tells apart by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum InnerRule {
    Locked,
    HiddenPair,
    NakedPair,
    XWing,
    /// Cycles and forcing chains.
    Linear,
    Multiple,
    /// Plain dynamic chains.
    Dynamic,
    /// The chains of level 2.
    LevelTwo,
}

const LAST_LEVEL: usize = 5;

/// The inner rules of a level, 1 to 5, in the order in which they are tried.
const fn rules_of(level: usize) -> &'static [InnerRule] {
    use InnerRule::*;
    match level {
        1 => &[Locked, HiddenPair, NakedPair, XWing],
        2 => &[Locked, HiddenPair, NakedPair, XWing, Linear],
        3 => &[Locked, HiddenPair, NakedPair, XWing, Linear, Multiple],
        4 => &[Locked, HiddenPair, NakedPair, XWing, Dynamic],
        _ => &[Locked, HiddenPair, NakedPair, XWing, Dynamic, LevelTwo],
    }
}

/// Finds the steps of levels 1 to 5.
#[derive(Default)]
pub struct NestedChains {
    /// The search of the current puzzle, and the number of words in its sets.
    search: Option<(usize, Box<dyn AnySearch>)>,
}

impl NestedChains {
    /// Drops what is known about the last puzzle.
    pub fn reset(&mut self) {
        self.search = None;
    }

    /// The step of the first level that has one, among the levels that start at `top` or below.
    ///
    /// No easier technique may apply. It gives up as soon as it is cancelled.
    pub fn find(&mut self, marks: &Marks, top: Score, cancel: &Cancel) -> Option<Deduction> {
        for level in 1..=LAST_LEVEL {
            let base = Technique::DynamicChainsPlus.lowest_score().plus(5 * (level - 1));
            if base > top {
                break;
            }
            if let Some((conclusion, length)) = self.search_for(marks).find(marks, level, cancel) {
                let technique =
                    if level == 1 { Technique::DynamicChainsPlus } else { Technique::NestedChains };
                let score = base.plus(surcharge(length));
                return Some(Deduction::new(technique, score, conclusion.effect()));
            }
        }
        None
    }

    /// The proof of the step that [`find`](Self::find) has just returned, unless it is cancelled.
    pub fn proof(&self, cancel: &Cancel) -> Option<Proof> {
        self.search.as_ref()?.1.proof(cancel)
    }

    /// The search with the smallest sets that hold the candidates of a grid.
    fn search_for(&mut self, marks: &Marks) -> &mut dyn AnySearch {
        type New = fn(&Marks) -> Box<dyn AnySearch>;
        let (words, new): (usize, New) = match marks.candidates(marks.empty()).count() {
            ..=256 => (4, |marks| Box::new(Search::<4>::new(marks))),
            257..=384 => (6, |marks| Box::new(Search::<6>::new(marks))),
            _ => (12, |marks| Box::new(Search::<12>::new(marks))),
        };
        self.search.take_if(|(old, _)| *old != words);
        &mut *self.search.get_or_insert_with(|| (words, new(marks))).1
    }
}
