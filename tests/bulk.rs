//! The commands on slices in memory, against the single-threaded solver and the `sudoku` crate.

mod common;

use common::{EASY, MINIMAL, grids, mixed, peer_solutions, shuffled, solution, thinned};
use fastrand::Rng;
use ninefold::{
    AugmentOptions, Bulk, ErrorKind, Goal, Grid, GridBytesError, Rules, Solver, Verdict,
};

#[test]
fn solutions_counts_and_verdicts_are_the_same_on_any_number_of_threads() {
    let puzzles = mixed(EASY, 1500, &mut Rng::with_seed(1));
    let all: Vec<Vec<Grid>> = puzzles.iter().map(|puzzle| peer_solutions(puzzle, 9999)).collect();
    let mut verdicts = vec![Verdict::Malformed; puzzles.len()];
    Solver::new().check(&puzzles, &mut verdicts);
    for bulk in [1, 3].map(|threads| Bulk::new().threads(threads)) {
        assert_eq!(bulk.check(&puzzles, None, false).unwrap(), verdicts);
        let counts = bulk.count(&puzzles, 0).unwrap();
        let [any, unique, smallest] = [Goal::Any, Goal::Unique, Goal::Smallest]
            .map(|goal| bulk.solve(&puzzles, goal).unwrap());
        let mut listed = vec![Vec::<Grid>::new(); puzzles.len()];
        let goal = Goal::All { limit: 0, smallest: true };
        bulk.solve_each(&puzzles, goal, |at, solution| listed[at].extend(solution.ok())).unwrap();
        assert_eq!(listed, all);
        for (at, all) in all.iter().enumerate() {
            assert_eq!(counts[at], Some(all.len() as u64));
            assert_eq!(any[at].is_ok_and(|found| all.contains(&found)), !all.is_empty());
            assert_eq!(unique[at].err().unwrap_or(Verdict::Ok), verdicts[at]);
            assert_eq!(smallest[at].ok(), all.first().copied());
        }
    }
}

#[test]
fn check_looks_at_stored_solutions_and_at_minimality() {
    let puzzles = [grids(MINIMAL)[0], grids(MINIMAL)[1], grids(EASY)[0]];
    let stored = [puzzles[0], puzzles[0], puzzles[2]].map(|puzzle| solution(&puzzle));
    let verdicts = Bulk::new().check(&puzzles, Some(&stored), true).unwrap();
    assert_eq!(verdicts, [Verdict::Ok, Verdict::WrongSolution, Verdict::NotMinimal]);
    assert_eq!(
        Bulk::new().check(&puzzles, Some(&stored[1..]), true).unwrap_err().kind(),
        ErrorKind::Usage
    );
}

#[test]
fn augmented_copies_keep_their_solutions_and_their_canonical_form() {
    let bulk = Bulk::new().threads(2);
    let puzzles = &grids(MINIMAL)[..300];
    let solutions: Vec<Grid> =
        bulk.solve(puzzles, Goal::Any).unwrap().into_iter().flatten().collect();
    let mut options = AugmentOptions::default();
    options.copies = 2;
    let (copies, solved) = bulk.augment(puzzles, Some(&solutions), options).unwrap();
    let forms = bulk.canonical(puzzles).unwrap();
    for (at, form) in bulk.canonical(&copies).unwrap().into_iter().enumerate() {
        assert!(Rules::CLASSIC.accepts(&copies[at], &solved[at]) && copies[at] != puzzles[at / 2]);
        assert_eq!(form, forms[at / 2]);
    }
    assert_eq!(copies.len(), 600);
}

#[test]
fn dedup_gives_the_first_of_each_puzzle() {
    let mut rng = Rng::with_seed(2);
    let [a, b] = [0, 1].map(|at| thinned(grids(MINIMAL)[at], 1, &mut rng));
    let puzzles = [a, shuffled(&a, &mut rng), b, a];
    assert_eq!(Bulk::new().dedup(&puzzles, &[], false).unwrap(), [0, 2]);
    assert_eq!(Bulk::new().dedup(&puzzles, &[], true).unwrap(), [0, 1, 2]);
    assert_eq!(Bulk::new().dedup(&puzzles, &[shuffled(&a, &mut rng)], false).unwrap(), [2]);
}

#[test]
fn a_byte_buffer_serves_as_grids_in_place() {
    let puzzles = grids(EASY);
    let mut bytes: Vec<u8> = puzzles.iter().flat_map(Grid::values).copied().collect();
    let viewed = Grid::slice_from_bytes(&bytes).unwrap();
    assert_eq!((viewed, viewed[0].values().as_ptr()), (&puzzles[..], bytes.as_ptr()));
    assert_eq!(Grid::slice_from_bytes(&bytes[..80]), Err(GridBytesError::Length { found: 80 }));
    bytes[81 * 7 + 10] = b'5';
    let error = Grid::slice_from_bytes(&bytes).unwrap_err();
    assert_eq!(error.to_string(), "grid 7 has 53 at r2c2, which is not from 0 to 9");
}

#[test]
fn rating_minimizing_and_scoring_give_bad_puzzles_their_verdicts() {
    let puzzle = grids(EASY)[0];
    let puzzles = [puzzle, Grid::EMPTY];
    let bulk = Bulk::new();
    let rating = ninefold::rating::Rater::new().rate(&puzzle, &solution(&puzzle));
    assert_eq!(bulk.rate(&puzzles).unwrap(), [Ok(rating), Err(Verdict::Multiple)]);
    let minimal = bulk.minimize(&puzzles, 1).unwrap();
    assert_eq!(bulk.check(&[minimal[0].unwrap()], None, true).unwrap(), [Verdict::Ok]);
    assert_eq!(minimal[1], Err(Verdict::Multiple));
    let accuracy = bulk.score(&puzzles, &[None, Some(solution(&puzzle))]).unwrap();
    assert_eq!((accuracy.solved, accuracy.unreadable, accuracy.of_cells()), (1, 1, Some(0.5)));
    assert_eq!(bulk.score(&puzzles, &[None]).unwrap_err().kind(), ErrorKind::Usage);
}
