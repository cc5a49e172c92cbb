//! Reading one grid from nested lists, such as a column of pandas, polars or Arrow holds.

use ninefold::Shape;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyTuple};

use crate::array::shape_of;

/// Whether it is `None`, NaN or `pandas.NA`.
pub fn is_missing(item: &Bound<'_, PyAny>) -> bool {
    item.is_none()
        || item.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan())
        || item.get_type().name().is_ok_and(|name| name == "NAType")
}

/// The lists and numbers that an array, a tensor, a column or one of their scalars holds. Anything
/// else is returned as it is.
pub fn as_plain<'py>(item: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = item.py();
    if !is_list(item) && !item.is_exact_instance_of::<PyInt>() {
        for method in [
            intern!(py, "to_pylist"),
            intern!(py, "tolist"),
            intern!(py, "to_list"),
            intern!(py, "as_py"),
        ] {
            if item.hasattr(method)? {
                return item.call_method0(method);
            }
        }
        if item.hasattr(intern!(py, "__array__"))? {
            return item.call_method0("__array__")?.call_method0("tolist");
        }
    }
    Ok(item.clone())
}

pub fn is_list(item: &Bound<'_, PyAny>) -> bool {
    item.is_instance_of::<PyList>() || item.is_instance_of::<PyTuple>()
}

/// A list of whole numbers, or a list of such lists.
pub struct NestedLists {
    /// `None` is a blank.
    values: Vec<Option<i128>>,
    /// The lengths of its inner lists, if it has any.
    row_lengths: Vec<usize>,
}

/// Why nested lists are not a grid.
pub enum Fault {
    /// They have the wrong type or shape.
    Shape(String),
    /// A number is neither a digit nor a blank.
    Value(String),
}

impl NestedLists {
    /// The inner error says why the item is not such a list.
    pub fn of(item: &Bound<'_, PyAny>) -> PyResult<Result<Self, String>> {
        let list = as_plain(item)?;
        if !is_list(&list) {
            return Ok(Err(format!("expected a grid, found {}", list.get_type().name()?)));
        }
        let mut nested = Self { values: Vec::new(), row_lengths: Vec::new() };
        for element in list.try_iter()? {
            let element = as_plain(&element?)?;
            let cells = if is_list(&element) {
                nested.row_lengths.push(element.len()?);
                element.try_iter()?.map(|cell| as_plain(&cell?)).collect::<PyResult<_>>()?
            } else {
                vec![element]
            };
            for cell in cells {
                match whole_number(&cell) {
                    None if !is_missing(&cell) => {
                        return Ok(Err(format!("expected whole numbers, found {}", cell.repr()?)));
                    }
                    value => nested.values.push(value),
                }
            }
        }
        Ok(Ok(nested))
    }

    pub const fn is_square(&self) -> bool {
        !self.row_lengths.is_empty()
    }

    /// The shape that its outer length suggests.
    pub fn shape(&self) -> Option<Shape> {
        if self.is_square() {
            Shape::of_size(self.row_lengths.len())
        } else {
            shape_of(&[self.values.len()])
        }
    }

    /// Whether it is what `solve` returns for a failure.
    pub fn is_zeros(&self) -> bool {
        self.values.iter().all(|&value| value == Some(0))
    }

    pub fn cells(&self, shape: Shape, offset: u8) -> Result<Vec<u8>, Fault> {
        let size = shape.size();
        let has_rows = self.row_lengths == vec![size; size] || !self.is_square();
        if !has_rows || self.values.len() != shape.cells() {
            return Err(Fault::Shape(if self.is_square() {
                format!("expected {size} rows of {size} cells")
            } else {
                format!("expected {} cells, found {}", shape.cells(), self.values.len())
            }));
        }
        let (low, high) = (i128::from(offset), i128::from(offset) + size as i128);
        let cell = |(at, value): (usize, &Option<i128>)| match value.unwrap_or(low) {
            value if (low..=high).contains(&value) => Ok((value - low) as u8),
            value => {
                let (row, column) = (at / size + 1, at % size + 1);
                Err(Fault::Value(format!("{value} at r{row}c{column} is not from {low} to {high}")))
            }
        };
        self.values.iter().enumerate().map(cell).collect()
    }
}

/// A float counts too, since NumPy makes floats of integers that have a null among them.
fn whole_number(cell: &Bound<'_, PyAny>) -> Option<i128> {
    if let Ok(float) = cell.cast::<PyFloat>() {
        return Some(float.value()).filter(|value| value.fract() == 0.0).map(|value| value as i128);
    }
    let is_integer = cell.is_instance_of::<PyInt>() && !cell.is_instance_of::<PyBool>();
    is_integer.then(|| cell.extract().unwrap_or(i128::MAX))
}
