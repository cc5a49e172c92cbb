use std::collections::HashSet;

use super::*;
use crate::grid::Cell;
use crate::rules::{Rule, Rules};
use crate::shape::Shape;
use crate::solver::minimize::tests::{assert_minimal, solver};
use crate::symmetry::{Minlex, representative_under};

fn make(rules: Rules, recipe: Recipe, count: u64) -> Vec<Made> {
    Generator::new(solver(rules), recipe).unwrap().make(0..count).to_vec()
}

fn orbit_of(symmetry: ClueSymmetry, cell: Cell) -> Vec<Cell> {
    symmetry.orbit(Shape::CLASSIC, cell.index()).filter_map(Cell::new).collect()
}

#[test]
fn a_draw_depends_on_the_seed_and_its_index_alone() {
    for rules in [Rules::CLASSIC, Rules::CLASSIC.with(Rule::AntiKing)] {
        let recipe = Recipe { seed: 1, ..Recipe::default() };
        let all = make(rules, recipe, 30);
        let mut generator = Generator::new(solver(rules), recipe).unwrap();
        assert_eq!(generator.make(20..30), &all[20..]);
        assert_eq!(generator.make(3..4), &all[3..4]);
        assert_eq!(generator.make(5..5), []);
        assert_ne!(make(rules, Recipe { seed: 2, ..recipe }, 1)[0], all[0]);
    }
}

#[test]
fn puzzles_are_minimal_in_each_symmetry() {
    let mut solver = Solver::new();
    for symmetry in ClueSymmetry::ALL.iter().copied().map(Some).chain([None]) {
        let orbit = |cell| symmetry.map_or(vec![cell], |symmetry| orbit_of(symmetry, cell));
        for made in make(Rules::CLASSIC, Recipe { symmetry, ..Recipe::default() }, 30) {
            let mut images = made.puzzle.givens().flat_map(|(clue, _)| orbit(clue));
            assert!(images.all(|cell| made.puzzle.get(cell).is_some()), "{made:?}");
            assert_minimal(&mut solver, &made, orbit);
        }
    }
}

#[test]
fn symmetries_are_what_their_names_say() {
    let orbits = ClueSymmetry::ALL.iter().map(|symmetry| {
        let cells =
            orbit_of(*symmetry, Cell::new(1).unwrap()).into_iter().map(|cell| cell.to_string());
        format!("{}: {}", symmetry.name(), cells.collect::<Vec<_>>().join(" "))
    });
    assert_eq!(
        orbits.collect::<Vec<_>>(),
        [
            "rotate180: r1c2 r9c8",
            "rotate90: r1c2 r2c9 r9c8 r8c1",
            "mirror: r1c2 r1c8",
            "diagonal: r1c2 r2c1"
        ]
    );
}

#[test]
fn every_set_of_rules_gives_puzzles_or_is_refused() {
    for set in 0..1 << Rule::ALL.len() {
        let chosen = Rule::ALL.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
        let rules: Rules = chosen.map(|(_, &rule)| rule).collect();
        let generator = Generator::new(solver(rules), Recipe::default());
        let is_impossible = rules.has(Rule::AntiKnight) && u32::count_ones(set) >= 3;
        assert_eq!(generator.is_none(), is_impossible, "{rules:?}");
        if let Some(mut generator) = generator {
            assert_minimal(&mut solver(rules), &generator.make(0..1)[0], |cell| vec![cell]);
        }
    }
}

#[test]
fn solution_grids_differ_by_more_than_a_symmetry() {
    let mut minlex = Minlex::default();
    for rules in Rule::ALL.iter().map(|&rule| Rules::CLASSIC.with(rule)).chain([Rules::CLASSIC]) {
        let made = make(rules, Recipe { clues: 81, ..Recipe::default() }, 40);
        assert!(made.iter().all(|made| rules.accepts(&Grid::EMPTY, &made.puzzle)));
        let classes =
            made.iter().map(|made| representative_under(rules, &made.solution, &mut minlex));
        assert_eq!(classes.collect::<HashSet<_>>().len(), 40, "{rules:?}");
    }
}

#[test]
fn removal_stops_at_the_clues_asked_for() {
    for (symmetry, allowed) in [(None, 50..=50), (Some(ClueSymmetry::Rotate90), 50..=53)] {
        let made = make(Rules::CLASSIC, Recipe { clues: 50, symmetry, ..Recipe::default() }, 30);
        assert!(made.iter().all(|made| allowed.contains(&made.puzzle.clues())));
    }
}

#[test]
fn a_limit_on_clues_changes_no_draw_that_meets_it() {
    let sparse = |max_clues| {
        let mut made = make(Rules::CLASSIC, Recipe { max_clues, ..Recipe::default() }, 100);
        made.retain(|made| made.puzzle.clues() <= 23);
        made
    };
    assert!(!sparse(None).is_empty());
    assert_eq!(sparse(Some(23)), sparse(None));
}
