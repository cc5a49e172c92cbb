//! Encoding and compressing one column of a row group, on any thread.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, BinaryArray};
use arrow_schema::FieldRef;
use bytes::Bytes;
use parquet::arrow::arrow_writer::{ArrowColumnChunk, ArrowColumnWriter, compute_leaves};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::SerializedRowGroupWriter;
use parquet::schema::types::ColumnDescPtr;

use super::strings::{StringPages, text_size};
use crate::format::parquet::Categories;

/// Strings of this mean length are grids or prose, which seldom repeat and are not filtered by range.
const LONG: usize = 32;

pub struct ColumnTask {
    pub field: FieldRef,
    pub pieces: Vec<ArrayRef>,
    pub categories: Option<Categories>,
    /// Each leaf as the file has it, and Arrow's writer for the leaf that carries it.
    pub leaves: Vec<(ColumnDescPtr, ArrowColumnWriter)>,
}

pub struct EncodedColumn {
    pages: Pages,
    /// How many different values it has that are not among its categories.
    pub further_categories: usize,
}

enum Pages {
    Strings(Box<(Bytes, ColumnCloseResult)>),
    Leaves(Vec<ArrowColumnChunk>),
}

impl ColumnTask {
    pub fn run(self) -> Result<EncodedColumn> {
        let strings =
            self.pieces.iter().map(as_bytes).collect::<Option<Vec<_>>>().unwrap_or_default();
        let rows: usize = strings.iter().map(Array::len).sum();
        let mut further_categories = 0;
        let pages = match (self.categories, &self.leaves[..]) {
            (Some(mut categories), [(leaf, _)]) if rows > 0 => {
                let known = categories.len();
                let pages = StringPages::new(leaf.clone())?.indexed(&strings, &mut categories)?;
                further_categories = categories.len() - known;
                Pages::Strings(Box::new(pages))
            }
            (_, [(leaf, _)])
                if rows > 0 && strings.iter().map(text_size).sum::<usize>() >= LONG * rows =>
            {
                Pages::Strings(Box::new(StringPages::new(leaf.clone())?.plain(&strings)?))
            }
            _ => Pages::Leaves(by_arrow(&self.field, self.pieces, self.leaves)?),
        };
        Ok(EncodedColumn { pages, further_categories })
    }
}

impl EncodedColumn {
    pub fn append_to(self, group: &mut SerializedRowGroupWriter<'_, Vec<u8>>) -> Result<()> {
        match self.pages {
            Pages::Strings(pages) => group.append_column(&pages.0, pages.1),
            Pages::Leaves(leaves) => {
                leaves.into_iter().try_for_each(|leaf| leaf.append_to_row_group(group))
            }
        }
    }
}

fn as_bytes(array: &ArrayRef) -> Option<BinaryArray> {
    array
        .as_string_opt::<i32>()
        .map(|strings| strings.clone().into())
        .or_else(|| array.as_binary_opt().cloned())
}

fn by_arrow(
    field: &FieldRef,
    pieces: Vec<ArrayRef>,
    leaves: Vec<(ColumnDescPtr, ArrowColumnWriter)>,
) -> Result<Vec<ArrowColumnChunk>> {
    // The writer ends pages between its calls, which must not depend on how the input was cut.
    let whole =
        arrow_select::concat::concat(&pieces.iter().map(AsRef::as_ref).collect::<Vec<_>>())?;
    drop(pieces);
    let write = |(values, (leaf, mut writer)): (_, (ColumnDescPtr, ArrowColumnWriter))| {
        writer.write(&values)?;
        let mut chunk = writer.close()?;
        if chunk.close().metadata.column_descr() != &*leaf {
            chunk.close_mut().metadata = relabelled(&chunk.close().metadata, leaf)?;
        }
        Ok(chunk)
    };
    compute_leaves(field, &whole)?.into_iter().zip(leaves).map(write).collect()
}

/// The same pages as those of an opaque leaf. The statistics go, since its bytes sort otherwise.
fn relabelled(carrier: &ColumnChunkMetaData, leaf: ColumnDescPtr) -> Result<ColumnChunkMetaData> {
    ColumnChunkMetaData::builder(leaf)
        .set_compression(carrier.compression())
        .set_encodings_mask(*carrier.encodings_mask())
        .set_num_values(carrier.num_values())
        .set_total_compressed_size(carrier.compressed_size())
        .set_total_uncompressed_size(carrier.uncompressed_size())
        .set_dictionary_page_offset(carrier.dictionary_page_offset())
        .set_data_page_offset(carrier.data_page_offset())
        .build()
}
