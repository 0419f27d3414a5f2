//! Numbered deals.

use freecell::{Board, Card, Deal, Rules, Variant};

fn first_column(deal: Deal) -> String {
    let board = deal.board(Rules::FREECELL);
    board.columns().next().unwrap().iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_part_of_the_numbering_deals_the_published_cards() {
    for (number, column) in [
        (1, "JD KD 2S 4C 3S 6D 6S"),
        (617, "7D TD TH KD 4C 4S JD"),
        (2147483647, "9S JH 7S 5S 5D 5C 7D"),
        (2147483648, "QH 3H 7D 4D TS QD 6D"),
        (4294967295, "JS QH TC 7S KC 3H QS"),
        (4294967296, "TS 3S KC 4H 9H 3H 4D"),
        (8589934591, "TC 8S 8C 6C 5H 5C 9C"),
    ] {
        assert_eq!(first_column(Deal::new(number).unwrap()), column, "deal {number}");
    }
}

#[test]
fn numbers_outside_the_numbering_are_refused() {
    assert!(Deal::new(0).is_err());
    assert!(Deal::new(1 << 33).is_err());
}

#[test]
fn every_deal_holds_each_card_once() {
    let small = Rules::FREECELL.with_top_rank(5).and_then(|rules| rules.with_columns(3)).unwrap();
    for rules in [Rules::FREECELL, small] {
        for number in (1..1 << 33).step_by(21_474_837) {
            let board = Deal::new(number).unwrap().board(rules);
            let columns: Vec<_> = board.columns().map(<[Card]>::to_vec).collect();
            assert_eq!(Board::new(rules, &columns, &[], [0; 4]), Ok(board));
        }
    }
}

#[test]
fn pysol_deals_and_the_joke_deal_have_their_published_cards() {
    for (deal, column) in [
        (Deal::pysol(1).unwrap(), "JD KD 2S 4C 3S 6D 6S"),
        (Deal::pysol(32000).unwrap(), "7S JC 4H 6H AH 6C 7C"),
        (Deal::pysol(1 << 32).unwrap(), "6C 7C 7H QS JH 9H 7S"),
        (Deal::pysol(99999999999999999999).unwrap(), "KS 4H 5S 6D JS TH 2D"),
        (Deal::MINUS_TWO, "AS KS QS JS TS 9S 8S"),
    ] {
        assert_eq!(first_column(deal), column, "deal {deal}");
    }
}

#[test]
fn kpat_deals_the_first_cards_to_the_cells() {
    let start = |rules: Rules| {
        let board = Deal::kpat(1).unwrap().board(rules);
        board.to_string().lines().take(2).collect::<Vec<_>>().join(" / ")
    };
    assert_eq!(start(Rules::of(Variant::Forecell)), "Freecells: JD 2D 9H JC / 5D AD JS 4H 8H 6C");
    assert_eq!(start(Rules::of(Variant::EightOff)), "Freecells: JD 2D 9H JC - - - - / 5D AD JS 4H 8H 6C");
    assert_eq!(start(Rules::of(Variant::Seahaven)), "Freecells: JD 2D - - / 9H AD AH 3S 8D");
}

#[test]
fn kpat_deals_other_games_as_microsoft_does() {
    let custom = Rules::of(Variant::Forecell).with_cells(5).unwrap();
    let columns = |board: Board| board.columns().map(<[Card]>::to_vec).collect::<Vec<_>>();
    for rules in [Rules::FREECELL, Rules::of(Variant::BakersGame), custom] {
        let microsoft = Deal::new(2147483647).unwrap().board(Rules::FREECELL);
        assert_eq!(columns(Deal::kpat(2147483647).unwrap().board(rules)), columns(microsoft));
    }
}

#[test]
fn the_games_without_cells_have_their_published_cards() {
    let start =
        |deal: Deal, game| deal.board(Rules::of(game)).to_string().lines().take(2).collect::<Vec<_>>().join(" / ");
    for (game, lines) in [
        (Variant::StreetsAndAlleys, "JD KD 2S 4C 3S 6D 6S / 2D KC KS 5C TD 8S 9C"),
        (Variant::BeleagueredCastle, "Foundations: C-A S-A D-A H-A / JD KD KS QH 8H 6C"),
        (Variant::Citadel, "Foundations: C-2 S-4 D-3 H-2 / JD KD KS QH 8H 6C"),
        (Variant::BakersDozen, "6H JH 5C AD / 2H 2C 4C 5S"),
        (Variant::GoodMeasure, "Foundations: C-0 S-A D-A H-0 / 6H 8S 7S JS 9C"),
    ] {
        assert_eq!(start(Deal::new(1).unwrap(), game), lines, "{game:?}");
    }
    assert_eq!(start(Deal::kpat(5).unwrap(), Variant::BakersDozen), "AH 2C JD AC / 8S 3C 7H 2H");
}
