//! Removing clues from many puzzles at once, for as long as each keeps its one solution.
//!
//! Every clue is tested once. One that is needed now is still needed when others are gone, so
//! a single pass leaves a minimal puzzle.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::bands::{Bands, CellHouses, StoredBands, copy_except, holding};
use super::evidence::{Evidence, Examiner};
use crate::grid::{CELLS, Cell, Grid};
use crate::random::Random;
use crate::rules::Rules;
use crate::shape::Shape;
use crate::solver::minimal::Trials;
use crate::solver::{Outcome, Solver};
use crate::symmetry::ClueSymmetry;

/// How far removal goes. The default is as far as it can.
#[derive(Clone, Copy, Default)]
pub struct ClueDemand {
    /// No removal leaves fewer clues.
    pub min_clues: usize,
    /// Removal is abandoned once more clues than this have had to stay.
    pub max_clues: Option<usize>,
    /// The clues of an orbit go or stay together. The puzzles have this symmetry to begin with.
    pub symmetry: Option<ClueSymmetry>,
}

/// Clues that go or stay together. Without a symmetry it is a single one.
type Orbit = Vec<Cell>;

/// All that the puzzles of a batch share.
struct Method {
    demand: ClueDemand,
    rules: Rules,
    orbits: Vec<Orbit>,
}

/// One puzzle whose clues are being removed. It is kept small, since each round of trials visits thousands.
struct Shrinking {
    blanks: StoredBands,
    solution: Grid,
    /// The first `undecided` are indices of orbits, of which the last has its turn.
    order: [u8; CELLS],
    undecided: u8,
    /// How many clues of that orbit are gone.
    gone: u8,
    /// How many clues the puzzle has with that orbit whole.
    clues: u8,
    /// How many of them have had to stay.
    kept: u8,
}

impl Shrinking {
    /// Decides clues up to the first that takes a search, and adds that one to the trials. Returns
    /// false if none is left.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, method: &Method, trials: &mut Trials) -> bool {
        let ClueDemand { min_clues, max_clues, .. } = method.demand;
        let examiner = Examiner::new(simd, method.rules, &self.solution);
        while self.undecided > 0 && max_clues.is_none_or(|most| usize::from(self.kept) <= most) {
            let orbit = self.orbit(method);
            let clue = orbit[usize::from(self.gone)];
            let digit = self.solution.get(clue).expect("a solution has no blank");
            let blanks = Bands::simd_from(simd, self.blanks);
            let evidence = if usize::from(self.clues) - orbit.len() < min_clues {
                Evidence::Needed
            } else {
                examiner.examine(blanks, clue, digit)
            };
            match evidence {
                Evidence::Redundant => self.remove_clue(simd, orbit),
                Evidence::Needed => self.keep(simd, orbit),
                Evidence::Unclear => {
                    let puzzle = trials.add_empty(clue, digit);
                    copy_except(&self.solution, blanks | only(simd, clue), puzzle);
                    return true;
                }
            }
        }
        false
    }

    /// The orbit whose turn it is.
    #[inline(always)]
    fn orbit<'a>(&self, method: &'a Method) -> &'a [Cell] {
        &method.orbits[usize::from(self.order[usize::from(self.undecided - 1)])]
    }

    #[inline(always)]
    fn remove_clue<S: Simd>(&mut self, simd: S, orbit: &[Cell]) {
        let clue = orbit[usize::from(self.gone)];
        self.blanks = (Bands::simd_from(simd, self.blanks) | only(simd, clue)).into();
        self.gone += 1;
        if usize::from(self.gone) == orbit.len() {
            self.clues -= self.gone;
            self.gone = 0;
            self.undecided -= 1;
        }
    }

    /// Puts back what the orbit has lost, and goes on to the next.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, simd: S, orbit: &[Cell]) {
        for &clue in &orbit[..usize::from(self.gone)] {
            self.blanks = (Bands::simd_from(simd, self.blanks) ^ only(simd, clue)).into();
        }
        self.kept += orbit.len() as u8;
        self.gone = 0;
        self.undecided -= 1;
    }
}

