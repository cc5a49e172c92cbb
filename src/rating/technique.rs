//! The techniques, with their names and lowest scores.

use std::fmt;

use super::Score;

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $tenths:literal;)*) => {
        /// A way to place a digit or to remove candidates.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant,)*
        }

        impl Technique {
            /// Every technique. `technique as usize` is its index here. They are in the order in
            /// which they are tried, except that the last is tried before the last but one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The technique's name. It has no comma, quote or line break.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(super) const fn lowest_score(self) -> Score {
                match self {
                    $(Self::$variant => Score($tenths),)*
                }
            }
        }
    };
}

techniques! {
    /// 0.0: the grid is complete, and needs no step.
    Unneeded = "none", 0;
    /// 1.0: a house has one empty cell.
    LastCell = "last cell", 10;
    /// 1.2 in a box and 1.5 in a line: a digit has one place.
    HiddenSingle = "hidden single", 12;
    /// 1.7: pointing that leaves a hidden single.
    DirectPointing = "direct pointing", 17;
    /// 1.9: claiming that leaves a hidden single. An easier step always exists beside it.
    DirectClaiming = "direct claiming", 19;
    /// 2.0: a hidden pair that leaves a hidden single.
    DirectHiddenPair = "direct hidden pair", 20;
    /// 2.3: a cell has one candidate.
    NakedSingle = "naked single", 23;
    /// 2.5: a hidden triple that leaves a hidden single.
    DirectHiddenTriple = "direct hidden triple", 25;
    /// 2.6: a digit's places in a box lie in one line.
    Pointing = "pointing", 26;
    /// 2.8: a digit's places in a line lie in one box.
    Claiming = "claiming", 28;
    /// 3.0: two cells of a house hold two digits.
    NakedPair = "naked pair", 30;
    /// 3.2: a digit's places in two lines lie in two crossing lines.
    XWing = "x-wing", 32;
    /// 3.4: two digits have two cells of a house.
    HiddenPair = "hidden pair", 34;
    /// 3.6: three cells of a house hold three digits.
    NakedTriple = "naked triple", 36;
    /// 3.8: a digit's places in three lines lie in three crossing lines.
    Swordfish = "swordfish", 38;
    /// 4.0: three digits have three cells of a house.
    HiddenTriple = "hidden triple", 40;
    /// 4.2: a cell {x,y} sees {x,z} and {y,z}.
    XyWing = "xy-wing", 42;
    /// 4.4: a cell {x,y,z} sees {x,z} and {y,z}.
    XyzWing = "xyz-wing", 44;
    /// 4.5 to 4.8: four cells must not be left with two digits that could be swapped.
    UniqueRectangle = "unique rectangle", 45;
    /// 4.6 to 5.3: the same for six or more cells.
    UniqueLoop = "unique loop", 46;
    /// 5.0: four cells of a house hold four digits.
    NakedQuad = "naked quad", 50;
    /// 5.2: a digit's places in four lines lie in four crossing lines.
    Jellyfish = "jellyfish", 52;
    /// 5.4: four digits have four cells of a house.
    HiddenQuad = "hidden quad", 54;
    /// 5.6 to 6.2: the grid must not be left with two options in every cell and house.
    BivalueUniversalGrave = "bivalue universal grave", 56;
    /// 6.2: a candidate is in no possible filling of two cells.
    AlignedPairExclusion = "aligned pair exclusion", 62;
    /// From 6.5: a chain of implications closes on itself.
    Cycle = "cycle", 65;
    /// From 6.6: a chain of implications leads from an assumption to its opposite.
    ForcingChain = "forcing chain", 66;
    /// 7.5: a candidate is in no possible filling of three cells.
    AlignedTripleExclusion = "aligned triple exclusion", 75;
    /// From 7.5: an assumption leads to a contradiction among the places of one digit.
    Nishio = "nishio", 75;
    /// From 8.0: chains from all options of a cell or house reach one conclusion.
    MultipleChains = "multiple chains", 80;
    /// From 8.5: chains that build on their own earlier removals.
    DynamicChains = "dynamic chains", 85;
    /// From 9.5: dynamic chains that use other chains. A rater that is not
    /// [nested](super::Rater::nested) gives this, with no score, for all that is harder than
    /// plain dynamic chains.
    NestedChains = "nested chains", 95;
    // A new technique goes last, so that the others keep their numbers.
    /// From 9.0: dynamic chains that also use locked digits, pairs and X-wings.
    DynamicChainsPlus = "dynamic chains (+)", 90;
}

impl Technique {
    /// Whether the rater can make a step with it.
    pub(super) const fn is_ever_a_step(self) -> bool {
        !matches!(self, Self::Unneeded | Self::DirectClaiming)
    }

    /// Whether a step with it can have this score.
    pub(super) fn can_rate(self, score: Score) -> bool {
        let highest = match self {
            _ if !self.is_ever_a_step() => return false,
            Self::HiddenSingle => return matches!(score.tenths(), 12 | 15),
            Self::UniqueRectangle => Score(48),
            Self::UniqueLoop => Score(53),
            Self::BivalueUniversalGrave => Score(62),
            // The scale sets no limit to the length of a chain.
            Self::Cycle
            | Self::ForcingChain
            | Self::Nishio
            | Self::MultipleChains
            | Self::DynamicChains
            | Self::DynamicChainsPlus
            | Self::NestedChains => Score::STUCK,
            _ => self.lowest_score(),
        };
        (self.lowest_score()..=highest).contains(&score)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
