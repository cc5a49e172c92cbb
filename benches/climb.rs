//! A hill-climber that mutates puzzles to make the solver guess as much as it can.
//!
//! ```text
//! cargo bench --bench climb -- verdict|smallest|hard GENERATIONS SEED [FILE] [--rules A,B]
//! ```
//!
//! `verdict` and `smallest` look for a slow tail among all grids, and print their best finds as CSV
//! with the time that each takes alone. `hard` keeps to puzzles with one solution, and prints one
//! for each that it starts from. Climbers start from the lines of FILE, or from a few random clues.
//! The same arguments give the same puzzles.

use std::error::Error;
use std::time::Instant;

use fastrand::Rng;
use ninefold::{Cell, Digit, Grid, Outcome, Rule, Rules, Settings, Solver};

const USAGE: &str = "usage: climb verdict|smallest|hard GENERATIONS SEED [FILE] [--rules A,B]";
/// Mutants of each climber in a generation.
const BROOD: usize = 32;
/// Climbers, where they are not one for each line of a file.
const CLIMBERS: usize = 64;
/// The same under further rules, where a search takes far longer.
const VARIANT_CLIMBERS: usize = 8;
/// Generations without a gain after which a climber starts anew.
const PATIENCE: u32 = 600;
/// A find that needs more has made its point.
const MOST_GUESSES: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Verdict,
    Smallest,
    Hard,
}

#[derive(Clone, Copy)]
struct Climber {
    grid: Grid,
    score: u64,
    stale: u32,
}

struct Judge {
    target: Target,
    rules: Rules,
    solver: Solver,
}

impl Judge {
    fn search(&mut self, grids: &[Grid]) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::default(); grids.len()];
        match self.target {
            Target::Smallest => self.solver.smallest(grids, &mut outcomes),
            Target::Verdict | Target::Hard => self.solver.count(grids, 2, &mut outcomes),
        }
        outcomes
    }

    /// A hard puzzle has to be hard from four sides, not just unlucky from one.
    fn scores(&mut self, grids: &[Grid]) -> Vec<Option<u64>> {
        let (outcomes, any) = (self.search(grids), self.target != Target::Hard);
        let mut scores: Vec<_> = outcomes
            .iter()
            .map(|outcome| (any || outcome.solutions() == 1).then_some(outcome.guesses()))
            .collect();
        let kept = grids.iter().zip(&scores).filter(|(_, score)| !any && score.is_some());
        let turns: Vec<Grid> = kept
            .flat_map(|(&grid, _)| {
                std::iter::successors(Some(grid), |grid| Some(turned(grid))).skip(1).take(3)
            })
            .collect();
        for (score, turns) in scores.iter_mut().flatten().zip(self.search(&turns).chunks(3)) {
            *score = turns.iter().map(Outcome::guesses).fold(*score, u64::min);
        }
        scores
    }
}

fn turned(grid: &Grid) -> Grid {
    Grid::from_values(std::array::from_fn(|at| grid.values()[(8 - at % 9) * 9 + at / 9]))
        .expect("the values are a grid's")
}

/// Removes up to two clues and adds about as many that clash with nothing.
fn mutate(mut grid: Grid, rules: Rules, rng: &mut Rng) -> Grid {
    const CHANGES: [(u8, u8); 8] = [(0, 1), (1, 0), (1, 1), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2)];
    let (removed, added) = CHANGES[usize::from(rng.u8(..8))];
    for (changes, digits) in [(removed, 0..=0), (added, 1..=9)] {
        let mut changed = |grid: Grid| {
            let (cell, digit) =
                (Cell::new(rng.u8(..81).into())?, Digit::new(rng.u8(digits.clone())));
            let mut changed = grid;
            changed.set(cell, digit);
            let is_change = grid.get(cell).is_some() != digit.is_some();
            (is_change && (digit.is_none() || rules.conflict(&changed).is_none()))
                .then_some(changed)
        };
        for _ in 0..changes {
            grid = (0..20).find_map(|_| changed(grid)).unwrap_or(grid);
        }
    }
    grid
}

