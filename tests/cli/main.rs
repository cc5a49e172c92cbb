//! The real binary, on good and bad files.

#[path = "../common/mod.rs"]
mod common;

mod advice;
mod augment;
mod bench;
mod check;
mod convert;
mod count;
mod dedup;
mod explain;
mod field;
mod generate;
mod harness;
mod input;
mod manual;
mod minimize;
mod npy;
mod output;
#[cfg(feature = "parquet")]
mod parquet;
mod pictures;
mod pipe;
mod rate;
mod reading;
mod refusals;
#[cfg(unix)]
mod safety;
mod score;
mod select;
mod shard;
mod sizes;
mod solve;
mod split;
mod unread;
