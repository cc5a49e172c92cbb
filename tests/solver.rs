//! The lane solver against the backtracker, the `sudoku` crate and its own slow tail.

mod common;

use common::{
    EASY, HARD, MINIMAL, count, disturbed, grids, mixed, peer_solutions, shuffled, solver, thinned,
};
use fastrand::Rng;
use ninefold::{Engine, Grid, InstructionSet, Outcome, Rule, Rules, Settings, Solver, Verdict};

fn on(instruction_set: InstructionSet) -> Solver {
    let mut settings = Settings::default();
    settings.instruction_set = instruction_set;
    Solver::with_settings(settings)
}

fn smallest(solver: &mut Solver, puzzles: &[Grid]) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    solver.smallest(puzzles, &mut outcomes);
    outcomes
}

#[test]
fn counts_agree_with_the_sudoku_crate_on_every_instruction_set() {
    let mut rng = Rng::with_seed(1);
    let puzzles =
        [mixed(EASY, 600, &mut rng), mixed(MINIMAL, 1200, &mut rng), mixed(HARD, 200, &mut rng)]
            .concat();
    let expected: Vec<Vec<Grid>> =
        puzzles.iter().map(|puzzle| peer_solutions(puzzle, 40)).collect();
    for kind in [0, 1, 2, 40] {
        assert!(
            expected.iter().any(|solutions| solutions.len() == kind),
            "no puzzle has {kind} solutions"
        );
    }
    for instruction_set in InstructionSet::available() {
        let outcomes = count(&mut on(instruction_set), &puzzles, 40);
        for ((puzzle, outcome), expected) in puzzles.iter().zip(outcomes).zip(&expected) {
            assert_eq!(
                outcome.solutions(),
                expected.len() as u64,
                "{puzzle} on {instruction_set:?}"
            );
            assert!(
                outcome.solution().is_none_or(|solution| Rules::CLASSIC.accepts(puzzle, solution))
            );
        }
    }
}

#[test]
fn an_outcome_is_the_same_in_any_batch_and_on_any_instruction_set() {
    let mut rng = Rng::with_seed(2);
    let mut puzzles = [
        mixed(MINIMAL, 480, &mut rng),
        mixed(HARD, 20, &mut rng),
        grids(include_str!("data/slow-tail.csv")),
    ]
    .concat();
    rng.shuffle(&mut puzzles);
    let mut solver = Solver::new();
    let alone: Vec<Outcome> =
        puzzles.iter().map(|&puzzle| count(&mut solver, &[puzzle], 3)[0]).collect();
    for size in 0..=258 {
        let start = rng.usize(..=puzzles.len() - size);
        assert_eq!(
            count(&mut solver, &puzzles[start..][..size], 3),
            alone[start..][..size],
            "{size} puzzles"
        );
    }
    for instruction_set in InstructionSet::available() {
        for size in [1, 31, 32, 33, 255, 256, 257, puzzles.len()] {
            assert_eq!(
                count(&mut on(instruction_set), &puzzles[..size], 3),
                alone[..size],
                "{instruction_set:?}"
            );
        }
    }
}

/// Sparse puzzles open apart from the others, and with no guess allowed whole steps end at once.
#[test]
fn several_hands_of_sparse_and_dense_puzzles_keep_their_outcomes() {
    let mut rng = Rng::with_seed(7);
    let mut puzzles = mixed(MINIMAL, 1800, &mut rng);
    puzzles[..600].iter_mut().for_each(|puzzle| *puzzle = thinned(*puzzle, 8, &mut rng));
    assert!(puzzles.iter().filter(|puzzle| puzzle.clues() <= 20).count() > 512);
    rng.shuffle(&mut puzzles);
    for max_guesses in [Some(0), Some(1), None] {
        let mut settings = Settings::default();
        settings.max_guesses = max_guesses;
        let mut solver = Solver::with_settings(settings);
        let alone: Vec<Outcome> =
            puzzles.iter().map(|&puzzle| count(&mut solver, &[puzzle], 2)[0]).collect();
        assert_eq!(count(&mut solver, &puzzles, 2), alone, "{max_guesses:?}");
    }
}

