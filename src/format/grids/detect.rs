//! Detecting grids with a line for each row, and where the first one starts.

use std::collections::HashSet;

use super::gather::{Arrangement, Gap, are_numbered_alike};
use super::line_kind::{LineKind, RowStyle, have_row_headers};
use super::read::Grids;
use super::separation::{self, is_good, is_odd};
use crate::format::columns::refuse_selectors;
use crate::format::hints::Hints;
use crate::format::layout::Layout;
use crate::format::sample::{
    Attempt, Detected, Sample, as_count, commonest, says_something, spaced_layout,
};
use crate::format::schema::{Origin, Schema};
use crate::scan::{LineRow, is_blank, line};

/// The sample, with a class for each line.
struct Classified<'a> {
    sample: &'a Sample<'a>,
    style: RowStyle,
    classes: Vec<LineKind>,
}

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let sections =
        sample.lines.iter().any(|line| line.text.trim_ascii().eq_ignore_ascii_case(b"[puzzle]"));
    // Rows are short. Leaving longer lines unread keeps this cheap for files of another kind.
    let (notation, size) = (sample.notation, sample.notation.size());
    let texts = || sample.lines.iter().map(|line| line.text);
    let has_long_word = |text: &&[u8]| {
        text.split(|&byte| !notation.is_cell(byte)).any(|run| run.len() >= notation.cells())
            && !line::is_border(text)
    };
    if texts().filter(has_long_word).count() * 2 > sample.lines.len() && !sections {
        return Ok(None);
    }
    let has_row_headers = have_row_headers(notation, texts());
    let style = RowStyle { sections, has_row_headers, ..RowStyle::default() };
    let style = RowStyle { delimiter: blank_fields_delimiter(sample, style), ..style };
    let as_row = |class: &LineKind| if let LineKind::Row(row) = *class { Some(row) } else { None };
    let rows: Vec<LineRow> =
        Classified::new(sample, style).classes.iter().filter_map(as_row).collect();
    let spelled = |blank: u8| if is_blank(blank) || blank == b' ' { blank } else { b'.' };
    let blank = commonest(rows.iter().filter_map(|row| row.blank).map(spelled));
    let group = commonest(rows.iter().map(|row| row.group)).unwrap_or(size as u8);
    let lines = Classified::new(sample, RowStyle { blank: blank.unwrap_or(b'.'), group, ..style });
    let Some(first_good) = lines.first_good_row() else { return Ok(None) };
    refuse_selectors(hints)?;

    let labelled = separation::has_labels(&lines.classes[first_good..], size);
    let first_row = lines.first_row(first_good, labelled);
    let body = &lines.classes[first_row..];
    let (inner, outer) = separation::gaps(body, labelled, notation.shape);
    let spacer = style.delimiter.is_some() && separation::has_spacers(body, size);
    let framed = lines.is_framed(first_row);
    let (top, label) = lines.top(first_row - usize::from(framed), labelled);
    let arrangement = Arrangement {
        notation: notation.clone(),
        rows: RowStyle { labelled: label.is_some(), ..lines.style },
        inner,
        outer,
        labels_trail: label == Some(false),
        has_numbered_lists: labelled && lines.has_numbered_lists(),
        framed,
        spacer,
    };
    let preamble = sample.preamble(top);
    let layout = match usize::from(group) == size {
        true => Layout::Packed,
        false => spaced_layout(notation, preamble.count.is_some(), blank, outer > Gap::NONE),
    };
    let schema =
        Schema::of_text(Origin::Grids(arrangement.rows), layout, notation, lines.style.blank);
    let schema = Schema { keeps_spelling: false, ..schema.labelled(label.is_some()) };
    let start = sample.lines[top].start;
    let grids = Grids::new(arrangement, sample.cursor_at(start), hints.instruction_set.level());
    let grids = Grids { has_leading_gap: layout == Layout::Jutge, ..grids };
    Ok(Some(Detected::new(grids, schema, start, preamble)))
}

