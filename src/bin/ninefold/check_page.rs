//! The page that `check` writes: its table as charts, and drawings of the first bad records.

use ninefold::{BadRecords, Diagnostic, ReportPage, ReportRow, Summary, Verdict};

use crate::check_table::{clues, headline, meaning, stored_solutions, what_was_read};
use crate::histogram::share;
use crate::words::{counted, number, verdicts};

pub fn render(summary: &Summary, bad_records: &BadRecords) -> String {
    let mut page = ReportPage::new("Sudoku check", summary.shape());
    page.headline(&headline(summary), !summary.is_clean() || summary.records() == 0);
    what_was_read(summary)
        .iter()
        .chain(&stored_solutions(summary))
        .for_each(|line| page.line(line));
    page.rules(bad_records.rules());
    let of_files = summary.diagnostics().iter().filter(|said| said.verdict().is_none());
    of_files.for_each(|fault| page.line(&format!("Fault: {fault}")));
    summary.warnings().iter().for_each(|warning| page.line(&format!("Warning: {warning}")));

    page.heading("Verdicts");
    page.table(&["Verdict", "Records", "Share"], &verdict_rows(summary));
    page.aside(&not_checked(summary));

    let clues = clue_rows(summary);
    if !clues.is_empty() {
        page.heading(&format!("Clues of the {} grids", summary.shape()));
        page.table(&["Clues", "Records", "Share"], &clues);
    }

    let is_bad = |said: &&Diagnostic| said.verdict().is_some_and(|verdict| verdict != Verdict::Ok);
    let messages: Vec<_> = summary.diagnostics().iter().filter(is_bad).collect();
    if !messages.is_empty() {
        page.heading(if summary.unshown() > 0 { "The first bad records" } else { "Bad records" });
        page.bad_records(bad_records, messages.iter().map(ToString::to_string));
    }
    if summary.unshown() > 0 {
        let more = counted(summary.unshown(), "more bad record");
        page.line(&format!("Not drawn: {more}. ninefold check --report FILE lists them all."));
    }
    page.finish()
}

fn verdict_rows(summary: &Summary) -> Vec<ReportRow> {
    let records = summary.records();
    let row = |(verdict, count): (Verdict, u64)| ReportRow {
        label: verdict.name().into(),
        remark: meaning(verdict),
        figures: vec![number(count), share(count, records)],
        bar: Some(count as f64 / records.max(1) as f64),
        is_bad: verdict != Verdict::Ok,
    };
    verdicts(summary).map(row).collect()
}

fn clue_rows(summary: &Summary) -> Vec<ReportRow> {
    let counts = clues(summary);
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let grids = counts.iter().map(|&(_, count)| count).sum();
    let row = |(label, count): (String, u64)| ReportRow {
        label,
        figures: vec![number(count), share(count, grids)],
        bar: Some(count as f64 / most as f64),
        ..ReportRow::default()
    };
    counts.into_iter().map(row).collect()
}

/// Keeps a reader from taking a clean report for more than it is.
fn not_checked(summary: &Summary) -> String {
    let untested = [
        (Verdict::WrongSolution, "stored solutions, as none was found"),
        (Verdict::NotMinimal, "whether every clue is needed (see --minimal)"),
    ];
    let untested = untested.into_iter().filter(|&(verdict, _)| summary.count(verdict).is_none());
    let all = untested.map(|(_, what)| what).chain(["duplicates (see ninefold dedup)"]);
    format!("Not checked: {}.", all.collect::<Vec<_>>().join("; "))
}
