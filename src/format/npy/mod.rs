//! NumPy's `.npy` files: a header, and then the 81 numbers of each grid.

mod header;
mod numbers;

pub use self::header::{Header, LONGEST_HEADER, MAGIC, spell_header};
pub use self::numbers::check_offset;
