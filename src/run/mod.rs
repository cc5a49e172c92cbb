//! Running a command from inputs to outputs.

mod check;
mod commands;
mod dedup;
mod score;
mod select;

use std::collections::VecDeque;
use std::fmt;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use self::check::CheckOptions;
pub use self::dedup::DedupOptions;
pub use self::score::{ScoreOptions, ScoreOutputs, Scoreboard};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::format::{InputFormat, Layout, Style, npy};
use crate::grid::cell_value;
use crate::input::Input;
use crate::job::Job;
use crate::message::Setting;
use crate::output::{Output, refuse_overlap};
use crate::pipeline::{
    self, Control, DefaultLayout, Objection, Observer, Plan, RowCount, Summary, SummaryOutput,
    TableOutput,
};
use crate::records::Records;
use crate::scan::Symbols;
use crate::search::Searcher;
use crate::shape::Shape;
use crate::solver::Settings;
use crate::source::{self, Opener, ReadOptions, Shard};

/// A command over files, pipes or readers, in any format that the command line reads, on all cores.
///
/// An output file appears whole or not at all. A bad record is no [`Error`]: it keeps its place
/// in the output, and the [`Summary`] tells of it.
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

    fn refuse_shard(&self, command: &str) -> Result<(), Error> {
        let refusal =
            |_| Err(Error::usage(format!("{command} needs its whole input, not a shard")));
        self.reading.shard.map_or(Ok(()), refusal)
    }

    /// A plan that reads the inputs and writes only what is made from the summary.
    fn plan<'a>(&self) -> Result<Plan<'a>, Error> {
        let reading = &self.reading.for_one_run();
        let inputs = Input::all_files(&self.inputs)?;
        if reading.shard.is_some() && inputs.len() != 1 {
            return Err(Error::usage(format!("{} takes exactly one file", Setting("shard"))));
        }
        let sizes = inputs.iter().map(Input::size).collect::<Result<Vec<_>, _>>()?;
        let share = |size: u64| reading.shard.map_or(0..size, |shard| shard.bytes(size));
        let size =
            sizes.into_iter().sum::<Option<u64>>().map(share).map(|share| share.end - share.start);
        let sources = inputs.iter().map(|input| source::opener(input, reading)).collect();
        Ok(Plan { size, inputs, ..self.plan_over(sources) })
    }

    fn plan_over<'a>(&self, sources: Vec<Opener<'a>>) -> Plan<'a> {
        let summary_outputs = self.summary_outputs.clone();
        let mut plan = Plan { sources: sources.into(), summary_outputs, ..Plan::default() };
        if self.reading.offset > 0 {
            plan.reviews.push(Box::new(review_offset));
        }
        plan
    }

    /// The same run over the files of its inputs, in a form that can be read more than once.
    fn rereadable(&self) -> Result<Self, Error> {
        let inputs = Input::all_files(&self.inputs)?.into_iter().map(|input| input.rereadable());
        Ok(Self { inputs: inputs.collect::<Result<_, _>>()?, ..self.clone() })
    }

    /// Where a job's first table goes.
    fn table_output<'a>(
        &self,
        output: impl Into<Output<'a>>,
        default_layout: DefaultLayout,
        rows: RowCount,
    ) -> Result<TableOutput<'a>, Error> {
        let as_blank = |blank: char| {
            let byte = u8::try_from(blank).ok().filter(|&byte| cell_value(byte) == Some(0));
            byte.ok_or_else(|| Error::usage("a blank must be one of 0 . _ ? * - x"))
        };
        let style = Style { blank: self.blank.map(as_blank).transpose()?, ..self.style.clone() };
        Ok(TableOutput {
            output: output.into(),
            table: 0,
            style,
            rules: self.settings.rules,
            default_layout,
            rows,
            adds_fields: None,
        })
    }

    /// Fails if an output of the plan would harm one of the inputs, `others` included, or cannot
    /// be written as asked.
    fn check_plan(&self, plan: &Plan<'_>, others: &[Input]) -> Result<(), Error> {
        npy::check_offset(self.style.offset, self.reading.hints.shape()?)?;
        for (setting, symbols) in
            [("symbols", &self.symbols), ("write_symbols", &self.write_symbols)]
        {
            if symbols.as_deref().is_some_and(|symbols| Symbols::new(symbols).is_none()) {
                return Err(Error::usage(format!(
                    "{} takes at least four different letters or digits, such as 0123456789ABCDEF",
                    Setting(setting)
                )));
            }
        }
        let report = plan.report.iter().map(|(output, _)| output);
        let texts = self.summary_outputs.iter().map(|summary| &summary.output);
        report.clone().chain(texts).try_for_each(Output::expect_text)?;
        for TableOutput { output, style, .. } in &plan.outputs {
            output.expect_no_image()?;
            self.refuse_page_of_shard(output, style.layout)?;
        }
        let summaries = plan.summary_outputs.iter().map(|summary| &summary.output);
        let outputs = plan.outputs.iter().map(|table| &table.output).chain(report).chain(summaries);
        refuse_overlap(&[&self.inputs, others].concat(), &outputs.cloned().collect::<Vec<_>>())
    }

    fn refuse_page_of_shard(
        &self,
        output: &Output<'_>,
        layout: Option<Layout>,
    ) -> Result<(), Error> {
        if self.reading.shard.is_some() && layout.or(Layout::named_by(output)) == Some(Layout::Html)
        {
            return Err(Error::usage(format!(
                "{}: shards of html cannot be joined; write the page without {}",
                output.name(),
                Setting("shard")
            )));
        }
        Ok(())
    }

    /// Runs a job that has one table from the inputs to an output.
    fn run(&self, job: &dyn Job, output: TableOutput<'_>) -> Result<Summary, Error> {
        let plan = Plan { outputs: vec![output], ..self.plan()? };
        self.check_plan(&plan, &[])?;
        pipeline::run(job, plan, &self.control)
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes that the offset was given in vain, if it was.
fn review_offset(summary: &Summary) -> Result<Option<Objection>, Error> {
    let offset = Setting("offset");
    let note = format!("{offset} has no effect, since no input or output is an npy file");
    Ok((!summary.formats.contains(Layout::Npy.name())).then_some(Objection::Note(note)))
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
