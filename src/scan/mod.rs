//! Finding grids in text, at every size. Nothing here knows a format.
//!
//! ```text
//! text ──► tokens ──► rows ──► grids ──► what is left over
//! ```
//!
//! A [`Notation`] says which size and which symbols to look for, and every step is a method of it.
//! [`Notation::scan`] is the one scanner, and [`Notation::makings`] the one test of the text that
//! no grid has claimed.

mod content;
mod drawn;
pub mod fast_paths;
mod fault;
mod grids;
mod leftover;
pub mod line;
mod lookalike;
mod notation;
pub mod packed;
mod roles;
mod rows;
#[cfg(test)]
mod tests;
mod tokens;
mod vote;

pub use self::grids::{Found, Scan};
pub use self::leftover::Makings;
pub use self::lookalike::count_coordinates;
pub use self::notation::{Notation, Symbols, is_blank};
pub use self::roles::Parsed;
pub use self::rows::{LineRow, are_row_headers};
