//! Changing the grids within a field while everything else in it stays.

use std::ops::Range;

use crate::grids::OwnedGrid;
use crate::scan::{Found, Notation, Symbols, packed};
use crate::symmetry::Symmetry;

/// What is to change in the grids of one record.
#[derive(Clone, Copy)]
pub struct GridRewrite<'a> {
    pub notation: &'a Notation,
    pub old_puzzle: &'a [u8],
    pub new_puzzle: &'a [u8],
    /// Applies to the record's other grids. Without it they stay.
    pub symmetry: Option<Symmetry<'a>>,
    /// The blank and the symbols that were asked for.
    pub blank: Option<u8>,
    pub symbols: Option<&'a Symbols>,
    /// The blank for a grid that had none.
    pub usual_blank: u8,
}

/// New text for a place in a field.
type Change = (Range<usize>, Vec<u8>);

impl GridRewrite<'_> {
    /// What becomes of one of the record's grids. It stays as it is unless it is the puzzle, a mask,
    /// or digits that could go into the puzzle's cells.
    #[inline]
    pub fn image(&self, grid: &[u8]) -> OwnedGrid {
        self.follower(grid).unwrap_or_else(|| grid.into())
    }

    /// The same, or `None` for a grid that stays although the change may have made it untrue.
    #[inline]
    pub fn follower(&self, grid: &[u8]) -> Option<OwnedGrid> {
        let mask = |puzzle: &[u8], clue: u8| -> Vec<u8> {
            puzzle.iter().map(|&value| u8::from(value == 0) ^ clue).collect()
        };
        match self.symmetry {
            _ if grid == self.old_puzzle => Some(self.new_puzzle.into()),
            _ if grid.len() != self.old_puzzle.len() => None,
            Some(symmetry) if self.notation.is_mask(grid) => Some(moved(grid, symmetry)[..].into()),
            Some(symmetry) => self.has_digits(grid).then(|| symmetry.apply(grid)),
            None if self.notation.is_complete(grid) && self.has_digits(grid) => Some(grid.into()),
            // Where clues were removed, a mask of the clues or of the blanks follows.
            None => (0..=1)
                .find(|&clue| *grid == mask(self.old_puzzle, clue))
                .map(|clue| mask(self.new_puzzle, clue)[..].into()),
        }
    }

    /// Whether a grid's values are the puzzle's digits, rather than counts or labels from 0. They
    /// are if they mostly agree with the clues, or else reach the highest digit and seldom repeat.
    fn has_digits(&self, grid: &[u8]) -> bool {
        let (mut shared, mut same) = (0_u16, 0_u16);
        for (&clue, &value) in self.old_puzzle.iter().zip(grid) {
            shared += u16::from((clue != 0) & (value != 0));
            same += u16::from((clue != 0) & (value == clue));
        }
        let size = self.notation.size();
        2 * same > shared || grid.contains(&(size as u8)) && self.notation.repeats(grid) <= size
    }

    /// A text with the image of each of its grids in that grid's place.
    pub fn apply(&self, text: &[u8]) -> Vec<u8> {
        let mut changed = Vec::with_capacity(text.len());
        if let Some(grid) = self.notation.packed(text) {
            let own = text.iter().copied().find(|&byte| self.notation.is_blank(byte));
            let is_mask = self.is_mask(&grid);
            let blank = self.blank.filter(|_| !is_mask).or(own).unwrap_or(self.usual_blank);
            let symbols = self.symbols.filter(|_| !is_mask).unwrap_or(&self.notation.symbols);
            let blank = symbols.free_blank(blank, self.notation.size());
            packed::push(&mut changed, &self.image(&grid), symbols, blank);
            return changed;
        }
        if text.len() < self.notation.cells() {
            return text.to_vec();
        }
        let scan = self.notation.scan(text);
        let mut changes: Vec<_> =
            scan.grids.iter().flat_map(|found| self.changes(text, found)).collect();
        changes.extend(self.moved_booleans(text));
        changes.sort_by_key(|(place, _)| place.start);
        let mut at = 0;
        for (place, cell) in changes {
            changed.extend(text[at.min(place.start)..place.start].iter().chain(&cell));
            at = place.end.max(at);
        }
        changed.extend(&text[at..]);
        changed
    }

    fn is_mask(&self, grid: &[u8]) -> bool {
        grid != self.old_puzzle && self.notation.is_mask(grid)
    }

    /// The new text for each cell of a grid. Each value keeps its spelling, such as `-1`, `3.0`
    /// or `"3"`, and a list of numbers stays one. `null` and `""` become blanks of the list's type.
    fn changes(&self, text: &[u8], found: &Found) -> Vec<Change> {
        let Ok(grid) = &found.grid else { return Vec::new() };
        let places = cell_places(text, found);
        let spelling = |wanted: &dyn Fn(u8) -> bool| {
            grid.iter().position(|&value| wanted(value)).map(|cell| &text[places[cell].clone()])
        };
        let is_list = text[..places[0].start].trim_ascii_end().ends_with(b"[");
        let model = spelling(&|value| value > 0).unwrap_or(if is_list { b"0" } else { b"" });
        let quotes = &model[..model.iter().take_while(|byte| is_quote(byte)).count()];
        let is_numbers =
            is_list && quotes.is_empty() && model.first().is_some_and(u8::is_ascii_digit);
        let may_respell = !is_numbers && !self.is_mask(grid);
        let asked = self.symbols.filter(|_| may_respell);
        let symbols = asked.unwrap_or(&self.notation.symbols);
        let has_numbers = is_numbers
            || asked.is_none() && self.notation.has_numbers && places[1].start > places[0].end;
        let free = |blank: u8| symbols.free_blank(blank, self.notation.size());
        let quoted = |cell: &[u8]| [quotes, cell, quotes].concat();
        let spell = |value: u8| match spelling(&|own| own == value) {
            _ if value == 0 && may_respell && self.blank.is_some() => quoted(self.blank.as_slice()),
            Some(&[blank]) if value == 0 && may_respell => vec![free(blank)],
            Some(own) if value == 0 && own != b"null" && !is_empty_string(own) => own.to_vec(),
            Some(own) if value > 0 && asked.is_none() => own.to_vec(),
            Some(_) if value == 0 && !is_numbers => quoted(b"."),
            _ if value == 0 && is_numbers => if model.contains(&b'.') { "0.0" } else { "0" }.into(),
            _ if value == 0 => quoted(&[free(self.usual_blank)]),
            _ if model.contains(&b'.') && asked.is_none() => {
                quoted(format!("{value}.0").as_bytes())
            }
            _ if has_numbers => quoted(symbols.number(value).to_string().as_bytes()),
            _ => quoted(&[symbols.spell(value, 0)]),
        };
        let spelled: Vec<Vec<u8>> = (0..=self.notation.size() as u8).map(spell).collect();
        let image = self.image(grid);
        places
            .iter()
            .cloned()
            .zip(image.iter().map(|&value| spelled[usize::from(value)].clone()))
            .collect()
    }

    /// The new text for each word of a mask that is written as `true` and `false`, if a text has one.
    pub fn moved_booleans(&self, text: &[u8]) -> Vec<Change> {
        let find = |word: &'static str| {
            memchr::memmem::find_iter(text, word).map(move |at| at..at + word.len())
        };
        let Some(symmetry) = self.symmetry.filter(|_| text.len() > 4 * self.notation.cells())
        else {
            return Vec::new();
        };
        let mut places: Vec<_> =
            ["true", "false", "True", "False"].into_iter().flat_map(find).collect();
        places.sort_by_key(|place| place.start);
        if places.len() != self.notation.cells() {
            return Vec::new();
        }
        let words = moved(&places, symmetry).into_iter().map(|source| text[source].to_vec());
        places.iter().cloned().zip(words).collect()
    }
}

/// The values of a grid's cells in their new places, without relabelling.
fn moved<T: Clone>(values: &[T], symmetry: Symmetry<'_>) -> Vec<T> {
    (0..values.len()).map(|cell| values[symmetry.source(cell)].clone()).collect()
}

fn is_empty_string(cell: &[u8]) -> bool {
    cell.len() > 1 && cell.iter().all(|byte| is_quote(byte) || *byte == b' ')
}

const fn is_quote(byte: &u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'\\')
}

/// The place of each cell of a grid, with the quotes around it if it is a string of its own.
fn cell_places(text: &[u8], found: &Found) -> Vec<Range<usize>> {
    let with_quotes = |place: Range<usize>| {
        let before = text[..place.start].iter().rev().take_while(|byte| is_quote(byte)).count();
        let is_string = text[place.end..].starts_with(&text[place.start - before..place.start]);
        if is_string { place.start - before..place.end + before } else { place }
    };
    found.spots.iter().map(|spot| with_quotes(spot.place())).collect()
}
