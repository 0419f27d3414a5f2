//! Positions from real play, written in many forms and damaged in many ways.

use fastrand::Rng;

use crate::game::card::rank_letter;
use crate::game::{Board, Card, Deal, Position, Rules, Suit, Variant};
use crate::solver::{Solver, Verdict};
use crate::text::{BoardOptions, BoardReading, ReadError, read_board};
use crate::words::{Face, Language, Voice};

/// Positions on the way to the win of some deal, each with a few careless moves after that.
fn played_positions(rng: &mut Rng, solver: &mut Solver) -> Vec<Board> {
    let rules = match rng.u8(..10) {
        0 => Rules::of(Variant::Seahaven),
        1 => Rules::of(Variant::EightOff),
        _ => Rules::FREECELL,
    };
    let dealt = Deal::new(rng.u64(1..=32000)).unwrap().board(rules);
    let moves = match solver.solve(&dealt).verdict {
        Verdict::Solved(solution) => solution.moves().to_vec(),
        Verdict::Unsolvable(_) => Vec::new(),
        Verdict::Unknown(limit) => panic!("{limit:?} for {dealt:?}"),
    };
    let position = |_| {
        let mut board = dealt.clone();
        moves[..rng.usize(..=moves.len() * 9 / 10)].iter().for_each(|&next| board.play(next).unwrap());
        for _ in 0..rng.usize(..4) {
            if let Some(next) = rng.choice(board.legal_moves()) {
                board.play(next).unwrap();
            }
        }
        board
    };
    (0..10).map(position).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spelling {
    Letters,
    LowerCase,
    Symbols,
    SpanishLetters,
    SpanishWords,
}

impl Spelling {
    fn card(self, card: Card) -> String {
        let suit = card.suit() as usize;
        let rank = if card.rank() == 10 { "10".into() } else { rank_letter(card.rank()).to_string() };
        match self {
            Spelling::Letters => card.to_string(),
            Spelling::LowerCase => format!("{rank}{}", card.suit().letter()).to_lowercase(),
            Spelling::Symbols => format!("{rank}{}", ['♣', '♠', '♦', '♥'][suit]),
            Spelling::SpanishLetters => format!("{rank}{}", ['T', 'P', 'D', 'C'][suit]),
            Spelling::SpanishWords => Language::Spanish.bare_name(card) + ",",
        }
    }
}

/// One board, and the choices of one writer.
struct Writer<'a> {
    board: &'a Board,
    spelling: Spelling,
    rng: &'a mut Rng,
    /// No choice so far has left anything to be guessed.
    is_clear: bool,
}

