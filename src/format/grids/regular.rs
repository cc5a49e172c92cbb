//! Picking the cells out of nine rows that are all written alike, without looking at each line.

use crate::format::cells::unspace;
use crate::grid::CELLS;

/// Copies the cells of nine packed rows. Returns the length of the rows.
#[inline(always)]
pub fn gather_packed(text: &[u8], cells: &mut [u8; CELLS]) -> Option<usize> {
    gather::<9, 9>(text, cells.as_chunks_mut().0)
}

/// Copies the cells of nine rows with one space between cells. Returns the length of the rows.
#[inline(always)]
pub fn gather_spaced(text: &[u8], cells: &mut [u8; CELLS]) -> Option<usize> {
    const GAPS: [[u8; 9]; 9] = [*b"        \n"; 9];
    let gaps = GAPS.as_flattened().first_chunk()?;
    if text.get(17) == Some(&b'\n') {
        return unspace(text.first_chunk()?, gaps, cells).then_some(2 * CELLS);
    }
    let mut rows = [[b'\n'; 18]; 9];
    let length = gather::<17, 18>(text, &mut rows)?;
    unspace(rows.as_flattened().first_chunk()?, gaps, cells).then_some(length)
}

/// Copies the first `WIDTH` bytes of nine lines that all end alike.
#[inline(always)]
fn gather<const WIDTH: usize, const ROW: usize>(
    text: &[u8],
    rows: &mut [[u8; ROW]],
) -> Option<usize> {
    match text.get(WIDTH..)? {
        [b'\n', ..] => gather_ending::<WIDTH, ROW, 1>(text, *b"\n", rows),
        [b'\r', b'\n', ..] => gather_ending::<WIDTH, ROW, 2>(text, *b"\r\n", rows),
        [b' ', b'\n', ..] => gather_ending::<WIDTH, ROW, 2>(text, *b" \n", rows),
        [b' ', b'\r', b'\n', ..] => gather_ending::<WIDTH, ROW, 3>(text, *b" \r\n", rows),
        _ => None,
    }
}

#[inline(always)]
fn gather_ending<const WIDTH: usize, const ROW: usize, const END: usize>(
    text: &[u8],
    ending: [u8; END],
    rows: &mut [[u8; ROW]],
) -> Option<usize> {
    let (text, mut alike) = (text.get(..9 * (WIDTH + END))?, true);
    for (line, row) in text.chunks_exact(WIDTH + END).zip(rows) {
        alike &= line[WIDTH..] == ending;
        row[..WIDTH].copy_from_slice(&line[..WIDTH]);
    }
    alike.then_some(text.len())
}
