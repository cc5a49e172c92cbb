//! The summary as JSON, and the figures that only some commands have.

use serde_json::{Map, Value, json};

use super::words::{counted, number, per_second};
use crate::pipeline::Summary;
use crate::solver::InstructionSet;
use crate::verdict::Verdict;

/// What a command adds to the summary.
#[derive(Clone, Copy)]
pub enum Extras {
    None,
    /// A search for one solution.
    Search,
    /// A search that stops at a limit.
    Limited,
    Check,
    Dedup,
    Augment {
        seed: u64,
    },
    Generate {
        seed: u64,
        clues: Option<usize>,
    },
}

impl Extras {
    /// What there is to add in words.
    pub fn remark(self, summary: &Summary) -> Option<String> {
        let tally = &summary.tally;
        match self {
            Self::Limited if tally.at_limit > 0 => {
                Some(format!("{} reached the limit", number(tally.at_limit)))
            }
            Self::Dedup => Some(format!("{} dropped", counted(tally.duplicates, "duplicate"))),
            Self::Generate { clues: Some(clues), .. } => Some(format!(
                "{} stayed minimal above {clues} clues",
                number(above(summary, clues))
            )),
            _ => None,
        }
    }

    fn json(self, summary: &Summary) -> Value {
        let tally = &summary.tally;
        let histogram = || {
            (0..)
                .zip(tally.clues)
                .filter(|&(_, count)| count > 0)
                .map(|(clues, count): (u8, u64)| (clues.to_string(), count.into()))
        };
        match self {
            Self::None => json!({}),
            Self::Search => json!({ "guesses": tally.guesses }),
            Self::Limited => json!({ "at_limit": tally.at_limit }),
            Self::Check => json!({
                "solutions_checked": tally.solutions_checked,
                "solutions_valid": tally.solutions_valid,
                "guesses": tally.guesses,
                "clues": histogram().collect::<Map<_, _>>(),
            }),
            Self::Dedup => json!({ "duplicates": tally.duplicates }),
            Self::Augment { seed } => json!({ "seed": seed }),
            Self::Generate { seed, clues } => json!({
                "seed": seed,
                "above_clues": clues.map(|clues| above(summary, clues)),
                "clues": histogram().collect::<Map<_, _>>(),
            }),
        }
    }
}

/// How many puzzles have more clues than this.
fn above(summary: &Summary, clues: usize) -> u64 {
    summary.tally.clues.iter().skip(clues + 1).sum()
}

pub fn json(summary: &Summary, extras: Extras, instruction_set: InstructionSet) -> Value {
    let verdicts = Verdict::ALL
        .iter()
        .map(|&verdict| (verdict.name().to_owned(), json!(summary.count(verdict))));
    let parts = [
        json!({ "records": summary.records() }),
        Value::Object(verdicts.collect()),
        extras.json(summary),
        json!({
            "title_lines": summary.titles,
            "bytes": summary.bytes,
            "seconds": summary.elapsed.as_secs_f64(),
            "puzzles_per_second": per_second(summary.records(), summary.elapsed),
            "threads": summary.threads,
            "instruction_set": instruction_set.name(),
        }),
    ];
    Value::Object(parts.iter().filter_map(Value::as_object).flat_map(Map::clone).collect())
}
