//! Telling whether an argument is an array, a sequence of strings, or nested lists.

use std::borrow::Cow;

use ninefold::Shape;
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyString};

use crate::array::{GridArray, shape_of};
use crate::errors::value_error;
use crate::keywords::Whole;
use crate::lists::{NestedLists, as_plain, is_list, is_missing};

pub enum Content<'py> {
    Array(GridArray<'py>),
    Strings(Vec<Bound<'py, PyAny>>),
    /// Nested lists that NumPy cannot make an integer array of, as when a row is missing.
    Lists(Vec<Bound<'py, PyAny>>),
}

impl<'py> Content<'py> {
    pub fn of(
        name: &'static str,
        given: &Bound<'py, PyAny>,
        wanted: Option<Shape>,
        offset: Whole,
    ) -> PyResult<Self> {
        if is_text(given) {
            return Err(value_error(format_args!(
                "{name}: expected a sequence of strings, found a single one; put it in a list"
            )));
        }
        let of_array = |array| GridArray::new(name, array, wanted, offset).map(Self::Array);
        let mut list = if is_list(given) {
            given.clone()
        } else {
            let array = as_array(given)?;
            match (array.ndim(), array.dtype().kind()) {
                (0, _) => {
                    return Err(PyTypeError::new_err(format!(
                        "{name}: expected an array or a sequence of strings, found {}",
                        given.get_type().name()?
                    )));
                }
                (_, b'O') | (1, b'S' | b'T' | b'U') => array.call_method0("tolist")?,
                // NumPy makes floats of a column of polars that has a null.
                (_, b'f') if given.hasattr("to_list")? => as_plain(given)?,
                _ => return of_array(array),
            }
        };
        let mut items = list.try_iter()?.collect::<PyResult<Vec<_>>>()?;
        let has_arrow_scalars = items.first().map(|first| first.hasattr("as_py")).transpose()?;
        if has_arrow_scalars == Some(true) {
            items = items.iter().map(as_plain).collect::<PyResult<_>>()?;
            list = PyList::new(given.py(), &items)?.into_any();
        }
        if items.iter().find(|item| !is_missing(item)).is_none_or(is_text) {
            return Ok(Self::Strings(items));
        }
        match as_array(&list) {
            Ok(array)
                if matches!((array.ndim(), array.dtype().kind()), (_, b'O') | (2.., b'f')) =>
            {
                Ok(Self::Lists(items))
            }
            Err(error) if error.is_instance_of::<PyValueError>(given.py()) => {
                Ok(Self::Lists(items))
            }
            array => of_array(array?),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Array(array) => array.len(),
            Self::Strings(items) | Self::Lists(items) => items.len(),
        }
    }

    /// The shape that its first grid suggests, if it has one.
    pub fn shape(&self) -> PyResult<Option<Shape>> {
        Ok(match self {
            Self::Array(array) => Some(array.shape()),
            Self::Lists(rows) => first_lists(rows)?.and_then(|lists| lists.shape()),
            Self::Strings(items) => (items.iter().filter_map(text_of))
                .find_map(|text| shape_of(&[text.trim().chars().count()])),
        })
    }

    /// Whether a grid is given as rows of cells, rather than flat.
    pub fn is_square(&self) -> PyResult<bool> {
        Ok(match self {
            Self::Array(array) => array.is_square(),
            Self::Lists(rows) => first_lists(rows)?.is_some_and(|lists| lists.is_square()),
            Self::Strings(_) => false,
        })
    }
}

/// The first row that is not missing, if it is a list of numbers or of such lists.
fn first_lists(rows: &[Bound<'_, PyAny>]) -> PyResult<Option<NestedLists>> {
    let first = rows.iter().find(|row| !is_missing(row)).map(NestedLists::of);
    Ok(first.transpose()?.and_then(Result::ok))
}

/// Calls `read` with each item and its row, and answers Ctrl-C between them.
pub fn each_item(
    items: &[Bound<'_, PyAny>],
    mut read: impl FnMut(usize, &Bound<'_, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    items.iter().enumerate().try_for_each(|(row, item)| {
        item.py().check_signals()?;
        read(row, item)
    })
}

pub fn is_text(item: &Bound<'_, PyAny>) -> bool {
    item.is_instance_of::<PyString>() || item.is_instance_of::<PyBytes>()
}

pub fn text_of<'a>(item: &'a Bound<'_, PyAny>) -> Option<Cow<'a, str>> {
    match item.cast::<PyString>() {
        Ok(text) => Some(text.to_string_lossy()),
        Err(_) => Some(String::from_utf8_lossy(item.cast::<PyBytes>().ok()?.as_bytes())),
    }
}

fn as_array<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    static ASARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(ASARRAY.import(given.py(), "numpy", "asarray")?.call1((given,))?.cast_into()?)
}
