//! An input in a text format, cut into chunks of whole records.

use std::sync::Arc;

use fearless_simd::Level;

use super::{Batches, Chunk, Description, ReadOptions, Source};
use crate::batch::{Batch, Extent};
use crate::error::{Error, InputError};
use crate::format::{
    self, Cursor, Edge, Hints, InputFormat, Position, Reader, SolutionUse, WINDOW, json,
};
use crate::input::{Bytes, OpenInput};
use crate::scan::Notation;

/// The least that is looked at for a single record.
const SMALLEST_WINDOW: usize = 1 << 10;

pub struct TextSource {
    pub(super) description: Description,
    pub(super) text: OpenInput,
    pub(super) options: ReadOptions,
    reader: Arc<dyn Reader>,
    /// How many lines come before the first record.
    preamble_lines: u64,
    /// The size of the text, if it is known.
    size: Option<u64>,
    /// No record is read that begins at this byte or later.
    pub(super) limit: u64,
    /// The byte at which a shard's share starts.
    pub(super) share_start: u64,
    /// Whether the text has ended, or is too damaged to go on.
    pub(super) has_ended: bool,
}

impl TextSource {
    /// Detects the format, and moves on to the first record.
    pub fn new(mut text: OpenInput, options: &ReadOptions) -> Result<Self, Error> {
        let name = text.input.name();
        let (mut lines, mut comments) = (0, 0);
        let mut hints = options.hints.clone();
        if hints.format == InputFormat::Lines {
            text.give_lines_at_once()?;
        }
        let mut seen = 0;
        let (mut detected, size) = loop {
            let start = text.position();
            let (window, ends) = text.peek_beyond(WINDOW, seen)?;
            let edge = Edge::of(ends);
            let notation = &hints.notation(window).map_err(|error| error.locate(&name, lines))?;
            let is_all_for_now = !ends && window.len() < WINDOW;
            if is_all_for_now && !format::lines::has_record(&window[seen..], notation) {
                seen = format::whole_lines(window);
            } else if let Some((end, skipped)) = format::long_void(window, edge, &hints) {
                seen = 0;
                lines += end.line as u64;
                comments += skipped;
                text.discard(end.at);
            } else if let Some(start) = (!hints.is_unwrapped)
                .then(|| json::wrapped_start(window, edge, notation, &hints))
                .flatten()
            {
                text = unwrap(text, start, notation, &hints, lines)?;
                hints = Hints { format: InputFormat::Json, is_unwrapped: true, ..hints };
            } else {
                let detected = format::detect(window, edge, notation, &hints);
                let size = ends.then_some(start + window.len() as u64);
                break (detected.map_err(|error| error.locate(&name, lines))?, size);
            }
        };
        detected.preamble.skipped_lines += comments;
        text.discard(detected.start.at);
        Ok(Self {
            description: Description::new(name, detected.schema, detected.preamble),
            reader: detected.reader,
            options: options.clone(),
            preamble_lines: lines + detected.start.line as u64,
            size: size.or(text.plain_size()),
            text,
            limit: u64::MAX,
            share_start: 0,
            has_ended: false,
        })
    }

    /// Reads the file again, to count what begins before byte `limit`. It stops early once it has
    /// `enough` records.
    pub(super) fn recount(&self, limit: u64, enough: u64) -> Result<Extent, Error> {
        let options = ReadOptions { shard: None, ..self.options.clone() };
        let again = Self::new(OpenInput::new(&self.text.input, !options.no_mmap)?, &options)?;
        Batches::new(Box::new(Self { limit, ..again }), false)?.skip(enough)
    }

    /// The length of the next chunk, how much text its reader must see, and what follows that.
    fn measure(&mut self, size: usize) -> Result<(usize, usize, Edge), Error> {
        let mut window = size;
        loop {
            let (text, ends) = self.text.peek(window)?;
            let edge = Edge::of(ends);
            let length = match edge {
                // Where the size is too small for any record, the chunk takes one.
                _ if window > size => {
                    let mut cursor = Cursor::new(text, edge);
                    let step =
                        self.reader.advance(&mut cursor, &mut self.reader.new_batch(), false);
                    step.map_or(0, |()| cursor.position.at)
                }
                Edge::End => text.len(),
                Edge::Open => self.reader.cut(self.options.hints.instruction_set.level(), text),
            };
            if length > 0 || size == 0 {
                self.has_ended = ends && length == text.len();
                return Ok((length, text.len(), edge));
            }
            if ends || window >= WINDOW {
                // Whoever reads this chunk meets the damage in it, if there is any.
                self.has_ended = true;
                return Ok((text.len(), text.len(), edge));
            }
            window = (4 * window).clamp(SMALLEST_WINDOW, WINDOW);
        }
    }
}

