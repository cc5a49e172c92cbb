//! JSON whose records lie deeper than the top: under wrapper keys, keyed by id or by level, as
//! parallel arrays, or in any orient of pandas.
//!
//! Such a document is parsed whole and written out again as a stream of records, each on the line
//! where it stood. The usual reader takes it from there.

use std::collections::HashMap;

use super::detect::find_start;
use super::framing::Framing;
use super::read::parse;
use super::syntax::{children, is_valid, on_one_line, past_space, push_string, unquote, value_end};
use crate::error::InputError;
use crate::format::{
    Cursor, Edge, FieldKind, Hints, InputFormat, PUZZLE_NAMES, SOLUTION_NAMES, Sample, SolutionUse,
    SyntaxError, cells, foreign, is_among, scan,
};
use crate::grid::CELLS;

/// The most bytes in a document that is parsed whole.
pub const DOCUMENT_LIMIT: usize = 64 << 20;

/// Where the document starts in a file that starts with `text`, if its records are wrapped.
pub fn wrapped_start(text: &[u8], edge: Edge, hints: &Hints) -> Option<usize> {
    let may_be_json = matches!(hints.format, InputFormat::Auto | InputFormat::Json)
        && hints.solution_use != SolutionUse::EveryLine
        && memchr::memchr2(b'{', b'[', &text[..text.len().min(1 << 16)]).is_some();
    let (framing, start, _) = may_be_json.then(|| find_start(&Sample::new(text, edge)))??;
    let is_listed = framing == Framing::List;
    let first = past_space(text, start.at);
    let is_wrapped = match value_end(text, first, 0) {
        Ok(end) => {
            let node = JsonValue::of(&text[first..end], &[]);
            let is_alone = past_space(text, end) == text.len();
            match node.children.first().map(|_| text[first]) {
                // Among several values, one that has a grid of its own or a single puzzle is a record.
                Some(b'{') if !is_alone && node.children.iter().any(JsonValue::is_grid) => false,
                Some(b'{') if !is_alone && node.has_one_puzzle() => false,
                Some(b'{') => {
                    node.grids > 0 && (!node.is_record(hints) || is_alone && node.wraps_records())
                }
                Some(_) => node.grids > 0 && (is_listed || is_alone),
                None => false,
            }
        }
        Err(error) => {
            error == SyntaxError::UnfinishedJson && edge == Edge::Open && framing != Framing::Lines
        }
    };
    is_wrapped.then_some(start.at - usize::from(is_listed))
}

/// The records of the values from `start` on, after the text before them.
pub fn unwrap(text: &[u8], start: usize, hints: &Hints) -> Result<Vec<u8>, InputError> {
    let mut stream = RecordStream {
        out: text[..start].to_vec(),
        passed: Cursor::new(text, Edge::End),
        hints,
        open: 0,
        complete: 0,
    };
    stream.passed.move_to(start);
    let mut at = start;
    while at < text.len() {
        let mut place = stream.passed;
        place.move_to(at.max(place.position.at));
        let end =
            value_end(text, at, 0).map_err(|error| InputError::at(place.position.line, error))?;
        if !is_valid(&text[at..end]) {
            let error = serde_json::from_slice::<serde::de::IgnoredAny>(&text[at..end]).err();
            let line =
                place.position.line + error.map_or(0, |error| error.line().saturating_sub(1));
            return Err(InputError::at(
                line,
                "this is not valid JSON, so the records of the document cannot be found",
            ));
        }
        let node = JsonValue::of(&text[at..end], &[]);
        match node.is_object() && node.is_record(hints) && node.wraps_records() {
            true => stream.collect_children(&node, ""),
            false => stream.collect(&node, ""),
        }
        at = past_space(text, end);
        at += if text[at..].starts_with(b"\xef\xbb\xbf") { 3 } else { 0 };
    }
    if stream.open > 0 && 2 * stream.complete >= stream.open {
        return Err(InputError::whole(
            "this JSON has puzzles, and apart from them complete grids that may be their solutions, but they cannot be paired; \
             put each puzzle and its solution into one object",
        ));
    }
    Ok(stream.out)
}

