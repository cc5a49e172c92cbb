//! One row of results, drawn but not yet numbered.

use super::caption::caption;
use super::drawing::{Board, Drawing};
use super::faults::{clashing_cells, put_solution};
use super::markup::{Text, put};
use super::steps;
use crate::batch::{Column, RecordError, Table, Value};
use crate::format::OutputRow;
use crate::message::Message;
use crate::rules::Game;
use crate::verdict::Verdict;

/// What a page shows of each row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// The puzzle, and on later pages its solution if that is known.
    Puzzles,
    Solutions,
    Steps,
}

impl Subject {
    pub fn of(table: &Table<'_>) -> Self {
        match table.explanations() {
            Some(_) => Self::Steps,
            None if table.has_answer && has_grids(table) => Self::Solutions,
            None => Self::Puzzles,
        }
    }
}

/// Whether a table's first column holds solutions.
pub fn has_grids(table: &Table<'_>) -> bool {
    matches!(table.columns.first(), Some((_, Column::Grids(_))))
}

/// The markup for one row.
#[derive(Clone)]
pub struct Entry {
    /// The input of its record, and the record's place there. Several rows may share a record.
    pub(super) record: (u64, u64),
    /// How many grids it draws. A malformed record counts as one.
    pub(super) grids: u64,
    /// Its grid, and the words under that.
    pub(super) figure: String,
    /// The same for the solution that goes on later pages. It is empty if none is known.
    pub(super) solution: String,
    /// The list of its steps, or nothing.
    pub(super) steps: String,
}

impl Entry {
    pub(super) fn new(row: OutputRow<'_>, subject: Subject, game: Game) -> Self {
        let batch = row.view.batch;
        let mut entry = Self {
            record: (batch.input, batch.position(row.record())),
            grids: 1,
            figure: String::new(),
            solution: String::new(),
            steps: String::new(),
        };
        let mut notes = String::new();
        if let Some(status) = status(row, game) {
            put!(&mut notes, "<p class=\"status\">{}</p>", Text(&status));
        }
        let board = match subject {
            Subject::Steps => Board::with_plain_digits(game),
            _ => Board::new(row.view, game),
        };
        match row.cells() {
            Some(clues) => entry.draw(row, clues, subject, &board, &mut notes),
            None => entry.figure.push_str(NO_GRID),
        }
        let caption = caption(row);
        if !caption.is_empty() {
            put!(&mut notes, "<p class=\"fields\">{}</p>", caption.trim_end());
        }
        if !notes.is_empty() {
            put!(&mut entry.figure, "<figcaption>{notes}</figcaption>");
        }
        entry
    }

    pub(super) const fn size(&self) -> usize {
        self.figure.len() + self.solution.len() + self.steps.len()
    }

    fn draw(
        &mut self,
        row: OutputRow<'_>,
        clues: &[u8],
        subject: Subject,
        board: &Board,
        notes: &mut String,
    ) {
        let marks = row.view.batch.pencilmarks().map(|all| &all[row.record()]);
        let has_clash = row.verdict() == Verdict::Conflict;
        let faults = if has_clash { clashing_cells(clues, board.game) } else { Vec::new() };
        let puzzle = Drawing { faults: &faults, ..Drawing::of_puzzle(clues, marks) };
        if subject == Subject::Solutions
            && let Value::Grid(filled) = row.value(0)
        {
            return Drawing { clues, filled, ..Drawing::default() }.put(&mut self.figure, board);
        }
        puzzle.put(&mut self.figure, board);
        if let Some(all) = row.view.table.explanations().filter(|_| row.verdict() == Verdict::Ok) {
            let explanation = &all[row.index];
            put!(notes, "<p>{}</p>", steps::ending(explanation, &puzzle));
            steps::put_steps(&mut self.steps, explanation, &puzzle, board);
            self.grids += explanation.steps().len() as u64;
        }
        if subject == Subject::Puzzles {
            self.draw_solution(row, &puzzle, board, notes);
        }
    }

    /// The solution may be a stored one, or a prediction under `score`. One that is wrong must not
    /// pass for an answer.
    fn draw_solution(
        &mut self,
        row: OutputRow<'_>,
        puzzle: &Drawing<'_>,
        board: &Board,
        notes: &mut String,
    ) {
        let is_missing = row.view.batch.stored(row.record()) == Some(Err(RecordError::Missing));
        match row.solution() {
            Some(Ok(solution)) => {
                self.grids += 1;
                if !put_solution(&mut self.solution, &solution, puzzle, board) {
                    self.solution.push_str(
                        "<figcaption><p class=\"status\">wrong: see the framed cells</p></figcaption>",
                    );
                }
            }
            Some(Err(_)) if !is_missing => {
                notes.push_str("<p class=\"status\">its solution is not a grid</p>");
            }
            _ => {}
        }
    }
}

/// Stands in the place of the grid of a malformed record.
pub const NO_GRID: &str = "<div class=\"no-grid\">no grid</div>";

/// What went wrong with a row, if anything did.
fn status(row: OutputRow<'_>, game: Game) -> Option<String> {
    let words = |verdict: Verdict| row.view.style.failure_text(verdict);
    let status = match (row.verdict(), row.view.batch.cells(row.record())) {
        (_, Err(error)) => format!("malformed: {error}"),
        (Verdict::Ok, _) => return None,
        (verdict @ Verdict::Conflict, Ok(clues)) => match game.clash(clues) {
            Some(clash) => format!("{}: {clash}", words(verdict)),
            None => words(verdict).into(),
        },
        (verdict @ (Verdict::NoSolution | Verdict::Multiple | Verdict::GaveUp), _) => {
            words(verdict).into()
        }
        (verdict, _) => verdict.name().replace('_', " "),
    };
    Some(Message::new(status).to_string())
}
