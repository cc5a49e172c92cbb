//! What the reader of every text format does.

use fearless_simd::{Level, Simd, dispatch};

use super::cursor::{Cursor, Edge};
use super::record::{Field, Frame, RecordText};
use super::rewrite::GridRewrite;
use super::stop::{RECORD_LIMIT, Stop, SyntaxError};
use crate::batch::{Batch, Placement, RecordError};
use crate::grid::CELLS;
use crate::grids::OwnedGrid;
use crate::pencilmarks::Pencilmarks;
use crate::scan::{Notation, Parsed, fast_paths, line, packed};

/// Reads the records of one file. It keeps no state, so it can start wherever it once stopped.
pub trait Reader: Send + Sync {
    fn notation(&self) -> &Notation;

    /// Reads one record, or passes over something that is none.
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop>;

    /// Whether a line that belongs to no record only shapes the file. Any other counts as skipped.
    fn is_layout(&self, line: &[u8]) -> bool {
        line::is_layout(line)
    }

    /// An empty batch for its records.
    fn new_batch(&self) -> Batch {
        let mut batch = Batch::default();
        batch.reset(self.notation().shape, self.notation().has_pencilmarks);
        batch
    }

    /// Takes a step, and accounts for every line that it passes. After a failure the cursor stands
    /// where it stood.
    #[inline(always)]
    fn advance(
        &self,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
        skip_text: bool,
    ) -> Result<(), Stop> {
        let before = cursor.position;
        let records = batch.len();
        let mut step =
            if cursor.skip_byte_order_mark() { Ok(()) } else { self.step(cursor, batch) };
        let passed = &cursor.text[before.at..cursor.position.at];
        if passed.len() > RECORD_LIMIT + "\r\n".len() && batch.len() > records {
            step = Err(SyntaxError::TooLong.at(before.line));
        }
        if step.is_err() {
            batch.truncate(records);
            cursor.position = before;
            return step;
        }
        if batch.len() > records && batch.error(records).is_some() {
            explain_last(self.notation(), cursor.text, batch, skip_text);
        }
        if batch.len() == records && passed != b"\n" {
            let lines = passed.split(|byte| matches!(byte, b'\n' | b'\r'));
            batch.skipped_lines += lines.filter(|line| !self.is_layout(line)).count() as u64;
        }
        Ok(())
    }

    /// The fast path, if there is one: adds the usual records that start here and before `end`,
    /// while the batch has fewer than `capacity`.
    #[inline(always)]
    fn read_run(&self, _: Level, _: &mut Cursor<'_>, _end: usize, _: &mut Batch, _capacity: usize) {
    }

    /// Adds the records that start before `end`, as many as fit. A reader may look past `end`.
    fn fill(
        &self,
        level: Level,
        cursor: &mut Cursor<'_>,
        end: usize,
        batch: &mut Batch,
        skip_text: bool,
    ) -> Result<(), Stop> {
        let capacity = Batch::capacity_for(batch.shape());
        // The dispatch lets the compiler use the widest vectors in the inlined fast paths.
        dispatch!(level, _simd => {
            #[cfg(test)]
            fast_paths::note_level(_simd.level());
            loop {
                self.read_run(level, cursor, end, batch, capacity);
                if batch.len() == capacity || cursor.position.at >= end {
                    return Ok(());
                }
                self.advance(cursor, batch, skip_text)?;
            }
        })
    }

    /// The length of a start of `text` that holds whole records only. It is 0 if the first record
    /// does not end within the text, or cannot be read. Unless a reader knows a shortcut, it reads.
    fn cut(&self, level: Level, text: &[u8]) -> usize {
        /// So little is read at a time that the batch stays in cache.
        const PIECE: usize = 8 << 10;
        let mut cursor = Cursor::new(text, Edge::Open);
        let mut batch = self.new_batch();
        loop {
            let end = cursor.position.at + PIECE;
            if self.fill(level, &mut cursor, end, &mut batch, false).is_err() {
                return cursor.position.at;
            }
            batch.clear();
        }
    }

    /// Reads the text that a record has in the place of its solution.
    #[inline(always)]
    fn parse_stored(&self, text: &[u8]) -> Parsed {
        self.notation().answer(text)
    }

    /// Reads the stored solutions of a batch that was read from `text`, if it has any.
    fn read_stored(&self, level: Level, text: &[u8], batch: &mut Batch) {
        if (0..batch.len()).any(|record| batch.placement(record).stored.is_some()) {
            let notation = self.notation();
            dispatch!(level, simd => for record in 0..batch.len() {
                let stored = batch.placement(record).stored.map(|span| &text[span.range()]);
                if let Some(stored) = stored
                    && !set_packed_stored(simd, batch, record, notation, stored)
                {
                    batch.set_stored(record, borrowed(&self.parse_stored(stored)));
                }
            });
        }
    }

    /// The name of a key that holds answers and that detection did not see, once a record has had it.
    fn late_solution_column(&self) -> Option<String> {
        None
    }