/// A value of the document. A grid has no children, however it is spelled.
struct JsonValue<'a> {
    /// With its quotes. It is empty for an element of an array.
    key: &'a [u8],
    text: &'a [u8],
    children: Vec<Self>,
    /// How many grids it holds, damaged ones too, and how many of those have blanks.
    grids: usize,
    open: usize,
}

impl<'a> JsonValue<'a> {
    fn of(text: &'a [u8], key: &'a [u8]) -> Self {
        // Trying a long list as one grid would make the work grow with the square of its depth.
        let is_long = || memchr::memchr_iter(b',', text).nth(4 * CELLS).is_some();
        let is_flat = !text.starts_with(b"{")
            && !(text.starts_with(b"[") && (is_long() || text.contains(&b'{')));
        let parsed = is_flat.then(|| parse(text));
        let mut node = Self { key, text, children: Vec::new(), grids: 0, open: 0 };
        if !matches!(parsed, Some(Ok(_))) {
            let places = children(text).unwrap_or_default().into_iter();
            node.children = places.map(|[key, value]| Self::of(&text[value], &text[key])).collect();
            node.grids = node.children.iter().map(|child| child.grids).sum();
            node.open = node.children.iter().map(|child| child.open).sum();
        }
        let is_open =
            match parsed.filter(|_| node.grids == 0).map(|parsed| FieldKind::of(text, parsed)) {
                Some(FieldKind::Whole { clues, .. } | FieldKind::InProse { clues, .. }) => {
                    usize::from(clues) < CELLS
                }
                Some(FieldKind::Damaged { has_blanks, .. }) => has_blanks,
                _ => return node,
            };
        Self { children: Vec::new(), grids: 1, open: is_open.into(), ..node }
    }

    fn is_grid(&self) -> bool {
        self.grids > 0 && self.children.is_empty()
    }

    fn is_object(&self) -> bool {
        self.text.starts_with(b"{")
    }

    fn is_named(&self, names: &[&str]) -> bool {
        is_among(&unquote(self.key), names)
    }

    /// Whether it holds one puzzle, with whatever belongs to that.
    fn is_record(&self, hints: &Hints) -> bool {
        let given = hints
            .column
            .iter()
            .chain(&hints.solution_column)
            .filter_map(|name| name.split('.').next());
        let names: Vec<&str> =
            PUZZLE_NAMES.into_iter().chain(SOLUTION_NAMES).chain(given).collect();
        let has_named_grid =
            self.children.iter().any(|child| child.is_grid() && child.is_named(&names));
        self.is_grid()
            || has_named_grid
            || (self.grids == 1 || self.open == 1 && self.grids <= 3)
                && !self.has_list_of_records()
                && !self.children.iter().any(Self::has_lost_puzzle)
    }

    /// Whether it is an object with the key `puzzle`, but no grid.
    fn has_lost_puzzle(&self) -> bool {
        self.grids == 0 && self.child("puzzle").is_some()
    }

    /// Whether an array within it holds grids that are not prose.
    fn has_list_of_records(&self) -> bool {
        fn has_plain_grid(node: &JsonValue<'_>) -> bool {
            node.is_grid() && parse(node.text).is_ok() || node.children.iter().any(has_plain_grid)
        }
        let is_such = |child: &Self| {
            if child.is_object() {
                child.has_list_of_records()
            } else {
                // The turns of a chat share one puzzle and its answer among them.
                child
                    .children
                    .iter()
                    .any(|element| element.grids == child.grids && has_plain_grid(element))
            }
        };
        self.children.iter().any(is_such)
    }

    /// Whether one of its members is a list of several objects that each have a puzzle.
    fn wraps_records(&self) -> bool {
        let has_puzzle = |element: &&Self| element.is_object() && element.open > 0;
        let is_such =
            |list: &Self| !list.is_object() && list.children.iter().filter(has_puzzle).count() > 1;
        self.children.iter().any(is_such) && !self.has_one_puzzle()
    }

