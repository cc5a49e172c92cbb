//! One value of a column.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, StructArray};
use arrow_schema::{DataType, Field};

use super::opaque::Opaque;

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
}
