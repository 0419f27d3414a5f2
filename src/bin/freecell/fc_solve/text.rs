//! fc-solve's text, space for space: programs read it.

use super::flags::{Flags, Style};
use freecell::text::{Notation, write_moves};
use freecell::{Board, Card, Move, Place, Suit};
use freecell::{Outcome, Verdict};

const SEPARATOR: &str = "\n====================\n\n";
const MOVES_A_LINE: usize = 10;
const CELLS_A_LINE: usize = 4;
/// By rank. The first is that of an empty foundation.
const RANKS: [&str; 14] = ["0", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const REPLAYED: &str = "the referee has replayed the solution";

pub(super) fn answer(start: &Board, outcome: &Outcome, flags: &Flags) -> String {
    let progress = if flags.shows_iterations { "Iteration: 0\nDepth: 0\nStored-States: 0\nScan: \n\n" } else { "" };
    let verdict = match &outcome.verdict {
        Verdict::Solved(solution) => self::solution(start, solution.moves(), flags) + "This game is solveable.",
        Verdict::Unsolvable(_) => "I could not solve this game.".into(),
        // fc-solve says this only under -sel. Its other sentence would be taken for a proof.
        Verdict::Unknown(_) => "Iterations count exceeded.".into(),
    };
    let count = outcome.positions;
    format!("{progress}{verdict}\nTotal number of states checked is {count}.\nThis scan generated {count} states.\n")
}

fn solution(start: &Board, moves: &[Move], flags: &Flags) -> String {
    let state = |board: &Board| if flags.hides_states { String::new() } else { flags.state(board) + "\n" + SEPARATOR };
    let is_compact = flags.hides_states && flags.style != Style::Sentence;
    let mut text = format!("-=-=-=-=-=-=-=-=-=-=-=-\n\n{}", state(start));
    let mut board = start.clone();
    for (number, &next) in (1..).zip(moves) {
        text += &match flags.style {
            _ if !flags.shows_moves => String::new(),
            Style::Sentence if flags.hides_states => sentence(next) + "\n" + SEPARATOR,
            Style::Sentence => sentence(next) + "\n\n",
            _ if is_compact => word(&board, next, flags.style) + if number % MOVES_A_LINE == 0 { " \n" } else { " " },
            _ => format!("Move: {} \n\n", word(&board, next, flags.style)),
        };
        board.play(next).expect(REPLAYED);
        text += &state(&board);
    }
    text + if is_compact { "\n\n" } else { "" }
}

fn sentence(Move { from, to, count, .. }: Move) -> String {
    let name = |place| match place {
        Place::Column(column) => format!("stack {column}"),
        Place::Cell(cell) => format!("freecell {cell}"),
        Place::Home => "the foundations".into(),
    };
    let cards =
        if let (Place::Column(_), Place::Column(_)) = (from, to) { format!("{count} cards") } else { "a card".into() };
    format!("Move {cards} from {} to {}", name(from), name(to))
}

fn word(board: &Board, next: Move, style: Style) -> String {
    let word = write_moves(board, &[next], Notation::FcSolve).expect(REPLAYED).trim_end().replace('-', "");
    word.split_once('v').filter(|_| style == Style::Standard).map_or(&*word, |(places, _)| places).into()
}

impl Flags {
    fn rank(&self, rank: u8) -> &'static str {
        if rank == 10 && self.ten_as_t { "T" } else { RANKS[usize::from(rank)] }
    }

    fn card(&self, card: Option<&Card>) -> String {
        card.map_or(String::new(), |card| format!("{}{}", self.rank(card.rank()), card.suit().letter()))
    }

    fn state(&self, board: &Board) -> String {
        let suits = [Suit::Hearts, Suit::Clubs, Suit::Diamonds, Suit::Spades];
        let home = suits.map(|suit| format!("{}-{}", suit.letter(), self.rank(board.foundation(suit)))).join(" ");
        if self.is_parseable { self.lines(board, &home) } else { self.drawing(board, &home) }
    }

    fn lines(&self, board: &Board, home: &str) -> String {
        let cells: String = board.cells().iter().map(|cell| format!("{:>4}", self.card(cell.as_ref()))).collect();
        let line = |cards: &[Card]| {
            format!(": {}\n", cards.iter().map(|card| self.card(Some(card))).collect::<Vec<_>>().join(" "))
        };
        format!("Foundations: {home} \nFreecells:{cells}\n{}", board.columns().map(line).collect::<String>())
    }

    fn drawing(&self, board: &Board, home: &str) -> String {
        let slot = |card: Option<&Card>| format!("{:>3} ", self.card(card));
        let mut text = if board.cells().is_empty() { format!("{:24}{home}\n", "") } else { String::new() };
        for (row, cells) in board.cells().chunks(CELLS_A_LINE).enumerate() {
            let cards: String = cells.iter().map(|cell| slot(cell.as_ref())).collect();
            let line = if row == 0 { format!("{cards:<24}{home}") } else { cards };
            text += &format!("{line}\n{}\n", "--- ".repeat(cells.len()));
        }
        text += &format!("\n\n{}\n", " -- ".repeat(board.rules().columns()));
        for depth in 0..board.columns().map(<[Card]>::len).max().unwrap_or(0) {
            text.extend(board.columns().map(|column| slot(column.get(depth))).chain(["\n".into()]));
        }
        text
    }
}
