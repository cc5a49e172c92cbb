use serde_json::{Value, json};

use crate::common::{peer_solutions, solution};
use crate::harness::*;

fn scored(folder: &Folder, args: &str, code: i32) -> Value {
    serde_json::from_str(&folder.run(&format!("score {args} --json")).exits(code)).unwrap()
}

#[test]
fn wordy_and_empty_answers_keep_their_place_in_any_format() {
    let puzzles = some(5);
    let solutions: Vec<String> =
        puzzles.iter().map(|puzzle| solution(puzzle).to_string()).collect();
    let said = [
        "I cannot solve this".into(),
        String::new(),
        format!("From {} I get <answer>{}</answer>.", puzzles[2], solutions[2]),
        puzzles[3].to_string(),
        solutions[4].clone(),
    ];
    let beside = puzzles.iter().zip(&said);
    let folder = Folder::new()
        .with("in", lines(&puzzles))
        .with("lines", lines(&said))
        .with("list", json!(said).to_string())
        .with("column", format!("reply\n{}", lines(said.iter().map(|said| format!("{said:?}")))))
        .with("keys", lines(said.iter().map(|said| json!({ "id": 1, "reply": said }))))
        .with(
            "both",
            lines(beside.map(|(puzzle, said)| json!({ "q": puzzle.to_string(), "reply": said }))),
        );
    let blanks: Vec<usize> = puzzles.iter().map(|puzzle| 81 - puzzle.clues()).collect();
    let expected = json!({
        "records": 5, "solved": 2, "unreadable": 2, "skipped": 0, "accuracy": 0.4,
        "cell_accuracy": (243 - blanks[3]) as f64 / 405.0,
        "blank_accuracy": (blanks[2] + blanks[4]) as f64 / blanks.iter().sum::<usize>() as f64,
        "groups": {},
    });
    for args in [
        "in --predictions lines",
        "in --predictions lines -j3 --chunk-size 90",
        "in --predictions list",
        "in --predictions column --prediction-column reply",
        "in --predictions keys --prediction-column reply",
        "both --prediction-column reply",
    ] {
        let mut reread: Value = serde_json::from_str(&expected.to_string()).unwrap();
        reread["prediction_column"] = json!(args.ends_with("reply").then_some("reply"));
        assert_eq!(scored(&folder, args, 0), reread, "{args}");
    }
}

#[test]
fn any_completion_is_right_and_a_wrong_grid_is_compared_with_the_smallest() {
    let all = peer_solutions(&grid(MULTIPLE), 20_000);
    let mut wrong = all[0].to_string();
    wrong.replace_range(1..2, "2");
    let rows = lines([all[500].to_string(), wrong].map(|said| format!("{MULTIPLE},{said}")));
    let folder = Folder::new().with("in", format!("puzzle,guess\n{rows}"));
    let score = scored(&folder, "in --prediction-column guess", 0);
    assert_eq!([&score["solved"], &score["blank_accuracy"]], [&json!(1), &json!(1.0)]);
    assert!((score["cell_accuracy"].as_f64().unwrap() - 161.0 / 162.0).abs() < 1e-9);
}

#[test]
fn bad_records_do_not_count_towards_their_groups_accuracy() {
    let rows = [(PUZZLE, "10"), (UNSOLVABLE, "10"), (&PUZZLE[1..], "9"), (PUZZLE, "")];
    let csv = lines(rows.map(|(puzzle, level)| format!("{puzzle},\"{level}\"")));
    let json = rows.map(|(puzzle, level)| json!({ "puzzle": puzzle, "about": { "level": level } }));
    let folder = Folder::new()
        .with("csv", format!("puzzle,level\n{csv}"))
        .with("json", lines(json))
        .with("said", lines([SOLUTION; 4]));
    for args in ["csv --by level", "csv --by 2", "json --by about.level"] {
        let score = scored(&folder, &format!("{args} --predictions said"), 1);
        assert_eq!([&score["skipped"], &score["accuracy"]], [&json!(2), &json!(1.0)]);
        let groups = score["groups"].as_object().unwrap();
        assert_eq!(groups.keys().collect::<Vec<_>>(), ["9", "10", ""]);
        assert_eq!([&groups["10"]["records"], &groups["9"]["accuracy"]], [&json!(2), &Value::Null]);
    }
    let table = folder.run("score csv --predictions said --by level").exits(1);
    assert!(table.lines().last().unwrap().ends_with("2  100.00%  100.00%  100.00%"), "{table}");
    folder.run("score csv --predictions said --by lvl").says("has puzzle, level").exits(2);
}

