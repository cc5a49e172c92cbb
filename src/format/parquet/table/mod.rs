//! What a file says of its table: the types of its columns, and its metadata.
//!
//! An output is given the table of its inputs, so that the programs which wrote those find their
//! own types in it.

mod categories;
mod column;
mod declared;
mod metadata;
mod pandas;
mod stored;

use std::path::Path;
use std::sync::Arc;

use arrow_schema::{DataType, Field, Metadata, Schema, SchemaRef};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, encode_arrow_schema, parquet_to_arrow_schema};
use parquet::errors::Result;
use parquet::file::metadata::{KeyValue, ParquetMetaData};
use parquet::schema::types::SchemaDescriptor;

pub use self::categories::Categories;
use self::column::ColumnType;
pub use self::pandas::RangeIndex;
pub use self::stored::{carrier, plain};
use crate::error::printable;
use crate::format::difference_in_names;
use crate::message::Warnings;

#[derive(Clone, Default)]
pub struct TableType {
    pub columns: Vec<ColumnType>,
    /// The index of pandas, if that is stated as a range and is more than the numbers of the rows.
    pub range_index: Option<RangeIndex>,
    /// What an output of this table loses.
    pub losses: Warnings,
    metadata: Metadata,
    /// Whether the footer declares the types to Arrow.
    is_declared: bool,
}

impl TableType {
    /// The table of a file. Its columns of categories have none yet.
    pub fn of_file(footer: &ParquetMetaData) -> Result<Self> {
        let file = footer.file_metadata();
        let schema = file.schema_descr();
        let entry = |entry: &KeyValue| Some((entry.key.clone(), entry.value.clone()?));
        let metadata = file.key_value_metadata().into_iter().flatten().filter_map(entry).collect();
        let mut table = Self { metadata, ..Self::default() };

        let declared = match table.take_declared(schema) {
            Some(declared) => Arc::new(declared),
            None => {
                parquet_to_arrow_schema(schema, None).map(Arc::new).or_else(|_| plain(schema))?
            }
        };
        for (stored, declared) in schema.root_schema().get_fields().iter().zip(declared.fields()) {
            table.columns.push(ColumnType::new(stored, declared, &mut table.losses)?);
        }
        for leaf in
            (0..schema.num_columns()).filter(|&leaf| schema.get_column_root(leaf).is_primitive())
        {
            let mut chunks = footer.row_groups().iter().map(|group| group.column(leaf));
            table.columns[schema.get_column_root_idx(leaf)].is_all_null = chunks.all(|chunk| {
                let nulls = chunk.statistics().and_then(|statistics| statistics.null_count_opt());
                u64::try_from(chunk.num_values()) == Ok(nulls.unwrap_or(0))
            });
        }
        table.range_index = pandas::range_index(&table.metadata, file.num_rows());
        Ok(table)
    }

