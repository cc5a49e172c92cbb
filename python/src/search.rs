//! The functions that search each puzzle: `solve`, `count`, `check` and `minimize`.

use ninefold::{CheckDemands, Goal, Verdict};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::errors::row_error;
use crate::given::{Cells, Given};
use crate::interrupt;
use crate::keywords::{self, Whole, solving_threads};
use crate::output::{Output, names};

/// Return a solution of each puzzle, in the form in which the puzzles were given.
///
/// A puzzle that cannot be solved gives a row of zeros, or None in a list of strings. `check` says why.
///
/// unique: also prove that the solution is the only one, and fail a puzzle with several.
/// smallest: return the lexicographically smallest solution.
/// errors: "raise" raises ValueError for the first puzzle that fails. The default, "coerce", returns
///     zeros or None for it. Beware that a row of zeros is itself a valid puzzle.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (
    puzzles, *, unique=false, smallest=false, errors="coerce", rules=None, max_guesses=None, r#box=None, offset=0, threads=None
))]
pub fn solve<'py>(
    puzzles: &Bound<'py, PyAny>,
    unique: bool,
    smallest: bool,
    errors: &str,
    rules: Option<&Bound<'py, PyAny>>,
    max_guesses: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = puzzles.py();
    let raises = keywords::raises(errors)?;
    let goal = match (unique, smallest) {
        (true, _) => Goal::Unique,
        (false, true) => Goal::Smallest,
        (false, false) => Goal::Any,
    };
    let given = Given::puzzles(puzzles, r#box, offset)?;
    let bulk = keywords::bulk(rules, max_guesses, threads, solving_threads(&given))?;
    let puzzles = given.grids()?;
    let form = given.form();
    let mut output = Output::new(py, form, given.len())?;
    let rows = output.rows()?;
    let failure = interrupt::run(py, bulk, |bulk| {
        let (bulk, puzzles) = (bulk.any_size(), puzzles.as_slice());
        bulk.solve_into(puzzles, goal, rows, |row, solution| form.write(row, solution.ok()))?;
        let failed = || rows.chunks_exact(form.shape.cells()).position(|row| row[0] == 0);
        let Some(row) = raises.then(failed).flatten() else { return Ok(None) };
        // The rows have no room for verdicts, so that one puzzle is solved again.
        Ok(Some((row, bulk.solve(puzzles.range(row..row + 1), goal)?.1[0])))
    })?;
    raise_for(failure)?;
    output.finish()
}

/// Return the number of solutions of each puzzle, as an int64 array.
///
/// A search that goes over `max_guesses` gives -1.
///
/// limit: stop counting at this many solutions; 0 for no limit.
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
    let given = Given::puzzles(puzzles, r#box, offset)?;
    let bulk = keywords::bulk(rules, max_guesses, threads, given.len())?;
    let puzzles = given.grids()?;
    let counts = interrupt::run(py, bulk, |bulk| bulk.any_size().count(puzzles.as_slice(), limit))?;
    Ok(PyArray1::from_iter(py, counts.iter().map(|count| count.map_or(-1, u64::cast_signed))))
}

/// Return the verdict of each puzzle, as an array of names.
///
/// A puzzle gets the first verdict that applies: "conflict", "gave_up", "no_solution", "wrong_solution",
/// "multiple", "not_minimal" or "ok".
///
/// solutions: the stored solution of each puzzle. It is right if it obeys the rules and keeps the
///     givens. None, or a row of zeros, is wrong.
/// minimal: also require minimal puzzles, from which no clue can be removed.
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
    let given = Given::puzzles(puzzles, r#box, offset)?;
    let stored = solutions.map(|stored| given.partner("solutions", stored)).transpose()?;
    let mut demands = CheckDemands::default();
    demands.minimal = minimal;
    let useful_threads = if minimal { given.len() } else { solving_threads(&given) };
    let bulk = keywords::bulk(rules, max_guesses, threads, useful_threads)?;
    let puzzles = given.grids()?;
    let solutions = stored.as_ref().map(Given::solutions).transpose()?;
    let verdicts = interrupt::run(py, bulk, |bulk| {
        bulk.any_size().check(puzzles.as_slice(), solutions.as_ref().map(Cells::as_slice), demands)
    })?;
    names(py, Verdict::ALL, Verdict::name, verdicts)
}

/// Return each puzzle without the clues that it does not need, in the form in which it was given.
///
/// A puzzle without exactly one solution gives a row of zeros, or None in a list of strings. Above
/// 16x16 a result may not be minimal, and then there is a warning.
///
/// seed: sets the random order in which clues are removed.
/// errors: "raise" raises ValueError for the first puzzle that fails. The default, "coerce", returns
///     zeros or None for it. Beware that a row of zeros is itself a valid puzzle.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (puzzles, *, seed=None, errors="coerce", rules=None, max_guesses=None, r#box=None, offset=0, threads=None))]
pub fn minimize<'py>(
    puzzles: &Bound<'py, PyAny>,
    seed: Option<Whole>,
    errors: &str,
    rules: Option<&Bound<'py, PyAny>>,
    max_guesses: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = puzzles.py();
    let seed = keywords::seed(py, seed)?;
    let raises = keywords::raises(errors)?;
    let given = Given::puzzles(puzzles, r#box, offset)?;
    let bulk = keywords::bulk(rules, max_guesses, threads, given.len())?;
    let puzzles = given.grids()?;
    let mut output = Output::new(py, given.form(), given.len())?;
    let mut writer = output.writer()?;
    let failure = interrupt::run(py, bulk, |bulk| {
        let (minimal, verdicts) = bulk.any_size().minimize(puzzles.as_slice(), seed)?;
        for (puzzle, &verdict) in minimal.iter().zip(&verdicts) {
            writer.push((verdict == Verdict::Ok).then_some(puzzle));
        }
        Ok(verdicts.into_iter().enumerate().find(|&(_, verdict)| verdict != Verdict::Ok))
    })?;
    raise_for(failure.filter(|_| raises))?;
    output.finish()
}

fn raise_for(failure: Option<(usize, Verdict)>) -> PyResult<()> {
    failure.map_or(Ok(()), |(row, verdict)| {
        Err(row_error("puzzles", row, format_args!("the puzzle fails with the verdict {verdict}")))
    })
}
