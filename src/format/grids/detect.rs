//! Detecting grids of nine rows, and where the first one starts.

use super::read::{Gap, Grids};
use super::separation::{self, HOLLOW, is_good, is_odd};
use crate::format::{
    Attempt, Detected, Hints, Layout, LineKind, RowStyle, Sample, Schema, as_count, cells,
    commonest, commonest_blank, hollow_row, refuse_selectors, says_something, spaced_layout,
};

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
    let short = sample
        .lines
        .iter()
        .filter(|line| cells::runs(line.text, cells::LONG_RUN, 0).next().is_none());
    if short.count() * 2 < sample.lines.len() && !sections {
        return Ok(None);
    }
    let style = RowStyle { hollow: hollow_delimiter(sample), sections, ..RowStyle::default() };
    let as_row = |class: &LineKind| {
        if let LineKind::Row(cells, group) = *class { Some((cells, group)) } else { None }
    };
    let rows: Vec<([u8; 9], u8)> =
        Classified::new(sample, style).classes.iter().filter_map(as_row).collect();
    let cells = || rows.iter().flat_map(|(cells, _)| cells);
    let has_spaces = cells().filter(|&&cell| cell == b' ').count()
        > cells().filter(|&&cell| cells::is_blank(cell)).count();
    let blank = if has_spaces { Some(b' ') } else { commonest_blank(cells()) };
    let group = commonest(rows.iter().map(|&(_, group)| group)).unwrap_or(9);
    let lines = Classified::new(sample, RowStyle { blank: blank.unwrap_or(b'.'), group, ..style });
    let Some(first_good) = lines.first_good_row() else { return Ok(None) };
    refuse_selectors(hints)?;

    let labelled = separation::has_labels(&lines.classes[first_good..]);
    let first_row = lines.first_row(first_good, labelled);
    let body = &lines.classes[first_row..];
    let (inner, outer) = separation::gaps(body, labelled);
    let spacer = style.hollow.is_some() && separation::has_spacers(body);
    let framed = lines.is_framed(first_row);
    let (top, label) = lines.top(first_row - usize::from(framed), labelled);
    let mut grids = Grids {
        rows: RowStyle { labelled: label.is_some(), ..lines.style },
        inner,
        outer,
        labels_trail: label == Some(false),
        framed,
        spacer,
        regular: None,
    };
    grids.learn(sample.cursor_at(sample.lines[top].start), hints.instruction_set.level());

    let preamble = sample.preamble(top);
    let layout = if group == 9 {
        Layout::Packed
    } else {
        spaced_layout(preamble.count.is_some(), blank, outer > Gap::NONE)
    };
    let schema =
        Schema::of_grids("grid", layout, if has_spaces { b'.' } else { lines.style.blank })
            .labelled(label.is_some());
    let schema = Schema { keeps_spelling: false, ..schema };
    Ok(Some(Detected::new(grids, schema, sample.lines[top].start, preamble)))
}

/// The delimiter, if the rows are nine fields of which the blank ones are empty.
fn hollow_delimiter(sample: &Sample<'_>) -> Option<u8> {
    let spelled = sample
        .lines
        .iter()
        .filter(|line| is_good(&RowStyle::default().classify(line.text)))
        .count();
    b",;\t|".iter().copied().find(|&delimiter| {
        let rows = sample.lines.iter().filter_map(|line| hollow_row(line.text, delimiter));
        rows.filter(|row| *row != [b'.'; 9]).count() > spelled
    })
}

impl<'a> Classified<'a> {
    /// Lines in sections other than `[Puzzle]` count as empty.
    fn new(sample: &'a Sample<'a>, style: RowStyle) -> Self {
        let mut is_read = !style.sections;
        let classes = sample.lines.iter().map(|line| match style.classify(line.text) {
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

    fn is_count(&self, at: usize) -> bool {
        as_count(self.text(at)).is_some()
    }

    /// The first good row or one-line record, if the file is one of grids.
    fn first_good_row(&self) -> Option<usize> {
        let is_one_liner = |&at: &usize| {
            self.classes[at] == LineKind::Record && !cells::is_failure_line(self.text(at))
        };
        let (one_liners, rows) = (
            (0..self.classes.len()).filter(is_one_liner).count(),
            self.classes.iter().filter(|class| class.is_row()).count(),
        );
        let has_grids = self.classes.iter().any(is_good) && rows >= 3 && rows + 4 >= 9 * one_liners;
        self.classes
            .iter()
            .position(|class| is_good(class) || *class == LineKind::Record)
            .filter(|_| has_grids || self.style.sections)
    }

    /// The first line that is a row. Damaged rows may stand above the first good one, and what
    /// looks like a row may be a heading. Both show in a number of rows that is not nine's multiple.
    fn first_row(&self, good: usize, labelled: bool) -> usize {
        let above = &self.classes[..good];
        if above.iter().filter(|&&class| class == LineKind::WrongRow).count() >= 5 {
            return (0..good)
                .find(|&at| above[at] == LineKind::WrongRow && !self.is_count(at))
                .unwrap_or(good);
        }
        let block = self.classes[good..]
            .iter()
            .take_while(|class| is_good(class) || is_odd(class) && !labelled)
            .count();
        let is_known = self.sample.is_whole() || good + block < self.classes.len();
        let (spare, missing) = if block < 3 {
            (0, 3 - block)
        } else if block % 3 == 0 {
            (0, 0)
        } else {
            (block % 9, 9 - block % 9)
        };
        let empty_rows = self.classes[good..].iter().take_while(|&&class| class == HOLLOW).count();
        if self.style.hollow.is_some()
            && is_known
            && (1..=empty_rows).contains(&spare)
            && spare < block
            && self.classes[good + block - 1] != HOLLOW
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
                self.style.group == 9 && (is_known || self.text(at).len() > 7)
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

    /// Whether a row is the heading that pandas or a person puts over nine columns.
    fn numbers_columns(&self, at: usize) -> bool {
        matches!(&self.classes[at], LineKind::Row(cells, 1) if cells == b"012345678" || cells == b"123456789")
    }

    /// Whether a row shares a digit with the rows under it, in the same column.
    fn clashes_below(&self, at: usize) -> bool {
        let LineKind::Row(top, _) = self.classes[at] else { return false };
        let clashes = |cells: &[u8; 9]| {
            cells.iter().zip(top).any(|(&cell, above)| cell == above && !cells::is_blank(cell))
        };
        top[0] == b'0'
            || self.classes[at + 1..]
                .iter()
                .take(8)
                .any(|class| matches!(class, LineKind::Row(cells, _) if clashes(cells)))
    }

    fn is_framed(&self, first_row: usize) -> bool {
        let is_frame = |at: usize| {
            self.classes.get(at) == Some(&LineKind::Border) && cells::is_border(self.text(at))
        };
        let last_row =
            (first_row..self.classes.len()).filter(|&at| self.classes[at].is_row()).nth(8);
        first_row.checked_sub(1).is_some_and(is_frame)
            && last_row.is_some_and(|last| is_frame(last + 1))
    }

    /// The first line of the first record, given that of its grid. If the file has labels, also
    /// whether they stand above their grids.
    fn top(&self, grid: usize, labelled: bool) -> (usize, Option<bool>) {
        if self.style.sections {
            return (
                (0..grid)
                    .rfind(|&at| self.style.classify(self.text(at)) == LineKind::Section(true))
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
