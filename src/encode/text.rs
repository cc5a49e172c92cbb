//! The encoder for every layout that is text.

use std::sync::Arc;

use super::{Encoder, OutputBuffer};
use crate::batch::{Column, Table};
use crate::error::{Error, InputError};
use crate::format::csv::CsvWriter;
use crate::format::json::JsonWriter;
use crate::format::{BatchView, Frame, Layout, OutputRow, Schema, end_line, grids, lines};
use crate::message::Setting;

pub struct TextEncoder {
    /// `None` copies records verbatim.
    layout: Option<Layout>,
    schema: Schema,
    frame: Frame,
    has_answer: bool,
    csv: CsvWriter,
    json: JsonWriter,
}

impl TextEncoder {
    pub fn new(layout: Option<Layout>, schema: &Schema, table: &Table<'_>) -> Result<Self, Error> {
        if let Some(layout) =
            layout.filter(|layout| layout.is_a_judges() && schema.notation.size() != 9)
        {
            let (asked, other) =
                (Setting("layout").of(layout.name()), Setting("layout").of("spaced"));
            return Err(Error::usage(format!(
                "{asked} is an online judge's layout, only for 9x9; for {}, use {other}",
                schema.shape()
            )));
        }
        let Table { has_answer, ref columns, .. } = *table;
        let names: Vec<String> = columns.iter().map(|(name, _)| schema.free_name(name)).collect();
        let csv = CsvWriter::new(schema);
        let mut frame = match (layout, &schema.reader) {
            (None, Some(reader)) => reader.verbatim_frame(),
            (Some(Layout::Csv), _) => {
                Frame { header: csv.header(schema, &names), ..Frame::default() }
            }
            (Some(Layout::Spaced | Layout::Pretty), _) => {
                Frame { separator: b"\n", ..Frame::default() }
            }
            _ => Frame::default(),
        };
        let is_counted = layout.map_or(schema.is_counted, |layout| match layout {
            Layout::Gfg => !has_answer || !matches!(columns[0].1, Column::Grids(_)),
            _ => matches!(layout, Layout::Golf | Layout::Jutge),
        });
        if is_counted {
            frame.count = Some(Arc::new(|count| format!("{count}\n").into_bytes()));
        }
        let json = JsonWriter::new(schema, names);
        Ok(Self { layout, schema: schema.clone(), frame, has_answer, csv, json })
    }

    /// The elements of a JSON list are set apart by the frame, and all other records by line ends.
    fn push_verbatim(&self, out: &mut Vec<u8>, row: OutputRow<'_>) {
        out.extend_from_slice(row.original().whole());
        if self.frame.footer.is_empty() {
            end_line(out);
        }
    }
}

impl Encoder for TextEncoder {
    fn frame(&self) -> &Frame {
        &self.frame
    }

    fn shows_fields(&self) -> bool {
        matches!(self.layout, Some(Layout::Csv | Layout::Jsonl))
    }

    fn shows_stored(&self) -> bool {
        matches!(self.layout, Some(Layout::Pairs | Layout::Golf)) && !self.has_answer
            || self.layout == Some(Layout::Jsonl) && self.json.solution.is_some()
    }

    fn for_input(&self, schema: &Schema, table: &Table<'_>) -> Option<Box<dyn Encoder>> {
        let next = Self::new(self.layout, schema, table).ok()?;
        let has_fields = self.schema.has_fields_of(schema);
        let fits = match self.layout {
            None => {
                has_fields
                    && self.schema.layout == schema.layout
                    && self.schema.origin.is_like(&schema.origin)
                    && self.schema.notation.symbols == schema.notation.symbols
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
        view.check_symbols()?;
        let frame = &self.frame;
        Ok(match self.layout {
            None => out.push_rows(view, first, frame, |out, row| self.push_verbatim(out, row)),
            Some(Layout::Lines) => match view.table.shown_grids() {
                Some(grids) => out.push_rows(view, first, frame, |out, row| {
                    lines::write::push_grid(out, row, grids)
                }),
                None => out.push_rows(view, first, frame, lines::write::push_line),
            },
            Some(Layout::Pairs | Layout::Golf) => {
                out.push_rows(view, first, frame, lines::write::push_pair)
            }
            Some(Layout::Csv) => {
                out.push_rows(view, first, frame, |out, row| self.csv.push(out, row))
            }
            Some(Layout::Jsonl) => {
                out.push_rows(view, first, frame, |out, row| self.json.push(out, row))
            }
            Some(layout) => {
                out.push_rows(view, first, frame, |out, row| grids::write::push(out, layout, row))
            }
        })
    }
}
