//! `score`: how well each record's predictions do.

mod accuracy;
mod attempts;

use std::sync::Arc;

pub use self::accuracy::Accuracy;
pub use self::attempts::Attempts;
use super::{Counts, Detail, Findings, Job, refuse_pencilmarks};
use crate::batch::{AnswerOutcome, AnswerScore, Batch, Column, Measure, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::format::Schema;
use crate::grid::CELLS;
use crate::grids::{Grids, clues_in};
use crate::message::{Setting, Warnings};
use crate::rules::Game;
use crate::search::{Goal, Searcher};
use crate::shape::Shape;
use crate::source::KeyField;
use crate::verdict::Verdict;

/// A prediction that solves its puzzle has every cell right. Any other is compared with the smallest
/// solution. Its table has every record, with its [`Measure`].
pub struct ScoreJob {
    searcher: Searcher,
    /// Without these, the predictions are the stored solutions of the batches.
    attempts: Option<Arc<Attempts>>,
    is_annotated: bool,
    /// The puzzles that need a search, and their records.
    unsolved: Grids,
    unsolved_records: Vec<usize>,
    rows: Rows,
    measures: Vec<Measure>,
    outcomes: Vec<&'static str>,
    cells_right: Vec<Option<u64>>,
    blanks_right: Vec<Option<u64>>,
}

impl ScoreJob {
    /// `is_annotated` says whether the table needs its columns.
    pub fn new(searcher: Searcher, attempts: Option<Arc<Attempts>>, is_annotated: bool) -> Self {
        Self {
            searcher,
            attempts,
            is_annotated,
            unsolved: Grids::default(),
            unsolved_records: Vec::new(),
            rows: Rows::default(),
            measures: Vec::new(),
            outcomes: Vec::new(),
            cells_right: Vec::new(),
            blanks_right: Vec::new(),
        }
    }

    /// Shows `each` the attempts at a record. `None` stands for one that is no grid of its size.
    #[inline(always)]
    fn each_attempt(&self, batch: &Batch, record: usize, mut each: impl FnMut(Option<&[u8]>)) {
        match self.attempts.as_ref().zip(batch.keys.as_ref()) {
            Some((attempts, keys)) => {
                let fits = |answer: &&[u8]| answer.len() == batch.shape().cells();
                attempts.of(&keys[record]).for_each(|answer| each(answer.filter(fits)));
            }
            None => each(batch.stored(record).and_then(Result::ok)),
        }
    }

    /// The measure of the attempts that solve a record. The flag is true if there is an attempt and
    /// all of them solve it, so that no search is needed.
    #[inline(always)]
    fn measure_solving(&self, batch: &Batch, record: usize, game: Game) -> (Measure, bool) {
        let puzzle = &batch.puzzles()[record];
        let (cells, blanks) = (puzzle.len() as u16, (puzzle.len() - clues_in(puzzle)) as u16);
        let best = AnswerScore { outcome: AnswerOutcome::Unreadable, ..AnswerScore::default() };
        let (mut measure, mut attempts) =
            (Measure { best, cells, blanks, ..Measure::default() }, 0);
        self.each_attempt(batch, record, |answer| {
            attempts += 1;
            if answer.is_some_and(|answer| game.accepts(puzzle, answer)) {
                let outcome = AnswerOutcome::Solved;
                measure.add(AnswerScore { outcome, cells_right: cells, blanks_right: blanks });
            }
        });
        (measure, attempts > 0 && measure.solved == attempts)
    }

    /// The measure of all attempts at a record: adds the wrong ones to those that solve it.
    fn measure_rest(&self, batch: &Batch, record: usize, solution: &[u8], game: Game) -> Measure {
        let (puzzle, mut measure) = (&batch.puzzles()[record], self.measures[record]);
        self.each_attempt(batch, record, |answer| match answer {
            Some(answer) if measure.solved > 0 && game.accepts(puzzle, answer) => {}
            // A known length lets the loop run on vectors.
            Some(answer) if answer.len() == CELLS => {
                measure.add(score_of_wrong(&puzzle[..CELLS], &solution[..CELLS], &answer[..CELLS]));
            }
            Some(answer) => measure.add(score_of_wrong(puzzle, solution, answer)),
            None => measure.add(AnswerScore::default()),
        });
        measure
    }

    fn annotate(&mut self) {
        self.outcomes.clear();
        self.cells_right.clear();
        self.blanks_right.clear();
        for Measure { best, .. } in &self.measures {
            let known =
                |count: u16| (best.outcome != AnswerOutcome::Skipped).then_some(count.into());
            self.outcomes.push(best.outcome.name());
            self.cells_right.push(known(best.cells_right));
            self.blanks_right.push(known(best.blanks_right));
        }
    }
}

#[inline(always)]
fn score_of_wrong(puzzle: &[u8], solution: &[u8], answer: &[u8]) -> AnswerScore {
    let (mut cells_right, mut blanks_right) = (0, 0);
    for ((&given, right), answer) in puzzle.iter().zip(solution).zip(answer) {
        cells_right += u16::from(answer == right);
        blanks_right += u16::from((answer == right) & (given == 0));
    }
    AnswerScore { outcome: AnswerOutcome::Wrong, cells_right, blanks_right }
}

impl Job for ScoreJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        Box::new(Self::new(self.searcher.fork(cancel), self.attempts.clone(), self.is_annotated))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        let game = self.searcher.game(batch.shape());
        self.unsolved.reset(game.shape);
        self.unsolved_records.clear();
        self.rows.clear();
        self.measures.clear();
        for (record, puzzle) in batch.puzzles().iter().enumerate() {
            let (measure, is_all_solved) = self.measure_solving(batch, record, game);
            self.measures.push(measure);
            if !is_all_solved {
                self.unsolved.push(puzzle);
                self.unsolved_records.push(record);
            }
        }
        self.searcher.solve(self.unsolved.as_slice().into(), Goal::Smallest);
        let mut searched = self.unsolved_records.iter().enumerate().peekable();
        for record in 0..batch.len() {
            let mut detail = None;
            if let Some((index, _)) = searched.next_if(|(_, unsolved)| **unsolved == record) {
                let found = self.searcher.found(index);
                detail = Detail::of_found(batch, record, found, game);
                self.measures[record] = match found.solution().filter(|_| detail.is_none()) {
                    Some(solution) => self.measure_rest(batch, record, solution, game),
                    None => Measure::default(),
                };
            }
            self.rows.push(record, findings.judge(batch, record, detail));
        }
        if self.is_annotated {
            self.annotate();
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let table = Table { measures: &self.measures, ..Table::of(&self.rows) }
            .with("outcome", Column::Words(&self.outcomes))
            .with("cells_right", Column::Numbers(&self.cells_right))
            .with("blanks_right", Column::Numbers(&self.blanks_right));
        vec![table]
    }

    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error> {
        refuse_pencilmarks("score", has_pencilmarks)?;
        self.searcher.game(shape).check()
    }

    fn key_field(&self, schema: &Schema) -> Result<Option<KeyField>, Error> {
        let find =
            |attempts: &Arc<Attempts>| KeyField::find(schema, &attempts.column, Setting("key"));
        self.attempts.as_ref().map(find).transpose()
    }

    fn counts(&self) -> Counts {
        Counts::testing(&[Verdict::Conflict, Verdict::NoSolution]).testing_gave_up(&self.searcher)
    }

    fn conclude(&self, counts: &Counts, warnings: &mut Warnings) {
        if counts.of(Verdict::GaveUp).is_some_and(|records| records > 0) {
            warnings.raise(format_args!(
                "the scores may be too high: {} skipped some records, and it skips only those with a wrong or missing answer; raise it to score them",
                Setting("max_guesses")
            ));
        }
    }

    fn needs_stored(&self) -> bool {
        self.attempts.is_none()
    }

    fn is_ordered(&self) -> bool {
        self.attempts.is_some()
    }

    fn settle(
        &mut self,
        batch: &Batch,
        name: &str,
        lines_before: u64,
        _: &mut Findings,
    ) -> Result<(), Error> {
        self.attempts.as_ref().map_or(Ok(()), |attempts| attempts.claim(batch, name, lines_before))
    }
}
