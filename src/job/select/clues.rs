//! A range of numbers of clues.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::Error;

/// The numbers of clues that are wanted, both ends included.
///
/// It is read from `17-22`, `17`, `17-` or `-22`.
///
/// ```
/// use ninefold::ClueRange;
///
/// assert_eq!("17-22".parse::<ClueRange>()?, ClueRange::from(17..=22));
/// assert!("30-".parse::<ClueRange>()?.contains(81));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClueRange {
    fewest: usize,
    most: usize,
}

impl ClueRange {
    /// Whether this number of clues is wanted.
    #[inline]
    pub const fn contains(self, clues: usize) -> bool {
        self.fewest <= clues && clues <= self.most
    }

    /// Its numbers, unless an end was left open.
    pub(super) fn closed(self) -> Option<RangeInclusive<usize>> {
        (self.fewest > 0 && self.most < usize::MAX).then_some(self.fewest..=self.most)
    }
}

impl From<RangeInclusive<usize>> for ClueRange {
    fn from(range: RangeInclusive<usize>) -> Self {
        Self { fewest: *range.start(), most: *range.end() }
    }
}

impl FromStr for ClueRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let [first, last] = [first.trim(), last.trim()];
        let end =
            |end: &str, open: usize| if end.is_empty() { Some(open) } else { end.parse().ok() };
        match end(first, 0).zip(end(last, usize::MAX)).filter(|_| first.len() + last.len() > 0) {
            Some((fewest, most)) if fewest <= most => Ok(Self { fewest, most }),
            Some(_) => Err(Error::usage(format!("the range is backwards: write {last}-{first}"))),
            None => Err(Error::usage(
                "expected a number of clues, or a range such as 17-22, 17- or -22",
            )),
        }
    }
}

impl fmt::Display for ClueRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { fewest, most } if fewest == most => write!(f, "{most}"),
            Self { fewest, most: usize::MAX } => write!(f, "{fewest}-"),
            Self { fewest, most } => write!(f, "{fewest}-{most}"),
        }
    }
}
