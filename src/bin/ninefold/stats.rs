//! The summary as JSON.

use ninefold::{InstructionSet, Statistic, Summary, Verdict};
use serde_json::{Map, Value, json};

use crate::words::per_second;

/// The text of `--stats`. `extra` is an object with the keys that a command adds.
pub fn render(
    summary: &Summary,
    extra: Value,
    bytes: u64,
    instruction_set: InstructionSet,
) -> String {
    let verdicts = Verdict::ALL.iter().map(|&verdict| (verdict.name(), summary.count(verdict)));
    let statistics = summary.statistics().map(|(name, statistic)| match statistic {
        Statistic::Count(count) => (name, Value::from(*count)),
        _ => (name, Value::from_iter(summary.histogram(name))),
    });
    let input = summary.inputs().first().filter(|input| input.format != "memory");
    let parts = [
        json!({ "records": summary.records() }),
        Value::from_iter(verdicts),
        extra,
        Value::from_iter(statistics),
        json!({
            "format": input.map(|input| input.format),
            "size": summary.shape().size(),
            "box": format!("{}x{}", summary.shape().box_rows(), summary.shape().box_columns()),
            "puzzle_column": input.and_then(|input| input.puzzle_column.as_ref()),
            "solution_column": input.and_then(|input| input.solution_column.as_ref()),
            "skipped_lines": summary.skipped_lines(),
            "title_lines": summary.title_lines(),
            "bytes": bytes,
            "seconds": summary.elapsed().as_secs_f64(),
            "puzzles_per_second": per_second(summary.records(), summary.elapsed()),
            "threads": summary.threads(),
            "instruction_set": instruction_set.name(),
        }),
    ];
    let whole =
        Value::Object(parts.iter().filter_map(Value::as_object).flat_map(Map::clone).collect());
    format!("{whole:#}\n")
}
