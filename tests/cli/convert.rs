use ninefold::Rules;

use crate::harness::*;

#[test]
fn canonical_forms_are_those_of_a_brute_force_search() {
    let known = include_str!("../data/minlex.csv");
    assert!(column(known, "puzzle").len() > 1);
    assert_eq!(
        pipe("convert --canonical", lines(column(known, "puzzle"))).exits(0),
        lines(column(known, "canonical"))
    );
}

#[test]
fn canonical_transforms_the_whole_record() {
    let out = pipe(
        "convert --canonical",
        format!("id,p,s\n7,{},\"{SOLUTION}\"\n", PUZZLE.replace('.', "0")),
    )
    .exits(0);
    let [id, puzzle, solution] = &table(&out)[1][..] else { panic!("{out}") };
    assert_eq!(
        (id.as_str(), puzzle.replace('0', ".") + "\n"),
        ("7", pipe("convert --canonical", PUZZLE).exits(0))
    );
    assert!(Rules::CLASSIC.accepts(&grid(puzzle), &grid(solution)) && !puzzle.contains('.'));
}

#[test]
fn only_malformed_records_fail() {
    assert_eq!(
        pipe("convert", lines([CONFLICT, UNSOLVABLE])).exits(0),
        lines([CONFLICT, UNSOLVABLE])
    );
    assert_eq!(
        pipe("convert --to golf", lines([PUZZLE, "junk"])).exits(1),
        lines(["2", PUZZLE, "invalid"])
    );
}

#[test]
fn pairs_keep_the_spelling_and_the_stored_solution() {
    let spelled = PUZZLE.replace('.', "_");
    assert_eq!(
        pipe("convert --to pairs", format!("a,b\n{SOLUTION},{spelled}\n")).exits(0),
        format!("{spelled},{SOLUTION}\n")
    );
    assert_eq!(
        pipe("convert --to pairs --blank 0", &spelled).exits(0),
        lines([PUZZLE.replace('.', "0")])
    );
}
