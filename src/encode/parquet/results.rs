//! The results of a job as typed columns, with a null where a row has none.

use std::sync::Arc;

use arrow_array::builder::BinaryBuilder;
use arrow_array::{ArrayRef, BinaryArray, Float64Array, Int64Array, StringArray};
use arrow_schema::{ArrowError, DataType};

use super::steps;
use crate::batch::{Column, Value};
use crate::format::OutputRow;
use crate::shape::Shape;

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
            let values = texts(rows, |row, text| row.push_value(text, row.value(index)));
            Arc::new(StringArray::try_from_binary(values)?)
        }
    })
}

/// The text that `write` gives for each row, or a null if it gives none.
pub fn texts(rows: &[OutputRow<'_>], write: impl Fn(&OutputRow<'_>, &mut Vec<u8>)) -> BinaryArray {
    let (mut texts, mut text) = (None, Vec::new());
    for row in rows {
        text.clear();
        write(row, &mut text);
        let texts = texts.get_or_insert_with(|| builder_for(rows.len(), &text));
        texts.append_option(Some(&text).filter(|text| !text.is_empty()));
    }
    texts.unwrap_or_default().finish()
}

/// A builder that need not grow for so many values, if they are grids like the first.
pub fn builder_for(count: usize, first: &[u8]) -> BinaryBuilder {
    BinaryBuilder::with_capacity(count, count * first.len().min(Shape::MAX_SIZE.pow(2)))
}
