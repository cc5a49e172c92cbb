//! Arrays that any `u16` can index, so that the hot loops check no bounds.

use std::ops::{Index, IndexMut, Range};

const LENGTH: usize = 1 << 16;

/// It starts as zeros, which cost no memory until they are written.
pub struct Table<T>(Box<[T; LENGTH]>);

impl<T: Clone + Default> Default for Table<T> {
    fn default() -> Self {
        let items = vec![T::default(); LENGTH].into_boxed_slice();
        Self(items.try_into().unwrap_or_else(|_| unreachable!("the length is right")))
    }
}

impl<T> Table<T> {
    /// The whole array. A loop that holds it need not fetch the table's address after each write.
    #[inline(always)]
    pub fn all(&mut self) -> &mut [T; LENGTH] {
        &mut self.0
    }
}

impl<T> Index<u16> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: u16) -> &T {
        &self.0[usize::from(at)]
    }
}

impl<T> IndexMut<u16> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, at: u16) -> &mut T {
        &mut self.0[usize::from(at)]
    }
}

impl<T> Index<Range<u16>> for Table<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, range: Range<u16>) -> &[T] {
        &self.0[usize::from(range.start)..usize::from(range.end)]
    }
}

impl<T> IndexMut<Range<u16>> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, range: Range<u16>) -> &mut [T] {
        &mut self.0[usize::from(range.start)..usize::from(range.end)]
    }
}
