//! The functions that choose rows: `dedup`, `select` and `split`.

use ninefold::{SelectOptions, SplitGroup, SplitOptions};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::given::{Cells, Given};
use crate::interrupt;
use crate::keywords::{self, Whole, solving_threads};

/// Return a boolean array that is True for the rows to keep: the first of each set of duplicates.
///
/// Equivalent puzzles are duplicates too: those that relabelling, transposing, and reordering rows
/// and columns turn into one another without breaking the rules.
///
/// against: also drop every puzzle that occurs among these.
/// exact: match only identical puzzles. Sizes other than 4x4, 6x6 and 9x9 need it.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (puzzles, against=None, exact=false, *, rules=None, r#box=None, offset=0, threads=None))]
pub fn dedup<'py>(
    puzzles: &Bound<'py, PyAny>,
    against: Option<&Bound<'py, PyAny>>,
    exact: bool,
    rules: Option<&Bound<'py, PyAny>>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let py = puzzles.py();
    let given = Given::puzzles(puzzles, r#box, offset)?;
    let others = against
        .filter(|_| given.len() > 0)
        .map(|others| given.alike("against", others))
        .transpose()?;
    let useful_threads = solving_threads(&given) + others.as_ref().map_or(0, solving_threads);
    let bulk = keywords::bulk(rules, None, threads, useful_threads)?;
    let (puzzles, others) = (given.grids()?, others.as_ref().map(Given::grids).transpose()?);
    let kept = interrupt::run(py, bulk, |bulk| {
        bulk.any_size().dedup(puzzles.as_slice(), others.as_ref().map(Cells::as_slice), exact)
    })?;
    Ok(mask(py, given.len(), &kept))
}

/// Return a boolean array that is True for the rows that pass every filter.
///
/// clues: keep only puzzles with this many clues: a number, or a range such as "17-22", "17-" or "-22".
/// difficulty, technique, symmetry: as for `generate`. A puzzle without exactly one solution has no
///     rating, and so never passes `difficulty` or `technique`.
/// nested: as for `rate`.
/// n: keep a random sample of this many. If fewer pass the filters, all are kept, with a warning.
/// by: "grade" or "clues" takes a sample of `n` for each grade or each number of clues.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (
    puzzles, *, clues=None, difficulty=None, technique=None, symmetry=None, nested=false, n=None,
    by=None, seed=None, max_guesses=None, r#box=None, offset=0, threads=None
))]
pub fn select<'py>(
    puzzles: &Bound<'py, PyAny>,
    clues: Option<&Bound<'py, PyAny>>,
    difficulty: Option<&Bound<'py, PyAny>>,
    technique: Option<&Bound<'py, PyAny>>,
    symmetry: Option<&str>,
    nested: bool,
    n: Option<Whole>,
    by: Option<&str>,
    seed: Option<Whole>,
    max_guesses: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let py = puzzles.py();
    let mut options = SelectOptions::default();
    options.clues = keywords::parsed("clues", clues)?;
    options.symmetry = symmetry.map(keywords::symmetry).transpose()?;
    options.rating.difficulty = keywords::parsed("difficulty", difficulty)?;
    options.rating.techniques = keywords::parsed("technique", technique)?;
    options.rating.nested = nested;
    options.count = n.map(|n| keywords::natural("n", n)).transpose()?;
    options.by = by
        .map(|by| keywords::one_of("by", by, &["grade", "clues"], |name| name))
        .transpose()?
        .map(String::from);
    options.seed = keywords::seed(py, seed)?;
    let given = Given::puzzles(puzzles, r#box, offset)?;
    let is_rated = options.rating.is_selective() || by == Some("grade");
    let useful_threads = if is_rated { given.len() } else { solving_threads(&given) };
    let bulk = keywords::bulk(None, max_guesses, threads, useful_threads)?;
    let puzzles = given.grids()?;
    let kept =
        interrupt::run(py, bulk, |bulk| bulk.any_size().select(puzzles.as_slice(), options))?;
    Ok(mask(py, given.len(), &kept))
}

/// Return an int64 array with the part of each row, counted from 0, as the command chooses it.
///
/// Equivalent puzzles always land in the same part, so the shares are approximate. There is a
/// warning if they are far from those asked for. To split one of the parts again, change the seed.
///
/// shares: the share of each part. They need not add up to 1.
/// seed: a different seed gives a different split. The default is 0, so that calls agree.
/// group: "solution" also keeps together the puzzles whose solutions are equivalent.
/// exact: match only identical puzzles. Sizes other than 4x4, 6x6 and 9x9 need it.
///
/// See `help(ninefold)` for the forms of puzzles and for the other keywords.
#[pyfunction]
#[pyo3(signature = (
    puzzles, shares, seed=0, group="puzzle", *, exact=false, rules=None, r#box=None, offset=0, threads=None
))]
pub fn split<'py>(
    puzzles: &Bound<'py, PyAny>,
    shares: &Bound<'py, PyAny>,
    seed: Whole,
    group: &str,
    exact: bool,
    rules: Option<&Bound<'py, PyAny>>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
    threads: Option<Whole>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let py = puzzles.py();
    let shares =
        shares.try_iter().and_then(|shares| shares.map(|share| share?.extract()).collect());
    let shares: Vec<f64> = shares
        .map_err(|_| value_error("`shares` must have a number for each part, as [0.9, 0.1] has"))?;
    let mut options = SplitOptions::default();
    options.seed = keywords::natural("seed", seed)?;
    options.group = keywords::one_of("group", group, SplitGroup::ALL, SplitGroup::name)?;
    options.exact = exact;
    let given = Given::puzzles(puzzles, r#box, offset)?;
    let bulk = keywords::bulk(rules, None, threads, solving_threads(&given))?;
    let puzzles = given.grids()?;
    let parts = interrupt::run(py, bulk, |bulk| {
        bulk.any_size().split(puzzles.as_slice(), &shares, options)
    })?;
    Ok(PyArray1::from_iter(py, parts.into_iter().map(|part| part as i64)))
}

fn mask<'py>(py: Python<'py>, rows: usize, kept: &[usize]) -> Bound<'py, PyArray1<bool>> {
    let mut mask = vec![false; rows];
    kept.iter().for_each(|&row| mask[row] = true);
    PyArray1::from_vec(py, mask)
}
