use super::oracle::Oracle;
use super::*;
use crate::random::Random;
use crate::solver::InstructionSet;
use crate::symmetry::orders::ORDERS;
use crate::symmetry::tests::{grid, samples, solutions};
use crate::symmetry::transform::LineOrder;

fn line_orders() -> Vec<LineOrder> {
    let order = |code: usize| {
        let [bands, a, b, c] = [1, 6, 36, 216].map(|place| ORDERS[code / place % 6]);
        std::array::from_fn(|at| (bands[at / 3] * 3 + [a, b, c][at / 3][at % 3]) as u8)
    };
    (0..1296).map(order).collect()
}

/// Reads all 3,359,232 arrangements, each until it is larger than the best.
fn brute_force(grid: &Grid) -> Grid {
    let orders = line_orders();
    let mut best = [10; 81];
    for lines in lines_of(grid) {
        for (rows, columns) in
            orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)))
        {
            let mut names = [0; 10];
            let mut given = 0;
            let mut smaller = false;
            for (at, best) in best.iter_mut().enumerate() {
                let value =
                    usize::from(lines[usize::from(rows[at / 9])][usize::from(columns[at % 9])]);
                if value != 0 && names[value] == 0 {
                    given += 1;
                    names[value] = given;
                }
                if !smaller && names[value] > *best {
                    break;
                }
                smaller |= names[value] < *best;
                *best = names[value];
            }
        }
    }
    Grid::from_values(best).unwrap()
}

#[test]
fn minlex_agrees_with_brute_force() {
    let mut minlex = Minlex::default();
    for grid in samples().into_iter().skip(1).step_by(5) {
        assert_eq!(minlex.transform(&grid).apply(&grid), brute_force(&grid), "{grid}");
    }
}

fn assert_agrees_with_oracle(grids: impl IntoIterator<Item = Grid>) {
    let mut minlex = Minlex::default();
    let mut oracle = Oracle::default();
    for grid in grids {
        let expected = oracle.transform(&grid).apply(&grid);
        for set in InstructionSet::available() {
            let draft = dispatch!(set.level(), simd => minlex.search(simd, &grid));
            assert_eq!(draft.finish().apply(&grid), expected, "{grid} with {set:?}");
        }
    }
}

#[test]
fn puzzles_of_any_density_agree_with_the_oracle() {
    let mut rng = fastrand::Rng::with_seed(1);
    assert_agrees_with_oracle(solutions(1000).iter().map(|solution| {
        let clues = rng.u8(3..79);
        grid(|at| if rng.u8(..81) < clues { solution.values()[at] } else { 0 })
    }));
}

#[test]
fn conflicting_grids_agree_with_the_oracle() {
    let mut rng = fastrand::Rng::with_seed(2);
    assert_agrees_with_oracle((0..1000).map(|_| {
        let clues = rng.u8(3..=81);
        let largest = rng.u8(1..=9);
        grid(|_| if rng.u8(..81) < clues { rng.u8(1..=largest) } else { 0 })
    }));
}

#[test]
fn complete_and_symmetric_grids_agree_with_the_oracle() {
    let mut random = Random::new(&[3]);
    let images = samples().into_iter().map(|grid| Transform::random(&mut random).apply(&grid));
    assert_agrees_with_oracle(images.chain(solutions(40)));
}

#[test]
fn the_choice_among_minimal_symmetries_owes_nothing_to_earlier_grids() {
    let mut reused = Minlex::default();
    let companion = solutions(1)[0];
    for grid in samples() {
        let image = reused.transform(&grid).apply(&companion);
        assert_eq!(image, Minlex::default().transform(&grid).apply(&companion), "{grid}");
        assert!(Rules::CLASSIC.accepts(&Grid::EMPTY, &image), "{grid}");
    }
}
