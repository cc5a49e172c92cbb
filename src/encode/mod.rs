//! Turning tables of results into the bytes of an output. Nothing here knows a command.

mod html;
mod npy;
#[cfg(feature = "parquet")]
mod parquet;
mod text;
mod transcript;

use std::io;

pub use self::html::{BadRecords, ReportPage, ReportRow};
use self::html::{Entry, HtmlEncoder};
use self::npy::NpyEncoder;
use self::text::TextEncoder;
use self::transcript::TranscriptEncoder;
use crate::batch::Table;
use crate::error::{Error, InputError};
use crate::format::{BatchView, Frame, Layout, Origin, OutputRow, Schema};
use crate::message::Warnings;
use crate::output::Sink;
use crate::rules::Rules;
use crate::threads::Threads;

/// Rows on their way to one output. Its memory is reused.
#[derive(Default)]
pub struct OutputBuffer {
    pub bytes: Vec<u8>,
    /// The rows of a Parquet output, which stay arrays until they are packed.
    #[cfg(feature = "parquet")]
    typed_rows: Vec<arrow_array::RecordBatch>,
    /// The rows of a page, which are numbered when they are packed.
    entries: Vec<Entry>,
    /// How many bytes the rows take that are not in `bytes`.
    typed_size: usize,
    pub rows: u64,
    /// What the encoder has to warn of. The run tells each once, after the name of the output.
    pub warnings: Warnings,
}

impl OutputBuffer {
    /// Work pauses once this much waits to be written.
    pub const FULL: usize = 4 << 20;

    /// How many bytes its rows take.
    pub const fn size(&self) -> usize {
        self.bytes.len() + self.typed_size
    }

    /// Appends the rows from `first` on, each after the frame's separator, until it is full. Returns
    /// the first row that is left. Each caller gets its own copy of the loop, with `push` inlined.
    #[inline(always)]
    fn push_rows(
        &mut self,
        view: &BatchView<'_>,
        first: usize,
        frame: &Frame,
        push: impl Fn(&mut Vec<u8>, OutputRow<'_>),
    ) -> usize {
        let mut next = first;
        while next < view.table.rows.len() && self.bytes.len() < Self::FULL {
            if !frame.separator.is_empty() {
                self.bytes.extend_from_slice(frame.separator);
            }
            push(&mut self.bytes, view.row(next));
            next += 1;
        }
        self.rows += (next - first) as u64;
        next
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        #[cfg(feature = "parquet")]
        self.typed_rows.clear();
        self.entries.clear();
        self.typed_size = 0;
        self.rows = 0;
    }
}

/// Encodes the results for the records of one input, on any thread.
pub trait Encoder: Send + Sync {
    fn frame(&self) -> &Frame;

    /// Whether it shows the solutions that records store, so that they must be read.
    fn shows_stored(&self) -> bool;

    /// Whether it writes the other fields of a record beside its grids.
    fn shows_fields(&self) -> bool {
        true
    }

    /// The encoder for a later input of the same output, unless that input's fields do not fit.
    fn for_input(&self, schema: &Schema, table: &Table<'_>) -> Option<Box<dyn Encoder>>;

    /// How the fields of such an input differ, if it can tell.
    fn misfit(&self, _schema: &Schema, _table: &Table<'_>) -> Option<String> {
        None
    }

    /// Appends the rows from `first` on, until the buffer is full. Returns the first row that is left.
    fn encode(
        &self,
        view: &BatchView<'_>,
        first: usize,
        out: &mut OutputBuffer,
    ) -> Result<usize, InputError>;

    /// What it can warn of before it has seen a row.
    fn warnings(&self) -> Warnings {
        Warnings::default()
    }

    /// What makes a file of the encoded rows, unless they are written as they are.
    fn packer<'a>(&self, _threads: &'a Threads) -> io::Result<Option<Box<dyn Packer + 'a>>> {
        Ok(None)
    }
}

/// The last step of a format whose rows cannot be encoded apart. It gets all of an output's encoded
/// rows in order, on the calling thread.
pub trait Packer {
    /// Fails if the file cannot take so many rows. It is told before the first, if it can be.
    fn expect(&self, _rows: u64, _sink: &Sink<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// Takes some rows, and writes as much of the file as is ready.
    fn pack(&mut self, buffer: &OutputBuffer, sink: &mut Sink<'_>) -> Result<(), Error>;

    /// Writes the rest of the file. Returns what it has to warn of.
    fn finish(self: Box<Self>, sink: &mut Sink<'_>) -> Result<Warnings, Error>;
}

/// The encoder for a layout, given the output's first input and a table that may have no rows.
/// `None` copies records verbatim. With `keeps_rows`, the output has the records of one whole
/// input, each in its place. A page shows the `rules`.
#[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
pub fn new(
    layout: Option<Layout>,
    schema: &Schema,
    table: &Table<'_>,
    keeps_rows: bool,
    rules: Rules,
) -> Result<Box<dyn Encoder>, Error> {
    if let (None, Origin::Npy(header)) = (layout, &schema.origin) {
        return Ok(Box::new(NpyEncoder::verbatim(header)));
    }
    Ok(match layout.or(schema.reader.is_none().then_some(schema.layout)) {
        Some(Layout::Html) => Box::new(HtmlEncoder::new(schema, table, rules)?),
        Some(Layout::Npy) => Box::new(NpyEncoder::new(schema, table)),
        #[cfg(feature = "parquet")]
        Some(Layout::Parquet) => {
            let encoder = parquet::ParquetEncoder::new(layout.is_none(), keeps_rows, schema, table);
            Box::new(
                encoder.map_err(|error| Error::format("the columns cannot be written", error))?,
            )
        }
        #[cfg(not(feature = "parquet"))]
        Some(Layout::Parquet) => return Err(Error::usage(crate::format::WITHOUT_PARQUET)),
        Some(layout) if table.explanations().is_some() && layout.with_fields() != Some(layout) => {
            Box::new(TranscriptEncoder::new(layout != Layout::Lines))
        }
        layout => Box::new(TextEncoder::new(layout, schema, table)?),
    })
}
