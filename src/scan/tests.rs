use super::Notation;
use crate::batch::RecordError;
use crate::format::expect::{P, S, joined, rows};
use crate::shape::Shape;

fn found(text: &str) -> Vec<String> {
    let grids = Notation::default().scan(text.as_bytes()).grids.into_iter();
    grids.map(|found| found.grid.unwrap().iter().map(u8::to_string).collect()).collect()
}

fn seems(text: &str) -> Option<Option<RecordError>> {
    Notation::default().whole_makings(text.as_bytes()).map(|makings| makings.seems)
}

#[test]
fn a_grid_is_found_among_any_words() {
    let spaced = rows(|row| joined(row, " ")).concat();
    let numbered = |form: fn(usize, &str) -> String| -> String {
        (1..).zip(rows(|row| joined(row, " "))).map(|(at, row)| form(at, row.trim())).collect()
    };
    for text in [
        format!("Solve this 9x9 grid, with 0 for a gap: {P}. Use 1 to 9."),
        format!("<puzzle>{P}</puzzle>"),
        format!("It is **{P}**"),
        format!("**{P}**"),
        format!("Solution - {}", joined(P, " ")),
        format!("{} - done", joined(P, " ")),
        format!("Use 1, 2, 3, 4, 5, 6, 7, 8, 9 once:\n\n{spaced}\nBlanks are 0."),
        format!("{spaced}Use 1, 2, 3, 4, 5, 6, 7, 8, 9 once."),
        format!("Blanks are 0.\n{}.", spaced.trim_end()),
        format!("Go:\n{}", spaced.replace('0', "-1")).replace('\n', "\\n"),
        spaced.replace(' ', "\u{202f}"),
        spaced.replace(' ', "\\u2003"),
        spaced.replace(' ', "，"),
        format!("答案是{}。", spaced.trim_end()),
        format!("Cells:\n{}", rows(|row| format!("{}\n-+-+-", joined(row, "|"))).concat()),
        numbered(|at, row| format!("Row {at}: [{row}] ")),
        numbered(|at, row| format!("{at}. {row}\n")),
        numbered(|at, row| format!("{at}) **{row}**\n\n")),
        numbered(|_, row| format!("<tr><td>{}</td></tr>", row.replace(' ', "</td><td>"))),
        numbered(|_, row| {
            format!("\\textcolor{{red}}{{{}}} \\\\ \\hline ", row.replace(' ', "} & \\mathbf{"))
        }),
    ] {
        assert_eq!(found(&text), [P], "{text}");
    }
    assert_eq!(found(&format!("From {P} I get\n{spaced}and then {S}.")), [P, P, S]);
}

#[test]
fn an_answer_is_read_despite_marks_and_checklists() {
    let column = |at: usize| S.chars().skip(at).step_by(9).collect::<String>();
    let checked = |line: &dyn Fn(usize) -> String| {
        format!("{S}\nCheck:\n{}", (0..9).map(|at| line(at) + " ✓\n").collect::<String>())
    };
    let columns = checked(&|at| format!("- Column {}: {}", at + 1, joined(&column(at), ", ")));
    let sorted = checked(&|at| format!("Row {}: 1 2 3 4 5 6 7 8 9", at + 1));
    let boxes = checked(&|at| format!("Top-left box: {}", joined(&column(at), " ")));
    let rows =
        |at: usize| format!("Row {} (col 1-9): {}\n", at + 1, joined(&S[9 * at..][..9], " "));
    let rows = format!("{P}\nSo:\n{}", (0..9).map(rows).collect::<String>());
    let marked = [".", "?", "...", "**", "-"].map(|mark| [S, mark].concat());
    let others = [format!("**{S}"), columns.replace('\n', "\\n"), columns, sorted, boxes, rows];
    for text in marked.into_iter().chain(others) {
        let answer = Notation::default().answer(text.as_bytes()).unwrap();
        assert_eq!(answer.iter().map(u8::to_string).collect::<String>(), S, "{text}");
    }
}

