//! `ninefold score`.

use std::path::PathBuf;

use clap::ValueHint;
use ninefold::rating::Grade;
use ninefold::{Accuracy, Output, ScoreOptions, Scoreboard, refuse_overlap};
use serde_json::{Value, json};

use crate::args::{self, InputArgs, RulesArgs, RunArgs, SearchArgs};
use crate::ending::{Ending, Failure};
use crate::histogram::percent;
use crate::session::{Session, note_no_effect};
use crate::words::{number, stored_place};

const EXAMPLES: &str = "\
Examples:
  ninefold score test.csv --predictions answers.txt --by grade
  ninefold score results.jsonl --prediction-column reply --json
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

    /// Add a row for each value of this column of the input
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    #[command(flatten)]
    input: InputArgs,

    /// Write here instead of standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    output: Option<PathBuf>,

    /// Write JSON instead of a table
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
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
        let output = self.output.as_deref().map_or(Output::stdout(), args::output);
        args::check_report_name(self.output.as_deref(), self.json)?;
        let inputs = [self.input.inputs()?, options.predictions.iter().cloned().collect()].concat();
        let stats = self.run.stats.as_deref().map(args::output);
        refuse_overlap(&inputs, &stats.into_iter().chain([output.clone()]).collect::<Vec<_>>())?;

        let mut session = Session::reading("score", &self.input, &self.run)?
            .with_rules(&self.rules)
            .searching(&self.search);
        session.is_strict = true;
        session.remark = Box::new(|summary| {
            Some(format!("predictions from {}", stored_place(summary.inputs().first()?)?))
        });
        session.finish(|run| {
            let board = run.score(options)?;
            output.write_whole(
                if self.json { as_json(&board) } else { as_table(&board) }.as_bytes(),
            )?;
            Ok(board.summary)
        })
    }
}

/// The groups, with grades from the easiest and numbers from the lowest.
fn groups(board: &Scoreboard) -> Vec<(&String, &Accuracy)> {
    let rank = |value: &str| {
        let grade = Grade::ALL.iter().position(|grade| grade.name() == value);
        grade.map(|grade| grade as f64).or(value.parse().ok()).unwrap_or(f64::INFINITY)
    };
    let mut groups: Vec<_> = board.groups.iter().collect();
    groups.sort_by(|(first, _), (second, _)| rank(first).total_cmp(&rank(second)));
    groups
}

fn as_json(board: &Scoreboard) -> String {
    let object = |accuracy: &Accuracy| {
        json!({
            "records": accuracy.records,
            "solved": accuracy.solved,
            "unreadable": accuracy.unreadable,
            "skipped": accuracy.skipped,
            "accuracy": accuracy.of_puzzles(),
            "cell_accuracy": accuracy.of_cells(),
            "blank_accuracy": accuracy.of_blanks(),
        })
    };
    let mut whole = object(&board.total);
    let groups = groups(board).into_iter().map(|(value, accuracy)| (value, object(accuracy)));
    whole["groups"] = Value::from_iter(groups);
    format!("{whole:#}\n")
}

fn as_table(board: &Scoreboard) -> String {
    /// Longer values are cut, so that a row stays within 80 columns.
    const NAME_WIDTH: usize = 14;
    let cells = |name: &str, accuracy: &Accuracy| {
        let counts = [accuracy.records, accuracy.solved, accuracy.unreadable, accuracy.skipped];
        let shares = [accuracy.of_puzzles(), accuracy.of_cells(), accuracy.of_blanks()];
        let name =
            if name.is_empty() { "(empty)".into() } else { name.replace(char::is_control, " ") };
        let name = console::truncate_str(&name, NAME_WIDTH, "~").into_owned();
        let shares = shares.map(|share| share.map_or("-".into(), percent));
        [name].into_iter().chain(counts.map(number)).chain(shares).collect::<Vec<_>>()
    };
    let heading = ["", "Records", "Solved", "Unreadable", "Skipped", "Puzzles", "Cells", "Blanks"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    rows.extend(groups(board).into_iter().map(|(value, accuracy)| cells(value, accuracy)));
    rows.push(cells("All", &board.total));

    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..heading.len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let figures =
            row.iter().zip(&widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
        format!("{:<2$}{}\n", row[0], figures.collect::<String>(), widths[0])
    };
    rows.iter().map(line).collect()
}