#[test]
fn predictions_must_be_named_and_as_many_as_the_records() {
    let folder = Folder::new().with("in", lines([PUZZLE; 3])).with("said", lines([SOLUTION; 2]));
    folder.run("score in").says("--predictions").exits(2);
    assert_eq!(folder.run("score in --predictions said").says("2 predictions for 3").exits(2), "");
    folder.run("score in --predictions said -o said").refuses("same file");
    assert_eq!(folder.read("said"), lines([SOLUTION; 2]));
}

#[test]
fn a_model_that_never_gives_a_grid_scores_nothing() {
    let folder = Folder::new()
        .with("in", lines([PUZZLE; 2]))
        .with("lines", "No idea\nSorry, no\n")
        .with("csv", "id;reply\n1;No idea\n2;\n")
        .with("json", lines([json!({ "reply": "No idea" }), json!({ "reply": null })]));
    for file in ["lines", "csv --prediction-column reply", "json --prediction-column reply"] {
        let score = scored(&folder, &format!("in --predictions {file}"), 0);
        assert_eq!([&score["unreadable"], &score["cell_accuracy"]], [&json!(2), &json!(0.0)]);
    }
}

#[test]
fn marks_around_an_answer_do_not_hide_it() {
    let said = ["**Answer: S**", "It is **S**.", "__S__", "S?", "Not P, but *S*...", "Sure, S"];
    let said =
        said.map(|text| text.replace("Sure", "sure").replace('S', SOLUTION).replace('P', PUZZLE));
    let folder = Folder::new().with("in", lines([PUZZLE; 6])).with("said", lines(said));
    assert_eq!(scored(&folder, "in --predictions said", 0)["solved"], 6);
}

#[test]
fn the_right_solution_beside_the_predictions_is_not_scored_for_them() {
    let other = solution(&some(1)[0]);
    let folder = Folder::new()
        .with("in", PUZZLE)
        .with("named", format!("puzzle,solution,reply\n{PUZZLE},{SOLUTION},no idea\n"))
        .with("two", format!("puzzle,solution,model\n{PUZZLE},{SOLUTION},{other}\n"))
        .with("none", format!("puzzle,model\n{PUZZLE},no idea\n"));
    assert_eq!(scored(&folder, "in --predictions named", 0)["unreadable"], 1);
    folder.run("score in --predictions named").says("predictions from \"reply\" of named").exits(0);
    let folder =
        folder.with("mute", format!("puzzle,output,expected\n{PUZZLE},no idea,{SOLUTION}\n"));
    for file in ["two", "none", "mute"] {
        folder.run(&format!("score in --predictions {file}")).says("--prediction-column").exits(2);
    }
}

/// Four records with ids, the last malformed.
fn keyed() -> Folder {
    Folder::new()
        .with("in", format!("id,puzzle\n1,{PUZZLE}\n2,{PUZZLE}\n3,{PUZZLE}\n4,{}\n", &PUZZLE[1..]))
}

