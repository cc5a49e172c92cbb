//! JSON: a grid as a string or an array, alone or in an object.

use std::any::Any;
use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::Level;

use super::framing::Framing;
use super::syntax::{
    children, is_same, is_valid, on_one_line, push_children, unquote, with_blanks,
};
use crate::batch::{Batch, Parsed, Placement, RecordError, Span};
use crate::format::{
    Cursor, Edge, Field, Frame, GridRewrite, OutputRow, Reader, SOLUTION_NAMES, Schema, Stop,
    cells, is_among, scan, survey, whole_lines,
};
use crate::grid::{CELLS, Grid};

/// The keys that lead from a record to one of its values.
pub type KeyPath = Vec<String>;

/// The reader of a JSON file.
pub struct Json {
    pub framing: Framing,
    /// It is empty if the records are bare grids.
    pub puzzle: KeyPath,
    pub solution: Option<KeyPath>,
    /// The keys that have a value in the sample. Any other key may yet hold solutions.
    pub seen: HashSet<Vec<u8>>,
    /// Whether the user has named the solution's key, so that no later one can take its place.
    pub is_solution_given: bool,
    pub late_solution: OnceLock<String>,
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
        while cursor.skip_byte_order_mark() || self.framing.next_record(&mut cursor).is_ok() {
            reached = cursor.position.at;
        }
        reached
    }

    fn parse_stored(&self, text: &[u8]) -> Parsed {
        parse(text).or_else(|error| scan::answer(text).map_err(|_| error))
    }

    fn late_solution_column(&self) -> Option<String> {
        self.late_solution.get().cloned()
    }

    fn is_layout(&self, line: &[u8]) -> bool {
        cells::is_layout(line) || line.iter().all(|byte| b"[], \t".contains(byte))
    }

    fn fields(&self, row: OutputRow<'_>, visit: &mut dyn FnMut(Field<'_>)) -> bool {
        let rewrite = row.rewrite();
        for [key, value] in row.original().noted_fields() {
            let value = rewrite
                .as_ref()
                .map_or(Cow::Borrowed(value), |rewrite| rewritten(value, rewrite).into());
            let is_one_line = self.framing == Framing::Lines;
            visit(Field::Json(
                key,
                &if is_one_line { value } else { on_one_line(&value).into_owned().into() },
            ));
        }
        row.original().noted_fields().next().is_some()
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
        let Some(puzzle_key) = self.puzzle.first().filter(|_| value.starts_with(b"{")) else {
            // In a file with solutions, a bare grid lacks its own.
            placement.stored = self.solution.as_ref().map(|_| (start..start).into());
            return match value {
                _ if !is_valid(value) => Err(RecordError::Json),
                [b'"', ..] => self.parse_puzzle(value),
                _ => parse(value),
            };
        };
        let first_field = batch.fields.len();
        let in_text = |place: Range<usize>| Span::from(start + place.start..start + place.end);
        if !push_children(value, &mut batch.fields, in_text) {
            return Err(RecordError::Json);
        }
        let (mut puzzle, mut stored, mut puzzles) =
            (None, self.solution.as_ref().map(|_| start..start), 0);
        for [key, place] in &batch.fields[first_field..] {
            let place = place.range();
            let name = unquote(&text[key.range()]);
            let is_puzzle = is_same(&name, puzzle_key.as_bytes());
            if is_puzzle {
                puzzle = descend(text, place.clone(), &self.puzzle[1..]);
                puzzles += 1;
            }
            if let Some(path) =
                self.solution.as_ref().filter(|path| is_same(path[0].as_bytes(), &name))
            {
                stored = descend(text, place, &path[1..]).or(stored);
            } else if !is_puzzle && self.is_late_solution(&name, &text[place.clone()]) {
                self.late_solution.get_or_init(|| cells::to_unicode(&name).into_owned());
                stored = Some(place);
            }
        }
        placement.fields = (first_field..batch.fields.len()).into();
        placement.stored = stored.map(Into::into);
        placement.puzzle = puzzle.clone().map_or(placement.puzzle, Into::into);
        match puzzle {
            _ if puzzles > 1 => Err(RecordError::TwoPuzzles),
            Some(puzzle) => self.parse_puzzle(&text[puzzle]),
            None => Err(RecordError::Missing),
        }
    }

    fn parse_puzzle(&self, value: &[u8]) -> Parsed {
        parse(value)
            .or_else(|error| scan::puzzle(value, self.solution.is_some()).map_err(|_| error))
    }

    /// Whether a member that the sample did not show is a stored solution, by its name or by its grid.
    fn is_late_solution(&self, key: &[u8], value: &[u8]) -> bool {
        let is_named = |key: &[u8]| is_among(key, &SOLUTION_NAMES);
        let is_complete = || {
            value.len() > CELLS
                && !self.seen.contains(key)
                && parse(value).is_ok_and(|grid| grid.clues() == CELLS)
        };
        match &self.solution {
            _ if self.is_solution_given => false,
            _ if !is_named(key) => self.solution.is_none() && is_complete(),
            _ if self.seen.contains(key)
                || key == b"solutions" && survey::is_count(&unquote(value)) =>
            {
                false
            }
            solution => solution.iter().flatten().all(|chosen| !is_named(chosen.as_bytes())),
        }
    }
}

