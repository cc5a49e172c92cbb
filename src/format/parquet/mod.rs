//! The rows of a Parquet file, as Arrow arrays.
//!
//! Columns are read in the types that Parquet itself has. Arrow's own variants, such as
//! dictionaries, views and lists of a fixed size, exist only as a note in the footer, which is
//! handed on to a Parquet output.

mod columns;
mod conform;
mod detect;
mod grids;
mod item;
mod listed;
mod memory;
mod opaque;
mod rewrite;
mod table;
mod text;

pub use self::columns::Columns;
pub use self::conform::conform;
pub use self::detect::detect;
pub use self::memory::keep_freed_memory;
pub use self::rewrite::rewritten;
pub use self::table::{Categories, RangeIndex, TableType, carrier, plain};
