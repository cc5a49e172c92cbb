//! Scoring a model's answers, overall and by the values of a column.

use std::collections::BTreeMap;

use super::Run;
use crate::error::{Error, printable};
use crate::format::cells::to_unicode;
use crate::format::{BatchView, Schema};
use crate::input::Input;
use crate::job::{Accuracy, ScoreJob};
use crate::pipeline::{self, Summary};
use crate::source::SolutionFile;

/// Where the answers are, and how to group them. Start from the default, and set `predictions`,
/// `prediction_column` or both.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// Holds one prediction for each record, in order. In a file of lines every line is one.
    pub predictions: Option<Input>,
    /// The name or number of the column with the predictions: in `predictions`, or else in the inputs.
    pub prediction_column: Option<String>,
    /// The name or number of a column of the inputs, each value of which makes a group.
    pub by: Option<String>,
}

/// What [`Run::score`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scoreboard {
    /// The accuracy over all records.
    pub total: Accuracy,
    /// The accuracy for each value of the column [`ScoreOptions::by`].
    pub groups: BTreeMap<String, Accuracy>,
    /// The counts of the run. A wrong answer is no fault of its record.
    pub summary: Summary,
}

impl Run {
    /// Measures predictions against the puzzles. Another number of them than of records is an error.
    pub fn score(&self, options: ScoreOptions) -> Result<Scoreboard, Error> {
        let ScoreOptions { predictions, prediction_column, by } = options;
        let mut run = self.clone();
        run.reading.hints.are_predictions = true;
        match (&predictions, &prediction_column) {
            (Some(_), _) => {}
            (None, Some(column)) => run = run.solution_column(column),
            (None, None) => {
                return Err(Error::usage(
                    "name the answers to score, with --predictions FILE or --prediction-column COLUMN",
                ));
            }
        }
        let mut board = Scoreboard::default();
        let mut plan = run.plan()?;
        run.check_plan(&plan, predictions.as_slice())?;
        if let Some(predictions) = &predictions {
            run.pair(&mut plan, predictions, prediction_column, true)?;
        }
        if let Some(file @ SolutionFile { given, wanted, .. }) = &plan.solutions
            && given != wanted
        {
            let reason = format!(
                "holds {given} predictions for {wanted} records; they are paired by position, so each record needs one, if only an empty line"
            );
            return Err(Error::format(file.name(), reason));
        }
        plan.consumer = Some(Box::new(|view| board.count(view, by.as_deref())));
        board.summary = pipeline::run(&ScoreJob::new(self.searcher()), plan, &self.control)?;
        Ok(board)
    }
}

impl Scoreboard {
    fn count(&mut self, view: &BatchView<'_>, by: Option<&str>) -> Result<(), Error> {
        let rows = 0..view.table.rows.len();
        let by = by.filter(|_| !rows.is_empty());
        let column = by.map(|name| find_column(view.schema, name)).transpose()?;
        for row in rows {
            self.total.count(view.batch, view.table, row);
            if let Some((column, keys)) = &column {
                let value = to_unicode(&view.row(row).field(*column, keys)).into_owned();
                self.groups.entry(value).or_default().count(view.batch, view.table, row);
            }
        }
        Ok(())
    }
}

fn find_column(schema: &Schema, name: &str) -> Result<(usize, Vec<String>), Error> {
    schema.find(name.trim()).ok_or_else(|| {
        let known = schema.names[..schema.names.len().min(12)].join(", ");
        Error::usage(printable(&format!("--by names \"{name}\", which is not among {known}")))
    })
}
