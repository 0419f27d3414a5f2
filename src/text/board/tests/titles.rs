//! The rules that the titles of a board state, and the remarks that only look like them.

use super::*;
use crate::{Move, Place};

fn rules_under(title: &str, board: &str) -> Result<Rules, String> {
    reading(&format!("{title}\n{board}"), Rules::FREECELL, None).map(|board| board.rules())
}

/// The deal with so many cards in its cells, which `marks` fills up.
fn with_filled_cells(filled: u8, marks: &str) -> String {
    let mut board = deal();
    (0..filled).for_each(|cell| board.play(Move::new(Place::Column(0), Place::Cell(cell))).unwrap());
    let cards: Vec<String> = board.cells().iter().flatten().map(Card::to_string).collect();
    format!("Cells: {} {marks}\n{}", cards.join(" "), lines(&columns(&board), ": @\n", " "))
}

#[test]
fn a_title_may_name_the_game_in_any_usual_way() {
    for &game in Variant::ALL {
        let board = Deal::new(10).unwrap().board(Rules::of(game));
        for name in [game.text(Voice::default()), game.text(Voice::new(Language::Spanish)), game.name().into()] {
            for form in
                ["@", "# @", "Game: @", "@ #10", "Deal 10 of @", "**@**", "Rules: @", "Reparto 10 - @", "# Help with @"]
            {
                let title = form.replace('@', &name);
                assert_eq!(rules_under(&title, &board.to_string()), Ok(board.rules()), "{title}");
            }
        }
    }
}

#[test]
fn a_title_may_count_the_cells_in_any_usual_way() {
    let titles = "2 free cells;NumFcs=2;Deal 617 (2 freecells);FreeCell with 2 cells;Two-cell game;# 2 cells;\
                  Playing with 2 cells;Reparto 617 con 2 celdas libres;Partida con 2 casillas;\
                  2 cell FreeCell;Deal 617 (2 cell);Carta blanca con 2 celdas;Partida 617 con 2 huecos;Deal,617,Cells,2;\
                  8 columns, 2 cells;Deal 617 with **2** free cells;## 2-cell challenge;# Reto de 2 celdas;\
                  Max cells 2;Number of cells - 2;Game 617 (2 FC);Game 617, 2 FC;$ freecell show 617 --cells 2 --plain;\
                  Deal 617 with 2 cells\nI cannot win with 2 cells";
    for title in titles.split(';') {
        assert_eq!(rules_under(title, &deal().to_string()).map(Rules::cells), Ok(2), "{title}");
    }
    for (title, cells) in
        [("Reparto 617 con una sola celda", 1), ("With a single free cell", 1), ("Deal 617 without cells", 0)]
    {
        assert_eq!(rules_under(title, &deal().to_string()).map(Rules::cells), Ok(cells), "{title}");
    }
    assert!(rules_under("Deal 617 with 12 cells", &deal().to_string()).is_err());
}

#[test]
fn a_count_of_some_of_the_cells_is_no_rule() {
    for (title, filled, marks) in [
        ("FreeCell with 1 cell left", 1, "- - -"),
        ("Stuck with 3 free cells left", 1, ""),
        ("Stuck with 1 free cell", 3, ""),
        ("Deal 617, 2 free cells", 2, "- -"),
        ("No free cells", 4, ""),
        ("Deal 617, already used 2 cells", 2, "- -"),
        ("2 cells in use", 2, "- -"),
        ("Using 1 cell", 1, "- - -"),
        ("Deal 617, 3 cells to spare", 1, "- - -"),
        ("2 celdas llenas", 2, "- -"),
        ("3 cells free", 1, ""),
        ("Free cell 1   Free cell 2", 0, ""),
        ("Windows 7 FreeCell", 0, ""),
        ("One FreeCell game I cannot win", 0, ""),
        ("Me queda una celda", 3, "-"),
        ("Empty cells: 3", 1, ""),
        ("Free cells: 3", 1, "- - -"),
        ("I have 4 free cells", 0, ""),
        ("# I won it with 2 cells", 0, ""),
        ("# harder than Baker's Game", 0, ""),
    ] {
        assert_eq!(rules_under(title, &with_filled_cells(filled, marks)), Ok(Rules::FREECELL), "{title}");
    }
    assert_eq!(rules_under("Stuck with 3 free cells", &with_filled_cells(1, "- -")).map(Rules::cells), Ok(3));
}

