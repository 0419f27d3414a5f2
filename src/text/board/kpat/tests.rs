use super::{FREECELL_GAMES, KpatFault};
use crate::game::kpat::KpatGame;
use crate::game::{Board, Build, Card, Deal, Fill, Move, Named, Place, Program, Rules, Variant};
use crate::text::board::fault::Fault;
use crate::text::{BoardOptions, BoardReading, ReadError, StatedRules, read_board};
use crate::words::{Language, Voice};

/// KPat 22.12 saved this game after 14 moves, of which the last was undone.
const SAVED: &str = include_str!("../../../../tests/samples/freecell.kpat");
const MOVES_PLAYED: usize = 40;

fn for_any_program() -> StatedRules {
    StatedRules { program: Some(Program::Any), ..StatedRules::default() }
}

fn read(text: &str, rules: StatedRules) -> Result<BoardReading, ReadError> {
    read_board(text, BoardOptions { rules, ..BoardOptions::default() })
}

#[track_caller]
fn fault(text: &str, rules: StatedRules) -> KpatFault {
    match &read(text, rules).unwrap_err().faults[..] {
        [Fault::Kpat(fault)] => fault.clone(),
        other => panic!("{other:?}"),
    }
}

fn game(variant: Variant) -> StatedRules {
    StatedRules { game: Some(variant), ..StatedRules::default() }
}

/// The deal, and the board after each of some random moves.
fn play(rules: Rules, seed: u64) -> Vec<Board> {
    let mut random = fastrand::Rng::with_seed(seed);
    let next = |board: &Board| {
        let mut board = board.clone();
        board.play(random.choice(board.legal_moves())?).unwrap();
        Some(board)
    };
    std::iter::successors(Some(Deal::kpat(seed).unwrap().board(rules)), next).take(MOVES_PLAYED).collect()
}

/// The file that KPat writes for these boards, but for the attributes that are not read.
fn save(boards: &[Board], current: usize) -> String {
    const RANKS: [&str; 13] =
        ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];
    let location = |board: &Board, card: Card| match board.locate(card) {
        (Place::Column(column), above) => (format!("store{column}"), board.column(column.into()).len() - 1 - above),
        (Place::Cell(cell), _) => (format!("freecell{cell}"), 0),
        (Place::Home, _) => (format!("target{}", card.suit() as usize), usize::from(card.rank()) - 1),
    };
    let mut xml = "<kpat-game game-type=\"freecell\">\n".to_owned();
    for (number, board) in boards.iter().enumerate() {
        xml += if number == current { "<state current=\"true\">\n" } else { "<state>\n" };
        for card in Card::deck(13) {
            if number == 0 || location(&boards[number - 1], card) != location(board, card) {
                let (pile, position) = location(board, card);
                let suit = format!("{:?}", card.suit()).to_lowercase();
                let card = format!("<card suit=\"{suit}\" rank=\"{}\"/>", RANKS[usize::from(card.rank()) - 1]);
                xml += &format!("<move pile=\"{pile}\" position=\"{position}\">{card}</move>\n");
            }
        }
        xml += "</state>\n";
    }
    xml + "</kpat-game>\n"
}

#[test]
fn a_real_file_gives_the_position_on_the_screen() {
    let reading = read(SAVED, StatedRules::default()).unwrap();
    let on_screen = "Foundations: C-2 S-0 D-A H-0\nFreecells: KH KC 9S JC\n\
                     JD 3S JS QH AS 9C 6H\n9H 2D 3H 2H 8H 3D 4D\n7S AH TD 8C 5C 9D 7D 6C\nTH TS KS TC 5H 2S\n\
                     QC 8S\n6D 7C 5D 8D 4C 4H\n6S 7H 3C 5S 4S KD QS JH\nQD\n";
    assert_eq!(reading.board.to_string(), on_screen);
    assert_eq!(reading.board.rules(), Rules::FREECELL);
    assert!(reading.notes[0].to_string().contains("taken to be: FreeCell, 4 free cells"));
    assert!(read(SAVED, game(Variant::Freecell)).unwrap().notes.is_empty());
}

