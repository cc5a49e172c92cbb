//! The flags that several commands share, and their translation into settings.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Once;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use ninefold::{
    Engine, Grid, Input, InputFormat, InstructionSet, Layout, Output, Rule, Rules, Run, Settings,
    Shape, Shard,
};

use crate::advice;
use crate::ending::Failure;
use crate::words::{self, note_no_effect};

/// A parser for the names of a few values.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T> {
    let values = values.to_vec();
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(move |given| {
        values.iter().copied().find(|&value| name(value) == given).ok_or("unknown name")
    })
}

/// The input that an argument names: `-` is standard input.
pub fn input(path: &Path) -> Input {
    if path != Path::new("-") {
        return path.into();
    }
    if std::io::stdin().is_terminal() {
        TYPING.call_once(|| words::say("ninefold: reading from the terminal; end with Ctrl-D"));
    }
    Input::stdin()
}

/// Completed when an input turns out to be the terminal.
static TYPING: Once = Once::new();

/// Whether an input is being typed. A progress bar would draw over it.
pub fn is_typed() -> bool {
    TYPING.is_completed()
}

/// Refuses the name of a binary format or a page for a table or for JSON, and remarks on a table named as JSON.
pub fn check_report_name(output: &Output<'_>, is_json: bool) -> Result<(), Failure> {
    if !is_json && Layout::named_by(output) == Some(Layout::Jsonl) {
        words::note(
            "the output is a text table, although its name suggests JSON; add --json to write JSON",
        );
    }
    Ok(output.expect_text()?)
}

/// Whether an output is to get a page, given the layout that `--to` asks of it.
pub fn is_page(output: &Output<'_>, layout: Option<Layout>) -> bool {
    layout.or(Layout::named_by(output)) == Some(Layout::Html)
}

/// The output that an argument names: `-` is standard output.
pub fn output(path: &Path) -> Output<'static> {
    if path == Path::new("-") { Output::stdout() } else { path.into() }
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Files or folders to read, in order. Without any, or for -, standard input is read
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub files: Vec<PathBuf>,

    /// Read the input in this format, instead of detecting it
    #[arg(long, value_name = "KIND", default_value = "auto", value_parser = one_of(InputFormat::ALL, InputFormat::name))]
    from: InputFormat,

    /// The column or key that holds the puzzle: its name, or its number from 1
    #[arg(long, value_name = "COLUMN")]
    column: Option<String>,

    /// The column or key that holds the stored solution
    #[arg(long, value_name = "COLUMN")]
    pub solution_column: Option<String>,

    /// The characters that the input uses for digits, smallest first, such as 0123456789ABCDEF
    #[arg(long, value_name = "SYMBOLS")]
    symbols: Option<String>,

    /// Skip lines of ordinary text, instead of reporting them as malformed
    #[arg(long)]
    skip_text: bool,

    /// Do not memory-map the input. Use this if another program may truncate it during the run
    #[arg(long)]
    no_mmap: bool,

    #[command(flatten)]
    pub size: SizeArgs,
    #[command(flatten)]
    offset: OffsetArgs,
}

#[derive(Args)]
pub struct SizeArgs {
    /// The number of rows in a grid, from 4 to 25 [default: detected from the input, or else 9]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<Shape>,

    /// The rows and columns of a box, which also set the size [default: as square as possible, such
    /// as 2x3 for size 6]
    #[arg(long = "box", value_name = "RxC", value_parser = boxes)]
    boxes: Option<Shape>,
}

fn size(text: &str) -> Result<Shape, &'static str> {
    let shape = text.parse().ok().and_then(Shape::of_size);
    shape.ok_or("expected a number from 4 to 25 that is not prime, so that boxes divide the grid")
}

fn boxes(text: &str) -> Result<Shape, &'static str> {
    let shape = || {
        let (rows, columns) = text.split_once(['x', 'X'])?;
        Shape::of_box(rows.parse().ok()?, columns.parse().ok()?)
    };
    shape().ok_or(
        "expected rows and columns such as 2x3, each at least 2, with at most 25 cells in a box",
    )
}

impl SizeArgs {
    /// The shape that the flags ask for, if they do.
    pub fn shape(&self) -> Result<Option<Shape>, Failure> {
        match self.size.zip(self.boxes) {
            Some((sized, boxed)) if sized.size() != boxed.size() => Err(format!(
                "--box {}x{} belongs to a {boxed} grid, but --size says {sized}",
                boxed.box_rows(),
                boxed.box_columns()
            )
            .into()),
            _ => Ok(self.boxes.or(self.size)),
        }
    }

    pub fn configure(&self, run: Run) -> Result<Run, Failure> {
        Ok(match self.shape()? {
            Some(shape) if self.boxes.is_some() => run.shape(shape),
            Some(shape) => run.size(shape.size()),
            None => run,
        })
    }
}

#[derive(Args)]
pub struct OffsetArgs {
    /// Values in npy files, read or written, are shifted up by this. With 1, a blank is 1 and the
    /// digits are 2 to 10
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: u8,
}

impl OffsetArgs {
    pub fn configure(&self, run: Run) -> Run {
        run.offset(self.offset)
    }
}

