//! `score`.

use ninefold::Accuracy;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::given::Given;
use crate::interrupt;
use crate::keywords::{self, Whole, solving_shares};

/// Measure one prediction for each puzzle, and return a dict with the keys of `score --json`.
///
/// Any valid completion is "solved". Another grid is compared with the smallest solution. A row with
/// a value out of range, a text without a grid, or None is "unreadable", and has no cell right. Of
/// several grids in a text the last counts. A puzzle without a solution is "skipped", and is in no
/// share. The shares "accuracy", "cell_accuracy" and "blank_accuracy" run from 0 to 1, and a share of
/// nothing is None.
///
/// by: a label for each puzzle. "groups" then maps each label, as a string, to the same measures.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (
    puzzles, predictions, *, by=None, rules=None, max_guesses=None, r#box=None, offset=0, threads=None
))]
pub fn score<'py>(
    puzzles: &Bound<'py, PyAny>,
    predictions: &Bound<'py, PyAny>,
    by: Option<&Bound<'py, PyAny>>,
    rules: Option<&Bound<'py, PyAny>>,
    max_guesses: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyDict>> {
    let py = puzzles.py();
    let given = Given::new("puzzles", puzzles, keywords::boxes(r#box)?, keywords::offset(offset)?)?;
    let predictions = given.partner("predictions", predictions)?.predictions()?;
    let labels = by.map(|by| labels(by, &given)).transpose()?.unwrap_or_default();
    let bulk = keywords::bulk(rules, max_guesses, threads, solving_shares(&given))?;
    let puzzles = given.grids()?;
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

fn labels(by: &Bound<'_, PyAny>, puzzles: &Given<'_>) -> PyResult<Vec<String>> {
    if by.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("by: expected a label for each puzzle, found one string"));
    }
    // The items of a tensor are tensors, which do not print as their values.
    let by = if by.hasattr("tolist")? { by.call_method0("tolist")? } else { by.clone() };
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
