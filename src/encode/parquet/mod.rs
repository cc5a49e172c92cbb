//! The encoder for Parquet: the input's columns, then the results.
//!
//! A Parquet file cannot be written in pieces that are joined. So workers encode their rows as Arrow
//! streams, which cost little more than a copy, and the calling thread packs those into the file.

mod fields;
mod pack;
mod results;
mod steps;

use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch, UInt32Array};
use arrow_ipc::writer::StreamWriter;
use arrow_schema::{DataType, Field, FieldRef, Fields, SchemaRef};

use self::fields::TextFields;
use self::pack::ParquetPacker;
use super::{Encoder, OutputBuffer, Packer};
use crate::batch::Table;
use crate::error::InputError;
use crate::format::parquet::{Columns, rewritten};
use crate::format::{BatchView, Frame, OutputRow, Schema};

/// About how many bytes of rows are handled at a time, and the most rows.
const PIECE: usize = 1 << 20;
const PIECE_ROWS: usize = 1 << 10;

pub struct ParquetEncoder {
    /// The output's columns, in the types in which they are written and in those that it declares.
    plain: SchemaRef,
    declared: SchemaRef,
    /// About how many bytes a row of the input takes, if the input knows.
    row_size: Option<usize>,
    /// Whether rows are copied as they are, whatever the style says.
    is_verbatim: bool,
    text_fields: TextFields,
    frame: Frame,
}

impl ParquetEncoder {
    pub fn new(is_verbatim: bool, schema: &Schema, table: &Table<'_>) -> Self {
        let field = |name: String, kind| Arc::new(Field::new(name, kind, true));
        let appended = table.columns.iter().filter(|_| !is_verbatim);
        let appended: Vec<FieldRef> = appended
            .map(|(name, column)| field(schema.free_name(name), results::data_type(column)))
            .collect();
        let extended = |inherited: &arrow_schema::Schema| {
            let fields: Fields = inherited.fields().iter().chain(&appended).cloned().collect();
            Arc::new(arrow_schema::Schema::new_with_metadata(fields, inherited.metadata().clone()))
        };
        let columns = schema.stored_as::<Columns>();
        let names: Vec<String> = appended.iter().map(|field| field.name().clone()).collect();
        let text_fields = TextFields::new(schema, &names);
        let strings = text_fields.names(schema).map(|name| field(name.clone(), DataType::Utf8));
        let strings = arrow_schema::Schema::new(strings.collect::<Fields>());
        Self {
            plain: extended(columns.map_or(&strings, |columns| &columns.plain)),
            declared: extended(columns.map_or(&strings, |columns| &columns.declared)),
            row_size: columns.map(|columns| columns.row_size),
            is_verbatim,
            text_fields,
            frame: Frame::default(),
        }
    }

    fn arrays(
        &self,
        view: &BatchView<'_>,
        rows: &[OutputRow<'_>],
    ) -> Result<Vec<ArrayRef>, InputError> {
        let records: UInt32Array = rows.iter().map(|row| row.record() as u32).collect();
        let mut arrays = match &view.batch.typed_rows {
            Some(input) if self.is_verbatim => {
                return Ok(arrow_select::take::take_arrays(input.columns(), &records, None)?);
            }
            Some(input) => {
                let rewrites: Vec<_> = rows.iter().map(OutputRow::rewrite).collect();
                let changed = |column| rewritten(column, &records, &rewrites);
                input.columns().iter().map(changed).collect::<Result<_, _>>()?
            }
            None => self.text_fields.arrays(rows)?,
        };
        let columns = view.table.columns.iter().enumerate();
        arrays.extend(columns.map(|(index, (_, column))| results::array(column, index, rows)));
        Ok(arrays)
    }
}

/// How many rows of this size are handled at a time.
fn piece_rows(row_size: usize) -> usize {
    (PIECE / row_size.max(1)).clamp(1, PIECE_ROWS)
}

impl Encoder for ParquetEncoder {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn shows_stored(&self) -> bool {
        self.text_fields.solution.is_some()
    }

    fn for_input(&self, schema: &Schema, table: &Table<'_>) -> Option<Box<dyn Encoder>> {
        let next = Self::new(self.is_verbatim, schema, table);
        let (ours, theirs) = (self.plain.fields(), next.plain.fields());
        let takes = |(ours, theirs): (&FieldRef, &FieldRef)| {
            ours.name() == theirs.name()
                && ours.data_type() == theirs.data_type()
                && (ours.is_nullable() || !theirs.is_nullable())
        };
        let fits = ours.len() == theirs.len() && ours.iter().zip(theirs).all(takes);
        fits.then(|| Box::new(Self { plain: self.plain.clone(), ..next }) as Box<dyn Encoder>)
    }

    fn encode(
        &self,
        view: &BatchView<'_>,
        first: usize,
        out: &mut OutputBuffer,
    ) -> Result<usize, InputError> {
        let step = piece_rows(self.row_size.unwrap_or(view.text.len() / view.batch.len().max(1)));
        let mut next = first;
        while next < view.table.rows.len() && out.bytes.len() < OutputBuffer::FULL {
            let rows: Vec<_> =
                (next..view.table.rows.len()).take(step).map(|index| view.row(index)).collect();
            let piece = RecordBatch::try_new(self.plain.clone(), self.arrays(view, &rows)?)?;
            let mut stream = StreamWriter::try_new(&mut out.bytes, &self.plain)?;
            stream.write(&piece)?;
            stream.finish()?;
            out.rows += rows.len() as u64;
            next += rows.len();
        }
        Ok(next)
    }

    fn packer(&self) -> std::io::Result<Option<Box<dyn Packer>>> {
        let step = piece_rows(self.row_size.unwrap_or(0));
        Ok(Some(Box::new(ParquetPacker::new(&self.plain, &self.declared, step)?)))
    }
}
