//! Detecting one puzzle on each line.

use super::Lines;
use crate::format::{
    Attempt, ColumnSurvey, Cursor, Detected, Edge, FieldKind, Hints, Layout, LineKind,
    PUZZLE_NAMES, RowStyle, SOLUTION_NAMES, Sample, Schema, cells, columns, commonest,
    commonest_blank, is_among, spaced_layout,
};
use crate::grid::CELLS;

/// Whether a text that goes on has a whole line that detection would take for a record.
pub fn has_record(text: &[u8]) -> bool {
    let mut cursor = Cursor::new(text, Edge::Open);
    std::iter::from_fn(|| cursor.next_line())
        .any(|line| !cells::is_void(line.text) && cells::is_record(line.text, b'.'))
}

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let texts = || sample.lines.iter().map(|line| line.text).filter(|text| !cells::is_void(text));
    let drawn = || texts().filter(|text| !cells::is_border(text));
    let packed = drawn().flat_map(|text| Lines::long_runs(text, 0).flat_map(move |run| &text[run]));
    let seen_blank = commonest_blank(packed)
        .or_else(|| commonest_blank(drawn().filter(|text| cells::is_spaced_grid(text)).flatten()))
        .or_else(|| {
            commonest_blank(
                texts().filter(|_| drawn().all(|text| !cells::is_record(text, 0))).flatten(),
            )
        });
    let blank = seen_blank.unwrap_or(b'.');
    let is_record = |text: &[u8]| !cells::is_void(text) && cells::is_record(text, blank);
    let Some(record) = sample.lines.iter().position(|line| is_record(line.text)) else {
        return Ok(None);
    };
    // The row of a grid is no title either.
    let is_row = |text: &[u8]| matches!(RowStyle::default().classify(text), LineKind::Row(..));
    let first = sample.lines[..record].iter().position(|line| is_row(line.text)).unwrap_or(record);

    let records: Vec<(&[u8], Vec<_>)> = texts()
        .filter(|text| is_record(text))
        .map(|text| (text, Lines::long_runs(text, blank).collect()))
        .collect();
    let counts =
        records.iter().map(|(_, runs)| std::cmp::Reverse(runs.len())).filter(|count| count.0 > 0);
    let grids = commonest(counts).map_or(1, |count| count.0);
    let mut columns: Vec<ColumnSurvey> =
        (0..grids).map(|index| ColumnSurvey::new(index, "")).collect();
    for (text, runs) in records.iter().filter(|(_, runs)| runs.len() == grids) {
        for (column, run) in columns.iter_mut().zip(runs) {
            column.add(FieldKind::of(&text[run.clone()], cells::parse(&text[run.clone()])));
        }
    }
    let chosen = match columns.iter().any(ColumnSurvey::has_grids) {
        true => Some(columns::choose(&columns, hints)?),
        false => columns::refuse_selectors(hints).map(|()| None)?,
    };
    let (puzzle, solution) = chosen.map_or((0, None), |(puzzle, solution)| {
        (puzzle.index, solution.map(|column| column.index))
    });

    // A header of words is no CSV, but its names are evidence all the same.
    let header = sample.lines[..first].last().map_or(&[][..], |line| line.text);
    let names = header.split(|byte| b" \"".contains(byte)).filter(|name| !name.is_empty());
    let names: Vec<&[u8]> = names.collect();
    let is_named = matches!(names[..], [.., first, second] if is_among(first, &PUZZLE_NAMES) && is_among(second, &SOLUTION_NAMES));
    let has_more = |(text, _): &(&[u8], Vec<_>)| text.trim_ascii().len() > CELLS;
    let solution =
        solution.or((is_named && puzzle == 0 && records.iter().any(has_more)).then_some(1));

    let labelled = records.iter().any(|(text, runs)| {
        runs.iter().any(|run| run.len() == CELLS && text.trim_ascii().len() > run.len())
    });
    let spaced = records
        .iter()
        .filter(|(text, runs)| runs.is_empty() && cells::is_spaced_grid(text))
        .count()
        * 2
        > records.len();
    let preamble = sample.preamble(first);
    let layout = match preamble.count {
        count if spaced => spaced_layout(count.is_some(), seen_blank, false),
        Some(_) => Layout::Golf,
        None => Layout::Lines,
    };
    let mut schema = Schema::of_grids("lines", layout, blank).labelled(labelled);
    if let Some((puzzle, solution)) = chosen.filter(|_| grids > 1) {
        schema = schema.reading(puzzle, solution);
    }
    let reader = Lines { blank, grids, puzzle, solution };
    Ok(Some(Detected::new(reader, schema, sample.lines[first].start, preamble)))
}
