//! The categories of a column, in their order.
//!
//! Only the dictionary pages of a file hold that order, and the categories that no row has.

use hashbrown::DefaultHashBuilder;
use indexmap::IndexSet;

#[derive(Clone, Debug, Default)]
pub struct Categories {
    labels: IndexSet<Box<[u8]>, DefaultHashBuilder>,
    /// How many bytes they take in a dictionary page.
    size: usize,
}

impl Categories {
    /// Every row group of an output repeats all categories, so they may take at most this many bytes.
    const LARGEST: usize = 4 << 20;

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn labels(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.labels.iter().map(|label| &**label)
    }

    pub const fn are_too_many(&self) -> bool {
        self.size > Self::LARGEST
    }

    /// Those with which each row group of an output starts.
    pub fn to_repeat(&self) -> Self {
        if self.are_too_many() { Self::default() } else { self.clone() }
    }

    /// The index of a label. One that is new comes after all others.
    #[inline]
    pub fn index_of(&mut self, label: &[u8]) -> usize {
        self.labels.get_index_of(label).unwrap_or_else(|| {
            self.size += size_of::<u32>() + label.len();
            self.labels.insert_full(label.into()).0
        })
    }

    /// Adds the labels in a dictionary page, where each follows its length.
    pub fn add_page(&mut self, mut page: &[u8]) {
        while let Some((length, rest)) = page.split_first_chunk()
            && let Some((label, rest)) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)
            && !self.are_too_many()
        {
            self.index_of(label);
            page = rest;
        }
    }

    /// Adds the categories of another file. False unless one file has all of them, in an order
    /// with which the other agrees.
    pub fn merge(&mut self, other: &Self) -> bool {
        if self.is_within(other) {
            self.clone_from(other);
            return true;
        }
        let has_one_order = other.is_within(self);
        other.labels().for_each(|label| _ = self.index_of(label));
        has_one_order
    }

    fn is_within(&self, other: &Self) -> bool {
        let mut others = other.labels();
        self.labels().all(|label| others.any(|other| other == label))
    }
}
