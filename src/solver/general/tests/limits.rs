//! Bad givens, puzzles that defeat a simple search, and the ways to end one.

use super::*;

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
fn the_largest_grids_are_filled_with_few_guesses() {
    for (rows, columns) in [(5, 5), (2, 12), (12, 2)] {
        let shape = Shape::of_box(rows, columns).unwrap();
        let (mut solver, empty) =
            (GeneralSolver::new(shape, Rules::CLASSIC), vec![0; shape.cells()]);
        let mut grid = empty.clone();
        solver.limit_guesses(Some(5000));
        assert_eq!(solver.count(&empty, 2, &mut grid).solutions, 2);
        assert!(Backtracker::new(shape, Rules::CLASSIC).accepts(&empty, &grid));
    }
}

#[test]
fn twelve_cells_with_eleven_digits_are_refuted_without_a_guess() {
    // Digits 1 to 13 are kept out of the left half of the first row: 12 by its box, one by its row.
    let mut puzzle = vec![0; 24 * 24];
    (0..12).for_each(|column| puzzle[24 + column] = column as u8 + 1);
    puzzle[23] = 13;
    let mut solver = GeneralSolver::new(Shape::of_box(2, 12).unwrap(), Rules::CLASSIC);
    assert_eq!(solver.count(&puzzle, 1, &mut puzzle.clone()), Tally::default());
}

#[test]
fn a_small_grid_that_keeps_failing_is_settled_by_the_learner() {
    let (shape, rules) = (Shape::of_size(8).unwrap(), Rules::CLASSIC.with(Rule::AntiKnight));
    let (mut patient, mut hasty) =
        (GeneralSolver::new(shape, rules), GeneralSolver::new(shape, rules));
    hasty.small.as_mut().unwrap().max_dead_ends = 0;
    for puzzle in barely_ambiguous(shape, rules, 5).0 {
        assert_eq!(all_solutions(&mut hasty, &puzzle), all_solutions(&mut patient, &puzzle));
    }
    assert!(hasty.search.is_some());
}
