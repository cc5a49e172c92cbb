//! Working out a file's format from its first bytes, or why it cannot be read.

use super::alternating::{Alternating, alternation};
use super::cursor::{Cursor, Edge, Position};
use super::hints::{Hints, InputFormat, SolutionUse};
use super::layout::Layout;
use super::lines::{AnswerLines, Lines};
use super::reader::puzzle_of;
use super::sample::{Attempt, Detected, Preamble, SAMPLE_SIZE, Sample};
use super::schema::{Origin, Schema};
use super::stop::{RECORD_LIMIT, SyntaxError};
use super::{containers, csv, flow, grids, json, lines};
use crate::batch::RecordError;
use crate::error::InputError;
use crate::message::Setting;
use crate::scan::{Notation, Parsed, line};

/// The empty lines and comments that a text starts with, if they would crowd out the sample: where
/// they end, and how many are comments.
pub fn long_void(text: &[u8], edge: Edge, hints: &Hints) -> Option<(Position, u64)> {
    let mut cursor = Cursor::new(text, edge);
    let (mut end, mut comments) = (Position::default(), 0);
    while let Some(line) = cursor.next_line().filter(|line| line::is_void(line.text)) {
        end = cursor.position;
        comments += u64::from(!line::is_layout(line.text));
    }
    let is_long = end.at > RECORD_LIMIT / 2 || end.line > SAMPLE_SIZE;
    (is_long && hints.solution_use != SolutionUse::EveryLine).then_some((end, comments))
}

/// Detects the format of the file that starts with `text`.
pub fn detect(
    text: &[u8],
    edge: Edge,
    notation: &Notation,
    hints: &Hints,
) -> Result<Detected, InputError> {
    containers::refuse_container(text, !hints.is_for_answers())?;
    if hints.solution_use == SolutionUse::EveryLine {
        return Ok(AnswerLines::detected(notation));
    }
    let sample = Sample::new(text, edge, notation);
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
            if !hints.is_for_answers() {
                refuse_unread_titles(&sample, detected.preamble.lines)?;
            }
            return reconsider(detected, &sample, hints);
        }
    }
    without_puzzles(&sample, hints)
}

/// Fails if the first lines, which no reader would see, have the makings of a grid.
fn refuse_unread_titles(sample: &Sample<'_>, count: usize) -> Result<(), InputError> {
    let titles = || sample.lines.iter().take(count).filter(|title| !line::is_void(title.text));
    let text = titles().map(|title| title.text).collect::<Vec<_>>().join(&b'\n');
    let Some(first) = titles().next().filter(|_| sample.notation.whole_makings(&text).is_some())
    else {
        return Ok(());
    };
    let fault = sample.notation.fault(&text);
    Err(InputError::at(
        first.start.line,
        format!(
            "the text above the first record looks like a grid, so it is not skipped as a title: {fault}"
        ),
    ))
}

/// Reads the sample of a file without columns, to see whether its grids are all puzzles, or whether
/// some are solutions or maps of regions.
fn reconsider(
    detected: Detected,
    sample: &Sample<'_>,
    hints: &Hints,
) -> Result<Detected, InputError> {
    if detected.schema.puzzle_column.is_some() || detected.schema.has_fields {
        return Ok(detected);
    }
    let (notation, mut batch) = (sample.notation, detected.reader.new_batch());
    let mut cursor = sample.cursor_at(detected.start);
    let end = if sample.lines.len() > 1 { sample.end.at } else { sample.text.len() };
    // Any damage is reported when the file is read.
    while cursor.position.at < end
        && batch.len() < SAMPLE_SIZE
        && detected.reader.advance(&mut cursor, &mut batch, true).is_ok()
    {}
    let grids: Vec<Parsed> = (0..batch.len()).map(|record| puzzle_of(&batch, record)).collect();
    let is_jigsaw = |grid: &Parsed| grid.as_ref().is_ok_and(|grid| notation.is_jigsaw(grid));
    if let Some(record) = grids.iter().position(is_jigsaw).filter(|_| !hints.is_for_answers()) {
        return Err(InputError::at(batch.placement(record).line as usize, RecordError::Jigsaw));
    }
    if !grids.is_empty() && grids.iter().all(Result::is_err) && !hints.is_for_answers() {
        let errors = grids.iter().filter_map(|grid| grid.as_ref().err().copied());
        // Where the run's size is settled, a record of another is only malformed.
        let is_whole_file = |kind: &RecordError| {
            kind.is_foreign()
                && (hints.size.is_none() || !matches!(kind, RecordError::OtherSize(..)))
        };
        let whole = || notation.seems(&sample.text[..sample.end.at]);
        if let Some(kind) = errors.take(1).chain(whole()).find(is_whole_file) {
            return Err(InputError::whole(kind.to_string()));
        }
    }

    let is_counted_singly = detected.preamble.count == Some(grids.len() as u64);
    let may_alternate =
        hints.format == InputFormat::Auto && detected.schema.format != "json" && !is_counted_singly;
    let Some(order) = alternation(notation, &grids).filter(|_| may_alternate) else {
        return Ok(detected);
    };
    let mut schema = Schema { has_fields: true, alternates: true, ..detected.schema };
    schema.names.insert(1, "solution".into());
    let reader = Alternating { inner: detected.reader, order, skip_text: hints.skip_text };
    Ok(Detected::new(reader, schema, detected.start, detected.preamble))
}

/// A file in which no puzzle was found is empty if it holds at most comments and a count. A file
/// of answers may hold anything.
fn without_puzzles(sample: &Sample<'_>, hints: &Hints) -> Result<Detected, InputError> {
    containers::refuse_binary(sample.text)?;
    if let Some(line) = sample.with_tail().find(|line| line.text.len() > RECORD_LIMIT) {
        return Err(InputError::at(line.start.line, SyntaxError::TooLong));
    }
    let (notation, preamble) = (sample.notation, sample.preamble(sample.lines.len()));
    if preamble.titles > 0 || sample.lines.iter().any(|line| line::is_border(line.text)) {
        return match (notation.seems(&sample.text[..sample.end.at]), hints.format) {
            _ if hints.is_for_answers() && hints.solution_column.is_none() => {
                Ok(AnswerLines::detected(notation))
            }
            (Some(kind), _) => Err(InputError::whole(kind.to_string())),
            (None, InputFormat::Auto) => {
                Err(InputError::whole("this seems to be text with no puzzle in it"))
            }
            (None, _) => Err(InputError::whole(format!(
                "no puzzle was found in the format that {} names; try without it",
                Setting("format")
            ))),
        };
    }
    let layout = if preamble.count.is_some() { Layout::Golf } else { Layout::Lines };
    let schema = Schema::of_text(Origin::Lines { puzzle: 0 }, layout, notation, b'.');
    let preamble = Preamble { is_everything: sample.is_whole(), ..preamble };
    Ok(Detected::new(Lines::plain(notation, b'.'), schema, sample.end, preamble))
}
