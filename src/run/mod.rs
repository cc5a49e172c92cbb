//! Running a command from inputs to outputs. This file has the settings of a run.

mod check;
mod commands;
mod dedup;
mod plan;
mod score;
mod select;

use std::collections::VecDeque;
use std::fmt;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

pub use self::check::CheckOptions;
pub use self::dedup::DedupOptions;
pub use self::score::{ScoreOptions, ScoreOutputs, Scoreboard};
use crate::cancel::Cancel;
use crate::format::{InputFormat, Layout, Style};
use crate::input::Input;
use crate::output::Output;
use crate::pipeline::{Control, Observer, Summary, SummaryOutput};
use crate::records::Records;
use crate::scan::Symbols;
use crate::search::Searcher;
use crate::shape::Shape;
use crate::solver::Settings;
use crate::source::{self, Opener, ReadOptions, Shard};

/// A command over files, pipes or readers, in any format that the command line reads, on all cores.
///
/// An output file appears whole or not at all. A bad record is not an [`Error`](crate::Error): it keeps
/// its place in the output, and the [`Summary`] tells of it.
///
/// ```
/// use ninefold::{Layout, Run, Verdict};
///
/// let folder = tempfile::tempdir()?;
/// let (puzzles, solutions) = (folder.path().join("in.txt"), folder.path().join("out.csv"));
/// std::fs::write(&puzzles, format!("{}\n11{}\n", ".".repeat(81), ".".repeat(79)))?;
///
/// let summary = Run::new(&puzzles).layout(Layout::Csv).solve(&solutions)?;
/// assert_eq!(summary.count(Verdict::Conflict), Some(1));
/// assert_eq!(summary.diagnostics()[0].line(), Some(2));
/// assert!(std::fs::read_to_string(&solutions)?.starts_with("puzzle,solution,status\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Readers and writers serve as well as paths:
///
/// ```
/// use ninefold::{Input, Output, Run};
///
/// let puzzles = std::io::Cursor::new(format!("{}\n", ".".repeat(81)));
/// let mut counts = Vec::new();
/// Run::new(Input::reader("puzzles", puzzles)).count(5, Output::writer("counts", &mut counts))?;
/// assert_eq!(counts, b"5+\n");
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// The default has no input, which suits [`Run::generate`].
#[derive(Clone, Default)]
#[must_use]
pub struct Run {
    inputs: Vec<Input>,
    reading: ReadOptions,
    style: Style,
    blank: Option<char>,
    /// The symbols of the inputs, and those of the outputs.
    symbols: Option<String>,
    write_symbols: Option<String>,
    settings: Settings,
    control: Control,
    summary_outputs: Vec<SummaryOutput>,
}

// Running changes nothing in it, so no panic can leave it half changed.
impl UnwindSafe for Run {}
impl RefUnwindSafe for Run {}

impl Run {
    /// A run over a path or any other [`Input`], with the defaults of the command line.
    pub fn new(input: impl Into<Input>) -> Self {
        Self::default().input(input)
    }

    /// Reads this input after the others. Each is detected on its own.
    pub fn input(mut self, input: impl Into<Input>) -> Self {
        self.inputs.push(input.into());
        self
    }

    /// Reads the inputs as this format, whatever their content suggests.
    pub fn format(mut self, format: InputFormat) -> Self {
        self.reading.hints.format = format;
        self
    }

    /// Takes the puzzle from the column with this name, or this number from 1.
    pub fn column(mut self, column: &str) -> Self {
        self.reading.hints.column = Some(column.trim().to_owned());
        self
    }

    /// Takes the stored solution from the column with this name, or this number from 1.
    pub fn solution_column(mut self, column: &str) -> Self {
        self.reading.hints.solution_column = Some(column.trim().to_owned());
        self
    }

    /// Reads or generates grids with this many rows, from 4 to 25. Without it the content of the
    /// first input decides, and new puzzles are 9x9.
    pub fn size(mut self, size: usize) -> Self {
        let hints = &mut self.reading.hints;
        (hints.size, hints.boxes) = (Some(size), hints.boxes.filter(|shape| shape.size() == size));
        self
    }

