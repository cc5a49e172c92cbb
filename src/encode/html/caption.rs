//! The words under a grid: the results of its row, and the short fields of its record.

use super::markup::{Text, put};
use crate::batch::{Column, Value};
use crate::format::{Field, OutputRow, json, to_unicode};

/// A field with more characters than this in its name or its value is left out.
const LONGEST: usize = 80;

/// Only the first short fields of a record are shown.
const MOST_FIELDS: usize = 8;

/// Markup with a name and a value for each thing to say. It is empty if there is none.
pub fn caption(row: OutputRow<'_>) -> String {
    let mut out = String::new();
    for (name, value) in short_fields(row).into_iter().take(MOST_FIELDS).chain(results(row)) {
        out.push_str("<span>");
        if !name.is_empty() {
            put!(&mut out, "<i>{}</i> ", Text(&name));
        }
        put!(&mut out, "{}</span> ", Text(&value));
    }
    out
}

/// The results that are neither drawn nor a status.
fn results(row: OutputRow<'_>) -> impl Iterator<Item = (String, String)> {
    let columns = row.view.table.columns.iter().enumerate();
    columns.filter_map(move |(index, &(name, column))| {
        let mut text = Vec::new();
        match (column, row.value(index)) {
            (Column::Grids(_) | Column::Steps(_) | Column::Verdicts(_), _) => {}
            (_, Value::Failure(_)) => {}
            (_, value) => row.push_value(&mut text, value),
        }
        (!text.is_empty()).then(|| (row.view.schema.free_name(name), to_unicode(&text).into()))
    })
}

/// The label, which has no name, and the fields that hold no grid.
fn short_fields(row: OutputRow<'_>) -> Vec<(String, String)> {
    let schema = row.view.schema;
    let solution = schema.solution_column.as_deref().and_then(|column| schema.find(column));
    let grid_columns = [schema.puzzle, solution.map(|(column, _)| column)];
    let grid_names = grid_columns.map(|column| column.map(|column| schema.name_of(column)));
    let mut fields = Vec::new();
    let mut add = |name: &str, value: &[u8]| {
        let value = value.trim_ascii();
        let is_grid = grid_names.iter().flatten().any(|grid| grid == name)
            || value.len() == schema.notation.cells()
                && value.iter().all(|&byte| schema.notation.is_cell(byte));
        let value = to_unicode(value);
        let is_short = [name, &value].iter().all(|text| text.chars().nth(LONGEST).is_none());
        if is_short && !is_grid && !value.is_empty() {
            fields.push((name.to_owned(), value.into_owned()));
        }
    };
    add("", &row.label());
    row.fields(&mut |field| match field {
        Field::Text(column, _) if schema.has_cell_in(column) => {}
        Field::Text(column, text) => add(&schema.name_of(column), text),
        Field::Json(_, b"null") => {}
        Field::Json(key, value) => add(&to_unicode(&json::unquote(key)), &json::unquote(value)),
    });
    fields
}
