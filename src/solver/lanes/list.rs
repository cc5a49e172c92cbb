//! A short list for the innermost loops, which never grows and is appended to without a branch.

use std::ops::Deref;

use super::plane::LANES;

/// At most one item for each lane.
pub struct LaneList<T> {
    items: [T; LANES],
    len: usize,
}

impl<T: Copy + Default> LaneList<T> {
    pub fn new() -> Self {
        Self { items: [T::default(); LANES], len: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.push_if(true, item);
    }

    /// The list must have space for the item, whether it is wanted or not.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        debug_assert!(self.len < LANES);
        self.items[self.len % LANES] = item;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len % LANES])
    }

    /// Moves the items that pass a test to the end of another list, and keeps both in order.
    #[inline(always)]
    pub fn move_to(&mut self, other: &mut Self, mut test: impl FnMut(T) -> bool) {
        for at in 0..std::mem::take(&mut self.len) {
            let item = self.items[at % LANES];
            let moves = test(item);
            other.push_if(moves, item);
            self.push_if(!moves, item);
        }
    }
}

impl LaneList<u8> {
    /// The number of every lane, so that the lowest is popped first.
    pub fn every_lane() -> Self {
        Self { items: std::array::from_fn(|at| (LANES - 1 - at) as u8), len: LANES }
    }
}

impl<T> Deref for LaneList<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}
