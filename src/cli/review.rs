//! `freecell review`.

use super::draw::Look;
use super::exit::{Exit, Failure};
use super::input::{Position, PositionArgs};
use super::moves::MovesArgs;
use super::options::{LimitArgs, RulesArgs};
use super::page::PageArgs;
use super::search::Search;
use super::{language, output};
use crate::coach::Coach;
use crate::coach::explain::Explanation;
use crate::coach::review::Review;
use crate::report::Report;
use crate::words::{self, Activity};

const EXAMPLES: &str = "\
Examples:
  freecell review 1 --moves \"1a 1b 2c 2d\"
  freecell review 617 --for windows --moves \"$(cat game.txt)\" --html review.html

Exit codes:
  0 answered, 2 bad input, 3 a limit was reached, 130 interrupted";

/// Find the move that lost a game, and one that would have kept the win
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("moves", |moves| moves.required(true)))]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    page: PageArgs,

    #[command(flatten)]
    moves: MovesArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let Position { deal, board } = args.position.load(&args.rules)?;
    let game = args.moves.play(&board)?.expect("clap asks for the moves");
    let page = args.page.prepare()?;
    let review =
        Search::start(&args.limits)?.run(Activity::Coaching, |budget| Coach::for_hints(budget).review(&board, &game));
    let told = |voice| words::coach::review(&review, args.moves.dialect(), voice);
    let loss = if let Review::Lost(loss) = &review { Some(loss) } else { None };
    if args.json {
        let voice = language::plain_voice();
        output::print(
            Report::new(deal).with_review(&review, told(voice).join("\n"), voice).with_position(&board).line(),
        )?;
    } else {
        // The board on which the advice can be followed.
        let (look, shown) = (Look::of_stdout(), loss.map_or(&game.board, |loss| &loss.better.start));
        let title = words::coach::reviewed(loss.map(|loss| loss.number), look.voice.language);
        output::print(format!("{}\n{}", look.titled_board(&title, shown), look.answer(&told(look.voice))))?;
    }
    if let Some(page) = page {
        let losing = loss.map(|loss| (loss.index, words::coach::blame(loss, page.voice)));
        page.write(deal, &Explanation::of_game(&board, &game), told(page.voice), losing)?;
    }
    Ok(if let Review::Unknown { limit, .. } = review { limit.into() } else { Exit::Done })
}
