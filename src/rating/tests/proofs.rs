//! Every link of every chain holds: as data, and as the text that a player reads.

use super::{EXAMPLES, minimal_puzzles, rows, solution_of};
use crate::grid::Grid;
use crate::rating::candidate::{Candidate, Constraint};
use crate::rating::chains::Literal;
use crate::rating::deduction::{Deduction, Effect};
use crate::rating::house::{House, HouseKind};
use crate::rating::marks::Marks;
use crate::rating::proof::{Form, Implication, Proof, Reason};
use crate::rating::{Demand, Rater, words};

/// Calls `check` for each chain among a puzzle's steps, with the position before it.
fn each_chain(rater: &mut Rater, puzzle: &Grid, mut check: impl FnMut(&Marks, &Deduction, &Proof)) {
    let mut solve = rater.start(puzzle.into(), &solution_of(puzzle), &Demand::default());
    while let Some(step) = solve.next_step() {
        if let Some(proof) = solve.proof(&step) {
            check(&solve.marks, &step, &proof);
        }
        solve.make(&step);
    }
}

fn options(marks: &Marks, constraint: Constraint) -> Vec<Candidate> {
    constraint.members(marks.options(constraint)).collect()
}

fn are_rivals(a: Candidate, b: Candidate) -> bool {
    a != b && a.constraints_shared_with(b).next().is_some()
}

/// Whether a candidate is the last of a constraint once the premises hold.
fn is_last(marks: &Marks, constraint: Constraint, last: Candidate, premises: &[Literal]) -> bool {
    let mut left = options(marks, constraint);
    left.retain(|&option| !premises.contains(&Literal::off(option)));
    left == [last]
}

fn assert_follows(marks: &Marks, Implication { literal, reason, premises }: &Implication) {
    let candidate = literal.candidate;
    let mut narrowed = marks.clone();
    premises.iter().filter(|it| !it.is_on).for_each(|off| narrowed.remove(off.candidate));
    assert!(marks.digits(candidate.cell()).has(candidate.digit()), "{literal}");
    assert_eq!(literal.is_on, matches!(reason, Reason::LastIn(_)), "{literal}");
    let holds = match reason {
        Reason::Assumed => false,
        Reason::Rival(_) => {
            premises.iter().any(|on| on.is_on && are_rivals(on.candidate, candidate))
        }
        Reason::LastIn(constraint) => is_last(marks, *constraint, candidate, premises),
        Reason::Pattern(pattern) => {
            let all = |constraints: &[Constraint]| -> Vec<Candidate> {
                constraints.iter().flat_map(|&it| options(&narrowed, it)).collect()
            };
            let (inside, covered) = (all(&pattern.bases), all(&pattern.covers));
            pattern.bases.len() == pattern.covers.len()
                && inside.iter().all(|it| covered.contains(it))
                && inside.len() == pattern.candidates.iter().count()
                && covered.contains(&candidate)
                && !inside.contains(&candidate)
        }
        Reason::Chain(inner) => {
            assert_proves(&narrowed, inner);
            match inner.effect {
                Effect::Place(placed) => are_rivals(placed, candidate),
                Effect::Remove(removed) => removed.iter().any(|gone| gone == candidate),
            }
        }
    };
    assert!(holds, "{literal} by {reason:?} from {premises:?}");
}

fn assert_proves(marks: &Marks, proof: &Proof) {
    let branches: Vec<Vec<Literal>> =
        proof.branches.iter().map(|branch| branch.iter().map(|it| it.literal).collect()).collect();
    for (branch, literals) in proof.branches.iter().zip(&branches) {
        for (at, implication) in branch.iter().enumerate().skip(1) {
            assert!(implication.premises.iter().all(|premise| literals[..at].contains(premise)));
            assert_follows(marks, implication);
        }
    }
    let assumptions: Vec<Literal> = branches.iter().map(|branch| branch[0]).collect();
    let (first, end) = (assumptions[0], branches[0][branches[0].len() - 1]);
    let all_conclude = branches.iter().all(|it| it[it.len() - 1].effect() == proof.effect);
    let is_refuted =
        branches[0].contains(&end.opposite()) && first.opposite().effect() == proof.effect;
    let holds = match (proof.form, proof.effect) {
        (Form::Forcing | Form::Contradiction, _) => is_refuted,
        (Form::Double, _) => all_conclude && assumptions == [first, first.opposite()],
        (Form::Cases(cases), _) => {
            all_conclude && options(marks, cases).into_iter().map(Literal::on).eq(assumptions)
        }
        (Form::Cycle, Effect::Remove(removed)) => {
            let sees = |gone, is_on| {
                branches[0].iter().any(|it| it.is_on == is_on && are_rivals(it.candidate, gone))
            };
            end == first && removed.iter().all(|gone| sees(gone, true) && sees(gone, false))
        }
        (Form::Cycle, Effect::Place(_)) => false,
    };
    assert!(holds, "{proof:?}");
}

