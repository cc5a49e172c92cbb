//! What `score` prints: a table for a person, or JSON.

use std::collections::HashSet;

use console::{measure_text_width, truncate_str};
use ninefold::rating::Grade;
use ninefold::{Accuracy, Scoreboard};
use serde_json::{Value, json};

use crate::histogram::percent;
use crate::words::number;

/// The groups, with grades from the easiest and numbers from the lowest.
pub fn groups(board: &Scoreboard) -> Vec<(&String, &Accuracy)> {
    let rank = |value: &str| {
        let grade = Grade::ALL.iter().position(|grade| grade.name() == value);
        grade.map(|grade| grade as f64).or(value.parse().ok()).unwrap_or(f64::INFINITY)
    };
    let mut groups: Vec<_> = board.groups.iter().collect();
    groups.sort_by(|(first, _), (second, _)| rank(first).total_cmp(&rank(second)));
    groups
}

pub fn as_json(board: &Scoreboard) -> String {
    let object = |accuracy: &Accuracy| {
        let mut object = json!({
            "records": accuracy.records,
            "solved": accuracy.solved,
            "unreadable": accuracy.unreadable,
            "skipped": accuracy.skipped,
            "accuracy": accuracy.of_puzzles(),
            "cell_accuracy": accuracy.of_cells(),
            "blank_accuracy": accuracy.of_blanks(),
        });
        if board.is_keyed {
            object["attempts"] = accuracy.attempts.into();
            object["any_solved"] = accuracy.any_solved().into();
        }
        object
    };
    let mut whole = object(&board.total);
    let groups = groups(board).into_iter().map(|(value, accuracy)| (value, object(accuracy)));
    let column = board.summary.inputs().first().and_then(|input| input.solution_column.clone());
    whole["prediction_column"] = column.into();
    whole["groups"] = Value::from_iter(groups);
    format!("{whole:#}\n")
}

/// The names of the figures in a row.
pub fn columns(board: &Scoreboard) -> Vec<&'static str> {
    let all = ["Records", "Solved", "Unreadable", "Skipped", "Any", "Puzzles", "Cells", "Blanks"];
    all.into_iter().filter(|&name| name != "Any" || board.is_keyed).collect()
}

pub fn figures(board: &Scoreboard, accuracy: &Accuracy) -> Vec<String> {
    let counts = [accuracy.records, accuracy.solved, accuracy.unreadable, accuracy.skipped];
    let any = board.is_keyed.then(|| accuracy.any_solved());
    let shares =
        any.into_iter().chain([accuracy.of_puzzles(), accuracy.of_cells(), accuracy.of_blanks()]);
    let shares = shares.map(|share| share.map_or("-".into(), percent));
    counts.map(number).into_iter().chain(shares).collect()
}

pub fn as_table(board: &Scoreboard) -> String {
    /// With it, a row stays within 80 columns.
    const LABEL_WIDTH: usize = 14;
    let (values, accuracies): (Vec<_>, Vec<_>) = groups(board).into_iter().unzip();
    let mut rows: Vec<(String, Vec<String>)> =
        vec![(String::new(), columns(board).into_iter().map(String::from).collect())];
    let of_groups = accuracies.into_iter().map(|accuracy| figures(board, accuracy));
    rows.extend(labels(&values, LABEL_WIDTH).into_iter().zip(of_groups));
    rows.push((TOTAL.into(), figures(board, &board.total)));

    let label_width = rows.iter().map(|(label, _)| measure_text_width(label)).max().unwrap_or(0);
    let width = |column: usize| rows.iter().map(|(_, cells)| cells[column].len()).max();
    let widths: Vec<usize> = (0..rows[0].1.len()).filter_map(width).collect();
    let line = |(label, cells): &(String, Vec<String>)| {
        let padding = " ".repeat(label_width - measure_text_width(label));
        let cells = cells.iter().zip(&widths).map(|(cell, width)| format!("  {cell:>width$}"));
        format!("{label}{padding}{}\n", cells.collect::<String>())
    };
    rows.iter().map(line).collect()
}

pub const TOTAL: &str = "All";

/// How the values of the groups are shown. Long ones are cut to a width, but not if two would
/// then look alike.
pub fn labels(values: &[&String], width: usize) -> Vec<String> {
    const EMPTY: &str = "(empty)";
    let whole = values.iter().map(|value| match value.as_str() {
        "" => EMPTY.into(),
        TOTAL | EMPTY => format!("{value:?}"),
        _ if value.contains(char::is_control) || value.trim() != *value => format!("{value:?}"),
        _ => value.to_string(),
    });
    let whole: Vec<String> = whole.collect();
    let cut: Vec<String> =
        whole.iter().map(|label| truncate_str(label, width, "~").into_owned()).collect();
    if cut.iter().collect::<HashSet<_>>().len() == cut.len() { cut } else { whole }
}
