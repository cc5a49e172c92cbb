//! The table that `check` prints for a person.

use ninefold::{Summary, Verdict};

use crate::words::{counted, number, verdicts};

const BAR_WIDTH: u64 = 40;

pub fn render(summary: &Summary) -> String {
    let records = summary.records();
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
    if let Some(checked @ 1..) = summary.statistic("solutions_checked") {
        let valid = summary.statistic("solutions_valid").unwrap_or(0);
        lines.push(format!(
            "\nStored solutions: {} of {} valid ({})",
            number(valid),
            number(checked),
            share(valid, checked)
        ));
    }
    let histogram = summary.histogram("clues");
    let most = histogram.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let grids = histogram.iter().map(|&(_, count)| count).sum();
    if most > 0 {
        lines.extend([String::new(), row("Clues", "Records", "Share", "")]);
    }
    for (clues, count) in histogram {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        lines.push(row(clues, &number(count), &share(count, grids), &bar));
    }
    lines.join("\n") + "\n"
}

fn headline(summary: &Summary) -> String {
    let records = counted(summary.records(), "record");
    match summary.records() - summary.count(Verdict::Ok).unwrap_or(0) {
        0 if !summary.is_clean() => format!("{records}, none bad, but not as many as expected"),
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
        _ => "",
    }
}