/// The delimiter, if the rows are fields of which the blank ones are empty.
fn blank_fields_delimiter(sample: &Sample<'_>, style: RowStyle) -> Option<u8> {
    /// So many lines settle it.
    const ENOUGH: usize = 200;
    let (notation, texts) = (sample.notation, sample.lines.iter().map(|line| line.text));
    let texts = texts.filter(|text| !line::is_void(text)).take(ENOUGH);
    let spelled = texts.clone().filter(|text| is_good(&style.classify(notation, text))).count();
    b",;\t|".iter().copied().find(|&delimiter| {
        let rows = texts.clone().filter_map(|text| notation.row_of_fields(text, delimiter));
        rows.filter(|row| !row.is_blank()).count() > spelled
    })
}

impl<'a> Classified<'a> {
    /// Lines in sections other than `[Puzzle]` count as empty.
    fn new(sample: &'a Sample<'a>, style: RowStyle) -> Self {
        let mut is_read = !style.sections;
        let classes =
            sample.lines.iter().map(|line| match style.classify(sample.notation, line.text) {
                LineKind::Section(is_puzzle) => {
                    is_read = is_puzzle;
                    LineKind::Empty
                }
                class if is_read => class,
                _ => LineKind::Empty,
            });
        Self { sample, style, classes: classes.collect() }
    }

