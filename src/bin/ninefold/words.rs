//! Numbers and summaries as people like to read them.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use console::{Term, measure_text_width, style};
use indicatif::HumanCount;
use ninefold::{InputSummary, InstructionSet, Summary, Verdict};

/// Writes a line to standard error. A failure to write is ignored.
pub fn say(line: impl Display) {
    clear_line();
    let _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Prints a remark that is not an error.
pub fn note(note: impl Display) {
    say(format_args!("ninefold: note: {note}"));
}

/// Prints the note "FLAG has no effect REASON" if `has_no_effect` is true.
pub fn note_no_effect(has_no_effect: bool, flag: &str, reason: &str) {
    if has_no_effect {
        note(format_args!("{flag} has no effect {reason}"));
    }
}

/// Prints a reason to doubt the results. `--quiet` does not hide it.
pub fn warn(warning: impl Display) {
    say(format_args!("ninefold: warning: {warning}"));
}

/// Empties the terminal's current line, where any command of the pipeline may have drawn its bar.
pub fn clear_line() {
    let terminal = Term::stderr();
    if terminal.is_term() && !console::is_dumb() {
        let _ = terminal.clear_line();
    }
}

/// `1,234,567`.
pub fn number(number: u64) -> String {
    HumanCount(number).to_string()
}

/// `3 threads`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

pub fn per_second(count: u64, time: Duration) -> f64 {
    count as f64 / time.as_secs_f64().max(1e-9)
}

pub fn rate(count: u64, time: Duration) -> String {
    number(per_second(count, time) as u64)
}

/// The verdicts that a run tested for, `ok` first, with their counts.
pub fn verdicts(summary: &Summary) -> impl Iterator<Item = (Verdict, u64)> {
    let failures = Verdict::ALL.iter().copied().filter(|&verdict| verdict != Verdict::Ok);
    [Verdict::Ok]
        .into_iter()
        .chain(failures)
        .filter_map(|verdict| Some((verdict, summary.count(verdict)?)))
}

/// How many lines were skipped, if any were.
pub fn skipped(summary: &Summary) -> Option<String> {
    let noun = if summary.skipped_lines() == summary.title_lines() { "title line" } else { "line" };
    (summary.skipped_lines() > 0)
        .then(|| format!("{} skipped", counted(summary.skipped_lines(), noun)))
}

/// A column by its name or its number.
pub fn column_name(column: &str) -> String {
    column
        .parse::<u64>()
        .map_or_else(|_| format!("{column:?}"), |number| format!("column {number}"))
}

/// The column, the other file, or both, that an input's stored solutions came from.
pub fn stored_place(input: &InputSummary) -> Option<String> {
    let column = input.solution_column.as_deref().map(column_name);
    column
        .into_iter()
        .chain(input.solution_file.clone())
        .reduce(|column, file| format!("{column} of {file}"))
}

/// Breaks a list after commas and semicolons, so that its lines fit 80 columns.
fn wrapped(list: &str) -> String {
    let items = list.split_inclusive("; ").flat_map(|part| part.split_inclusive(", "));
    items.fold(String::new(), |text, item| {
        let used = measure_text_width(text.rsplit('\n').next().unwrap_or_default());
        let fits = used == 0 || used + measure_text_width(item) <= 80;
        if fits { text + item } else { format!("{}\n  {item}", text.trim_end()) }
    })
}

/// How many searches stopped at their limit, if any did.
pub fn reached_the_limit(summary: &Summary) -> Option<String> {
    let count = summary.statistic("at_limit").filter(|&count| count > 0)?;
    Some(format!("{} reached --limit", number(count)))
}

/// How many puzzles were too hard to finish, if any were.
pub fn need_nested(summary: &Summary) -> Option<String> {
    let count = summary.statistic("need_nested").filter(|&count| count > 0)?;
    Some(format!("{} {} --nested", number(count), if count == 1 { "needs" } else { "need" }))
}

/// The remarks that are present, separated by semicolons.
pub fn joined(remarks: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    remarks.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
}

/// The lines that end a run.
pub fn summary(
    command: &str,
    summary: &Summary,
    remark: Option<String>,
    bytes: u64,
    instruction_set: InstructionSet,
) -> String {
    let parts = verdicts(summary)
        .filter(|&(verdict, count)| count > 0 || verdict == Verdict::Ok)
        .map(|(verdict, count)| {
            let part = style(format!("{} {verdict}", number(count))).for_stderr();
            if verdict == Verdict::Ok { part.green() } else { part.red() }.to_string()
        });
    let mut facts = vec![format!(
        "{command}: {}: {}",
        counted(summary.records(), "record"),
        parts.collect::<Vec<_>>().join(", ")
    )];
    facts.extend(remark.into_iter().chain(skipped(summary)));
    format!(
        "{}\n{:.3} s, {} puzzles/s, {:.1} MB/s, {}, {}",
        wrapped(&facts.join("; ")),
        summary.elapsed().as_secs_f64(),
        rate(summary.records(), summary.elapsed()),
        per_second(bytes, summary.elapsed()) / 1e6,
        counted(summary.threads() as u64, "thread"),
        instruction_set.name(),
    )
}
