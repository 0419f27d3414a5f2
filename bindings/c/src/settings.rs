//! What a client has asked for, by flags and by setters.

use std::collections::BTreeMap;

use freecell::text::fc_solve::{FlagError, Request};
use freecell::{Aim, Board, Build, Program, Rules, Variant};

/// The key under which a failed list of flags is remembered.
const ALL_FLAGS: &str = "flags";

#[derive(Default)]
pub(crate) struct Settings {
    request: Request,
    /// KPat gives its rules by setters, and PySolFC by flags.
    is_from_kpat: bool,
    pub(crate) soft_limit: Option<u64>,
    /// Why a setting was not taken, for each one that has not been given again since. Clients overlook such errors,
    /// and must not get the verdict of another game than the one that they meant.
    errors: BTreeMap<&'static str, FlagError>,
}

impl Settings {
    /// Takes flags up to the first that is wrong, and then gives its index too.
    pub(crate) fn take_flags(&mut self, words: &[String]) -> Result<(), (usize, FlagError)> {
        self.errors.remove(ALL_FLAGS);
        let mut rest = words.iter().enumerate();
        while let Some((index, word)) = rest.next() {
            if let Err(error) = self.take_flag(word, || rest.next().map(|(_, value)| value.clone())) {
                // The client may take a last word for the name of a board. No flag is lost then.
                if word.starts_with('-') || index + 1 < words.len() {
                    self.errors.insert(ALL_FLAGS, error.clone());
                }
                return Err((index, error));
            }
        }
        Ok(())
    }

    fn take_flag(&mut self, word: &str, next_word: impl FnOnce() -> Option<String>) -> Result<(), FlagError> {
        let (flag, attached) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value.into())));
        if flag == "--reset" {
            *self = Settings::default();
        } else {
            self.request.take_flag(flag, || attached.or_else(next_word))?;
            self.errors.remove(flag);
        }
        Ok(())
    }

    /// Does what `flag` does with `value`, which is `None` if the client's number stands for nothing. Says whether
    /// that was taken.
    pub(crate) fn set(&mut self, flag: &'static str, value: Option<impl ToString>) -> bool {
        self.is_from_kpat = true;
        match self.request.take_flag(flag, || Some(value?.to_string())) {
            Ok(_) => drop(self.errors.remove(flag)),
            Err(error) => drop(self.errors.insert(flag, error)),
        }
        !self.errors.contains_key(flag)
    }

    /// Says whether the game is played. If not, the request itself remembers that.
    pub(crate) fn set_game(&mut self, name: String) -> bool {
        self.errors.retain(|&setting, _| setting == ALL_FLAGS);
        self.request.take_flag("--preset", || Some(name)).is_ok() && self.request.rules().is_ok()
    }

    pub(crate) fn set_hard_limit(&mut self, iterations: Option<u64>) {
        self.request.most_iterations = iterations;
    }

    pub(crate) fn hard_limit(&self) -> Option<u64> {
        self.request.iterations()
    }

    pub(crate) fn aim(&self) -> Aim {
        if self.request.optimises { Aim::Short } else { Aim::Quick }
    }

    /// The board under these settings, or why there is none to solve.
    pub(crate) fn read_board(&self, text: &str) -> Result<Board, NoBoard> {
        if let Some(error) = self.errors.values().next() {
            return Err(NoBoard::Game(error.to_string()));
        }
        let mut request = self.request.clone();
        let rules = request.rules().map_err(|refusal| NoBoard::Game(refusal.to_string()))?;
        if self.is_from_kpat && is_castle_or_bakers_dozen(rules) {
            // The client plays every move that it is given, so the program must be one that lets a card come back from
            // home and sends none there by itself.
            request.program = Program::Pysol;
        }
        request.read_board(text).map(|reading| reading.board).map_err(|refusal| NoBoard::Text(refusal.to_string()))
    }
}

/// Why there is nothing to solve.
pub(crate) enum NoBoard {
    /// The settings make no game that is played here.
    Game(String),
    /// The text is no board of the game.
    Text(String),
}

/// These are the games in which KPat lets a card come back from home. It does not name them to the library, but all
/// its named ones build on any suit or have the columns of Baker's Dozen, as none of its FreeCell games does.
fn is_castle_or_bakers_dozen(rules: Rules) -> bool {
    rules.build() == Build::AnySuit || rules.columns() == Rules::of(Variant::BakersDozen).columns()
}
