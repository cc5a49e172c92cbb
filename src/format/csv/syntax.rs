//! Fields of delimited text. A quote opens a field only at its start, spaces aside.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr2, memchr3};

use crate::batch::RecordError;
use crate::grid::CELLS;
use crate::scan::{Notation, Parsed};

/// The end of the field that starts at `start`: a delimiter, a line end or the end of the text.
/// There is none if its quote is not closed.
#[inline(always)]
pub fn field_end(text: &[u8], start: usize, delimiter: u8) -> Option<usize> {
    let from = match text[start..] {
        [first, ..] if first == delimiter => return Some(start),
        [b'"' | b' ', ..] => past_quotes(text, start, delimiter)?,
        [first, second, ..] if second == delimiter && !matches!(first, b'\n' | b'\r') => {
            return Some(start + 1);
        }
        _ => start,
    };
    Some(memchr3(delimiter, b'\n', b'\r', &text[from..]).map_or(text.len(), |length| from + length))
}

/// Where the quoted part of a field ends, or the field starts if it has none.
fn past_quotes(text: &[u8], start: usize, delimiter: u8) -> Option<usize> {
    let past_spaces =
        |from: usize| from + text[from..].iter().take_while(|&&byte| byte == b' ').count();
    let mut at = past_spaces(start);
    if text.get(at) != Some(&b'"') {
        return Some(at);
    }
    if has_backslash_quotes(&text[at..]) {
        let mut is_escaped = false;
        let mut closes = |&byte: &u8| {
            let was_escaped = is_escaped;
            is_escaped = byte == b'\\' && !was_escaped;
            byte == b'"' && !was_escaped
        };
        at += 1 + text[at + 1..].iter().position(&mut closes)? + 1;
    }
    while text.get(at) == Some(&b'"') {
        at += 1 + memchr(b'"', &text[at + 1..])? + 1;
    }
    // Text after the closing quote is tolerated on one line. Over several lines it means that a
    // stray quote has swallowed records, up to the opening quote of another field.
    let ends_cleanly = text
        .get(past_spaces(at))
        .is_none_or(|&next| next == delimiter || matches!(next, b'\n' | b'\r'));
    (ends_cleanly || memchr2(b'\n', b'\r', &text[start..at]).is_none()).then_some(at)
}

/// Whether a quoted field writes a quote as `\"`, as Spark does, rather than as `""`. Its first
/// inner quote tells, unless that could close the field or be half of a pair.
#[inline]
fn has_backslash_quotes(field: &[u8]) -> bool {
    let Some(quote) = memchr(b'"', &field[1..]).map(|at| at + 1) else { return false };
    let after = field[quote + 1..].iter().find(|&&byte| byte != b' ');
    field[quote - 1] == b'\\' && after.is_some_and(|next| !b"\",;|\t\r\n".contains(next))
}

/// The fields of a row that is known to be whole, without its line end.
pub fn fields(row: &[u8], delimiter: u8) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let field = (start <= row.len())
            .then(|| start..field_end(row, start, delimiter).unwrap_or(row.len()))?;
        start = field.end + 1;
        Some(field)
    })
}

/// A field without the spaces and the plain quotes around it. In 81 characters, spaces may be
/// blanks, so there they stay.
#[inline]
pub fn bare(field: &[u8]) -> &[u8] {
    let inner = match field.trim_ascii() {
        [b'"', inner @ .., b'"'] => inner,
        _ => field,
    };
    if inner.len() == CELLS && inner.trim_ascii() != b"" { inner } else { inner.trim_ascii() }
}

/// Reads a grid from the first fields of a text, which hold one cell each.
pub fn parse_cell_columns(notation: &Notation, text: &[u8], delimiter: u8) -> Parsed {
    let size = notation.size();
    let read = |(cell, field): (usize, Range<usize>)| match bare(&text[field]) {
        [] => Ok(0),
        word => match (notation.single(word), word) {
            (Some(value), _) => Ok(value),
            (None, &[found]) => Err(RecordError::Character {
                cell: cell as u16,
                size: size as u8,
                found: found.into(),
            }),
            _ => Err(RecordError::out_of_range(cell, size)),
        },
    };
    let cells: Vec<u8> = fields(text, delimiter)
        .take(notation.cells())
        .enumerate()
        .map(read)
        .collect::<Result<_, _>>()?;
    if cells.len() == notation.cells() {
        notation.grid_of(&cells)
    } else {
        Err(RecordError::Cells(cells.len() as u32, size as u8))
    }
}

/// What a field says.
pub fn unquote(field: &[u8]) -> Cow<'_, [u8]> {
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] if !inner.contains(&b'"') => Cow::Borrowed(inner),
        quoted @ [b'"', ..] => {
            // The field is alone here, so its file's delimiter is of no account.
            let escape = has_backslash_quotes(quoted).then_some(b'\\');
            let mut reader = csv_core::ReaderBuilder::new().delimiter(b'\n').escape(escape).build();
            let mut value = vec![0; quoted.len()];
            let (_, _, length) = reader.read_field(quoted, &mut value);
            value.truncate(length);
            Cow::Owned(value)
        }
        _ => Cow::Borrowed(field),
    }
}

/// Writes a value as a field, in quotes if it needs them.
pub fn push_field(out: &mut Vec<u8>, value: &[u8], delimiter: u8) {
    if !value.iter().any(|&byte| byte == delimiter || matches!(byte, b'"' | b'\n' | b'\r')) {
        return out.extend_from_slice(value);
    }
    out.push(b'"');
    let start = out.len();
    out.resize(start + 2 * value.len(), 0);
    let (_, _, length) = csv_core::quote(value, &mut out[start..], b'"', b'\\', true);
    out.truncate(start + length);
    out.push(b'"');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_those_of_the_csv_crate() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let value = |rng: &mut fastrand::Rng| {
                (0..rng.usize(..6)).map(|_| b"a1,;\"\n\r "[rng.usize(..8)]).collect()
            };
            let values: Vec<Vec<u8>> = (0..rng.usize(2..5)).map(|_| value(&mut rng)).collect();
            let mut writer = ::csv::Writer::from_writer(Vec::new());
            writer.write_record(&values).unwrap();
            let theirs = writer.into_inner().unwrap();
            let row = &theirs[..theirs.len() - 1];
            assert_eq!(
                fields(row, b',')
                    .map(|field| unquote(&row[field]).into_owned())
                    .collect::<Vec<_>>(),
                values
            );

            let mut ours = Vec::new();
            for value in &values {
                push_field(&mut ours, value, b',');
                ours.push(b',');
            }
            assert_eq!(&ours[..ours.len() - 1], row);
        }
    }
}
