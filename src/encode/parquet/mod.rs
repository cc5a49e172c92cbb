//! The encoder for Parquet: the input's columns, then the results.
//!
//! The bytes of a Parquet file depend on where its row groups end. So workers give their rows as
//! arrays, the calling thread gathers those into row groups of one size, and the pool encodes them.

mod column;
mod fields;
mod huffman;
mod pack;
mod results;
mod size;
mod steps;
mod strings;

use std::io;
use std::sync::Arc;

use arrow_array::{ArrayRef, Int64Array, RecordBatch, UInt32Array};
use arrow_schema::{Field, SchemaRef};
use parquet::errors::ParquetError;

use self::fields::TextFields;
use self::pack::ParquetPacker;
use self::size::size_of_rows;
use super::{Encoder, OutputBuffer, Packer};
use crate::batch::Table;
use crate::error::InputError;
use crate::format::parquet::{RangeIndex, TableType, conform, rewritten};
use crate::format::{BatchView, Frame, Origin, OutputRow, Schema};
use crate::message::Warnings;
use crate::threads::Threads;

/// About how many bytes of rows are handled at a time. The first few rows show how many that are.
const PIECE: usize = 1 << 20;
const FIRST_ROWS: usize = 16;

pub struct ParquetEncoder {
    output: Arc<OutputTable>,
    /// For an input that is no Parquet file.
    text_fields: TextFields,
    /// The input's own index.
    index: RangeIndex,
    frame: Frame,
}

/// What the encoders of all inputs share.
struct OutputTable {
    /// The columns of the inputs.
    inherited: TableType,
    /// The same, then the results, and then the index if it needs a column.
    whole: TableType,
    plain: SchemaRef,
    has_index: bool,
    /// Whether rows are copied as they are, whatever the style says.
    is_verbatim: bool,
}

impl ParquetEncoder {
    /// With `keeps_rows`, the output has the rows of one whole input, each in its place.
    pub fn new(
        is_verbatim: bool,
        keeps_rows: bool,
        schema: &Schema,
        table: &Table<'_>,
    ) -> Result<Self, ParquetError> {
        let appended = result_fields(is_verbatim, schema, table);
        let text_fields = TextFields::new(schema, &appended);
        let inherited = table_of(schema, &text_fields)?;
        let mut whole = inherited.clone();
        appended.into_iter().try_for_each(|field| whole.append(field))?;
        let index = inherited.range_index.clone().filter(|_| !keeps_rows);
        index.iter().try_for_each(|index| whole.append_index(index))?;
        let has_index = index.is_some();
        let output =
            OutputTable { plain: whole.plain()?, inherited, whole, has_index, is_verbatim };
        let index = index.unwrap_or(RangeIndex::ROW_NUMBERS);
        Ok(Self { output: Arc::new(output), text_fields, index, frame: Frame::default() })
    }

    /// The encoder for another input. The error tells why its columns do not fit.
    fn following(&self, schema: &Schema, table: &Table<'_>) -> Result<Self, String> {
        let text_fields =
            TextFields::new(schema, &result_fields(self.output.is_verbatim, schema, table));
        let part = table_of(schema, &text_fields).map_err(|error| error.to_string())?;
        self.output.inherited.admit(&part)?;
        if part.range_index.is_some() && !self.output.has_index {
            return Err("it has an index for pandas".into());
        }
        let index = part.range_index.unwrap_or(RangeIndex::ROW_NUMBERS);
        Ok(Self { output: Arc::clone(&self.output), text_fields, index, frame: Frame::default() })
    }

