//! The signatures, fields, variants and traits of release 686327e. The compiler checks them.

#![allow(dead_code, clippy::type_complexity, reason = "nothing here is called")]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Cursor;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use ninefold::rating::{Difficulty, Grade, ParseDifficultyError, Rater, Rating, Score, Technique};
use ninefold::{
    Accuracy, AugmentOptions, Bulk, Cancel, Cell, CheckOptions, ClueSymmetry, DedupOptions,
    Diagnostic, Error, ErrorKind, GenerateOptions, Goal, Grid, GridBytesError, Input, InputFormat,
    InputSummary, Layout, Malformed, Observer, Output, Progress, RateOptions, Record, Records, Run,
    ScoreOptions, Scoreboard, Settings, Shard, Statistic, Summary, Verdict,
    discard_unfinished_outputs, refuse_overlap, thread_count,
};

type Done<T = Summary> = Result<T, Error>;

fn traits() {
    fn portable<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn shared<T: Debug + Clone + Send + Sync + Unpin>() {}
    fn cloned<T: Clone>() {}
    fn copied<T: Copy>() {}
    fn equal<T: Eq>() {}
    fn key<T: Copy + Eq + Hash>() {}
    fn ordered<T: Ord>() {}
    fn defaulted<T: Default>() {}
    fn shown<T: Display>() {}
    fn error<T: std::error::Error>() {}
    fn parsed<T: FromStr<Err = E>, E>() {}
    fn converted<T: From<S>, S>() {}
    fn records<T: std::iter::FusedIterator<Item = Done<Record>> + Debug>() {}

    portable::<(Accuracy, AugmentOptions, Cancel, ClueSymmetry, GenerateOptions, Goal)>();
    portable::<(GridBytesError, Input, InputFormat, InputSummary, Malformed, Progress)>();
    portable::<(RateOptions, Record, ScoreOptions, Scoreboard, Shard, Statistic)>();
    portable::<(Difficulty, Grade, ParseDifficultyError, Rater, Rating, Score, Technique)>();
    shared::<(Bulk, CheckOptions<'_>, DedupOptions<'_>, Output<'_>)>();
    cloned::<(
        Cancel,
        Input,
        InputSummary,
        ParseDifficultyError,
        ScoreOptions,
        Scoreboard,
        Statistic,
    )>();
    copied::<(Accuracy, AugmentOptions, GenerateOptions, GridBytesError, Malformed)>();
    copied::<(Progress, RateOptions, Record)>();
    equal::<(Accuracy, GridBytesError, InputSummary, Malformed, ParseDifficultyError)>();
    equal::<(Progress, Record, Statistic)>();
    key::<(ClueSymmetry, Goal, InputFormat, Shard, Difficulty, Grade, Rating, Score, Technique)>();
    ordered::<(Grade, Score)>();
    defaulted::<(Accuracy, AugmentOptions, Bulk, Cancel, CheckOptions<'_>, DedupOptions<'_>)>();
    defaulted::<(GenerateOptions, Goal, InputFormat, RateOptions, Rater, Run)>();
    defaulted::<(ScoreOptions, Scoreboard)>();
    let _ = [shown::<Difficulty>, shown::<Grade>, shown::<Score>, shown::<Technique>];
    let _ = [error::<GridBytesError>, error::<Malformed>, error::<ParseDifficultyError>];
    let _ = [parsed::<Shard, Error>, parsed::<Difficulty, ParseDifficultyError>];
    let _ = [converted::<Difficulty, Grade>, converted::<Input, &str>, converted::<Input, PathBuf>];
    let _ = [converted::<Output<'_>, &Path>, converted::<Output<'_>, String>];
    records::<Records>();
}

#[allow(clippy::extra_unused_lifetimes, reason = "the types of the pointers use it")]
fn run<'a>() {
    let _: fn(Input) -> Run = Run::new;
    let _: fn(Run, Input) -> Run = Run::input;
    let _: fn(Run, InputFormat) -> Run = Run::format;
    let _: [fn(Run, &str) -> Run; 4] =
        [Run::column, Run::solution_column, Run::no_solution_text, Run::multiple_text];
    let _: [fn(Run, bool) -> Run; 3] = [Run::skip_text, Run::mmap, Run::bold_givens];
    let _: fn(Run, u8) -> Run = Run::offset;
    let _: fn(Run, Shard) -> Run = Run::shard;
    let _: fn(Run, Layout) -> Run = Run::layout;
    let _: fn(Run, char) -> Run = Run::blank;
    let _: fn(Run, Output<'static>, fn(&Summary) -> String) -> Run = Run::summary_output;
    let _: fn(Run, Settings) -> Run = Run::settings;
    let _: fn(Run, usize) -> Run = Run::threads;
    let _: fn(Run, NonZeroUsize) -> Run = Run::chunk_size;
    let _: fn(Run, Arc<dyn Observer>) -> Run = Run::observe;
    let _: fn(Run, &Cancel) -> Run = Run::cancel_with;
    let _: fn(&Run) -> Records = Run::records;

    let _: [fn(&Run, Output<'a>) -> Done; 3] = [Run::solve, Run::convert, Run::canonical];
    let _: [fn(&Run, u64, Output<'a>) -> Done; 2] = [Run::count, Run::minimize];
    let _: fn(&Run, Goal, Output<'a>) -> Done = Run::solve_for;
    let _: fn(&Run, AugmentOptions, Output<'a>) -> Done = Run::augment;
    let _: fn(&Run, RateOptions, Output<'a>) -> Done = Run::rate;
    let _: fn(&Run, GenerateOptions, Output<'a>) -> Done = Run::generate;
    let _: fn(&Run, DedupOptions<'a>, Output<'a>) -> Done = Run::dedup;
    let _: fn(&Run, u64, &[(Output<'a>, f64)]) -> Done = Run::split;
    let _: fn(&Run, CheckOptions<'a>) -> Done = Run::check_with;
    let _: fn(&Run, ScoreOptions) -> Done<Scoreboard> = Run::score;
}

fn bulk() {
    type Each<T> = Done<Vec<Result<T, Verdict>>>;
    type Pairs = Done<(Vec<Grid>, Vec<Grid>)>;
    let _: fn() -> Bulk = Bulk::new;
    let _: fn(Bulk, Settings) -> Bulk = Bulk::settings;
    let _: fn(Bulk, usize) -> Bulk = Bulk::threads;
    let _: fn(Bulk, Arc<dyn Observer>) -> Bulk = Bulk::observe;
    let _: fn(Bulk, &Cancel) -> Bulk = Bulk::cancel_with;
    let _: fn(&Bulk, &[Grid], Goal) -> Each<Grid> = Bulk::solve;
    let _: fn(&Bulk, &[Grid], Goal, fn(usize, Result<&Grid, Verdict>)) -> Done = Bulk::solve_each;
    let _: fn(&Bulk, &[Grid], Goal, &mut [u8], fn(&mut u8, Result<&Grid, Verdict>)) -> Done<()> =
        Bulk::solve_into;
    let _: fn(&Bulk, &[Grid], u64) -> Done<Vec<Option<u64>>> = Bulk::count;
    let _: fn(&Bulk, &[Grid], Option<&[Grid]>, bool) -> Done<Vec<Verdict>> = Bulk::check;
    let _: fn(&Bulk, &[Grid]) -> Each<Rating> = Bulk::rate;
    let _: fn(&Bulk, &[Grid], u64) -> Each<Grid> = Bulk::minimize;
    let _: fn(&Bulk, &[Grid], &[Option<Grid>]) -> Done<Accuracy> = Bulk::score;
    let _: fn(
        &Bulk,
        &[Grid],
        &[Option<Grid>],
        fn(usize) -> Option<u8>,
    ) -> Done<(Accuracy, BTreeMap<u8, Accuracy>)> = Bulk::score_by;
    let _: fn(&str) -> Option<Grid> = Bulk::prediction_in;
    let _: fn(&Bulk, &[Grid]) -> Done<Vec<Grid>> = Bulk::canonical;
    let _: fn(&Bulk, &[Grid], &[Grid], bool) -> Done<Vec<usize>> = Bulk::dedup;
    let _: fn(&Bulk, &[Grid], Option<&[Grid]>, AugmentOptions) -> Pairs = Bulk::augment;
    let _: fn(&Bulk, &[Grid], Option<&[Grid]>, AugmentOptions, fn(&Grid, Option<Grid>)) -> Done =
        Bulk::augment_each;
    let _: fn(&Bulk, GenerateOptions) -> Pairs = Bulk::generate;
}

fn options<'a>(check: CheckOptions<'a>, dedup: DedupOptions<'a>) {
    let AugmentOptions { copies, seed, keep_original, .. } = Default::default();
    let _: (u64, u64, bool) = (copies, seed, keep_original);
    let GenerateOptions { count, seed, clues, max_clues, difficulty, symmetry, max_draws, .. } =
        Default::default();
    let _: (u64, u64, usize, Option<usize>) = (count, seed, clues, max_clues);
    let _: (Option<Difficulty>, Option<ClueSymmetry>, Option<u64>) =
        (difficulty, symmetry, max_draws);
    let RateOptions { opening, difficulty, .. } = Default::default();
    let _: (bool, Option<Difficulty>) = (opening, difficulty);
    let ScoreOptions { predictions, prediction_column, by, .. } = Default::default();
    let _: (Option<Input>, [Option<String>; 2]) = (predictions, [prediction_column, by]);
    let _: (bool, Option<Input>) = (check.minimal, check.solutions);
    let _: [Option<Output<'a>>; 4] = [check.report, check.annotate, check.keep, check.reject];
    let _: (bool, Vec<Input>, Option<Output<'a>>) = (dedup.exact, dedup.against, dedup.report);
    let _ = [Goal::Any, Goal::Unique, Goal::Smallest, Goal::All { limit: 0_u64, smallest: false }];
}

fn results(input: InputSummary, progress: Progress, board: Scoreboard) {
    let _: (String, &'static str, bool) = (input.name, input.format, input.alternates);
    let _: [Option<String>; 3] = [input.puzzle_column, input.solution_column, input.solution_file];
    let _: (u64, u64, Option<u64>) = (progress.records, progress.bytes, progress.total_bytes);
    let Accuracy { records, solved, unreadable, skipped, .. } = board.total;
    let _: [u64; 4] = [records, solved, unreadable, skipped];
    let _: [fn(&Accuracy) -> Option<f64>; 3] =
        [Accuracy::of_puzzles, Accuracy::of_cells, Accuracy::of_blanks];
    let _: (BTreeMap<String, Accuracy>, &Summary) = (board.groups, &board.summary);
    let _: Vec<(&str, &Statistic)> = board.summary.statistics().collect();
    let _ = [Statistic::Count(0_u64), Statistic::Histogram(BTreeMap::<String, u64>::new())];

    let _: fn(&Summary, &str) -> Option<u64> = Summary::statistic;
    let _: for<'s> fn(&'s Summary, &str) -> Vec<(&'s str, u64)> = Summary::histogram;
    let _: fn(&Summary) -> &[InputSummary] = Summary::inputs;
    let _: fn(&Summary) -> &[String] = Summary::notes;
    let _: fn(&Record) -> Result<Grid, Malformed> = Record::puzzle;
    let _: fn(&Record) -> Option<Result<Grid, Malformed>> = Record::solution;
    let _ = [ErrorKind::Cancelled, ErrorKind::Panic];
}

/// These can be called in a constant.
const fn constant(summary: &Summary, record: &Record, rating: &Rating, score: Score) {
    let _: [u64; 3] = [summary.unshown(), summary.title_lines(), summary.skipped_lines()];
    let _: [u64; 2] = [summary.bytes_read(), summary.bytes_written()];
    let _: (bool, usize) = (summary.has_lost_reader(), summary.threads());
    let _: (usize, u64) = (record.input(), record.line());
    let _: [Option<Score>; 3] = [rating.er(), rating.ep(), rating.ed()];
    let _: (&'static str, u8) = (rating.technique().name(), score.tenths());
    let _: [&'static str; 3] =
        [Grade::Easy.name(), InputFormat::Auto.name(), ClueSymmetry::Mirror.name()];
    const STDIN: Input = Input::stdin();
    const STDOUT: &Output<'_> = &Output::stdout();
    let _: bool = STDOUT.is_stdout();
}

#[allow(clippy::extra_unused_lifetimes, reason = "the types of the pointers use it")]
fn inputs_and_outputs<'a>() {
    let _: fn(&str, Cursor<Vec<u8>>) -> Input = Input::reader;
    let _: fn(&Input) -> String = Input::name;
    let _: fn(&str, &'a mut Vec<u8>) -> Output<'a> = Output::writer;
    let _: fn(&Output<'a>) -> String = Output::name;
    let _: fn(&Output<'a>, &[u8]) -> Done<()> = Output::write_whole;
    let _: fn(&[Input], &[Output<'a>]) -> Done<()> = refuse_overlap;
    let _: fn(fn()) = discard_unfinished_outputs;
    let _: fn(usize) -> usize = thread_count;
    let _: fn(u64, u64) -> Option<Shard> = Shard::new;
    let _: (fn() -> Cancel, fn(&Cancel), fn(&Cancel) -> bool) =
        (Cancel::new, Cancel::cancel, Cancel::is_cancelled);
    let _: fn(&[u8]) -> Result<&[Grid], GridBytesError> = Grid::slice_from_bytes;
    let _ = |cell: Cell| {
        [
            GridBytesError::Length { found: 0_usize },
            GridBytesError::Value { grid: 0_usize, cell, found: 0_u8 },
        ]
    };
}

fn rating(grade: Grade, score: Score) {
    let _: fn() -> Rater = Rater::new;
    let _: fn(&mut Rater, &Grid, &Grid) -> Rating = Rater::rate;
    let _: fn(&mut Rater, &Grid, &Grid, &Difficulty) -> Option<Rating> = Rater::rate_within;
    let _: fn(&Difficulty, &Rating) -> bool = Difficulty::contains;
    let _: fn(&Rating) -> Grade = Rating::grade;
    let _: fn(Score) -> f64 = Score::to_f64;
    // A match on the grades needs no arm for others.
    let (Grade::Easy | Grade::Medium | Grade::Hard | Grade::Expert | Grade::Extreme) = grade;
    let _ = [
        ParseDifficultyError::Grade { found: String::new() },
        ParseDifficultyError::Score { found: String::new() },
        ParseDifficultyError::Backwards { from: score, to: score },
    ];
}

/// An observer may have every method, or none, or be a closure.
fn observers() -> [Arc<dyn Observer>; 3] {
    struct Deaf;
    impl Observer for Deaf {}
    struct Keen;
    impl Observer for Keen {
        fn progress(&self, _: Progress) {}
        fn diagnostic(&self, _: &Diagnostic) {}
        fn note(&self, _: &str) {}
        fn around_stdout(&self, write: &mut dyn FnMut()) {
            write();
        }
    }
    [Arc::new(Deaf), Arc::new(Keen), Arc::new(|_: Progress| {})]
}
