//! The table that `check` prints for a person.

use ninefold::{InputSummary, Summary, Verdict};

use crate::histogram::{self, row, share};
use crate::words::{column_name, counted, number, skipped, stored_place, verdicts};

pub fn render(summary: &Summary) -> String {
    let records = summary.records();
    let mut lines = what_was_read(summary);
    lines.push(headline(summary));
    lines.extend(
        histogram::render("Clues", &clues(summary), records).map(|rows| format!("\n{rows}")),
    );
    lines.extend([String::new(), row(["Verdict", "Records", "Share", ""], records)]);
    for (verdict, count) in verdicts(summary) {
        let cells = [verdict.name(), &number(count), &share(count, records), meaning(verdict)];
        lines.push(row(cells, records));
    }
    lines.extend(stored_solutions(summary).map(|line| format!("\n{line}")));
    lines.join("\n") + "\n"
}

/// How many stored solutions were valid, if any was checked.
pub fn stored_solutions(summary: &Summary) -> Option<String> {
    let checked = summary.statistic("solutions_checked").filter(|&checked| checked > 0)?;
    let (records, valid) = (summary.records(), summary.statistic("solutions_valid").unwrap_or(0));
    let stored = summary.statistic("solutions_stored").filter(|&stored| stored < records);
    let coverage = stored.map_or(String::new(), |stored| {
        format!("; found in {} of {}", number(stored), counted(records, "record"))
    });
    Some(format!(
        "Stored solutions: {} of {} valid ({}){coverage}",
        number(valid),
        number(checked),
        share(valid, checked)
    ))
}

/// The histogram of clues, with neighbours joined where it would be long.
pub fn clues(summary: &Summary) -> Vec<(String, u64)> {
    const MOST_ROWS: usize = 9;
    let parsed = |&(clues, count): &(&str, u64)| Some((clues.parse::<u64>().ok()?, count));
    let counts: Vec<(u64, u64)> = summary.histogram("clues").iter().filter_map(parsed).collect();
    let joined = |step: u64| counts.chunk_by(move |low, high| low.0 / step == high.0 / step);
    let step = [1, 2, 5].into_iter().find(|&step| joined(step).count() <= MOST_ROWS).unwrap_or(10);
    let rows = joined(step).map(|counts| {
        let name = match counts {
            [(low, _), .., (high, _)] => format!("{low}-{high}"),
            _ => counts[0].0.to_string(),
        };
        (name, counts.iter().map(|(_, count)| count).sum())
    });
    rows.collect()
}

/// A line for each input, or for each long run of inputs that were read alike, as a folder has.
pub fn what_was_read(summary: &Summary) -> Vec<String> {
    const MOST_ALIKE: usize = 3;
    let inputs: Vec<_> =
        summary.inputs().iter().map(|input| (&input.name, how_read(input, summary))).collect();
    let lines =
        inputs.chunk_by(|first, second| first.1 == second.1).flat_map(|alike| match alike {
            [(first, how), rest @ ..] if alike.len() > MOST_ALIKE => {
                vec![format!("{first} and {}: {how}", counted(rest.len() as u64, "more file"))]
            }
            _ => alike.iter().map(|(name, how)| format!("{name}: {how}")).collect(),
        });
    lines.collect()
}

/// Where the puzzles and the stored solutions of an input came from.
fn how_read(input: &InputSummary, summary: &Summary) -> String {
    let puzzles = input.puzzle_column.as_ref().map_or("one puzzle per record".into(), |column| {
        format!("puzzles from {}", column_name(column))
    });
    let solutions = match stored_place(input) {
        Some(place) => format!("solutions from {place}"),
        _ if input.alternates => "each followed by its solution".into(),
        _ if summary.inputs().len() == 1 && summary.statistic("solutions_checked") > Some(0) => {
            "solutions beside the puzzles".into()
        }
        _ => "no stored solution found".into(),
    };
    format!("{}, {puzzles}, {solutions}", input.format)
}

pub fn headline(summary: &Summary) -> String {
    let records = counted(summary.records(), "record");
    let verdict = match summary.records() - summary.count(Verdict::Ok).unwrap_or(0) {
        0 if summary.records() == 0 => format!("{records}, so nothing was checked"),
        0 if !summary.is_clean() => format!("{records}, none bad, but not the expected number"),
        0 => format!("{records}, none bad"),
        bad => format!("{records}, {} bad", number(bad)),
    };
    [verdict].into_iter().chain(skipped(summary)).collect::<Vec<_>>().join("; ")
}

pub const fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ok => "passed every test",
        Verdict::Malformed => "not a grid",
        Verdict::Conflict => "two givens clash",
        Verdict::GaveUp => "over --max-guesses",
        Verdict::NoSolution => "nothing completes the grid",
        Verdict::WrongSolution => "the stored solution is wrong",
        Verdict::Multiple => "more than one solution",
        Verdict::NotMinimal => "a clue can be removed",
        _ => "",
    }
}
