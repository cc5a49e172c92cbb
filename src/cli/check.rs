//! `ninefold check`.

use std::path::PathBuf;

use clap::ValueHint;

use super::args::{InputArgs, RunArgs, SearchArgs, ShardArgs, destination};
use super::session::Session;
use super::stats::Extras;
use super::{Ending, report};
use crate::error::{Error, ErrorKind};
use crate::format::{Hints, SolutionUse};
use crate::input::Origin;
use crate::job::{Check, Solutions};
use crate::output::Destination;
use crate::pipeline::{self, Closing, Plan, Reading};

const EXAMPLES: &str = "\
Examples:
  ninefold check train.csv
  ninefold check train.csv --keep clean.csv --report faults.csv
  ninefold check results.csv --solution-column prediction --stats score.json
  ninefold check puzzles.txt --solutions answers.txt --minimal";

/// Give every record a verdict, and check stored solutions
///
/// A record gets the first verdict that applies: malformed, conflict, gave_up, no_solution,
/// wrong_solution, multiple, not_minimal, ok. A stored solution is right if it obeys the rules and
/// keeps the givens, even where the puzzle has others.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also demand that no clue can go
    #[arg(long)]
    minimal: bool,

    /// Take the stored solutions from this file, record by record; --solution-column then applies to it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "shard")]
    solutions: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct Outputs {
    /// Write the table of verdicts and clues here instead of standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Write CSV with the file, line, record, verdict and detail of every bad record
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    report: Option<PathBuf>,

    /// Write every record with its verdict and number of clues appended
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    annotate: Option<PathBuf>,

    /// Write the good records, byte for byte
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    keep: Option<PathBuf>,

    /// Write the bad records, byte for byte
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    reject: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<Ending, Error> {
        let mut session =
            Session::reading(&self.input, self.shard.shard, &self.run, Extras::Check)?;
        let Outputs { output, report, annotate, keep, reject } = &self.outputs;
        let [output, report, annotate, keep, reject, stats] =
            [output, report, annotate, keep, reject, &self.run.stats]
                .map(|path| destination(path.as_deref()));
        // The table gives way to another output that is sent to standard output.
        let stdout_is_free =
            ![&report, &annotate, &keep, &reject, &stats].contains(&&Some(Destination::Stdout));
        let table = output.or(stdout_is_free.then_some(Destination::Stdout));
        session.plan.closings.extend(
            table.map(|destination| Closing { destination, render: Box::new(report::render) }),
        );

        let solutions = self
            .solutions
            .map(|path| open_solutions(Origin::from_argument(&path), &mut session.plan))
            .transpose()?;
        if solutions.is_none() {
            session.plan.reading.hints.solution_use = SolutionUse::Checked;
        }
        // Only the whole input can earn exit code 0, but a stream may never end.
        session.plan.outlives_readers =
            session.plan.inputs.iter().all(|input| input.size().is_ok_and(|size| size.is_some()));
        let mut job = Check {
            settings: self.search.settings(&self.run),
            minimal: self.minimal,
            solutions,
            report,
            annotate,
            keep,
            reject,
        };
        match session.run(&mut job) {
            Ok(summary) if session.is_empty(&summary) => Ok(Ending::Faulty),
            Err(error) if error.kind() != ErrorKind::ClosedPipe => Err(error),
            _ => Ok(session.ending()),
        }
    }
}

fn open_solutions(origin: Origin, plan: &mut Plan) -> Result<Solutions, Error> {
    let hints = Hints {
        solution_column: plan.reading.hints.solution_column.take(),
        solution_use: SolutionUse::Sole,
        ..Hints::default()
    };
    let solutions = Solutions::new(
        origin.name(),
        pipeline::grids(&origin, &Reading { hints, ..plan.reading })?,
    );
    plan.other_inputs.push(origin);
    Ok(solutions)
}
