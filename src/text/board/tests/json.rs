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

#[test]
fn a_game_may_be_named_beside_the_columns() {
    let rules_of = |fields| read_board(&json_with(fields), BoardOptions::default()).unwrap().board.rules();
    for fields in [
        r#""Rules": {"game": "bakers-game"}"#,
        r#""rules": "bakers-game""#,
        r#""game": 617, "variant": "bakers-game""#,
        r#""game": "Baker's Game""#,
    ] {
        assert_eq!(rules_of(fields), Rules::of(Variant::BakersGame), "{fields}");
    }
    assert_eq!(rules_of(r#""game": "Monday", "rules": "standard""#), Rules::FREECELL);
}

#[test]
fn a_misspelt_rule_is_refused_by_its_name() {
    assert!(refusal(&json_with(r#""rules": {"cels": 2}"#)).contains("cels"));
    #[cfg(feature = "serde")]
    assert!(refusal(&serde_json::to_string(&deal()).unwrap().replacen("fill", "fil", 1)).contains("`fil`"));
}

#[test]
fn single_quotes_are_pythons_only_where_they_come_first() {
    assert_reads(&json_with(r#""title": "Monday's game""#), &deal());
    assert_reads(&json_with(r#""title": "Monday""#).replace('"', "'"), &deal());
}
