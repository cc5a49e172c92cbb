//! The results for one output, as typed columns that a job lends to an encoder.

use super::Measure;
use crate::grids::Grids;
use crate::rating::{Explanation, Rating, Score};
use crate::shape::Shape;
use crate::symmetry::{Images, Symmetries};
use crate::verdict::Verdict;

/// Which records an output gets. A record may have no row, or many.
#[derive(Default)]
pub struct Rows {
    records: Vec<u32>,
    verdicts: Vec<Verdict>,
}

impl Rows {
    /// Adds a row. Any verdict but `Ok` says that it has no result to show.
    #[inline(always)]
    pub fn push(&mut self, record: usize, verdict: Verdict) {
        self.records.push(record as u32);
        self.verdicts.push(verdict);
    }

    /// Adds one row with the verdict `Ok` for each of the batch's first `records` records.
    pub fn push_all_good(&mut self, records: usize) {
        self.records.extend(0..records as u32);
        self.verdicts.resize(self.records.len(), Verdict::Ok);
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.verdicts.clear();
    }

    pub fn truncate(&mut self, length: usize) {
        self.records.truncate(length);
        self.verdicts.truncate(length);
    }

    pub const fn len(&self) -> usize {
        self.records.len()
    }

    /// The index in the batch of the record that a row is about.
    #[inline(always)]
    pub fn record(&self, row: usize) -> usize {
        self.records[row] as usize
    }

    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }
}

/// One result for each row.
#[derive(Clone, Copy)]
pub enum Column<'a> {
    /// A failed row has no grid, whatever the slice holds.
    Grids(&'a Grids),
    /// Counts that stop at a limit, or never for 0. A failed row shows its failure in their place.
    Tallies {
        counts: &'a [u64],
        limit: u64,
    },
    Numbers(&'a [Option<u64>]),
    Verdicts(&'a [Verdict]),
    /// Text that needs no quoting or escaping.
    Words(&'a [&'static str]),
    /// One of the scores of each rating. A failed row has no rating.
    Scores(&'a [Option<Rating>], fn(&Rating) -> Option<Score>),
    /// One of the names in each rating, such as that of its grade.
    Names(&'a [Option<Rating>], fn(&Rating) -> &'static str),
    /// A failed row has no steps, whatever the slice holds.
    Steps(&'a [Explanation]),
}

/// What a column holds in one row.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    Absent,
    Grid(&'a [u8]),
    Number(u64),
    /// This number or a larger one.
    AtLeast(u64),
    Score(Option<Score>),
    /// Text that needs no quoting or escaping.
    Word(&'a str),
    Failure(Verdict),
    /// A list of objects, which text formats write as JSON.
    Steps(Option<&'a Explanation>),
}

/// The rows for one output.
pub struct Table<'a> {
    pub rows: &'a Rows,
    /// The puzzle of each row. It is empty where the rows keep the puzzles of their records.
    pub puzzles: &'a Grids,
    /// The symmetry that made each row's puzzle, and that its record's other grids must follow.
    /// It is empty where they stay.
    pub symmetries: &'a Symmetries,
    /// How well the predictions of each row did, where they are scored.
    pub measures: &'a [Measure],
    /// The named results that are appended to each record.
    pub columns: Vec<(&'static str, Column<'a>)>,
    /// Whether a layout without fields shows the first column rather than the puzzle.
    pub has_answer: bool,
}

impl<'a> Table<'a> {
    /// The records as they are.
    pub const fn of(rows: &'a Rows) -> Self {
        static NO_GRIDS: Grids = Grids::new(Shape::CLASSIC);
        static NO_SYMMETRIES: Symmetries = Symmetries::new();
        Self {
            rows,
            puzzles: &NO_GRIDS,
            symmetries: &NO_SYMMETRIES,
            measures: &[],
            columns: Vec::new(),
            has_answer: false,
        }
    }

    /// Replaces each row's puzzle with its image under a symmetry.
    pub fn showing(self, images: &'a Images) -> Self {
        Self { puzzles: &images.grids, symmetries: &images.symmetries, ..self }
    }

    /// Starts the columns with the one that answers the puzzle.
    pub fn with_answer(self, name: &'static str, column: Column<'a>) -> Self {
        Self { has_answer: true, ..self.with(name, column) }
    }

    pub fn with(mut self, name: &'static str, column: Column<'a>) -> Self {
        self.columns.push((name, column));
        self
    }

    /// Appends the verdict of each row, as `status`.
    pub fn with_status(self) -> Self {
        let verdicts = Column::Verdicts(self.rows.verdicts());
        self.with("status", verdicts)
    }

    /// The grid that each good row shows in a layout without fields, if the table itself has those.
    pub fn shown_grids(&self) -> Option<&'a Grids> {
        match self.columns.first().filter(|_| self.has_answer) {
            Some((_, Column::Grids(answers))) => Some(answers),
            Some(_) => None,
            None => Some(self.puzzles).filter(|puzzles| !puzzles.is_empty()),
        }
    }

    /// The explanation of each good row, if the table has a column of steps.
    pub fn explanations(&self) -> Option<&'a [Explanation]> {
        self.columns.iter().find_map(|(_, column)| match column {
            Column::Steps(explanations) => Some(*explanations),
            _ => None,
        })
    }

    #[inline(always)]
    pub fn value(&self, column: usize, row: usize) -> Value<'a> {
        let verdict = self.rows.verdicts[row];
        match self.columns[column].1 {
            Column::Grids(_) if verdict != Verdict::Ok => Value::Absent,
            Column::Grids(grids) => Value::Grid(&grids[row]),
            Column::Tallies { .. } if verdict != Verdict::Ok => Value::Failure(verdict),
            Column::Tallies { counts, limit } if limit > 0 && counts[row] == limit => {
                Value::AtLeast(limit)
            }
            Column::Tallies { counts, .. } => Value::Number(counts[row]),
            Column::Numbers(numbers) => numbers[row].map_or(Value::Absent, Value::Number),
            Column::Verdicts(verdicts) => Value::Word(verdicts[row].name()),
            Column::Words(words) => Value::Word(words[row]),
            Column::Scores(ratings, score) => Value::Score(ratings[row].as_ref().and_then(score)),
            Column::Steps(all) => Value::Steps((verdict == Verdict::Ok).then(|| &all[row])),
            Column::Names(ratings, name) => {
                ratings[row].as_ref().map(name).map_or(Value::Absent, Value::Word)
            }
        }
    }
}
