//! An output of rows, with the count, header and separators around them.

use std::sync::Arc;

use crate::batch::Table;
use crate::encode::{self, Encoder, OutputBuffer, Packer};
use crate::error::Error;
use crate::format::{Layout, Style};
use crate::output::{Output, Sink};
use crate::source::{Description, Source};

/// How many rows an output will have, which matters where their count comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowCount {
    OnePerRecord,
    Exactly(u64),
    Unknown,
    /// There may be no end to them.
    Endless,
}

/// Gives the layout for a style without one, from the layout that mirrors the first input. `None`
/// copies records verbatim.
pub type DefaultLayout = fn(Layout) -> Option<Layout>;

/// Where one of a job's tables goes, and how it looks there.
pub struct TableOutput<'a> {
    pub output: Output<'a>,
    /// The table's index among those of the job.
    pub table: usize,
    pub style: Style,
    pub default_layout: DefaultLayout,
    pub rows: RowCount,
}

pub struct FramedOutput<'a> {
    pub plan: TableOutput<'a>,
    pub sink: Sink<'a>,
    pub notes: Vec<String>,
    /// The encoder and the name of the first input, which decides the layout.
    first: Option<(Arc<dyn Encoder>, String)>,
    packer: Option<Box<dyn Packer>>,
    /// The count that stands at the top, if it could be known beforehand.
    promised: Option<u64>,
    rows: u64,
    /// Whether a row stands before the next, perhaps in the output of an earlier shard.
    follows_row: bool,
}

impl<'a> FramedOutput<'a> {
    pub const fn new(plan: TableOutput<'a>, sink: Sink<'a>) -> Self {
        Self {
            plan,
            sink,
            notes: Vec::new(),
            first: None,
            packer: None,
            promised: None,
            rows: 0,
            follows_row: false,
        }
    }

    pub const fn has_begun(&self) -> bool {
        self.first.is_some()
    }

    /// The encoder for the records of an input, which may be the only one of the run.
    pub fn encoder(
        &mut self,
        source: &dyn Source<'_>,
        is_only: bool,
        table: &Table<'_>,
    ) -> Result<Arc<dyn Encoder>, Error> {
        let Description { name, schema, .. } = source.description();
        if let Some((encoder, first)) = &self.first {
            let output = &self.sink.name;
            let reason = format!(
                "its layout or header differs from that of {first}, so {output} cannot carry the fields of both"
            );
            return encoder
                .for_input(schema, table)
                .map(Arc::from)
                .ok_or_else(|| Error::format(name, reason));
        }
        let layout = self.layout(schema.layout)?;
        self.take_notes(layout, schema.format, table.has_answer);
        let encoder: Arc<dyn Encoder> = encode::new(layout, schema, table)?.into();
        self.begin(&*encoder, source, is_only, layout.unwrap_or(schema.layout).is_binary())?;
        self.packer = encoder.packer().map_err(|error| Error::io(&self.sink.name, error))?;
        self.first = Some((Arc::clone(&encoder), name.clone()));
        Ok(encoder)
    }

    /// The layout to write, given the one that mirrors the input. `None` copies records verbatim.
    ///
    /// The name of a binary format chooses it. Binary data goes to no terminal, and to a file that is
    /// named as text only if the style asks for that.
    fn layout(&self, mirror: Layout) -> Result<Option<Layout>, Error> {
        let Sink { name, is_terminal, .. } = &self.sink;
        let extension = self.plan.output.extension().unwrap_or_default();
        let default = (self.plan.default_layout)(mirror);
        let as_text = |text: Layout| Some((self.plan.default_layout)(text).unwrap_or(text));
        let layout = match (self.plan.style.layout, Layout::of_extension(&extension)) {
            (Some(asked), Some(named)) if asked != named => {
                let (asked, named) = (asked.name(), named.name());
                return Err(Error::usage(format!(
                    "{name} is named as {named}, but --to says {asked}"
                )));
            }
            (Some(asked), _) => Some(asked),
            (None, Some(named)) if named == mirror && default.is_none() => None,
            (None, Some(named)) => Some(named),
            (None, None) if !mirror.is_binary() => default,
            (None, None) => match extension.as_str() {
                "csv" => Some(Layout::Csv),
                "json" | "jsonl" => Some(Layout::Jsonl),
                "txt" => as_text(Layout::Lines),
                _ if *is_terminal => as_text(mirror.as_text()),
                _ => default,
            },
        };
        match layout.filter(|layout| layout.is_binary() && *is_terminal) {
            Some(binary) => Err(Error::usage(format!(
                "{} is binary, and {name} is a terminal; name a file with -o",
                binary.name()
            ))),
            None => Ok(layout),
        }
    }