/// Moves each climber to its best mutant that is no worse.
fn advance(climbers: &mut [Climber], judge: &mut Judge, rng: &mut Rng) {
    let parents = climbers.iter().flat_map(|climber| [climber.grid; BROOD]);
    let mutants: Vec<Grid> = parents.map(|grid| mutate(grid, judge.rules, rng)).collect();
    let scores = judge.scores(&mutants);
    for ((climber, mutants), scores) in
        climbers.iter_mut().zip(mutants.chunks(BROOD)).zip(scores.chunks(BROOD))
    {
        climber.stale += 1;
        for (&grid, &score) in mutants.iter().zip(scores) {
            if let Some(score) = score.filter(|&score| score >= climber.score) {
                *climber = Climber {
                    grid,
                    score,
                    stale: if score > climber.score { 0 } else { climber.stale },
                };
            }
        }
    }
}

/// Removes `--rules` and its value from the arguments.
fn take_rules(args: &mut Vec<String>) -> Result<Rules, String> {
    let Some(at) = args.iter().position(|arg| arg == "--rules") else { return Ok(Rules::CLASSIC) };
    args.remove(at);
    let names = if at < args.len() { args.remove(at) } else { String::new() };
    let named = |name| Rule::ALL.iter().copied().find(|rule| rule.name() == name);
    names.split(',').map(|name| named(name).ok_or(format!("no rule is named {name:?}"))).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let rules = take_rules(&mut args)?;
    let (target, generations, seed, file) =
        match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["verdict", generations, seed, ref file @ ..] => {
                (Target::Verdict, generations, seed, file.first().copied())
            }
            ["smallest", generations, seed, ref file @ ..] => {
                (Target::Smallest, generations, seed, file.first().copied())
            }
            ["hard", generations, seed, file] => (Target::Hard, generations, seed, Some(file)),
            [] => return Ok(()),
            _ => return Err(USAGE.into()),
        };
    let text = file.map(std::fs::read_to_string).transpose()?.unwrap_or_default();
    let starts: Vec<Grid> = text.lines().filter_map(|line| line.get(..81)?.parse().ok()).collect();
    let (mut rng, mut settings) = (Rng::with_seed(seed.parse()?), Settings::default());
    settings.rules = rules;
    settings.max_guesses = Some(MOST_GUESSES);
    let mut judge = Judge { target, rules, solver: Solver::with_settings(settings) };

    let at = |grid: Grid| Climber { grid, score: 0, stale: 0 };
    let fresh = |rng: &mut Rng| match rng.choice(&starts).filter(|_| rng.bool()) {
        Some(&grid) => at(grid),
        None => {
            // Stricter rules need fewer clues for the same trouble.
            let clues = if rules == Rules::CLASSIC { 17 } else { rng.usize(4..=14) };
            at((0..200).fold(Grid::EMPTY, |grid, _| {
                let mutant = mutate(grid, rules, rng);
                if mutant.clues().abs_diff(clues) <= grid.clues().abs_diff(clues) {
                    mutant
                } else {
                    grid
                }
            }))
        }
    };
    let mut climbers: Vec<Climber> = match target {
        Target::Hard => starts.iter().copied().map(at).collect(),
        _ if rules == Rules::CLASSIC => (0..CLIMBERS).map(|_| fresh(&mut rng)).collect(),
        _ => (0..VARIANT_CLIMBERS).map(|_| fresh(&mut rng)).collect(),
    };
    let mut finds = Vec::new();
    for _ in 0..generations.parse::<u32>()? {
        advance(&mut climbers, &mut judge, &mut rng);
        for climber in
            climbers.iter_mut().filter(|climber| target != Target::Hard && climber.stale > PATIENCE)
        {
            finds.push(std::mem::replace(climber, fresh(&mut rng)));
        }
    }

    if target == Target::Hard {
        climbers.iter().for_each(|climber| println!("{}", climber.grid));
        return Ok(());
    }
    finds.extend(climbers);
    finds.sort_by_key(|find| std::cmp::Reverse(find.score));
    println!("puzzle,solutions,guesses,milliseconds");
    for Climber { grid, score, .. } in finds.into_iter().take(12) {
        let timed = (0..5)
            .map(|_| (Instant::now(), judge.search(&[grid])[0].solutions()))
            .map(|(start, solutions)| (start.elapsed(), solutions));
        let (time, solutions) = timed.min().unwrap_or_default();
        println!("{grid},{solutions},{score},{:.2}", time.as_secs_f64() * 1e3);
    }
    Ok(())
}
