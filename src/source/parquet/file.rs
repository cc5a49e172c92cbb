//! An open Parquet file, and what its footer says.

use std::fs::File;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use arrow_schema::SchemaRef;
use parquet::arrow::{FieldLevels, ProjectionMask, parquet_to_arrow_field_levels};
use parquet::errors::ParquetError;
use parquet::file::metadata::{
    ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData,
};
use parquet::file::reader::Length;

use super::corrupt::{corrupt, guarded};
use super::header::Content;
use super::page::{SharedPage, best_ratio};
use crate::batch::Batch;
use crate::error::InputError;
use crate::format::parquet::{TableType, carrier, plain};

/// About how many bytes of rows are decoded at a time.
const DECODED: usize = 3 << 20;

/// A file whose footer is read and plausible. Its pages are read one by one, whatever the size of
/// its row groups.
pub struct ParquetFile {
    file: Mutex<File>,
    footer: ParquetMetaData,
    pub rows: u64,
    /// The types of the arrays that its rows are decoded into, and how the decoder builds those.
    pub plain: SchemaRef,
    pub levels: FieldLevels,
}

impl ParquetFile {
    pub fn new(file: File) -> Result<Self, InputError> {
        let footer = guarded(|| ParquetMetaDataReader::new().parse_and_finish(&file))?;
        let schema = footer.file_metadata().schema_descr();
        let (plain, levels) = guarded(|| -> Result<_, ParquetError> {
            let levels =
                parquet_to_arrow_field_levels(&carrier(schema)?, ProjectionMask::all(), None)?;
            Ok((plain(schema)?, levels))
        })?;
        let (groups, size) = (footer.row_groups(), file.len());
        for chunk in groups.iter().flat_map(RowGroupMetaData::columns) {
            best_ratio(chunk.compression())?;
            place(chunk)
                .filter(|place| place.end <= size)
                .ok_or_else(|| corrupt("a column lies beyond its end"))?;
        }
        let rows = groups.iter().try_fold(0i64, |rows, group| {
            rows.checked_add(group.num_rows()).filter(|_| group.num_rows() >= 0)
        });
        let rows = rows.filter(|&rows| rows == footer.file_metadata().num_rows());
        let rows = rows.ok_or_else(|| corrupt("its counts of rows do not add up"))? as u64;
        Ok(Self { file: Mutex::new(file), footer, rows, plain, levels })
    }

    pub const fn footer(&self) -> &ParquetMetaData {
        &self.footer
    }

    /// How many leaves its schema has.
    pub fn leaves(&self) -> usize {
        self.footer.file_metadata().schema_descr().num_columns()
    }

    /// The part of a row group that holds one leaf.
    pub fn chunk(&self, group: usize, leaf: usize) -> &ColumnChunkMetaData {
        self.footer.row_group(group).column(leaf)
    }

    /// Where that part lies in the file.
    pub fn place(&self, group: usize, leaf: usize) -> Range<u64> {
        place(self.chunk(group, leaf)).unwrap_or_default()
    }

    /// Reads the first page in what is left of that part, and moves past it.
    pub fn read_page(
        &self,
        group: usize,
        leaf: usize,
        left: &mut Range<u64>,
    ) -> Result<SharedPage, InputError> {
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        SharedPage::read(&file, self.chunk(group, leaf), left)
    }

    /// Its table, with the categories that its dictionary pages hold.
    pub fn table(&self) -> Result<TableType, InputError> {
        let mut table = guarded(|| TableType::of_file(&self.footer))?;
        for leaf in 0..self.leaves() {
            let column = self.footer.file_metadata().schema_descr().get_column_root_idx(leaf);
            let Some(categories) =
                table.columns.get_mut(column).and_then(|column| column.categories.as_mut())
            else {
                continue;
            };
            for group in 0..self.footer.num_row_groups() {
                let mut place = self.place(group, leaf);
                if !place.is_empty() && !categories.are_too_many() {
                    let first = self.read_page(group, leaf, &mut place)?;
                    if let Content::Dictionary(_) = first.header.content {
                        categories.add_page(first.unpacked()?.page.buffer());
                    }
                }
            }
        }
        table.columns.iter_mut().for_each(|column| column.make_room_for_categories());
        Ok(table)
    }

    /// How many rows are decoded at a time, going by the row group whose rows are largest.
    pub fn batch_rows(&self) -> usize {
        let size = |chunk: &ColumnChunkMetaData| {
            let texts = chunk.unencoded_byte_array_data_bytes().unwrap_or(0);
            texts.max(chunk.uncompressed_size()).max(chunk.num_values().saturating_mul(8))
        };
        let row_size = |group: &RowGroupMetaData| {
            let size = group.columns().iter().map(size).fold(0, i64::saturating_add);
            size.checked_div(group.num_rows())
        };
        let largest = self.footer.row_groups().iter().filter_map(row_size).max();
        (DECODED / largest.unwrap_or(0).clamp(1, DECODED as i64) as usize).min(Batch::CAPACITY)
    }
}

fn place(chunk: &ColumnChunkMetaData) -> Option<Range<u64>> {
    // Some writers give 0 for a dictionary that is not there.
    let dictionary = chunk.dictionary_page_offset().filter(|&offset| offset != 0);
    let start = u64::try_from(dictionary.unwrap_or(chunk.data_page_offset())).ok()?;
    Some(start..start + u64::try_from(chunk.compressed_size()).ok()?)
}
