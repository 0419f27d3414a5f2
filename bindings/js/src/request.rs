//! What a call of the package asks about, and within which limits. `lib/request.js` has checked the types.

use std::collections::BTreeMap;
use std::time::Duration;

use freecell::coach;
use freecell::text::{self, BoardOptions, Notation, StatedRules};
use freecell::words::Voice;
use freecell::{Budget, Deal, Named, Options, Playthrough, Position, Rules};
use js_sys::Function;
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::JsValue;

use crate::voice::{Speech, no_value};

/// WebAssembly has 4 GiB in all, and its allocator wastes some.
const MOST_MEMORY: f64 = (3_u64 << 30) as f64;
/// One line of no more bytes than this is meant as a deal, rightly written or not.
const LONGEST_DEAL: usize = 40;
/// The caller is told of a search's progress after so many positions.
const POSITIONS_A_REPORT: u64 = 50_000;

/// Rules by the names and values of the program's options. What is left out is as in the game.
pub(crate) type RuleOptions = BTreeMap<String, String>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Request {
    pub(crate) start: Option<Start>,
    pub(crate) moves: Option<String>,
    /// The rules that are given one by one, which outrank those that are given whole.
    pub(crate) options: RuleOptions,
    pub(crate) rules: RuleOptions,
    pub(crate) layout: Option<String>,
    pub(crate) notation: Option<String>,
    pub(crate) speech: Speech,
    pub(crate) text: bool,
    pub(crate) html: bool,
    pub(crate) aim: Option<String>,
    pub(crate) all: bool,
    #[serde(rename = "try")]
    pub(crate) tried: Option<String>,
    pub(crate) deals: usize,
    pub(crate) level: Option<String>,
    pub(crate) needs_cells: Option<usize>,
    pub(crate) seed: u64,
    /// In milliseconds.
    pub(crate) time_limit: Option<f64>,
    pub(crate) position_limit: Option<f64>,
    pub(crate) memory_limit: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Start {
    Deal(String),
    /// A board in any form that people type.
    Text(String),
    /// Either of those.
    Words(String),
    /// A board as a report has it, and the deal that the report names.
    Cards {
        board: Value,
        deal: Option<String>,
    },
}

impl Request {
    pub(crate) fn parse(json: &str) -> Result<Request, String> {
        serde_json::from_str(json).map_err(|cause| cause.to_string())
    }

    pub(crate) fn choice<T: Named>(&self, option: &str, name: &Option<String>) -> Result<Option<T>, String> {
        let known = || T::ALL.iter().map(|value| value.name()).collect::<Vec<_>>().join(", ");
        let unknown = |name| format!("{} ({})", no_value(option, name, self.speech.voice()), known());
        name.as_deref().map(|name| T::from_name(name).ok_or_else(|| unknown(name))).transpose()
    }

    pub(crate) fn notation(&self) -> Result<Option<Notation>, String> {
        self.choice("notation", &self.notation)
    }

    pub(crate) fn voice(&self) -> Result<Voice, String> {
        Ok(self.notation()?.into_iter().fold(self.speech.voice(), Voice::with_notation))
    }

    pub(crate) fn stated_rules(&self) -> Result<StatedRules, String> {
        let stated = |options: &RuleOptions| {
            options.iter().try_fold(StatedRules::default(), |stated, (name, value)| {
                let is_offered =
                    |stated: &StatedRules| stated.columns.is_none_or(|n| Rules::OFFERED_COLUMNS.contains(&n));
                let with_it = stated.with_option(name, value).filter(is_offered);
                with_it.ok_or_else(|| no_value(name, value, self.speech.voice()))
            })
        };
        Ok(stated(&self.options)?.or(stated(&self.rules)?))
    }

    /// The position before the moves, and what had to be assumed about its board.
    pub(crate) fn start(&self) -> Result<(Position, Vec<String>), String> {
        let voice = self.speech.voice();
        let deal = match self.start.as_ref().ok_or("there is no position")? {
            Start::Words(words) if words.trim().contains('\n') || words.len() > LONGEST_DEAL => None,
            Start::Deal(name) | Start::Words(name) => {
                Some(name.trim().parse::<Deal>().map_err(|_| no_value("deal", name, voice))?)
            }
            Start::Cards { deal, .. } => deal.as_ref().and_then(|name| name.parse().ok()),
            Start::Text(_) => None,
        };
        let of_moves = self.moves.as_deref().map(|moves| text::stated_rules(&text::moves_of_deal(moves, deal)?));
        let (asked, layout) = (self.stated_rules()?, self.choice("layout", &self.layout)?);
        let of_moves = of_moves.transpose().map_err(|why| why.message(voice))?.unwrap_or_default();
        let options = BoardOptions::for_moves(asked, of_moves, layout).map_err(|why| why.message(voice))?;
        let read = |text: &str| text::read_board(text, options).map_err(|fault| fault.message(voice));
        Ok(match (&self.start, deal) {
            (Some(Start::Cards { board, .. }), _) => {
                let mut position = Position::from(read(&board.to_string())?.board);
                // The report of a check names its deal, and has the board where play stopped.
                position.deal = deal.filter(|deal| deal.board(position.board.rules()) == position.board);
                (position, Vec::new())
            }
            (Some(Start::Text(text) | Start::Words(text)), None) => {
                let reading = read(text)?;
                (reading.board.into(), reading.notes.iter().map(|note| note.message(voice)).collect())
            }
            (_, deal) => (Position::dealt(deal.expect("any other start is a deal"), options.default_rules), Vec::new()),
        })
    }

    /// The game that `moves` make from `start`. An illegal one is an error.
    pub(crate) fn play(&self, start: &Position, moves: &str) -> Result<Playthrough, String> {
        let voice = self.speech.voice();
        let check = coach::check_moves(start, moves, self.notation()?).map_err(|why| why.message(voice))?;
        let Some(why) = check.game().illegal_move_text(voice) else { return Ok(check.game().clone()) };
        Err(format!("{why}. {}", check.advice(voice).unwrap_or_default()))
    }

    pub(crate) fn budget<'a>(&self, tell: &'a Function) -> Budget<'a> {
        let mut options = Options::default();
        options.time_limit = self.time_limit.and_then(|millis| Duration::try_from_secs_f64(millis / 1000.0).ok());
        options.position_limit = self.position_limit.map(|positions| positions as u64);
        options.memory_limit = self.memory_limit.map_or(options.memory_limit, |bytes| bytes.min(MOST_MEMORY) as u64);
        let mut reports = 0;
        options.budget().with_progress(move |progress| {
            if progress.positions / POSITIONS_A_REPORT > reports {
                reports = progress.positions / POSITIONS_A_REPORT;
                // A listener that fails takes nothing from the answer.
                let _ = tell.call1(&JsValue::NULL, &JsValue::from_f64(progress.positions as f64));
            }
        })
    }
}
