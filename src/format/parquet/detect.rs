//! Finding the columns of the puzzle and of the solution in the first rows.

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{DataType, Fields};

use super::columns::{Columns, Path};
use super::grids::notation_of;
use super::item::{Item, Items};
use super::table::TableType;
use crate::error::InputError;
use crate::format::names::is_among;
use crate::format::sample::commonest_blank;
use crate::format::survey::ColumnSurvey;
use crate::format::{
    Hints, Layout, PREDICTION_NAMES, PUZZLE_NAMES, SOLUTION_NAMES, Schema, SolutionUse, columns,
};
use crate::scan::Notation;

/// Chooses among the columns by a sample of rows. Returns the schema, whose origin they become.
pub fn detect(
    table: TableType,
    sample: &RecordBatch,
    hints: &Hints,
) -> Result<(Schema, Arc<Columns>), InputError> {
    let candidates = candidates(sample.schema_ref().fields());
    let notation = notation(sample, &candidates, hints)?;
    let survey = |(index, ColumnPath { path, name, is_struct }): (usize, &ColumnPath)| {
        let mut survey = ColumnSurvey::new(index, name);
        survey.is_nested = path.len() > 1;
        for item in Items::new(sample, path).iter().filter(|_| !is_struct) {
            survey.add(item.kind(&notation));
        }
        survey
    };
    let surveys: Vec<ColumnSurvey> = candidates.iter().enumerate().map(survey).collect();

    let holds_answers = hints.is_for_answers();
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
            let firsts = candidates
                .iter()
                .flat_map(|column| Items::new(sample, &column.path).iter().take(8));
            return Err(refusal(firsts, &notation));
        };
        *wanted = Some((column.index + 1).to_string());
    }
    let (puzzle, solution) = columns::choose(&surveys, &hints)?;
    let puzzle_path = candidates[puzzle.index].path.clone();
    let solution_path = solution.map(|column| candidates[column.index].path.clone());

    let blanks = Items::new(sample, &puzzle_path).iter().filter_map(|item| match item {
        Item::Text(text) => notation.first_blank(text),
        _ => None,
    });
    let blank = commonest_blank(blanks).unwrap_or(b'.');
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
        notation,
        level: hints.instruction_set.level(),
        puzzle: puzzle_path,
        solution: solution_path,
        holds_answers,
    });
    Ok((Arc::clone(&columns).attach_to(schema), columns))
}

/// The notation of the column that is asked for or has a puzzle's name, and else that of all columns.
fn notation(
    sample: &RecordBatch,
    candidates: &[ColumnPath],
    hints: &Hints,
) -> Result<Notation, InputError> {
    let asked = if hints.is_for_answers() { &hints.solution_column } else { &hints.column };
    let is_named = |(index, column): &(usize, &ColumnPath)| match asked {
        Some(asked) => column.name.eq_ignore_ascii_case(asked) || asked.parse() == Ok(index + 1),
        None => is_among(column.name.as_bytes(), &PUZZLE_NAMES),
    };
    let values_of = |columns: &[&ColumnPath]| {
        let in_row =
            |row| columns.iter().map(move |column| Items::new(sample, &column.path).at(row));
        notation_of((0..sample.num_rows()).flat_map(in_row), hints)
    };
    let named: Vec<_> =
        candidates.iter().enumerate().filter(is_named).map(|(_, column)| column).collect();
    let by_name = values_of(&named)?;
    let has_grids = |column: &&ColumnPath| {
        Items::new(sample, &column.path).iter().any(|item| item.kind(&by_name).is_grid())
    };
    if named.iter().any(has_grids) {
        Ok(by_name)
    } else {
        values_of(&candidates.iter().collect::<Vec<_>>())
    }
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

fn refusal<'a>(mut items: impl Iterator<Item = Item<'a>>, notation: &Notation) -> InputError {
    let (size, cells) = (notation.size(), notation.cells());
    InputError::whole(match items.find_map(|item| item.unread_kind(notation)) {
        Some(kind) => kind.to_string(),
        None => format!(
            "no column holds a grid, which is a string, a list of {cells} numbers from 0 to {size}, or {size} lists of {size}"
        ),
    })
}
