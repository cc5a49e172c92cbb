//! A set of techniques, read from their names.

use std::fmt;
use std::str::FromStr;

use super::Technique;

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

    /// The chosen techniques, in the order of [`Technique::ALL`].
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
            let found = nameable().find(|technique| letters(technique.name()) == letters(name));
            found.ok_or_else(|| ParseTechniqueError { found: name.trim().into() })
        };
        text.split(',').map(named).collect()
    }
}

/// The techniques that a set may name: all but `none`.
fn nameable() -> impl Iterator<Item = Technique> {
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
        let names = nameable().map(Technique::name).collect::<Vec<_>>().join(", ");
        write!(
            f,
            "{:?} is not a technique. The techniques are: {names}. A hyphen may stand for a space",
            self.found
        )
    }
}

impl std::error::Error for ParseTechniqueError {}
