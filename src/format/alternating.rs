//! Puzzles that alternate with their solutions, as qqwing prints them, in lines or in grids.

use std::sync::Arc;

use super::cursor::{Cursor, Edge};
use super::reader::{Reader, pop_record, push_record};
use super::record::{Frame, RecordText};
use super::stop::Stop;
use crate::batch::{Batch, Placement, RecordError};
use crate::grids::clues_in;
use crate::scan::{Notation, Parsed};

/// Which half of a pair comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    PuzzleFirst,
    SolutionFirst,
}

/// Makes one record of each two that another reader reads.
pub struct Alternating {
    pub inner: Arc<dyn Reader>,
    pub order: Order,
    pub skip_text: bool,
}

fn is_complete(notation: &Notation, grid: &Parsed) -> bool {
    grid.as_ref().is_ok_and(|grid| notation.is_complete(grid))
}

/// How the grids of a sample alternate, if they do: all of them, or so many that are surely pairs
/// that the others must be damage.
pub fn alternation(notation: &Notation, grids: &[Parsed]) -> Option<Order> {
    let solves = |puzzle: &Parsed, solution: &Parsed| match (puzzle, solution) {
        (Ok(given), Ok(filled))
            if is_complete(notation, solution) && !is_complete(notation, puzzle) =>
        {
            let marks = given.len() / filled.len();
            let allows = |(cell, digit): (&[u8], &u8)| cell == [0] || cell.contains(digit);
            given.chunks(marks).zip(filled.iter()).all(allows)
        }
        _ => false,
    };
    let rank = |order: Order| {
        let solution = usize::from(order == Order::PuzzleFirst);
        let pairs =
            grids.windows(2).filter(|two| solves(&two[1 - solution], &two[solution])).count();
        let is_in_turn = |(at, grid): (usize, &Parsed)| {
            grid.is_ok() && is_complete(notation, grid) == (at % 2 == solution)
        };
        // One complete grid before one puzzle may be a sample of each.
        let is_even = grids.len().is_multiple_of(2) && grids.len() >= 4 - 2 * solution;
        let are_in_turn = grids.iter().enumerate().all(is_in_turn) && (pairs > 0 || is_even);
        (are_in_turn || pairs >= 2 && 3 * pairs >= grids.len()).then_some((pairs, are_in_turn))
    };
    let orders = [Order::SolutionFirst, Order::PuzzleFirst].into_iter();
    orders.filter(|&order| rank(order).is_some()).max_by_key(|&order| rank(order))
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
        Ok(pop_record(batch))
    }

    /// Whether a grid is surely the second half of a pair, or surely the first. A damaged grid, or
    /// one that lacks only a few digits, could be either.
    fn is_second(&self, grid: &Parsed) -> Option<bool> {
        let (notation, grid) = (self.notation(), grid.as_ref().ok()?);
        let is_solution = notation.is_complete(grid);
        let is_puzzle =
            grid.len() > notation.cells() || clues_in(grid) + notation.size() < grid.len();
        (is_solution || is_puzzle).then_some(is_solution == (self.order == Order::PuzzleFirst))
    }

    /// Takes the half that follows a first one, if one does. A doubtful grid is that half unless a
    /// sure second half follows it, which shows it to be the next first. Mere text stands for a
    /// first half only before a sure second.
    fn second_half(
        &self,
        first: &Parsed,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
    ) -> Result<Option<(Placement, Parsed)>, Stop> {
        let mut ahead = *cursor;
        if self.is_second(first) == Some(true) {
            return Ok(None);
        }
        let Some(second) = self.next(&mut ahead, batch)? else { return Ok(None) };
        let is_second = match self.is_second(&second.1) {
            Some(is_second) => is_second,
            None if *first == Err(RecordError::OnlyText) => false,
            None => {
                let third = self.next(&mut { ahead }, batch)?;
                third.is_none_or(|(_, third)| self.is_second(&third) != Some(true))
            }
        };
        *cursor = if is_second { ahead } else { *cursor };
        Ok(is_second.then_some(second))
    }
}

impl Reader for Alternating {
    fn notation(&self) -> &Notation {
        self.inner.notation()
    }

    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        // What stands between the halves is part of their record, and the caller counts the rest.
        let (records, skipped_lines) = (batch.len(), batch.skipped_lines);
        self.inner.advance(cursor, batch, self.skip_text)?;
        let first = (batch.len() > records).then(|| pop_record(batch)).flatten();
        let second = first.as_ref().map(|(_, first)| self.second_half(first, cursor, batch));
        batch.skipped_lines = skipped_lines;
        match (first, second.transpose()?.flatten()) {
            (Some(first), Some(second)) => {
                let whole = (first.0.whole.range().start..second.0.whole.range().end).into();
                let ((placement, puzzle), (solution, _)) = if self.order == Order::PuzzleFirst {
                    (first, second)
                } else {
                    (second, first)
                };
                push_record(
                    batch,
                    Placement { whole, stored: Some(solution.whole), ..placement },
                    &puzzle,
                );
            }
            (Some((placement, grid)), None) => {
                batch.push_cells(placement, Err(grid.err().unwrap_or(RecordError::HalfOfPair)));
            }
            (None, _) => {}
        }
        Ok(())
    }

    fn is_layout(&self, line: &[u8]) -> bool {
        self.inner.is_layout(line)
    }

    fn parse_stored(&self, text: &[u8]) -> Parsed {
        let next = self.next(&mut Cursor::new(text, Edge::End), &mut self.new_batch());
        let grid = next.ok().flatten().map_or(Err(RecordError::Missing), |(_, grid)| grid)?;
        if grid.len() == self.notation().cells() { Ok(grid) } else { Err(RecordError::Pencilmarks) }
    }

    /// The label of the puzzle's half.
    fn label(&self, record: RecordText<'_>) -> Vec<u8> {
        let (mut half, stored) = (record.placement.whole.range(), record.placement.stored);
        match (stored.map(|stored| stored.range()), self.order) {
            (Some(stored), Order::PuzzleFirst) => half.end = stored.start,
            (Some(stored), Order::SolutionFirst) => half.start = stored.end,
            (None, _) => return Vec::new(),
        }
        let placement = &Placement { whole: half.into(), ..*record.placement };
        self.inner.label(RecordText { placement, ..record })
    }

    fn verbatim_frame(&self) -> Frame {
        self.inner.verbatim_frame()
    }
}
