//! Rows of CSV: the input's fields, then the results.
//!
//! The results always stand under their own names. A short row is padded before them, and fields
//! that the header has no name for follow them.

use super::respell::{self, Respelling};
use super::{Frame, Value, Writer, names};
use crate::format::cells;
use crate::format::read::{Class, Csv, Json, Shape};
use crate::format::record::Entry;
use crate::format::syntax::csv::{fields, push_field};
use crate::format::syntax::json::{each_member, push_compact, unquote};

impl Writer {
    fn delimiter(&self) -> u8 {
        if let Shape::Csv(csv) = &self.format.shape { csv.delimiter } else { b',' }
    }

    pub(super) fn csv_frame(&self) -> Frame {
        let (mut header, delimiter) = (Vec::new(), self.delimiter());
        let (fields, named) = match &self.format.shape {
            Shape::Csv(csv) => {
                let row = &csv.header[..csv
                    .header
                    .iter()
                    .rposition(|byte| !matches!(byte, b'\n' | b'\r'))
                    .map_or(0, |last| last + 1)];
                push_padded(&mut header, csv, row, fields(row, delimiter).count());
                (
                    format!("{} {delimiter}", names::signature(&self.format.shape)),
                    self.names.appended.iter().collect(),
                )
            }
            Shape::Json(json) => (
                format!("JSON {:?}", json.keys),
                self.names.inherited.iter().chain(&self.names.appended).collect(),
            ),
            _ => (
                format!("text {:?}", self.names.inherited),
                self.names.inherited.iter().chain(&self.names.appended).collect::<Vec<_>>(),
            ),
        };
        for (at, name) in named.into_iter().enumerate() {
            header.extend((at > 0 || !header.is_empty()).then_some(delimiter));
            push_field(&mut header, name.as_bytes(), delimiter);
        }
        header.push(b'\n');
        let headless = matches!(&self.format.shape, Shape::Csv(csv) if csv.header.is_empty());
        Frame { header: if headless { Vec::new() } else { header }, fields, ..Frame::default() }
    }

    #[inline]
    pub(super) fn push_row(
        &self,
        out: &mut Vec<u8>,
        entry: &Entry<'_>,
        respelling: Option<&Respelling<'_>>,
        appended: &[Value<'_>],
    ) {
        let mut surplus = Vec::new();
        match &self.format.shape {
            Shape::Csv(csv) => {
                let row = respell::csv_row(respelling, csv, entry.content());
                surplus.extend_from_slice(push_padded(
                    out,
                    csv,
                    &row,
                    entry.record.fields as usize,
                ));
            }
            Shape::Json(json) if !json.keys.is_empty() => {
                push_members(out, &mut surplus, json, entry, respelling)
            }
            _ => {
                match entry.puzzle() {
                    Ok(puzzle) => out.extend_from_slice(&self.spelled(
                        entry,
                        puzzle,
                        respelling.and_then(|change| change.transform),
                    )),
                    Err(_) => push_field(out, entry.puzzle_text().trim_ascii(), b','),
                }
                let (label, has_column) =
                    (self.label(entry, respelling), self.names.inherited.len() > 1);
                if has_column || !label.is_empty() {
                    let place = if has_column { &mut *out } else { &mut surplus };
                    place.push(b',');
                    push_field(place, &label, b',');
                }
            }
        }
        for value in appended {
            out.push(self.delimiter());
            value.push_to(out);
        }
        out.extend_from_slice(&surplus);
        out.push(b'\n');
    }

    /// The text around a one-line puzzle, or the lines of text above a grid, joined by spaces.
    pub(super) fn label(&self, entry: &Entry<'_>, respelling: Option<&Respelling<'_>>) -> Vec<u8> {
        let parts: Vec<&[u8]> = match &self.format.shape {
            Shape::Lines(_) => entry
                .surroundings()
                .into_iter()
                .map(trim_separators)
                .filter(|part| !part.is_empty())
                .collect(),
            Shape::Grids(grids) => {
                let lines = entry
                    .surroundings()
                    .into_iter()
                    .flat_map(|part| part.split(|byte| matches!(byte, b'\n' | b'\r')));
                lines
                    .filter(|line| {
                        matches!(grids.rows.classify(line), Class::Text) && !cells::is_void(line)
                    })
                    .map(<[u8]>::trim_ascii)
                    .collect()
            }
            _ => Vec::new(),
        };
        let mut label = parts.join(&b' ');
        respelling.inspect(|respelling| respelling.apply(&mut label));
        label
    }
}

fn trim_separators(mut text: &[u8]) -> &[u8] {
    let separates = |byte: &u8| byte.is_ascii_whitespace() || b",;:|".contains(byte);
    text = &text[text.iter().take_while(|byte| separates(byte)).count()..];
    &text[..text.len() - text.iter().rev().take_while(|byte| separates(byte)).count()]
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

/// Writes the values of an object under the file's keys, and its other members to `surplus`.
fn push_members(
    out: &mut Vec<u8>,
    surplus: &mut Vec<u8>,
    json: &Json,
    entry: &Entry<'_>,
    respelling: Option<&Respelling<'_>>,
) {
    let (object, mut values) = (entry.object(), vec![Vec::new(); json.keys.len()]);
    let is_object = each_member(object, |member| {
        let (key, value) = (
            unquote(&object[member.key.clone()]),
            respell::json_value(respelling, &object[member.value]),
        );
        let mut compact = Vec::new();
        push_compact(&mut compact, &value);
        match json.keys.iter().position(|name| name.as_bytes() == &*key) {
            Some(_) if compact == b"null" => {}
            Some(index) => values[index] = unquote(&compact).into_owned(),
            None => {
                surplus.push(b',');
                push_field(surplus, &[&object[member.key], b":", &compact].concat(), b',');
            }
        }
    });
    if !is_object {
        values[json.puzzle] = unquote(&respell::json_value(respelling, object)).into_owned();
    }
    for (at, value) in values.iter().enumerate() {
        out.extend((at > 0).then_some(b','));
        push_field(out, value, b',');
    }
}
