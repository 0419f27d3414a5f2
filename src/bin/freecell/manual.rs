//! `freecell completions`, `freecell man` and `freecell schema`.

use std::io;

use clap_complete::Shell;
use clap_mangen::Man;

use super::exit::Failure;
use super::output;
use freecell::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print the script that completes commands in a shell
    #[command(after_help = "Examples:
  freecell completions bash > ~/.local/share/bash-completion/completions/freecell
  freecell completions fish > ~/.config/fish/completions/freecell.fish")]
    Completions {
        /// The shell that is to read it
        shell: Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:
  freecell man | man -l -
  freecell man > ~/.local/share/man/man1/freecell.1")]
    Man,
    /// Print the JSON Schema of the output of --json and of records
    #[command(after_help = "Examples:
  freecell schema > freecell.schema.json
  freecell schema | jq '.\"$defs\".hint'")]
    Schema,
}

/// `program` describes the whole command line.
pub(super) fn run(command: &Command, mut program: clap::Command) -> Result<Status, Failure> {
    let mut text = Vec::new();
    match *command {
        Command::Completions { shell } => clap_complete::generate(shell, &mut program, "freecell", &mut text),
        Command::Man => man_page(program, &mut text).map_err(Failure::Write)?,
        Command::Schema => text = freecell::json_schema().into(),
    }
    output::print(text).map(|()| Status::Done)
}

/// One page, with a section for each command.
fn man_page(program: clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let man = Man::new(program.clone());
    for render in
        [Man::render_title, Man::render_name_section, Man::render_synopsis_section, Man::render_options_section]
    {
        render(&man, page)?;
    }
    page.extend(examples(&program).bytes());
    for command in program.get_subcommands() {
        let (man, mut section) = (Man::new(command.clone()), Vec::new());
        for render in [Man::render_description_section, Man::render_synopsis_section, Man::render_options_section] {
            render(&man, &mut section)?;
        }
        let section = String::from_utf8_lossy(&section).replace(".SH DESCRIPTION\n", "").replace(".SH ", ".SS ");
        page.extend(
            format!(".SH \"FREECELL {}\"\n{section}{}", command.get_name().to_uppercase(), examples(command)).bytes(),
        );
    }
    Ok(())
}

/// The end of a command's help, line for line.
fn examples(command: &clap::Command) -> String {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    format!(".PP\n.nf\n{}\n.fi\n", text.replace('\\', "\\e").replace('-', "\\-"))
}
