//! Warning of the fields that a change of the puzzle leaves as they are, and may have made untrue.

use super::json;
use super::names::has_word_among;
use super::record::{Field, to_unicode};
use super::rewrite::GridRewrite;
use super::row::{BatchView, OutputRow};
use super::sample::SAMPLE_SIZE;
use crate::error::printable;
use crate::message::Warnings;
use crate::scan::{Notation, count_coordinates};

/// The words in the name of a field that tells of a cell, or of how hard the puzzle is.
const CELL_WORDS: [&str; 9] =
    ["row", "col", "column", "cell", "coordinates", "coords", "position", "positions", "moves"];
const MEASURE_WORDS: [&str; 14] = [
    "rating",
    "grade",
    "difficulty",
    "level",
    "technique",
    "er",
    "ep",
    "ed",
    "clues",
    "clue",
    "givens",
    "hints",
    "blanks",
    "missing",
];

/// Raises a warning for each field of these rows that stays behind while their puzzles change.
pub fn warn_of_stale_fields(view: &BatchView<'_>, warnings: &mut Warnings) {
    if view.table.puzzles.is_empty() {
        return;
    }
    let mut previous = None;
    for row in (0..view.table.rows.len()).map(|index| view.row(index)) {
        if let Some(rewrite) =
            row.rewrite().filter(|rewrite| rewrite.new_puzzle != rewrite.old_puzzle)
            && previous.replace(row.record()) != Some(row.record())
            && may_have_stale_fields(row)
        {
            let mut warn = |name: &str, content: &str| {
                warnings.raise(format_args!(
                    "the field \"{}\" {content}; it is written unchanged, and may not be true of the new puzzle",
                    printable(name)
                ));
            };
            look_at_fields(row, &rewrite, &mut warn);
        }
    }
}

/// The first records are all looked at, and later ones if their text has room for a grid or names a cell.
fn may_have_stale_fields(row: OutputRow<'_>) -> bool {
    let (record, notation) = (row.original(), &row.view.schema.notation);
    let stored = record.placement.stored.map_or(0, |stored| stored.range().len());
    let rest = record.whole().len().saturating_sub(record.puzzle().len() + stored);
    let first = if record.whole().is_empty() { SAMPLE_SIZE } else { 64 << 10 };
    row.view.batch.position(row.record()) < first as u64
        || rest >= notation.nearly_all()
        || record.puzzle().len() > 2 * notation.cells()
        || rest >= "r1c1,\n".len() && count_coordinates(record.whole()) > 0
}

fn look_at_fields(row: OutputRow<'_>, rewrite: &GridRewrite<'_>, warn: &mut dyn FnMut(&str, &str)) {
    let schema = row.view.schema;
    let mut fields: Vec<(String, Vec<u8>)> = Vec::new();
    let mut has_typed_field = false;
    let has_fields = row.fields_with(None, &mut |field| match field {
        Field::Text(column, _) if schema.has_cell_in(column) => {}
        Field::Text(column, text) => fields.push((schema.name_of(column), text.to_vec())),
        Field::Json(key, value) => {
            has_typed_field |= value.len() >= schema.notation.cells();
            fields
                .push((to_unicode(&json::unquote(key)).into_owned(), json::unquote(value).into()));
        }
    });
    fields.extend((!has_fields).then(|| ("label".into(), row.label_with(None))));
    for (name, text) in &fields {
        if let Some(content) = stale_content(name, text, rewrite) {
            warn(name, content);
        }
    }
    // Parquet changes a field only within its type, so some grids stay that would change as text.
    if schema.layout.is_binary() && has_typed_field && rewrite.symmetry.is_some() {
        row.fields_with(Some(rewrite), &mut |field| {
            if let Field::Json(key, value) = field
                && let name = to_unicode(&json::unquote(key)).into_owned()
                && fields.iter().any(|(own, text)| *own == name && text == value)
                && rewrite.apply(value) != value
            {
                warn(&name, "has a value for each cell");
            }
        });
    }
    // A grid may lie over several fields: one for each row, or one for each cell.
    let notation = rewrite.notation;
    let width = |text: &[u8]| match notation.is_bare_row(text) {
        true => notation.size(),
        false => usize::from(text.is_empty() || notation.single(text).is_some()),
    };
    let widths: Vec<(&String, usize, bool)> =
        fields.iter().map(|(name, text)| (name, width(text), text.is_empty())).collect();
    for run in widths.chunk_by(|a, b| a.1 == b.1) {
        if run.len() * run[0].1 >= notation.cells() && run.iter().any(|field| !field.2) {
            let last = printable(run[run.len() - 1].0);
            warn(run[0].0, &format!("starts a grid that goes on to the field \"{last}\""));
        }
    }
}

/// What a field has that the rewrite leaves behind, if anything.
fn stale_content(name: &str, text: &[u8], rewrite: &GridRewrite<'_>) -> Option<&'static str> {
    let notation = rewrite.notation;
    let scan = notation.scan(text);
    let is_left = |grid: &[u8]| rewrite.follower(grid).is_none();
    let has_left_grid = scan.grids.iter().any(|found| found.grid.as_deref().map_or(true, is_left));
    let is_unread = |rest: &[u8]| {
        has_value_for_each_cell(notation, rest) && rewrite.moved_booleans(rest).is_empty()
    };
    let has_numbers = text.iter().any(u8::is_ascii_digit) && scan.grids.is_empty();
    match rewrite.symmetry {
        _ if has_left_grid
            || memchr::memchr_iter(b'{', text).count() == notation.cells()
            || scan.around(text).any(|rest| is_unread(&text[rest])) =>
        {
            Some("has a value for each cell")
        }
        _ if count_coordinates(text) > 0 => Some("names cells"),
        Some(_) if has_numbers && has_word_among(name, &CELL_WORDS) && !is_id_or_unnamed(name) => {
            Some("seems to name cells")
        }
        None if !text.is_empty()
            && scan.grids.is_empty()
            && has_word_among(name, &MEASURE_WORDS) =>
        {
            Some("seems to be a rating, a grade or a count of clues")
        }
        _ => None,
    }
}

/// Whether a text has as many of anything as a grid has cells. Unlike the cells of a grid, these
/// may all differ, as weights or an order of filling do.
fn has_value_for_each_cell(notation: &Notation, text: &[u8]) -> bool {
    let values = text.split(|byte| b" ,;|[]()\n".contains(byte)).filter(|value| !value.is_empty());
    let are_words = |part: &[u8]| {
        part.iter().all(|&byte| byte.is_ascii_lowercase() || byte == b' ')
            && part.iter().filter(|&&byte| byte == b' ').count() < 4
    };
    text.len() >= notation.nearly_all()
        && (notation.whole_makings(text).is_some()
            || values.count() == notation.cells() && !text.windows(12).any(are_words)
            || text.len() == notation.cells() && !text.contains(&b' '))
}

/// Whether a name is an id's, or one that a column without a name is given.
fn is_id_or_unnamed(name: &str) -> bool {
    name.starts_with("column_") || has_word_among(name, &["id"])
}
