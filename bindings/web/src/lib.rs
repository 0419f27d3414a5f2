//! The library's game in progress, for the page's scripts. `app/engine.js` has the types of its JSON.
#![cfg(target_arch = "wasm32")]

mod setup;

use freecell::coach::{self, Level, LiveGame, Wanted};
use freecell::words::{Face, Voice};
use freecell::{Aim, Board, Budget, Card, Named, Place, Step, Suit};
use js_sys::Function;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use self::setup::Setup;

/// Nearly every search takes a few MiB, and the hardest that players meet about 600.
const MEMORY: u64 = 1 << 30;
/// The page is told of a search's progress after so many positions.
const POSITIONS_A_REPORT: u64 = 50_000;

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
    pub fn new(setup: &str) -> Result<Game, JsError> {
        let setup: Setup = serde_json::from_str(setup)?;
        let voice = Voice::new(setup.language()).with_face(Face::Printed);
        let (live, notes) = setup.open(voice).map_err(|why| JsError::new(&why))?;
        Ok(Game { live, voice, notes })
    }

    /// What the page shows, and the setup that opens this game again.
    pub fn view(&self) -> String {
        let board = self.live.board();
        let cells = (0..).zip(board.cells()).map(|(cell, _)| Place::Cell(cell).to_string());
        let view = json!({
            "title": self.live.start().title(self.voice),
            "setup": Setup::of(&self.live, self.voice.language()),
            "shape": {"columns": board.columns().len(), "cells": cells.collect::<Vec<_>>()},
            "piles": piles(board),
            "played": self.live.moves().len(),
            "moved": indices(self.live.last_steps().first().map_or(&[], |step| &step.cards)),
            "said": self.live.last_steps_text(self.voice),
            "notes": self.notes,
            "isWon": board.is_won(),
            "canRedo": self.live.can_redo(),
            "canFinish": self.live.can_finish(),
        });
        view.to_string()
    }

    /// Plays moves in notation, or says why it cannot.
    pub fn play(&mut self, moves: &str) -> Result<(), JsError> {
        self.live.play_text(moves, None).map_err(|fault| JsError::new(&fault.message(self.voice)))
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
        let stuck = indices(&standing.stuck_cards());
        json!({"wins": standing.winnable().ok(), "text": standing.text(self.voice), "stuck": stuck}).to_string()
    }

    /// The next move with its plan, or how many moves to take back.
    pub fn hint(&self, tell: &Function) -> String {
        let hint = self.live.hint(&mut budget(tell));
        let next = hint.next_step().map(|step| self.advised(step));
        json!({"text": hint.advice_text(self.voice), "next": next, "takeBack": hint.take_back()}).to_string()
    }

    /// The page of a narrated solution from here.
    pub fn solution(&self, tell: &Function) -> String {
        let position = if self.live.moves().is_empty() { self.live.start().clone() } else { self.live.board().into() };
        json!({"page": coach::explain(position, Aim::Calm, &mut budget(tell)).page(self.voice)}).to_string()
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

    fn advised(&self, step: &Step) -> Value {
        let rules = self.live.board().rules();
        let pile = match step.to {
            Place::Column(column) => usize::from(column),
            Place::Cell(cell) => rules.columns() + usize::from(cell),
            Place::Home => rules.columns() + rules.cells() + step.cards[0].suit() as usize,
        };
        let written =
            freecell::text::write_moves(self.live.board(), &[step.into()], freecell::text::Notation::Standard);
        json!({"cards": indices(&step.cards), "pile": pile, "written": written.ok()})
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

/// The numbers that `cards.js` has for the cards.
fn indices(cards: &[Card]) -> Vec<usize> {
    cards.iter().map(|card| 4 * usize::from(card.rank() - 1) + card.suit() as usize).collect()
}

/// The columns, the cells and the foundations.
fn piles(board: &Board) -> Vec<Vec<usize>> {
    let home =
        |suit| indices(&(1..=board.foundation(suit)).filter_map(|rank| Card::new(rank, suit)).collect::<Vec<_>>());
    let cells = board.cells().iter().map(|cell| indices(cell.as_slice()));
    board.columns().map(indices).chain(cells).chain(Suit::ALL.map(home)).collect()
}
