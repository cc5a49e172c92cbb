//! An argument that holds grids: an array, or a sequence of strings.

use std::borrow::Cow;

use ninefold::{Bulk, Grid};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyList, PyString, PyTuple};

use crate::array::{GridArray, Row};
use crate::errors::{row_error, value_error};
use crate::form::Form;

pub struct Given<'py> {
    /// The argument's name, for messages.
    name: &'static str,
    offset: u8,
    content: Content<'py>,
}

enum Content<'py> {
    Array(GridArray<'py>),
    Strings(Vec<Bound<'py, PyAny>>),
    /// Rows of several shapes, which only predictions may be.
    Uneven(Vec<Bound<'py, PyAny>>),
}

impl<'py> Content<'py> {
    fn of(name: &'static str, given: &Bound<'py, PyAny>, offset: u8) -> PyResult<Self> {
        let of_array = |array| GridArray::new(name, array, offset).map(Self::Array);
        if !given.is_instance_of::<PyList>() && !given.is_instance_of::<PyTuple>() {
            let array = as_array(given)?;
            return match (array.ndim(), array.dtype().kind()) {
                (0, _) => Err(PyTypeError::new_err(format!(
                    "{name}: expected an array or a sequence of strings, found {}",
                    given.get_type().name()?
                ))),
                (1, b'O' | b'S' | b'T' | b'U') => {
                    Self::of(name, &array.call_method0("tolist")?, offset)
                }
                _ => of_array(array),
            };
        }
        let items = given.try_iter()?.collect::<PyResult<Vec<_>>>()?;
        if items.first().is_none_or(|first| is_text(first) || is_missing(first)) {
            return Ok(Self::Strings(items));
        }
        match as_array(given) {
            Err(error) if error.is_instance_of::<PyValueError>(given.py()) => {
                Ok(Self::Uneven(items))
            }
            array => of_array(array?),
        }
    }
}

impl<'py> Given<'py> {
    /// Takes whatever NumPy makes an array of, so tensors and the columns of data frames too.
    pub fn new(name: &'static str, given: &Bound<'py, PyAny>, offset: u8) -> PyResult<Self> {
        if is_text(given) {
            return Err(value_error(format_args!(
                "{name}: expected a sequence of strings, found a single one; put it in a list"
            )));
        }
        Ok(Self { name, offset, content: Content::of(name, given, offset)? })
    }

    /// Another argument, which must have a row for each of these.
    pub fn partner(&self, name: &'static str, given: &Bound<'py, PyAny>) -> PyResult<Self> {
        let partner = Self::new(name, given, self.offset)?;
        self.expect_as_many(name, partner.len())?;
        Ok(partner)
    }

    pub fn expect_as_many(&self, name: &str, rows: usize) -> PyResult<()> {
        if rows == self.len() {
            return Ok(());
        }
        let own_name = self.name;
        Err(value_error(format_args!("{name} has {rows} rows, but {own_name} has {}", self.len())))
    }

    pub fn len(&self) -> usize {
        match &self.content {
            Content::Array(array) => array.len(),
            Content::Strings(items) | Content::Uneven(items) => items.len(),
        }
    }

    /// Strings keep the first blank that they show.
    pub fn form(&self) -> Form {
        let blank_of = |item: &Bound<'_, PyAny>| {
            text_of(item)?.trim().bytes().find(|cell| !matches!(cell, b'1'..=b'9'))
        };
        match &self.content {
            Content::Array(array) => array.form(),
            Content::Uneven(_) => Form::flat(self.offset),
            Content::Strings(items) => {
                Form::Strings { blank: items.iter().find_map(blank_of).unwrap_or(b'.') }
            }
        }
    }

    /// Every row must be a grid.
    pub fn grids(&self) -> PyResult<Cow<'_, [Grid]>> {
        self.grids_or(None)
    }

    /// Every row must be a grid, or what `solve` returns for a failure. That reads as the empty
    /// grid, which solves nothing.
    pub fn solutions(&self) -> PyResult<Cow<'_, [Grid]>> {
        self.grids_or(Some(Grid::EMPTY))
    }

    /// A row that is no grid is `None`. Of several grids in a text the last counts.
    pub fn predictions(&self) -> PyResult<Vec<Option<Grid>>> {
        match &self.content {
            Content::Array(array) => array.convert(|row| Some(row.grid())),
            Content::Strings(items) | Content::Uneven(items) => {
                each_item(items, |_, item| self.prediction(item))
            }
        }
    }

    /// The grid in one item of a list, which may be a text, an array or anything else.
    fn prediction(&self, item: &Bound<'_, PyAny>) -> PyResult<Option<Grid>> {
        if let Some(text) = text_of(item) {
            return Ok(Bulk::prediction_in(&text));
        }
        let alone = PyList::new(item.py(), [item])?;
        match as_array(&alone).and_then(|array| GridArray::new(self.name, array, self.offset)) {
            Ok(array) => Ok(array.convert(|row| Some(row.grid()))?[0]),
            Err(error) if error.is_instance_of::<PyValueError>(item.py()) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn grids_or(&self, missing: Option<Grid>) -> PyResult<Cow<'_, [Grid]>> {
        let take = |row| if matches!(row, Row::Zeros) { missing } else { row.grid() };
        let parse = |row, item: &Bound<'_, PyAny>| match (text_of(item), missing) {
            (Some(text), _) => {
                text.trim().parse().map_err(|error| row_error(self.name, row, error))
            }
            (None, Some(missing)) if is_missing(item) => Ok(missing),
            (None, _) => {
                let found = item.get_type().name()?;
                Err(row_error(self.name, row, format_args!("expected a string, found {found}")))
            }
        };
        Ok(match &self.content {
            Content::Array(array) => match array.in_place() {
                Some(grids) => grids.into(),
                None => array.convert(take)?.into(),
            },
            Content::Strings(items) => each_item(items, parse)?.into(),
            Content::Uneven(rows) => return Err(uneven_row(self.name, rows)),
        })
    }
}

