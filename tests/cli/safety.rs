//! No failure damages an existing file.

use std::fs;
use std::io::Write;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::sync::Arc;

use crate::harness::*;

/// Runs a script in which `$0` is the binary.
fn shell(folder: &Folder, script: &str) -> Ran {
    Command::new("sh")
        .args(["-c", script, BINARY])
        .current_dir(folder.path(""))
        .output()
        .unwrap()
        .into()
}

#[test]
fn an_output_may_not_be_an_input_or_another_output() {
    let folder = Folder::new().with("in", PUZZLE);
    symlink("in", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("in"), folder.path("hard")).unwrap();
    for args in [
        "solve in -o ./in",
        "solve in -o soft",
        "solve in --stats hard",
        "check in --keep new --reject ./new",
    ] {
        folder.run(args).says("same file").exits(2);
    }
    for script in ["\"$0\" solve in >> in", "\"$0\" solve -o in < in"] {
        shell(&folder, script).refuses("same file");
    }
    assert_eq!(
        (folder.read("in"), folder.names()),
        (PUZZLE.into(), ["hard", "in", "soft"].map(String::from).to_vec())
    );
    folder.run("check in --keep /dev/null --reject /dev/null").exits(0);
}

#[test]
fn a_failed_run_leaves_the_old_files() {
    let folder = Folder::new().with("in", lines(some(500))).with("out", "old").with("stats", "old");
    folder
        .pipe("solve in - -o out --to lines --stats stats", "no puzzle")
        .refuses("ninefold: <stdin>");
    shell(&folder, "ulimit -f 8; \"$0\" solve in -o out --stats stats").refuses("too large");
    if cfg!(target_os = "linux") {
        folder.run("check in --keep out --stats /dev/full").says("No space").exits(2);
    }
    assert_eq!([folder.read("out"), folder.read("stats")], ["old", "old"]);
    assert_eq!(folder.names(), ["in", "out", "stats"]);
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        // Under `nohup` the child would inherit the signal as ignored. A handler is not inherited.
        signal_hook::flag::register_conditional_default(number, Arc::new(true.into())).unwrap();
        let folder = Folder::new().with("out", "old");
        let mut child = folder.command("convert -o out").spawn().unwrap();
        // More than a pipe holds, so the run is under way once this returns.
        child.stdin.as_mut().unwrap().write_all(lines(vec![PUZZLE; 40_000]).as_bytes()).unwrap();
        assert_eq!(folder.names().len(), 2);
        let _still_open = child.stdin.take();
        shell(&folder, &format!("kill -{name} {}", child.id())).exits(0);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!((folder.read("out"), folder.names()), ("old".into(), vec!["out".into()]));
    }
}

#[test]
fn modes_links_and_fifos_survive() {
    let folder = Folder::new().with("in", PUZZLE).with("out", "old");
    let mode = |name: &str| fs::metadata(folder.path(name)).unwrap().permissions().mode();
    fs::set_permissions(folder.path("out"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("out", folder.path("link")).unwrap();
    folder.run("solve in -o link --stats new").exits(0);
    assert!(folder.path("link").is_symlink() && folder.read("out") == lines([SOLUTION]));
    assert_eq!((mode("out") & 0o777, mode("new")), (0o640, mode("in")));

    shell(&folder, "mkfifo fifo; cat fifo > copy & \"$0\" solve in -o fifo && wait").exits(0);
    assert!(fs::metadata(folder.path("fifo")).unwrap().file_type().is_fifo());
    assert_eq!(folder.read("copy"), lines([SOLUTION]));
}

#[test]
fn standard_input_is_read_from_where_it_stands() {
    let folder = Folder::new().with("in", lines([CONFLICT, PUZZLE]));
    shell(&folder, "{ read -r line; \"$0\" solve -o out; } < in").exits(0);
    assert_eq!(folder.read("out"), lines([SOLUTION]));
}

#[test]
fn the_other_outputs_are_finished_when_one_pipe_closes() {
    let folder = Folder::new().with("in", lines(some(3000)).repeat(3));
    shell(&folder, "cat in | \"$0\" check --chunk-size 999 --keep kept --annotate - | head -n 1");
    assert_eq!(folder.read("kept"), folder.read("in"));
    shell(&folder, "\"$0\" solve in --chunk-size 999 --stats stats | head -n 1");
    assert_eq!(folder.json("stats")["records"], 9000);
}

#[test]
fn dev_stdout_is_standard_output() {
    let folder = Folder::new().with("in", PUZZLE);
    shell(&folder, "{ echo first; \"$0\" convert in -o /dev/stdout; echo last; } > out");
    assert_eq!(folder.read("out"), lines(["first", PUZZLE, "last"]));
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    for name in ["HUP", "INT", "TERM"] {
        let folder = Folder::new();
        let script = format!("trap '' {name}; exec \"$0\" convert -q -o out");
        let mut command = Command::new("sh");
        command.args(["-c", &script, BINARY]).current_dir(folder.path("")).stdin(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let puzzles = lines(vec![PUZZLE; 40_000]);
        child.stdin.as_mut().unwrap().write_all(puzzles.as_bytes()).unwrap();
        shell(&folder, &format!("kill -{name} {}", child.id())).exits(0);
        child.stdin.take().unwrap().write_all(puzzles.as_bytes()).unwrap();
        assert_eq!(
            (child.wait().unwrap().code(), folder.read("out")),
            (Some(0), puzzles.repeat(2))
        );
    }
}
