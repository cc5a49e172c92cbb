//! Telling by content which column holds the puzzle and which the solution.
//!
//! The fields of CSV, the keys of JSON and the grids on a line are all columns here.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::cells::{self, LONG_RUN};
use crate::batch::{Parsed, RecordError};
use crate::error::{InputError, printable};
use crate::grid::{CELLS, Grid};

/// A family of text formats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// Decide from the content.
    #[default]
    Auto,
    /// One puzzle on each line.
    Lines,
    /// Rows of delimited fields.
    Csv,
    /// Nine rows for each puzzle, or cells that flow over lines.
    Grid,
    /// JSON or JSON Lines.
    Json,
}

impl InputFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Auto, Self::Lines, Self::Csv, Self::Grid, Self::Json];

    /// The format's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Lines => "lines",
            Self::Csv => "csv",
            Self::Grid => "grid",
            Self::Json => "json",
        }
    }
}

/// What the user says about a file.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub format: InputFormat,
    pub column: Option<Selector>,
    pub solution_column: Option<Selector>,
    pub solution_use: SolutionUse,
}

/// A column's name, or its number from 1.
#[derive(Clone, Debug)]
pub struct Selector(String);

impl Selector {
    pub(super) fn is_name(&self) -> bool {
        self.0.parse::<usize>().is_err()
    }

    /// The index that a number or an exact name stands for.
    pub(super) fn index_among(&self, names: &[String]) -> Option<usize> {
        self.0.parse::<usize>().map_or_else(
            |_| names.iter().position(|name| *name == self.0),
            |number| number.checked_sub(1),
        )
    }
}

impl From<&str> for Selector {
    fn from(text: &str) -> Self {
        Self(text.trim().to_owned())
    }
}

/// How much a stored solution matters to a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SolutionUse {
    /// Of several possible columns the first will do.
    #[default]
    Incidental,
    /// Several possible columns are refused.
    Checked,
    /// The file is read for its solutions alone, which may be its only grids.
    Sole,
}

/// What a field looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldKind {
    Empty,
    /// A short one, such as an id or a count.
    Number,
    Other,
    Whole(Grid),
    /// Most of a grid, and whether that has blanks.
    Damaged(bool),
    Rounded,
}

impl FieldKind {
    pub fn of(text: &[u8], parsed: Parsed) -> Self {
        match parsed {
            Ok(grid) => Self::Whole(grid),
            Err(RecordError::Missing) => Self::Empty,
            Err(RecordError::Rounded) => Self::Rounded,
            Err(RecordError::Cells(..20) | RecordError::ShortNumber(..20)) => Self::Number,
            Err(_) => {
                let cells = text.iter().filter(|&&byte| cells::is_cell(byte)).count();
                let letters = text
                    .iter()
                    .filter(|&&byte| byte.is_ascii_alphabetic() && !cells::is_cell(byte))
                    .count();
                let is_grid = (LONG_RUN..CELLS + LONG_RUN).contains(&cells)
                    && letters * 16 < cells
                    && !cells::is_border(text);
                if is_grid {
                    Self::Damaged(text.iter().any(|&byte| cells::is_blank(byte)))
                } else {
                    Self::Other
                }
            }
        }
    }

    pub const fn is_grid(self) -> bool {
        !matches!(self, Self::Empty | Self::Number | Self::Other)
    }
}

/// What the first records hold in one column.
#[derive(Clone, Default)]
pub struct Candidate {
    /// Empty if it has none.
    pub name: String,
    /// Its place among the fields, from 0.
    pub index: usize,
    filled: usize,
    grids: usize,
    whole: usize,
    with_blanks: usize,
    rounded: usize,
    numbers: usize,
    content: DefaultHasher,
}

impl Candidate {
    pub fn new(index: usize, name: &str) -> Self {
        Self { name: name.to_owned(), index, ..Self::default() }
    }

    pub fn add(&mut self, kind: FieldKind) {
        self.filled += usize::from(kind != FieldKind::Empty);
        self.grids += usize::from(kind.is_grid());
        match kind {
            FieldKind::Whole(grid) => {
                grid.hash(&mut self.content);
                self.whole += 1;
                self.with_blanks += usize::from(grid.clues() < CELLS);
            }
            FieldKind::Damaged(has_blanks) => self.with_blanks += usize::from(has_blanks),
            FieldKind::Rounded => self.rounded += 1,
            FieldKind::Number => self.numbers += 1,
            FieldKind::Empty | FieldKind::Other => {}
        }
    }

    pub const fn has_grids(&self) -> bool {
        self.grids > 0
    }

    const fn is_mostly_open(&self) -> bool {
        self.with_blanks * 2 > self.grids
    }

    /// A column that is called the solution and is full of something else must not pass unchecked.
    fn has_lost_its_solutions(&self) -> bool {
        self.filled > 0
            && self.grids * 2 < self.filled
            && ["solution", "solutions", "answer"].contains(&self.name.to_lowercase().as_str())
            && self.numbers < self.filled
    }

    fn repeats(&self, other: &Self) -> bool {
        self.whole > 0 && self.content.finish() == other.content.finish()
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(f, "column {}", self.index + 1),
            name => write!(f, "\"{}\" (column {})", printable(name), self.index + 1),
        }
    }
}