fn each_item<T>(
    items: &[Bound<'_, PyAny>],
    read: impl Fn(usize, &Bound<'_, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let mut results = Vec::with_capacity(items.len());
    for (row, item) in items.iter().enumerate() {
        item.py().check_signals()?;
        results.push(read(row, item)?);
    }
    Ok(results)
}

fn is_text(item: &Bound<'_, PyAny>) -> bool {
    item.is_instance_of::<PyString>() || item.is_instance_of::<PyBytes>()
}

fn text_of<'a>(item: &'a Bound<'_, PyAny>) -> Option<Cow<'a, str>> {
    match item.cast::<PyString>() {
        Ok(text) => Some(text.to_string_lossy()),
        Err(_) => Some(String::from_utf8_lossy(item.cast::<PyBytes>().ok()?.as_bytes())),
    }
}

/// Whether it is `None`, or the NaN that pandas has for a missing string.
fn is_missing(item: &Bound<'_, PyAny>) -> bool {
    item.is_none() || item.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan())
}

fn as_array<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    static ASARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(ASARRAY.import(given.py(), "numpy", "asarray")?.call1((given,))?.cast_into()?)
}

/// The error for the first of some nested lists that is no grid, or has another shape than the first.
fn uneven_row(name: &str, rows: &[Bound<'_, PyAny>]) -> PyErr {
    let shape_of = |row| as_array(row).map(|array| array.shape().to_vec()).unwrap_or_default();
    let is_square = rows.first().is_some_and(|first| shape_of(first).len() == 2);
    let (shape, words): (&[usize], _) =
        if is_square { (&[9, 9], "nine rows of nine cells") } else { (&[81], "81 cells") };
    let row = rows.iter().position(|row| shape_of(row) != shape).unwrap_or(0);
    row_error(name, row, format_args!("expected {words}"))
}
