//! Grids that are spelled as text. Every call into the text scanner is here.

use crate::batch::{Parsed, RecordError};
use crate::format::{FieldKind, cells, commonest_blank, foreign, scan};

/// The puzzle in a text, which may have words around it.
#[inline(always)]
pub fn puzzle(text: &[u8], has_solutions: bool) -> Parsed {
    scan::puzzle(text, has_solutions)
}

/// The answer in a text, which may have words and other grids around it.
#[inline(always)]
pub fn answer(text: &[u8]) -> Parsed {
    scan::answer(text)
}

/// What a text seems to be, if it is a known kind of puzzle that is not read.
pub fn unread_kind(text: &[u8]) -> Option<RecordError> {
    foreign::of_record(text)
}

/// What a value looks like, by its text and by the grid that it is as a list of numbers.
pub fn field_kind(text: &[u8], listed: Option<Parsed>) -> FieldKind {
    FieldKind::of(text, listed.unwrap_or_else(|| cells::parse(text)))
}

/// The blank that most of these puzzles use.
pub fn usual_blank<'a>(puzzles: impl Iterator<Item = &'a [u8]>) -> u8 {
    commonest_blank(puzzles.filter(|text| cells::parse(text).is_ok()).flatten()).unwrap_or(b'.')
}
