//! `ninefold rate`.

use ninefold::rating::{Difficulty, Grade};
use ninefold::{RateOptions, Summary};

use crate::args::{InputArgs, OutputArgs, RunArgs, SearchArgs, ShardArgs};
use crate::ending::{Ending, Failure};
use crate::histogram;
use crate::session::{Session, note_no_effect};
use crate::words::number;

const EXAMPLES: &str = "\
Examples:
  ninefold rate train.csv -o rated.csv
  ninefold rate puzzles.txt --to lines
  ninefold rate puzzles.txt --difficulty expert,extreme -o hardest.csv";

/// Append each puzzle's difficulty on the scale of Sudoku Explainer
///
/// The columns are rating, grade, technique and status. The grades are easy up to 1.5, medium up to
/// 2.5, hard up to 4.4, expert up to 7.5, and extreme. A puzzle that needs nested chains is extreme,
/// with an empty rating. A puzzle without exactly one solution fails.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also append ep, the hardest step up to the first digit placed, and ed, the first step
    #[arg(long)]
    opening: bool,

    /// Write only the records of these grades, or in a range of ratings such as 2.6-4.4
    #[arg(long, value_name = "D")]
    difficulty: Option<Difficulty>,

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
        let mut options = RateOptions::default();
        options.opening = self.opening;
        options.difficulty = self.difficulty;
        note_no_effect(
            self.opening && !self.output.has_fields(),
            "--opening",
            "on a layout without fields",
        );
        let mut session = Session::reading("rate", &self.input, &self.run)?
            .sharded(&self.shard)
            .writing(&self.output)
            .searching(&self.search);
        session.remark = Box::new(move |summary| {
            let difficulty = options.difficulty?;
            Some(format!("{} left out as not {difficulty}", number(summary.statistic("left_out")?)))
        });
        session.details = Box::new(grades);
        session.finish(|run| run.rate(options, self.output.output()))
    }
}

fn grades(summary: &Summary) -> Option<String> {
    let mut rows = summary.histogram("grades");
    rows.sort_by_key(|&(name, _)| Grade::ALL.iter().position(|grade| grade.name() == name));
    histogram::render("Grade", &rows, summary.records())
}
