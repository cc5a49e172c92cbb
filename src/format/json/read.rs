//! JSON: a grid as a string or an array, alone or in an object.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::Level;

use super::framing::Framing;
use super::syntax::{
    children, content, is_same, is_valid, on_one_line, push_children, push_string, unquote,
};
use super::template::Template;
use crate::batch::{Batch, Placement, RecordError, Span};
use crate::format::cursor::{Cursor, Edge, whole_lines};
use crate::format::names::{PREDICTION_NAMES, SOLUTION_NAMES, is_among};
use crate::format::reader::{Reader, push_packed, push_record};
use crate::format::record::{Field, Frame, RecordText, to_unicode};
use crate::format::rewrite::GridRewrite;
use crate::format::stop::{RECORD_LIMIT, Stop};
use crate::format::survey;
use crate::scan::{Notation, Parsed, fast_paths, line};

/// The keys that lead from a record to one of its values.
pub type KeyPath = Vec<String>;

/// How most lines are written, and which of their members are the puzzle and the solution.
pub struct Regular {
    template: Template,
    puzzle: usize,
    solution: Option<usize>,
}

/// A late key has no value in the sample, but has one in a later record. This says which late keys
/// count as holding answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LateKeys {
    /// None, since the user has named the key.
    Ignored,
    /// One with a solution's name or a complete grid. It is the record's stored solution.
    Solutions,
    /// In a file of answers, one with a name such as `prediction`.
    Predictions,
    /// Both kinds, in a file of answers whose chosen key does not have such a name.
    AnyAnswers,
}

/// The reader of a JSON file.
pub struct Json {
    pub notation: Notation,
    pub regular: Option<Regular>,
    pub framing: Framing,
    /// It is empty if the records are bare grids.
    pub puzzle: KeyPath,
    pub solution: Option<KeyPath>,
    /// The keys that have a value in the sample. Any other key may yet hold solutions.
    pub seen: HashSet<Vec<u8>>,
    pub late_keys: LateKeys,
    pub late_solution: OnceLock<String>,
}

impl Reader for Json {
    fn notation(&self) -> &Notation {
        &self.notation
    }

    #[inline(always)]
    fn read_run(
        &self,
        _: Level,
        cursor: &mut Cursor<'_>,
        end: usize,
        batch: &mut Batch,
        capacity: usize,
    ) {
        let Some(regular) = &self.regular else { return };
        while batch.len() < capacity && cursor.position.at < end {
            let noted = batch.fields.len();
            if self.read_regular(regular, cursor, batch).is_none() {
                return batch.fields.truncate(noted);
            }
        }
    }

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
            push_record(batch, placement, &grid);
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

    #[inline(always)]
    fn parse_stored(&self, text: &[u8]) -> Parsed {
        self.notation.answer(&content(text))
    }

    fn late_solution_column(&self) -> Option<String> {
        self.late_solution.get().cloned()
    }

    fn is_layout(&self, line: &[u8]) -> bool {
        line::is_layout(line) || line.iter().all(|byte| b"[], \t".contains(byte))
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
            let is_one_line = self.framing == Framing::Lines;
            visit(Field::Json(
                key,
                &if is_one_line { value } else { on_one_line(&value).into_owned().into() },
            ));
        }
        record.noted_fields().next().is_some()
    }

    fn verbatim_frame(&self) -> Frame {
        match self.framing {
            Framing::List => {
                Frame { count: None, header: b"[\n".to_vec(), separator: b",\n", footer: b"\n]\n" }
            }
            Framing::Lines | Framing::Stream => Frame::default(),
        }
    }
}

impl Json {
    /// Learns the fast path from an object of the sample, if its grids are members of its own.
    pub fn learn(&self, object: &[u8]) -> Option<Regular> {
        let names: Vec<_> =
            children(object)?.into_iter().map(|[key, _]| unquote(&object[key])).collect();
        let member = |path: &KeyPath| match &path[..] {
            [key] => names.iter().position(|name| **name == *key.as_bytes()),
            _ => None,
        };
        let is_plain = self.framing == Framing::Lines
            && names.iter().all(|name| self.seen.contains(&**name))
            && names.iter().collect::<HashSet<_>>().len() == names.len();
        let solution = self.solution.as_ref().map_or(Some(None), |path| member(path).map(Some))?;
        let (template, puzzle) = (Template::learn(object)?, member(&self.puzzle)?);
        is_plain.then_some(Regular { template, puzzle, solution })
    }