impl InputArgs {
    pub fn inputs(&self) -> Result<Vec<Input>, Failure> {
        if self.files.is_empty() && std::io::stdin().is_terminal() {
            return Err("no input: name a file, pipe puzzles in, or give - to type them".into());
        }
        advice::on_files(&self.files).map_or(Ok(()), Err)?;
        let named = self.files.iter().map(|path| input(path));
        Ok(named.chain(self.files.is_empty().then(Input::stdin)).collect())
    }

    /// The name of a given flag that affects only text inputs, if there is one.
    pub fn text_flag(&self) -> Option<&'static str> {
        (self.from != InputFormat::Auto)
            .then_some("--from")
            .or(self.skip_text.then_some("--skip-text"))
    }

    /// Tells a run how to read, but not what.
    pub fn configure(&self, run: Run) -> Result<Run, Failure> {
        let run = self.size.configure(self.offset.configure(run))?;
        let run = run.format(self.from).skip_text(self.skip_text).mmap(!self.no_mmap);
        let run = self.symbols.as_deref().into_iter().fold(run, Run::symbols);
        let run = self.column.as_deref().into_iter().fold(run, Run::column);
        Ok(self.solution_column.as_deref().into_iter().fold(run, Run::solution_column))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct ShardArgs {
    /// Cut the file into N parts of equal size, and process only the records that begin in part K
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write to this file instead of standard output. A name that ends in .html, .npy or .parquet
    /// sets the layout, and .gz or .zst compresses
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    #[command(flatten)]
    style: StyleArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct StyleArgs {
    /// The layout of the output; html is a page to view or print [default: follows the input]
    #[arg(long, value_name = "LAYOUT", value_parser = one_of(Layout::ALL, Layout::name))]
    to: Option<Layout>,

    /// Write blanks as this character
    #[arg(long, value_name = "CHAR", value_parser = blank, allow_hyphen_values = true)]
    blank: Option<char>,

    /// The characters to write for digits, smallest first [default: those of the input]
    #[arg(long, value_name = "SYMBOLS")]
    write_symbols: Option<String>,
}

fn blank(text: &str) -> Result<char, &'static str> {
    let is_blank = text.repeat(81).parse() == Ok(Grid::EMPTY);
    text.chars().next().filter(|_| is_blank).ok_or("expected one of 0 . _ ? * - x")
}

impl OutputArgs {
    pub fn output(&self) -> Output<'static> {
        self.output.as_deref().map_or(Output::stdout(), output)
    }

    pub fn is_page(&self) -> bool {
        self.style.makes_page_of(&self.output())
    }

    pub fn configure(&self, run: Run) -> Run {
        let is_shown = self.output().is_stdout() && std::io::stdout().is_terminal();
        self.style.configure(run.bold_givens(is_shown && console::colors_enabled()))
    }
}

impl StyleArgs {
    pub fn makes_page_of(&self, output: &Output<'_>) -> bool {
        is_page(output, self.to)
    }

    pub fn configure(&self, run: Run) -> Run {
        let run = self.to.into_iter().fold(run, Run::layout);
        let run = self.write_symbols.as_deref().into_iter().fold(run, Run::write_symbols);
        self.blank.into_iter().fold(run, Run::blank)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct RulesArgs {
    /// Variant rules to add to the classic ones, separated by commas
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = one_of(Rule::ALL, Rule::name))]
    rules: Vec<Rule>,
}

impl RulesArgs {
    pub fn rules(&self) -> Rules {
        self.rules.iter().copied().collect()
    }

    /// Notes that the rules have no effect, if some were given and nothing uses them. A page uses
    /// them too, since it marks them on its grids.
    pub fn note_if_unused(&self, are_used: bool, reason: &str) {
        note_no_effect(!self.rules.is_empty() && !are_used, "--rules", reason);
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// The algorithm; backtrack is the slow textbook baseline
    #[arg(long, default_value = "lanes", value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Engine,

    /// Give up on a record that needs more guesses than this
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,
}

impl SearchArgs {
    pub fn configure(&self, settings: &mut Settings) {
        settings.engine = self.engine;
        settings.max_guesses = self.max_guesses;
    }
}

#[derive(Args)]
#[command(next_help_heading = "Run")]
pub struct RunArgs {
    /// How many threads to use [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<usize>,

    /// Hide the progress bar and the summary. Bad records and warnings are still reported
    #[arg(short, long)]
    pub quiet: bool,

    /// Write the summary to this file as JSON
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub stats: Option<PathBuf>,

    /// For tests: cut the input into chunks of this size
    #[arg(long, value_name = "BYTES", hide = true)]
    chunk_size: Option<NonZeroUsize>,

    /// For tests: use these vector instructions
    #[arg(long, value_name = "NAME", hide = true, value_parser = one_of(&InstructionSet::available().collect::<Vec<_>>(), InstructionSet::name))]
    instruction_set: Option<InstructionSet>,
}

impl RunArgs {
    pub fn configure(&self, run: Run) -> Run {
        self.chunk_size.into_iter().fold(run.threads(self.threads.unwrap_or(0)), Run::chunk_size)
    }

    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.instruction_set = self.instruction_set.unwrap_or_default();
        settings
    }
}
