//! An argument that holds grids: an array, nested lists, or a sequence of strings.

use std::borrow::Cow;

use ninefold::{AnySize, GridSlice, Shape};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyString};

use crate::array::{GridArray, Row, shape_of};
use crate::errors::{row_error, value_error};
use crate::form::{Container, Form};
use crate::keywords;
use crate::nested::{Fault, Nested, as_plain, is_list, is_missing};
use crate::spelling::Spelling;

pub struct Given<'py> {
    /// The argument's name, for messages.
    name: &'static str,
    offset: u8,
    form: Form,
    /// How the strings of the argument that this one goes with are spelled, if it has strings.
    partners_spelling: Option<Spelling>,
    content: Content<'py>,
}

enum Content<'py> {
    Array(GridArray<'py>),
    Strings(Vec<Bound<'py, PyAny>>),
    /// Nested lists that make no array of integers, as when one is missing.
    Lists(Vec<Bound<'py, PyAny>>),
}

impl<'py> Content<'py> {
    fn of(
        name: &'static str,
        given: &Bound<'py, PyAny>,
        wanted: Option<Shape>,
        offset: u8,
    ) -> PyResult<Self> {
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
            Content::Lists(rows) => {
                let first = rows.iter().find(|row| !is_missing(row)).map(Nested::of);
                let first = first.transpose()?.and_then(Result::ok);
                let shape = wanted.or(first.as_ref().and_then(Nested::shape)).unwrap_or_default();
                let is_square = first.is_some_and(|first| first.is_square());
                keywords::offset_for(offset.into(), shape)?;
                Form { shape, container: Container::Array { is_square, offset } }
            }
            Content::Strings(items) => {
                let texts = || items.iter().filter_map(text_of);
                let first = || texts().find_map(|text| shape_of(&[text.trim().chars().count()]));
                let shape = wanted.or_else(first).unwrap_or_default();
                Form { shape, container: Container::Strings(Spelling::of(shape, texts())) }
            }
        };
        Ok(Self { name, offset, form, partners_spelling: None, content })
    }

    /// Another argument, which must have a row for each of these. Its strings have the same digits.
    pub fn partner(&self, name: &'static str, given: &Bound<'py, PyAny>) -> PyResult<Self> {
        let mut partner = self.alike(name, given)?;
        if let (Container::Strings(spelling), Content::Strings(items)) =
            (self.form.container, &partner.content)
        {
            partner.partners_spelling = Some(spelling);
            partner.form.container =
                Container::Strings(spelling.with_blank_of(items.iter().filter_map(text_of)));
        }
        self.expect_as_many(name, partner.len())?;
        Ok(partner)
    }

    /// Another argument, with any number of grids of the same shape.
    pub fn alike(&self, name: &'static str, given: &Bound<'py, PyAny>) -> PyResult<Self> {
        Self::new(name, given, Some(self.form.shape), self.offset)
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
            Content::Strings(items) | Content::Lists(items) => items.len(),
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

    /// A missing row, a text without a grid, and a row with a value out of range are `None`. A row of
    /// another type or shape is an error.
    pub fn predictions(&self) -> PyResult<Predictions> {
        let mut predictions = Predictions::default();
        match &self.content {
            Content::Array(array) => array.each_row(|row| predictions.push_row(&row))?,
            Content::Strings(items) | Content::Lists(items) => {
                each_item(items, |row, item| {
                    self.prediction(row, item).map(|grid| predictions.push(grid.as_deref()))
                })?;
            }
        }
        Ok(predictions)
    }

    /// The grid in one item of a list, which may be a text, nested lists or missing.
    fn prediction(&self, row: usize, item: &Bound<'_, PyAny>) -> PyResult<Option<Vec<u8>>> {
        let shape = self.form.shape;
        let item = if is_text(item) { item.clone() } else { as_plain(item)? };
        if let Some(text) = text_of(&item) {
            let symbols = self.partners_spelling.as_ref().map(Spelling::digits);
            return Ok(AnySize::prediction_in(shape, symbols, &text));
        }
        if is_missing(&item) {
            return Ok(None);
        }
        match Nested::of(&item)?
            .map_err(Fault::Form)
            .and_then(|lists| lists.cells(shape, self.offset))
        {
            Ok(cells) => Ok(Some(cells)),
            Err(Fault::Value(_)) => Ok(None),
            Err(Fault::Form(cause)) => Err(row_error(self.name, row, cause)),
        }
    }

    /// The grid in one item of nested lists. See [`Given::solutions`] for `may_fail`.
    fn listed_grid(
        &self,
        row: usize,
        item: &Bound<'_, PyAny>,
        may_fail: bool,
    ) -> PyResult<Vec<u8>> {
        let shape = self.form.shape;
        if may_fail && is_missing(item) {
            return Ok(vec![0; shape.cells()]);
        }
        let lists = Nested::of(item)?.map_err(|cause| row_error(self.name, row, cause))?;
        let offset = if may_fail && lists.is_zeros() { 0 } else { self.offset };
        lists
            .cells(shape, offset)
            .map_err(|(Fault::Form(cause) | Fault::Value(cause))| row_error(self.name, row, cause))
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
            (Content::Strings(items) | Content::Lists(items), _) => {
                each_item(items, |row, item| {
                    self.listed_grid(row, item, may_fail).map(|grid| cells.extend(grid))
                })?;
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

fn as_array<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    static ASARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(ASARRAY.import(given.py(), "numpy", "asarray")?.call1((given,))?.cast_into()?)
}
