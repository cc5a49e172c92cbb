//! Cutting a file into rows that any thread can decode, by finding the pages that hold them.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Weak};

use super::corrupt::corrupt;
use super::file::ParquetFile;
use super::header::Content;
use super::page::SharedPage;
use super::rows::{GroupRows, LeafPages, StoredRows};
use crate::error::InputError;

pub struct Cutter {
    file: Arc<ParquetFile>,
    /// The row groups that are left, each with the rows in it that are.
    groups: VecDeque<(usize, Range<u64>)>,
    leaves: Vec<LeafCursor>,
}

impl Cutter {
    /// Starts to cut some of a file's rows. Pages are unpacked about `lead` bytes before the rows
    /// that need them, so that no worker has to wait while another unpacks a page that they share.
    pub fn new(file: &Arc<ParquetFile>, rows: Range<u64>, lead: u64) -> Self {
        let (mut groups, mut start) = (VecDeque::new(), 0);
        for (index, group) in file.footer().row_groups().iter().enumerate() {
            let end = start + group.num_rows() as u64;
            let within = rows.start.clamp(start, end) - start..rows.end.clamp(start, end) - start;
            groups.extend((!within.is_empty()).then_some((index, within)));
            start = end;
        }
        let order: Arc<[usize]> = groups.iter().map(|&(index, _)| index).collect();
        let size_of_leaf = |leaf: usize| {
            let sizes = order.iter().map(|&group| file.chunk(group, leaf).uncompressed_size());
            sizes.map(|size| size.max(1) as f64).sum()
        };
        let sizes: Vec<f64> = (0..file.leaves()).map(size_of_leaf).collect();
        let total: f64 = sizes.iter().sum();
        let cursor = |(leaf, size): (usize, &f64)| LeafCursor {
            leaf,
            order: Arc::clone(&order),
            lead: (lead as f64 * size / total) as u64,
            ..LeafCursor::default()
        };
        Self {
            file: Arc::clone(file),
            groups,
            leaves: sizes.iter().enumerate().map(cursor).collect(),
        }
    }

    /// The next rows, at most so many.
    pub fn cut(&mut self, mut most: u64) -> Result<StoredRows, InputError> {
        let (mut groups, mut to_unpack) = (Vec::new(), Vec::new());
        while let Some((group, left)) = self.groups.front_mut().filter(|_| most > 0) {
            let rows = left.start..left.end.min(left.start + most);
            let take = |leaf: &mut LeafCursor| leaf.take(&self.file, *group, &rows, &mut to_unpack);
            let leaves = self.leaves.iter_mut().map(take).collect::<Result<_, _>>()?;
            most -= rows.end - rows.start;
            left.start = rows.end;
            groups.push(GroupRows { rows, leaves });
            if left.is_empty() {
                self.groups.pop_front();
            }
        }
        for leaf in &mut self.leaves {
            while leaf.ahead_size < leaf.lead && leaf.read_page(&self.file, &mut to_unpack)? {}
        }
        Ok(StoredRows { file: Arc::clone(&self.file), groups, to_unpack })
    }
}

/// Walks through the pages of one leaf of the schema.
#[derive(Default)]
struct LeafCursor {
    leaf: usize,
    /// The row groups to read, how many of them have been begun, and the rest of the last of those.
    order: Arc<[usize]>,
    begun: usize,
    unread: Range<u64>,
    /// The pages that are read but not yet needed, each with its row group.
    ahead: VecDeque<(usize, Arc<SharedPage>)>,
    /// Their size once unpacked, and the size to aim for.
    ahead_size: u64,
    lead: u64,
    /// The row group that is being cut, its pages that may still be needed, and how many rows start
    /// in all its pages up to the last of those.
    group: Option<usize>,
    current: LeafPages,
    rows_started: u64,
}

impl LeafCursor {
    /// The pages that hold some rows of a row group. Those that are newly read join `to_unpack`.
    fn take(
        &mut self,
        file: &ParquetFile,
        group: usize,
        rows: &Range<u64>,
        to_unpack: &mut Vec<Weak<SharedPage>>,
    ) -> Result<LeafPages, InputError> {
        if self.group.replace(group) != Some(group) {
            (self.current, self.rows_started) = (LeafPages::default(), 0);
        }
        let declared = file.footer().row_group(group).num_rows() as u64;
        // A list may go on in the next page, and a group must end with its last row.
        let looks_further =
            file.chunk(group, self.leaf).column_descr().max_rep_level() > 0 || rows.end == declared;
        self.current.drop_pages_before(rows.start)?;
        while self.rows_started < rows.end + u64::from(looks_further)
            && let Some(page) = self.next_page(file, group, to_unpack)?
        {
            if let Content::Dictionary(_) = page.header.content {
                if self.current.dictionary.replace(page).is_some() {
                    return Err(corrupt("a column has two dictionaries"));
                }
                continue;
            }
            self.rows_started = self.rows_started.saturating_add(page.starts()?.count);
            if self.rows_started > declared {
                return Err(corrupt("it holds more rows than it declares"));
            }
            self.current.pages.push_back(page);
            self.current.drop_pages_before(rows.start)?;
        }
        if self.rows_started < rows.end {
            return Err(corrupt("it holds fewer rows than it declares"));
        }
        Ok(self.current.clone())
    }

    /// The next page, unless the row group has no more.
    fn next_page(
        &mut self,
        file: &ParquetFile,
        group: usize,
        to_unpack: &mut Vec<Weak<SharedPage>>,
    ) -> Result<Option<Arc<SharedPage>>, InputError> {
        while self.ahead.is_empty() && self.read_page(file, to_unpack)? {}
        let is_next = self.ahead.front().is_some_and(|&(of, _)| of == group);
        let page = is_next.then(|| self.ahead.pop_front()).flatten().map(|(_, page)| page);
        Ok(page.inspect(|page| self.ahead_size -= page.header.unpacked_size))
    }

    /// Reads one more page, and keeps it if it holds anything. False if there is none.
    fn read_page(
        &mut self,
        file: &ParquetFile,
        to_unpack: &mut Vec<Weak<SharedPage>>,
    ) -> Result<bool, InputError> {
        while self.unread.is_empty() {
            let Some(&group) = self.order.get(self.begun) else { return Ok(false) };
            self.unread = file.place(group, self.leaf);
            self.begun += 1;
        }
        let group = self.order[self.begun - 1];
        let page = Arc::new(file.read_page(group, self.leaf, &mut self.unread)?);
        if !matches!(page.header.content, Content::Values(0) | Content::Other) {
            to_unpack.push(Arc::downgrade(&page));
            self.ahead_size += page.header.unpacked_size;
            self.ahead.push_back((group, page));
        }
        Ok(true)
    }
}
