//! Single cells separated by any white space, as a judge's reader takes them.

use crate::batch::{Batch, Placement};
use crate::format::cursor::Cursor;
use crate::format::reader::{Reader, push_packed, push_record};
use crate::format::stop::{Stop, SyntaxError};
use crate::grid::CELLS;
use crate::scan::{Notation, Parsed, line, packed};

/// The reader of a file in which a grid's worth of cells are a grid, wherever its lines end.
#[derive(Clone, Debug)]
pub struct Flow {
    pub notation: Notation,
    pub blank: u8,
}

impl Flow {
    pub const fn separates(byte: u8) -> bool {
        byte.is_ascii_whitespace() || byte == b','
    }

    /// The fast path: 81 cells with a space after each.
    #[inline(always)]
    fn read_regular(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> bool {
        let (start, mut cells) = (cursor.position, [0; CELLS]);
        let Some(text) = cursor.rest().first_chunk().filter(|_| self.notation.is_classic()) else {
            return false;
        };
        let whole = start.at..start.at + text.len() - 1;
        let placement = Placement::new(whole.clone(), whole, start.line);
        let read = packed::unspace(text, &[b' '; CELLS], &mut cells)
            && push_packed(batch, placement, &self.notation, self.blank, &cells);
        cursor.position.at += if read { text.len() } else { 0 };
        read
    }
}

impl Reader for Flow {
    fn notation(&self) -> &Notation {
        &self.notation
    }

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
        if matches!(cursor.rest(), [b'#' | b'/' | 0x1a, ..] | [b'e' | b'E', b'n' | b'N', ..]) {
            let is_void = line::is_void(cursor.next_line().ok_or(Stop::NeedMoreInput)?.text);
            return if is_void { Ok(()) } else { Err(SyntaxError::BadToken.at(start.line)) };
        }
        let grid = read_cells(&self.notation, cursor)?;
        let whole = start.at..cursor.position.at;
        push_record(batch, Placement::new(whole.clone(), whole, start.line), &grid);
        Ok(())
    }

    fn is_layout(&self, line: &[u8]) -> bool {
        line::is_layout(line) || line.iter().all(|&byte| Self::separates(byte))
    }
}

/// Reads the cells of one grid.
fn read_cells(notation: &Notation, cursor: &mut Cursor<'_>) -> Result<Parsed, Stop> {
    /// More than a number has in any spelling.
    const LONGEST_CELL: usize = 32;
    let (start, rest, mut at) = (cursor.position, cursor.rest(), 0);
    let mut cells = vec![0; notation.cells()];
    for (count, value) in cells.iter_mut().enumerate() {
        at += rest[at..].iter().take_while(|&&byte| Flow::separates(byte)).count();
        let length = rest[at..]
            .iter()
            .take(LONGEST_CELL)
            .take_while(|&&byte| !Flow::separates(byte))
            .count();
        if at + length == rest.len() && cursor.is_open() {
            return Err(Stop::NeedMoreInput);
        } else if length == 0 {
            return Err(SyntaxError::LeftOverCells(count, notation.cells()).at(start.line));
        }
        let Some(cell) = notation.single(&rest[at..at + length]) else {
            cursor.move_to(start.at + at);
            return Err(SyntaxError::BadToken.at(cursor.position.line));
        };
        *value = cell;
        at += length;
    }
    cursor.move_to(start.at + at);
    Ok(notation.grid_of(&cells))
}
