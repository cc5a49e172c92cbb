//! One puzzle on each line.

mod answers;
mod detect;
mod read;
#[cfg(test)]
mod tests;
pub mod write;

pub use self::answers::AnswerLines;
pub use self::detect::{detect, has_record};
pub use self::read::Lines;
