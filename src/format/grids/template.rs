//! Matching and reading grids that are all written alike, whatever stands between their cells.
//!
//! One grid of the sample shows where the cells lie, and which bytes the others must repeat.

use fearless_simd::{Simd, prelude::*, u8x16, u8x32};

use super::line_kind::{LineKind, RowStyle};
use crate::format::cursor::{Cursor, Edge};
use crate::grid::{CELLS, Grid};
use crate::scan::{Notation, fast_paths};

/// What may stand in each of 32 places: a byte from `low` to `low + range`, or `other`.
#[derive(Clone, Debug)]
#[repr(align(32))]
struct Allowed {
    low: [u8; 32],
    range: [u8; 32],
    other: [u8; 32],
}

/// Takes some of 16 cells from the 16 bytes at `offset`. Any other cell has an index out of range.
#[derive(Clone, Debug)]
struct Shuffle {
    offset: usize,
    indices: [u8; 16],
}

/// The text of a grid, with any digit or blank in the place of each cell.
#[derive(Clone, Debug)]
pub struct Template {
    /// Its size, in bytes and in lines.
    pub length: usize,
    pub lines: usize,
    /// It reaches past the end of the grid, where it allows anything, so that every shuffle has its
    /// 16 bytes.
    allowed: Vec<Allowed>,
    /// The shuffles for each 16 cells, and the place of the last cell.
    shuffles: [Vec<Shuffle>; CELLS / 16],
    last: usize,
}

impl Template {
    /// The template of the whole lines of one grid, unless a cell has no byte of its own there.
    pub fn learn(text: &[u8], notation: &Notation, style: &RowStyle) -> Option<Self> {
        let mut cursor = Cursor::new(text, Edge::Open);
        let mut places = Vec::new();
        while let Some(line) = cursor.next_line() {
            if let LineKind::Row(row) = style.classify(notation, line.text) {
                let (_, spots) = notation.row_with_spots(line.text).filter(|_| !row.has_words)?;
                // A row may have lost the spaces at its end that were its blanks.
                let bytes = spots.iter().map(|spot| spot.place());
                let bytes = bytes.filter(|place| place.len() == 1 && place.end <= line.text.len());
                places.extend(bytes.map(|place| line.start.at + place.start));
            }
        }
        let places: [usize; CELLS] = places.try_into().ok().filter(|_| cursor.rest().is_empty())?;
        let anything = Allowed { low: [0; 32], range: [u8::MAX; 32], other: [0; 32] };
        let mut allowed = vec![anything; text.len().max(places[CELLS - 2] + 16).div_ceil(32)];
        for (at, &byte) in text.iter().enumerate() {
            let Allowed { low, range, other } = &mut allowed[at / 32];
            [low[at % 32], range[at % 32], other[at % 32]] =
                if places.contains(&at) { [b'1', 8, style.blank] } else { [byte, 0, byte] };
        }
        Some(Self {
            length: text.len(),
            lines: cursor.position.line,
            allowed,
            shuffles: std::array::from_fn(|block| shuffles(&places[16 * block..][..16])),
            last: places[CELLS - 1],
        })
    }

    /// Whether a text starts with such a grid. If so, the grid is written to `grid` if there is one.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, text: &[u8], grid: Option<&mut Grid>) -> bool {
        let Some(text) = text.get(..32 * self.allowed.len()) else { return false };
        let matches = self.matches(simd, text) && fast_paths::are_on();
        if let Some(grid) = grid.filter(|_| matches) {
            self.gather(simd, text, grid);
        }
        matches
    }

    #[inline(always)]
    fn matches<S: Simd>(&self, simd: S, text: &[u8]) -> bool {
        let vector = |bytes: [u8; 32]| u8x32::simd_from(simd, bytes);
        let mut stray = vector([0; 32]);
        for (&bytes, Allowed { low, range, other }) in text.as_chunks().0.iter().zip(&self.allowed)
        {
            // Each of the two is 0 where it allows the byte.
            let beyond_range = (vector(bytes) - vector(*low)).max(vector(*range)) ^ vector(*range);
            stray |= beyond_range.min(vector(bytes) ^ vector(*other));
        }
        stray.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, text: &[u8], grid: &mut Grid) {
        let [values @ .., last] = grid.values_mut();
        let zero = u8x16::splat(simd, 0);
        for (values, shuffles) in values.as_chunks_mut::<16>().0.iter_mut().zip(&self.shuffles) {
            let mut cells = zero;
            for &Shuffle { offset, indices } in shuffles {
                let bytes = u8x16::from_slice(simd, &text[offset..offset + 16]);
                cells |= bytes.swizzle_dyn_precise(u8x16::simd_from(simd, indices));
            }
            let digits = cells - b'0';
            *values = digits.simd_le(9).select(digits, zero).into();
        }
        *last = Some(text[self.last].wrapping_sub(b'0')).filter(|&digit| digit <= 9).unwrap_or(0);
    }
}

/// The fewest shuffles that take 16 cells from these places.
fn shuffles(places: &[usize]) -> Vec<Shuffle> {
    let mut shuffles: Vec<Shuffle> = Vec::new();
    for (cell, &place) in places.iter().enumerate() {
        if shuffles.last().is_none_or(|shuffle| place >= shuffle.offset + 16) {
            shuffles.push(Shuffle { offset: place, indices: [u8::MAX; 16] });
        }
        if let Some(Shuffle { offset, indices }) = shuffles.last_mut() {
            indices[cell] = (place - *offset) as u8;
        }
    }
    shuffles
}
