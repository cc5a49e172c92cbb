//! `score`.

use ninefold::{Accuracy, AnswerOutcome, AnswerScore};
use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::value_error;
use crate::given::Given;
use crate::interrupt;
use crate::keywords::{self, Whole, solving_threads};
use crate::lists::as_plain;
use crate::output::names;
use crate::predictions::Predictions;

/// Score one prediction for each puzzle, and return a dict like that of `ninefold score --json`.
///
/// Any valid solution is "solved". A wrong grid is compared with the smallest solution. A row with
/// a value out of range, a text without a grid, or None is "unreadable", and has no cell right. A
/// row of another type or shape raises ValueError. In a text the last complete grid counts. A
/// puzzle without a solution is "skipped", and does not count towards "accuracy", "cell_accuracy"
/// and "blank_accuracy". These run from 0 to 1, and are None if no puzzle could be scored.
///
/// by: a label for each puzzle. "groups" then maps each label, as a string, to the same measures.
/// each: return a dict of arrays instead, with a row for each puzzle: "outcome" ("solved", "wrong",
///     "unreadable" or "skipped"), "cells_right" and "blanks_right". A skipped row has 0 for both.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (
    puzzles, predictions, *, by=None, each=false, rules=None, max_guesses=None, r#box=None, offset=0, threads=None
))]
pub fn score<'py>(
    puzzles: &Bound<'py, PyAny>,
    predictions: &Bound<'py, PyAny>,
    by: Option<&Bound<'py, PyAny>>,
    each: bool,
    rules: Option<&Bound<'py, PyAny>>,
    max_guesses: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyDict>> {
    let py = puzzles.py();
    if each && by.is_some() {
        return Err(value_error(
            "`by` cannot be used with `each=True`, which returns a row for each puzzle",
        ));
    }
    let given = Given::puzzles(puzzles, r#box, offset)?;
    let puzzles = given.grids()?;
    let predictions = Predictions::read(&given, predictions)?;
    let labels = by.map(|by| labels(by, &given)).transpose()?.unwrap_or_default();
    let bulk = keywords::bulk(rules, max_guesses, threads, solving_threads(&given))?;
    if each {
        let scores = interrupt::run(py, bulk, |bulk| {
            bulk.any_size().score_each(puzzles.as_slice(), &predictions.rows())
        })?;
        return columns(py, &scores);
    }
    let (total, groups) = interrupt::run(py, bulk, |bulk| {
        bulk.any_size()
            .score_by(puzzles.as_slice(), &predictions.rows(), |puzzle| labels.get(puzzle))
    })?;

    let by_label = PyDict::new(py);
    for (label, accuracy) in groups {
        by_label.set_item(label, measures(py, &accuracy)?)?;
    }
    let whole = measures(py, &total)?;
    whole.set_item("groups", by_label)?;
    Ok(whole)
}

fn columns<'py>(py: Python<'py>, scores: &[AnswerScore]) -> PyResult<Bound<'py, PyDict>> {
    let counts = |count: fn(&AnswerScore) -> u16| {
        PyArray1::from_iter(py, scores.iter().map(count).map(i64::from))
    };
    let outcomes = scores.iter().map(|score| score.outcome);
    let columns = PyDict::new(py);
    columns.set_item("outcome", names(py, AnswerOutcome::ALL, AnswerOutcome::name, outcomes)?)?;
    columns.set_item("cells_right", counts(|score| score.cells_right))?;
    columns.set_item("blanks_right", counts(|score| score.blanks_right))?;
    Ok(columns)
}

fn labels(by: &Bound<'_, PyAny>, puzzles: &Given<'_>) -> PyResult<Vec<String>> {
    if by.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("by: expected a label for each puzzle, found one string"));
    }
    // The items of a tensor are tensors, which do not print as their values.
    let by = as_plain(by)?;
    let labels = by.try_iter()?.map(|label| Ok(label?.str()?.to_string()));
    let labels = labels.collect::<PyResult<Vec<_>>>()?;
    puzzles.expect_as_many("by", labels.len())?;
    Ok(labels)
}

fn measures<'py>(py: Python<'py>, accuracy: &Accuracy) -> PyResult<Bound<'py, PyDict>> {
    let measures = PyDict::new(py);
    measures.set_item("records", accuracy.records)?;
    measures.set_item("solved", accuracy.solved)?;
    measures.set_item("unreadable", accuracy.unreadable)?;
    measures.set_item("skipped", accuracy.skipped)?;
    measures.set_item("accuracy", accuracy.of_puzzles())?;
    measures.set_item("cell_accuracy", accuracy.of_cells())?;
    measures.set_item("blank_accuracy", accuracy.of_blanks())?;
    Ok(measures)
}