#[test]
fn each_game_is_recognised_once_a_card_is_built_on() {
    for variant in FREECELL_GAMES {
        let mut recognised = 0;
        for seed in 1..=12 {
            let boards = play(Rules::of(variant), seed);
            let current = boards.len() / 2;
            let text = save(&boards, current);
            assert_eq!(read(&text, game(variant)).unwrap().board, boards[current]);
            let has_grown = |pair: &[Board]| {
                pair[0].columns().zip(pair[1].columns()).any(|(old, new)| !old.is_empty() && new.len() > old.len())
            };
            if boards.windows(2).any(has_grown) {
                assert_eq!(read(&text, StatedRules::default()).unwrap().board, boards[current]);
                recognised += 1;
            }
        }
        assert!(recognised > 0, "{variant:?}");
    }
}

#[test]
fn forecell_and_eight_off_are_not_guessed_from_their_deal() {
    let mut boards = vec![Deal::kpat(1).unwrap().board(Rules::of(Variant::EightOff)); 2];
    assert_eq!(fault(&save(&boards[..1], 0), StatedRules::default()), KpatFault::ForecellOrEightOff);

    boards[1].play(Move::new(Place::Column(0), Place::Cell(4))).unwrap();
    assert_eq!(read(&save(&boards, 1), StatedRules::default()).unwrap().board, boards[1]);
    assert_eq!(fault(&save(&boards, 1), game(Variant::Forecell)), KpatFault::Cells(5));
    assert_eq!(fault(&save(&boards, 1), game(Variant::Seahaven)), KpatFault::Columns(8));
}

#[test]
fn a_custom_game_needs_its_rules() {
    let rules = Rules::FREECELL.with_build(Build::AnySuit).with_cells(6).unwrap().with_columns(9).unwrap();
    let boards = play(rules, 1);
    let text = save(&boards, 5);
    assert_eq!(fault(&text, StatedRules::default()), KpatFault::CustomRules);
    let given = StatedRules { cells: Some(6), build: Some(Build::AnySuit), ..StatedRules::default() };
    assert_eq!(read(&text, given).unwrap().board, boards[5]);
}

#[test]
fn a_damaged_file_is_refused() {
    let cut_short = (2..SAVED.lines().count()).map(|kept| SAVED.split_inclusive('\n').take(kept).collect());
    let changes = [
        ("store3", "store99"),
        ("store3", "store2"),
        ("position=\"0\"", "position=\"1\""),
        ("position=\"0\"", "position=\"18446744073709551615\""),
        ("rank=\"ten\"", "rank=\"nine\""),
        ("suit=\"clubs\"", "suit=\"cups\""),
        (" current=\"true\"", ""),
        ("<card id=\"0065793\" suit=\"diamonds\" rank=\"ace\"/>", "ace"),
        ("</move>", "</state>"),
        ("</kpat-game>", "</kpat-game></kpat-game>"),
        (" game-type=\"freecell\"", ""),
    ];
    let changed = changes.map(|(right, wrong)| SAVED.replacen(right, wrong, 1));
    for text in cut_short.chain(changed).chain([SAVED.repeat(2)]) {
        assert!(matches!(fault(&text, StatedRules::default()), KpatFault::Damaged { .. }), "{text}");
    }
}

#[test]
fn refusals_are_worded_in_both_languages() {
    for (text, english, spanish) in [
        (SAVED.replace("\"freecell\"", "\"klondike\""), "a game of 'klondike'", "una partida de 'klondike'"),
        (SAVED.replacen("store0", "talon", 1), "line 4: this saved game", "línea 4: esta partida"),
        ("<!DOCTYPE kpat>\n<dealer id=\"3\"/>".to_owned(), "legacy format", "formato antiguo"),
    ] {
        let error = read(&text, StatedRules::default()).unwrap_err();
        assert!(error.to_string().contains(english), "{error}");
        assert!(error.message(Voice::new(Language::Spanish)).contains(spanish), "{error}");
    }
}

#[test]
fn the_castle_games_and_bakers_dozen_are_told_by_their_name_and_their_deal() {
    for (variant, name) in [
        (Variant::StreetsAndAlleys, "castle"),
        (Variant::BeleagueredCastle, "castle"),
        (Variant::Citadel, "castle"),
        (Variant::BakersDozen, "bakersdozen"),
    ] {
        let boards = play(Rules::of(variant), 2);
        let text = save(&boards, boards.len() - 1).replace("\"freecell\"", &format!("\"{name}\""));
        assert_eq!(Some(&read(&text, for_any_program()).unwrap().board), boards.last());
    }
}