/// The place of the value to which some keys lead from the value at `place`.
pub fn descend(text: &[u8], place: Range<usize>, keys: &[String]) -> Option<Range<usize>> {
    keys.iter().try_fold(place, |place, wanted| {
        let object = &text[place.clone()];
        let [_, value] = children(object)?
            .into_iter()
            .find(|[key, _]| *unquote(&object[key.clone()]) == *wanted.as_bytes())?;
        Some(place.start + value.start..place.start + value.end)
    })
}

/// Reads a value that is a grid and nothing else.
#[inline]
pub fn parse(value: &[u8]) -> Parsed {
    let mut grid = Grid::EMPTY;
    match value {
        [b'"', inner @ .., b'"']
            if inner.try_into().is_ok_and(|packed| cells::decode(packed, b'.', &mut grid)) =>
        {
            Ok(grid)
        }
        b"null" => Err(RecordError::Missing),
        [b'{', ..] => Err(RecordError::Text),
        [b'[', ..] => cells::parse(value).or_else(|_| cells::parse(&with_blanks(value))),
        _ => cells::parse(&unquote(value)),
    }
}

/// A value with all its grids changed, however deep they lie.
fn rewritten(value: &[u8], rewrite: &GridRewrite<'_>) -> Vec<u8> {
    match (parse(value), value) {
        (Ok(_), [b'[', ..]) if cells::parse(value).is_err() => rewrite.apply(&with_blanks(value)),
        (_, [b'"', inner @ .., b'"']) if !inner.contains(&b'\\') => {
            [b"\"", &rewrite.apply(inner)[..], b"\""].concat()
        }
        (Err(_), [b'[' | b'{', ..]) if has_large_child(value) => {
            let (mut changed, mut at) = (Vec::with_capacity(value.len()), 0);
            for [_, child] in children(value).unwrap_or_default() {
                changed.extend(
                    value[at..child.start].iter().chain(&rewritten(&value[child.clone()], rewrite)),
                );
                at = child.end;
            }
            changed.extend(&value[at..]);
            changed
        }
        _ => rewrite.apply(value),
    }
}

/// Whether a container has a child that could hold a grid by itself. If it has none, its children
/// may be the rows or cells of one.
fn has_large_child(value: &[u8]) -> bool {
    let holds_grid = |child: &[u8]| {
        parse(child).is_ok()
            || !scan::grids(child).is_empty()
            || child.starts_with(b"{") && has_large_child(child)
    };
    value.len() > CELLS
        && children(value).into_iter().flatten().any(|[_, child]| holds_grid(&value[child]))
}
