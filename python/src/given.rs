//! An argument that holds grids: an array, or a sequence of strings.

use std::borrow::Cow;

use ninefold::{Bulk, GridSlice, Shape};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyList, PyString, PyTuple};

use crate::array::{GridArray, Row, shape_of};
use crate::errors::{row_error, value_error};
use crate::form::{Container, Form};
use crate::spelling::Spelling;

pub struct Given<'py> {
    /// The argument's name, for messages.
    name: &'static str,
    offset: u8,
    form: Form,
    content: Content<'py>,
}

enum Content<'py> {
    Array(GridArray<'py>),
    Strings(Vec<Bound<'py, PyAny>>),
    /// Rows of several shapes, which only predictions may be.
    Uneven(Vec<Bound<'py, PyAny>>),
}

impl<'py> Content<'py> {
    fn of(
        name: &'static str,
        given: &Bound<'py, PyAny>,
        wanted: Option<Shape>,
        offset: u8,
    ) -> PyResult<Self> {
        let of_array = |array| GridArray::new(name, array, wanted, offset).map(Self::Array);
        if !given.is_instance_of::<PyList>() && !given.is_instance_of::<PyTuple>() {
            let array = as_array(given)?;
            return match (array.ndim(), array.dtype().kind()) {
                (0, _) => Err(PyTypeError::new_err(format!(
                    "{name}: expected an array or a sequence of strings, found {}",
                    given.get_type().name()?
                ))),
                (1, b'O' | b'S' | b'T' | b'U') => {
                    Self::of(name, &array.call_method0("tolist")?, wanted, offset)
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
    /// The grids must have the shape `wanted`, if that is given.
    pub fn new(
        name: &'static str,
        given: &Bound<'py, PyAny>,
        wanted: Option<Shape>,
        offset: u8,
    ) -> PyResult<Self> {
        if is_text(given) {
            return Err(value_error(format_args!(
                "{name}: expected a sequence of strings, found a single one; put it in a list"
            )));
        }
        let content = Content::of(name, given, wanted, offset)?;
        let form = match &content {
            Content::Array(array) => array.form(),
            Content::Uneven(rows) => {
                let first = rows.first().and_then(|row| shape_of(&lengths(row)));
                Form::flat(wanted.or(first).unwrap_or_default(), offset)
            }
            Content::Strings(items) => {
                let texts = || items.iter().filter_map(text_of);
                let first = || texts().find_map(|text| shape_of(&[text.trim().chars().count()]));
                let shape = wanted.or_else(first).unwrap_or_default();
                Form { shape, container: Container::Strings(Spelling::of(shape, texts())) }
            }
        };
        Ok(Self { name, offset, form, content })
    }

    /// Another argument, which must have a row for each of these. Its strings have the same digits.
    pub fn partner(&self, name: &'static str, given: &Bound<'py, PyAny>) -> PyResult<Self> {
        let mut partner = Self::new(name, given, Some(self.form.shape), self.offset)?;
        if let (Container::Strings(spelling), Content::Strings(items)) =
            (self.form.container, &partner.content)
        {
            partner.form.container =
                Container::Strings(spelling.with_blank_of(items.iter().filter_map(text_of)));
        }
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

    pub const fn form(&self) -> Form {
        self.form
    }

    /// Every row must be a grid.
    pub fn grids(&self) -> PyResult<Cells<'_>> {
        self.cells(false)
    }

    /// Every row must be a grid, or what `solve` returns for a failure. That reads as the empty
    /// grid, which solves nothing.
    pub fn solutions(&self) -> PyResult<Cells<'_>> {
        self.cells(true)
    }

    /// A row that is no grid is `None`. Of several grids in a text the last counts.
    pub fn predictions(&self) -> PyResult<Predictions> {
        let mut predictions = Predictions::default();
        match &self.content {
            Content::Array(array) => array.each_row(|row| predictions.push_row(&row))?,
            Content::Strings(items) | Content::Uneven(items) => {
                each_item(items, |_, item| self.push_prediction(item, &mut predictions))?;
            }
        }
        Ok(predictions)
    }

    /// Adds the grid in one item of a list, which may be a text, an array or anything else.
    fn push_prediction(
        &self,
        item: &Bound<'_, PyAny>,
        predictions: &mut Predictions,
    ) -> PyResult<()> {
        let shape = self.form.shape;
        if let Some(text) = text_of(item) {
            match shape {
                Shape::CLASSIC => predictions
                    .push(Bulk::prediction_in(&text).as_ref().map(|grid| &grid.values()[..])),
                _ => {
                    let mut cells = Vec::new();
                    let is_grid = Spelling::of(shape, [&text].into_iter())
                        .parse(text.trim(), &mut cells)
                        .is_ok();
                    predictions.push(is_grid.then_some(&cells));
                }
            }
            return Ok(());
        }
        let alone = PyList::new(item.py(), [item])?;
        match as_array(&alone)
            .and_then(|array| GridArray::new(self.name, array, Some(shape), self.offset))
        {
            Ok(array) => array.each_row(|row| predictions.push_row(&row))?,
            Err(error) if error.is_instance_of::<PyValueError>(item.py()) => predictions.push(None),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn cells(&self, may_fail: bool) -> PyResult<Cells<'_>> {
        let (shape, mut cells) = (self.form.shape, Vec::new());
        if let Content::Array(array) = &self.content
            && let Some(grids) = array.in_place()
        {
            return Ok(Cells::InPlace(grids));
        }
        cells
            .try_reserve_exact(self.len().saturating_mul(shape.cells()))
            .map_err(std::io::Error::from)?;
        let push_blank = |cells: &mut Vec<u8>| cells.resize(cells.len() + shape.cells(), 0);
        match (&self.content, &self.form.container) {
            (Content::Array(array), _) => array.each_row(|row| {
                match row {
                    Row::Grid(grid) => cells.extend_from_slice(grid),
                    Row::Zeros if may_fail => push_blank(&mut cells),
                    _ => return false,
                }
                true
            })?,
            (Content::Strings(items), Container::Strings(spelling)) => {
                each_item(items, |row, item| {
                    let read = match text_of(item) {
                        Some(text) => spelling.parse(text.trim(), &mut cells),
                        None if may_fail && is_missing(item) => {
                            push_blank(&mut cells);
                            Ok(())
                        }
                        None => {
                            Err(format!("expected a string, found {}", item.get_type().name()?))
                        }
                    };
                    read.map_err(|cause| row_error(self.name, row, cause))
                })?
            }
            (Content::Strings(rows) | Content::Uneven(rows), _) => {
                return Err(uneven_row(self.name, rows, shape));
            }
        }
        Ok(Cells::Converted(shape, cells))
    }
}

/// The grids of an argument.
pub enum Cells<'a> {
    InPlace(GridSlice<'a>),
    Converted(Shape, Vec<u8>),
}

impl Cells<'_> {
    pub fn as_slice(&self) -> GridSlice<'_> {
        match self {
            Self::InPlace(grids) => *grids,
            Self::Converted(shape, cells) => {
                GridSlice::new(*shape, cells).expect("every row was checked")
            }
        }
    }
}

/// A grid or nothing for each row of an argument.
#[derive(Default)]
pub struct Predictions {
    cells: Vec<u8>,
    /// Where each row's cells end. A row without a grid has none.
    ends: Vec<usize>,
}

impl Predictions {
    pub fn rows(&self) -> Vec<Option<&[u8]>> {
        let places = [0].iter().chain(&self.ends).zip(&self.ends);
        places.map(|(&start, &end)| (start < end).then(|| &self.cells[start..end])).collect()
    }

    fn push(&mut self, grid: Option<&[u8]>) {
        self.cells.extend_from_slice(grid.unwrap_or_default());
        self.ends.push(self.cells.len());
    }

    /// Takes any row, so it returns true.
    fn push_row(&mut self, row: &Row<'_>) -> bool {
        self.push(if let Row::Grid(grid) = row { Some(grid) } else { None });
        true
    }
}

fn each_item(
    items: &[Bound<'_, PyAny>],
    mut read: impl FnMut(usize, &Bound<'_, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    items.iter().enumerate().try_for_each(|(row, item)| {
        item.py().check_signals()?;
        read(row, item)
    })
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
fn uneven_row(name: &str, rows: &[Bound<'_, PyAny>], shape: Shape) -> PyErr {
    let (size, cells) = (shape.size(), shape.cells());
    let (wanted, words) = match rows.first().map(lengths).as_deref() {
        Some([_, _]) if size == 9 => (vec![9, 9], "nine rows of nine cells".into()),
        Some([_, _]) => (vec![size, size], format!("{size} rows of {size} cells")),
        _ => (vec![cells], format!("{cells} cells")),
    };
    let row = rows.iter().position(|row| lengths(row) != wanted).unwrap_or(0);
    row_error(name, row, format_args!("expected {words}"))
}

/// The shape of the array that NumPy makes of something, which is empty if it makes none.
fn lengths(row: &Bound<'_, PyAny>) -> Vec<usize> {
    as_array(row).map(|array| array.shape().to_vec()).unwrap_or_default()
}
