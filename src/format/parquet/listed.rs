//! Grids that are lists of numbers: one list of all cells, or a list for each row.

use std::ops::Range;

use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::{
    Float16Type, Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type,
    UInt16Type, UInt32Type, UInt64Type,
};
use arrow_schema::DataType;

use super::item::Item;
use crate::batch::RecordError;
use crate::scan::{Notation, Parsed};
use crate::shape::Shape;

/// The place of a grid's cells in an array of numbers.
pub struct Listed<'a> {
    pub numbers: &'a dyn Array,
    pub cells: Range<usize>,
}

impl<'a> Listed<'a> {
    /// The cells of a list of numbers, or why they are not those of a grid of this size. `None` for
    /// an item of any other type.
    pub fn of(item: &Item<'a>, size: usize) -> Option<Result<Self, RecordError>> {
        let Item::List(_, inner, range) = item.clone() else { return None };
        match inner.data_type() {
            kind if is_number(kind) => Some(match range.len() {
                found if found == size * size => Ok(Self { numbers: inner, cells: range }),
                found => Err(RecordError::Cells(found as u32, size as u8)),
            }),
            DataType::List(cell) if is_number(cell.data_type()) => {
                let rows = inner.as_list::<i32>();
                let is_bad = |row| rows.is_null(row) || rows.value_length(row) as usize != size;
                let start = rows.value_offsets()[range.start] as usize;
                Some(match range.clone().position(is_bad) {
                    _ if range.len() != size => Err(RecordError::Rows(
                        range.len().try_into().unwrap_or(u8::MAX),
                        size as u8,
                    )),
                    Some(row) => Err(RecordError::Row(row as u8, size as u8)),
                    None => Ok(Self {
                        numbers: rows.values().as_ref(),
                        cells: start..start + size * size,
                    }),
                })
            }
            _ => None,
        }
    }

    /// Reads the grid. As in text, -1 and null are blanks, and so is 0 unless digits start there.
    pub fn read(&self, notation: &Notation) -> Parsed {
        let (size, first) = (notation.size(), notation.symbols.number(1));
        let (mut values, mut count) = ([0; Shape::MAX_SIZE * Shape::MAX_SIZE], 0);
        self.each_number(|number| {
            values[count] = match number {
                None | Some(-1.0) => 0,
                Some(number) if f64::from(number as u8) == number => {
                    (number as u8).saturating_add(1 - first)
                }
                Some(_) => u8::MAX,
            };
            count += 1;
        });
        match values[..count].iter().position(|&value| usize::from(value) > size) {
            Some(cell) => Err(RecordError::out_of_range(cell, size)),
            None => Ok(values[..count].into()),
        }
    }

    /// The number that it has for a blank, or would have. `None` is a null.
    pub fn blank(&self, notation: &Notation) -> Option<i8> {
        let mut blank = Some(notation.symbols.number(1) as i8 - 1);
        self.each_number(|number| match number {
            None => blank = None,
            Some(-1.0) => blank = Some(-1),
            Some(_) => {}
        });
        blank
    }

    #[inline(always)]
    fn each_number(&self, mut visit: impl FnMut(Option<f64>)) {
        let (array, range) = (self.numbers, self.cells.clone());
        let nulls = array.nulls();
        let mut visit = |index: usize, number: f64| {
            visit(nulls.is_none_or(|nulls| nulls.is_valid(index)).then_some(number));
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
            _ => range.for_each(|index| visit(index, array.as_boolean().value(index).into())),
        }
    }
}

/// Whether values of a type can be cells. Booleans are the cells of a mask.
pub fn is_number(kind: &DataType) -> bool {
    kind.is_integer() || kind.is_floating() || *kind == DataType::Boolean
}
