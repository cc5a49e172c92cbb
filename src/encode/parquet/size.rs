//! How many bytes some rows take in memory.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, RecordBatch};
use arrow_schema::DataType;

/// The sum of the sizes of some rows. That of a row depends on its values alone, so this does not
/// depend on how rows were cut into batches.
pub fn size_of_rows(rows: &RecordBatch, range: Range<usize>) -> usize {
    rows.columns().iter().map(|column| size_of_values(column, range.clone())).sum()
}

fn size_of_values(array: &dyn Array, range: Range<usize>) -> usize {
    let inner = |offsets: &[i32]| offsets[range.start] as usize..offsets[range.end] as usize;
    let offsets = range.len() * size_of::<i32>();
    match array.data_type() {
        DataType::Utf8 => offsets + inner(array.as_string::<i32>().value_offsets()).len(),
        DataType::Binary => offsets + inner(array.as_binary::<i32>().value_offsets()).len(),
        DataType::List(_) => {
            let lists = array.as_list::<i32>();
            offsets + size_of_values(lists.values(), inner(lists.value_offsets()))
        }
        DataType::Map(..) => {
            let maps = array.as_map();
            offsets + size_of_values(maps.entries(), inner(maps.value_offsets()))
        }
        DataType::Struct(_) => array
            .as_struct()
            .columns()
            .iter()
            .map(|member| size_of_values(member, range.clone()))
            .sum(),
        &DataType::FixedSizeBinary(width) => range.len() * width as usize,
        kind => range.len() * kind.primitive_width().unwrap_or(1),
    }
}