    /// A table with a column of strings for each name.
    pub fn of_strings<'a>(names: impl Iterator<Item = &'a String>) -> Result<Self> {
        let columns =
            names.map(|name| ColumnType::of_field(Field::new(name, DataType::Utf8, true)));
        Ok(Self { columns: columns.collect::<Result<_>>()?, ..Self::default() })
    }

    /// Takes the note for Arrow out of the metadata. Returns it if it is about these columns.
    fn take_declared(&mut self, schema: &SchemaDescriptor) -> Option<Schema> {
        let note = self.metadata.remove(ARROW_SCHEMA_META_KEY)?;
        let names = schema.root_schema().get_fields().iter().map(|column| column.name());
        let fits = |declared: &Schema| declared.fields().iter().map(|field| field.name()).eq(names);
        let as_stored = |index: usize| {
            let field =
                (**parquet_to_arrow_schema(schema, None).ok()?.fields().get(index)?).clone();
            self.losses.raise(format_args!(
                "the column \"{}\" has integers of 128 bits, so it keeps its bytes but not its type",
                printable(field.name())
            ));
            Some(field)
        };
        let Some(declared) = declared::decode(&note, as_stored).filter(fits) else {
            self.losses.raise(
                "the input's metadata `ARROW:schema` cannot be read and is dropped, so columns have Parquet's own types",
            );
            return None;
        };
        self.metadata.extend(declared.metadata().clone());
        self.is_declared = true;
        Some(declared)
    }

    /// Notes the loss of the columns by which the table was partitioned. Their values stand only in
    /// the names of the folders around its file, such as `level=easy`.
    pub fn lose_partitions(&mut self, file: &Path) {
        let folders = file.ancestors().skip(1).map(Path::file_name);
        for (name, _) in folders.map_while(|folder| folder?.to_str()?.split_once('=')) {
            if self.columns.iter().all(|column| column.name() != name) {
                self.losses.raise(format_args!(
                    "the column \"{}\" stands only in the names of the input's folders, and is not written",
                    printable(name)
                ));
            }
        }
    }

    pub fn stored(&self) -> Result<SchemaDescriptor> {
        stored::root(self.columns.iter().map(|column| Arc::clone(&column.stored)))
    }

    /// The types of the arrays that hold its columns.
    pub fn plain(&self) -> Result<SchemaRef> {
        plain(&self.stored()?)
    }

    /// Widens the table to hold another part of it. The error tells how that part differs.
    pub fn merge(&mut self, part: &Self) -> std::result::Result<(), String> {
        self.compare_names(part)?;
        let mut retyped = Vec::new();
        for (ours, theirs) in self.columns.iter_mut().zip(&part.columns) {
            if ours.merge(theirs, &mut self.losses)? {
                retyped.push(theirs.name());
            }
        }
        metadata::merge(&mut self.metadata, &part.metadata, &retyped, &mut self.losses);
        self.range_index = self.range_index.take().or_else(|| part.range_index.clone());
        self.is_declared |= part.is_declared;
        self.losses.extend(&part.losses);
        Ok(())
    }

    /// Fails unless the table holds a part as it is, and tells how the part differs.
    pub fn admit(&self, part: &Self) -> std::result::Result<(), String> {
        self.compare_names(part)?;
        self.columns.iter().zip(&part.columns).try_for_each(|(ours, theirs)| ours.admit(theirs))
    }

    fn compare_names(&self, part: &Self) -> std::result::Result<(), String> {
        let [ours, theirs] = [self, part].map(|table| -> Vec<String> {
            table.columns.iter().map(|column| column.name().into()).collect()
        });
        difference_in_names(&ours, &theirs).map_or(Ok(()), Err)
    }

    /// Adds a column at the end, also to the metadata that lists the columns.
    pub fn append(&mut self, field: Field) -> Result<()> {
        metadata::append(&mut self.metadata, &field, &mut self.losses);
        self.columns.push(ColumnType::of_field(field)?);
        Ok(())
    }

    /// Adds a column for the values of the range index, which then no longer depend on where
    /// a row stands.
    pub fn append_index(&mut self, index: &RangeIndex) -> Result<()> {
        let field = index.field(|name| self.columns.iter().all(|column| column.name() != name));
        self.append(field.clone())?;
        pandas::make_index(&mut self.metadata, field.name(), index);
        Ok(())
    }

    /// The metadata for a file of so many rows, once all that is known of its columns is final.
    pub fn footer(&self, rows: u64) -> Vec<KeyValue> {
        let mut metadata = self.metadata.clone();
        pandas::conclude(&mut metadata, &self.columns, rows);
        if self.is_declared {
            let fields: Vec<Field> =
                self.columns.iter().map(|column| column.declared.clone()).collect();
            let note = encode_arrow_schema(&Schema::new_with_metadata(fields, metadata.clone()));
            metadata.insert(ARROW_SCHEMA_META_KEY, note);
        }
        metadata.into_iter().map(|(key, value)| KeyValue::new(key, value)).collect()
    }
}
