//! The library's game in progress, for the page's scripts. `app/engine.js` has the types of its JSON.
#![cfg(target_arch = "wasm32")]

mod link;
mod piles;
mod setup;
mod voice;

use std::ops::RangeInclusive;

use freecell::coach::{self, BadMoves, Level, LiveGame, Wanted};
use freecell::report::table;
use freecell::text::{Notation, write_moves};
use freecell::words::Voice;
use freecell::{Aim, Budget, Build, Evidence, Fill, Named, Position, Rules, Runs, Search, Step, Variant, Verdict};
use js_sys::Function;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use self::piles::{card_of, place_of, step_of};
use self::setup::Setup;
use self::voice::voice_of;

/// Nearly every search takes a few MiB, and the hardest that players meet about 600.
const MEMORY: u64 = 1 << 30;
/// The page is told of a search's progress after so many positions.
const POSITIONS_A_REPORT: u64 = 50_000;

/// For each rule of a game, its values and what players call them.
#[wasm_bindgen(js_name = ruleNames)]
pub fn rule_names(language: &str) -> String {
    fn names<T: Named>(text: fn(T, Voice) -> String, voice: Voice) -> Value {
        T::ALL.iter().map(|&value| json!([value.name(), text(value, voice)])).collect()
    }

    fn numbers(range: RangeInclusive<usize>) -> Value {
        range.map(|number| json!([number.to_string(), number.to_string()])).collect()
    }

    let voice = voice_of(language);
    let names = json!({
        "game": names(Variant::text, voice),
        "cells": numbers(Rules::CELLS),
        "columns": numbers(Rules::OFFERED_COLUMNS),
        "build": names(Build::text, voice),
        "fill": names(Fill::text, voice),
        "runs": names(Runs::text, voice),
    });
    names.to_string()
}

/// The names of the cards and of the piles.
#[wasm_bindgen(js_name = tableWords)]
pub fn table_words(language: &str) -> String {
    table::words(Rules::FREECELL, voice_of(language).language()).to_string()
}

/// A game, and the language in which it speaks.
#[wasm_bindgen]
pub struct Game {
    live: LiveGame,
    voice: Voice,
    /// What the reader of the board had to assume.
    notes: Vec<String>,
}

