//! Numbers on the scale, the grades that divide it, and the rating of a puzzle.

use std::fmt;

use super::Technique;

/// A number on the scale, in whole tenths. It displays with one decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(super) u8);

impl Score {
    /// The rating of a puzzle that no technique of the scale can finish.
    pub(super) const STUCK: Self = Self(200);

    /// The score times ten: 72 for 7.2.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    pub(super) const fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = f.width().unwrap_or(0).saturating_sub(".0".len());
        write!(f, "{:width$}.{}", self.0 / 10, self.0 % 10)
    }
}

/// A named part of the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Up to 1.5: hidden singles.
    Easy,
    /// Up to 2.5: naked singles, and patterns that place a digit at once.
    Medium,
    /// Up to 4.4: locked digits, pairs, triples, fish and wings.
    Hard,
    /// Up to 7.5: uniqueness, quads, aligned exclusion and single chains.
    Expert,
    /// Above 7.5.
    Extreme,
}

impl Grade {
    /// Every grade, from the easiest. `grade as usize` is a grade's index here.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The grade's name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    /// The highest score of the grade. The last grade has no limit.
    pub(super) const fn top(self) -> Option<Score> {
        match self {
            Self::Easy => Some(Score(15)),
            Self::Medium => Some(Score(25)),
            Self::Hard => Some(Score(44)),
            Self::Expert => Some(Score(75)),
            Self::Extreme => None,
        }
    }

    pub(super) fn of(score: Score) -> Self {
        let mut grades = Self::ALL.iter().copied();
        grades.find(|grade| grade.top().is_some_and(|top| score <= top)).unwrap_or(Self::Extreme)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How hard a puzzle is.
///
/// Each of its three scores is `None` if a step that it covers needs more than plain dynamic
/// chains, and the rater is not [nested](super::Rater::nested). A complete grid scores 0.0 in all three,
/// and is easy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rating {
    pub(super) er: Option<Score>,
    pub(super) ep: Option<Score>,
    pub(super) ed: Option<Score>,
    pub(super) technique: Technique,
}

impl Rating {
    /// The puzzle's rating: the score of its hardest step.
    pub const fn er(&self) -> Option<Score> {
        self.er
    }

    /// The highest score up to and including the first step that places a digit.
    pub const fn ep(&self) -> Option<Score> {
        self.ep
    }

    /// The score of the first step.
    pub const fn ed(&self) -> Option<Score> {
        self.ed
    }

    /// The grade of the puzzle's rating. A puzzle that is too hard to have one is extreme.
    pub fn grade(&self) -> Grade {
        self.er.map_or(Grade::Extreme, Grade::of)
    }

    /// The technique of the hardest step, or of the first among several that are as hard.
    pub const fn technique(&self) -> Technique {
        self.technique
    }
}