    /// Reads or generates grids of this size, with these boxes.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.reading.hints.boxes = Some(shape);
        self.size(shape.size())
    }

    /// Whether to skip and count lines that hold no cells, which are otherwise malformed records.
    pub fn skip_text(mut self, skip: bool) -> Self {
        self.reading.hints.skip_text = skip;
        self
    }

    /// Says that npy arrays, read or written, hold each cell's value plus this, which is at most 246.
    /// With 1, a blank is 1 and the digits are 2 to 10.
    pub fn offset(mut self, offset: u8) -> Self {
        self.reading.offset = offset;
        self.style.offset = offset;
        self
    }

    /// Whether to map the input into memory, as is the default. Turn it off if another program may
    /// change the file meanwhile: reading a truncated map kills the process.
    pub fn mmap(mut self, mmap: bool) -> Self {
        self.reading.no_mmap = !mmap;
        self
    }

    /// Reads only one share of the input, which must be a single uncompressed file.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.reading.shard = Some(shard);
        self
    }

    /// Writes this layout instead of mirroring the input.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.style.layout = Some(layout);
        self
    }

    /// Writes blanks as this character, which must be one of `0 . _ ? * - x X`.
    pub fn blank(self, blank: char) -> Self {
        Self { blank: Some(blank), ..self }
    }

    /// Reads these letters or digits as the digits of a grid, smallest first. Without them, the
    /// content decides among `1-9A-P`, `0-9A-F`, letters from `A`, and separated numbers.
    pub fn symbols(mut self, symbols: &str) -> Self {
        self.reading.hints.symbols = Symbols::new(symbols);
        Self { symbols: Some(symbols.to_owned()), ..self }
    }

    /// Writes the digits of a grid as the first of these letters or digits, rather than as the
    /// input has them.
    pub fn write_symbols(mut self, symbols: &str) -> Self {
        self.style.symbols = Symbols::new(symbols);
        Self { write_symbols: Some(symbols.to_owned()), ..self }
    }

    /// Writes this instead of `no solution`.
    pub fn no_solution_text(mut self, text: &str) -> Self {
        self.style.no_solution = Some(text.to_owned());
        self
    }

    /// Writes this instead of `multiple solutions`.
    pub fn multiple_text(mut self, text: &str) -> Self {
        self.style.multiple = Some(text.to_owned());
        self
    }

    /// Whether [`Layout::Pretty`] shows the givens in bold, with the escapes of a terminal.
    #[doc(hidden)]
    pub fn bold_givens(mut self, bold: bool) -> Self {
        self.style.bold = bold;
        self
    }

    /// Also writes the text that `render` makes of the summary. It appears together with the other
    /// outputs, or not at all.
    #[doc(hidden)]
    pub fn summary_output(
        mut self,
        output: impl Into<Output<'static>>,
        render: impl Fn(&Summary) -> String + Send + Sync + 'static,
    ) -> Self {
        self.summary_outputs
            .push(SummaryOutput { output: output.into(), render: Arc::new(render) });
        self
    }

    /// Searches with these rules, this engine and this budget.
    pub fn settings(mut self, settings: Settings) -> Self {
        self.reading.hints.instruction_set = settings.instruction_set;
        Self { settings, ..self }
    }

    /// Uses this many threads, or all cores for 0.
    pub fn threads(mut self, threads: usize) -> Self {
        self.control.threads = threads;
        self
    }

    /// Cuts the input into chunks of this many bytes, instead of sizing them by the time that they
    /// take. The results are the same, so this is for tests.
    #[doc(hidden)]
    pub fn chunk_size(mut self, bytes: NonZeroUsize) -> Self {
        self.control.chunk_size = Some(bytes);
        self
    }

    /// Tells an observer of the progress and the diagnostics as they come.
    pub fn observe(mut self, observer: Arc<dyn Observer>) -> Self {
        self.control.observer = Some(observer);
        self
    }

    /// Stops as soon as `cancel` is turned on.
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.control.cancel = cancel.clone();
        self
    }

    /// The records of the inputs, one by one, read on the calling thread.
    pub fn records(&self) -> Records {
        let reading = self.reading.for_one_run();
        let mut unopened = VecDeque::<(usize, Opener<'_>)>::new();
        for (index, input) in self.inputs.iter().enumerate() {
            match input.files() {
                Ok(files) => unopened
                    .extend(files.iter().map(|file| (index, source::opener(file, &reading)))),
                Err(error) => unopened.push_back((index, Box::new(|| Err(error)))),
            }
        }
        Records::over(unopened)
    }

    fn searcher(&self) -> Searcher {
        Searcher::new(self.settings)
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("inputs", &self.inputs)
            .field("reading", &self.reading)
            .field("style", &self.style)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
