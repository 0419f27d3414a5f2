//! A board that is entered column by column, and can be corrected.

use super::command::Command;
use super::drawing;
use super::prompt::Prompt;
use crate::exit::Failure;
use crate::language::pick;
use crate::options::RulesArgs;
use crate::{output, voice};
use freecell::text;
use freecell::{Board, Card, Position, Suit};

const KING: u8 = 13;
/// The last letter of a card in Spanish, each with the English one.
const SPANISH_SUITS: [(char, char); 3] = [('T', 'C'), ('P', 'S'), ('C', 'H')];

const LABELS_OF_CELLS: [&str; 6] = ["cells", "freecells", "free cells", "fc", "celdas", "casillas"];
const LABELS_OF_FOUNDATIONS: [&str; 3] = ["foundations", "home", "bases"];

/// Whether a line gives the cells or the foundations, as the first of a board that is being pasted may.
pub(super) fn starts_a_board(line: &str) -> bool {
    after_label(line, &LABELS_OF_CELLS).or(after_label(line, &LABELS_OF_FOUNDATIONS)).is_some()
}

fn after_label<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let (label, rest) = line.split_once(':')?;
    labels.contains(&&*label.trim().to_lowercase()).then_some(rest)
}

fn instruct() -> Result<(), Failure> {
    output::print(pick(
        "\
Type each column from its buried card to its free one, as in `7D 10H KS`, or `-` if it is empty.
`3: 7D 10H KS` corrects column 3 at any time, and `cells: 2H` fills cells. The cards that are left over are home.
",
        "\
Escribe cada columna desde la carta más tapada hasta la libre, como en `7D 10C KP`, o `-` si está vacía.
Los palos son T, P, D y C, o sus símbolos. `3: 7D 10C KP` corrige la columna 3, y `celdas: 2C` ocupa celdas.
Las cartas que sobren están en sus bases.
",
    ))
}

/// `None` if the player leaves first.
pub(super) fn enter(prompt: &mut Prompt, rules: &RulesArgs) -> Result<Option<Board>, Failure> {
    let mut draft =
        Draft { piles: vec![None; rules.rules()?.columns() + 1], gaps_in_cells: Vec::new(), foundations: None };
    instruct()?;
    let mut board = None;
    while let Some(typed) = prompt.ask_as_typed(&draft.question())? {
        if draft.next_column() == Some(1) && drawing::starts_with(&typed) {
            match drawing::read(&typed, prompt, rules) {
                Ok(board) => return Ok(Some(board)),
                Err(why) => output::error(why),
            }
            continue;
        }
        let line = typed.trim().to_owned();
        if let Some(foundations) = after_label(&line, &LABELS_OF_FOUNDATIONS) {
            draft.foundations = Some(foundations.into());
            board = draft.show(rules)?;
            continue;
        }
        let (pile, cards) = match (draft.addressed(&line), draft.next_column(), board.take()) {
            _ if matches!(&*line.to_lowercase(), "quit" | "salir") => break,
            (Some(correction), ..) => correction,
            (None, Some(_), _) if line.is_empty() => continue,
            (None, Some(_), _) if matches!(Command::of(&line), Command::Help) => {
                instruct()?;
                continue;
            }
            (None, Some(column), _) => (column, line.trim_start_matches(':')),
            (None, None, Some(board)) => {
                prompt.put_back(line);
                return Ok(Some(board));
            }
            (None, None, None) => {
                output::error(pick(
                    "correct a column first, as in `3: 7D 10H KS`",
                    "corrige antes una columna, como en `3: 7D 10C KP`",
                ));
                continue;
            }
        };
        if let Err(why) = draft.set(pile, cards) {
            output::error(why);
        }
        board = draft.show(rules)?;
    }
    Ok(board)
}

/// The words for the cards of the cells, and then of each column that has been entered.
#[derive(Clone)]
struct Draft {
    piles: Vec<Option<Vec<String>>>,
    /// For each cell that has been listed, whether it is marked as empty.
    gaps_in_cells: Vec<bool>,
    /// What a pasted board says is home.
    foundations: Option<String>,
}

const CELLS: usize = 0;

impl Draft {
    fn next_column(&self) -> Option<usize> {
        (1..self.piles.len()).find(|&column| self.piles[column].is_none())
    }

    fn question(&self) -> String {
        self.next_column().map_or("> ".into(), |column| format!("{} {column}> ", pick("Column", "Columna")))
    }

