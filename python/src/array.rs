//! Reading an array of any integer type and any strides as grids.

use ninefold::{GridSlice, Shape};
use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::errors::{row_error, value_error};
use crate::keywords::{self, Whole};

/// An integer array of shape (N, n * n) or (N, n, n).
pub struct GridArray<'py> {
    name: &'static str,
    array: Bound<'py, PyUntypedArray>,
    shape: Shape,
    offset: u8,
    /// The array's memory, if it is laid out as a slice of grids is.
    bytes: Option<PyReadonlyArrayDyn<'py, u8>>,
}

/// The shape, with the default box, of a grid that an array with these lengths holds.
pub fn shape_of(lengths: &[usize]) -> Option<Shape> {
    match *lengths {
        [cells] => Shape::of_size(cells.isqrt()).filter(|shape| shape.cells() == cells),
        [rows, columns] if rows == columns => Shape::of_size(rows),
        _ => None,
    }
}

impl<'py> GridArray<'py> {
    /// Its grids must have the size of `wanted`, if that is given, and then get its boxes.
    pub fn new(
        name: &'static str,
        array: Bound<'py, PyUntypedArray>,
        wanted: Option<Shape>,
        offset: Whole,
    ) -> PyResult<Self> {
        let own = array.shape().get(1..).and_then(shape_of);
        let Some(shape) =
            wanted.or(own).filter(|shape| own.is_some_and(|own| own.size() == shape.size()))
        else {
            let one_grid = shape_of(array.shape());
            let hint = if one_grid.is_some() { "; for a single grid, pass grid[None]" } else { "" };
            let (size, found) =
                (wanted.or(one_grid).unwrap_or_default().size(), array.getattr("shape")?);
            return Err(value_error(format_args!(
                "{name}: expected the shape (N, {}) or (N, {size}, {size}), one grid in each row, found {found}{hint}",
                size * size
            )));
        };
        let dtype = array.dtype();
        if !matches!(dtype.kind(), b'i' | b'u') {
            return Err(value_error(format_args!(
                "{name}: expected integers, found an array of {dtype}"
            )));
        }
        let offset = keywords::offset(offset, shape)?;
        let bytes = array.cast::<PyArrayDyn<u8>>().ok();
        let bytes = bytes.filter(|bytes| bytes.is_c_contiguous() && offset == 0);
        let bytes = bytes.map(|bytes| bytes.try_readonly()).transpose()?;
        Ok(Self { name, array, shape, offset, bytes })
    }

    pub fn len(&self) -> usize {
        self.array.shape()[0]
    }

    pub const fn shape(&self) -> Shape {
        self.shape
    }

    pub fn is_square(&self) -> bool {
        self.array.ndim() == 3
    }

    /// The grids in the array's own memory, if they need no conversion and every value is in range.
    pub fn in_place(&self) -> Option<GridSlice<'_>> {
        let (shape, bytes) = (self.shape, self.bytes.as_ref()?.as_slice().ok()?);
        self.array.py().detach(|| GridSlice::new(shape, bytes).ok())
    }

    /// Calls `take` with each row. A row for which it returns false is an error.
    pub fn each_row(&self, take: impl FnMut(Row<'_>) -> bool + Send) -> PyResult<()> {
        let has_bytes = self.array.dtype().is_equiv_to(&u8::get_dtype(self.array.py()));
        if has_bytes { self.each_row_as::<u8>(take) } else { self.each_row_as::<i64>(take) }
    }

    /// NumPy undoes strides, byte order and width, in blocks so that memory does not grow. A uint64
    /// that wraps as int64 is out of range either way.
    fn each_row_as<V: Element + Copy + Into<i64>>(
        &self,
        mut take: impl FnMut(Row<'_>) -> bool + Send,
    ) -> PyResult<()> {
        let (py, shape, offset) = (self.array.py(), self.shape, self.offset);
        let block_rows = (1 << 20) / shape.cells();
        let mut cells = vec![0; shape.cells()];
        for start in (0..self.len()).step_by(block_rows) {
            py.check_signals()?;
            let end = self.len().min(start + block_rows);
            let block = self.array.get_item(PySlice::new(py, start as isize, end as isize, 1))?;
            let block = contiguous::<V>(block)?.try_readonly()?;
            let mut rows = block.as_slice()?.chunks_exact(shape.cells());
            let is_refused = |row: &[V]| !take(Row::of(row, shape, offset, &mut cells));
            if let Some(row) = py.detach(|| rows.position(is_refused)) {
                return Err(self.out_of_range(start + row)?);
            }
        }
        Ok(())
    }

    /// The error for a row that has a value out of range.
    fn out_of_range(&self, row: usize) -> PyResult<PyErr> {
        let values = self.array.get_item(row)?.call_method0("ravel")?.call_method0("tolist")?;
        let values: Vec<i128> = values.extract()?;
        let (size, low) = (self.shape.size(), i128::from(self.offset));
        let high = low + size as i128;
        let is_shifted = low == 0 && values.iter().all(|value| (1..=high + 1).contains(value));
        let hint = if is_shifted { "; if the array holds value + 1, pass offset=1" } else { "" };
        let fault = values.iter().position(|value| !(low..=high).contains(value));
        let cause = fault.map_or("it changed while it was read".into(), |cell| {
            let (value, row, column) = (values[cell], cell / size + 1, cell % size + 1);
            format!("{value} at r{row}c{column} is not from {low} to {high}{hint}")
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
pub enum Row<'a> {
    Grid(&'a [u8]),
    /// The zeros that stand for a failed record, where an offset makes them no grid.
    Zeros,
    OutOfRange,
}

impl<'a> Row<'a> {
    fn of<V: Copy + Into<i64>>(
        values: &[V],
        shape: Shape,
        offset: u8,
        cells: &'a mut [u8],
    ) -> Self {
        // These loops have no branch, so they run on vectors.
        let mut all_bits = 0;
        for (cell, &value) in cells.iter_mut().zip(values) {
            all_bits |= value.into();
            *cell = (value.into() as u8).wrapping_sub(offset);
        }
        let highest = cells.iter().copied().fold(0, u8::max);
        match all_bits {
            0..=0xff if usize::from(highest) <= shape.size() => Self::Grid(cells),
            0 => Self::Zeros,
            _ => Self::OutOfRange,
        }
    }
}
