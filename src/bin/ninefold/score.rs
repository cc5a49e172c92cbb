//! `ninefold score`.

use std::path::PathBuf;

use clap::ValueHint;
use ninefold::{Layout, Output, Run, ScoreOptions, ScoreOutputs};

use crate::args::{self, InputArgs, RulesArgs, RunArgs, SearchArgs, one_of};
use crate::ending::{Ending, Failure};
use crate::session::Session;
use crate::words::{note_no_effect, stored_place};
use crate::{score_page, score_table};

const EXAMPLES: &str = "\
Examples:
  ninefold score test.csv --predictions answers.txt --by grade
  ninefold score test.csv --predictions answers.txt -o report.html
  ninefold score results.jsonl --prediction-column reply --json
  ninefold score test.csv --predictions tries.jsonl --key id --annotate each.csv
  ninefold score inputs.npy --predictions outputs.npy --offset 1";

/// Score a model's answers by whole puzzles, by cells and by blanks
///
/// Any valid solution counts as solved. A wrong grid is compared cell by cell with the puzzle's
/// smallest solution, and an answer without a grid has no cell right. Wrong answers do not change
/// the exit code. A puzzle that is malformed, has no solution or goes over --max-guesses is
/// skipped, and the exit code is then 1.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The model's answers, one for each record, in order. In a plain text file each line is an
    /// answer. If an answer has several grids, the last complete one counts
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    predictions: Option<PathBuf>,

    /// The column that holds the answers, in the file of --predictions or else in the input
    #[arg(long, value_name = "COLUMN")]
    prediction_column: Option<String>,

    /// Match answers to records by this column of both files, instead of by position. Answers with
    /// the same key are several attempts at one puzzle
    #[arg(long, value_name = "COLUMN")]
    key: Option<String>,

    /// Also give the scores for each value of this column of the input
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

    /// The layout of --annotate [default: follows the input]. Without that flag, html writes the
    /// table as a page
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
            return Err("--to sets the layout of --annotate, which is not given; for the scores as JSON, use --json".into());
        }
        let is_replaced = self.predictions.is_none() && self.input.solution_column.is_some();
        note_no_effect(
            is_replaced,
            "--solution-column",
            "without --predictions, since the answers are read from --prediction-column",
        );
        let mut options = ScoreOptions::default();
        options.predictions = self.predictions.as_deref().map(args::input);
        options.prediction_column = self.prediction_column;
        options.by = self.by;
        options.key = self.key;
        let mut outputs = ScoreOutputs::default();
        outputs.annotate = self.annotate.as_deref().map(args::output);
        // The table gives way to records that are sent to standard output. JSON was asked for, so it does not.
        let is_shown = self.json || !outputs.annotate.as_ref().is_some_and(Output::is_stdout);
        let report = self.output.as_deref().map(args::output).or(is_shown.then(Output::stdout));
        if let Some(output) = report {
            let render: fn(&_) -> _ = match (args::is_page(&output, table_layout), self.json) {
                (true, true) => {
                    return Err(
                        "--json writes JSON, and html is a page; ask for one of them".into()
                    );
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
