//! An open input, as UTF-8 text without a byte-order mark.

use std::io;
use std::ops::{Deref, Range};

use super::mapped::Mapping;
use super::stream::{Buffer, Stream};
use super::{Input, decode};
use crate::error::Error;

/// A piece of input that can travel to another thread. Dropping it frees its memory, and that of
/// all mapped input before it.
pub enum Bytes {
    Mapped(Mapping, Range<usize>),
    Buffered(Buffer, Range<usize>),
}

impl Drop for Bytes {
    fn drop(&mut self) {
        if let Self::Mapped(mapping, range) = self {
            mapping.release_up_to(range.clone());
        }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(mapping, range) => &mapping.bytes()[range.clone()],
            Self::Buffered(buffer, range) => &buffer.bytes[range.clone()],
        }
    }
}

enum Backing {
    Mapped(Mapping),
    Streamed(Stream),
}

/// An input that is read from front to back.
pub struct OpenInput {
    pub input: Input,
    backing: Backing,
    /// How much text is consumed, a UTF-8 byte-order mark included.
    position: u64,
    plain_size: Option<u64>,
}

impl OpenInput {
    /// Opens an input, and maps it if that is allowed and possible.
    pub fn new(input: &Input, may_map: bool) -> Result<Self, Error> {
        let size = input.size()?;
        let backing = Backing::open(
            input,
            (may_map || input.path().is_none()) && size.is_some_and(|size| size > 0),
        );
        let backing = backing.map_err(|error| input.failed(error))?;
        let is_decoded = matches!(&backing, Backing::Streamed(stream) if !stream.is_plain());
        let plain_size = size.filter(|_| !is_decoded);
        let mut opened = Self { input: input.clone(), backing, position: 0, plain_size };
        if opened.peek(decode::UTF8_MARK.len())?.0 == decode::UTF8_MARK {
            opened.discard(decode::UTF8_MARK.len());
        }
        Ok(opened)
    }

    /// Makes a pipe give each whole line as soon as it has arrived. Peeking may then give fewer bytes
    /// than are wanted.
    pub fn give_lines_at_once(&mut self) -> Result<(), Error> {
        match &mut self.backing {
            Backing::Streamed(stream) if self.input.size()?.is_none() => {
                stream.give_lines_at_once().map_err(|error| self.input.failed(error))
            }
            _ => Ok(()),
        }
    }

    /// Whether peeking would wait for a pipe that gives its lines at once.
    pub fn is_idle(&mut self) -> Result<bool, Error> {
        let Backing::Streamed(stream) = &mut self.backing else { return Ok(false) };
        stream.is_idle().map_err(|error| self.input.failed(error))
    }

    /// The next `wanted` bytes, or fewer at the end of the input. The flag says that no more follow.
    pub fn peek(&mut self, wanted: usize) -> Result<(&[u8], bool), Error> {
        self.peek_beyond(wanted, 0)
    }

    /// The same as [`Self::peek`]. After [`Self::give_lines_at_once`], it waits for a line that ends
    /// beyond the first `seen` bytes.
    pub fn peek_beyond(&mut self, wanted: usize, seen: usize) -> Result<(&[u8], bool), Error> {
        let (rest, is_all) = match &mut self.backing {
            Backing::Mapped(mapping) => (&mapping.bytes()[self.position as usize..], true),
            Backing::Streamed(stream) => {
                stream.fill(wanted + 1, seen).map_err(|error| self.input.failed(error))?
            }
        };
        Ok((&rest[..rest.len().min(wanted)], is_all && rest.len() <= wanted))
    }

    /// Passes over bytes that were peeked at.
    pub fn discard(&mut self, length: usize) {
        drop(self.take(length, length));
    }

    /// Gives `visible` bytes that were peeked at, and consumes the first `length` of them.
    pub fn take(&mut self, length: usize, visible: usize) -> Bytes {
        let start = self.position as usize;
        self.position += length as u64;
        match &mut self.backing {
            Backing::Mapped(mapping) => Bytes::Mapped(mapping.clone(), start..start + visible),
            Backing::Streamed(stream) => {
                let (buffer, range) = stream.take(length, visible);
                Bytes::Buffered(buffer, range)
            }
        }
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

    /// The size of a regular file that is neither compressed nor transcoded. Positions in the text
    /// of such a file are positions in the file.
    pub const fn plain_size(&self) -> Option<u64> {
        self.plain_size
    }
}

impl Backing {
    /// Standard input is always streamed: a map would ignore how much of it was read before.
    fn open(input: &Input, may_map: bool) -> io::Result<Self> {
        let file = may_map.then(|| input.file()).transpose()?.flatten();
        match file
            .and_then(|file| Mapping::new(&file).ok())
            .filter(|mapping| decode::is_plain(mapping.bytes()))
        {
            Some(mapping) => Ok(Self::Mapped(mapping)),
            None => Stream::new(input.stream()?).map(Self::Streamed),
        }
    }
}
