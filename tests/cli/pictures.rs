//! Pages. scripts/test-pictures looks at them in a browser.

use std::collections::BTreeSet;
use std::io::Read;

use crate::harness::*;

const FAULTY: &str = include_str!("../../datasets/faulty.csv");

/// The side of a cell in a drawing.
const CELL: usize = 30;

/// Each piece of a text that stands between these two.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

fn drawings(page: &str) -> Vec<&str> {
    between(page, "<svg class=\"grid\"", "</svg>")
}

/// The characters of one class in a drawing, each with the index of its cell.
fn glyphs(drawing: &str, class: &str, size: usize) -> Vec<(usize, char)> {
    let Some(text) = between(drawing, &format!("<text class=\"{class}\""), "</text>").pop() else {
        return Vec::new();
    };
    let lines = |name| {
        between(text, name, "\"")[0].split(' ').map(|at| at.parse::<usize>().unwrap() / CELL)
    };
    let cells = lines("x=\"").zip(lines("y=\"")).map(|(column, row)| row * size + column);
    cells.zip(text.split('>').nth(1).unwrap().chars()).collect()
}

/// The digits of some classes in a drawing, as a line.
fn spelled(drawing: &str, classes: &[&str], size: usize) -> String {
    let mut cells = vec!['.'; size * size];
    for (cell, digit) in classes.iter().flat_map(|class| glyphs(drawing, class, size)) {
        cells[cell] = digit;
    }
    cells.into_iter().collect()
}

/// The cells of a 9x9 drawing that have a mark of this class.
fn marked(drawing: &str, class: &str) -> BTreeSet<usize> {
    let paths = between(drawing, &format!("<path class=\"{class}\" d=\""), "\"").concat();
    let cell = |start: &str| {
        let mut numbers =
            start.split([' ', 'h', 'm']).map(|at| at.parse::<usize>().unwrap() / CELL);
        numbers.next().unwrap() + 9 * numbers.next().unwrap()
    };
    paths.split('M').skip(1).map(cell).collect()
}

#[test]
fn puzzles_and_then_solutions_are_drawn_as_they_are_at_every_shape() {
    for (size, flags) in [(4, "--size 4"), (6, "--box 3x2"), (9, ""), (12, "--size 12 --clues 120")]
    {
        let generate = format!("generate -n 2 --seed 1 {flags} --to");
        let csv = pipe(&format!("{generate} csv"), "").exits(0);
        let page = pipe(&format!("{generate} html"), "").exits(0);
        let (puzzles, solutions) = page.split_once("<h1>Solutions</h1>").unwrap();
        let drawn = |part, classes: &[&str]| -> Vec<String> {
            drawings(part).iter().map(|drawing| spelled(drawing, classes, size)).collect()
        };
        assert_eq!(drawn(puzzles, &["clues", "filled"]), column(&csv, "puzzle"));
        assert_eq!(drawn(solutions, &["clues"]), column(&csv, "puzzle"));
        assert_eq!(drawn(solutions, &["clues", "filled"]), column(&csv, "solution"));
        assert_eq!(
            between(&page, "<h2>", "<"),
            ["Puzzle 1", "Puzzle 2", "Solution 1", "Solution 2"]
        );
    }
}

#[test]
fn boxes_symbols_and_rules_are_those_of_the_run() {
    let page = pipe("generate --seed 1 --box 3x2 --write-symbols abcdef --to html", "").exits(0);
    let heavy = between(&page, "<path class=\"boxes\" d=\"", "\"")[0];
    assert_eq!(heavy, "M0 0h180M0 0v180M60 0v180M0 90h180M120 0v180M0 180h180M180 0v180");
    assert!(
        spelled(drawings(&page)[1], &["clues", "filled"], 6).chars().all(|it| it.is_lowercase())
    );

    let page = pipe("convert --to html --rules diagonal,windoku,anti-king", PUZZLE).exits(0);
    assert_eq!(marked(&page, "windows"), [10, 14, 46, 50].into());
    assert!(page.contains("<path class=\"diagonals\"") && page.contains("<b>anti-king</b>"));
    assert!(!pipe("convert --to html", PUZZLE).exits(0).contains("<path class=\"diagonals\""));
}

