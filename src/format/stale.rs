//! Warning of the fields that a change of the puzzle leaves as they are, and may have made untrue.

use super::json;
use super::names::has_word_among;
use super::record::{Field, to_unicode};
use super::rewrite::GridRewrite;
use super::row::{BatchView, OutputRow};
use super::sample::SAMPLE_SIZE;
use crate::error::printable;
use crate::message::Warnings;
use crate::scan::count_coordinates;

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
    let has_fields = row.fields_with(None, &mut |field| match field {
        Field::Text(column, _) if schema.has_cell_in(column) => {}
        Field::Text(column, text) => fields.push((schema.name_of(column), text.to_vec())),
        Field::Json(key, value) => {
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
    // A typed field can spell a grid in JSON that cannot be changed within its type.
    if schema.layout.is_binary() {
        row.fields_with(Some(rewrite), &mut |field| {
            if let Field::Json(key, value) = field
                && let name = to_unicode(&json::unquote(key)).into_owned()
                && fields.iter().any(|(own, text)| *own == name && text == value)
                && rewrite.symmetry.is_some()
                && rewrite.apply(value) != value
            {
                warn(&name, "has a value for each cell");
            }
        });
    }
    // A grid may lie over several fields: one for each row, or one for each cell.
    let notation = rewrite.notation;
    let width = |text: &[u8]| match notation.row(text) {
        Some(row) if !row.has_words => notation.size(),
        _ => usize::from(text.is_empty() || notation.single(text).is_some()),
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
    let has_value_for_each_cell = |rest: &[u8]| {
        let values =
            rest.split(|byte| b" ,;|[]()\n".contains(byte)).filter(|value| !value.is_empty());
        rest.len() >= notation.nearly_all()
            && (notation.whole_makings(rest).is_some()
                || values.count() == notation.cells() && !rest.windows(12).any(is_prose)
                || rest.len() == notation.cells() && !rest.contains(&b' '))
            && rewrite.moved_booleans(rest).is_empty()
    };
    let has_numbers = text.iter().any(u8::is_ascii_digit) && scan.grids.is_empty();
    match rewrite.symmetry {
        _ if has_left_grid
            || memchr::memchr_iter(b'{', text).count() == notation.cells()
            || scan.around(text).any(|rest| has_value_for_each_cell(&text[rest])) =>
        {
            Some("has a value for each cell")
        }
        _ if count_coordinates(text) > 0 => Some("names cells"),
        Some(_) if has_numbers && has_word_among(name, &CELL_WORDS) && !is_made_up(name) => {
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

/// Whether some characters are all letters and spaces, and not all of one word.
fn is_prose(text: &[u8]) -> bool {
    text.iter().all(|&byte| byte.is_ascii_lowercase() || byte == b' ')
        && text.iter().filter(|&&byte| byte == b' ').count() < 4
}

/// Whether a name is an id's, or one that a column without a name is given.
fn is_made_up(name: &str) -> bool {
    name.starts_with("column_") || has_word_among(name, &["id"])
}