impl Writer<'_> {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.rng.choice(choices).unwrap()
    }

    fn places(&self, cards: impl IntoIterator<Item = Option<Card>>, gap: &str) -> Vec<String> {
        cards.into_iter().map(|card| card.map_or(gap.into(), |card| self.spelling.card(card))).collect()
    }

    fn tops(&self) -> [Option<Card>; 4] {
        Suit::ALL.map(|suit| Card::new(self.board.foundation(suit), suit))
    }

    fn words(&self, cards: impl IntoIterator<Item = Card>) -> String {
        self.places(cards.into_iter().map(Some), "").join(" ")
    }

    fn cells(&mut self) -> String {
        let cells = self.board.cells().iter().copied();
        if self.rng.bool() { self.places(cells, "-").join(" ") } else { self.words(cells.flatten()) }
    }

    fn home(&mut self) -> String {
        let named = |suit: Suit| {
            let rank = self.board.foundation(suit);
            format!("{suit:?} {}", if rank == 0 { "none".into() } else { rank.to_string() })
        };
        match self.rng.u8(..4) {
            0 => self.words(Card::deck(13).filter(|card| card.rank() <= self.board.foundation(card.suit()))),
            1 => Suit::ALL.map(named).join(", "),
            2 => self.places(self.tops(), "-").join(" "),
            _ => self.words(self.tops().into_iter().flatten()),
        }
    }

    /// The lines for the cells and the foundations, and those that go between them and the columns.
    fn sections(&mut self) -> Vec<String> {
        let cells = self.cells();
        let home = self.home();
        match self.rng.u8(..10) {
            0..=3 => {
                let [cells_label, home_label] = self.pick(&[
                    ["Freecells", "Foundations"],
                    ["FC", "Founds"],
                    ["free cells", "home"],
                    ["Casillas", "Fundaciones"],
                ]);
                let mut lines = vec![format!("{cells_label}: {cells}"), format!("{home_label}: {home}")];
                self.rng.shuffle(&mut lines);
                lines
            }
            4 => vec!["Free cells".into(), cells, "Foundations".into(), home, "Tableau".into()],
            5 => {
                vec!["--- Foundations ---".into(), home, "--- Cells ---".into(), cells, "--- Tableau Piles ---".into()]
            }
            6 => vec![format!("{cells} | {}", self.words(self.tops().into_iter().flatten())), String::new()],
            7 => {
                let places = self.places(self.board.cells().iter().copied().chain(self.tops()), "--");
                // Only a gap shows that the places are counted.
                self.is_clear &= places.iter().any(|place| place == "--");
                let heading = self.pick(&["", "Free cells      Foundations", "Celdas   Bases"]);
                vec![heading.into(), places.iter().map(|place| format!("{place:<3} ")).collect(), String::new()]
            }
            8 => {
                self.is_clear = false;
                vec![format!("parked: {cells}"), format!("done: {home}")]
            }
            _ => {
                self.is_clear = false;
                [cells, home].into_iter().filter(|line| line.contains(char::is_alphanumeric)).collect()
            }
        }
    }

    fn columns(&mut self) -> Vec<String> {
        let (form, empty) = self.pick(&[
            ("@", "-"),
            ("@", "(empty)"),
            (": @", ""),
            ("#: @", "empty"),
            ("#. @", "-"),
            ("Column #: @", ""),
            ("Columna #\n@", ""),
        ]);
        let heights = heights(self.board);
        // Bare lines in descending order of length could be rows too.
        let heights: Vec<usize> = heights.into_iter().filter(|&height| height > 0).collect();
        self.is_clear &= form.starts_with(['C', ':']) || !heights.is_sorted_by(|upper, lower| upper >= lower);
        let line = |(number, column): (u8, &[Card])| {
            let cards = if column.is_empty() { empty.into() } else { self.words(column.iter().copied()) };
            form.replace('#', &number.to_string()).replace('@', &cards)
        };
        (1..).zip(self.board.columns()).map(line).collect()
    }

    fn rows(&mut self) -> Vec<String> {
        let (gap, width, separator) =
            self.pick(&[("--", 0, " "), ("x", 0, " "), ("--", 3, " "), ("", 0, "\t"), ("", 0, ";"), ("", 3, " ")]);
        let heights = heights(self.board);
        let row = |depth| {
            let places = self.places(self.board.columns().map(|column| column.get(depth).copied()), gap);
            places.iter().map(|place| format!("{place:<width$}")).collect::<Vec<_>>().join(separator)
        };
        let mut lines: Vec<String> = (0..*heights.iter().max().unwrap()).map(row).collect();
        // A table with gaps only at the ends of its lines reads as columns too.
        self.is_clear &= lines.len() > heights.len()
            || !heights.iter().skip_while(|&&height| height == 0).is_sorted_by(|left, right| left >= right);
        if (gap, separator) == ("", " ") {
            if self.rng.bool() {
                lines.insert(0, (1..=heights.len()).map(|number| format!("{number:<4}")).collect());
            } else {
                self.is_clear &= !heights.contains(&0);
            }
        }
        lines
    }

    fn text(&mut self) -> String {
        let in_rows = self.spelling != Spelling::SpanishWords && self.rng.bool();
        let title = self.pick(&["", "My game, saved as text\n", "# stuck here\n"]);
        let lines = [self.sections(), if in_rows { self.rows() } else { self.columns() }].concat();
        format!("{title}{}\n", lines.join("\n"))
    }
}

/// A text of a board, and whether it leaves nothing to be guessed.
fn written(rng: &mut Rng, board: &Board) -> (String, bool) {
    if rng.u8(..10) == 0 {
        let voice = Voice::new(if rng.bool() { Language::English } else { Language::Spanish });
        let drawing = |face| Position::from(board).text(Voice { face, ..voice });
        // Drawings that people have kept from a terminal write a ten as `T♥`.
        let with_sign = |text: String, card: Card| {
            let letters = card.to_string();
            text.replace(&letters, &format!("{}{}", &letters[..1], ['♣', '♠', '♦', '♥'][card.suit() as usize]))
        };
        let text = match rng.u8(..4) {
            0 => drawing(Face::Printed),
            1 => Card::deck(13).fold(drawing(Face::Letters), with_sign),
            _ => board.to_string(),
        };
        return (text, true);
    }
    let spellings =
        [Spelling::Letters, Spelling::LowerCase, Spelling::Symbols, Spelling::SpanishLetters, Spelling::SpanishWords];
    let spelling = rng.choice(spellings).unwrap();
    // Only the letters of the black suits show that C is corazones.
    let has_black_cards = [Suit::Clubs, Suit::Spades].iter().any(|&suit| board.foundation(suit) < 13);
    let mut writer = Writer { board, spelling, rng, is_clear: has_black_cards || spelling != Spelling::SpanishLetters };
    (writer.text(), writer.is_clear)
}

