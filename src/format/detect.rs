//! Working out a file's format from its first bytes, or why it cannot be read.

use super::columns::{Hints, InputFormat};
use super::cursor::{Cursor, Edge, Position};
use super::layout::Layout;
use super::lines::Lines;
use super::reader::{RECORD_LIMIT, SyntaxError};
use super::sample::{Attempt, Detected, Preamble, SAMPLE_SIZE, Sample};
use super::schema::Schema;
use super::{cells, csv, flow, foreign, grids, json, lines};
use crate::error::InputError;

/// The empty lines and comments that a text starts with, if they would crowd out the sample.
pub fn long_void(text: &[u8], edge: Edge) -> Option<Position> {
    let (mut cursor, mut end) = (Cursor::new(text, edge), Position::default());
    while cursor.next_line().is_some_and(|line| cells::is_void(line.text)) {
        end = cursor.position;
    }
    (end.at > RECORD_LIMIT / 2 || end.line > SAMPLE_SIZE).then_some(end)
}

/// Detects the format of the file that starts with `text`.
pub fn detect(text: &[u8], edge: Edge, hints: &Hints) -> Result<Detected, InputError> {
    foreign::refuse_container(text)?;
    let sample = Sample::new(text, edge);
    foreign::refuse_other_size(sample.lines.iter().map(|line| line.text))?;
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
            return Ok(detected);
        }
    }
    without_puzzles(&sample, hints.format)
}

/// A file in which no puzzle was found is empty if it holds at most comments and a count.
fn without_puzzles(sample: &Sample<'_>, format: InputFormat) -> Result<Detected, InputError> {
    foreign::refuse_binary(sample.text)?;
    if let Some(line) = sample.with_tail().find(|line| line.text.len() > RECORD_LIMIT) {
        return Err(InputError::at(line.start.line, SyntaxError::TooLong));
    }
    let preamble = sample.preamble(sample.lines.len());
    if preamble.titles > 0 || sample.lines.iter().any(|line| cells::is_border(line.text)) {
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