#[test]
fn every_command_that_writes_records_writes_a_page_under_its_name() {
    let folder = Folder::new().with("in", lines(easy(3)));
    for (args, grids) in [
        ("convert in -o", 3),
        ("select in -n 2 --seed 1 -o", 2),
        ("dedup in -o", 3),
        ("augment in --copies 2 --seed 1 -o", 6),
        ("minimize in --seed 1 -o", 3),
        ("rate in -o", 3),
        ("count in -o", 3),
        ("solve in -o", 3),
        ("explain in --steps 2 -o", 9),
        ("check in --keep", 3),
        ("check in --annotate", 3),
    ] {
        folder.run(&format!("{args} out.HTM")).exits(0);
        assert_eq!(drawings(&folder.read("out.HTM")).len(), grids, "{args}");
    }
    folder.run("split in --into a.html=1 --into b.html=1").exits(0);
    assert_eq!(drawings(&(folder.read("a.html") + &folder.read("b.html"))).len(), 3);

    folder.run("convert in -o out.html.gz").exits(0);
    let (packed, mut page) = (std::fs::read(folder.path("out.html.gz")).unwrap(), String::new());
    flate2::read::MultiGzDecoder::new(&packed[..]).read_to_string(&mut page).unwrap();
    assert_eq!(page, folder.run("convert in --to html").exits(0));
    pipe("solve", page).says("HTML").exits(2);
}

#[test]
fn an_empty_input_gives_a_whole_page() {
    for command in ["convert", "select", "solve", "explain"] {
        let page = pipe(&format!("{command} --to html"), "").exits(0);
        assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"), "{command}");
    }
    assert!(pipe("check --to html", "").exits(1).contains("headline bad"));
}

#[test]
fn failed_records_keep_their_number_and_say_why() {
    let input = lines([PUZZLE, CONFLICT, UNSOLVABLE, &PUZZLE[1..], MULTIPLE]);
    let page = pipe("solve --all --limit 2 --to html", input).exits(1);
    assert_eq!(
        between(&page, "<h2>Puzzle ", "<"),
        ["1", "2", "3", "4", "5, solution 1", "5, solution 2"]
    );
    assert_eq!(
        between(&page, "<p class=\"status\">", "<"),
        [
            "no solution: 7 appears twice in row 2: r2c1 and r2c2",
            "no solution",
            "malformed: expected 81 cells, found 80"
        ]
    );
    assert_eq!(spelled(drawings(&page)[0], &["clues"], 9), PUZZLE);
    assert_eq!(spelled(drawings(&page)[0], &["clues", "filled"], 9), SOLUTION);
}

#[test]
fn a_wrong_stored_solution_does_not_pass_for_an_answer() {
    let wrong = format!("8{}", &SOLUTION[1..]);
    let input = format!("puzzle,solution\n{PUZZLE},\n{PUZZLE},{SOLUTION}\n{PUZZLE},{wrong}\n");
    let page = pipe("convert --to html", input).exits(0);
    assert_eq!(between(&page, "<h2>Solution ", "<"), ["2", "3"]);
    assert_eq!(between(&page, "<p class=\"status\">", "<"), ["wrong: see the framed cells"]);
    assert_eq!(marked(&page, "fault"), [0, 1, 72].into());
}

