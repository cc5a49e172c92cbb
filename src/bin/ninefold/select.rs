//! `ninefold select`.

use ninefold::{ClueRange, ClueSymmetry, SelectOptions, Summary};
use serde_json::json;

use crate::args::{InputArgs, OutputArgs, RunArgs, SearchArgs, ShardArgs, one_of};
use crate::ending::{Ending, Failure};
use crate::rate::FilterArgs;
use crate::session::{self, Session};
use crate::words::{joined, need_nested, note_no_effect, number};

const EXAMPLES: &str = "\
Examples:
  ninefold select all.csv --clues 17-22 -o sparse.csv
  ninefold select all.csv --by grade -n 500 --seed 1 -o test.csv
  ninefold select puzzles.txt --technique x-wing --symmetry rotate180 -n 10";

/// Filter puzzles by clues or difficulty, or take a random sample
///
/// A record is kept if it passes every filter. Records are copied in input order, byte for byte
/// unless --to is given. Malformed records are reported and left out. If a filter needs a rating,
/// so are puzzles without exactly one solution.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Keep only puzzles with this many clues: 17, 17-22, 17- (at least) or -22 (at most)
    #[arg(long, value_name = "A-B", allow_hyphen_values = true)]
    clues: Option<ClueRange>,

    /// Keep only puzzles whose pattern of clues has this symmetry
    #[arg(long, value_name = "KIND", value_parser = one_of(ClueSymmetry::ALL, ClueSymmetry::name))]
    symmetry: Option<ClueSymmetry>,

    /// Keep a random sample of this many, from the records that pass the filters
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,

    /// With -n, take a sample for each grade, each number of clues, or each value of a column. If
    /// the input has a column named grade or clues, that column is used
    #[arg(long, value_name = "grade|clues|COLUMN")]
    by: Option<String>,

    /// The same seed and input give the same sample [default: random, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    shard: ShardArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self) -> Result<Ending, Failure> {
        let mut session = Session::reading("select", &self.input, &self.run)?
            .sharded(&self.shard)
            .writing(&self.output)
            .searching(&self.search);
        let seed = self.count.map(|_| session::seed(self.seed));
        let mut options = SelectOptions::default();
        options.clues = self.clues;
        options.symmetry = self.symmetry;
        options.rating = self.filter.demand();
        options.count = self.count;
        options.seed = seed.unwrap_or_default();
        options.by = self.by;
        note_no_effect(self.seed.is_some() && seed.is_none(), "--seed", "without -n");
        let is_unrated = options.rating.nested && !options.rating.is_selective();
        note_no_effect(is_unrated, "--nested", "without --difficulty or --technique");

        let selected = |summary: &Summary| summary.statistic("selected").unwrap_or(0);
        session.extra_stats = Box::new(
            move |summary| json!({ "seed": seed, "left_out": summary.records() - selected(summary) }),
        );
        session.remark = Box::new(move |summary| {
            joined([Some(format!("{} selected", number(selected(summary)))), need_nested(summary)])
        });
        session.finish(|run| run.select(options, self.output.output()))
    }
}
