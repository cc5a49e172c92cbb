//! The grid in a value of any type. A list of numbers is read as it is, and all else by the scanner.

use super::item::Item;
use super::listed::Listed;
use crate::batch::RecordError;
use crate::error::InputError;
use crate::format::Hints;
use crate::format::survey::FieldKind;
use crate::scan::{Notation, Parsed};

impl Item<'_> {
    /// The puzzle in it, which may have words around it.
    #[inline]
    pub fn puzzle(&self, notation: &Notation, has_solutions: bool) -> Parsed {
        self.grid(notation, |text| notation.puzzle(text, has_solutions))
    }

    /// The answer in it, which may have words and other grids around it.
    #[inline]
    pub fn answer(&self, notation: &Notation) -> Parsed {
        self.grid(notation, |text| notation.answer(text))
    }

    /// What it looks like to the choice of columns.
    pub fn kind(&self, notation: &Notation) -> FieldKind {
        match self.listed(notation) {
            Some(Ok(grid)) => FieldKind::of_grid(notation, &grid, b""),
            _ => FieldKind::of(notation, &self.text()),
        }
    }

    /// What it seems to be, if it is a known kind of puzzle that is not read.
    pub fn unread_kind(&self, notation: &Notation) -> Option<RecordError> {
        notation.makings(&self.text())?.seems.filter(|kind| kind.is_foreign())
    }

    #[inline(always)]
    fn grid(&self, notation: &Notation, find: impl Fn(&[u8]) -> Parsed) -> Parsed {
        match self.listed(notation) {
            Some(listed) => listed.map_err(|error| self.unread_kind(notation).unwrap_or(error)),
            None => find(&self.text()),
        }
    }

    #[inline(always)]
    fn listed(&self, notation: &Notation) -> Option<Parsed> {
        let Self::List(..) = self else { return None };
        Some(Listed::of(self, notation.size())?.and_then(|listed| listed.read(notation)))
    }
}

/// The size and the symbols of the grids among some values, as they would be found in JSON Lines.
pub fn notation_of<'a>(
    items: impl Iterator<Item = Item<'a>>,
    hints: &Hints,
) -> Result<Notation, InputError> {
    let mut text = Vec::new();
    for item in items.filter(|item| matches!(item, Item::Text(_) | Item::List(..))) {
        let json = item.json();
        // A long value, such as a picture, would fill the sample and hide the others.
        if json.len() < Notation::SAMPLE_BYTES / 2 {
            text.extend([b"{\"value\":", &json[..], b"}\n"].concat());
        }
        if text.len() > Notation::SAMPLE_BYTES {
            break;
        }
    }
    hints.notation(&text)
}
