//! `ninefold completions`.

use clap::ValueEnum;
use clap_complete::Shell;
use clap_mangen::Man;
use ninefold::Output;

use crate::ending::{Ending, Failure};

const EXAMPLES: &str = "\
Examples:
  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold
  ninefold completions fish > ~/.config/fish/completions/ninefold.fish
  ninefold completions man | man -l -";

/// Print shell completions, or the manual page
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell, or man for the manual page
    target: Target,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Bash,
    Elvish,
    Fish,
    Powershell,
    Zsh,
    Man,
}

impl Args {
    pub fn run(self, cli: clap::Command) -> Result<Ending, Failure> {
        // Into memory first, since `clap_complete` panics when a write fails.
        let mut text = Vec::new();
        let mut complete = |shell: Shell| {
            clap_complete::generate(shell, &mut visible(&cli), "ninefold", &mut text)
        };
        match self.target {
            Target::Bash => complete(Shell::Bash),
            Target::Elvish => complete(Shell::Elvish),
            Target::Fish => complete(Shell::Fish),
            Target::Powershell => complete(Shell::PowerShell),
            Target::Zsh => complete(Shell::Zsh),
            Target::Man => manual(cli, &mut text)?,
        }
        Output::stdout().write_whole(&text)?;
        Ok(Ending::Clean)
    }
}

/// A copy of the command without its hidden flags, which `clap_complete` would otherwise offer.
fn visible(command: &clap::Command) -> clap::Command {
    clap::Command::new(command.get_name().to_owned())
        .about(command.get_about().cloned().unwrap_or_default())
        .version(command.get_version().map(|_| env!("CARGO_PKG_VERSION")))
        .args(command.get_arguments().filter(|flag| !flag.is_hide_set()))
        .subcommands(command.get_subcommands().map(visible))
}

/// One page with a section for each command.
fn manual(cli: clap::Command, page: &mut Vec<u8>) -> std::io::Result<()> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let whole = Man::new(cli.clone());
    whole.render_title(page)?;
    whole.render_name_section(page)?;
    whole.render_synopsis_section(page)?;
    whole.render_description_section(page)?;
    push_examples(page, &cli);
    for command in cli.get_subcommands() {
        let (part, mut text) = (Man::new(command.clone()), Vec::new());
        part.render_synopsis_section(&mut text)?;
        part.render_description_section(&mut text)?;
        part.render_options_section(&mut text)?;
        page.extend_from_slice(format!(".SH {}\n", command.get_name().to_uppercase()).as_bytes());
        page.extend_from_slice(
            String::from_utf8_lossy(&text).replace("\n.SH ", "\n.SS ").as_bytes(),
        );
        push_examples(page, command);
    }
    Ok(())
}

/// Adds a command's examples with their line breaks.
fn push_examples(page: &mut Vec<u8>, command: &clap::Command) {
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    page.extend_from_slice(format!(".PP\n.nf\n{}\n.fi\n", examples.replace('-', "\\-")).as_bytes());
}
