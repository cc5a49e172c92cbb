//! The columns of one file: reading the grids in them, and handing them on as fields.

use arrow_array::cast::AsArray;
use arrow_array::{Array, RecordBatch};
use arrow_schema::SchemaRef;

use super::item::Item;
use super::rewrite::{rewrite_text, rewritten};
use super::spelled;
use crate::batch::{Batch, Parsed, Placement, RecordError, cells_of};
use crate::format::json::push_string;
use crate::format::{Field, GridRewrite};

/// A column's index, and then the index of a member within each struct on the way down.
pub type Path = Vec<usize>;

/// What the rows of one file have in common.
pub struct Columns {
    /// The types in which they are read.
    pub plain: SchemaRef,
    /// The types that the file declares for Arrow, and its metadata.
    pub declared: SchemaRef,
    /// About how many bytes a row takes in memory.
    pub row_size: usize,
    /// The names of the columns as fields, no two alike.
    pub(super) names: Vec<String>,
    pub(super) puzzle: Path,
    pub(super) solution: Option<Path>,
    /// Whether the puzzle's column is read for answers, so that the last grid in a text counts.
    pub(super) holds_answers: bool,
}

impl Columns {
    /// Columns among which none is chosen yet.
    pub fn new(plain: SchemaRef, declared: SchemaRef, row_size: usize) -> Self {
        let (names, puzzle) = (Vec::new(), Vec::new());
        Self { plain, declared, row_size, names, puzzle, solution: None, holds_answers: false }
    }

    /// Adds a record for each row to an empty batch, which keeps the rows for the encoders.
    pub fn read(&self, rows: &RecordBatch, batch: &mut Batch, with_stored: bool) {
        for row in 0..rows.num_rows() {
            let puzzle = parse(&item_at(rows, &self.puzzle, row), |text| {
                if self.holds_answers {
                    spelled::answer(text)
                } else {
                    spelled::puzzle(text, self.solution.is_some())
                }
            });
            batch.push(Placement::of_row(row), puzzle);
        }
        if let Some(solution) = self.solution.as_ref().filter(|_| with_stored) {
            for row in 0..rows.num_rows() {
                batch.set_stored(
                    row,
                    cells_of(&parse(&item_at(rows, solution, row), spelled::answer)),
                );
            }
        }
        batch.typed_rows = Some(rows.clone());
    }

    /// Visits the fields of a record, with its grids changed as `rewrite` says.
    pub fn visit_fields(
        &self,
        batch: &Batch,
        record: usize,
        rewrite: Option<GridRewrite<'_>>,
        visit: &mut dyn FnMut(Field<'_>),
    ) {
        let mut key = Vec::new();
        let mut visit_item = |column: usize, item: Item<'_>| match item {
            Item::Text(text) if str::from_utf8(text).is_ok() => visit(Field::Text(column, text)),
            _ => {
                key.clear();
                push_string(&mut key, self.names[column].as_bytes());
                visit(Field::Json(&key, &item.json()));
            }
        };
        let rewrites = [rewrite];
        for (column, array) in batch.typed_rows.iter().flat_map(RecordBatch::columns).enumerate() {
            match (Item::at(array, record), &rewrites[0]) {
                (Item::Text(text), Some(rewrite)) => {
                    visit_item(column, Item::Text(&rewrite_text(text, rewrite)));
                }
                (item @ (Item::List(..) | Item::Struct(..)), Some(_)) => {
                    let changed = rewritten(array, &vec![record as u32].into(), &rewrites);
                    visit_item(column, changed.as_ref().map_or(item, |array| Item::at(array, 0)));
                }
                (item, _) => visit_item(column, item),
            }
        }
    }
}

pub fn item_at<'a>(rows: &'a RecordBatch, path: &[usize], row: usize) -> Item<'a> {
    let mut array: &dyn Array = rows.column(path[0]).as_ref();
    for &member in &path[1..] {
        if array.is_null(row) {
            return Item::Null;
        }
        array = array.as_struct().column(member).as_ref();
    }
    Item::at(array, row)
}

/// The grid of a list of numbers, or else the one that `find` finds in the item's text.
#[inline(always)]
fn parse(item: &Item<'_>, find: impl Fn(&[u8]) -> Parsed) -> Parsed {
    let parsed = item.as_listed_grid().unwrap_or_else(|| find(&item.text()));
    parsed.map_err(|error| match error {
        RecordError::TwoPuzzles => error,
        _ => spelled::unread_kind(&item.text()).unwrap_or(error),
    })
}
