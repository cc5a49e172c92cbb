//! JSON: a grid as a string or an array, alone or in an object.

use std::ops::Range;

use super::{Read, Step};
use crate::format::cells;
use crate::format::cursor::{Cursor, Edge, whole_lines};
use crate::format::fault::{Fatal, Fault, Trouble};
use crate::format::record::{Batch, Record};
use crate::format::syntax::json::{each_member, past_space, unquote, value_end, with_blanks};
use crate::grid::Grid;

/// What separates the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// One on each line, so a broken one harms no other.
    Lines,
    /// White space.
    Stream,
    /// They are the elements of one array, whose opening bracket precedes the text.
    List,
}

/// The shape of a JSON file.
#[derive(Clone, Debug)]
pub struct Json {
    pub framing: Framing,
    /// The keys of the first objects, in order. There are none if the records are bare grids.
    pub keys: Vec<String>,
    /// Which key holds the puzzle, and which the solution.
    pub puzzle: usize,
    pub solution: Option<usize>,
}

impl Read for Json {
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<Step, Fatal> {
        let start = cursor.position.at;
        match self.framing.next_value(cursor)? {
            Next::Starved => return Ok(Step::Starved),
            Next::Nothing => {}
            Next::Value { range, line, sound } => {
                let whole = if self.framing == Framing::Lines {
                    start..cursor.position.at
                } else {
                    range.clone()
                };
                let record = Record::new(whole, range.clone(), line);
                match sound {
                    true => self.read_value(cursor.text, range, record, batch),
                    false => batch.push(record, Err(Fault::Json)),
                }
            }
        }
        Ok(Step::Moved)
    }

    fn cut(&self, text: &[u8]) -> usize {
        if self.framing == Framing::Lines {
            return whole_lines(text);
        }
        let mut cursor = Cursor::new(text, Edge::Open);
        while let Ok(Next::Nothing | Next::Value { .. }) = self.framing.next_value(&mut cursor) {}
        cursor.position.at
    }
}

impl Json {
    fn read_value(&self, text: &[u8], range: Range<usize>, record: Record, batch: &mut Batch) {
        let value = &text[range.clone()];
        if !value.starts_with(b"{") {
            return batch.push(record, parse(value));
        }
        let (mut puzzle, mut stored, mut puzzles) = (None, range.start..range.start, 0);
        let is_key = |index: usize, key: &[u8]| {
            self.keys.get(index).is_some_and(|name| name.as_bytes() == key)
        };
        let sound = each_member(value, |member| {
            let (key, place) = (
                unquote(&value[member.key]),
                range.start + member.value.start..range.start + member.value.end,
            );
            if is_key(self.puzzle, &key) {
                (puzzle, puzzles) = (Some(place), puzzles + 1);
            } else if self.solution.is_some_and(|index| is_key(index, &key)) {
                stored = place;
            }
        });
        let (record, grid) = match puzzle {
            _ if !sound => (record, Err(Fault::Json)),
            _ if puzzles > 1 => (record, Err(Fault::TwoPuzzles)),
            None => (record, Err(Fault::Missing)),
            Some(puzzle) => {
                (Record { puzzle: puzzle.clone().into(), ..record }, parse(&text[puzzle]))
            }
        };
        batch.push(Record { stored: self.solution.map(|_| stored.into()), ..record }, grid);
    }
}

/// What comes next in JSON text.
pub enum Next {
    Starved,
    /// White space or punctuation.
    Nothing,
    /// A record. It is sound if it is one value whose brackets match.
    Value {
        range: Range<usize>,
        line: usize,
        sound: bool,
    },
}

impl Framing {
    /// Moves past the next record, or past something that is none.
    pub fn next_value(self, cursor: &mut Cursor<'_>) -> Result<Next, Fatal> {
        let mut after = *cursor;
        let next = if self == Self::Lines {
            next_line(&mut after)?
        } else {
            next_bracketed(&mut after, self == Self::List)?
        };
        *cursor = if matches!(next, Next::Starved) { *cursor } else { after };
        Ok(next)
    }
}

fn next_line(cursor: &mut Cursor<'_>) -> Result<Next, Fatal> {
    let Some(line) = cursor.next_line() else { return Ok(Next::Starved) };
    let value = line.text.trim_ascii();
    if cells::is_void(value) || value.starts_with(b"//") || cells::is_border(value) {
        return Ok(Next::Nothing);
    }
    let (start, value) =
        (line.start.at + past_space(line.text, 0), value.strip_suffix(b",").unwrap_or(value));
    match value_end(value, 0, 0) {
        Err(Trouble::TooDeep) => Err(Trouble::TooDeep.at(line.start.line)),
        end => Ok(Next::Value {
            range: start..start + value.len(),
            line: line.start.line,
            sound: end == Ok(value.len()),
        }),
    }
}

/// In a list, a step takes a value with the comma before it, and makes sure that a comma or the
/// closing bracket follows. A truncated list is thus noticed without any state.
fn next_bracketed(cursor: &mut Cursor<'_>, listed: bool) -> Result<Next, Fatal> {
    let before = cursor.position;
    cursor.skip_while(|byte| byte.is_ascii_whitespace());
    if cursor.position != before {
        return Ok(Next::Nothing);
    }
    let (text, edge) = (cursor.text, cursor.edge);
    if listed && cursor.rest().starts_with(b",") {
        cursor.move_to(past_space(text, before.at + 1));
    }
    if listed && cursor.rest().starts_with(b"]") {
        cursor.position.at += 1;
        return Ok(Next::Nothing);
    }
    let start = cursor.position;
    let end = value_end(text, start.at, usize::from(listed)).and_then(|end| {
        match text.get(past_space(text, end)) {
            None if edge == Edge::Open || listed => Err(Trouble::UnfinishedJson),
            Some(follower) if listed && !b",]".contains(follower) => Err(Trouble::BrokenJson),
            _ => Ok(end),
        }
    });
    match end {
        Ok(end) => {
            cursor.move_to(end);
            Ok(Next::Value { range: start.at..end, line: start.line, sound: true })
        }
        Err(Trouble::UnfinishedJson) if edge == Edge::Open => Ok(Next::Starved),
        Err(trouble) => Err(trouble.at(start.line)),
    }
}

/// Reads a value as a grid.
pub fn parse(value: &[u8]) -> Result<Grid, Fault> {
    match value {
        b"null" => Err(Fault::Missing),
        [b'{', ..] => Err(Fault::Text),
        [b'[', ..] => cells::parse(value).or_else(|_| cells::parse(&with_blanks(value))),
        _ => cells::parse(&unquote(value)),
    }
}
