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
    let grid = &Grid::of_cells(grid);
    let blank = row.view.style.blank.unwrap_or(layout.blank());
    match layout {
        Layout::GfgLine => {
            push_spaced(out, grid, blank, &[b' '; CELLS]);
            out.push(b'\n');
        }
        Layout::Packed => {
            let mut rows = [[b'\n'; 10]; 9];
            for (row, cells) in rows.iter_mut().zip(grid.text(blank).as_chunks::<9>().0) {
                row[..9].copy_from_slice(cells);
            }
            out.extend_from_slice(rows.as_flattened());
        }
        Layout::Pretty => {
            push_boxed(out, &grid.text(blank), row.puzzle().filter(|_| row.view.style.bold))
        }
        _ => {
            const ROWS: [[u8; 9]; 9] = [*b"        \n"; 9];
            push_spaced(out, grid, blank, ROWS.as_flattened());
        }
    }
}

/// Writes each cell and the gap after it.
#[inline(always)]
fn push_spaced(out: &mut Vec<u8>, grid: &Grid, blank: u8, gaps: &[u8]) {
    let spell = |value: u8| if value == 0 { blank } else { b'0' + value };
    // Eighty cells fill whole vectors.
    let [values @ .., last] = grid.values();
    let mut pairs = [[0; 2]; CELLS - 1];
    for ((pair, &value), &gap) in pairs.iter_mut().zip(values).zip(&gaps[..CELLS - 1]) {
        *pair = [spell(value), gap];
    }
    // A longer copy would become a call.
    pairs.as_flattened().as_chunks::<80>().0.iter().for_each(|half| out.extend_from_slice(half));
    out.extend_from_slice(&[spell(*last), gaps[CELLS - 1]]);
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