#[test]
fn a_line_that_may_be_a_remark_is_refused_until_the_options_settle_it() {
    let given = StatedRules { game: Some(Variant::Freecell), cells: Some(4), ..StatedRules::default() };
    for title in [
        "Stuck with 1 free cell",
        "Deal 617, 3 free cells",
        "I used 1 cell",
        "Deal 617, down to 1 free cell",
        "Harder than Baker's Game",
        "I usually play Baker's Game",
        "Game: Bakers",
        "FreeCell | Baker's Game | Eight Off",
    ] {
        let board = with_filled_cells(1, "");
        assert!(rules_under(title, &board).unwrap_err().starts_with(&format!("'{title}'")), "{title}");
        let settled = read_board(&format!("{title}\n{board}"), BoardOptions::new(given, None).unwrap());
        assert_eq!(settled.unwrap().board.rules(), Rules::FREECELL);
    }
}

#[test]
fn below_the_cards_only_a_label_states_the_game_and_a_bare_count_is_in_doubt() {
    let rules = |above: &str, below: &str| rules_under(above, &format!("{}{below}", deal()));
    assert_eq!(rules("", "Game: Baker's Game"), Ok(Rules::of(Variant::BakersGame)));
    assert!(rules("", "\n2 free cells").unwrap_err().starts_with("'2 free cells'"));
    assert_eq!(rules("Deal 617 with 3 cells", "2 free cells").map(Rules::cells), Ok(3));
    let remarks = "Solved with 3 cells;Min cells: 2;Can it be done with 3 cells?;Next: Game 618 (2 FC);Try Baker's Game;\
                   More games: Spider, Baker's Game;# TODO: Seahaven;Posted by seahaven;Moves\nGame: Seahaven";
    for remark in remarks.split(';') {
        assert_eq!(rules("", remark), Ok(Rules::FREECELL), "{remark}");
    }
}

#[test]
fn a_line_may_state_single_rules() {
    let expected = Rules::FREECELL.with_build(crate::Build::SameSuit).with_fill(crate::Fill::Kings);
    for title in [
        "Build: same-suit\nFill: kings",
        "# build: Same suit\n# fill: Kings",
        "Rules: build by suit, kings only",
        "**Build:** in suit\nFill = kings only",
        "Build: suit, Fill: King",
        "Build: down by suit\nEmpty columns: kings only",
        "Build: Same Suit (like Baker's); Fill: only a king",
        "Build by suit\nDeal 617, kings only",
        "Rules: 4 cells, same suit and only kings",
        "Game: FreeCell | Build: down, by suit | Fill: kings",
    ] {
        assert_eq!(rules_under(title, &deal().to_string()), Ok(expected), "{title}");
    }
    assert_eq!(rules_under("Build: 1.2\nRuns: 3", &deal().to_string()), Ok(Rules::FREECELL));
}

#[test]
fn labelled_rules_count_above_the_cards_and_below_them() {
    let two_cells = |game| Rules::of(game).with_cells(2).unwrap();
    let (freecell, bakers) = (two_cells(Variant::Freecell), two_cells(Variant::BakersGame));
    for (line, expected) in [
        ("Cells: 2 (house rule)", freecell),
        ("Cells: two", freecell),
        ("Game: FreeCell, Cells: 2", freecell),
        ("Number of cells: 2", freecell),
        ("Rules: 2 cells", freecell),
        ("Game: Baker's Game; Cells: 2", bakers),
        ("Cells: 2\nGame: Baker's Game", bakers),
        ("Cells: 2, Build: same suit", freecell.with_build(crate::Build::SameSuit)),
        ("Rules: 2 cells, kings only", freecell.with_fill(crate::Fill::Kings)),
        ("# Build - same suit\n# Build: same suit", Rules::FREECELL.with_build(crate::Build::SameSuit)),
        ("Game: Windows XP FreeCell\nGame: in progress\nRules: as usual\nReglas: las de siempre", Rules::FREECELL),
        ("Rules: 4 cells, alternating colours, no undo\nBuild: red/black\nRuns: supermoves", Rules::FREECELL),
        ("Cells: 2 used\nFree cells: 1 left", Rules::FREECELL),
        ("Rules: runs whole", Rules::FREECELL.with_runs(crate::Runs::Whole)),
        ("Runs: unlimited", Rules::FREECELL.with_runs(crate::Runs::Whole)),
        ("Game: Microsoft FreeCell, by Ann\nRules: standard\nGame: lost\nEmpty columns: none", Rules::FREECELL),
    ] {
        assert_eq!(rules_under(line, &deal().to_string()), Ok(expected), "{line}");
        assert_eq!(rules_under("", &format!("{}{line}", deal())), Ok(expected), "{line}");
    }
}