#[inline(always)]
fn only<S: Simd>(simd: S, cell: Cell) -> Bands<S> {
    Bands::simd_from(simd, CellHouses::of(cell).cell)
}

/// A batch of puzzles that lose clues, and reusable buffers for it.
pub struct Removal {
    method: Method,
    batch: Vec<Shrinking>,
    /// The indices of the puzzles that wait for a trial.
    open: Vec<usize>,
    trials: Trials,
    /// The trials whose results are being acted on, while the next ones are added.
    earlier_trials: Trials,
}

impl Removal {
    pub fn new(rules: Rules, demand: ClueDemand) -> Self {
        let as_cells = |orbit: Vec<usize>| orbit.into_iter().filter_map(Cell::new).collect();
        let orbits = ClueSymmetry::orbits(demand.symmetry, Shape::CLASSIC);
        let orbits = orbits.into_iter().map(as_cells).collect();
        Self {
            method: Method { demand, rules, orbits },
            batch: Vec::new(),
            open: Vec::new(),
            trials: Trials::default(),
            earlier_trials: Trials::default(),
        }
    }

    /// Starts a new batch. The last one has been run.
    pub fn clear(&mut self) {
        self.batch.clear();
    }

    /// Adds a puzzle with this solution and no other, and draws the order of its clues.
    pub fn add(&mut self, puzzle: &Grid, solution: &Grid, random: &mut Random) {
        let mut order = [0; CELLS];
        let mut undecided = 0;
        for (index, orbit) in (0..).zip(&self.method.orbits) {
            order[undecided] = index;
            undecided += usize::from(puzzle.get(orbit[0]).is_some());
        }
        random.shuffle(&mut order[..undecided]);
        let mut shrinking = Shrinking {
            blanks: [0; 4],
            solution: *solution,
            order,
            undecided: undecided as u8,
            gone: 0,
            clues: puzzle.clues() as u8,
            kept: 0,
        };
        let is_open = dispatch!(Level::new(), simd => {
            shrinking.blanks = holding(simd, puzzle, 0).into();
            shrinking.advance(simd, &self.method, &mut self.trials)
        });
        if is_open {
            self.open.push(self.batch.len());
        }
        self.batch.push(shrinking);
    }

    /// Removes clues from the whole batch. `go_on` sees each search with the index of its puzzle,
    /// and says whether that puzzle goes on. A clue whose search gave up stays.
    pub fn run(&mut self, solver: &mut Solver, mut go_on: impl FnMut(usize, &Outcome) -> bool) {
        let Self { method, batch, open, trials, earlier_trials } = self;
        while !open.is_empty() {
            std::mem::swap(trials, earlier_trials);
            let mut rivals = earlier_trials.run(solver).iter();
            open.retain(|&index| {
                let rival = rivals.next().expect("each open puzzle has a trial");
                let shrinking = &mut batch[index];
                let orbit = shrinking.orbit(method);
                let goes_on = go_on(index, rival);
                dispatch!(Level::new(), simd => {
                    if rival.solutions == 0 && !rival.gave_up {
                        shrinking.remove_clue(simd, orbit);
                    } else {
                        shrinking.keep(simd, orbit);
                    }
                    goes_on && shrinking.advance(simd, method, trials)
                })
            });
        }
    }

    /// The puzzles of the batch as they are now.
    pub fn puzzles(&self) -> impl Iterator<Item = Grid> {
        self.batch.iter().map(|Shrinking { solution, blanks, .. }| {
            let mut puzzle = Grid::EMPTY;
            dispatch!(Level::new(), simd => copy_except(solution, (*blanks).simd_into(simd), &mut puzzle));
            puzzle
        })
    }
}
