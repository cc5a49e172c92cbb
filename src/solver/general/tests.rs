//! The engine against a plain backtracker that shares no code with it.

mod backtracker;
mod derived;

use self::backtracker::Backtracker;
use super::*;
use crate::random::Random;
use crate::rules::Rule;

/// Learns from the first conflict, and restarts and forgets as often as it can.
const EAGER: Tuning =
    Tuning { plain_conflicts: 0, restart_conflicts: 1, first_clause_limit: 4, floor_releases: 4 };

fn every_shape() -> impl Iterator<Item = Shape> {
    (2..=12).flat_map(|rows| (2..=12).filter_map(move |columns| Shape::of_box(rows, columns)))
}

/// The classic rules, each other rule alone, and two together.
fn every_rules() -> [Rules; 5] {
    let more = [Rule::Diagonal, Rule::AntiKnight, Rule::AntiKing];
    let [diagonal, knight, king] = more.map(|rule| Rules::CLASSIC.with(rule));
    [Rules::CLASSIC, diagonal, knight, king, diagonal.with(Rule::AntiKing)]
}

fn classic(size: usize) -> GeneralSolver {
    GeneralSolver::new(Shape::of_size(size).unwrap(), Rules::CLASSIC)
}

/// The solver as it ships, and three that reach the learner's rare paths even on small grids.
fn solvers(shape: Shape, rules: Rules) -> [GeneralSolver; 4] {
    let tuned = |tuning| GeneralSolver { tuning, small: None, ..GeneralSolver::new(shape, rules) };
    [
        GeneralSolver::new(shape, rules),
        tuned(EAGER),
        tuned(Tuning { floor_releases: 0, ..EAGER }),
        tuned(Tuning { plain_conflicts: 2, floor_releases: u32::MAX, ..EAGER }),
    ]
}

fn shuffled_cells(cells: usize, random: &mut Random) -> Vec<usize> {
    let mut order: Vec<usize> = (0..cells).collect();
    (1..cells).for_each(|at| order.swap(at, random.dice().roll(at + 1)));
    order
}

fn random_grid(solver: &mut GeneralSolver, random: &mut Random) -> Option<Vec<u8>> {
    let mut grid = vec![0; solver.layout.cells()];
    (solver.fill(random, &mut grid).solutions == 1).then_some(grid)
}

/// Every solution in ascending order, from a single search.
fn all_solutions(solver: &mut GeneralSolver, puzzle: &[u8]) -> Vec<Vec<u8>> {
    let (mut first, mut solutions) = (puzzle.to_vec(), Vec::new());
    let question = solver.question(puzzle, u64::MAX, Tally::default());
    let tally =
        solver.answer(question, &mut first, Some(&mut |grid| solutions.push(grid.to_vec())));
    solutions.extend((tally.solutions > 0).then_some(first));
    assert_eq!((tally.solutions, tally.gave_up), (solutions.len() as u64, false));
    solutions.sort();
    solutions
}

/// Ever emptier puzzles from a grid, each followed by a copy with one wrong clue that clashes with
/// no other. They end where the backtracker takes too long.
fn puzzles_with_solutions(
    oracle: &Backtracker,
    grid: &[u8],
    random: &mut Random,
) -> Vec<(Vec<u8>, Vec<Vec<u8>>)> {
    let (mut puzzle, mut cases) = (grid.to_vec(), Vec::new());
    for cells in shuffled_cells(grid.len(), random).chunks(grid.len().div_ceil(20)) {
        cells.iter().for_each(|&cell| puzzle[cell] = 0);
        let Some(solutions) = oracle.solutions(&puzzle) else { break };
        cases.push((puzzle.clone(), solutions));
        let mut spoilt = puzzle.clone();
        for &cell in cells {
            if let Some(digit) = oracle.allowed(&puzzle, cell).find(|&digit| digit != grid[cell]) {
                spoilt[cell] = digit;
                cases.extend(oracle.solutions(&spoilt).map(|solutions| (spoilt, solutions)));
                break;
            }
        }
    }
    cases
}

#[test]
fn every_shape_under_every_rule_agrees_with_the_backtracker() {
    for shape in every_shape() {
        let mut random = Random::new(&[shape.box_rows() as u64, shape.box_columns() as u64]);
        let mut kinds = [0; 3];
        for rules in every_rules() {
            let (oracle, mut solvers) = (Backtracker::new(shape, rules), solvers(shape, rules));
            let Some(grid) = random_grid(&mut solvers[0], &mut random) else {
                let mut first_row = vec![0; shape.cells()];
                (0..shape.size()).for_each(|cell| first_row[cell] = cell as u8 + 1);
                assert_eq!(oracle.solutions(&first_row), Some(vec![]), "{shape:?} {rules:?}");
                continue;
            };
            assert!(oracle.accepts(&grid, &grid), "{shape:?} {rules:?}");
            for (puzzle, solutions) in puzzles_with_solutions(&oracle, &grid, &mut random) {
                kinds[solutions.len().min(2)] += 1;
                let mut first = puzzle.clone();
                assert_eq!(
                    solvers[0].count(&puzzle, 0, &mut first).solutions,
                    solutions.len() as u64
                );
                assert!(solutions.is_empty() || solutions.contains(&first));
                for solver in &mut solvers {
                    assert_eq!(all_solutions(solver, &puzzle), solutions, "{shape:?} {rules:?}");
                }
            }
        }
        assert!(kinds.iter().all(|&count| count > 0), "{shape:?} met {kinds:?}");
    }
}

