//! Sorts the puzzles on standard input, one per line, by how much guessing they take.
//!
//! ```text
//! cargo run --release --example classify < datasets/minimal.txt
//! ```

use std::collections::BTreeMap;
use std::error::Error;

use ninefold::{Grid, Outcome, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut puzzles: Vec<Grid> = Vec::new();
    for line in std::io::stdin().lines() {
        puzzles.push(line?.trim().parse()?);
    }

    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    Solver::new().count(&puzzles, 2, &mut outcomes);

    let mut classes = BTreeMap::new();
    for outcome in &outcomes {
        let class = match (outcome.solutions(), outcome.guesses()) {
            (1, 0) => "no guess",
            (1, 1..10) => "a few guesses",
            (1, _) => "many guesses",
            _ => "not a proper puzzle",
        };
        *classes.entry(class).or_insert(0) += 1;
    }
    for (class, count) in classes {
        println!("{count:>9}  {class}");
    }
    Ok(())
}
