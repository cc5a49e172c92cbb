//! Compressing output according to its file name.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

/// Compressors get blocks of exactly this size, so their output cannot depend on how a run was cut.
const BLOCK: usize = 1 << 17;

/// On digits, higher levels cost several times as much and save a few percent.
const GZIP_LEVEL: u32 = 2;

type Target = Box<dyn Write>;

/// A writer that may compress.
pub enum Encoder {
    Plain(Target),
    Gzip(Box<Blocks<GzEncoder<Target>>>),
    Zstd(Box<Blocks<zstd::Encoder<'static, Target>>>),
}

impl Encoder {
    pub fn for_path(path: &Path, target: Target) -> io::Result<Self> {
        let ends_in = |wanted: &str| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
        };
        Ok(if ends_in("gz") {
            Self::Gzip(Blocks::new(GzEncoder::new(target, Compression::new(GZIP_LEVEL))))
        } else if ends_in("zst") {
            let mut encoder = zstd::Encoder::new(target, zstd::DEFAULT_COMPRESSION_LEVEL)?;
            encoder.include_checksum(true)?;
            Self::Zstd(Blocks::new(encoder))
        } else {
            Self::Plain(target)
        })
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Plain(mut target) => target.flush(),
            Self::Gzip(blocks) => blocks.finish()?.finish()?.flush(),
            Self::Zstd(blocks) => blocks.finish()?.finish()?.flush(),
        }
    }
}

impl Write for Encoder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(target) => target.write(bytes),
            Self::Gzip(blocks) => blocks.write(bytes),
            Self::Zstd(blocks) => blocks.write(bytes),
        }
    }

    /// Only [`Encoder::finish`] flushes.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Regroups writes into whole blocks.
pub struct Blocks<W> {
    compressor: W,
    block: Vec<u8>,
}

impl<W: Write> Blocks<W> {
    fn new(compressor: W) -> Box<Self> {
        Box::new(Self { compressor, block: Vec::with_capacity(BLOCK) })
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.block.len() == BLOCK {
            self.compressor.write_all(&self.block)?;
            self.block.clear();
        }
        let fitting = bytes.len().min(BLOCK - self.block.len());
        self.block.extend_from_slice(&bytes[..fitting]);
        Ok(fitting)
    }

    fn finish(mut self) -> io::Result<W> {
        self.compressor.write_all(&self.block)?;
        Ok(self.compressor)
    }
}
