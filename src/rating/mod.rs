//! Rating difficulty on the scale of Nicolas Juillerat's Sudoku Explainer 1.2.1.
//!
//! A [`Rater`] solves a puzzle as a person would, always with the first [`Technique`] of a fixed
//! list that applies. Each step has a [`Score`], and the highest is the puzzle's rating.
//!
//! ```
//! use ninefold::rating::{Grade, Rater, Technique};
//! use ninefold::{Grid, Outcome, Solver};
//!
//! let text = ".9.........4...2..6.....5.81..6..3..2.81....7.4...5.8....819..6....7....8...6.95.";
//! let puzzle: Grid = text.parse()?;
//! let mut outcomes = [Outcome::default()];
//! Solver::new().solve(&[puzzle], &mut outcomes);
//! let solution = outcomes[0].solution().unwrap();
//!
//! let mut rater = Rater::new();
//! let rating = rater.rate(&puzzle, solution);
//! assert_eq!(rating.er().unwrap().to_string(), "8.3");
//! assert_eq!(rating.grade(), Grade::Extreme);
//! assert_eq!(rating.technique(), Technique::MultipleChains);
//! assert_eq!(rater.rate_within(&puzzle, solution, &"2.6-4.4".parse()?), None);
//!
//! let hint = rater.explain(&puzzle, solution, Some(1));
//! let step = hint.steps().next().unwrap();
//! assert_eq!(step.technique, Technique::HiddenSingle);
//! println!("{}", step.text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// Builds an array at compile time from an expression in its index. `$filler` is any element.
macro_rules! table {
    ($length:expr, $filler:expr, |$index:ident| $element:expr) => {{
        let mut table = [$filler; $length];
        let mut $index: usize = 0;
        while $index < $length {
            table[$index] = $element;
            $index += 1;
        }
        table
    }};
}

// The public types.
mod demand;
mod difficulty;
mod explanation;
mod puzzle;
mod rater;
mod score;
mod technique;
mod technique_set;

// The solve, step by step.
mod searches;
mod solve;

// The families of techniques.
mod aligned;
mod chains;
mod fish;
mod locked;
mod nested;
mod singles;
mod subsets;
mod uniqueness;
mod wings;

// The text of each step.
mod words;

// What they work on.
mod basis;
mod candidate;
mod deduction;
mod house;
mod lowest;
mod marks;
mod proof;

#[cfg(test)]
mod oracle;
#[cfg(test)]
mod tests;

pub use self::demand::Demand;
pub use self::difficulty::{Difficulty, ParseDifficultyError};
pub(crate) use self::explanation::Link;
pub use self::explanation::{Explanation, Step};
pub use self::puzzle::Puzzle;
pub use self::rater::Rater;
pub use self::score::{Grade, Rating, Score};
pub use self::technique::Technique;
pub use self::technique_set::{ParseTechniqueError, Techniques};
