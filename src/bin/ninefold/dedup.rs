//! `ninefold dedup`.

use std::path::PathBuf;

use clap::ValueHint;
use ninefold::DedupOptions;

use crate::args::{self, InputArgs, OutputArgs, RulesArgs, RunArgs};
use crate::ending::{Ending, Failure};
use crate::session::Session;
use crate::words::counted;

const EXAMPLES: &str = "\
Examples:
  ninefold dedup train.csv -o distinct.csv
  ninefold dedup test.csv --against train.csv --report leaks.csv -o clean.csv
  ninefold dedup a.txt b.txt --exact";

/// Remove duplicate puzzles, including equivalent ones
///
/// Two puzzles are equivalent if one can be turned into the other by relabelling the digits,
/// transposing, and reordering rows and columns in ways that keep the boxes intact. With --rules,
/// only rotations, reflections and relabelling count.
///
/// The first record of each puzzle is kept, byte for byte unless --to is given. Malformed records
/// are reported and kept.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Remove only identical puzzles, not equivalent ones. Sizes other than 4x4, 6x6 and 9x9 need
    /// this
    #[arg(long)]
    exact: bool,

    /// Also remove every puzzle that occurs in this file; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    against: Vec<PathBuf>,

    /// Write CSV with the file and line of each removed record, and of the record that it
    /// duplicates
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    report: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let mut options = DedupOptions::default();
        options.exact = self.exact;
        options.against = self.against.iter().map(|path| args::input(path)).collect();
        options.report = self.report.as_deref().map(args::output);
        self.rules.note_if_unused(!self.exact || self.output.is_page(), "with --exact");
        let mut session = Session::reading("dedup", &self.input, &self.run)?
            .writing(&self.output)
            .with_rules(&self.rules);
        session.remark = Box::new(|summary| {
            Some(format!("{} dropped", counted(summary.statistic("duplicates")?, "duplicate")))
        });
        session.finish(|run| run.dedup(options, self.output.output()))
    }
}
