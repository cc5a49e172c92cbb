//! The rare turns of a search, which no outcome shows: a nearly full pool, and restarts.

use fearless_simd::dispatch;

use super::Lanes;
use super::board::Board;
use super::node::Node;
use super::pool::NodeStack;
use super::scheduler::RestartCounts;
use super::search::PuzzleSearch;
use super::step::step;
use crate::cancel::Cancel;
use crate::grid::{Cell, Digit, Grid};
use crate::pencilmarks::Pencilmarks;
use crate::rules::{Rule, Rules};
use crate::solver::puzzle::{Puzzle, Puzzles};
use crate::solver::query::Query;
use crate::solver::{InstructionSet, Outcome, Solver};

/// All that a query gave.
struct Answers {
    outcomes: Vec<Outcome>,
    /// The distinct solutions of the first puzzle, ascending.
    solutions: Vec<Grid>,
    restarts: RestartCounts,
}

fn answer(
    rules: Rules,
    puzzles: &[impl Puzzle],
    ruled_out: &[(Cell, Digit)],
    limit: u64,
) -> Answers {
    let mut lanes = Box::new(Lanes::new(InstructionSet::default().level(), rules));
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    let mut solutions = Vec::new();
    let each = &mut |puzzle, solution: &Grid| solutions.extend((puzzle == 0).then_some(*solution));
    let mut query = Query {
        puzzles: Puzzle::batch(puzzles),
        ruled_out,
        outcomes: &mut outcomes,
        limit,
        max_guesses: u64::MAX,
        each: Some(each),
    };
    lanes.run(&mut query, &Cancel::new());
    solutions.extend(outcomes[0].solution());
    solutions.sort_unstable();
    solutions.dedup();
    Answers { outcomes, solutions, restarts: lanes.scheduler.restarts }
}

fn strict_rules() -> Rules {
    Rules::from_iter([Rule::Diagonal, Rule::AntiKnight])
}

/// Up to the names of the digits, the strict rules allow just these grids.
fn strict_grids() -> Vec<Grid> {
    let centre = format!("{0}123......456......789{0}", ".".repeat(30)).parse().unwrap();
    let grids = answer(strict_rules(), &[centre], &[], u64::MAX).solutions;
    assert_eq!(grids.len(), 36);
    assert!(grids.iter().all(|grid| strict_rules().accepts(&centre, grid)));
    grids
}

/// Counts solutions under the strict rules without a search: a grid fits a puzzle if its digits
/// can be renamed to the givens, and the digits left over can have any names.
fn strict_count(grids: &[Grid], puzzle: &Grid) -> u64 {
    let fits = |grid: &&Grid| {
        puzzle.givens().all(|(a, first)| {
            puzzle.givens().all(|(b, second)| (first == second) == (grid.get(a) == grid.get(b)))
        })
    };
    let absent = Digit::all().filter(|&digit| puzzle.givens().all(|(_, given)| given != digit));
    grids.iter().filter(fits).count() as u64 * (1..=absent.count() as u64).product::<u64>()
}

/// Puzzles that keep some cells of a grid.
fn parts(grid: &Grid, clues: usize) -> impl Iterator<Item = Grid> {
    let mut rng = fastrand::Rng::with_seed(clues as u64);
    std::iter::repeat_with(move || {
        let cells = rng.choose_multiple(Cell::all(), clues);
        cells.into_iter().fold(Grid::EMPTY, |puzzle, cell| puzzle.with(cell, grid.get(cell)))
    })
}