fn attempts(rows: &[(u32, &str)]) -> String {
    lines(rows.iter().map(|(id, text)| format!(r#"{{"id":{id},"response":"{text}"}}"#)))
}

#[test]
fn attempts_are_paired_by_key_and_averaged() {
    let wrong = format!("1{}", &SOLUTION[1..]);
    let rows =
        [(2, &*wrong), (1, "no idea"), (4, SOLUTION), (1, SOLUTION), (2, "no idea"), (1, &wrong)];
    let folder = keyed().with("tries", attempts(&rows));
    folder.run("score in --predictions tries --key id --json -o s --annotate each").exits(1);
    let scores = folder.json("s");
    let counts = ["records", "solved", "unreadable", "skipped", "attempts"];
    assert_eq!(counts.map(|key| scores[key].clone()), [4, 1, 1, 1, 5]);
    let cells = (161.0 / 3.0 + 80.0 / 2.0) / 243.0;
    for (key, share) in
        [("accuracy", 1.0 / 9.0), ("any_solved", 1.0 / 3.0), ("cell_accuracy", cells)]
    {
        assert!((scores[key].as_f64().unwrap() - share).abs() < 1e-12, "{key}");
    }
    let each = folder.read("each");
    assert_eq!(column(&each, "outcome"), ["solved", "wrong", "unreadable", "skipped"]);
    assert_eq!(column(&each, "cells_right"), ["81", "80", "0", ""]);
    assert_eq!(column(&each, "blanks_right"), ["64", "63", "0", ""]);
}

#[test]
fn a_key_without_exactly_one_record_stops_the_run_and_writes_nothing() {
    let folder = keyed()
        .with("stray", attempts(&[(1, SOLUTION), (7, SOLUTION)]))
        .with("good", attempts(&[(1, SOLUTION)]))
        .with("twice", format!("id,puzzle\n1,{PUZZLE}\n1,{PUZZLE}\n"));
    let before = folder.names();
    for (args, cause) in [
        ("in --predictions stray --key id", "stray:2: no record has the key \"7\""),
        ("twice --predictions good --key id", "twice:3: an earlier record also has the key \"1\""),
        ("in --predictions good --key puzzle", "good: --key names \"puzzle\""),
        ("in --predictions good --key response", "in: --key names \"response\""),
        ("in --prediction-column 2 --key id", "needs --predictions"),
        ("in --predictions good", "pair them with --key"),
    ] {
        folder.run(&format!("score {args} --annotate each -o table")).says(cause).exits(2);
        assert_eq!(folder.names(), before);
    }
}

#[test]
fn skipping_text_drops_no_attempt() {
    let folder = Folder::new()
        .with("in", format!("id,puzzle\n1,{PUZZLE}\n"))
        .with("jsonl", attempts(&[(1, SOLUTION), (1, "no idea")]))
        .with("csv", format!("id,prediction\n1,{SOLUTION}\n1,no idea\n"));
    for file in ["jsonl", "csv"] {
        let scores = scored(&folder, &format!("in --predictions {file} --key id --skip-text"), 0);
        assert_eq!(scores["accuracy"], 0.5, "{file}");
    }
}

#[test]
fn a_header_alone_holds_no_predictions() {
    let folder = Folder::new()
        .with("in", format!("id,puzzle\n1,{PUZZLE}\n"))
        .with("none", "id,prediction\n");
    folder.run("score in --predictions none").says("holds 0 predictions").exits(2);
    assert_eq!(scored(&folder, "in --predictions none --key id", 0)["unreadable"], 1);
}

#[test]
fn labels_are_cut_only_while_they_differ() {
    let table = |labels: [&str; 2]| {
        let rows = lines(labels.map(|label| format!("{label},{PUZZLE},{SOLUTION}")));
        pipe("score --prediction-column reply --by model", format!("model,puzzle,reply\n{rows}"))
            .exits(0)
    };
    assert!(table(["a-model-with-a-long-name", "b"]).contains("\na-model-with-~ "));
    let alike = ["a-model-with-a-long-name-7b", "a-model-with-a-long-name-70b"];
    assert!(alike.iter().all(|label| table(alike).contains(label)));
}

/// Whatever the two columns are called, and however few of the model's answers are grids, a wrong
/// answer scores nothing, or the run stops.
#[test]
fn a_score_never_flatters() {
    let mut rng = fastrand::Rng::with_seed(1);
    let puzzles = some(6);
    let right: Vec<String> = puzzles.iter().map(|puzzle| solution(puzzle).to_string()).collect();
    let folder = Folder::new().with("in", lines(&puzzles));
    let mut graded = 0;
    for _ in 0..60 {
        let own = ["predict", "y_pred", "Response", "generated_text", "raw_completion", "mine"];
        let own = own[rng.usize(..own.len())];
        let theirs = ["label", "output", "answer", "solution", "truth"][rng.usize(..5)];
        let grids = rng.usize(usize::from(own == "mine")..=6);
        let said = |at: usize| if at < grids { right[(at + 1) % 6].as_str() } else { "no idea" };
        let mut columns = [("prompt", 0), (own, 1), (theirs, 2)];
        rng.shuffle(&mut columns);
        let value = |at: usize, kind: usize| {
            [format!("Solve {}", puzzles[at]), said(at).into(), right[at].clone()][kind].clone()
        };
        let row = |at: usize| columns.map(|(name, kind)| (name.to_owned(), value(at, kind)));
        let text = match rng.bool() {
            true => lines((0..6).map(|at| Value::from_iter(row(at)))),
            false => {
                let rows = (0..6).map(|at| row(at).map(|(_, value)| value).join(","));
                format!("{}\n{}", columns.map(|(name, _)| name).join(","), lines(rows))
            }
        };
        let ran = folder.pipe("score in --predictions - --json", &text);
        if ran.err.contains("could be the prediction") {
            ran.says(own).says(theirs).exits(2);
        } else {
            let score: Value = serde_json::from_str(&ran.exits(0)).unwrap();
            assert_eq!(
                [&score["solved"], &score["prediction_column"]],
                [&json!(0), &json!(own)],
                "{text}"
            );
            graded += 1;
        }
    }
    assert!(graded >= 20, "{graded}");
}

#[test]
fn a_column_with_a_solutions_name_is_graded_with_a_warning() {
    let folder = Folder::new()
        .with("in", PUZZLE)
        .with("solved", format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n"))
        .with("single", format!("prediction\nWell, it is {SOLUTION}\n"));
    folder.run("score -q in --predictions solved").says("\"solution\" is scored").exits(0);
    folder.run("score -q in --predictions solved --prediction-column solution").ends_silently();
    assert_eq!(scored(&folder, "in --predictions single", 0)["solved"], 1);
}

#[test]
fn markup_around_an_answers_cells_is_layout() {
    let cells: Vec<String> = SOLUTION.chars().map(String::from).collect();
    let rows = |row: &dyn Fn(usize, &[String]) -> String| {
        lines(cells.chunks(9).zip(1..).map(|(cells, number)| row(number, cells)))
    };
    let numbers: Vec<Vec<u8>> = grid(SOLUTION).values().chunks(9).map(<[u8]>::to_vec).collect();
    let heading = format!("| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n{}|\n", "|---".repeat(10));
    let said = [
        format!(
            "$$\\begin{{array}}{{|c|c|}}\n{}\\end{{array}}$$",
            rows(&|_, cells| cells.join(" & ") + " \\\\ \\hline")
        ),
        format!("```json\n{:#}\n```", json!({ "solution": numbers })),
        rows(&|_, cells| format!("- {}", cells.join(" "))),
        rows(&|_, cells| format!("| **{}** |", cells.join("** | **"))),
        heading + &rows(&|number, cells| format!("| {number} | {} |", cells.join(" | "))),
        format!("{SOLUTION}\nThat completes {PUZZLE}"),
    ];
    let records = lines(said.iter().map(|said| json!({ "puzzle": PUZZLE, "reply": said })));
    let folder = Folder::new().with("in", records);
    assert_eq!(scored(&folder, "in --prediction-column reply", 0)["solved"], said.len());
}

#[test]
fn predictions_may_be_a_folder_of_parts() {
    let folder = keyed();
    std::fs::create_dir(folder.path("parts")).unwrap();
    let folder = folder
        .with("parts/0", attempts(&[(1, SOLUTION), (2, "no idea")]))
        .with("parts/1", "")
        .with("parts/2", attempts(&[(3, SOLUTION), (4, SOLUTION)]));
    for pairing in ["", "--key id"] {
        let ran = folder.run(&format!("score in --predictions parts --annotate - {pairing}"));
        let each = ran.says("\"response\" of parts").exits(1);
        assert_eq!(column(&each, "outcome"), ["solved", "unreadable", "solved", "skipped"]);
    }
}
