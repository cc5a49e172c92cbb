//! `ninefold dedup`.

use std::path::PathBuf;

use clap::ValueHint;

use super::Ending;
use super::args::{InputArgs, OutputArgs, RunArgs, destination};
use super::session::Session;
use super::stats::Extras;
use crate::error::{Error, ErrorKind};
use crate::format::Hints;
use crate::input::Origin;
use crate::job::Dedup;
use crate::output::refuse_overlap;
use crate::pipeline::{self, Plan, Reading};

const EXAMPLES: &str = "\
Examples:
  ninefold dedup train.csv -o distinct.csv
  ninefold dedup test.csv --against train.csv --report leaks.csv -o clean.csv
  ninefold dedup a.txt b.txt --exact";

/// Keep the first record of each puzzle, treating symmetric puzzles as equal
///
/// Two puzzles are symmetric if relabelling digits, reordering rows within bands, bands, columns
/// within stacks or stacks, and transposing can turn one into the other. Records are kept byte for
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
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Error> {
        let mut session = Session::reading(&self.input, None, &self.run, Extras::Dedup)?;
        let (output, report) = (self.output.destination(), destination(self.report.as_deref()));
        let against: Vec<Origin> =
            self.against.iter().map(|path| Origin::from_argument(path)).collect();
        let stats = session.plan.closings.iter().map(|closing| &closing.destination);
        refuse_overlap(
            session.plan.inputs.iter().chain(&against),
            &stats.chain(&report).chain([&output]).collect::<Vec<_>>(),
        )?;

        let mut job = Dedup::new(self.exact);
        for origin in against {
            let plan = Plan {
                reading: reading_for(&origin, &session.plan.reading),
                inputs: vec![origin],
                threads: session.plan.threads,
                ..Plan::default()
            };
            session.run_aside(&plan, &mut job)?;
        }
        job.write_to(output, self.output.style(), report);
        session.finish(job)
    }
}

/// The flags about the input also apply to another file, unless that cannot be read with them.
fn reading_for(origin: &Origin, reading: &Reading) -> Reading {
    let is_regular = origin.size().is_ok_and(|size| size.is_some());
    let refused =
        || pipeline::grids(origin, reading).is_err_and(|error| error.kind() == ErrorKind::Format);
    let hints = if is_regular && refused() { Hints::default() } else { reading.hints.clone() };
    Reading { hints, ..*reading }
}