#[wasm_bindgen]
impl Game {
    /// Opens the game of a setup, or says why it cannot.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str, language: &str) -> Result<Game, JsError> {
        let voice = voice_of(language);
        let (live, notes) = serde_json::from_str::<Setup>(setup)?.open(voice).map_err(|why| JsError::new(&why))?;
        Ok(Game { live, voice, notes })
    }

    /// Opens the game of a link, or says why it cannot.
    #[wasm_bindgen(js_name = ofLink)]
    pub fn of_link(fields: &str, language: &str) -> Result<Game, JsError> {
        let voice = voice_of(language);
        let (live, notes) = link::read(&serde_json::from_str(fields)?, voice).map_err(|why| JsError::new(&why))?;
        Ok(Game { live, voice, notes })
    }

    /// What the page shows, and the setup and the link that open this game again.
    pub fn view(&self) -> String {
        let board = self.live.board();
        let view = json!({
            "name": self.live.start().name(self.voice),
            "rulesText": board.rules().text(self.voice),
            "setup": Setup::of(&self.live),
            "link": link::write(&self.live),
            "shape": table::shape(board.rules()),
            "piles": table::piles(board),
            "lastSteps": self.steps(self.live.last_steps()),
            "said": self.live.last_steps_text(self.voice),
            "notes": self.notes,
            "isWon": board.is_won(),
            "canRedo": self.live.can_redo(),
            "canFinish": self.live.can_finish(),
        });
        view.to_string()
    }

    /// The cards that come up with this one, or why it cannot be lifted.
    pub fn lift(&self, card: usize) -> Result<Vec<usize>, JsError> {
        let card = card_of(card).map_err(|why| JsError::new(&why))?;
        Ok(table::indices(&self.live.lifted(card).map_err(|fault| self.refusal(&fault))?))
    }

    /// Moves a card and the run on it to a pile, or says why it cannot.
    pub fn play(&mut self, card: usize, pile: usize) -> Result<(), JsError> {
        let card = card_of(card).map_err(|why| JsError::new(&why))?;
        let to = place_of(pile, self.live.board().rules());
        self.live.play_card(card, to).map_err(|fault| self.refusal(&fault))
    }

    /// Plays the notation that the player has typed, or says why it cannot.
    #[wasm_bindgen(js_name = playTyped)]
    pub fn play_typed(&mut self, notation: &str) -> Result<(), JsError> {
        self.live.play_text(notation, Some(Notation::Standard)).map_err(|fault| self.refusal(&fault))
    }

    /// Each legal move, as a hint writes it.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        let board = self.live.board();
        let written =
            board.legal_moves().into_iter().flat_map(|legal| write_moves(board, &[legal], Notation::Standard));
        written.map(|text| text.trim_end().into()).collect()
    }

    /// Takes back a move.
    pub fn undo(&mut self) {
        self.live.undo();
    }

    /// Plays it again.
    pub fn redo(&mut self) {
        self.live.redo();
    }

    /// Sends the rest home, if nothing else is left to do.
    pub fn finish(&mut self) {
        self.live.finish();
    }

    /// Whether the game can be won, and the cards that are stuck if it cannot.
    pub fn standing(&self, tell: &Function) -> String {
        let standing = self.live.standing(&mut budget(tell));
        let stuck = table::indices(&standing.stuck_cards());
        json!({"wins": standing.winnable().ok(), "text": standing.text(self.voice), "stuck": stuck}).to_string()
    }

    /// The next move with its plan, or how many moves to take back.
    pub fn hint(&self, tell: &Function) -> String {
        let hint = self.live.hint(&mut budget(tell));
        let next = hint.next_step().map(|step| step_of(step, self.live.board().rules()));
        let text = hint.advice_text(self.voice);
        json!({"wins": hint.winnable().ok(), "text": text, "next": next, "takeBack": hint.take_back()}).to_string()
    }

    /// The steps that win from here and their text, or why there are none.
    pub fn solution(&self, tell: &Function) -> String {
        let position = self.position();
        let board = &position.board;
        let outcome = Search::new(board, Aim::Calm, Evidence::Obstacles).run(&mut budget(tell));
        let (wins, steps) = match &outcome.verdict {
            Verdict::Solved(solution) => (Some(true), solution.steps(board)),
            Verdict::Unsolvable(_) => (Some(false), Vec::new()),
            Verdict::Unknown(_) => (None, Vec::new()),
        };
        let solution = json!({
            "wins": wins,
            "text": format!("{}\n{}", outcome.headline(self.voice), outcome.obstacles_text(board, self.voice)),
            "stuck": table::indices(&outcome.verdict.stuck_cards(board)),
            "steps": self.steps(&steps),
            "listing": format!("{}\n{}", position.text(self.voice), outcome.text(board, self.voice)),
        });
        solution.to_string()
    }

    /// The page that narrates that solution.
    pub fn explanation(&self, tell: &Function) -> String {
        json!({"page": coach::explain(self.position(), Aim::Calm, &mut budget(tell)).page(self.voice)}).to_string()
    }

    /// The page of the review.
    pub fn review(&self, tell: &Function) -> String {
        json!({"page": self.live.review(&mut budget(tell)).page(self.voice)}).to_string()
    }

    /// A winnable deal under this game's rules, of a level if one is named.
    pub fn pick(&self, tell: &Function, level: &str, seed: u32) -> String {
        let mut wanted = Wanted::default();
        wanted.level = Level::from_name(level);
        wanted.seed = seed.into();
        let selection = coach::pick(self.live.board().rules(), wanted, &mut budget(tell));
        let deal = selection.picks().first().map(|pick| pick.deal().to_string());
        json!({"deal": deal, "text": selection.shortfall_text(self.voice)}).to_string()
    }

    /// The position now, which is the deal as long as no card has moved.
    fn position(&self) -> Position {
        if self.live.steps().is_empty() { self.live.start().clone() } else { self.live.board().into() }
    }

    fn steps(&self, steps: &[Step]) -> Vec<Value> {
        steps.iter().map(|step| step_of(step, self.live.board().rules())).collect()
    }

    fn refusal(&self, fault: &BadMoves) -> JsError {
        JsError::new(&fault.message(self.voice))
    }
}

fn budget(tell: &Function) -> Budget<'_> {
    let mut reports = 0;
    Budget::default().with_memory(MEMORY).with_progress(move |progress| {
        if progress.positions / POSITIONS_A_REPORT > reports {
            reports = progress.positions / POSITIONS_A_REPORT;
            // A listener that fails takes nothing from the answer.
            let _ = tell.call1(&JsValue::NULL, &JsValue::from_f64(progress.positions as f64));
        }
    })
}
