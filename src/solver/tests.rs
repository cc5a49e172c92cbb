//! The lanes under every rule: pencilmarks against the backtracker, and counts against listing.

use fastrand::Rng;

use super::query::Query;
use super::{Engine, Enumerator, Event, InstructionSet, Outcome, Puzzle, Settings, Solver};
use crate::cancel::Cancel;
use crate::grid::{CELLS, Cell, Digit, Grid};
use crate::pencilmarks::Pencilmarks;
use crate::rules::{Rule, Rules};
use crate::verdict::Verdict;

fn solver(engine: Engine, rules: Rules) -> Solver {
    Solver::with_settings(Settings { engine, rules, ..Settings::default() })
}

fn count(solver: &mut Solver, puzzles: &[impl Puzzle], limit: u64) -> Vec<Outcome> {
    solver.count_into(puzzles, limit, &mut Vec::new()).to_vec()
}

/// The classic rules, and each further rule alone.
fn rule_sets() -> impl Iterator<Item = Rules> {
    Rule::ALL.iter().map(|&rule| Rules::CLASSIC.with(rule)).chain([Rules::CLASSIC])
}

fn solved_grid(rules: Rules) -> Grid {
    *count(&mut solver(Engine::Lanes, rules), &[Grid::EMPTY], 1)[0].solution().unwrap()
}

/// Puzzles with no solution, one or many. Some digits of a solved grid may trade places, and
/// further candidates are strewn in. Every fourth puzzle loses one candidate of that grid. The
/// first two rows are given, which keeps the backtracker quick.
fn random_pencilmarks(rules: Rules, number: usize) -> Vec<Pencilmarks> {
    let (solved, mut rng) = (solved_grid(rules), Rng::with_seed(7));
    let puzzle = |index: usize| {
        let traded: u16 = rng.choose_multiple(0..9, index % 5).iter().map(|digit| 1 << digit).sum();
        let mut masks = Pencilmarks::from(solved).masks().map(|own| {
            let strewn = rng.u16(..512)
                & rng.u16(..512)
                & if index.is_multiple_of(3) { !traded } else { !0 };
            own | strewn | if own & traded != 0 { traded } else { 0 }
        });
        masks[..18].copy_from_slice(&Pencilmarks::from(solved).masks()[..18]);
        if index % 4 == 3 {
            let cell = rng.usize(..CELLS);
            masks[cell] &= !(1 << (solved.values()[cell] - 1));
        }
        Pencilmarks::from_masks(masks).unwrap()
    };
    (0..number).map(puzzle).collect()
}

/// The smallest solutions of each puzzle, up to a limit, with `None` after each puzzle.
fn list(solver: &mut Solver, puzzles: &[Pencilmarks], limit: u64) -> Vec<Option<Grid>> {
    let mut enumerator = Enumerator::new(limit, true);
    enumerator.start(solver, puzzles);
    let solution = |event| match event {
        Event::Solution(grid) => Some(grid),
        Event::Finished { .. } => None,
    };
    std::iter::from_fn(|| enumerator.next(solver, puzzles)).map(solution).collect()
}

#[test]
fn pencilmarks_get_the_backtrackers_answers() {
    const LIMIT: u64 = 600;
    let mut kinds = [0; 3];
    for rules in rule_sets() {
        let puzzles = random_pencilmarks(rules, 30);
        let (lanes, oracle) =
            (&mut solver(Engine::Lanes, rules), &mut solver(Engine::Backtrack, rules));
        let expected = count(oracle, &puzzles, LIMIT);
        for limit in [1, 2, 5, LIMIT] {
            let found = count(lanes, &puzzles, limit);
            for ((puzzle, found), expected) in puzzles.iter().zip(found).zip(&expected) {
                assert_eq!(found.solutions(), expected.solutions().min(limit), "{puzzle}");
                let is_right = |grid| puzzle.admits(grid) && rules.accepts(&Grid::EMPTY, grid);
                assert!(found.solution().is_none_or(is_right), "{puzzle}");
            }
        }
        let mut smallest = vec![Outcome::default(); puzzles.len()];
        lanes.smallest_pencilmarks(&puzzles, &mut smallest);
        for (found, expected) in smallest.iter().zip(&expected) {
            assert_eq!(found.solution(), expected.solution());
            kinds[expected.solutions().min(2) as usize] += 1;
        }
        assert_eq!(list(lanes, &puzzles[..10], LIMIT), list(oracle, &puzzles[..10], LIMIT));
    }
    assert!(kinds.iter().all(|&puzzles| puzzles > 10), "{kinds:?}");
}

