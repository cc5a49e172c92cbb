use std::io;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Control, Plan, run};
use crate::batch::{Batch, Table};
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind};
use crate::job::{Counts, Findings, Job};
use crate::scan::fast_paths::LAST_LEVEL;
use crate::source::RowSource;
use crate::{Grid, Input, InstructionSet, Output, Run, Settings, Shape};

/// Panics on every batch but the first.
struct PanickingJob;

static BATCHES: AtomicU64 = AtomicU64::new(0);

impl Job for PanickingJob {
    fn fork(&self, _: &Cancel) -> Box<dyn Job> {
        Box::new(Self)
    }

    fn work(&mut self, batch: &Batch, _: &mut Findings) -> bool {
        BATCHES.fetch_add(1, Ordering::Relaxed);
        assert!(batch.offset == 0, "on purpose");
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        Vec::new()
    }

    fn admit(&self, _: Shape, _: bool) -> Result<(), Error> {
        Ok(())
    }

    fn counts(&self) -> Counts {
        Counts::default()
    }
}

#[test]
fn a_panic_in_a_worker_ends_the_run_with_an_error() {
    for threads in [1, 3] {
        let plan = Plan {
            sources: [RowSource::of_draws(Shape::CLASSIC, 1 << 40, None).opener()].into(),
            ..Plan::default()
        };
        let error =
            run(&PanickingJob, plan, &Control { threads, ..Control::default() }).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Panic);
        assert!(error.to_string().ends_with("on purpose"), "{error}");
    }
    assert!(BATCHES.load(Ordering::Relaxed) < 20, "the run goes on after the panic");
}

#[test]
fn the_readers_run_on_the_instruction_set_of_the_settings() {
    for instruction_set in InstructionSet::available() {
        let input = Input::reader("in", io::Cursor::new(Grid::EMPTY.to_string()));
        let run = Run::new(input)
            .threads(1)
            .settings(Settings { instruction_set, ..Settings::default() });
        run.convert(Output::writer("out", io::sink())).unwrap();
        let used = LAST_LEVEL.take().map(|level| std::mem::discriminant(&level));
        assert_eq!(
            used,
            Some(std::mem::discriminant(&instruction_set.level())),
            "{instruction_set:?}"
        );
    }
}