/// The file of `game` for these boards, with the last on the screen.
fn save_as(game: KpatGame, boards: &[Board]) -> String {
    let family = match game.rules().variant() {
        Variant::BakersDozen => "\"bakersdozen\"",
        variant if FREECELL_GAMES.contains(&variant) => "\"freecell\"",
        _ => "\"castle\"",
    };
    let turn = if game == KpatGame::CastlesInSpain { "<card turn=\"face-down\" " } else { "<card " };
    save(boards, boards.len() - 1).replace("\"freecell\"", family).replacen("<card ", turn, 1)
}

/// The game that was taken and then the others; none if there was no choice.
fn candidates(text: &str, given: StatedRules) -> Vec<KpatGame> {
    let guess = read(text, given).unwrap().board.candidates.guess();
    guess.map_or(Vec::new(), |(taken, others)| std::iter::once(taken).chain(others).collect())
}

#[test]
fn a_named_game_is_read_under_its_rules_or_is_among_the_others() {
    let mut settled = Vec::new();
    for &game in KpatGame::ALL.iter().filter(|game| ![KpatGame::Forecell, KpatGame::EightOff].contains(game)) {
        for seed in 1..=6 {
            let boards = play(game.rules(), seed);
            for boards in [&boards[..1], &boards] {
                let text = save_as(game, boards);
                let games = candidates(&text, StatedRules::default());
                if games.is_empty() {
                    assert_eq!(Some(&read(&text, for_any_program()).unwrap().board), boards.last(), "{game:?}");
                    settled.push(game);
                }
                assert!(games.is_empty() || games.contains(&game), "{game:?} is not in {games:?}");
            }
        }
    }
    for game in [KpatGame::Freecell, KpatGame::Siegecraft, KpatGame::Stronghold, KpatGame::CastlesInSpain] {
        assert!(settled.contains(&game), "{game:?}");
    }
}

#[test]
fn a_deal_leaves_the_games_open_that_the_options_do_not_settle() {
    use KpatGame::*;
    let nothing = StatedRules::default();
    for (games, settling) in [
        (&[Freecell, BakersGame][..], StatedRules { build: Some(Build::SameSuit), ..nothing }),
        (&[BeleagueredCastle, Siegecraft], StatedRules { cells: Some(0), ..nothing }),
        (&[StreetsAndAlleys, Stronghold], StatedRules { cells: Some(1), ..nothing }),
        (&[Citadel, ExiledKings], game(Variant::Citadel)),
        (&[BakersDozen, PortugueseSolitaire, SpanishPatience], StatedRules { fill: Some(Fill::Kings), ..nothing }),
    ] {
        let text = save_as(games[0], &play(games[0].rules(), 1)[..1]);
        assert_eq!(candidates(&text, nothing), games);
        assert_eq!(candidates(&text, settling), []);
    }
}

#[test]
fn a_card_that_is_turned_over_has_not_been_built_on_the_next() {
    let dealt = Deal::kpat(1).unwrap().board(KpatGame::CastlesInSpain.rules());
    let text = save_as(KpatGame::CastlesInSpain, std::slice::from_ref(&dealt));
    let deal = text.split_once("<state current=\"true\">").unwrap().1.replace("</kpat-game>", "");
    let turned = text.replace("</kpat-game>", &format!("<state>{}</kpat-game>", deal.replace("face-down", "face-up")));
    assert_eq!(read(&turned, for_any_program()).unwrap().board, dealt);
}

#[test]
fn a_game_in_which_a_card_came_back_from_home_is_read() {
    let rules = Rules::of(Variant::Citadel).with_program(Program::Kpat);
    let came_back = |pair: &[Board]| pair[1].columns().flatten().count() > pair[0].columns().flatten().count();
    let boards = (1..).map(|seed| play(rules, seed)).take(50).find(|boards| boards.windows(2).any(came_back)).unwrap();
    assert_eq!(Some(&read(&save_as(KpatGame::Citadel, &boards), StatedRules::default()).unwrap().board), boards.last());
}

#[test]
fn a_real_file_of_castle_gives_the_position_on_the_screen() {
    let board = read(include_str!("../../../../tests/samples/castle.kpat"), StatedRules::default()).unwrap().board;
    assert_eq!(board.rules(), Rules::of(Variant::BeleagueredCastle).with_program(Program::Kpat));
    assert!(
        board.to_string().starts_with("Foundations: C-A S-A D-A H-3\n4S 6H 6D 2S 5D\nKC 9D 8D 7C 6S 5S\n"),
        "{board}"
    );
}
