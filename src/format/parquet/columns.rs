//! The columns of one file: reading the grids in them, and handing them on as fields.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, RecordBatch};
use arrow_schema::SchemaRef;

use super::item::Item;
use super::rewrite::{refuse_cell_columns, rewrite_text, rewritten};
use crate::batch::{Batch, Parsed, Placement, RecordError, cells_of};
use crate::format::json::push_string;
use crate::format::{Field, OutputRow, Storage, cells, foreign, scan};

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
    pub(super) puzzle: Path,
    pub(super) solution: Option<Path>,
    /// Whether the puzzle's column is read for answers, so that the last grid in a text counts.
    pub(super) holds_answers: bool,
}

impl Columns {
    /// Columns among which none is chosen yet.
    pub const fn new(plain: SchemaRef, declared: SchemaRef, row_size: usize) -> Self {
        Self { plain, declared, row_size, puzzle: Vec::new(), solution: None, holds_answers: false }
    }

    /// Adds a record for each row to an empty batch, which keeps the rows for the encoders.
    pub fn read(&self, rows: &RecordBatch, batch: &mut Batch, with_stored: bool) {
        for row in 0..rows.num_rows() {
            let puzzle = parse(&item_at(rows, &self.puzzle, row), |text| {
                if self.holds_answers {
                    scan::answer(text)
                } else {
                    scan::puzzle(text, self.solution.is_some())
                }
            });
            batch.push(Placement::of_row(row), puzzle);
        }
        if let Some(solution) = self.solution.as_ref().filter(|_| with_stored) {
            for row in 0..rows.num_rows() {
                batch
                    .set_stored(row, cells_of(&parse(&item_at(rows, solution, row), scan::answer)));
            }
        }
        batch.typed_rows = Some(Arc::new(rows.clone()));
    }
}

/// The rows that a batch was read from.
pub fn rows_of(batch: &Batch) -> Option<&RecordBatch> {
    batch.typed_rows.as_deref()?.downcast_ref()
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
        _ => foreign::of_record(&item.text()).unwrap_or(error),
    })
}

/// Reads an item that is a grid and nothing else.
pub fn parse_whole(item: &Item<'_>) -> Parsed {
    item.as_listed_grid().unwrap_or_else(|| cells::parse(&item.text()))
}

impl Storage for Columns {
    fn visit_fields(&self, row: OutputRow<'_>, visit: &mut dyn FnMut(Field<'_>)) -> bool {
        let Some(rows) = rows_of(row.view.batch) else { return false };
        // A failure stays noted in the view, where the encoder looks for it.
        let _ = refuse_cell_columns(rows, row);
        let rewrite = row.rewrite();
        let mut key = Vec::new();
        let mut visit_item = |column: usize, item: Item<'_>| match item {
            Item::Text(text) if str::from_utf8(text).is_ok() => visit(Field::Text(column, text)),
            _ => {
                key.clear();
                push_string(&mut key, row.view.schema.names[column].as_bytes());
                visit(Field::Json(&key, &item.json()));
            }
        };
        for (column, array) in rows.columns().iter().enumerate() {
            match (Item::at(array, row.record()), &rewrite) {
                (Item::Text(text), Some(rewrite)) => {
                    visit_item(column, Item::Text(&rewrite_text(text, rewrite)));
                }
                (Item::List(..) | Item::Struct(..), Some(_)) => match rewritten(array, &[row]) {
                    Ok(changed) => visit_item(column, Item::at(&changed, 0)),
                    Err(_) => row.view.left_grid.set(true),
                },
                (item, _) => visit_item(column, item),
            }
        }
        true
    }
}
