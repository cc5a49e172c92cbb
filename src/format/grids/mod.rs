//! Grids of nine rows.

mod detect;
mod read;
mod regular;
mod separation;
mod template;
#[cfg(test)]
mod tests;
pub mod write;

pub use self::detect::detect;
