//! A field by which records are grouped or paired.

use crate::batch::{Batch, Rows, Table};
use crate::error::{Error, printable};
use crate::format::to_unicode;
use crate::format::{BatchView, Schema, Style};
use crate::message::Setting;

/// Where the records of one input have the field.
#[derive(Clone)]
pub struct KeyField {
    column: usize,
    /// The keys that lead further into an object in that column.
    path: Vec<String>,
}

impl KeyField {
    /// The field with the name or number that a setting gives.
    pub fn find(schema: &Schema, name: &str, setting: Setting) -> Result<Self, Error> {
        let (column, path) = schema.find(name.trim()).ok_or_else(|| {
            const MOST_NAMED: usize = 12;
            let named = schema.names[..schema.names.len().min(MOST_NAMED)].join(", ");
            let fault = match schema.names.len() {
                ..=1 if !schema.has_fields => "but the input has no columns".into(),
                ..=MOST_NAMED => format!("but there is no such column; the input has {named}"),
                all => format!(
                    "but there is no such column; the input has {named} and {} more",
                    all - MOST_NAMED
                ),
            };
            Error::usage(printable(&format!("{setting} names \"{name}\", {fault}")))
        })?;
        Ok(Self { column, path })
    }

    /// The field's value in each record of a batch. `text` is that of the batch's chunk.
    pub fn values(&self, batch: &Batch, text: &[u8], schema: &Schema) -> Vec<String> {
        let mut rows = Rows::default();
        rows.push_all_good(batch.len());
        let (table, style) = (&Table::of(&rows), &Style::default());
        let view = BatchView { table, batch, text, schema, style };
        (0..batch.len()).map(|row| self.value(&view, row)).collect()
    }

    /// The field's value in the record of a row.
    pub fn value(&self, view: &BatchView<'_>, row: usize) -> String {
        to_unicode(&view.row(row).field(self.column, &self.path)).into_owned()
    }
}
