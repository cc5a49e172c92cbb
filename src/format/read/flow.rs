//! Single cells separated by any white space, as a judge's reader takes them.

use super::{Read, Step};
use crate::format::cells;
use crate::format::cursor::Cursor;
use crate::format::fault::{Fatal, Trouble};
use crate::format::record::{Batch, Record};
use crate::grid::{CELLS, Grid, cell_value};

/// The shape of a file in which every 81 cells are a grid, wherever its lines end.
#[derive(Clone, Debug)]
pub struct Flow {
    pub blank: u8,
}

impl Flow {
    pub const fn separates(byte: u8) -> bool {
        byte.is_ascii_whitespace() || byte == b','
    }

    /// The fast path: 81 cells with a space after each.
    #[inline(always)]
    fn read_regular(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> bool {
        let (start, mut packed) = (cursor.position, [0; CELLS]);
        let Some(text) = cursor.rest().first_chunk() else { return false };
        let whole = start.at..start.at + text.len() - 1;
        let read = cells::unspace(text, &[b' '; CELLS], &mut packed)
            && batch.push_with(Record::new(whole.clone(), whole, start.line), |grid| {
                cells::decode(&packed, self.blank, grid)
            });
        cursor.position.at += if read { text.len() } else { 0 };
        read
    }
}

impl Read for Flow {
    #[inline(always)]
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<Step, Fatal> {
        if self.read_regular(cursor, batch) {
            return Ok(Step::Moved);
        }
        let (start, mut after) = (cursor.position, *cursor);
        after.skip_while(Self::separates);
        if after.position == start && matches!(after.rest(), [b'#' | b'e' | b'E' | 0x1a, ..]) {
            match after.next_line() {
                Some(line) if cells::is_void(line.text) => {}
                Some(_) => return Err(Trouble::BadToken.at(start.line)),
                None => return Ok(Step::Starved),
            }
        }
        if after.position == start {
            let Some(grid) = read_cells(&mut after)? else { return Ok(Step::Starved) };
            let whole = start.at..after.position.at;
            batch.push(Record::new(whole.clone(), whole, start.line), Ok(grid));
        }
        *cursor = after;
        Ok(Step::Moved)
    }
}

/// Reads 81 cells, unless the text may cut them short.
fn read_cells(cursor: &mut Cursor<'_>) -> Result<Option<Grid>, Fatal> {
    let (start, rest, mut grid, mut at) = (cursor.position, cursor.rest(), Grid::EMPTY, 0);
    for (count, value) in grid.values_mut().iter_mut().enumerate() {
        at += rest[at..].iter().take_while(|&&byte| Flow::separates(byte)).count();
        let cell = match rest[at..] {
            [] | [_] if cursor.is_open() => return Ok(None),
            [] => return Err(Trouble::LeftOverCells(count).at(start.line)),
            [_, next, ..] if !Flow::separates(next) => None,
            [byte, ..] => cell_value(byte),
        };
        let Some(cell) = cell else {
            cursor.move_to(start.at + at);
            return Err(Trouble::BadToken.at(cursor.position.line));
        };
        (*value, at) = (cell, at + 1);
    }
    cursor.move_to(start.at + at);
    Ok(Some(grid))
}