/// The records of a wrapped JSON document, as an input that holds nothing else.
fn unwrap(
    mut text: OpenInput,
    start: usize,
    notation: &Notation,
    hints: &Hints,
    lines_before: u64,
) -> Result<OpenInput, Error> {
    let name = text.input.name();
    let is_too_large = text.plain_size().is_some_and(|size| size > json::DOCUMENT_LIMIT as u64);
    let (document, true) =
        (if is_too_large { (&[][..], false) } else { text.peek(json::DOCUMENT_LIMIT)? })
    else {
        let reason = "a JSON document with its records wrapped is over the limit of 64 MiB; write one record on each line (JSON Lines) instead";
        return Err(Error::format(name, reason));
    };
    let records = json::unwrap(document, start, notation, hints)
        .map_err(|error| error.locate(&name, lines_before))?;
    OpenInput::new(&text.input.replaced_by(records), false)
}

impl<'a> Source<'a> for TextSource {
    fn description(&self) -> &Description {
        &self.description
    }

    fn cut(&mut self, size: usize) -> Result<Box<dyn Chunk + 'a>, Error> {
        let offset = self.text.position();
        let size = self.limit.saturating_sub(offset).min(size as u64) as usize;
        let (length, visible, edge) = self.measure(size)?;
        Ok(Box::new(TextChunk {
            bytes: self.text.take(length, visible),
            length,
            edge,
            offset,
            position: Position::default(),
            reader: Arc::clone(&self.reader),
            level: self.options.hints.instruction_set.level(),
            skip_text: self.options.hints.skip_text,
            is_checked: self.options.hints.solution_use == SolutionUse::Checked,
        }))
    }

    fn is_finished(&self) -> bool {
        self.has_ended || self.text.position() >= self.limit
    }

    fn is_idle(&mut self) -> Result<bool, Error> {
        self.text.is_idle()
    }

    fn left(&self) -> Option<u64> {
        self.size.map(|size| size.min(self.limit).saturating_sub(self.text.position()))
    }

    fn progress(&self) -> u64 {
        self.text.stored_position().saturating_sub(self.share_start)
    }

    fn count(&self) -> Result<Option<u64>, Error> {
        let count = |_| self.recount(u64::MAX, u64::MAX).map(|extent| extent.records);
        self.text.plain_size().map(count).transpose()
    }

    fn preceding(&self) -> Result<Extent, Error> {
        match self.options.shard {
            Some(_) => self.recount(self.share_start, u64::MAX),
            None => Ok(Extent { lines: self.preamble_lines, records: 0 }),
        }
    }
}

struct TextChunk {
    /// Its records, and after them whatever a reader needs to see to tell where the last one ends.
    bytes: Bytes,
    /// The length of its records.
    length: usize,
    edge: Edge,
    /// Where it starts in the input's text.
    offset: u64,
    /// How far it is read.
    position: Position,
    reader: Arc<dyn Reader>,
    level: Level,
    skip_text: bool,
    is_checked: bool,
}

impl Chunk for TextChunk {
    fn read(&mut self, batch: &mut Batch, with_stored: bool) -> Result<(), InputError> {
        let mut cursor = Cursor { text: &self.bytes, position: self.position, edge: self.edge };
        let notation = self.reader.notation();
        batch.reset(notation.shape, notation.has_pencilmarks);
        batch.offset = self.offset;
        let read = self.reader.fill(self.level, &mut cursor, self.length, batch, self.skip_text);
        if with_stored {
            self.reader.read_stored(self.level, cursor.text, batch);
        }
        if with_stored && self.is_checked {
            format::find_stray_answers(notation, cursor.text, batch);
        }
        self.position = cursor.position;
        read.map_err(|stop| stop.error(cursor.position.line))
    }

    fn is_finished(&self) -> bool {
        self.position.at >= self.length
    }

    fn lines(&self) -> u64 {
        self.position.line as u64
    }

    fn size(&self) -> usize {
        self.length
    }

    fn text(&self) -> &[u8] {
        &self.bytes
    }
}
