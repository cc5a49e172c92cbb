//! Seeded properties of reading and writing, over every style of file.

use fastrand::Rng;

use super::ReadOptions;
use super::probe::{convert, probe, read};
use crate::format::Style;
use crate::format::expect::joined;
use crate::grid::Grid;

/// A way to write puzzles: what comes first, each record, what stands between, what comes last.
struct FileStyle {
    name: &'static str,
    head: &'static str,
    record: fn(&str, usize) -> String,
    between: &'static str,
    tail: &'static str,
}

fn rows(cells: &str, row: impl Fn(&str) -> String) -> Vec<String> {
    (0..9).map(|at| row(&cells[at * 9..][..9]) + "\n").collect()
}

fn banded(cells: &str, row: impl Fn(&str) -> String, border: &str) -> String {
    rows(cells, row).chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(border)
}

fn barred(row: &str, bar: &str) -> String {
    [&row[..3], &row[3..6], &row[6..]].map(|group| joined(group, " ")).join(bar)
}

fn nested(cells: &str) -> String {
    let rows: Vec<String> = (0..9)
        .map(|at| format!("[{}]", joined(&cells[at * 9..][..9].replace('.', "0"), ", ")))
        .collect();
    format!("[{}]", rows.join(",\n "))
}

const fn style(
    name: &'static str,
    head: &'static str,
    record: fn(&str, usize) -> String,
    between: &'static str,
    tail: &'static str,
) -> FileStyle {
    FileStyle { name, head, record, between, tail }
}

const STYLES: &[FileStyle] = &[
    style("lines", "", |p, _| format!("{p}\n"), "", ""),
    style(
        "titled lines",
        "My puzzles\n==========\n\n",
        |p, _| format!("{p}\n"),
        "# next\n",
        "end\n",
    ),
    style("rated lines", "", |p, n| format!("{n:04x} {}  7.{n}\n", p.replace('.', "0")), "", ""),
    style("dashed lines", "", |p, _| format!("{}\n", p.replace('.', "-")), "\n", ""),
    style("spaced lines", "", |p, _| joined(p, " ") + " \n", "", ""),
    style("csv", "id,quiz\n", |p, n| format!("{n},{p}\n"), "", ",\n"),
    style("bare csv", "", |p, n| format!("{p};{n},5;é\n"), "", ""),
    style(
        "quoted csv",
        "Report,\n\"note\",\"grid\"\n",
        |p, n| format!("\"a \"\"{n}\"\",\n{p}\", \"{p}\"\n"),
        "",
        "",
    ),
    style("markdown", "| # | puzzle |\n|---|---|\n", |p, n| format!("| {n} | {p} |\n"), "", ""),
    style("81 columns", "", |p, _| joined(&p.replace('.', "0"), ",") + "\n", "", ""),
    style("packed", "", |p, _| rows(p, str::to_owned).concat(), "", ""),
    style(
        "labelled",
        "",
        |p, n| format!("Grid {n:02}\n{}", rows(p, str::to_owned).concat()),
        "",
        "",
    ),
    style("ruled", "", |p, _| rows(p, str::to_owned).concat(), "========\n", ""),
    style("spaced", "", |p, _| rows(p, |row| joined(row, " ")).concat(), "\n", "\n"),
    style("commas", "", |p, _| rows(p, |row| joined(&row.replace('.', "_"), ",")).concat(), "", ""),
    style(
        "empty fields",
        "",
        |p, _| rows(p, |row| joined(row, ";").replace('.', "")).concat(),
        "\n",
        "",
    ),
    style(
        "banded",
        "",
        |p, _| banded(p, |row| barred(row, " | "), "------+-------+------\n"),
        "\n",
        "",
    ),
    style("airy", "", |p, _| banded(p, |row| barred(row, "   "), "\n"), "\n\n", ""),
    style(
        "boxed",
        "",
        |p, _| {
            format!(
                "┌───┐\n{}└───┘\n",
                banded(p, |row| format!("│ {} │", barred(row, " │ ")), "├───┤\n")
            )
        },
        "",
        "",
    ),
    style(
        "sdk",
        "#A author\n",
        |p, _| {
            format!(
                "[Puzzle]\n{}[State]\n{}",
                rows(p, str::to_owned).concat(),
                "123456789\n".repeat(9)
            )
        },
        "",
        "",
    ),
    style("json lines", "", |p, n| format!("{{\"id\": {n}, \"grid\": \"{p}\"}}\n"), "", ""),
    style(
        "json objects",
        "[\n",
        |p, _| format!("{{\n \"a\": [\"]\"],\n \"b\": {}\n}}", nested(p)),
        ",\n",
        "\n]\n",
    ),
    style("json arrays", "[", |p, _| nested(p), ",", "]"),
];

