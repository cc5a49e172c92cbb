//! The metadata of pandas, which describes each column, the labels of the columns, and the index.

use arrow_schema::{DataType, Field, Metadata};
use serde_json::{Map, Value, json};

use super::column::ColumnType;
use super::metadata::{edit, parse};
use crate::message::Warnings;

pub const KEY: &str = "pandas";

/// An index that has no column, since its values follow from the places of the rows.
#[derive(Clone)]
pub struct RangeIndex {
    name: Value,
    start: i64,
    step: i64,
}

impl RangeIndex {
    /// The index that a table has by default.
    pub const ROW_NUMBERS: Self = Self { name: Value::Null, start: 0, step: 1 };

    pub const fn value(&self, row: u64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(row as i64))
    }

    /// A column for its values, under a name that is free.
    pub(super) fn field(&self, is_free: impl Fn(&str) -> bool) -> Field {
        let made_up = (0..).map(|level| format!("__index_level_{level}__"));
        let name = self
            .name
            .as_str()
            .map(String::from)
            .into_iter()
            .chain(made_up)
            .find(|name| is_free(name));
        Field::new(name.unwrap_or_default(), DataType::Int64, true)
    }

    /// Reads the description of an index, if it is a range of so many rows. pandas ignores any other.
    fn of(description: &Value, rows: i64) -> Option<Self> {
        let [start, stop, step] = ["start", "stop", "step"].map(|key| description[key].as_i64());
        let (start, stop, step) = (start?, stop?, step.filter(|&step| step != 0)?);
        let span = (i128::from(stop) - i128::from(start)) * i128::from(step.signum());
        let length = u128::try_from(span).unwrap_or(0).div_ceil(step.unsigned_abs().into());
        (length == rows as u128).then(|| Self { name: description["name"].clone(), start, step })
    }
}

/// The index of a file of so many rows, if it is a range that says more than their numbers.
pub fn range_index(metadata: &Metadata, rows: i64) -> Option<RangeIndex> {
    let index = RangeIndex::of(range(&mut parse(metadata.get(KEY)?)?)?, rows)?;
    (!index.name.is_null() || (index.start, index.step) != (0, 1)).then_some(index)
}

/// Describes a further column.
pub fn append(metadata: &mut Metadata, field: &Field, losses: &mut Warnings) {
    let (pandas_type, numpy_type) = match field.data_type() {
        DataType::Utf8 => ("unicode", "object"),
        DataType::Int64 => ("int64", "int64"),
        DataType::Float64 => ("float64", "float64"),
        _ => ("object", "object"),
    };
    edit(metadata, KEY, |notes| {
        // pandas would fail to turn the new label into a number, a date or a tuple.
        let is_text = |level: &Value| {
            matches!(level["pandas_type"].as_str(), Some("unicode" | "string" | "object"))
        };
        if let Some(Value::Array(levels)) = notes.get_mut("column_indexes")
            && (levels.len() > 1 || !levels.iter().all(is_text))
        {
            levels.clear();
            losses.raise(
                "pandas will read the labels of the columns as text, like those that are appended",
            );
        }
        columns(notes)?.push(json!({
            "name": field.name(),
            "field_name": field.name(),
            "pandas_type": pandas_type,
            "numpy_type": numpy_type,
            "metadata": null,
        }));
        Some(())
    });
}

/// Makes the last column, which has this name, the index in place of a range.
pub fn make_index(metadata: &mut Metadata, column: &str, index: &RangeIndex) {
    edit(metadata, KEY, |notes| {
        *columns(notes)?.last_mut()?.get_mut("name")? = index.name.clone();
        notes.insert("index_columns".into(), json!([column]));
        Some(())
    });
}

/// The metadata for two parts together, if their indices are of one kind. `retyped` names the
/// columns that take their type from the second.
pub fn common(ours: &str, theirs: &str, retyped: &[&str]) -> Option<String> {
    let (mut ours, mut theirs) = (parse(ours)?, parse(theirs)?);
    for name in retyped {
        *column(&mut ours, name)? = column(&mut theirs, name)?.take();
    }
    let index_columns = |notes: &mut Map<String, Value>| match range(notes) {
        Some(_) => json!([]),
        None => notes.get("index_columns").cloned().unwrap_or_default(),
    };
    (index_columns(&mut ours) == index_columns(&mut theirs))
        .then(|| Value::Object(ours).to_string())
}

/// Brings the range of the index and the notes on categories up to date. Metadata that is true
/// already keeps its bytes.
pub fn conclude(metadata: &mut Metadata, types: &[ColumnType], rows: u64) {
    let Some(old) = metadata.get(KEY).and_then(|entry| parse(entry)) else { return };
    let mut notes = old.clone();
    if let Some(range) =
        range(&mut notes).filter(|range| RangeIndex::of(range, rows as i64).is_none())
    {
        *range = json!({ "kind": "range", "name": null, "start": 0, "stop": rows, "step": 1 });
    }
    for kind in types {
        if let Some(categories) = &kind.categories
            && let Some(Value::Object(details)) =
                column(&mut notes, kind.name()).and_then(|column| column.get_mut("metadata"))
            && details.contains_key("num_categories")
        {
            details.insert("num_categories".into(), categories.len().into());
            details
                .insert("ordered".into(), (kind.declared.dict_is_ordered() == Some(true)).into());
        }
    }
    if notes != old {
        metadata.insert(KEY, Value::Object(notes).to_string());
    }
}

/// The description of the index, if that is a range.
fn range(notes: &mut Map<String, Value>) -> Option<&mut Value> {
    match &mut notes.get_mut("index_columns")?.as_array_mut()?[..] {
        [index] if index["kind"] == "range" => Some(index),
        _ => None,
    }
}

fn columns(notes: &mut Map<String, Value>) -> Option<&mut Vec<Value>> {
    notes.get_mut("columns")?.as_array_mut()
}

fn column<'a>(notes: &'a mut Map<String, Value>, name: &str) -> Option<&'a mut Value> {
    columns(notes)?.iter_mut().find(|column| column["field_name"] == name)
}
