//! Single cells that flow freely over lines. The layouts of `grids` write them.

mod detect;
mod read;
#[cfg(test)]
mod tests;

pub use self::detect::detect;
