//! The referee allows what the rules allow, and gives the right reason for all else.

use freecell::Place::{Cell, Column, Home};
use freecell::{Board, Build, Card, Fill, Illegal, Move, Rules, Suit};

fn deck() -> impl Iterator<Item = Card> {
    (1..=13).flat_map(|rank| Suit::ALL.into_iter().flat_map(move |suit| Card::new(rank, suit)))
}

fn card(name: &str) -> Card {
    deck().find(|card| card.to_string() == name).unwrap()
}

/// These columns, and one more that holds the rest of the deck.
fn board(rules: Rules, columns: &[&str]) -> Board {
    let mut columns: Vec<Vec<Card>> = columns.iter().map(|text| text.split_whitespace().map(card).collect()).collect();
    let rest = deck().filter(|card| !columns.iter().any(|column| column.contains(card))).collect();
    columns.push(rest);
    Board::new(rules.with_columns(columns.len()).unwrap(), &columns, &[], [0; 4]).unwrap()
}

#[test]
fn an_illegal_move_is_explained_and_changes_nothing() {
    let mut start = board(Rules::FREECELL, &["9S 8H 2C", "9D", "8D", "TS 5C"]);
    start.play(Move::new(Column(3), Cell(0))).unwrap();
    for (chosen, reason) in [
        (Move::new(Column(5), Home), Illegal::NoSuchPlace(Column(5))),
        (Move::new(Column(0), Cell(4)), Illegal::NoSuchPlace(Cell(4))),
        (Move::new(Column(0), Column(0)), Illegal::Pointless),
        (Move::run(Column(0), Column(1), 0), Illegal::Pointless),
        (Move::new(Home, Cell(1)), Illegal::FromHome),
        (Move::new(Cell(1), Home), Illegal::TooFewCards(Cell(1))),
        (Move::run(Column(0), Cell(1), 2), Illegal::OneCardOnly),
        (Move::new(Column(0), Cell(0)), Illegal::CellTaken(card("5C"))),
        (Move::new(Column(0), Home), Illegal::NotNextHome(card("2C"))),
        (Move::new(Column(2), Column(1)), Illegal::DoesNotBuild(card("8D"), card("9D"))),
        (Move::new(Column(2), Column(3)), Illegal::DoesNotBuild(card("8D"), card("TS"))),
    ] {
        let mut board = start.clone();
        assert_eq!(board.play(chosen), Err(reason));
        assert_eq!(board, start);
    }
}

#[test]
fn only_a_run_moves_together() {
    let played = board(Rules::FREECELL, &["8H 2C", "9S"]).play(Move::run(Column(0), Column(1), 2));
    assert_eq!(played, Err(Illegal::NotARun(card("2C"), card("8H"))));
}

#[test]
fn cards_go_home_in_order() {
    let mut board = board(Rules::FREECELL, &["4C 2C AC"]);
    let home = Move::new(Column(0), Home);
    assert_eq!([(); 3].map(|()| board.play(home).is_ok()), [true, true, false]);
    assert_eq!(board.foundation(Suit::Clubs), 2);
}

#[test]
fn an_empty_column_doubles_a_run_unless_it_is_the_destination() {
    let start = board(Rules::FREECELL.with_cells(1).unwrap(), &["9H 8S 7H 6S 5H", "TS", "9D", ""]);
    let play = |to, count| start.clone().play(Move::run(Column(0), Column(to), count));
    assert_eq!(play(2, 4), Ok(()));
    assert_eq!(play(1, 5), Err(Illegal::RunTooLong { cards: 5, free_cells: 1, spare_columns: 1, limit: 4 }));
    assert_eq!(play(3, 2), Ok(()));
    assert_eq!(play(3, 3), Err(Illegal::RunTooLong { cards: 3, free_cells: 1, spare_columns: 0, limit: 2 }));
}

#[test]
fn the_rules_decide_what_builds_and_what_fills() {
    let allows =
        |rules, from, to| board(rules, &["8H", "9S", "9H", "KD", ""]).play(Move::new(Column(from), Column(to))).is_ok();
    for (build, allowed) in
        [(Build::AlternateColours, [true, false]), (Build::SameSuit, [false, true]), (Build::AnySuit, [true, true])]
    {
        assert_eq!([1, 2].map(|to| allows(Rules::FREECELL.with_build(build), 0, to)), allowed);
    }
    for (fill, allowed) in
        [(Fill::AnyCard, [true, true]), (Fill::Kings, [false, true]), (Fill::Nothing, [false, false])]
    {
        assert_eq!([0, 3].map(|from| allows(Rules::FREECELL.with_fill(fill), from, 4)), allowed);
    }
}

#[test]
fn the_legal_moves_are_all_those_that_can_be_played() {
    let mut board = freecell::Deal::new(1).unwrap().board(Rules::FREECELL.with_top_rank(7).unwrap());
    let places: Vec<_> = (0..8).map(Column).chain((0..4).map(Cell)).chain([Home]).collect();
    for turn in 0..200 {
        let legal = board.legal_moves();
        for (&from, &to) in places.iter().flat_map(|from| places.iter().map(move |to| (from, to))) {
            for candidate in (0..8).map(|count| Move::run(from, to, count)) {
                assert_eq!(board.clone().play(candidate).is_ok(), legal.contains(&candidate));
            }
        }
        let Some(&next) = legal.get(turn * 31 % legal.len().max(1)) else { break };
        board.play(next).unwrap();
    }
}
