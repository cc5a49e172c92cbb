//! The results of a job as typed columns, with a null where a row has none.

use std::sync::Arc;

use arrow_array::builder::BinaryBuilder;
use arrow_array::{ArrayRef, Float64Array, Int64Array, StringArray};
use arrow_schema::{ArrowError, DataType};

use super::steps;
use crate::batch::{Column, Value};
use crate::format::OutputRow;

pub fn data_type(column: &Column<'_>) -> DataType {
    match column {
        Column::Tallies { .. } | Column::Numbers(_) => DataType::Int64,
        Column::Steps(_) => steps::data_type(),
        Column::Scores(..) => DataType::Float64,
        Column::Grids(_) | Column::Verdicts(_) | Column::Words(_) | Column::Names(..) => {
            DataType::Utf8
        }
    }
}

/// The values of some rows in a column, which has this index in their table.
pub fn array(
    column: &Column<'_>,
    index: usize,
    rows: &[OutputRow<'_>],
) -> Result<ArrayRef, ArrowError> {
    let values = rows.iter().map(|row| row.value(index));
    Ok(match data_type(column) {
        DataType::Int64 => Arc::new(Int64Array::from_iter(values.map(|value| match value {
            Value::Number(number) | Value::AtLeast(number) => i64::try_from(number).ok(),
            _ => None,
        }))),
        DataType::List(_) => steps::array(values.map(|value| match value {
            Value::Steps(explanation) => explanation,
            _ => None,
        })),
        DataType::Float64 => Arc::new(Float64Array::from_iter(values.map(|value| match value {
            Value::Score(score) => score.map(|score| score.to_f64()),
            _ => None,
        }))),
        _ => {
            let (mut strings, mut text) = (BinaryBuilder::with_capacity(rows.len(), 0), Vec::new());
            for (row, value) in rows.iter().zip(values) {
                text.clear();
                row.push_value(&mut text, value);
                strings.append_option(Some(&text).filter(|text| !text.is_empty()));
            }
            Arc::new(StringArray::try_from_binary(strings.finish())?)
        }
    })
}
