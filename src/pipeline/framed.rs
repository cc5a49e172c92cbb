//! An output of rows, with the count, header and separators around them.

use std::sync::Arc;

use super::table_output::LAYOUT;
use super::{RowCount, TableOutput};
use crate::batch::Table;
use crate::encode::{self, Encoder, OutputBuffer, Packer};
use crate::error::Error;
use crate::format::{Layout, difference_in_names};
use crate::input::Input;
use crate::message::{Setting, Warnings};
use crate::output::Sink;
use crate::source::{Description, Source};
use crate::threads::Threads;

pub struct FramedOutput<'a> {
    pub plan: TableOutput<'a>,
    pub sink: Sink<'a>,
    pub notes: Vec<String>,
    /// The layout that it has, once it has begun.
    pub layout: Option<Layout>,
    /// The encoder and the name of the first input, which decides the layout.
    first: Option<(Arc<dyn Encoder>, String)>,
    /// The names of its fields, if it has any.
    first_names: Option<Vec<String>>,
    packer: Option<Box<dyn Packer + 'a>>,
    threads: &'a Threads,
    /// The count that stands at the top, if it could be known beforehand.
    promised: Option<u64>,
    rows: u64,
    /// Whether a row stands before the next, perhaps in the output of an earlier shard.
    follows_row: bool,
}

impl<'a> FramedOutput<'a> {
    pub const fn new(plan: TableOutput<'a>, sink: Sink<'a>, threads: &'a Threads) -> Self {
        Self {
            plan,
            sink,
            notes: Vec::new(),
            layout: None,
            first: None,
            first_names: None,
            packer: None,
            threads,
            promised: None,
            rows: 0,
            follows_row: false,
        }
    }

    pub const fn has_begun(&self) -> bool {
        self.first.is_some()
    }

    /// The encoder for the records of an input, which may be the only one of the run, or be followed
    /// by `later` ones.
    pub fn encoder(
        &mut self,
        source: &dyn Source<'_>,
        is_only: bool,
        later: &[Input],
        table: &Table<'_>,
    ) -> Result<Arc<dyn Encoder>, Error> {
        let Description { name, schema, continuation, .. } = source.description();
        if let Some((encoder, first)) = &self.first {
            let output = &self.sink.name;
            return encoder.for_input(schema, table).map(Arc::from).ok_or_else(|| {
                let first_names = self.first_names.as_ref().filter(|_| schema.has_fields);
                let how = encoder.misfit(schema, table).or_else(|| difference_in_names(first_names?, &schema.names));
                let how = how.map_or(String::new(), |how| format!(": {how}"));
                Error::format(name, format_args!(
                    "its layout or header differs from that of {first}, so {output} cannot carry the fields of both{how}"
                ))
            });
        }
        let layout = self.plan.layout(schema.layout, self.sink.is_terminal)?;
        self.notes = self.plan.notes(layout, schema.format, table.has_answer);
        self.layout = Some(layout.unwrap_or(schema.layout));
        let has_parts = layout.unwrap_or(schema.layout) == Layout::Parquet && !later.is_empty();
        let widened = if has_parts { source.widened(later)? } else { None };
        let keeps_rows =
            self.plan.rows == RowCount::OnePerRecord && is_only && continuation.is_none();
        let whole_schema = widened.as_ref().unwrap_or(schema);
        let encoder: Arc<dyn Encoder> =
            encode::new(layout, whole_schema, table, keeps_rows, self.plan.rules)?.into();
        self.begin(&*encoder, source, is_only, layout.unwrap_or(schema.layout).is_binary())?;
        self.packer =
            encoder.packer(self.threads).map_err(|error| Error::io(&self.sink.name, error))?;
        if let Some(page) = self.packer.as_ref().filter(|_| layout == Some(Layout::Html))
            && let Some(rows) = self.known_rows(source, is_only)?
        {
            page.expect(rows, &self.sink)?;
        }
        self.first_names = schema.has_fields.then(|| schema.names.clone());
        self.first = Some((Arc::clone(&encoder), name.clone()));
        // The input's own encoder follows the one for all parts, as those of the later inputs do.
        if widened.is_some() { self.encoder(source, is_only, later, table) } else { Ok(encoder) }
    }

    /// How many rows there will be, if that can be found out cheaply.
    fn known_rows(&self, source: &dyn Source<'_>, is_only: bool) -> Result<Option<u64>, Error> {
        let is_whole = is_only && source.description().continuation.is_none();
        match self.plan.rows {
            RowCount::OnePerRecord if is_whole => source.count(),
            RowCount::Exactly(count) => Ok(Some(count)),
            _ => Ok(None),
        }
    }

    /// Writes what comes before the rows, or holds them back until they are counted.
    fn begin(
        &mut self,
        encoder: &dyn Encoder,
        source: &dyn Source<'_>,
        is_only: bool,
        is_binary: bool,
    ) -> Result<(), Error> {
        let frame = encoder.frame();
        let continuation = source.description().continuation;
        // Binary files cannot be joined, so each shard writes a whole one.
        if let Some(continuation) = continuation.filter(|_| !is_binary) {
            if frame.count.is_some() || !frame.footer.is_empty() {
                return Err(Error::usage(format!(
                    "this layout starts with a count or a bracket, so its shards cannot be joined; choose another with {LAYOUT}",
                )));
            }
            self.follows_row = continuation.follows_records;
            return self.sink.write(if continuation.is_first { &frame.header } else { b"" });
        }
        if let Some(spell_count) = &frame.count {
            if self.plan.rows == RowCount::Endless {
                return Err(Error::usage(format!(
                    "this layout starts with a count, which {} may never reach; set a limit or choose another layout with {LAYOUT}",
                    Setting("limit").of(0)
                )));
            }
            // Counting a plain file is much quicker than holding the output back.
            self.promised = self.known_rows(source, is_only)?;
            match self.promised {
                Some(count) => self.sink.write(&spell_count(count))?,
                None => self.sink.hold(),
            }
        }
        self.sink.write(&frame.header)
    }

    pub fn write(&mut self, buffer: &OutputBuffer) -> Result<(), Error> {
        let Some((encoder, _)) = self.first.as_ref().filter(|_| buffer.rows > 0) else {
            return Ok(());
        };
        let dropped = if self.follows_row { 0 } else { encoder.frame().separator.len() };
        self.rows += buffer.rows;
        self.follows_row = true;
        match &mut self.packer {
            Some(packer) => packer.pack(buffer, &mut self.sink),
            None => self.sink.write(&buffer.bytes[dropped..]),
        }
    }

    /// Writes what comes after the rows, and the count if it had to wait for them. Returns what
    /// the whole output gives reason to warn of.
    pub fn end(&mut self) -> Result<Warnings, Error> {
        let Some((encoder, input)) = &self.first else { return Ok(Warnings::default()) };
        if self.promised.is_some_and(|promised| promised != self.rows) {
            return Err(Error::format(input, "the input changed while it was read"));
        }
        let warnings =
            self.packer.take().map(|packer| packer.finish(&mut self.sink)).transpose()?;
        let frame = encoder.frame();
        self.sink.write(frame.footer)?;
        if let Some(spell_count) = &frame.count {
            self.sink.release(&spell_count(self.rows))?;
        }
        Ok(warnings.unwrap_or_default())
    }
}
