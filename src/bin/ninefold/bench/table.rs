//! The results of a benchmark as tables that fit 80 columns.

use ninefold::InstructionSet;

use super::measure::Measurement;
use super::race::Race;
use super::times::Times;
use super::{Bench, Results};
use crate::words::{counted, number, per_second};

const WIDTH: usize = 80;
/// A longer label gets lines of its own, above its figures.
const LABEL_WIDTH: usize = 22;

const ENGINE_COLUMNS: &[&str] =
    &["-j", "puzzles", "guesses", "solver us", "spread", "puzzles/s", "spread", "scaling"];
const RACE_COLUMNS: &[&str] = &["puzzles", "puzzles/s", "spread", "ninefold", "spread", "speedup"];

struct TableRow {
    label: String,
    /// The figures, or the reason that there are none.
    cells: Result<Vec<String>, String>,
}

pub fn render(bench: &Bench, results: &[Results]) -> String {
    let mut lines = Vec::new();
    for results in results {
        lines.extend(wrap(&results.workload, WIDTH));
        lines.extend(table("engine", ENGINE_COLUMNS, results.measurements.iter().map(engine_row)));
        if !results.races.is_empty() {
            lines.extend(table("command", RACE_COLUMNS, results.races.iter().map(race_row)));
        }
    }
    lines.extend(notes(bench, results).iter().flat_map(|note| wrap(note, WIDTH)));
    lines.join("\n") + "\n"
}

fn engine_row(measurement: &Measurement) -> TableRow {
    let puzzles = measurement.puzzles;
    let threads = counted(measurement.threads as u64, "thread");
    let cells = match &measurement.times {
        _ if !measurement.verified => Err(format!("FAILED: wrong answers on {threads}")),
        None => Err(format!("over budget on {threads}")),
        Some(times) => Ok(vec![
            measurement.threads.to_string(),
            number(puzzles as u64),
            decimal(measurement.guesses_per_puzzle, 2),
            decimal(times.solver.microseconds_per(puzzles), 3),
            spread(&times.solver),
            rate(&times.end_to_end, puzzles),
            spread(&times.end_to_end),
            decimal(times.scaling, 2) + "x",
        ]),
    };
    TableRow { label: measurement.engine.name().into(), cells }
}

fn race_row(race: &Race) -> TableRow {
    let cells = match &race.result {
        Err(problem) => Err(format!("FAILED: {problem}")),
        Ok(times) => Ok(vec![
            number(race.puzzles as u64),
            rate(&times.rival, race.puzzles),
            spread(&times.rival),
            rate(&times.ninefold, race.puzzles),
            spread(&times.ninefold),
            decimal(times.speedup(), 2) + "x",
        ]),
    };
    TableRow { label: race.command.clone(), cells }
}

fn notes(bench: &Bench, results: &[Results]) -> Vec<String> {
    let proof = if bench.unique { "with" } else { "without" };
    let mut notes = vec![
        format!(
            "Each figure is the median of {} on {}, {proof} a proof of uniqueness.",
            counted(bench.runs as u64, "run"),
            InstructionSet::default().name()
        ),
        "Guesses and solver time are per puzzle; puzzles/s includes reading and writing.".into(),
        "Spread is the range of the times, as a share of the median.".into(),
    ];
    if results.iter().any(|results| !results.races.is_empty()) {
        notes.push(format!(
            "Speedup is the command's time divided by that of ninefold -j{}, both timed as whole processes.",
            bench.race_threads()
        ));
    }
    let unanswered: Vec<String> = results.iter().flat_map(unanswered).collect();
    let verdict = match results.iter().all(Results::is_verified) {
        true if unanswered.is_empty() => "Every answer was verified.",
        true => "The answers to all other puzzles were verified.",
        false => "SOME ROWS FAILED.",
    };
    notes.extend(unanswered.into_iter().chain([verdict.into()]));
    notes
}

/// A sentence for each reason that some puzzles of a workload got no solution.
fn unanswered(results: &Results) -> impl Iterator<Item = String> {
    let largest = results.measurements.iter().max_by_key(|measurement| measurement.puzzles);
    largest.into_iter().flat_map(move |Measurement { puzzles, multiple, unsolvable, .. }| {
        let puzzles = counted(*puzzles as u64, "puzzle");
        let faults = [(*multiple, "several solutions"), (*unsolvable, "no solution")];
        faults.into_iter().filter(|&(count, _)| count > 0).map(move |(count, fault)| {
            format!("{}: {} of {puzzles} had {fault}.", results.workload, number(count))
        })
    })
}

/// A number with this many decimals, or with none from 1,000 up.
fn decimal(value: f64, decimals: usize) -> String {
    if value < 1000.0 { format!("{value:.decimals$}") } else { number(value.round() as u64) }
}

fn rate(times: &Times, puzzles: usize) -> String {
    decimal(per_second(puzzles as u64, times.median()), 1)
}

fn spread(times: &Times) -> String {
    format!("{:.0}%", 100.0 * times.spread())
}

/// The lines of a table, and an empty one. The figures take the room that they need, and the
/// labels get the rest.
fn table(label: &str, columns: &[&str], rows: impl Iterator<Item = TableRow>) -> Vec<String> {
    let titles = columns.iter().map(ToString::to_string).collect();
    let header = TableRow { label: label.into(), cells: Ok(titles) };
    let rows: Vec<TableRow> = [header].into_iter().chain(rows).collect();

    let figures = || rows.iter().filter_map(|row| row.cells.as_ref().ok());
    let widths: Vec<usize> = (0..columns.len())
        .map(|column| figures().map(|cells| cells[column].len()).max().unwrap_or(0))
        .collect();
    let room = |gap: usize| WIDTH.saturating_sub(widths.iter().map(|width| gap + width).sum());
    let labels = rows.iter().map(|row| row.label.chars().count());
    let wanted = labels.filter(|&width| width <= LABEL_WIDTH).max().unwrap_or(0);
    let gap = if wanted <= room(2) { 2 } else { 1 };
    let label_width = wanted.min(room(gap));

    let mut lines = Vec::new();
    for TableRow { label, cells } in &rows {
        let mut label = wrap(label, WIDTH);
        let is_short = |line: &mut String| line.chars().count() <= label_width;
        let mut beside = if label.len() == 1 { label.pop_if(is_short) } else { None };
        lines.extend(label);
        let texts = match cells {
            Ok(cells) => {
                let align = |(cell, width)| format!("{cell:>0$}", gap + width);
                vec![cells.iter().zip(&widths).map(align).collect()]
            }
            Err(reason) => {
                let reason = wrap(reason, WIDTH - label_width - gap);
                reason.iter().map(|line| " ".repeat(gap) + line).collect()
            }
        };
        for text in texts {
            lines.push(format!("{:<label_width$}{text}", beside.take().unwrap_or_default()));
        }
    }
    lines.push(String::new());
    lines
}

/// Breaks text into lines, at spaces where it can. Control characters become spaces.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let text = text.replace(char::is_control, " ");
    let mut rest = text.trim();
    let mut lines = Vec::new();
    while let Some((end, _)) = rest.char_indices().nth(width) {
        let (line, after) = rest.split_at(rest[..end].rfind(' ').unwrap_or(end));
        lines.push(line.trim_end().into());
        rest = after.trim_start();
    }
    lines.push(rest.into());
    lines
}
