//! The orders of three things: the bands of a grid, or the lines of a band.

/// All six, the identity first.
pub const ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The pairs among three things.
pub const PAIRS: [[usize; 2]; 3] = [[0, 1], [0, 2], [1, 2]];

/// For each of the [`PAIRS`], a bit for each of the [`ORDERS`] that reverses it.
const REVERSING: [u8; 3] = {
    let mut masks = [0; 3];
    let mut at = 0;
    while at < 6 * 3 {
        let [earlier, later] = PAIRS[at % 3];
        let order = ORDERS[at / 3];
        if order[earlier] > order[later] {
            masks[order[earlier] + order[later] - 1] |= 1 << (at / 3);
        }
        at += 1;
    }
    masks
};

/// Some of the [`ORDERS`], a bit for each.
pub struct Orders(u8);

impl Orders {
    /// The orders in which the keys ascend. Two things with equal keys come both ways round if
    /// they `differ`, and otherwise stay as they are.
    #[inline(always)]
    pub fn ascending<K: Ord>(keys: [K; 3], differ: impl Fn(usize, usize) -> bool) -> Self {
        let mut orders = 0b11_1111;
        for ([a, b], reversing) in PAIRS.into_iter().zip(REVERSING) {
            let may_stay = keys[a] <= keys[b];
            let may_swap = (keys[b] <= keys[a]) & (!may_stay | differ(a, b));
            orders &= (u8::from(may_stay) * !reversing) | (u8::from(may_swap) * reversing);
        }
        Self(orders)
    }
}

impl Iterator for Orders {
    type Item = [usize; 3];

    #[inline(always)]
    fn next(&mut self) -> Option<[usize; 3]> {
        let order = ORDERS.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(*order)
    }
}