/// The text with lines that hold no card: rules, titles and blank lines. They go `anywhere`, or only above and below it.
fn decorated(rng: &mut Rng, text: &str, anywhere: bool) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    for _ in 0..rng.usize(1..4) {
        let line = match rng.u8(..4) {
            0 => String::new(),
            1 => rng.choice(["Sunday deal", "Game 7", "My board:", "Any ideas?", "FreeCell", "12 May"]).unwrap().into(),
            _ => rng.choice(["_", "-", "=", "*", "~", ".", "─", "- ", "-- ", "-="]).unwrap().repeat(rng.usize(3..30)),
        };
        let place = if anywhere { rng.usize(..=lines.len()) } else { rng.choice([0, lines.len()]).unwrap() };
        lines.insert(place, line);
    }
    lines.join("\n")
}

/// No damage here makes the very text of another board. The loss of an empty column's line would, and so would the
/// loss of low cards where no label gives the foundations.
fn damaged(rng: &mut Rng, text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let is_card = |word: &str| word.parse::<Card>().is_ok() || word.ends_with(['P', 'T', ',']);
    let with_cards: Vec<usize> =
        (0..lines.len()).filter(|&line| lines[line].split([' ', '\t', ';']).any(is_card)).collect();
    let chosen = rng.choice(with_cards).unwrap();
    let labels_home = ["Found", "Fund", "ome", "Bases"].iter().any(|label| text.contains(label));
    match rng.u8(..5) {
        0 if labels_home => drop(lines.remove(chosen)),
        1 => {
            let is_kept = |word: &&str| !["", "--", "x"].contains(word);
            let closed = |line: &String| line.split([' ', '\t', ';']).filter(is_kept).collect::<Vec<_>>().join(" ");
            lines = lines.iter().map(closed).collect();
        }
        2 => {
            lines[chosen] =
                lines[chosen].split_once(':').map_or(lines[chosen].clone(), |(_, rest)| format!("stuff:{rest}"))
        }
        3 => lines[chosen] = lines[chosen].split_once(':').map_or(&*lines[chosen], |(_, rest)| rest.trim()).into(),
        _ => lines.insert(chosen, lines[chosen].clone()),
    }
    lines.join("\n")
}

fn read(text: &str, rules: Rules) -> Result<BoardReading, ReadError> {
    read_board(text, BoardOptions { default_rules: rules, ..BoardOptions::default() })
}

fn columns(board: &Board) -> Vec<&[Card]> {
    board.columns().collect()
}

fn heights(board: &Board) -> Vec<usize> {
    board.columns().map(<[Card]>::len).collect()
}

fn foundations(board: &Board) -> [u8; 4] {
    Suit::ALL.map(|suit| board.foundation(suit))
}

/// Few of the forms say which cell a card is in. The other cards settle which cards are in cells.
fn is_same(read: &Board, board: &Board) -> bool {
    columns(read) == columns(board) && foundations(read) == foundations(board)
}

#[test]
fn a_text_gives_its_own_board_or_a_refusal_and_the_clear_ones_are_read() {
    let mut rng = Rng::with_seed(13);
    let mut solver = Solver::default();
    let mut faults = Vec::new();
    let [mut clear, mut unclear, mut refused] = [0; 3];
    let boards: Vec<Board> =
        (0..300 * crate::testing::scale()).flat_map(|_| played_positions(&mut rng, &mut solver)).collect();
    for board in boards {
        let (text, is_clear) = written(&mut rng, &board);
        let damaged = damaged(&mut rng, &text);
        for (text, is_clear) in [
            (decorated(&mut rng, &damaged, true), false),
            (damaged, false),
            (decorated(&mut rng, &text, true), false),
            (decorated(&mut rng, &text, false), false),
            (text, is_clear),
        ] {
            match read(&text, board.rules()) {
                Ok(reading) if is_same(&reading.board, &board) && is_clear => clear += 1,
                Ok(reading) if is_same(&reading.board, &board) => unclear += 1,
                // With its gaps closed, a full table can be the exact text of a deal, and no reader could tell.
                Ok(reading)
                    if !is_clear
                        && heights(&reading.board) == heights(&Deal::MINUS_TWO.board(board.rules()))
                        && foundations(&board) == [0; 4]
                        && board.cells().iter().all(Option::is_none) => {}
                Err(_) if !is_clear => refused += 1,
                Ok(reading) => faults.push(format!("{text}\nwas read as\n{}\nfor\n{board}", reading.board)),
                Err(error) => faults.push(format!("{text}\nwas refused: {error}")),
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults, among them:\n\n{}",
        faults.len(),
        faults[..faults.len().min(5)].join("\n\n")
    );
    let counts = [clear, unclear, refused].map(|count| count / crate::testing::scale());
    assert!(counts[0] > 2000 && counts[1] > 6000 && counts[2] > 1000, "{counts:?}");
}
