//! The help, the manual page and the transcripts in the documentation.

use crate::harness::*;

const COMMANDS: [&str; 9] =
    ["solve", "check", "count", "convert", "dedup", "generate", "augment", "bench", "completions"];

#[test]
fn every_command_has_examples_a_section_and_completions() {
    let [page, bash] =
        ["man", "bash"].map(|target| pipe(&format!("completions {target}"), "").exits(0));
    for command in COMMANDS {
        assert!(
            pipe(&format!("{command} --help"), "")
                .exits(0)
                .contains(&format!("Examples:\n  ninefold {command}"))
        );
        assert!(page.contains(&format!(".SH {}\n", command.to_uppercase())), "{command}");
        assert!(bash.contains(command), "{command}");
    }
}

#[test]
fn the_reference_names_every_flag() {
    let reference = include_str!("../../docs/commands.md");
    for command in COMMANDS {
        let help = pipe(&format!("{command} -h"), "").exits(0);
        for flag in help
            .split([' ', '\n'])
            .filter(|word| word.starts_with("--"))
            .map(|word| word.trim_end_matches([',', ';', '.']))
        {
            assert!(reference.contains(flag), "{command} {flag}");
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
    replay(include_str!("../../README.md"));
    replay(include_str!("../../docs/validating.md"));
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
    assert!(ran.status.success() && !ran.stdout.is_empty());
}
