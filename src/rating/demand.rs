//! What a caller demands of a puzzle's rating and of its steps.

use std::fmt;
use std::str::FromStr;

use super::{Difficulty, Score, Technique};

/// Which puzzles to keep, for [`Rater::rate_if`](super::Rater::rate_if). Start from the default,
/// which keeps all, and set the fields you need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Demand {
    /// The rating must be within this.
    pub difficulty: Option<Difficulty>,
    /// Some step must use one of these.
    pub techniques: Option<Techniques>,
    /// Follow the scale to its top, even if the other fields do not call for that.
    pub nested: bool,
}

impl Demand {
    /// Whether some puzzles can fail it.
    pub const fn is_selective(&self) -> bool {
        self.difficulty.is_some() || self.techniques.is_some()
    }

    /// Whether the rater goes past plain dynamic chains: because that is asked for, because the
    /// difficulty has an end above 9.0, or because one of the techniques lies there.
    pub fn follows_nested_chains(&self) -> bool {
        let nested_kinds = [Technique::DynamicChainsPlus, Technique::NestedChains];
        self.nested
            || self.difficulty.is_some_and(|difficulty| difficulty.needs_nested_chains())
            || self.techniques.is_some_and(|set| nested_kinds.iter().any(|&it| set.contains(it)))
    }

    /// Whether its techniques are only such as no step ever uses.
    pub(crate) fn has_only_unused_techniques(&self) -> bool {
        self.techniques.is_some_and(|set| !set.iter().any(Technique::is_ever_a_step))
    }

    /// Whether a puzzle with one of the techniques could still be within the difficulty.
    pub(crate) fn is_possible(&self) -> bool {
        let both = self.techniques.zip(self.top());
        both.is_none_or(|(set, top)| {
            set.iter()
                .any(|technique| technique.is_ever_a_step() && technique.lowest_score() <= top)
        })
    }

    /// The highest score that it allows, if there is a limit.
    pub(crate) fn top(&self) -> Option<Score> {
        self.difficulty?.top()
    }
}

/// A choice of techniques.
///
/// It is read from their names, with commas between them. Case does not matter, and a hyphen may
/// stand for a space.
///
/// ```
/// use ninefold::rating::{Technique, Techniques};
///
/// let chosen: Techniques = "X-wing,naked-pair".parse()?;
/// assert!(chosen.contains(Technique::NakedPair));
/// assert_eq!(chosen.to_string(), "naked-pair,x-wing");
/// # Ok::<(), ninefold::rating::ParseTechniqueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Techniques(u64);

impl Techniques {
    /// Whether a technique is among those chosen.
    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 == 1
    }

    /// The chosen techniques, in the order of the scale.
    pub fn iter(self) -> impl Iterator<Item = Technique> {
        Technique::ALL.iter().copied().filter(move |&technique| self.contains(technique))
    }
}

impl From<Technique> for Techniques {
    fn from(technique: Technique) -> Self {
        Self(1 << technique as u32)
    }
}

impl FromIterator<Technique> for Techniques {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        Self(techniques.into_iter().fold(0, |bits, technique| bits | Self::from(technique).0))
    }
}

/// The names as a shell takes them without quotes.
impl fmt::Display for Techniques {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(without_spaces).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Techniques {
    type Err = ParseTechniqueError;

    fn from_str(text: &str) -> Result<Self, ParseTechniqueError> {
        let letters = |name: &str| name.replace([' ', '-', '_', '(', ')'], "").to_ascii_lowercase();
        let named = |name: &str| {
            let found = of_steps().find(|technique| letters(technique.name()) == letters(name));
            found.ok_or_else(|| ParseTechniqueError { found: name.trim().into() })
        };
        text.split(',').map(named).collect()
    }
}

/// The techniques that can name a step.
fn of_steps() -> impl Iterator<Item = Technique> {
    Technique::ALL.iter().copied().filter(|&technique| technique != Technique::Unneeded)
}

fn without_spaces(technique: Technique) -> String {
    technique.name().replace(" (+)", "+").replace(' ', "-")
}

/// A name is not that of a technique. Its message lists the names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseTechniqueError {
    /// The name.
    pub found: String,
}

impl fmt::Display for ParseTechniqueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = of_steps().map(Technique::name).collect::<Vec<_>>().join(", ");
        write!(
            f,
            "{:?} is not a technique: use {names}. A hyphen may stand for a space",
            self.found
        )
    }
}

impl std::error::Error for ParseTechniqueError {}
