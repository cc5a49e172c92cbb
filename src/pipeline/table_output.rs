//! Which layout an output gets, and what the user should be told of that.

use crate::error::Error;
use crate::format::{Layout, Style};
use crate::message::Setting;
use crate::output::Output;
use crate::rules::Rules;

pub const LAYOUT: Setting = Setting("layout");

/// How many rows an output will have, which matters where their count comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowCount {
    OnePerRecord,
    Exactly(u64),
    Unknown,
    /// There may be no end to them.
    Endless,
}

/// Gives the layout for a style without one, from the layout that mirrors the first input. `None`
/// copies records verbatim.
pub type DefaultLayout = fn(Layout) -> Option<Layout>;

/// Where one of a job's tables goes, and how it looks there.
pub struct TableOutput<'a> {
    pub output: Output<'a>,
    /// The table's index among those of the job.
    pub table: usize,
    pub style: Style,
    /// The rules that a page marks on its grids.
    pub rules: Rules,
    pub default_layout: DefaultLayout,
    pub rows: RowCount,
    /// A setting that is in use, and that only adds fields.
    pub adds_fields: Option<Setting>,
}

impl Layout {
    /// The layout that the name of an output suggests, whatever its case and its compression. Only
    /// the name of a binary format or of a page always chooses it.
    #[doc(hidden)]
    pub fn named_by(output: &Output<'_>) -> Option<Self> {
        match output.extension()?.as_str() {
            "csv" => Some(Self::Csv),
            "json" | "jsonl" => Some(Self::Jsonl),
            "npy" => Some(Self::Npy),
            "parquet" => Some(Self::Parquet),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }
}

impl Output<'_> {
    /// Fails if it is named as a kind of picture that is not written.
    pub(crate) fn expect_no_image(&self) -> Result<(), Error> {
        match self.extension().as_deref() {
            Some(kind @ ("pdf" | "svg" | "png")) => Err(Error::usage(format!(
                "{}: .{kind} files are not written; for pictures, write a .html page, which a browser can print or save as PDF",
                self.name()
            ))),
            _ => Ok(()),
        }
    }

    /// Fails if it is named as a binary format or a picture, though it is to get a report.
    pub(crate) fn expect_text_or_page(&self) -> Result<(), Error> {
        self.expect_no_image()?;
        match Layout::named_by(self).filter(|layout| layout.is_binary()) {
            Some(binary) => Err(Error::usage(format!(
                "{}: reports and statistics are only text, and cannot be {}",
                self.name(),
                binary.name()
            ))),
            None => Ok(()),
        }
    }

    /// The same for a report or statistics that cannot be a page either.
    #[doc(hidden)]
    pub fn expect_text(&self) -> Result<(), Error> {
        if Layout::named_by(self) == Some(Layout::Html) {
            return Err(Error::usage(format!(
                "{}: this output is only text, and cannot be html; check and score write their report as a page with {}",
                self.name(),
                Setting("output").of("report.html")
            )));
        }
        self.expect_text_or_page()
    }
}

impl TableOutput<'_> {
    /// The layout to write, given the one that mirrors the input. `None` copies records verbatim.
    ///
    /// The name of a binary format or of a page chooses it. Binary data goes to no terminal, and to a
    /// file that is named as text only if the style asks for that.
    pub fn layout(&self, mirror: Layout, is_terminal: bool) -> Result<Option<Layout>, Error> {
        let name = self.output.name();
        let named = Layout::named_by(&self.output);
        let default = (self.default_layout)(mirror);
        let as_text = |text: Layout| Some((self.default_layout)(text).unwrap_or(text));
        let layout = match (self.style.layout, named.filter(|layout| layout.is_chosen_by_name())) {
            (Some(asked), Some(named)) if asked != named => {
                let (asked, named) = (asked.name(), named.name());
                return Err(Error::usage(format!(
                    "{name} is named as {named}, but {LAYOUT} says {asked}"
                )));
            }
            (Some(asked), _) => Some(asked),
            (None, Some(named)) if named == mirror && default.is_none() => None,
            (None, Some(named)) => Some(named),
            (None, None) if !mirror.is_binary() => default,
            (None, None) => match self.output.extension().as_deref() {
                _ if named.is_some() => named,
                Some("txt") => as_text(Layout::Lines),
                _ if is_terminal => as_text(mirror.as_text()),
                _ => default,
            },
        };
        match layout.filter(|layout| layout.is_binary() && is_terminal) {
            Some(binary) => Err(Error::usage(format!(
                "{} is binary, and {name} is a terminal; write it to a file",
                binary.name()
            ))),
            None => Ok(layout),
        }
    }

    /// Says where the output's name or its style would lead one to expect something else.
    pub fn notes(
        &self,
        layout: Option<Layout>,
        input_format: &str,
        has_answer: bool,
    ) -> Vec<String> {
        let name = self.output.name();
        let style = &self.style;
        let written = layout.map_or(input_format, |layout| layout.name());
        let expected = match Layout::named_by(&self.output) {
            Some(Layout::Csv) => "csv",
            Some(Layout::Jsonl) if written != "json" => "jsonl",
            _ => written,
        };
        let has_status = matches!(layout, Some(Layout::Csv | Layout::Jsonl | Layout::Parquet));
        let shows_puzzle = has_status || matches!(layout, Some(Layout::Pairs | Layout::Golf));

        let on_name = match style.layout {
            _ if expected == written => None,
            None => Some(format!(
                "{name} is written as {written}, although its name suggests {expected}; add `{}` to write that",
                LAYOUT.of(expected)
            )),
            Some(Layout::Pairs) => None,
            Some(_) => Some(format!(
                "{name} is written as {written}, as {LAYOUT} asks, although its name suggests {expected}"
            )),
        };
        let on_spelling = |setting: Setting| match layout {
            None => Some(format!(
                "{setting} has no effect, since records are copied byte for byte; add {LAYOUT} to rewrite them"
            )),
            Some(Layout::Npy) => Some(format!("{setting} has no effect on an array")),
            Some(_) => None,
        };
        let on_symbols = style.symbols.and_then(|_| on_spelling(Setting("write_symbols")));
        let blank = Setting("blank");
        let on_blank = match layout {
            _ if style.blank.is_none() => None,
            None | Some(Layout::Npy) => on_spelling(blank),
            Some(Layout::Html) => Some(format!("{blank} has no effect on a page")),
            Some(_) => (has_answer && !shows_puzzle).then(|| {
                format!(
                    "{blank} has no effect, since the layout {written} does not include the puzzles"
                )
            }),
        };
        let has_texts = style.no_solution.is_some() || style.multiple.is_some();
        let on_texts = (has_texts && (has_status || layout == Some(Layout::Npy))).then(|| {
            let [none, several] = ["no_solution_text", "multiple_text"].map(Setting);
            format!("{none} and {several} have no effect on {written}, which shows failures in its own way")
        });
        let on_fields = (self.adds_fields.filter(|_| !has_status && layout != Some(Layout::Html)))
            .map(|setting| format!("{setting} has no effect on {written}, which has no fields"));
        [on_name, on_symbols, on_blank, on_texts, on_fields].into_iter().flatten().collect()
    }
}
