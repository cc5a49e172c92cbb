//! Detecting JSON: how its records are framed, and which keys hold grids.

use std::collections::HashSet;
use std::sync::OnceLock;

use indexmap::IndexMap;

use super::framing::Framing;
use super::read::{Json, KeyPath, LateKeys};
use super::syntax::{children, content, is_valid, past_space, unquote, value_end};
use crate::error::InputError;
use crate::format::columns;
use crate::format::cursor::{Line, Position};
use crate::format::hints::{Hints, InputFormat, SolutionUse};
use crate::format::layout::Layout;
use crate::format::names::{PREDICTION_NAMES, has_word_among};
use crate::format::record::to_unicode;
use crate::format::sample::{Attempt, Detected, Preamble, SAMPLE_SIZE, Sample, commonest_blank};
use crate::format::schema::{Origin, Schema};
use crate::format::stop::{RECORD_LIMIT, Stop};
use crate::format::survey::{ColumnSurvey, FieldKind};
use crate::scan::{Notation, line};

/// How the records are framed, where they start, and how many lines stand above them, if the file
/// is JSON.
pub(super) fn find_start(sample: &Sample<'_>) -> Option<(Framing, Position, usize)> {
    let begins = |text: &[u8]| {
        let start = &text[..text.len().min(4096)];
        let has_cells =
            || sample.notation.is_bare_row(start) || sample.notation.is_record(start, 0);
        matches!(text.trim_ascii(), [b'[' | b'{', ..] | b"null")
            || !line::is_void(text) && !line::is_border(text) && has_cells()
    };
    let (first, line) = sample.with_tail().enumerate().find(|(_, line)| begins(line.text))?;
    framing(sample, first, line).map(|(framing, start)| (framing, start, first))
}

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let Some((framing, start, first)) = find_start(sample) else { return Ok(None) };
    // Unwrapped records keep their lines, so several may share one.
    let framing = if hints.is_unwrapped { Framing::Stream } else { framing };
    let (mut cursor, mut values, mut trouble) = (sample.cursor_at(start), Vec::new(), None);
    while values.len() < SAMPLE_SIZE && !cursor.rest().is_empty() && trouble.is_none() {
        let before = cursor.position;
        match framing.next_record(&mut cursor) {
            Ok(record) => values.extend(
                record.map(|(place, _)| &sample.text[place]).filter(|value| is_valid(value)),
            ),
            Err(Stop::NeedMoreInput) if sample.text.len() - before.at <= RECORD_LIMIT => break,
            Err(stop) => trouble = Some(stop.error(before.line)),
        }
    }
    let notation = sample.notation;
    let (keys, bare) = survey(notation, &values);
    let (paths, columns): (Vec<KeyPath>, Vec<ColumnSurvey>) = keys.into_iter().unzip();
    let mut schema = Schema::of_text(Origin::Json(framing), Layout::Jsonl, notation, b'.');
    let mut json = Json {
        notation: notation.clone(),
        regular: None,
        framing,
        puzzle: Vec::new(),
        solution: None,
        seen: HashSet::new(),
        late_keys: LateKeys::Ignored,
        late_solution: OnceLock::new(),
    };
    // Answers with a name are read, however few of them hold a grid.
    let is_named = hints.solution_column.is_some()
        || columns.iter().any(|column| column.is_named(&PREDICTION_NAMES));
    let are_answers = hints.solution_use == SolutionUse::Sole && is_named;
    if columns.iter().any(|column| are_answers || column.has_grids()) {
        let (puzzle, solution) = columns::choose(&columns, hints)?;
        let is_top = |column: &&ColumnSurvey| !column.is_nested;
        let names = columns.iter().filter(is_top).map(|column| column.name.clone()).collect();
        let field = is_top(&puzzle).then_some(puzzle.index);
        schema =
            Schema { has_fields: true, names, puzzle: field, ..schema.reading(puzzle, solution) };
        json.puzzle = paths[puzzle.index].clone();
        json.solution = solution.map(|column| paths[column.index].clone());
        let seen = columns.iter().filter(is_top).filter(|column| column.filled > 0);
        json.seen = seen.map(|column| column.name.clone().into_bytes()).collect();
        json.late_keys = match hints.solution_use {
            _ if hints.solution_column.is_some() => LateKeys::Ignored,
            SolutionUse::Sole if has_word_among(&puzzle.name, &PREDICTION_NAMES) => {
                LateKeys::Predictions
            }
            SolutionUse::Sole => LateKeys::AnyAnswers,
            _ => LateKeys::Solutions,
        };
    } else if bare.has_grids() || values.is_empty() && framing == Framing::List && trouble.is_none()
    {
        columns::refuse_selectors(hints)?;
    } else {
        let whole = || values.iter().take(8).find_map(|value| notation.seems(value));
        if let Some(kind) =
            whole().filter(|kind| kind.is_foreign()).or(columns::foreign_kind(&columns))
        {
            return Err(InputError::whole(kind.to_string()));
        }
        // A title in brackets, or lines such as `["puzzle", "solution"]`, are for another detector.
        let is_other = columns.is_empty()
            && (trouble.is_some() || values.len() > 1 && framing != Framing::List);
        return match trouble {
            Some(error) if values.is_empty() || hints.format == InputFormat::Json => Err(error),
            _ if hints.format == InputFormat::Auto && (is_other || hints.is_for_answers()) => {
                Ok(None)
            }
            _ => Err(InputError::whole("this seems to be JSON with no puzzle that can be read")),
        };
    }
    json.regular = values.iter().take(8).find_map(|object| json.learn(object));
    let words =
        values.iter().take(64).flat_map(|value| value.split(|&byte| !notation.is_cell(byte)));
    let grids = words.filter(|word| word.len() >= notation.cells()).flatten().copied();
    let blank = commonest_blank(grids.filter(|&byte| notation.is_blank(byte))).unwrap_or(b'.');
    let preamble = Preamble { count: None, ..sample.preamble(first) };
    Ok(Some(Detected::new(json, Schema { blank, ..schema }, start, preamble)))
}

