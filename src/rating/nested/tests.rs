//! The fast search against the oracle, branch by branch and step by step.

use super::branch::Branch;
use super::numbering::{Claim, Numbering};
use super::rounds::{Context, Propagator};
use super::screen::{Consequences, Screen};
use super::step::{AnySearch, Search};
use super::{InnerRule, NestedChains, oracle, rules_of};
use crate::cancel::Cancel;
use crate::grid::Grid;
use crate::rating::marks::Marks;
use crate::rating::proof::{Implication, Reason};
use crate::rating::{Demand, Rater, Score, Technique};

/// Puzzles of datasets/hard.txt. The first needs level 1, and the second level 2 as well.
const PUZZLES: [&str; 2] = [
    "..8.......6.4....7......53.74...6.9128....3.6...1......72........9.4...56..9...7.",
    ".3......75....94.....43.6...6...72..4.......3.5....786.4579.36....6.....6.9.4.57.",
];

fn with_solution(puzzle: &str) -> (Grid, Grid) {
    let puzzle: Grid = puzzle.parse().unwrap();
    let solution = sudoku::Sudoku::from_bytes(*puzzle.values()).unwrap().solution().unwrap();
    (puzzle, Grid::from_values(solution.to_bytes()).unwrap())
}

/// The grids in which a puzzle needs more than plain dynamic chains, in the order of its solve.
fn hard_positions(puzzle: &str) -> Vec<Marks> {
    let (puzzle, solution) = with_solution(puzzle);
    let mut rater = Rater::new().nested(true);
    let mut solve = rater.start((&puzzle).into(), &solution, &Demand::default());
    let mut positions = Vec::new();
    while let Some(step) = solve.next_step() {
        if matches!(step.technique, Technique::DynamicChainsPlus | Technique::NestedChains) {
            positions.push(solve.marks.clone());
        }
        solve.make(&step);
    }
    assert!(!positions.is_empty());
    positions
}

/// Checks every node, with its reason and its premises, of the branches of some random assumptions.
/// It returns those nodes.
fn assert_branches_match(
    marks: &Marks,
    rules: &'static [InnerRule],
    count: usize,
) -> Vec<Implication> {
    let numbering = &Numbering::<6>::new(marks);
    let outer = &numbering.remaining(marks);
    let context = Context { numbering, outer, rules, keeps_reasons: true, cancel: &Cancel::new() };
    let mut propagator = Propagator::new(outer);
    let mut branch = Branch::default();
    let mut rng = fastrand::Rng::with_seed(numbering.len() as u64);
    let mut checked = Vec::new();
    for _ in 0..count {
        let claim = Claim::new(rng.usize(..numbering.len()), rng.u8(..4) > 0);
        propagator.run(context, claim, &mut branch);
        let assumption = numbering.literal(claim);
        let expected = oracle::Branch::new(marks, assumption, oracle::Search::Dynamic(rules));
        let expected: Vec<_> =
            expected.nodes.into_iter().chain(expected.last).map(|node| node.implication).collect();
        let found =
            branch.implications(numbering, outer, branch.on | branch.off, branch.contradiction);
        assert!(found == expected, "{assumption:?} with {rules:?}");
        checked.extend(found);
    }
    checked
}

/// Checks the best chain of a level, whether or not a lower level has one, in successive grids.
fn assert_steps_match(positions: &[Marks], level: usize) {
    let mut search = Search::<6>::new(&positions[0]);
    let mut steps = 0;
    for marks in positions {
        let found = search.find(marks, level, &Cancel::new());
        let expected = oracle::step(marks, rules_of(level));
        assert_eq!(
            found.map(|(conclusion, length)| (conclusion.effect(), length)),
            expected.as_ref().map(|proof| (proof.effect, proof.length))
        );
        assert!(search.proof(&Cancel::new()) == expected);
        steps += usize::from(found.is_some());
    }
    assert!(steps > 0, "level {level}");
}

#[test]
fn branches_match_the_oracle_at_each_level() {
    for puzzle in PUZZLES {
        let marks = &hard_positions(puzzle)[0];
        for (rules, count) in (1..=4).map(rules_of).zip([100, 25, 15, 3]) {
            assert_branches_match(marks, rules, count);
        }
    }
}

#[test]
fn steps_of_level_one_and_their_proofs_match_the_oracle() {
    PUZZLES.into_iter().for_each(|puzzle| assert_steps_match(&hard_positions(puzzle), 1));
}

#[test]
#[ignore = "slow; run it after a change to a shortcut"]
fn steps_of_the_higher_levels_and_their_proofs_match_the_oracle() {
    let positions = hard_positions(PUZZLES[1]);
    (2..=4).for_each(|level| assert_steps_match(&positions, level));
}

