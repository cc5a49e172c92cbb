//! Detecting cells that flow freely over lines.

use super::columns::refuse_selectors;
use super::sample::{Preamble, Sample, as_count};
use super::{Attempt, Detected, Hints, commonest_blank, spaced_layout};
use crate::format::cells::{self, LONG_RUN};
use crate::format::cursor::{Edge, Position};
use crate::format::read::{Class, Flow, RowStyle, Shape};
use crate::grid::CELLS;

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| Flow::separates(byte)).filter(|word| !word.is_empty())
}

fn is_single(word: &[u8]) -> bool {
    matches!(word, &[byte] if cells::is_cell(byte))
}

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    /// Enough of one line to tell what it is.
    const WORDS: usize = 4096;
    let starts_flow = |text: &[u8]| {
        let (singles, all) = words(text)
            .take(WORDS)
            .fold((0, 0), |(singles, all), word| (singles + usize::from(is_single(word)), all + 1));
        !cells::is_void(text)
            && (singles * 2 > all || as_count(text).is_some() || cells::is_record(text, 0))
    };
    let Some((first, line)) =
        sample.with_tail().enumerate().find(|(_, line)| starts_flow(line.text))
    else {
        return Ok(None);
    };
    let (mut all, mut singles, mut in_rows) = (0, 0, 0);
    for line in sample.with_tail().skip(first).filter(|line| !cells::is_void(line.text)) {
        let count = words(line.text).take(WORDS).count();
        let is_row = || {
            count < WORDS
                && matches!(RowStyle::default().classify(line.text), Class::Row(..) | Class::Border)
        };
        all += count;
        singles += words(line.text).take(WORDS).filter(|word| is_single(word)).count();
        in_rows += if matches!(count, 9 | CELLS) || singles > 0 && is_row() { count } else { 0 };
    }
    if singles < LONG_RUN || singles * 10 < all * 9 || in_rows * 3 >= all {
        return Ok(None);
    }
    refuse_selectors(hints)?;

    // A count of one digit looks like a cell, but then the file is short enough to count its cells.
    let (text, alone) = (&sample.text[line.start.at..], words(line.text).nth(1).is_none());
    let lead = text.iter().take_while(|&&byte| Flow::separates(byte)).count();
    let word = words(text).next().unwrap_or_default();
    let is_count = word.len() > 1
        || sample.edge == Edge::End && {
            let lines = text
                .split(|byte| matches!(byte, b'\n' | b'\r'))
                .filter(|line| !cells::is_void(line));
            let left_over = lines.flat_map(words).count() % CELLS;
            left_over == 1 || left_over > 1 && alone
        };
    let count = as_count(word).filter(|_| is_count);
    let start =
        Position { at: line.start.at + count.map_or(0, |_| lead + word.len()), ..line.start };
    let blank = commonest_blank(sample.text[start.at..].iter());
    let preamble = Preamble { count, titles: sample.preamble(first).titles };
    let (layout, blank) = (spaced_layout(count.is_some(), blank, false), blank.unwrap_or(b'.'));
    Ok(Some(Detected::new(Shape::Flow(Flow { blank }), blank, layout, start, preamble)))
}
