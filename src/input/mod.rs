//! Bytes from a file or a pipe, as UTF-8 text without a byte-order mark. It knows no Sudoku.

mod decode;
mod mapped;
mod stream;

use std::fs::File;
use std::io;
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};

use self::mapped::Mapping;
use self::stream::Stream;
use crate::error::printable_path;

/// Where input comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Stdin,
    File(PathBuf),
}

impl Origin {
    /// The origin that a command-line argument names: `-` is standard input.
    pub fn from_argument(path: &Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.to_owned()) }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".into(),
            Self::File(path) => printable_path(path),
        }
    }

    /// The size of a regular file, and nothing for a pipe or a device. It opens nothing.
    pub fn size(&self) -> io::Result<Option<u64>> {
        let Self::File(path) = self else { return Ok(None) };
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Ok(metadata.is_file().then_some(metadata.len()))
    }
}

/// A piece of input that can travel to another thread. Its memory is reused.
#[derive(Default)]
pub struct Bytes {
    mapping: Option<Mapping>,
    buffer: Vec<u8>,
    range: Range<usize>,
}

impl Bytes {
    /// Lets go of these bytes and of all input before them.
    pub fn release(&mut self) {
        let range = std::mem::take(&mut self.range);
        if let Some(mapping) = self.mapping.take() {
            mapping.release_up_to(range);
        }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.mapping.as_ref().map_or(&self.buffer[..], Mapping::bytes)[self.range.clone()]
    }
}

enum Backing {
    Mapped(Mapping),
    Streamed(Stream),
}

/// An open input, read from front to back.
pub struct Source {
    backing: Backing,
    /// How much text is consumed, a UTF-8 byte-order mark included.
    position: u64,
    /// The size, if the text is a regular file's own bytes.
    plain_size: Option<u64>,
}

impl Source {
    /// Opens an input, and maps it if that is allowed and possible.
    ///
    /// Standard input is always streamed: a map would ignore how much of it was read before.
    pub fn open(origin: &Origin, may_map: bool) -> io::Result<Self> {
        let (backing, plain_size) = match origin {
            Origin::Stdin => (Backing::Streamed(Stream::new(io::stdin())?), None),
            Origin::File(path) => {
                let (size, file) = (origin.size()?, File::open(path)?);
                let mapping = if may_map && size.is_some_and(|size| size > 0) {
                    Mapping::new(&file).ok()
                } else {
                    None
                };
                match mapping.filter(|mapping| decode::is_plain(mapping.bytes())) {
                    Some(mapping) => (Backing::Mapped(mapping), size),
                    None => {
                        let stream = Stream::new(file)?;
                        let size = size.filter(|_| stream.is_plain());
                        (Backing::Streamed(stream), size)
                    }
                }
            }
        };
        Self::new(backing, plain_size)
    }

    /// An input that is in memory already.
    #[cfg(any(test, fuzzing))]
    pub fn of_bytes(bytes: &[u8]) -> io::Result<Self> {
        Self::new(Backing::Streamed(Stream::new(io::Cursor::new(bytes.to_vec()))?), None)
    }

    fn new(backing: Backing, plain_size: Option<u64>) -> io::Result<Self> {
        let mut source = Self { backing, position: 0, plain_size };
        if source.peek(decode::UTF8_MARK.len())?.0 == decode::UTF8_MARK {
            source.discard(decode::UTF8_MARK.len());
        }
        Ok(source)
    }

    /// The next `wanted` bytes, or fewer and `true` where the input ends before more would come.
    pub fn peek(&mut self, wanted: usize) -> io::Result<(&[u8], bool)> {
        let rest = match &mut self.backing {
            Backing::Mapped(mapping) => &mapping.bytes()[self.position as usize..],
            Backing::Streamed(stream) => stream.fill(wanted + 1)?,
        };
        Ok((&rest[..rest.len().min(wanted)], rest.len() <= wanted))
    }

    /// Passes over bytes that were peeked at.
    pub fn discard(&mut self, length: usize) {
        match &mut self.backing {
            Backing::Mapped(mapping) => {
                mapping.release_up_to(self.position as usize..self.position as usize + length)
            }
            Backing::Streamed(stream) => stream.skip(length),
        }
        self.position += length as u64;
    }

    /// Puts `visible` bytes that were peeked at into `piece`, and consumes the first `length`.
    pub fn take(&mut self, length: usize, visible: usize, piece: &mut Bytes) {
        let start = self.position as usize;
        (piece.mapping, piece.range) = match &mut self.backing {
            Backing::Mapped(mapping) => (Some(mapping.clone()), start..start + visible),
            Backing::Streamed(stream) => (None, stream.take(length, visible, &mut piece.buffer)),
        };
        self.position += length as u64;
    }

    /// How much text is consumed.
    pub const fn position(&self) -> u64 {
        self.position
    }

    /// How much of the file as stored is consumed, for showing progress.
    pub fn stored_position(&self) -> u64 {
        match &self.backing {
            Backing::Streamed(stream) if !stream.is_plain() => stream.stored_position(),
            _ => self.position,
        }
    }

    /// The size of a regular file that is neither compressed nor transcoded. Such a file can be
    /// read twice, and positions in its text are positions in the file.
    pub const fn plain_size(&self) -> Option<u64> {
        self.plain_size
    }
}
