//! One open input with its format, cut into chunks of whole records.

use std::ops::Range;

use crate::error::Error;
use crate::format::{
    self, Batch, Cursor, Detected, Edge, Fatal, Fault, Format, Hints, Position, Refusal, WINDOW,
};
use crate::grid::Grid;
use crate::input::{Bytes, Origin, Source};

/// The size of chunk for reading on one thread.
const SERIAL_CHUNK: usize = 1 << 17;

/// The least that is looked at for a single record.
const SMALLEST_WINDOW: usize = 1 << 10;

/// How inputs are read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub hints: Hints,
    pub no_mmap: bool,
}

/// A piece of input that starts at a record boundary.
#[derive(Default)]
pub struct Chunk {
    /// Its records, and after them whatever a reader needs to see to tell where the last one ends.
    pub bytes: Bytes,
    /// The length of its records.
    pub length: usize,
    pub edge: Edge,
    /// Where it starts in the input's text.
    pub offset: u64,
}

impl Chunk {
    /// Reads it all, batch by batch, and returns its number of lines.
    pub fn read(
        &self,
        format: &Format,
        batch: &mut Batch,
        mut each: impl FnMut(&Batch),
    ) -> Result<usize, Fatal> {
        let mut cursor = Cursor::new(&self.bytes, self.edge);
        while cursor.position.at < self.length {
            let read = format.read(&mut cursor, self.length, batch);
            each(batch);
            read?;
        }
        Ok(cursor.position.line)
    }
}

/// How much lies before some place in an input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub lines: u64,
    pub records: u64,
}

impl Census {
    /// The error for trouble in the chunk that follows.
    pub fn locate(self, name: &str, fatal: Fatal) -> Error {
        Error::format(format_args!("{name}:{}", self.lines + fatal.line as u64 + 1), fatal.trouble)
    }
}

pub struct Document {
    pub name: String,
    pub detected: Detected,
    source: Source,
    /// The size of the text, if it is known.
    size: Option<u64>,
    /// No record that begins here or later is read.
    limit: u64,
    finished: bool,
}

impl Document {
    pub fn open(origin: &Origin, reading: &Reading) -> Result<Self, Error> {
        let name = origin.name();
        let source =
            Source::open(origin, !reading.no_mmap).map_err(|error| Error::io(&name, &error))?;
        Self::new(name, source, &reading.hints)
    }

    pub fn new(name: String, mut source: Source, hints: &Hints) -> Result<Self, Error> {
        let mut skipped = Census::default();
        let (mut detected, size) = loop {
            let start = source.position();
            let (text, ends) = source.peek(WINDOW).map_err(|error| Error::io(&name, &error))?;
            let edge = if ends { Edge::End } else { Edge::Open };
            if let Some(void) = format::long_void(text, edge) {
                skipped.lines += void.line as u64;
                source.discard(void.at);
                continue;
            }
            match format::detect(text, edge, hints) {
                Ok(detected) => break (detected, ends.then_some(start + text.len() as u64)),
                Err(Refusal::At(fatal)) => return Err(skipped.locate(&name, fatal)),
                Err(Refusal::Whole(reason)) => return Err(Error::format(&name, reason)),
            }
        };
        detected.start.line += skipped.lines as usize;
        source.discard(detected.start.at);
        Ok(Self {
            name,
            detected,
            size: size.or(source.plain_size()),
            source,
            limit: u64::MAX,
            finished: false,
        })
    }

    pub const fn source(&self) -> &Source {
        &self.source
    }

    pub const fn is_finished(&self) -> bool {
        self.finished || self.source.position() >= self.limit
    }

    /// How many bytes are still to be cut, if that is known.
    pub fn left(&self) -> Option<u64> {
        self.size.map(|size| size.min(self.limit).saturating_sub(self.source.position()))
    }

    /// What lies before the first record.
    pub const fn preamble(&self) -> Census {
        Census { lines: self.detected.start.line as u64, records: 0 }
    }

