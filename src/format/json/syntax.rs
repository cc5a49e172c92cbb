//! Where the values of JSON text lie. serde_json finds them, and decides what is valid.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use memchr::{memchr2, memchr2_iter, memmem};
use serde::de::{Deserializer as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::format::record::to_unicode;
use crate::format::stop::SyntaxError;

/// How deep arrays and objects may nest.
const MAX_DEPTH: usize = 16;

/// The first place from `at` on that is not white space.
pub fn past_space(text: &[u8], at: usize) -> usize {
    text.len() - text[at..].trim_ascii_start().len()
}

/// A copy that serde_json can read, with everything in the same place. Python's `NaN` and
/// `Infinity` become empty arrays, and every byte beyond ASCII becomes `?`.
fn standardised(text: &[u8]) -> String {
    let mut copy: Vec<u8> =
        text.iter().map(|&byte| if byte.is_ascii() { byte } else { b'?' }).collect();
    for word in ["NaN", "Infinity", "-Infinity"] {
        for start in memmem::find_iter(text, word) {
            let place = &mut copy[start..start + word.len()];
            place.fill(b' ');
            (place[0], place[word.len() - 1]) = (b'[', b']');
        }
    }
    String::from_utf8(copy).unwrap_or_default()
}

pub fn is_valid(value: &[u8]) -> bool {
    let reads = |json: &[u8]| serde_json::from_slice::<IgnoredAny>(json).is_ok();
    reads(value) || reads(standardised(value).as_bytes())
}

/// Whether a text is the start of a valid value that goes on.
pub fn is_unfinished(text: &[u8]) -> bool {
    serde_json::from_str::<IgnoredAny>(&standardised(text)).is_err_and(|error| error.is_eof())
}

/// The length of the value that a text starts with, if that is valid.
pub fn valid_length(text: &[u8]) -> Option<usize> {
    let mut values = Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next()?.ok().map(|_| values.byte_offset())
}

/// The end of the value that starts at `start`, within `depth` open brackets. The value may be
/// invalid: it then ends where its brackets balance, so that it spoils no other.
pub fn value_end(text: &[u8], start: usize, depth: usize) -> Result<usize, SyntaxError> {
    let rest = &text[start..];
    let length = match valid_length(rest) {
        Some(length) => Some(length),
        None => nesting(rest).position(|(byte, depth)| depth == 0 && b",]}\n".contains(&byte)).map(
            |at| {
                // A closing bracket is the value's own only if the value opened one.
                at + usize::from(matches!(rest[0], b'[' | b'{'))
            },
        ),
    };
    match length {
        _ if is_too_deep(&rest[..length.unwrap_or(rest.len())], depth) => Err(SyntaxError::TooDeep),
        None => Err(SyntaxError::UnfinishedJson),
        Some(0) => Err(SyntaxError::BrokenJson),
        Some(length) => Ok(start + length),
    }
}

/// The bytes of JSON, each with whether it belongs to a string.
fn with_quoting(json: &[u8]) -> impl Iterator<Item = (u8, bool)> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    json.iter().map(move |&byte| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        (byte, is_quoted)
    })
}

/// The bytes of JSON, each with how many brackets are open after it. Strings show as spaces.
fn nesting(json: &[u8]) -> impl Iterator<Item = (u8, usize)> {
    with_quoting(json).scan(0_usize, |depth, (byte, is_quoted)| {
        let byte = if is_quoted { b' ' } else { byte };
        *depth = match byte {
            b'[' | b'{' => *depth + 1,
            b']' | b'}' => depth.saturating_sub(1),
            _ => *depth,
        };
        Some((byte, *depth))
    })
}

/// Whether JSON, within `depth` open brackets, nests beyond the limit.
pub fn is_too_deep(json: &[u8], depth: usize) -> bool {
    memchr2_iter(b'[', b'{', json.get(1..).unwrap_or_default()).nth(MAX_DEPTH - depth - 1).is_some()
        && nesting(json).any(|(_, inner)| depth + inner > MAX_DEPTH)
}

