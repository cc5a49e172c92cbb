//! JSON and JSON Lines.

mod detect;
mod framing;
mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

pub use self::detect::detect;
pub use self::syntax::unquote;
pub use self::write::JsonWriter;
