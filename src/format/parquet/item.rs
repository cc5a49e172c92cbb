//! The values of a column.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, RecordBatch, StringArray, StructArray};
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

/// The value at a path in each row.
pub struct Items<'a> {
    rows: &'a RecordBatch,
    path: &'a [usize],
    /// The column, if it is the usual one of strings.
    strings: Option<&'a StringArray>,
}

impl<'a> Items<'a> {
    pub fn new(rows: &'a RecordBatch, path: &'a [usize]) -> Self {
        Self { rows, path, strings: rows.column(path[0]).as_string_opt() }
    }

    #[inline(always)]
    pub fn at(&self, row: usize) -> Item<'a> {
        match self.strings {
            Some(strings) if strings.is_valid(row) => Item::Text(strings.value(row).as_bytes()),
            _ => self.follow_path(row),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Item<'a>> {
        (0..self.rows.num_rows()).map(move |row| self.at(row))
    }

    fn follow_path(&self, row: usize) -> Item<'a> {
        let mut field = self.rows.schema_ref().field(self.path[0]);
        let mut array: &dyn Array = self.rows.column(self.path[0]).as_ref();
        for &member in &self.path[1..] {
            if array.is_null(row) {
                return Item::Null;
            }
            field = &array.as_struct().fields()[member];
            array = array.as_struct().column(member).as_ref();
        }
        Item::at(field, array, row)
    }
}
