//! `generate`.

use ninefold::GenerateOptions;
use pyo3::prelude::*;

use crate::form::Form;
use crate::interrupt;
use crate::keywords::{self, Whole};
use crate::output::Output;

/// Return (puzzles, solutions): `n` random puzzles with one solution each.
///
/// Both are uint8 arrays of shape (n, size * size). The puzzles are minimal unless `clues` is given or
/// the size is above 16, and the same seed gives the same puzzles as the command does.
///
/// size: the number of rows in a grid, from 4 to 25. The default is that of `box`, or else 9.
/// clues: stop removing clues when this many are left. A puzzle has more if no further clue can be
///     removed.
/// max_clues: keep only puzzles with at most this many clues.
/// difficulty: keep only puzzles of a grade ("easy", "medium", "hard", "expert" or "extreme"), of a
///     list of grades, or in a range of ratings such as "2.6-4.4".
/// technique: keep only puzzles that are solved with this technique, such as "x-wing", or any of a list.
/// symmetry: make the pattern of clues symmetric: "rotate180", "rotate90", "mirror" or "diagonal".
/// max_draws: raise ValueError when this many random puzzles in a row are rejected. The default
///     is 250,000, and lower with `rules` or above 9x9.
///
/// See `help(ninefold)` for the other keywords.
#[pyfunction]
#[pyo3(signature = (
    n, *, seed=None, clues=None, max_clues=None, difficulty=None, technique=None, symmetry=None,
    max_draws=None, rules=None, size=None, r#box=None, offset=0, threads=None
))]
pub fn generate<'py>(
    py: Python<'py>,
    n: Whole,
    seed: Option<Whole>,
    clues: Option<Whole>,
    max_clues: Option<Whole>,
    difficulty: Option<&Bound<'py, PyAny>>,
    technique: Option<&Bound<'py, PyAny>>,
    symmetry: Option<&str>,
    max_draws: Option<Whole>,
    rules: Option<&Bound<'py, PyAny>>,
    size: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let count = keywords::size("n", n)?;
    let shape = keywords::shape(size, r#box)?.unwrap_or_default();
    let form = Form::flat(shape, keywords::offset(offset, shape)?);
    let clue_count = |keyword, clues| {
        keywords::at_most(keyword, clues, shape.cells() as u64).map(|clues| clues as usize)
    };
    let mut options = GenerateOptions::default();
    options.count = count as u64;
    options.seed = keywords::seed(py, seed)?;
    options.clues = clue_count("clues", clues.unwrap_or(0))?;
    options.max_clues = max_clues.map(|most| clue_count("max_clues", most)).transpose()?;
    options.difficulty = keywords::parsed("difficulty", difficulty)?;
    options.techniques = keywords::parsed("technique", technique)?;
    options.symmetry = symmetry.map(keywords::symmetry).transpose()?;
    options.max_draws = max_draws.map(|most| keywords::natural("max_draws", most)).transpose()?;
    let keeps_every_draw = max_clues.is_none() && difficulty.is_none() && technique.is_none();
    let useful_threads = if keeps_every_draw { count } else { usize::MAX };
    let bulk = keywords::bulk(rules, None, threads, useful_threads)?;

    let mut puzzle_output = Output::new(py, form, count)?;
    let mut solution_output = Output::new(py, form, count)?;
    let mut puzzle_writer = puzzle_output.writer()?;
    let mut solution_writer = solution_output.writer()?;
    interrupt::run(py, bulk, |bulk| {
        let (puzzles, solutions) = bulk.any_size().generate(shape, options)?;
        puzzles.iter().for_each(|puzzle| puzzle_writer.push(Some(puzzle)));
        solutions.iter().for_each(|solution| solution_writer.push(Some(solution)));
        Ok(())
    })?;
    Ok((puzzle_output.finish()?, solution_output.finish()?))
}
