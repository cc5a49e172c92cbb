//! The lines that detection looks at, and what a detector makes of them.

use std::sync::Arc;

use super::cursor::{Cursor, Edge, Line, Position};
use super::layout::Layout;
use super::reader::Reader;
use super::schema::Schema;
use crate::error::InputError;
use crate::scan::{Notation, is_blank, line};

/// Detection looks at this many lines or records, not counting empty lines and comments.
pub const SAMPLE_SIZE: usize = 1000;

/// The start of a file.
pub struct Sample<'a> {
    pub text: &'a [u8],
    pub edge: Edge,
    pub notation: &'a Notation,
    pub lines: Vec<Line<'a>>,
    /// A line that the text cuts short, if it is among the first.
    pub tail: Option<Line<'a>>,
    /// The place after the last whole line.
    pub end: Position,
}

/// What the lines before the first record say.
#[derive(Clone, Copy, Default)]
pub struct Preamble {
    /// How many records the file says it has.
    pub count: Option<u64>,
    /// How many lines there are, and how many of them are titles.
    pub lines: usize,
    pub titles: u64,
    /// The titles, and the comments and empty rows among them.
    pub skipped_lines: u64,
    /// Whether no record follows, so that another file of the run should decide the output.
    pub is_everything: bool,
}

/// A format, and what stands before the first record.
pub struct Detected {
    pub reader: Arc<dyn Reader>,
    pub schema: Schema,
    /// Where the records start.
    pub start: Position,
    pub preamble: Preamble,
}

impl Detected {
    pub fn new(
        reader: impl Reader + 'static,
        schema: Schema,
        start: Position,
        preamble: Preamble,
    ) -> Self {
        let reader = Arc::new(reader);
        let schema =
            Schema { reader: Some(reader.clone()), is_counted: preamble.count.is_some(), ..schema };
        Self { reader, schema, start, preamble }
    }
}

/// A detector's answer: the format, `None` if the file is of another, or why it is not read.
pub type Attempt = Result<Option<Detected>, InputError>;

impl<'a> Sample<'a> {
    pub fn new(text: &'a [u8], edge: Edge, notation: &'a Notation) -> Self {
        /// Bounds the memory for a file of line ends.
        const MOST_LINES: usize = 100 * SAMPLE_SIZE;
        let (mut cursor, mut lines, mut filled, mut tail) =
            (Cursor::new(text, edge), Vec::new(), 0, None);
        while filled < SAMPLE_SIZE && lines.len() < MOST_LINES {
            let Some(line) = cursor.next_line() else {
                tail = Some(Line { text: cursor.rest(), start: cursor.position })
                    .filter(|tail| !tail.text.is_empty());
                break;
            };
            // Titles use up none of the sample: it starts at the first line with cells enough for a row.
            let counts = filled > 0
                || line.text.iter().filter(|&&byte| notation.is_cell(byte)).count()
                    >= notation.size();
            filled += usize::from(counts && !line::is_void(line.text));
            lines.push(line);
        }
        Self { text, edge, notation, lines, tail, end: cursor.position }
    }

    /// Whether the lines are all that the file has.
    pub fn is_whole(&self) -> bool {
        self.edge == Edge::End && self.end.at == self.text.len()
    }

    /// Every line, the one that is cut short included.
    pub fn with_tail(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.lines.iter().copied().chain(self.tail)
    }

    pub fn cursor_at(&self, position: Position) -> Cursor<'a> {
        Cursor { text: self.text, position, edge: self.edge }
    }

    /// Reads the first lines as titles, and the last of them as a count if it is a number.
    pub fn preamble(&self, lines: usize) -> Preamble {
        let said = self.lines.iter().take(lines).filter(|line| says_something(line.text));
        let count = said.clone().next_back().and_then(|line| as_count(line.text));
        let titles = said.count() as u64 - u64::from(count.is_some());
        let passed = self.lines.iter().take(lines).filter(|line| !line::is_layout(line.text));
        let skipped_lines = passed.count() as u64 - u64::from(count.is_some());
        Preamble { count, lines, titles, skipped_lines, is_everything: false }
    }
}

/// Whether a line is more than a comment, a border or empty fields.
pub fn says_something(line: &[u8]) -> bool {
    !line::is_void(line)
        && !line::is_border(line)
        && !line.iter().all(|byte| b",;|\" \t".contains(byte))
}

/// The number that a text consists of, if it can be a count. A spreadsheet pads it with delimiters.
pub fn as_count(text: &[u8]) -> Option<u64> {
    let digits = str::from_utf8(text).ok()?.trim().trim_end_matches([',', ';']);
    digits
        .parse()
        .ok()
        .filter(|_| digits.len() <= 15 && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The blank that most of these cells are, if any is one.
pub fn commonest_blank(cells: impl Iterator<Item = u8>) -> Option<u8> {
    /// A few puzzles settle it.
    const ENOUGH: usize = 2000;
    commonest(cells.filter(|&byte| is_blank(byte)).take(ENOUGH))
}

/// The value that occurs most often, and of those the smallest.
pub fn commonest<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.chunk_by(T::eq).rev().max_by_key(|run| run.len()).map(|run| run[0])
}

/// The layout that mirrors grids of spaced cells.
pub fn spaced_layout(
    notation: &Notation,
    counted: bool,
    blank: Option<u8>,
    gapped: bool,
) -> Layout {
    match blank {
        _ if !notation.is_classic() => Layout::Spaced,
        Some(b'0') if counted => Layout::Gfg,
        Some(b'.') if counted => Layout::Jutge,
        None if counted && gapped => Layout::Jutge,
        None if counted => Layout::Gfg,
        _ => Layout::Spaced,
    }
}
