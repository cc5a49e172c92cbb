//! A grid alone, on one line or on nine.

use super::Layout;
use crate::grid::{CELLS, Grid};

/// The hottest path of all: a complete grid and a line end.
#[inline(always)]
pub fn push_solved_line(out: &mut Vec<u8>, solution: &Grid) {
    // Eighty cells fill whole vectors.
    let [values @ .., last] = solution.values();
    let mut digits = *values;
    digits.iter_mut().for_each(|digit| *digit += b'0');
    out.extend_from_slice(&digits);
    out.extend_from_slice(&[last + b'0', b'\n']);
}

/// Writes 81 cells. The `pretty` layout shows those that `bold` fills in bold.
#[inline]
pub fn push(out: &mut Vec<u8>, layout: Layout, cells: &[u8; CELLS], bold: Option<&Grid>) {
    match layout {
        Layout::Lines | Layout::Pairs | Layout::Golf | Layout::Csv | Layout::Jsonl => {
            out.extend_from_slice(cells);
            out.push(b'\n');
        }
        Layout::Gfg | Layout::Spaced => push_rows(out, cells),
        Layout::Jutge => {
            out.push(b'\n');
            push_rows(out, cells);
        }
        Layout::GfgLine => {
            push_spaced(out, cells);
            out.push(b'\n');
        }
        Layout::Packed => {
            let mut rows = [[b'\n'; 10]; 9];
            rows.iter_mut()
                .zip(cells.as_chunks::<9>().0)
                .for_each(|(row, cells)| row[..9].copy_from_slice(cells));
            out.extend_from_slice(rows.as_flattened());
        }
        Layout::Pretty => push_boxed(out, cells, bold),
    }
}

/// Writes each cell and a space. Returns what it wrote.
#[inline(always)]
fn push_spaced<'a>(out: &'a mut Vec<u8>, cells: &[u8; CELLS]) -> &'a mut [u8] {
    let (start, mut pairs) = (out.len(), [[0; 2]; CELLS]);
    for (pair, &cell) in pairs.iter_mut().zip(cells) {
        *pair = (u16::from(cell) | u16::from(b' ') << 8).to_le_bytes();
    }
    out.extend_from_slice(pairs.as_flattened());
    &mut out[start..]
}

#[inline(always)]
fn push_rows(out: &mut Vec<u8>, cells: &[u8; CELLS]) {
    for [.., last] in push_spaced(out, cells).as_chunks_mut::<18>().0 {
        *last = b'\n';
    }
}

fn push_boxed(out: &mut Vec<u8>, cells: &[u8; CELLS], bold: Option<&Grid>) {
    const BORDER: &[u8] = b"+-------+-------+-------+\n";
    for (at, &cell) in cells.iter().enumerate() {
        if at % 27 == 0 {
            out.extend_from_slice(BORDER);
        }
        if at % 3 == 0 {
            out.extend_from_slice(b"| ");
        }
        match bold {
            Some(givens) if givens.values()[at] != 0 => {
                out.extend(b"\x1b[1m".iter().chain(&[cell]).chain(b"\x1b[0m "))
            }
            _ => out.extend_from_slice(&[cell, b' ']),
        }
        if at % 9 == 8 {
            out.extend_from_slice(b"|\n");
        }
    }
    out.extend_from_slice(BORDER);
}
