use fearless_simd::dispatch;

use super::bands::holding;
use super::evidence::{Evidence, Examiner};
use super::*;
use crate::grid::Cell;
use crate::rules::Rule;
use crate::solver::generate::Made;
use crate::solver::{Generator, InstructionSet, Recipe, Settings};

pub fn solver(rules: Rules) -> Solver {
    Solver::with_settings(Settings { rules, ..Settings::default() })
}

/// The outcomes of counting to two.
pub fn count(solver: &mut Solver, puzzles: &[Grid]) -> Vec<Outcome> {
    solver.count_into(puzzles, 2, &mut Vec::new()).to_vec()
}

/// Asserts that the puzzle has this solution alone, and has more without any one of its orbits.
pub fn assert_minimal(solver: &mut Solver, made: &Made, orbit: impl Fn(Cell) -> Vec<Cell>) {
    let Made { puzzle, solution } = made;
    assert!(solver.settings.rules.accepts(puzzle, solution), "{puzzle}");
    assert_eq!(count(solver, &[*puzzle])[0].solutions, 1, "{puzzle}");
    let without = |clue| orbit(clue).iter().fold(*puzzle, |fewer, &cell| fewer.with(cell, None));
    let fewer: Vec<_> = puzzle.givens().map(|(clue, _)| without(clue)).collect();
    assert!(count(solver, &fewer).iter().all(|outcome| outcome.solutions == 2), "{puzzle}");
}

fn puzzles_with_clues(rules: Rules, clues: usize) -> Vec<Made> {
    let recipe = Recipe { clues, ..Recipe::default() };
    Generator::new(solver(rules), recipe).unwrap().make(0..20).to_vec()
}

fn minimize(solver: &mut Solver, puzzles: &[Grid], seeds: &[u64]) -> (Vec<Grid>, Vec<Outcome>) {
    let mut outcomes = count(solver, puzzles);
    (Minimizer::default().run(solver, puzzles, seeds, &mut outcomes).to_vec(), outcomes)
}

#[test]
fn evidence_agrees_with_a_search_on_every_instruction_set() {
    let mut solver = Solver::new();
    let mut found = Vec::new();
    for Made { puzzle, solution } in puzzles_with_clues(Rules::CLASSIC, 32) {
        for (clue, digit) in puzzle.givens() {
            let is_redundant = count(&mut solver, &[puzzle.with(clue, None)])[0].solutions == 1;
            let wrong = if is_redundant { Evidence::Needed } else { Evidence::Redundant };
            for set in InstructionSet::available() {
                let evidence = dispatch!(set.level(), simd => {
                    let examiner = Examiner::new(simd, Rules::CLASSIC, &solution);
                    examiner.examine(holding(simd, &puzzle, 0), clue, digit)
                });
                assert_ne!(evidence, wrong, "{clue} of {puzzle} with {set:?}");
                found.push(evidence);
            }
        }
    }
    assert!(found.contains(&Evidence::Redundant) && found.contains(&Evidence::Needed));
}

#[test]
fn one_minimizer_leaves_minimal_parts_of_puzzles_under_any_rules() {
    let mut minimizer = Minimizer::default();
    for rules in [Rules::CLASSIC, Rules::CLASSIC.with(Rule::AntiKing)] {
        let mut solver = solver(rules);
        let made = puzzles_with_clues(rules, 45);
        let puzzles: Vec<_> = made.iter().map(|made| made.puzzle).collect();
        let mut outcomes = count(&mut solver, &puzzles);
        let minimal = minimizer.run(&mut solver, &puzzles, &[7; 20], &mut outcomes);
        for (&puzzle, made) in minimal.iter().zip(made) {
            assert!(puzzle.givens().all(|(cell, digit)| made.puzzle.get(cell) == Some(digit)));
            assert_minimal(&mut solver, &Made { puzzle, ..made }, |cell| vec![cell]);
        }
    }
}

#[test]
fn a_result_depends_on_the_puzzle_and_its_seed_alone() {
    let mut solver = Solver::new();
    let puzzle = puzzles_with_clues(Rules::CLASSIC, 60)[0].puzzle;
    let conflicting = Grid::from_values([1; 81]).unwrap();
    let (alone, _) = minimize(&mut solver, &[puzzle], &[1]);
    let batch = [Grid::EMPTY, puzzle, conflicting, puzzle];
    let (together, _) = minimize(&mut solver, &batch, &[0, 2, 0, 1]);
    assert_eq!([together[0], together[2], together[3]], [Grid::EMPTY, conflicting, alone[0]]);
    assert_ne!(together[1], alone[0]);
}

#[test]
fn a_puzzle_over_budget_gives_up_and_keeps_its_one_solution() {
    let solution = puzzles_with_clues(Rules::CLASSIC, 81)[0].solution;
    let (minimal, unlimited) = minimize(&mut Solver::new(), &[solution], &[1]);
    let needed = unlimited[0].guesses;
    let within = |guesses| {
        let settings = Settings { max_guesses: Some(guesses), ..Settings::default() };
        minimize(&mut Solver::with_settings(settings), &[solution], &[1])
    };
    assert_eq!(within(needed), (minimal, unlimited));
    for guesses in [0, needed - 1] {
        let (puzzles, outcomes) = within(guesses);
        assert!(outcomes[0].gave_up);
        assert_eq!(count(&mut Solver::new(), &puzzles)[0].solutions, 1);
    }
}
