//! Compressing output on all threads, as independent gzip members or zstd frames.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use zstd::zstd_safe::{CParameter, compress_bound};

use crate::threads::{Pending, Threads};

/// Every block but the last has this size, so the output cannot depend on how a run was cut.
const BLOCK: usize = 1 << 19;

/// Compresses a block's bytes.
type Codec = fn(&mut Block) -> io::Result<()>;

/// Its memory is reused, since fresh pages would cost a tenth of the time.
#[derive(Default)]
pub struct Block {
    bytes: Vec<u8>,
    pub compressed: Vec<u8>,
    zstd: Option<zstd::bulk::Compressor<'static>>,
}

fn gzip(block: &mut Block) -> io::Result<()> {
    // On digits, higher levels cost several times as much and save a few percent.
    let mut encoder = GzEncoder::new(&mut block.compressed, Compression::new(2));
    encoder.write_all(&block.bytes)?;
    encoder.try_finish()
}

fn zstd(block: &mut Block) -> io::Result<()> {
    let mut compressor = block.zstd.take().map_or_else(new_zstd, Ok)?;
    // Among packed digits, a small table finds fewer chance matches, which cost time and save nothing.
    // Among separated ones, matches are twice as long and worth finding.
    let gaps = block.bytes.iter().take(1024).filter(|byte| b" ,;\t|".contains(byte)).count();
    compressor.set_parameter(CParameter::HashLog(if gaps > 256 { 14 } else { 11 }))?;
    block.compressed.reserve(compress_bound(block.bytes.len()));
    compressor.compress_to_buffer(&block.bytes, &mut block.compressed)?;
    block.zstd = Some(compressor);
    Ok(())
}

fn new_zstd() -> io::Result<zstd::bulk::Compressor<'static>> {
    // On digits, level 1 is three times as fast as the default, and its output is no larger.
    let mut compressor = zstd::bulk::Compressor::new(1)?;
    compressor.include_checksum(true)?;
    Ok(compressor)
}

pub fn codec_for(path: &Path) -> Option<Codec> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "gz" => Some(gzip),
        "zst" | "zstd" => Some(zstd),
        _ => None,
    }
}

/// Cuts bytes into blocks, and has a few of them under way at a time.
pub struct Compressor<'a> {
    codec: Codec,
    threads: &'a Threads,
    block: Block,
    spares: Vec<Block>,
    under_way: VecDeque<Pending<io::Result<Block>>>,
    is_finished: bool,
}

impl<'a> Compressor<'a> {
    /// The compressor that a file's name asks for, if it asks for one.
    pub fn for_path(path: &Path, threads: &'a Threads) -> Option<Self> {
        let codec = codec_for(path)?;
        let under_way = VecDeque::new();
        Some(Self {
            codec,
            threads,
            block: Block::default(),
            spares: Vec::new(),
            under_way,
            is_finished: false,
        })
    }

    pub fn push(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while let Some(fitting) = bytes.split_off(..BLOCK - self.block.bytes.len()) {
            self.block.bytes.extend_from_slice(fitting);
            self.submit()?;
        }
        self.block.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// Adds the last block. Even an empty one is needed, as an empty file is not valid gzip.
    pub fn finish(&mut self) -> io::Result<()> {
        self.is_finished = true;
        self.submit()
    }

    /// The oldest block, if it is time to wait for it.
    pub fn pop_due(&mut self) -> Option<Pending<io::Result<Block>>> {
        let is_due = self.is_finished || self.under_way.len() > self.threads.count + 4;
        is_due.then(|| self.under_way.pop_front()).flatten()
    }

    /// Takes back a block that has been written.
    pub fn reuse(&mut self, mut block: Block) {
        block.bytes.clear();
        block.compressed.clear();
        self.spares.push(block);
    }

    fn submit(&mut self) -> io::Result<()> {
        let mut block = std::mem::replace(&mut self.block, self.spares.pop().unwrap_or_default());
        let codec = self.codec;
        let (work, pending) = Pending::of(move || codec(&mut block).map(|()| block));
        self.under_way.push_back(pending);
        if self.threads.count == 1 || self.is_finished {
            work();
        } else {
            self.threads.pool()?.spawn_fifo(work);
        }
        Ok(())
    }
}
