//! What an encoder may know of an input, whatever its format.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::csv::Csv;
use super::grids::RowStyle;
use super::json::Framing;
use super::layout::Layout;
use super::npy;
use super::reader::Reader;
use super::survey::ColumnSurvey;
use crate::scan::{Notation, Symbols};
use crate::shape::Shape;

/// Where the records of an input come from, with what a writer needs to copy them as they are.
#[derive(Clone)]
pub enum Origin {
    Memory,
    /// The puzzle is the grid with this index on its line.
    Lines {
        puzzle: usize,
    },
    Flow,
    Grids(RowStyle),
    Csv(Arc<Csv>),
    Json(Framing),
    Npy(Arc<npy::Header>),
    #[cfg(feature = "parquet")]
    Parquet(Arc<super::parquet::Columns>),
}

impl Origin {
    /// Whether both are text, and their records could be copied into one file.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Lines { puzzle: ours }, Self::Lines { puzzle: theirs }) => ours == theirs,
            (Self::Flow, Self::Flow) => true,
            (Self::Grids(ours), Self::Grids(theirs)) => {
                *ours == RowStyle { blank: ours.blank, ..*theirs }
            }
            (Self::Csv(ours), Self::Csv(theirs)) => ours.delimiter == theirs.delimiter,
            (Self::Json(ours), Self::Json(theirs)) => {
                (*ours == Framing::List) == (*theirs == Framing::List)
            }
            _ => false,
        }
    }
}

/// What the records of one input have in common.
#[derive(Clone)]
pub struct Schema {
    /// The name of the input's format.
    pub format: &'static str,
    pub origin: Origin,
    /// The shape of every grid, and its symbols in text.
    pub notation: Notation,
    /// The layout that mirrors the input.
    pub layout: Layout,
    /// The character that most blanks are written as.
    pub blank: u8,
    /// Whether the text of a puzzle shows which blank it uses, as one with borders does not.
    pub keeps_spelling: bool,
    /// Whether a count stands before the records.
    pub is_counted: bool,
    /// Whether the records have fields of their own, rather than a puzzle and perhaps a label.
    pub has_fields: bool,
    /// The names of the fields, no two alike.
    pub names: Vec<String>,
    /// The field that holds the whole puzzle, if one does.
    pub puzzle: Option<usize>,
    /// What `--column` would take for the puzzle's column, and for the solution's.
    pub puzzle_column: Option<String>,
    pub solution_column: Option<String>,
    /// Whether the stored solution has a column for each cell. A format that cannot show a grid that
    /// way must repeat it as one field.
    pub has_spread_solution: bool,
    /// Whether each puzzle is followed by its solution, as if that were the next record.
    pub alternates: bool,
    /// `None` for an input that is not text.
    pub reader: Option<Arc<dyn Reader>>,
}

impl Schema {
    /// Records that are nothing but 9x9 grids.
    pub fn of_grids(format: &'static str, layout: Layout, blank: u8) -> Self {
        Self {
            format,
            origin: Origin::Memory,
            notation: Notation::default(),
            layout,
            blank,
            keeps_spelling: true,
            is_counted: false,
            has_fields: false,
            names: vec!["puzzle".into()],
            puzzle: Some(0),
            puzzle_column: None,
            solution_column: None,
            has_spread_solution: false,
            alternates: false,
            reader: None,
        }
    }

    /// The same for a text.
    pub fn of_text(origin: Origin, layout: Layout, notation: &Notation, blank: u8) -> Self {
        let format = match origin {
            Origin::Csv(_) => "csv",
            Origin::Json(_) => "json",
            Origin::Flow | Origin::Grids(_) => "grid",
            _ => "lines",
        };
        let blank = if notation.is_blank(blank) { blank } else { b'.' };
        Self { origin, notation: notation.clone(), ..Self::of_grids(format, layout, blank) }
    }

