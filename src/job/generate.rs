//! `generate`: a new puzzle in the place of each seed.
//!
//! Where not every draw will do, any thread draws and sifts, and the calling thread then takes the
//! first that passed. So the puzzles do not depend on the number of threads.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Counts, Findings, Job, warn_of_unproved};
use crate::batch::{Batch, Column, Rows, Table};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grid::Grid;
use crate::grids::{Grids, clues_in};
use crate::message::Setting;
use crate::random::fingerprint;
use crate::rating::{Demand, Difficulty, Rater, Techniques};
use crate::rules::{Game, Rule, Rules};
use crate::search::{Drawer, Draws};
use crate::shape::Shape;
use crate::solver::{Recipe, Settings};
use crate::symmetry::ClueSymmetry;
use crate::verdict::Verdict;

/// Which puzzles to make. Start from the default and set the fields you need. The rules are those of
/// the [`Settings`], whose engine and budget do not apply.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// How many. The default is 1.
    pub count: u64,
    /// The same seed and the same demands give the same puzzles. Other demands give other solution
    /// grids, so that one set cannot give another away.
    pub seed: u64,
    /// Removal stops at this many clues. The default, 0, makes minimal puzzles.
    pub clues: usize,
    /// Keep only the draws with at most this many clues.
    pub max_clues: Option<usize>,
    /// Keep only the draws within this. It needs the classic rules.
    pub difficulty: Option<Difficulty>,
    /// Keep only the draws whose steps use one of these. It needs the classic rules.
    pub techniques: Option<Techniques>,
    /// The symmetry of the clue pattern. Minimal then means that no symmetric set of clues can go.
    pub symmetry: Option<ClueSymmetry>,
    /// Fail once this many draws in a row are not kept. The default is 250,000, or 10,000 under
    /// other rules than the classic ones, where a draw takes much longer. At larger sizes it is
    /// 10,000 up to 12x12, 1,000 up to 16x16, and 100 above.
    pub max_draws: Option<u64>,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            count: 1,
            seed: 0,
            clues: 0,
            max_clues: None,
            difficulty: None,
            techniques: None,
            symmetry: None,
            max_draws: None,
        }
    }
}

impl GenerateOptions {
    const fn demand(&self) -> Demand {
        Demand { difficulty: self.difficulty, techniques: self.techniques, nested: false }
    }

    /// Refuses what no number of draws could meet.
    fn check(&self, game: Game) -> Result<(), Error> {
        game.check()?;
        let Game { rules, shape } = game;
        // Exhaustive searches have found the first three. Two absent digits could always swap.
        let fewest = match shape.size() {
            4 if rules == Rules::CLASSIC => 4,
            6 if rules == Rules::CLASSIC => 8,
            9 if rules == Rules::CLASSIC => 17,
            size => size - 1,
        };
        let most = self.max_clues.unwrap_or(usize::MAX);
        let [difficulty, technique, max_clues] =
            ["difficulty", "technique", "max_clues"].map(Setting);
        let is_rated = self.demand().is_selective();
        let rated = if self.difficulty.is_some() { difficulty } else { technique };
        let refusal = if is_rated && rules != Rules::CLASSIC {
            let rules = Setting("rules");
            format!(
                "{rated} cannot go with {rules}, since ratings exist for the classic rules only"
            )
        } else if is_rated && shape != Shape::CLASSIC {
            format!("{rated} needs ratings, which exist only at 9x9, not at {shape}")
        } else if self.demand().has_only_unused_techniques() {
            format!(
                "no step ever uses that {technique}, because an easier technique always applies first"
            )
        } else if !self.demand().is_possible() {
            format!(
                "that {technique} is harder than {difficulty} allows, so no puzzle can meet both"
            )
        } else if most < fewest {
            format!(
                "a {shape} puzzle needs at least {fewest} clues to have exactly one solution; raise {max_clues}"
            )
        } else if most < self.clues {
            format!("{} is above {max_clues}, so no puzzle can meet both", Setting("clues"))
        } else if self.max_draws == Some(0) {
            format!("{} must be at least 1", Setting("max_draws"))
        } else {
            return Ok(());
        };
        Err(Error::usage(refusal))
    }

    /// Each demand on the puzzles, as a message names it. These texts also feed the seed, so to
    /// reword one changes the puzzles.
    fn demands(&self) -> Vec<String> {
        let demands = [
            self.difficulty.map(|difficulty| Setting("difficulty").of(difficulty)),
            self.techniques.map(|techniques| Setting("technique").of(techniques)),
            self.max_clues.map(|most| Setting("max_clues").of(most)),
            self.symmetry.map(|symmetry| Setting("symmetry").of(symmetry.name())),
            (self.clues > 0).then(|| Setting("clues").of(self.clues)),
        ];
        demands.into_iter().flatten().collect()
    }

    /// The seed of the draws, into which every demand and every rule goes.
    fn seed_of_order(&self, rules: Rules) -> u64 {
        let rules =
            Rule::ALL.iter().filter(|&&rule| rules.has(rule)).map(|rule| rule.name().into());
        rules
            .chain(self.demands())
            .fold(self.seed, |seed, demand: String| fingerprint(seed, demand.as_bytes()))
    }

    /// Says that so many draws in a row were not kept, and which settings could be to blame.
    fn unmet(&self, draws: u64, found: u64) -> Error {
        let demands = self.demands().join(" or ");
        Error::usage(format!(
            "found {found} of {} puzzles, then gave up: {draws} draws in a row were rejected; relax {demands}, or raise {} to try longer",
            self.count,
            Setting("max_draws")
        ))
    }
}

