//! Explanations against the oracle and against the rating, and demands for a technique.

use super::{EXAMPLES, minimal_puzzles, rows, solution_of};
use crate::grid::{Cell, Digit, Grid};
use crate::rating::candidate::Candidate;
use crate::rating::deduction::Effect;
use crate::rating::{Demand, Difficulty, Puzzle, Rater, Technique, Techniques, oracle};

fn internal(candidates: &[(Cell, Digit)]) -> impl Iterator<Item = Candidate> {
    candidates
        .iter()
        .map(|(cell, digit)| Candidate::new(cell.index(), usize::from(digit.get() - 1)))
}

/// Checks that each step is the oracle's, is sound, and names only candidates that are there.
fn assert_explained(rater: &mut Rater, puzzle: Puzzle<'_>, solution: &Grid) {
    let explanation = rater.explain(puzzle, solution, None);
    let mut marks = puzzle.start(solution);
    for step in explanation.steps() {
        let expected = oracle::next_step(&marks).unwrap();
        let effect = match internal(step.place).next() {
            Some(placed) => Effect::Place(placed),
            None => Effect::Remove(internal(step.remove).collect()),
        };
        let found = (step.technique, step.score, effect);
        assert_eq!(found, (expected.technique, expected.score, expected.effect), "{puzzle:?}");
        assert!(internal(step.place).all(|placed| marks.is_true(placed)), "{step:?}");
        assert!(internal(step.remove).all(|gone| !marks.is_true(gone)), "{step:?}");
        assert!(
            internal(step.pattern).all(|at| marks.digits(at.cell()).has(at.digit())),
            "{step:?}"
        );
        let is_single = step.score.tenths() <= 15 || step.technique == Technique::NakedSingle;
        assert_eq!(step.pattern.is_empty(), is_single, "{step:?}");

        assert!(
            step.text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"\"\\".contains(&byte))
        );
        let placed = step.place.iter().map(|(cell, digit)| format!("{cell}={digit}"));
        let removed = step.remove.iter().map(|(cell, digit)| format!("{cell}<>{digit}"));
        assert!(placed.chain(removed).all(|words| step.text.contains(&words)), "{step:?}");
        expected.apply(&mut marks);
    }
    let rating = explanation.rating().unwrap();
    assert_eq!(Some(rating), rater.rate_if(puzzle, solution, &Demand::default()), "{puzzle:?}");
    assert_eq!(marks.empty().is_empty(), rating.er().is_some(), "{puzzle:?}");
}

#[test]
fn the_steps_are_those_of_the_oracle() {
    let mut rater = Rater::new();
    for puzzle in rows(EXAMPLES).map(|(puzzle, _)| puzzle).chain(minimal_puzzles().take(100)) {
        assert_explained(&mut rater, (&puzzle).into(), &solution_of(&puzzle));
    }
}

#[test]
fn a_uniqueness_step_with_a_locked_digit_says_what_it_leaves() {
    let (mut rater, mut checked) = (Rater::new(), 0);
    for puzzle in minimal_puzzles().take(300) {
        let solution = solution_of(&puzzle);
        let explanation = rater.explain(&puzzle, &solution, None);
        for step in explanation.steps().filter(|step| step.text.contains("That leaves only")) {
            for &(cell, _) in step.remove {
                let left =
                    step.pattern.iter().filter(|at| at.0 == cell && !step.remove.contains(at));
                let digits: Vec<String> = left.map(|(_, digit)| digit.to_string()).collect();
                let words = format!("only {} for {cell}", digits.join(", "));
                assert!(step.text.replace(" or ", ", ").contains(&words), "{step:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn pencilmarks_start_with_no_cell_filled() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut rater = Rater::new();
    for puzzle in minimal_puzzles().take(40) {
        let solution = solution_of(&puzzle);
        // Taking out false candidates keeps the one solution.
        let mut masks = *crate::Pencilmarks::from(puzzle).masks();
        for (mask, value) in masks.iter_mut().zip(solution.values()) {
            *mask &= !(1 << rng.u8(..9)) | 1 << (value - 1);
        }
        let marks = crate::Pencilmarks::from_masks(masks).unwrap();
        assert_explained(&mut rater, (&marks).into(), &solution);
        assert!(!rater.explain(&marks, &solution, None).order_of_filling().contains(&0));
    }
}

#[test]
fn a_limit_keeps_the_first_steps_and_drops_the_rating() {
    let puzzle = minimal_puzzles().next().unwrap();
    let (mut rater, solution) = (Rater::new(), solution_of(&puzzle));
    let whole = rater.explain(&puzzle, &solution, None);
    for most in [0, 1, whole.steps().len() - 1] {
        let first = rater.explain(&puzzle, &solution, Some(most));
        assert!(first.steps().eq(whole.steps().take(most)));
        assert_eq!(first.rating(), None);
    }
    assert_eq!(rater.explain(&puzzle, &solution, Some(whole.steps().len())), whole);
}

#[test]
fn a_technique_keeps_the_puzzles_whose_steps_include_it() {
    let mut rater = Rater::new();
    let plain = &Technique::ALL[1..=Technique::DynamicChains as usize];
    let hard: Difficulty = "hard".parse().unwrap();
    for (puzzle, _) in rows(EXAMPLES).step_by(3) {
        let solution = solution_of(&puzzle);
        let explanation = rater.explain(&puzzle, &solution, None);
        for &technique in plain {
            let is_used = explanation.steps().any(|step| step.technique == technique);
            let expected = explanation.rating().filter(|_| is_used);
            let mut demand = Demand { techniques: Some(technique.into()), ..Demand::default() };
            assert_eq!(
                rater.rate_if(&puzzle, &solution, &demand),
                expected,
                "{puzzle} {technique}"
            );
            demand.difficulty = Some(hard);
            let expected = expected.filter(|rating| hard.contains(rating));
            assert_eq!(
                rater.rate_if(&puzzle, &solution, &demand),
                expected,
                "{puzzle} {technique}"
            );
        }
    }
}

#[test]
fn techniques_are_read_by_any_spelling_of_their_names() {
    for &technique in &Technique::ALL[1..] {
        let (name, one) = (technique.name(), Techniques::from(technique));
        for text in [name.into(), name.replace(' ', "-"), name.to_uppercase(), one.to_string()] {
            assert_eq!(text.parse(), Ok(one), "{text}");
        }
    }
    for text in ["", "none", "x-wing,", "wing"] {
        assert!(text.parse::<Techniques>().unwrap_err().to_string().contains("last cell, hidden"));
    }
}

#[test]
fn only_a_demand_past_nine_turns_on_nested_chains() {
    for (text, expected) in [
        ("extreme", false),
        ("7.5-", false),
        ("9-", false),
        ("8-9", false),
        ("9.1-", true),
        ("2-9.1", true),
    ] {
        let demand = Demand { difficulty: text.parse().ok(), ..Demand::default() };
        assert_eq!(demand.follows_nested_chains(), expected, "{text}");
    }
    for (text, expected) in
        [("dynamic-chains", false), ("dynamic-chains+", true), ("nested chains", true)]
    {
        let demand = Demand { techniques: text.parse().ok(), ..Demand::default() };
        assert_eq!(demand.follows_nested_chains(), expected, "{text}");
    }
}
