//! Single cells separated by any white space, as a judge's reader takes them.

use std::any::Any;

use crate::batch::{Batch, Placement};
use crate::format::{Cursor, Reader, Stop, SyntaxError, cells};
use crate::grid::{CELLS, Grid, cell_value};

/// The reader of a file in which every 81 cells are a grid, wherever its lines end.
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
            && batch.push_with(Placement::new(whole.clone(), whole, start.line), |grid| {
                cells::decode(&packed, self.blank, grid)
            });
        cursor.position.at += if read { text.len() } else { 0 };
        read
    }
}

impl Reader for Flow {
    #[inline(always)]
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        if self.read_regular(cursor, batch) {
            return Ok(());
        }
        let start = cursor.position;
        cursor.skip_while(Self::separates);
        if cursor.position != start {
            return Ok(());
        }
        if matches!(cursor.rest(), [b'#' | b'/' | b'e' | b'E' | 0x1a, ..]) {
            let is_void = cells::is_void(cursor.next_line().ok_or(Stop::NeedMoreInput)?.text);
            return if is_void { Ok(()) } else { Err(SyntaxError::BadToken.at(start.line)) };
        }
        let grid = read_cells(cursor)?;
        let whole = start.at..cursor.position.at;
        batch.push(Placement::new(whole.clone(), whole, start.line), Ok(grid));
        Ok(())
    }

    fn is_layout(&self, line: &[u8]) -> bool {
        cells::is_layout(line) || line.iter().all(|&byte| Self::separates(byte))
    }

    fn is_like(&self, other: &dyn Any) -> bool {
        other.is::<Self>()
    }
}

/// Reads 81 cells.
fn read_cells(cursor: &mut Cursor<'_>) -> Result<Grid, Stop> {
    let (start, rest, mut grid, mut at) = (cursor.position, cursor.rest(), Grid::EMPTY, 0);
    for (count, value) in grid.values_mut().iter_mut().enumerate() {
        at += rest[at..].iter().take_while(|&&byte| Flow::separates(byte)).count();
        let length = rest[at..].iter().take(5).take_while(|&&byte| !Flow::separates(byte)).count();
        if at + length == rest.len() && cursor.is_open() {
            return Err(Stop::NeedMoreInput);
        } else if length == 0 {
            return Err(SyntaxError::LeftOverCells(count).at(start.line));
        }
        let Some(cell) = cells::single(&rest[at..at + length]).and_then(cell_value) else {
            cursor.move_to(start.at + at);
            return Err(SyntaxError::BadToken.at(cursor.position.line));
        };
        *value = cell;
        at += length;
    }
    cursor.move_to(start.at + at);
    Ok(grid)
}
