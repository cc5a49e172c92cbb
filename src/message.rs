//! Messages and warnings. They name settings in a form that each front end spells in its own way.

use std::fmt;

/// Stands on both sides of a setting in the text of a message. Unicode reserves it for such use.
pub(crate) const SETTING_MARK: char = '\u{fdd0}';

/// A setting, as a message names it: `format!("{} skips such lines", Setting("skip_text"))`.
///
/// The name is that of the option in the library. Text that holds a setting must become a
/// [`Message`] before anyone sees it, as that of every error, diagnostic, note and warning does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setting(pub &'static str);

impl Setting {
    /// The setting together with a value, as in `--to jsonl`.
    pub fn of(self, value: impl fmt::Display) -> String {
        format!("{SETTING_MARK}{}={value}{SETTING_MARK}", self.0)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{SETTING_MARK}{}{SETTING_MARK}", self.0)
    }
}

/// One line for the user, which may name settings. It displays them as the command's flags, and
/// [`Message::spell`] lets another front end use its own words.
///
/// ```
/// use ninefold::{Bulk, GenerateOptions};
///
/// let mut options = GenerateOptions::default();
/// options.max_draws = Some(0);
/// let error = Bulk::new().generate(options).unwrap_err();
/// assert_eq!(error.to_string(), "--max-draws must be at least 1");
/// assert_eq!(error.message().spell(|name, _| format!("<{name}>")), "<max_draws> must be at least 1");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Message(String);

impl Message {
    pub(crate) fn new(text: impl fmt::Display) -> Self {
        Self(text.to_string())
    }

    /// The same message after the name of a file.
    pub(crate) fn about(&self, name: &str) -> Self {
        Self(format!("{name}: {}", self.0))
    }

    /// The text, with each setting written by `spell`. It gets the name of the option in this
    /// library, such as `skip_text`, and the option's value if the message gives one.
    pub fn spell(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        let mut text = String::new();
        for (index, piece) in self.0.split(SETTING_MARK).enumerate() {
            match piece.split_once('=') {
                _ if index % 2 == 0 => text += piece,
                Some((name, value)) => text += &spell(name, Some(value)),
                None => text += &spell(piece, None),
            }
        }
        text
    }
}

fn as_flag(name: &str, value: Option<&str>) -> String {
    let flag = match name {
        "format" => "--from".into(),
        "layout" => "--to".into(),
        "output" => "-o".into(),
        "count" => "-n".into(),
        _ => format!("--{}", name.replace('_', "-")),
    };
    match value {
        Some(value) => format!("{flag} {value}"),
        None => flag,
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell(as_flag))
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_string().fmt(f)
    }
}

/// Warnings in the order in which they were raised. Each text is kept once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings {
    texts: Vec<String>,
    /// The same texts, each after the name of the first file that it was raised for.
    messages: Vec<Message>,
}

impl Warnings {
    /// Adds a warning, unless one with this text is there. So keep line numbers and counts
    /// out of a text that is raised more than once.
    pub fn raise(&mut self, text: impl fmt::Display) {
        let text = text.to_string();
        self.add(Message::new(&text), text);
    }

    /// Adds those of `others` that are new.
    pub fn extend(&mut self, others: &Self) {
        for (text, message) in others.texts.iter().zip(&others.messages) {
            self.add(message.clone(), text.clone());
        }
    }

    /// Adds those of `others` that are new, as warnings about the file of this name.
    pub fn extend_about(&mut self, name: &str, others: &Self) {
        for text in &others.texts {
            self.add(Message::new(text).about(name), text.clone());
        }
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    fn add(&mut self, message: Message, text: String) {
        if !self.texts.contains(&text) {
            self.texts.push(text);
            self.messages.push(message);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_settings_are_spelled() {
        let (skip, layout) = (Setting("skip_text"), Setting("layout").of("a=b"));
        let message = Message::new(format_args!("--odd.txt: {skip}, or {layout}"));
        assert_eq!(message.to_string(), "--odd.txt: --skip-text, or --to a=b");
        assert_eq!(
            message.spell(|name, value| format!("{name}({})", value.unwrap_or_default())),
            "--odd.txt: skip_text(), or layout(a=b)"
        );
    }

    #[test]
    fn a_warning_is_kept_once_with_its_first_file() {
        let (mut raised, mut all) = (Warnings::default(), Warnings::default());
        raised.raise("odd");
        raised.raise("odd");
        all.extend_about("a.txt", &raised);
        raised.raise("odder");
        all.extend_about("b.txt", &raised);
        all.extend(&all.clone());
        assert_eq!(all.messages(), [Message::new("a.txt: odd"), Message::new("b.txt: odder")]);
    }
}
