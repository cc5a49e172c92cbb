//! Detecting JSON: how its records are framed, and which keys hold grids.

use super::columns::{self, Column, Sight};
use super::sample::{Preamble, SAMPLE_SIZE, Sample};
use super::{Attempt, Detected, Hints, Kind, Refusal, commonest_blank, foreign};
use crate::format::cells::{self, SUSPECT_RUN};
use crate::format::cursor::{Line, Position};
use crate::format::fault::Trouble;
use crate::format::read::{Class, Framing, Json, Next, RowStyle, Shape, parse_json};
use crate::format::syntax::json::{each_member, past_space, unquote, value_end};
use crate::format::syntax::to_unicode;
use crate::format::{Layout, RECORD_LIMIT};

pub fn detect(sample: &Sample<'_>, hints: &Hints) -> Attempt {
    let begins = |text: &[u8]| {
        matches!(text.trim_ascii(), [b'[' | b'{', ..] | b"null")
            || matches!(
                RowStyle::default().classify(&text[..text.len().min(4096)]),
                Class::Row(..) | Class::Record
            )
    };
    let Some((first, line)) = sample.with_tail().enumerate().find(|(_, line)| begins(line.text))
    else {
        return Ok(None);
    };
    let Some((framing, start)) = framing(sample, first, line) else { return Ok(None) };

    let (mut cursor, mut values, mut trouble) = (sample.cursor_at(start), Vec::new(), None);
    while values.len() < SAMPLE_SIZE && !cursor.rest().is_empty() && trouble.is_none() {
        match framing.next_value(&mut cursor) {
            Ok(Next::Value { range, sound: true, .. }) => values.push(&sample.text[range]),
            Ok(Next::Starved) if cursor.rest().len() <= RECORD_LIMIT => break,
            Ok(Next::Starved) => trouble = Some(Trouble::TooLong.at(cursor.position.line)),
            Ok(_) => {}
            Err(fatal) => trouble = Some(fatal),
        }
    }
    let (keys, bare) = survey(&values);
    let json = if keys.iter().any(Column::has_grids) {
        let (puzzle, solution) = columns::choose(&keys, hints)?;
        Json { framing, keys: keys.into_iter().map(|key| key.name).collect(), puzzle, solution }
    } else if bare.has_grids() || values.is_empty() && framing == Framing::List && trouble.is_none()
    {
        columns::refuse_selectors(hints)?;
        Json { framing, keys: Vec::new(), puzzle: 0, solution: None }
    } else {
        foreign::refuse_other_size(values.iter().copied())?;
        return match trouble {
            Some(fatal) if values.is_empty() || hints.kind == Kind::Json => Err(fatal.into()),
            // A title in brackets, or lines such as `["puzzle", "solution"]`.
            _ if hints.kind == Kind::Auto
                && keys.is_empty()
                && (trouble.is_some() || values.len() > 1 && framing != Framing::List) =>
            {
                Ok(None)
            }
            _ => Err(Refusal::Whole(
                "this seems to be JSON with no puzzle as a record or as a field of one".into(),
            )),
        };
    };
    let grids = values
        .iter()
        .flat_map(|value| cells::runs(value, SUSPECT_RUN, 0).flat_map(|run| &value[run]));
    let blank = commonest_blank(grids).unwrap_or(b'.');
    let preamble = Preamble { count: None, ..sample.preamble(first) };
    Ok(Some(Detected::new(Shape::Json(json), blank, Layout::Jsonl, start, preamble)))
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
fn survey(values: &[&[u8]]) -> (Vec<Column>, Column) {
    /// Bounds the work on objects that are used as maps.
    const MOST_KEYS: usize = 256;
    let (mut keys, mut bare) = (Vec::<Column>::new(), Column::default());
    for &value in values {
        let sight = |text: &[u8]| {
            if text.starts_with(b"{") { Sight::Other } else { Sight::of(text, parse_json(text)) }
        };
        let is_object = each_member(value, |member| {
            let name = to_unicode(&unquote(&value[member.key])).into_owned();
            let index = keys.iter().position(|key| key.name == name).unwrap_or(keys.len());
            if index == keys.len() && index < MOST_KEYS {
                keys.push(Column::new(index, &name));
            }
            if let Some(key) = keys.get_mut(index) {
                key.add(sight(&value[member.value]));
            }
        });
        if !is_object {
            bare.add(sight(value));
        }
    }
    (keys, bare)
}
