//! Reading an array of any integer type and any strides as grids.

use ninefold::{Cell, Grid};
use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::errors::{row_error, value_error};
use crate::form::Form;

/// An integer array of shape (N, 81) or (N, 9, 9).
pub struct GridArray<'py> {
    name: &'static str,
    array: Bound<'py, PyUntypedArray>,
    offset: u8,
    /// The array's memory, if it is laid out as a slice of grids is.
    bytes: Option<PyReadonlyArrayDyn<'py, u8>>,
}

impl<'py> GridArray<'py> {
    pub fn new(
        name: &'static str,
        array: Bound<'py, PyUntypedArray>,
        offset: u8,
    ) -> PyResult<Self> {
        if !matches!(array.shape(), [_, 81] | [_, 9, 9]) {
            let is_one_grid = matches!(array.shape(), [81] | [9, 9]);
            let hint = if is_one_grid { "; for a single grid, pass grid[None]" } else { "" };
            let shape = array.getattr("shape")?;
            return Err(value_error(format_args!(
                "{name}: expected the shape (N, 81) or (N, 9, 9), one grid in each row, found {shape}{hint}"
            )));
        }
        let dtype = array.dtype();
        if !matches!(dtype.kind(), b'i' | b'u') {
            return Err(value_error(format_args!(
                "{name}: expected integers, found an array of {dtype}"
            )));
        }
        let bytes = array.cast::<PyArrayDyn<u8>>().ok();
        let bytes = bytes.filter(|bytes| bytes.is_c_contiguous() && offset == 0);
        let bytes = bytes.map(|bytes| bytes.try_readonly()).transpose()?;
        Ok(Self { name, array, offset, bytes })
    }

    pub fn len(&self) -> usize {
        self.array.shape()[0]
    }

    pub fn form(&self) -> Form {
        Form::Array { is_square: self.array.ndim() == 3, offset: self.offset }
    }

    /// The grids where they lie, if they need no conversion and every value is in range.
    pub fn in_place(&self) -> Option<&[Grid]> {
        let bytes = self.bytes.as_ref()?.as_slice().ok()?;
        self.array.py().detach(|| Grid::slice_from_bytes(bytes).ok())
    }

    /// What `take` makes of each row. A row for which it has `None` is an error.
    pub fn convert<T: Send>(&self, take: impl Fn(Row) -> Option<T> + Sync) -> PyResult<Vec<T>> {
        let has_bytes = self.array.dtype().is_equiv_to(&u8::get_dtype(self.array.py()));
        if has_bytes { self.convert_as::<u8, T>(take) } else { self.convert_as::<i64, T>(take) }
    }

    /// NumPy undoes strides, byte order and width, in blocks so that memory does not grow. A uint64
    /// that wraps as int64 is out of range either way.
    fn convert_as<V: Element + Copy + Into<i64>, T: Send>(
        &self,
        take: impl Fn(Row) -> Option<T> + Sync,
    ) -> PyResult<Vec<T>> {
        const BLOCK: usize = 1 << 14;
        let py = self.array.py();
        let offset = self.offset;
        let mut converted = Vec::new();
        converted.try_reserve_exact(self.len()).map_err(std::io::Error::from)?;
        for start in (0..self.len()).step_by(BLOCK) {
            py.check_signals()?;
            let end = self.len().min(start + BLOCK);
            let block = self.array.get_item(PySlice::new(py, start as isize, end as isize, 1))?;
            let block = contiguous::<V>(block)?.try_readonly()?;
            let (rows, _) = block.as_slice()?.as_chunks::<81>();
            py.detach(|| converted.extend(rows.iter().map_while(|row| take(Row::of(row, offset)))));
            if converted.len() < end {
                return Err(self.out_of_range(converted.len())?);
            }
        }
        Ok(converted)
    }

    /// The error for a row that has a value out of range.
    fn out_of_range(&self, row: usize) -> PyResult<PyErr> {
        let values = self.array.get_item(row)?.call_method0("ravel")?.call_method0("tolist")?;
        let values: Vec<i128> = values.extract()?;
        let low = i128::from(self.offset);
        let high = low + 9;
        let is_shifted = low == 0 && values.iter().all(|value| (1..=10).contains(value));
        let hint = if is_shifted { "; if the array holds value + 1, pass offset=1" } else { "" };
        let fault = Cell::all().zip(values).find(|(_, value)| !(low..=high).contains(value));
        let cause = fault.map_or("it changed while it was read".into(), |(cell, value)| {
            format!("{value} at {cell} is not from {low} to {high}{hint}")
        });
        Ok(row_error(self.name, row, cause))
    }
}

/// An array of `V` that can be read as a slice. It is the same array if that already is one.
fn contiguous<V: Element>(array: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyArrayDyn<V>>> {
    let py = array.py();
    match array.cast::<PyArrayDyn<V>>() {
        Ok(array) if array.is_c_contiguous() && array.is_aligned() => Ok(array.clone()),
        _ => Ok(array.call_method1(intern!(py, "astype"), (V::get_dtype(py), "C"))?.cast_into()?),
    }
}

/// What one row of an array holds.
pub enum Row {
    Grid(Grid),
    /// The zeros that stand for a failed record, where an offset makes them no grid.
    Zeros,
    OutOfRange,
}

impl Row {
    fn of<V: Copy + Into<i64>>(values: &[V; 81], offset: u8) -> Self {
        // This loop has no branch, so it runs on vectors.
        let mut bytes = [0; 81];
        let mut all_bits = 0;
        for (byte, &value) in bytes.iter_mut().zip(values) {
            all_bits |= value.into();
            *byte = (value.into() as u8).wrapping_sub(offset);
        }
        match (Grid::slice_from_bytes(&bytes), all_bits) {
            (Ok(&[grid]), 0..=0xff) => Self::Grid(grid),
            (_, 0) => Self::Zeros,
            _ => Self::OutOfRange,
        }
    }

    pub const fn grid(self) -> Option<Grid> {
        match self {
            Self::Grid(grid) => Some(grid),
            Self::Zeros | Self::OutOfRange => None,
        }
    }
}