/// Counts with a callback, which makes the search visit every solution.
fn count_by_listing(solver: &mut Solver, puzzles: &[impl Puzzle], limit: u64) -> Vec<u64> {
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    let mut listed = vec![0; puzzles.len()];
    let each = &mut |puzzle: usize, _: &Grid| listed[puzzle] += 1;
    solver.answer(Query { each: Some(each), ..solver.query(puzzles, limit, &mut outcomes) });
    listed.iter().zip(outcomes).map(|(later, outcome)| later + outcome.solutions().min(1)).collect()
}

/// A solved grid as it loses one clue after another, and then some candidates instead of clues.
fn ever_emptier(rules: Rules, rng: &mut Rng) -> Vec<Pencilmarks> {
    let solved = solved_grid(rules);
    let (mut grid, mut cells) = (solved, Vec::from_iter(Cell::all()));
    rng.shuffle(&mut cells);
    let emptied = cells.into_iter().map(|cell| {
        grid.set(cell, None);
        let mut marks = Pencilmarks::from(grid);
        for _ in 0..rng.usize(..3) * 10 {
            let (cell, digit) =
                (Cell::new(rng.usize(..CELLS)).unwrap(), Digit::new(rng.u8(1..=9)).unwrap());
            if solved.get(cell) != Some(digit) {
                marks.remove(cell, digit);
            }
        }
        marks
    });
    emptied.skip(48).take(24).collect()
}

#[test]
fn counting_by_templates_agrees_with_listing() {
    const MOST: u64 = 3000;
    let mut rng = Rng::with_seed(3);
    for rules in rule_sets() {
        let puzzles = ever_emptier(rules, &mut rng);
        let lanes = &mut solver(Engine::Lanes, rules);
        let listed = count_by_listing(lanes, &puzzles, MOST);
        assert!(listed.iter().any(|count| (100..MOST).contains(count)), "{rules:?}: {listed:?}");
        for limit in [70, 101, 1000, MOST] {
            let counted = count(lanes, &puzzles, limit);
            let expected = listed.iter().map(|&count| count.min(limit));
            assert!(counted.iter().map(Outcome::solutions).eq(expected), "{rules:?} to {limit}");
        }
    }
}

#[test]
fn a_count_by_templates_is_the_same_alone_and_on_any_instruction_set() {
    let puzzles = ever_emptier(Rules::CLASSIC, &mut Rng::with_seed(4));
    let lanes = &mut Solver::new();
    let alone: Vec<Outcome> =
        puzzles.iter().map(|&puzzle| count(lanes, &[puzzle], 500)[0]).collect();
    for instruction_set in InstructionSet::available() {
        let settings = Settings { instruction_set, ..Settings::default() };
        let outcomes = count(&mut Solver::with_settings(settings), &puzzles.repeat(12), 500);
        assert_eq!(outcomes, alone.repeat(12), "{instruction_set:?}");
    }
}

#[test]
fn a_count_by_templates_gives_up_exactly_when_over_budget() {
    let needed = count(&mut Solver::new(), &[Grid::EMPTY], 5000)[0].guesses();
    for (max_guesses, gave_up) in [(needed, false), (needed - 1, true), (needed / 2, true)] {
        let settings = Settings { max_guesses: Some(max_guesses), ..Settings::default() };
        let outcome = count(&mut Solver::with_settings(settings), &[Grid::EMPTY], 5000)[0];
        assert_eq!(outcome.gave_up(), gave_up, "{max_guesses} of {needed}");
    }
}

#[test]
fn a_cell_may_have_no_candidate_or_all_nine() {
    let open = Pencilmarks::from(Grid::EMPTY);
    let emptied = Cell::all().map(|cell| {
        let mut marks = open;
        Digit::all().for_each(|digit| marks.remove(cell, digit));
        marks
    });
    let puzzles: Vec<Pencilmarks> = emptied.chain([Pencilmarks::NONE]).collect();
    let lanes = &mut Solver::new();
    for (puzzle, outcome) in puzzles.iter().zip(count(lanes, &puzzles, 2)) {
        assert_eq!(outcome.verdict(&puzzle.givens(), Rules::CLASSIC), Verdict::NoSolution);
    }
    let oracle = &mut solver(Engine::Backtrack, Rules::CLASSIC);
    assert_eq!(list(lanes, &[open], 700), list(oracle, &[open], 700));
}

#[test]
fn pencilmarks_give_up_over_budget_and_when_cancelled() {
    let (puzzles, cancel) = ([Pencilmarks::from(Grid::EMPTY)], Cancel::new());
    cancel.cancel();
    for &engine in Engine::ALL {
        let settings = Settings { engine, max_guesses: Some(500), ..Settings::default() };
        assert!(count(&mut Solver::with_settings(settings), &puzzles, 0)[0].gave_up());
        assert!(
            count(&mut solver(engine, Rules::CLASSIC).cancelled_by(&cancel), &puzzles, 0)[0]
                .gave_up()
        );
    }
}
