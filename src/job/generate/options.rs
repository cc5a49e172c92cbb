//! Which puzzles `generate` makes, and which combinations of options it refuses.

use crate::error::Error;
use crate::message::Setting;
use crate::random::fingerprint;
use crate::rating::{Demand, Difficulty, Techniques};
use crate::rules::{Game, Rule, Rules};
use crate::shape::Shape;
use crate::symmetry::ClueSymmetry;

/// Which puzzles to make. Start from the default and set the fields you need. The rules are those of
/// the [`Settings`](crate::Settings), whose engine and limit on guesses do not apply.
///
/// A draw is one random puzzle, which is then kept or rejected.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// How many puzzles to make. The default is 1.
    pub count: u64,
    /// The same seed and options give the same puzzles. Options that differ in more than `count` and
    /// `max_draws` give other solution grids, so a training set cannot leak the answers of a test set.
    pub seed: u64,
    /// Stop removing clues when this many are left. The default, 0, makes minimal puzzles.
    pub clues: usize,
    /// Keep only the draws with at most this many clues.
    pub max_clues: Option<usize>,
    /// Keep only the draws of this difficulty. It needs the classic rules.
    pub difficulty: Option<Difficulty>,
    /// Keep only the draws whose steps use one of these. It needs the classic rules.
    pub techniques: Option<Techniques>,
    /// The symmetry of the clue pattern. A puzzle then counts as minimal if no clue can be removed
    /// together with its symmetric partners.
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
    pub(super) const fn demand(&self) -> Demand {
        Demand { difficulty: self.difficulty, techniques: self.techniques, nested: false }
    }

    /// Refuses options that no puzzle can meet.
    pub(super) fn check(&self, game: Game) -> Result<(), Error> {
        game.check()?;
        let Game { rules, shape } = game;
        // The first three are known from exhaustive searches. At any size all digits but one must be
        // given, since two missing digits could be swapped.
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
        let is_complete = self.clues >= shape.cells();
        let rated = if self.techniques.is_some() { technique } else { difficulty };
        let refusal = if is_rated && rules != Rules::CLASSIC {
            let rules = Setting("rules");
            format!(
                "{rated} cannot go with {rules}, since ratings exist for the classic rules only"
            )
        } else if is_rated && shape != Shape::CLASSIC {
            format!("{rated} needs ratings, which exist only at 9x9, not at {shape}")
        } else if is_complete && !self.demand().admits_complete_grids() {
            let clues = Setting("clues");
            format!("a complete grid takes no step, so it cannot meet that {rated}; lower {clues}")
        } else if let Some(obstacle) = self.demand().obstacle().filter(|_| !is_complete) {
            obstacle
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

    /// The seed of the draws: the user's seed, mixed with every rule and every demand.
    pub(super) fn seed_of_draws(&self, rules: Rules) -> u64 {
        let rules =
            Rule::ALL.iter().filter(|&&rule| rules.has(rule)).map(|rule| rule.name().into());
        rules
            .chain(self.demands())
            .fold(self.seed, |seed, demand: String| fingerprint(seed, demand.as_bytes()))
    }

    /// How many draws in a row may be rejected before the run fails.
    pub(super) fn draw_limit(&self, game: Game) -> u64 {
        self.max_draws.unwrap_or(match game.shape.size() {
            ..=9 if game.rules == Rules::CLASSIC => 250_000,
            ..=12 => 10_000,
            13..=16 => 1000,
            _ => 100,
        })
    }

    /// The error for reaching that limit. It names the settings that could be to blame.
    pub(super) fn gave_up(&self, draws: u64, found: u64) -> Error {
        let demands = self.demands().join(" or ");
        Error::usage(format!(
            "found {found} of {} puzzles, then gave up: {draws} draws in a row were rejected; relax {demands}, or raise {} to try longer",
            self.count,
            Setting("max_draws")
        ))
    }
}
