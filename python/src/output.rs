//! Grids on their way back to Python.

use ninefold::Grid;
use numpy::prelude::*;
use numpy::{PyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::form::Form;

/// Room for some grids. It is a NumPy array from the start, so results are written only once, and a
/// request that is too large is a `MemoryError` before any work is done.
pub struct Output<'py> {
    array: PyReadwriteArrayDyn<'py, u8>,
    form: Form,
}

impl<'py> Output<'py> {
    pub fn new(py: Python<'py>, form: Form, rows: usize) -> PyResult<Self> {
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let shape: &[usize] = match form {
            Form::Array { is_square: true, .. } => &[rows, 9, 9],
            _ => &[rows, 81],
        };
        let arguments = (PyTuple::new(py, shape)?, numpy::dtype::<u8>(py));
        let array = ZEROS.import(py, "numpy", "zeros")?.call1(arguments)?;
        Ok(Self { array: array.cast_into::<PyArrayDyn<u8>>()?.try_readwrite()?, form })
    }

    /// Python's value for some grids that are all at hand.
    pub fn of(py: Python<'py>, form: Form, grids: &[Grid]) -> PyResult<Bound<'py, PyAny>> {
        let mut output = Self::new(py, form, grids.len())?;
        let mut writer = output.writer()?;
        py.detach(|| grids.iter().for_each(|grid| writer.push(Some(grid))));
        output.finish()
    }

    pub fn rows(&mut self) -> PyResult<&mut [[u8; 81]]> {
        Ok(self.array.as_slice_mut()?.as_chunks_mut().0)
    }

    pub fn writer(&mut self) -> PyResult<Writer<'_>> {
        Ok(Writer { form: self.form, rows: self.rows()?.iter_mut() })
    }

    pub fn finish(self) -> PyResult<Bound<'py, PyAny>> {
        if let Form::Array { .. } = self.form {
            return Ok(self.array.as_any().clone());
        }
        let py = self.array.py();
        let strings = PyList::empty(py);
        for row in self.array.as_slice()?.as_chunks::<81>().0 {
            py.check_signals()?;
            let text = str::from_utf8(row).ok().filter(|_| row[0] != 0);
            strings.append(text.map(|text| PyString::new(py, text)))?;
        }
        Ok(strings.into_any())
    }
}

/// Fills the rows of an [`Output`] in order. It needs no GIL.
pub struct Writer<'a> {
    rows: std::slice::IterMut<'a, [u8; 81]>,
    form: Form,
}

impl Writer<'_> {
    #[inline]
    pub fn push(&mut self, grid: Option<&Grid>) {
        self.form.write(self.rows.next().expect("the output has a row for each result"), grid);
    }
}
