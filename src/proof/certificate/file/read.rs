//! Reads the form of a certificate. Whether it makes sense is for the checker to say.

use std::error::Error;
use std::io::Read;

use super::lines::Lines;
use super::{CertificateError, LAST_VERSION, NO_PLACES, SIGNATURE, letter};
use crate::game::card::{DECK_SIZE, KING};
use crate::game::{Board, Build, Card, Fill, Named, Rules, Runs, Suit};
use crate::proof::Certificate;
use crate::proof::certificate::{CardSet, Format, Lies, ListedGame, ListedLayer, ListedLayers, ListedState, MAX_GAMES};

/// What is wrong with a line. It never quotes the line, which could hold anything.
type Cause = Box<dyn Error>;

impl Certificate {
    /// Reads a certificate, compressed or not, into at most `memory_limit` bytes.
    ///
    /// It proves nothing until [`Certificate::check_within`] has confirmed it.
    pub fn read_from(file: impl Read, memory_limit: u64) -> Result<Certificate, CertificateError> {
        let mut lines = Lines::new(file, memory_limit)?;
        let read = read_signature(&mut lines).and_then(|format| read_body(&mut lines, format));
        if let Err(CertificateError::Malformed { .. } | CertificateError::LaterVersion(_)) = read {
            // Damage can garble a line long before the checksum shows it.
            lines.verify_checksum()?;
        }
        read
    }
}

fn read_signature(lines: &mut Lines) -> Result<Format, CertificateError> {
    if let Err(error @ (CertificateError::Io(_) | CertificateError::Damaged)) = lines.advance() {
        return Err(error);
    }
    let [SIGNATURE, ref rest @ ..] = lines.words()[..] else { return Err(CertificateError::NotACertificate) };
    match rest.first().and_then(|version| version.parse().ok()) {
        Some(1) if rest.len() == 1 => Ok(Format::One),
        Some(2) if rest.len() == 1 => Ok(Format::Two),
        Some(later) if later > LAST_VERSION => Err(CertificateError::LaterVersion(later)),
        _ => Err(lines.malformed(format!("expected \"{SIGNATURE}\" and the number of its format"))),
    }
}

/// Parses the next line, which must be there.
fn next<T>(lines: &mut Lines, parse: impl FnOnce(&[&str]) -> Result<T, Cause>) -> Result<T, CertificateError> {
    if !lines.advance()? {
        return Err(CertificateError::Damaged);
    }
    parse(&lines.words()).map_err(|cause| lines.malformed(cause))
}

fn read_board(lines: &mut Lines) -> Result<Board, CertificateError> {
    let rules = next(lines, rules)?;
    let columns = (0..rules.columns()).map(|_| next(lines, |words| pile("column", words)));
    let columns = columns.collect::<Result<Vec<_>, _>>()?;
    next(lines, |words| {
        let cells = pile("cells", words)?;
        let in_play = || columns.iter().flatten().chain(&cells);
        let lowest = |suit| in_play().filter(|card| card.suit() == suit).map(|card| card.rank()).min();
        let foundations = Suit::ALL.map(|suit| lowest(suit).map_or(rules.top_rank(), |rank| rank - 1));
        let cells: Vec<_> = cells.iter().copied().map(Some).collect();
        Ok(Board::new(rules, &columns, &cells, foundations).map_err(|error| format!("in the board above, {error}"))?)
    })
}

fn read_body(lines: &mut Lines, format: Format) -> Result<Certificate, CertificateError> {
    let mut certificate =
        Certificate { format, board: read_board(lines)?, games: Vec::new(), layers: ListedLayers::default() };
    while let Some(bytes) = next(lines, |words| add_line(&mut certificate, words))? {
        lines.spend(bytes)?;
    }
    if lines.advance()? {
        return Err(lines.malformed("nothing may follow \"end\""));
    }
    Ok(certificate)
}

