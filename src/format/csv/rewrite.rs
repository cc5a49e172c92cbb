//! Changing the grids in a row.

use std::borrow::Cow;
use std::ops::Range;

use super::read::{Csv, GridColumns};
use super::syntax::fields;
use crate::format::{GridRewrite, OutputRow, cells};
use crate::grid::CELLS;

impl Csv {
    /// A row with its grids changed, if anything is to change.
    #[inline(always)]
    pub fn rewritten<'a>(&self, row: OutputRow<'a>) -> Cow<'a, [u8]> {
        let text = row.original().content();
        row.rewrite().map_or(Cow::Borrowed(text), |rewrite| self.rewrite(text, &rewrite).into())
    }

    fn rewrite(&self, row: &[u8], rewrite: &GridRewrite<'_>) -> Vec<u8> {
        let fields: Vec<Range<usize>> = fields(row, self.delimiter).collect();
        let mut changed = Vec::with_capacity(row.len() + 1);
        let mut column = 0;
        while let Some(field) = fields.get(column) {
            let cells = fields
                .get(column..column + CELLS)
                .filter(|_| self.cell_columns.binary_search(&column).is_ok());
            let parse = |cells: &[Range<usize>]| {
                self.parse(
                    GridColumns::CellColumns(column),
                    &row[field.start..cells[CELLS - 1].end],
                )
                .ok()
            };
            if let Some((cells, grid)) = cells.zip(cells.and_then(parse)) {
                let leaves_blanks_empty =
                    rewrite.blank.is_none() && cells.iter().any(Range::is_empty);
                for cell in rewrite.image(&grid).text(rewrite.blank.unwrap_or(rewrite.usual_blank))
                {
                    changed
                        .extend((!leaves_blanks_empty || !cells::is_blank(cell)).then_some(cell));
                    changed.push(self.delimiter);
                }
                column += CELLS;
            } else {
                let field = &row[field.clone()];
                match field {
                    [b'"', inner @ .., b'"'] => {
                        changed.extend([b"\"", &rewrite.apply(inner)[..], b"\""].concat())
                    }
                    _ => changed.extend(rewrite.apply(field)),
                }
                changed.push(self.delimiter);
                column += 1;
            }
        }
        changed.pop();
        changed
    }
}
