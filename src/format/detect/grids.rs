//! Detecting grids of nine rows, and what stands between them.

use super::columns::refuse_selectors;
use super::sample::{Sample, as_count, says_something};
use super::{Attempt, Detected, Hints, commonest, commonest_blank, spaced_layout};
use crate::format::read::{Class, Gap, Grids, RowStyle, Shape, hollow_row};
use crate::format::{Layout, cells};

/// A row of nothing but empty fields.
const HOLLOW: Class = Class::Row([b'.'; 9], 1);

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let sections =
        sample.lines.iter().any(|line| line.text.trim_ascii().eq_ignore_ascii_case(b"[puzzle]"));
    // Rows are short. Leaving longer lines unread keeps this cheap for files of another kind.
    let is_short = |text: &[u8]| cells::runs(text, cells::LONG_RUN, 0).next().is_none();
    if sample.lines.iter().filter(|line| is_short(line.text)).count() * 2 < sample.lines.len() {
        return Ok(None);
    }
    let mut style = RowStyle { hollow: hollow_delimiter(sample), sections, ..RowStyle::default() };
    let rows: Vec<([u8; 9], u8)> = classify(sample, style)
        .into_iter()
        .filter_map(
            |class| if let Class::Row(cells, group) = class { Some((cells, group)) } else { None },
        )
        .collect();
    let seen_blank = commonest_blank(rows.iter().flat_map(|(cells, _)| cells));
    (style.blank, style.group) =
        (seen_blank.unwrap_or(b'.'), commonest(rows.iter().map(|row| row.1)).unwrap_or(1));
    let classes = classify(sample, style);
    let count = |test: fn(Class) -> bool| classes.iter().filter(|&&class| test(class)).count();
    let one_liners = sample
        .lines
        .iter()
        .zip(&classes)
        .filter(|(line, class)| **class == Class::Record && !cells::is_failure_line(line.text));
    let (good_rows, all_rows) =
        (count(|class| matches!(class, Class::Row(..))), count(Class::is_row));
    if good_rows == 0 || all_rows < 3 || all_rows + 4 < 9 * one_liners.count() {
        return Ok(None);
    }
    refuse_selectors(hints)?;

    let first_row = first_row(sample, &classes, style);
    let mut grids = Grids { rows: style, ..separation(&classes[first_row..], style) };
    let first = first_line(sample, &classes, first_row, &mut grids);
    let preamble = sample.preamble(first);
    let layout = match style.group {
        9 => Layout::Packed,
        _ => spaced_layout(preamble.count.is_some(), seen_blank, grids.outer > Gap::NONE),
    };
    Ok(Some(Detected::new(
        Shape::Grids(grids),
        style.blank,
        layout,
        sample.lines[first].start,
        preamble,
    )))
}

/// The class of each line. Those in sections other than `[Puzzle]` count as empty.
fn classify(sample: &Sample<'_>, style: RowStyle) -> Vec<Class> {
    let mut read = !style.sections;
    let classes = sample.lines.iter().map(|line| match style.classify(line.text) {
        Class::Section(is_puzzle) => {
            read = is_puzzle;
            Class::Empty
        }
        class if read => class,
        _ => Class::Empty,
    });
    classes.collect()
}

/// The delimiter, if the rows are nine fields of which the blank ones are empty.
fn hollow_delimiter(sample: &Sample<'_>) -> Option<u8> {
    let spelled = sample
        .lines
        .iter()
        .filter(|line| matches!(RowStyle::default().classify(line.text), Class::Row(..)))
        .count();
    b",;\t|".iter().copied().find(|&delimiter| {
        let rows = sample
            .lines
            .iter()
            .filter(|line| hollow_row(line.text, delimiter).is_some_and(|row| row != [b'.'; 9]))
            .count();
        rows > spelled
    })
}

/// The first line that is part of a record's rows.
fn first_row(sample: &Sample<'_>, classes: &[Class], style: RowStyle) -> usize {
    let is_count = |at: usize| as_count(sample.lines[at].text).is_some();
    let starts = |at: &usize| {
        matches!(classes[*at], Class::Row(..) | Class::Record)
            || classes[*at] == Class::WrongRow && !is_count(*at)
    };
    let mut first = (0..classes.len()).find(starts).unwrap_or(0);
    let block = |first: usize| classes[first..].iter().take_while(|class| class.is_row()).count();
    let is_known = sample.is_whole() || first + block(first) < classes.len();
    // Empty rows under a title are one too many for a grid.
    while style.hollow.is_some()
        && classes[first] == HOLLOW
        && is_known
        && block(first) % 9 != 0
        && classes[first + block(first) - 1] != HOLLOW
    {
        first += 1;
    }
    let Some(above) = first.checked_sub(1) else { return first };
    // What stands right above rows that are one short is the first of them, however damaged.
    let is_missing = if is_known {
        block(first) % 9 == 8
    } else {
        above > 0 && is_count(above - 1) || sample.lines[above].text.len() > 7 && is_count(above)
    };
    let may_be_row = match classes[above] {
        Class::WrongRow => style.group == 9,
        Class::Text => !is_count(above) && !classes[first..].contains(&Class::Text),
        _ => false,
    };
    if is_missing && may_be_row { above } else { first }
}

