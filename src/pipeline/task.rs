//! One chunk on its way: read, worked on, encoded.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::batch::Batch;
use crate::encode::{Encoder, OutputBuffer};
use crate::error::InputError;
use crate::format::{BatchView, Schema, Style, warn_of_stale_fields};
use crate::job::{Findings, Job};
use crate::message::Warnings;
use crate::source::{Chunk, KeyField};

/// What the chunks of one input share.
pub struct InputContext {
    /// The input's place among the inputs.
    pub index: u64,
    /// Whether the run has read it before.
    pub is_repeated: bool,
    pub schema: Schema,
    /// The field that the job wants to see.
    pub key_field: Option<KeyField>,
    /// For each output: its encoder, its style, and the index of its table.
    pub encoders: Vec<(Arc<dyn Encoder>, Style, usize)>,
    pub needs_stored: bool,
    /// Whether results go to the calling thread before they are encoded.
    pub is_ordered: bool,
}

/// The large memory that work needs. A task has one only while it has unfinished results, so a run
/// usually has one for each thread.
pub struct Workspace {
    pub job: Box<dyn Job>,
    pub batch: Batch,
    /// Whether the job has more to do for this batch.
    has_more: bool,
    /// For each output, the next row to encode.
    next_rows: Vec<usize>,
}

impl Workspace {
    pub fn new(job: Box<dyn Job>) -> Self {
        Self { job, batch: Batch::default(), has_more: false, next_rows: Vec::new() }
    }
}

/// What a task has to do next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Work,
    /// Its results wait for their turn on the calling thread.
    Settle,
    Encode,
    Done,
}

pub struct ChunkTask<'a> {
    pub context: Arc<InputContext>,
    pub chunk: Box<dyn Chunk + 'a>,
    /// A chunk that is done with. A worker drops it, as that can take a system call.
    pub spent: Option<Box<dyn Chunk + 'a>>,
    pub workspace: Option<Workspace>,
    pub stage: Stage,
    pub buffers: Vec<OutputBuffer>,
    pub findings: Findings,
    /// The warnings from reading it.
    pub warnings: Warnings,
    /// How many records have been read.
    pub records: u64,
    /// What ended the chunk early. The records before it are still written.
    pub failure: Option<InputError>,
    /// What it has cost so far, in time and in bytes of output.
    pub time: Duration,
    pub output: usize,
    /// How far the run is once this chunk is written.
    pub progress: u64,
    pub is_last_of_input: bool,
}

impl<'a> ChunkTask<'a> {
    /// A task for a chunk, which takes over the memory of a finished one.
    pub fn new(
        context: &Arc<InputContext>,
        chunk: Box<dyn Chunk + 'a>,
        finished: Option<Self>,
    ) -> Self {
        let (spent, mut buffers) =
            finished.map_or((None, Vec::new()), |task| (Some(task.chunk), task.buffers));
        buffers.resize_with(context.encoders.len(), OutputBuffer::default);
        Self {
            context: Arc::clone(context),
            chunk,
            spent,
            workspace: None,
            stage: Stage::Work,
            buffers,
            findings: Findings::default(),
            warnings: Warnings::default(),
            records: 0,
            failure: None,
            time: Duration::ZERO,
            output: 0,
            progress: 0,
            is_last_of_input: false,
        }
    }

    /// Goes on until the batch is done, a buffer is full, or results wait for their turn. Ending
    /// with each batch bounds the memory for a chunk of tiny records.
    pub fn run(&mut self, workspace: &mut Workspace) {
        let start = Instant::now();
        self.spent = None;
        loop {
            if self.stage == Stage::Work {
                self.work(workspace);
            }
            if self.stage == Stage::Encode {
                self.encode(workspace);
            }
            if self.stage != Stage::Work || !workspace.has_more || self.context.encoders.is_empty()
            {
                break;
            }
        }
        self.time += start.elapsed();
    }

    fn work(&mut self, workspace: &mut Workspace) {
        let Workspace { job, batch, has_more, next_rows } = workspace;
        if !*has_more {
            self.failure = self.chunk.read(batch, self.context.needs_stored).err();
            self.warnings.extend(&std::mem::take(&mut batch.warnings));
            let InputContext { index, is_repeated, schema, key_field, .. } = &*self.context;
            (batch.input, batch.is_repeated) = (*index, *is_repeated);
            batch.keys =
                key_field.as_ref().map(|field| field.values(batch, self.chunk.text(), schema));
            self.findings.records_before = self.records;
            self.records += batch.len() as u64;
            self.findings.counts.skipped_lines +=
                if *is_repeated { 0 } else { batch.skipped_lines };
        }
        *has_more = !job.work(batch, &mut self.findings);
        next_rows.clear();
        next_rows.resize(self.buffers.len(), 0);
        if self.context.is_ordered {
            self.stage = Stage::Settle;
        } else {
            self.accept_results(workspace);
        }
    }

    /// Counts results that are complete, and moves on to encoding them.
    pub fn accept_results(&mut self, workspace: &Workspace) {
        self.findings.counts.add(workspace.job.counts());
        self.stage = Stage::Encode;
    }

    /// Encodes as many rows as the buffers take, and moves on if that is all of them.
    pub fn encode(&mut self, workspace: &mut Workspace) {
        let Workspace { job, batch, has_more, next_rows } = workspace;
        let InputContext { schema, encoders, .. } = &*self.context;
        let tables = job.tables();
        let mut is_complete = true;
        for (((encoder, style, table), buffer), next) in
            encoders.iter().zip(&mut self.buffers).zip(next_rows)
        {
            let table = &tables[*table];
            let view = BatchView { table, batch, text: self.chunk.text(), schema, style };
            if *next == 0 && encoder.shows_fields() {
                warn_of_stale_fields(&view, &mut self.warnings);
            }
            let before = buffer.size();
            match encoder.encode(&view, *next, buffer) {
                Ok(left) => *next = left,
                Err(error) => {
                    self.failure = Some(error);
                    self.stage = Stage::Done;
                    return;
                }
            }
            self.output += buffer.size() - before;
            is_complete &= *next == table.rows.len();
        }
        if is_complete {
            let has_ended = self.failure.is_some() || self.chunk.is_finished();
            self.stage = if has_ended && !*has_more { Stage::Done } else { Stage::Work };
        }
    }
}
