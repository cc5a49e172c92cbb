//! Working out a file's format from its first bytes, or why it cannot be read.

use super::alternating::{Alternating, alternate};
use super::lines::{AnswerLines, Lines};
use super::{
    Attempt, Cursor, Detected, Edge, Hints, InputFormat, Layout, Position, Preamble, RECORD_LIMIT,
    SAMPLE_SIZE, Sample, Schema, SolutionUse, SyntaxError, cells, csv, flow, foreign, grids, json,
    lines, scan,
};
use crate::batch::{Batch, Parsed};
use crate::error::InputError;
use crate::grid::CELLS;

/// The empty lines and comments that a text starts with, if they would crowd out the sample: where
/// they end, and how many are comments.
pub fn long_void(text: &[u8], edge: Edge, hints: &Hints) -> Option<(Position, u64)> {
    let mut cursor = Cursor::new(text, edge);
    let (mut end, mut comments) = (Position::default(), 0);
    while let Some(line) = cursor.next_line().filter(|line| cells::is_void(line.text)) {
        end = cursor.position;
        comments += u64::from(!cells::is_layout(line.text));
    }
    let is_long = end.at > RECORD_LIMIT / 2 || end.line > SAMPLE_SIZE;
    (is_long && hints.solution_use != SolutionUse::EveryLine).then_some((end, comments))
}

/// Detects the format of the file that starts with `text`.
pub fn detect(text: &[u8], edge: Edge, hints: &Hints) -> Result<Detected, InputError> {
    foreign::refuse_container(text, hints.solution_use != SolutionUse::EveryLine)?;
    if hints.solution_use == SolutionUse::EveryLine {
        let schema = Schema::of_grids("lines", Layout::Lines, b'.');
        return Ok(Detected::new(AnswerLines, schema, Position::default(), Preamble::default()));
    }
    let sample = Sample::new(text, edge);
    foreign::refuse_other_kind(sample.lines.iter().map(|line| line.text))?;
    let detectors: &[fn(&Sample<'_>, &Hints) -> Attempt] = match hints.format {
        InputFormat::Auto => {
            &[json::detect, csv::detect, flow::detect, grids::detect, lines::detect]
        }
        InputFormat::Lines => &[lines::detect],
        InputFormat::Csv => &[csv::detect],
        InputFormat::Grid => &[flow::detect, grids::detect, lines::detect],
        InputFormat::Json => &[json::detect],
    };
    for detector in detectors {
        if let Some(detected) = detector(&sample, hints)? {
            return reconsider(detected, &sample, hints);
        }
    }
    without_puzzles(&sample, hints.format)
}

/// Reads the sample of a file without columns, to see whether its complete grids are puzzles, or
/// rather the answers to other grids.
fn reconsider(
    detected: Detected,
    sample: &Sample<'_>,
    hints: &Hints,
) -> Result<Detected, InputError> {
    if detected.schema.puzzle_column.is_some() || detected.schema.has_fields {
        return Ok(detected);
    }
    let mut batch = Batch::default();
    let mut cursor = sample.cursor_at(detected.start);
    let end = if sample.lines.len() > 1 { sample.end.at } else { sample.text.len() };
    // Any damage is reported when the file is read.
    while cursor.position.at < end
        && batch.len() < SAMPLE_SIZE
        && detected.reader.advance(&mut cursor, &mut batch, true).is_ok()
    {}
    let grids: Vec<Parsed> = (0..batch.len()).map(|record| batch.puzzle(record).copied()).collect();

    let is_counted_singly = detected.preamble.count == Some(grids.len() as u64);
    let may_alternate =
        hints.format == InputFormat::Auto && detected.schema.format != "json" && !is_counted_singly;
    if may_alternate && alternate(&grids) {
        let mut schema = Schema { has_fields: true, alternates: true, ..detected.schema };
        schema.names.insert(1, "solution".into());
        let reader = Alternating { inner: detected.reader, skip_text: hints.skip_text };
        return Ok(Detected::new(reader, schema, detected.start, detected.preamble));
    }
    let are_complete =
        !grids.is_empty() && grids.iter().all(|grid| grid.is_ok_and(|grid| grid.clues() == CELLS));
    if are_complete && hints.format == InputFormat::Auto && hints.solution_use != SolutionUse::Sole
    {
        refuse_unread_lines(sample, &batch)?;
    }
    Ok(detected)
}

/// Fails if the text before one of these complete grids, titles and labels included, could be the
/// puzzle that it solves.
fn refuse_unread_lines(sample: &Sample<'_>, batch: &Batch) -> Result<(), InputError> {
    let mut start = 0;
    for puzzle in (0..batch.len()).map(|record| batch.placement(record).puzzle.range()) {
        let before = &sample.text[start..puzzle.start];
        let lines =
            before.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !cells::is_void(line));
        if scan::has_digits_of_grid(&lines.collect::<Vec<_>>().join(&b'\n')) {
            let line = sample.lines.partition_point(|line| line.start.at < start);
            return Err(InputError::at(
                line,
                "the text from here on has the digits of a grid that cannot be read, and the complete grid \
                after it may be its answer; --column does not apply, but --from lines or --from grid takes the complete grids as the puzzles",
            ));
        }
        start = puzzle.end;
    }
    Ok(())
}

/// A file in which no puzzle was found is empty if it holds at most comments and a count.
fn without_puzzles(sample: &Sample<'_>, format: InputFormat) -> Result<Detected, InputError> {
    foreign::refuse_binary(sample.text)?;
    if let Some(line) = sample.with_tail().find(|line| line.text.len() > RECORD_LIMIT) {
        return Err(InputError::at(line.start.line, SyntaxError::TooLong));
    }
    let preamble = sample.preamble(sample.lines.len());
    if preamble.titles > 0 || sample.lines.iter().any(|line| cells::is_border(line.text)) {
        if let Some(kind) = sample.lines.iter().find_map(|line| foreign::of_record(line.text)) {
            return Err(InputError::whole(kind.to_string()));
        }
        return Err(InputError::whole(match format {
            InputFormat::Auto => "this seems to be text with no puzzle in it",
            _ => "no puzzle was found in the format that --from names; try without it",
        }));
    }
    let layout = if preamble.count.is_some() { Layout::Golf } else { Layout::Lines };
    let schema = Schema::of_grids("lines", layout, b'.');
    let preamble = Preamble { is_everything: sample.is_whole(), ..preamble };
    Ok(Detected::new(Lines::default(), schema, sample.end, preamble))
}