/// What stands within and between the grids of these lines, going by the majority.
fn separation(classes: &[Class], style: RowStyle) -> Grids {
    let runs: Vec<&[Class]> = classes.chunk_by(|a, b| a.is_row() == b.is_row()).collect();
    let blocks: Vec<usize> =
        runs.iter().filter(|run| run[0].is_row()).map(|run| run.len()).collect();
    let breaks: Vec<&[Class]> =
        runs[..runs.len() - 1].iter().copied().filter(|run| !run[0].is_row()).collect();
    let gaps =
        || breaks.iter().map(|run| Gap::of(run.iter().copied().filter(|class| class.is_gap())));
    let (rows, usual_gap) = (blocks.iter().sum::<usize>(), commonest(gaps()).unwrap_or_default());
    let grids = (rows + 4) / 9;
    let most_blocks = |lengths: &[usize]| {
        blocks.iter().filter(|length| lengths.contains(length)).count() * 3 >= blocks.len() * 2
    };

    let (inner, outer) = if most_blocks(&[1, 2, 3, 4]) {
        let frequent =
            gaps().filter(|&gap| gaps().filter(|&other| other == gap).count() * 2 + 1 >= grids);
        let runs_on = blocks.iter().filter(|&&length| length == 6).count() * 2 >= grids.max(2) - 1;
        (usual_gap, if runs_on { Gap::NONE } else { frequent.max().unwrap_or(usual_gap) })
    } else if most_blocks(&[3, 6]) {
        (usual_gap, Gap::NONE)
    } else if most_blocks(&[7, 8, 9, 10, 11]) && blocks.len() * 2 > grids {
        (Gap::NONE, usual_gap)
    } else {
        return Grids {
            spacer: has_spacers(classes, style),
            outer: lone_gap(grids),
            ..Grids::default()
        };
    };
    let labels = breaks.iter().filter(|run| run.contains(&Class::Text)).count();
    Grids {
        inner,
        outer: outer.max(lone_gap(grids)),
        labelled: grids > 1 && labels * 2 + 1 >= grids && labels > 0,
        spacer: has_spacers(classes, style),
        ..Grids::default()
    }
}

/// A lone grid is delimited by the ends of its file.
fn lone_gap(grids: usize) -> Gap {
    Gap::of(std::iter::repeat_n(Class::Border, usize::from(grids <= 1)))
}

/// Whether every tenth row is of empty fields, and the rows do not make whole grids without that.
fn has_spacers(classes: &[Class], style: RowStyle) -> bool {
    let rows: Vec<Class> = classes.iter().copied().filter(|class| class.is_row()).collect();
    let fits_without = rows.len().is_multiple_of(9) && rows.len() < 81;
    style.hollow.is_some()
        && rows.len() > 9
        && !fits_without
        && rows.iter().skip(9).step_by(10).all(|&row| row == HOLLOW)
}

/// The first line of the first record, above its rows if it has a frame or a label.
fn first_line(
    sample: &Sample<'_>,
    classes: &[Class],
    first_row: usize,
    grids: &mut Grids,
) -> usize {
    let text = |at: usize| sample.lines[at].text;
    if grids.rows.sections {
        return (0..first_row)
            .rfind(|&at| grids.rows.classify(text(at)) == Class::Section(true))
            .unwrap_or(first_row);
    }
    let rows = || (first_row..classes.len()).filter(|&at| classes[at].is_row());
    let is_frame = |at: Option<usize>| {
        at.is_some_and(|at| {
            at < classes.len() && classes[at] == Class::Border && cells::is_border(text(at))
        })
    };
    grids.framed =
        is_frame(first_row.checked_sub(1)) && is_frame(rows().nth(8).map(|last| last + 1));
    let top = first_row - usize::from(grids.framed);
    let later_label = (first_row..classes.len()).find(|&at| classes[at] == Class::Text);
    let numbered = later_label.is_some_and(|at| as_count(text(at)).is_some());
    let above = (0..top)
        .rfind(|&at| says_something(text(at)))
        .filter(|&at| numbered || as_count(text(at)).is_none());
    let is_lone = rows().nth(13).is_none();
    match above {
        Some(label) if grids.labelled || is_lone && label + 1 == top => {
            grids.labelled = true;
            label
        }
        _ => {
            grids.labelled |= is_lone && later_label.is_some();
            grids.labels_trail = grids.labelled;
            top
        }
    }
}
