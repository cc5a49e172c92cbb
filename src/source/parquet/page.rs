//! One page, which is read from the file at once, and unpacked by the first thread that needs it.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use bytes::Bytes;
use parquet::basic::Compression;
use parquet::column::page::{Page, PageReader};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;

use super::corrupt::{corrupt, guarded};
use super::header::{Content, PageHeader};
use super::row_starts::RowStarts;
use crate::error::{InputError, printable};

type Unpacking = Box<dyn FnOnce() -> Result<Unpacked, InputError> + Send>;

pub struct SharedPage {
    pub header: PageHeader,
    is_repeated: bool,
    unpacked: LazyLock<Result<Unpacked, InputError>, Unpacking>,
}

pub struct Unpacked {
    pub page: Page,
    pub starts: RowStarts,
}

impl SharedPage {
    /// Reads the first page in what is left of a column chunk, and moves past it.
    pub fn read(
        mut file: &File,
        chunk: &ColumnChunkMetaData,
        left: &mut Range<u64>,
    ) -> Result<Self, InputError> {
        let ratio = best_ratio(chunk.compression())?;
        file.seek(SeekFrom::Start(left.start)).map_err(corrupt)?;
        let mut rest = BufReader::with_capacity(512, file).take(left.end - left.start);
        let header = PageHeader::read(&mut rest).map_err(corrupt)?;
        // The decoder would allocate what the page claims.
        if header.stored_size > rest.limit()
            || header.unpacked_size > header.stored_size.saturating_mul(ratio)
            || matches!(header.content, Content::Dictionary(entries) if entries > header.unpacked_size)
        {
            return Err(corrupt("a page claims more than it can hold"));
        }
        let length = left.end - left.start - rest.limit() + header.stored_size;
        let mut stored = Vec::with_capacity(length as usize);
        file.seek(SeekFrom::Start(left.start)).map_err(corrupt)?;
        if file.take(length).read_to_end(&mut stored).map_err(corrupt)? as u64 != length {
            return Err(corrupt("a column lies beyond its end"));
        }
        left.start += length;

        let alone = ColumnChunkMetaData::builder(chunk.column_descr_ptr())
            .set_compression(chunk.compression())
            .set_total_compressed_size(length as i64)
            .build()
            .map_err(corrupt)?;
        Ok(Self {
            header,
            is_repeated: chunk.column_descr().max_rep_level() > 0,
            unpacked: LazyLock::new(Box::new(move || unpack(header, stored.into(), &alone))),
        })
    }

    pub fn unpacked(&self) -> Result<&Unpacked, InputError> {
        self.unpacked.as_ref().map_err(Clone::clone)
    }

    /// The rows that start in it. Only a page of lists has to be unpacked for that.
    pub fn starts(&self) -> Result<RowStarts, InputError> {
        match self.header.content {
            Content::Values(_) if self.is_repeated => Ok(self.unpacked()?.starts),
            Content::Values(values) => Ok(RowStarts { count: values, is_mid_row: false }),
            _ => Ok(RowStarts::default()),
        }
    }
}

/// Somewhat above the most bytes that a codec can pack into one. Fails if it is not built in.
pub fn best_ratio(codec: Compression) -> Result<u64, InputError> {
    let unread = match codec {
        Compression::UNCOMPRESSED => return Ok(1),
        Compression::SNAPPY => return Ok(32),
        Compression::GZIP(_) => return Ok(1 << 11),
        Compression::ZSTD(_) => return Ok(1 << 16),
        Compression::BROTLI(_) => "Brotli",
        Compression::LZ4 | Compression::LZ4_RAW => "LZ4",
        Compression::LZO => "LZO",
    };
    Err(InputError::whole(format!(
        "this Parquet file uses {unread}; only Snappy, zstd and gzip are read"
    )))
}

/// `alone` describes a column chunk that has nothing but this page.
fn unpack(
    header: PageHeader,
    stored: Bytes,
    alone: &ColumnChunkMetaData,
) -> Result<Unpacked, InputError> {
    if let Some(expected) = header.checksum {
        let mut checksum = flate2::Crc::new();
        checksum.update(&stored[stored.len() - header.stored_size as usize..]);
        if checksum.sum() != expected {
            let column = printable(&alone.column_path().string());
            return Err(corrupt(format_args!(
                "a page of the column \"{column}\" does not match its checksum"
            )));
        }
    }
    let page =
        guarded(|| SerializedPageReader::new(Arc::new(stored), alone, 0, None)?.get_next_page())?;
    let page = page.ok_or_else(|| corrupt("a page is not of the kind that it claims"))?;
    let starts = RowStarts::of(&page, alone.column_descr().max_rep_level());
    Ok(Unpacked {
        starts: starts.ok_or_else(|| corrupt("the lists in a page cannot be read"))?,
        page,
    })
}
