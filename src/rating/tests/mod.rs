//! The rater against known ratings, against the oracle, and on grids that are not puzzles.

mod explained;
mod proofs;
mod scale;

use super::basis::Basis;
use super::deduction::{Deduction, Effect};
use super::marks::Marks;
use super::{Demand, Difficulty, Grade, Rater, Rating, Score, Technique, oracle};
use crate::grid::{CELLS, Grid};

const KNOWN: &str = include_str!("../../../tests/data/ratings.csv");
const EXAMPLES: &str = include_str!("../../../tests/data/techniques.csv");
const MINIMAL: &str = include_str!("../../../datasets/minimal.txt");

/// The puzzle of each row of a table, and its other fields.
fn rows(table: &str) -> impl Iterator<Item = (Grid, &str)> {
    let rows = table.lines().skip(1).map(|row| row.split_once(',').unwrap());
    rows.map(|(puzzle, rest)| (puzzle.parse().unwrap(), rest))
}

fn minimal_puzzles() -> impl Iterator<Item = Grid> {
    MINIMAL.lines().map(|line| line.parse().unwrap())
}

fn solution_of(puzzle: &Grid) -> Grid {
    let solution = sudoku::Sudoku::from_bytes(*puzzle.values()).unwrap().solution().unwrap();
    Grid::from_values(solution.to_bytes()).unwrap()
}

/// Checks that steps place only true candidates and remove only false ones that are still there.
fn assert_sound(puzzle: &Grid, steps: &[Deduction]) {
    let mut marks = Marks::new(puzzle, &solution_of(puzzle));
    for step in steps {
        let settled = match step.effect {
            Effect::Place(candidate) => vec![candidate],
            Effect::Remove(candidates) => candidates.iter().collect(),
        };
        for candidate in settled {
            assert!(marks.digits(candidate.cell()).has(candidate.digit()), "{puzzle}: {step:?}");
            assert_eq!(marks.is_true(candidate), step.places(), "{puzzle}: {step:?}");
        }
        step.apply(&mut marks);
    }
}

/// The rater's steps, checked against the solution, and its rating.
fn solve(rater: &mut Rater, puzzle: &Grid) -> (Vec<Deduction>, Rating) {
    let mut steps = Vec::new();
    let mut solve = rater.start(puzzle.into(), &solution_of(puzzle), &Demand::default());
    let rating = solve.finish(|step| steps.push(*step));
    assert_sound(puzzle, &steps);
    assert!(steps.iter().all(|step| step.technique.can_rate(step.score)), "{puzzle}");
    (steps, rating)
}

/// Checks that the rater and the oracle give one rating, by the same steps from 4.5 up.
fn assert_matches_oracle(rater: &mut Rater, puzzle: &Grid) {
    let (steps, rating) = solve(rater, puzzle);
    let (expected_steps, expected_rating) = oracle::solve(puzzle);
    assert_sound(puzzle, &expected_steps);
    let [advanced, expected] = [steps, expected_steps]
        .map(|steps| steps.into_iter().filter(|step| step.score > Score(44)))
        .map(|steps| steps.map(|step| step.on(Basis::Unstated)).collect::<Vec<_>>());
    assert_eq!(advanced, expected, "{puzzle}");
    assert_eq!(rating, expected_rating, "{puzzle}");
}

#[test]
fn ratings_are_those_of_sudoku_explainer() {
    let mut rater = Rater::new();
    for (puzzle, expected) in rows(KNOWN) {
        let (_, rating) = solve(&mut rater, &puzzle);
        let scores =
            [rating.er(), rating.ep(), rating.ed()].map(|score| score.unwrap().to_string());
        assert_eq!(scores.join(","), expected, "{puzzle}");
    }
}

#[test]
fn each_technique_is_the_first_to_apply_in_its_example() {
    let mut rater = Rater::new();
    for (puzzle, expected) in rows(EXAMPLES) {
        let (steps, rating) = solve(&mut rater, &puzzle);
        let score = rating.er().map(|score| score.to_string()).unwrap_or_default();
        assert_eq!(format!("{},{score}", rating.technique()), expected, "{puzzle}");

        // The position is the one before the hardest step, or the one where the rater stops.
        let mut marks = Marks::new(&puzzle, &Grid::EMPTY);
        let easier = steps.iter().take_while(|step| Some(step.score) != rating.er());
        easier.for_each(|step| step.apply(&mut marks));
        let first = oracle::next_step(&marks);
        assert_eq!(first.map(|step| step.score), rating.er(), "{puzzle}");
        assert!(first.is_none_or(|step| step.technique == rating.technique()), "{puzzle}");
    }
}