/// How the records are framed and where they start, if the file is JSON from this line on.
fn framing(sample: &Sample<'_>, first: usize, line: Line<'_>) -> Option<(Framing, Position)> {
    let (text, opening) = (sample.text, past_space(sample.text, line.start.at));
    let lines = || {
        sample
            .lines
            .iter()
            .skip(first)
            .map(|line| line.text.trim_ascii())
            .filter(|text| !line::is_void(text))
    };
    let is_value = |text: &&[u8]| match text.strip_suffix(b",").unwrap_or(text) {
        object @ [b'{', .., b'}'] => text.contains(&b':') && !goes_on_as_row(object),
        array @ [b'[', .., b']'] => sample.notation.is_record(array, 0) && !goes_on_as_row(array),
        _ => false,
    };
    let is_one_of_several = lines().nth(1).is_some()
        && value_end(line.text.trim_ascii(), 0, 0) == Ok(line.text.trim_ascii().len());
    // NumPy prints brackets too, but no commas.
    if line.text.trim_ascii().starts_with(b"[")
        && !line.text.iter().any(|byte| b",\"{".contains(byte))
        && line.text.iter().filter(|byte| byte.is_ascii_digit()).count() >= sample.notation.size()
        && line.text.trim_ascii().contains(&b' ')
    {
        return None;
    }
    // A line may also start with a bracket as a field of CSV does, or within a quoted one.
    let is_field = goes_on_as_row(line.text.trim_ascii())
        || memchr::memchr_iter(b'"', &text[..opening]).count() % 2 == 1;
    if !is_field
        && text[opening..].starts_with(b"[")
        && !is_one_of_several
        && is_list(sample.notation, text, opening)
    {
        return Some((Framing::List, Position { at: opening + 1, ..line.start }));
    }
    if lines().filter(is_value).count() * 2 >= lines().count().max(1) {
        return Some((Framing::Lines, line.start));
    }
    let is_stream = match (text.get(opening)?, text.get(past_space(text, opening + 1))) {
        (b'{', None | Some(b'"' | b'}')) | (b'[', None | Some(b'[')) => true,
        (b'[', _) => value_end(text, opening, 0)
            .is_ok_and(|end| sample.notation.is_record(&text[opening..end], 0)),
        _ => false,
    };
    (is_stream && !is_field).then_some((Framing::Stream, line.start))
}

/// Whether a line has a value, and then something that no JSON file has there.
fn goes_on_as_row(line: &[u8]) -> bool {
    let rest = value_end(line, 0, 0).map(|end| line[end..].trim_ascii_start());
    match rest.unwrap_or_default() {
        [] | [b','] => false,
        rest @ [b'[' | b'{', ..] => {
            rest.len() < line.len() && line.len() < 4096 && goes_on_as_row(rest)
        }
        _ => true,
    }
}

/// Whether an array holds records, rather than the rows or cells of one.
fn is_list(notation: &Notation, text: &[u8], opening: usize) -> bool {
    let mut at = past_space(text, opening + 1);
    if text.get(at) == Some(&b']') {
        return true;
    }
    for _ in 0..notation.size() {
        let end = value_end(text, at, 1);
        let element = &text[at..end.unwrap_or(text.len().min(at + 2))];
        let holds_grid =
            notation.row(element).is_none() && element.len() > 8 && notation.is_record(element, 0);
        if element.starts_with(b"{") || holds_grid && matches!(element, [b'[' | b'"', ..]) {
            return true;
        }
        match end.map(|end| past_space(text, end)) {
            Ok(comma) if text.get(comma) == Some(&b',') => at = past_space(text, comma + 1),
            _ => break,
        }
    }
    false
}

/// What each key of the objects holds, the nested ones last, and what the values that are no
/// objects are.
fn survey(
    notation: &Notation,
    values: &[&[u8]],
) -> (IndexMap<KeyPath, ColumnSurvey>, ColumnSurvey) {
    let mut keys = IndexMap::new();
    let mut bare = ColumnSurvey::default();
    for &value in values {
        match (value[0], || FieldKind::of(notation, &content(value))) {
            (b'{', _) => survey_object(notation, value, &[], &mut keys),
            // An array of several values is a row of some table.
            (b'[', kind) if matches!(kind(), FieldKind::InProse(..)) => bare.add(FieldKind::Other),
            (_, kind) => bare.add(kind()),
        }
    }
    keys.sort_by_key(|path, _| path.len() > 1);
    keys.values_mut().enumerate().for_each(|(index, column)| column.index = index);
    (keys, bare)
}

fn survey_object(
    notation: &Notation,
    object: &[u8],
    path: &[String],
    keys: &mut IndexMap<KeyPath, ColumnSurvey>,
) {
    for [key, place] in children(object).unwrap_or_default() {
        let path = [path, &[to_unicode(&unquote(&object[key])).into_owned()]].concat();
        let value = &object[place];
        let column =
            keys.entry(path.clone()).or_insert_with(|| ColumnSurvey::new(0, &path.join(".")));
        column.is_nested = path.len() > 1;
        if value.starts_with(b"{") {
            let unread =
                notation.scan(value).around(value).find_map(|rest| notation.makings(&value[rest]));
            column.add(unread.map_or(FieldKind::Other, FieldKind::Unread));
            survey_object(notation, value, &path, keys);
        } else {
            column.add(FieldKind::of(notation, &content(value)));
        }
    }
}