/// The searches go straight to the scheduler, with a pool that is all but full.
#[test]
fn a_crowded_pool_changes_no_outcome() {
    const LIMIT: u64 = 2000;
    let level = InstructionSet::default().level();
    let Lanes { mut scheduler, mut pool, mut waiting, .. } = Lanes::new(level, Rules::CLASSIC);
    let (puzzles, mut outcomes) = ([Grid::EMPTY; 300], [Outcome::default(); 300]);
    let query = &mut Query {
        puzzles: Puzzles::Grids(&puzzles),
        ruled_out: &[],
        outcomes: &mut outcomes,
        limit: LIMIT,
        max_guesses: u64::MAX,
        each: None,
    };
    let mut ballast = NodeStack::default();
    while pool.has_space_for(1000) {
        pool.push_copy(&mut ballast, &Node::BLANK);
    }
    let mut crowded_steps = 0;
    dispatch!(level, simd => {
        for puzzle in 0..puzzles.len() {
            let (mut root, mut stack) = (Node::BLANK, NodeStack::default());
            root.load(simd, query, puzzle);
            pool.push_copy(&mut stack, &root);
            waiting.push_back(PuzzleSearch::new(puzzle, true, stack, 0, 0));
        }
        let board = &mut Board::new(simd);
        while scheduler.search_count() + waiting.len() > 0 {
            crowded_steps += usize::from(!pool.has_space_for(0) && scheduler.search_count() > 1);
            scheduler.assign_lanes(simd, query, &mut pool, &mut waiting);
            let status = step(simd, board, &mut pool.nodes, &scheduler.assignment, &[]);
            scheduler.advance(simd, &status, query, &mut pool);
        }
    });
    assert!(crowded_steps > 0);
    let mut alone = [Outcome::default()];
    Solver::new().count(&[Grid::EMPTY], LIMIT, &mut alone);
    assert_eq!(outcomes, [alone[0]; 300]);
}

#[test]
fn a_search_that_starts_over_counts_exactly() {
    let grids = strict_grids();
    let puzzles: Vec<Grid> = parts(&grids[0], 10).take(100).collect();
    let answers = answer(strict_rules(), &puzzles, &[], u64::MAX);
    assert!(answers.restarts.after_solution > 0, "{:?}", answers.restarts);
    for (puzzle, outcome) in puzzles.iter().zip(answers.outcomes) {
        assert_eq!(outcome.solutions(), strict_count(&grids, puzzle), "{puzzle}");
    }
}

/// Pencilmarks restart with and without failure counts in turn.
#[test]
fn pencilmarks_that_restart_count_exactly() {
    let grids = strict_grids();
    let puzzles: Vec<Grid> = parts(&grids[0], 8).take(12).collect();
    let marks: Vec<Pencilmarks> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
    let answers = answer(strict_rules(), &marks, &[], u64::MAX);
    assert!(answers.restarts.all > marks.len() as u64, "{:?}", answers.restarts);
    for (puzzle, outcome) in puzzles.iter().zip(answers.outcomes) {
        assert_eq!(outcome.solutions(), strict_count(&grids, puzzle), "{puzzle}");
    }
}

#[test]
fn interchangeable_digits_give_every_solution_once() {
    let grids = strict_grids();
    let mut all_restarts = 0;
    for puzzle in parts(&grids[1], 8).take(6) {
        let all = strict_count(&grids, &puzzle);
        for limit in [u64::MAX, 5] {
            let Answers { outcomes, solutions, restarts } =
                answer(strict_rules(), &[puzzle], &[], limit);
            assert_eq!(outcomes[0].solutions(), all.min(limit), "{puzzle}");
            assert_eq!(solutions.len() as u64, all.min(limit), "{puzzle}");
            assert!(solutions.iter().all(|solution| strict_rules().accepts(&puzzle, solution)));
            all_restarts += restarts.all;
        }
    }
    assert!(all_restarts > 0);
}

#[test]
fn a_digit_that_is_ruled_out_is_not_interchangeable() {
    let grids = strict_grids();
    let puzzle = parts(&grids[2], 6).next().unwrap();
    let cell = puzzle.first_blank().unwrap();
    let digit = Digit::all().find(|digit| !puzzle.values().contains(&digit.get())).unwrap();
    let answers = answer(strict_rules(), &[puzzle], &[(cell, digit)], u64::MAX);
    let lost = strict_count(&grids, &puzzle.with(cell, Some(digit)));
    assert!(answers.restarts.all > 0 && lost > 0);
    assert_eq!(answers.outcomes[0].solutions(), strict_count(&grids, &puzzle) - lost);
    assert!(answers.solutions.iter().all(|solution| solution.get(cell) != Some(digit)));
}
