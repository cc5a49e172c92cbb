//! Writing one entry for each record, in any layout.

mod csv;
mod grid;
mod json;
mod layout;
mod names;
mod request;
mod respell;
mod sheet;
mod verbatim;

pub use self::layout::Layout;
use self::names::Names;
pub use self::request::{Content, Style};
use self::respell::Respelling;
pub use self::sheet::{Frame, Sheet};
use super::read::Shape;
use super::record::Entry;
use super::{Format, cells};
use crate::grid::{CELLS, Grid};
use crate::symmetry::Transform;
use crate::verdict::Verdict;

/// The content of an appended field.
#[derive(Clone, Copy)]
enum Value<'a> {
    /// Text that needs no quoting or escaping.
    Word(&'a [u8]),
    Number(u64),
}

/// Writes the records of one input to one output.
pub struct Writer {
    format: Format,
    style: Style,
    /// Nothing for byte for byte.
    layout: Option<Layout>,
    names: Names,
    frame: Frame,
}

impl Writer {
    /// The layout that an output takes when this input is its first, or nothing for byte for byte.
    pub fn layout(format: &Format, style: &Style, content: Content) -> Option<Layout> {
        style.layout.or(match (content, format.layout) {
            (Content::Record, _) => None,
            (Content::Solutions, Layout::Lines) => Some(Layout::Pairs),
            (Content::Count, Layout::Csv) => Some(Layout::Csv),
            (Content::Count, _) => Some(Layout::Lines),
            (Content::Annotation, Layout::Jsonl) => Some(Layout::Jsonl),
            (Content::Annotation, _) => Some(Layout::Csv),
            (_, mirrored) => Some(mirrored),
        })
    }

    pub fn new(format: &Format, style: &Style, content: Content, layout: Option<Layout>) -> Self {
        let names = Names::new(&format.shape, content.fields());
        let mut writer = Self {
            format: format.clone(),
            style: style.clone(),
            layout,
            names,
            frame: Frame::default(),
        };
        let of_solutions = matches!(content, Content::Solution | Content::Solutions);
        writer.frame = match layout {
            None => verbatim::frame(format),
            Some(Layout::Csv) => writer.csv_frame(),
            Some(Layout::Jsonl) => {
                Frame { fields: names::signature(&format.shape), ..Frame::default() }
            }
            Some(Layout::Spaced | Layout::Pretty) => Frame { separator: b"\n", ..Frame::default() },
            Some(Layout::Golf | Layout::Jutge) => Frame { counted: true, ..Frame::default() },
            Some(Layout::Gfg) => Frame { counted: !of_solutions, ..Frame::default() },
            Some(Layout::Lines | Layout::Pairs | Layout::GfgLine | Layout::Packed) => {
                Frame::default()
            }
        };
        writer
    }

    /// The same writer, for an output that another input began.
    pub fn separated_as(mut self, frame: &Frame) -> Self {
        self.frame.separator = frame.separator;
        self
    }

    pub const fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Writes a solution, or the verdict that stands for the lack of one.
    #[inline(always)]
    pub fn solution(&self, sheet: &mut Sheet, entry: &Entry<'_>, solution: Result<&Grid, Verdict>) {
        let out = self.begin(sheet);
        match (self.layout, solution) {
            (Some(Layout::Lines), Ok(solution)) => grid::push_solved_line(out, solution),
            (Some(Layout::Csv | Layout::Jsonl), Ok(solution)) => {
                self.push_fields(
                    out,
                    entry,
                    None,
                    &[Value::Word(&solution.text(b'.')), Value::Word(b"ok")],
                );
            }
            (Some(Layout::Csv | Layout::Jsonl), Err(verdict)) => {
                self.push_fields(
                    out,
                    entry,
                    None,
                    &[Value::Word(b""), Value::Word(verdict.name().as_bytes())],
                );
            }
            _ => {
                self.push_pair_start(out, entry);
                match solution {
                    Ok(solution) => {
                        self.push_grid(out, solution, entry.puzzle().unwrap_or(solution))
                    }
                    Err(verdict) => self.push_failure(out, verdict),
                }
            }
        }
    }

    /// Writes a record's puzzle, with every grid in the record transformed if a symmetry is given.
    pub fn puzzle(&self, sheet: &mut Sheet, entry: &Entry<'_>, transform: Option<&Transform>) {
        let out = self.begin(sheet);
        let image = |grid: &Grid| transform.map_or(*grid, |transform| transform.apply(grid));
        match (self.layout, entry.puzzle()) {
            (None, _) => verbatim::push(out, &self.format, entry),
            (Some(Layout::Csv | Layout::Jsonl), _) => self.push_fields(out, entry, transform, &[]),
            (_, Err(_)) => self.push_failure(out, Verdict::Malformed),
            (Some(Layout::Pairs | Layout::Golf), Ok(puzzle)) => {
                out.extend_from_slice(&self.spelled(entry, puzzle, transform));
                match self.format.stored_solution(entry) {
                    Some(Ok(stored)) => {
                        out.extend(b",".iter().chain(&image(&stored).text(self.blank_of(entry))))
                    }
                    Some(Err(_)) => out.extend(b",".iter().chain(cells::INVALID.as_bytes())),
                    None => {}
                }
                out.push(b'\n');
            }
            (_, Ok(puzzle)) => self.push_grid(out, &image(puzzle), &image(puzzle)),
        }
    }

