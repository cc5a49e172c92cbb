//! The text of one record, its fields, and what stands around the records of an output.

use std::borrow::Cow;
use std::sync::Arc;

use crate::batch::{Batch, Placement, Span};

/// One record as its file spells it. A source without text has an empty one for every record.
#[derive(Clone, Copy)]
pub struct RecordText<'a> {
    pub text: &'a [u8],
    pub placement: &'a Placement,
    pub(super) batch: &'a Batch,
}

impl<'a> RecordText<'a> {
    #[inline(always)]
    pub fn new(text: &'a [u8], batch: &'a Batch, record: usize) -> Self {
        Self { text, placement: batch.placement(record), batch }
    }

    #[inline(always)]
    pub fn at(&self, span: Span) -> &'a [u8] {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The record byte for byte, with its label and line end.
    #[inline(always)]
    pub fn whole(&self) -> &'a [u8] {
        self.at(self.placement.whole)
    }

    /// The record without its line end.
    #[inline(always)]
    pub fn content(&self) -> &'a [u8] {
        let whole = self.whole();
        let whole = whole.strip_suffix(b"\n").unwrap_or(whole);
        whole.strip_suffix(b"\r").unwrap_or(whole)
    }

    #[inline(always)]
    pub fn puzzle(&self) -> &'a [u8] {
        self.at(self.placement.puzzle)
    }

    /// The places of the name and the value of each field that the reader noted.
    #[inline(always)]
    pub fn noted_places(self) -> &'a [[Span; 2]] {
        &self.batch.fields[self.placement.fields.range()]
    }

    /// The same as text.
    pub fn noted_fields(self) -> impl Iterator<Item = [&'a [u8]; 2]> {
        self.noted_places().iter().map(move |&[name, value]| [self.at(name), self.at(value)])
    }
}

/// Text as a string. What is not UTF-8 is taken for Windows-1252, which Excel saves.
pub fn to_unicode(text: &[u8]) -> Cow<'_, str> {
    let legacy = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(text).0;
    str::from_utf8(text).map_or_else(legacy, Cow::Borrowed)
}

/// One field of a record, on its way into another format.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    /// Plain text in the column of this index, which may lie beyond those that have names.
    Text(usize, &'a [u8]),
    /// A key and its value, both as JSON.
    Json(&'a [u8], &'a [u8]),
}

type SpellCount = dyn Fn(u64) -> Vec<u8> + Send + Sync;

/// What stands around the rows of an output.
#[derive(Clone, Default)]
pub struct Frame {
    /// Makes what comes before all else, if that needs the number of rows.
    pub count: Option<Arc<SpellCount>>,
    pub header: Vec<u8>,
    /// Every row starts with this, which the first row of an output drops.
    pub separator: &'static [u8],
    pub footer: &'static [u8],
}
