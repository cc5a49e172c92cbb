//! `rate` and `explain`.

use ninefold::rating::{Explanation, Rating, Score};
use ninefold::{Cell, Digit, ExplainOptions, Grid};
use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::errors::value_error;
use crate::given::{Cells, Given};
use crate::interrupt;
use crate::keywords::{self, Whole};

/// Return the Sudoku Explainer rating (ER) of each puzzle, as a float64 array.
///
/// It is NaN for a puzzle without exactly one solution, and infinity for one that needs `nested`.
/// The grades are easy up to 1.5, medium to 2.5, hard to 4.4, expert to 7.5, and extreme above.
///
/// nested: also rate the very hardest puzzles, which need nested chains. Each can take seconds.
/// details: return a dict of arrays instead: "rating", "grade", "technique" (that of the hardest
///     step), "ep" (the hardest step up to the first digit placed) and "ed" (the first step). A
///     puzzle without exactly one solution has an empty grade and technique.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (puzzles, nested=false, details=false, *, max_guesses=None, offset=0, threads=None))]
pub fn rate<'py>(
    puzzles: &Bound<'py, PyAny>,
    nested: bool,
    details: bool,
    max_guesses: Option<Whole>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = puzzles.py();
    let given = Given::puzzles(puzzles, None, offset)?;
    let bulk = keywords::bulk(None, max_guesses, threads, given.len())?;
    let cells = given.grids()?;
    let puzzles = classic(&given, &cells)?;
    let ratings = interrupt::run(py, bulk, |bulk| match nested {
        true => bulk.rate_nested(puzzles),
        false => bulk.rate(puzzles),
    })?;
    let scores = |of: fn(&Rating) -> Option<Score>| {
        let number = |rating: Rating| of(&rating).map_or(f64::INFINITY, Score::to_f64);
        PyArray1::from_iter(py, ratings.iter().map(|rating| rating.map_or(f64::NAN, number)))
    };
    if !details {
        return Ok(scores(Rating::er).into_any());
    }
    let names = |of: fn(Rating) -> &'static str| {
        let names = ratings.iter().map(|rating| PyString::intern(py, rating.map_or("", of)));
        py.import("numpy")?.call_method1("array", (PyList::new(py, names)?, "str"))
    };
    let columns = PyDict::new(py);
    columns.set_item("rating", scores(Rating::er))?;
    columns.set_item("grade", names(|rating| rating.grade().name())?)?;
    columns.set_item("technique", names(|rating| rating.technique().name())?)?;
    columns.set_item("ep", scores(Rating::ep))?;
    columns.set_item("ed", scores(Rating::ed))?;
    Ok(columns.into_any())
}

/// Return the steps by which `rate` solves each puzzle, or None for one without exactly one solution.
///
/// A step is a dict. "technique" and "score" say what it is, and "text" why it holds. "place",
/// "remove" and "pattern" are lists of [row, column, digit], from 1: the digit that it places, the
/// candidates that it removes, and the candidates that its reasoning uses.
///
/// steps: stop after this many, so that 1 gives a hint.
/// nested: also finish the very hardest puzzles. Without it, their steps end where nested chains are needed.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (puzzles, steps=None, *, nested=false, max_guesses=None, offset=0, threads=None))]
pub fn explain<'py>(
    puzzles: &Bound<'py, PyAny>,
    steps: Option<Whole>,
    nested: bool,
    max_guesses: Option<Whole>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Vec<Option<Bound<'py, PyList>>>> {
    let py = puzzles.py();
    let mut options = ExplainOptions::default();
    options.steps = steps.map(|most| keywords::size("steps", most)).transpose()?;
    options.nested = nested;
    let given = Given::puzzles(puzzles, None, offset)?;
    let bulk = keywords::bulk(None, max_guesses, threads, given.len())?;
    let cells = given.grids()?;
    let puzzles = classic(&given, &cells)?;
    let explanations = interrupt::run(py, bulk, |bulk| bulk.explain(puzzles, options))?;
    let lists = explanations.into_iter().map(|explanation| {
        py.check_signals()?;
        explanation.ok().map(|explanation| list_of_steps(py, &explanation)).transpose()
    });
    lists.collect()
}

fn classic<'a>(given: &Given<'_>, cells: &'a Cells<'_>) -> PyResult<&'a [Grid]> {
    cells.as_slice().as_classic().ok_or_else(|| {
        value_error(format_args!("ratings exist only at 9x9, not at {}", given.form().shape))
    })
}

fn list_of_steps<'py>(py: Python<'py>, explanation: &Explanation) -> PyResult<Bound<'py, PyList>> {
    let triples = |candidates: &[(Cell, Digit)]| {
        let triple = |&(cell, digit): &(Cell, Digit)| {
            [cell.row() + 1, cell.column() + 1, usize::from(digit.get())]
        };
        PyList::new(py, candidates.iter().map(triple))
    };
    let list = PyList::empty(py);
    for step in explanation.steps() {
        let members = PyDict::new(py);
        members.set_item(intern!(py, "technique"), PyString::intern(py, step.technique.name()))?;
        members.set_item(intern!(py, "score"), step.score.to_f64())?;
        members.set_item(intern!(py, "place"), triples(step.place)?)?;
        members.set_item(intern!(py, "remove"), triples(step.remove)?)?;
        members.set_item(intern!(py, "pattern"), triples(step.pattern)?)?;
        members.set_item(intern!(py, "text"), step.text)?;
        list.append(members)?;
    }
    Ok(list)
}