    /// The fast path: adds the record that starts here, if it is regular and good.
    #[inline(always)]
    fn read_regular(
        &self,
        regular: &Regular,
        cursor: &mut Cursor<'_>,
        batch: &mut Batch,
    ) -> Option<()> {
        let (start, text, mut after) = (cursor.position, cursor.text, *cursor);
        let first_field = batch.fields.len();
        let end = regular.template.read(text, start.at, &mut batch.fields)?;
        (after.finish_line(end) && end - start.at <= RECORD_LIMIT && fast_paths::are_on())
            .then_some(())?;
        let value = |member: usize| batch.fields[first_field + member][1];
        let placement = Placement {
            stored: regular.solution.map(value),
            fields: (first_field..batch.fields.len()).into(),
            ..Placement::new(start.at..after.position.at, value(regular.puzzle).range(), start.line)
        };
        let puzzle = &text[placement.puzzle.range()];
        let is_added = matches!(puzzle, [b'"', cells @ .., b'"']
            if cells.len() == self.notation.cells()
                && push_packed(batch, placement, &self.notation, b'.', cells));
        if !is_added {
            push_record(batch, placement, &Ok(self.parse_puzzle(puzzle).ok()?));
        }
        *cursor = after;
        Some(())
    }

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
                _ => self.notation.alone(value).ok_or_else(|| self.notation.fault(&content(value))),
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
                self.late_solution.get_or_init(|| to_unicode(&name).into_owned());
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
        self.notation.puzzle(&content(value), self.solution.is_some())
    }

    /// Whether a member that the sample did not show holds an answer, by its name or by its grid.
    fn is_late_solution(&self, key: &[u8], value: &[u8]) -> bool {
        let is_named = |key: &[u8]| is_among(key, &SOLUTION_NAMES);
        let is_complete = || {
            value.len() > self.notation.cells()
                && !self.seen.contains(key)
                && self.notation.is_solution_alone(&content(value))
        };
        let is_for_answers = self.late_keys != LateKeys::Solutions;
        match &self.solution {
            _ if self.late_keys == LateKeys::Ignored => false,
            _ if is_for_answers && self.notation.is_empty(&content(value)) => false,
            _ if is_for_answers && is_among(key, &PREDICTION_NAMES) => !self.seen.contains(key),
            _ if self.late_keys == LateKeys::Predictions => false,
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

/// A value with all its grids changed, however deep they lie.
fn rewritten(value: &[u8], rewrite: &GridRewrite<'_>) -> Vec<u8> {
    match value {
        [b'"', inner @ .., b'"'] => match content(value) {
            Cow::Borrowed(_) => [b"\"", &rewrite.apply(inner)[..], b"\""].concat(),
            Cow::Owned(unescaped) => {
                let changed = rewrite.apply(&unescaped);
                if changed == unescaped {
                    return value.to_vec();
                }
                let mut string = Vec::new();
                push_string(&mut string, &changed);
                string
            }
        },
        [b'[' | b'{', ..] if has_large_child(rewrite.notation, value) => {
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
        // A bare number may have a digit for each cell, and must stay a number.
        [b'0'..=b'9', ..]
            if rewrite.notation.packed(value).is_some_and(|grid| grid.contains(&0)) =>
        {
            [b"\"", &rewrite.apply(value)[..], b"\""].concat()
        }
        _ => rewrite.apply(value),
    }
}

/// Whether a container has a child that could hold a grid by itself. If it has none, its children
/// may be the rows or cells of one.
fn has_large_child(notation: &Notation, value: &[u8]) -> bool {
    let holds_grid = |child: &[u8]| {
        child.len() >= notation.cells()
            && (!notation.scan(&content(child)).grids.is_empty()
                || notation.whole_makings(child).is_some())
    };
    value.len() > notation.cells()
        && children(value).into_iter().flatten().any(|[_, child]| holds_grid(&value[child]))
}
