use super::transform::{LineOrder, lines_of};
use super::*;
use crate::random::Random;
use crate::rules::Rules;

const SOLVED: &str =
    "864371259325849761971265843436192587198657432257483916689734125713528694542916378";

/// Sparse, dense, full, conflicting and highly symmetric grids.
fn samples() -> Vec<Grid> {
    let solved: Grid = SOLVED.parse().unwrap();
    let mut rng = fastrand::Rng::with_seed(5);
    let grid =
        |value: &mut dyn FnMut(usize) -> u8| Grid::from_values(std::array::from_fn(value)).unwrap();
    let mut samples = vec![
        Grid::EMPTY,
        solved,
        grid(&mut |_| 1),
        grid(&mut |at| (at % 9 + 1) as u8),
        grid(&mut |at| ((at / 9 * 3 + at / 27 + at) % 9 + 1) as u8),
        grid(&mut |at| u8::from(at % 10 == 0)),
        grid(&mut |at| if at % 10 == 0 { (at / 9 + 1) as u8 } else { 0 }),
    ];
    for clues in [1, 2, 3, 5, 8, 17, 25, 40, 60, 78] {
        samples.push(grid(&mut |at| if rng.u8(..81) < clues { solved.values()[at] } else { 0 }));
        samples.push(grid(&mut |_| if rng.u8(..81) < clues { rng.u8(1..=3) } else { 0 }));
    }
    samples
}

fn line_orders() -> Vec<LineOrder> {
    const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| {
        let [bands, a, b, c] = [1, 6, 36, 216].map(|place| ORDERS[code / place % 6]);
        std::array::from_fn(|at| bands[at / 3] * 3 + [a, b, c][at / 3][at % 3])
    };
    (0..1296).map(order).collect()
}

/// Reads all 3,359,232 arrangements, each until it is larger than the best.
fn brute_force(grid: &Grid) -> Grid {
    let (orders, mut best) = (line_orders(), [10; 81]);
    for lines in lines_of(grid) {
        for (rows, columns) in
            orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)))
        {
            let (mut names, mut given, mut smaller) = ([0; 10], 0, false);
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
    for grid in samples() {
        assert_eq!(minlex.transform(&grid).apply(&grid), brute_force(&grid), "{grid}");
    }
}

#[test]
fn no_symmetry_changes_either_form() {
    let (mut minlex, mut random) = (Minlex::default(), Random::new(&[1]));
    for grid in samples() {
        let (smallest, chosen) =
            (minlex.transform(&grid).apply(&grid), representative(&grid, &mut minlex));
        assert_eq!(
            minlex.transform(&chosen).apply(&chosen),
            smallest,
            "the representative is an image of {grid}"
        );
        for _ in 0..12 {
            let image = Transform::random(&mut random).apply(&grid);
            assert_eq!(minlex.transform(&image).apply(&image), smallest, "{image}");
            assert_eq!(representative(&image, &mut minlex), chosen, "{image}");
        }
    }
}

#[test]
fn signatures_order_ordinary_puzzles_and_full_grids() {
    let puzzles = include_str!("../../datasets/minimal.txt").lines().take(200).chain([SOLVED]);
    let unordered = puzzles.filter(|line| signature::ordering(&line.parse().unwrap()).is_none());
    assert_eq!(unordered.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_symmetry_keeps_a_solution_valid() {
    let (solved, mut random): (Grid, _) = (SOLVED.parse().unwrap(), Random::new(&[2]));
    let puzzle =
        Grid::from_values(std::array::from_fn(
            |at| if at % 3 == 0 { solved.values()[at] } else { 0 },
        ))
        .unwrap();
    for _ in 0..200 {
        let transform = Transform::random(&mut random);
        assert!(Rules::CLASSIC.accepts(&transform.apply(&puzzle), &transform.apply(&solved)));
        assert_ne!(transform.apply(&solved), solved);
    }
}