    /// Cuts the next chunk, of about `size` bytes. The last one may be empty.
    pub fn cut(&mut self, size: usize, chunk: &mut Chunk) -> Result<(), Error> {
        let (format, offset) = (&self.detected.format, self.source.position());
        let size = self.limit.saturating_sub(offset).min(size as u64) as usize;
        let mut window = size;
        let (length, visible, edge) = loop {
            let (text, ends) =
                self.source.peek(window).map_err(|error| Error::io(&self.name, &error))?;
            let edge = if ends { Edge::End } else { Edge::Open };
            let length = match edge {
                // Where the size is too small for any record, the chunk takes one.
                _ if window > size => format.cut_first(text, edge),
                Edge::End => text.len(),
                Edge::Open => format.cut(text),
            };
            if length > 0 || size == 0 {
                self.finished = ends && length == text.len();
                break (length, text.len(), edge);
            }
            if ends || window >= WINDOW {
                // Whoever reads this chunk meets the trouble in it, if there is any.
                self.finished = true;
                break (text.len(), text.len(), edge);
            }
            window = (4 * window).clamp(SMALLEST_WINDOW, WINDOW);
        };
        self.source.take(length, visible, &mut chunk.bytes);
        (chunk.length, chunk.edge, chunk.offset) = (length, edge, offset);
        Ok(())
    }

    /// Narrows it to the records that begin within these bytes. Returns false if the reading ends
    /// before them, as it does after trouble.
    pub fn narrow(&mut self, bytes: Range<u64>) -> Result<bool, Error> {
        let mut chunk = Chunk::default();
        self.limit = bytes.start;
        while !self.is_finished() {
            self.cut(WINDOW, &mut chunk)?;
            chunk.bytes.release();
        }
        self.limit = bytes.end;
        Ok(!self.finished)
    }

    /// Reads the records that begin before `limit`, or at least `enough` of them, only to count.
    pub fn census(mut self, limit: u64, enough: u64) -> Result<Census, Error> {
        let (mut census, mut chunk, mut batch) =
            (self.preamble(), Chunk::default(), Batch::default());
        self.limit = limit;
        while !self.is_finished() && census.records < enough {
            let size = SERIAL_CHUNK
                .min(usize::try_from(limit - self.source.position()).unwrap_or(usize::MAX));
            let (text, _) =
                self.source.peek(size).map_err(|error| Error::io(&self.name, &error))?;
            if let (end @ Position { at: 1.., .. }, records) = self.detected.format.count(text) {
                census = Census {
                    lines: census.lines + end.line as u64,
                    records: census.records + records,
                };
                self.source.discard(end.at);
                continue;
            }
            // The last record, a long one, or trouble.
            self.cut(SERIAL_CHUNK, &mut chunk)?;
            let lines = chunk.read(&self.detected.format, &mut batch, |batch| {
                census.records += batch.len() as u64
            });
            census.lines += lines.map_err(|fatal| census.locate(&self.name, fatal))? as u64;
            chunk.bytes.release();
        }
        Ok(census)
    }
}

/// The grid of each record of an input, read on the calling thread.
pub fn grids(
    origin: &Origin,
    reading: &Reading,
) -> Result<impl Iterator<Item = Result<Result<Grid, Fault>, Error>> + use<>, Error> {
    let mut document = Document::open(origin, reading)?;
    let (mut census, mut chunk, mut batch) =
        (document.preamble(), Chunk::default(), Batch::default());
    let chunks = std::iter::from_fn(move || {
        let mut grids = Vec::new();
        let read =
            (!document.finished).then(|| document.cut(SERIAL_CHUNK, &mut chunk))?.and_then(|()| {
                let collect = |batch: &Batch| {
                    grids.extend(
                        (0..batch.len())
                            .map(|index| Ok(batch.entry(&chunk.bytes, index).puzzle().copied())),
                    )
                };
                let lines = chunk.read(&document.detected.format, &mut batch, collect);
                census.lines += lines.map_err(|fatal| census.locate(&document.name, fatal))? as u64;
                Ok(())
            });
        chunk.bytes.release();
        document.finished |= read.is_err();
        grids.extend(read.err().map(Err));
        Some(grids)
    });
    Ok(chunks.flatten())
}
