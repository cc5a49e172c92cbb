//! Writing a grid as rows, or as spaced cells.

use crate::batch::{Column, Value};
use crate::format::layout::Layout;
use crate::format::lines::write::push_line;
use crate::format::row::OutputRow;
use crate::grid::CELLS;
use crate::scan::packed;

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
    let blank = row.view.style.blank.unwrap_or(layout.blank());
    let classic = <&[u8; CELLS]>::try_from(grid).ok().filter(|_| row.view.symbols().are_plain());
    match (layout, classic) {
        (Layout::Packed, _) => push_packed(out, grid, blank, row),
        (Layout::Pretty, _) | (_, None) => push_separated(out, grid, blank, layout, row),
        (Layout::GfgLine, Some(grid)) => {
            push_spaced(out, grid, blank, &[b' '; CELLS]);
            out.push(b'\n');
        }
        (_, Some(grid)) => {
            const ROWS: [[u8; 9]; 9] = [*b"        \n"; 9];
            push_spaced(out, grid, blank, ROWS.as_flattened());
        }
    }
}

/// The fast path for 9x9: writes each cell and the gap after it.
#[inline(always)]
fn push_spaced(out: &mut Vec<u8>, [values @ .., last]: &[u8; CELLS], blank: u8, gaps: &[u8]) {
    let spell = |value: u8| if value == 0 { blank } else { b'0' + value };
    // Eighty cells fill whole vectors.
    let mut pairs = [[0; 2]; CELLS - 1];
    for ((pair, &value), &gap) in pairs.iter_mut().zip(values).zip(&gaps[..CELLS - 1]) {
        *pair = [spell(value), gap];
    }
    // A longer copy would become a call.
    pairs.as_flattened().as_chunks::<80>().0.iter().for_each(|half| out.extend_from_slice(half));
    out.extend_from_slice(&[spell(*last), gaps[CELLS - 1]]);
}

/// Writes all cells, and then moves the rows apart, from the last to the first.
#[inline(always)]
fn push_packed(out: &mut Vec<u8>, grid: &[u8], blank: u8, row: OutputRow<'_>) {
    let (start, size) = (out.len(), row.view.schema.notation.size());
    packed::push(out, grid, row.view.symbols(), blank);
    out.resize(out.len() + size, b'\n');
    for index in (1..size).rev() {
        let (from, to) = (start + index * size, start + index * (size + 1));
        out.copy_within(from..from + size, to);
        out[to - 1] = b'\n';
    }
}

/// Writes cells with spaces between them, as numbers if the input has those. `pretty` adds boxes,
/// and shows the givens in bold if that is asked for.
fn push_separated(out: &mut Vec<u8>, grid: &[u8], blank: u8, layout: Layout, row: OutputRow<'_>) {
    let (view, is_boxed) = (row.view, layout == Layout::Pretty);
    let (shape, symbols) = (view.schema.shape(), view.symbols());
    let blank = symbols.free_blank(blank, shape.size());
    let has_numbers = view.schema.notation.has_numbers && view.style.symbols.is_none();
    let width = if has_numbers { 2 } else { 1 };
    let givens = row.cells().filter(|_| is_boxed && view.style.bold);
    let push_border = |out: &mut Vec<u8>| {
        for _ in 0..shape.box_rows() {
            out.push(b'+');
            out.resize(out.len() + shape.box_columns() * (width + 1) + 1, b'-');
        }
        out.extend_from_slice(b"+\n");
    };
    for (index, cells) in grid.chunks(shape.size()).enumerate() {
        if is_boxed && index % shape.box_rows() == 0 {
            push_border(out);
        }
        for (group, values) in cells.chunks(shape.box_columns()).enumerate() {
            out.extend_from_slice(if is_boxed { b"| " } else { b"" });
            for (at, &value) in (index * shape.size() + group * shape.box_columns()..).zip(values) {
                let cell = match (has_numbers && value > 0).then(|| symbols.number(value)) {
                    Some(number @ 10..) => [b'0' + number / 10, b'0' + number % 10],
                    _ => [b' ', symbols.spell(value, blank)],
                };
                match givens.is_some_and(|givens| givens[at] != 0) {
                    true => out.extend([b"\x1b[1m", &cell[2 - width..], b"\x1b[0m"].concat()),
                    false => out.extend_from_slice(&cell[2 - width..]),
                }
                out.push(b' ');
            }
        }
        match layout {
            Layout::Pretty => out.extend_from_slice(b"|\n"),
            Layout::GfgLine => out.extend((index + 1 == shape.size()).then_some(b'\n')),
            _ => _ = out.last_mut().map(|gap| *gap = b'\n'),
        }
    }
    if is_boxed {
        push_border(out);
    }
}
