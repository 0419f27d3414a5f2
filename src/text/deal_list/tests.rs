use fastrand::Rng;

use super::*;

fn deals(text: impl AsRef<[u8]>) -> Result<Vec<i128>, String> {
    let ranges = DealList::new(text.as_ref()).collect::<Result<Vec<_>, _>>().map_err(|cause| cause.to_string())?;
    Ok(ranges.iter().flat_map(|range| range.deals()).map(|deal| deal.number()).collect())
}

#[test]
fn lists_read_as_people_write_them() {
    for text in [
        "617\r11982",
        "617\n\t11982",
        ",617\n,11982",
        "My hard deals\n\n#617 easy\n# a comment\n// 25\n#11,982\n",
        "Top 10 hard deals, 2024-05-01 11:45\n617\n11982\nTotal: 2",
        "- Game #617\n- Deal 11982: lost",
        "1. 617\n2) Game 11982",
        "nº ６１７\n№11\u{202f}982",
        "Game\t617\nGame\t11982",
        "617(20)\n11982[21]",
        "* **617**\n* `11982`",
        "617 - 82 moves\n11982 lost # in 1994",
        "617\teasy\n11,982\tlost",
        "Game 617, easy\nGame 11,982, lost",
        "#617\n11982",
        "\"617\",\"easy\"\n\"11,982\",\"lost\"",
        "The hardest game ever\n617 is not it\n11982 is",
        "One more, game, set and match\n617\n11982",
        "{\"format\":1,\"deal\":617}\n{\"deal\":\"11982\"}",
    ] {
        assert_eq!(deals(text), Ok(vec![617, 11982]), "{text}");
    }
}

#[test]
fn a_comma_before_zeros_groups_thousands() {
    assert_eq!(deals("1,000,000\n32,000-32,001"), Ok(vec![1_000_000, 32_000, 32_001]));
}

#[test]
fn the_column_that_is_headed_deal_is_read() {
    for text in [
        "deal,length\n617,100\n\"11,982\",\n,\n",
        "deal;verdict\n617.0;solved\n11.982;unsolvable; alas\n",
        ",deal,moves\n1,617,82\n2,11982,0",
        "Results of 2024\n\nPlayer;Game no.;Moves\nAnn;617;82\n\"B; C\";11.982;0\nTotal;12599;82\nBy Ann;;",
        "n\tNúmero de reparto\n1\t617\n2\t11982",
        "\"id\",\"note\",\"partida\"\n1,\"hard,\n25 tries\",617\n2,,\"11,982\"",
        "deal,note\n617,\"hard\n\n25 tries\"\n11982,",
        "| # | Game | Moves |\n|--|--|--|\n| 1 | #617 | 82 |\n| 2 | 11982 | |",
        "#,deal\n1,617\n#,deal\n2,11982",
        "n,deal\n#DIV/0!,617\n# so, \"so\n2,11982",
        "score,deal\nn/a,617\n2,11982",
        "Deal\n617 easy\n11,982",
        "game,deal\n1,617\n2,11982",
        "number,game\n617,FreeCell\n11982,Baker's Game",
        "score\tseed\n10\t617\n20\t11982",
        "rank deal moves\n1 617 82\n2 11982 0",
        "    deal  moves\n0    617     82\n1  11982      0",
        "Player     Game #\nAnn Lee    617\n           11982",
    ] {
        assert_eq!(deals(text), Ok(vec![617, 11982]), "{text}");
    }
}

