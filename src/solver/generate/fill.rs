//! Random solution grids: a few random clues, completed by the solver.

use crate::grid::{CELLS, Cell, Digit, Grid, cell_in_box};
use crate::random::Random;
use crate::rules::Rules;
use crate::solver::query::Query;
use crate::solver::{Outcome, Solver, first_outcomes};
use crate::symmetry::Transform;

/// The box in the middle, which a start fills under rules beyond the classic ones.
const CENTRE: usize = 4;
/// How many clues a first attempt scatters around that box.
const SCATTERED: usize = 12;
/// An attempt that takes more guesses has failed.
const MAX_GUESSES: u64 = 2000;

/// Reusable buffers for filling grids under one set of rules.
pub struct Filler {
    rules: Rules,
    /// Any grid that obeys the rules.
    example: Grid,
    solutions: Vec<Grid>,
    /// The indices of the grids that are still to fill.
    open: Vec<usize>,
    starts: Vec<Grid>,
    outcomes: Vec<Outcome>,
}

impl Filler {
    /// Returns `None` if no grid obeys the solver's rules.
    pub fn new(solver: &mut Solver) -> Option<Self> {
        // No rule cares what a digit is called, so fixing one box loses no grid but by relabelling.
        let mut start = Grid::EMPTY;
        fill_box(&mut start, CENTRE, std::array::from_fn(|digit| digit as u8));
        let mut outcomes = Vec::new();
        let example = *solver.count_into(&[start], 1, &mut outcomes)[0].solution()?;
        Some(Self {
            rules: solver.settings.rules,
            example,
            solutions: Vec::new(),
            open: Vec::new(),
            starts: Vec::new(),
            outcomes,
        })
    }

    /// A solution grid from each stream.
    ///
    /// A start that has no completion is drawn again with a clue fewer, so that strict rules get as
    /// many random clues as they allow. If even a lone box fails, a random symmetry of the
    /// example is used.
    pub fn fill(&mut self, solver: &mut Solver, randoms: &mut [Random]) -> &[Grid] {
        let Self { rules, example, solutions, open, starts, outcomes } = self;
        solutions.clear();
        solutions.resize(randoms.len(), *example);
        open.clear();
        open.extend(0..randoms.len());
        for scattered in (0..=SCATTERED).rev() {
            starts.clear();
            starts.extend(open.iter().map(|&index| start(*rules, scattered, &mut randoms[index])));
            let outcomes = first_outcomes(outcomes, starts.len());
            solver.answer(Query { max_guesses: MAX_GUESSES, ..solver.query(starts, 1, outcomes) });
            let mut completions = outcomes.iter().map(Outcome::solution);
            open.retain(|&index| {
                let completion = completions.next().flatten();
                completion.inspect(|&&grid| solutions[index] = grid).is_none()
            });
        }
        // A random symmetry hides where the solver put its low digits.
        for (solution, random) in solutions.iter_mut().zip(randoms) {
            *solution = Transform::random_under(*rules, random).apply(solution);
        }
        solutions
    }
}

/// Random clues that do not conflict: the first band and stack under the classic rules, and
/// otherwise the centre box and up to `scattered` more.
fn start(rules: Rules, scattered: usize, random: &mut Random) -> Grid {
    let mut grid = Grid::EMPTY;
    if rules == Rules::CLASSIC {
        fill_box(&mut grid, 0, random.permutation());
        complete_band(&mut grid, [9, 1], random);
        complete_band(&mut grid, [1, 9], random);
        return grid;
    }
    fill_box(&mut grid, CENTRE, random.permutation());
    let geometry = rules.geometry();
    let cells = random.permutation::<CELLS>().into_iter().filter_map(|at| Cell::new(at.into()));
    let centre = grid;
    for cell in cells.filter(|&cell| centre.get(cell).is_none()).take(scattered) {
        let mut digits = random.permutation::<9>().into_iter().filter_map(|at| Digit::new(at + 1));
        grid.set(cell, digits.find(|&digit| geometry.allows(&grid, cell, digit)));
    }
    grid
}

/// Fills the rest of the first band from its first box, in any of the 2,612,736 ways. The band's
/// lines lie `apart` cells from each other, and run in steps of `along`.
fn complete_band(grid: &mut Grid, [apart, along]: [usize; 2], random: &mut Random) {
    let values = grid.values_mut();
    let mut dice = random.dice();
    // From box to box, digits move one line on or one line back. All go the same way, or all but
    // one from each line.
    let pattern = dice.roll(2 * (27 + 1));
    let step = 1 + pattern % 2;
    let exceptions = (pattern < 2 * 27).then(|| [2, 6, 18].map(|weight| pattern / weight % 3));
    for box_index in 1..3 {
        for line in 0..3 {
            let from = |step: usize| (line + box_index * step) % 3;
            let mut triad = [0, 1, 2].map(|at| values[from(step) * apart + at * along]);
            if let Some(exceptions) = exceptions {
                let other = from(3 - step);
                triad[exceptions[from(step)]] = values[other * apart + exceptions[other] * along];
            }
            triad.swap(1, dice.roll(2));
            triad.swap(2, dice.roll(3));
            for (at, digit) in (3 * box_index..).zip(triad) {
                values[line * apart + at * along] = digit;
            }
        }
    }
}

/// `digits` counts from 0.
fn fill_box(grid: &mut Grid, box_index: usize, digits: [u8; 9]) {
    for (place, digit) in digits.into_iter().enumerate() {
        grid.values_mut()[cell_in_box(box_index, place)] = digit + 1;
    }
}