    /// The pile that a line names before a colon, and the rest of the line.
    fn addressed<'a>(&self, line: &'a str) -> Option<(usize, &'a str)> {
        let (label, cards) = line.split_once(':')?;
        let column = label.trim().parse().ok().filter(|column| (1..self.piles.len()).contains(column));
        Some((column.or(after_label(line, &LABELS_OF_CELLS).map(|_| CELLS))?, cards))
    }

    /// A correction takes its cards from wherever they were, so that two cards can trade places.
    fn set(&mut self, pile: usize, line: &str) -> Result<(), String> {
        let places = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let words = places.clone().filter(|&word| word != "-").map(str::to_uppercase);
        let mut changed = self.clone();
        if pile == CELLS {
            changed.gaps_in_cells = places.map(|word| word == "-").collect();
        }
        let is_correction = changed.piles[pile].replace(words.collect()).is_some();
        let cards = changed.cards()?;
        for (place, card) in cards[pile].iter().enumerate() {
            let is_elsewhere =
                |&other: &usize| if other == pile { &cards[pile][..place] } else { &cards[other][..] }.contains(card);
            let word = &changed.piles[pile].as_ref().expect("it has just been set")[place];
            match (0..cards.len()).find(is_elsewhere) {
                Some(other) if other == pile => {
                    return Err(pick(format!("{word} is there twice"), format!("{word} está dos veces")));
                }
                Some(other) if !is_correction => return Err(format!("{word} {}", already_in(other))),
                _ => {}
            }
        }
        for (other, (words, its_cards)) in changed.piles.iter_mut().zip(&cards).enumerate() {
            let mut stays = its_cards.iter().map(|card| other == pile || !cards[pile].contains(card));
            words.iter_mut().for_each(|words| words.retain(|_| stays.next() == Some(true)));
        }
        *self = changed;
        Ok(())
    }

    /// As in a board file, `C` is corazones if other cards have the Spanish letters. In Spanish it is so from the start.
    fn cards(&self) -> Result<Vec<Vec<Card>>, String> {
        let has_letter = |letters: [char; 2]| self.piles.iter().flatten().flatten().any(|word| word.ends_with(letters));
        let is_spanish = (has_letter(['P', 'T']) || pick(false, true)) && !has_letter(['S', 'H']);
        let card = |word: &String| {
            let in_english = SPANISH_SUITS
                .iter()
                .find_map(|&(spanish, english)| Some(format!("{}{english}", word.strip_suffix(spanish)?)));
            let fault = || {
                let word: String = word.chars().take(20).collect();
                pick(
                    format!("'{word}' is not a card such as AS, 7D or 10H"),
                    format!("'{word}' no es una carta como AP, 7D o 10C"),
                )
            };
            in_english.filter(|_| is_spanish).unwrap_or(word.clone()).parse().map_err(|_| fault())
        };
        self.piles.iter().map(|pile| pile.iter().flatten().map(card).collect()).collect()
    }

    /// Prints the cards that are still unused or, once every column is there, the board. Gives that if it is valid.
    fn show(&self, rules: &RulesArgs) -> Result<Option<Board>, Failure> {
        let cards = self.cards().unwrap_or_default();
        if self.next_column().is_some() {
            return output::print(unused(&cards.concat())).map(|()| None);
        }
        let listed = |pile: &[Card]| pile.iter().map(|card| format!(" {card}")).collect::<String>();
        // The lowest cards that are left over are home.
        let used = cards.concat();
        let at_home =
            |suit| (1..=KING).filter_map(move |rank| Card::new(rank, suit)).take_while(|it| !used.contains(it));
        let home: Vec<Card> = Suit::ALL.into_iter().filter_map(|suit| at_home(suit).last()).collect();
        let columns: String = cards[1..].iter().map(|column| format!(":{}\n", listed(column))).collect();
        let mut in_cells = cards[CELLS].iter();
        let cell =
            |&is_gap: &bool| if is_gap { None } else { in_cells.next() }.map_or(" -".into(), |card| format!(" {card}"));
        let cells: String = self.gaps_in_cells.iter().map(cell).collect();
        let foundations = self.foundations.clone().unwrap_or_else(|| listed(&home));
        let text = format!("Foundations:{foundations}\nFreecells:{cells}\n{columns}");
        let mut options = rules.board_options()?;
        options.layout = Some(text::Layout::Columns);
        options.rules.cells = Some(options.default_rules.cells());
        match text::read_board(&text, options) {
            Ok(reading) => {
                let advice = pick(
                    "Enter starts the game, and `3: ...` corrects a column.",
                    "Intro empieza la partida, y `3: ...` corrige una columna.",
                );
                output::print(format!("{}\n{advice}\n", Position::from(&reading.board).text(voice::of_stdout())))?;
                Ok(Some(reading.board))
            }
            Err(fault) => {
                output::error(fault.message(voice::beside_the_board()));
                output::print(listing(&cards)).map(|()| None)
            }
        }
    }
}

/// The columns under their numbers, for finding the one to correct.
fn listing(cards: &[Vec<Card>]) -> String {
    let voice = voice::of_stdout();
    let line = |(column, cards): (usize, &Vec<Card>)| {
        format!("{column:>2}: {}\n", cards.iter().map(|card| card.text(voice)).collect::<Vec<_>>().join(" "))
    };
    cards.iter().enumerate().skip(1).map(line).collect()
}

fn already_in(pile: usize) -> String {
    match pile {
        CELLS => pick("is already in a cell", "ya está en una celda").into(),
        _ => pick(
            format!("is already in column {pile}; `{pile}: ...` corrects that column"),
            format!("ya está en la columna {pile}; `{pile}: ...` corrige esa columna"),
        ),
    }
}

/// A line for each suit.
fn unused(used: &[Card]) -> String {
    let voice = voice::of_stdout();
    let line = |suit: Suit| {
        let cards = (1..=KING).filter_map(|rank| Card::new(rank, suit)).filter(|card| !used.contains(card));
        format!("  {}\n", cards.map(|card| card.text(voice)).collect::<Vec<_>>().join(" "))
    };
    format!("{}\n{}", pick("Still unused:", "Faltan por colocar:"), Suit::ALL.map(line).concat())
}
