//! What is said about a game that KPat saved.

use super::games::rules_with_cells;
use super::{Language, Setting, Voice, say};
use crate::game::kpat::KpatGame;
use crate::game::{Board, Named, Rules, Variant};
use crate::text::board::kpat::KpatFault;

pub(super) fn assumed_rules(rules: Rules, voice: Voice) -> String {
    let language = voice.language;
    say!(
        language,
        "KPat does not save its rules, so they are taken to be: {} ({} overrides them)",
        "KPat no guarda sus reglas, así que se suponen estas: {} ({} las cambia)",
        rules_with_cells(rules, voice),
        voice.setting(Setting::Game)
    )
}

/// What follows a verdict on a board whose rules are a guess.
pub(crate) fn guess(board: &Board, voice: Voice) -> Option<String> {
    let language = voice.language;
    let (taken, others) = board.candidates.guess()?;
    let with_options = |game| format!("{} ({})", name(game, language), voice.setting(Setting::Rules(game.rules())));
    Some(say!(
        language,
        "This holds if the game is {}, which is a guess: KPat does not save its rules, and its file also fits {}.",
        "Esto vale si el juego es {}, lo cual es una suposición: KPat no guarda sus reglas, y su archivo también \
         encaja con {}.",
        name(taken, language),
        language.all_of(&others.map(with_options).collect::<Vec<_>>())
    ))
}

/// Only the games that `--game` lacks go by KPat's names.
pub(crate) fn name(game: KpatGame, language: Language) -> String {
    let variant = game.rules().variant();
    if game.rules() == Rules::of(variant) { variant.text(Voice::new(language)) } else { game.name().into() }
}

pub(super) fn fault(fault: &KpatFault, voice: Voice) -> String {
    let language = voice.language;
    let [game, cells, columns, build, fill] =
        [Setting::Game, Setting::Cells, Setting::Columns, Setting::Build, Setting::Fill]
            .map(|each| voice.setting(each));
    match fault {
        KpatFault::Damaged { line } => say!(
            language,
            "line {line}: this saved game of KPat is damaged or cut short; save it again",
            "línea {line}: esta partida guardada de KPat está dañada o incompleta; vuelve a guardarla"
        ),
        KpatFault::LegacyFormat => say!(
            language,
            "it is in KPat's legacy format, which is not read; save the game in KPat's current format",
            "está en el formato antiguo de KPat, que no se lee; guarda la partida en el formato actual de KPat"
        ),
        KpatFault::OtherGame(name) => say!(
            language,
            "KPat saved a game of '{name}' here, and only its FreeCell, Castle and Baker's Dozen games are read",
            "KPat guardó aquí una partida de '{name}', y solo se leen las de FreeCell, Castillo y Docena del fraile"
        ),
        KpatFault::ForecellOrEightOff => say!(
            language,
            "KPat does not save its rules, and this game could be {} or {}; say which with {game}",
            "KPat no guarda sus reglas, y esta partida podría ser de {} o de {}; acláralo con {game}",
            Variant::Forecell.text(voice),
            Variant::EightOff.text(voice)
        ),
        KpatFault::CustomRules => say!(
            language,
            "KPat does not save its rules, and these moves fit none of its named games; give the rules that were \
             set in KPat: {cells}, {build} and {fill}",
            "KPat no guarda sus reglas, y estas jugadas no encajan en ninguna de sus variantes; indica las reglas \
             elegidas en KPat: {cells}, {build} y {fill}"
        ),
        KpatFault::Columns(count) => say!(
            language,
            "this game of KPat has {count} columns, and the rules that were given do not (see {game} and {columns})",
            "esta partida de KPat tiene {count} columnas, y las reglas indicadas no (consulta {game} y {columns})"
        ),
        KpatFault::Cells(count) => say!(
            language,
            "this game of KPat has a card in cell {count}, which the rules that were given lack (see {game} and {cells})",
            "esta partida de KPat tiene una carta en la celda {count}, que no existe con las reglas indicadas \
             (consulta {game} y {cells})"
        ),
    }
}