/// How far a demand is met.
#[derive(Default)]
struct Supply {
    kept: u64,
    /// The index of the draw after the last that was kept.
    dry_since: u64,
}

pub struct GenerateJob {
    shape: Shape,
    settings: Settings,
    options: GenerateOptions,
    drawer: Drawer,
    drawn: Draws,
    rater: Option<Rater>,
    supply: Arc<Mutex<Supply>>,
    /// Is turned on once the demand is met.
    enough: Cancel,
    cancel: Cancel,
    rows: Rows,
    puzzles: Grids,
    solutions: Grids,
    draws: u64,
}

impl GenerateJob {
    /// `cancel` stops the search for a first grid that obeys the rules.
    pub fn new(
        shape: Shape,
        settings: Settings,
        options: GenerateOptions,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        options.check(Game { rules: settings.rules, shape })?;
        let GenerateOptions { clues, max_clues, symmetry, .. } = options;
        let seed = options.seed_of_order(settings.rules);
        let recipe = Recipe { seed, clues, max_clues, symmetry };
        let drawer = Drawer::new(shape, settings, recipe, cancel).ok_or_else(|| {
            Error::usage(format!(
                "found no {shape} grid that obeys all these rules; take one out of {}",
                Setting("rules")
            ))
        })?;
        Ok(Self {
            shape,
            settings,
            options,
            drawer,
            drawn: Draws::default(),
            rater: options.demand().is_selective().then(|| Rater::new().cancel_with(cancel)),
            supply: Arc::default(),
            enough: Cancel::new(),
            cancel: cancel.clone(),
            rows: Rows::default(),
            puzzles: Grids::default(),
            solutions: Grids::default(),
            draws: 0,
        })
    }

    /// The switch that tells when to stop drawing, unless every draw is kept.
    pub fn enough(&self) -> Option<&Cancel> {
        self.is_ordered().then_some(&self.enough)
    }

    fn max_draws(&self) -> u64 {
        let usual = match self.shape.size() {
            ..=9 if self.settings.rules == Rules::CLASSIC => 250_000,
            ..=12 => 10_000,
            13..=16 => 1000,
            _ => 100,
        };
        self.options.max_draws.unwrap_or(usual)
    }
}

impl Job for GenerateJob {
    fn fork(&self, cancel: &Cancel) -> Box<dyn Job> {
        let fork = Self::new(self.shape, self.settings, self.options, cancel);
        Box::new(Self {
            supply: Arc::clone(&self.supply),
            enough: self.enough.clone(),
            ..fork.expect("these options passed before")
        })
    }

    fn work(&mut self, batch: &Batch, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.puzzles.reset(batch.shape());
        self.solutions.reset(batch.shape());
        let is_wanted = || !self.enough.is_cancelled() && !self.cancel.is_cancelled();
        self.draws = if is_wanted() { batch.len() as u64 } else { 0 };
        let is_settled = !self.is_ordered();
        self.drawer.make(batch.offset..batch.offset + self.draws, &mut self.drawn);
        let drawn = self.drawn.puzzles.iter().zip(self.drawn.solutions.iter());
        for (record, (puzzle, solution)) in drawn.enumerate().take_while(|_| is_wanted()) {
            let is_kept = self.options.max_clues.is_none_or(|most| clues_in(puzzle) <= most)
                && self.rater.as_mut().is_none_or(|rater| {
                    let [puzzle, solution] = [puzzle, solution].map(Grid::of_cells);
                    rater.rate_if(&puzzle, &solution, &self.options.demand()).is_some()
                });
            if is_kept {
                self.rows.push(record, Verdict::Ok);
                self.puzzles.push(puzzle);
                self.solutions.push(solution);
            }
            if is_kept && self.drawn.unproved.contains(&record) {
                warn_of_unproved(self.drawer.removal_effort(), &mut findings.warnings);
            }
            if is_settled {
                findings.judge(batch, record, None);
            }
        }
        true
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let table = Table { puzzles: &self.puzzles, ..Table::of(&self.rows) };
        vec![table.with("solution", Column::Grids(&self.solutions))]
    }

    fn admit(&self, _: Shape, _: bool) -> Result<(), Error> {
        Ok(())
    }

    fn counts(&self) -> Counts {
        let clues = self.puzzles.iter().take(self.rows.len()).map(clues_in);
        Counts::testing(&[]).with("draws", self.draws).with_clues(clues)
    }

    fn is_ordered(&self) -> bool {
        let GenerateOptions { count, max_clues, .. } = self.options;
        count > 0 && (max_clues.is_some() || self.options.demand().is_selective())
    }

    fn settle(
        &mut self,
        batch: &Batch,
        _: &str,
        _: u64,
        findings: &mut Findings,
    ) -> Result<(), Error> {
        if !self.is_ordered() {
            return Ok(());
        }
        let mut supply = self.supply.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = self.options.count - supply.kept;
        self.rows.truncate(usize::try_from(wanted).unwrap_or(usize::MAX));
        let check_dry_spell = |supply: &Supply, until: u64| match self.max_draws() {
            most if until - supply.dry_since >= most => Err(self.options.unmet(most, supply.kept)),
            _ => Ok(()),
        };
        for record in (0..self.rows.len()).map(|row| self.rows.record(row)) {
            check_dry_spell(&supply, batch.position(record))?;
            supply.dry_since = batch.position(record) + 1;
            supply.kept += 1;
            findings.judge(batch, record, None);
        }
        if supply.kept < self.options.count {
            return check_dry_spell(&supply, batch.offset + batch.len() as u64);
        }
        self.enough.cancel();
        self.draws = supply.dry_since.saturating_sub(batch.offset);
        Ok(())
    }
}
