//! Detecting cells that flow freely over lines.

use super::read::Flow;
use crate::error::InputError;
use crate::format::columns::refuse_selectors;
use crate::format::cursor::{Edge, Line, Position};
use crate::format::grids::have_row_headers;
use crate::format::hints::{Hints, InputFormat};
use crate::format::sample::{
    Attempt, Detected, Preamble, Sample, as_count, commonest, commonest_blank, spaced_layout,
};
use crate::format::schema::{Origin, Schema};
use crate::message::Setting;
use crate::scan::{Notation, line};

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| Flow::separates(byte)).filter(|word| !word.is_empty())
}

/// What a line has, as far as that tells what it is.
#[derive(Clone, Copy)]
struct Width {
    words: usize,
    singles: usize,
    /// Whether it is a row or a whole grid, more or less.
    is_regular: bool,
}

impl Width {
    fn of(notation: &Notation, text: &[u8]) -> Self {
        const ENOUGH: usize = 4096;
        let is_single = |word: &&[u8]| notation.single(word).is_some();
        let (words, singles) =
            (words(text).take(ENOUGH).count(), words(text).take(ENOUGH).filter(is_single).count());
        let (size, cells) = (notation.size(), notation.cells());
        let is_row = || {
            singles > 0 && words < cells && notation.row(text).is_some_and(|row| row.lead.is_none())
        };
        Self {
            words,
            singles,
            is_regular: words == size || words.abs_diff(cells) < size || is_row(),
        }
    }
}

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let notation = sample.notation;
    let starts = |text: &[u8]| {
        let width = Width::of(notation, text);
        !line::is_void(text)
            && (width.singles * 2 > width.words
                || width.singles + 1 == width.words
                    && words(text).next().and_then(as_count).is_some()
                || as_count(text).is_some()
                || notation.is_record(text, 0))
    };
    let Some((first, line)) = sample.with_tail().enumerate().find(|(_, line)| starts(line.text))
    else {
        return Ok(None);
    };
    if words(line.text).next().is_some_and(|word| word.len() >= notation.cells()) {
        return Ok(None);
    }
    let lines = sample.with_tail().skip(first).filter(|line| !line::is_void(line.text));
    let widths: Vec<Width> = lines.map(|line| Width::of(notation, line.text)).collect();
    let total = |part: fn(&Width) -> usize| widths.iter().map(part).sum::<usize>();
    let (all, singles) = (total(|width| width.words), total(|width| width.singles));
    if 2 * singles <= notation.cells() || singles * 10 < all * 9 {
        return Ok(None);
    }
    let (count, start, is_exact) = leading_count(sample, line);
    let count_shares_its_line =
        is_exact && widths[0].words > 1 && widths[0].words % notation.size() == 1;
    if total(|width| if width.is_regular { width.words } else { 0 }) * 3 >= all
        && !count_shares_its_line
    {
        return Ok(None);
    }
    if have_row_headers(notation, sample.lines.iter().map(|line| line.text)) {
        return Ok(None);
    }
    refuse_selectors(hints)?;
    if count.is_none() && hints.format != InputFormat::Grid {
        refuse_steady_width(&widths, notation.cells())?;
    }
    let blank = commonest_blank(
        sample.text[start.at..].iter().copied().filter(|&byte| notation.is_blank(byte)),
    );
    let preamble = Preamble { count, ..sample.preamble(first) };
    let layout = spaced_layout(notation, count.is_some(), blank, false);
    let blank = blank.unwrap_or(b'.');
    Ok(Some(Detected::new(
        Flow { notation: notation.clone(), blank },
        Schema::of_text(Origin::Flow, layout, notation, blank),
        start,
        preamble,
    )))
}

/// The count that a line starts with, where the cells start, and whether the count is known to be
/// right. A small one looks like a cell, but then the file is short enough to count.
fn leading_count(sample: &Sample<'_>, line: Line<'_>) -> (Option<u64>, Position, bool) {
    let text = &sample.text[line.start.at..];
    let word = words(line.text).next().unwrap_or_default();
    let (size, whole) = (sample.notation.size(), sample.notation.cells());
    let may_be_cell = word.len() == 1
        || sample.notation.single(word).is_some_and(|value| usize::from(value) <= size);
    let cells = (sample.edge == Edge::End && may_be_cell).then(|| {
        let lines =
            text.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line::is_void(line));
        lines.flat_map(words).count() - 1
    });
    let stands_alone = words(line.text).nth(1).is_none();
    let is_count = !may_be_cell
        || cells
            .is_some_and(|cells| cells % whole == 0 || stands_alone && cells % whole != whole - 1);
    let count = as_count(word).filter(|_| is_count);
    let length = count
        .map_or(0, |_| text.iter().take_while(|&&byte| Flow::separates(byte)).count() + word.len());
    let is_exact =
        count.zip(cells).is_some_and(|(count, cells)| count * whole as u64 == cells as u64);
    (count, Position { at: line.start.at + length, ..line.start }, is_exact)
}

/// Lines that are all as long, and no whole part of a grid, have a shape of their own.
fn refuse_steady_width(widths: &[Width], cells: usize) -> Result<(), InputError> {
    let width = commonest(widths.iter().map(|width| width.words)).unwrap_or(1);
    let alike = widths.iter().filter(|other| other.words == width).count();
    if alike < 2 || alike * 4 < widths.len() * 3 || cells.is_multiple_of(width) {
        return Ok(());
    }
    Err(InputError::whole(format!(
        "most lines have {width} cells, which is neither a row nor a grid; the rows may be numbered, or grids may stand side by side. To read all cells as one sequence, use {}",
        Setting("format").of("grid")
    )))
}
