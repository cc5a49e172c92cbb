//! Writing a grid as nine rows, or as spaced cells.

use crate::batch::{Column, Value};
use crate::format::lines::write::push_line;
use crate::format::{Layout, OutputRow};
use crate::grid::{CELLS, Grid};

/// Writes the grid that a row shows. Anything else, such as a failure, takes one line.
#[inline(always)]
pub fn push(out: &mut Vec<u8>, layout: Layout, row: OutputRow<'_>) {
    let table = row.view.table;
    if layout == Layout::Jutge
        && (!table.has_answer || matches!(table.columns[0].1, Column::Grids(_)))
    {
        out.push(b'\n');
    }
    let Value::Grid(grid) = row.shown() else { return push_line(out, row) };
    let cells = &grid.text(row.view.style.blank.unwrap_or(layout.blank()));
    match layout {
        Layout::GfgLine => {
            push_spaced(out, cells);
            out.push(b'\n');
        }
        Layout::Packed => {
            let mut rows = [[b'\n'; 10]; 9];
            for (row, cells) in rows.iter_mut().zip(cells.as_chunks::<9>().0) {
                row[..9].copy_from_slice(cells);
            }
            out.extend_from_slice(rows.as_flattened());
        }
        Layout::Pretty => push_boxed(out, cells, row.puzzle().filter(|_| row.view.style.bold)),
        _ => push_rows(out, cells),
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

/// The cells that `bold` fills are shown in bold.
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