#[test]
fn a_rule_that_is_unknown_contradicted_or_in_doubt_is_refused() {
    for (lines, start) in [
        ("Game: Penguin", "'Game: Penguin' names no rule that is known (there are: FreeCell, Baker's Game, "),
        ("Build: same colour", "'Build: same colour' names no rule that is known (there are: alternate colours, "),
        ("Build: not by suit", "'Build: not by suit' names no rule"),
        ("Rules: 2 cells, queens only", "'Rules: 2 cells, queens only' names no rule"),
        ("Cells: 2\nCells: 3", "'Cells: 3' contradicts"),
        ("Game: Baker's Game\nGame: Forecell", "'Game: Forecell' contradicts"),
        ("Build: same suit\nBuild: any suit", "'Build: any suit' contradicts"),
        ("Cells: 0", "'Cells: 0' may count"),
        ("Freecells: 0", "'Free cells: 0' may count"),
        ("Game: Baker's #1", "'Game: Baker's #1' names no rule"),
    ] {
        for text in [format!("{lines}\n{}", deal()), format!("{}{lines}", deal())] {
            let refusal = rules_under("", &text).unwrap_err();
            assert!(refusal.starts_with(start), "{refusal}");
        }
    }
    assert_eq!(rules_under("# Game: Penguin", &deal().to_string()), Ok(Rules::FREECELL));
    assert_eq!(rules_under("Free cells: 0", &with_filled_cells(4, "")), Ok(Rules::FREECELL));
    assert_eq!(rules_under("Deal 617 with 2 cells\nFree cells: 1", &with_filled_cells(1, "")).map(Rules::cells), Ok(2));
    assert!(rules_under("Top card first", &deal().to_string()).unwrap_err().contains("upside down"));
}

#[test]
fn a_short_line_of_cells_that_may_be_whole_gets_a_note() {
    let notes = |above: &str, filled, marks| {
        let reading = read_board(&format!("{above}\n{}", with_filled_cells(filled, marks)), BoardOptions::default());
        reading.unwrap().notes.iter().map(ToString::to_string).collect::<String>()
    };
    for (filled, marks) in [(0, "- -"), (0, "[ ] [ ]"), (1, "-")] {
        assert!(notes("", filled, marks).starts_with("the board shows 2 cells, but is played with 4"), "{marks}");
    }
    for (above, filled, marks) in [("", 0, "-"), ("", 2, ""), ("", 1, "- - -"), ("Deal 617 with 4 cells", 1, "-")] {
        assert_eq!(notes(above, filled, marks), "", "{marks}");
    }
}

#[test]
fn moves_add_to_the_rules_of_their_board_but_never_overrule_them() {
    let rules = |title: &str, asked, of_moves| {
        let options = BoardOptions::for_moves(asked, of_moves, None).unwrap();
        let reading = read_board(&format!("{title}\n{}", deal()), options);
        reading.map(|reading| reading.board.rules()).map_err(|error| error.to_string())
    };
    let none = StatedRules::default();
    let cells = |count| StatedRules { cells: Some(count), ..none };
    let freecell = StatedRules { game: Some(Variant::Freecell), ..cells(4) };
    let refusal = rules("Baker's Game", none, freecell).unwrap_err();
    assert!(refusal.starts_with("its rules are Baker's Game, but those of the moves are FreeCell;"), "{refusal}");
    assert!(rules("Deal 617 with 2 cells", none, freecell).is_err());
    assert_eq!(rules("Deal 617 with 2 cells", cells(2), freecell).map(Rules::cells), Ok(2));
    assert_eq!(rules("Deal 617 with 2 cells", none, cells(2)).map(Rules::cells), Ok(2));
    assert_eq!(rules("Baker's Game", none, cells(3)), Ok(Rules::of(Variant::BakersGame).with_cells(3).unwrap()));
    assert_eq!(rules("Deal 617", none, cells(3)).map(Rules::cells), Ok(3));
}
