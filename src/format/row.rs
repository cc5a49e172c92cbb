//! A row of results together with the record that it is about, as writers see it.

use std::cell::Cell;

use super::layout::Style;
use super::reader::RecordText;
use super::rewrite::GridRewrite;
use super::schema::{Field, Schema};
use super::{cells, json, steps};
use crate::batch::{Batch, Table, Value};
use crate::error::InputError;
use crate::grid::{CELLS, Grid};
use crate::grids::OwnedGrid;
use crate::symmetry::Symmetry;
use crate::verdict::Verdict;

/// A table of results, with all that is needed to write it.
#[derive(Clone, Copy)]
pub struct BatchView<'a> {
    pub table: &'a Table<'a>,
    pub batch: &'a Batch,
    /// The text that the batch's placements point into.
    pub text: &'a [u8],
    pub schema: &'a Schema,
    pub style: &'a Style,
    /// Is set when a record has a grid that cannot follow its puzzle's symmetry.
    pub left_grid: &'a Cell<bool>,
}

impl BatchView<'_> {
    /// Whether the grids in the records are written otherwise than they were read.
    #[inline(always)]
    pub const fn changes_grids(&self) -> bool {
        !self.table.puzzles.is_empty() || self.style.blank.is_some()
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> OutputRow<'_> {
        OutputRow { view: self, index, record: self.table.rows.record(index) }
    }
}

/// One row of a [`BatchView`].
#[derive(Clone, Copy)]
pub struct OutputRow<'a> {
    pub view: &'a BatchView<'a>,
    pub index: usize,
    record: usize,
}

impl<'a> OutputRow<'a> {
    /// The index of its record in the batch.
    #[inline(always)]
    pub const fn record(&self) -> usize {
        self.record
    }

    #[inline(always)]
    pub fn verdict(&self) -> Verdict {
        self.view.table.rows.verdicts()[self.index]
    }

    /// Fails if writing this row has left one of its record's grids as it was.
    #[inline(always)]
    pub fn refuse_if_grid_left(&self) -> Result<(), InputError> {
        const REASON: &str = "a field has the digits of a grid that cannot be read, so it cannot be \
            transformed with the puzzle; remove the field, or leave it out with --to pairs";
        let line = || self.view.batch.placement(self.record).line as usize;
        if self.view.left_grid.get() { Err(InputError::at(line(), REASON)) } else { Ok(()) }
    }

