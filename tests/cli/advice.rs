//! What the command says to likely mistakes, and to flags that have no effect.

use crate::harness::*;

#[test]
fn a_likely_guess_is_told_what_to_type() {
    let folder = Folder::new().with("in", PUZZLE);
    for (args, advice) in [
        ("validate in", "try `ninefold check`"),
        ("in", "try `ninefold solve in`"),
        ("solve in out", "use `-o out`"),
        (PUZZLE, "| ninefold solve"),
        (&format!("solve {PUZZLE}"), "| ninefold solve"),
        (&format!("solve {}", &PUZZLE[1..]), "| ninefold solve"),
        (&format!("count {}", ".1G.".repeat(64)), "| ninefold count"),
        ("hint in", "try `ninefold explain`"),
        ("generate hard", "generate --difficulty hard"),
        ("check in --json", "`--stats -`"),
        ("solve in -n 3", "`ninefold select -n N`"),
        ("explain in --rules diagonal", "classic rules only"),
        ("solve in --format csv", "--to LAYOUT"),
        ("generate 10", "generate -n 10"),
        ("augment in -n 3", "--copies"),
        ("select in --rules diagonal", "leave it out"),
        ("solve in --count", "`ninefold count`"),
        ("score in --predictions in --json --annotate -", "both go to standard output"),
        ("score in --predictions in -o out.npy", "only text"),
        ("check in --to csv", "ninefold convert"),
    ] {
        folder.run(args).refuses(advice);
    }
}

#[test]
fn a_flag_without_effect_gets_a_note_and_changes_no_exit_code() {
    for (command, flag) in [
        ("dedup", "--blank 0"),
        ("dedup", "--write-symbols ABCDEFGHI"),
        ("solve", "--blank 0"),
        ("rate --to lines", "--opening"),
        ("solve", "--offset 1"),
        ("solve --to csv", "--no-solution-text none"),
        ("solve", "--multiple-text many"),
        ("solve --unique", "--smallest"),
        ("dedup --exact", "--rules diagonal"),
        ("convert", "--rules diagonal"),
        ("split --into -=1", "--rules diagonal"),
        ("generate --seed 1", "--max-draws 5"),
    ] {
        let plain = pipe(command, PUZZLE);
        assert!(!plain.err.contains("note") && !plain.out.is_empty(), "{command}");
        let name = flag.split(' ').next().unwrap();
        let noted = pipe(&format!("{command} {flag}"), PUZZLE).says(name).says("no effect");
        assert_eq!(noted.exits(0), plain.exits(0));
    }
}

#[test]
fn rules_that_only_mark_a_page_get_no_note() {
    for command in ["convert", "dedup --exact", "split --into -=1"] {
        let marked = pipe(&format!("{command} -q --to html --rules diagonal"), PUZZLE);
        assert_ne!(marked.out, pipe(&format!("{command} --to html"), PUZZLE).exits(0));
        marked.ends_silently();
    }
}

#[test]
fn a_long_report_fits_a_screen_and_points_to_the_rest() {
    let thinned = |clues: usize| format!("{}{}", &SOLUTION[..clues], ".".repeat(81 - clues));
    let ran = pipe("check", lines((0..81).map(thinned))).says("--report");
    let out = ran.says("\ncheck: 81 records").exits(1);
    assert!(out.lines().count() < 24 && out.lines().all(|line| line.len() <= 80), "{out}");
    assert!(out.contains("\n70-79 "), "{out}");
}

#[test]
fn completions_leave_hidden_flags_out() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = pipe(&format!("completions {shell}"), "").exits(0);
        assert!(script.contains("max-guesses") && !script.contains("chunk-size"), "{shell}");
    }
}

#[test]
fn advice_on_a_layout_works_when_followed() {
    let folder = Folder::new().with("in", PUZZLE);
    for args in [
        "check in --annotate k.jsonl",
        "check in --keep k.jsonl",
        "split in --into k.jsonl=1",
        "dedup in -o k.jsonl",
        "rate in -o k.jsonl",
    ] {
        folder.run(args).says("`--to jsonl`").exits(0);
        folder.run(&format!("{args} --to jsonl -q")).ends_silently();
        assert_eq!(folder.json("k.jsonl")["puzzle"], PUZZLE, "{args}");
    }
    folder.run("check in --annotate k --to lines").says("no room for verdicts").exits(2);
    folder.run("split in out --into a=1").says("`--into out=SHARE`").exits(2);
}
