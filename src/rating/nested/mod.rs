//! Levels 1 to 5: dynamic chains whose propagation also uses patterns and other chains.

mod oracle;

use super::chains::surcharge;
use super::deduction::Deduction;
use super::pencilmarks::Pencilmarks;
use super::proof::Proof;
use super::{Score, Technique};
use crate::cancel::Cancel;

/// A rule that propagation tries when singles give nothing more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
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

/// The inner rules of levels 1 to 5, in the order in which they are tried.
const LEVELS: [&[Rule]; 5] = {
    use Rule::*;
    [
        &[Locked, HiddenPair, NakedPair, XWing],
        &[Locked, HiddenPair, NakedPair, XWing, Linear],
        &[Locked, HiddenPair, NakedPair, XWing, Linear, Multiple],
        &[Locked, HiddenPair, NakedPair, XWing, Dynamic],
        &[Locked, HiddenPair, NakedPair, XWing, Dynamic, LevelTwo],
    ]
};

/// Finds the steps of levels 1 to 5.
#[derive(Default)]
pub struct NestedChains {
    last: Option<(Pencilmarks, &'static [Rule])>,
}

impl NestedChains {
    /// Drops what is known about the last puzzle.
    pub fn reset(&mut self) {
        self.last = None;
    }

    /// The step of the first level that has one, among the levels that start at `top` or below.
    ///
    /// No easier technique may apply. It gives up as soon as it is cancelled.
    pub fn find(&mut self, marks: &Pencilmarks, top: Score, cancel: &Cancel) -> Option<Deduction> {
        for (index, rules) in LEVELS.into_iter().enumerate() {
            let base = Technique::DynamicChainsPlus.lowest_score().plus(5 * index);
            if base > top || cancel.is_cancelled() {
                break;
            }
            if let Some(Proof { effect, length, .. }) = oracle::step(marks, rules) {
                self.last = Some((marks.clone(), rules));
                let technique =
                    if index == 0 { Technique::DynamicChainsPlus } else { Technique::NestedChains };
                return Some(Deduction::new(technique, base.plus(surcharge(length)), effect));
            }
        }
        None
    }

    /// The proof of the step that [`find`](Self::find) has just returned.
    pub fn proof(&mut self) -> Option<Proof> {
        self.last.as_ref().and_then(|(marks, rules)| oracle::step(marks, rules))
    }
}
