//! JSON Lines: an object with the input's fields, `puzzle`, and the results.

use super::respell::{self, Respelling};
use super::{Value, Writer};
use crate::format::read::Shape;
use crate::format::record::Entry;
use crate::format::syntax::csv::{fields, unquote};
use crate::format::syntax::json::{self, each_member, push_compact, push_string};

/// An object that is being written.
struct Object<'a> {
    out: &'a mut Vec<u8>,
    /// Where its first member starts.
    start: usize,
}

impl Object<'_> {
    /// Starts a member whose key is JSON already, and hands over the place for its value.
    fn raw_key(&mut self, push_key: impl FnOnce(&mut Vec<u8>)) -> &mut Vec<u8> {
        self.out.extend((self.out.len() > self.start).then_some(b','));
        push_key(self.out);
        self.out.push(b':');
        self.out
    }

    fn key(&mut self, name: &str) -> &mut Vec<u8> {
        self.raw_key(|out| push_string(out, name.as_bytes()))
    }
}

impl Writer {
    pub(super) fn push_object(
        &self,
        out: &mut Vec<u8>,
        entry: &Entry<'_>,
        respelling: Option<&Respelling<'_>>,
        appended: &[Value<'_>],
    ) {
        out.push(b'{');
        let mut object = Object { start: out.len(), out };
        let puzzle_name = match self.push_inherited(&mut object, entry, respelling) {
            true => self.names.puzzle.as_deref(),
            false => Some("puzzle"),
        };
        if let Some(name) = puzzle_name {
            match entry.puzzle() {
                Ok(puzzle) => {
                    let puzzle = respelling.map_or(*puzzle, |respelling| respelling.image(puzzle));
                    push_value(
                        object.key(name),
                        Value::Word(&puzzle.text(self.style.blank.unwrap_or(b'.'))),
                    );
                }
                Err(_) if object.out.len() > object.start => {
                    push_value(object.key(name), Value::Word(b""))
                }
                Err(_) => push_string(object.key(name), entry.puzzle_text().trim_ascii()),
            }
        }
        let label = self.label(entry, respelling);
        if !label.is_empty() {
            push_string(object.key("label"), &label);
        }
        for (name, &value) in self.names.appended.iter().zip(appended) {
            push_value(object.key(name), value);
        }
        out.extend_from_slice(b"}\n");
    }

    /// Writes the fields of a row or the members of an object. Returns false if there are none.
    fn push_inherited(
        &self,
        object: &mut Object<'_>,
        entry: &Entry<'_>,
        respelling: Option<&Respelling<'_>>,
    ) -> bool {
        match &self.format.shape {
            Shape::Csv(csv) => {
                let row = respell::csv_row(respelling, csv, entry.content());
                for (column, field) in fields(&row, csv.delimiter).enumerate() {
                    let place = match self.names.inherited.get(column) {
                        Some(name) => object.key(name),
                        None => object.key(&format!("column_{}", column + 1)),
                    };
                    push_string(place, &unquote(&row[field]));
                }
                true
            }
            Shape::Json(_) => {
                let text = entry.object();
                let is_object = each_member(text, |member| {
                    let key = &text[member.key];
                    // A key that the first records lacked may be one that is about to be added.
                    let taken = self
                        .names
                        .appended
                        .iter()
                        .chain(&self.names.puzzle)
                        .find(|name| name.as_bytes() == &*json::unquote(key));
                    let place = match taken {
                        Some(name) => object.key(&format!("{name}_input")),
                        None => object.raw_key(|out| out.extend_from_slice(key)),
                    };
                    push_compact(place, &respell::json_value(respelling, &text[member.value]));
                });
                if !is_object {
                    object.out.truncate(object.start);
                }
                is_object
            }
            _ => false,
        }
    }
}

fn push_value(out: &mut Vec<u8>, value: Value<'_>) {
    let quote = matches!(value, Value::Word(_)).then_some(b'"');
    out.extend(quote);
    value.push_to(out);
    out.extend(quote);
}
