//! Keeping the best of several findings.

/// The item of lowest rank among those offered. Of equals, the first stays.
#[derive(Clone, Copy)]
pub struct Lowest<R, T>(Option<(R, T)>);

impl<R: Ord + Copy, T> Lowest<R, T> {
    pub const NONE: Self = Self(None);

    pub fn rank(&self) -> Option<R> {
        self.0.as_ref().map(|(rank, _)| *rank)
    }

    /// Whether an item of this rank would be kept.
    pub fn would_take(&self, rank: R) -> bool {
        self.rank().is_none_or(|lowest| rank < lowest)
    }

    pub fn offer(&mut self, rank: R, item: T) {
        if self.would_take(rank) {
            self.0 = Some((rank, item));
        }
    }

    pub fn merge(&mut self, other: Self) {
        if let Some((rank, item)) = other.0 {
            self.offer(rank, item);
        }
    }

    pub fn into_item(self) -> Option<T> {
        self.0.map(|(_, item)| item)
    }
}
