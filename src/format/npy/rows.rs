//! The rows of an array as records.

use super::Header;
use crate::batch::{Batch, ParsedCells, Placement, RecordError};
use crate::error::{Error, InputError};
use crate::grid::CELLS;
use crate::grids::GridSlice;
use crate::message::Setting;
use crate::shape::Shape;

/// How the rows of one array are read.
pub struct RowReader {
    pub header: Header,
    /// The shape of the run's grids. If the array has another size, every row is malformed.
    pub shape: Shape,
    /// What the array adds to the value of every cell.
    offset: u8,
    /// Which grid of a pair is the puzzle.
    puzzle_place: usize,
}

impl RowReader {
    /// `sample` holds the first rows. They show which grid of a pair is the puzzle, and whether an
    /// offset is missing.
    pub fn new(
        header: Header,
        shape: Shape,
        offset: u8,
        sample: &[u8],
    ) -> Result<Self, InputError> {
        let mut values = Vec::new();
        header.numbers.lower(sample, offset, &mut values);
        let grids = values.chunks_exact(header.cells());
        if offset == 0 {
            refuse_shifted(grids.clone(), header.side)?;
        }
        // A grid of zeros is a failed record, and shows nothing.
        let puzzles_at = |place| {
            let grids = grids.clone().skip(place).step_by(2);
            grids.filter(|grid| grid.contains(&0) && highest(grid) > 0).count()
        };
        let puzzle_place = usize::from(header.has_pairs && puzzles_at(1) > puzzles_at(0));
        Ok(Self { header, shape, offset, puzzle_place })
    }

    /// Adds a record for each row of `bytes`.
    pub fn read(&self, bytes: &[u8], batch: &mut Batch) {
        /// So many rows are converted at a time that they stay in cache.
        const BLOCK: usize = 64;
        let Header { numbers, side, .. } = &self.header;
        let row_size = self.header.row_size();
        if *side != self.shape.size() {
            let other = Err(RecordError::OtherSize(*side as u8, self.shape.size() as u8));
            return (0..bytes.len() / row_size)
                .for_each(|row| batch.push_cells(Placement::of_row(row), other));
        }
        let (mut lowered, mut has_zeros) = (Vec::new(), false);
        for block in bytes.chunks(BLOCK * row_size) {
            let values = if numbers.is_byte() && self.offset == 0 {
                block
            } else {
                numbers.lower(block, self.offset, &mut lowered);
                &lowered
            };
            if let (false, Ok(grids)) = (self.header.has_pairs, GridSlice::new(self.shape, values))
            {
                has_zeros |= self.offset == 0 && grids.iter().any(is_zeros);
                batch.push_rows(grids);
                continue;
            }
            let rows =
                values.chunks_exact(row_size / numbers.size()).zip(block.chunks_exact(row_size));
            for (values, bytes) in rows {
                let record = batch.len();
                let mut grid = |place| self.grid(values, bytes, place, &mut has_zeros);
                batch.push_cells(Placement::of_row(record), grid(self.puzzle_place));
                if self.header.has_pairs {
                    batch.set_stored(record, grid(1 - self.puzzle_place));
                }
            }
        }
        if has_zeros {
            batch.warnings.raise(
                "a row is all zeros; it is read as a grid without clues, but may be a record that failed in an earlier run",
            );
        }
    }

    /// The grid at a place in a row, given the row's values and its bytes in the file.
    #[inline(always)]
    fn grid<'a>(
        &self,
        values: &'a [u8],
        bytes: &[u8],
        place: usize,
        has_zeros: &mut bool,
    ) -> ParsedCells<'a> {
        let (size, cells) = (self.shape.size(), self.shape.cells());
        let values = &values[place * cells..][..cells];
        let highest = highest(values);
        *has_zeros |= highest == 0 && self.offset == 0;
        if usize::from(highest) <= size {
            return Ok(values);
        }
        let length = cells * self.header.numbers.size();
        let has_failed = is_zeros(&bytes[place * length..][..length]);
        Err(match values.iter().position(|&value| usize::from(value) > size) {
            Some(cell) if !has_failed => RecordError::OutOfRange {
                row: (cell / size) as u8,
                column: (cell % size) as u8,
                lowest: self.offset,
                highest: self.offset + size as u8,
            },
            _ => RecordError::EarlierFailure,
        })
    }
}

/// Fails unless the highest digit of a shape still fits a byte with this offset.
pub fn check_offset(offset: u8, shape: Shape) -> Result<(), Error> {
    let most = u8::MAX - shape.size() as u8;
    if offset > most {
        let size =
            if shape == Shape::CLASSIC { String::new() } else { format!(" for {shape} grids") };
        return Err(Error::usage(format!("{} must be at most {most}{size}", Setting("offset"))));
    }
    Ok(())
}

#[inline(always)]
fn is_zeros(bytes: &[u8]) -> bool {
    // One comparison settles almost every grid.
    bytes.first_chunk().is_none_or(|start| *start == [0; 16]) && bytes.iter().all(|&byte| byte == 0)
}

#[inline(always)]
fn highest(values: &[u8]) -> u8 {
    match <&[u8; CELLS]>::try_from(values) {
        // Eighty cells fill whole vectors.
        Ok([most @ .., last]) => most.iter().copied().fold(*last, u8::max),
        Err(_) => values.iter().copied().fold(0, u8::max),
    }
}

/// Fails if most of these grids hold value + 1. Such a grid has no 0, and it has a number above its
/// size, or at least a 1 for each blank. Grids of zeros are failed records, and show nothing.
fn refuse_shifted<'a>(
    grids: impl Iterator<Item = &'a [u8]>,
    size: usize,
) -> Result<(), InputError> {
    let top = size as u8 + 1;
    let grids: Vec<&[u8]> = grids.filter(|grid| highest(grid) > 0).collect();
    let is_shifted = |grid: &&&[u8]| {
        let ones = grid.iter().filter(|&&value| value == 1).count();
        grid.iter().all(|value| (1..=top).contains(value))
            && (grid.contains(&top) || 3 * ones > grid.len())
    };
    let shifted: Vec<_> = grids.iter().filter(is_shifted).collect();
    if shifted.len() * 2 > grids.len() && shifted.iter().any(|grid| grid.contains(&top)) {
        return Err(InputError::whole(format!(
            "the array's values go up to {top}, with no 0; if each is the cell's value + 1, say so with {}",
            Setting("offset").of(1)
        )));
    }
    Ok(())
}
