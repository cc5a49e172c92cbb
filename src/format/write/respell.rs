//! Changing the grids within a field while everything else in it stays.

use std::borrow::Cow;

use crate::format::cells;
use crate::format::read::{Csv, Field, parse_json};
use crate::format::syntax::csv::fields;
use crate::format::syntax::json::{push_string, with_blanks};
use crate::grid::{CELLS, Grid};
use crate::symmetry::Transform;

/// What is to change in the grids of one record.
pub struct Respelling<'a> {
    pub transform: Option<&'a Transform>,
    /// The blank that was asked for.
    pub blank: Option<u8>,
    /// The blank for a grid that had none.
    pub usual_blank: u8,
}

impl Respelling<'_> {
    pub fn image(&self, grid: &Grid) -> Grid {
        self.transform.map_or(*grid, |transform| transform.apply(grid))
    }

    /// Changes a text that is one grid, or else each run of 81 cells in it.
    pub fn apply(&self, text: &mut [u8]) {
        if text.len() < CELLS {
            return;
        }
        if let Ok(grid) = cells::parse(text) {
            return self.overwrite(text, &grid);
        }
        for run in cells::runs(text, CELLS, self.usual_blank).collect::<Vec<_>>() {
            if let Ok(grid) = cells::parse(&text[run.clone()]) {
                self.overwrite(&mut text[run], &grid);
            }
        }
    }

    /// Puts the image of a grid where the cells of `text` are. A list of numbers stays one.
    fn overwrite(&self, text: &mut [u8], grid: &Grid) {
        let own = text.iter().copied().find(|&byte| cells::is_blank(byte));
        let of_numbers = text.contains(&b'[') && !text.contains(&b'"') && !text.contains(&b'\'');
        let blank = if of_numbers {
            own.unwrap_or(b'0')
        } else {
            self.blank.or(own).unwrap_or(self.usual_blank)
        };
        for (byte, cell) in
            text.iter_mut().filter(|byte| cells::is_cell(**byte)).zip(self.image(grid).text(blank))
        {
            *byte = cell;
        }
    }

    /// A JSON value with its grids changed.
    pub fn json_value(&self, value: &[u8]) -> Vec<u8> {
        let mut changed = value.to_vec();
        if let (Ok(grid), Err(_)) = (parse_json(value), cells::parse(value)) {
            // Some of its cells are `null`, empty or escaped, so they cannot be overwritten as they are.
            changed.clear();
            match value {
                [b'[', ..] => changed = with_blanks(value),
                _ => push_string(&mut changed, &grid.text(self.usual_blank)),
            }
        }
        self.apply(&mut changed);
        changed
    }

    /// A CSV row with its grids changed.
    fn csv_row(&self, csv: &Csv, row: &[u8]) -> Vec<u8> {
        let (mut changed, fields) =
            (Vec::with_capacity(row.len()), fields(row, csv.delimiter).collect::<Vec<_>>());
        let mut column = 0;
        while let Some(field) = fields.get(column) {
            let last = fields.get(column + CELLS - 1).filter(|_| csv.spreads.contains(&column));
            let spread = last.and_then(|last| {
                csv.parse(Field::Spread(column), &row[field.start..last.end]).ok()
            });
            if let Some(grid) = spread {
                let hollow = self.blank.is_none()
                    && fields[column..column + CELLS].iter().any(std::ops::Range::is_empty);
                for cell in self.image(&grid).text(self.blank.unwrap_or(self.usual_blank)) {
                    changed.extend(
                        (!hollow || !cells::is_blank(cell))
                            .then_some(cell)
                            .into_iter()
                            .chain([csv.delimiter]),
                    );
                }
                column += CELLS;
            } else {
                let start = changed.len();
                changed.extend_from_slice(&row[field.clone()]);
                self.apply(&mut changed[start..]);
                changed.push(csv.delimiter);
                column += 1;
            }
        }
        changed.pop();
        changed
    }
}

/// A CSV row, changed if anything is to change.
#[inline(always)]
pub fn csv_row<'a>(respelling: Option<&Respelling<'_>>, csv: &Csv, row: &'a [u8]) -> Cow<'a, [u8]> {
    respelling.map_or(Cow::Borrowed(row), |respelling| respelling.csv_row(csv, row).into())
}

/// A JSON value, changed if anything is to change.
pub fn json_value<'a>(respelling: Option<&Respelling<'_>>, value: &'a [u8]) -> Cow<'a, [u8]> {
    respelling.map_or(Cow::Borrowed(value), |respelling| respelling.json_value(value).into())
}
