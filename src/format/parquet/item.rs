//! One value of a column, and the grid that it may be.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Float16Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type,
    UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{Array, StructArray};
use arrow_schema::{DataType, Field};

use super::opaque::Opaque;
use crate::batch::{Parsed, RecordError};
use crate::grid::{CELLS, Cell, Grid};

/// An array of numbers, and the place of a grid's 81 in it.
type Cells<'a> = (&'a dyn Array, Range<usize>);

/// A value in an array.
#[derive(Clone)]
pub enum Item<'a> {
    Null,
    /// A string, or bytes that may be one.
    Text(&'a [u8]),
    Opaque(Opaque, &'a [u8]),
    /// Some values of another array. A map is a list of structs.
    List(&'a Field, &'a dyn Array, Range<usize>),
    Struct(&'a StructArray, usize),
    Scalar(&'a dyn Array, usize),
}

impl<'a> Item<'a> {
    /// A value in the array of a field.
    pub fn at(field: &'a Field, array: &'a dyn Array, index: usize) -> Self {
        let range = |offsets: &[i32]| offsets[index] as usize..offsets[index + 1] as usize;
        let bytes = |bytes| {
            Opaque::of_field(field).map_or(Self::Text(bytes), |kind| Self::Opaque(kind, bytes))
        };
        match field.data_type() {
            DataType::Null => Self::Null,
            _ if array.is_null(index) => Self::Null,
            DataType::Utf8 => Self::Text(array.as_string::<i32>().value(index).as_bytes()),
            DataType::Binary => bytes(array.as_binary::<i32>().value(index)),
            DataType::FixedSizeBinary(_) => bytes(array.as_fixed_size_binary().value(index)),
            DataType::List(element) => {
                let list = array.as_list::<i32>();
                Self::List(element, list.values().as_ref(), range(list.value_offsets()))
            }
            DataType::Map(entry, _) => {
                Self::List(entry, array.as_map().entries(), range(array.as_map().value_offsets()))
            }
            DataType::Struct(_) => Self::Struct(array.as_struct(), index),
            _ => Self::Scalar(array, index),
        }
    }

    /// Reads a list of 81 numbers, or nine lists of nine. `None` for an item of any other type.
    pub fn as_listed_grid(&self) -> Option<Parsed> {
        Some(self.cells()?.and_then(|(numbers, cells)| grid_of(numbers, cells)))
    }

    /// Where the numbers of such a list lie, or why they are not 81.
    pub fn cells(&self) -> Option<Result<Cells<'a>, RecordError>> {
        let Self::List(_, inner, range) = self.clone() else { return None };
        match inner.data_type() {
            kind if is_number(kind) => Some(match range.len() {
                CELLS => Ok((inner, range)),
                found => Err(RecordError::Cells(found as u32, 9)),
            }),
            DataType::List(cell) if is_number(cell.data_type()) => {
                let rows = inner.as_list::<i32>();
                let is_bad = |row| rows.is_null(row) || rows.value_length(row) != 9;
                let start = rows.value_offsets()[range.start] as usize;
                Some(match (range.len(), range.clone().position(is_bad)) {
                    (9, None) => Ok((rows.values().as_ref(), start..start + CELLS)),
                    (9, Some(row)) => Err(RecordError::Row(row as u8, 9)),
                    (found, _) => Err(RecordError::Rows(found.try_into().unwrap_or(u8::MAX), 9)),
                })
            }
            _ => None,
        }
    }
}

/// Whether values of a type can be cells. Booleans are the cells of a mask.
pub fn is_number(kind: &DataType) -> bool {
    kind.is_integer() || kind.is_floating() || *kind == DataType::Boolean
}

/// Visits some values of an array of numbers. A null is NaN.
#[inline(always)]
pub fn each_number(array: &dyn Array, range: Range<usize>, mut visit: impl FnMut(f64)) {
    let nulls = array.nulls();
    let mut visit = |index: usize, number: f64| {
        visit(if nulls.is_some_and(|nulls| nulls.is_null(index)) { f64::NAN } else { number });
    };
    macro_rules! each {
        ($type:ty, $widen:expr) => {{
            let numbers = &array.as_primitive::<$type>().values()[range.clone()];
            range.zip(numbers).for_each(|(index, &number)| visit(index, $widen(number)));
        }};
    }
    match array.data_type() {
        DataType::Int8 => each!(Int8Type, f64::from),
        DataType::Int16 => each!(Int16Type, f64::from),
        DataType::Int32 => each!(Int32Type, f64::from),
        DataType::Int64 => each!(Int64Type, |number| number as f64),
        DataType::UInt8 => each!(UInt8Type, f64::from),
        DataType::UInt16 => each!(UInt16Type, f64::from),
        DataType::UInt32 => each!(UInt32Type, f64::from),
        DataType::UInt64 => each!(UInt64Type, |number| number as f64),
        DataType::Float16 => each!(Float16Type, f64::from),
        DataType::Float32 => each!(Float32Type, f64::from),
        DataType::Float64 => each!(Float64Type, f64::from),
        DataType::Boolean => {
            range.for_each(|index| visit(index, array.as_boolean().value(index).into()));
        }
        _ => {}
    }
}

/// The cell that a number stands for. As in text, -1 is a blank.
#[inline(always)]
pub fn cell_of(number: f64) -> Option<u8> {
    let value = number as u8;
    (value <= 9 && f64::from(value) == number || number == -1.0).then_some(value)
}

/// Reads 81 numbers.
pub fn grid_of(numbers: &dyn Array, cells: Range<usize>) -> Parsed {
    let (mut values, mut count) = ([0; CELLS], 0);
    each_number(numbers, cells, |number| {
        values[count] = cell_of(number).unwrap_or(u8::MAX);
        count += 1;
    });
    Grid::from_values(values).ok_or_else(|| {
        let cell = Cell::all().find(|cell| values[cell.index()] > 9);
        cell.map_or(RecordError::Missing, |cell| RecordError::out_of_range(cell.index(), 9))
    })
}