    /// Writes a puzzle that no file has spelled, with its solution where the layout has room.
    pub fn generated(&self, sheet: &mut Sheet, puzzle: &Grid, solution: &Grid) {
        let text = puzzle.text(b'.');
        Entry::of_line(&text, puzzle, |entry| match self.layout {
            Some(Layout::Csv | Layout::Jsonl) => self.push_fields(
                self.begin(sheet),
                entry,
                None,
                &[Value::Word(&solution.text(b'.'))],
            ),
            Some(Layout::Pairs | Layout::Golf) => self.solution(sheet, entry, Ok(solution)),
            _ => self.puzzle(sheet, entry, None),
        });
    }

    /// Writes a number of solutions, with a `+` if there may be more, or the verdict in its place.
    pub fn count(&self, sheet: &mut Sheet, entry: &Entry<'_>, count: Result<(u64, bool), Verdict>) {
        let (out, mut at_least) = (self.begin(sheet), [b'+'; 21]);
        let value = match count {
            Ok((count, false)) => Value::Number(count),
            Ok((count, true)) => {
                let mut digits = itoa::Buffer::new();
                let digits = digits.format(count).as_bytes();
                at_least[..digits.len()].copy_from_slice(digits);
                Value::Word(&at_least[..=digits.len()])
            }
            Err(verdict) => Value::Word(self.failure_text(verdict).as_bytes()),
        };
        if matches!(self.layout, Some(Layout::Csv | Layout::Jsonl)) {
            return self.push_fields(out, entry, None, &[value]);
        }
        self.push_pair_start(out, entry);
        value.push_to(out);
        out.push(b'\n');
    }

    /// Writes a record with its verdict and its number of clues.
    pub fn annotation(&self, sheet: &mut Sheet, entry: &Entry<'_>, verdict: Verdict) {
        let clues =
            entry.puzzle().map_or(Value::Word(b""), |puzzle| Value::Number(puzzle.clues() as u64));
        self.push_fields(
            self.begin(sheet),
            entry,
            None,
            &[Value::Word(verdict.name().as_bytes()), clues],
        );
    }

    #[inline(always)]
    fn begin<'a>(&self, sheet: &'a mut Sheet) -> &'a mut Vec<u8> {
        sheet.entries += 1;
        if !self.frame.separator.is_empty() {
            sheet.bytes.extend_from_slice(self.frame.separator);
        }
        &mut sheet.bytes
    }

    #[inline]
    fn push_fields(
        &self,
        out: &mut Vec<u8>,
        entry: &Entry<'_>,
        transform: Option<&Transform>,
        appended: &[Value<'_>],
    ) {
        let changes = entry.puzzle().is_ok() && (transform.is_some() || self.style.blank.is_some());
        let respelling = changes.then_some(Respelling {
            transform,
            blank: self.style.blank,
            usual_blank: self.format.blank,
        });
        match self.layout {
            Some(Layout::Jsonl) => self.push_object(out, entry, respelling.as_ref(), appended),
            _ => self.push_row(out, entry, respelling.as_ref(), appended),
        }
    }

    /// In a layout of pairs, writes the puzzle and a comma.
    #[inline]
    fn push_pair_start(&self, out: &mut Vec<u8>, entry: &Entry<'_>) {
        if let (Some(Layout::Pairs | Layout::Golf), Ok(puzzle)) = (self.layout, entry.puzzle()) {
            out.extend_from_slice(&self.spelled(entry, puzzle, None));
            out.push(b',');
        }
    }

    /// The puzzle's 81 cells as they were read, unless they are to change.
    #[inline]
    fn spelled(
        &self,
        entry: &Entry<'_>,
        puzzle: &Grid,
        transform: Option<&Transform>,
    ) -> [u8; CELLS] {
        match (entry.puzzle_text().try_into(), transform, self.style.blank) {
            (Ok(text), None, None)
                if cells::is_cell(entry.puzzle_text()[CELLS - 1])
                    && !self.format.shape.is_spread() =>
            {
                text
            }
            _ => transform
                .map_or(*puzzle, |transform| transform.apply(puzzle))
                .text(self.blank_of(entry)),
        }
    }

    /// The blank that is asked for, or else the one that this record uses.
    fn blank_of(&self, entry: &Entry<'_>) -> u8 {
        let spelled = || match self.format.shape {
            Shape::Grids(_) => None,
            _ => entry.puzzle_text().iter().copied().find(|&byte| cells::is_blank(byte)),
        };
        self.style.blank.or_else(spelled).unwrap_or(self.format.blank)
    }

    #[inline]
    fn push_grid(&self, out: &mut Vec<u8>, grid: &Grid, givens: &Grid) {
        let layout = self.layout.unwrap_or(Layout::Lines);
        let text = grid.text(self.style.blank.unwrap_or(layout.blank()));
        grid::push(out, layout, &text, self.style.bold.then_some(givens));
    }

    fn push_failure(&self, out: &mut Vec<u8>, verdict: Verdict) {
        if self.layout == Some(Layout::Jutge) {
            out.push(b'\n');
        }
        out.extend_from_slice(self.failure_text(verdict).as_bytes());
        out.push(b'\n');
    }

    fn failure_text(&self, verdict: Verdict) -> &str {
        match verdict {
            Verdict::Conflict | Verdict::NoSolution => &self.style.no_solution,
            Verdict::Multiple => &self.style.multiple,
            Verdict::GaveUp => cells::GAVE_UP,
            _ => cells::INVALID,
        }
    }
}

impl Value<'_> {
    #[inline(always)]
    fn push_to(self, out: &mut Vec<u8>) {
        match self {
            Self::Word(word) => out.extend_from_slice(word),
            Self::Number(number) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
            }
        }
    }
}
