//! Boards in JSON, and the rules that they state.

use super::*;

#[cfg(feature = "serde")]
#[test]
fn json_keeps_where_and_how_its_moves_are_played() {
    use crate::{Count, Program};

    let rules = Rules::FREECELL.with_program(Program::Kpat).with_count(Count::Cards);
    let json = serde_json::to_string(&deal().under(rules)).unwrap();
    let read = read_board(&json, BoardOptions::default()).unwrap();
    assert_eq!((read.board.rules(), read.notes.len()), (rules, 1));
    let given = StatedRules { program: Some(Program::Any), count: Some(Count::Moves), ..StatedRules::default() };
    assert_eq!(read_board(&json, BoardOptions::new(given, None).unwrap()).unwrap().board, deal());
    assert_reads(&serde_json::to_string(&deal()).unwrap(), &deal().under(rules));
}

fn json_with(fields: &str) -> String {
    format!("{{{fields}, \"columns\": {:?}}}", columns(&deal()))
}

fn rules_of(json: &str) -> Rules {
    read_board(json, BoardOptions::default()).unwrap().board.rules()
}

#[test]
fn rules_may_stand_beside_the_columns() {
    let bakers_game = Rules::of(Variant::BakersGame).with_cells(2).unwrap();
    for fields in [
        r#""Rules": {"game": "Baker's Game", "cells": 2}"#,
        r#""rules": "bakers-game", "num_cells": 2"#,
        r#""game": "FreeCell", "variant": "bakers-game", "cells": ["", ""]"#,
        r#""game": "Baker's Game", "rules": {"cells": 2}"#,
        r#""game": "bakers_game", "variant": "Free Cell", "cells": [], "freecells": 2, "cols": 8"#,
        r#""game": "Baker's Game #617", "nCells": 2"#,
        r#""game": {"name": "Baker's Game", "max_cells": 2.0}"#,
        r#""game": ["bakers-game"], "cells": [0, false]"#,
        r#""type": "bakers-game", "options": {"number_of_free_cells": 2}"#,
        r#""ruleset": "bakers-game", "game": "2-cell deal 617""#,
    ] {
        let json = json_with(fields);
        for json in [format!(r#"{{"board": {json}}}"#), format!("[{json}]"), json] {
            assert_eq!(rules_of(&json), bakers_game, "{json}");
        }
    }
    assert_eq!(rules_of(&json_with(r#""build": "same-suit""#)).build(), bakers_game.build());
    for fields in [r#""cells": 0"#, r#""cells": "0""#, r#""cells": 3, "rules": {"cells": 0}"#] {
        assert_eq!(rules_of(&json_with(fields)).cells(), 0, "{fields}");
    }
    assert_eq!(rules_of(&format!(r#"{{"cells": 2, "board": {:?}}}"#, columns(&deal()))).cells(), 2);
    let no_rules = r##""game": "#617", "rules": "standard", "build": "1.2", "count": 52"##;
    assert_eq!(rules_of(&json_with(no_rules)), Rules::FREECELL);
}

#[cfg(feature = "serde")]
#[test]
fn a_game_beside_the_rules_counts_in_a_printed_board_too() {
    let printed = serde_json::to_value(deal()).unwrap();
    let json = serde_json::json!({"game": "bakers-game", "rules": {}, "board": printed["board"]});
    assert_eq!(rules_of(&json.to_string()), Rules::of(Variant::BakersGame));
}

#[test]
fn a_misspelt_rule_is_refused_by_its_name() {
    for (fields, name) in [
        (r#""rules": {"cels": 2}"#, "cels"),
        (r#""rules": "2 cells""#, "2 cells"),
        (r#""game": "klondike""#, "klondike"),
        (r#""variant": "2-cell""#, "2-cell"),
        (r#""cells": -1"#, "-1"),
        (r#""buildBy": "suit""#, "suit"),
    ] {
        assert!(refusal(&json_with(fields)).contains(name), "{fields}");
    }
    #[cfg(feature = "serde")]
    assert!(refusal(&serde_json::to_string(&deal()).unwrap().replacen("fill", "fil", 1)).contains("`fil`"));
}

#[test]
fn single_quotes_are_pythons_only_where_they_come_first() {
    assert_reads(&json_with(r#""title": "Monday's game""#), &deal());
    assert_reads(&json_with(r#""title": None, "won": False"#).replace('"', "'"), &deal());
}

#[cfg(feature = "serde")]
#[test]
fn a_count_of_the_cells_that_are_empty_is_no_rule() {
    use crate::{Move, Place};

    let mut board = deal();
    for cell in 0..4 {
        board.play(Move::new(Place::Column(0), Place::Cell(cell))).unwrap();
        let mut json = serde_json::to_value(&board).unwrap()["board"].take();
        json["free_cells"] = (3 - cell).into();
        assert_eq!(json.to_string().parse::<Board>().unwrap(), board, "{json}");
    }
    assert_eq!(rules_of(&json_with(r#""cells": [], "freecells": 0"#)).cells(), 0);
}

#[test]
fn a_number_of_free_cells_that_may_be_the_empty_ones_is_refused() {
    let mut board = deal();
    board.play(crate::Move::new(crate::Place::Column(0), crate::Place::Cell(0))).unwrap();
    let card = board.cells()[0].unwrap();
    let json = |number: &str| format!(r#"{{"cells": ["{card}"], {number}, "columns": {:?}}}"#, columns(&board));
    assert!(refusal(&json(r#""free_cells": 3"#)).contains("'freecells: 3' may count all"));
    assert_eq!(rules_of(&json(r#""num_cells": 3"#)).cells(), 3);
    assert_eq!(rules_of(&json(r#""free_cells": 2"#)).cells(), 2);
}

#[test]
fn an_array_of_reports_is_several_boards() {
    let report = format!(r#"{{"board": {}}}"#, json_with(r#""cells": []"#));
    assert!(refusal(&format!("[{report},\n{report}]")).contains("several boards"));
}
