//! Writing CSV: the input's fields, then the results.
//!
//! The results always stand under their own names. A short row is padded before them, and fields
//! that the header has no name for follow them.

use std::collections::HashMap;
use std::sync::Arc;

use super::read::Csv;
use super::rewrite::rewritten;
use super::syntax::{fields, push_field};
use crate::batch::Value;
use crate::format::record::Field;
use crate::format::row::OutputRow;
use crate::format::schema::{Origin, Schema};
use crate::format::{json, steps};
use crate::scan::line;

/// Writes the records of one input as rows.
pub struct CsvWriter {
    /// The input's reader, if the input is CSV too. Its rows then pass through as they stand.
    own: Option<Arc<Csv>>,
    pub delimiter: u8,
    /// By name, the index of each of the input's columns.
    columns: HashMap<Vec<u8>, usize>,
}

impl CsvWriter {
    pub fn new(schema: &Schema) -> Self {
        let own = if let Origin::Csv(csv) = &schema.origin { Some(csv) } else { None };
        let columns = schema.names.iter().map(|name| name.clone().into_bytes()).zip(0..).collect();
        Self { own: own.cloned(), delimiter: own.map_or(b',', |csv| csv.delimiter), columns }
    }

    /// The names of the input's fields and of the results. CSV without a header gets none.
    pub fn header(&self, schema: &Schema, appended: &[String]) -> Vec<u8> {
        let mut header = Vec::new();
        let inherited = match &self.own {
            Some(csv) if csv.header.is_empty() => return header,
            Some(csv) => {
                let line_end = csv.header.iter().rev().take_while(|byte| b"\r\n".contains(byte));
                let row = &csv.header[..csv.header.len() - line_end.count()];
                let row = [&[csv.delimiter][..usize::from(csv.is_header_short)], row].concat();
                push_padded(&mut header, csv, &row, fields(&row, csv.delimiter).count());
                &[][..]
            }
            None => &schema.names,
        };
        for (at, name) in inherited.iter().chain(appended).enumerate() {
            header.extend((at > 0 || self.own.is_some()).then_some(self.delimiter));
            push_field(&mut header, name.as_bytes(), self.delimiter);
        }
        header.push(b'\n');
        header
    }

    #[inline(always)]
    pub fn push(&self, out: &mut Vec<u8>, row: OutputRow<'_>) {
        let mut surplus = Vec::new();
        let record = row.original();
        let count = record.placement.fields.range().len();
        match &self.own {
            Some(csv) if count == csv.names.len() && !row.view.changes_grids() => {
                out.extend_from_slice(record.content());
            }
            // Padding would hide that the row's columns have shifted.
            Some(_) if row.cells().is_none() && row.view.table.columns.is_empty() => {
                out.extend_from_slice(record.content());
            }
            Some(csv) => {
                let text = rewritten(
                    record.content(),
                    csv.delimiter,
                    &csv.cell_columns,
                    row.rewrite().as_ref(),
                );
                surplus.extend_from_slice(push_padded(out, csv, &text, count));
            }
            None if row.view.schema.has_fields => self.push_fields(out, &mut surplus, row),
            None => push_puzzle_and_label(out, &mut surplus, row),
        }
        for column in 0..row.view.table.columns.len() {
            out.push(self.delimiter);
            match row.value(column) {
                Value::Steps(Some(explanation)) => {
                    let mut json = Vec::new();
                    steps::push_json(&mut json, explanation);
                    push_field(out, &json, self.delimiter);
                }
                value => row.push_value(out, value),
            }
        }
        if !surplus.is_empty() {
            out.extend_from_slice(&surplus);
        }
        out.push(b'\n');
    }

    /// Writes the fields of another format under their names, and those without one to `surplus`.
    fn push_fields(&self, out: &mut Vec<u8>, surplus: &mut Vec<u8>, row: OutputRow<'_>) {
        let mut values = vec![Vec::new(); self.columns.len()];
        let has_fields = row.fields(&mut |field| match field {
            Field::Text(column, text) => push_field(&mut values[column], text, b','),
            Field::Json(key, value) => match self.columns.get(&*json::unquote(key)) {
                Some(_) if value == b"null" => {}
                Some(&column) => {
                    values[column].clear();
                    push_field(&mut values[column], &json::unquote(value), b',');
                }
                None => {
                    surplus.push(b',');
                    push_field(surplus, &[key, b":", value].concat(), b',');
                }
            },
        });
        if let (false, Some(column)) = (has_fields, row.view.schema.puzzle) {
            push_puzzle(&mut values[column], row);
        }
        if values.iter().all(Vec::is_empty) {
            values[row.view.schema.puzzle.unwrap_or(0)].extend(line::INVALID.as_bytes());
        }
        out.extend_from_slice(&values.join(&b','));
    }
}

/// A malformed record has its text in the puzzle's place. It is never written as an empty row, which
/// a reader would skip.
#[inline(always)]
fn push_puzzle(out: &mut Vec<u8>, row: OutputRow<'_>) {
    match row.cells() {
        Some(_) => row.push_puzzle(out),
        None => match row.original().puzzle().trim_ascii() {
            [] => out.extend(line::INVALID.as_bytes()),
            text => push_field(out, text, b','),
        },
    }
}

fn push_puzzle_and_label(out: &mut Vec<u8>, surplus: &mut Vec<u8>, row: OutputRow<'_>) {
    push_puzzle(out, row);
    let label = row.label();
    let has_column = row.view.schema.names.len() > 1;
    if has_column || !label.is_empty() {
        let place = if has_column { out } else { surplus };
        place.push(b',');
        push_field(place, &label, b',');
    }
}

/// Writes as many fields of a row as the file has columns. Returns the rest, from its delimiter on.
#[inline(always)]
fn push_padded<'a>(out: &mut Vec<u8>, csv: &Csv, row: &'a [u8], count: usize) -> &'a [u8] {
    let width = csv.names.len();
    let end = if count > width {
        fields(row, csv.delimiter).nth(width - 1).map_or(row.len(), |last| last.end)
    } else {
        row.len()
    };
    out.extend_from_slice(&row[..end]);
    out.resize(out.len() + width.saturating_sub(count), csv.delimiter);
    &row[end..]
}
