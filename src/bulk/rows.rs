//! Running a job over grids in memory, and showing its rows to the caller.

use super::Bulk;
use crate::batch::Table;
use crate::error::Error;
use crate::format::BatchView;
use crate::job::Job;
use crate::pipeline::{self, Plan, Summary};
use crate::search::Searcher;
use crate::source::RowSource;

impl Bulk {
    pub(super) fn searcher(&self) -> Searcher {
        Searcher::new(self.settings)
    }

    /// What `take` makes of each row.
    pub(super) fn collect<T>(
        &self,
        job: &dyn Job,
        source: RowSource<'_>,
        take: impl Fn(usize, &Table<'_>, usize) -> T,
    ) -> Result<Vec<T>, Error> {
        let mut results = Vec::with_capacity(source.len());
        self.each_row(job, source, |puzzle, table, row| results.push(take(puzzle, table, row)))?;
        Ok(results)
    }

    /// Shows `each` every row of a job's first table: its puzzle's index, the table, and its own.
    pub(super) fn each_row<'a>(
        &self,
        job: &dyn Job,
        source: RowSource<'a>,
        mut each: impl FnMut(usize, &Table<'_>, usize) + 'a,
    ) -> Result<Summary, Error> {
        self.each_batch(job, source, move |BatchView { batch, table, .. }| {
            for row in 0..table.rows.len() {
                each(batch.offset as usize + table.rows.record(row), table, row);
            }
        })
    }

    pub(super) fn each_batch<'a>(
        &self,
        job: &dyn Job,
        source: RowSource<'a>,
        mut each: impl FnMut(&BatchView<'_>) + 'a,
    ) -> Result<Summary, Error> {
        let plan = Plan {
            sources: [source.opener()].into(),
            consumer: Some(Box::new(move |view| {
                each(view);
                Ok(())
            })),
            ..Plan::default()
        };
        pipeline::run(job, plan, &self.control)
    }
}

/// Fails unless there is one of `what`, a plural such as "solutions", for each puzzle.
pub fn check_count(puzzles: usize, found: usize, what: &str) -> Result<(), Error> {
    if found != puzzles {
        return Err(Error::usage(format!(
            "there are {found} {what} for {puzzles} puzzles; each puzzle needs exactly one"
        )));
    }
    Ok(())
}
