//! `ninefold dedup`.

use std::path::PathBuf;

use clap::ValueHint;
use ninefold::{DedupOptions, Rules};

use crate::args::{self, InputArgs, OutputArgs, RulesArgs, RunArgs};
use crate::ending::{Ending, Failure};
use crate::session::{Session, note_no_effect};
use crate::words::counted;

const EXAMPLES: &str = "\
Examples:
  ninefold dedup train.csv -o distinct.csv
  ninefold dedup test.csv --against train.csv --report leaks.csv -o clean.csv
  ninefold dedup a.txt b.txt --exact";

/// Keep the first record of each puzzle, treating symmetric puzzles as equal
///
/// Two puzzles are symmetric if relabelling digits, reordering rows within bands, bands, columns
/// within stacks or stacks, and transposing can turn one into the other. Under --rules only
/// rotations, reflections and relabelling count. Records are kept byte for
/// byte unless --to is given. Malformed ones are reported and kept.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Compare grids as they are
    #[arg(long)]
    exact: bool,

    /// Also drop every puzzle that this file holds; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    against: Vec<PathBuf>,

    /// Write CSV that names each dropped record and its twin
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
        note_no_effect(
            self.exact && self.rules.rules() != Rules::CLASSIC,
            "--rules",
            "with --exact",
        );
        let mut session = Session::reading("dedup", &self.input, &self.run)?
            .writing(&self.output)
            .with_rules(&self.rules);
        session.remark = Box::new(|summary| {
            Some(format!("{} dropped", counted(summary.statistic("duplicates")?, "duplicate")))
        });
        session.finish(|run| run.dedup(options, self.output.output()))
    }
}
