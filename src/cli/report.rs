//! The report that `check` prints for a person.

use super::words::{counted, number, verdicts};
use crate::pipeline::Summary;
use crate::verdict::Verdict;

const BAR_WIDTH: u64 = 40;

pub fn render(summary: &Summary) -> String {
    let (records, tally) = (summary.records(), &summary.tally);
    let width = number(records).len().max("Records".len());
    let share = |count: u64, of: u64| {
        let percent = 100.0 * count as f64 / of.max(1) as f64;
        match percent {
            _ if count > 0 && percent < 0.01 => "<0.01%".into(),
            _ if count < of && percent > 99.99 => ">99.99%".into(),
            _ => format!("{percent:.2}%"),
        }
    };
    let row = |name: &str, count: &str, share: &str, rest: &str| {
        format!("{name:<15}{count:>width$}  {share:>7}  {rest}").trim_end().to_owned()
    };

    let mut lines = vec![headline(summary), String::new(), row("Verdict", "Records", "Share", "")];
    for (verdict, count) in verdicts(summary) {
        lines.push(row(verdict.name(), &number(count), &share(count, records), meaning(verdict)));
    }
    if tally.solutions_checked > 0 {
        let (valid, checked) = (tally.solutions_valid, tally.solutions_checked);
        lines.push(format!(
            "\nStored solutions: {} of {} valid ({})",
            number(valid),
            number(checked),
            share(valid, checked)
        ));
    }
    let (most, grids) = (tally.clues.iter().copied().max().unwrap_or(0), tally.clues.iter().sum());
    if most > 0 {
        lines.extend([String::new(), row("Clues", "Records", "Share", "")]);
    }
    for (clues, &count) in tally.clues.iter().enumerate().filter(|(_, count)| **count > 0) {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        lines.push(row(&clues.to_string(), &number(count), &share(count, grids), &bar));
    }
    lines.join("\n") + "\n"
}

fn headline(summary: &Summary) -> String {
    let records = counted(summary.records(), "record");
    match summary.records() - summary.tally.of(Verdict::Ok) {
        0 if summary.complaints > 0 => format!("{records}, none bad, but not as many as expected"),
        0 => format!("{records}, none bad"),
        bad => format!("{records}, {} bad", number(bad)),
    }
}

const fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ok => "passed every test",
        Verdict::Malformed => "not a grid",
        Verdict::Conflict => "two givens clash",
        Verdict::GaveUp => "over --max-guesses",
        Verdict::NoSolution => "nothing completes the grid",
        Verdict::WrongSolution => "the stored solution is wrong",
        Verdict::Multiple => "more than one solution",
        Verdict::NotMinimal => "a clue could go",
    }
}
