//! An output of entries, with the count, header and separators around them.

use crate::error::Error;
use crate::format::{Format, Frame, Layout, Sheet, Writer};
use crate::job::{Output, Volume};
use crate::output::{Finished, Sink};

/// What the first input decided.
struct Begun {
    layout: Option<Layout>,
    frame: Frame,
    input: String,
    /// The count that stands at the top, if it could be known beforehand.
    promised: Option<u64>,
}

/// What an outlet must know about the run to begin.
pub trait Start {
    /// How many records the inputs hold, if they can be counted beforehand.
    fn records(&mut self) -> Result<Option<u64>, Error>;

    /// For a shard: whether it is the first, and whether an earlier one has any record.
    fn shard(&mut self) -> Result<Option<(bool, bool)>, Error> {
        Ok(None)
    }
}

pub struct Outlet {
    output: Output,
    sink: Sink,
    begun: Option<Begun>,
    entries: u64,
    /// Whether an entry stands before the next, perhaps in another shard's output.
    has_entry: bool,
}

impl Outlet {
    pub const fn new(output: Output, sink: Sink) -> Self {
        Self { output, sink, begun: None, entries: 0, has_entry: false }
    }

    pub const fn has_begun(&self) -> bool {
        self.begun.is_some()
    }

    /// The writer for the records of one input. The first input decides the layout.
    pub fn writer(
        &mut self,
        format: &Format,
        input: &str,
        start: &mut dyn Start,
    ) -> Result<Writer, Error> {
        let Output { style, content, .. } = &self.output;
        let layout = self
            .begun
            .as_ref()
            .map_or_else(|| Writer::layout(format, style, *content), |begun| begun.layout);
        let writer = Writer::new(format, style, *content, layout);
        match &mut self.begun {
            None => {
                let (frame, promised) =
                    (writer.frame().clone(), self.begin(writer.frame(), start)?);
                self.begun = Some(Begun { layout, frame, input: input.to_owned(), promised });
            }
            Some(begun) if begun.frame.fields != writer.frame().fields => {
                let (first, output) = (&begun.input, self.output.destination.name());
                let reason = format!(
                    "its layout or header differs from that of {first}, so {output} cannot carry the fields of both"
                );
                return Err(Error::format(input, reason));
            }
            Some(begun) => return Ok(writer.separated_as(&begun.frame)),
        }
        Ok(writer)
    }

    /// Writes what comes before the entries, or holds them back until they are counted.
    fn begin(&mut self, frame: &Frame, start: &mut dyn Start) -> Result<Option<u64>, Error> {
        if let Some((is_first, has_entry)) = start.shard()? {
            if frame.counted || !frame.footer.is_empty() {
                return Err(Error::usage(
                    "the shards of an output that has a count or brackets around it cannot be joined; choose another layout with --to",
                ));
            }
            self.has_entry = has_entry;
            return self.sink.write(if is_first { &frame.header } else { b"" }).map(|()| None);
        }
        let promised = match self.output.volume {
            _ if !frame.counted => return self.sink.write(&frame.header).map(|()| None),
            Volume::OnePerRecord => start.records()?,
            Volume::Unknown => None,
            Volume::Endless => {
                return Err(Error::usage(
                    "this layout starts with a count, which --limit 0 may never reach; set a limit or choose another layout with --to",
                ));
            }
        };
        match promised {
            Some(count) => self.sink.write(format!("{count}\n").as_bytes())?,
            None => self.sink.hold(),
        }
        self.sink.write(&frame.header).map(|()| promised)
    }

    pub fn write(&mut self, sheet: &Sheet) -> Result<(), Error> {
        let Some(begun) = self.begun.as_ref().filter(|_| sheet.entries > 0) else { return Ok(()) };
        let dropped = if self.has_entry { 0 } else { begun.frame.separator.len() };
        (self.entries, self.has_entry) = (self.entries + sheet.entries, true);
        self.sink.write(&sheet.bytes[dropped..])
    }

    pub fn finish(mut self) -> Result<Finished, Error> {
        if let Some(Begun { frame, promised, input, .. }) = &self.begun {
            if promised.is_some_and(|promised| promised != self.entries) {
                return Err(Error::format(input, "the input changed while it was read"));
            }
            self.sink.write(frame.footer)?;
            self.sink.release(format!("{}\n", self.entries).as_bytes())?;
        }
        self.sink.finish()
    }
}
