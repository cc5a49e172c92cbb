//! A row of results together with the record that it is about, as writers see it.

use super::json;
use super::layout::Style;
use super::record::{Field, RecordText};
use super::rewrite::GridRewrite;
use super::schema::{Origin, Schema};
use super::steps;
use crate::batch::{Batch, Table, Value};
use crate::error::InputError;
use crate::grids::OwnedGrid;
use crate::message::Setting;
use crate::scan::{Symbols, line, packed};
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
}

impl BatchView<'_> {
    /// Whether the grids in the records are written otherwise than they were read.
    #[inline(always)]
    pub const fn changes_grids(&self) -> bool {
        !self.table.puzzles.is_empty() || self.style.blank.is_some() || self.style.symbols.is_some()
    }

    /// The symbols to write.
    #[inline(always)]
    pub fn symbols(&self) -> &Symbols {
        self.style.symbols.as_ref().unwrap_or(&self.schema.notation.symbols)
    }

    /// Fails if the symbols are too few for the grids, or one of them is the blank that is asked for.
    pub fn check_symbols(&self) -> Result<(), InputError> {
        let (shape, symbols) = (self.schema.shape(), self.symbols());
        let reason = match self.style.blank.filter(|&blank| symbols.has(blank, shape.size())) {
            _ if symbols.first(shape.size()).is_none() => {
                format!("{} has too few digits for {shape}", Setting("write_symbols"))
            }
            Some(blank) => format!(
                "{} is also a digit of these grids; choose another blank",
                Setting("blank").of(char::from(blank))
            ),
            None => return Ok(()),
        };
        Err(InputError::whole(reason))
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

    /// The cells of the puzzle to write, or `None` for a malformed record.
    #[inline(always)]
    pub fn cells(&self) -> Option<&'a [u8]> {
        let read = self.view.batch.cells(self.record).ok()?;
        Some(self.view.table.puzzles.get(self.index).unwrap_or(read))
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
            notation: &schema.notation,
            old_puzzle: batch.cells(self.record).ok()?,
            new_puzzle: self.cells()?,
            symmetry: table.symmetries.get(self.index),
            blank: style.blank,
            symbols: style.symbols.as_ref(),
            usual_blank: schema.blank,
        })
    }

    /// Visits the fields of the record, with their grids rewritten. Returns false if it has none.
    pub fn fields(&self, visit: &mut dyn FnMut(Field<'_>)) -> bool {
        self.fields_with(self.rewrite().as_ref(), visit)
    }

    /// The same under another rewrite, or none.
    pub fn fields_with(
        &self,
        rewrite: Option<&GridRewrite<'_>>,
        visit: &mut dyn FnMut(Field<'_>),
    ) -> bool {
        match self.view.schema {
            #[cfg(feature = "parquet")]
            Schema { origin: Origin::Parquet(columns), .. } => {
                columns.visit_fields(self.view.batch, self.record, rewrite.copied(), visit);
                true
            }
            Schema { origin: Origin::Npy(_), has_fields: true, .. }
            | Schema { alternates: true, .. } => self.visit_pair(rewrite, visit),
            Schema { reader: Some(reader), .. } => reader.fields(self.original(), rewrite, visit),
            _ => false,
        }
    }

    /// The fields of a puzzle that comes with its solution, in text or in an array: the two grids,
    /// and the label.
    fn visit_pair(
        &self,
        rewrite: Option<&GridRewrite<'_>>,
        visit: &mut dyn FnMut(Field<'_>),
    ) -> bool {
        let (record, schema) = (self.original(), self.view.schema);
        let in_text =
            || Some(schema.reader.as_ref()?.parse_stored(record.at(record.placement.stored?)));
        let stored = self.view.batch.stored(self.record).map(|stored| stored.map(OwnedGrid::from));
        if self.cells().is_none() {
            return false;
        }
        let mut text = Vec::new();
        self.push_puzzle(&mut text);
        visit(Field::Text(0, &text));
        text.clear();
        match stored.or_else(in_text) {
            Some(Ok(grid)) => {
                let image = rewrite.map(|rewrite| rewrite.image(&grid));
                self.push_value(&mut text, Value::Grid(image.as_ref().unwrap_or(&grid)));
            }
            Some(Err(_)) => text.extend(line::INVALID.as_bytes()),
            None => {}
        }
        visit(Field::Text(1, &text));
        let label = self.text_around(rewrite);
        if schema.names.len() > 2 && !label.is_empty() {
            visit(Field::Text(2, &label));
        }
        true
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
        match name {
            b"label" if found.is_empty() => return self.label(),
            _ if !has_fields => self.push_puzzle(&mut found),
            _ => {}
        }
        found
    }

    /// The text around the puzzle that is in no field. It is empty for most records.
    pub fn label(&self) -> Vec<u8> {
        self.label_with(self.rewrite().as_ref())
    }

    /// The same under another rewrite, or none.
    pub fn label_with(&self, rewrite: Option<&GridRewrite<'_>>) -> Vec<u8> {
        if self.view.schema.alternates { Vec::new() } else { self.text_around(rewrite) }
    }

    fn text_around(&self, rewrite: Option<&GridRewrite<'_>>) -> Vec<u8> {
        let reader = self.view.schema.reader.as_ref();
        let label = reader.map_or_else(Vec::new, |reader| reader.label(self.original()));
        rewrite.filter(|_| !label.is_empty()).map(|rewrite| rewrite.apply(&label)).unwrap_or(label)
    }

    /// Writes the puzzle with a character for each cell, as it was read unless it is to change. A
    /// malformed record writes nothing.
    #[inline(always)]
    pub fn push_puzzle(&self, out: &mut Vec<u8>) {
        let (text, notation) = (self.original().puzzle(), &self.view.schema.notation);
        let Some(puzzle) = self.cells() else { return };
        if let Some(pencilmarks) = self.view.batch.pencilmarks() {
            let blank = [self.blank()];
            let text = pencilmarks[self.record].to_string();
            out.extend(text.replace('.', str::from_utf8(&blank).unwrap_or(".")).as_bytes());
        } else if text.len() == puzzle.len()
            && !self.view.changes_grids()
            && notation.is_cell(text[0])
            && notation.is_cell(text[1])
            && !text.contains(&b' ')
        {
            out.extend_from_slice(text);
        } else {
            packed::push(out, puzzle, self.view.symbols(), self.blank());
        }
    }

    /// The blank that is asked for, or else the one that this record uses.
    pub fn blank(&self) -> u8 {
        let BatchView { schema, style, .. } = self.view;
        let own = || schema.notation.first_blank(self.original().puzzle());
        let blank =
            style.blank.or_else(|| schema.keeps_spelling.then(own)?).unwrap_or(schema.blank);
        self.view.symbols().free_blank(blank, schema.notation.size())
    }

    /// Writes a value as plain text.
    #[inline(always)]
    pub fn push_value(&self, out: &mut Vec<u8>, value: Value<'_>) {
        match value {
            Value::Absent | Value::Score(None) | Value::Steps(None) => {}
            Value::Steps(Some(explanation)) => steps::push_json(out, explanation),
            Value::Grid(grid) => {
                packed::push(out, grid, self.view.symbols(), self.view.style.blank.unwrap_or(b'.'))
            }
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
