//! A game as the scripts hold it: its rules, its start and its moves, all as values.

use std::collections::BTreeMap;

use freecell::coach::LiveGame;
use freecell::report::table;
use freecell::text::{self, BoardOptions, StatedRules};
use freecell::words::Voice;
use freecell::{Deal, Named, Position, Rules};
use serde::{Deserialize, Serialize};

use crate::piles::{board_of, card_of, place_of};
use crate::voice::no_value;

/// Rules by the names and values of the program's options. What is left out is as in the game.
pub(crate) type RuleOptions = BTreeMap<String, String>;

#[derive(Deserialize, Serialize)]
pub(crate) struct Setup {
    pub(crate) rules: RuleOptions,
    pub(crate) start: Start,
    /// Each move of the player's, as its highest card and the pile that it goes to.
    #[serde(default)]
    pub(crate) moves: Vec<[usize; 2]>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Start {
    Deal(String),
    Piles(Vec<Vec<usize>>),
    /// A board in any form that people type.
    Text {
        text: String,
        layout: Option<String>,
    },
}

impl Setup {
    pub(crate) fn of(game: &LiveGame) -> Setup {
        let Position { deal, board, .. } = game.start();
        let players = game.steps().iter().filter(|step| !step.automatic);
        Setup {
            rules: text::rule_options(board.rules()).into_iter().collect(),
            start: deal.map_or_else(|| Start::Piles(table::piles(board)), |deal| Start::Deal(deal.to_string())),
            moves: players
                .map(|step| [step.cards[0].index(), table::pile(step.to, step.cards[0], board.rules())])
                .collect(),
        }
    }

    /// The game, and what had to be assumed about its board.
    pub(crate) fn open(&self, voice: Voice) -> Result<(LiveGame, Vec<String>), String> {
        let mut options = BoardOptions::new(self.stated_rules(voice)?, None).map_err(|cause| cause.message(voice))?;
        let (start, notes) = match &self.start {
            Start::Deal(number) => {
                let deal: Deal = number.trim().parse().map_err(|_| no_value("deal", number, voice))?;
                (Position::dealt(deal, options.default_rules), Vec::new())
            }
            Start::Piles(piles) => (board_of(piles, options.default_rules)?.into(), Vec::new()),
            Start::Text { text, layout } => {
                options.layout = layout.as_deref().and_then(Named::from_name);
                let reading = text::read_board(text, options).map_err(|fault| fault.message(voice))?;
                (reading.board.into(), reading.notes.iter().map(|note| note.message(voice)).collect())
            }
        };
        let mut game = LiveGame::new(start);
        for &[card, pile] in &self.moves {
            let to = place_of(pile, game.board().rules());
            game.play_card(card_of(card)?, to).map_err(|fault| fault.message(voice))?;
        }
        Ok((game, notes))
    }

    fn stated_rules(&self, voice: Voice) -> Result<StatedRules, String> {
        self.rules.iter().try_fold(StatedRules::default(), |stated, (name, value)| {
            let is_offered =
                |stated: &StatedRules| stated.columns.is_none_or(|columns| Rules::OFFERED_COLUMNS.contains(&columns));
            stated.with_option(name, value).filter(is_offered).ok_or_else(|| no_value(name, value, voice))
        })
    }
}
