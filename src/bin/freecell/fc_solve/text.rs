//! fc-solve's text, space for space: programs read it.

use super::flags::Flags;
use freecell::text::fc_solve::{FOUNDATIONS, Request};
use freecell::text::{Notation, write_moves};
use freecell::{Board, Card, Move, Outcome, Place, Suit, Verdict};

const SEPARATOR: &str = "\n====================\n\n";
const MOVES_A_LINE: usize = 10;
const CELLS_A_LINE: usize = 4;
const REPLAYED: &str = "the referee has replayed the solution";

pub(super) fn answer(start: &Board, outcome: &Outcome, flags: &Flags) -> String {
    let progress = if flags.shows_iterations { "Iteration: 0\nDepth: 0\nStored-States: 0\nScan: \n\n" } else { "" };
    let verdict = match &outcome.verdict {
        Verdict::Solved(solution) => {
            self::solution(start, solution.moves(), &flags.request) + "This game is solveable."
        }
        Verdict::Unsolvable(_) => "I could not solve this game.".into(),
        // fc-solve says this only under -sel. Its other sentence would be taken for a proof.
        Verdict::Unknown(_) => "Iterations count exceeded.".into(),
    };
    let count = outcome.positions;
    format!("{progress}{verdict}\nTotal number of states checked is {count}.\nThis scan generated {count} states.\n")
}

fn solution(start: &Board, moves: &[Move], request: &Request) -> String {
    let state =
        |board: &Board| if request.hides_states { String::new() } else { state(board, request) + "\n" + SEPARATOR };
    let is_compact = request.hides_states && request.notation.is_some();
    let mut text = format!("-=-=-=-=-=-=-=-=-=-=-=-\n\n{}", state(start));
    let mut board = start.clone();
    for (number, &next) in (1..).zip(moves) {
        text += &match request.notation {
            _ if !request.shows_moves => String::new(),
            None if request.hides_states => sentence(next) + "\n" + SEPARATOR,
            None => sentence(next) + "\n\n",
            Some(notation) if is_compact => {
                word(&board, next, notation) + if number % MOVES_A_LINE == 0 { " \n" } else { " " }
            }
            Some(notation) => format!("Move: {} \n\n", word(&board, next, notation)),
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

fn word(board: &Board, next: Move, notation: Notation) -> String {
    let word = write_moves(board, &[next], Notation::FcSolve).expect(REPLAYED).trim_end().replace('-', "");
    word.split_once('v').filter(|_| notation == Notation::Standard).map_or(&*word, |(places, _)| places).into()
}

fn name(card: Option<&Card>, request: &Request) -> String {
    match card {
        None => String::new(),
        Some(card) if card.rank() == 10 && !request.ten_as_t => format!("10{}", card.suit().letter()),
        Some(card) => card.to_string(),
    }
}

/// Such as `H-A`, or `H-0` while it is empty.
fn foundation(board: &Board, suit: Suit, request: &Request) -> String {
    let top = name(Card::new(board.foundation(suit), suit).as_ref(), request);
    format!("{}-{}", suit.letter(), top.strip_suffix(suit.letter()).unwrap_or("0"))
}

fn state(board: &Board, request: &Request) -> String {
    let home = FOUNDATIONS.map(|suit| foundation(board, suit, request)).join(" ");
    if request.is_parseable { lines(board, &home, request) } else { drawing(board, &home, request) }
}

fn lines(board: &Board, home: &str, request: &Request) -> String {
    let cells: String = board.cells().iter().map(|cell| format!("{:>4}", name(cell.as_ref(), request))).collect();
    let line = |cards: &[Card]| {
        format!(": {}\n", cards.iter().map(|card| name(Some(card), request)).collect::<Vec<_>>().join(" "))
    };
    format!("Foundations: {home} \nFreecells:{cells}\n{}", board.columns().map(line).collect::<String>())
}

fn drawing(board: &Board, home: &str, request: &Request) -> String {
    let slot = |card: Option<&Card>| format!("{:>3} ", name(card, request));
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
