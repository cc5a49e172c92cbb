//! Keeping whatever ties for the smallest key.

use std::hint::select_unpredictable;

/// The items with the smallest key of all that were offered, in the order in which they came.
pub struct Leaders<T> {
    least: u64,
    /// The leaders, then stale items that are overwritten as needed.
    slots: Vec<T>,
    count: usize,
}

impl<T> Default for Leaders<T> {
    fn default() -> Self {
        Self { least: u64::MAX, slots: Vec::new(), count: 0 }
    }
}

impl<T> Leaders<T> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.least = u64::MAX;
        self.count = 0;
    }

    /// Keys are unpredictable, so every item is stored, and only the count says whether it stays.
    #[inline(always)]
    pub fn offer(&mut self, key: u64, item: T) {
        let at = select_unpredictable(key < self.least, 0, self.count);
        match self.slots.get_mut(at) {
            Some(slot) => *slot = item,
            None => self.slots.push(item),
        }
        self.count = at + usize::from(key <= self.least);
        self.least = self.least.min(key);
    }

    /// The key of the leaders.
    #[inline(always)]
    pub fn least(&self) -> u64 {
        self.least
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.slots[..self.count]
    }

    /// Keeps the first of all leaders that are alike.
    pub fn merge_by<K: Ord>(&mut self, likeness: impl Fn(&T) -> K) {
        self.slots.truncate(self.count);
        self.slots.sort_by_key(&likeness);
        self.slots.dedup_by_key(|item| likeness(item));
        self.count = self.slots.len();
    }
}
