//! The functions that search each puzzle: `solve`, `count`, `check` and `minimize`.

use ninefold::{AnySize, Goal, Verdict};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::given::{Cells, Given};
use crate::interrupt;
use crate::keywords::{self, Whole, solving_shares};
use crate::output::Output;

/// Return a solution of each puzzle, in the form in which the puzzles were given.
///
/// A puzzle without one gets a row of zeros, or None among strings; `check` tells why.
///
/// unique: also prove that the solution is the only one, and fail a puzzle with several.
/// smallest: return the lexicographically smallest solution.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (
    puzzles, *, unique=false, smallest=false, rules=None, max_guesses=None, r#box=None, offset=0, threads=None
))]
pub fn solve<'py>(
    puzzles: &Bound<'py, PyAny>,
    unique: bool,
    smallest: bool,
    rules: Option<&Bound<'py, PyAny>>,
    max_guesses: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = puzzles.py();
    let goal = match (unique, smallest) {
        (true, _) => Goal::Unique,
        (false, true) => Goal::Smallest,
        (false, false) => Goal::Any,
    };
    let given = Given::new("puzzles", puzzles, keywords::boxes(r#box)?, keywords::offset(offset)?)?;
    let bulk = keywords::bulk(rules, max_guesses, threads, solving_shares(&given))?;
    let puzzles = given.grids()?;
    let form = given.form();
    let mut output = Output::new(py, form, given.len())?;
    let rows = output.rows()?;
    interrupt::run(py, bulk, |bulk| {
        bulk.any_size().solve_into(puzzles.as_slice(), goal, rows, |row, solution| {
            form.write(row, solution.ok())
        })
    })?;
    output.finish()
}

/// Return the number of solutions of each puzzle, as an int64 array.
///
/// A search that goes over `max_guesses` gives -1.
///
/// limit: stop counting here; 0 for no limit.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (puzzles, limit=10000, *, rules=None, max_guesses=None, r#box=None, offset=0, threads=None))]
pub fn count<'py>(
    puzzles: &Bound<'py, PyAny>,
    limit: Whole,
    rules: Option<&Bound<'py, PyAny>>,
    max_guesses: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let py = puzzles.py();
    let limit = keywords::natural("limit", limit)?;
    let given = Given::new("puzzles", puzzles, keywords::boxes(r#box)?, keywords::offset(offset)?)?;
    let bulk = keywords::bulk(rules, max_guesses, threads, given.len())?;
    let puzzles = given.grids()?;
    let counts = interrupt::run(py, bulk, |bulk| bulk.any_size().count(puzzles.as_slice(), limit))?;
    Ok(PyArray1::from_iter(py, counts.iter().map(|count| count.map_or(-1, u64::cast_signed))))
}

/// Return the verdict of each puzzle, as an array of names.
///
/// A puzzle gets the first that applies: "conflict", "gave_up", "no_solution", "wrong_solution",
/// "multiple", "not_minimal" or "ok".
///
/// solutions: the stored solution of each puzzle. It is right if it obeys the rules and keeps the
///     givens. None, or a row of zeros, is wrong.
/// minimal: also demand that no clue can go.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (
    puzzles, solutions=None, *, minimal=false, rules=None, max_guesses=None, r#box=None, offset=0, threads=None
))]
pub fn check<'py>(
    puzzles: &Bound<'py, PyAny>,
    solutions: Option<&Bound<'py, PyAny>>,
    minimal: bool,
    rules: Option<&Bound<'py, PyAny>>,
    max_guesses: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = puzzles.py();
    let given = Given::new("puzzles", puzzles, keywords::boxes(r#box)?, keywords::offset(offset)?)?;
    let stored = solutions.map(|stored| given.partner("solutions", stored)).transpose()?;
    let shares = if minimal { given.len() } else { solving_shares(&given) };
    let bulk = keywords::bulk(rules, max_guesses, threads, shares)?;
    let puzzles = given.grids()?;
    let solutions = stored.as_ref().map(Given::solutions).transpose()?;
    let verdicts = interrupt::run(py, bulk, |bulk| {
        let check = if minimal { AnySize::check_minimal } else { AnySize::check };
        check(bulk.any_size(), puzzles.as_slice(), solutions.as_ref().map(Cells::as_slice))
    })?;

    let names: Vec<_> = Verdict::ALL.iter().map(|verdict| verdict.name()).collect();
    let index_of =
        |verdict| Verdict::ALL.iter().take_while(|&other| other != verdict).count() as u8;
    let indices = PyArray1::from_iter(py, verdicts.iter().map(index_of));
    py.import("numpy")?.call_method1("array", (names,))?.get_item(indices)
}

/// Return each puzzle with clues removed until none can go, in the form in which it was given.
///
/// A puzzle without exactly one solution gets a row of zeros, or None among strings. Above 16x16 a
/// result may not be minimal, and then there is a warning.
///
/// seed: fixes the order in which clues are tried.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (puzzles, *, seed=None, rules=None, max_guesses=None, r#box=None, offset=0, threads=None))]
pub fn minimize<'py>(
    puzzles: &Bound<'py, PyAny>,
    seed: Option<Whole>,
    rules: Option<&Bound<'py, PyAny>>,
    max_guesses: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = puzzles.py();
    let seed = keywords::seed(py, seed)?;
    let given = Given::new("puzzles", puzzles, keywords::boxes(r#box)?, keywords::offset(offset)?)?;
    let bulk = keywords::bulk(rules, max_guesses, threads, given.len())?;
    let puzzles = given.grids()?;
    let mut output = Output::new(py, given.form(), given.len())?;
    let mut writer = output.writer()?;
    interrupt::run(py, bulk, |bulk| {
        let (minimal, verdicts) = bulk.any_size().minimize(puzzles.as_slice(), seed)?;
        for (puzzle, verdict) in minimal.iter().zip(verdicts) {
            writer.push((verdict == Verdict::Ok).then_some(puzzle));
        }
        Ok(())
    })?;
    output.finish()
}