/// The literals that a text names, in order.
fn literals_in(text: &str) -> Vec<Literal> {
    let read = |word: &str| {
        let number = |byte: u8| usize::from(byte - b'1');
        let (row, column, digit, is_on) = match *word.trim_end_matches([',', ')', '.']).as_bytes() {
            [b'r', row, b'c', column, b'=', digit] => (row, column, digit, true),
            [b'r', row, b'c', column, b'<', b'>', digit] => (row, column, digit, false),
            _ => return None,
        };
        let candidate = Candidate::new(number(row) * 9 + number(column), number(digit));
        Some(Literal { candidate, is_on })
    };
    text.split(' ').filter_map(read).collect()
}

/// The constraint that a link names in its brackets.
fn constraint_named(link: &str, last: Candidate) -> Constraint {
    let Some((_, place)) = link.split_once("(last place in ") else {
        assert!(link.contains("(last candidate"), "{link}");
        return Constraint::of_cell(last.cell());
    };
    let kinds = [HouseKind::Box, HouseKind::Row, HouseKind::Column];
    let houses: [House; 3] = kinds.map(|kind| kind.around(last.cell()));
    let named = houses.into_iter().find(|house| place.starts_with(&house.to_string()));
    Constraint::of_house(named.unwrap(), last.digit())
}

/// Reads the branches of a plain chain as a player would. Returns how many links they have.
fn assert_text_holds(marks: &Marks, text: &str) -> usize {
    let mut links = 0;
    for sentence in text.split(". ").filter(|sentence| sentence.contains(", then ")) {
        let sentence = sentence.replacen(", then ", " -> ", 1);
        let mut known = vec![literals_in(&sentence)[0]];
        for run in sentence.split("; ") {
            let mut from = literals_in(run)[0];
            for link in run.split(" -> ").skip(1) {
                let mut premises = literals_in(link);
                let literal = std::mem::replace(&mut premises[0], from);
                assert!(premises.iter().all(|premise| known.contains(premise)), "{link}: {text}");
                let candidate = literal.candidate;
                let holds = match literal.is_on {
                    true => is_last(marks, constraint_named(link, candidate), candidate, &premises),
                    false => from.is_on && are_rivals(from.candidate, candidate),
                };
                assert!(holds, "{link}: {text}");
                known.push(literal);
                from = literal;
                links += 1;
            }
        }
    }
    links
}

#[test]
fn plain_chains_hold_link_by_link_and_have_the_length_that_is_rated() {
    let mut rater = Rater::new();
    let mut forms = std::collections::HashSet::new();
    for puzzle in rows(EXAMPLES).map(|(puzzle, _)| puzzle).chain(minimal_puzzles().take(300)) {
        each_chain(&mut rater, &puzzle, |marks, step, proof| {
            assert_eq!(proof.effect, step.effect, "{puzzle}");
            assert_proves(marks, proof);
            let literals: usize = proof.branches.iter().map(Vec::len).sum();
            match proof.form {
                Form::Cycle => assert_eq!(literals, proof.length + 1),
                // The length counts twice what both sides of the contradiction need.
                Form::Contradiction => assert!(literals < proof.length),
                _ => assert_eq!(literals, proof.length),
            }
            let mut text = String::new();
            words::describe(&mut text, marks, step, Some(proof));
            assert_eq!(assert_text_holds(marks, &text), literals - proof.branches.len(), "{text}");
            forms.insert(std::mem::discriminant(&proof.form));
        });
    }
    assert!(forms.len() >= 4, "{forms:?}");
}

#[test]
fn nested_chains_hold_with_their_patterns_and_inner_chains() {
    let (puzzle, _) = rows(EXAMPLES).find(|(_, rest)| rest.starts_with("nested chains")).unwrap();
    let (mut patterns, mut inner_chains) = (0, 0);
    each_chain(&mut Rater::new().nested(true), &puzzle, |marks, step, proof| {
        assert_eq!(proof.effect, step.effect);
        assert_proves(marks, proof);
        let mut text = String::new();
        words::describe(&mut text, marks, step, Some(proof));
        let named = literals_in(&text.replace(';', " "));
        // The premises that stand before each inner chain.
        let listed: Vec<Vec<Literal>> = text
            .split(" Inner chain ")
            .skip(1)
            .map(|inner| literals_in(inner.split_once(':').unwrap().0))
            .collect();
        for Implication { literal, reason, premises } in proof.branches.iter().flatten() {
            assert!(named.contains(literal), "{literal}: {text}");
            patterns += usize::from(matches!(reason, Reason::Pattern(_)));
            if matches!(reason, Reason::Chain(_)) {
                assert!(listed.contains(premises), "{premises:?}: {text}");
                inner_chains += 1;
            }
        }
        for number in (1..).take_while(|number| text.contains(&format!("(inner chain {number}"))) {
            assert!(text.contains(&format!(" Inner chain {number}, given r")), "{text}");
        }
    });
    assert!(patterns > 0 && inner_chains > 0);
}
