//! Asks which game to play.

use std::path::Path;

use super::command::Command;
use super::prompt::Prompt;
use super::{draft, drawing};
use crate::exit::Failure;
use crate::input::PositionArgs;
use crate::language::pick;
use crate::options::RulesArgs;
use crate::pick::{fresh_seed, level_named};
use crate::progress::Activity;
use crate::workers::Workers;
use crate::{output, voice};
use freecell::coach::{self, Level, Wanted};
use freecell::{Card, Position, Rules};

/// Asks, unless the player has said what is `wanted`. It gives `None` if the player leaves first.
pub(super) fn choose(
    prompt: &mut Prompt,
    wanted: &str,
    rules: &RulesArgs,
    workers: &Workers,
) -> Result<Option<Position>, Failure> {
    let deal_rules = rules.rules()?;
    if wanted.is_empty() {
        ask()?;
    } else {
        prompt.put_back(wanted.into());
    }
    while let Some(typed) = prompt.ask_as_typed("> ")? {
        let answer = if let Command::New(wanted) = Command::of(typed.trim()) { wanted } else { typed.trim() };
        let word = answer.to_lowercase();
        let chosen = match (&*word, level_named(&word)) {
            ("quit" | "q" | "exit" | "salir", _) => break,
            ("board" | "tablero", _) => return Ok(draft::enter(prompt, rules)?.map(Position::from)),
            _ if draft::starts_a_board(answer) && !Path::new(answer).exists() => {
                prompt.put_back(answer.into());
                return Ok(draft::enter(prompt, rules)?.map(Position::from));
            }
            _ if drawing::starts_with(answer) && !Path::new(answer).exists() => {
                drawing::read(&typed, prompt, rules).map(Position::from).map_err(|failure| failure.to_string())
            }
            // Such a line may be a row as well as a column.
            _ if answer.split(' ').filter(|word| word.parse::<Card>().is_ok()).count() > 1 => Err(pick(
                "to enter the columns of a board, answer `board` first; rows are read from a file",
                "para escribir las columnas de un tablero, responde antes `tablero`; las filas se leen de un archivo",
            )
            .into()),
            ("" | "pick", level) | (_, level @ Some(_)) => picked(deal_rules, level, workers),
            ("-", _) => Err(Failure::StdinTwice("moves").to_string()),
            _ => PositionArgs::of(answer).load(rules).map_err(|failure| failure.to_string()),
        };
        match chosen {
            Ok(position) => return Ok(Some(position)),
            Err(why) => output::error(why),
        }
    }
    Ok(None)
}

fn ask() -> Result<(), Failure> {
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
    ))
}

fn picked(rules: Rules, level: Option<Level>, workers: &Workers) -> Result<Position, String> {
    let mut wanted = Wanted::default();
    wanted.level = level;
    wanted.seed = fresh_seed();
    let selection = workers.run(Activity::Coaching, |budget| coach::pick(rules, wanted, budget));
    let position = selection.picks().first().map(|pick| Position::dealt(pick.deal(), rules));
    position.ok_or_else(|| selection.shortfall_text(voice::plain()).unwrap_or_default())
}