/// Every processor must find these same solutions with these same guesses.
#[test]
fn the_course_of_the_search_is_known() {
    let outcomes = count(&mut Solver::new(), &[grids(HARD), vec![Grid::EMPTY]].concat(), 2);
    assert_eq!(outcomes.iter().map(Outcome::guesses).sum::<u64>(), 2544);
    assert_eq!(
        outcomes.last().unwrap().solution().unwrap().to_string(),
        "123456789456789123789123456231674895875912364694835217367291548542368971918547632"
    );
}

#[test]
fn every_rule_set_agrees_with_the_backtracker() {
    let mut rng = Rng::with_seed(3);
    for set in 0..1 << Rule::ALL.len() {
        let rules: Rules = Rule::ALL
            .iter()
            .enumerate()
            .filter(|(bit, _)| set >> bit & 1 == 1)
            .map(|(_, &rule)| rule)
            .collect();
        let (mut lanes, mut oracle) =
            (solver(Engine::Lanes, rules), solver(Engine::Backtrack, rules));
        // Some sets allow no grid at all. Parts of a classic one still make unsolvable puzzles.
        let full = count(&mut lanes, &[Grid::EMPTY], 1)[0].solution().copied();
        assert!(full.is_none_or(|full| rules.accepts(&Grid::EMPTY, &full)));
        let full = full.unwrap_or_else(|| common::solution(&Grid::EMPTY));
        let puzzles: Vec<Grid> = (0..60)
            .map(|number| {
                let puzzle = thinned(full, rng.usize(40..56), &mut rng);
                if number % 2 == 0 { disturbed(puzzle, &mut rng) } else { puzzle }
            })
            .collect();
        let expected = count(&mut oracle, &puzzles, 30);
        let (counted, least) = (count(&mut lanes, &puzzles, 30), smallest(&mut lanes, &puzzles));
        for (at, puzzle) in puzzles.iter().enumerate() {
            assert_eq!(
                counted[at].solutions(),
                expected[at].solutions(),
                "{puzzle} under {rules:?}"
            );
            assert_eq!(least[at].solution(), expected[at].solution(), "{puzzle} under {rules:?}");
            assert!(counted[at].solution().is_none_or(|solution| rules.accepts(puzzle, solution)));
        }
    }
}

#[test]
fn the_smallest_solution_is_the_backtrackers_first() {
    let mut rng = Rng::with_seed(4);
    let mut puzzles = mixed(EASY, 1500, &mut rng);
    puzzles.iter_mut().for_each(|puzzle| *puzzle = thinned(*puzzle, 6, &mut rng));
    puzzles.push(Grid::EMPTY);
    let expected = count(&mut solver(Engine::Backtrack, Rules::CLASSIC), &puzzles, 1);
    for ((puzzle, found), expected) in
        puzzles.iter().zip(smallest(&mut Solver::new(), &puzzles)).zip(expected)
    {
        assert_eq!(found.solution(), expected.solution(), "{puzzle}");
    }
}

#[test]
fn awkward_puzzles_have_their_known_counts_and_verdicts() {
    for row in include_str!("data/counts.csv").lines().skip(1) {
        let [puzzle, verdict, solutions, ..] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (puzzles, mut verdicts) = ([puzzle.parse().unwrap()], [Verdict::Malformed]);
        Solver::new().check(&puzzles, &mut verdicts);
        assert_eq!(verdicts[0].name(), verdict, "{puzzle}");
        let solutions: u64 = solutions.trim_end_matches('+').parse().unwrap();
        assert_eq!(
            count(&mut Solver::new(), &puzzles, 20_000)[0].solutions(),
            solutions.min(20_000),
            "{puzzle}"
        );
    }
}

