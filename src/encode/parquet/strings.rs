//! Writing the pages of a column of strings, in the two cases that Arrow's writer does not serve.
//!
//! It builds a dictionary in the order of the rows, which would reorder categories. And on grids
//! it spends most of its time on a dictionary, statistics and a search for repeats, all in vain.

use std::collections::HashSet;

use arrow_array::{Array, BinaryArray};
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::huffman;
use crate::format::parquet::Categories;

/// A page ends once its values take this many bytes, so that it is compressed while in cache.
const PAGE: usize = 1 << 18;

/// The pages of one column in one row group.
pub struct StringPages {
    leaf: ColumnDescPtr,
    compressor: zstd::bulk::Compressor<'static>,
    written: TrackedWrite<Vec<u8>>,
    unpacked_size: usize,
    /// Where the first page of values starts.
    dictionary_size: usize,
    /// The page that is being made. Its memory is reused.
    page: Vec<u8>,
}

impl StringPages {
    pub fn new(leaf: ColumnDescPtr) -> Result<Self> {
        Ok(Self {
            leaf,
            compressor: zstd::bulk::Compressor::new(1)?,
            written: TrackedWrite::new(Vec::new()),
            unpacked_size: 0,
            dictionary_size: 0,
            page: Vec::new(),
        })
    }

    /// Writes each value in full.
    pub fn plain(mut self, pieces: &[BinaryArray]) -> Result<(Bytes, ColumnCloseResult)> {
        let mut values = pieces.iter().flatten().peekable();
        let mut paged = Vec::new();
        self.written.inner_mut().reserve(pieces.iter().map(text_size).sum::<usize>() / 2);
        while values.peek().is_some() {
            let mut size = 0;
            paged.clear();
            while size < PAGE
                && let Some(value) = values.next()
            {
                size += size_of::<u32>() + value.map_or(0, <[u8]>::len);
                paged.push(value);
            }
            self.begin_values(&paged);
            let levels_size = self.page.len();
            paged.iter().flatten().for_each(|value| push_with_length(&mut self.page, value));
            let (levels, text) = self.page.split_at(levels_size);
            let frame = are_unrelated_grids(&paged).then(|| huffman::frame(levels, text)).flatten();
            self.end_values(paged.len(), Encoding::PLAIN, frame)?;
        }
        self.close(pieces)
    }

    /// Writes all categories in their order, and each value as its index. Values that are not among
    /// the categories join them.
    pub fn indexed(
        mut self,
        pieces: &[BinaryArray],
        categories: &mut Categories,
    ) -> Result<(Bytes, ColumnCloseResult)> {
        let index = |label: Option<&[u8]>| label.map(|label| categories.index_of(label) as u32);
        let indices: Vec<Option<u32>> = pieces.iter().flatten().map(index).collect();
        categories.labels().for_each(|label| push_with_length(&mut self.page, label));
        let num_values = categories.len() as u32;
        let frame = self.compressor.compress(&self.page)?;
        self.write(frame, |buf| Page::DictionaryPage {
            buf,
            num_values,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        })?;
        self.dictionary_size = self.written.bytes_written();

        let bits = num_values.saturating_sub(1).max(1).ilog2() + 1;
        for paged in indices.chunks(PAGE / size_of::<u32>()) {
            self.begin_values(paged);
            self.page.push(bits as u8);
            push_runs(&mut self.page, paged.iter().flatten().copied(), bits);
            self.end_values(paged.len(), Encoding::RLE_DICTIONARY, None)?;
        }
        self.close(pieces)
    }

    /// Starts a page with which of its values are there, unless none can be null.
    fn begin_values<T>(&mut self, values: &[Option<T>]) {
        if self.leaf.max_def_level() > 0 {
            let mut levels = Vec::new();
            push_runs(&mut levels, values.iter().map(|value| value.is_some().into()), 1);
            push_with_length(&mut self.page, &levels);
        }
    }

    /// `frame` is the page in compressed form, if that has been made already.
    fn end_values(
        &mut self,
        count: usize,
        encoding: Encoding,
        frame: Option<Vec<u8>>,
    ) -> Result<()> {
        let frame = frame.map_or_else(|| self.compressor.compress(&self.page), Ok)?;
        self.write(frame, |buf| Page::DataPage {
            buf,
            num_values: count as u32,
            encoding,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        })
    }

    /// Writes the frame of the page that has been made, as what `describe` says.
    fn write(&mut self, frame: Vec<u8>, describe: impl FnOnce(Bytes) -> Page) -> Result<()> {
        let page = describe(frame.into());
        let page = CompressedPage::new(page, self.page.len());
        self.unpacked_size +=
            SerializedPageWriter::new(&mut self.written).write_page(page)?.uncompressed_size;
        self.page.clear();
        Ok(())
    }

    fn close(self, pieces: &[BinaryArray]) -> Result<(Bytes, ColumnCloseResult)> {
        let bytes = Bytes::from(self.written.into_inner()?);
        let rows: usize = pieces.iter().map(Array::len).sum();
        let nulls: usize = pieces.iter().map(Array::null_count).sum();
        let text_size: usize = pieces.iter().map(text_size).sum();
        let has_dictionary = self.dictionary_size > 0;
        let encodings = [Encoding::PLAIN, Encoding::RLE].into_iter();
        let metadata = ColumnChunkMetaData::builder(self.leaf)
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_encodings(
                encodings.chain(has_dictionary.then_some(Encoding::RLE_DICTIONARY)).collect(),
            )
            .set_num_values(rows as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(self.unpacked_size as i64)
            .set_unencoded_byte_array_data_bytes(Some(text_size as i64))
            .set_dictionary_page_offset(has_dictionary.then_some(0))
            .set_data_page_offset(self.dictionary_size as i64)
            .set_statistics(Statistics::byte_array(None, None, None, Some(nulls as u64), false))
            .build()?;
        let closed = ColumnCloseResult {
            bytes_written: bytes.len() as u64,
            rows_written: rows as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok((bytes, closed))
    }
}

/// Whether the first values are packed cells, of which few start as another does.
fn are_unrelated_grids(values: &[Option<&[u8]>]) -> bool {
    const SAMPLE: usize = 64;
    const START: usize = 32;
    let is_cell = |byte: &u8| matches!(byte, b'0'..=b'9' | b'A'..=b'Y' | b'.' | b'_' | b'-' | b'*');
    let sample = values.iter().flatten().take(SAMPLE);
    let grids = sample.filter(|value| value.iter().all(is_cell));
    let starts: HashSet<&[u8]> = grids.filter_map(|grid| grid.get(..START)).collect();
    4 * starts.len() >= 3 * SAMPLE
}

/// The length of all values together.
pub fn text_size(values: &BinaryArray) -> usize {
    let offsets = values.value_offsets();
    (offsets[values.len()] - offsets[0]) as usize
}

#[inline(always)]
fn push_with_length(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
    out.extend_from_slice(bytes);
}

/// Writes numbers of so many bits in Parquet's run-length encoding.
fn push_runs(out: &mut Vec<u8>, numbers: impl Iterator<Item = u32>, bits: u32) {
    let mut numbers = numbers.peekable();
    while let Some(number) = numbers.next() {
        let mut length = 1usize;
        while numbers.next_if_eq(&number).is_some() {
            length += 1;
        }
        // Twice the length, seven bits to a byte.
        let mut head = 2 * length;
        while head >= 0x80 {
            out.push(head as u8 | 0x80);
            head >>= 7;
        }
        out.push(head as u8);
        out.extend_from_slice(&number.to_le_bytes()[..bits.div_ceil(8) as usize]);
    }
}
