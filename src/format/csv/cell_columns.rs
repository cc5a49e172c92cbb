//! Finding grids that have a CSV column for each cell.

use super::sample::{CsvSample, SampleRow, is_one_cell};
use super::syntax::bare;
use crate::error::InputError;
use crate::format::hints::Hints;
use crate::format::sample::as_count;
use crate::message::Setting;

/// The first column of each such grid.
pub fn first_columns(
    table: &CsvSample<'_>,
    names: &[String],
    hints: &Hints,
) -> Result<Vec<usize>, InputError> {
    by_content(table, names).or_else(|refusal| {
        let named =
            [&hints.column, &hints.solution_column].into_iter().flatten().filter_map(|wanted| {
                match wanted.parse::<usize>() {
                    Ok(number) => number.checked_sub(1),
                    Err(_) => names.iter().position(|name| name == wanted),
                }
            });
        let mut firsts: Vec<usize> = named
            .filter(|first| first.saturating_add(table.notation.cells()) <= table.width)
            .collect();
        firsts.sort_unstable();
        if firsts.is_empty() { Err(refusal) } else { Ok(firsts) }
    })
}

fn by_content(table: &CsvSample<'_>, names: &[String]) -> Result<Vec<usize>, InputError> {
    let cells = table.notation.cells();
    let rows: Vec<&SampleRow<'_>> = table
        .data()
        .filter(|row| row.has_cell_columns() && row.fields.len() == table.width)
        .collect();
    let values = |column: usize| rows.iter().map(move |row| bare(row.fields[column]));
    let holds_cells = |&column: &usize| {
        let others = values(column).filter(|value| !is_one_cell(table.notation, value)).count();
        others < rows.len() && others <= 1 + rows.len() / 10
    };
    // Beside the cells may stand a short id or rating, which only its name or values betray.
    let is_foreign = |column: usize| {
        let counts_from = |from: u64| {
            values(column).zip(from..).all(|(value, number)| as_count(value) == Some(number))
        };
        let is_numbered = names[column].contains(|letter: char| letter.is_ascii_digit())
            && !names[column].starts_with("Unnamed");
        rows.len() > 2 && (counts_from(0) || counts_from(1))
            || !is_numbered && names.iter().any(|name| !name.is_empty())
            || column + 1 == table.width && values(column).all(<[u8]>::is_empty)
    };
    let columns: Vec<usize> = (0..table.width).filter(holds_cells).collect();
    let mut firsts = Vec::new();
    for mut run in columns.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() >= cells) {
        while !run.len().is_multiple_of(cells) {
            run = match run {
                [first, rest @ ..] if is_foreign(*first) => rest,
                [rest @ .., last] if is_foreign(*last) => rest,
                _ => {
                    let (first, last) = (run[0] + 1, run[0] + run.len());
                    return Err(InputError::whole(format!(
                        "columns {first} to {last} all hold single cells, but a grid has {cells} cells; give the number of the puzzle's first column with {}",
                        Setting("column")
                    )));
                }
            };
        }
        firsts.extend(run.iter().step_by(cells));
    }
    Ok(firsts)
}
