//! An open output.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use tempfile::SpooledTempFile;

use super::compress::Compressor;
use super::staged::Staged;
use super::{Destination, Output, WriteAll};
use crate::error::Error;
use crate::threads::Threads;

/// An open output. Dropped before it is published, it leaves an existing file as it was.
///
/// A closed pipe is no error here. The sink swallows the rest, and the run decides whether to go on.
pub struct Sink<'a> {
    pub name: String,
    pub is_stdout: bool,
    pub is_terminal: bool,
    /// `None` once the reader has gone away.
    write_all: Option<Arc<WriteAll<'a>>>,
    compressor: Option<Compressor<'a>>,
    /// Holds the body back while the start of the output is unknown.
    spool: Option<SpooledTempFile>,
    staged: Option<Staged>,
}

impl<'a> Sink<'a> {
    pub fn create(output: &Output<'a>, threads: &'a Threads) -> Result<Self, Error> {
        let name = output.name();
        refuse_unsupported_name(output)?;
        let (mut compressor, mut staged) = (None, None);
        let mut is_terminal = output.is_stdout() && io::stdout().is_terminal();
        let write_all: Arc<WriteAll<'a>> = match &output.0 {
            Destination::Stdout => Arc::new(write_to_stdout),
            Destination::Writer(_, write_all) => Arc::clone(write_all),
            Destination::File(path) => {
                let file;
                (file, staged) = open(path).map_err(|error| Error::io(&name, error))?;
                is_terminal = file.is_terminal();
                compressor = Compressor::for_path(path, threads);
                Arc::new(move |bytes| (&file).write_all(bytes))
            }
        };
        let is_stdout = output.is_stdout();
        Ok(Self {
            name,
            is_stdout,
            is_terminal,
            write_all: Some(write_all),
            compressor,
            spool: None,
            staged,
        })
    }

    /// Whether anyone still reads it.
    pub const fn is_open(&self) -> bool {
        self.write_all.is_some()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        match (&mut self.spool, &mut self.compressor) {
            (Some(spool), _) => spool.write_all(bytes).map_err(Error::temporary_file),
            (None, Some(compressor)) => {
                compressor.push(bytes).map_err(|error| Error::io(&self.name, error))?;
                self.deliver_compressed()
            }
            (None, None) => self.deliver(bytes),
        }
    }

    /// Holds back what is written from now on, until [`Sink::release`].
    pub fn hold(&mut self) {
        /// A larger body goes to a nameless file in the temporary folder.
        const IN_MEMORY: usize = 4 << 20;
        self.spool = Some(tempfile::spooled_tempfile(IN_MEMORY));
    }

    /// Writes `start`, then what was held back. It does nothing if nothing is held.
    pub fn release(&mut self, start: &[u8]) -> Result<(), Error> {
        let Some(mut spool) = self.spool.take() else { return Ok(()) };
        self.write(start)?;
        spool.rewind().map_err(Error::temporary_file)?;
        let mut spool = io::BufReader::with_capacity(1 << 18, spool);
        while let piece @ [_, ..] = spool.fill_buf().map_err(Error::temporary_file)? {
            let length = piece.len();
            self.write(piece)?;
            spool.consume(length);
        }
        Ok(())
    }

    /// Writes out everything. A run finishes all its outputs before it publishes any.
    pub fn finish(&mut self) -> Result<(), Error> {
        if let Some(compressor) = &mut self.compressor {
            compressor.finish().map_err(|error| Error::io(&self.name, error))?;
        }
        self.deliver_compressed()
    }

    /// Lets a finished file replace the old one.
    pub fn publish(self) -> Result<(), Error> {
        self.staged.map_or(Ok(()), Staged::publish).map_err(|error| Error::io(&self.name, error))
    }

    fn deliver_compressed(&mut self) -> Result<(), Error> {
        while let Some(block) = self.compressor.as_mut().and_then(Compressor::pop_due) {
            let block = block.wait()?.map_err(|error| Error::io(&self.name, error))?;
            self.deliver(&block.compressed)?;
            if let Some(compressor) = &mut self.compressor {
                compressor.reuse(block);
            }
        }
        Ok(())
    }

    fn deliver(&mut self, bytes: &[u8]) -> Result<(), Error> {
        match self.write_all.as_ref().filter(|_| !bytes.is_empty()).map(|write| write(bytes)) {
            Some(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => self.write_all = None,
            Some(Err(error)) => return Err(Error::io(&self.name, error)),
            _ => {}
        }
        Ok(())
    }
}

/// Fails if the name promises a kind of file that would not be written.
fn refuse_unsupported_name(output: &Output<'_>) -> Result<(), Error> {
    let extension = output.extension().unwrap_or_default();
    let instead = match extension.as_str() {
        "xz" | "bz2" | "zip" => "for a compressed file, end the name in .gz or .zst",
        "npz" => "for a NumPy array, end the name in .npy",
        "xlsx" => "for a spreadsheet, write CSV",
        _ => return Ok(()),
    };
    Err(Error::usage(format!("{}: .{extension} files are not written; {instead}", output.name())))
}

/// `Stdout` would search all the bytes for a line end, which an array does not have. So its
/// descriptor is written directly.
#[cfg(unix)]
fn write_to_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.flush()?;
    File::from(std::os::fd::AsFd::as_fd(&stdout).try_clone_to_owned()?).write_all(bytes)
}

#[cfg(not(unix))]
fn write_to_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

/// Stages a regular file. A device, a FIFO or an open descriptor is written directly.
fn open(path: &Path) -> io::Result<(File, Option<Staged>)> {
    let is_descriptor = ["/dev/fd", "/proc"].iter().any(|start| path.starts_with(start));
    if is_descriptor || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Ok((File::options().append(true).open(path)?, None));
    }
    Staged::create(path).map(|(file, staged)| (file, Some(staged)))
}
