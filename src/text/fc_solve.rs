//! The flags with which fc-solve is told what to solve, and boards as it reads them. Whatever stands in for its program
//! or its C library starts here.
//!
//! ```
//! use freecell::text::fc_solve::Request;
//! use freecell::{Deal, Rules, Variant};
//!
//! let mut request = Request::default();
//! request.take_flag("--preset", || Some("citadel".into()))?;
//!
//! let dealt = Deal::new(1)?.board(Rules::of(Variant::Citadel));
//! assert_eq!(request.read_board(&dealt.to_string())?.board, dealt);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::{BoardOptions, BoardReading, Layout, Notation, ReadError, StatedRules, excerpt, read_board};
use crate::game::{Build, Card, Count, Fill, Program, Rules, RulesError, Runs, Suit, Variant};

/// Our positions for each of fc-solve's iterations. They are cheaper, and a proof needs many.
pub const POSITIONS_AN_ITERATION: u64 = 50;

/// The suits in the order of fc-solve's foundations.
pub const FOUNDATIONS: [Suit; 4] = [Suit::Hearts, Suit::Clubs, Suit::Diamonds, Suit::Spades];

/// Flags that only steer fc-solve's search or add to its diagnostics, without a value and with one.
const IGNORED: &str = "--reparent-states --calc-real-depth -nst --next-soft-thread -nht --next-hard-thread \
    -ni --next-instance -nf --next-flare -c --canonized-order-output -pi --display-parent-iter \
    -sel --show-exceeded-limits -hoi --hint-on-intractable -s --state-output";
const IGNORED_WITH_VALUE: &str = "-md --max-depth -tmss --trim-max-stored-states \
    -me --method -asw --a-star-weight --a-star-weights -seed \
    -sp --set-pruning -opt-to --optimization-tests-order --patsolve-x-param --patsolve-y-param \
    -step --soft-thread-step --st-name --prelude --scans-synergy --flare-name --flares-plan --flares-choice \
    -fif --flares-iters-factor --cache-limit --iter-output-step";
/// The letters of an order of moves that never move a run.
const SINGLE_CARD_MOVES: &str = "012379ABCDE";
/// The configurations of `--load-config` that have no other moves.
const SINGLE_CARD_CONFIGS: &str = "crooked-nose cn fools-gold fg sand-stone ss toons-for-twenty-somethings tfts";
/// The games that fc-solve has and this solver does not play.
const OTHER_GAMES: &str = "simple_simon fan der_katz der_katzenschwanz die_schlange";
/// The labels of the lines that fc-solve does not take for columns.
const HEADERS: &str = "freecells freecell fc foundations foundation founds decks deck";

/// What fc-solve's flags have asked for. They act in order, and each overrides the earlier ones.
/// The default is FreeCell, with no limit.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// A short solution is wanted.
    pub optimises: bool,
    /// Cards are to move one at a time.
    pub moves_single_cards: bool,
    /// The limit on iterations.
    pub most_iterations: Option<u64>,
    /// The limit on stored states.
    pub most_stored_states: Option<u64>,
    /// The program in which the moves are played. No flag says that.
    pub program: Program,
    /// The moves of a solution are to be printed.
    pub shows_moves: bool,
    /// They are to be printed in this notation, and not as sentences. The standard one does not count the cards of a run.
    pub notation: Option<Notation>,
    /// The boards between them are to be left out.
    pub hides_states: bool,
    /// A board is to be printed with a line for each column, and not drawn.
    pub is_parseable: bool,
    /// A ten is to be printed as `T`.
    pub ten_as_t: bool,
    game: Rules,
    /// The name of the game, if it is not played here.
    other_game: Option<String>,
    /// These numbers outrank the game's own. They are judged only when the rules are asked for, because a later flag
    /// may still replace them.
    cells: Option<usize>,
    columns: Option<usize>,
    decks: Option<usize>,
    has_stated_decks: bool,
}

/// Why a flag was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlagError {
    /// The flag is not one of those that say what to solve or how to print it.
    #[error("Unknown option \"{0}\". Type \"fc-solve --help\" for usage information.")]
    Unknown(String),
    /// This flag needs a value, and has none.
    #[error("The option \"{0}\" needs a value.")]
    NoValue(String),
    /// This flag needs a number, and has this value.
    #[error("The option \"{0}\" needs a number, not \"{1}\".")]
    NoNumber(String, String),
    /// fc-solve has no game of this name.
    #[error("This solver does not play the game \"{0}\".")]
    NoSuchGame(String),
}

