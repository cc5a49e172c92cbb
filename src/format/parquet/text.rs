//! Values as text, for the outputs that are text and for finding grids in them.

use std::borrow::Cow;

use arrow_array::Array;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_schema::{ArrowError, DataType};

use super::item::Item;
use super::opaque::{Opaque, hexadecimal};
use crate::format::json::push_string;

impl<'a> Item<'a> {
    /// A string as it stands, nothing for a null, and anything else as JSON.
    pub fn text(&self) -> Cow<'a, [u8]> {
        match *self {
            Self::Null => Cow::Borrowed(&[]),
            Self::Text(text) => text.into(),
            _ => self.json().into(),
        }
    }

    /// Numbers and booleans are bare. Bytes that are no text are hexadecimal, and times are ISO 8601.
    pub fn json(&self) -> Vec<u8> {
        let mut json = Vec::new();
        self.push_json(&mut json);
        json
    }

    fn push_json(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Null => out.extend_from_slice(b"null"),
            Self::Text(text) if str::from_utf8(text).is_ok() => push_string(out, text),
            Self::Text(bytes) => push_string(out, hexadecimal(bytes).as_bytes()),
            Self::Opaque(kind, bytes) => match (kind, kind.spell(bytes)) {
                (Opaque::Decimal { .. }, Some(number)) => out.extend_from_slice(number.as_bytes()),
                (_, text) => {
                    push_string(out, text.unwrap_or_else(|| hexadecimal(bytes)).as_bytes())
                }
            },
            Self::List(element, inner, ref range) => {
                out.push(b'[');
                for index in range.clone() {
                    out.extend((index > range.start).then_some(b','));
                    Item::at(element, inner, index).push_json(out);
                }
                out.push(b']');
            }
            Self::Struct(members, index) => {
                out.push(b'{');
                for (at, field) in members.fields().iter().enumerate() {
                    out.extend((at > 0).then_some(b','));
                    push_string(out, field.name().as_bytes());
                    out.push(b':');
                    Item::at(field, members.column(at), index).push_json(out);
                }
                out.push(b'}');
            }
            Self::Scalar(array, index) => {
                let kind = array.data_type();
                let text = spell(array, index).or_else(|_| stored_number(array, index));
                let text = text.unwrap_or_default();
                match text.as_str() {
                    "NaN" | "inf" | "-inf" => out.extend_from_slice(b"null"),
                    _ if kind.is_numeric() || *kind == DataType::Boolean => {
                        out.extend_from_slice(text.as_bytes());
                    }
                    _ => push_string(out, text.as_bytes()),
                }
            }
        }
    }
}

fn spell(array: &dyn Array, index: usize) -> Result<String, ArrowError> {
    let format = |array: &dyn Array, index| {
        ArrayFormatter::try_new(array, &FormatOptions::new())?.value(index).try_to_string()
    };
    match *array.data_type() {
        // Arrow knows the zone `UTC` only with a database of zones, but an offset without.
        DataType::Timestamp(unit, Some(_)) => {
            let in_utc = DataType::Timestamp(unit, Some("+00:00".into()));
            format(&arrow_cast::cast(&array.slice(index, 1), &in_utc)?, 0)
        }
        _ => format(array, index),
    }
}

/// What the file has for a date or a time that the calendar lacks, such as DuckDB's `infinity`.
fn stored_number(array: &dyn Array, index: usize) -> Result<String, ArrowError> {
    spell(&arrow_cast::cast(&array.slice(index, 1), &DataType::Int64)?, 0)
}