    /// Gives the grids another shape, for an input that is not text.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { notation: Notation::new(shape, Symbols::DIGITS), ..self }
    }

    pub const fn shape(&self) -> Shape {
        self.notation.shape
    }

    /// The name of a column, which may lie beyond those that have one.
    pub fn name_of(&self, column: usize) -> String {
        self.names.get(column).cloned().unwrap_or_else(|| format!("column_{}", column + 1))
    }

    /// Whether a column holds one cell of a grid that has a column for each.
    pub fn has_cell_in(&self, column: usize) -> bool {
        let Origin::Csv(csv) = &self.origin else { return false };
        csv.cell_columns
            .iter()
            .any(|&first| (first..first + self.notation.cells()).contains(&column))
    }

    /// Notes which columns were chosen.
    pub fn reading(self, puzzle: &ColumnSurvey, solution: Option<&ColumnSurvey>) -> Self {
        Self {
            puzzle_column: Some(puzzle.selector()),
            solution_column: solution.map(ColumnSurvey::selector),
            ..self
        }
    }

    /// Adds a field for the text around the puzzles, if they have any.
    pub fn labelled(mut self, has_labels: bool) -> Self {
        self.names.extend(has_labels.then(|| "label".into()));
        self
    }

    /// Gives the records fields. A name that is empty or repeated is made up.
    pub fn with_fields(
        self,
        given: &[String],
        puzzle: Option<usize>,
        solution: Option<usize>,
    ) -> Self {
        let (mut taken, mut next_suffix) = (HashSet::new(), HashMap::new());
        let name = |(column, name): (usize, &String)| {
            let name = match name.as_str() {
                "" if puzzle == Some(column) => free_name("puzzle", given),
                "" if solution == Some(column) => free_name("solution", given),
                "" => format!("column_{}", column + 1),
                _ => name.clone(),
            };
            let suffix = next_suffix.entry(name.clone()).or_insert(0);
            loop {
                *suffix += 1;
                if taken.insert(numbered(&name, *suffix)) {
                    return numbered(&name, *suffix);
                }
            }
        };
        let names = given.iter().enumerate().map(name).collect();
        Self { has_fields: true, names, puzzle, ..self }
    }

    /// The name under which a spread solution is repeated, unless the results have one of their own.
    pub fn gathered_solution(&self, appended: &[String]) -> Option<String> {
        Some(self.free_name("solution"))
            .filter(|name| self.has_spread_solution && !appended.contains(name))
    }

    /// The name for an appended field: `name`, unless the input has taken it.
    pub fn free_name(&self, name: &str) -> String {
        free_name(name, &self.names)
    }

    /// The index of the field with a name or a number from 1, and the keys that the name goes on with
    /// after dots.
    pub fn find(&self, wanted: &str) -> Option<(usize, Vec<String>)> {
        let index = |wanted: &str| {
            let exact = self.names.iter().position(|name| name == wanted);
            exact.or_else(|| self.names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
        };
        let numbered = || (1..=self.names.len()).position(|number| wanted.parse() == Ok(number));
        let nested = || {
            let may_nest = matches!(self.layout, Layout::Jsonl | Layout::Parquet);
            let (first, rest) = wanted.split_once('.').filter(|_| may_nest)?;
            Some((index(first)?, rest.split('.').map(String::from).collect()))
        };
        index(wanted).or_else(numbered).map(|index| (index, Vec::new())).or_else(nested)
    }

    /// Whether both inputs hand on the same fields. The keys of JSON may come in any order.
    pub fn has_fields_of(&self, other: &Self) -> bool {
        let keys = |schema: &Self| schema.names.iter().cloned().collect::<HashSet<_>>();
        match (self.has_fields, other.has_fields) {
            (true, true) if self.format != other.format => false,
            (true, true) if self.layout == Layout::Jsonl => keys(self) == keys(other),
            (true, true) => self.names == other.names && self.puzzle == other.puzzle,
            (ours, theirs) => ours == theirs,
        }
    }
}

/// `name`, or else the first of `name_2`, `name_3` and so on that is not taken.
fn free_name(name: &str, taken: &[String]) -> String {
    let taken: HashSet<&String> = taken.iter().collect();
    (1..)
        .map(|number| numbered(name, number))
        .find(|name| !taken.contains(name))
        .unwrap_or_default()
}

fn numbered(name: &str, number: usize) -> String {
    if number == 1 { name.to_owned() } else { format!("{name}_{number}") }
}
