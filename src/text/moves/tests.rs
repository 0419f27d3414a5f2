use fastrand::Rng;

use super::*;
use crate::game::playthrough::{Ending, Playthrough};
use crate::game::{Board, Deal, Move, Named, Place, Program, Step};
use crate::testing::{random_position, random_rules};
use crate::words::{self, Language, Voice};

/// Random legal play under random rules, with the program's own moves.
fn random_games() -> impl Iterator<Item = (Board, Vec<Move>, Vec<Step>)> {
    let mut rng = Rng::with_seed(3);
    (0..300).map(move |_| {
        let top_rank = rng.u8(3..=13);
        let rules = random_rules(&mut rng, top_rank).with_columns(rng.usize(4..=13)).unwrap();
        let rules = rules.with_program(*rng.choice(Program::ALL).unwrap());
        let start = random_position(&mut rng, rules);
        let mut board = start.clone();
        let mut steps = board.opening_autoplay();
        for _ in 0..40 {
            let Some(next) = rng.choice(board.legal_moves()) else { break };
            steps.push(board.play_step(next).unwrap());
            steps.extend(board.autoplay());
        }
        (start, steps.iter().map(Move::from).collect(), steps)
    })
}

fn replayed(start: &Board, text: &str, notation: Notation) -> Vec<Step> {
    let game = Playthrough::new(start, &read_moves(text, Some(notation), start.rules()).unwrap());
    assert!(matches!(game.ending, Ending::Unfinished | Ending::Won { left_over: 0 }), "{text}\n{game:?}");
    game.steps
}

#[test]
fn both_dialects_read_back() {
    for (start, moves, steps) in random_games() {
        for &notation in Notation::ALL {
            let text = write(&start, &moves, notation);
            assert_eq!(replayed(&start, &text, notation), steps);
            assert_eq!(replayed(&start, &text.replace('\n', " "), notation), steps);
        }
    }
}

#[test]
fn printed_steps_read_back() {
    for voice in [Language::English, Language::Spanish].map(Voice::new) {
        let line = |step: &Step| match step.automatic {
            true => words::automatic(std::slice::from_ref(step), voice) + "\n",
            false => words::step(step, voice) + "\n",
        };
        for (start, _, steps) in random_games() {
            assert_eq!(replayed(&start, &steps.iter().map(line).collect::<String>(), Notation::Standard), steps);
        }
    }
}