/// Why there is nothing to solve.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// This game of fc-solve's is not played here.
    #[error("This solver does not play the game \"{0}\".")]
    Game(String),
    /// The game has so many decks.
    #[error("This solver does not play games with --decks-num {0}.")]
    Decks(usize),
    /// The game has too many cells or columns.
    #[error("This solver does not play that game: {0}.")]
    Size(#[from] RulesError),
    /// The text is no board.
    #[error(transparent)]
    Board(#[from] ReadError),
    /// The text has fewer lines than the game has columns.
    #[error("expected {expected} columns but found {found}; write one column a line and ':' for an empty one")]
    TooFewColumns {
        /// The columns of the game.
        expected: usize,
        /// The lines of the text that are no headers.
        found: usize,
    },
    /// These cards are neither in play nor on a foundation that the text states.
    #[error(
        "the board lacks {}; cards that are home need a line such as \"Foundations: H-2 S-A\"",
        .0.iter().map(Card::to_string).collect::<Vec<_>>().join(", ")
    )]
    MissingCards(Vec<Card>),
}

impl Request {
    /// Takes one flag, and calls `value` if it needs one. Gives a warning if the value may not do what was meant.
    pub fn take_flag(
        &mut self,
        flag: &str,
        value: impl FnOnce() -> Option<String>,
    ) -> Result<Option<String>, FlagError> {
        let value = || value().ok_or_else(|| FlagError::NoValue(flag.into()));
        match flag {
            "--reset" => *self = Request::default(),
            "-opt" | "--optimize-solution" => self.optimises = true,
            "-mi" | "--max-iters" => self.most_iterations = limit(flag, &value()?)?,
            "-mss" | "--max-stored-states" => self.most_stored_states = limit(flag, &value()?)?,
            "-to" | "--tests-order" => self.moves_single_cards = has_only_single_cards(&value()?),
            "-dto" | "--depth-tests-order" | "-dto2" | "--depth-tests-order2" => {
                let value = value()?;
                // The order holds from this depth on, and the earlier one holds above it.
                let (depth, order) = value.split_once(',').unwrap_or(("0", &value));
                self.moves_single_cards = (depth == "0" || self.moves_single_cards) && has_only_single_cards(order);
            }
            "-l" | "--load-config" => self.moves_single_cards = is_among(&value()?, SINGLE_CARD_CONFIGS),
            "-g" | "--game" | "--preset" => self.take_game(&value()?)?,
            "--freecells-num" => self.cells = Some(number(flag, &value()?)?),
            "--stacks-num" => self.columns = Some(number(flag, &value()?)?),
            "--decks-num" => (self.decks, self.has_stated_decks) = (Some(number(flag, &value()?)?), true),
            "--sequences-are-built-by" => {
                let choices =
                    [("alternate_color", Build::AlternateColours), ("suit", Build::SameSuit), ("rank", Build::AnySuit)];
                return Ok(self.take_rule(flag, &value()?, &choices, Rules::with_build));
            }
            "--sequence-move" => {
                let choices = [("limited", Runs::Limited), ("unlimited", Runs::Whole)];
                return Ok(self.take_rule(flag, &value()?, &choices, Rules::with_runs));
            }
            "--empty-stacks-filled-by" => {
                let choices = [("all", Fill::AnyCard), ("kings", Fill::Kings), ("none", Fill::Nothing)];
                return Ok(self.take_rule(flag, &value()?, &choices, Rules::with_fill));
            }
            "-m" | "--display-moves" => (self.shows_moves, self.hides_states) = (true, true),
            "-sam" | "--display-states-and-moves" => (self.shows_moves, self.hides_states) = (true, false),
            "-sn" | "--standard-notation" => self.notation = Some(Notation::Standard),
            "-snx" | "--standard-notation-extended" => self.notation = Some(Notation::FcSolve),
            "-p" | "--parseable-output" => self.is_parseable = true,
            "-t" | "--display-10-as-t" => self.ten_as_t = true,
            _ if is_among(flag, IGNORED) => {}
            _ if is_among(flag, IGNORED_WITH_VALUE) => drop(value()?),
            _ => return Err(FlagError::Unknown(flag.into())),
        }
        Ok(None)
    }

    /// The rules that the flags come to.
    pub fn rules(&self) -> Result<Rules, Refusal> {
        if let Some(name) = &self.other_game {
            return Err(Refusal::Game(name.clone()));
        }
        if let Some(decks) = self.decks.filter(|&decks| decks != 1) {
            return Err(Refusal::Decks(decks));
        }
        let count = if self.moves_single_cards || self.is_from_pysolfc() { Count::Cards } else { Count::Moves };
        let stated = StatedRules { cells: self.cells, columns: self.columns, ..StatedRules::default() };
        Ok(stated.over(self.game)?.with_count(count).with_program(self.program))
    }

    /// PySolFC always gives `-opt` and `--decks-num`. Its flags do not tell the games in which a run may move from
    /// those in which it may not, as in Vineyard, or may not while it is face down, as in Castles in Spain. Single
    /// cards are legal in all of them, and win the same positions.
    fn is_from_pysolfc(&self) -> bool {
        self.optimises && self.has_stated_decks
    }

