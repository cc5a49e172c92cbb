//! Where batches of grids come from. Nothing here knows a command.

mod batches;
mod binary;
mod guard;
mod key;
mod npy;
mod paired;
#[cfg(feature = "parquet")]
mod parquet;
mod partner;
#[cfg(any(test, fuzzing))]
pub mod probe;
mod rows;
mod shard;
#[cfg(test)]
mod spelling_tests;
#[cfg(test)]
mod tests;
mod text;

use std::sync::{Arc, OnceLock};

pub use self::batches::Batches;
pub use self::guard::is_decoding_untrusted_data;
pub use self::key::KeyField;
use self::npy::NpySource;
pub use self::paired::SolutionFile;
pub use self::partner::{Pairing, Partner};
pub use self::rows::RowSource;
pub use self::shard::{Continuation, Shard};
use self::text::TextSource;
use crate::batch::{Batch, Extent};
use crate::error::{Error, InputError};
use crate::format::{self, Hints, Preamble, Schema};
use crate::input::{Input, OpenInput};
use crate::message::Warnings;
use crate::shape::Shape;

/// The size of a record that is one line. A source without text counts each of its records as this
/// many bytes.
pub const LINE_SIZE: usize = 82;

/// How inputs are read.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub hints: Hints,
    pub no_mmap: bool,
    /// What an npy file adds to the value of every cell.
    pub offset: u8,
    pub shard: Option<Shard>,
    /// The shape of the first input that had records, which the later inputs of a run must share.
    pub first_shape: Option<Arc<OnceLock<Shape>>>,
}

impl ReadOptions {
    /// The same options for the inputs of one run, which has one shape.
    pub fn for_one_run(&self) -> Self {
        Self { first_shape: Some(Arc::default()), ..self.clone() }
    }
}

/// What is known of an input once it is open.
pub struct Description {
    pub name: String,
    pub schema: Schema,
    pub preamble: Preamble,
    /// For a shard, how its output joins those of the others.
    pub continuation: Option<Continuation>,
    /// The warnings from opening it. The run reports each once, after the name.
    pub warnings: Warnings,
}

impl Description {
    fn new(name: String, schema: Schema, preamble: Preamble) -> Self {
        Self { name, schema, preamble, continuation: None, warnings: Warnings::default() }
    }
}

/// One open input, which the calling thread cuts into chunks.
pub trait Source<'a> {
    fn description(&self) -> &Description;

    /// The other input that its stored solutions come from, if there is one.
    fn partner(&self) -> Option<Partner> {
        None
    }

    /// Adds the warnings from opening and cutting it.
    fn warn(&self, warnings: &mut Warnings) {
        let Description { name, warnings: own, .. } = self.description();
        warnings.extend_about(name, own);
    }

    /// Cuts the next chunk, of about `size` bytes. The last one may be empty.
    fn cut(&mut self, size: usize) -> Result<Box<dyn Chunk + 'a>, Error>;

    fn is_finished(&self) -> bool;

    /// Whether a cut would have to wait for a pipe that has gone quiet.
    fn is_idle(&mut self) -> Result<bool, Error> {
        Ok(false)
    }

    /// How many bytes are still to be cut, if that is known.
    fn left(&self) -> Option<u64>;

    /// How many bytes of the input as stored are cut.
    fn progress(&self) -> u64;

    /// How many records it holds in all, if that can be found out cheaply.
    fn count(&self) -> Result<Option<u64>, Error>;

    /// What lies before the first chunk. A shard has to read that, so ask only when it matters.
    fn preceding(&self) -> Result<Extent, Error> {
        Ok(Extent::default())
    }

    /// For a Parquet output that gets `later` inputs too: its schema, with the types widened to hold
    /// those that are parts of the same table. `None` if its own schema will do.
    fn widened(&self, _later: &[Input]) -> Result<Option<Schema>, Error> {
        Ok(None)
    }
}

/// A source of any kind.
pub type AnySource<'a> = Box<dyn Source<'a> + 'a>;

/// Opens a source when its turn comes.
pub type Opener<'a> = Box<dyn FnOnce() -> Result<AnySource<'a>, Error> + 'a>;

/// Some whole records, which any thread can read.
pub trait Chunk: Send {
    /// Refills the batch with the next records, and with their stored solutions if asked. After a
    /// failure the batch holds the records that came before it.
    fn read(&mut self, batch: &mut Batch, with_stored: bool) -> Result<(), InputError>;

    fn is_finished(&self) -> bool;

    /// How many lines have been read.
    fn lines(&self) -> u64;

    /// Its size in bytes.
    fn size(&self) -> usize;

    /// The text that the placements of its batches point into.
    fn text(&self) -> &[u8] {
        &[]
    }
}

/// Opens an input in whatever format it has.
pub fn open<'a>(input: &Input, options: &ReadOptions) -> Result<AnySource<'a>, Error> {
    options.hints.shape()?;
    let first_shape = options.first_shape.as_deref();
    let mut options = options.clone();
    if let Some(&shape) = first_shape.and_then(OnceLock::get) {
        (options.hints.size, options.hints.boxes) = (Some(shape.size()), Some(shape));
    }
    let source = open_by_content(input, &options)?;
    let Description { schema, preamble, .. } = source.description();
    if let Some(first_shape) = first_shape.filter(|_| !preamble.is_everything) {
        first_shape.get_or_init(|| schema.shape());
    }
    Ok(source)
}

fn open_by_content<'a>(input: &Input, options: &ReadOptions) -> Result<AnySource<'a>, Error> {
    let mut opened = OpenInput::new(input, !options.no_mmap)?;
    let (start, _) = opened.peek(format::npy::MAGIC.len())?;
    if start == format::npy::MAGIC {
        return Ok(Box::new(NpySource::new(opened, options)?));
    }
    if start.starts_with(format::PARQUET_MAGIC) {
        #[cfg(feature = "parquet")]
        return Ok(Box::new(parquet::ParquetSource::new(opened, options)?));
        #[cfg(not(feature = "parquet"))]
        return Err(Error::format(input.name(), format::WITHOUT_PARQUET));
    }
    let mut source = TextSource::new(opened, options)?;
    if let Some(shard) = options.shard {
        source.narrow(shard)?;
    }
    Ok(Box::new(source))
}

pub fn opener<'a>(input: &Input, options: &ReadOptions) -> Opener<'a> {
    let input = input.clone();
    let options = options.clone();
    Box::new(move || open(&input, &options))
}
