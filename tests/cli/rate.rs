use serde_json::{Value, json};

use crate::harness::*;

const RATINGS: &str = include_str!("../data/ratings.csv");

#[test]
fn the_ratings_are_sudoku_explainers_on_any_number_of_threads() {
    let puzzles = lines(column(RATINGS, "puzzle"));
    let out = pipe("rate --opening -j1", &puzzles).exits(0);
    assert_eq!(table(&out)[0], ["puzzle", "rating", "grade", "technique", "ep", "ed", "status"]);
    for [ours, theirs] in [["rating", "er"], ["ep", "ep"], ["ed", "ed"]] {
        assert_eq!(column(&out, ours), column(RATINGS, theirs));
    }
    assert_eq!(pipe("rate --opening -j3 --chunk-size 900", &puzzles).exits(0), out);
    assert_eq!(pipe("rate --to lines", &puzzles).exits(0), lines(column(RATINGS, "er")));
}

#[test]
fn a_bad_record_keeps_its_place_and_gets_no_rating() {
    let input = lines([PUZZLE, MULTIPLE, &PUZZLE[1..], CONFLICT, UNSOLVABLE, NESTED]);
    let out = pipe("rate", &input).exits(1);
    let statuses = ["ok", "multiple", "malformed", "conflict", "no_solution", "ok"];
    assert_eq!(column(&out, "status"), statuses);
    assert_eq!(column(&out, "rating")[1..], [""; 5]);
    assert_eq!(column(&out, "grade")[1..], ["", "", "", "", "extreme"]);
    assert_eq!(column(&out, "technique")[5], "nested chains");
    let alone = pipe("rate --to lines", &input).exits(1);
    assert!(
        alone.ends_with("multiple solutions\ninvalid\nno solution\nno solution\n\n"),
        "{alone}"
    );
}

#[test]
fn in_json_a_rating_is_a_number_or_null() {
    let input = lines([SOLUTION, NESTED].map(|puzzle| json!({ "id": 1, "puzzle": puzzle })));
    let out = pipe("rate", input).exits(0);
    let rows: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&rows[0]["rating"], &rows[1]["rating"]], [&json!(0.0), &Value::Null]);
    assert_eq!(rows[1]["id"], 1);
}

#[test]
fn a_difficulty_keeps_exactly_the_records_within_it() {
    let folder = Folder::new().with("in", RATINGS.to_owned() + MULTIPLE + ",1,1,1\n");
    let ratings = column(RATINGS, "er");
    for (difficulty, range) in
        [("hard", 2.6..=4.4), ("easy,medium", 0.0..=2.5), ("4.2-7.1", 4.2..=7.1)]
    {
        let out = folder.run(&format!("rate in --difficulty {difficulty} --stats s")).exits(1);
        let within =
            ratings.iter().filter(|rating| range.contains(&rating.parse::<f64>().unwrap()));
        let within: Vec<String> = within.cloned().collect();
        assert_eq!(column(&out, "rating"), within);
        assert_eq!(folder.json("s")["left_out"], ratings.len() + 1 - within.len());
    }
    pipe("rate --difficulty tough", PUZZLE).says("easy, medium").exits(2);
}

#[test]
fn the_summary_and_the_statistics_count_the_grades() {
    let folder = Folder::new().with("in", lines([SOLUTION, SOLUTION, NESTED]));
    folder.run("rate in --stats s").says("\neasy                 2   66.67%  ####").exits(0);
    let grades = json!({ "easy": 2, "medium": 0, "hard": 0, "expert": 0, "extreme": 1 });
    assert_eq!(folder.json("s")["grades"], grades);
}

/// It needs one step of dynamic chains (+), and rates 9.6.
const LEVEL_ONE: &str =
    "..8.......6.4....7......53.74...6.9128....3.6...1......72........9.4...56..9...7.";

#[test]
fn nested_chains_are_followed_when_asked_for_or_demanded() {
    let folder = Folder::new().with("in", lines([PUZZLE, LEVEL_ONE, MULTIPLE]));
    let plain = folder.run("rate in --stats s").says("1 needs --nested").exits(1);
    assert_eq!(column(&plain, "rating")[1], "");
    assert_eq!(folder.json("s")["need_nested"], 1);

    let nested = folder.run("rate in --nested -j3 --stats s").exits(1);
    assert_eq!(table(&nested)[2], [LEVEL_ONE, "9.6", "extreme", "dynamic chains (+)", "ok"]);
    assert_eq!([&table(&nested)[1], &table(&nested)[3]], [&table(&plain)[1], &table(&plain)[3]]);
    assert_eq!(folder.json("s")["need_nested"], 0);

    for (demand, kept) in [
        ("--difficulty 9.1-11.9", &["9.6"][..]),
        ("--difficulty 12-", &[]),
        ("--difficulty 9-", &[""]),
        ("--technique dynamic-chains+", &["9.6"]),
    ] {
        let out = folder.run(&format!("rate in {demand}")).exits(1);
        assert_eq!(column(&out, "rating"), kept, "{demand}");
    }
    let transcript = folder.run("explain in --nested").exits(1);
    assert!(transcript.contains("dynamic chains (+) (9.6): ") && transcript.contains("Rating 9.6"));
}
