//! Asks which game to play.

use super::draft;
use super::prompt::Prompt;
use crate::exit::Failure;
use crate::input::PositionArgs;
use crate::language::pick;
use crate::options::RulesArgs;
use crate::pick::fresh_seed;
use crate::progress::Activity;
use crate::workers::Workers;
use crate::{output, voice};
use freecell::coach::{self, Level, Wanted};
use freecell::{Named, Position, Rules};

const SPANISH_LEVELS: [(&str, Level); 7] = [
    ("fácil", Level::Easy),
    ("facil", Level::Easy),
    ("normal", Level::Medium),
    ("difícil", Level::Hard),
    ("dificil", Level::Hard),
    ("experto", Level::Hardest),
    ("experta", Level::Hardest),
];

/// `None` if the player leaves first.
pub(super) fn choose(prompt: &mut Prompt, rules: &RulesArgs, workers: &Workers) -> Result<Option<Position>, Failure> {
    let deal_rules = rules.rules()?;
    output::print(pick(
        "\
Which game?
  A number, such as 617         That deal; a file's name works too
  easy, medium, hard, hardest   A winnable deal of that level; Enter alone picks any
  board                         Enter a board, column by column
",
        "\
¿Qué partida?
  Un número, como 617               Ese reparto; también vale el nombre de un archivo
  fácil, normal, difícil, experto   Un reparto de ese nivel que se pueda ganar; con solo Intro, uno cualquiera
  tablero                           Escribir un tablero, columna por columna
",
    ))?;
    while let Some(answer) = prompt.ask("> ")? {
        let word = answer.to_lowercase();
        let spanish_level = SPANISH_LEVELS.iter().find(|(name, _)| *name == word).map(|&(_, level)| level);
        let chosen = match (&*word, Level::from_name(&word).or(spanish_level)) {
            ("quit" | "q" | "exit" | "salir", _) => break,
            ("board" | "tablero", _) => return Ok(draft::enter(prompt, rules)?.map(Position::from)),
            ("" | "pick", level) | (_, level @ Some(_)) => picked(deal_rules, level, workers),
            ("-", _) => Err(Failure::StdinTwice("moves").to_string()),
            _ => PositionArgs::of(&answer).load(rules).map_err(|failure| failure.to_string()),
        };
        match chosen {
            Ok(position) => return Ok(Some(position)),
            Err(why) => output::error(why),
        }
    }
    Ok(None)
}

fn picked(rules: Rules, level: Option<Level>, workers: &Workers) -> Result<Position, String> {
    let mut wanted = Wanted::default();
    wanted.level = level;
    wanted.seed = fresh_seed();
    let selection = workers.run(Activity::Coaching, |budget| coach::pick(rules, wanted, budget));
    let position = selection.picks().first().map(|pick| Position::dealt(pick.deal(), rules));
    position.ok_or_else(|| selection.shortfall_text(voice::plain()).unwrap_or_default())
}
