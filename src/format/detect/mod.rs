//! Working out a file's format from its first bytes, or why it cannot be read.

mod columns;
mod csv;
mod flow;
mod foreign;
mod grids;
mod header;
mod json;
mod lines;
mod sample;
mod separation;
mod spread;
mod table;

pub use self::columns::{Selector, SolutionUse};
use self::sample::Sample;
use super::cursor::{Cursor, Edge, Position};
use super::fault::{Fatal, Trouble};
use super::read::Shape;
use super::{Format, Layout, cells};

/// A family of formats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Decide from the content.
    #[default]
    Auto,
    Lines,
    Csv,
    Grid,
    Json,
}

impl Kind {
    pub const ALL: &[Self] = &[Self::Auto, Self::Lines, Self::Csv, Self::Grid, Self::Json];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Lines => "lines",
            Self::Csv => "csv",
            Self::Grid => "grid",
            Self::Json => "json",
        }
    }
}

/// What the user says about a file.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub kind: Kind,
    pub column: Option<Selector>,
    pub solution_column: Option<Selector>,
    pub solution_use: SolutionUse,
}

/// A format, and what stands before the first record.
#[derive(Clone, Debug)]
pub struct Detected {
    pub format: Format,
    /// Where the records start.
    pub start: Position,
    /// How many records the file says it has.
    pub declared: Option<u64>,
    pub titles: u64,
    /// Whether the file has no record, so that another file of the run should decide the output.
    pub void: bool,
}

impl Detected {
    fn new(
        shape: Shape,
        blank: u8,
        layout: Layout,
        start: Position,
        preamble: sample::Preamble,
    ) -> Self {
        let format = Format { shape, blank, counted: preamble.count.is_some(), layout };
        Self { format, start, declared: preamble.count, titles: preamble.titles, void: false }
    }
}

/// Why a file is not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    At(Fatal),
    Whole(String),
}

impl From<Fatal> for Refusal {
    fn from(fatal: Fatal) -> Self {
        Self::At(fatal)
    }
}

/// A detector's answer: the format, nothing if the file is not of its kind, or a refusal.
type Attempt = Result<Option<Detected>, Refusal>;

/// The empty lines and comments that a text starts with, if they would crowd out the sample.
pub fn long_void(text: &[u8], edge: Edge) -> Option<Position> {
    let (mut cursor, mut end) = (Cursor::new(text, edge), Position::default());
    while cursor.next_line().is_some_and(|line| cells::is_void(line.text)) {
        end = cursor.position;
    }
    (end.at > super::RECORD_LIMIT / 2 || end.line > sample::SAMPLE_SIZE).then_some(end)
}

/// Detects the format of the file that starts with `text`.
pub fn detect(text: &[u8], edge: Edge, hints: &Hints) -> Result<Detected, Refusal> {
    foreign::refuse_container(text)?;
    let sample = Sample::new(text, edge);
    foreign::refuse_other_size(sample.lines.iter().map(|line| line.text))?;
    let detectors: &[fn(&Sample<'_>, &Hints) -> Attempt] = match hints.kind {
        Kind::Auto => &[json::detect, csv::detect, flow::detect, grids::detect, lines::detect],
        Kind::Lines => &[lines::detect],
        Kind::Csv => &[csv::detect],
        Kind::Grid => &[flow::detect, grids::detect, lines::detect],
        Kind::Json => &[json::detect],
    };
    for detector in detectors {
        if let Some(detected) = detector(&sample, hints)? {
            return Ok(detected);
        }
    }
    without_puzzles(&sample, hints.kind)
}

/// A file in which no puzzle was found is empty if it holds at most comments and a count.
fn without_puzzles(sample: &Sample<'_>, kind: Kind) -> Result<Detected, Refusal> {
    foreign::refuse_binary(sample.text)?;
    if let Some(line) = sample.with_tail().find(|line| line.text.len() > super::RECORD_LIMIT) {
        return Err(Trouble::TooLong.at(line.start.line).into());
    }
    let preamble = sample.preamble(sample.lines.len());
    if preamble.titles > 0 || sample.lines.iter().any(|line| cells::is_border(line.text)) {
        return Err(Refusal::Whole(match kind {
            Kind::Auto => "this seems to be text with no puzzle in it".into(),
            _ => "no puzzle was found in the format that --from names; try without it".into(),
        }));
    }
    let layout = if preamble.count.is_some() { Layout::Golf } else { Layout::Lines };
    let detected = Detected::new(Format::lines().shape, b'.', layout, sample.end, preamble);
    Ok(Detected { void: sample.is_whole(), ..detected })
}

/// The blank that most of these cells are, if any is one.
fn commonest_blank<'a>(cells: impl Iterator<Item = &'a u8>) -> Option<u8> {
    /// A few puzzles settle it.
    const ENOUGH: usize = 2000;
    commonest(cells.copied().filter(|&byte| cells::is_blank(byte)).take(ENOUGH))
}

/// The value that occurs most often, and of those the smallest.
fn commonest<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.chunk_by(T::eq).rev().max_by_key(|run| run.len()).map(|run| run[0])
}

/// The layout that mirrors grids of spaced cells.
fn spaced_layout(counted: bool, blank: Option<u8>, gapped: bool) -> Layout {
    match blank {
        Some(b'0') if counted => Layout::Gfg,
        Some(b'.') if counted => Layout::Jutge,
        None if counted && gapped => Layout::Jutge,
        None if counted => Layout::Gfg,
        _ => Layout::Spaced,
    }
}
