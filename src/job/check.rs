//! `check`: a verdict for every record.

use std::collections::VecDeque;

use super::{Detail, Job, Output, Page, Place, Product, Report, Volume, Worker};
use crate::error::Error;
use crate::format::{Content, Fault, Style};
use crate::grid::Grid;
use crate::output::Destination;
use crate::solver::{MinimalityTest, Outcome, Settings, Solver};
use crate::verdict::Verdict;

type Stored = Result<Grid, Fault>;

/// Solutions from another file, one for each record in turn.
pub struct Solutions {
    name: String,
    grids: Box<dyn Iterator<Item = Result<Stored, Error>>>,
    wanted: u64,
    given: u64,
}

impl Solutions {
    pub fn new(name: String, grids: impl Iterator<Item = Result<Stored, Error>> + 'static) -> Self {
        Self { name, grids: Box::new(grids.fuse()), wanted: 0, given: 0 }
    }

    fn next(&mut self) -> Result<Option<Stored>, Error> {
        let next = self.grids.next().transpose()?;
        self.given += u64::from(next.is_some());
        Ok(next)
    }
}

#[derive(Default)]
pub struct Check {
    pub settings: Settings,
    pub minimal: bool,
    pub solutions: Option<Solutions>,
    pub report: Option<Destination>,
    pub annotate: Option<Destination>,
    pub keep: Option<Destination>,
    pub reject: Option<Destination>,
}

/// Which records an output of `check` gets.
#[derive(Clone, Copy)]
enum Role {
    Annotate,
    Keep,
    Reject,
}

impl Check {
    fn roles(&self) -> impl Iterator<Item = (Role, &Destination)> {
        let roles = [
            (Role::Annotate, &self.annotate),
            (Role::Keep, &self.keep),
            (Role::Reject, &self.reject),
        ];
        roles.into_iter().filter_map(|(role, destination)| Some((role, destination.as_ref()?)))
    }
}

impl Job for Check {
    type Worker = Checking;

    fn worker(&self) -> Checking {
        Checking {
            solver: Solver::with_settings(self.settings),
            minimality: self.minimal.then(MinimalityTest::default),
            roles: self.roles().map(|(role, _)| role).collect(),
            supplied: self.solutions.as_ref().map(|_| VecDeque::new()),
            outcomes: Vec::new(),
        }
    }

    fn outputs(&self) -> Vec<Output> {
        let output = |(role, destination): (Role, &Destination)| {
            let content =
                if matches!(role, Role::Annotate) { Content::Annotation } else { Content::Record };
            Output {
                destination: destination.clone(),
                style: Style::default(),
                content,
                volume: Volume::Unknown,
            }
        };
        self.roles().map(output).collect()
    }

    fn report(&self) -> Option<Report> {
        self.report
            .clone()
            .map(|destination| Report { destination, header: "file,line,record,verdict,detail\n" })
    }

    fn tests(&self, verdict: Verdict) -> bool {
        match verdict {
            Verdict::GaveUp => self.settings.max_guesses.is_some(),
            Verdict::NotMinimal => self.minimal,
            _ => true,
        }
    }

    fn largest_chunk(&self) -> Option<usize> {
        self.solutions.as_ref().map(|_| 128 << 10)
    }

    fn prepare(&mut self, worker: &mut Checking, records: &dyn Fn() -> usize) -> Result<(), Error> {
        if let (Some(solutions), Some(supplied)) = (&mut self.solutions, &mut worker.supplied) {
            for _ in 0..records() {
                solutions.wanted += 1;
                supplied.extend(solutions.next()?);
            }
        }
        Ok(())
    }

    fn commit(
        &mut self,
        _: &mut Checking,
        product: &mut Product,
        place: Place<'_>,
    ) -> Result<(), Error> {
        if self.report.is_some() {
            let rows = product.findings.iter().map(|finding| {
                let (line, record) =
                    (place.line + finding.line as u64, place.record + finding.record as u64);
                [
                    place.file.into(),
                    line.to_string(),
                    record.to_string(),
                    finding.detail.verdict().name().into(),
                    finding.detail.to_string(),
                ]
            });
            Product::report_rows(&mut product.report, rows);
        }
        Ok(())
    }

    fn complaint(&mut self) -> Result<Option<String>, Error> {
        let Some(solutions) = &mut self.solutions else { return Ok(None) };
        while solutions.next()?.is_some() {}
        let Solutions { name, wanted, given, .. } = solutions;
        Ok((given != wanted)
            .then(|| format!("{name}: holds {given} solutions for {wanted} puzzles")))
    }
}

pub struct Checking {
    solver: Solver,
    minimality: Option<MinimalityTest>,
    roles: Vec<Role>,
    /// The solutions from another file for the rest of the chunk, as far as that file goes.
    supplied: Option<VecDeque<Stored>>,
    outcomes: Vec<Outcome>,
}

impl Worker for Checking {
    fn start(&mut self, page: &Page<'_>) {
        let outcomes = self.solver.count_into(page.batch.grids(), 2, &mut self.outcomes);
        if let Some(minimality) = &mut self.minimality {
            minimality.run(&mut self.solver, page.batch.grids(), outcomes);
        }
    }

    #[inline(always)]
    fn write(&mut self, page: &Page<'_>, index: usize, product: &mut Product) -> bool {
        let entry = page.entry(index);
        let stored = match &mut self.supplied {
            Some(supplied) => Some(supplied.pop_front().unwrap_or(Err(Fault::Missing))),
            None => page.format.stored_solution(&entry),
        };
        product.tally.solutions_checked += u64::from(stored.is_some());
        let detail = match entry.puzzle() {
            Ok(puzzle) => self.examine(index, puzzle, stored.as_ref(), product),
            Err(fault) => Some(Detail::Malformed(fault)),
        };
        let verdict = product.judge(&entry, detail);
        for ((role, writer), sheet) in self.roles.iter().zip(page.writers).zip(&mut product.sheets)
        {
            match (role, verdict == Verdict::Ok) {
                (Role::Annotate, _) => writer.annotation(sheet, &entry, verdict),
                (Role::Keep, true) | (Role::Reject, false) => writer.puzzle(sheet, &entry, None),
                _ => {}
            }
        }
        true
    }
}

impl Checking {
    /// The first thing that is wrong with a grid, in the order of the verdicts.
    #[inline(always)]
    fn examine(
        &self,
        index: usize,
        puzzle: &Grid,
        stored: Option<&Stored>,
        product: &mut Product,
    ) -> Option<Detail> {
        let (outcome, rules) = (&self.outcomes[index], self.solver.settings().rules);
        let wrong = stored.and_then(|stored| Detail::of_stored(stored, puzzle, rules));
        product.tally.solutions_valid += u64::from(stored.is_some() && wrong.is_none());
        product.tally.clues[puzzle.clues()] += 1;
        product.tally.guesses += outcome.guesses();
        match outcome.verdict(puzzle, rules) {
            Verdict::Ok => {
                wrong.or_else(|| self.minimality.as_ref()?.spare_clue(index).map(Detail::SpareClue))
            }
            Verdict::Multiple => wrong.or(Some(Detail::Multiple)),
            verdict => Detail::of_search(verdict, puzzle, rules),
        }
    }
}
