//! `ninefold score`.

use std::path::PathBuf;

use clap::ValueHint;
use ninefold::{Layout, Output, Run, ScoreOptions, ScoreOutputs};

use crate::args::{self, InputArgs, RulesArgs, RunArgs, SearchArgs, one_of};
use crate::ending::{Ending, Failure};
use crate::session::{Session, note_no_effect};
use crate::words::stored_place;
use crate::{score_page, score_table};

const EXAMPLES: &str = "\
Examples:
  ninefold score test.csv --predictions answers.txt --by grade
  ninefold score test.csv --predictions answers.txt -o report.html
  ninefold score results.jsonl --prediction-column reply --json
  ninefold score test.csv --predictions tries.jsonl --key id --annotate each.csv
  ninefold score inputs.npy --predictions outputs.npy --offset 1";

/// Measure a model's answers: by whole puzzles, by cells and by blanks
///
/// Any valid completion is solved. Another grid is compared with the smallest solution, and an answer
/// without a grid has no cell right. Wrong answers leave the exit code at 0. A record that is
/// malformed, has no solution or goes over --max-guesses is skipped, and makes it 1.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// One answer for each record, in order. Every line of a file of lines is one, and of several
    /// grids in a text the last counts
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    predictions: Option<PathBuf>,

    /// The column that holds the answers: in --predictions, or else in the input
    #[arg(long, value_name = "COLUMN")]
    prediction_column: Option<String>,

    /// Pair --predictions with the records by this column of both, instead of by position. Several
    /// answers with one key are attempts
    #[arg(long, value_name = "COLUMN")]
    key: Option<String>,

    /// Add a row for each value of this column of the input
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    #[command(flatten)]
    input: InputArgs,

    /// Write here instead of standard output; .html gets a page with charts
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: Option<PathBuf>,

    /// Write JSON instead of a table
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Write every record with its outcome, cells_right and blanks_right appended
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    annotate: Option<PathBuf>,

    /// The layout of --annotate, if it should not mirror the input. Without that, html turns the
    /// table into a page
    #[arg(long, value_name = "LAYOUT", value_parser = one_of(Layout::ALL, Layout::name), help_heading = "Output")]
    to: Option<Layout>,

    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let table_layout = self.to.filter(|_| self.annotate.is_none());
        if table_layout.is_some_and(|layout| layout != Layout::Html) {
            return Err("--to needs --annotate; --json writes JSON instead of a table".into());
        }
        let is_replaced = self.predictions.is_none() && self.input.solution_column.is_some();
        note_no_effect(
            is_replaced,
            "--solution-column",
            "here: the answers are in --prediction-column",
        );
        let mut options = ScoreOptions::default();
        options.predictions = self.predictions.as_deref().map(args::input);
        options.prediction_column = self.prediction_column;
        options.by = self.by;
        options.key = self.key;
        let mut outputs = ScoreOutputs::default();
        outputs.annotate = self.annotate.as_deref().map(args::output);
        // The table gives way to records that are sent to standard output.
        let is_stdout_free = !outputs.annotate.as_ref().is_some_and(Output::is_stdout);
        let report =
            self.output.as_deref().map(args::output).or(is_stdout_free.then(Output::stdout));
        if let Some(output) = report {
            let render: fn(&_) -> _ = match (args::is_page(&output, table_layout), self.json) {
                (true, true) => {
                    return Err("--json writes JSON, and html is a page; ask for one of them".into());
                }
                (true, false) => score_page::render,
                (false, is_json) => {
                    args::check_report_name(&output, is_json)?;
                    if is_json { score_table::as_json } else { score_table::as_table }
                }
            };
            outputs.report = Some((output, render));
        }

        let mut session = Session::reading("score", &self.input, &self.run)?
            .with_rules(&self.rules)
            .searching(&self.search);
        session.run = self.to.into_iter().fold(session.run, Run::layout);
        session.is_strict = true;
        session.remark = Box::new(|summary| {
            Some(format!("predictions from {}", stored_place(summary.inputs().first()?)?))
        });
        session.finish(|run| Ok(run.score_into(options, outputs)?.summary))
    }
}
