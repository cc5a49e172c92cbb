//! NumPy's `.npy` files: a header, and then the numbers of each grid or pair of grids.

mod header;
mod numbers;
mod rows;

pub use self::header::{Header, LONGEST_HEADER, MAGIC, spell_header};
pub use self::rows::{RowReader, check_offset};
