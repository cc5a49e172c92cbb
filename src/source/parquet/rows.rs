//! Some rows as the pages that hold them, and decoding those into arrays.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Weak};

use arrow_array::{RecordBatch, RecordBatchOptions};
use arrow_schema::ArrowError;
use arrow_select::concat::concat_batches;
use parquet::arrow::arrow_reader::{ParquetRecordBatchReader, RowGroups, RowSelector};
use parquet::basic::Encoding;
use parquet::column::page::{Page, PageIterator, PageMetadata, PageReader};
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};

use super::corrupt::{corrupt, guarded};
use super::file::ParquetFile;
use super::page::SharedPage;
use crate::error::InputError;
use crate::format::parquet::conform;

pub struct StoredRows {
    pub file: Arc<ParquetFile>,
    pub groups: Vec<GroupRows>,
    /// The pages that whoever decodes these rows unpacks for later rows.
    pub to_unpack: Vec<Weak<SharedPage>>,
}

/// Some rows of one row group, and their pages in each leaf of the schema.
pub struct GroupRows {
    pub rows: Range<u64>,
    pub leaves: Vec<LeafPages>,
}

/// Successive pages of one leaf in one row group.
#[derive(Clone, Default)]
pub struct LeafPages {
    pub dictionary: Option<Arc<SharedPage>>,
    pub pages: VecDeque<Arc<SharedPage>>,
    /// How many rows of the group start before the first page.
    rows_before: u64,
}

impl StoredRows {
    pub fn decode(self) -> Result<RecordBatch, InputError> {
        // A page that fails is reported with the rows that it holds.
        self.to_unpack.iter().filter_map(Weak::upgrade).for_each(|page| _ = page.unpacked());
        let decoded = self.groups.iter().map(|group| group.decode(&self.file));
        let decoded = decoded.collect::<Result<Vec<_>, _>>()?;
        guarded(|| concat_batches(&self.file.plain, &decoded))
    }
}

impl GroupRows {
    fn decode(&self, file: &ParquetFile) -> Result<RecordBatch, InputError> {
        let leaves = self.leaves.iter().map(LeafPages::unpacked).collect::<Result<_, _>>()?;
        let (before, count) =
            (self.rows.start as usize, (self.rows.end - self.rows.start) as usize);
        let group = UnpackedGroup { footer: file.footer(), rows: before + count, leaves };
        let selection = vec![RowSelector::skip(before), RowSelector::select(count)].into();
        guarded(|| -> Result<_, ArrowError> {
            let mut reader = ParquetRecordBatchReader::try_new_with_row_groups(
                &file.levels,
                &group,
                count,
                Some(selection),
            )?;
            let rows = reader.next().transpose()?;
            let columns = rows.iter().flat_map(RecordBatch::columns).zip(file.plain.fields());
            let columns = columns.map(|(column, field)| conform(column, field.data_type()));
            let options = RecordBatchOptions::new().with_row_count(Some(count));
            RecordBatch::try_new_with_options(
                file.plain.clone(),
                columns.collect::<Result<_, _>>()?,
                &options,
            )
        })
    }
}

impl LeafPages {
    /// Drops the pages before the one in which a row starts.
    pub fn drop_pages_before(&mut self, row: u64) -> Result<(), InputError> {
        while let Some(first) = self.pages.front()
            && let rows = first.starts()?.count
            && self.rows_before + rows <= row
        {
            self.rows_before += rows;
            self.pages.pop_front();
        }
        Ok(())
    }

    fn unpacked(&self) -> Result<UnpackedPages, InputError> {
        let unpack = |page: &Arc<SharedPage>| {
            page.unpacked().map(|unpacked| (unpacked.page.clone(), unpacked.starts.is_mid_row))
        };
        let mut pages: VecDeque<_> = self.pages.iter().map(unpack).collect::<Result<_, _>>()?;
        // The decoder takes the end of a row at the start of a page for a row.
        let has_end_of_row = pages.front().is_some_and(|&(_, is_mid_row)| is_mid_row);
        let rows_before = self.rows_before.checked_sub(has_end_of_row.into());
        let rows_before = rows_before.ok_or_else(|| corrupt("a column starts within a list"))?;
        let is_indexed = |(page, _): &(Page, bool)| {
            matches!(page.encoding(), Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY)
        };
        // A dictionary that no page uses is still checked, but is not decoded for each chunk.
        if let Some(dictionary) = self.dictionary.as_ref().map(unpack).transpose()?
            && pages.iter().any(is_indexed)
        {
            pages.push_front(dictionary);
        }
        Ok(UnpackedPages { rows_before: Some(rows_before as usize), pages })
    }
}

/// A row group as the decoder sees it, up to the last of the rows that are wanted.
struct UnpackedGroup<'a> {
    footer: &'a ParquetMetaData,
    rows: usize,
    leaves: Vec<UnpackedPages>,
}

impl RowGroups for UnpackedGroup<'_> {
    fn num_rows(&self) -> usize {
        self.rows
    }

    fn column_chunks(&self, leaf: usize) -> Result<Box<dyn PageIterator>, ParquetError> {
        Ok(Box::new(OneChunk(self.leaves.get(leaf).cloned())))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(std::iter::empty())
    }

    fn metadata(&self) -> &ParquetMetaData {
        self.footer
    }
}

struct OneChunk(Option<UnpackedPages>);

impl Iterator for OneChunk {
    type Item = Result<Box<dyn PageReader>, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(Ok(Box::new(self.0.take()?)))
    }
}

impl PageIterator for OneChunk {}

/// The decoder skips the same rows in every leaf, but each leaf's pages start at a row of their
/// own. So the rows before those are shown to it as one page, which it skips unread.
#[derive(Clone)]
struct UnpackedPages {
    /// `None` once they are passed.
    rows_before: Option<usize>,
    /// Each page, and whether it starts within a row.
    pages: VecDeque<(Page, bool)>,
}

impl Iterator for UnpackedPages {
    type Item = Result<Page, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

impl PageReader for UnpackedPages {
    fn get_next_page(&mut self) -> Result<Option<Page>, ParquetError> {
        if self.rows_before.take().is_some_and(|rows| rows > 0) {
            return Err(ParquetError::General("rows that were to be skipped are read".into()));
        }
        Ok(self.pages.pop_front().map(|(page, _)| page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>, ParquetError> {
        Ok(self.pages.front().map(|(page, _)| PageMetadata {
            num_rows: self.rows_before,
            num_levels: None,
            is_dict: self.rows_before.is_none() && page.is_dictionary_page(),
        }))
    }

    fn skip_next_page(&mut self) -> Result<(), ParquetError> {
        if self.rows_before.take().is_none() {
            self.pages.pop_front();
        }
        Ok(())
    }

    fn at_record_boundary(&mut self) -> Result<bool, ParquetError> {
        Ok(self.pages.front().is_none_or(|&(_, is_mid_row)| !is_mid_row))
    }
}
