//! Finding the next record in JSON text.

use std::ops::Range;

use super::syntax::{is_too_deep, past_space, value_end};
use crate::format::cursor::Cursor;
use crate::format::stop::{Stop, SyntaxError};
use crate::scan::line;

/// The line that ends a block of code in Markdown. JSON that is copied from a chat often has it.
pub const FENCE: &[u8] = b"```";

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

impl Framing {
    /// Moves past the next record and gives its place and line, or moves past something that is no
    /// record. A record need not be valid JSON.
    pub fn next_record(
        self,
        cursor: &mut Cursor<'_>,
    ) -> Result<Option<(Range<usize>, usize)>, Stop> {
        match self {
            Self::Lines => next_line(cursor),
            Self::Stream | Self::List => next_bracketed(cursor, self == Self::List),
        }
    }
}

fn next_line(cursor: &mut Cursor<'_>) -> Result<Option<(Range<usize>, usize)>, Stop> {
    let line = cursor.next_line().ok_or(Stop::NeedMoreInput)?;
    let value = line.text.trim_ascii();
    if !value.starts_with(b"{") && (line::is_void(value) || line::is_border(value)) {
        return Ok(None);
    }
    if is_too_deep(value, 0) {
        return Err(SyntaxError::TooDeep.at(line.start.line));
    }
    let start = line.start.at + past_space(line.text, 0);
    Ok(Some((start..start + value.strip_suffix(b",").unwrap_or(value).len(), line.start.line)))
}

/// In a list, a step takes a value with the comma before it, and makes sure that a comma or the
/// closing bracket follows. A truncated list is thus noticed without any state.
fn next_bracketed(
    cursor: &mut Cursor<'_>,
    listed: bool,
) -> Result<Option<(Range<usize>, usize)>, Stop> {
    let before = cursor.position;
    cursor.skip_while(|byte| byte.is_ascii_whitespace());
    if cursor.position != before {
        return Ok(None);
    }
    if cursor.rest().starts_with(FENCE) {
        let mut after = *cursor;
        let line = after.next_line().ok_or(Stop::NeedMoreInput)?;
        // Only a language's name may follow it. Anything else could be a record.
        if matches!(line.text[FENCE.len()..].trim_ascii(), b"" | b"json") {
            *cursor = after;
            return Ok(None);
        }
    }
    let text = cursor.text;
    if listed && cursor.rest().starts_with(b",") {
        cursor.move_to(past_space(text, before.at + 1));
    }
    if listed && cursor.rest().starts_with(b"]") {
        // Where files were joined, the next list follows.
        let next = past_space(text, cursor.position.at + 1);
        if next == text.len() && cursor.is_open() {
            return Err(Stop::NeedMoreInput);
        }
        cursor.move_to(next + usize::from(text.get(next) == Some(&b'[')));
        return Ok(None);
    }
    let start = cursor.position;
    let end = value_end(text, start.at, usize::from(listed)).and_then(|end| {
        match text.get(past_space(text, end)) {
            None if cursor.is_open() || listed => Err(SyntaxError::UnfinishedJson),
            Some(follower) if listed && !b",]".contains(follower) => Err(SyntaxError::BrokenJson),
            _ => Ok(end),
        }
    });
    let end = end.map_err(|error| match error {
        SyntaxError::UnfinishedJson if cursor.is_open() => Stop::NeedMoreInput,
        _ => error.at(start.line),
    })?;
    cursor.move_to(end);
    Ok(Some((start.at..end, start.line)))
}
