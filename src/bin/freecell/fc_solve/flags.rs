//! fc-solve's command line. Its flags have one hyphen or two and act in order, so clap cannot read them.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::PathBuf;

use crate::{input, output};
use freecell::{Build, Fill, Rules, Runs, Variant};

/// Flags that only steer fc-solve's search or add to its diagnostics, without a value and with one.
const IGNORED: &str = "-c --canonized-order-output -pi --display-parent-iter -sel --show-exceeded-limits \
    -hoi --hint-on-intractable --reparent-states --calc-real-depth -nst --next-soft-thread -nht --next-hard-thread \
    -ni --next-instance -nf --next-flare -s --state-output";
const IGNORED_WITH_VALUE: &str = "-md --max-depth -tmss --trim-max-stored-states \
    -me --method -asw --a-star-weight --a-star-weights -seed \
    -sp --set-pruning -opt-to --optimization-tests-order --patsolve-x-param --patsolve-y-param \
    -step --soft-thread-step --st-name --prelude --scans-synergy --flare-name --flares-plan --flares-choice \
    -fif --flares-iters-factor --cache-limit --iter-output-step";
/// The letters of an order of moves that never move a run.
const SINGLE_CARD_MOVES: &str = "012379ABCDE";
/// The configurations of `--load-config` that have no other moves.
const SINGLE_CARD_CONFIGS: &str = "crooked-nose cn fools-gold fg sand-stone ss toons-for-twenty-somethings tfts";
/// So many files of flags are read at most, since they can name each other.
const MOST_FILES: usize = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Job {
    #[default]
    Solve,
    Help,
    Version,
}

/// How a move is written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Style {
    #[default]
    Sentence,
    Standard,
    Extended,
}

#[derive(Default)]
pub(super) struct Flags {
    pub(super) job: Job,
    pub(super) rules: Rules,
    pub(super) board: Option<PathBuf>,
    pub(super) output: Option<PathBuf>,
    pub(super) is_parseable: bool,
    pub(super) ten_as_t: bool,
    pub(super) shows_moves: bool,
    pub(super) hides_states: bool,
    pub(super) style: Style,
    pub(super) shows_iterations: bool,
    pub(super) optimises: bool,
    pub(super) moves_single_cards: bool,
    pub(super) most_iterations: Option<u64>,
    pub(super) most_stored_states: Option<u64>,
}

impl Flags {
    pub(super) fn read(words: Vec<OsString>) -> Result<Flags, String> {
        let mut flags = Flags::default();
        let mut words = VecDeque::from(words);
        let mut files_left = MOST_FILES;
        while let Some(word) = words.pop_front() {
            let text = word.to_string_lossy();
            let (flag, attached) =
                text.split_once('=').map_or((&*text, None), |(flag, value)| (flag, Some(value.into())));
            let value =
                || attached.or_else(|| words.pop_front()).ok_or(format!("The option \"{flag}\" needs a value."));
            match flag {
                "-o" | "--output" => flags.output = Some(value()?.into()),
                "--read-from-file" => {
                    files_left = files_left.checked_sub(1).ok_or("The files of --read-from-file name each other.")?;
                    read_file(&value()?.to_string_lossy())?.into_iter().rev().for_each(|word| words.push_front(word));
                }
                _ if flag.starts_with('-') && flag != "-" => {
                    flags.take(flag, || Ok(value()?.to_string_lossy().into()))?
                }
                _ if flags.board.is_some() => return Err(format!("\"{text}\" is a second board; only one is read.")),
                _ => flags.board = Some(word.clone().into()),
            }
        }
        Ok(flags)
    }