/// These take too many conflicts for the backtracker, but they have known solutions: those of
/// a search that learns nothing after its first solution.
#[test]
fn learning_loses_no_solution_of_a_hard_puzzle() {
    let mut guesses = 0;
    for (rows, columns, seed) in [(3, 3, 1), (2, 5, 2), (3, 4, 3), (4, 3, 4)] {
        let shape = Shape::of_box(rows, columns).unwrap();
        for rules in &every_rules()[..2] {
            let mut random = Random::new(&[seed]);
            let mut plain = GeneralSolver::new(shape, *rules);
            let grid = random_grid(&mut plain, &mut random).unwrap();
            plain.tuning.plain_conflicts = u64::MAX;
            let (mut puzzle, order) = (grid.clone(), shuffled_cells(grid.len(), &mut random));
            plain.remove_clues(&mut puzzle, &grid, order.chunks(1), 0, &mut Tally::default());
            let clues = order.iter().filter(|&&cell| puzzle[cell] != 0).take(4);
            for &cell in clues {
                let mut ambiguous = puzzle.clone();
                ambiguous[cell] = 0;
                let solutions = all_solutions(&mut plain, &ambiguous);
                assert!(solutions.len() > 1);
                for solver in &mut solvers(shape, *rules) {
                    assert_eq!(all_solutions(solver, &ambiguous), solutions);
                    guesses += solver.meter.tally(0).guesses;
                }
            }
        }
    }
    assert!(guesses > 10_000, "{guesses} guesses test too little");
}

#[test]
fn empty_grids_have_their_known_counts() {
    for solver in &mut solvers(Shape::of_size(4).unwrap(), Rules::CLASSIC) {
        assert_eq!(solver.count(&[0; 16], 0, &mut [0; 16]).solutions, 288);
        assert_eq!(solver.count(&[0; 16], 100, &mut [0; 16]).solutions, 100);
    }
    let mut first_row = [0; 36];
    first_row[..6].copy_from_slice(&[1, 2, 3, 4, 5, 6]);
    for solver in &mut solvers(Shape::of_size(6).unwrap(), Rules::CLASSIC) {
        assert_eq!(solver.count(&first_row, 0, &mut [0; 36]).solutions, 28_200_960 / 720);
    }
}

#[test]
fn givens_that_clash_or_exceed_the_size_leave_no_solution() {
    for size in [4, 8, 12, 25] {
        let mut solver = classic(size);
        for (first, last) in [(2, 2), (0, size as u8 + 1), (0, 33), (0, 255)] {
            let mut puzzle = vec![0; size * size];
            (puzzle[0], puzzle[size - 1]) = (first, last);
            assert_eq!(solver.count(&puzzle, 1, &mut puzzle.clone()), Tally::default());
        }
    }
}

#[test]
fn a_result_does_not_depend_on_earlier_puzzles() {
    for size in [6, 16] {
        let (mut used, mut random) = (classic(size), Random::new(&[7]));
        for percent in [60, 90, 62, 64, 100, 66, 70] {
            let mut puzzle = random_grid(&mut used, &mut random).unwrap();
            let order = shuffled_cells(puzzle.len(), &mut random);
            order[..order.len() * percent / 100].iter().for_each(|&cell| puzzle[cell] = 0);
            let [mut first, mut expected] = [puzzle.clone(), puzzle.clone()];
            assert_eq!(
                used.count(&puzzle, 50, &mut first),
                classic(size).count(&puzzle, 50, &mut expected)
            );
            assert_eq!(first, expected);
        }
    }
}

#[test]
fn a_search_gives_up_exactly_when_it_needs_more_guesses_than_allowed() {
    for size in [6, 16] {
        let (mut solver, empty) = (classic(size), vec![0; size * size]);
        let free = solver.count(&empty, 20, &mut empty.clone());
        solver.limit_guesses(Some(free.guesses));
        assert_eq!(solver.count(&empty, 20, &mut empty.clone()), free);
        solver.limit_guesses(Some(free.guesses - 1));
        let cut = solver.count(&empty, 20, &mut empty.clone());
        assert!(cut.gave_up && cut.solutions < 20 && !free.gave_up);
    }
}

#[test]
fn an_endless_search_can_be_cancelled() {
    for size in [8, 25] {
        let (mut solver, empty, cancel) = (classic(size), vec![0; size * size], Cancel::new());
        solver.cancel_with(&cancel);
        let question = solver.question(&empty, u64::MAX, Tally::default());
        let tally = solver.answer(question, &mut empty.clone(), Some(&mut |_| cancel.cancel()));
        assert!(tally.gave_up && tally.solutions > 1);
        assert!(solver.count(&empty, 1, &mut empty.clone()).gave_up);
    }
}

#[test]
fn the_textbook_engine_finds_the_same_solutions() {
    for shape in every_shape().filter(|shape| shape.size() <= 6) {
        let (rules, mut random) = (every_rules()[1], Random::new(&[2]));
        let (oracle, mut solver) =
            (Backtracker::new(shape, rules), GeneralSolver::new(shape, rules));
        solver.use_engine(Engine::Backtrack);
        let grid = random_grid(&mut solver, &mut random).unwrap();
        for (puzzle, solutions) in puzzles_with_solutions(&oracle, &grid, &mut random) {
            assert_eq!(all_solutions(&mut solver, &puzzle), solutions);
        }
        assert_eq!(solver.spare_clue(&grid, &mut Tally::default()), Some(0));
        assert_eq!(solver.count(&vec![1; grid.len()], 1, &mut grid.clone()), Tally::default());
    }
}
