//! A row of results together with the record that it is about, as writers see it.

use super::cells;
use super::layout::Style;
use super::reader::RecordText;
use super::rewrite::GridRewrite;
use super::schema::{Field, Schema};
use crate::batch::{Batch, Table, Value};
use crate::grid::{CELLS, Grid};
use crate::verdict::Verdict;

/// All that the records of a batch hold besides their grids.
pub trait Originals {
    /// The text that the batch's placements point into, if the input is text.
    fn text(&self) -> &[u8] {
        &[]
    }

    /// Visits the fields of a record, with their grids rewritten. Returns false if it has none.
    fn fields(
        &self,
        _batch: &Batch,
        _record: usize,
        _rewrite: Option<&GridRewrite<'_>>,
        _visit: &mut dyn FnMut(Field<'_>),
    ) -> bool {
        false
    }
}

/// A table of results, with all that is needed to write it.
#[derive(Clone, Copy)]
pub struct BatchView<'a> {
    pub table: &'a Table<'a>,
    pub batch: &'a Batch,
    pub originals: &'a dyn Originals,
    /// What [`Originals::text`] gives.
    pub text: &'a [u8],
    pub schema: &'a Schema,
    pub style: &'a Style,
}

impl BatchView<'_> {
    #[inline(always)]
    pub fn row(&self, index: usize) -> OutputRow<'_> {
        OutputRow { view: self, index, record: self.table.rows.record(index) }
    }
}

/// One row of a [`BatchView`].
#[derive(Clone, Copy)]
pub struct OutputRow<'a> {
    pub view: &'a BatchView<'a>,
    index: usize,
    record: usize,
}

impl<'a> OutputRow<'a> {
    #[inline(always)]
    pub fn verdict(&self) -> Verdict {
        self.view.table.rows.verdicts()[self.index]
    }

    /// The puzzle to write, or `None` for a malformed record.
    #[inline(always)]
    pub fn puzzle(&self) -> Option<&'a Grid> {
        let read = self.view.batch.puzzle(self.record).ok()?;
        Some(self.view.table.puzzles.get(self.index).unwrap_or(read))
    }

    #[inline(always)]
    pub fn value(&self, column: usize) -> Value<'a> {
        self.view.table.value(column, self.index)
    }

    /// What a layout without fields shows: the answer, else the puzzle, or the failure of either.
    #[inline(always)]
    pub fn shown(&self) -> Value<'a> {
        match (self.verdict(), self.puzzle()) {
            (Verdict::Ok, _) if self.view.table.has_answer => self.value(0),
            (Verdict::Ok, Some(puzzle)) => Value::Grid(puzzle),
            (verdict, _) => Value::Failure(verdict),
        }
    }

    /// The solution that goes with the puzzle: the table's, or else the one that the record stores.
    pub fn solution(&self) -> Option<Result<Grid, Verdict>> {
        if let Some(Value::Grid(solution)) = self.view.table.columns.first().map(|_| self.value(0))
        {
            return Some(Ok(*solution));
        }
        let stored = self.view.batch.stored(self.record)?.map_err(|_| Verdict::Malformed);
        let symmetry = self.view.table.symmetries.get(self.index);
        Some(stored.map(|stored| symmetry.map_or(stored, |symmetry| symmetry.apply(&stored))))
    }

    #[inline(always)]
    pub fn original(&self) -> RecordText<'a> {
        RecordText::new(self.view.text, self.view.batch, self.record)
    }

    /// What is to change in the text of the record, if anything is.
    #[inline(always)]
    pub fn rewrite(&self) -> Option<GridRewrite<'a>> {
        let BatchView { table, batch, schema, style, .. } = self.view;
        if table.puzzles.is_empty() && style.blank.is_none() {
            return None;
        }
        Some(GridRewrite {
            old_puzzle: batch.puzzle(self.record).ok()?,
            new_puzzle: self.puzzle()?,
            symmetry: table.symmetries.get(self.index),
            blank: style.blank,
            usual_blank: schema.blank,
        })
    }

    /// Visits the fields of the record. Returns false if it has none.
    pub fn fields(&self, visit: &mut dyn FnMut(Field<'_>)) -> bool {
        self.view.originals.fields(self.view.batch, self.record, self.rewrite().as_ref(), visit)
    }

    /// The text around the puzzle, which is empty for most records.
    pub fn label(&self) -> Vec<u8> {
        let reader = self.view.schema.reader.as_ref();
        let mut label = reader.map_or_else(Vec::new, |reader| reader.label(self.original()));
        self.rewrite().inspect(|rewrite| rewrite.apply(&mut label));
        label
    }

    /// The puzzle's 81 cells as they were read, unless they are to change.
    #[inline(always)]
    pub fn spelled(&self, puzzle: &Grid) -> [u8; CELLS] {
        match <[u8; CELLS]>::try_from(self.original().puzzle()) {
            Ok(text)
                if self.rewrite().is_none()
                    && cells::is_cell(text[0])
                    && cells::is_cell(text[1]) =>
            {
                text
            }
            _ => puzzle.text(self.blank()),
        }
    }

    /// The blank that is asked for, or else the one that this record uses.
    pub fn blank(&self) -> u8 {
        let BatchView { schema, style, .. } = self.view;
        let own = || self.original().puzzle().iter().copied().find(|&byte| cells::is_blank(byte));
        style.blank.or_else(|| schema.keeps_spelling.then(own)?).unwrap_or(schema.blank)
    }

    /// Writes a value as plain text.
    #[inline(always)]
    pub fn push_value(&self, out: &mut Vec<u8>, value: Value<'_>) {
        match value {
            Value::Absent => {}
            Value::Grid(grid) => cells::push(out, grid, self.view.style.blank.unwrap_or(b'.')),
            Value::Number(number) | Value::AtLeast(number) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
                out.extend(matches!(value, Value::AtLeast(_)).then_some(b'+'));
            }
            Value::Word(word) => out.extend_from_slice(word.as_bytes()),
            Value::Failure(verdict) => {
                out.extend_from_slice(self.view.style.failure_text(verdict).as_bytes());
            }
        }
    }
}