    /// Notes where the output's name or its style would lead one to expect something else.
    fn take_notes(&mut self, layout: Option<Layout>, input_format: &'static str, has_answer: bool) {
        let name = &self.sink.name;
        let style = &self.plan.style;
        let written = layout.map_or(input_format, Layout::name);
        let expected = match self.plan.output.extension().as_deref() {
            Some("csv") => "csv",
            Some("json" | "jsonl") if written != "json" => "jsonl",
            _ => written,
        };
        if expected != written && style.layout.is_none() {
            self.notes.push(format!("{name} gets the layout {written}, whatever its name says; `--to {expected}` chooses the other"));
        } else if expected != written && !matches!(layout, Some(Layout::Pairs)) {
            self.notes.push(format!(
                "{name} gets the layout {written}, as --to says, and not {expected}"
            ));
        }
        if style.blank.is_some() && layout.is_none() {
            self.notes.push("--blank has no effect, since records are copied byte for byte; add --to to rewrite them".into());
        }
        let shows_puzzle =
            matches!(layout, Some(Layout::Pairs | Layout::Golf | Layout::Csv | Layout::Jsonl));
        if style.blank.is_some() && has_answer && !shows_puzzle {
            self.notes
                .push(format!("--blank has no effect, since {written} leaves the puzzles out"));
        }
        if (style.no_solution.is_some() || style.multiple.is_some())
            && matches!(layout, Some(Layout::Csv | Layout::Jsonl | Layout::Parquet))
        {
            self.notes.push(format!("--no-solution-text and --multiple-text have no effect on {written}, which has the verdict in `status`"));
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
                return Err(Error::usage(
                    "the shards of an output that has a count or brackets around it cannot be joined; choose another layout with --to",
                ));
            }
            self.follows_row = continuation.follows_records;
            return self.sink.write(if continuation.is_first { &frame.header } else { b"" });
        }
        if let Some(spell_count) = &frame.count {
            // Counting a plain file is much quicker than holding the output back.
            self.promised = match self.plan.rows {
                RowCount::OnePerRecord if is_only && continuation.is_none() => source.count()?,
                RowCount::Exactly(count) => Some(count),
                RowCount::OnePerRecord | RowCount::Unknown => None,
                RowCount::Endless => {
                    return Err(Error::usage(
                        "this layout starts with a count, which --limit 0 may never reach; set a limit or choose another layout with --to",
                    ));
                }
            };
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
        match self.packer.as_mut().map(|packer| packer.pack(&buffer.bytes)) {
            Some(packed) => {
                self.sink.write(&packed.map_err(|error| Error::io(&self.sink.name, error))?)
            }
            None => self.sink.write(&buffer.bytes[dropped..]),
        }
    }

    /// Writes what comes after the rows, and the count if it had to wait for them.
    pub fn end(&mut self) -> Result<(), Error> {
        let Some((encoder, input)) = &self.first else { return Ok(()) };
        if self.promised.is_some_and(|promised| promised != self.rows) {
            return Err(Error::format(input, "the input changed while it was read"));
        }
        if let Some(packer) = self.packer.take() {
            self.sink
                .write(&packer.finish().map_err(|error| Error::io(&self.sink.name, error))?)?;
        }
        let frame = encoder.frame();
        self.sink.write(frame.footer)?;
        frame
            .count
            .as_ref()
            .map_or(Ok(()), |spell_count| self.sink.release(&spell_count(self.rows)))
    }
}