/// Hundreds of wide searches at once want more nodes than the pool has.
#[test]
fn a_crowded_pool_changes_no_outcome() {
    let alone = count(&mut Solver::new(), &[Grid::EMPTY], 4000)[0];
    assert_eq!(count(&mut Solver::new(), &[Grid::EMPTY; 300], 4000), [alone; 300]);
}

#[test]
fn a_budget_stops_a_search_exactly_when_it_is_exceeded() {
    let puzzle = [grids(HARD)[0]];
    for &engine in Engine::ALL {
        let needed = count(&mut solver(engine, Rules::CLASSIC), &puzzle, 1)[0].guesses();
        for (budget, gives_up) in [(needed, false), (needed - 1, true), (0, true)] {
            let mut settings = Settings::default();
            (settings.engine, settings.max_guesses) = (engine, Some(budget));
            assert_eq!(
                count(&mut Solver::with_settings(settings), &puzzle, 1)[0].gave_up(),
                gives_up
            );
        }
    }
}

fn images(puzzles: &[Grid], each: usize) -> Vec<Grid> {
    let mut rng = Rng::with_seed(5);
    puzzles
        .iter()
        .flat_map(|puzzle| vec![*puzzle; each])
        .map(|puzzle| shuffled(&puzzle, &mut rng))
        .collect()
}

fn mean_guesses(outcomes: &[Outcome]) -> u64 {
    outcomes.iter().map(Outcome::guesses).sum::<u64>() / outcomes.len() as u64
}

#[test]
fn symmetries_of_the_slow_tail_take_few_guesses() {
    let text = include_str!("data/slow-tail.csv");
    let puzzles = images(&grids(text), 50);
    let outcomes = count(&mut Solver::new(), &puzzles, 2);
    for (row, outcomes) in text.lines().skip(1).zip(outcomes.chunks(50)) {
        let expected = if row.ends_with("multiple") { 2 } else { 0 };
        assert!(outcomes.iter().all(|outcome| outcome.solutions() == expected), "{row}");
    }
    assert!(mean_guesses(&outcomes) < 60, "{}", mean_guesses(&outcomes));
    assert!(mean_guesses(&smallest(&mut Solver::new(), &puzzles)) < 1000);
}

/// The worst that `benches/climb.rs` has found against this solver and its forerunners.
#[test]
fn the_hill_climbers_finds_take_few_guesses() {
    let puzzles = grids(include_str!("data/climbed.txt"));
    let puzzles = [images(&puzzles, 10), puzzles].concat();
    let (verdicts, least) =
        (count(&mut Solver::new(), &puzzles, 2), smallest(&mut Solver::new(), &puzzles));
    for ((puzzle, verdict), least) in puzzles.iter().zip(verdicts).zip(least) {
        assert!(verdict.guesses() < 40_000, "{puzzle}: {}", verdict.guesses());
        assert!(least.guesses() < 40_000, "{puzzle}: {}", least.guesses());
    }
}

/// Few clues under strict rules make searches start over, some of them after a first solution.
#[test]
fn a_search_that_starts_over_counts_exactly() {
    let (mut rng, rules) =
        (Rng::with_seed(6), Rules::from_iter([Rule::Diagonal, Rule::AntiKnight]));
    let mut lanes = solver(Engine::Lanes, rules);
    let full = *count(&mut lanes, &[Grid::EMPTY], 1)[0].solution().unwrap();
    for _ in 0..12 {
        let puzzle = thinned(full, 68, &mut rng);
        // Other digits send the search another way.
        let relabelled = (0..9).map(|shift| {
            let shifted = |value: u8| if value == 0 { 0 } else { (value + shift) % 9 + 1 };
            Grid::from_values(puzzle.values().map(shifted)).unwrap()
        });
        let outcomes = count(&mut lanes, &relabelled.collect::<Vec<_>>(), 20);
        let counts: Vec<u64> = outcomes.iter().map(Outcome::solutions).collect();
        assert!(counts[0] > 0 && counts == [counts[0]; 9], "{puzzle}: {counts:?}");
    }
}
