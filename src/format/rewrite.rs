//! Changing the grids within a field while everything else in it stays.

use std::cell::Cell;
use std::ops::Range;

use super::cells::{self, Token};
use super::scan::{self, FoundGrid};
use crate::grid::{CELLS, Grid};
use crate::symmetry::Transform;

/// What is to change in the grids of one record.
pub struct GridRewrite<'a> {
    pub old_puzzle: &'a Grid,
    pub new_puzzle: &'a Grid,
    /// Applies to the record's other grids. Without it they stay.
    pub symmetry: Option<&'a Transform>,
    /// The blank that was asked for.
    pub blank: Option<u8>,
    /// The blank for a grid that had none.
    pub usual_blank: u8,
    /// Is set if the symmetry cannot be applied to something that seems to be a grid.
    pub left_grid: &'a Cell<bool>,
}

impl GridRewrite<'_> {
    /// A mask is moved but not relabelled.
    pub fn image(&self, grid: &Grid) -> Grid {
        match self.symmetry {
            _ if grid == self.old_puzzle => *self.new_puzzle,
            Some(symmetry) if grid.is_mask() => symmetry.without_relabelling().apply(grid),
            Some(symmetry) => symmetry.apply(grid),
            // Where clues were removed, a mask of the clues or of the blanks follows.
            None => [1, 0]
                .into_iter()
                .find(|&clue| *grid == self.old_puzzle.mask(clue))
                .map_or(*grid, |clue| self.new_puzzle.mask(clue)),
        }
    }

    /// A text with the image of each of its grids in that grid's place.
    pub fn apply(&self, text: &[u8]) -> Vec<u8> {
        if let Ok(packed) = <&[u8; CELLS]>::try_from(text)
            && let Ok(grid) = cells::parse(text)
        {
            // The usual case needs no scanning.
            let own = packed.iter().copied().find(|byte| !matches!(byte, b'1'..=b'9'));
            let blank = self.blank.filter(|_| !self.is_mask(&grid)).or(own);
            return self.image(&grid).text(blank.unwrap_or(self.usual_blank)).into();
        }
        let grids = scan::grids(text);
        let mut changes: Vec<_> =
            grids.iter().flat_map(|found| self.changes(text, found)).collect();
        if let Some(symmetry) = self.symmetry.filter(|_| text.len() >= CELLS) {
            let rest = scan::without(text, &grids);
            changes.extend(moved_booleans(&rest, symmetry));
            changes.sort_by_key(|(place, _)| place.start);
            self.left_grid.set(
                self.left_grid.get() || scan::has_digits_of_grid(&rest) && !is_damaged_grid(&rest),
            );
        }
        let (mut changed, mut at) = (Vec::with_capacity(text.len()), 0);
        for (place, cell) in changes {
            changed.extend(text[at..place.start].iter().chain(&cell));
            at = place.end;
        }
        changed.extend(&text[at..]);
        changed
    }

    fn is_mask(&self, grid: &Grid) -> bool {
        grid != self.old_puzzle && grid.is_mask()
    }

    /// The new text for each cell of a grid. The grid keeps its spelling, such as `-1` or `3.0`, and
    /// a list of numbers stays one.
    fn changes(&self, text: &[u8], found: &FoundGrid) -> Vec<(Range<usize>, Vec<u8>)> {
        let spelling = |is_blank: bool| {
            let cell = found
                .cells
                .iter()
                .zip(found.grid.values())
                .find(|(_, value)| (**value == 0) == is_blank);
            cell.map(|((place, _), _)| text[place.clone()].to_vec())
        };
        let first = found.cells[0].0.start;
        let is_list = text[..first].trim_ascii_end().ends_with(b"[");
        let asked =
            self.blank.filter(|_| !is_list && !self.is_mask(&found.grid)).map(|blank| vec![blank]);
        let blank =
            asked.or(spelling(true)).unwrap_or(vec![if is_list { b'0' } else { self.usual_blank }]);
        let fraction = spelling(false).map_or(Vec::new(), |digit| digit[1..].to_vec());
        let spell = |value: u8| {
            if value == 0 { blank.clone() } else { [&[b'0' + value], &fraction[..]].concat() }
        };
        let places = found.cells.iter().map(|(place, _)| place.clone());
        places.zip(self.image(&found.grid).values().map(spell)).collect()
    }
}

/// The new text for each word of a mask that is written as 81 of `true` and `false`.
fn moved_booleans(text: &[u8], symmetry: &Transform) -> Vec<(Range<usize>, Vec<u8>)> {
    let find = |word: &'static str| {
        memchr::memmem::find_iter(text, word).map(move |at| at..at + word.len())
    };
    let mut places: Vec<_> =
        ["true", "false", "True", "False"].into_iter().flat_map(find).collect();
    places.sort_by_key(|place| place.start);
    let values: Vec<u8> =
        places.iter().map(|place| u8::from(place.len() == "true".len())).collect();
    let Some(mask) = values.try_into().ok().and_then(Grid::from_values) else { return Vec::new() };
    let words = if text[places[0].start].is_ascii_uppercase() {
        ["False", "True"]
    } else {
        ["false", "true"]
    };
    let moved = symmetry.without_relabelling().apply(&mask);
    places.into_iter().zip(moved.values().map(|value| words[usize::from(value)].into())).collect()
}

/// Whether a text is a grid with a few cells too few, too many or wrong. It was no grid before, so
/// leaving it as it is does no harm.
fn is_damaged_grid(text: &[u8]) -> bool {
    let is_near = |cells: usize| cells.abs_diff(CELLS) <= 18;
    let runs = text.split(|byte| !matches!(byte, b'0'..=b'9' | b'.'));
    let is_packed = runs
        .map(|run| run.strip_suffix(b".").unwrap_or(run).len())
        .any(|run| is_near(run) && run != CELLS);
    let others = cells::tokens(text).filter(|token| matches!(token, Token::Other(_))).count();
    let pairs = text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| word.len() == 2);
    // A 10 shows a grid whose values are each one higher.
    let is_bare =
        others <= 2 && pairs.clone().count() < 3 && pairs.clone().all(|word| word != b"10");
    is_near(text.iter().filter(|&&byte| cells::is_cell(byte)).count()) && (is_packed || is_bare)
}
