//! What is built from several searches: order, random grids and the removal of clues.

use super::*;

fn list(listing: &mut Listing, solver: &mut GeneralSolver, puzzle: &[u8]) -> Vec<Vec<u8>> {
    listing.start(puzzle);
    std::iter::from_fn(|| listing.next(solver).map(<[u8]>::to_vec)).collect()
}

fn count(solver: &mut GeneralSolver, puzzle: &[u8]) -> u64 {
    solver.count(puzzle, 2, &mut puzzle.to_vec()).solutions
}

#[test]
fn the_smallest_solution_and_the_listing_follow_the_backtracker() {
    for shape in every_shape().filter(|shape| shape.size() <= 12) {
        for rules in &every_rules()[..2] {
            let (mut solver, mut random) = (GeneralSolver::new(shape, *rules), Random::new(&[3]));
            let grid = random_grid(&mut solver, &mut random).unwrap();
            let (oracle, mut listing) = (Backtracker::new(shape, *rules), Listing::new(0, false));
            for (puzzle, solutions) in puzzles_with_solutions(&oracle, &grid, &mut random) {
                let mut smallest = puzzle.clone();
                let found = solver.smallest(&puzzle, &mut smallest).solutions;
                assert_eq!((found == 1).then_some(&smallest), solutions.first());
                assert_eq!(list(&mut listing, &mut solver, &puzzle), solutions);
            }
        }
    }
}

#[test]
fn a_long_listing_is_complete_and_in_order() {
    let (mut solver, mut puzzle) = (classic(6), [0; 36]);
    puzzle[29..].copy_from_slice(&[1, 1, 2, 3, 4, 5, 6]);
    let solutions = all_solutions(&mut solver, &puzzle);
    assert!(solutions.len() > 5000);
    for limit in [0, 1, 700, 5000] {
        let mut listing = Listing::new(limit, true);
        let wanted = if limit == 0 { solutions.len() } else { limit as usize };
        assert_eq!(list(&mut listing, &mut solver, &puzzle), solutions[..wanted]);
        assert_eq!((listing.tally().solutions, listing.is_at_limit()), (wanted as u64, limit > 0));
    }
    let any = list(&mut Listing::new(700, false), &mut solver, &puzzle);
    assert!(any.len() == 700 && any.is_sorted_by(|a, b| a < b));
    assert!(any.iter().all(|solution| solutions.binary_search(solution).is_ok()));

    solver.limit_guesses(Some(3000));
    let mut listing = Listing::new(0, true);
    let cut = list(&mut listing, &mut solver, &puzzle);
    assert!(listing.tally().gave_up && solutions.starts_with(&cut) && cut.len() < solutions.len());
}

#[test]
fn random_grids_follow_their_seed_and_reach_every_grid() {
    let mut solver = classic(4);
    let mut grids: Vec<_> = (0..6000)
        .map(|seed| random_grid(&mut solver, &mut Random::new(&[seed])).unwrap())
        .collect();
    assert_eq!(random_grid(&mut solver, &mut Random::new(&[5])).as_ref(), Some(&grids[5]));
    grids.sort();
    grids.dedup();
    assert_eq!(grids, all_solutions(&mut solver, &[0; 16]));
}

#[test]
fn strict_rules_do_not_make_one_grid_the_usual_one() {
    // Up to relabelling these rules allow 16 grids, so most scattered clues fit none.
    let rules = Rules::CLASSIC.with(Rule::AntiKnight);
    let mut solver = GeneralSolver::new(Shape::of_size(6).unwrap(), rules);
    let relabelled = |seed| -> Vec<_> {
        let grid = random_grid(&mut solver, &mut Random::new(&[seed])).unwrap();
        grid.iter().map(|digit| grid.iter().position(|first| first == digit)).collect()
    };
    let mut grids: Vec<_> = (0..200).map(relabelled).collect();
    grids.sort();
    let counts: Vec<usize> = grids.chunk_by(PartialEq::eq).map(<[_]>::len).collect();
    assert!(counts.iter().all(|&count| count < 70), "{counts:?}");
}

#[test]
fn removal_leaves_one_solution_and_no_group_to_spare() {
    for (size, group_size) in [(4, 1), (6, 1), (6, 2), (8, 4), (10, 1), (12, 2)] {
        let (mut solver, mut random) = (classic(size), Random::new(&[size as u64]));
        let grid = random_grid(&mut solver, &mut random).unwrap();
        let (mut puzzle, order) = (grid.clone(), shuffled_cells(grid.len(), &mut random));
        let (groups, tally) = (order.chunks(group_size), &mut Tally::default());
        let wanted = 0..=grid.len();
        assert_eq!(solver.remove_clues(&mut puzzle, &grid, groups.clone(), wanted, tally), 0);
        assert_eq!(all_solutions(&mut solver, &puzzle), [&grid[..]]);
        for group in groups {
            let mut without = puzzle.clone();
            group.iter().for_each(|&cell| without[cell] = 0);
            assert!(group.iter().all(|&cell| (puzzle[cell] == 0) == (puzzle[group[0]] == 0)));
            assert!(without == puzzle || count(&mut solver, &without) == 2);
        }
        let spare = (0..puzzle.len()).filter(|&cell| puzzle[cell] != 0).find(|&cell| {
            let mut without = puzzle.clone();
            without[cell] = 0;
            count(&mut solver, &without) == 1
        });
        assert_eq!(solver.spare_clue(&puzzle, tally), spare);
        assert_eq!(solver.spare_clue(&grid, tally), Some(0));
        assert!(!tally.gave_up);
    }
}

#[test]
fn removal_keeps_one_solution_when_it_stops_early() {
    let (mut solver, mut random) = (classic(12), Random::new(&[1]));
    let grid = random_grid(&mut solver, &mut random).unwrap();
    let order = shuffled_cells(grid.len(), &mut random);
    let remove = |solver: &mut GeneralSolver, wanted| {
        let (mut puzzle, mut tally) = (grid.clone(), Tally::default());
        let unproved = solver.remove_clues(&mut puzzle, &grid, order.chunks(1), wanted, &mut tally);
        assert_eq!(count(&mut classic(12), &puzzle), 1);
        (puzzle.iter().filter(|&&digit| digit != 0).count(), unproved > 0, tally.gave_up)
    };
    assert_eq!(remove(&mut solver, 100..=144), (100, false, false));
    let (fewest, ..) = remove(&mut solver, 0..=144);
    assert_eq!(remove(&mut solver, 0..=fewest), (fewest, false, false));
    // A hopeless limit ends the removal while clues could still go.
    assert!(matches!(remove(&mut solver, 0..=11), (clues, false, false) if clues > fewest));
    let hasty = &mut GeneralSolver { removal_effort: 0, ..classic(12) };
    assert!(matches!(remove(hasty, 0..=144), (clues, true, false) if clues >= fewest));
    solver.limit_guesses(Some(5));
    assert!(matches!(remove(&mut solver, 0..=144), (clues, false, true) if clues > fewest));
}
