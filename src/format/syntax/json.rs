//! Values and members of JSON text.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr2;

use super::to_unicode;
use crate::format::fault::Trouble;

/// How deep arrays and objects may nest.
pub const MAX_DEPTH: usize = 16;

/// The first place from `at` on that is not white space.
pub fn past_space(text: &[u8], at: usize) -> usize {
    text.len() - text[at..].trim_ascii_start().len()
}

/// The end of the value that starts at `start`, within `depth` open brackets.
pub fn value_end(text: &[u8], start: usize, depth: usize) -> Result<usize, Trouble> {
    let (mut closers, mut open, mut at) = ([0; MAX_DEPTH], depth, start);
    loop {
        let byte = *text.get(at).ok_or(Trouble::UnfinishedJson)?;
        at += 1;
        match byte {
            b'"' => at = string_end(text, at)?,
            b'[' | b'{' => {
                *closers.get_mut(open).ok_or(Trouble::TooDeep)? =
                    if byte == b'[' { b']' } else { b'}' };
                open += 1;
            }
            b']' | b'}' if open > depth && closers[open - 1] == byte => open -= 1,
            b']' | b'}' => return Err(Trouble::BrokenJson),
            _ if open > depth => {}
            b',' | b':' => return Err(Trouble::BrokenJson),
            _ => {
                at += text[at..]
                    .iter()
                    .take_while(|byte| !byte.is_ascii_whitespace() && !b",:]}[{\"".contains(byte))
                    .count()
            }
        }
        if open == depth {
            return Ok(at);
        }
    }
}

/// The place after the closing quote of the string whose content starts at `at`.
fn string_end(text: &[u8], mut at: usize) -> Result<usize, Trouble> {
    loop {
        at += text
            .get(at..)
            .and_then(|rest| memchr2(b'"', b'\\', rest))
            .ok_or(Trouble::UnfinishedJson)?
            + 1;
        if text[at - 1] == b'"' {
            return Ok(at);
        }
        at += 1;
    }
}

/// One key and value of an object. The key has its quotes.
pub struct Member {
    pub key: Range<usize>,
    pub value: Range<usize>,
}

/// Visits the members of an object. Returns false if it is not one, or is broken.
pub fn each_member(object: &[u8], mut visit: impl FnMut(Member)) -> bool {
    let mut walk = || {
        let value_at = |start: usize| value_end(object, start, 1).ok().map(|end| start..end);
        let after = |at: usize, mark: u8| {
            let at = past_space(object, at);
            (object.get(at) == Some(&mark)).then(|| past_space(object, at + 1))
        };
        let mut at = after(0, b'{')?;
        while object.get(at) == Some(&b'"') {
            let key = value_at(at)?;
            let value = value_at(after(key.end, b':')?)?;
            let (end, comma) = (value.end, after(value.end, b','));
            visit(Member { key, value });
            match comma {
                Some(next) => at = next,
                None => return after(end, b'}'),
            }
        }
        after(at, b'}')
    };
    walk() == Some(object.len())
}

/// What a string says. Any other value stands for itself.
pub fn unquote(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        [b'"', inner @ .., b'"'] if !inner.contains(&b'\\') => Cow::Borrowed(inner),
        [b'"', ..] => serde_json::from_str(&to_unicode(value))
            .map_or(Cow::Borrowed(value), |text: String| text.into_bytes().into()),
        _ => Cow::Borrowed(value),
    }
}

/// Writes text as a string.
pub fn push_string(out: &mut Vec<u8>, text: &[u8]) {
    serde_json::to_writer(out, &*to_unicode(text)).expect("a string can be written to memory");
}

/// Writes a value on one line.
pub fn push_compact(out: &mut Vec<u8>, value: &[u8]) {
    if memchr2(b'\n', b'\r', value).is_none() {
        return out.extend_from_slice(value);
    }
    let mut at = 0;
    while at < value.len() {
        let end = if value[at] == b'"' {
            string_end(value, at + 1).unwrap_or(value.len())
        } else {
            at + 1
        };
        out.extend(value[at..end].iter().filter(|byte| !matches!(byte, b'\n' | b'\r')));
        at = past_space(value, end);
    }
}

/// An array with every `null` or empty string in it replaced by a blank of the same type.
pub fn with_blanks(array: &[u8]) -> Vec<u8> {
    let (mut filled, mut rest) = (Vec::with_capacity(array.len()), array);
    let null: &[u8] = if array.contains(&b'"') { b"\".\"" } else { b"0" };
    while !rest.is_empty() {
        let (piece, length): (&[u8], usize) = match rest {
            [b'n', b'u', b'l', b'l', ..] => (null, 4),
            [b'"', b'"', ..] => (b"\".\"", 2),
            [b'"', b' ', b'"', ..] => (b"\".\"", 3),
            _ => (&rest[..1], 1),
        };
        filled.extend_from_slice(piece);
        rest = &rest[length..];
    }
    filled
}
