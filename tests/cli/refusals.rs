use crate::harness::*;

/// The boxes, but for two cells that have changed sides.
const REGIONS: &str =
    "111122333111222333112222333444555666444555666444555666777888999777888999777888999";

#[test]
fn a_foreign_file_is_named() {
    let cases: [(Vec<u8>, &str); 12] = [
        ("1 . . 4 5\n. 2 . . .\n. . 3 . .\n4 . . 1 .\n. . . . .\n".into(), "5x5"),
        (PUZZLE.replace('.', "o").into(), "'o' for a blank"),
        ("5 9 67 45 2 7 1 3 8\n".repeat(9).into(), "pencilmarks"),
        (format!("{PUZZLE} {REGIONS}\n").into(), "jigsaw"),
        (format!("{PUZZLE}\n{REGIONS}\n").into(), "jigsaw"),
        ([b"PAR1\x15\x04", PUZZLE.as_bytes()].concat(), "Parquet"),
        ([b"PK\x03\x04\n", PUZZLE.as_bytes()].concat(), "zip"),
        (b"PK\x03\x04xl/workbook.xml".into(), "xlsx"),
        (format!("<?xml version=\"1.0\"?>\n<game data=\"{PUZZLE}\"/>").into(), "XML"),
        (
            "version https://git-lfs.github.com/spec/v1\noid sha256:12\nsize 164000018\n".into(),
            "Git LFS pointer",
        ),
        ((0..=255).collect(), "binary data"),
        ("Dear reader,\nthere is nothing here.\n".into(), "text with no puzzle"),
    ];
    for (input, words) in cases {
        assert_eq!(pipe("solve", input).says(words).exits(2), "");
    }
}

#[test]
fn trouble_with_no_next_record_names_where_it_began() {
    let cells = PUZZLE.chars().flat_map(|cell| [cell, ' ']).collect::<String>().repeat(2);
    for (input, words) in [
        (format!("p,n\n{PUZZLE},a\n{PUZZLE},\"b\n{PUZZLE},c\n"), ":3: a quote"),
        (format!("p,n\n{PUZZLE},\"a\n{PUZZLE},b\n{PUZZLE},\"c\"\n"), ":2: a quote"),
        (format!("{cells}\n{cells}\n1 2 3\n"), ":3: the last grid starts here and has 3 cells"),
        (format!("{cells}\n1 22 {cells}\n"), ":2: something other than a single cell"),
        (
            format!("[\n\"{PUZZLE}\",\n\"{PUZZLE}\"\n"),
            ":3: the JSON that starts here is never closed",
        ),
    ] {
        for flags in ["", "--chunk-size 1 -j2"] {
            pipe(&format!("solve {flags}"), &input).says(words).exits(2);
        }
    }
}

#[test]
fn limits_are_named() {
    for size in [3 << 19, 3 << 20] {
        let filler = "a".repeat(size);
        pipe("solve", &filler).says("1 MiB").exits(2);
        pipe("solve", format!("{PUZZLE}\n{PUZZLE} {filler}\n")).says(":2: ").says("1 MiB").exits(2);
        pipe("solve", format!("p,n\n{PUZZLE},\"{}", filler.replace("aa", "a\n")))
            .says(":2: a quote")
            .says("1 MiB")
            .exits(2);
    }
    pipe("solve", "[".repeat(3 << 20)).says("16 levels").exits(2);
    let nested = |depth: usize| {
        format!("{{\"p\":\"{PUZZLE}\",\"n\":{}{}}}\n", "[".repeat(depth - 1), "]".repeat(depth - 1))
    };
    pipe("solve", nested(16)).exits(0);
    pipe("solve", nested(17)).says("16 levels").exits(2);
}

#[test]
fn quoted_input_cannot_act_as_an_escape_or_a_formula() {
    let folder =
        Folder::new().with("=cmd", format!("{PUZZLE}\n{}\x1b{}\n", &PUZZLE[..40], &PUZZLE[41..]));
    let ran = folder.run("check =cmd --report r").says("'\\u{1b}' at r5c5");
    assert!(
        !ran.err.contains('\x1b')
            && folder.read("r").contains("\n./=cmd,2,2,malformed,the character")
    );
    assert!(
        !pipe("solve", format!("\x1b[2Ja,b\n{PUZZLE},{MULTIPLE}\n"))
            .says("--column")
            .err
            .contains('\x1b')
    );
}
