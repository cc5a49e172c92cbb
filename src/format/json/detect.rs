//! Detecting JSON: how its records are framed, and which keys hold grids.

use indexmap::IndexMap;

use super::framing::Framing;
use super::read::{Json, parse};
use super::syntax::{children, is_valid, past_space, unquote, value_end};
use crate::error::InputError;
use crate::format::cells::{self, SUSPECT_RUN, to_unicode};
use crate::format::columns::{self, Candidate, FieldKind, Hints, InputFormat};
use crate::format::cursor::{Line, Position};
use crate::format::foreign;
use crate::format::layout::Layout;
use crate::format::reader::{RECORD_LIMIT, Stop};
use crate::format::rows::{LineKind, RowStyle};
use crate::format::sample::{Attempt, Detected, Preamble, SAMPLE_SIZE, Sample, commonest_blank};
use crate::format::schema::Schema;

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let begins = |text: &[u8]| {
        matches!(text.trim_ascii(), [b'[' | b'{', ..] | b"null")
            || matches!(
                RowStyle::default().classify(&text[..text.len().min(4096)]),
                LineKind::Row(..) | LineKind::Record
            )
    };
    let Some((first, line)) = sample.with_tail().enumerate().find(|(_, line)| begins(line.text))
    else {
        return Ok(None);
    };
    let Some((framing, start)) = framing(sample, first, line) else { return Ok(None) };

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
    let (keys, bare) = survey(&values);
    let schema = Schema::of_grids("json", Layout::Jsonl, b'.');
    let (json, schema) = if keys.iter().any(Candidate::has_grids) {
        let (puzzle, solution) = columns::choose(&keys, hints)?;
        let names: Vec<String> = keys.into_iter().map(|key| key.name).collect();
        let key = |index: usize| names[index].clone();
        let json = Json { framing, puzzle: Some(key(puzzle)), solution: solution.map(key) };
        (
            json,
            Schema { names: names.clone(), ..schema.with_fields(&names, Some(puzzle), solution) },
        )
    } else if bare.has_grids() || values.is_empty() && framing == Framing::List && trouble.is_none()
    {
        columns::refuse_selectors(hints)?;
        (Json { framing, puzzle: None, solution: None }, schema)
    } else {
        foreign::refuse_other_size(values.iter().copied())?;
        return match trouble {
            Some(error) if values.is_empty() || hints.format == InputFormat::Json => Err(error),
            // A title in brackets, or lines such as `["puzzle", "solution"]`.
            _ if hints.format == InputFormat::Auto
                && keys.is_empty()
                && (trouble.is_some() || values.len() > 1 && framing != Framing::List) =>
            {
                Ok(None)
            }
            _ => Err(InputError::whole(
                "this seems to be JSON with no puzzle as a record or as a field of one",
            )),
        };
    };
    let grids = values
        .iter()
        .flat_map(|value| cells::runs(value, SUSPECT_RUN, 0).flat_map(|run| &value[run]));
    let blank = commonest_blank(grids).unwrap_or(b'.');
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
            .filter(|text| !cells::is_void(text))
    };
    let is_value = |text: &&[u8]| match text.strip_suffix(b",").unwrap_or(text) {
        [b'{', .., b'}'] => text.contains(&b':'),
        array @ [b'[', .., b']'] => {
            cells::is_spaced_grid(array)
                || cells::is_record(array, 0) && value_end(array, 0, 0) == Ok(array.len())
        }
        _ => false,
    };
    let is_one_of_several = lines().nth(1).is_some()
        && value_end(line.text.trim_ascii(), 0, 0) == Ok(line.text.trim_ascii().len());
    if text[opening..].starts_with(b"[") && !is_one_of_several && is_list(text, opening) {
        return Some((Framing::List, Position { at: opening + 1, ..line.start }));
    }
    if lines().filter(is_value).count() * 2 >= lines().count().max(1) {
        return Some((Framing::Lines, line.start));
    }
    let is_stream = match (text.get(opening)?, text.get(past_space(text, opening + 1))) {
        (b'{', None | Some(b'"' | b'}')) | (b'[', None | Some(b'[')) => true,
        (b'[', _) => {
            value_end(text, opening, 0).is_ok_and(|end| cells::is_spaced_grid(&text[opening..end]))
        }
        _ => false,
    };
    is_stream.then_some((Framing::Stream, line.start))
}

/// Whether an array holds records, rather than the rows or cells of one.
fn is_list(text: &[u8], opening: usize) -> bool {
    let mut at = past_space(text, opening + 1);
    if text.get(at) == Some(&b']') {
        return true;
    }
    for _ in 0..9 {
        let end = value_end(text, at, 1);
        let element = &text[at..end.unwrap_or(text.len().min(at + 2))];
        let holds_grid =
            element.iter().filter(|&&byte| cells::is_cell(byte)).count() >= SUSPECT_RUN;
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

/// What each key of the objects holds, and what the values that are no objects are.
fn survey(values: &[&[u8]]) -> (Vec<Candidate>, Candidate) {
    let mut keys = IndexMap::<String, Candidate>::new();
    let mut bare = Candidate::default();
    let kind = |text: &[u8]| {
        if text.starts_with(b"{") { FieldKind::Other } else { FieldKind::of(text, parse(text)) }
    };
    for &value in values {
        let Some(members) = value.starts_with(b"{").then(|| children(value)).flatten() else {
            bare.add(kind(value));
            continue;
        };
        for [key, place] in members {
            let index = keys.len();
            let key = keys.entry(to_unicode(&unquote(&value[key])).into_owned());
            key.or_insert_with_key(|name| Candidate::new(index, name)).add(kind(&value[place]));
        }
    }
    (keys.into_values().collect(), bare)
}
