use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::*;
use crate::random::Random;
use crate::rules::Rule;
use crate::solver::Solver;

const DIAGONAL: Rules = Rules::CLASSIC.with(Rule::Diagonal);

pub fn grid(value: impl FnMut(usize) -> u8) -> Grid {
    Grid::from_values(std::array::from_fn(value)).unwrap()
}

fn puzzles(count: usize) -> Vec<Grid> {
    let lines = include_str!("../../datasets/minimal.txt").lines();
    lines.take(count).map(|line| line.parse().unwrap()).collect()
}

pub fn solutions(count: usize) -> Vec<Grid> {
    let mut outcomes = Vec::new();
    let outcomes = Solver::new().count_into(&puzzles(count), 1, &mut outcomes);
    outcomes.iter().map(|outcome| *outcome.solution().unwrap()).collect()
}

/// Sparse, dense, full, conflicting and highly symmetric grids.
pub fn samples() -> Vec<Grid> {
    let solved = solutions(1)[0];
    let shifted_rows = grid(|at| ((at / 9 * 3 + at / 27 + at) % 9 + 1) as u8);
    let mut rng = fastrand::Rng::with_seed(5);
    let mut samples = vec![
        Grid::EMPTY,
        solved,
        shifted_rows,
        grid(|at| if at % 2 == 0 { shifted_rows.values()[at] } else { 0 }),
        grid(|_| 1),
        grid(|at| (at % 9 + 1) as u8),
        grid(|at| ((at / 9 + at) % 9 + 1) as u8),
        grid(|at| u8::from(at % 10 == 0)),
        grid(|at| if at % 10 == 0 { (at / 9 + 1) as u8 } else { 0 }),
    ];
    for clues in [1, 2, 3, 5, 8, 17, 25, 40, 60, 78] {
        samples.push(grid(|at| if rng.u8(..81) < clues { solved.values()[at] } else { 0 }));
        samples.push(grid(|_| if rng.u8(..81) < clues { rng.u8(1..=3) } else { 0 }));
    }
    samples
}

#[test]
fn no_symmetry_changes_either_form() {
    let mut minlex = Minlex::default();
    let mut random = Random::new(&[1]);
    for grid in samples().into_iter().chain(puzzles(200)).chain(solutions(20)) {
        let smallest = minlex.transform(&grid).apply(&grid);
        let chosen = representative(&grid, &mut minlex);
        assert_eq!(minlex.transform(&chosen).apply(&chosen), smallest, "no image of {grid}");
        for _ in 0..12 {
            let image = Transform::random(&mut random).apply(&grid);
            assert_eq!(minlex.transform(&image).apply(&image), smallest, "{image}");
            assert_eq!(representative(&image, &mut minlex), chosen, "{image}");
        }
    }
}

#[test]
fn signatures_order_nearly_all_puzzles_and_full_grids() {
    for grids in [puzzles(300), solutions(300)] {
        assert!(grids.iter().filter(|grid| signature::ordering(grid).is_none()).count() <= 3);
    }
}

#[test]
fn a_symmetry_keeps_a_solution_valid() {
    let puzzle = puzzles(1)[0];
    let solved = solutions(1)[0];
    let mut random = Random::new(&[2]);
    assert_eq!(Transform::IDENTITY.apply(&solved), solved);
    for _ in 0..200 {
        let transform = Transform::random(&mut random);
        assert!(Rules::CLASSIC.accepts(&transform.apply(&puzzle), &transform.apply(&solved)));
        assert_ne!(transform.apply(&solved), solved);
    }
}

#[test]
fn a_mask_moves_with_its_puzzle() {
    let mask = |puzzle: &Grid| grid(|at| puzzle.values()[at].min(1));
    let mut random = Random::new(&[3]);
    for puzzle in puzzles(20) {
        let transform = Transform::random(&mut random);
        let moved = transform.without_relabelling().apply(&mask(&puzzle));
        assert_eq!(moved, mask(&transform.apply(&puzzle)));
    }
}

/// Draws 200 times for each outcome, and allows five standard deviations.
fn assert_uniform<K: Eq + Hash>(rules: Rules, outcomes: u64, part: impl Fn(Transform) -> K) {
    let mut counts = HashMap::new();
    for draw in 0..200 * outcomes {
        let transform = Transform::random_under(rules, &mut Random::new(&[4, draw]));
        *counts.entry(part(transform)).or_insert(0) += 1;
    }
    assert_eq!(counts.len() as u64, outcomes);
    assert!(counts.values().all(|count| (130..=270).contains(count)));
}

#[test]
fn random_symmetries_are_uniform() {
    assert_uniform(Rules::CLASSIC, 2 * 1296, |transform| transform.rows);
    assert_uniform(Rules::CLASSIC, 2 * 1296, |transform| transform.columns);
    assert_uniform(Rules::CLASSIC, 81 * 9, |it| (it.rows[0] + it.columns[0], it.digits[1]));
    for first in [1, 4, 7] {
        assert_uniform(Rules::CLASSIC, 9 * 8 * 7, |it| it.digits[first..first + 3].to_vec());
    }
    assert_uniform(DIAGONAL, 8 * 9, |it| (it.rows, it.columns, it.digits[9]));
}

#[test]
fn symmetries_under_a_rule_keep_its_conflicts() {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut random = Random::new(&[5]);
    for &rule in Rule::ALL {
        let rules = Rules::CLASSIC.with(rule);
        for _ in 0..500 {
            let cells = [rng.usize(..81), rng.usize(..81)];
            let pair = grid(|at| u8::from(cells.contains(&at)));
            let image = Transform::random_under(rules, &mut random).apply(&pair);
            assert_eq!(rules.conflict(&image).is_some(), rules.conflict(&pair).is_some(), "{pair}");
        }
    }
}

#[test]
fn under_a_rule_only_rotations_and_reflections_share_a_representative() {
    let mut minlex = Minlex::default();
    let mut random = Random::new(&[6]);
    for grid in samples() {
        let chosen = representative_under(DIAGONAL, &grid, &mut minlex);
        for _ in 0..20 {
            let image = Transform::random_under(DIAGONAL, &mut random).apply(&grid);
            assert_eq!(representative_under(DIAGONAL, &image, &mut minlex), chosen, "{image}");
        }
    }
    let puzzle = puzzles(1)[0];
    let images = [(); 20].map(|()| Transform::random(&mut random).apply(&puzzle));
    for (rules, classes) in [(Rules::CLASSIC, 1), (DIAGONAL, 20)] {
        let chosen = images.iter().map(|image| representative_under(rules, image, &mut minlex));
        assert_eq!(chosen.collect::<HashSet<_>>().len(), classes);
    }
}