fn puzzles(rng: &mut Rng, count: usize) -> Vec<Grid> {
    let known: Vec<&str> = include_str!("../../datasets/minimal.txt").lines().collect();
    (0..count).map(|_| known[rng.usize(..known.len())].parse().unwrap()).collect()
}

impl FileStyle {
    fn records(&self, puzzles: &[Grid]) -> Vec<String> {
        puzzles
            .iter()
            .zip(1..)
            .map(|(puzzle, number)| (self.record)(&puzzle.to_string(), number))
            .collect()
    }

    fn file(&self, records: &[String]) -> String {
        format!("{}{}{}", self.head, records.join(self.between), self.tail)
    }
}

fn grids(text: &str) -> Vec<Option<Grid>> {
    let (found, error) = read(text.as_bytes(), 4096, &ReadOptions::default());
    assert_eq!(error, None, "{text}");
    found.into_iter().map(|record| record.2.ok().map(|grid| Grid::of_cells(&grid))).collect()
}

fn all_good(puzzles: &[Grid]) -> Vec<Option<Grid>> {
    puzzles.iter().copied().map(Some).collect()
}

#[test]
fn every_style_reads_under_every_line_end() {
    let mut rng = Rng::with_seed(1);
    for style in STYLES {
        for count in [1, 2, 3, 150] {
            let puzzles = puzzles(&mut rng, count);
            let text = style.file(&style.records(&puzzles));
            for text in [
                &text,
                &text.replace('\n', "\r\n"),
                &text.replace('\n', "\r"),
                text.trim_end(),
                &format!("\u{feff}{text}"),
            ] {
                assert_eq!(grids(text), all_good(&puzzles), "{}:\n{text}", style.name);
            }
        }
    }
}

#[test]
fn every_layout_reads_back_what_it_wrote() {
    let mut rng = Rng::with_seed(2);
    for style in STYLES.iter().filter(|style| style.name != "quoted csv") {
        let mut puzzles = puzzles(&mut rng, 5);
        let text = style.file(&style.records(&puzzles));
        for layout in super::probe::text_layouts().map(Some).chain([None]) {
            let written = String::from_utf8(convert(
                text.as_bytes(),
                &Style { layout, ..Style::default() },
                None,
            ))
            .unwrap();
            assert_eq!(
                grids(&written),
                all_good(&puzzles),
                "{} as {layout:?}:\n{written}",
                style.name
            );
        }
        puzzles[rng.usize(..5)] = Grid::EMPTY;
        let lines = STYLES[0].file(&STYLES[0].records(&puzzles));
        for (layout, &blank) in
            super::probe::text_layouts().zip(b"0._?*-x".iter().cycle().skip(rng.usize(..7)))
        {
            let written = String::from_utf8(convert(
                lines.as_bytes(),
                &Style { layout: Some(layout), blank: Some(blank), ..Style::default() },
                None,
            ))
            .unwrap();
            assert_eq!(grids(&written), all_good(&puzzles), "{layout:?}:\n{written}");
        }
    }
}