#[test]
fn each_technique_that_can_come_first_has_an_example() {
    for technique in Technique::ALL {
        let has_example = EXAMPLES.contains(&format!(",{technique},"));
        let needs_nesting = *technique == Technique::DynamicChainsPlus;
        assert_eq!(has_example, technique.is_ever_a_step() && !needs_nesting, "{technique}");
    }
}

#[test]
fn the_rater_matches_the_oracle_on_the_examples() {
    let mut rater = Rater::new();
    rows(EXAMPLES).for_each(|(puzzle, _)| assert_matches_oracle(&mut rater, &puzzle));
}

#[test]
fn the_rater_matches_the_oracle_on_random_puzzles() {
    let mut rater = Rater::new();
    minimal_puzzles().take(100).for_each(|puzzle| assert_matches_oracle(&mut rater, &puzzle));
}

#[test]
#[ignore = "slow; run it after a change to a shortcut"]
fn the_rater_matches_the_oracle_on_all_bundled_minimal_puzzles() {
    let mut rater = Rater::new();
    minimal_puzzles().for_each(|puzzle| assert_matches_oracle(&mut rater, &puzzle));
}

#[test]
fn stopping_early_keeps_the_same_puzzles() {
    let mut rater = Rater::new();
    let ranges = ["0", "1.2", "2.6-4.4", "4.5-4.9", "6.6-7.1", "7.5-", "8-9", "easy,expert"];
    let mut difficulties = ranges.map(|text| text.parse().unwrap()).to_vec();
    difficulties.extend(Grade::ALL.iter().copied().map(Difficulty::from));
    for (puzzle, _) in rows(EXAMPLES) {
        let solution = solution_of(&puzzle);
        let rating = rater.rate(&puzzle, &solution);
        for difficulty in &difficulties {
            let expected = difficulty.contains(&rating).then_some(rating);
            let found = rater.rate_within(&puzzle, &solution, difficulty);
            assert_eq!(found, expected, "{puzzle} within {difficulty}");
        }
    }
}

#[test]
fn a_complete_grid_is_easy() {
    let grid = solution_of(&minimal_puzzles().next().unwrap());
    let rating = Rater::new().rate(&grid, &grid);
    assert_eq!([rating.er(), rating.ep(), rating.ed()], [Some(Score(0)); 3]);
    assert_eq!(rating.grade(), Grade::Easy);
    assert_eq!(rating.technique(), Technique::Unneeded);
}

#[test]
fn grids_that_are_not_puzzles_end_and_leave_the_rater_usable() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut rater = Rater::new();
    assert_eq!(rater.rate(&Grid::EMPTY, &Grid::EMPTY).er(), None);
    for puzzle in minimal_puzzles().take(200) {
        let solution = solution_of(&puzzle);
        let mut spoil = |grid: &Grid| {
            let mut values = *grid.values();
            for _ in 0..rng.usize(..12) {
                values[rng.usize(..CELLS)] = if rng.u8(..4) == 0 { rng.u8(1..=9) } else { 0 };
            }
            Grid::from_values(values).unwrap()
        };
        for (puzzle, solution) in [(spoil(&puzzle), solution), (puzzle, spoil(&solution))] {
            rater.rate(&puzzle, &solution);
            rater.explain(&puzzle, &solution, None);
        }
        assert_eq!(rater.rate(&puzzle, &solution), Rater::new().rate(&puzzle, &solution));
    }
}

#[test]
fn a_rater_can_move_to_another_thread() {
    let (puzzle, _) = rows(KNOWN).next().unwrap();
    let mut rater = Rater::new();
    let (_, here) = solve(&mut rater, &puzzle);
    let (_, there) = std::thread::spawn(move || solve(&mut rater, &puzzle)).join().unwrap();
    assert_eq!(here, there);
}