#[test]
fn what_is_not_rows_of_nine_is_no_grid_but_has_the_makings_of_one() {
    let triples: Vec<String> =
        (0..27).map(|at| format!("({},{},5)", at / 9 + 1, at % 9 + 1)).collect();
    for text in [
        format!("Solve {P}1 now"),
        format!("Solve {} now", &P[1..]),
        format!("{P}."),
        format!("Solve - {}", joined(P, " ").replace('0', "-")),
        format!("Solve {}. now", P.replace('0', ".")),
        format!("Solve\n{}", rows(|row| format!("7 {}", joined(row, " "))).concat()),
        format!("Solve\n{}", rows(str::to_owned)[1..].concat()),
        format!("Clues: {}", triples.join(", ")),
    ] {
        assert_eq!(found(&text), [""; 0], "{text}");
        assert!(seems(&text).is_some(), "{text}");
    }
}

#[test]
fn leftovers_are_named_for_what_they_seem_to_be() {
    let tokens: Vec<String> = P.bytes().map(|digit| (digit - b'0' + 10).to_string()).collect();
    let mask: Vec<&str> =
        P.bytes().map(|digit| if digit == b'0' { "false" } else { "true" }).collect();
    for (text, expected) in [
        (P.replace('0', "O"), RecordError::OtherBlank(b'O')),
        (rows(|row| joined(row, " ")).concat().replace('0', "e"), RecordError::OtherBlank(b'e')),
        (rows(str::to_owned).concat().replace('0', "#"), RecordError::OtherBlank(b'#')),
        (P.replace('0', "·"), RecordError::OtherSpelling),
        (tokens.join(", "), RecordError::OtherSpelling),
        (mask.join(", "), RecordError::OtherSpelling),
        ("..21\n21.4\n42.3\n1.4.\n".into(), RecordError::OtherSize(4, 9)),
        (
            "1 2 3 4 5\n2 3 4 5 1\n. . . . .\n. . . . .\n5 . . . .".into(),
            RecordError::OtherSize(5, 9),
        ),
        ("123456789ABCDEF.".repeat(16), RecordError::OtherSize(16, 9)),
        ("1.3.56..9".repeat(81), RecordError::Pencilmarks),
    ] {
        assert_eq!(seems(&text), Some(Some(expected)), "{text}");
    }
}

#[test]
fn ordinary_numbers_and_words_are_not_the_makings_of_a_grid() {
    let list = |numbers: std::ops::Range<usize>| format!("{:?}", numbers.collect::<Vec<_>>());
    for text in [
        "made on 2024-11-25 12:34:56.123456 and changed on 2024-12-13 17:28:39\n".repeat(9),
        "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08 ".repeat(3),
        "urn:uuid:123e4567-e89b-12d3-a456-426614174000, version 1.2.3; ".repeat(3),
        "It is a grid, and I do not see a way to go on. ".repeat(20),
        format!("{:?}", [7.2, 1.5, 9.1].repeat(12)),
        (0..81).map(|at| format!("r{}c{},", at / 9 + 1, at % 9 + 1)).collect(),
        (0..81).map(|at| format!("x{at},")).collect(),
        list(0..49),
        list(0..81),
        list(100..200),
    ] {
        assert_eq!(Notation::default().makings(text.as_bytes()), None, "{text}");
    }
}

#[test]
fn the_size_and_the_symbols_come_from_the_content() {
    let detect = |text: &str| {
        let notation = Notation::detect(text.as_bytes(), None, None)
            .map_err(|sizes| sizes.map(Shape::size))?;
        Ok((notation.size(), char::from(notation.symbols.as_bytes()[0])))
    };
    let first_row = |row: &str| format!("{row:.<256}");
    for (text, expected) in [
        (format!("{:0<81}\n{:0<81}\n", "", "11"), Ok((9, '1'))),
        ("0300001032014000\n".repeat(16), Ok((4, '1'))),
        ("3.514.21....436..5521..4652......5..\n".repeat(9), Ok((6, '1'))),
        (first_row("123456789ABCDEFG"), Ok((16, '1'))),
        (first_row("0123456789abcdef"), Ok((16, '0'))),
        (first_row("abcdefghijklmnop"), Ok((16, 'a'))),
        (format!("{:.<100}", "123456789"), Ok((10, '1'))),
        (format!("{:0<100}", "12345678909000000000000000009"), Ok((10, '1'))),
        (format!("{:.<625}\n", "123456789ABCDEFGHIJKLMNOP").repeat(9), Ok((25, '1'))),
        ("note,".repeat(400), Ok((9, '1'))),
        ("................\n".repeat(16), Err([4, 16])),
    ] {
        assert_eq!(detect(&text), expected, "{text}");
    }
}