#[test]
fn what_may_drop_or_add_a_deal_is_refused() {
    for (text, line, cause) in [
        ("11 982", 1, "one number or two"),
        ("2024\n----\n617", 1, "a title or holds a deal"),
        ("617\n3 more to come", 2, "a title or holds a deal"),
        ("#617 hard\n# 1941 hard", 2, "a deal or a comment"),
        ("1 - 5", 1, "one number or two"),
        ("11,982", 1, "one number or two"),
        ("11,982,lost", 1, "one number or two"),
        ("617,100\n5,easy", 1, "one number or two"),
        ("617,194", 1, "one number or two"),
        ("25\n- 617,194 both hard", 2, "one number or two"),
        ("1-5,194", 1, "one number or two"),
        ("#1 priority\n617", 1, "a deal or a comment"),
        ("Game 617\n#2: the hard ones", 2, "a deal or a comment"),
        ("deal,moves\n#1 priority\n617,82", 2, "a deal or a comment"),
        ("404(3), 9120(1)", 1, "9120 is a deal too"),
        ("Game 1 (deal 617)", 1, "617 is a deal too"),
        ("5\n617, 11982", 2, "11982 is a deal too"),
        ("617 easy and #11982 hard", 1, "#11982 is a deal too"),
        ("1,5", 1, "5 is a deal too"),
        ("Deal list\n617 11982", 2, "11982 is a deal too"),
        ("deal,note\n617 25,easy", 2, "25 is a deal too"),
        ("10 hard deals\n617 easy", 1, "a title or holds a deal"),
        ("2024 favourites\n617", 1, "a title or holds a deal"),
        ("617\n3 cells\n25", 2, "a title or holds a deal"),
        ("Hard: 617\n25", 1, "a title or holds a deal"),
        ("l1982\n25", 1, "a title or holds a deal"),
        ("617\n# 11982", 2, "a deal or a comment"),
        ("level,deal\nEasy,617\nAverage,25", 3, "sums up"),
        ("1\nabc", 2, "'abc' is neither"),
        ("deal,moves\nn/a,82\n617,90", 2, "'n/a' is neither"),
        ("deal\nn/a\n617", 2, "'n/a' is neither"),
        ("Game no.\n#DIV/0!\n617", 2, "'#DIV/0!' is neither"),
        ("Deal number\n617 25", 2, "25 is a deal too"),
        ("moves,deal\n82,#N/A\n90,617", 2, "'#N/A' is neither"),
        ("deal,score\n617,10\n,300", 3, "is empty"),
        ("deal  score\n617   10\n      300", 3, "is empty"),
        ("617,easy\n,300", 2, "which field"),
        ("n deal score\n1 617 10\n2 300", 3, "which field"),
        ("n,deal\n1,11,982", 2, "which field"),
        ("deal,deal\n617,11982", 1, "two columns"),
        ("deal,note\n1,\"open\n2,x", 2, "never closed"),
        ("617,\"hard\n25,easy\"", 1, "never closed"),
        ("{\"deals\":[\"1-9\"]}\n{\"deal\":5}", 1, "a field 'deal'"),
    ] {
        let said = deals(text).expect_err(text);
        assert!(said.starts_with(&format!("line {line}: ")) && said.contains(cause), "{text}: {said}");
    }
}

#[test]
fn undecodable_bytes_pass_only_where_no_deal_is() {
    assert_eq!(deals(b"D\xeda uno\nnombre;reparto\nJos\xe9;617"), Ok(vec![617]));
    for text in [&b"1\x965"[..], b"1 \x96 5", b"\x95 617\n25", b"5 y\xa0617", b"partida;n\xfamero de reparto\n1;617"] {
        let said = deals(text).unwrap_err();
        assert!(said.ends_with("line 1 has a character that cannot be decoded: save the file as UTF-8)"), "{said}");
    }
}

/// A list in one of many forms. A clear one must be read, and any other may be refused.
fn random_list(rng: &mut Rng, deals: &[i128], is_clear: bool) -> String {
    let mut pick = |clear: &[&'static str], unclear: &[&'static str]| {
        *rng.choice(&[clear, if is_clear { &[] } else { unclear }].concat()).unwrap()
    };
    let title =
        pick(&["", "My deals\n", "# 3 of them\n", "Hard ones\n=====\n\n"], &["2024 favourites\n\n", "9 deals\n"]);
    let (heading, row) = pick(
        &["/D", "/- D", "/Game #D", "/N. D", "/D(N)", "/D, N moves", "/D\teasy", "deal,moves/D,N", "n,who,deal/N,W,D"],
        &[
            "/D N",
            "/N D",
            "/N;D",
            "/W D",
            "/N,W,D",
            "id,score/D,N,W",
            "n deal/N D",
            "who deal moves/W D N",
            "deal,n/D,N,N",
        ],
    )
    .split_once('/')
    .unwrap();
    let delimiter = if heading.is_empty() { "," } else { pick(&[",", ";", "\t", " | "], &[]) };
    let mut text = format!("{title}{}\n", heading.replace(',', delimiter));
    for (index, deal) in deals.iter().enumerate() {
        let who = pick(&["Ann", "", "n/a", "Ann Lee", "#N/A"], &[]);
        let who = if who.starts_with('#') && row.starts_with('W') { "Bob" } else { who };
        let row = row.replace(',', delimiter).replace('D', &deal.to_string());
        text += &row.replace('N', &(index * 70 + 1).to_string()).replace('W', who);
        let joins = if heading.is_empty() { &[" ", ", ", "; ", " and ", " / "][..] } else { &[] };
        text += pick(&["\n", "\r\n", "\n\n", "\n# 7 is next\n", "\n---\n"], joins);
    }
    text + pick(&["", "\nTotal: 3"], &["\n3 deals", "\nAverage 52", "\nWon: 2"])
}

#[test]
fn a_list_gives_its_own_deals_or_a_refusal_and_the_clear_ones_are_read() {
    let mut rng = Rng::with_seed(22);
    for is_clear in [true, false].repeat(2000) {
        let wanted: Vec<i128> = (0..rng.usize(1..6)).map(|_| 1 + (rng.i128(0..1 << 32) >> rng.u8(..30))).collect();
        let text = random_list(&mut rng, &wanted, is_clear);
        match deals(&text) {
            Ok(read) => assert_eq!(read, wanted, "{text}"),
            Err(said) => assert!(!is_clear && said.starts_with("line "), "{text}\n{said}"),
        }
    }
}