/// The places of the key and the value of each member of an object, or of each element of an
/// array with an empty key. Keys have their quotes. `None` if it is neither, or is not valid.
pub fn children(value: &[u8]) -> Option<Vec<[Range<usize>; 2]>> {
    let mut children = Vec::new();
    push_children(value, &mut children, |place| place).then_some(children)
}

/// Appends what `convert` makes of the places of those children. After a false it has added none.
#[inline]
pub fn push_children<T>(
    value: &[u8],
    children: &mut Vec<[T; 2]>,
    convert: impl Fn(Range<usize>) -> T,
) -> bool {
    let before = children.len();
    let mut find = |json: &str| {
        let place = |child: &RawValue| {
            let start = child.get().as_ptr().addr() - json.as_ptr().addr();
            start..start + child.get().len()
        };
        let visitor = Children(|key: Option<&RawValue>, value: &RawValue| {
            children.push([key.map_or(0..0, place), place(value)].map(&convert));
        });
        let mut deserializer = Deserializer::from_str(json);
        let is_valid =
            deserializer.deserialize_any(visitor).and_then(|()| deserializer.end()).is_ok();
        children.truncate(if is_valid { usize::MAX } else { before });
        is_valid
    };
    matches!(value.trim_ascii_start(), [b'[' | b'{', ..])
        && (str::from_utf8(value).is_ok_and(&mut find) || find(&standardised(value)))
}

/// Shows a function each child of a container, with its key if it has one.
struct Children<F>(F);

impl<'a, F: FnMut(Option<&'a RawValue>, &'a RawValue)> Visitor<'a> for Children<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0(Some(key), value);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut array: A) -> Result<(), A::Error> {
        while let Some(value) = array.next_element()? {
            self.0(None, value);
        }
        Ok(())
    }
}

/// What a string says. Any other value stands for itself.
#[inline(always)]
pub fn unquote(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        [b'"', inner @ .., b'"'] if inner.iter().all(|&byte| byte != b'\\') => Cow::Borrowed(inner),
        [b'"', ..] => unescape(value),
        _ => Cow::Borrowed(value),
    }
}

fn unescape(string: &[u8]) -> Cow<'_, [u8]> {
    serde_json::from_str(&to_unicode(string))
        .map_or(Cow::Borrowed(string), |text: String| text.into_bytes().into())
}

/// Whether two keys are equal. They are too short to be worth the call that `==` makes.
#[inline(always)]
pub fn is_same(first: &[u8], second: &[u8]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(first, second)| first == second)
}

/// Writes text as a string.
pub fn push_string(out: &mut Vec<u8>, text: &[u8]) {
    serde_json::to_writer(out, &*to_unicode(text)).expect("a string can be written to memory");
}

/// A valid value on one line.
pub fn on_one_line(value: &[u8]) -> Cow<'_, [u8]> {
    if memchr2(b'\n', b'\r', value).is_none() {
        return Cow::Borrowed(value);
    }
    let kept =
        with_quoting(value).filter(|(byte, is_quoted)| *is_quoted || !byte.is_ascii_whitespace());
    kept.map(|(byte, _)| byte).collect()
}

/// The text of a value in which to look for grids: a string without its quotes, and nothing for
/// `null`. A string keeps its escapes if the scanner knows them all.
#[inline(always)]
pub fn content(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        [b'"', inner @ .., b'"'] if escapes_ascii(inner) => unescape(value),
        [b'"', inner @ .., b'"'] => inner.into(),
        b"null" => Cow::default(),
        _ => value.into(),
    }
}

/// Whether a string spells an ASCII character by its number, as .NET does with `+` and Go with `<`.
#[inline(always)]
fn escapes_ascii(string: &[u8]) -> bool {
    memchr::memchr_iter(b'u', string).any(|at| {
        matches!(string[at.saturating_sub(1)..], [b'\\', b'u', b'0', b'0', b'0'..=b'7', ..])
    })
}
