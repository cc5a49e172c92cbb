//! Generating puzzles: a run whose chunks are ranges of indices.

use std::ops::Range;
use std::sync::Arc;

use super::ledger::{Ledger, Observer};
use super::ordered::{self, Driver, Stint, Task};
use super::outlet::Start;
use super::pace::{Cost, Pace};
use super::{Plan, Summary};
use crate::error::Error;
use crate::format::{Content, Format, Style, Writer};
use crate::job::{Output, Product, Volume};
use crate::output::Destination;
use crate::solver::{Generator, Settings, Solver};
use crate::verdict::Verdict;

/// In puzzles.
const FIRST_CHUNK: usize = 1024;
const LARGEST_CHUNK: usize = 8192;

pub struct Generate {
    pub destination: Destination,
    pub style: Style,
    pub settings: Settings,
    pub count: u64,
    pub seed: u64,
    /// Removal stops at this many clues.
    pub clues: usize,
}

/// Writes the puzzles.
pub fn generate(
    plan: &Plan,
    job: &Generate,
    observer: &mut dyn Observer,
) -> Result<Summary, Error> {
    let output = Output {
        destination: job.destination.clone(),
        style: job.style.clone(),
        content: Content::Generated,
        volume: Volume::OnePerRecord,
    };
    let mut ledger = Ledger::open(plan, vec![output], None, observer)?;
    let writer = Arc::new(ledger.outlets[0].writer(&Format::lines(), "", &mut Known(job.count))?);
    let pace = Pace::new(plan.threads(), plan.chunk_size, FIRST_CHUNK, LARGEST_CHUNK);
    let mut indices = Indices { job, ledger, writer, pace, left: 0..job.count };
    ordered::run(&mut indices, plan.threads())?;
    indices.ledger.close(|_| false)
}

struct Known(u64);

impl Start for Known {
    fn records(&mut self) -> Result<Option<u64>, Error> {
        Ok(Some(self.0))
    }
}

struct Indices<'a> {
    job: &'a Generate,
    ledger: Ledger<'a>,
    writer: Arc<Writer>,
    pace: Pace,
    left: Range<u64>,
}

struct RangeTask {
    generator: Generator,
    writer: Arc<Writer>,
    indices: Range<u64>,
    product: Product,
}

impl Task for RangeTask {
    fn work(&mut self) -> bool {
        for made in self.generator.make(self.indices.clone()) {
            self.writer.generated(&mut self.product.sheets[0], &made.puzzle, &made.solution);
            self.product.tally.count(Verdict::Ok);
            self.product.tally.clues[made.puzzle.clues()] += 1;
        }
        true
    }
}

impl Driver for Indices<'_> {
    type Task = RangeTask;

    fn new_task(&self) -> RangeTask {
        let generator =
            Generator::new(Solver::with_settings(self.job.settings), self.job.seed, self.job.clues);
        RangeTask {
            generator,
            writer: Arc::clone(&self.writer),
            indices: 0..0,
            product: Product::new(1),
        }
    }

    fn has_more(&self) -> bool {
        !self.left.is_empty()
    }

    fn feed(&mut self, task: &mut RangeTask) -> Result<(), Error> {
        let left = self.left.end - self.left.start;
        task.indices =
            self.left.start..self.left.start + left.min(self.pace.next(Some(left)) as u64);
        self.left.start = task.indices.end;
        Ok(())
    }

    fn commit(&mut self, task: &mut RangeTask, stint: Stint) -> Result<(), Error> {
        let output = task.product.size();
        self.pace.learn(
            (task.indices.end - task.indices.start) as usize,
            Cost { time: stint.took, output },
        );
        self.ledger.summary.bytes += output as u64;
        self.ledger.write(&mut task.product, task.indices.end)
    }
}
