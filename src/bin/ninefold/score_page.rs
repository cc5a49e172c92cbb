//! The page that `score` writes: its table, with charts.

use ninefold::{Accuracy, ReportPage, ReportRow, Scoreboard};

use crate::histogram::{percent, share};
use crate::score_table::{TOTAL, columns, figures, groups, labels};
use crate::words::{column_name, counted, number, stored_place};

/// Labels are cut to this many characters, unless two would then look alike.
const LABEL_WIDTH: usize = 60;

pub fn render(board: &Scoreboard) -> String {
    let Scoreboard { total, summary, .. } = board;
    let mut page = ReportPage::new("Sudoku score", summary.shape());
    page.headline(&headline(board), total.skipped > 0 || total.records == 0);
    if let Some(input) = summary.inputs().first() {
        let more = summary.inputs().len() as u64 - 1;
        let more =
            if more > 0 { format!(" and {}", counted(more, "more file")) } else { "".into() };
        let place = stored_place(input).map(|place| format!(", predictions from {place}"));
        page.line(&format!("Puzzles from {}{more}{}", input.name, place.unwrap_or_default()));
    }
    page.rules(board.rules);
    summary.warnings().iter().for_each(|warning| page.line(&format!("Warning: {warning}")));

    page.heading("Accuracy");
    page.table(&["Share of", "Right"], &accuracy_rows(board));
    page.heading("Outcomes");
    page.table(&["Outcome", "Records", "Share"], &outcome_rows(total));
    if board.is_keyed {
        page.aside(&format!(
            "{} scored. A record's best attempt decides its outcome, and the mean of its attempts goes into each accuracy.",
            counted(total.attempts, "attempt")
        ));
    }
    if let Some(by) = board.by.as_deref().filter(|_| !board.groups.is_empty()) {
        page.heading(&format!("By {}", column_name(by)));
        page.table(&[&["Value"], &columns(board)[..]].concat(), &group_rows(board));
        page.aside("The bars show the column Puzzles.");
    }
    if !summary.diagnostics().is_empty() {
        page.heading("Faults of the input");
        summary.diagnostics().iter().for_each(|fault| page.line(&fault.to_string()));
    }
    if summary.unshown() > 0 {
        page.line(&format!("Not listed: {}.", counted(summary.unshown(), "more bad record")));
    }
    page.finish()
}

fn headline(Scoreboard { total, is_keyed, .. }: &Scoreboard) -> String {
    let scored = counted(total.records - total.skipped, "puzzle");
    let how = if *is_keyed { " in at least one attempt" } else { "" };
    let skipped = match total.skipped {
        0 => String::new(),
        skipped => format!("; {} skipped", counted(skipped, "more record")),
    };
    format!("{} of {scored} solved{how}{skipped}", number(total.solved))
}

fn accuracy_rows(Scoreboard { total, is_keyed, .. }: &Scoreboard) -> Vec<ReportRow> {
    let any = is_keyed.then(|| ("Any", "puzzles that some attempt solved", total.any_solved()));
    let shares = any.into_iter().chain([
        ("Puzzles", "completed by the rules", total.of_puzzles()),
        ("Cells", "the givens included", total.of_cells()),
        ("Blanks", "the cells that were to be filled", total.of_blanks()),
    ]);
    let row = |(label, remark, bar): (&str, _, Option<f64>)| ReportRow {
        label: label.into(),
        remark,
        figures: vec![bar.map_or("-".into(), percent)],
        bar,
        is_bad: false,
    };
    shares.map(row).collect()
}

fn outcome_rows(total: &Accuracy) -> Vec<ReportRow> {
    let wrong = total.records - total.solved - total.unreadable - total.skipped;
    let outcomes = [
        ("solved", "the answer completes the puzzle", total.solved),
        ("wrong", "the answer is a grid, but no solution", wrong),
        ("unreadable", "the answer holds no grid", total.unreadable),
        ("skipped", "the puzzle is bad, and is left out of the accuracy", total.skipped),
    ];
    let row = |(label, remark, count): (&str, _, u64)| ReportRow {
        label: label.into(),
        remark,
        figures: vec![number(count), share(count, total.records)],
        bar: Some(count as f64 / total.records.max(1) as f64),
        is_bad: label != "solved",
    };
    outcomes.map(row).into()
}

fn group_rows(board: &Scoreboard) -> Vec<ReportRow> {
    let (values, accuracies): (Vec<_>, Vec<_>) = groups(board).into_iter().unzip();
    let rows = labels(&values, LABEL_WIDTH).into_iter().zip(accuracies);
    let row = |(label, accuracy): (String, &Accuracy)| ReportRow {
        label,
        figures: figures(board, accuracy),
        bar: accuracy.of_puzzles(),
        ..ReportRow::default()
    };
    rows.chain([(TOTAL.into(), &board.total)]).map(row).collect()
}
