//! A report as a page: sentences, tables with bars, and drawings of bad records.

use super::entry::NO_GRID;
use super::faults::{BadRecord, BadRecords};
use super::markup::{self, Text, put};
use super::sheet::size_class;
use crate::rules::Rules;
use crate::shape::Shape;

/// The page of a report, built from top to bottom. All that it is given is shown as plain text.
#[doc(hidden)]
#[derive(Debug)]
pub struct ReportPage(String);

/// One row of a table in a [`ReportPage`].
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct ReportRow {
    pub label: String,
    /// What the label means.
    pub remark: &'static str,
    pub figures: Vec<String>,
    /// The length of its bar, from 0 to 1.
    pub bar: Option<f64>,
    /// Whether it counts failures.
    pub is_bad: bool,
}

impl ReportPage {
    /// Starts a page about grids of this shape.
    pub fn new(title: &'static str, shape: Shape) -> Self {
        Self(markup::start(title, &format!("report {}", size_class(shape))))
    }

    /// Adds the result in one sentence.
    pub fn headline(&mut self, text: &str, is_bad: bool) {
        put!(&mut self.0, "<p class=\"headline{}\">{}</p>\n", bad_if(is_bad), Text(text));
    }

    /// Adds a line for each rule on top of the classic ones.
    pub fn rules(&mut self, rules: Rules) {
        markup::put_rules(&mut self.0, rules);
    }

    /// Starts a section.
    pub fn heading(&mut self, text: &str) {
        put!(&mut self.0, "<h2>{}</h2>\n", Text(text));
    }

    /// Adds a paragraph.
    pub fn line(&mut self, text: &str) {
        put!(&mut self.0, "<p>{}</p>\n", Text(text));
    }

    /// Adds a paragraph that says how to read the page.
    pub fn aside(&mut self, text: &str) {
        put!(&mut self.0, "<p class=\"aside\">{}</p>\n", Text(text));
    }

    /// Adds a table. `columns` names the labels and each of the figures.
    pub fn table(&mut self, columns: &[&str], rows: &[ReportRow]) {
        let (out, has_bars) = (&mut self.0, rows.iter().any(|row| row.bar.is_some()));
        out.push_str("<div class=\"table\"><table>\n<thead><tr>");
        columns.iter().for_each(|column| put!(out, "<th scope=\"col\">{}</th>", Text(column)));
        put!(out, "{}</tr></thead>\n<tbody>\n", if has_bars { "<td></td>" } else { "" });
        for ReportRow { label, remark, figures, bar, is_bad } in rows {
            put!(out, "<tr><th scope=\"row\">{}", Text(label));
            if !remark.is_empty() {
                put!(out, " <small>{}</small>", Text(remark));
            }
            out.push_str("</th>");
            figures.iter().for_each(|figure| put!(out, "<td>{}</td>", Text(figure)));
            if has_bars {
                out.push_str("<td class=\"chart\">");
                if let Some(percent) = bar.filter(|&bar| bar > 0.0).map(|bar| 100.0 * bar) {
                    put!(
                        out,
                        "<div class=\"bar{}\" style=\"width:{percent:.1}%\"></div>",
                        bad_if(*is_bad)
                    );
                }
                out.push_str("</td>");
            }
            out.push_str("</tr>\n");
        }
        out.push_str("</tbody>\n</table></div>\n");
    }

    /// Draws some bad records, each with the message about it.
    pub fn bad_records(&mut self, records: &BadRecords, messages: impl Iterator<Item = String>) {
        let out = &mut self.0;
        out.push_str("<div>\n");
        for (BadRecord { verdict, markup, legend }, message) in records.drawn.iter().zip(messages) {
            put!(out, "<figure><h3>{verdict}</h3>{}", markup.as_deref().unwrap_or(NO_GRID));
            put!(out, "<figcaption><p>{}</p>", Text(&message));
            if !legend.is_empty() {
                put!(out, "<p class=\"aside\">{legend}</p>");
            }
            out.push_str("</figcaption></figure>\n");
        }
        out.push_str("</div>\n");
    }

    /// The whole page.
    pub fn finish(self) -> String {
        self.0 + markup::END
    }
}

const fn bad_if(is_bad: bool) -> &'static str {
    if is_bad { " bad" } else { "" }
}