    /// Whether all its grids with blanks are the same.
    fn has_one_puzzle(&self) -> bool {
        if self.open <= 1 {
            return true;
        }
        let found = scan::grids(self.text).into_iter().map(|found| found.grid);
        let mut puzzles: Vec<_> = found.filter(|grid| grid.clues() < CELLS).collect();
        puzzles.dedup();
        puzzles.len() == 1
    }

    /// Whether it is a list or a map of bare grids, as one column of a table is.
    fn is_column(&self) -> bool {
        self.grids > 0
            && self.children.iter().all(|child| child.is_grid() || child.grids == 0)
            && !self.is_grid()
    }

    /// The children that are the columns of a table, if it is one: of grids, and beside them at
    /// least one more of solutions or of other values.
    fn columns(&self) -> Option<Vec<&Self>> {
        let with_grids: Vec<&Self> = self.children.iter().filter(|child| child.grids > 0).collect();
        let first = with_grids
            .first()
            .filter(|_| self.is_object() && with_grids.iter().all(|child| child.is_column()))?;
        let keys = |column: &Self| column.children.iter().map(|cell| cell.key).collect::<Vec<_>>();
        let is_alike = |child: &Self| keys(child) == keys(first);
        let has_name = self
            .children
            .iter()
            .any(|child| child.is_named(&PUZZLE_NAMES) || child.is_named(&SOLUTION_NAMES));
        let open_columns =
            with_grids.iter().filter(|column| column.open * 2 > column.grids).count();
        let is_table = has_name
            || with_grids.len() == 1
            || open_columns == 1
                && with_grids.iter().all(|column| column.open * 2 != column.grids)
                && with_grids.iter().all(|column| column.is_object() == first.is_object())
                && (with_grids.iter().all(|column| is_alike(column)) || !first.is_object());
        let is_part = |child: &&Self| {
            child.grids > 0
                || is_alike(child)
                || child.is_named(&SOLUTION_NAMES) && !child.children.is_empty()
        };
        let columns: Vec<&Self> = self.children.iter().filter(is_part).collect();
        (is_table && columns.len() > 1 && first.child("puzzle").is_none()).then_some(columns)
    }

    fn child(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is_named(&[key]))
    }
}

/// The records found so far.
struct RecordStream<'a> {
    out: Vec<u8>,
    /// How far the document's line ends have been copied.
    passed: Cursor<'a>,
    hints: &'a Hints,
    /// How many records have a grid with blanks, and how many have only complete ones.
    open: usize,
    complete: usize,
}

