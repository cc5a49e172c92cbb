//! Times one loop of the `sudoku` crate over a file of lines, for `scripts/measure`.
//!
//! ```text
//! cargo bench --bench peer -- first|unique|million|canonical|generate FILE
//! ```
//!
//! It prints the seconds of the loop alone: reading and parsing come before. `generate` makes as
//! many puzzles as the file has.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use sudoku::{Sudoku, Symmetry};

const USAGE: &str = "usage: peer first|unique|million|canonical|generate FILE";

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let [work, file] = &args[..] else {
        return if args.is_empty() { Ok(()) } else { Err(USAGE.into()) };
    };
    let work: fn(&Sudoku) = match work.as_str() {
        "first" => |puzzle| _ = black_box(puzzle.solutions_up_to_buffer(&mut [[0; 81]], 1)),
        "unique" => |puzzle| _ = black_box(puzzle.solutions_up_to_buffer(&mut [[0; 81]], 2)),
        "million" => |puzzle| _ = black_box(puzzle.solutions_count_up_to(1_000_000)),
        "canonical" => |puzzle| _ = black_box(puzzle.canonicalized()),
        "generate" => |_| _ = black_box(Sudoku::generate_with_symmetry(Symmetry::None)),
        _ => return Err(USAGE.into()),
    };
    let text = std::fs::read_to_string(file)?;
    let puzzles: Option<Vec<Sudoku>> =
        text.lines().map(|line| Sudoku::from_str_line(line).ok()).collect();
    let puzzles = puzzles.ok_or("a line is not a puzzle")?;
    let start = Instant::now();
    puzzles.iter().for_each(work);
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