/// The memory that the line took, or `None` if it is the last.
fn add_line(certificate: &mut Certificate, words: &[&str]) -> Result<Option<u64>, Cause> {
    let Certificate { format, games, layers, .. } = certificate;
    let bytes_before = layers.bytes();
    match (words, layers.last()) {
        (["end"], _) => Ok(None),
        (["game", ..], Some(_)) => Err("games must come before the first layer".into()),
        (["game", ..], None) if games.len() == MAX_GAMES => Err(format!("there are over {MAX_GAMES} games").into()),
        (["game", sets @ ..], None) => {
            let (named, linked) = two_sets(sets)?;
            games.push(ListedGame { named, linked });
            Ok(Some(0))
        }
        (["dead", ..], _) if *format == Format::One => Err("format 1 has no dead layers".into()),
        ([kind @ ("layer" | "dead"), sets @ ..], _) => {
            let (stuck, home) = two_sets(sets)?;
            layers.push(ListedLayer { stuck, home, is_dead: *kind == "dead", states: Vec::new() });
            Ok(Some(layers.bytes() - bytes_before))
        }
        (_, Some(layer)) if layer.is_dead => Err("expected \"layer\", \"dead\" or \"end\"".into()),
        ([game, letters], Some(_)) => {
            let game = game.parse().map_err(|_| "a state must start with the number of its game")?;
            layers.push_state(ListedState { game, places: places(letters)? });
            Ok(Some(layers.bytes() - bytes_before))
        }
        (_, Some(_)) => Err("expected a state, \"layer\" or \"end\"".into()),
        (_, None) => Err("expected \"game\" or \"layer\"".into()),
    }
}

fn rules(words: &[&str]) -> Result<Rules, Cause> {
    let (words, runs) =
        words.strip_suffix(&["runs", "whole"]).map_or((words, Runs::Limited), |rest| (rest, Runs::Whole));
    let ["rules", "cells", cells, "columns", columns, "ranks", ranks, "build", build, "fill", fill] = words else {
        return Err("expected \"rules cells N columns N ranks N build NAME fill NAME\"".into());
    };
    let number = |word: &str, what| word.parse::<u8>().map_err(|_| format!("the {what} are not a small whole number"));
    Ok(Rules::FREECELL
        .with_runs(runs)
        .with_cells(number(cells, "cells")?.into())?
        .with_columns(number(columns, "columns")?.into())?
        .with_top_rank(number(ranks, "ranks")?)?
        .with_build(Build::from_name(build).ok_or("this way to build is unknown")?)
        .with_fill(Fill::from_name(fill).ok_or("this way to fill a column is unknown")?))
}

fn pile(keyword: &str, words: &[&str]) -> Result<Vec<Card>, Cause> {
    if words.first() != Some(&keyword) {
        return Err(format!("expected \"{keyword}\"").into());
    }
    let card = |(word, number): (&&str, usize)| {
        let card = Card::deck(KING).find(|card| card.to_string() == *word);
        card.ok_or_else(|| format!("word {number} is not a card such as AS or TH").into())
    };
    words.iter().zip(1..).skip(1).map(card).collect()
}

fn two_sets(words: &[&str]) -> Result<(CardSet, CardSet), Cause> {
    match words.iter().map(|word| CardSet::from_str_radix(word, 16)).collect::<Vec<_>>()[..] {
        [Ok(first), Ok(second)] => Ok((first, second)),
        _ => Err("expected two sets of cards in hexadecimal".into()),
    }
}

fn places(letters: &str) -> Result<Box<[Lies]>, Cause> {
    let letters = if letters == NO_PLACES { "" } else { letters };
    if letters.len() > DECK_SIZE {
        return Err("a state has more places than there are cards".into());
    }
    let mut places = Vec::with_capacity(letters.len());
    for wanted in letters.chars() {
        let place = Lies::ALL.into_iter().find(|&place| letter(place) == wanted);
        places.push(place.ok_or("a place must be one of c, b, p, C, S, D and H")?);
    }
    Ok(places.into())
}
