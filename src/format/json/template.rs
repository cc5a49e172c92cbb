//! The fast path for JSON Lines: objects that repeat the keys and the spacing of an early one.

use std::ops::Range;

use super::syntax::{children, is_too_deep, valid_length};
use crate::batch::Span;

/// What stands between the values of one line.
pub struct Template {
    /// For each member, the text from the previous value on to its own, and its key's place there.
    members: Vec<(Vec<u8>, Range<usize>)>,
    /// The text after the last value.
    end: Vec<u8>,
}

impl Template {
    /// The template of an object that fills its line.
    pub fn learn(object: &[u8]) -> Option<Self> {
        let (mut members, mut at) = (Vec::new(), 0);
        for [key, value] in children(object).filter(|_| object.starts_with(b"{"))? {
            members.push((object[at..value.start].to_vec(), key.start - at..key.end - at));
            at = value.end;
        }
        Some(Self { members, end: object[at..].to_vec() })
    }

    /// If such an object starts at `at`, appends the places of its keys and values, and returns its
    /// end. After `None` it may have appended some.
    #[inline(always)]
    pub fn read(&self, text: &[u8], mut at: usize, fields: &mut Vec<[Span; 2]>) -> Option<usize> {
        for (before, key) in &self.members {
            let value = text[at..].strip_prefix(&before[..])?;
            let start = at + before.len();
            let end = start
                + if value.starts_with(b"\"") {
                    string_length(value)?
                } else {
                    other_length(value)?
                };
            fields.push([(at + key.start..at + key.end).into(), (start..end).into()]);
            at = end;
        }
        text[at..].starts_with(&self.end).then_some(at + self.end.len())
    }
}

/// The length of the valid string that a text starts with.
#[inline(always)]
fn string_length(text: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    // The lowest byte that is flagged is exact, and no other is used.
    let below =
        |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & ONES << 7;
    let equal = |word: u64, byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
    let mut at = 1;
    while let Some(block) = text[at..].first_chunk::<16>()
        && !block.iter().fold(false, |any, &byte| any | is_special(byte))
    {
        at += block.len();
    }
    loop {
        let word = u64::from_le_bytes(*text.get(at..)?.first_chunk()?);
        let flags = below(word, b' ') | equal(word, b'"') | equal(word, b'\\');
        if flags == 0 {
            at += 8;
            continue;
        }
        at += flags.trailing_zeros() as usize / 8;
        at += match text[at..] {
            [b'"', ..] => return Some(at + 1),
            [b'\\', b'n' | b'"' | b'\\' | b't' | b'r' | b'/' | b'b' | b'f', ..] => 2,
            [b'\\', b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(u8::is_ascii_hexdigit) => 6,
            _ => return None,
        };
    }
}

/// The length of any other valid value that a text starts with, if that ends on its line.
fn other_length(text: &[u8]) -> Option<usize> {
    let line = &text[..memchr::memchr2(b'\n', b'\r', text)?];
    let length = valid_length(line).filter(|_| !line[0].is_ascii_whitespace())?;
    (!is_too_deep(&line[..length], 1)).then_some(length)
}
