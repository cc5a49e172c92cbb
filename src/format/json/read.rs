//! JSON: a grid as a string or an array, alone or in an object.

use std::any::Any;
use std::borrow::Cow;

use fearless_simd::Level;

use super::framing::Framing;
use super::syntax::{children, is_valid, on_one_line, push_string, unquote, with_blanks};
use crate::batch::{Batch, Parsed, Placement, RecordError};
use crate::format::cells;
use crate::format::cursor::{Cursor, Edge, whole_lines};
use crate::format::reader::{Reader, RecordText, Stop};
use crate::format::rewrite::GridRewrite;
use crate::format::schema::{Field, Frame, Schema};

/// The reader of a JSON file.
#[derive(Clone, Debug)]
pub struct Json {
    pub framing: Framing,
    /// The key of the puzzle. There is none if the records are bare grids.
    pub puzzle: Option<String>,
    pub solution: Option<String>,
}

impl Reader for Json {
    fn step(&self, cursor: &mut Cursor<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let start = cursor.position.at;
        if let Some((value, line)) = self.framing.next_record(cursor)? {
            let whole = if self.framing == Framing::Lines {
                start..cursor.position.at
            } else {
                value.clone()
            };
            let mut placement = Placement::new(whole, value, line);
            let grid = self.read_value(cursor.text, &mut placement, batch);
            batch.push(placement, grid);
        }
        Ok(())
    }

    fn cut(&self, _: Level, text: &[u8]) -> usize {
        if self.framing == Framing::Lines {
            return whole_lines(text);
        }
        let mut cursor = Cursor::new(text, Edge::Open);
        let mut reached = 0;
        while self.framing.next_record(&mut cursor).is_ok() {
            reached = cursor.position.at;
        }
        reached
    }

    fn parse_stored(&self, text: &[u8]) -> Parsed {
        parse(text)
    }

    fn fields(
        &self,
        record: RecordText<'_>,
        rewrite: Option<&GridRewrite<'_>>,
        visit: &mut dyn FnMut(Field<'_>),
    ) -> bool {
        for [key, value] in record.noted_fields() {
            let value =
                rewrite.map_or(Cow::Borrowed(value), |rewrite| rewritten(value, rewrite).into());
            visit(Field::Json(key, &on_one_line(&value)));
        }
        record.noted_fields().next().is_some()
    }

    fn verbatim_frame(&self, _: &Schema) -> Frame {
        match self.framing {
            Framing::List => {
                Frame { count: None, header: b"[\n".to_vec(), separator: b",\n", footer: b"\n]\n" }
            }
            Framing::Lines | Framing::Stream => Frame::default(),
        }
    }

    fn is_like(&self, other: &dyn Any) -> bool {
        let is_list = |json: &Self| json.framing == Framing::List;
        other.downcast_ref().map(is_list) == Some(is_list(self))
    }
}

impl Json {
    /// Reads the value that the placement has as its puzzle, and narrows the placement to its grids.
    fn read_value(&self, text: &[u8], placement: &mut Placement, batch: &mut Batch) -> Parsed {
        let start = placement.puzzle.range().start;
        let value = &text[placement.puzzle.range()];
        if !value.starts_with(b"{") {
            return if is_valid(value) { parse(value) } else { Err(RecordError::Json) };
        }
        let first_field = batch.fields.len();
        let members = children(value).ok_or(RecordError::Json)?;
        placement.stored = self.solution.as_ref().map(|_| (start..start).into());
        let mut puzzles = 0;
        for member in members {
            let [key, place] = member.map(|range| (start + range.start..start + range.end).into());
            batch.fields.push([key, place]);
            let name = unquote(&text[key.range()]);
            let is = |wanted: &Option<String>| {
                wanted.as_ref().is_some_and(|wanted| wanted.as_bytes() == &*name)
            };
            if is(&self.puzzle) {
                placement.puzzle = place;
                puzzles += 1;
            } else if is(&self.solution) {
                placement.stored = Some(place);
            }
        }
        placement.fields = (first_field..batch.fields.len()).into();
        match puzzles {
            0 => Err(RecordError::Missing),
            1 => parse(&text[placement.puzzle.range()]),
            _ => Err(RecordError::TwoPuzzles),
        }
    }
}

/// Reads a value as a grid.
pub fn parse(value: &[u8]) -> Parsed {
    match value {
        b"null" => Err(RecordError::Missing),
        [b'{', ..] => Err(RecordError::Text),
        [b'[', ..] => cells::parse(value).or_else(|_| cells::parse(&with_blanks(value))),
        _ => cells::parse(&unquote(value)),
    }
}

/// A value with its grids changed.
fn rewritten(value: &[u8], rewrite: &GridRewrite<'_>) -> Vec<u8> {
    let mut changed = value.to_vec();
    if let (Ok(grid), Err(_)) = (parse(value), cells::parse(value)) {
        // Some of its cells are `null`, empty or escaped, so they cannot be overwritten as they are.
        changed.clear();
        match value {
            [b'[', ..] => changed = with_blanks(value),
            _ => push_string(&mut changed, &grid.text(rewrite.usual_blank)),
        }
    }
    rewrite.apply(&mut changed);
    changed
}
