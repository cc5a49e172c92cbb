//! The help, the manual page and the transcripts in the documentation.

use crate::harness::*;

/// The commands, as the help lists them.
fn commands() -> Vec<String> {
    let help = pipe("-h", "").exits(0);
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.get(2..)?.split(' ').next());
    let names: Vec<_> =
        names.filter(|name| !["", "help"].contains(name)).map(String::from).collect();
    assert!(names.len() >= 13, "{help}");
    names
}

/// The text of the README and of every page of the manual.
fn pages() -> Vec<String> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    paths
        .chain([root.join("README.md")])
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn every_command_has_examples_a_section_and_completions() {
    let [page, bash] =
        ["man", "bash"].map(|target| pipe(&format!("completions {target}"), "").exits(0));
    for command in commands() {
        assert!(
            pipe(&format!("{command} --help"), "")
                .exits(0)
                .contains(&format!("Examples:\n  ninefold {command}"))
        );
        assert!(page.contains(&format!(".SH {}\n", command.to_uppercase())), "{command}");
        assert!(bash.contains(&format!("ninefold,{command})")), "{command}");
    }
}

#[test]
fn the_reference_names_every_flag() {
    let reference = include_str!("../../docs/commands.md");
    for command in commands() {
        assert!(reference.contains(&format!("\n## {command}\n")), "{command}");
        let help = pipe(&format!("{command} -h"), "").exits(0);
        let flags: Vec<&str> = (help.split_whitespace())
            .filter(|word| word.starts_with("--"))
            .map(|word| word.trim_end_matches([',', ';', '.', ']']))
            .collect();
        assert!(flags.contains(&"--help"), "{help}");
        for flag in flags {
            let is_named = ["`", " "].iter().any(|end| reference.contains(&format!("{flag}{end}")));
            assert!(is_named, "{command} {flag}");
        }
    }
}

/// Runs each `$` line of a page's `console` blocks in a folder that has the datasets, and expects
/// the lines under it, except for timings. A command must exit with 0, unless `echo $?` follows it.
#[cfg(unix)]
fn replay(page: &str) {
    let folder = Folder::new();
    std::os::unix::fs::symlink(
        concat!(env!("CARGO_MANIFEST_DIR"), "/datasets"),
        folder.path("datasets"),
    )
    .unwrap();
    let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    let steps: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!steps.is_empty());
    for (at, step) in steps.iter().enumerate().filter(|(_, step)| !step.starts_with("echo $?")) {
        let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
        let shown_code = steps.get(at + 1).and_then(|next| next.strip_prefix("echo $?"));
        let script = format!("ninefold() {{ \"$0\" \"$@\"; }}; exec 2>&1; {command}");
        let ran = std::process::Command::new("bash")
            .args(["-o", "pipefail", "-c", &script, BINARY])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        let untimed = |text: &str| lines(text.lines().filter(|line| !line.contains("puzzles/s")));
        assert_eq!(untimed(&String::from_utf8_lossy(&ran.stdout)), untimed(expected), "{command}");
        assert_eq!(
            ran.status.code(),
            shown_code.map_or(Ok(0), |code| code.trim().parse()).ok(),
            "{command}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_transcripts_are_true() {
    let with_transcripts = pages().into_iter().filter(|page| page.contains("```console"));
    let needs_parquet =
        |page: &str| page.lines().any(|line| line.starts_with("$ ") && line.contains(".parquet"));
    let runnable =
        with_transcripts.filter(|page| cfg!(feature = "parquet") || !needs_parquet(page));
    assert!(runnable.map(|page| replay(&page)).count() >= 4);
}

#[test]
fn the_readmes_first_command_solves_a_bundled_file() {
    let readme = include_str!("../../README.md");
    let args = readme
        .lines()
        .find_map(|line| line.strip_prefix("cargo run --release -- "))
        .unwrap()
        .split('#')
        .next()
        .unwrap();
    let ran = std::process::Command::new(BINARY)
        .args(args.split_whitespace())
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(!Ran::from(ran).says("solve: ").exits(0).is_empty());
}

#[test]
fn the_help_fits_80_columns() {
    for command in commands().into_iter().chain([String::new()]) {
        for flag in ["-h", "--help"] {
            let ran =
                Folder::new().command(&format!("{command} {flag}")).env("COLUMNS", "80").output();
            let help = Ran::from(ran.unwrap()).exits(0);
            assert!(help.contains(&format!("Usage: ninefold {command}")), "{help}");
            assert_eq!(help.lines().find(|line| line.chars().count() > 80), None);
        }
    }
}

/// A final `-h` ends each run once the arguments before it have been accepted.
#[test]
fn the_examples_in_the_help_are_valid_command_lines() {
    for command in commands().into_iter().chain([String::new()]) {
        let help = pipe(&format!("{command} -h"), "").exits(0);
        let (_, examples) = help.split_once("Examples:").unwrap();
        let examples: Vec<&str> = (examples.lines())
            .filter(|line| !line.contains('\''))
            .filter_map(|line| line.strip_prefix("  ninefold ")?.split(['|', '>']).next())
            .collect();
        assert!(examples.len() >= 2, "{help}");
        for example in examples {
            assert!(pipe(&format!("{example} -h"), "").exits(0).contains("Usage:"), "{example}");
        }
    }
}
