//! `gridrace completions` and `gridrace man`

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use super::{Exit, console};

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  gridrace completions bash > ~/.local/share/bash-completion/completions/gridrace
  gridrace completions fish > ~/.config/fish/completions/gridrace.fish";

const MAN_EXAMPLES: &str = "\
Examples:
  gridrace man > gridrace.1 && man ./gridrace.1";

#[derive(Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

#[derive(Args)]
#[command(after_help = MAN_EXAMPLES)]
pub struct Man {}

pub fn completions(arguments: &Completions, mut cli: Command) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut cli, "gridrace", &mut script);
    console::data(&script).map(|_| Exit::Held)
}

/// One page for everything: each command's options follow as a section of their own.
pub fn man(cli: Command) -> Result<Exit> {
    let mut page = Vec::new();
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let main = clap_mangen::Man::new(cli.clone());
    main.render_title(&mut page)?;
    main.render_name_section(&mut page)?;
    main.render_synopsis_section(&mut page)?;
    let mut page = String::from_utf8(page)? + &examples(&cli);
    for command in cli.get_subcommands() {
        let man = clap_mangen::Man::new(command.clone());
        let mut section = Vec::new();
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let section = String::from_utf8(section)?
            .replace(".SH SYNOPSIS", &format!(".SH \"gridrace {}\"", command.get_name()));
        page += &(section.replace(".SH DESCRIPTION", ".PP").replace(".SH OPTIONS", ".PP")
            + &examples(command));
    }
    console::data(page.as_bytes()).map(|_| Exit::Held)
}

fn examples(command: &Command) -> String {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    format!(".PP\n.nf\n{}\n.fi\n", text.replace('-', "\\-"))
}
