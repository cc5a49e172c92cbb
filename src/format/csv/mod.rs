//! Rows of delimited fields.

mod cell_columns;
mod detect;
mod header;
mod read;
mod rewrite;
mod sample;
pub mod syntax;
#[cfg(test)]
mod tests;
mod write;

pub use self::detect::detect;
pub use self::read::Csv;
pub use self::write::CsvWriter;
