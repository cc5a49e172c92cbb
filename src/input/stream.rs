//! Input that is read rather than mapped: pipes, compressed files and UTF-16.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::Range;
use std::rc::Rc;

use super::decode::{self, Reader};

/// A reader with room to look ahead.
pub struct Stream {
    reader: Reader,
    buffer: Vec<u8>,
    /// Where the unconsumed part of the buffer starts.
    start: usize,
    ended: bool,
    plain: bool,
    stored_position: Rc<Cell<u64>>,
}

impl Stream {
    pub fn new(stored: impl Read + 'static) -> io::Result<Self> {
        let stored_position = Rc::default();
        let (reader, plain) =
            decode::text_of(Box::new(Metered(stored, Rc::clone(&stored_position))))?;
        Ok(Self { reader, buffer: Vec::new(), start: 0, ended: false, plain, stored_position })
    }

    pub const fn is_plain(&self) -> bool {
        self.plain
    }

    pub fn stored_position(&self) -> u64 {
        self.stored_position.get()
    }

    /// The unconsumed bytes: at least `wanted`, unless the input ends.
    pub fn fill(&mut self, wanted: usize) -> io::Result<&[u8]> {
        let missing = wanted.saturating_sub(self.buffer.len() - self.start);
        if missing > 0 && !self.ended {
            self.buffer.drain(..std::mem::take(&mut self.start));
            self.buffer.reserve_exact(missing);
            self.ended =
                self.reader.by_ref().take(missing as u64).read_to_end(&mut self.buffer)? < missing;
        }
        Ok(&self.buffer[self.start..])
    }

    pub const fn skip(&mut self, length: usize) {
        self.start += length;
    }

    /// Puts the next `visible` bytes into `piece`, says where they lie in it, and consumes the first
    /// `length`. It copies either the piece or what stays, whichever is less.
    pub fn take(&mut self, length: usize, visible: usize, piece: &mut Vec<u8>) -> Range<usize> {
        let (taken, rest) = (self.start..self.start + visible, self.start + length);
        piece.clear();
        if self.buffer.len() - rest < visible {
            piece.extend_from_slice(&self.buffer[rest..]);
            std::mem::swap(piece, &mut self.buffer);
            self.start = 0;
            taken
        } else {
            piece.extend_from_slice(&self.buffer[taken]);
            self.start = rest;
            0..visible
        }
    }
}

/// A reader that counts its bytes where a decompressor around it cannot hide them.
struct Metered<R>(R, Rc<Cell<u64>>);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| self.1.set(self.1.get() + length as u64))
    }
}
