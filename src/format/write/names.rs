//! What the fields of a row or an object are called.

use std::collections::BTreeSet;

use crate::format::read::{Csv, Field, Grids, Lines, RowStyle, Shape};

/// The names in one output, no two alike.
pub struct Names {
    /// For the fields that come from the input.
    pub inherited: Vec<String>,
    /// For the field that a JSON object gains where the input has the puzzle under another name.
    pub puzzle: Option<String>,
    pub appended: Vec<String>,
}

impl Names {
    pub fn new(shape: &Shape, appended: &[&str]) -> Self {
        let (inherited, puzzle) = match shape {
            Shape::Csv(csv) => {
                (column_names(csv), Some(csv.puzzle.columns().start).filter(|_| !shape.is_spread()))
            }
            Shape::Json(json) if !json.keys.is_empty() => (json.keys.clone(), Some(json.puzzle)),
            Shape::Lines(Lines { labelled: true, .. })
            | Shape::Grids(Grids { rows: RowStyle { labelled: true, .. }, .. }) => {
                (vec!["puzzle".into(), "label".into()], Some(0))
            }
            _ => (vec!["puzzle".into()], Some(0)),
        };
        let puzzle = puzzle
            .is_none_or(|index| inherited[index] != "puzzle")
            .then(|| free_name("puzzle", &inherited));
        let appended = appended.iter().map(|name| free_name(name, &inherited)).collect();
        Self { inherited, puzzle, appended }
    }
}

/// The fields that an input hands on, for telling whether two inputs agree.
pub fn signature(shape: &Shape) -> String {
    match shape {
        Shape::Csv(csv) => format!("CSV {:?} {:?}", csv.names, csv.puzzle),
        Shape::Json(json) => format!("JSON {:?}", json.keys.iter().collect::<BTreeSet<_>>()),
        _ => "text".into(),
    }
}

/// The header's names, with one made up for each column that has none.
fn column_names(csv: &Csv) -> Vec<String> {
    let mut names = Vec::new();
    for (column, name) in csv.names.iter().enumerate() {
        let name = match name.as_str() {
            "" if csv.puzzle == Field::One(column) => free_name("puzzle", &csv.names),
            "" if csv.solution == Some(Field::One(column)) => free_name("solution", &csv.names),
            "" => format!("column_{}", column + 1),
            name => name.to_owned(),
        };
        names.push(free_name(&name, &names));
    }
    names
}

/// `name`, or else the first of `name_2`, `name_3` and so on that is not taken.
fn free_name(name: &str, taken: &[String]) -> String {
    let mut candidates =
        (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name}_{number}") });
    candidates.find(|candidate| !taken.contains(candidate)).unwrap_or_default()
}
