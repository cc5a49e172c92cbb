//! Puzzles that alternate with their solutions, as qqwing prints them, in lines or in grids.

use std::any::Any;
use std::sync::Arc;

use super::{Cursor, Edge, Field, Frame, OutputRow, Reader, RecordText, Schema, Stop};
use crate::batch::{Batch, Parsed, Placement, RecordError};
use crate::grid::{CELLS, Grid};

/// Makes one record of each two that another reader reads.
pub struct Alternating {
    pub inner: Arc<dyn Reader>,
    pub skip_text: bool,
}

fn is_complete(grid: &Parsed) -> bool {
    grid.is_ok_and(|grid| grid.clues() == CELLS)
}

/// Whether the grids of a sample alternate: all of them, or so many that are surely pairs that the
/// others must be damage.
pub fn alternate(grids: &[Parsed]) -> bool {
    let keeps_givens = |puzzle: &Grid, solution: &Grid| {
        puzzle.givens().all(|(cell, digit)| solution.get(cell) == Some(digit))
    };
    let is_pair = |pair: &&[Parsed]| match pair {
        [Ok(puzzle), Ok(solution)] => {
            !is_complete(&pair[0]) && is_complete(&pair[1]) && keeps_givens(puzzle, solution)
        }
        _ => false,
    };
    let pairs = grids.windows(2).filter(is_pair).count();
    let is_in_turn =
        |(at, grid): (usize, &Parsed)| grid.is_ok() && is_complete(grid) == (at % 2 == 1);
    grids.iter().enumerate().all(is_in_turn)
        && (pairs > 0 || grids.len() > 1 && grids.len().is_multiple_of(2))
        || pairs >= 2 && 3 * pairs >= grids.len()
}

impl Alternating {
    /// The next record of the inner reader, or `None` at the end of the file.
    fn next(
        &self,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
    ) -> Result<Option<(Placement, Parsed)>, Stop> {
        let records = batch.len();
        while batch.len() == records {
            if cursor.rest().is_empty() && !cursor.is_open() {
                return Ok(None);
            }
            self.inner.advance(cursor, batch, self.skip_text)?;
        }
        Ok(batch.pop())
    }

    /// Takes the solution that follows a puzzle, if one does. A damaged grid is that solution
    /// unless a complete one follows it, which shows it to be the next puzzle. Mere text stands for
    /// a puzzle only before a complete grid.
    fn second_half(
        &self,
        first: &Parsed,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
    ) -> Result<Option<Placement>, Stop> {
        let mut ahead = *cursor;
        let Some((placement, grid)) = self.next(&mut ahead, batch)? else { return Ok(None) };
        let is_solution = is_complete(&grid)
            || *first != Err(RecordError::OnlyText)
                && !grid.is_ok_and(|grid| grid.clues() < 72)
                && !self.next(&mut { ahead }, batch)?.is_some_and(|(_, next)| is_complete(&next));
        *cursor = if is_solution { ahead } else { *cursor };
        Ok(is_solution.then_some(placement))
    }
}

impl Reader for Alternating {
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        // What stands between the halves is part of their record, and the caller counts the rest.
        let (records, skipped_lines) = (batch.len(), batch.skipped_lines);
        self.inner.advance(cursor, batch, self.skip_text)?;
        if let Some((first, grid)) = (batch.len() > records).then(|| batch.pop()).flatten() {
            match if is_complete(&grid) { Ok(None) } else { self.second_half(&grid, cursor, batch) }
            {
                Ok(Some(second)) => {
                    let whole = (first.whole.range().start..second.whole.range().end).into();
                    batch.push(Placement { whole, stored: Some(second.whole), ..first }, grid);
                }
                Ok(None) => batch.push(first, grid.and(Err(RecordError::HalfOfPair))),
                Err(stop) => {
                    batch.skipped_lines = skipped_lines;
                    return Err(stop);
                }
            }
        }
        batch.skipped_lines = skipped_lines;
        Ok(())
    }

    fn is_layout(&self, line: &[u8]) -> bool {
        self.inner.is_layout(line)
    }

    fn parse_stored(&self, text: &[u8]) -> Parsed {
        let next = self.next(&mut Cursor::new(text, Edge::End), &mut Batch::default());
        next.ok().flatten().map_or(Err(RecordError::Missing), |(_, grid)| grid)
    }

    fn fields(&self, row: OutputRow<'_>, visit: &mut dyn FnMut(Field<'_>)) -> bool {
        let record = row.original();
        let Some((puzzle, stored)) = row.puzzle().zip(record.placement.stored) else {
            return false;
        };
        visit(Field::Text(0, &row.spelled(puzzle)));
        match self.parse_stored(record.at(stored)) {
            Ok(grid) => visit(Field::Text(
                1,
                &row.rewrite().map_or(grid, |rewrite| rewrite.image(&grid)).text(b'.'),
            )),
            Err(_) => visit(Field::Text(1, super::cells::INVALID.as_bytes())),
        }
        let first = record.placement.whole.range().start..stored.range().start;
        let placement = &Placement { whole: first.into(), ..*record.placement };
        if let label @ [_, ..] = &self.inner.label(RecordText { placement, ..record })[..]
            && row.view.schema.names.len() > 2
        {
            visit(Field::Text(2, label));
        }
        true
    }

    fn verbatim_frame(&self, schema: &Schema) -> Frame {
        self.inner.verbatim_frame(schema)
    }

    fn is_like(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| self.inner.is_like(&*other.inner))
    }
}
