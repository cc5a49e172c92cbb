//! Grids with a line for each row.

mod detect;
mod gather;
mod line_kind;
mod read;
mod regular;
mod separation;
mod template;
#[cfg(test)]
mod tests;
pub mod write;

pub use self::detect::detect;
pub use self::line_kind::{RowStyle, have_row_headers};
