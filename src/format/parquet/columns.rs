//! The columns of one file: reading the grids in them, and handing them on as fields.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, RecordBatch};

use super::item::Item;
use super::rewrite::{rewrite_text, rewritten};
use super::spelled;
use super::table::TableType;
use crate::batch::{Batch, Parsed, Placement, RecordError, cells_of};
use crate::format::json::push_string;
use crate::format::record::Field;
use crate::format::rewrite::GridRewrite;
use crate::format::schema::{Origin, Schema};
use crate::shape::Shape;

/// A column's index, and then the index of a member within each struct on the way down.
pub type Path = Vec<usize>;

/// What the rows of one file have in common.
#[derive(Clone)]
pub struct Columns {
    pub table: TableType,
    /// The names of the columns as fields, no two alike.
    pub(super) names: Vec<String>,
    pub(super) puzzle: Path,
    pub(super) solution: Option<Path>,
    /// Whether the puzzle's column is read for answers, so that the last grid in a text counts.
    pub(super) holds_answers: bool,
}

impl Columns {
    /// The schema of an input that has these columns.
    pub fn attach_to(self: Arc<Self>, schema: Schema) -> Schema {
        Schema { origin: Origin::Parquet(self), ..schema }
    }

    /// Empties a batch for the rows of this file.
    pub fn reset(&self, batch: &mut Batch) {
        batch.reset(Shape::CLASSIC, false);
    }

    /// Adds a record for each row to an empty batch, which keeps the rows for the encoders.
    pub fn read(&self, rows: RecordBatch, batch: &mut Batch, with_stored: bool) {
        for row in 0..rows.num_rows() {
            let puzzle = parse(&item_at(&rows, &self.puzzle, row), |text| {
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
                    cells_of(&parse(&item_at(&rows, solution, row), spelled::answer)),
                );
            }
        }
        batch.typed_rows = Some(rows);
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
        let Some(rows) = &batch.typed_rows else { return };
        for (column, (field, array)) in
            rows.schema_ref().fields().iter().zip(rows.columns()).enumerate()
        {
            match (Item::at(field, array, record), &rewrites[0]) {
                (Item::Text(text), Some(rewrite)) => {
                    visit_item(column, Item::Text(&rewrite_text(text, rewrite)));
                }
                (item @ (Item::List(..) | Item::Struct(..)), Some(_)) => {
                    let changed = rewritten(field, array, &vec![record as u32].into(), &rewrites);
                    visit_item(
                        column,
                        changed.as_ref().map_or(item, |array| Item::at(field, array, 0)),
                    );
                }
                (item, _) => visit_item(column, item),
            }
        }
    }
}

pub fn item_at<'a>(rows: &'a RecordBatch, path: &[usize], row: usize) -> Item<'a> {
    let mut field = rows.schema_ref().field(path[0]);
    let mut array: &dyn Array = rows.column(path[0]).as_ref();
    for &member in &path[1..] {
        if array.is_null(row) {
            return Item::Null;
        }
        field = &array.as_struct().fields()[member];
        array = array.as_struct().column(member).as_ref();
    }
    Item::at(field, array, row)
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
