//! Running a job over files.

use std::collections::VecDeque;
use std::sync::Arc;

use super::document::{Census, Document};
use super::ledger::{Ledger, Observer};
use super::ordered::{self, Driver, Stint};
use super::outlet::Start;
use super::pace::Pace;
use super::task::{ChunkTask, Context};
use super::{Plan, Shard, Summary};
use crate::error::Error;
use crate::format::{Batch, Format};
use crate::job::{Job, Place};
use crate::verdict::Verdict;

/// The first chunks are small, to learn what a byte costs. The largest is about one batch of lines.
const FIRST_CHUNK: usize = 32 << 10;
const LARGEST_CHUNK: usize = Batch::CAPACITY * 80;

/// Runs a job over the plan's inputs.
pub fn run<J: Job>(
    plan: &Plan,
    job: &mut J,
    observer: &mut dyn Observer,
) -> Result<Summary, Error> {
    if plan.shard.is_some() && plan.inputs.len() != 1 {
        return Err(Error::usage("--shard takes exactly one file"));
    }
    let ledger = Ledger::open(plan, job.outputs(), job.report(), observer)?;
    let pace = Pace::new(
        plan.threads(),
        plan.chunk_size,
        FIRST_CHUNK,
        job.largest_chunk().unwrap_or(LARGEST_CHUNK),
    );
    let mut files = Files {
        plan,
        job,
        ledger,
        pace,
        opened: 0,
        reading: None,
        books: VecDeque::new(),
        behind: 0,
        void: None,
        stores_solutions: false,
    };
    ordered::run(&mut files, plan.threads())?;
    files.finish()
}

/// The running counts of one input whose chunks are not all written.
struct Book {
    name: String,
    declared: Option<u64>,
    /// What lies before the next chunk to be written.
    census: Census,
    /// A shard's first byte, while `census` lacks what lies before that. Counting it takes a pass
    /// over the earlier shards' part, which is only made once a message needs a number.
    uncounted: Option<u64>,
}

struct Files<'a, J> {
    plan: &'a Plan,
    job: &'a mut J,
    ledger: Ledger<'a>,
    pace: Pace,
    /// How many inputs have been opened, and the one being cut.
    opened: usize,
    reading: Option<(Document, Arc<Context>)>,
    books: VecDeque<Book>,
    /// The stored size of the inputs that are cut to their end.
    behind: u64,
    /// The format of an input without records, which serves if no other has any.
    void: Option<Format>,
    stores_solutions: bool,
}

impl<J: Job> Files<'_, J> {
    fn open_next(&mut self) -> Result<(Document, Arc<Context>), Error> {
        let (input, plan) = (self.opened, self.plan);
        self.opened += 1;
        let mut document = Document::open(&plan.inputs[input], &plan.reading)?;
        let mut book = Book {
            name: document.name.clone(),
            declared: document.detected.declared,
            census: document.preamble(),
            uncounted: None,
        };
        if let Some(shard) = plan.shard {
            let size = document.source().plain_size();
            let bytes = shard.bytes(size.ok_or_else(|| {
                Error::usage("--shard needs a regular file of uncompressed UTF-8")
            })?);
            if !document.narrow(bytes.clone())? {
                census(plan, bytes.start, u64::MAX)?;
            }
            book.declared = book.declared.filter(|_| shard.is_last());
            (book.census, book.uncounted) = (Census::default(), Some(bytes.start));
        }
        let (format, mut start) =
            (document.detected.format.clone(), Beginning { plan, shard_start: book.uncounted });
        let outlets = self.ledger.outlets.iter_mut().filter(|_| !document.detected.void);
        let writers = outlets
            .map(|outlet| outlet.writer(&format, &document.name, &mut start))
            .collect::<Result<_, _>>()?;
        if document.detected.void {
            self.void = Some(format.clone());
        }
        self.ledger.summary.titles +=
            if plan.shard.is_none_or(Shard::is_first) { document.detected.titles } else { 0 };
        self.stores_solutions |= format.stores_solutions();
        self.books.push_back(book);
        Ok((document, Arc::new(Context { input: input as u64, format, writers })))
    }

    fn finish(mut self) -> Result<Summary, Error> {
        let (format, mut start) = (
            self.void.unwrap_or_else(Format::lines),
            Beginning { plan: self.plan, shard_start: self.plan.shard.map(|_| 0) },
        );
        for outlet in self.ledger.outlets.iter_mut().filter(|outlet| !outlet.has_begun()) {
            outlet.writer(&format, "", &mut start)?;
        }
        if let Some(complaint) = self.job.complaint()? {
            self.ledger.complain(complaint);
        }
        let has_solutions =
            self.stores_solutions || self.ledger.summary.tally.solutions_checked > 0;
        self.ledger.close(|verdict| {
            self.job.tests(verdict) && (verdict != Verdict::WrongSolution || has_solutions)
        })
    }
}