    fn text(&self, at: usize) -> &'a [u8] {
        self.sample.lines[at].text
    }

    const fn size(&self) -> usize {
        self.sample.notation.size()
    }

    fn is_count(&self, at: usize) -> bool {
        as_count(self.text(at)).is_some()
    }

    /// The first good row or one-line record, if the file is one of grids.
    fn first_good_row(&self) -> Option<usize> {
        let is_one_liner = |&at: &usize| {
            self.classes[at] == LineKind::Record
                && self.text(at).len() >= self.sample.notation.cells()
        };
        let (one_liners, rows) = (
            (0..self.classes.len()).filter(is_one_liner).count(),
            self.classes.iter().filter(|class| class.is_row()).count(),
        );
        let has_grids = self.classes.iter().any(is_good)
            && rows >= 3
            && rows + self.size() / 2 >= self.size() * one_liners;
        self.classes
            .iter()
            .position(|class| is_good(class) || *class == LineKind::Record)
            .filter(|_| has_grids || self.style.sections)
    }

    /// The first line that is a row. Damaged rows may stand above the first good one, and what
    /// looks like a row may be a heading. Both show in a number of rows that makes no whole grids.
    fn first_row(&self, good: usize, labelled: bool) -> usize {
        let (size, band) = (self.size(), self.sample.notation.shape.box_rows());
        let above = &self.classes[..good];
        if above.iter().filter(|&&class| class == LineKind::WrongRow).count() > size.max(8) / 2 {
            return (0..good)
                .find(|&at| above[at] == LineKind::WrongRow && !self.is_count(at))
                .unwrap_or(good);
        }
        let block = self.classes[good..]
            .iter()
            .take_while(|class| is_good(class) || is_odd(class) && !labelled)
            .count();
        let is_known = self.sample.is_whole() || good + block < self.classes.len();
        let (spare, missing) = if block < band {
            (0, band - block)
        } else if block % band == 0 {
            (0, 0)
        } else {
            (block % size, size - block % size)
        };
        let empty_rows =
            self.classes[good..].iter().take_while(|class| class.is_empty_fields()).count();
        if self.style.delimiter.is_some()
            && is_known
            && (1..=empty_rows).contains(&spare)
            && spare < block
            && !self.classes[good + block - 1].is_empty_fields()
        {
            return good + spare;
        }
        if if is_known { spare == 1 && block > 1 } else { self.clashes_below(good) }
            && self.numbers_columns(good)
        {
            return good + 1;
        }
        let may_be_row = |&at: &usize| match self.classes[at] {
            LineKind::WrongRow if self.is_count(at) => {
                usize::from(self.style.group) == size
                    && (is_known || self.text(at).len() + 2 > size)
            }
            LineKind::WrongRow => {
                is_known
                    || self.text(at).len().abs_diff(self.text(good).len()) <= 3
                        && self.text(at).iter().filter(|byte| byte.is_ascii_alphabetic()).count()
                            <= 2
            }
            LineKind::Text => !self.is_count(at) && (is_known || at > 0 && self.is_count(at - 1)),
            _ => false,
        };
        let damaged = (0..good).rev().take_while(may_be_row).count();
        match (labelled, is_known) {
            (false, true) if missing <= damaged => good - missing,
            (false, false) => good - damaged,
            _ => good,
        }
    }

    /// Whether a row is the heading that pandas or a person puts over the columns.
    fn numbers_columns(&self, at: usize) -> bool {
        matches!(&self.classes[at], LineKind::Row(row) if row.numbers_columns())
    }

    /// Whether a row shares a digit with the rows under it, in the same column.
    fn clashes_below(&self, at: usize) -> bool {
        let LineKind::Row(top) = self.classes[at] else { return false };
        let clashes = |row: &LineRow| {
            row.values()
                .iter()
                .zip(top.values())
                .any(|(value, above)| value == above && *value != 0)
        };
        let mut below = self.classes[at + 1..].iter().take(self.size() - 1);
        top.blank == Some(b'0')
            || below.any(|class| matches!(class, LineKind::Row(row) if clashes(row)))
    }

    /// Whether at least one line for each grid repeats the line above it with another number. Labels
    /// that have lost their rows do so too, but they neither recur nor stand above every grid.
    fn has_numbered_lists(&self) -> bool {
        let continues = |&at: &usize| {
            is_odd(&self.classes[at]) && are_numbered_alike(self.text(at - 1), self.text(at))
        };
        let grids = self.classes.iter().filter(|class| is_good(class)).count() / self.size();
        let items: Vec<usize> = (1..self.classes.len()).filter(continues).collect();
        let lists = items.chunk_by(|above, below| above + 1 == *below).count();
        let different: HashSet<&[u8]> = items.iter().map(|&at| self.text(at)).collect();
        lists >= grids.max(2) || items.len() >= grids.max(2 * different.len()).max(2)
    }

    fn is_framed(&self, first_row: usize) -> bool {
        let is_frame = |at: usize| {
            self.classes.get(at) == Some(&LineKind::Border) && line::is_border(self.text(at))
        };
        let last_row = (first_row..self.classes.len())
            .filter(|&at| self.classes[at].is_row())
            .nth(self.size() - 1);
        first_row.checked_sub(1).is_some_and(is_frame)
            && last_row.is_some_and(|last| is_frame(last + 1))
    }

    /// The first line of the first record, given that of its grid. If the file has labels, also
    /// whether they stand above their grids.
    fn top(&self, grid: usize, labelled: bool) -> (usize, Option<bool>) {
        if self.style.sections {
            return (
                (0..grid)
                    .rfind(|&at| {
                        self.style.classify(self.sample.notation, self.text(at))
                            == LineKind::Section(true)
                    })
                    .unwrap_or(grid),
                None,
            );
        }
        let later_label = (grid..self.classes.len()).find(|&at| is_odd(&self.classes[at]));
        let are_numbers = later_label.is_some_and(|at| self.is_count(at));
        let above = (0..grid)
            .rfind(|&at| says_something(self.text(at)))
            .filter(|&at| are_numbers || !self.is_count(at));
        match above {
            _ if !labelled => (grid, None),
            Some(label) if later_label.is_some() || label + 1 == grid => (label, Some(true)),
            _ => (grid, later_label.map(|_| false)),
        }
    }
}
