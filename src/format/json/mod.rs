//! JSON and JSON Lines.

mod detect;
mod document;
mod framing;
mod read;
mod syntax;
mod template;
#[cfg(test)]
mod tests;
mod wrapped;
mod write;

pub use self::detect::detect;
pub use self::framing::Framing;
pub use self::read::descend;
#[cfg(feature = "parquet")]
pub use self::syntax::push_string;
pub use self::syntax::unquote;
pub use self::wrapped::{DOCUMENT_LIMIT, unwrap, wrapped_start};
pub use self::write::JsonWriter;
