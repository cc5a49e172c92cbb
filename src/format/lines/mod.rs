//! One puzzle on each line.

mod detect;
mod read;
#[cfg(test)]
mod tests;
pub mod write;

pub use self::detect::detect;
pub use self::read::Lines;
