//! The real binary, on good and bad files.

#[path = "../common/mod.rs"]
mod common;

mod augment;
mod bench;
mod check;
mod convert;
mod count;
mod dedup;
mod field;
mod generate;
mod harness;
mod input;
mod manual;
mod npy;
mod output;
mod reading;
mod refusals;
#[cfg(unix)]
mod safety;
mod shard;
mod solve;