    /// Visits the fields of a record, with their grids rewritten. False if it has none.
    fn fields(
        &self,
        _record: RecordText<'_>,
        _rewrite: Option<&GridRewrite<'_>>,
        _visit: &mut dyn FnMut(Field<'_>),
    ) -> bool {
        false
    }

    /// The text around a puzzle that is in no field.
    fn label(&self, _record: RecordText<'_>) -> Vec<u8> {
        Vec::new()
    }

    /// What must stand around records that are copied byte for byte, apart from a count.
    fn verbatim_frame(&self) -> Frame {
        Frame::default()
    }
}

/// The cells of a grid, or why there is none.
#[inline(always)]
pub fn borrowed(grid: &Parsed) -> Result<&[u8], RecordError> {
    grid.as_deref().map_err(|&error| error)
}

/// Adds a record whose puzzle the scanner has read.
#[inline(always)]
pub fn push_record(batch: &mut Batch, placement: Placement, puzzle: &Parsed) {
    match puzzle {
        Ok(OwnedGrid::Other(values)) if values.len() == Pencilmarks::TEXT_LENGTH => {
            let mask = |cell: &[u8]| cell.iter().fold(0, |mask, &digit| mask | (1 << digit) >> 1);
            let masks = std::array::from_fn(|cell| mask(&values[9 * cell..][..9]));
            batch.push_pencilmarks(
                placement,
                &Pencilmarks::from_masks(masks).unwrap_or(Pencilmarks::NONE),
            );
        }
        _ => batch.push_cells(placement, borrowed(puzzle)),
    }
}

/// The fast path: adds a record, if its puzzle is these characters with one for each cell.
#[inline(always)]
pub fn push_packed(
    batch: &mut Batch,
    placement: Placement,
    notation: &Notation,
    blank: u8,
    text: &[u8],
) -> bool {
    match <&[u8; CELLS]>::try_from(text) {
        Ok(text) if notation.is_classic() => batch.push_with(
            placement,
            #[inline(always)]
            |grid| packed::decode(text, blank, grid),
        ),
        _ => {
            let is_possible = fast_paths::are_on() && !notation.has_pencilmarks;
            is_possible && batch.push_cells_with(placement, |cells| notation.decode(text, cells))
        }
    }
}

/// The fast path: sets a record's stored solution, if this text is the 81 cells of a 9x9 grid.
#[inline(always)]
pub fn set_packed_stored<S: Simd>(
    simd: S,
    batch: &mut Batch,
    record: usize,
    notation: &Notation,
    text: &[u8],
) -> bool {
    let Ok(text) = <&[u8; CELLS]>::try_from(text) else { return false };
    notation.is_classic()
        && batch.set_stored_with(
            record,
            #[inline(always)]
            |grid| packed::decode_on(simd, text, b'.', grid),
        )
}

/// The puzzle of a record as the scanner gave it.
pub fn puzzle_of(batch: &Batch, record: usize) -> Parsed {
    let cells = batch.cells(record)?;
    let Some(marks) = batch.pencilmarks().filter(|_| cells.contains(&0)) else {
        return Ok(cells.into());
    };
    let candidates =
        |&mask: &u16| (1..=9).map(move |digit| digit * (mask >> (digit - 1) & 1) as u8);
    Ok(OwnedGrid::Other(marks[record].masks().iter().flat_map(candidates).collect()))
}

/// Takes the last record out of a batch.
pub fn pop_record(batch: &mut Batch) -> Option<(Placement, Parsed)> {
    let last = batch.len().checked_sub(1)?;
    let record = (*batch.placement(last), puzzle_of(batch, last));
    batch.truncate(last);
    Some(record)
}

/// Gives each record that has no stored solution whatever seems to be one, so that `check` passes no
/// answer that detection did not foresee.
pub fn find_stray_answers(notation: &Notation, text: &[u8], batch: &mut Batch) {
    for record in 0..batch.len() {
        let Placement { whole, puzzle: place, .. } = *batch.placement(record);
        let (Ok(puzzle), None) = (batch.cells(record), batch.stored(record)) else { continue };
        let [start, end] =
            [place.range().start, place.range().end].map(|at| at - whole.range().start);
        if let Some(answer) = notation.stray_answer(&text[whole.range()], start..end, puzzle) {
            batch.set_stored(record, borrowed(&answer));
        }
    }
}

/// Looks again at the malformed record that was read last. It is named if it is a kind that is not
/// read. If it is mere text it is dropped, or told how it could be.
#[cold]
fn explain_last(notation: &Notation, text: &[u8], batch: &mut Batch, skip_text: bool) {
    let Some((placement, Err(error))) = pop_record(batch) else { return };
    let whole = &text[placement.whole.range()];
    let has_cells = |line: &[u8]| notation.is_record(line, 0) || notation.is_bare_row(line);
    let is_text = || {
        notation.makings(whole).is_none()
            && !whole.split(|byte| matches!(byte, b'\n' | b'\r')).any(has_cells)
    };
    let is_vague =
        matches!(error, RecordError::Row(..) | RecordError::Rows(..) | RecordError::Text(_));
    let seems = || notation.seems(&text[placement.puzzle.range()]);
    let error = match is_vague.then(seems).flatten() {
        Some(kind) => kind,
        None if skip_text && is_text() => return,
        None if matches!(error, RecordError::Text(_) | RecordError::Missing) && is_text() => {
            RecordError::OnlyText
        }
        None => error,
    };
    batch.push_cells(placement, Err(error));
}
