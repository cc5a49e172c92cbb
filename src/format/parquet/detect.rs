//! Finding the columns of the puzzle and of the solution in the first rows.

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{DataType, Fields};

use super::columns::{Columns, Path, item_at};
use super::item::Item;
use super::spelled;
use super::table::TableType;
use crate::error::InputError;
use crate::format::survey::ColumnSurvey;
use crate::format::{
    Hints, Layout, PREDICTION_NAMES, PUZZLE_NAMES, SOLUTION_NAMES, Schema, SolutionUse, columns,
};

/// Chooses among the columns by a sample of rows. Returns the schema, whose origin they become.
pub fn detect(
    table: TableType,
    sample: &RecordBatch,
    hints: &Hints,
) -> Result<(Schema, Arc<Columns>), InputError> {
    let items = |path: &Path| -> Vec<Item<'_>> {
        (0..sample.num_rows()).map(|row| item_at(sample, path, row)).collect()
    };
    let candidates = candidates(sample.schema_ref().fields());
    let survey = |(index, ColumnPath { path, name, is_struct }): (usize, &ColumnPath)| {
        let mut survey = ColumnSurvey::new(index, name);
        survey.is_nested = path.len() > 1;
        for item in items(path).iter().filter(|_| !is_struct) {
            survey.add(spelled::field_kind(&item.text(), item.as_listed_grid()));
        }
        survey
    };
    let surveys: Vec<ColumnSurvey> = candidates.iter().enumerate().map(survey).collect();

    let holds_answers = matches!(hints.solution_use, SolutionUse::Sole | SolutionUse::EveryLine);
    let mut hints = hints.clone();
    if holds_answers {
        hints.solution_use = SolutionUse::Sole;
    }
    let wanted = if holds_answers { &mut hints.solution_column } else { &mut hints.column };
    let is_telling = |column: &ColumnSurvey| {
        column.has_grids() || holds_answers && column.is_named(&PREDICTION_NAMES)
    };
    if wanted.is_none() && !surveys.iter().any(is_telling) {
        let Some(column) = without_grids(&surveys, holds_answers) else {
            let firsts =
                candidates.iter().flat_map(|column| items(&column.path).into_iter().take(8));
            return Err(refusal(firsts));
        };
        *wanted = Some((column.index + 1).to_string());
    }
    let (puzzle, solution) = columns::choose(&surveys, &hints)?;
    let puzzle_path = candidates[puzzle.index].path.clone();
    let solution_path = solution.map(|column| candidates[column.index].path.clone());

    let puzzles = items(&puzzle_path);
    let texts = puzzles.iter().filter_map(|item| match *item {
        Item::Text(text) => Some(text),
        _ => None,
    });
    let blank = spelled::usual_blank(texts);
    let names: Vec<String> =
        sample.schema_ref().fields().iter().map(|field| field.name().clone()).collect();
    let field = |column: &ColumnSurvey| (!column.is_nested).then_some(column.index);
    let schema = Schema::of_grids("parquet", Layout::Parquet, blank)
        .with_fields(&names, field(puzzle), solution.and_then(field))
        .reading(puzzle, solution);
    let names = schema.names.clone();
    let columns = Arc::new(Columns {
        table,
        names,
        puzzle: puzzle_path,
        solution: solution_path,
        holds_answers,
    });
    Ok((Arc::clone(&columns).attach_to(schema), columns))
}

/// A column, or a member of a struct within one.
struct ColumnPath {
    path: Path,
    name: String,
    is_struct: bool,
}

/// The columns in order, and after them the members of their structs.
fn candidates(columns: &Fields) -> Vec<ColumnPath> {
    let mut found = Vec::new();
    let mut structs = vec![(Path::new(), String::new(), columns)];
    while let Some((path, prefix, fields)) = structs.pop() {
        for (index, field) in fields.iter().enumerate() {
            let path = [&path[..], &[index]].concat();
            let name = format!("{prefix}{}", field.name());
            if let DataType::Struct(members) = field.data_type() {
                structs.push((path.clone(), format!("{name}."), members));
            }
            let is_struct = matches!(field.data_type(), DataType::Struct(_));
            found.push(ColumnPath { path, name, is_struct });
        }
    }
    found
}

/// The column to read where the sample shows no grid: one with the usual name, or else the first of
/// a file without values. Answers may be junk, and their only column is theirs.
fn without_grids(columns: &[ColumnSurvey], holds_answers: bool) -> Option<&ColumnSurvey> {
    let names: &[&str] = if holds_answers { &SOLUTION_NAMES } else { &PUZZLE_NAMES };
    let is_empty = |column: &ColumnSurvey| column.filled == 0;
    let named =
        columns.iter().find(|column| column.is_named(names) && (holds_answers || is_empty(column)));
    let is_plain = columns.iter().all(is_empty) || holds_answers && columns.len() == 1;
    named.or(columns.first().filter(|_| is_plain))
}

fn refusal<'a>(mut items: impl Iterator<Item = Item<'a>>) -> InputError {
    match items.find_map(|item| spelled::unread_kind(&item.text())) {
        Some(kind) => InputError::whole(kind.to_string()),
        None => InputError::whole(
            "no column holds a grid, which is a string, a list of 81 numbers from 0 to 9, or nine lists of nine",
        ),
    }
}
