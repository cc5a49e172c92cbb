//! The cells that are to blame for a verdict, and the bad records that a report draws.

use super::drawing::{Board, Drawing};
use crate::format::BatchView;
use crate::grid::{Cell, Digit};
use crate::grids::{GridSlice, Grids};
use crate::pencilmarks::Pencilmarks;
use crate::rules::{Game, Rules};
use crate::search::{Listed, Puzzles, Searcher, Solutions};
use crate::solver::Settings;
use crate::verdict::Verdict;

/// Every cell whose digit clashes with that of another.
pub fn clashing_cells(cells: &[u8], game: Game) -> Vec<usize> {
    if game.clash(cells).is_none() {
        return Vec::new();
    }
    let clash = |first: usize, second: usize| {
        let mut pair = vec![0; cells.len()];
        (pair[first], pair[second]) = (cells[first], cells[second]);
        game.clash(&pair).is_some()
    };
    let has_rival =
        |&cell: &usize| memchr::memchr_iter(cells[cell], cells).any(|twin| clash(cell, twin));
    (0..cells.len()).filter(|&cell| cells[cell] != 0).filter(has_rival).collect()
}

/// Draws a solution, with its wrong cells framed. Returns whether it has none.
pub fn put_solution(
    out: &mut String,
    solution: &[u8],
    puzzle: &Drawing<'_>,
    board: &Board,
) -> bool {
    let clue = |cell: usize| puzzle.clues.get(cell).copied().unwrap_or(0);
    let is_ruled_out = |cell: usize| {
        let candidate = Cell::new(cell).zip(Digit::new(solution[cell]));
        puzzle
            .candidates
            .zip(candidate)
            .is_some_and(|(marks, (cell, digit))| !marks.allows(cell, digit))
    };
    let clashing = clashing_cells(solution, board.game);
    let is_wrong = |&cell: &usize| {
        let changes_clue = clue(cell) != 0 && clue(cell) != solution[cell];
        solution[cell] == 0 || changes_clue || is_ruled_out(cell) || clashing.contains(&cell)
    };
    let faults: Vec<usize> = (0..solution.len()).filter(is_wrong).collect();
    let kept = |(cell, &digit): (usize, &u8)| if clue(cell) == digit { digit } else { 0 };
    let clues: Vec<u8> = solution.iter().enumerate().map(kept).collect();
    Drawing { clues: &clues, filled: solution, candidates: None, faults: &faults, ..*puzzle }
        .put(out, board);
    faults.is_empty()
}

/// The drawings of the first bad records of a check, for [`ReportPage`](super::ReportPage).
#[doc(hidden)]
#[derive(Debug)]
pub struct BadRecords {
    settings: Settings,
    most: usize,
    pub(super) drawn: Vec<BadRecord>,
}

#[derive(Debug)]
pub(super) struct BadRecord {
    pub verdict: Verdict,
    /// Its drawing, unless it has no grid.
    pub markup: Option<String>,
    /// What the drawing shows.
    pub legend: &'static str,
}

impl BadRecords {
    pub(crate) const fn new(settings: Settings, most: usize) -> Self {
        Self { settings, most, drawn: Vec::new() }
    }

    /// The rules by which the records were judged.
    pub const fn rules(&self) -> Rules {
        self.settings.rules
    }

    /// Draws the bad records of a table that has a row for each record, until there are enough.
    pub(crate) fn add(&mut self, view: &BatchView<'_>) {
        let rows = (0..view.table.rows.len()).map(|index| view.row(index));
        let wanted = self.most - self.drawn.len();
        for row in rows.filter(|row| row.verdict() != Verdict::Ok).take(wanted) {
            let drawn = self.draw(view, row.record(), row.verdict());
            self.drawn.push(drawn);
        }
    }

    fn draw(&self, view: &BatchView<'_>, record: usize, verdict: Verdict) -> BadRecord {
        let batch = view.batch;
        let Ok(clues) = batch.cells(record) else {
            return BadRecord { verdict, markup: None, legend: "" };
        };
        let board = Board::new(view, Game { rules: self.rules(), shape: batch.shape() });
        let marks = batch.pencilmarks().map(|all| &all[record]);
        let puzzle = Drawing { has_coordinates: true, ..Drawing::of_puzzle(clues, marks) };
        let grid = batch.puzzles().as_slice().range(record..record + 1);
        let mut markup = String::new();
        let (faults, legend) = match (verdict, batch.stored(record)) {
            (Verdict::WrongSolution, Some(Ok(stored))) => {
                put_solution(&mut markup, stored, &puzzle, &board);
                let legend = "The stored solution. Framed: its wrong or clashing cells.";
                return BadRecord { verdict, markup: Some(markup), legend };
            }
            (Verdict::Conflict, _) => {
                (clashing_cells(clues, board.game), "Framed: the givens that clash.")
            }
            (Verdict::Multiple, _) => {
                (self.ambiguous_cells(grid, marks), "Framed: where two of the solutions differ.")
            }
            (Verdict::NotMinimal, _) => {
                let mut searcher = Searcher::new(self.settings);
                searcher.test_minimality(grid);
                (Vec::from_iter(searcher.spare_clue(0)), "Framed: a clue that can be removed.")
            }
            _ => (Vec::new(), ""),
        };
        Drawing { faults: &faults, ..puzzle }.put(&mut markup, &board);
        BadRecord {
            verdict,
            markup: Some(markup),
            legend: if faults.is_empty() { "" } else { legend },
        }
    }

    /// The cells in which two solutions of a puzzle differ, or none if those are slow to find.
    fn ambiguous_cells(&self, grid: GridSlice<'_>, marks: Option<&Pencilmarks>) -> Vec<usize> {
        const MOST_GUESSES: u64 = 20_000;
        let mut searcher =
            Searcher::new(Settings { max_guesses: Some(MOST_GUESSES), ..self.settings });
        let puzzle =
            marks.map_or(grid.into(), |marks| Puzzles::Pencilmarks(std::slice::from_ref(marks)));
        let mut listing = Solutions::start(&mut searcher, puzzle, 2, false);
        let mut solutions = Grids::new(grid.shape());
        while let Some(Listed::Solution) = listing.next(&mut searcher, puzzle, &mut solutions) {}
        let Some((first, second)) = solutions.get(0).zip(solutions.get(1)) else {
            return Vec::new();
        };
        (0..first.len()).filter(|&cell| first[cell] != second[cell]).collect()
    }
}