#[test]
#[ignore = "slow; run it after a change to a shortcut"]
fn branches_with_inner_chains_of_level_two_match_the_oracle() {
    use InnerRule::*;
    // In puzzles this easy, inner dynamic chains would leave nothing for the last rule of level 5.
    let rules = &[Locked, HiddenPair, NakedPair, XWing, Linear, LevelTwo];
    let positions = hard_positions(PUZZLES[1]);
    let nodes: Vec<_> =
        positions.iter().flat_map(|marks| assert_branches_match(marks, rules, 6)).collect();
    let is_chain = |node: &Implication| matches!(node.reason, Reason::Chain(_));
    assert!(nodes.iter().any(|node| {
        matches!(&node.reason, Reason::Chain(inner) if inner.branches.iter().flatten().any(is_chain))
    }));
}

#[test]
fn the_screen_misses_nothing_and_is_exact_except_at_level_three() {
    let positions = hard_positions(PUZZLES[1]);
    let numbering = &Numbering::<4>::new(&positions[0]);
    let mut screen = Screen::new(numbering, &numbering.remaining(&positions[0]));
    let mut branch = Branch::default();
    for marks in &positions {
        let outer = &numbering.remaining(marks);
        let mut propagator = Propagator::new(outer);
        for level in 1..=4 {
            let rules = rules_of(level);
            let context =
                Context { numbering, outer, rules, keeps_reasons: false, cancel: &Cancel::new() };
            let ids = outer.ids.iter().filter(|id| id % (2 * level - 1) == 0);
            for claim in ids.flat_map(|id| [Claim::on(id), Claim::off(id)]) {
                propagator.run(context, claim, &mut branch);
                let reached = Consequences { left: outer.ids - branch.off, on: branch.on };
                let reached = branch.contradiction.is_none().then_some(reached);
                let bound = screen.bound(numbering, outer, level, claim);
                let covers = |bound: Consequences<4>| {
                    reached.is_some_and(|at| {
                        bound.left.is_subset(at.left) && at.on.is_subset(bound.on)
                    })
                };
                assert!(
                    bound == reached || level == 3 && bound.is_none_or(covers),
                    "{claim:?} with {rules:?}"
                );
            }
        }
    }
}

#[test]
fn the_size_of_the_sets_changes_nothing() {
    let marks = &hard_positions(PUZZLES[0])[0];
    let searches: [&mut dyn AnySearch; 3] =
        [&mut Search::<4>::new(marks), &mut Search::<6>::new(marks), &mut Search::<12>::new(marks)];
    let [first, others @ ..] = searches.map(|search| {
        search.find(marks, 2, &Cancel::new()).and(search.proof(&Cancel::new())).unwrap()
    });
    assert!(others.iter().all(|proof| *proof == first));
}

#[test]
fn only_a_nested_rater_gives_scores_past_dynamic_chains() {
    let expected = [("9.6", Technique::DynamicChainsPlus), ("10.2", Technique::NestedChains)];
    let mut rater = Rater::new().nested(true);
    for ((puzzle, solution), (er, technique)) in PUZZLES.map(with_solution).iter().zip(expected) {
        let rating = rater.rate(puzzle, solution);
        assert_eq!(
            (rating.er().unwrap().to_string().as_str(), rating.technique()),
            (er, technique)
        );
        assert_eq!(Rater::new().rate(puzzle, solution).er(), None);
    }
}

#[test]
fn a_level_above_the_top_is_not_tried() {
    let marks = &hard_positions(PUZZLES[1]);
    let needs_level_two =
        |marks: &&Marks| NestedChains::default().find(marks, Score(94), &Cancel::new()).is_none();
    let marks = marks.iter().find(needs_level_two).unwrap();
    let step = NestedChains::default().find(marks, Score(95), &Cancel::new()).unwrap();
    assert_eq!(step.score, Score(102));
}

#[test]
fn a_grid_that_no_level_can_finish_rates_twenty() {
    // Blanking two digits leaves them free to be swapped.
    let (_, solution) = with_solution(PUZZLES[0]);
    let values = solution.values().map(|value| if value < 3 { 0 } else { value });
    let open = Grid::from_values(values).unwrap();
    assert_eq!(Rater::new().nested(true).rate(&open, &solution).er(), Some(Score::STUCK));
}

#[test]
fn cancelling_stops_a_search_that_would_take_minutes() {
    let cancel = Cancel::new();
    let mut rater = Rater::new().nested(true).cancel_with(&cancel);
    let endless = std::thread::spawn(move || rater.rate(&Grid::EMPTY, &Grid::EMPTY));
    std::thread::sleep(std::time::Duration::from_millis(100));
    cancel.cancel();
    assert_eq!(endless.join().unwrap().er(), None);
}

#[test]
fn a_wrong_solution_or_a_wrong_clue_causes_no_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut rater = Rater::new().nested(true);
    let (puzzle, solution) = with_solution(PUZZLES[1]);
    for _ in 0..10 {
        let mut spoil = |grid: &Grid| {
            let mut values = *grid.values();
            let blanks: Vec<_> = (0..values.len()).filter(|&at| puzzle.values()[at] == 0).collect();
            values[rng.choice(blanks).unwrap()] = rng.u8(1..=9);
            Grid::from_values(values).unwrap()
        };
        rater.rate(&spoil(&puzzle), &solution);
        rater.rate(&puzzle, &spoil(&solution));
    }
    assert_eq!(rater.rate(&puzzle, &solution).er(), Some(Score(102)));
}
