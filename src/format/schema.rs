//! What an encoder may know of an input, whatever its format.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::layout::Layout;
use super::reader::Reader;
use super::row::OutputRow;
use super::survey::ColumnSurvey;
use crate::shape::Shape;

/// What the records of one input have in common.
#[derive(Clone)]
pub struct Schema {
    /// The name of the input's format.
    pub format: &'static str,
    /// The shape of every grid.
    pub shape: Shape,
    /// Whether the puzzles are pencilmarks, which are 9x9.
    pub has_pencilmarks: bool,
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
    /// `None` for an input that is no file.
    pub storage: Option<Arc<dyn Storage>>,
}

/// How a file of any format holds its records. Every encoder gets their fields from it, and one of
/// the same format may ask for the concrete type, to copy them as they are.
pub trait Storage: Any + Send + Sync {
    /// Visits the fields of a row's record, with their grids rewritten. False if it has none.
    fn visit_fields(&self, _row: OutputRow<'_>, _visit: &mut dyn FnMut(Field<'_>)) -> bool {
        false
    }
}

impl<R: Reader> Storage for R {
    fn visit_fields(&self, row: OutputRow<'_>, visit: &mut dyn FnMut(Field<'_>)) -> bool {
        self.fields(row, visit)
    }
}

#[cfg(feature = "parquet")]
impl Storage for super::parquet::Columns {
    fn visit_fields(&self, row: OutputRow<'_>, visit: &mut dyn FnMut(Field<'_>)) -> bool {
        self.visit_fields(row.view.batch, row.record(), row.rewrite(), visit);
        true
    }
}

impl Schema {
    /// Records that are nothing but 9x9 grids.
    pub fn of_grids(format: &'static str, layout: Layout, blank: u8) -> Self {
        Self {
            format,
            shape: Shape::CLASSIC,
            has_pencilmarks: false,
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
            storage: None,
        }
    }

    /// Its storage, if that is of this type.
    pub fn stored_as<S: Storage>(&self) -> Option<&S> {
        (self.storage.as_deref()? as &dyn Any).downcast_ref()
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

/// One field of a record, on its way into another format.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    /// Plain text in the column of this index, which may lie beyond those that have names.
    Text(usize, &'a [u8]),
    /// A key and its value, both as JSON.
    Json(&'a [u8], &'a [u8]),
}

type SpellCount = dyn Fn(u64) -> Vec<u8> + Send + Sync;

/// What stands around the rows of an output.
#[derive(Clone, Default)]
pub struct Frame {
    /// Makes what comes before all else, if that needs the number of rows.
    pub count: Option<Arc<SpellCount>>,
    pub header: Vec<u8>,
    /// Every row starts with this, which the first row of an output drops.
    pub separator: &'static [u8],
    pub footer: &'static [u8],
}
