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

    /// Calls `each` for every row of a job's first table, with the index of the row's puzzle, the
    /// table, and the index of the row.
    pub(super) fn each_row<'a>(
        &self,
        job: &dyn Job,
        source: RowSource<'a>,
        each: impl FnMut(usize, &Table<'_>, usize) + 'a,
    ) -> Result<Summary, Error> {
        let plan = Plan { sources: [source.opener()].into(), ..Plan::default() };
        self.each_row_of_plan(job, plan, each)
    }

    /// The same over the sources of a plan.
    pub(super) fn each_row_of_plan<'a>(
        &self,
        job: &dyn Job,
        mut plan: Plan<'a>,
        mut each: impl FnMut(usize, &Table<'_>, usize) + 'a,
    ) -> Result<Summary, Error> {
        plan.consumer = Some(Box::new(move |BatchView { batch, table, .. }| {
            for row in 0..table.rows.len() {
                each(batch.offset as usize + table.rows.record(row), table, row);
            }
            Ok(())
        }));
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