/// The indices of the puzzle's column and the solution's. Some column must have grids.
pub fn choose(columns: &[Candidate], hints: &Hints) -> Result<(usize, Option<usize>), InputError> {
    let named = |selector: &Option<Selector>, flag: &str| {
        selector.as_ref().map(|selector| select(columns, selector, flag)).transpose()
    };
    let (puzzle, solution) =
        (named(&hints.column, "--column")?, named(&hints.solution_column, "--solution-column")?);
    let most = columns.iter().map(|column| column.grids).max().unwrap_or(0);
    let mut grids: Vec<&Candidate> = columns.iter().filter(|column| column.has_grids()).collect();
    grids.retain(|column| column.grids * 2 >= column.filled || column.grids * 2 > most);
    grids.retain(|column| solution.is_none_or(|solution| solution.index != column.index));
    let puzzle = match (puzzle, solution) {
        (_, Some(solution)) if hints.solution_use == SolutionUse::Sole => {
            return Ok((solution.index, None));
        }
        (Some(puzzle), Some(solution)) if puzzle.index == solution.index => {
            return Err(InputError::whole(format!(
                "--column and --solution-column both name {puzzle}"
            )));
        }
        (Some(puzzle), _) if !puzzle.has_grids() => {
            return Err(InputError::whole(format!(
                "--column names {puzzle}, which holds no puzzle"
            )));
        }
        (Some(puzzle), _) => puzzle,
        (None, _) => find_puzzle(&grids, hints.solution_use)?,
    };
    grids.retain(|column| {
        column.index != puzzle.index && !column.is_mostly_open() && !column.repeats(puzzle)
    });
    let solution = match (solution, rivals(&grids)) {
        (None, Some((first, second))) if hints.solution_use != SolutionUse::Incidental => {
            return Err(ambiguous(first, second, "solution", "--solution-column"));
        }
        _ => solution.or(grids.first().copied()).or_else(|| {
            columns
                .iter()
                .find(|column| column.index != puzzle.index && column.has_lost_its_solutions())
        }),
    };
    Ok(match solution {
        Some(solution) if hints.solution_use == SolutionUse::Sole => (solution.index, None),
        _ => (puzzle.index, solution.map(|solution| solution.index)),
    })
}

/// A column of complete grids is the puzzle only if no column has blanks, or may have had.
fn find_puzzle<'a>(
    grids: &[&'a Candidate],
    solution_use: SolutionUse,
) -> Result<&'a Candidate, InputError> {
    let tests: [fn(&Candidate) -> bool; 4] = [
        |column| column.is_mostly_open() && column.whole > 0,
        |column| column.with_blanks > 0,
        |column| column.rounded > 0,
        |_| true,
    ];
    let passing = tests
        .iter()
        .map(|test| grids.iter().copied().filter(|column| test(column)).collect::<Vec<_>>());
    let Some(candidates) = passing.into_iter().find(|candidates| !candidates.is_empty()) else {
        return Err(InputError::whole("no column besides the solution holds a puzzle"));
    };
    let flag = if solution_use == SolutionUse::Sole { "--solution-column" } else { "--column" };
    match rivals(&candidates) {
        // Where every grid is rounded, every record is malformed whichever is meant.
        Some((first, second)) if first.rounded < first.grids => {
            Err(ambiguous(first, second, "puzzle", flag))
        }
        _ => Ok(candidates.iter().find(|column| column.name == "puzzle").unwrap_or(&candidates[0])),
    }
}

/// Two of the columns that differ in content.
fn rivals<'a>(columns: &[&'a Candidate]) -> Option<(&'a Candidate, &'a Candidate)> {
    let (first, rest) = columns.split_first()?;
    rest.iter().find(|column| !column.repeats(first)).map(|second| (*first, *second))
}

fn ambiguous(first: &Candidate, second: &Candidate, role: &str, flag: &str) -> InputError {
    InputError::whole(format!(
        "both {first} and {second} could be the {role}; choose one with {flag}"
    ))
}

fn select<'a>(
    columns: &'a [Candidate],
    Selector(wanted): &Selector,
    flag: &str,
) -> Result<&'a Candidate, InputError> {
    let numbered = columns.iter().find(|column| wanted.parse() == Ok(column.index + 1));
    let mut named = columns.iter().filter(|column| column.name == *wanted);
    match (numbered, named.next(), named.next()) {
        (Some(column), ..) | (None, Some(column), None) => Ok(column),
        (None, Some(first), Some(second)) => Err(InputError::whole(format!(
            "{flag} could mean {first} or {second}; give its number"
        ))),
        _ => columns
            .iter()
            .find(|column| column.name.to_lowercase() == wanted.to_lowercase())
            .ok_or_else(|| {
                let known: Vec<String> =
                    columns.iter().take(12).map(Candidate::to_string).collect();
                InputError::whole(format!(
                    "{flag} names \"{}\", which is not among {}",
                    printable(wanted),
                    known.join(", ")
                ))
            }),
    }
}

/// Refuses column flags for a file that has no columns.
pub fn refuse_selectors(hints: &Hints) -> Result<(), InputError> {
    match (&hints.column, &hints.solution_column) {
        (None, None) => Ok(()),
        _ => Err(InputError::whole(
            "--column and --solution-column do not apply: this file has no columns",
        )),
    }
}
