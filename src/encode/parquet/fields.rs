//! The fields of an input without types, as columns of strings.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::builder::BinaryBuilder;
use arrow_array::{ArrayRef, BinaryArray, StringArray};

use super::results::{builder_for, texts};
use crate::batch::Value;
use crate::error::{InputError, printable};
use crate::format::{Field, Layout, OutputRow, Schema, json, to_unicode};
use crate::message::Setting;

/// One record's text in a column. Its memory is reused.
#[derive(Clone, Default)]
struct FieldText {
    text: Vec<u8>,
    is_filled: bool,
}

impl FieldText {
    fn set(&mut self, text: &[u8]) {
        text.clone_into(&mut self.text);
        self.is_filled = true;
    }
}

pub struct TextFields {
    /// By name, the index of each of the input's columns.
    columns: HashMap<Vec<u8>, usize>,
    /// The further columns that repeat a puzzle and a solution which had a column for each cell.
    puzzle: Option<String>,
    pub solution: Option<String>,
}

impl TextFields {
    pub fn new(schema: &Schema, appended: &[arrow_schema::Field]) -> Self {
        let appended: Vec<String> = appended.iter().map(|field| field.name().clone()).collect();
        let is_spread = schema.layout == Layout::Csv && schema.puzzle.is_none();
        Self {
            columns: schema.names.iter().map(|name| name.clone().into_bytes()).zip(0..).collect(),
            puzzle: is_spread.then(|| schema.free_name("puzzle")),
            solution: schema.gathered_solution(&appended),
        }
    }

    pub fn names<'a>(&'a self, schema: &'a Schema) -> impl Iterator<Item = &'a String> {
        schema.names.iter().chain(&self.puzzle).chain(&self.solution)
    }

    pub fn arrays(&self, rows: &[OutputRow<'_>]) -> Result<Vec<ArrayRef>, InputError> {
        let mut slots = vec![FieldText::default(); self.columns.len()];
        let mut columns = Vec::new();
        for row in rows {
            // A file's columns are fixed before its first row, so a later field would be lost.
            if let Some(field) = self.fill(&mut slots, *row).filter(|_| row.cells().is_some()) {
                let reason = format!(
                    "this record has {field}, which the first records lack, so Parquet has no column for it; a .jsonl file with {} keeps it",
                    Setting("layout").of("jsonl")
                );
                return Err(InputError::at(row.original().placement.line as usize, reason));
            }
            if columns.is_empty() {
                columns.extend(slots.iter().map(|slot| builder_for(rows.len(), &slot.text)));
            }
            for (column, slot) in columns.iter_mut().zip(&mut slots) {
                column.append_option(slot.is_filled.then_some(&slot.text));
                slot.is_filled = false;
                slot.text.clear();
            }
        }
        let puzzles = self.puzzle.as_ref().map(|_| texts(rows, |row, text| row.push_puzzle(text)));
        let solutions = self.solution.as_ref().map(|_| {
            texts(rows, |row, text| {
                if let Some(Ok(solution)) = row.solution() {
                    row.push_value(text, Value::Grid(&solution));
                }
            })
        });
        let columns = columns.iter_mut().map(BinaryBuilder::finish).chain(puzzles).chain(solutions);
        Ok(columns.map(|column| Arc::new(as_unicode(column)) as ArrayRef).collect())
    }

    /// Puts a record's fields into their columns. Returns what it has that no column is for.
    fn fill(&self, slots: &mut [FieldText], row: OutputRow<'_>) -> Option<String> {
        let schema = row.view.schema;
        let mut surplus = None;
        let has_fields = schema.has_fields
            && row.fields(&mut |field| match field {
                Field::Text(column, text) => match slots.get_mut(column) {
                    Some(slot) => slot.set(text),
                    None if text.is_empty() => {}
                    None => surplus = Some(format!("a field {}", column + 1)),
                },
                Field::Json(_, b"null") => {}
                Field::Json(key, value) => match self.columns.get(&*json::unquote(key)) {
                    Some(&column) => slots[column].set(&json::unquote(value)),
                    None => surplus = Some(format!("the key {}", printable(&to_unicode(key)))),
                },
            });
        if let Some(slot) = schema.puzzle.filter(|_| !has_fields).map(|column| &mut slots[column]) {
            match (row.cells(), row.original().puzzle().trim_ascii()) {
                (Some(_), _) => {
                    row.push_puzzle(&mut slot.text);
                    slot.is_filled = true;
                }
                (None, []) => {}
                (None, malformed) => slot.set(malformed),
            }
        }
        match (&(if schema.has_fields { Vec::new() } else { row.label() })[..], slots.get_mut(1)) {
            ([], _) => {}
            (label, Some(slot)) => slot.set(label),
            (_, None) => surplus = Some("a label".into()),
        }
        surplus
    }
}

fn as_unicode(texts: BinaryArray) -> StringArray {
    StringArray::try_from_binary(texts.clone())
        .unwrap_or_else(|_| texts.iter().map(|text| text.map(to_unicode)).collect())
}
