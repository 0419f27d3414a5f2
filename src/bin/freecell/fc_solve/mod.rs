//! `freecell fc-solve`, and the program under the name `fc-solve`: its flags and its text, over our solver.

mod board;
mod flags;
mod text;

use std::error::Error;
use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use self::flags::{Flags, Job};
use super::exit::Failure;
use super::memory::MemoryLimit;
use super::output;
use super::output_file::OutputFile;
use freecell::text::fc_solve::POSITIONS_AN_ITERATION;
use freecell::{Aim, Board, Budget, Evidence, Outcome, Search};

/// fc-solve's code for bad input. Its clients take 1 and 127 to mean that it is not installed.
const FAILED: u8 = 255;

/// PySolFC looks at the start of the first line here, and for the version of fc-solve in the next text.
const HELP: &str = "\
fc-solve [flags] [board_file|-]

This is freecell, taking the flags of fc-solve and printing its text. The board is read from
standard input unless a file is named.

Output:  -m  -sam  -sn  -snx  -p  -t  -o FILE
Game:    -g NAME  --freecells-num N  --stacks-num N  --sequences-are-built-by alternate_color|suit|rank
         --sequence-move limited|unlimited  --empty-stacks-filled-by all|kings|none
Names:   freecell bakers_game ko_bakers_game forecell eight_off seahaven relaxed_freecell relaxed_seahaven
         beleaguered_castle citadel streets_and_alleys bakers_dozen good_measure cruel
Effort:  -mi N and -mss N limit the search, -opt asks for a short solution, and -to 01ABCDE moves one
         card at a time. Other flags that tune the search are ignored. --reset forgets the flags before it.

Examples:
  freecell show 617 --plain | freecell fc-solve -m -snx
  freecell fc-solve -g seahaven -p -t -sam board.txt
";
const VERSION: &str =
    concat!("fc-solve\nfreecell ", env!("CARGO_PKG_VERSION"), ", standing in for libfreecell-solver version 5.0.0\n");

/// Stand in for fc-solve, with its flags and its text
#[derive(clap::Args)]
#[command(disable_help_flag = true, after_help = HELP)]
pub(super) struct Args {
    /// The flags of fc-solve, and a board file
    #[arg(value_name = "FLAG", trailing_var_arg = true, allow_hyphen_values = true)]
    pub(super) words: Vec<OsString>,
}

pub(super) fn run(words: Vec<OsString>) -> ExitCode {
    answer(words).map_or_else(
        |cause| {
            output::error(cause);
            FAILED.into()
        },
        |()| ExitCode::SUCCESS,
    )
}

fn answer(words: Vec<OsString>) -> Result<(), Box<dyn Error>> {
    let flags = Flags::read(words)?;
    match flags.job {
        Job::Help => output::print(HELP)?,
        Job::Version => output::print(VERSION)?,
        Job::Solve => {
            let board = board::read(&flags)?;
            let file = flags.output.as_deref().map(|path| OutputFile::prepare(path, "-o")).transpose()?;
            let text = text::answer(&board, &solve(&board, &flags)?, &flags);
            file.map_or_else(|| output::print(&text), |file| file.write(|file| file.write_all(text.as_bytes())))?;
        }
    }
    Ok(())
}

fn solve(board: &Board, flags: &Flags) -> Result<Outcome, Failure> {
    // fc-solve takes one core, and scripts count on that.
    let shares = MemoryLimit::new(None, 1).divide(0)?;
    let aim = if flags.request.optimises { Aim::Short } else { Aim::Quick };
    let most = flags.request.iterations().unwrap_or(u64::MAX);
    let budget = || {
        Budget::default().with_memory(shares.search_bytes).with_positions(most.saturating_mul(POSITIONS_AN_ITERATION))
    };
    Ok(shares.pool_with_this_thread()?.install(|| Search::new(board, aim, Evidence::Verdict).run(&mut budget())))
}
