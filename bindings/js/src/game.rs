//! The library's game in progress. It is the referee alone: its searches are questions like any other.

use freecell::coach::{BadMoves, LiveGame};
use freecell::text::{self, Notation};
use freecell::{Card, Position, Step};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::request::Request;
use crate::voice::{Speech, no_value};
use crate::{link, thrown};

#[wasm_bindgen]
pub struct Game {
    live: LiveGame,
    speech: Speech,
    /// What the reader of the board had to assume.
    notes: Vec<String>,
}

#[wasm_bindgen]
impl Game {
    /// Opens the game of a request or, if they are given, that of the fields of a link.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str, link: Option<String>) -> Result<Game, JsError> {
        let mut request = Request::parse(request).map_err(thrown)?;
        if let Some(fields) = link {
            request = link::read(&serde_json::from_str(&fields)?, request.speech).map_err(thrown)?;
        }
        let (start, notes) = request.start().map_err(thrown)?;
        let live = match &request.moves {
            Some(moves) => LiveGame::resume(&request.play(&start, moves).map_err(thrown)?),
            None => LiveGame::new(start),
        };
        Ok(Game { live, speech: request.speech, notes })
    }

    /// All that there is to know without a search.
    pub fn state(&self) -> String {
        let Game { live, speech, notes } = self;
        let (voice, rules) = (speech.voice(), live.board().rules());
        let state = json!({
            "start": live.start().report(),
            "now": Position::from(live.board()).report(),
            "options": text::rule_options(rules).into_iter().collect::<Value>(),
            "moves": live.steps().iter().filter(|step| !step.automatic).map(move_of).collect::<Value>(),
            "lastMoves": live.last_steps().iter().map(move_of).collect::<Value>(),
            "link": link::write(live),
            "words": {"name": live.start().name(voice), "rules": rules.text(voice), "lastMoves": live.last_steps_text(voice)},
            "notes": notes,
            "won": live.board().is_won(),
            "canRedo": live.can_redo(),
            "canFinish": live.can_finish(),
        });
        state.to_string()
    }

    /// Each legal move, with its notation.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> String {
        let board = self.live.board();
        let described = |legal| {
            let mut described = move_of(&board.clone().play_step(legal).ok()?);
            described["notation"] = text::write_moves(board, &[legal], Notation::Standard).ok()?.trim_end().into();
            Some(described)
        };
        board.legal_moves().into_iter().filter_map(described).collect::<Value>().to_string()
    }

    /// The cards that come up with this one, or why it cannot be lifted.
    pub fn lift(&self, card: &str) -> Result<Vec<String>, JsError> {
        let lifted = self.live.lifted(card.parse()?).map_err(|fault| self.refusal(&fault))?;
        Ok(lifted.iter().map(Card::to_string).collect())
    }

    /// Moves a card and the run on it, or says why it cannot.
    #[wasm_bindgen(js_name = playCard)]
    pub fn play_card(&mut self, card: &str, to: &str) -> Result<(), JsError> {
        let place = Notation::Standard.place(to).ok_or_else(|| thrown(no_value("to", to, self.speech.voice())))?;
        self.live.play_card(card.parse()?, place).map_err(|fault| self.refusal(&fault))
    }

    /// Plays all the moves of a text, or says why it cannot and plays none.
    #[wasm_bindgen(js_name = playText)]
    pub fn play_text(&mut self, moves: &str) -> Result<(), JsError> {
        self.live.play_text(moves, None).map_err(|fault| self.refusal(&fault))
    }

    /// Takes back a move, if there is one.
    pub fn undo(&mut self) -> bool {
        self.live.undo()
    }

    /// Plays it again.
    pub fn redo(&mut self) -> bool {
        self.live.redo()
    }

    /// Sends the rest home, if nothing else is left to do.
    pub fn finish(&mut self) -> bool {
        self.live.finish()
    }

    fn refusal(&self, fault: &BadMoves) -> JsError {
        thrown(fault.message(self.speech.voice()))
    }
}

/// As a report has it.
fn move_of(step: &Step) -> Value {
    let mut described = json!({"cards": step.cards, "from": step.from, "to": step.to});
    if step.automatic {
        described["auto"] = true.into();
    }
    described
}
