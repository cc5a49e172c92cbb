//! `ninefold split`.

use std::path::Path;

use ninefold::{Output, Rules, SplitGroup, SplitOptions};
use serde_json::json;

use crate::args::{self, InputArgs, RulesArgs, RunArgs, ShardArgs, StyleArgs, one_of};
use crate::ending::{Ending, Failure};
use crate::histogram;
use crate::session::{Session, note_no_effect};

const EXAMPLES: &str = "\
Examples:
  ninefold split all.csv --into train.csv=0.9 --into test.csv=0.1
  ninefold split all.txt --into a.txt=8 --into b.txt=1 --into c.txt=1 --seed 7
  ninefold split all.csv --group solution --into train.csv=9 --into test.csv=1";

/// Divide records into parts, with equivalent puzzles always in the same part
///
/// A record is copied byte for byte to the part that its puzzle's minlex form and the seed choose, so
/// the shares are approximate. A malformed record is reported, and goes to the first part.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A part and its share; give it once for each part. The shares need not add up to 1
    #[arg(long, value_name = "FILE=SHARE", required = true, value_parser = part, allow_hyphen_values = true)]
    into: Vec<(Output<'static>, f64)>,

    /// Compare grids as they are, so that only equal puzzles are sure to share a part
    #[arg(long)]
    exact: bool,

    /// Keep together the records with equivalent puzzles, or all those with equivalent solutions
    #[arg(long, value_name = "GRID", default_value = "puzzle", value_parser = one_of(SplitGroup::ALL, SplitGroup::name))]
    group: SplitGroup,

    /// Another seed gives other parts; splitting a part again needs another
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    run: RunArgs,
}

fn part(text: &str) -> Result<(Output<'static>, f64), &'static str> {
    const USAGE: &str = "expected a file, = and a share above 0, such as train.csv=0.9";
    let (path, share) = text.rsplit_once('=').filter(|(path, _)| !path.is_empty()).ok_or(USAGE)?;
    let share = share.parse().ok().filter(|share: &f64| share.is_finite() && *share > 0.0);
    Ok((args::output(Path::new(path)), share.ok_or(USAGE)?))
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let mut session = Session::reading("split", &self.input, &self.run)?
            .sharded(&self.shard)
            .with_rules(&self.rules);
        let is_unsolved = self.group == SplitGroup::Puzzle && self.rules.rules() != Rules::CLASSIC;
        note_no_effect(
            is_unsolved,
            "--rules",
            "without --group solution: the parts hold for any rules",
        );
        session.run = self.style.configure(session.run);
        let seed = self.seed;
        session.extra_stats = Box::new(move |_| json!({ "seed": seed }));
        let names: Vec<String> = self.into.iter().map(|(output, _)| output.name()).collect();
        session.details = Box::new(move |summary| {
            let mut parts = summary.histogram("parts");
            parts.sort_by_key(|&(part, _)| names.iter().position(|name| name == part));
            histogram::render("Part", &parts, summary.records())
        });
        let mut options = SplitOptions::default();
        (options.seed, options.exact, options.group) = (seed, self.exact, self.group);
        session.finish(|run| run.split_with(options, &self.into))
    }
}
