//! The results of a benchmark, for people and as JSON.

use ninefold::InstructionSet;
use serde_json::{Value, json};

use super::measure::{Bench, Measurement, Times};
use crate::words::{counted, number, per_second, rate};

impl Measurement {
    fn microseconds(&self, times: &Times) -> f64 {
        times.median().as_secs_f64() * 1e6 / self.puzzles as f64
    }

    fn guesses_per_puzzle(&self) -> f64 {
        self.guesses as f64 / self.puzzles.max(1) as f64
    }

    /// End to end, against the first thread count of the same workload and engine.
    fn scaling(&self, first: &Self) -> Option<f64> {
        Some(
            first.end_to_end.as_ref()?.median().as_secs_f64()
                / self.end_to_end.as_ref()?.median().as_secs_f64(),
        )
    }
}

/// Each measurement with the first of its workload and engine.
fn with_first<'a>(
    bench: &Bench,
    measurements: &'a [Measurement],
) -> impl Iterator<Item = (&'a Measurement, &'a Measurement)> {
    measurements
        .chunks(bench.threads.len())
        .flat_map(|group| group.iter().map(move |measurement| (measurement, &group[0])))
}

pub fn text(bench: &Bench, measurements: &[Measurement]) -> String {
    let header = [
        "workload",
        "engine",
        "threads",
        "puzzles",
        "guesses",
        "solver us",
        "spread",
        "end-to-end us",
        "spread",
        "puzzles/s",
        "scaling",
    ];
    let mut rows = vec![header.map(String::from).to_vec()];
    for (measurement, first) in with_first(bench, measurements) {
        let Measurement { workload, engine, threads, puzzles, solver, end_to_end, .. } =
            measurement;
        let mut row = vec![
            workload.clone(),
            engine.name().into(),
            threads.to_string(),
            number(*puzzles as u64),
        ];
        if let (Some(solver), Some(end_to_end), Some(scaling)) =
            (solver, end_to_end, measurement.scaling(first))
        {
            let timing = |times: &Times| {
                [
                    format!("{:.3}", measurement.microseconds(times)),
                    format!("{:.0}%", 100.0 * times.spread()),
                ]
            };
            row.push(format!("{:.2}", measurement.guesses_per_puzzle()));
            row.extend(timing(solver).into_iter().chain(timing(end_to_end)));
            row.extend([rate(*puzzles as u64, end_to_end.median()), format!("{scaling:.2}x")]);
        } else {
            row.push("over budget".into());
        }
        rows.push(row);
    }
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let align = |(column, cell): (usize, &String)| {
        if column < 2 {
            format!("{cell:<0$}", width(column))
        } else {
            format!("{cell:>0$}", width(column))
        }
    };
    let table: String = rows
        .iter()
        .map(|row| row.iter().enumerate().map(align).collect::<Vec<_>>().join("  ") + "\n")
        .collect();
    format!(
        "{table}\nPer puzzle, to {}: median of {}, on {}. {}\n",
        if bench.unique { "prove the solution unique" } else { "the first solution" },
        counted(bench.runs as u64, "run"),
        InstructionSet::default().name(),
        if measurements.iter().all(|measurement| measurement.verified) {
            "Every answer was verified."
        } else {
            "SOME ANSWERS WERE WRONG."
        },
    )
}

pub fn json(bench: &Bench, measurements: &[Measurement]) -> String {
    let result = |(measurement, first): (&Measurement, &Measurement)| {
        let timing = |times: &Times| {
            json!({
                "seconds": times.median().as_secs_f64(),
                "spread": times.spread(),
                "microseconds_per_puzzle": measurement.microseconds(times),
                "puzzles_per_second": per_second(measurement.puzzles as u64, times.median()),
            })
        };
        json!({
            "workload": measurement.workload,
            "engine": measurement.engine.name(),
            "threads": measurement.threads,
            "puzzles": measurement.puzzles,
            "guesses_per_puzzle": measurement.guesses_per_puzzle(),
            "solver": measurement.solver.as_ref().map(timing),
            "end_to_end": measurement.end_to_end.as_ref().map(timing),
            "scaling": measurement.scaling(first),
            "verified": measurement.verified,
        })
    };
    let results: Vec<Value> = with_first(bench, measurements).map(result).collect();
    let (version, instruction_set) = (env!("CARGO_PKG_VERSION"), InstructionSet::default().name());
    format!(
        "{:#}\n",
        json!({ "version": version, "instruction_set": instruction_set, "runs": bench.runs, "unique": bench.unique, "results": results })
    )
}
