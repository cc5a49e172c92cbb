//! The steps of explanations as a column: a list of structs in each row.

use std::iter;
use std::sync::Arc;

use arrow_array::builder::{Int8Builder, ListBuilder, NullBuilder};
use arrow_array::{ArrayRef, Float64Array, ListArray, StringArray, StructArray};
use arrow_schema::{DataType, Field};

use crate::format::steps::coordinates;
use crate::grid::{Cell, Digit};
use crate::rating::{Explanation, Step};

pub fn data_type() -> DataType {
    array(iter::empty()).data_type().clone()
}

/// A row without an explanation is null.
pub fn array<'a>(rows: impl Iterator<Item = Option<&'a Explanation>>) -> ArrayRef {
    let mut steps: Vec<Step<'a>> = Vec::new();
    // A list builder over no values gives the offsets and the nulls.
    let mut lists = ListBuilder::new(NullBuilder::new());
    for explanation in rows {
        let before = steps.len();
        steps.extend(explanation.into_iter().flat_map(Explanation::steps));
        lists.values().append_nulls(steps.len() - before);
        lists.append(explanation.is_some());
    }
    let text = |of: fn(&Step<'a>) -> &'a str| -> ArrayRef {
        Arc::new(StringArray::from_iter_values(steps.iter().map(of)))
    };
    let scores = Float64Array::from_iter_values(steps.iter().map(|step| step.score.to_f64()));
    let members = [
        ("technique", text(|step| step.technique.name())),
        ("score", Arc::new(scores)),
        ("place", candidates(steps.iter().map(|step| step.place))),
        ("remove", candidates(steps.iter().map(|step| step.remove))),
        ("pattern", candidates(steps.iter().map(|step| step.pattern))),
        ("text", text(|step| step.text)),
    ];
    let members = members
        .map(|(name, array)| (Arc::new(Field::new(name, array.data_type().clone(), true)), array));
    let structs: ArrayRef = Arc::new(StructArray::from(Vec::from(members)));
    let item = Arc::new(Field::new_list_field(structs.data_type().clone(), true));
    let (_, offsets, _, nulls) = lists.finish().into_parts();
    Arc::new(ListArray::new(item, offsets, structs, nulls))
}

/// For each step, a list of `[row, column, digit]`.
fn candidates<'a>(steps: impl Iterator<Item = &'a [(Cell, Digit)]>) -> ArrayRef {
    let mut lists = ListBuilder::new(ListBuilder::new(Int8Builder::new()));
    for candidates in steps {
        for &candidate in candidates {
            lists.values().values().append_slice(&coordinates(candidate).map(u8::cast_signed));
            lists.values().append(true);
        }
        lists.append(true);
    }
    Arc::new(lists.finish())
}
