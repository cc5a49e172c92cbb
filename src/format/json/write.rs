//! Writing JSON Lines: an object with the input's fields, `puzzle`, and the results.

use super::framing::Framing;
use super::syntax::{is_same, push_string, unquote};
use crate::batch::{Column, Value};
use crate::format::record::{Field, RecordText, to_unicode};
use crate::format::row::OutputRow;
use crate::format::schema::{Origin, Schema};
use crate::scan::fast_paths;

/// Writes the records of one input as objects.
pub struct JsonWriter {
    /// The key under which an object gains its puzzle, unless the input has it as `puzzle`.
    puzzle: Option<String>,
    /// The key under which it gains a solution that had a column for each cell.
    pub solution: Option<String>,
    appended: Vec<String>,
    /// The same names as JSON, each between a comma and a colon.
    appended_keys: Vec<Vec<u8>>,
    /// Every key that an object gains, in quotes.
    added_keys: Vec<Vec<u8>>,
    /// Whether the input is JSON Lines too, whose members can mostly be copied as they stand.
    is_own: bool,
}

impl JsonWriter {
    pub fn new(schema: &Schema, appended: Vec<String>) -> Self {
        let has_puzzle = schema.puzzle.is_some_and(|field| schema.names[field] == "puzzle");
        let as_key = |name: &String| {
            let mut key = Vec::new();
            push_key(&mut key, name);
            key
        };
        let appended_keys = appended.iter().map(as_key).collect();
        let is_own = matches!(schema.origin, Origin::Json(Framing::Lines));
        let puzzle = (!has_puzzle).then(|| schema.free_name("puzzle"));
        let added = appended.iter().chain(&puzzle);
        Self {
            added_keys: added.map(|name| format!("\"{name}\"").into_bytes()).collect(),
            is_own,
            solution: schema.gathered_solution(&appended),
            puzzle,
            appended,
            appended_keys,
        }
    }

    #[inline(always)]
    pub fn push(&self, out: &mut Vec<u8>, row: OutputRow<'_>) {
        out.push(b'{');
        let record = row.original();
        let is_plain = self.is_own && !row.view.changes_grids() && record.whole().is_ascii();
        let has_fields = if is_plain && fast_paths::are_on() {
            self.copy_members(out, record);
            !record.noted_places().is_empty()
        } else {
            row.fields(&mut |field| self.push_field(out, row.view.schema, field))
        };
        if let Some(name) = if has_fields { self.puzzle.as_deref() } else { Some("puzzle") } {
            push_key(out, name);
            match row.cells() {
                Some(_) if row.view.batch.pencilmarks().is_some() => {
                    out.push(b'"');
                    row.push_puzzle(out);
                    out.push(b'"');
                }
                Some(puzzle) => push_value(out, row, Value::Grid(puzzle)),
                None if has_fields => push_string(out, b""),
                None => push_string(out, row.original().puzzle().trim_ascii()),
            }
        }
        if let Some(name) = &self.solution {
            push_key(out, name);
            let solution = row.solution().and_then(Result::ok);
            push_value(out, row, solution.as_deref().map_or(Value::Absent, Value::Grid));
        }
        let label = if is_plain { Vec::new() } else { row.label() };
        if !label.is_empty() {
            push_key(out, "label");
            push_string(out, &label);
        }
        for (column, key) in self.appended_keys.iter().enumerate() {
            out.extend_from_slice(key);
            match (row.value(column), &row.view.table.columns[column].1) {
                (Value::Absent, Column::Numbers(_) | Column::Scores(..)) => {
                    out.extend_from_slice(b"null")
                }
                (value, _) => push_value(out, row, value),
            }
        }
        out.extend_from_slice(b"}\n");
    }

    /// The fast path: writes the members of an object that is all ASCII, at once if it has no spaces
    /// to drop and no key to rename.
    #[inline(always)]
    fn copy_members(&self, out: &mut Vec<u8>, record: RecordText<'_>) {
        let (mut length, mut may_clash) = (1, false);
        for &[key, value] in record.noted_places() {
            let name = record.at(key);
            may_clash |= name.iter().fold(false, |is_escaped, &byte| is_escaped | (byte == b'\\'))
                || self.added_keys.iter().any(|added| is_same(added, name));
            length += name.len() + value.range().len() + 2;
        }
        match record.content() {
            [b'{', members @ .., b'}'] if members.len() + 2 == length && !may_clash => {
                out.extend_from_slice(members)
            }
            _ => record.noted_fields().for_each(|[key, value]| self.push_member(out, key, value)),
        }
    }

    fn push_field(&self, out: &mut Vec<u8>, schema: &Schema, field: Field<'_>) {
        match field {
            Field::Text(column, text) => {
                push_key(out, &schema.name_of(column));
                push_string(out, text);
            }
            Field::Json(key, value) => {
                self.push_member(out, to_unicode(key).as_bytes(), to_unicode(value).as_bytes());
            }
        }
    }

    /// Writes a key and a value that are JSON already.
    #[inline(always)]
    fn push_member(&self, out: &mut Vec<u8>, key: &[u8], value: &[u8]) {
        // A key that the first records lacked may be one that is about to be added.
        let name = unquote(key);
        let mut added = self.appended.iter().chain(&self.puzzle);
        if let Some(name) = added.find(|added| is_same(added.as_bytes(), &name)) {
            push_key(out, &format!("{name}_input"));
        } else {
            push_comma(out);
            out.extend_from_slice(key);
            out.push(b':');
        }
        out.extend_from_slice(value);
    }
}

/// No value ends in `{`, so only the first member of an object follows one.
fn push_comma(out: &mut Vec<u8>) {
    if out.last() != Some(&b'{') {
        out.push(b',');
    }
}

fn push_key(out: &mut Vec<u8>, name: &str) {
    push_comma(out);
    push_string(out, name.as_bytes());
    out.push(b':');
}

#[inline(always)]
fn push_value(out: &mut Vec<u8>, row: OutputRow<'_>, value: Value<'_>) {
    if matches!(value, Value::Score(None) | Value::Steps(None)) {
        return out.extend_from_slice(b"null");
    }
    let quote =
        (!matches!(value, Value::Number(_) | Value::Score(_) | Value::Steps(_))).then_some(b'"');
    out.extend(quote);
    row.push_value(out, value);
    out.extend(quote);
}
