//! Bytes to standard output or to a file that appears whole or not at all. It knows no Sudoku.

mod compress;
mod overlap;
mod staged;

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;

use self::compress::Encoder;
pub use self::overlap::refuse_overlap;
use self::staged::Staged;
#[cfg(unix)]
pub use self::staged::discard_staged;
use crate::error::{Error, printable_path};

/// Where output goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Stdout,
    File(PathBuf),
    /// Nowhere, for measuring.
    Null,
}

impl Destination {
    /// The destination that a command-line argument names: `-` is standard output.
    pub fn from_argument(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdout } else { Self::File(path.to_owned()) }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdout | Self::Null => "<stdout>".into(),
            Self::File(path) => printable_path(path),
        }
    }
}

/// An open output. Dropped unfinished, it leaves an existing file as it was.
pub struct Sink {
    name: String,
    encoder: Encoder,
    /// Holds the body back while the start of the output is unknown.
    spool: Option<SpooledTempFile>,
    staged: Option<Staged>,
    outlives_reader: bool,
}

impl Sink {
    /// Opens an output, which is compressed if its name ends in `.gz` or `.zst`.
    pub fn create(destination: &Destination) -> Result<Self, Error> {
        let name = destination.name();
        let (encoder, staged) = match destination {
            Destination::Stdout => (Encoder::Plain(Box::new(io::stdout())), None),
            Destination::Null => (Encoder::Plain(Box::new(io::sink())), None),
            Destination::File(path) => open(path).map_err(|error| Error::io(&name, &error))?,
        };
        Ok(Self { name, encoder, spool: None, staged, outlives_reader: false })
    }

    /// Says whether a closed pipe is no error, and only swallows the rest.
    pub fn outliving_reader(self, outlives_reader: bool) -> Self {
        Self { outlives_reader, ..self }
    }

    /// Makes an output of these bytes alone.
    pub fn write_whole(destination: &Destination, bytes: &[u8]) -> Result<(), Error> {
        let mut sink = Self::create(destination)?;
        sink.write(bytes)?;
        sink.finish()?.publish()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        match &mut self.spool {
            Some(spool) => {
                spool.write_all(bytes).map_err(|error| Error::io("the temporary folder", &error))
            }
            None => settle(self.encoder.write_all(bytes), &self.name, self.outlives_reader),
        }
    }

    /// Holds back what is written from now on, until [`Sink::release`].
    pub fn hold(&mut self) {
        /// A larger body goes to a nameless file in the temporary folder.
        const IN_MEMORY: usize = 4 << 20;
        self.spool = Some(tempfile::spooled_tempfile(IN_MEMORY));
    }

    /// Writes `start`, then what was held back.
    pub fn release(&mut self, start: &[u8]) -> Result<(), Error> {
        let Some(mut spool) = self.spool.take() else { return Ok(()) };
        self.write(start)?;
        let copied = spool.rewind().and_then(|()| {
            io::copy(&mut io::BufReader::with_capacity(1 << 18, spool), &mut self.encoder)
        });
        settle(copied.map(drop), &self.name, self.outlives_reader)
    }

    /// Writes out everything. The file still has to be published.
    pub fn finish(self) -> Result<Finished, Error> {
        settle(self.encoder.finish(), &self.name, self.outlives_reader)?;
        Ok(Finished { name: self.name, staged: self.staged })
    }
}

/// A complete output that has not replaced the old file yet. A run finishes all its outputs before
/// it publishes any.
pub struct Finished {
    name: String,
    staged: Option<Staged>,
}

impl Finished {
    pub fn publish(self) -> Result<(), Error> {
        self.staged.map_or(Ok(()), Staged::publish).map_err(|error| Error::io(&self.name, &error))
    }
}

fn settle(written: io::Result<()>, name: &str, outlives_reader: bool) -> Result<(), Error> {
    match written {
        Err(error) if outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => written.map_err(|error| Error::io(name, &error)),
    }
}

/// Stages a regular file. A device, a FIFO or an open descriptor is written directly.
fn open(path: &Path) -> io::Result<(Encoder, Option<Staged>)> {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
        .iter()
        .any(|start| path.starts_with(start));
    let (file, staged) =
        if is_descriptor || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            (File::options().append(true).open(path)?, None)
        } else {
            Staged::create(path).map(|(file, staged)| (file, Some(staged)))?
        };
    Ok((Encoder::for_path(path, Box::new(file))?, staged))
}
