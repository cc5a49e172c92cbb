//! The ratings that a caller asks for.

use std::fmt;
use std::str::FromStr;

use super::{Grade, Rating, Score, Technique};

/// The highest score of the scale.
const HIGHEST: Score = Score::STUCK;
/// The rating of the hardest puzzles that have been found.
const HIGHEST_KNOWN: Score = Score(119);

/// A choice of ratings: some grades, or a range of scores.
///
/// It is read from a grade (`hard`), a list of grades (`easy,medium`), a score (`7.2`), or a range
/// that includes its ends (`2.6-4.4`). A range may leave out its top (`7.5-`). A puzzle that needs
/// nested chains and was rated without them has no score. It belongs only to `extreme`, and to
/// ranges without a top that start at 9.0 or below.
///
/// ```
/// use ninefold::rating::{Difficulty, Grade};
///
/// assert_eq!("hard".parse(), Ok(Difficulty::from(Grade::Hard)));
/// assert_eq!("3-4.4".parse::<Difficulty>()?.to_string(), "3.0-4.4");
/// assert!("4.4-3".parse::<Difficulty>().is_err());
/// # Ok::<(), ninefold::rating::ParseDifficultyError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Difficulty(Wanted);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Wanted {
    /// By grade: whether it is wanted. At least one is.
    Grades([bool; Grade::ALL.len()]),
    Range {
        bottom: Score,
        top: Option<Score>,
    },
}

impl Difficulty {
    /// Whether a rating is among those chosen.
    pub fn contains(&self, rating: &Rating) -> bool {
        match (self.0, rating.er()) {
            (Wanted::Grades(wanted), _) => wanted[rating.grade() as usize],
            (Wanted::Range { top, .. }, None) => top.is_none() && !self.needs_nested_chains(),
            (Wanted::Range { bottom, top }, Some(er)) => {
                bottom <= er && top.is_none_or(|top| er <= top)
            }
        }
    }

    /// Why no puzzle with blanks has a rating in this range, as far as anyone knows.
    pub(super) fn obstacle(&self) -> Option<String> {
        let Wanted::Range { bottom, top } = self.0 else { return None };
        let is_rating = |&score: &Score| Technique::ALL.iter().any(|each| each.can_rate(score));
        let below = (0..bottom.tenths()).map(Score).rfind(is_rating);
        let above = (bottom.tenths()..=HIGHEST_KNOWN.tenths()).map(Score).find(is_rating);
        match (below, above) {
            (_, None) => Some(format!("no known puzzle rates above {HIGHEST_KNOWN}")),
            (_, Some(above)) if top.is_none_or(|top| above <= top) => None,
            (None, Some(above)) => Some(format!("no puzzle with blanks rates below {above}")),
            (Some(below), Some(above)) => {
                Some(format!("the scale has no rating between {below} and {above}"))
            }
        }
    }

    /// Whether it holds 0.0, the rating of a complete grid.
    pub(super) fn starts_at_zero(&self) -> bool {
        match self.0 {
            Wanted::Grades(wanted) => wanted[Grade::Easy as usize],
            Wanted::Range { bottom, .. } => bottom == Score(0),
        }
    }

    /// Whether it holds some of the scores of a grade.
    pub(super) fn overlaps(&self, grade: Grade) -> bool {
        match self.0 {
            Wanted::Grades(wanted) => wanted[grade as usize],
            Wanted::Range { bottom, top } => {
                Grade::of(bottom) <= grade && top.is_none_or(|top| grade <= Grade::of(top))
            }
        }
    }

    /// Whether it is a range with an end above 9.0, the least that a puzzle with nested chains rates.
    pub(super) fn needs_nested_chains(&self) -> bool {
        let Wanted::Range { bottom, top } = self.0 else { return false };
        top.unwrap_or(bottom) > Technique::DynamicChainsPlus.lowest_score()
    }

    /// The highest score chosen, if there is a limit.
    pub(super) fn top(&self) -> Option<Score> {
        match self.0 {
            Wanted::Grades(wanted) => listed(wanted).next_back()?.top(),
            Wanted::Range { top, .. } => top,
        }
    }
}

fn listed(wanted: [bool; Grade::ALL.len()]) -> impl DoubleEndedIterator<Item = Grade> {
    Grade::ALL.iter().copied().filter(move |&grade| wanted[grade as usize])
}

impl From<Grade> for Difficulty {
    fn from(grade: Grade) -> Self {
        Self(Wanted::Grades(std::array::from_fn(|index| index == grade as usize)))
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0 {
            Wanted::Grades(wanted) => listed(wanted).map(Grade::name).collect::<Vec<_>>().join(","),
            Wanted::Range { bottom, top: None } => format!("{bottom}-"),
            Wanted::Range { bottom, top: Some(top) } if bottom == top => top.to_string(),
            Wanted::Range { bottom, top: Some(top) } => format!("{bottom}-{top}"),
        })
    }
}

impl FromStr for Difficulty {
    type Err = ParseDifficultyError;

    fn from_str(text: &str) -> Result<Self, ParseDifficultyError> {
        let is_range = text.trim_start().starts_with(|first: char| first.is_ascii_digit());
        if is_range { parse_range(text) } else { parse_grades(text) }.map(Self)
    }
}

fn parse_grades(text: &str) -> Result<Wanted, ParseDifficultyError> {
    let mut wanted = [false; Grade::ALL.len()];
    for name in text.split(',').map(str::trim) {
        let index = Grade::ALL.iter().position(|grade| grade.name().eq_ignore_ascii_case(name));
        wanted[index.ok_or_else(|| ParseDifficultyError::Grade { found: name.into() })?] = true;
    }
    Ok(Wanted::Grades(wanted))
}

fn parse_range(text: &str) -> Result<Wanted, ParseDifficultyError> {
    let (bottom, top) = text.split_once('-').unwrap_or((text, text));
    let bottom = parse_score(bottom.trim())?;
    let top = match top.trim() {
        "" => None,
        top => Some(parse_score(top)?),
    };
    match top {
        Some(top) if top < bottom => Err(ParseDifficultyError::Backwards { from: bottom, to: top }),
        _ => Ok(Wanted::Range { bottom, top }),
    }
}

fn parse_score(text: &str) -> Result<Score, ParseDifficultyError> {
    let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
    let tenths = format!("{whole}{tenth}");
    let is_plain = tenth.len() == 1 && tenths.bytes().all(|byte| byte.is_ascii_digit());
    let score = tenths.parse().ok().map(Score).filter(|&score| is_plain && score <= HIGHEST);
    score.ok_or_else(|| ParseDifficultyError::Score { found: text.into() })
}

/// Why text is not a difficulty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseDifficultyError {
    /// A word is not the name of a grade.
    Grade {
        /// The word.
        found: String,
    },
    /// A score, or an end of a range, is not a number up to 20 with at most one decimal.
    Score {
        /// What stands in its place.
        found: String,
    },
    /// A range starts above its end.
    Backwards {
        /// Its start.
        from: Score,
        /// Its end.
        to: Score,
    },
}

impl fmt::Display for ParseDifficultyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grade { found } => write!(
                f,
                "{found:?} is not a grade: use easy, medium, hard, expert or extreme, \
                 or a range such as 2.6-4.4"
            ),
            Self::Score { found } => write!(
                f,
                "{found:?} is not a rating: use a number up to {HIGHEST} with at most one decimal"
            ),
            Self::Backwards { from, to } => {
                write!(f, "the range {from}-{to} is backwards: write {to}-{from}")
            }
        }
    }
}

impl std::error::Error for ParseDifficultyError {}
