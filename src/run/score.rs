//! Scoring a model's answers, overall and by the values of a column.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::Run;
use super::check::expect_fields;
use crate::error::Error;
use crate::format::{BatchView, Layout};
use crate::input::Input;
use crate::job::{Accuracy, Attempts, ScoreJob};
use crate::message::Setting;
use crate::output::Output;
use crate::pipeline::{self, Plan, RowCount, Summary, SummaryOutput};
use crate::rules::Rules;
use crate::source::{self, KeyField, Pairing, Partner, SolutionFile};
use crate::threads::lock;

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
    /// Pair `predictions` with the records by the column of this name or number in both, instead of
    /// by position. Several predictions with one key are attempts. A key that no record has, or that
    /// two records have, is an error.
    pub key: Option<String>,
}

/// What [`Run::score_into`] writes. Start from the default and set the fields you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScoreOutputs<'a> {
    /// Gets every record, with `outcome`, `cells_right` and `blanks_right` appended. Of several
    /// attempts they are those of the best.
    pub annotate: Option<Output<'a>>,
    /// Gets the text that the function makes of the scoreboard.
    #[doc(hidden)]
    pub report: Option<(Output<'static>, Render)>,
}

type Render = fn(&Scoreboard) -> String;

/// What [`Run::score`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scoreboard {
    /// The accuracy over all records.
    pub total: Accuracy,
    /// The accuracy for each value of the column [`ScoreOptions::by`].
    pub groups: BTreeMap<String, Accuracy>,
    /// The column that makes the groups, as [`ScoreOptions::by`] names it.
    #[doc(hidden)]
    pub by: Option<String>,
    /// The rules by which the predictions were judged.
    #[doc(hidden)]
    pub rules: Rules,
    /// Whether the predictions were paired by [`ScoreOptions::key`], so that they may be attempts.
    #[doc(hidden)]
    pub is_keyed: bool,
    /// The counts of the run. A wrong answer is no fault of its record.
    pub summary: Summary,
}

impl Run {
    /// Measures predictions against the puzzles. If they are paired by position and their number
    /// differs from that of the records, that is an error.
    pub fn score(&self, options: ScoreOptions) -> Result<Scoreboard, Error> {
        self.score_into(options, ScoreOutputs::default())
    }

    /// The same as [`Run::score`], with outputs.
    pub fn score_into(
        &self,
        options: ScoreOptions,
        outputs: ScoreOutputs<'_>,
    ) -> Result<Scoreboard, Error> {
        let ScoreOptions { predictions, prediction_column, by, key } = options;
        let mut run = self.clone();
        run.reading.hints.are_predictions = true;
        let file = Setting("predictions").of("FILE");
        match (&predictions, &prediction_column) {
            (Some(_), _) => {}
            (None, _) if key.is_some() => {
                return Err(Error::usage(format!(
                    "{} pairs two files, so it needs {file}",
                    Setting("key")
                )));
            }
            (None, Some(column)) => run = run.solution_column(column),
            (None, None) => {
                let column = Setting("prediction_column").of("COLUMN");
                return Err(Error::usage(format!(
                    "name the answers to score, with {file} or {column}"
                )));
            }
        }
        let (is_keyed, rules) = (key.is_some(), self.settings.rules);
        let board = Arc::new(Mutex::new(Scoreboard { by, rules, is_keyed, ..Default::default() }));
        let mut plan = run.plan()?;
        if let Some((output, render)) = outputs.report {
            output.expect_text_or_page()?;
            let board = Arc::clone(&board);
            let render = Arc::new(move |summary: &Summary| {
                render(&Scoreboard { summary: summary.clone(), ..lock(&board).clone() })
            });
            plan.summary_outputs.push(SummaryOutput { output, render });
        }
        if let Some(output) = outputs.annotate {
            expect_fields(&output, run.style.layout, "outcomes")?;
            plan.outputs.push(run.table_output(
                output,
                Layout::with_fields,
                RowCount::OnePerRecord,
            )?);
        }
        run.check_plan(&plan, predictions.as_slice())?;
        let mut attempts = None;
        match (&predictions, &key) {
            (Some(file), Some(key)) => {
                attempts = Some(run.pair_by_key(&mut plan, file, prediction_column, key)?)
            }
            (Some(file), None) => run.pair_by_position(&mut plan, file, prediction_column)?,
            (None, _) => {}
        }
        let job = ScoreJob::new(self.searcher(), attempts, !plan.outputs.is_empty());
        plan.consumer = Some(Box::new(|view| lock(&board).count(view)));
        let summary = pipeline::run(&job, plan, &self.control)?;
        Ok(Scoreboard { summary, ..std::mem::take(&mut lock(&board)) })
    }

    fn pair_by_position(
        &self,
        plan: &mut Plan<'_>,
        predictions: &Input,
        column: Option<String>,
    ) -> Result<(), Error> {
        let (given, wanted) = self.pair(plan, predictions, column, true)?;
        if given == wanted {
            return Ok(());
        }
        let reason = format!(
            "holds {given} predictions for {wanted} records; they are paired by position, so each record needs one, \
             even if it is an empty line. If both files have a column of ids, pair them with {}",
            Setting("key").of("COLUMN")
        );
        Err(Error::format(predictions.name(), reason))
    }

    /// Reads all predictions, and makes the plan fail if one of them finds no record.
    fn pair_by_key(
        &self,
        plan: &mut Plan<'_>,
        predictions: &Input,
        column: Option<String>,
        key: &str,
    ) -> Result<Arc<Attempts>, Error> {
        self.refuse_shard("pairing with another file")?;
        let (inputs, reading) = (self.rereadable()?.inputs, self.reading.for_one_run());
        // The puzzles decide the size at which the predictions are read.
        inputs.iter().try_for_each(|input| source::open(input, &reading).map(drop))?;
        let mut attempts = Attempts::new(key);
        let mut partner = None::<Partner>;
        for input in predictions.files()? {
            let mut file =
                SolutionFile::of_records(&reading, &input.rereadable()?, column.clone())?;
            file.each_keyed(key, |key, grid, line| {
                attempts.add(key, grid, || format!("{}:{line}", input.name()))
            })?;
            let first = partner.get_or_insert(Partner::of(predictions.name(), &file));
            first.warnings.extend(file.warnings());
        }
        let pairing = Pairing::by_key(partner.expect("an input has at least one file"));
        plan.sources =
            inputs.iter().map(|input| pairing.opener(source::opener(input, &reading))).collect();
        plan.inputs = inputs;
        let attempts = Arc::new(attempts);
        let claimed = Arc::clone(&attempts);
        plan.reviews.push(Box::new(move |_| claimed.expect_all_claimed().map(|()| None)));
        Ok(attempts)
    }
}

impl Scoreboard {
    fn count(&mut self, view: &BatchView<'_>) -> Result<(), Error> {
        let measures = view.table.measures;
        let by = self.by.as_deref().filter(|_| !measures.is_empty());
        let field = by.map(|name| KeyField::find(view.schema, name, Setting("by"))).transpose()?;
        for (row, measure) in measures.iter().enumerate() {
            self.total.count(measure);
            if let Some(field) = &field {
                self.groups.entry(field.value(view, row)).or_default().count(measure);
            }
        }
        Ok(())
    }
}
