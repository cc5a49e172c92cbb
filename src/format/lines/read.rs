//! One puzzle on each line, with anything around it.

use std::any::Any;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::batch::{Batch, Parsed, Placement, RecordError};
use crate::format::cells::{self, LONG_RUN, SUSPECT_RUN, Token};
use crate::format::{Cursor, Line, Reader, RecordText, Stop, foreign, whole_lines};
use crate::grid::CELLS;

/// The reader of a file of lines.
#[derive(Clone, Debug)]
pub struct Lines {
    pub blank: u8,
    /// How many grids most lines hold.
    pub grids: usize,
    /// Which of them is the puzzle, and which the solution.
    pub puzzle: usize,
    pub solution: Option<usize>,
}

impl Default for Lines {
    fn default() -> Self {
        Self { blank: b'.', grids: 1, puzzle: 0, solution: None }
    }
}

/// The places of the puzzle and of the stored solution within a line, and the puzzle.
type LineParts = (Range<usize>, Option<Range<usize>>, Parsed);

impl Reader for Lines {
    #[inline(always)]
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let line = cursor.next_line().ok_or(Stop::NeedMoreInput)?;
        self.read_line(line, line.start.at..cursor.position.at, batch);
        Ok(())
    }

    /// The usual record is 81 cells and a line end.
    #[inline(always)]
    fn read_run(&self, level: Level, cursor: &mut Cursor<'_>, end: usize, batch: &mut Batch) {
        if self.grids > 1 || self.solution.is_some() {
            return;
        }
        let mut next = *cursor;
        dispatch!(level, simd => while batch.len() < Batch::CAPACITY
            && next.position.at < end
            && let Some(text) = next.rest().first_chunk()
        {
            let start = next.position;
            let puzzle = start.at..start.at + CELLS;
            let is_read = next.finish_line(puzzle.end)
                && batch.push_with(
                    Placement::new(start.at..next.position.at, puzzle, start.line),
                    #[inline(always)]
                    |grid| cells::decode_on(simd, text, self.blank, grid),
                );
            if !is_read {
                next.position = start;
                break;
            }
        });
        *cursor = next;
    }

    fn cut(&self, _: Level, text: &[u8]) -> usize {
        whole_lines(text)
    }

    fn label(&self, record: RecordText<'_>) -> Vec<u8> {
        let whole = record.placement.whole.range();
        let puzzle = record.placement.puzzle.range();
        let around = [whole.start..puzzle.start, puzzle.end..whole.end];
        let parts = around.into_iter().map(|part| trim_separators(&record.text[part]));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&b' ')
    }

    fn is_like(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| other.puzzle == self.puzzle)
    }
}

fn has_comment(text: &[u8]) -> bool {
    (0..text.len()).any(|at| cells::is_comment(&text[at..]))
}

fn trim_separators(mut text: &[u8]) -> &[u8] {
    let separates = |byte: &u8| byte.is_ascii_whitespace() || b",;:|".contains(byte);
    text = &text[text.iter().take_while(|byte| separates(byte)).count()..];
    &text[..text.len() - text.iter().rev().take_while(|byte| separates(byte)).count()]
}

impl Lines {
    /// Reads a line as the record that lies at `whole`, unless it is no record at all.
    pub fn read_line(&self, line: Line<'_>, whole: Range<usize>, batch: &mut Batch) {
        if cells::is_void(line.text)
            || cells::is_border(line.text) && !cells::is_record(line.text, self.blank)
        {
            return;
        }
        let (puzzle, stored, grid) = self.find(line.text);
        // Whatever stands where the other lines have a solution stands in for it, even nothing.
        let place = if self.solution > Some(self.puzzle) {
            puzzle.end..line.text.len()
        } else {
            0..puzzle.start
        };
        let stored = stored.or(self.solution.filter(|_| grid.is_ok()).map(|_| place));
        let place = |range: Range<usize>| line.start.at + range.start..line.start.at + range.end;
        let record = Placement::new(whole, place(puzzle), line.start.line);
        batch.push(Placement { stored: stored.map(|range| place(range).into()), ..record }, grid);
    }

    /// The long runs of a line, up to a comment that follows the first.
    pub fn long_runs(text: &[u8], blank: u8) -> impl Iterator<Item = Range<usize>> {
        let mut previous_end = None;
        cells::runs(text, LONG_RUN, blank).take_while(move |run| {
            previous_end.replace(run.end).is_none_or(|end| !has_comment(&text[end..run.start]))
        })
    }

