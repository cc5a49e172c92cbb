//! Feeds any bytes to detection, every reader and every writer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ninefold::probe(bytes));