impl RecordStream<'_> {
    /// Writes the records within a value. `path` holds the ids and levels that lead to it.
    fn collect(&mut self, node: &JsonValue<'_>, path: &str) {
        let is_table_row = |row: &JsonValue<'_>| {
            !row.is_object()
                && !row.children.is_empty()
                && row.is_column()
                && row.is_record(self.hints)
        };
        if let Some((names, rows)) = node
            .child("columns")
            .zip(node.child("data"))
            .filter(|(_, rows)| rows.children.iter().all(|row| !row.is_object() && !row.is_grid()))
        {
            let names: Vec<Vec<u8>> =
                names.children.iter().map(|name| unquote(name.text).into()).collect();
            rows.children.iter().for_each(|row| self.push_row(row, path, &names));
        } else if node.grids == 0
            || node.is_grid()
            || node.is_object() && node.is_record(self.hints)
        {
            self.push_record(node, path);
        } else if node.is_object()
            && node.children.iter().all(|row| is_table_row(row) && row.grids > 1)
        {
            node.children.iter().for_each(|row| self.push_row(row, &extended(path, row.key), &[]));
        } else if let Some(columns) = node.columns() {
            self.push_columns(&columns, path);
        } else if !node.is_object()
            && node.children.iter().filter(|row| is_table_row(row)).count() * 2
                > node.children.len()
        {
            node.children.iter().for_each(|row| self.push_row(row, path, &[]));
        } else {
            self.collect_children(node, path);
        }
    }

    /// Every element of a list is a record, or holds some. So is every member of a map of records,
    /// but beside lists of records a member without a trace of a grid only describes them.
    fn collect_children(&mut self, node: &JsonValue<'_>, path: &str) {
        let with_grids = || node.children.iter().filter(|child| child.grids > 0);
        let is_keyed = node.is_object() && with_grids().count() > 1;
        let is_record = |child: &&JsonValue<'_>| {
            child.is_grid() || child.is_object() && child.is_record(self.hints)
        };
        // Among records, a small object that seems to hold two puzzles is a damaged one.
        let are_records = with_grids().filter(is_record).count() * 2 > with_grids().count();
        for child in &node.children {
            let has_trace = || {
                let is_damaged = |element: &JsonValue<'_>| {
                    element.has_lost_puzzle()
                        || cells::is_record(element.text, 0) && element.text.len() < 2 * CELLS
                };
                scan::has_digits_of_grid(child.text) && child.text.len() > 2 * CELLS
                    || child.has_lost_puzzle()
                    || !child.is_object() && child.children.iter().any(is_damaged)
                    || foreign::of_record(child.text).is_some()
            };
            let path = if is_keyed { extended(path, child.key) } else { path.to_owned() };
            if are_records && child.is_object() && (2..=3).contains(&child.grids) {
                self.push_record(child, &path);
            } else if child.grids > 0 || !node.is_object() || are_records && is_keyed || has_trace()
            {
                self.collect(child, &path);
            }
        }
    }

    fn push_record(&mut self, node: &JsonValue<'_>, path: &str) {
        self.open += usize::from(node.open > 0);
        self.complete += usize::from(node.open == 0 && node.grids > 0);
        if node.is_object() {
            let members =
                node.children.iter().map(|member| (unquote(member.key).into(), member.text));
            self.push(node, path, members.collect());
        } else {
            self.push(node, path, vec![(b"puzzle".into(), node.text)]);
        }
    }

    /// Writes the values of an array under these names, or else under their numbers.
    fn push_row(&mut self, row: &JsonValue<'_>, path: &str, names: &[Vec<u8>]) {
        let name =
            |at: usize| names.get(at).cloned().unwrap_or_else(|| (at + 1).to_string().into());
        self.push(
            row,
            path,
            row.children.iter().enumerate().map(|(at, value)| (name(at), value.text)).collect(),
        );
    }

    /// Writes a record for each key or index that any column has.
    fn push_columns(&mut self, columns: &[&JsonValue<'_>], path: &str) {
        let (mut rows, mut places) = (Vec::new(), HashMap::new());
        for column in columns {
            for (at, cell) in column.children.iter().enumerate() {
                let id = (cell.key, if cell.key.is_empty() { at } else { 0 });
                let row = *places.entry(id).or_insert(rows.len());
                if row == rows.len() {
                    rows.push((cell, Vec::new()));
                }
                rows[row].1.push((unquote(column.key).into(), cell.text));
            }
        }
        for (first, members) in rows {
            self.push(first, &extended(path, first.key), members);
        }
    }

    /// Writes an object on the line of a node. Its path becomes the member `key`.
    fn push(&mut self, node: &JsonValue<'_>, path: &str, members: Vec<(Vec<u8>, &[u8])>) {
        let line = self.passed.position.line;
        let start = node.text.as_ptr().addr() - self.passed.text.as_ptr().addr();
        self.passed.move_to(start.max(self.passed.position.at));
        self.out.resize(self.out.len() + self.passed.position.line - line, b'\n');
        let mut spelled_path = Vec::new();
        push_string(&mut spelled_path, path.as_bytes());
        let has_path = !path.is_empty() && members.iter().all(|(name, _)| name != b"key");
        self.out.push(b'{');
        for (at, (name, value)) in has_path
            .then_some((b"key".into(), &spelled_path[..]))
            .into_iter()
            .chain(members)
            .enumerate()
        {
            self.out.extend((at > 0).then_some(b','));
            push_string(&mut self.out, &name);
            self.out.push(b':');
            self.out.extend_from_slice(&on_one_line(value));
        }
        self.out.push(b'}');
    }
}

/// A path with one more key, unless that is empty.
fn extended(path: &str, key: &[u8]) -> String {
    let key = cells::to_unicode(&unquote(key)).into_owned();
    [path, &key].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/")
}
