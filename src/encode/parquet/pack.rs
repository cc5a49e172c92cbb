//! Packing the rows of all chunks into one Parquet file.

use std::io;

use arrow_array::RecordBatch;
use arrow_ipc::reader::StreamReader;
use arrow_schema::SchemaRef;
use arrow_select::concat::concat_batches;
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::arrow::{ArrowWriter, add_encoded_arrow_schema_to_metadata};
use parquet::basic::Compression;
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;

use crate::encode::Packer;

/// A row group waits in memory until it is complete, so it ends at about this many bytes.
const ROW_GROUP: usize = 16 << 20;

pub struct ParquetPacker {
    writer: ArrowWriter<Vec<u8>>,
    schema: SchemaRef,
    /// The writer ends pages and row groups between its calls. It always gets this many rows, so
    /// that the file does not depend on how the input was cut.
    step: usize,
    /// The rows for the next call, and how many they are.
    waiting: Vec<RecordBatch>,
    waiting_rows: usize,
}

impl ParquetPacker {
    /// A file of the `plain` columns, whose footer declares them to Arrow as `declared`.
    pub fn new(plain: &SchemaRef, declared: &SchemaRef, step: usize) -> io::Result<Self> {
        let entry = |(key, value): (&String, &String)| KeyValue::new(key.clone(), value.clone());
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_max_row_group_bytes(Some(ROW_GROUP))
            .set_key_value_metadata(Some(declared.metadata().iter().map(entry).collect()))
            .build();
        add_encoded_arrow_schema_to_metadata(declared, &mut properties);
        let options =
            ArrowWriterOptions::new().with_properties(properties).with_skip_arrow_metadata(true);
        let writer = ArrowWriter::try_new_with_options(Vec::new(), plain.clone(), options)?;
        Ok(Self { writer, schema: plain.clone(), step, waiting: Vec::new(), waiting_rows: 0 })
    }

    fn add(&mut self, rows: &RecordBatch) -> Result<(), ParquetError> {
        let mut start = 0;
        while start < rows.num_rows() {
            let count = (self.step - self.waiting_rows).min(rows.num_rows() - start);
            self.waiting.push(rows.slice(start, count));
            self.waiting_rows += count;
            start += count;
            if self.waiting_rows == self.step {
                self.write_waiting()?;
            }
        }
        Ok(())
    }

    fn write_waiting(&mut self) -> Result<(), ParquetError> {
        let rows = concat_batches(&self.schema, &std::mem::take(&mut self.waiting))?;
        self.waiting_rows = 0;
        self.writer.write(&rows)
    }
}

impl Packer for ParquetPacker {
    fn pack(&mut self, mut encoded: &[u8]) -> io::Result<Vec<u8>> {
        while !encoded.is_empty() {
            for rows in StreamReader::try_new(&mut encoded, None).map_err(io::Error::other)? {
                self.add(&rows.map_err(io::Error::other)?)?;
            }
        }
        Ok(std::mem::take(self.writer.inner_mut()))
    }

    fn finish(mut self: Box<Self>) -> io::Result<Vec<u8>> {
        self.write_waiting()?;
        Ok(self.writer.into_inner()?)
    }
}
