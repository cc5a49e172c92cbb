//! Changing the grids in a row.

use std::borrow::Cow;
use std::ops::Range;

use super::syntax::{fields, parse_cell_columns};
use crate::format::rewrite::GridRewrite;

/// A row with its grids changed, if anything is to change. `cell_columns` has the first column of
/// each grid that has a column for each cell.
#[inline(always)]
pub fn rewritten<'a>(
    row: &'a [u8],
    delimiter: u8,
    cell_columns: &[usize],
    rewrite: Option<&GridRewrite<'_>>,
) -> Cow<'a, [u8]> {
    rewrite
        .map_or(Cow::Borrowed(row), |rewrite| change(row, delimiter, cell_columns, rewrite).into())
}

fn change(row: &[u8], delimiter: u8, cell_columns: &[usize], rewrite: &GridRewrite<'_>) -> Vec<u8> {
    let fields: Vec<Range<usize>> = fields(row, delimiter).collect();
    let (notation, mut changed) = (rewrite.notation, Vec::with_capacity(row.len() + 1));
    let mut column = 0;
    while let Some(field) = fields.get(column) {
        let cells = fields
            .get(column..column + notation.cells())
            .filter(|_| cell_columns.contains(&column));
        let grid =
            cells.and_then(|_| parse_cell_columns(notation, &row[field.start..], delimiter).ok());
        if let Some((cells, grid)) = cells.zip(grid) {
            let leaves_blanks_empty = rewrite.blank.is_none() && cells.iter().any(Range::is_empty);
            let symbols = rewrite.symbols.unwrap_or(&notation.symbols);
            let blank = rewrite.blank.unwrap_or(rewrite.usual_blank);
            let blank = symbols.free_blank(blank, notation.size());
            for &value in rewrite.image(&grid).iter() {
                match value {
                    0 if leaves_blanks_empty => {}
                    1.. if notation.has_numbers && rewrite.symbols.is_none() => {
                        changed.extend(symbols.number(value).to_string().as_bytes());
                    }
                    _ => changed.push(symbols.spell(value, blank)),
                }
                changed.push(delimiter);
            }
            column += cells.len();
        } else {
            match &row[field.clone()] {
                [b'"', inner @ .., b'"'] => {
                    changed.extend([b"\"", &rewrite.apply(inner)[..], b"\""].concat())
                }
                field => changed.extend(rewrite.apply(field)),
            }
            changed.push(delimiter);
            column += 1;
        }
    }
    changed.pop();
    changed
}
