//! The results of a benchmark as JSON.

use ninefold::InstructionSet;
use serde_json::{Value, json};

use super::measure::Measurement;
use super::race::Race;
use super::times::Times;
use super::{Bench, Results};
use crate::words::per_second;

pub fn render(bench: &Bench, results: &[Results]) -> String {
    let mut rows = Vec::new();
    for results in results {
        let workload = &results.workload;
        rows.extend(results.measurements.iter().map(|row| engine_row(bench, workload, row)));
        rows.extend(results.races.iter().map(|race| race_row(bench, workload, race)));
    }
    let report = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "instruction_set": InstructionSet::default().name(),
        "runs": bench.runs,
        "unique": bench.unique,
        "results": rows,
    });
    format!("{report:#}\n")
}

fn engine_row(bench: &Bench, workload: &str, measurement: &Measurement) -> Value {
    let puzzles = measurement.puzzles;
    let times = measurement.times.as_ref();
    json!({
        "workload": workload,
        "engine": measurement.engine.name(),
        "threads": measurement.threads,
        "puzzles": puzzles,
        "guesses_per_puzzle": measurement.guesses_per_puzzle,
        "solver": times.map(|times| timing(&times.solver, puzzles)),
        "end_to_end": times.map(|times| timing(&times.end_to_end, puzzles)),
        "scaling": times.map(|times| times.scaling),
        "verified": measurement.verified,
        "no_solution": measurement.unsolvable,
        "multiple": bench.unique.then_some(measurement.multiple),
    })
}

/// It has every key of an engine's row, with null for what cannot be seen from outside a process.
fn race_row(bench: &Bench, workload: &str, race: &Race) -> Value {
    let times = race.result.as_ref().ok();
    json!({
        "workload": workload,
        "engine": race.command,
        "threads": null,
        "puzzles": race.puzzles,
        "guesses_per_puzzle": null,
        "solver": null,
        "end_to_end": times.map(|times| timing(&times.rival, race.puzzles)),
        "scaling": null,
        "verified": times.is_some(),
        "no_solution": null,
        "multiple": null,
        "ninefold": times.map(|times| timing(&times.ninefold, race.puzzles)),
        "ninefold_threads": bench.race_threads(),
        "speedup": times.map(|times| times.speedup()),
        "problem": race.result.as_ref().err().map(ToString::to_string),
    })
}

fn timing(times: &Times, puzzles: usize) -> Value {
    json!({
        "seconds": times.median().as_secs_f64(),
        "spread": times.spread(),
        "microseconds_per_puzzle": times.microseconds_per(puzzles),
        "puzzles_per_second": per_second(puzzles as u64, times.median()),
    })
}
