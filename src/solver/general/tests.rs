//! The engine against a plain backtracker that shares no code with it.

mod backtracker;
mod derived;
mod limits;

use self::backtracker::Backtracker;
use super::*;
use crate::random::Random;
use crate::rules::Rule;

/// Learns from the first conflict, and restarts and forgets often.
const EAGER: Tuning =
    Tuning { plain_conflicts: 0, restart_step: 1, clause_step: 1, floor_releases: 4 };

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
    let order = shuffled_cells(grid.len(), random);
    let (at_once, rest) = order.split_at(grid.len() / 4);
    at_once.iter().for_each(|&cell| puzzle[cell] = 0);
    for cells in rest.chunks(grid.len().div_ceil(20)) {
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
                for solver in &mut solvers {
                    assert_eq!(all_solutions(solver, &puzzle), solutions, "{shape:?} {rules:?}");
                }
            }
        }
        assert!(kinds.iter().all(|&count| count > 0), "{shape:?} met {kinds:?}");
    }
}

/// A minimal puzzle without one more clue, for each of its first few clues, and its grid.
fn barely_ambiguous(shape: Shape, rules: Rules, how_many: usize) -> (Vec<Vec<u8>>, Vec<u8>) {
    let (mut solver, mut random) = (GeneralSolver::new(shape, rules), Random::new(&[1]));
    let grid = random_grid(&mut solver, &mut random).unwrap();
    let (mut puzzle, order) = (grid.clone(), shuffled_cells(grid.len(), &mut random));
    solver.remove_clues(&mut puzzle, &grid, order.chunks(1), 0..=grid.len(), &mut Tally::default());
    let without = |&cell: &usize| [&puzzle[..cell], &[0], &puzzle[cell + 1..]].concat();
    let clues = order.iter().filter(|&&cell| puzzle[cell] != 0).take(how_many);
    (clues.map(without).collect(), grid)
}

#[test]
fn learning_loses_no_solution_of_a_sparse_puzzle() {
    let mut compared = 0;
    for (rows, columns, rules) in [(2, 5, 0), (5, 2, 0), (3, 3, 1), (3, 3, 2), (3, 3, 3)] {
        let (shape, rules) = (Shape::of_box(rows, columns).unwrap(), every_rules()[rules]);
        let (mut oracle, mut solvers) = (Backtracker::new(shape, rules), solvers(shape, rules));
        oracle.max_steps = 30_000;
        for puzzle in barely_ambiguous(shape, rules, 3).0 {
            let Some(solutions) = oracle.solutions(&puzzle) else { continue };
            compared += 1;
            for solver in &mut solvers {
                assert_eq!(all_solutions(solver, &puzzle), solutions, "{shape:?} {rules:?}");
            }
        }
    }
    assert!(compared >= 8, "the backtracker solved only {compared}");
}

/// These are beyond the backtracker. Searches that learn different clauses would lose different
/// solutions.
#[test]
fn differently_tuned_searches_agree_on_hard_puzzles() {
    let shape = Shape::of_size(16).unwrap();
    let (puzzles, grid) = barely_ambiguous(shape, Rules::CLASSIC, 8);
    let (oracle, mut solvers) =
        (Backtracker::new(shape, Rules::CLASSIC), solvers(shape, Rules::CLASSIC));
    let has_few =
        |puzzle: &Vec<u8>| classic(16).count(puzzle, 500, &mut grid.clone()).solutions < 500;
    let puzzles: Vec<_> = puzzles.into_iter().filter(has_few).collect();
    assert!(puzzles.len() >= 3);
    for puzzle in puzzles {
        let lists = solvers.each_mut().map(|solver| all_solutions(solver, &puzzle));
        assert!(lists.iter().all(|list| *list == lists[0]));
        assert!(
            lists[0].len() > 1 && lists[0].contains(&grid) && lists[0].is_sorted_by(|a, b| a < b)
        );
        assert!(lists[0].iter().all(|solution| oracle.accepts(&puzzle, solution)));
    }
}

#[test]
fn empty_grids_have_their_known_counts() {
    for solver in &mut solvers(Shape::of_size(4).unwrap(), Rules::CLASSIC) {
        assert_eq!(solver.count(&[0; 16], 0, &mut [0; 16]).solutions, 288);
        assert_eq!(solver.count(&[0; 16], 100, &mut [0; 16]).solutions, 100);
    }
    // The first row has 720 orders, and then the next cell has three digits.
    let mut start = [0; 36];
    start[..7].copy_from_slice(&[1, 2, 3, 4, 5, 6, 4]);
    for solver in &mut solvers(Shape::of_size(6).unwrap(), Rules::CLASSIC) {
        assert_eq!(solver.count(&start, 0, &mut [0; 36]).solutions, 28_200_960 / 720 / 3);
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
