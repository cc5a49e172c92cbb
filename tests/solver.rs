//! The lane solver against the backtracker, the `sudoku` crate and its own slow tail.

mod common;

use common::{
    EASY, HARD, MINIMAL, count, disturbed, grids, mixed, peer_solutions, shuffled, solver, thinned,
};
use fastrand::Rng;
use ninefold::{Engine, Grid, InstructionSet, Outcome, Rule, Rules, Settings, Solver, Verdict};

/// Puzzles with one solution that `benches/climb.rs` has made hard for this solver.
const CLIMBED_HARD: &str = "\
15.....9.......1...768....5.8..3.....47....2....6.7..4..31.6........39..56..4...7
...34.6....6..2...83...9...1.9.3.7...7...53.....7.......1....8.54......1.981...7.
8.....96..6......7.1.69.4.....45.....5...6.39.....17...7.2.5...........624....87.";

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
        mixed(CLIMBED_HARD, 20, &mut rng),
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

/// Sparse puzzles take their first step apart from the others. With no guess allowed, all lanes of
/// a step end at once.
#[test]
fn a_large_mix_of_sparse_and_dense_puzzles_keeps_its_outcomes() {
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

/// Runs of easy puzzles take a shortcut, which has to leave the rare other one to a search.
#[test]
fn a_run_of_easy_puzzles_keeps_its_outcomes() {
    let mut rng = Rng::with_seed(8);
    for rules in [Rules::CLASSIC, Rules::CLASSIC.with(Rule::AntiKing)] {
        let mut settings = Settings::default();
        settings.rules = rules;
        let mut solver = Solver::with_settings(settings);
        let full = *count(&mut solver, &[Grid::EMPTY], 1)[0].solution().unwrap();
        let puzzles: Vec<Grid> = (0..800)
            .map(|_| match rng.u8(..16) {
                0 => disturbed(full, &mut rng),
                1 => disturbed(thinned(full, 35, &mut rng), &mut rng),
                2 => thinned(common::solution(&Grid::EMPTY), rng.usize(..70), &mut rng),
                _ => thinned(full, 35, &mut rng),
            })
            .collect();
        let alone: Vec<Outcome> =
            puzzles.iter().map(|&puzzle| count(&mut solver, &[puzzle], 2)[0]).collect();
        for instruction_set in InstructionSet::available() {
            settings.instruction_set = instruction_set;
            let outcomes = count(&mut Solver::with_settings(settings), &puzzles, 2);
            assert_eq!(outcomes, alone, "{rules:?} on {instruction_set:?}");
        }
    }
}

/// Every processor must find these same solutions with these same guesses.
#[test]
fn the_course_of_the_search_is_known() {
    let climbed = grids(include_str!("data/climbed.txt"));
    let puzzles = [images(&grids(CLIMBED_HARD), 50), climbed, vec![Grid::EMPTY]].concat();
    let outcomes = count(&mut Solver::new(), &puzzles, 2);
    assert_eq!(outcomes.iter().map(Outcome::guesses).sum::<u64>(), 13_670);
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

#[test]
fn a_budget_stops_a_search_exactly_when_it_is_exceeded() {
    let puzzle = [grids(CLIMBED_HARD)[0]];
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

fn assert_few_guesses(rules: &[Rule], most: u64, puzzles: &[&str]) {
    let mut solver = solver(Engine::Lanes, rules.iter().copied().collect());
    let outcomes = count(&mut solver, &grids(&puzzles.join("\n")), 2);
    for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
        assert!(outcome.guesses() < most, "{puzzle} under {rules:?}: {}", outcome.guesses());
    }
}

/// The same under further rules. Without its care for interchangeable digits and implied houses, the solver
/// takes a hundred times the guesses for several of these.
#[test]
fn the_hill_climbers_finds_under_other_rules_take_few_guesses() {
    assert_few_guesses(
        &[Rule::Diagonal],
        10_000,
        &[
            ".............5........9..........75..5.....6..8..2.......1.8....2......9.........",
            "...29......9..5................8.14...8.....9.5............3.7....65.....9.......",
            "..12..7......5...2...7.......5......9......6...8.....9...1..................79..1",
            ".9..82..4....95.....2.............81..7...2...5.......8...7....9...............6.",
        ],
    );
    assert_few_guesses(
        &[Rule::Windoku],
        3000,
        &[
            "....9...5..........1.........7......9....6...................5..86..............8",
            "...........2...5...8.5..............9...8.3...5..........2.......4..........9....",
            "........9.......35..8..1..2............3.4.............1..............7........6.",
        ],
    );
    assert_few_guesses(
        &[Rule::AntiKnight],
        20_000,
        &[
            "...8.2.5.....................8..............8..5...2........5..........2.......8.",
            "....4...........3...4.......................8..8...........9.............9...8...",
            "9.4.....8......7........9....2.........2..4..........6..7......4.........1.5.....",
        ],
    );
    assert_few_guesses(
        &[Rule::AntiKing],
        2000,
        &["6..9...............2....8..3.....2.6.......7...4.6.........5..1..3....2..8..7.4.."],
    );
    assert_few_guesses(
        &[Rule::Diagonal, Rule::AntiKnight],
        200_000,
        &[
            "...7.........8.......6...............................8...........................",
            ".............3....1...................8............3..............9..........3...",
            ".....2............8..3......................1.........4.....................7....",
            ".................63........1......8............................9..4............2.",
        ],
    );
}