    fn find(&self, text: &[u8]) -> LineParts {
        let (mut count, mut puzzle, mut stored) = (0, None, None);
        for (index, run) in Self::long_runs(text, self.blank).enumerate() {
            count += 1;
            if index == self.puzzle {
                puzzle = Some(run);
            } else if Some(index) == self.solution {
                stored = Some(run);
            }
        }
        match puzzle {
            // A larger grid may happen to have 81 cells in a row without a letter.
            Some(puzzle) if is_within_larger_grid(text, &puzzle) => damaged(text, None),
            Some(puzzle) if count == self.grids && puzzle.len() == CELLS => {
                (puzzle.clone(), stored, cells::parse(&text[puzzle]))
            }
            Some(puzzle) if count == self.grids => damaged(text, Some(puzzle)),
            _ => self.find_unusual(text),
        }
    }

    /// In a line unlike the others, the puzzle is the one grid with blanks. A complete grid is
    /// not taken for it where it may be the solution of a damaged puzzle.
    fn find_unusual(&self, text: &[u8]) -> LineParts {
        let runs: Vec<_> = Self::long_runs(text, self.blank).collect();
        if runs.len() > 1 && runs.iter().any(|run| run.len() == 2 * CELLS) {
            return (0..text.len(), None, Err(RecordError::TwoPuzzles));
        }
        if let Ok(grid) = cells::parse(text) {
            let is_solution = self.solution.is_some() && grid.clues() == CELLS;
            return (
                0..text.len(),
                None,
                if is_solution { Err(RecordError::Missing) } else { Ok(grid) },
            );
        }
        let has_blanks =
            |run: &&Range<usize>| text[(*run).clone()].iter().any(|&byte| cells::is_blank(byte));
        let whole = || runs.iter().filter(|run| run.len() == CELLS);
        let mut open = whole().filter(has_blanks);
        let puzzle = match (open.next(), open.next()) {
            (Some(_), Some(_)) => return (0..text.len(), None, Err(RecordError::TwoPuzzles)),
            (Some(puzzle), None) => puzzle,
            _ if self.grids == 1 && !runs.is_empty() && whole().count() == runs.len() => &runs[0],
            _ if runs.is_empty()
                && cells::is_spaced_grid(text)
                && foreign::of_record(text).is_none() =>
            {
                let puzzle = without_words(text);
                return (puzzle.clone(), None, cells::parse(&text[puzzle]));
            }
            _ => {
                let mut found = damaged(
                    text,
                    cells::runs(text, SUSPECT_RUN, self.blank).find(|run| run.len() != CELLS),
                );
                if !runs.is_empty() && found.2 == Err(RecordError::Text) {
                    found.2 = Err(RecordError::Missing);
                }
                return found;
            }
        };
        let stored = runs
            .iter()
            .find(|&run| run != puzzle && (run.len() == CELLS || self.solution.is_some()));
        (puzzle.clone(), stored.cloned(), cells::parse(&text[puzzle.clone()]))
    }
}

fn is_within_larger_grid(text: &[u8], run: &Range<usize>) -> bool {
    let is_letter = |at: usize| text.get(at).is_some_and(u8::is_ascii_alphabetic);
    (is_letter(run.start.wrapping_sub(1)) || is_letter(run.end))
        && foreign::of_record(text).is_some()
}

/// A line without the words at its ends that are neither cells nor separators.
fn without_words(text: &[u8]) -> Range<usize> {
    let is_foreign = |word: &&[u8]| {
        word.trim_ascii().is_empty()
            || cells::tokens(word).any(|token| matches!(token, Token::Other(_)))
    };
    let words = || text.split_inclusive(u8::is_ascii_whitespace);
    let start: usize = words().take_while(is_foreign).map(<[u8]>::len).sum();
    let end = text.len() - words().rev().take_while(is_foreign).map(<[u8]>::len).sum::<usize>();
    if start < end { start..end } else { 0..text.len() }
}

/// Says what is wrong with the word around a run of cells, or with a line that has none.
fn damaged(text: &[u8], run: Option<Range<usize>>) -> LineParts {
    let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b",;:|\"".contains(byte);
    let fault = match run {
        Some(run) => {
            let start = text[..run.start].iter().rposition(ends_word).map_or(0, |at| at + 1);
            let end =
                text[run.end..].iter().position(ends_word).map_or(text.len(), |at| run.end + at);
            cells::parse(&text[start..end]).err().unwrap_or(RecordError::Cells(run.len() as u32))
        }
        None if text.split(ends_word).any(cells::is_rounded) || cells::is_rounded(text) => {
            RecordError::Rounded
        }
        None => cells::parse(text)
            .err()
            .filter(|&fault| fault != RecordError::Missing)
            .unwrap_or(RecordError::Text),
    };
    (0..text.len(), None, Err(fault))
}
