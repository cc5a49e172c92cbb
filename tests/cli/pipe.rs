//! ninefold as the helper process of another program.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use crate::common::solution;
use crate::harness::*;

#[test]
fn each_puzzle_is_answered_while_the_pipe_stays_open() {
    /// Only a run that hangs takes this long.
    const HANG: Duration = Duration::from_secs(120);
    for threads in [1, 3] {
        let folder = Folder::new();
        let mut child = folder.command(&format!("solve --from lines -j{threads}")).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));

        stdin.write_all(b"# a comment comes first\n").unwrap();
        for count in [1, 1, 2000, 3] {
            let puzzles = some(count);
            let text = lines(&puzzles);
            let (start, end) = text.split_at(40);
            [start, end].iter().for_each(|part| stdin.write_all(part.as_bytes()).unwrap());
            let last = (0..count).map(|_| answers.recv_timeout(HANG).unwrap()).last();
            assert_eq!(last, Some(solution(&puzzles[count - 1]).to_string()));
        }
        stdin.write_all(b"junk\n").unwrap();
        assert_eq!(answers.recv_timeout(HANG).unwrap(), "invalid");
        stdin.write_all(PUZZLE.as_bytes()).unwrap();
        drop(stdin);
        assert_eq!(answers.iter().collect::<Vec<_>>(), [SOLUTION]);
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}
