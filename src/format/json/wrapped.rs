//! JSON whose records lie deeper than the top: under wrapper keys, keyed by id or by level, as
//! parallel arrays, or in any orient of pandas.
//!
//! Such a document is parsed whole and written out again as a stream of records, each on the line
//! where it stood. The usual reader takes it from there.

use std::collections::HashMap;

use super::detect::find_start;
use super::document::JsonValue;
use super::framing::{FENCE, Framing};
use super::syntax::{
    is_unfinished, is_valid, on_one_line, past_space, push_string, unquote, value_end,
};
use crate::error::InputError;
use crate::format::cursor::{Cursor, Edge};
use crate::format::hints::{Hints, InputFormat, SolutionUse};
use crate::format::record::to_unicode;
use crate::format::sample::Sample;
use crate::format::stop::SyntaxError;
use crate::scan::Notation;

/// The most bytes in a document that is parsed whole.
pub const DOCUMENT_LIMIT: usize = 64 << 20;

/// Where the document starts in a file that starts with `text`, if its records are wrapped.
pub fn wrapped_start(text: &[u8], edge: Edge, notation: &Notation, hints: &Hints) -> Option<usize> {
    let may_be_json = matches!(hints.format, InputFormat::Auto | InputFormat::Json)
        && hints.solution_use != SolutionUse::EveryLine
        && memchr::memchr2(b'{', b'[', &text[..text.len().min(1 << 16)]).is_some();
    let (framing, start, _) =
        may_be_json.then(|| find_start(&Sample::new(text, edge, notation)))??;
    let is_listed = framing == Framing::List;
    let first = past_space(text, start.at);
    let is_wrapped = match value_end(text, first, 0) {
        Ok(end) => {
            let node = JsonValue::of(notation, &text[first..end], &[]);
            let is_alone = matches!(text[end..].trim_ascii(), [] | FENCE);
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
            // A wrapper may have a record on each line. A first line that is cut short looks alike,
            // but is no start of a valid value, and does not end in a bracket.
            let line = text[first..].split(|&byte| byte == b'\n').next().unwrap_or_default();
            let is_wrapper = framing != Framing::Lines
                || matches!(line.trim_ascii(), [.., b'[' | b'{'])
                || is_unfinished(&text[first..]);
            error == SyntaxError::UnfinishedJson && edge == Edge::Open && is_wrapper
        }
    };
    is_wrapped.then_some(start.at - usize::from(is_listed))
}

/// The records of the values from `start` on, after the text before them.
pub fn unwrap(
    text: &[u8],
    start: usize,
    notation: &Notation,
    hints: &Hints,
) -> Result<Vec<u8>, InputError> {
    let mut stream = RecordStream {
        out: text[..start].to_vec(),
        passed: Cursor::new(text, Edge::End),
        hints,
        open: 0,
        complete: 0,
    };
    stream.passed.move_to(start);
    let mut at = start;
    while at < text.len() && text[at..].trim_ascii_end() != FENCE {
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
        let node = JsonValue::of(notation, &text[at..end], &[]);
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
                        || element.text.len() > 8 && node.notation.is_record(element.text, 0)
                };
                node.notation.whole_makings(child.text).is_some()
                    || child.has_lost_puzzle()
                    || child.is_list_of_nulls()
                    || !child.is_object() && child.children.iter().any(is_damaged)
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
    let key = to_unicode(&unquote(key)).into_owned();
    [path, &key].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/")
}
