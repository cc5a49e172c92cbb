//! Grids that are spelled as text. Every call into the text scanner is here.

use std::sync::LazyLock;

use crate::batch::{Parsed, RecordError};
use crate::format::sample::commonest_blank;
use crate::format::survey::FieldKind;
use crate::grid::Grid;
use crate::scan::Notation;

static CLASSIC: LazyLock<Notation> = LazyLock::new(Notation::default);

/// The puzzle in a text, which may have words around it.
#[inline(always)]
pub fn puzzle(text: &[u8], has_solutions: bool) -> Parsed {
    CLASSIC.puzzle(text, has_solutions).map(|grid| Grid::of_cells(&grid))
}

/// The answer in a text, which may have words and other grids around it.
#[inline(always)]
pub fn answer(text: &[u8]) -> Parsed {
    CLASSIC.answer(text).map(|grid| Grid::of_cells(&grid))
}

/// What a text seems to be, if it is a known kind of puzzle that is not read.
pub fn unread_kind(text: &[u8]) -> Option<RecordError> {
    CLASSIC.makings(text)?.seems.filter(|kind| kind.is_foreign())
}

/// What a value looks like, by its text and by the grid that it is as a list of numbers.
pub fn field_kind(text: &[u8], listed: Option<Parsed>) -> FieldKind {
    match listed {
        Some(Ok(grid)) => FieldKind::of_grid(&CLASSIC, grid.values(), b""),
        _ => FieldKind::of(&CLASSIC, text),
    }
}

/// The blank that most of these puzzles use.
pub fn usual_blank<'a>(puzzles: impl Iterator<Item = &'a [u8]>) -> u8 {
    commonest_blank(puzzles.filter_map(|text| CLASSIC.first_blank(text))).unwrap_or(b'.')
}
