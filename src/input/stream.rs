//! Input that is read rather than mapped: pipes, compressed files and UTF-16.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

use super::decode::{self, ByteStream};
use super::feed::Feed;

/// Memory that goes back to its stream when it is dropped, to be filled again.
pub struct Buffer {
    pub bytes: Vec<u8>,
    home: Sender<Vec<u8>>,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // The stream may be gone.
        let _ = self.home.send(std::mem::take(&mut self.bytes));
    }
}

/// A reader with room to look ahead.
pub struct Stream {
    reader: ByteStream,
    /// It has taken the reader over, if lines are to be given as they arrive.
    feed: Option<Feed>,
    ahead: Vec<u8>,
    /// Where the unconsumed part of `ahead` starts.
    start: usize,
    ended: bool,
    plain: bool,
    stored_position: Arc<AtomicU64>,
    spares: (Sender<Vec<u8>>, Receiver<Vec<u8>>),
}

impl Stream {
    pub fn new(stored: ByteStream) -> io::Result<Self> {
        let stored_position = Arc::default();
        let (reader, plain) =
            decode::text_of(Box::new(Metered(stored, Arc::clone(&stored_position))))?;
        let spares = mpsc::channel();
        Ok(Self {
            reader,
            feed: None,
            ahead: Vec::new(),
            start: 0,
            ended: false,
            plain,
            stored_position,
            spares,
        })
    }

    pub const fn is_plain(&self) -> bool {
        self.plain
    }

    pub fn stored_position(&self) -> u64 {
        self.stored_position.load(Ordering::Relaxed)
    }

    /// From now on, a whole line is not held back to wait for more.
    pub fn give_lines_at_once(&mut self) -> io::Result<()> {
        self.feed = Some(Feed::new(std::mem::replace(&mut self.reader, Box::new(io::empty())))?);
        Ok(())
    }

    /// The unconsumed bytes, and whether the input ends with them. They are at least `wanted`, unless
    /// the input ends, or it gives its lines at once and has one that ends after `seen` bytes.
    pub fn fill(&mut self, wanted: usize, seen: usize) -> io::Result<(&[u8], bool)> {
        let missing = wanted.saturating_sub(self.ahead.len() - self.start);
        if missing > 0 && !self.ended {
            self.ahead.drain(..std::mem::take(&mut self.start));
            if self.feed.is_none() {
                self.ahead.reserve_exact(missing);
                let length =
                    self.reader.by_ref().take(missing as u64).read_to_end(&mut self.ahead)?;
                self.ended = length < missing;
            }
            while self.ahead.len() < wanted && self.receive(!self.has_line_after(seen))? {}
        }
        Ok((&self.ahead[self.start..], self.ended))
    }

    /// Whether it gives its lines at once, and has none to give now.
    pub fn is_idle(&mut self) -> io::Result<bool> {
        let is_waiting =
            |stream: &Self| stream.feed.is_some() && !stream.ended && !stream.has_line_after(0);
        if is_waiting(self) {
            self.receive(false)?;
        }
        Ok(is_waiting(self))
    }

    fn has_line_after(&self, seen: usize) -> bool {
        memchr::memchr(b'\n', self.ahead.get(self.start + seen..).unwrap_or_default()).is_some()
    }

    /// Takes a piece from the feed. Returns whether there was one.
    fn receive(&mut self, must_wait: bool) -> io::Result<bool> {
        let Some(feed) = &mut self.feed else { return Ok(false) };
        let Some(piece) = feed.next(must_wait)? else { return Ok(false) };
        self.ahead.extend_from_slice(&piece);
        self.ended = piece.is_empty();
        Ok(!self.ended)
    }

    /// Gives the next `visible` bytes and their place in the buffer, and consumes the first `length`.
    /// It copies either those bytes or the ones that stay, whichever are fewer.
    pub fn take(&mut self, length: usize, visible: usize) -> (Buffer, Range<usize>) {
        let mut bytes = self.spares.1.try_recv().unwrap_or_default();
        let mut taken = self.start..self.start + visible;
        self.start += length;
        bytes.clear();
        if self.ahead.len() - self.start < visible {
            bytes.extend_from_slice(&self.ahead[std::mem::take(&mut self.start)..]);
            std::mem::swap(&mut bytes, &mut self.ahead);
        } else {
            bytes.extend_from_slice(&self.ahead[taken]);
            taken = 0..visible;
        }
        (Buffer { bytes, home: self.spares.0.clone() }, taken)
    }
}

/// A reader that counts its bytes where a decompressor around it cannot hide them.
struct Metered(ByteStream, Arc<AtomicU64>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}
