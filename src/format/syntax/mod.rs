//! Where the fields of CSV and the values of JSON lie. Records are passed through byte for byte,
//! so readers and writers need positions, which the usual parsers do not give.

pub mod csv;
pub mod json;

use std::borrow::Cow;

/// Text as a string, taking bytes that are not UTF-8 for Latin-1.
pub fn to_unicode(text: &[u8]) -> Cow<'_, str> {
    str::from_utf8(text).map(Cow::Borrowed).unwrap_or_else(|_| {
        let chunks = text.utf8_chunks();
        chunks
            .flat_map(|chunk| {
                chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| char::from(byte)))
            })
            .collect()
    })
}