#[test]
fn one_damaged_record_changes_no_other() {
    let mut rng = Rng::with_seed(3);
    for style in STYLES {
        for _ in 0..60 {
            let count = rng.usize(4..8);
            let (puzzles, victim) = (puzzles(&mut rng, count), rng.usize(..count));
            let (mut records, cells) = (style.records(&puzzles), puzzles[victim].to_string());
            // The place of one cell is where the record changes when that cell does.
            let (cell, mut other) = (rng.usize(..81), cells.clone());
            other.replace_range(cell..=cell, if &cells[cell..=cell] == "1" { "2" } else { "1" });
            let changed = (style.record)(&other, victim + 1);
            let from_end = records[victim]
                .bytes()
                .rev()
                .zip(changed.bytes().rev())
                .take_while(|(a, b)| a == b)
                .count();
            let (end, mut damaged) = (changed.len() - from_end, changed);
            damaged.replace_range(end - 1..end, ["Z", "77", "é"][rng.usize(..3)]);
            records[victim] = damaged;
            let (text, mut expected) = (style.file(&records), all_good(&puzzles));
            expected[victim] = None;
            assert_eq!(grids(&text), expected, "{}:\n{text}", style.name);
        }
    }
}

#[test]
fn a_lost_or_doubled_row_spoils_one_grid_where_grids_are_set_apart() {
    let mut rng = Rng::with_seed(4);
    for style in STYLES.iter().filter(|style| {
        ["labelled", "ruled", "spaced", "banded", "airy", "boxed"].contains(&style.name)
    }) {
        for _ in 0..60 {
            let (puzzles, victim) = (puzzles(&mut rng, 5), rng.usize(..5));
            let mut records = style.records(&puzzles);
            let mut lines: Vec<&str> = records[victim].split_inclusive('\n').collect();
            let is_row = |line: &str| {
                line.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').count() == 9
            };
            let row = (0..lines.len()).filter(|&at| is_row(lines[at])).nth(rng.usize(..9)).unwrap();
            lines.splice(row..=row, vec![lines[row]; 2 * rng.usize(..2)]);
            records[victim] = lines.concat();
            let (text, mut expected) = (style.file(&records), all_good(&puzzles));
            expected[victim] = None;
            assert_eq!(grids(&text), expected, "{}:\n{text}", style.name);
        }
    }
}

#[test]
fn cells_may_flow_over_lines_in_any_way() {
    let mut rng = Rng::with_seed(5);
    for count in [1, 2, 9, 10, 27, 81] {
        let puzzles = puzzles(&mut rng, count);
        let cells: String = puzzles.iter().map(Grid::to_string).collect();
        let body: String = cells
            .chars()
            .map(|cell| format!("{cell}{}", [" ", " ", "  ", "\t", "\n", "\r\n"][rng.usize(..6)]))
            .collect();
        for text in [
            format!("{count} {body}"),
            format!("{count}\n{body}"),
            format!("{count} {}\n{}", &cells[..1], &body[1..]),
            body,
            format!("{count} {}", joined(&cells, " ")),
        ] {
            assert_eq!(grids(&text), all_good(&puzzles), "{text}");
            probe(text.as_bytes());
        }
    }
}

#[test]
fn any_chunk_size_gives_the_same_records_however_a_file_is_mangled() {
    let mut rng = Rng::with_seed(6);
    for style in STYLES {
        for edits in 0..12 {
            let mut bytes = style.file(&style.records(&puzzles(&mut rng, 4))).into_bytes();
            for _ in 0..edits {
                let at = rng.usize(..bytes.len());
                let end = bytes.len().min(at + [0, 1, 1, 12][rng.usize(..4)]);
                bytes
                    .splice(at..end, rng.choice(*b"\n\n\r\",;[]{}# 0-\xe9").filter(|_| rng.bool()));
            }
            probe(&bytes);
        }
    }
}

/// Inputs on which the fuzzer once found a difference or a panic.
#[test]
fn the_fuzzers_finds_stay_fixed() {
    let finds =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/fuzzed")).unwrap();
    let finds: Vec<Vec<u8>> =
        finds.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
    assert!(!finds.is_empty());
    finds.iter().for_each(|bytes| probe(bytes));
}
