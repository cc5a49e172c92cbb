//! The columns of one file: reading the grids in them, and handing them on as fields.

use std::sync::Arc;

use arrow_array::RecordBatch;
use fearless_simd::{Level, Simd, dispatch};

use super::item::{Item, Items};
use super::rewrite::{rewrite_text, rewritten};
use super::table::TableType;
use crate::batch::{Batch, Placement};
use crate::format::json::push_string;
use crate::format::reader::{borrowed, push_record, set_packed_stored};
use crate::format::record::Field;
use crate::format::rewrite::GridRewrite;
use crate::format::schema::{Origin, Schema};
use crate::grid::CELLS;
use crate::scan::{Notation, packed};

/// A column's index, and then the index of a member within each struct on the way down.
pub type Path = Vec<usize>;

/// What the rows of one file have in common.
#[derive(Clone)]
pub struct Columns {
    pub table: TableType,
    /// The names of the columns as fields, no two alike.
    pub(super) names: Vec<String>,
    pub(super) notation: Notation,
    pub(super) level: Level,
    pub(super) puzzle: Path,
    pub(super) solution: Option<Path>,
    /// Whether the puzzle's column is read for answers, so that the last grid in a text counts.
    pub(super) holds_answers: bool,
}

impl Columns {
    /// The schema of an input that has these columns.
    pub fn attach_to(self: Arc<Self>, schema: Schema) -> Schema {
        Schema {
            origin: Origin::Parquet(Arc::clone(&self)),
            notation: self.notation.clone(),
            ..schema
        }
    }

    /// Empties a batch for the rows of this file.
    pub fn reset(&self, batch: &mut Batch) {
        batch.reset(self.notation.shape, self.notation.has_pencilmarks);
    }

    /// Adds a record for each row to an empty batch, which keeps the rows for the encoders.
    pub fn read(&self, rows: RecordBatch, batch: &mut Batch, with_stored: bool) {
        dispatch!(self.level, simd => self.read_grids(simd, &rows, batch, with_stored));
        batch.typed_rows = Some(rows);
    }

    /// It is compiled for each instruction set.
    #[inline(always)]
    fn read_grids<S: Simd>(
        &self,
        simd: S,
        rows: &RecordBatch,
        batch: &mut Batch,
        with_stored: bool,
    ) {
        let notation = &self.notation;
        let puzzles = Items::new(rows, &self.puzzle);
        for row in 0..rows.num_rows() {
            let (item, placement) = (puzzles.at(row), Placement::of_row(row));
            if let Some(text) = self.classic_cells(&item)
                && batch.push_with(
                    placement,
                    #[inline(always)]
                    |grid| packed::decode_on(simd, text, b'.', grid),
                )
            {
                continue;
            }
            let puzzle = match self.holds_answers {
                true => item.answer(notation),
                false => item.puzzle(notation, self.solution.is_some()),
            };
            push_record(batch, placement, &puzzle);
        }
        if let Some(solution) = self.solution.as_ref().filter(|_| with_stored) {
            let solutions = Items::new(rows, solution);
            for row in 0..rows.num_rows() {
                let item = solutions.at(row);
                if !matches!(item, Item::Text(text) if set_packed_stored(simd, batch, row, notation, text))
                {
                    batch.set_stored(row, borrowed(&item.answer(notation)));
                }
            }
        }
    }

    /// The text of an item, if it may be a 9x9 grid with one digit or blank for each cell.
    #[inline(always)]
    fn classic_cells<'a>(&self, item: &Item<'a>) -> Option<&'a [u8; CELLS]> {
        match *item {
            Item::Text(text) if self.notation.is_classic() => text.try_into().ok(),
            _ => None,
        }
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