    fn piece(
        &self,
        view: &BatchView<'_>,
        rows: &[OutputRow<'_>],
    ) -> Result<RecordBatch, InputError> {
        let OutputTable { ref plain, has_index, is_verbatim, .. } = *self.output;
        let mut arrays = match &view.batch.typed_rows {
            Some(input) => inherited_arrays(input, view, rows, is_verbatim)?,
            None => self.text_fields.arrays(rows)?,
        };
        for (index, (_, column)) in view.table.columns.iter().enumerate().filter(|_| !is_verbatim) {
            arrays.push(results::array(column, index, rows)?);
        }
        if has_index {
            let labels = rows.iter().map(|row| self.index.value(view.batch.position(row.record())));
            arrays.push(Arc::new(Int64Array::from_iter_values(labels)));
        }
        let arrays = arrays
            .iter()
            .zip(plain.fields())
            .map(|(array, field)| conform(array, field.data_type()));
        Ok(RecordBatch::try_new(plain.clone(), arrays.collect::<Result<_, _>>()?)?)
    }
}

fn result_fields(is_verbatim: bool, schema: &Schema, table: &Table<'_>) -> Vec<Field> {
    let columns = table.columns.iter().filter(|_| !is_verbatim);
    columns
        .map(|(name, column)| Field::new(schema.free_name(name), results::data_type(column), true))
        .collect()
}

/// The table of a Parquet input, or a column of strings for each field of any other.
fn table_of(schema: &Schema, text_fields: &TextFields) -> Result<TableType, ParquetError> {
    match &schema.origin {
        Origin::Parquet(columns) => Ok(columns.table.clone()),
        _ => TableType::of_strings(text_fields.names(schema)),
    }
}

/// The input's columns in some rows.
fn inherited_arrays(
    input: &RecordBatch,
    view: &BatchView<'_>,
    rows: &[OutputRow<'_>],
    is_verbatim: bool,
) -> Result<Vec<ArrayRef>, InputError> {
    let records: UInt32Array = rows.iter().map(|row| row.record() as u32).collect();
    let changes_grids = view.changes_grids() && !is_verbatim;
    let is_run = records.values().windows(2).all(|pair| pair[0] + 1 == pair[1]);
    // A slice keeps all of the input's rows in memory, so it serves only where most are written.
    if !changes_grids && is_run && 2 * view.table.rows.len() >= input.num_rows() {
        return Ok(input.slice(rows[0].record(), rows.len()).columns().to_vec());
    }
    let rewrites: Vec<_> = rows.iter().filter(|_| changes_grids).map(OutputRow::rewrite).collect();
    let columns = input.schema_ref().fields().iter().zip(input.columns());
    columns.map(|(field, column)| rewritten(field, column, &records, &rewrites)).collect()
}

impl Encoder for ParquetEncoder {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn shows_stored(&self) -> bool {
        self.text_fields.solution.is_some()
    }

    fn for_input(&self, schema: &Schema, table: &Table<'_>) -> Option<Box<dyn Encoder>> {
        Some(Box::new(self.following(schema, table).ok()?))
    }

    fn misfit(&self, schema: &Schema, table: &Table<'_>) -> Option<String> {
        self.following(schema, table).err()
    }

    fn encode(
        &self,
        view: &BatchView<'_>,
        first: usize,
        out: &mut OutputBuffer,
    ) -> Result<usize, InputError> {
        let (mut next, mut step) = (first, FIRST_ROWS);
        while next < view.table.rows.len() && out.size() < OutputBuffer::FULL {
            let rows: Vec<_> =
                (next..view.table.rows.len()).take(step).map(|index| view.row(index)).collect();
            let piece = self.piece(view, &rows)?;
            let size = size_of_rows(&piece, 0..rows.len());
            out.typed_rows.push(piece);
            out.typed_size += size;
            out.rows += rows.len() as u64;
            next += rows.len();
            step = (rows.len() * PIECE / size.max(1)).max(1);
        }
        Ok(next)
    }

    fn warnings(&self) -> Warnings {
        self.output.whole.losses.clone()
    }

    fn packer<'a>(&self, threads: &'a Threads) -> io::Result<Option<Box<dyn Packer + 'a>>> {
        let OutputTable { whole, plain, .. } = &*self.output;
        Ok(Some(Box::new(ParquetPacker::new(whole.clone(), plain.clone(), threads)?)))
    }
}
