//! Writing JSON Lines: an object with the input's fields, `puzzle`, and the results.

use super::syntax::{push_string, unquote};
use crate::batch::Value;
use crate::format::cells::to_unicode;
use crate::format::{Field, OutputRow, Schema};

/// Writes the records of one input as objects.
pub struct JsonWriter {
    /// The key under which an object gains its puzzle, unless the input has it as `puzzle`.
    puzzle: Option<String>,
    appended: Vec<String>,
    /// The same names as JSON, each between a comma and a colon.
    appended_keys: Vec<Vec<u8>>,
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
        Self { puzzle: (!has_puzzle).then(|| schema.free_name("puzzle")), appended, appended_keys }
    }

    pub fn push(&self, out: &mut Vec<u8>, row: OutputRow<'_>) {
        out.push(b'{');
        let has_fields = row.fields(&mut |field| self.push_field(out, row.view.schema, field));
        if let Some(name) = if has_fields { self.puzzle.as_deref() } else { Some("puzzle") } {
            push_key(out, name);
            match row.puzzle() {
                Some(puzzle) => push_value(out, row, Value::Grid(puzzle)),
                None if has_fields => push_string(out, b""),
                None => push_string(out, row.original().puzzle().trim_ascii()),
            }
        }
        let label = row.label();
        if !label.is_empty() {
            push_key(out, "label");
            push_string(out, &label);
        }
        for (column, key) in self.appended_keys.iter().enumerate() {
            out.extend_from_slice(key);
            push_value(out, row, row.value(column));
        }
        out.extend_from_slice(b"}\n");
    }

    fn push_field(&self, out: &mut Vec<u8>, schema: &Schema, field: Field<'_>) {
        match field {
            Field::Text(column, text) => {
                match schema.names.get(column) {
                    Some(name) => push_key(out, name),
                    None => push_key(out, &format!("column_{}", column + 1)),
                }
                push_string(out, text);
            }
            Field::Json(key, value) => {
                // A key that the first records lacked may be one that is about to be added.
                let name = unquote(key);
                let mut added = self.appended.iter().chain(&self.puzzle);
                if let Some(name) = added.find(|added| added.as_bytes() == &*name) {
                    push_key(out, &format!("{name}_input"));
                } else {
                    push_comma(out);
                    push_as_unicode(out, key);
                    out.push(b':');
                }
                push_as_unicode(out, value);
            }
        }
    }
}

#[inline]
fn push_as_unicode(out: &mut Vec<u8>, json: &[u8]) {
    match json.is_ascii() {
        true => out.extend_from_slice(json),
        false => out.extend_from_slice(to_unicode(json).as_bytes()),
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

fn push_value(out: &mut Vec<u8>, row: OutputRow<'_>, value: Value<'_>) {
    if matches!(value, Value::Score(None)) {
        return out.extend_from_slice(b"null");
    }
    let quote = (!matches!(value, Value::Number(_) | Value::Score(_))).then_some(b'"');
    out.extend(quote);
    row.push_value(out, value);
    out.extend(quote);
}
