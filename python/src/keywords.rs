//! Keywords, checked and turned into the library's settings.

use std::fmt::Display;
use std::str::FromStr;

use ninefold::{Bulk, ClueSymmetry, Rule, Rules, Settings, Shape, thread_count};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::errors::value_error;
use crate::given::Given;

/// A whole number as the caller gave it. It is wide and signed so that one out of range is a
/// `ValueError` that names its keyword.
pub type Whole = i128;

pub fn at_most(keyword: &str, value: Whole, most: u64) -> PyResult<u64> {
    let checked = u64::try_from(value).ok().filter(|&value| value <= most);
    checked.ok_or_else(|| {
        let bound = if value < 0 { "at least 0".into() } else { format!("at most {most}") };
        value_error(format_args!("`{keyword}` must be {bound}, not {value}"))
    })
}

pub fn natural(keyword: &str, value: Whole) -> PyResult<u64> {
    at_most(keyword, value, u64::MAX)
}

pub fn size(keyword: &str, value: Whole) -> PyResult<usize> {
    Ok(at_most(keyword, value, isize::MAX as u64)? as usize)
}

pub fn offset(value: Whole, shape: Shape) -> PyResult<u8> {
    // The highest digit must still fit in a byte.
    Ok(at_most("offset", value, u64::from(u8::MAX) - shape.size() as u64)? as u8)
}

/// The shape with a box that is given as `(rows, columns)` or as `"RxC"`.
pub fn boxes(given: Option<&Bound<'_, PyAny>>) -> PyResult<Option<Shape>> {
    let Some(given) = given else { return Ok(None) };
    let text = as_flag(given)?;
    let shape = || {
        let (rows, columns) = text.split_once(['x', 'X', ','])?;
        Shape::of_box(rows.trim().parse().ok()?, columns.trim().parse().ok()?)
    };
    shape().map(Some).ok_or_else(|| {
        value_error(format_args!(
            "`box` must be rows and columns such as (2, 3), each at least 2 with at most 25 cells in a box, not {given}"
        ))
    })
}

/// The shape that `size` and `box` ask for, if they do.
pub fn shape(size: Option<Whole>, given_box: Option<&Bound<'_, PyAny>>) -> PyResult<Option<Shape>> {
    let boxed = boxes(given_box)?;
    let Some(size) = size else { return Ok(boxed) };
    let sized = usize::try_from(size).ok().and_then(Shape::of_size).ok_or_else(|| {
        value_error(format_args!("`size` must be from 4 to 25 and not prime, not {size}"))
    })?;
    match boxed {
        Some(boxed) if boxed.size() != sized.size() => Err(value_error(format_args!(
            "`box` belongs to a {boxed} grid, but `size` says {sized}"
        ))),
        _ => Ok(boxed.or(Some(sized))),
    }
}

/// The seed that was given, or else one from the system. A generator kept in this process would
/// give every forked worker the same seeds.
pub fn seed(py: Python<'_>, given: Option<Whole>) -> PyResult<u64> {
    static URANDOM: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    match given {
        Some(seed) => natural("seed", seed),
        None => {
            Ok(u64::from_le_bytes(URANDOM.import(py, "os", "urandom")?.call1((8,))?.extract()?))
        }
    }
}

/// Looks up a value by its name.
pub fn one_of<T: Copy>(
    keyword: &str,
    given: &str,
    values: &[T],
    name: fn(T) -> &'static str,
) -> PyResult<T> {
    values.iter().copied().find(|&value| name(value) == given).ok_or_else(|| {
        let names = values.iter().copied().map(name).collect::<Vec<_>>().join(", ");
        value_error(format_args!("`{keyword}` must be one of {names}, not {given:?}"))
    })
}

/// A value, or the items of an iterable, as a flag would spell it: separated by commas.
fn as_flag(given: &Bound<'_, PyAny>) -> PyResult<String> {
    match given.try_iter() {
        Ok(items) if !given.is_instance_of::<PyString>() => {
            let items = items.map(|item| Ok(item?.to_string()));
            Ok(items.collect::<PyResult<Vec<_>>>()?.join(","))
        }
        _ => Ok(given.to_string()),
    }
}

/// Parses a keyword, if it is given, in the same way as the flag of that name.
pub fn parsed<T: FromStr<Err: Display>>(
    keyword: &str,
    given: Option<&Bound<'_, PyAny>>,
) -> PyResult<Option<T>> {
    let parse = |given| {
        as_flag(given)?.parse().map_err(|error| value_error(format_args!("`{keyword}`: {error}")))
    };
    given.map(parse).transpose()
}

/// Whether the keyword `errors` asks for an exception in the place of a failed row.
pub fn raises(errors: &str) -> PyResult<bool> {
    Ok(one_of("errors", errors, &["coerce", "raise"], |name| name)? == "raise")
}

pub fn symmetry(given: &str) -> PyResult<ClueSymmetry> {
    one_of("symmetry", given, ClueSymmetry::ALL, ClueSymmetry::name)
}

fn rules(given: &Bound<'_, PyAny>) -> PyResult<Rules> {
    let names = as_flag(given)?;
    let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
    names.map(|name| one_of("rules", name, Rule::ALL, Rule::name)).collect()
}

/// The `Bulk` that runs a call. `useful_threads` is how many threads the work could keep busy, so
/// that a small call on a large machine does not spend its time starting threads.
pub fn bulk(
    given_rules: Option<&Bound<'_, PyAny>>,
    max_guesses: Option<Whole>,
    threads: Option<Whole>,
    useful_threads: usize,
) -> PyResult<Bulk> {
    let mut settings = Settings::default();
    settings.rules = given_rules.map(rules).transpose()?.unwrap_or_default();
    settings.max_guesses = max_guesses.map(|most| natural("max_guesses", most)).transpose()?;
    let threads = thread_count(size("threads", threads.unwrap_or(0))?);
    Ok(Bulk::new().settings(settings).threads(threads.min(useful_threads).max(1)))
}

/// How many threads are useful for solving some puzzles. Up to 9x9 a thread takes 256 puzzles at a
/// time, while one larger puzzle may keep it busy.
pub fn solving_threads(puzzles: &Given<'_>) -> usize {
    puzzles.len().div_ceil(if puzzles.form().shape.size() <= 9 { 256 } else { 1 })
}
