//! What every page has: its start and end, its note on the rules, and text that stays text.

use std::fmt::{self, Display, Formatter};

use crate::rules::{Rule, Rules};

/// Appends formatted markup to a `String`. Text from outside must be wrapped in [`Text`].
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        // Writing to a `String` cannot fail.
        let _ = std::fmt::Write::write_fmt($out, format_args!($($format)*));
    }};
}
pub(super) use put;

/// Any text, shown as the content of an element. It cannot act as markup, and cannot change the
/// direction of the text around it.
pub struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let harmless = |character: char| match character {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
            // These override or isolate the direction of text.
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
            _ if character.is_control() => char::REPLACEMENT_CHARACTER,
            _ => character,
        };
        let text: String = self.0.chars().map(harmless).collect();
        let escaped = html_escape::encode_text(&text);
        if text.is_ascii() { f.write_str(&escaped) } else { write!(f, "<bdi>{escaped}</bdi>") }
    }
}

/// A page as far as its main heading. `class` chooses among the layouts of the style sheet.
pub fn start(title: &'static str, class: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n\
         <body class=\"{class}\">\n<h1>{title}</h1>\n",
        include_str!("page.css")
    )
}

pub const END: &str = "</body>\n</html>\n";

/// The rules that are in force on top of the classic ones.
pub fn extra_rules(rules: Rules) -> impl Iterator<Item = Rule> {
    Rule::ALL.iter().copied().filter(move |&rule| rules.has(rule))
}

/// Writes a line for each rule on top of the classic ones.
pub fn put_rules(out: &mut String, rules: Rules) {
    for rule in extra_rules(rules) {
        let meaning = match rule {
            Rule::Diagonal => "each of the two long diagonals also holds every digit once",
            Rule::Windoku => "each of the four shaded windows also holds every digit once",
            Rule::AntiKnight => "cells a knight's move apart never hold the same digit",
            Rule::AntiKing => "cells that touch, even at a corner, never hold the same digit",
        };
        put!(out, "<p class=\"rule\"><b>{}</b>: {meaning}.</p>\n", rule.name());
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