    fn take(&mut self, flag: &str, value: impl FnOnce() -> Result<String, String>) -> Result<(), String> {
        match flag {
            _ if flag == "-h" || flag.starts_with("--help") => self.job = Job::Help,
            "--version" => self.job = Job::Version,
            "--reset" => *self = Flags { job: self.job, board: self.board.take(), ..Flags::default() },
            "-p" | "--parseable-output" => self.is_parseable = true,
            "-t" | "--display-10-as-t" => self.ten_as_t = true,
            "-m" | "--display-moves" => (self.shows_moves, self.hides_states) = (true, true),
            "-sam" | "--display-states-and-moves" => (self.shows_moves, self.hides_states) = (true, false),
            "-sn" | "--standard-notation" => self.style = Style::Standard,
            "-snx" | "--standard-notation-extended" => self.style = Style::Extended,
            "-i" | "--iter-output" => self.shows_iterations = true,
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
            "-g" | "--game" | "--preset" => self.rules = preset(&value()?)?,
            "--freecells-num"
            | "--stacks-num"
            | "--decks-num"
            | "--sequences-are-built-by"
            | "--sequence-move"
            | "--empty-stacks-filled-by" => self.rules = with_rule(self.rules, flag, &value()?)?,
            _ if is_among(flag, IGNORED) => {}
            _ if is_among(flag, IGNORED_WITH_VALUE) => drop(value()?),
            _ => return Err(format!("Unknown option \"{flag}\". Type \"fc-solve --help\" for usage information.")),
        }
        Ok(())
    }
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|other| other == word)
}

/// A limit that is not above zero is none.
fn limit(flag: &str, value: &str) -> Result<Option<u64>, String> {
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

fn number<T: std::str::FromStr>(flag: &str, value: &str) -> Result<T, String> {
    value.parse().map_err(|_| format!("The option \"{flag}\" needs a number, not \"{value}\"."))
}

fn preset(name: &str) -> Result<Rules, String> {
    Ok(match name {
        "freecell" => Rules::FREECELL,
        "bakers_game" => Rules::of(Variant::BakersGame),
        "ko_bakers_game" | "kings_only_bakers_game" => Rules::of(Variant::BakersGame).with_fill(Fill::Kings),
        "forecell" => Rules::of(Variant::Forecell),
        "eight_off" => Rules::of(Variant::EightOff),
        "seahaven" | "seahaven_towers" => Rules::of(Variant::Seahaven),
        "relaxed_freecell" => Rules::of(Variant::RelaxedFreecell),
        "relaxed_seahaven" | "relaxed_seahaven_towers" => Rules::of(Variant::Seahaven).with_runs(Runs::Whole),
        _ => return Err(format!("This solver does not play the game \"{name}\".")),
    })
}

fn with_rule(rules: Rules, flag: &str, value: &str) -> Result<Rules, String> {
    let refusal = format!("This solver does not play games with {flag} {value}");
    // fc-solve takes any word that it does not know for the default, and scripts have come to rely on that.
    let by_default = |default: &str, rules: Rules| {
        if value != default {
            output::warning(format_args!("{flag} does not know \"{value}\", and takes it for \"{default}\""));
        }
        rules
    };
    Ok(match (flag, value) {
        ("--freecells-num", _) => {
            rules.with_cells(number(flag, value)?).map_err(|cause| format!("{refusal}: {cause}."))?
        }
        ("--stacks-num", _) => {
            rules.with_columns(number(flag, value)?).map_err(|cause| format!("{refusal}: {cause}."))?
        }
        ("--decks-num", "1") => rules,
        ("--sequences-are-built-by", "suit") => rules.with_build(Build::SameSuit),
        ("--sequences-are-built-by", "rank") => rules.with_build(Build::AnySuit),
        ("--sequences-are-built-by", _) => by_default("alternate_color", rules.with_build(Build::AlternateColours)),
        ("--sequence-move", "unlimited") => rules.with_runs(Runs::Whole),
        ("--sequence-move", _) => by_default("limited", rules.with_runs(Runs::Limited)),
        ("--empty-stacks-filled-by", "kings") => rules.with_fill(Fill::Kings),
        ("--empty-stacks-filled-by", "none") => rules.with_fill(Fill::Nothing),
        ("--empty-stacks-filled-by", _) => by_default("all", rules.with_fill(Fill::AnyCard)),
        _ => return Err(refusal + "."),
    })
}

/// The words of `FILE`, or of `N,FILE` less its first N.
fn read_file(name: &str) -> Result<Vec<OsString>, String> {
    let counted = name.split_once(',').and_then(|(count, path)| Some((count.parse().ok()?, path)));
    let (skipped, path) = counted.unwrap_or((0, name));
    let text = input::read_text(path.as_ref()).map_err(|cause| cause.to_string())?;
    let words = shlex::split(&text).ok_or(format!("A quote in \"{path}\" is not closed."))?;
    Ok(words.into_iter().filter(|word| !word.is_empty()).skip(skipped).map(OsString::from).collect())
}
