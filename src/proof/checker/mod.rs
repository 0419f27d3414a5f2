//! The checker of certificates. It follows `docs/certificates.md`, and shares no code with the engine.

mod coverage;
mod dead;
mod error;
mod game;
mod layer;
mod limits;
mod sets;
mod state;

use ahash::AHashMap;

use self::coverage::Coverage;
pub(crate) use self::error::Fault;
use self::error::LayerName;
pub use self::error::{CheckError, Flaw};
use self::game::Game;
use self::layer::{Layer, Start};
use self::limits::Limits;
use crate::budget::Budget;
use crate::game::{Board, Card};
use crate::proof::Certificate;
use crate::proof::certificate::{Format, ListedGame, ListedLayer, MAX_GAMES};

/// What the checker keeps for each layer, its states aside: the sets, an empty table and an entry in the index.
const BYTES_PER_LAYER: u64 = 256;

/// A certificate holds: its position cannot be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// How many states the checker visited. A dead layer counts as one.
    pub states: u64,
}

impl Certificate {
    /// Confirms that `board` cannot be won, trusting nothing in the certificate.
    ///
    /// It keeps within the `budget`, where the certificate's own memory counts too,
    /// and uses all threads of the current rayon pool.
    pub fn check_within(&self, board: &Board, budget: &mut Budget) -> Result<Checked, CheckError> {
        let _loan = budget.pool().lend(self.bytes())?;
        self.check_on_loan(board, budget)
    }

    /// The same for a caller that has borrowed the certificate's own memory.
    pub(crate) fn check_on_loan(&self, board: &Board, budget: &mut Budget) -> Result<Checked, CheckError> {
        let certificate = self.board.rules().game();
        let position = board.rules().game();
        if certificate != position {
            return Err(CheckError::OtherRules { certificate, position });
        }
        // Equal columns and cells leave equal foundations.
        if sorted_piles(&self.board) != sorted_piles(board) {
            return Err(CheckError::OtherPosition);
        }
        let limits = Limits { alarm: budget.alarm(), pool: budget.pool().clone() };
        let _fixed = limits.pool.lend(BYTES_PER_LAYER * self.layers.len() as u64)?;
        let start = Start::new(board);
        let games = games(&start, self.format, &self.games)?;
        let (layers, index) = layers(&start, &self.layers, &limits)?;
        let coverage = Coverage::new(&start, &games, &self.layers, &layers, &index, &limits);
        Ok(Checked { states: coverage.run(budget)? })
    }
}

fn sorted_piles(board: &Board) -> (Vec<&[Card]>, Vec<Option<Card>>) {
    let mut columns: Vec<_> = board.columns().collect();
    let mut cells = board.cells().to_vec();
    columns.sort_unstable();
    cells.sort_unstable();
    (columns, cells)
}

fn games<'a>(start: &'a Start, format: Format, listed: &[ListedGame]) -> Result<Vec<Game<'a>>, Fault> {
    if !(1..=MAX_GAMES).contains(&listed.len()) {
        return Err(Fault::Games(listed.len()));
    }
    let mut games: Vec<Game> = Vec::new();
    for (number, &game) in listed.iter().enumerate() {
        let game = Game::new(start, format, game).map_err(|cause| Fault::Game(number, cause))?;
        if games.last().is_some_and(|earlier| !game.remembers_all_of(earlier)) {
            return Err(Fault::Game(number, "it forgets what the game before it remembers"));
        }
        games.push(game);
    }
    Ok(games)
}

/// Where each layer stands in the list.
type LayerIndex = AHashMap<LayerName, usize>;

fn layers(start: &Start, listed: &[ListedLayer], limits: &Limits) -> Result<(Vec<Layer>, LayerIndex), CheckError> {
    let mut layers: Vec<Layer> = Vec::with_capacity(listed.len());
    let mut index = LayerIndex::with_capacity(listed.len());
    for &ListedLayer { stuck, home, .. } in listed {
        limits.alarm.check()?;
        let name = LayerName(stuck, home);
        let refused = |cause| Fault::Layer(name, cause);
        let layer = start.possible_layer(stuck, home).map_err(refused)?;
        if home == start.deck {
            return Err(refused("every card is at home").into());
        }
        if layers.last().is_some_and(|earlier| earlier.depth() > layer.depth()) {
            return Err(refused("it comes after a deeper layer").into());
        }
        if index.insert(name, layers.len()).is_some() {
            return Err(refused("it comes twice").into());
        }
        layers.push(layer);
    }
    Ok((layers, index))
}

#[cfg(test)]
mod tests;
