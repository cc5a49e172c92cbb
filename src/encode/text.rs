//! The encoder for every layout that is text.

use super::{Encoder, OutputBuffer};
use crate::batch::{Column, Table};
use crate::error::InputError;
use crate::format::csv::CsvWriter;
use crate::format::json::JsonWriter;
use crate::format::{BatchView, Frame, Layout, OutputRow, Schema, end_line, grids, lines};

pub struct TextEncoder {
    /// `None` copies records verbatim.
    layout: Option<Layout>,
    schema: Schema,
    frame: Frame,
    has_answer: bool,
    columns: Vec<&'static str>,
    csv: CsvWriter,
    json: JsonWriter,
}

impl TextEncoder {
    pub fn new(layout: Option<Layout>, schema: &Schema, table: &Table<'_>) -> Self {
        let columns = table.columns.iter().map(|&(name, _)| name).collect();
        let mut encoder = Self::unframed(layout, schema, table.has_answer, columns);
        let shows_solutions = table.has_answer && matches!(table.columns[0].1, Column::Grids(_));
        let is_counted = match (layout, &schema.reader) {
            (None, Some(reader)) => {
                encoder.frame = reader.verbatim_frame(schema);
                schema.is_counted
            }
            (Some(Layout::Csv), _) => {
                encoder.frame.header = encoder.csv.header(schema, &names(schema, &encoder.columns));
                false
            }
            (Some(Layout::Spaced | Layout::Pretty), _) => {
                encoder.frame.separator = b"\n";
                false
            }
            (Some(Layout::Gfg), _) => !shows_solutions,
            _ => matches!(layout, Some(Layout::Golf | Layout::Jutge)),
        };
        encoder.frame.count = is_counted.then_some(|count| format!("{count}\n").into_bytes());
        encoder
    }

    fn unframed(
        layout: Option<Layout>,
        schema: &Schema,
        has_answer: bool,
        columns: Vec<&'static str>,
    ) -> Self {
        let json = JsonWriter::new(schema, names(schema, &columns));
        let csv = CsvWriter::new(schema);
        Self {
            layout,
            schema: schema.clone(),
            frame: Frame::default(),
            has_answer,
            columns,
            csv,
            json,
        }
    }

    /// Each layout gets its own copy of this loop, so the layout is chosen once for a batch.
    #[inline(always)]
    fn each_row(
        &self,
        view: &BatchView<'_>,
        first: usize,
        out: &mut OutputBuffer,
        push: impl Fn(&mut Vec<u8>, OutputRow<'_>),
    ) -> usize {
        let mut next = first;
        while next < view.table.rows.len() && out.bytes.len() < OutputBuffer::FULL {
            if !self.frame.separator.is_empty() {
                out.bytes.extend_from_slice(self.frame.separator);
            }
            push(&mut out.bytes, view.row(next));
            next += 1;
        }
        out.rows += (next - first) as u64;
        next
    }

    /// The elements of a JSON list are set apart by the frame, and all other records by line ends.
    fn push_verbatim(&self, out: &mut Vec<u8>, row: OutputRow<'_>) {
        out.extend_from_slice(row.original().whole());
        if self.frame.footer.is_empty() {
            end_line(out);
        }
    }
}

/// The names of the appended columns beside an input's own.
fn names(schema: &Schema, columns: &[&str]) -> Vec<String> {
    columns.iter().map(|name| schema.free_name(name)).collect()
}

impl Encoder for TextEncoder {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn shows_stored(&self) -> bool {
        matches!(self.layout, Some(Layout::Pairs | Layout::Golf)) && !self.has_answer
    }

    fn for_input(&self, schema: &Schema) -> Option<Box<dyn Encoder>> {
        let next = Self::unframed(self.layout, schema, self.has_answer, self.columns.clone());
        let has_fields = self.schema.has_fields_of(schema);
        let fits = match self.layout {
            None => {
                let readers = self.schema.reader.as_deref().zip(schema.reader.as_deref());
                has_fields
                    && self.schema.layout == schema.layout
                    && readers.is_some_and(|(first, later)| first.is_like(later))
            }
            Some(Layout::Csv) => {
                has_fields
                    && self.schema.names == schema.names
                    && self.csv.delimiter == next.csv.delimiter
            }
            Some(Layout::Jsonl) => has_fields,
            Some(_) => true,
        };
        fits.then(|| Box::new(Self { frame: self.frame.clone(), ..next }) as Box<dyn Encoder>)
    }

    fn encode(
        &self,
        view: &BatchView<'_>,
        first: usize,
        out: &mut OutputBuffer,
    ) -> Result<usize, InputError> {
        Ok(match self.layout {
            None => self.each_row(view, first, out, |out, row| self.push_verbatim(out, row)),
            Some(Layout::Lines) => self.each_row(view, first, out, lines::write::push_line),
            Some(Layout::Pairs | Layout::Golf) => {
                self.each_row(view, first, out, lines::write::push_pair)
            }
            Some(Layout::Csv) => {
                self.each_row(view, first, out, |out, row| self.csv.push(out, row))
            }
            Some(Layout::Jsonl) => {
                self.each_row(view, first, out, |out, row| self.json.push(out, row))
            }
            Some(layout) => {
                self.each_row(view, first, out, |out, row| grids::write::push(out, layout, row))
            }
        })
    }
}
