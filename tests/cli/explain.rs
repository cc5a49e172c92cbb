use serde_json::{Value, json};

use crate::harness::*;

const EXAMPLES: &str = include_str!("../data/techniques.csv");

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn steps(record: &Value) -> &[Value] {
    record["steps"].as_array().unwrap()
}

#[test]
fn the_hardest_step_has_the_rating_on_any_number_of_threads() {
    let puzzles = lines(column(EXAMPLES, "puzzle"));
    let out = pipe("explain --to jsonl -j1", &puzzles).exits(0);
    let rated = objects(&pipe("rate --to jsonl", &puzzles).exits(0));
    assert_eq!([objects(&out).len(), rated.len()], [EXAMPLES.lines().count() - 1; 2]);
    for (record, rated) in objects(&out).iter().zip(rated) {
        assert_eq!(record["rating"], rated["rating"]);
        let hardest = steps(record).iter().find(|step| step["score"] == rated["rating"]);
        let technique = hardest.map_or(json!("nested chains"), |step| step["technique"].clone());
        assert_eq!(technique, rated["technique"]);
    }
    assert_eq!(pipe("explain --to jsonl -j3 --chunk-size 300", &puzzles).exits(0), out);
}

#[test]
fn one_step_is_a_hint_and_a_bad_record_has_none() {
    let input = lines([PUZZLE, MULTIPLE, &PUZZLE[1..], SOLUTION]);
    let records = objects(&pipe("explain --to jsonl --steps 1", &input).exits(1));
    let hint = json!([{
        "technique": "hidden single", "score": 1.2, "place": [[9, 8, 1]], "remove": [], "pattern": [],
        "text": "The only place for 1 in box 9 is r9c8, so r9c8=1.",
    }]);
    let found = records.iter().map(|it| json!([it["rating"], it["steps"], it["status"]]));
    let expected = [
        json!([null, hint, "ok"]),
        json!([null, null, "multiple"]),
        json!([null, null, "malformed"]),
        json!([0.0, [], "ok"]),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn fields_pass_through_and_csv_holds_the_same_json() {
    let input = format!("id,puzzle\n7,{PUZZLE}\n8,{MULTIPLE}\n");
    let out = pipe("explain", &input).exits(1);
    assert_eq!(table(&out)[0], ["id", "puzzle", "rating", "steps", "status"]);
    let records = objects(&pipe("explain --to jsonl", &input).exits(1));
    assert_eq!(objects(&column(&out, "steps")[0]), [records[0]["steps"].clone()]);
    assert_eq!(column(&out, "steps")[1], "");
}

#[test]
fn a_transcript_has_the_puzzle_and_a_line_for_each_step() {
    let record = &objects(&pipe("explain --to jsonl", PUZZLE).exits(0))[0];
    let out = pipe("explain", lines([PUZZLE, MULTIPLE, NESTED])).says("1 needs --nested").exits(1);
    let parts: Vec<Vec<&str>> = out.split("\n\n").map(|part| part.lines().collect()).collect();
    assert_eq!(parts[0][..3], [PUZZLE, "+-------+-------+-------+", "| . . . | . . . | . . . |"]);
    assert_eq!(parts[0].len(), 14 + steps(record).len() + 1);
    for ((line, step), number) in parts[0][14..].iter().zip(steps(record)).zip(1..) {
        assert!(line.trim_start().starts_with(&format!("{number}. ")), "{line}");
        assert!(line.ends_with(step["text"].as_str().unwrap()), "{line}");
    }
    assert!(parts[0].last().unwrap().starts_with(&format!("Rating {}", record["rating"])));
    assert_eq!(parts[1].last(), Some(&"multiple solutions"));
    assert_eq!(parts[2].last(), Some(&"No rating: the next step needs nested chains."));
}

#[test]
fn steps_cannot_be_written_in_other_symbols() {
    pipe("explain --write-symbols abcdefghi", PUZZLE).refuses("digits 1 to 9");
}

#[test]
fn the_name_of_the_output_can_ask_for_data() {
    let folder = Folder::new().with("in", PUZZLE);
    for layout in ["csv", "jsonl"] {
        folder.run(&format!("explain in -o out.{layout}")).exits(0);
        let asked = folder.run(&format!("explain in --to {layout}")).exits(0);
        assert!(asked.contains("\"technique\""), "{asked}");
        assert_eq!(folder.read(&format!("out.{layout}")), asked);
    }
}

#[test]
fn an_array_has_the_order_of_filling() {
    let folder = Folder::new().with("in", lines([PUZZLE, MULTIPLE]));
    folder.run("explain in -o order.npy").exits(1);
    let bytes = std::fs::read(folder.path("order.npy")).unwrap();
    let (header, rows) = bytes.split_at(bytes.len() - 2 * 81);
    assert!(String::from_utf8_lossy(header).contains("(2, 81"));
    let mut expected = [0; 2 * 81];
    let record = &objects(&folder.run("explain in --to jsonl").exits(1))[0];
    let placed = steps(record).iter().filter_map(|step| step["place"].get(0));
    for (placed, number) in placed.zip(1..) {
        let [row, column] = [0, 1].map(|at| placed[at].as_u64().unwrap() as usize - 1);
        expected[row * 9 + column] = number;
    }
    assert_eq!(rows, expected);
    assert!(PUZZLE.bytes().zip(rows).all(|(cell, &order)| (cell == b'.') == (order > 0)));
}

#[test]
fn a_technique_keeps_the_puzzles_whose_steps_use_it() {
    let puzzles = lines(column(EXAMPLES, "puzzle"));
    let uses = |record: &&Value| {
        steps(record)
            .iter()
            .any(|it| it["technique"] == "x-wing" || it["technique"] == "naked quad")
    };
    let records = objects(&pipe("explain --to jsonl", &puzzles).exits(0));
    let expected = records.iter().filter(uses).map(|record| record["puzzle"].as_str().unwrap());
    let kept = pipe("rate --technique x-wing,naked-quad", &puzzles).says("left out").exits(0);
    let expected: Vec<&str> = expected.collect();
    assert!((2..records.len()).contains(&expected.len()), "{expected:?}");
    assert_eq!(column(&kept, "puzzle"), expected);

    let made = pipe("generate -n 3 --seed 1 --technique x-wing,naked-quad", "").exits(0);
    assert_eq!(objects(&pipe("explain --to jsonl", made).exits(0)).iter().filter(uses).count(), 3);
    pipe("rate --technique wing", PUZZLE).says("x-wing, hidden pair").exits(2);
    pipe("generate --technique x-wing --difficulty easy", "").says("no puzzle can").exits(2);
    pipe("generate --technique direct-claiming", "").says("no step ever uses").exits(2);
    let only_x_wing_is_used = "generate --technique direct-claiming,x-wing --difficulty medium";
    pipe(only_x_wing_is_used, "").says("no puzzle can").exits(2);
}

#[test]
fn pencilmarks_are_rated_and_explained_with_no_cell_filled() {
    let marks = ninefold::Pencilmarks::from(grid(PUZZLE)).to_string();
    let input = lines([marks.clone(), "123456789".repeat(81), ".".repeat(729)]);
    let records = objects(&pipe("explain --to jsonl", &input).exits(1));
    assert_eq!(records[0]["puzzle"], marks);
    assert_eq!(steps(&records[0]).iter().filter(|step| step["place"] != json!([])).count(), 81);
    let rated = pipe("rate", &input).exits(1);
    assert_eq!(column(&rated, "rating"), [&records[0]["rating"].to_string(), "", ""]);
    assert_eq!(column(&rated, "status"), ["ok", "multiple", "no_solution"]);
    let transcript = pipe("explain --steps 1", &marks).exits(0);
    assert!(transcript.contains("\n| 123456789 123456789 123456789 | "), "{transcript}");
}

#[test]
fn explained_records_read_back() {
    for layout in ["csv", "jsonl"] {
        let out = pipe(&format!("explain --to {layout}"), lines([PUZZLE; 3])).exits(0);
        assert_eq!(pipe("solve --to lines", &out).exits(0), lines([SOLUTION; 3]));
        pipe("check", &out).exits(0);
    }
}
