//! The functions that transform grids: `canonical` and `augment`.

use ninefold::AugmentOptions;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::given::{Cells, Given};
use crate::interrupt;
use crate::keywords::{self, Whole, solving_threads};
use crate::output::Output;

/// Return the canonical (minlex) form of each grid, in the form in which the grids were given.
///
/// Two grids have the same canonical form if and only if they are equivalent. It exists at 4x4, 6x6 and 9x9.
///
/// rules: with any variant rule, the form is the smallest rotation or reflection, with relabelling.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (puzzles, *, rules=None, r#box=None, offset=0, threads=None))]
pub fn canonical<'py>(
    puzzles: &Bound<'py, PyAny>,
    rules: Option<&Bound<'py, PyAny>>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = puzzles.py();
    let given = Given::puzzles(puzzles, r#box, offset)?;
    let bulk = keywords::bulk(rules, None, threads, solving_threads(&given))?;
    let puzzles = given.grids()?;
    let forms = interrupt::run(py, bulk, |bulk| bulk.any_size().canonical(puzzles.as_slice()))?;
    Output::of(py, given.form(), &forms)
}

/// Return a random equivalent of each puzzle, in the form in which the puzzles were given.
///
/// solutions: if given, return the pair (puzzles, solutions), transformed in the same way.
/// copies: how many to make of each puzzle. The copies of a puzzle are consecutive rows.
/// keep_original: put each puzzle itself before its copies.
/// rules: with any variant rule, only rotations, reflections and relabelling are used.
///
/// A small batch starts no thread, so this can run in a training loop.
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (
    puzzles, solutions=None, *, seed=None, copies=1, keep_original=false, rules=None, r#box=None, offset=0,
    threads=None
))]
pub fn augment<'py>(
    puzzles: &Bound<'py, PyAny>,
    solutions: Option<&Bound<'py, PyAny>>,
    seed: Option<Whole>,
    copies: Whole,
    keep_original: bool,
    rules: Option<&Bound<'py, PyAny>>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = puzzles.py();
    let copies = keywords::size("copies", copies)?;
    let mut options = AugmentOptions::default();
    options.seed = keywords::seed(py, seed)?;
    options.copies = copies as u64;
    options.keep_original = keep_original;
    let given = Given::puzzles(puzzles, r#box, offset)?;
    let stored = solutions.map(|stored| given.partner("solutions", stored)).transpose()?;
    let bulk = keywords::bulk(rules, None, threads, given.len())?;
    let puzzles = given.grids()?;
    let solutions = stored.as_ref().map(Given::grids).transpose()?;

    let rows = given.len().saturating_mul(copies + usize::from(keep_original));
    let mut puzzle_output = Output::new(py, given.form(), rows)?;
    let mut solution_output =
        stored.as_ref().map(|stored| Output::new(py, stored.form(), rows)).transpose()?;
    let mut puzzle_writer = puzzle_output.writer()?;
    let mut solution_writer = solution_output.as_mut().map(Output::writer).transpose()?;
    interrupt::run_cheap(py, bulk, rows, |bulk| {
        bulk.any_size().augment_each(
            puzzles.as_slice(),
            solutions.as_ref().map(Cells::as_slice),
            options,
            |puzzle, solution| {
                puzzle_writer.push(Some(puzzle));
                if let Some(writer) = &mut solution_writer {
                    writer.push(solution);
                }
            },
        )
    })?;
    match solution_output {
        Some(solutions) => (puzzle_output.finish()?, solutions.finish()?).into_bound_py_any(py),
        None => puzzle_output.finish(),
    }
}
