use super::*;

fn deals(text: &str) -> Result<Vec<i128>, String> {
    let ranges = DealList::new(text.as_bytes()).collect::<Result<Vec<_>, _>>();
    Ok(ranges
        .map_err(|cause| cause.to_string())?
        .iter()
        .flat_map(|range| range.deals())
        .map(|deal| deal.number())
        .collect())
}

#[test]
fn lists_read_as_people_write_them() {
    for text in [
        "617\r11982",
        "My hard deals\n\n#617 easy\n# a comment\n#11,982\n",
        "deal,length\n617,100\n\"11,982\",\n,\n",
        "deal;verdict\n617.0;solved\n11.982;unsolvable\n",
        "- Game #617\n- Deal 11982: lost",
        "1. 617\n2. 11982",
        "nº ６１７\n№11\u{202f}982",
        "| deal | cells |\n|---|---|\n| 617 | 3 |\n| 11982 | 5 |",
        "{\"format\":1,\"deal\":617}\n{\"deal\":11982}",
    ] {
        assert_eq!(deals(text), Ok(vec![617, 11982]), "{text}");
    }
}

#[test]
fn what_has_two_readings_is_refused() {
    for text in ["11 982", "5,3\n617,100", "1 - 5", "1 \u{fffd} 5", "11,982,lost", "11 982;lost"] {
        assert!(deals(text).unwrap_err().contains("one number or two"), "{text}");
    }
    assert!(deals("1, 2, 3").unwrap_err().contains("one deal on each line"));
    assert!(deals("1\nabc").unwrap_err().starts_with("line 2"));
}

fn notes(text: &str) -> String {
    let mut list = DealList::new(text.as_bytes());
    assert!(list.by_ref().all(|range| range.is_ok()), "{text}");
    list.notes().iter().map(|note| format!("{note}\n")).collect()
}

#[test]
fn the_column_that_is_headed_deal_is_read() {
    for text in [
        ",deal,moves\n1,617,82\n2,11982,0",
        "Results\n\nPlayer;Game no.;Moves\nAnn;617;82\n\"B; C\";11.982;0",
        "n\tNúmero de reparto\n1\t617\n2\t11982",
        "\"id\",\"note\",\"partida\"\n1,\"hard,\n25 tries\",617\n2,,\"11,982\"",
        "deal,note\n617,\"hard\n25 tries\"\n11982,",
        "| # | Game | Moves |\n|--|--|--|\n| 1 | #617 | 82 |\n| 2 | 11982 | |",
        "#,deal\n1,617\n#,deal\n2,11982",
        "n,deal\n#DIV/0!,617\n# so, so\n2,11982",
        "game,deal\n1,617\n2,11982",
        "number,game\n617,FreeCell\n11982,Baker's Game",
        "rank deal moves\n1 617 82\n2 11982 0",
        "    deal  moves\n0    617     82\n1  11982      0",
        "Player     Game #\nAnn Lee    617\n           11982",
        "The hardest game ever\n617 is not it\n11982",
        "One more, game, set and match\n617\n11982",
        "Game\t617\nGame\t11982",
        "617(20)\n11982[21]",
    ] {
        assert_eq!(deals(text), Ok(vec![617, 11982]), "{text}");
    }
}

#[test]
fn an_empty_field_is_not_taken_from_its_neighbour() {
    for text in [
        "deal,score\n617,10\n,300\n25,7",
        "n;game;score\n1;617;10\n2;;300\n3;25;7",
        "seed\tscore\n617\t10\n\t300\n25\t7",
        "| deal | score |\n| 617 | 10 |\n| | 300 |\n| 25 | 7 |",
        "deal  score\n617   10\n      300\n25    7",
    ] {
        assert_eq!(deals(text), Ok(vec![617, 25]), "{text}");
        assert!(notes(text).contains("line 3 is left out"), "{text}");
    }
    assert_eq!(deals("deal,score\n,300\n617,10"), Ok(vec![617]));
    assert_eq!(deals(",617\n,25"), Ok(vec![617, 25]));
    assert_eq!(deals("617\n\t25"), Ok(vec![617, 25]));
    for text in [",300\n617,10", "n deal score\n1 617 10\n2 300"] {
        assert!(deals(text).unwrap_err().contains("which field"), "{text}");
    }
    assert!(deals("n,deal\n1,11,982").unwrap_err().contains("one number or two"));
    assert!(deals("deal,note\n1,\"open\n2,x").unwrap_err().contains("never closed"));
}

#[test]
fn numbers_that_are_left_out_get_a_note() {
    for text in ["617, 11982, 1941\n25, 26, 27", "617 11982", "617 and #11982", "deal,deal\n617,11982", "617\n# 11982"]
    {
        assert!(notes(text).contains("11982 is left out"), "{text}");
    }
    assert!(notes(&"1 20\n".repeat(9)).ends_with("(and 8 more lines like it)\n"));
    assert_eq!(notes("617 82 moves\n11,982 lost # in 1994\n25.0"), "");
    assert_eq!(notes("deal,moves\n617,82"), "line 1 is taken for a heading: deal,moves\n");
}

#[test]
fn a_title_that_starts_with_a_number_gets_a_note() {
    for text in ["10 hard deals\n617", "10 repartos difíciles\n617", "617\n1 deals"] {
        assert_eq!(deals(text), Ok(vec![617]), "{text}");
        assert!(notes(text).contains("is taken for a heading"), "{text}");
    }
    for text in ["2024 favourites\n617", "2024 favourites\n\n617 easy", "10 of the best deals\n617 easy"] {
        assert!(notes(text).starts_with("line 1 may be a title"), "{text}");
    }
    assert_eq!(notes("617 easy\n11982 lost"), "");
}

#[test]
fn a_row_of_totals_is_no_deal() {
    let text = "name,deal,moves\nAnn,617,45\nBob,24,61\nTotal,641,106";
    assert_eq!(deals(text), Ok(vec![617, 24]));
    assert!(notes(text).contains("line 4 is left out, since it sums up the others"));
}
