//! Which search finds the step of each technique.

use super::chains::{BranchingChains, LinearChains};
use super::deduction::Deduction;
use super::marks::{Changes, Marks};
use super::nested::NestedChains;
use super::proof::Proof;
use super::uniqueness::{grave, loops};
use super::{Technique, aligned, fish, locked, singles, subsets, wings};
use crate::cancel::Cancel;

/// The searches for chains, which keep memory between steps and puzzles. The others need none.
#[derive(Default)]
pub struct Searches {
    linear: Box<LinearChains>,
    branching: Box<BranchingChains>,
    pub nested: Box<NestedChains>,
}

impl Searches {
    /// Drops what is known about the last puzzle.
    pub fn reset(&mut self) {
        self.linear.reset();
        self.branching.reset();
        self.nested.reset();
    }

    /// The step of a technique up to plain dynamic chains, where no earlier technique has one.
    /// `changes` is what has changed since this technique last found nothing.
    #[inline]
    pub fn find(
        &mut self,
        marks: &Marks,
        changes: Changes,
        technique: Technique,
    ) -> Option<Deduction> {
        use Technique::*;
        match technique {
            LastCell => singles::last_cell(marks),
            HiddenSingle => singles::hidden(marks),
            DirectPointing => locked::direct_pointing(marks, changes),
            DirectHiddenPair => subsets::direct_hidden(marks, changes, technique, 2),
            NakedSingle => singles::naked(marks),
            DirectHiddenTriple => subsets::direct_hidden(marks, changes, technique, 3),
            Pointing => locked::pointing(marks, changes),
            Claiming => locked::claiming(marks, changes),
            NakedPair => subsets::naked(marks, changes, technique, 2),
            XWing => fish::find(marks, changes, technique, 2),
            HiddenPair => subsets::hidden(marks, changes, technique, 2),
            NakedTriple => subsets::naked(marks, changes, technique, 3),
            Swordfish => fish::find(marks, changes, technique, 3),
            HiddenTriple => subsets::hidden(marks, changes, technique, 3),
            XyWing => wings::xy(marks),
            XyzWing => wings::xyz(marks),
            UniqueRectangle => loops::find(marks),
            NakedQuad => subsets::naked(marks, changes, technique, 4),
            Jellyfish => fish::find(marks, changes, technique, 4),
            HiddenQuad => subsets::hidden(marks, changes, technique, 4),
            BivalueUniversalGrave => grave::find(marks),
            AlignedPairExclusion => aligned::pair(marks),
            Cycle => self.linear.find(marks),
            AlignedTripleExclusion => aligned::triple(marks),
            Nishio => self.branching.nishio(marks),
            MultipleChains => self.branching.multiple(marks),
            DynamicChains => self.branching.dynamic(marks),
            // Each of these is found by the search of the technique before it.
            UniqueLoop | ForcingChain => None,
            // Wherever this applies, a hidden single or direct pointing does too.
            DirectClaiming => None,
            Unneeded | NestedChains | DynamicChainsPlus => None,
        }
    }

    /// The proof of the step that has just been found, if it is a chain.
    pub fn proof(&mut self, marks: &Marks, technique: Technique, cancel: &Cancel) -> Option<Proof> {
        use Technique::*;
        match technique {
            Cycle | ForcingChain => self.linear.proof(marks),
            Nishio | MultipleChains | DynamicChains => self.branching.proof(marks),
            DynamicChainsPlus | NestedChains => self.nested.proof(cancel),
            _ => None,
        }
    }
}