#[test]
fn captions_hold_short_fields_and_results_as_text() {
    let long = "long ".repeat(20);
    let csv = format!("<b>,puzzle,story\n<i>&\u{202e},{PUZZLE},{long}\n");
    let json = format!(r#"{{"<b>":"<i>&\u202e","puzzle":"{PUZZLE}","story":"{long}","no":null}}"#);
    for input in [csv, json] {
        assert_eq!(
            between(&pipe("count --to html", input).exits(0), "<span>", "</span>"),
            ["<i>&lt;b&gt;</i> <bdi>&lt;i&gt;&amp;\u{fffd}</bdi>", "<i>solutions</i> 1"]
        );
    }
    let small = "1.3..4.22.4..3.1,1234341221434321\n";
    assert!(!pipe("convert --to html", small).exits(0).contains("class=\"fields\""));
}

#[test]
fn each_step_is_drawn_with_the_candidates_that_it_speaks_of() {
    let puzzle = pipe("select --technique forcing-chain", lines(some(40))).exits(0);
    let puzzle = puzzle.lines().next().unwrap();
    let json: serde_json::Value = pipe("explain --to jsonl", puzzle).exits(0).parse().unwrap();
    let (steps, page) =
        (json["steps"].as_array().unwrap(), pipe("explain --to html", puzzle).exits(0));
    assert_eq!(drawings(&page).len(), 1 + steps.len());
    let (mut digits, mut removed) = (puzzle.replace('0', ".").into_bytes(), Vec::new());
    for (step, drawing) in steps.iter().zip(&drawings(&page)[1..]) {
        let listed = |key: &str| -> Vec<(usize, char)> {
            let all: Vec<[u8; 3]> = serde_json::from_value(step[key].clone()).unwrap();
            let candidate = |[row, column, digit]: [u8; 3]| {
                (usize::from(9 * row + column - 10), char::from(b'0' + digit))
            };
            all.into_iter().map(candidate).collect()
        };
        assert_eq!(spelled(drawing, &["clues", "filled"], 9).as_bytes(), digits);
        let shown = glyphs(drawing, "candidates", 9);
        assert!(listed("remove").iter().all(|candidate| shown.contains(candidate)));
        assert!(!removed.iter().any(|candidate| shown.contains(candidate)));
        assert_eq!(glyphs(drawing, "candidates inverse", 9), listed("place"));
        assert_eq!(marked(drawing, "removed"), listed("remove").iter().map(|it| it.0).collect());
        let marks =
            ["class=\"pattern\"", "class=\"assumed\""].map(|it| drawing.matches(it).count());
        assert_eq!(marks[0] + marks[1], listed("pattern").len());
        if step["technique"] == "forcing chain" {
            let links = 1 + step["text"].as_str().unwrap().matches("->").count();
            assert_eq!((marks[1], drawing.matches("class=\"link").count()), (1, links));
        }
        listed("place").into_iter().for_each(|(cell, digit)| digits[cell] = digit as u8);
        removed.extend(listed("remove"));
    }
}

#[test]
fn steps_are_drawn_in_the_digits_of_their_text() {
    let explain = "explain --steps 3 --to html";
    let page = pipe(explain, PUZZLE).exits(0);
    assert_eq!(spelled(drawings(&page)[1], &["clues"], 9), PUZZLE);
    let letter = |cell: u8| char::from(if cell == b'.' { cell } else { cell - b'1' + b'A' });
    assert_eq!(pipe(explain, PUZZLE.bytes().map(letter).collect::<String>()).exits(0), page);
}

#[test]
fn pencilmarks_are_drawn_as_candidates() {
    let cell = |digit: char| "123456789".replace(|other| other != digit && other != '9', ".");
    let page = pipe("count --to html", SOLUTION.chars().map(cell).collect::<String>()).exits(0);
    assert_eq!(glyphs(&page, "candidates", 9)[..3], [(0, '9'), (1, '8'), (1, '9')]);
    assert!(glyphs(&page, "clues", 9).is_empty());
}

#[test]
fn threads_and_chunks_change_nothing() {
    let folder = Folder::new().with("in", FAULTY);
    for args in ["convert", "solve --all --limit 3", "explain --steps 2", "check"] {
        let page = |flags| folder.run(&format!("{args} in --to html {flags}")).exits(1);
        assert!(drawings(&page("-j1")).len() >= 5);
        assert_eq!(page("-j1"), page("-j3 --chunk-size 200"), "{args}");
    }
}

#[test]
fn too_many_grids_leave_no_page_and_the_advice_works() {
    let pairs = |count| format!("{PUZZLE},{SOLUTION}\n").repeat(count);
    let folder = Folder::new().with("in", pairs(2501)).with("old.html", "old");
    for args in ["convert in", "select in", "generate -n 2501", "generate -n 999999999999"] {
        assert_eq!(folder.run(&format!("{args} --to html")).says("select -n 2500 ").exits(2), "");
        folder.run(&format!("{args} -o old.html")).says("5,000 grids").exits(2);
    }
    assert_eq!((folder.read("old.html"), folder.names().len()), ("old".into(), 2));
    assert_eq!(drawings(&folder.run("select in -n 2500 --to html").exits(0)).len(), 5000);
    pipe("explain --to html", lines(easy(200))).says("select -n 20 ").exits(2);
    pipe("solve --all --limit 0 --to html", MULTIPLE).says("--limit").exits(2);
}

#[test]
fn what_cannot_be_a_page_is_refused() {
    let folder = Folder::new().with("in", format!("puzzle,reply\n{PUZZLE},{SOLUTION}\n"));
    let score = "score in --prediction-column reply";
    let flags =
        ["solve in -o ", "solve in --stats ", "split in --into a=1 --into ", "bench in -o "];
    let of_check =
        ["-o", "--report", "--annotate", "--keep"].map(|flag| format!("check in {flag} "));
    let of_score = ["-o", "--annotate"].map(|flag| format!("{score} {flag} "));
    let flags = flags.map(String::from).into_iter().chain(of_check).chain(of_score);
    for (flag, name) in flags.zip(["x.pdf", "x.SVG", "x.png.gz"].iter().cycle()) {
        let share = if flag.starts_with("split") { "=1" } else { "" };
        folder.run(&format!("{flag}{name}{share}")).says(".html").exits(2);
    }
    for (args, words) in [
        ("solve in --shard 1/2 --to html", "cannot be joined"),
        ("check in --shard 1/2 -o x.html", "cannot be joined"),
        ("solve in --to csv -o x.html", "--to says csv"),
        ("solve in --stats x.html", "only text"),
        ("check in --report x.html", "-o report.html"),
        (&format!("{score} --json -o x.html"), "--json"),
    ] {
        folder.run(args).says(words).exits(2);
    }
    assert_eq!(folder.names(), ["in"]);
}

#[test]
fn the_report_of_check_frames_the_cells_to_blame() {
    let folder = Folder::new();
    let two_ways = SOLUTION.replace(['1', '2'], ".");
    let spare = format!("9{}", &PUZZLE[1..]);
    let changed = SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    let rows = [
        &format!("{CONFLICT},"),
        &format!("{two_ways},{SOLUTION}"),
        &format!("{spare},{SOLUTION}"),
    ];
    let input =
        format!("puzzle,solution\n{}{}", lines(rows), format!("{PUZZLE},{changed}\n").repeat(19));
    folder.pipe("check --minimal --expect 1 -o report.html", input).exits(1);
    let page = folder.read("report.html");
    let faults: Vec<_> = drawings(&page).iter().map(|drawing| marked(drawing, "fault")).collect();
    let cells =
        |text: &str, of: &[char]| text.match_indices(of).map(|it| it.0).collect::<BTreeSet<_>>();
    assert_eq!(faults.len(), 20);
    assert_eq!(faults[0], [9, 10].into());
    assert!(faults[1].len() >= 4 && faults[1].is_subset(&cells(&two_ways, &['.'])));
    assert_eq!(faults[2], [0].into());
    assert_eq!(faults[3], cells(PUZZLE, &['1', '2']));
    for words in
        ["22 records, 22 bad", "2 more bad records", "--expect", "&lt;stdin&gt;:2: 7 appears"]
    {
        assert!(page.contains(words), "{words}");
    }
    let clean = pipe("check --to html", PUZZLE).exits(0);
    assert!(clean.contains("Not checked: stored solutions") && !clean.contains("headline bad"));
}

#[test]
fn the_report_of_score_has_the_figures_of_its_table() {
    let input =
        format!("puzzle,reply,set\n{PUZZLE},{SOLUTION},a\n{PUZZLE},{PUZZLE},a\n{PUZZLE},no,b\n");
    let score = "score --column puzzle --prediction-column reply --by set";
    let (table, page) =
        (pipe(score, &input).exits(0), pipe(&format!("{score} --to html"), &input).exits(0));
    let rows = between(&page, "<tr><th scope=\"row\">", "</tr>");
    let figures = |row: &&str| between(row, "<td>", "</td>").join(" ");
    let printed =
        table.lines().skip(1).map(|line| Vec::from_iter(line.split_whitespace().skip(1)).join(" "));
    assert_eq!(Vec::from_iter(rows[rows.len() - 3..].iter().map(figures)), Vec::from_iter(printed));
    assert!(page.contains("1 of 3 puzzles solved") && rows[rows.len() - 3].contains("width:50.0%"));
}
