//! `ninefold check`.

use std::path::PathBuf;

use clap::ValueHint;
use ninefold::{CheckOptions, Layout, Output};

use crate::args::{self, InputArgs, RulesArgs, RunArgs, SearchArgs, ShardArgs, one_of};
use crate::ending::{Ending, Failure};
use crate::session::Session;
use crate::{check_page, check_table};

const EXAMPLES: &str = "\
Examples:
  ninefold check train.csv
  ninefold check train.csv -o report.html
  ninefold check train.csv --keep clean.csv --report faults.csv
  ninefold check train.csv --expect 1000000 --require-solutions --stats s.json
  ninefold check puzzles.txt --solutions answers.txt --minimal";

/// Validate puzzles and their stored solutions
///
/// Each record gets the first verdict that applies: malformed, conflict, gave_up, no_solution,
/// wrong_solution, multiple, not_minimal, ok. A stored solution is right if it obeys the rules and
/// keeps the givens, even if the puzzle has other solutions too.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also require minimal puzzles, from which no clue can be removed
    #[arg(long)]
    minimal: bool,

    /// Exit with 1 unless there are exactly this many records
    #[arg(long, value_name = "N")]
    expect: Option<u64>,

    /// Give the verdict wrong_solution to a record that has no stored solution
    #[arg(long)]
    require_solutions: bool,

    /// Read the solutions from this file, in the order of the puzzles. --solution-column then names
    /// a column of this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "shard")]
    solutions: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct Outputs {
    /// Write the table of verdicts and clues here instead of standard output; .html gets a page
    /// with charts and drawings of the first bad records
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

    /// The layout of --annotate, --keep and --reject [default: follows the input]. Without those
    /// flags, html writes the table as a page
    #[arg(long, value_name = "LAYOUT", value_parser = one_of(Layout::ALL, Layout::name))]
    to: Option<Layout>,
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let Outputs { output, report, annotate, keep, reject, to } = &self.outputs;
        let table_layout =
            to.filter(|_| [annotate, keep, reject].iter().all(|path| path.is_none()));
        if table_layout.is_some_and(|layout| layout != Layout::Html) {
            return Err("--to sets the layout of --annotate, --keep and --reject, and none is given; to change a file's layout, use `ninefold convert --to LAYOUT`".into());
        }
        let named = |path: &Option<PathBuf>| path.as_deref().map(args::output);
        let mut options = CheckOptions::default();
        options.minimal = self.minimal;
        options.expect = self.expect;
        options.require_solutions = self.require_solutions;
        options.layout = *to;
        options.solutions = self.solutions.as_deref().map(args::input);
        [options.report, options.annotate, options.keep, options.reject] =
            [report, annotate, keep, reject].map(named);

        let mut session = Session::reading("check", &self.input, &self.run)?
            .sharded(&self.shard)
            .with_rules(&self.rules)
            .searching(&self.search);
        session.is_strict = true;
        session.expects_records &= self.expect != Some(0);
        // The table gives way to another output that is sent to standard output.
        let mut others =
            [report, annotate, keep, reject, &self.run.stats].into_iter().filter_map(named);
        let is_stdout_free = !others.any(|output| output.is_stdout());
        match named(output).or(is_stdout_free.then(Output::stdout)) {
            Some(page) if args::is_page(&page, table_layout) => {
                options.page = Some((page, check_page::render));
            }
            Some(table) => session.run = session.run.summary_output(table, check_table::render),
            None => {}
        }
        session.finish(|run| run.check_with(options))
    }
}
