//! The `freecell` program: arguments, the terminal, files and exit codes. All else is the library's.

mod batch;
mod board_files;
mod check;
mod check_proof;
mod common;
mod ctrl_c;
mod exit;
mod explain;
mod fc_solve;
mod files_in_use;
mod hint;
mod input;
mod language;
mod list;
mod manual;
mod memory;
mod merge;
mod moves;
mod options;
mod output;
mod output_file;
mod page;
mod pick;
mod play;
mod progress;
mod proof_files;
mod rate;
mod records;
mod review;
mod show;
mod solve;
mod usage;
mod voice;
mod workers;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use freecell::Status;

/// It fits a terminal of 24 lines and 80 columns. The examples and the exit codes are left to the manual page, and
/// to the help of each command.
const HELP: &str = "\
{about}
{usage-heading} {usage}

{subcommands}

Try `freecell solve 617`, `freecell play 617` or `freecell hint board.txt`.
`freecell COMMAND --help` has the options, examples and exit codes of each.
--lang en or --lang es chooses the language, and --version prints the version.";

const EXAMPLES: &str = "\
Examples:
  freecell solve 617          The moves that win Microsoft deal 617
  freecell solve board.txt    The same for a position in a file
  freecell play 617           Play it, and see after each move whether it can be won
  freecell explain 617        The plans behind a good solution
  freecell hint board.txt     Whether it can still be won, and the next move
  freecell pick --level hard  A deal to practise on
  freecell batch              Decide deals 1 to 32000
  freecell show 1             Draw a deal
  freecell check 1 --solution moves.txt
                              Judge a solution

Exit codes:
  0 solved or done, 1 proved unsolvable, 2 bad input, 3 unknown, 130 interrupted";

/// A FreeCell solver that replays every solution and proves every "unsolvable"
#[derive(Parser)]
#[command(name = "freecell", bin_name = "freecell", version, help_template = HELP, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    language: language::LanguageArgs,
}

// The help lists them in this order, the rare ones last.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Solve(solve::Args),
    Play(play::Args),
    Explain(explain::Args),
    Hint(hint::Args),
    Review(review::Args),
    Rate(rate::Args),
    Pick(pick::Args),
    Show(show::Args),
    Check(check::Args),
    Batch(batch::Args),
    Merge(merge::Args),
    FcSolve(fc_solve::Args),
    #[command(flatten)]
    Manual(manual::Command),
}

fn main() -> ExitCode {
    let mut arguments = std::env::args_os();
    if arguments.next().is_some_and(|name| Path::new(&name).file_stem().is_some_and(|stem| stem == "fc-solve")) {
        return fc_solve::run(arguments.collect());
    }
    let cli = match Cli::try_parse().or_else(|_| parse_with_every_command()) {
        Ok(cli) => cli,
        Err(error) => return usage::report(error),
    };
    cli.language.choose();
    let ended = match cli.command {
        Command::Solve(args) => solve::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Hint(args) => hint::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Rate(args) => rate::run(&args),
        Command::Pick(args) => pick::run(&args),
        Command::Batch(args) => batch::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Check(args) => check::run(&args),
        Command::FcSolve(args) => return fc_solve::run(args.words),
        Command::Manual(command) => manual::run(&command, Cli::command()),
    };
    let exit = ended.unwrap_or_else(|failure| {
        output::error(&failure);
        Status::Failed
    });
    ExitCode::from(exit.exit_code())
}

/// At first only the command that is given gets its options, which saves a fifth of the start. Help and errors need all.
fn parse_with_every_command() -> Result<Cli, clap::Error> {
    let mut program = Cli::command();
    program.build();
    Cli::from_arg_matches(&program.try_get_matches()?)
}
