//! `ninefold split`.

use std::path::Path;

use ninefold::{Output, SplitGroup, SplitOptions};
use serde_json::json;

use crate::args::{self, InputArgs, RulesArgs, RunArgs, ShardArgs, StyleArgs, one_of};
use crate::ending::{Ending, Failure};
use crate::histogram;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  ninefold split all.csv --into train.csv=0.9 --into test.csv=0.1
  ninefold split all.txt --into a.txt=8 --into b.txt=1 --into c.txt=1 --seed 7
  ninefold split all.csv --group solution --into train.csv=9 --into test.csv=1";

/// Split records into files, keeping equivalent puzzles together
///
/// Use it to make training and test sets that share no puzzle. A hash of the puzzle and the seed
/// chooses the file, so the shares are approximate. Records are copied byte for byte unless --to is
/// given. A malformed record is reported, and goes to the first file.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An output file and its share of the records. Repeat it for each file; the shares need not
    /// add up to 1
    #[arg(long, value_name = "FILE=SHARE", required = true, value_parser = part, allow_hyphen_values = true)]
    into: Vec<(Output<'static>, f64)>,

    /// Keep together only identical puzzles, not equivalent ones. Sizes other than 4x4, 6x6 and 9x9
    /// need this
    #[arg(long)]
    exact: bool,

    /// Keep together the records whose puzzles are equivalent, or those whose solutions are
    #[arg(long, value_name = "GRID", default_value = "puzzle", value_parser = one_of(SplitGroup::ALL, SplitGroup::name))]
    group: SplitGroup,

    /// A different seed gives a different split. To split one of the files again, change the seed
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
    const USAGE: &str = "expected FILE=SHARE with a share above 0, such as train.csv=0.9";
    let (path, share) = text.rsplit_once('=').filter(|(path, _)| !path.is_empty()).ok_or(USAGE)?;
    let share = share.parse().ok().filter(|share: &f64| share.is_finite() && *share > 0.0);
    Ok((args::output(Path::new(path)), share.ok_or(USAGE)?))
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let mut session = Session::reading("split", &self.input, &self.run)?
            .sharded(&self.shard)
            .with_rules(&self.rules);
        let has_page = self.into.iter().any(|(output, _)| self.style.makes_page_of(output));
        self.rules.note_if_unused(
            self.group == SplitGroup::Solution || has_page,
            "without --group solution, since equivalent puzzles stay together under any rules",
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
