//! Detecting cells that flow freely over lines.

use super::read::Flow;
use crate::error::InputError;
use crate::format::cells::{self, LONG_RUN};
use crate::format::{
    Attempt, Detected, Edge, Hints, InputFormat, Line, LineKind, Position, Preamble, RowStyle,
    Sample, Schema, as_count, commonest, commonest_blank, refuse_selectors, spaced_layout,
};
use crate::grid::CELLS;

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
    fn of(text: &[u8]) -> Self {
        const ENOUGH: usize = 4096;
        let is_single = |word: &&[u8]| cells::single(word).is_some();
        let (words, singles) =
            (words(text).take(ENOUGH).count(), words(text).take(ENOUGH).filter(is_single).count());
        let is_row = || {
            singles > 0
                && words < CELLS
                && matches!(RowStyle::default().classify(text), LineKind::Row(..))
        };
        Self { words, singles, is_regular: words == 9 || words.abs_diff(CELLS) < 9 || is_row() }
    }
}

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let starts = |text: &[u8]| {
        let width = Width::of(text);
        !cells::is_void(text)
            && (width.singles * 2 > width.words
                || as_count(text).is_some()
                || cells::is_record(text, 0))
    };
    let Some((first, line)) = sample.with_tail().enumerate().find(|(_, line)| starts(line.text))
    else {
        return Ok(None);
    };
    if words(line.text).next().is_some_and(|word| word.len() >= LONG_RUN) {
        return Ok(None);
    }
    let lines = sample.with_tail().skip(first).filter(|line| !cells::is_void(line.text));
    let widths: Vec<Width> = lines.map(|line| Width::of(line.text)).collect();
    let total = |part: fn(&Width) -> usize| widths.iter().map(part).sum::<usize>();
    let (all, singles) = (total(|width| width.words), total(|width| width.singles));
    if singles < LONG_RUN || singles * 10 < all * 9 {
        return Ok(None);
    }
    let (count, start, is_exact) = leading_count(sample, line);
    let count_shares_its_line = is_exact && widths[0].words > 1 && widths[0].words % 9 == 1;
    if total(|width| if width.is_regular { width.words } else { 0 }) * 3 >= all
        && !count_shares_its_line
    {
        return Ok(None);
    }
    refuse_selectors(hints)?;
    if count.is_none() && hints.format != InputFormat::Grid {
        refuse_steady_width(&widths)?;
    }
    let blank = commonest_blank(sample.text[start.at..].iter());
    let preamble = Preamble { count, ..sample.preamble(first) };
    let layout = spaced_layout(count.is_some(), blank, false);
    let blank = blank.unwrap_or(b'.');
    Ok(Some(Detected::new(
        Flow { blank },
        Schema::of_grids("grid", layout, blank),
        start,
        preamble,
    )))
}

/// The count that a line starts with, where the cells start, and whether the count is known to be
/// right. One of a single digit looks like a cell, but then the file is short enough to count.
fn leading_count(sample: &Sample<'_>, line: Line<'_>) -> (Option<u64>, Position, bool) {
    let text = &sample.text[line.start.at..];
    let word = words(line.text).next().unwrap_or_default();
    let cells = (sample.edge == Edge::End && word.len() == 1).then(|| {
        let lines =
            text.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !cells::is_void(line));
        lines.flat_map(words).count() - 1
    });
    let stands_alone = words(line.text).nth(1).is_none();
    let is_count = word.len() > 1
        || cells
            .is_some_and(|cells| cells % CELLS == 0 || stands_alone && cells % CELLS != CELLS - 1);
    let count = as_count(word).filter(|_| is_count);
    let length = count
        .map_or(0, |_| text.iter().take_while(|&&byte| Flow::separates(byte)).count() + word.len());
    let is_exact =
        count.zip(cells).is_some_and(|(count, cells)| count * CELLS as u64 == cells as u64);
    (count, Position { at: line.start.at + length, ..line.start }, is_exact)
}

/// Lines that are all as long, and no whole part of a grid, have a shape of their own.
fn refuse_steady_width(widths: &[Width]) -> Result<(), InputError> {
    let width = commonest(widths.iter().map(|width| width.words)).unwrap_or(1);
    let alike = widths.iter().filter(|other| other.words == width).count();
    if alike < 2 || alike * 4 < widths.len() * 3 || CELLS.is_multiple_of(width) {
        return Ok(());
    }
    Err(InputError::whole(format!(
        "lines of {width} cells could be numbered rows, or grids side by side; if the cells simply run on, say --from grid"
    )))
}
