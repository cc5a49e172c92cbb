//! One chunk on its way through a worker.

use std::sync::Arc;

use super::document::Chunk;
use super::ordered::Task;
use super::pace::Cost;
use crate::format::{Batch, Cursor, Fatal, Format, Position, Writer};
use crate::job::{Page, Product, Worker};

/// What the chunks of one input share.
pub struct Context {
    /// The input's place among the inputs.
    pub input: u64,
    pub format: Format,
    pub writers: Vec<Writer>,
}

pub struct ChunkTask<W> {
    pub worker: W,
    pub chunk: Chunk,
    pub product: Product,
    /// How far the chunk is read.
    pub position: Position,
    /// What stopped the reading. The records before it are still written.
    pub fatal: Option<Fatal>,
    pub cost: Cost,
    /// How far the run is once this chunk is written, and whether its input is done then.
    pub progress: u64,
    pub is_last: bool,
    context: Option<Arc<Context>>,
    batch: Batch,
    /// The next record of the batch to write.
    next: usize,
}

impl<W> ChunkTask<W> {
    pub fn new(worker: W, outputs: usize) -> Self {
        Self {
            worker,
            chunk: Chunk::default(),
            product: Product::new(outputs),
            position: Position::default(),
            fatal: None,
            cost: Cost::default(),
            progress: 0,
            is_last: false,
            context: None,
            batch: Batch::default(),
            next: 0,
        }
    }

    /// Readies it for the chunk that it has been given.
    pub fn begin(&mut self, context: &Arc<Context>) {
        (self.position, self.cost, self.product.judged) = (Position::default(), Cost::default(), 0);
        self.context = Some(Arc::clone(context));
    }
}

impl<W: Worker> Task for ChunkTask<W> {
    /// Takes at most one batch through, which bounds the memory for a chunk of tiny records.
    fn work(&mut self) -> bool {
        let Some(context) = &self.context else { return true };
        let (text, is_new) = (&*self.chunk.bytes, self.next == self.batch.len());
        if is_new {
            let mut cursor = Cursor { text, position: self.position, edge: self.chunk.edge };
            self.fatal = context.format.read(&mut cursor, self.chunk.length, &mut self.batch).err();
            (self.position, self.next) = (cursor.position, 0);
        }
        let Context { input, format, writers } = &**context;
        let page = Page {
            text,
            batch: &self.batch,
            format,
            writers,
            input: *input,
            offset: self.chunk.offset,
        };
        if is_new && !self.batch.is_empty() {
            self.worker.start(&page);
        }
        while self.next < self.batch.len() {
            if self.product.size() >= Product::FULL {
                return false;
            }
            self.next += usize::from(self.worker.write(&page, self.next, &mut self.product));
        }
        self.fatal.is_some() || self.position.at >= self.chunk.length
    }
}
