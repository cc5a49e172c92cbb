//! Keeping the metadata of a file true where it lists the columns. That of pandas has its own file.

use arrow_schema::{DataType, Field, Metadata};
use serde_json::{Map, Value, json};

use super::pandas;
use crate::error::printable;
use crate::message::Warnings;

/// Spark reads only the columns that this lists.
const SPARK: &str = "org.apache.spark.sql.parquet.row.metadata";
const HUGGING_FACE: &str = "huggingface";

/// Further lists of the columns. Their readers go by Parquet's own types where there is none.
const OTHER_SCHEMAS: [&str; 8] = [
    "avro.schema",
    "iceberg.schema",
    "parquet.avro.schema",
    "parquet.proto.class",
    "parquet.proto.descriptor",
    "pig.schema",
    "thrift.class",
    "thrift.descriptor",
];

/// Changes an entry that is a JSON object. It is dropped if it is none, or if `change` fails.
pub fn edit(
    metadata: &mut Metadata,
    key: &str,
    change: impl FnOnce(&mut Map<String, Value>) -> Option<()>,
) {
    if let Some(mut object) = metadata.remove(key).as_deref().and_then(parse)
        && change(&mut object).is_some()
    {
        metadata.insert(key, Value::Object(object).to_string());
    }
}

pub fn parse(entry: &str) -> Option<Map<String, Value>> {
    serde_json::from_str(entry).ok()
}

/// Adds a column to every list of them.
pub fn append(metadata: &mut Metadata, field: &Field, losses: &mut Warnings) {
    metadata.retain(|key, _| !OTHER_SCHEMAS.contains(&key.as_str()));
    edit(metadata, SPARK, |schema| {
        schema.get_mut("fields")?.as_array_mut()?.push(spark_field(field));
        Some(())
    });
    edit(metadata, HUGGING_FACE, |notes| {
        notes.shift_remove("fingerprint");
        let features = notes.get_mut("info")?.get_mut("features")?.as_object_mut()?;
        features.insert(field.name().clone(), hugging_face_feature(field.data_type()));
        Some(())
    });
    pandas::append(metadata, field, losses);
}

/// Keeps what holds for another part too. `retyped` names the columns that take their type from it.
pub fn merge(ours: &mut Metadata, theirs: &Metadata, retyped: &[&str], losses: &mut Warnings) {
    let mut merged = Metadata::new();
    for key in ours.keys().chain(theirs.keys()) {
        let entries = ours.get(key).zip(theirs.get(key));
        let common = entries.and_then(|(ours, theirs)| match key.as_str() {
            _ if ours == theirs => Some(ours.clone()),
            pandas::KEY => pandas::common(ours, theirs, retyped),
            SPARK => Some(all_nullable(ours)).filter(|ours| *ours == all_nullable(theirs)),
            HUGGING_FACE => {
                let info = |notes: &str| parse(notes)?.shift_remove("info");
                (info(ours)? == info(theirs)?).then(|| json!({ "info": info(ours) }).to_string())
            }
            _ => None,
        });
        match common {
            Some(entry) => drop(merged.insert(key, entry)),
            None => losses.raise(format_args!(
                "the metadata `{}` differs between the inputs, and is dropped",
                printable(key)
            )),
        }
    }
    *ours = merged;
}

/// Spark's schema as Spark reads it from any file.
fn all_nullable(schema: &str) -> String {
    ["nullable", "containsNull", "valueContainsNull"].iter().fold(
        schema.into(),
        |schema: String, key| {
            schema.replace(&format!("\"{key}\":false"), &format!("\"{key}\":true"))
        },
    )
}

fn spark_field(field: &Field) -> Value {
    json!({ "name": field.name(), "type": spark_type(field.data_type()), "nullable": true, "metadata": {} })
}

/// Spark's name for a type that ninefold's own columns can have.
fn spark_type(kind: &DataType) -> Value {
    match kind {
        DataType::List(element) => {
            json!({ "type": "array", "elementType": spark_type(element.data_type()), "containsNull": true })
        }
        DataType::Struct(members) => {
            let fields: Vec<Value> = members.iter().map(|member| spark_field(member)).collect();
            json!({ "type": "struct", "fields": fields })
        }
        DataType::Int8 => "byte".into(),
        DataType::Int64 => "long".into(),
        DataType::Float64 => "double".into(),
        _ => "string".into(),
    }
}

fn hugging_face_feature(kind: &DataType) -> Value {
    match kind {
        DataType::List(element) => json!([hugging_face_feature(element.data_type())]),
        DataType::Struct(members) => {
            let member =
                |member: &Field| (member.name().clone(), hugging_face_feature(member.data_type()));
            members.iter().map(|field| member(field)).collect()
        }
        DataType::Utf8 => json!({ "dtype": "string", "_type": "Value" }),
        number => json!({ "dtype": number.to_string().to_lowercase(), "_type": "Value" }),
    }
}