    /// The cells of the puzzle to write, or `None` for a malformed record.
    #[inline(always)]
    pub fn cells(&self) -> Option<&'a [u8]> {
        let read = self.view.batch.cells(self.record).ok()?;
        Some(self.view.table.puzzles.get(self.index).unwrap_or(read))
    }

    /// The same where grids are 9x9.
    #[inline(always)]
    pub fn puzzle(&self) -> Option<&'a Grid> {
        let read = self.view.batch.puzzle(self.record).ok()?;
        Some(self.view.table.puzzles.as_classic()?.get(self.index).unwrap_or(read))
    }

    #[inline(always)]
    pub fn value(&self, column: usize) -> Value<'a> {
        self.view.table.value(column, self.index)
    }

    /// What a layout without fields shows: the answer, else the puzzle, or the failure of either.
    #[inline(always)]
    pub fn shown(&self) -> Value<'a> {
        match (self.verdict(), self.cells()) {
            (Verdict::Ok, _) if self.view.table.has_answer => self.value(0),
            (Verdict::Ok, Some(puzzle)) => Value::Grid(puzzle),
            (verdict, _) => Value::Failure(verdict),
        }
    }

    /// The solution that goes with the puzzle: the table's, or else the one that the record stores.
    pub fn solution(&self) -> Option<Result<OwnedGrid, Verdict>> {
        if let Some(Value::Grid(solution)) = self.view.table.columns.first().map(|_| self.value(0))
        {
            return Some(Ok(solution.into()));
        }
        self.stored_solution()
    }

    /// The solution that the record stores, under the symmetry that made the row's puzzle.
    pub fn stored_solution(&self) -> Option<Result<OwnedGrid, Verdict>> {
        let stored = self.view.batch.stored(self.record)?.map_err(|_| Verdict::Malformed);
        let symmetry = self.view.table.symmetries.get(self.index);
        Some(stored.map(|stored| {
            symmetry.map_or_else(|| stored.into(), |symmetry| symmetry.apply(stored))
        }))
    }

    #[inline(always)]
    pub fn original(&self) -> RecordText<'a> {
        RecordText::new(self.view.text, self.view.batch, self.record)
    }

    /// What is to change in the text of the record, if anything is.
    #[inline(always)]
    pub fn rewrite(&self) -> Option<GridRewrite<'a>> {
        let BatchView { table, batch, schema, style, .. } = self.view;
        if !self.view.changes_grids() {
            return None;
        }
        Some(GridRewrite {
            old_puzzle: batch.puzzle(self.record).ok()?,
            new_puzzle: self.puzzle()?,
            symmetry: match table.symmetries.get(self.index) {
                Some(Symmetry::Classic(transform)) => Some(transform),
                _ => None,
            },
            blank: style.blank,
            usual_blank: schema.blank,
            left_grid: self.view.left_grid,
        })
    }

    /// Visits the fields of the record. Returns false if it has none.
    pub fn fields(&self, visit: &mut dyn FnMut(Field<'_>)) -> bool {
        self.view.schema.storage.as_ref().is_some_and(|storage| storage.visit_fields(*self, visit))
    }

    /// What the record says in a column of its schema. `keys` lead further into a JSON object there.
    pub fn field(&self, column: usize, keys: &[String]) -> Vec<u8> {
        let name = self.view.schema.names[column].as_bytes();
        let mut found = Vec::new();
        let has_fields = self.fields(&mut |field| match field {
            Field::Text(index, text) if index == column => found = text.trim_ascii().to_vec(),
            Field::Json(key, value) if *json::unquote(key) == *name => {
                let inner = json::descend(value, 0..value.len(), keys).map(|place| &value[place]);
                let inner = inner.filter(|&inner| inner != b"null").unwrap_or_default();
                found = json::unquote(inner).into_owned();
            }
            _ => {}
        });
        match (name, self.puzzle()) {
            (b"label", _) if found.is_empty() => self.label(),
            (_, Some(puzzle)) if !has_fields => self.spelled(puzzle).into(),
            _ => found,
        }
    }

    /// The text around the puzzle, which is empty for most records.
    pub fn label(&self) -> Vec<u8> {
        let reader = self.view.schema.reader.as_ref();
        let label = reader.map_or_else(Vec::new, |reader| reader.label(self.original()));
        let rewrite = self.rewrite().filter(|_| !label.is_empty());
        rewrite.map(|rewrite| rewrite.apply(&label)).unwrap_or(label)
    }

    /// The puzzle's 81 cells as they were read, unless they are to change.
    #[inline(always)]
    pub fn spelled(&self, puzzle: &Grid) -> [u8; CELLS] {
        match <[u8; CELLS]>::try_from(self.original().puzzle()) {
            Ok(text)
                if self.rewrite().is_none()
                    && cells::is_cell(text[0])
                    && cells::is_cell(text[1])
                    && !text.contains(&b' ') =>
            {
                text
            }
            _ => puzzle.text(self.blank()),
        }
    }

    /// The blank that is asked for, or else the one that this record uses.
    pub fn blank(&self) -> u8 {
        let BatchView { schema, style, .. } = self.view;
        let own = || cells::own_blank(self.original().puzzle());
        style.blank.or_else(|| schema.keeps_spelling.then(own)?).unwrap_or(schema.blank)
    }

    /// Writes a value as plain text.
    #[inline(always)]
    pub fn push_value(&self, out: &mut Vec<u8>, value: Value<'_>) {
        match value {
            Value::Absent | Value::Score(None) | Value::Steps(None) => {}
            Value::Steps(Some(explanation)) => steps::push_json(out, explanation),
            Value::Grid(grid) => cells::push(out, grid, self.view.style.blank.unwrap_or(b'.')),
            Value::Number(number) | Value::AtLeast(number) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
                out.extend(matches!(value, Value::AtLeast(_)).then_some(b'+'));
            }
            Value::Score(Some(score)) => out.extend_from_slice(score.to_string().as_bytes()),
            Value::Word(word) => out.extend_from_slice(word.as_bytes()),
            Value::Failure(verdict) => {
                out.extend_from_slice(self.view.style.failure_text(verdict).as_bytes());
            }
        }
    }
}
