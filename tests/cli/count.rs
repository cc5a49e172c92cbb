use crate::harness::*;

#[test]
fn any_number_of_solutions_is_an_answer() {
    let input = lines([PUZZLE, CONFLICT, UNSOLVABLE, MULTIPLE]);
    assert_eq!(pipe("count", &input).exits(0), "1\n0\n0\n10000+\n");
    assert_eq!(pipe("count --limit 0", &input).exits(0), "1\n0\n0\n10106\n");
    assert_eq!(pipe("count --limit 1", &input).exits(0), "1+\n0\n0\n1+\n");
    assert_eq!(pipe("count --engine backtrack", lines([SOLUTION, CONFLICT])).exits(0), "1\n0\n");
}

#[test]
fn records_without_a_count_keep_their_place() {
    assert_eq!(
        pipe("count --max-guesses 5", lines([&PUZZLE[1..], MULTIPLE, SOLUTION])).exits(1),
        "invalid\ngave up\n1\n"
    );
}

#[test]
fn csv_gains_a_column() {
    let out = pipe("count", format!("quizzes;solutions\n{PUZZLE};{SOLUTION}\n")).exits(0);
    assert_eq!(out, format!("quizzes;solutions;solutions_2\n{PUZZLE};{SOLUTION};1\n"));
}
