//! Detecting one puzzle on each line.

use super::answers::AnswerLines;
use super::read::{Lines, columns_of};
use crate::format::columns;
use crate::format::cursor::{Cursor, Edge};
use crate::format::hints::Hints;
use crate::format::layout::Layout;
use crate::format::names::{PUZZLE_NAMES, SOLUTION_NAMES, is_among};
use crate::format::sample::{Attempt, Detected, Sample, commonest, commonest_blank, spaced_layout};
use crate::format::schema::{Origin, Schema};
use crate::format::survey::{ColumnSurvey, FieldKind};
use crate::scan::{Notation, Scan, line};

/// Whether a text that goes on has a whole line that detection would take for a record.
pub fn has_record(text: &[u8], notation: &Notation) -> bool {
    let mut cursor = Cursor::new(text, Edge::Open);
    std::iter::from_fn(|| cursor.next_line())
        .any(|line| !line::is_void(line.text) && notation.is_record(line.text, b'.'))
}

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let notation = sample.notation;
    let texts = || sample.lines.iter().map(|line| line.text).filter(|text| !line::is_void(text));
    let drawn = || texts().filter(|text| !line::is_border(text));
    // Where every line is a bare grid, a few tell all that is needed here.
    let enough = if drawn().all(|text| notation.packed(text).is_some()) { 32 } else { usize::MAX };
    let mut records: Vec<(&[u8], Scan)> =
        drawn().take(enough).map(|text| (text, columns_of(notation, text))).collect();
    records.retain(|(_, scan)| !scan.grids.is_empty());
    let blanks = records
        .iter()
        .flat_map(|(text, scan)| scan.grids.iter().flat_map(|found| found.blanks(text)));
    // Where no line has a digit, the lines that look like borders may be empty grids.
    let seen_blank = commonest_blank(blanks)
        .or_else(|| commonest_blank(texts().filter(|_| records.is_empty()).flatten().copied()));
    let blank = seen_blank.unwrap_or(b'.');
    let is_record = |text: &[u8]| !line::is_void(text) && notation.is_record(text, blank);
    let Some(record) = sample.lines.iter().position(|line| is_record(line.text)) else {
        return Ok(None);
    };
    // The row of a grid is no title either.
    let is_row =
        |text: &[u8]| !line::is_void(text) && !line::is_border(text) && notation.is_bare_row(text);
    let first = sample.lines[..record].iter().position(|line| is_row(line.text)).unwrap_or(record);

    let counts = records.iter().map(|(_, scan)| std::cmp::Reverse(scan.grids.len()));
    let grids = commonest(counts).map_or(1, |count| count.0);
    let has_words = |(text, scan): &(&[u8], Scan)| {
        scan.around(text).any(|rest| text[rest].iter().any(u8::is_ascii_alphabetic))
    };
    // The same words on every line are the names of columns, and other words are prose.
    let between_grids =
        |(text, scan): &(&[u8], Scan)| scan.around(text).nth(1).map(|rest| text[rest].to_vec());
    if grids > 1
        && hints.is_for_answers()
        && hints.solution_column.is_none()
        && records.iter().all(has_words)
        && records.iter().any(|record| between_grids(record) != between_grids(&records[0]))
    {
        return Ok(Some(AnswerLines::detected(notation)));
    }
    let mut columns: Vec<ColumnSurvey> =
        (0..grids).map(|index| ColumnSurvey::new(index, "")).collect();
    for (text, scan) in records.iter().filter(|(_, scan)| scan.grids.len() == grids) {
        for (column, found) in columns.iter_mut().zip(&scan.grids) {
            let kind = found
                .grid
                .as_ref()
                .map(|grid| FieldKind::of_grid(notation, grid, &text[found.place()]));
            column.add(kind.unwrap_or(FieldKind::Other));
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
    let labelled = records.iter().any(|(text, scan)| {
        let is_packed = scan.grids[0].place().len() == scan.grids[0].spots.len();
        scan.alone().is_none() || is_packed && text.trim_ascii().len() > scan.grids[0].spots.len()
    });
    let solution = solution.or((is_named && puzzle == 0 && labelled).then_some(1));

    let is_spaced = |scan: &Scan| scan.grids[0].place().len() > scan.grids[0].spots.len();
    let spaced = records.iter().filter(|(_, scan)| is_spaced(scan)).count() * 2 > records.len();
    let preamble = sample.preamble(first);
    let layout = match preamble.count {
        count if spaced => spaced_layout(notation, count.is_some(), seen_blank, false),
        Some(_) if notation.size() == 9 => Layout::Golf,
        _ => Layout::Lines,
    };
    let mut schema =
        Schema::of_text(Origin::Lines { puzzle }, layout, notation, blank).labelled(labelled);
    if let Some((puzzle, solution)) = chosen.filter(|_| grids > 1) {
        schema = schema.reading(puzzle, solution);
    }
    let has_grid_like_field = |(text, scan): &(&[u8], Scan)| {
        // What may be a second puzzle is no field, unless it stands in a comment.
        let is_field = |rest: &[u8]| {
            notation.whole_makings(rest).is_some_and(|makings| {
                makings.seems.is_some()
                    || makings.blanks <= notation.size()
                    || line::comment_start(rest) < rest.len()
            })
        };
        scan.around(text).any(|rest| is_field(&text[rest]))
    };
    let has_grid_like_field = records.len() > 1 && records.iter().all(has_grid_like_field);
    let reader =
        Lines { grids, puzzle, solution, has_grid_like_field, ..Lines::plain(notation, blank) };
    Ok(Some(Detected::new(reader, schema, sample.lines[first].start, preamble)))
}
