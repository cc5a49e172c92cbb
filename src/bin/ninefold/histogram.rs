//! Rows of counts with their shares, and bars to compare them by.

use crate::words::number;

/// With it, a row stays within 80 columns.
const BAR_WIDTH: u64 = 36;

/// A share as a percentage. It is 0 or 100 only if it is exactly that.
pub fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent > 0.0 && percent < 0.01 => "<0.01%".into(),
        percent if percent < 100.0 && percent > 99.99 => ">99.99%".into(),
        percent => format!("{percent:.2}%"),
    }
}

pub fn share(count: u64, whole: u64) -> String {
    percent(count as f64 / whole.max(1) as f64)
}

/// One row of a table in which no count is above `records`.
pub fn row([name, count, share, rest]: [&str; 4], records: u64) -> String {
    let width = number(records).len().max("Records".len());
    format!("{name:<15}{count:>width$}  {share:>7}  {rest}").trim_end().to_owned()
}

/// A heading and a row for each count, unless all are 0.
pub fn render(heading: &str, counts: &[(impl AsRef<str>, u64)], records: u64) -> Option<String> {
    let most = counts.iter().map(|&(_, count)| count).max().filter(|&most| most > 0)?;
    let whole = counts.iter().map(|&(_, count)| count).sum();
    let longest = counts.iter().map(|(name, _)| name.as_ref().chars().count()).max()?;
    let padded = |name: &str| format!("{name:<longest$} ");
    let rows = counts.iter().map(|(name, count)| {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        row([&padded(name.as_ref()), &number(*count), &share(*count, whole), &bar], records)
    });
    let heading = row([&padded(heading), "Records", "Share", ""], records);
    Some([heading].into_iter().chain(rows).collect::<Vec<_>>().join("\n"))
}