#[test]
fn a_printed_step_reads_however_it_is_worded() {
    for text in [
        "1. Move 2H from column 3 to cell a\n2. Move 8D from column 3 onto 9C in column 2\nSolved in 2 moves.",
        "1. Mueve el 2♥ de la columna 3 a la celda a\n2. Mueve el 8♦ de la columna 3 sobre el 9♣ de la columna 2",
        "Move the 2H away from column 3 to rest in cell a\nMove 8D from the end of column 3 onto 9C which ends column 2\nDone in 2",
    ] {
        assert_eq!(on_deal_1(text).steps, on_deal_1("3a 32").steps, "{text}");
    }
    for text in ["Move 2H from column 3 to cell a 3x", "Move 2H from column 3 to cell a unless", "Automatic: AS"] {
        assert!(standard(text).is_err(), "{text}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn json_reads_back() {
    let mut solver = crate::solver::Solver::default();
    for (deal, &program) in (1..=20).zip(Program::ALL.iter().cycle()) {
        let start = Deal::new(deal).unwrap().board(Rules::FREECELL.with_program(program));
        let json = crate::report::Report::new(None)
            .with_position(&start)
            .with_moves(&start, &solver.solve(&start).verdict)
            .line();
        let json = String::from_utf8(json).unwrap();
        assert_eq!(stated_rules(&json).unwrap().program, Some(program));
        let home = replayed(&start, &json, Notation::Standard).into_iter().filter(|step| step.to == Place::Home);
        assert_eq!(home.count(), 52);
        assert!(crate::coach::check_moves(&start, &(json.replace("home", "nowhere") + "\n# end"), None).is_err());
    }
}

fn standard(text: &str) -> Result<MoveList, MovesError> {
    read_moves(text, None, Rules::FREECELL)
}

#[test]
fn spellings_give_the_same_moves() {
    for text in [
        "3A, 12; BH\n68V1.",
        "3a12bh68v1",
        "3a-12-bh-68v1",
        "3-a 1->2 b→home 6-8v1",
        "1. 3a 2. 12 3. bh 4. 68v1",
        "1)3a\n2)12\n3)bh\n4)68v1",
        "1\t3a\n2\t12\n3\tbh\n4\t68v1",
        "Game 1941, by A. Player\n\n3a 12 # not 13\nbh 68v1\nSolved in 45 moves.",
        "Deal #12: 3a 12 bh 68v1",
        "```\n- 3a\n- 12\n- bh\n- 68v1\n```",
        "[\"3a\", \"12\", \"bh\", \"68v1\"]",
    ] {
        assert_eq!(standard(text).unwrap(), standard("3a 12 bh 68v1").unwrap(), "{text}");
    }
}

#[test]
fn what_may_be_a_move_is_never_skipped() {
    for text in
        ["3a 3x", "3a 7", "first 3a", "3a\nthen the king\n12", "oops 3x\n12", "hello", "3a 10", "68v0", "Move it to 3"]
    {
        assert!(standard(text).is_err(), "{text}");
    }
}

#[test]
fn wide_tables_need_a_hyphen_only_where_two_readings_exist() {
    let wide = |text| read_moves(text, None, Rules::FREECELL.with_columns(13).unwrap());
    assert_eq!(wide("103 a10 12h").unwrap(), wide("10-3 a-10 12-h").unwrap());
    assert_eq!(wide("112"), Err(MovesError(Fault::Ambiguous { line: 1, word: "112".into() })));
    assert_eq!(standard("68vb").unwrap(), standard("68v11").unwrap());
}

#[test]
fn a_number_in_a_title_is_no_move() {
    for title in [
        "#4242 Anonymous Attempt: 23\n",
        "#4242 Anonymous Attempt: 23 ",
        "#5151 Anonymous (12 tries)\n",
        "F#12 Att.:14 NumFcs=4 (FCS Solution)\n",
        "#617 Chad Lee (2nd try) (52 Card Flourish)\n",
        "#617 Ed\n",
        "#617 (23)\n",
        "Game: 12\nMoves: 45\nLevel: 23\nTime: 12:34\n",
        "Partida 12, intento 23\n",
        "Solved by Ann, aged 12, on 25 May at 11:45\n",
        "Deal 12: ",
        "Moves: ",
        "Solution:\n",
    ] {
        assert_eq!(standard(&format!("{title}32 3a\n12\nScore: 45")), standard("32 3a 12"), "{title}");
    }
    for text in [
        "Move #1: 32\nMove #2: 12",
        "Round 1: 32\nRound 2: 12",
        "Game: 32 12",
        "#1 32\n#2 12",
        "Solution: 32\n12",
        "Deal 1: 32\n12",
        "Moves: 3212",
    ] {
        assert_eq!(standard(&moves_of_deal(text, None).unwrap()), standard("32 12"), "{text}");
    }
    assert_eq!(standard("Moves: 32"), standard("32"));
    for text in ["Start with 32\n12", "#617 Ann 32 12\n45", "3a\nfinally 32"] {
        assert!(standard(text).is_err(), "{text}");
    }
}

#[test]
fn a_title_states_the_cells() {
    for (title, cells) in [
        ("#608 Attempt: 1 NumFcs=3", Some(3)),
        ("#7 Ann Attempt: 7 (1 freecell)", Some(1)),
        ("#1150 Ann Attempt: 1 (zero freecells)", Some(0)),
        ("Deal 1 with 2 free cells", Some(2)),
        ("Reparto 1 con 2 celdas libres", Some(2)),
        ("A two-cell solution", Some(2)),
        ("Solutions with 3 cells\nGame 5\nFree cells: 2", Some(2)),
        ("Game 1 FreeCell", None),
        ("Game 1 (2 cells used)", None),
        ("2 free cells remain", None),
        ("Quedan 2 celdas libres", None),
        ("Me queda una celda", None),
        ("I have 4 free cells", None),
        ("#617 Ann 2 freecells", Some(2)),
        ("Solution using 3 free cells", Some(3)),
        ("Deal 1 with 2 cells\nI cannot win with 2 cells", Some(2)),
        ("#3 FreeCell", None),
        ("# 2 cells are enough", None),
        ("Game 5, impossible with 2 cells", None),
    ] {
        assert_eq!(stated_rules(&format!("{title}\n3a\nI had 9 cells")).unwrap().cells, cells, "{title}");
    }
}

#[test]
fn a_title_names_the_game_and_a_remark_that_may_be_a_rule_is_refused() {
    for title in ["Baker's Game", "# Baker's Game", "Game: bakers-game", "Baker's Game #10"] {
        assert_eq!(stated_rules(&format!("{title}\n3a")).unwrap().game, Some(crate::Variant::BakersGame), "{title}");
    }
    for remark in ["I used 1 cell", "Stuck with 2 free cells", "In game 5 I have 1 free cell", "Harder than Seahaven"] {
        let refused = stated_rules(&format!("\n{remark}\n3a"));
        assert!(matches!(refused, Err(MovesError(Fault::RulesInDoubt { line: 2, .. }))), "{remark}");
        assert_eq!(stated_rules(&format!("# {remark}\n3a")), Ok(StatedRules::default()));
    }
}

#[test]
fn labelled_rules_count_in_any_order_above_the_moves_and_below_them() {
    let rules = |text: &str| stated_rules(text).map(|stated| stated.rules().unwrap());
    let expected = Rules::of(crate::Variant::BakersGame).with_cells(2).unwrap().with_fill(crate::Fill::Kings);
    for lines in ["Cells: 2, Fill: kings\nGame: Baker's Game", "Game: Baker's Game\nRules: 2 cells, kings only"] {
        for text in [format!("{lines}\n3a"), format!("3a\n\n{lines}\nGood luck\n")] {
            assert_eq!(rules(&text), Ok(expected), "{text}");
        }
    }
    assert!(matches!(rules("\n3a\nBuild: same colour"), Err(MovesError(Fault::UnknownRule { line: 3, .. }))));
    assert_eq!(rules("Rules: 9 columns\n3a").map(Rules::columns), Ok(9));
    assert_eq!(rules("Game: ah bh"), Ok(Rules::FREECELL));

    for remark in
        ["Next I will try:\nGame: Seahaven", "Cells: 2 of 4", "Free cells: 1 left", "Rules: standard, no undo"]
    {
        assert_eq!(rules(&format!("3a\n{remark}")), Ok(Rules::FREECELL), "{remark}");
    }
    assert!(matches!(rules("3a\nFree cells: 3"), Err(MovesError(Fault::RulesInDoubt { line: 2, .. }))));
}

#[test]
fn rules_between_two_solutions_belong_to_the_one_that_they_touch() {
    let rules = |text: &str| stated_rules(text).map(|stated| stated.rules().unwrap());
    for (between, line) in [("Cells: 2\n", 3), ("\nCells: 2\n\n", 4)] {
        let part = moves_of_deal(&format!("Deal 1\n3a\n{between}Deal 2\n4a"), "2".parse().ok());
        assert_eq!(part, Err(MovesError(Fault::RulesBetweenSolutions { line })));
    }
    for (between, cells) in [("\nCells: 2\n", [4, 2]), ("Cells: 2\n\n", [2, 4]), ("Cells: 4\n", [4, 4])] {
        let catalog = format!("Deal 1\n3a\n{between}Deal 2\n4a");
        let part = |deal: &str| moves_of_deal(&catalog, deal.parse().ok()).unwrap();
        assert_eq!(["1", "2"].map(|deal| rules(&part(deal)).unwrap().cells()), cells, "{catalog}");
        assert_eq!(part("2").lines().count(), catalog.lines().count());
    }
}

#[test]
fn a_single_card_in_json_is_verified() {
    let ending = |card: &str| on_deal_1(&format!(r#"[{{"card":{card},"from":"3","to":"a"}}]"#)).ending;
    for card in ["\"2H\"", "27"] {
        assert_eq!(ending(card), on_deal_1("3a").ending, "{card}");
    }
    assert_ne!(ending("\"9C\""), on_deal_1("3a").ending);
}

#[test]
fn a_last_line_that_takes_moves_back_is_not_passed_over() {
    for line in [
        "undo",
        "Undo 2",
        "then restart",
        "I undid the last move",
        "deshacer",
        "take that back",
        "start over",
        "Ctrl-Z",
    ] {
        assert!(matches!(standard(&format!("1a 1b\n{line}")), Err(MovesError(Fault::TakesBack { .. }))), "{line}");
    }
    for line in ["Won with no undo", "Undo: none", "I did not use undo", "# undo"] {
        assert_eq!(standard(&format!("1a 1b\n{line}")), standard("1a 1b"), "{line}");
    }
}

#[test]
fn a_catalog_gives_the_deal_that_is_asked_for() {
    let moves_of = |text, deal: &str| moves_of_deal(text, deal.parse().ok()).and_then(|text| standard(&text));
    for catalog in [
        "My games\n#41 Ann\n1a 1b\n\n#42 Bob\n3a\n12\n#43\n4a",
        "Game 41\nAttempt #1\n1a\nGame 42\nAttempt #1\n3a 12",
        "Game 41: 1a 1b\nGame 42: 3a 12",
        "## Partida 42\n3a\n# game 7 has the same trick\n12\n## Partida 41\n1a",
        "Deal 41\nUnsolvable. This is a proof\nDeal 42\n3a 12\nDeal 42 is solved",
        "{\"deal\":41,\"moves\":[\"1a\"]}\n{\"deal\":42,\"moves\":[\"3a\",\"12\"]}",
    ] {
        assert_eq!(moves_of(catalog, "42"), standard("3a 12"), "{catalog}");
        assert!(matches!(moves_of(catalog, "7"), Err(MovesError(Fault::NotInCatalog(_)))), "{catalog}");
        assert!(matches!(moves_of(catalog, "a board"), Err(MovesError(Fault::WhichDeal { .. }))), "{catalog}");
    }
    assert_eq!(moves_of("#1 3a 32\n#2 7b 3c", "42"), standard("3a 32 7b 3c"));
    assert_eq!(moves_of("#1 3a 32\n#2 7b 3c", "2"), standard("7b 3c"));
    assert!(matches!(moves_of("#5\n1a\n#5\n2a", "5"), Err(MovesError(Fault::TwiceInCatalog { lines: [1, 3], .. }))));
    assert!(matches!(moves_of("#5\n1a\n#6\n2a 3x", "6"), Err(MovesError(Fault::NotAMove { line: 4, .. }))));
}

#[test]
fn f_is_the_foundation_where_it_is_no_cell() {
    let with_cells = |cells, text| read_moves(text, None, Rules::FREECELL.with_cells(cells).unwrap()).unwrap();
    assert_eq!(with_cells(4, "6F 2A AF"), with_cells(4, "6h 2a ah"));
    assert_eq!(with_cells(5, "6f2eef"), with_cells(5, "6h 2e eh"));
    assert_ne!(with_cells(6, "6f 2a"), with_cells(6, "6h 2a"));
    assert_ne!(with_cells(8, "6F 2F"), with_cells(8, "6h 2h"));
    assert_ne!(with_cells(4, "f1"), with_cells(4, "h1"));
}

fn on_deal_1(text: &str) -> Playthrough {
    let moves = standard(text).unwrap_or_else(|cause| panic!("{text}: {cause}"));
    Playthrough::new(Deal::new(1).unwrap().board(Rules::FREECELL), &moves)
}

#[test]
fn moves_may_name_their_cards() {
    let expected = on_deal_1("3a 32 63 6b 6h");
    assert_eq!(expected.steps.len(), 5);
    for text in [
        "2H to cell, 8D on 9C, 3D onto 4S, 2C to a free cell, AC home",
        "1. 2h to cell a 2. 8d to 9c 3. 3d to column 3 4. 2c to cell 5. ac to the foundation",
        "Move 2H from column 3 to a cell\nMove 8D to 9C\n3D to 3\n2C to b\nAC out.",
        "2♥ → cell\n8♦ → 9♣\n3♦ → 4♠\n2♣ → cell\nA♣ → home",
        "2H-cell 8D-9C 3D-4S 2C->cell AC->home",
        "3a, 8D on 9C, 63 6b, AC home",
        "Move 2H to cell a, 8D to column 2\nMove 3D to 4S\nMove 2C to cell b, AC home",
        "3a\nMove 8D to 9C, 3D from column 6 to column 3\n6b 6h",
        "two of hearts to cell\nthen the eight of diamonds on the nine of clubs\n63 6b\nace of clubs home",
        "2H a celda; 8D sobre 9C; Mueve el 3D sobre el 4S; 2C a la celda b; AC a la base",
        "2C a una celda libre\n8D sobre 9T\n3D en 4P\n2T a la celda\nAT a casa",
        "dos de corazones a celda\nocho de diamantes sobre el nueve de tréboles\n63 6b\nas de tréboles a su base",
    ] {
        assert_eq!(on_deal_1(text).steps, expected.steps, "{text}");
    }
    let run = on_deal_1("3a 32 4b 4c\nMove the 9C from column 2 to column 4");
    assert_eq!(run.steps[4].cards.len(), 2);
    assert_eq!(on_deal_1("6c 7d").steps.iter().map(|step| step.to).collect::<Vec<_>>(), [2, 3].map(Place::Cell));
    for text in ["6S to nowhere", "3a\nqueen of hearts somewhere", "AS to nowhere\n3a", "6S"] {
        assert!(matches!(standard(text), Err(MovesError(Fault::NotANamedMove { .. }))), "{text}");
    }
}

#[test]
fn a_line_that_says_where_something_goes_is_no_title_or_summary() {
    let vague = "column 1 to cell;col 1 to a free cell;columna 1 a celda;4 of clovers to cell;1 to cell;6Sto cell;from 1 to 2;\
                 put the six in a free cell;3 home;two of harts home;3 to fundation;black 6 on red 7;dama sobre rey;cell a to home";
    for line in vague.split(';') {
        for text in [format!("6S to cell\n{line}"), format!("{line}\n6S to cell"), format!("3a\n{line}")] {
            assert!(standard(&text).is_err(), "{text}");
        }
    }
    let remarks = "How to win with a free cell;Solution to FreeCell;The rest go to the foundations;Todo a la base;\
                   Notas sobre la columna 6;10 de mayo;A guide to FreeCell;3 free cells;Ten moves were enough to win this game";
    for line in remarks.split(';') {
        assert_eq!(standard(&format!("{line}\n3a\n{line}")), standard("3a"), "{line}");
    }
}

#[test]
fn a_hint_reads_back() {
    for (text, notation) in [
        ("1a 1b 1c\nput 3D on 4C (61)", "1a 1b 1c 61"),
        ("1a 1b 1c, poner el 3♦ sobre el 4♣ (61).", "1a 1b 1c 61"),
        ("TC to cell (8b) 6C a celda (5c)", "8b 5c"),
        ("1a 1b 1c\n3D on 4C [61], TC to cell ( 8d )", "1a 1b 1c 61 8d"),
        ("(TC to cell, 4b)", "8a 4b"),
        ("6a 6b (AC home, AS home)", "6a 6b 6h 6h"),
        ("3a (2H to cell) 32 [8D on 9C]", "3a 32"),
        ("(1) TC to cell (2) 2H to cell", "8a 3b"),
        ("3a\nMueve el 8♦ de la columna 3 sobre el 9♣ de la columna 2 (32).", "3a 32"),
        ("6a 6b\nMove AC from column 6 to its foundation (6h) 1c", "6a 6b 6h 1c"),
        ("Next: Move 2H from column 3 to cell a (3a), 32", "3a 32"),
        ("Next: Move 2H from column 3 to cell a (3a)", "3a"),
        ("Mueve el 2♥ de la columna 3 a la celda a (3a).\nMove 8D from column 3 onto 9C in column 2 (32)", "3a 32"),
        (
            "Move 3D from column 6 to cell a\nMove 2C from column 6 to cell b\nMove AC from column 6 to its foundation (6h)",
            "6a 6b 6h",
        ),
        (r#"{"cards": ["2H"], "from": "3", "to": "a", "text": "why"}"#, "3a"),
        (r#"{"moves": ["3a"], "steps": 1}"#, "3a"),
        (r#"{"format": 1, "steps": [{"from": "3", "to": "a"}]}"#, "3a"),
    ] {
        assert_eq!(on_deal_1(text).steps, on_deal_1(notation).steps, "{text}");
    }
}

#[test]
fn notation_in_brackets_must_agree_with_the_words_before_it() {
    for text in ["Move 2H from column 3 to cell a (4a)", "Next: Move TC from column 8 to cell b (8a)", "2H home (3a)"] {
        assert!(matches!(standard(text), Err(MovesError(Fault::NotAStep { .. }))), "{text}");
    }
    assert!(standard("2H to cell (3éa)").is_err() && standard("3é (2H to cell)").is_err());
    assert_eq!(on_deal_1("2H to cell (4a)").illegal_move(), Some(1));
    assert_eq!(on_deal_1("1a 1b 1c\n3D on 4C (62)").illegal_move(), Some(4));
}

#[test]
fn among_spanish_words_the_board_settles_what_c_is() {
    assert_eq!(on_deal_1("2C a la celda").steps, on_deal_1("3a").steps);
    assert_eq!(on_deal_1("9C a la celda").steps, on_deal_1("2a").steps);
    assert_eq!(on_deal_1("6C to cell").steps, on_deal_1("5a").steps);
    assert_eq!(on_deal_1("6C a celda, 6P a celda").steps, on_deal_1("4a 1b").steps);
    assert_eq!(on_deal_1("2H a celda, 6C a celda").steps, on_deal_1("3a 5b").steps);
    assert!(on_deal_1("9C a celda, 2C a celda").illegal_move().is_some());
    assert!(on_deal_1("6C a celda").illegal_move_text(Voice::default()).unwrap().contains("clubs or corazones"));
}

#[test]
fn a_named_card_must_be_free_to_move() {
    for (text, why) in [
        ("AS home", "AS lies under another card"),
        ("8C on 9H", "9H lies under another card"),
        ("6S to empty column", "no column is empty"),
        ("1a 2b 3c 4d 6C to cell", "no cell is free"),
        ("6S from column 2 to cell", "6S is not in column 2"),
    ] {
        let said = on_deal_1(text).illegal_move_text(Voice::default()).unwrap();
        assert!(said.ends_with(why), "{said}");
    }
}

#[test]
fn moves_by_their_cards_read_back() {
    let named = |step: &Step| match (step.to, step.onto) {
        (_, Some(parent)) => format!("{} on {parent}\n", step.cards[0]),
        (Place::Home, _) => format!("{} home\n", step.cards[0]),
        (Place::Cell(_), _) => format!("{} to cell {}\n", step.cards[0], step.to),
        (Place::Column(_), _) => format!("{} to column {}\n", step.cards[0], step.to),
    };
    for (start, _, steps) in random_games().take(100) {
        assert_eq!(replayed(&start, &steps.iter().map(named).collect::<String>(), Notation::Standard), steps);
    }
}

#[test]
fn undecodable_bytes_pass_only_in_remarks() {
    let read = |bytes: &[u8]| standard(&crate::text::decode(bytes).unwrap());
    assert_eq!(read(b"Soluci\xf3n de Jos\xe9\n3a 12 # f\xe1cil"), standard("3a 12"));
    for bytes in [&b"3a\xa0ab\xa0bh\n12"[..], b"3\x96a", b"3a \x96 12", b"Autom\xe1tico: AS sube a su base"] {
        assert_eq!(read(bytes), Err(MovesError(Fault::Undecodable { line: 1 })), "{}", bytes.escape_ascii());
    }
}

#[test]
fn the_board_may_stand_above_its_moves() {
    let start = Deal::new(1).unwrap().board(Rules::FREECELL);
    let played = |text: String| crate::coach::check_moves(&start, &text, None).map(|check| check.game().steps.clone());
    let columns = start.to_string();
    let labelled: String =
        (1..).zip(columns.lines()).map(|(number, line)| format!("Column {number}: {line}\n")).collect();
    for board in [&columns, &labelled, &format!("My layout\n\n{columns}\nAnd how I played it\n")] {
        // The first moves are cards too.
        assert_eq!(played(format!("{board}6c 7d\n3a")), Ok(on_deal_1("6c 7d 3a").steps), "{board}");
    }
    assert!(matches!(played(format!("{columns}3a 3x\n12")), Err(MovesError(Fault::NotAMove { line: 9, .. }))));
    assert!(played(columns).is_err());
    assert!(played(format!("{}3a", Deal::new(2).unwrap().board(Rules::FREECELL))).is_err());
}

#[test]
fn a_text_beyond_the_limits_is_refused() {
    assert_eq!(standard(&"1aa1\n".repeat(MAX_MOVES / 2)).unwrap().len(), MAX_MOVES);
    for (text, fault) in [
        ("1a\n".repeat(MAX_MOVES + 1), Fault::TooManyMoves),
        (format!("[{}0]", "{},".repeat(MAX_MOVES)), Fault::TooManyMoves),
        ("-\n".repeat(MAX_LINES + 1), Fault::TooManyLines),
        (format!("1a\n{}", "abba".repeat(250_000)), Fault::LongLine { line: 2 }),
    ] {
        assert_eq!(standard(&text), Err(MovesError(fault)));
    }
}

#[test]
fn json_states_rules_beside_its_moves_as_it_does_beside_a_board() {
    let stated = |keys: &str| stated_rules(&format!(r#"{{{keys}, "moves": ["3a"]}}"#));
    for keys in [r#""cells": 2"#, r#""numFreeCells": "2""#, r#""options": {"cells": 2}"#, r#""rules": {"cells": 2}"#] {
        assert_eq!(stated(keys).unwrap().cells, Some(2), "{keys}");
    }
    for keys in [r#""game": "bakers-game""#, r#""rules": "Baker's Game""#] {
        assert_eq!(stated(keys).unwrap().game, Some(crate::Variant::BakersGame), "{keys}");
    }
    assert_eq!(stated(r#""game": 617, "count": 1, "cells": [null], "freecells": 1"#), Ok(StatedRules::default()));
    assert_eq!(stated(r#""game": "Tuesday", "config": {"build": "release"}"#), Ok(StatedRules::default()));
    assert_eq!(stated(r#""rules": "Microsoft FreeCell""#), Ok(StatedRules::default()));
    assert!(stated(r#""rules": "bakers-gmae""#).is_err());
}