impl<J: Job> Driver for Files<'_, J> {
    type Task = ChunkTask<J::Worker>;

    fn new_task(&self) -> Self::Task {
        ChunkTask::new(self.job.worker(), self.ledger.outlets.len())
    }

    fn has_more(&self) -> bool {
        self.reading.is_some() || self.opened < self.plan.inputs.len()
    }

    fn feed(&mut self, task: &mut Self::Task) -> Result<(), Error> {
        let (mut document, context) = match self.reading.take() {
            Some(reading) => reading,
            None => self.open_next()?,
        };
        document.cut(
            self.pace.next(document.left().filter(|_| self.opened == self.plan.inputs.len())),
            &mut task.chunk,
        )?;
        task.begin(&context);
        (task.progress, task.is_last) =
            (self.behind + document.source().stored_position(), document.is_finished());
        self.job.prepare(&mut task.worker, &|| {
            let mut records = 0;
            // The worker reports any trouble, in its turn.
            let _ = task
                .chunk
                .read(&context.format, &mut Batch::default(), |batch| records += batch.len());
            records
        })?;
        if task.is_last {
            self.behind = task.progress;
        } else {
            self.reading = Some((document, context));
        }
        Ok(())
    }

    fn commit(&mut self, task: &mut Self::Task, stint: Stint) -> Result<(), Error> {
        let book =
            self.books.front_mut().expect("an input has its book until its last chunk is written");
        let needs_numbers =
            !task.product.findings.is_empty() || task.fatal.is_some() || book.declared.is_some();
        if let Some(start) = book.uncounted.take_if(|_| needs_numbers) {
            let before = census(self.plan, start, u64::MAX)?;
            book.census = Census {
                lines: book.census.lines + before.lines,
                records: book.census.records + before.records,
            };
        }
        let place = Place {
            file: &book.name,
            line: book.census.lines + 1,
            record: book.census.records + 1,
        };
        (task.cost.time, task.cost.output) =
            (task.cost.time + stint.took, task.cost.output + task.product.size());
        self.job.commit(&mut task.worker, &mut task.product, place)?;
        self.ledger.tell(&task.product.findings, place);
        self.ledger.write(&mut task.product, task.progress)?;
        if !stint.done {
            return Ok(());
        }
        if let Some(fatal) = task.fatal {
            return Err(book.census.locate(&book.name, fatal));
        }
        book.census.lines += task.position.line as u64;
        book.census.records += task.product.judged as u64;
        self.ledger.summary.bytes += task.chunk.length as u64;
        self.pace.learn(task.chunk.length, task.cost);
        task.chunk.bytes.release();
        if let Some(Book { name, declared: Some(declared), census, .. }) =
            task.is_last.then(|| self.books.pop_front()).flatten()
            && declared != census.records
        {
            self.ledger.complain(format!(
                "{name}: the file declares {declared} puzzles but holds {}",
                census.records
            ));
        }
        Ok(())
    }
}

/// Counts what lies before a byte of the plan's one input.
fn census(plan: &Plan, limit: u64, enough: u64) -> Result<Census, Error> {
    Document::open(&plan.inputs[0], &plan.reading)?.census(limit, enough)
}

/// Answers an outlet's questions by reading the inputs a second time.
struct Beginning<'a> {
    plan: &'a Plan,
    shard_start: Option<u64>,
}

impl Start for Beginning<'_> {
    /// Counting a plain file is much quicker than spooling the output.
    fn records(&mut self) -> Result<Option<u64>, Error> {
        let mut records = 0;
        for input in &self.plan.inputs {
            let is_regular = input.size().is_ok_and(|size| size.is_some());
            let document =
                is_regular.then(|| Document::open(input, &self.plan.reading)).transpose()?;
            let Some(document) =
                document.filter(|document| document.source().plain_size().is_some())
            else {
                return Ok(None);
            };
            records += document.census(u64::MAX, u64::MAX)?.records;
        }
        Ok(Some(records))
    }

    fn shard(&mut self) -> Result<Option<(bool, bool)>, Error> {
        let Some((shard, start)) = self.plan.shard.zip(self.shard_start) else { return Ok(None) };
        Ok(Some((shard.is_first(), census(self.plan, start, 1)?.records > 0)))
    }
}
