//! `select`: the records that meet every demand, or a sample of those.
//!
//! A sample is known only once every record has been seen. So its inputs are read twice: the first
//! pass draws the sample and keeps only the records' positions, and the second copies those records.

mod clues;
mod options;
mod sample;

use std::sync::{Arc, Mutex};

pub use self::clues::ClueRange;
pub use self::options::SelectOptions;
use self::sample::{Sample, Ticket};
use super::rating::{RatingWork, needs_nested};
use super::{Counts, Findings, Job, refuse_pencilmarks};
use crate::batch::{Batch, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::format::Schema;
use crate::message::{Setting, Warnings};
use crate::rating::{Demand, Grade};
use crate::search::Searcher;
use crate::shape::Shape;
use crate::source::KeyField;
use crate::threads::lock;
use crate::verdict::Verdict;

pub struct SelectJob {
    options: SelectOptions,
    sample: Option<Arc<Mutex<Sample>>>,
    /// Absent where no input can need ratings.
    rating: Option<RatingWork>,
    /// The records of the latest batch that meet every demand, and their grades if those are the groups.
    met: Vec<(usize, Option<Grade>)>,
    rows: Rows,
    /// Whether the latest batch was searched and rated.
    is_rated: bool,
    /// How many of its puzzles were dropped because nested chains are not followed.
    need_nested: u64,
}

impl SelectJob {
    pub fn new(searcher: Searcher, options: SelectOptions) -> Result<Self, Error> {
        if options.by.is_some() && options.count.is_none() {
            let [by, count] = ["by", "count"].map(Setting);
            return Err(Error::usage(format!(
                "{by} needs {count}, the number of records for each value"
            )));
        }
        let is_selective = options.rating.is_selective();
        let is_nested = is_selective && options.rating.follows_nested_chains();
        let rating =
            (is_selective || options.is_by("grade")).then(|| RatingWork::new(searcher, is_nested));
        let sample = options.count.map(|size| Arc::new(Mutex::new(Sample::new(size))));
        Ok(Self::with(options, sample, rating.transpose()?))
    }

    fn with(
        options: SelectOptions,
        sample: Option<Arc<Mutex<Sample>>>,
        rating: Option<RatingWork>,
    ) -> Self {
        let is_rated = options.rating.is_selective();
        let (met, rows) = Default::default();
        Self { options, sample, rating, met, rows, is_rated, need_nested: 0 }
    }

    /// How many records the sample has, if there is one.
    pub fn sampled(&self) -> Option<u64> {
        Some(lock(self.sample.as_ref()?).places().len() as u64)
    }

    /// Judges every record, and rates those that pass the test and can still enter the sample.
    fn rate(&mut self, batch: &Batch, has_clues: impl Fn(usize) -> bool, findings: &mut Findings) {
        let Self { options, sample, rating: Some(work), met, need_nested, .. } = self else {
            return;
        };
        let is_by_grade = batch.keys.is_none() && options.is_by("grade");
        let demand = Demand { nested: work.is_nested(), ..options.rating };
        let has_chance = |record: usize| {
            let cutoff = sample.as_deref().map(lock).and_then(|sample| {
                if is_by_grade {
                    sample.highest_cutoff(demand.grades().map(Grade::name))
                } else {
                    sample.cutoff(&options.group(batch, record))
                }
            });
            cutoff.is_none_or(|cutoff| Ticket::of(options.seed, batch, record) < cutoff)
        };
        work.search(batch);
        work.with_rater(|rater| {
            for record in 0..batch.len() {
                let (_, solved) = work.judge(batch, record, findings);
                let wanted = solved.filter(|_| has_clues(record) && has_chance(record));
                match wanted.map(|(puzzle, solution)| rater.judge(puzzle, &solution, &demand)) {
                    Some((rating, true)) => met.push((record, is_by_grade.then(|| rating.grade()))),
                    Some((rating, false)) => {
                        *need_nested += u64::from(needs_nested(&rating, &demand))
                    }
                    None => {}
                }
            }
        });
    }
}

impl Job for SelectJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        let rating = self.rating.as_ref().map(|work| work.fork(cancel));
        Box::new(Self::with(self.options.clone(), self.sample.clone(), rating))
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.met.clear();
        self.need_nested = 0;
        if batch.is_repeated {
            return true;
        }
        let has_clues = self.options.test_of_clues(batch);
        self.is_rated = self.options.rating.is_selective()
            || self.options.is_by("grade") && batch.keys.is_none();
        if self.is_rated {
            self.rate(batch, has_clues, findings);
        } else {
            for record in 0..batch.len() {
                findings.judge_form(batch, record);
                self.met.extend(has_clues(record).then_some((record, None)));
            }
        }
        let Some(mut sample) = self.sample.as_deref().map(lock) else {
            self.met.iter().for_each(|&(record, _)| self.rows.push(record, Verdict::Ok));
            return true;
        };
        self.options.expected_groups(batch).iter().for_each(|group| sample.add_group(group));
        for &(record, grade) in &self.met {
            let group = grade
                .map_or_else(|| self.options.group(batch, record), |grade| grade.name().into());
            sample.offer(&group, Ticket::of(self.options.seed, batch, record));
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        vec![Table::of(&self.rows)]
    }

    fn counts(&self) -> Counts {
        let rating = self.rating.as_ref().filter(|_| self.is_rated);
        let counts = rating.map_or(Counts::testing(&[]), RatingWork::verdicts);
        let counts = counts.with("selected", self.rows.len() as u64);
        // Which puzzles are rated for a sample depends on the timing of the threads.
        match rating.filter(|_| self.sample.is_none()) {
            Some(_) => counts.with("need_nested", self.need_nested),
            None => counts,
        }
    }

    fn has_slow_records(&self) -> bool {
        self.rating.as_ref().is_some_and(RatingWork::is_nested)
    }

    fn admit(&self, shape: Shape, has_pencilmarks: bool) -> Result<(), Error> {
        refuse_pencilmarks("select", has_pencilmarks)?;
        if self.options.rating.is_selective() { RatingWork::admit(shape) } else { Ok(()) }
    }

    fn key_field(&self, schema: &Schema) -> Result<Option<KeyField>, Error> {
        match self.options.by.as_deref().map(|by| KeyField::find(schema, by, Setting("by"))) {
            Some(Err(_)) if self.options.is_by("grade") => {
                RatingWork::admit(schema.shape()).map(|()| None)
            }
            Some(Err(_)) if self.options.is_by("clues") => Ok(None),
            field => field.transpose(),
        }
    }

    fn is_ordered(&self) -> bool {
        self.sample.is_some()
    }

    /// Copies the sample in the second pass. Batches are settled in order, so the first pass is over.
    fn settle(&mut self, batch: &Batch, _: &str, _: u64, _: &mut Findings) -> Result<(), Error> {
        let Some(mut sample) = self.sample.as_deref().filter(|_| batch.is_repeated).map(lock)
        else {
            return Ok(());
        };
        let (places, place) = (sample.places(), |record| (batch.input, batch.position(record)));
        let start = places.partition_point(|&earlier| earlier < (batch.input, batch.offset));
        let mut ahead = places[start..].iter().peekable();
        for record in 0..batch.len() {
            while ahead.next_if(|&&kept| kept < place(record)).is_some() {}
            if ahead.next_if_eq(&&place(record)).is_some() {
                self.rows.push(record, Verdict::Ok);
            }
        }
        Ok(())
    }

    fn conclude(&self, _: &Counts, warnings: &mut Warnings) {
        let sample = self.sample.as_deref().map(lock);
        if let Some(shortfall) =
            sample.and_then(|sample| sample.shortfall(self.options.by.is_some()))
        {
            warnings.raise(shortfall);
        }
    }
}