    /// The iterations that the limits allow. Our searches store what they look at, so both count the same thing.
    pub fn iterations(&self) -> Option<u64> {
        self.most_iterations.into_iter().chain(self.most_stored_states).min()
    }

    /// Reads a board with a line for each column. Callers count on fc-solve to refuse one that is not whole, so
    /// nothing is filled in.
    pub fn read_board(&self, text: &str) -> Result<BoardReading, Refusal> {
        let rules = self.rules()?;
        let mut options =
            BoardOptions { layout: Some(Layout::Columns), default_rules: rules, ..BoardOptions::default() };
        options.rules.cells = Some(rules.cells());
        let reading = read_board(text, options)?;

        let expected = reading.board.rules().columns();
        let found = text.lines().filter(|line| !is_header(line)).count();
        if found < expected {
            return Err(Refusal::TooFewColumns { expected, found });
        }
        let missing: Vec<Card> = reading.notes.iter().flat_map(|note| note.cards_taken_home()).collect();
        if missing.is_empty() { Ok(reading) } else { Err(Refusal::MissingCards(missing)) }
    }

    /// A name that is refused still replaces the game, so that a caller who overlooks that gets no answer for another.
    fn take_game(&mut self, name: &str) -> Result<(), FlagError> {
        let Some(game) = preset(name) else {
            self.other_game = Some(excerpt(name));
            return if is_among(name, OTHER_GAMES) { Ok(()) } else { Err(FlagError::NoSuchGame(excerpt(name))) };
        };
        (self.game, self.other_game) = (game, None);
        (self.cells, self.columns, self.decks) = (None, None, None);
        Ok(())
    }

    /// fc-solve takes any word that it does not know for the first of the `choices`, and scripts have come to rely on that.
    fn take_rule<T: Copy>(
        &mut self,
        flag: &str,
        word: &str,
        choices: &[(&str, T)],
        with: fn(Rules, T) -> Rules,
    ) -> Option<String> {
        let (name, choice) = *choices.iter().find(|(name, _)| *name == word).unwrap_or(&choices[0]);
        self.game = with(self.game, choice);
        (name != word).then(|| format!("{flag} does not know \"{word}\", and takes it for \"{name}\""))
    }
}

fn preset(name: &str) -> Option<Rules> {
    Some(match name {
        "freecell" => Rules::FREECELL,
        "bakers_game" => Rules::of(Variant::BakersGame),
        "ko_bakers_game" | "kings_only_bakers_game" => Rules::of(Variant::BakersGame).with_fill(Fill::Kings),
        "forecell" => Rules::of(Variant::Forecell),
        "eight_off" => Rules::of(Variant::EightOff),
        "seahaven" | "seahaven_towers" => Rules::of(Variant::Seahaven),
        "relaxed_freecell" => Rules::of(Variant::RelaxedFreecell),
        "relaxed_seahaven" | "relaxed_seahaven_towers" => Rules::of(Variant::Seahaven).with_runs(Runs::Whole),
        "beleaguered_castle" => Rules::of(Variant::BeleagueredCastle),
        "citadel" => Rules::of(Variant::Citadel),
        "streets_and_alleys" => Rules::of(Variant::StreetsAndAlleys),
        "bakers_dozen" => Rules::of(Variant::BakersDozen),
        "good_measure" => Rules::of(Variant::GoodMeasure),
        "cruel" => Rules::of(Variant::BakersDozen).with_build(Build::SameSuit).with_columns(12).ok()?,
        _ => return None,
    })
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|other| other == word)
}

fn is_header(line: &str) -> bool {
    line.split_once(':').is_some_and(|(label, _)| is_among(&label.trim().to_ascii_lowercase(), HEADERS))
}

fn number<T: std::str::FromStr>(flag: &str, value: &str) -> Result<T, FlagError> {
    value.parse().map_err(|_| FlagError::NoNumber(flag.into(), excerpt(value)))
}

/// A limit that is not above zero is none.
fn limit(flag: &str, value: &str) -> Result<Option<u64>, FlagError> {
    Ok(number::<i64>(flag, value)?.try_into().ok().filter(|&limit| limit > 0))
}

/// An order has a letter for each kind of move. Brackets group them, and a function such as `=asw(1,2)` may
/// follow a group.
fn has_only_single_cards(order: &str) -> bool {
    let mut parts = order.split('=');
    let first = parts.next().unwrap_or_default();
    let after_functions = parts.map(|part| part.split_once(')').map_or("", |(_, rest)| rest));
    let mut letters = first.chars().chain(after_functions.flat_map(str::chars)).filter(char::is_ascii_alphanumeric);
    letters.all(|letter| SINGLE_CARD_MOVES.contains(letter))
}
