//! Grids and names on their way back to Python.

use ninefold::Grids;
use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::form::{Container, Form};

/// Room for some grids. It is a NumPy array from the start, so results are written only once, and a
/// request that is too large is a `MemoryError` before any work is done.
pub struct Output<'py> {
    array: PyReadwriteArrayDyn<'py, u8>,
    form: Form,
}

impl<'py> Output<'py> {
    pub fn new(py: Python<'py>, form: Form, rows: usize) -> PyResult<Self> {
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let shape: &[usize] = match form.container {
            Container::Array { is_square: true, .. } => {
                &[rows, form.shape.size(), form.shape.size()]
            }
            _ => &[rows, form.shape.cells()],
        };
        let arguments = (PyTuple::new(py, shape)?, numpy::dtype::<u8>(py));
        let array = ZEROS.import(py, "numpy", "zeros")?.call1(arguments)?;
        Ok(Self { array: array.cast_into::<PyArrayDyn<u8>>()?.try_readwrite()?, form })
    }

    /// Python's value for some grids that are all at hand.
    pub fn of(py: Python<'py>, form: Form, grids: &Grids) -> PyResult<Bound<'py, PyAny>> {
        let mut output = Self::new(py, form, grids.len())?;
        let mut writer = output.writer()?;
        py.detach(|| grids.iter().for_each(|grid| writer.push(Some(grid))));
        output.finish()
    }

    pub fn rows(&mut self) -> PyResult<&mut [u8]> {
        Ok(self.array.as_slice_mut()?)
    }

    pub fn writer(&mut self) -> PyResult<Writer<'_>> {
        let form = self.form;
        Ok(Writer { form, rows: self.rows()?.chunks_exact_mut(form.shape.cells()) })
    }

    pub fn finish(self) -> PyResult<Bound<'py, PyAny>> {
        if let Container::Array { .. } = self.form.container {
            return Ok(self.array.as_any().clone());
        }
        let py = self.array.py();
        let strings = PyList::empty(py);
        for row in self.array.as_slice()?.chunks_exact(self.form.shape.cells()) {
            py.check_signals()?;
            let text = str::from_utf8(row).ok().filter(|_| row[0] != 0);
            strings.append(text.map(|text| PyString::new(py, text)))?;
        }
        Ok(strings.into_any())
    }
}

/// Fills the rows of an [`Output`] in order. It needs no GIL.
pub struct Writer<'a> {
    rows: std::slice::ChunksExactMut<'a, u8>,
    form: Form,
}

impl Writer<'_> {
    #[inline]
    pub fn push(&mut self, grid: Option<&[u8]>) {
        self.form.write(self.rows.next().expect("the output has a row for each result"), grid);
    }
}

/// An array of strings, with the name of each value. `all` holds every value that can occur.
pub fn names<'py, T: Copy + PartialEq>(
    py: Python<'py>,
    all: &[T],
    name: impl Fn(T) -> &'static str,
    values: impl IntoIterator<Item = T>,
) -> PyResult<Bound<'py, PyAny>> {
    let names: Vec<_> = all.iter().copied().map(name).collect();
    let index_of = |value| all.iter().take_while(|&&other| other != value).count() as u8;
    let indices = PyArray1::from_iter(py, values.into_iter().map(index_of));
    py.import("numpy")?.call_method1("array", (names,))?.get_item(indices)
}
