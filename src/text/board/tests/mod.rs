mod forms;
mod json;
mod titles;

use fastrand::Rng;

use super::*;
use crate::game::{Card, Deal, Named, Position, Variant};
use crate::testing::{random_position, successors};
use crate::words::{Face, Language, Voice};

fn reading(text: &str, rules: Rules, layout: Option<Layout>) -> Result<Board, String> {
    read_board(text, BoardOptions { layout, default_rules: rules, ..BoardOptions::default() })
        .map(|reading| reading.board)
        .map_err(|error| error.message(Voice::default()))
}

#[track_caller]
fn assert_reads(text: &str, board: &Board) {
    assert_eq!(reading(text, board.rules(), None).as_ref(), Ok(board), "\n{text}");
}

fn deal() -> Board {
    Deal::new(617).unwrap().board(Rules::FREECELL)
}

fn columns(board: &Board) -> Vec<Vec<String>> {
    board.columns().map(|column| column.iter().map(Card::to_string).collect()).collect()
}

fn rows(board: &Board, gap: &str) -> Vec<Vec<String>> {
    let row = |depth| board.columns().map(|column| column.get(depth).map_or(gap.into(), Card::to_string)).collect();
    (0..board.columns().map(<[Card]>::len).max().unwrap()).map(row).collect()
}

/// In `form`, `N` is the line's number and `@` its cards.
fn lines(cards: &[Vec<String>], form: &str, separator: &str) -> String {
    let line = |(n, line): (u8, &Vec<String>)| form.replace('N', &n.to_string()).replace('@', &line.join(separator));
    (1..).zip(cards).map(line).collect()
}

#[test]
fn a_plain_board_that_looks_upside_down_gets_a_note_unless_it_was_printed_so() {
    let text = "Freecells: 2H TC 4S -\n6S 6D 3S 4C 2S KD JD\n8D 9C 8S TD 5C KS KC 2D\n9S 9H\nQS TH QH QD 5S JC\n\
                6C 8H 4H JS AD 5D\n3D 2C AC AS QC 7H\n7D 8C 9D TS JH 4D AH KH 7C\n6H 7S 3C 3H 5H\n";
    let typed = read_board(text, BoardOptions::default()).unwrap();
    assert!(typed.notes[0].to_string().contains("upside down"));
    let printed = read_board(&typed.board.to_string(), BoardOptions::default()).unwrap();
    assert_eq!((printed.board, printed.notes), (typed.board, Vec::new()));
}

#[test]
fn a_deal_reads_however_it_is_dressed() {
    let board = deal();
    for cards in [columns(&board), rows(&board, "")] {
        for (before, form, separator, after) in [
            ("FreeCell game 617, saved as text\r", "@\r", " ", "Any help? Stuck on 4H"),
            ("```text\n", "> N. @\n", " ", "```"),
            ("", "- @\n", ", ", ""),
            ("", "• @\n\n", "\u{200b}\u{3000}", ""),
            ("", "\"@\"\r\n", "\";\"", ";;;;\r\n"),
            ("", "N,@\n", ",", ""),
            ("", "CN: @\n", " ", ""),
            ("", "@\n", "", ""),
            ("", "@\n", "-", ""),
            ("", "[10:22] Ann: @\n", " ", ""),
            ("<table>\n", "<tr>\n<td>@</td></tr>\n", "</td>\n<td>", "</table>"),
        ] {
            assert_reads(&format!("{before}{}{after}", lines(&cards, form, separator)), &board);
        }
    }
    let (columns, rows) = (columns(&board), rows(&board, ""));
    assert_reads(&lines(&columns, "Column N: @\n", " "), &board);
    assert_reads(&lines(&columns, "Column N\n@\n", "\n").replace("\n7D", ":\n7D"), &board);
    assert_reads(&lines(&columns, "@ / ", " "), &board);
    assert_reads(&lines(&columns, "@\n\n", "\n"), &board);
    assert_reads(&lines(&columns, "Left @\n", " "), &board);
    assert_reads(&format!("{columns:?}"), &board);
    assert_reads(&lines(&rows, "@ ", " "), &board);
    assert_reads(&format!("C1,C2,C3,C4,C5,C6,C7,C8\n{}", lines(&rows, "@\n", ",")), &board);
    assert_reads(&format!("|1|2|3|4|5|6|7|8|\n{}|\n{}", "|:-:".repeat(8), lines(&rows, "| @ |\n", " | ")), &board);
}

#[test]
fn dashes_are_a_gap_only_where_they_stand_alone() {
    let tokens = tokens::cut(1, " J♦-KD, -- 2S-", crate::text::card::Letters::English);
    let found: Vec<_> = tokens.iter().map(|token| (token.text, token.spot.start, token.after)).collect();
    assert_eq!(found, [("J♦", 1, "-"), ("KD", 4, ", "), ("--", 8, " "), ("2S", 11, "-")]);
}

#[test]
fn a_card_reads_in_every_spelling() {
    for spelling in
        ["10h", "h10", "♡T", "10 ♥\u{fe0f}", "１０Ｈ", "🂺", "ten of hearts", "10&hearts;", "\x1b[31mT♥\x1b[0m"]
    {
        assert_reads(&deal().to_string().replace("TH", spelling), &deal());
    }
}

#[test]
fn every_written_form_reads_back() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let rules = Rules::FREECELL.with_columns(rng.usize(4..=13)).unwrap().with_cells(rng.usize(..=10)).unwrap();
        let mut board = random_position(&mut rng, rules);
        for _ in 0..rng.usize(..40) {
            board = rng.choice(successors(&board)).map_or(board, |(_, next)| next);
        }
        let plain = board.to_string();
        assert_reads(&plain, &board);
        #[cfg(feature = "serde")]
        {
            let json = String::from_utf8(crate::report::Report::new(None).with_position(&board).line()).unwrap();
            assert_eq!(reading(&json, Rules::FREECELL, None).as_ref(), Ok(&board));
        }
        let headers: String = plain.split_inclusive('\n').filter(|line| line.starts_with('F')).collect();
        let ruler: String = (1..=rules.columns()).map(|number| format!("{number:>4}")).collect();
        assert_reads(&format!("{headers}{ruler}\n{}", lines(&rows(&board, "  "), "  @\n", "  ")), &board);
        for (gap, separator) in [("--", " "), ("", ","), ("", "\t")] {
            let text = headers.clone() + &lines(&rows(&board, gap), "@\n", separator);
            match reading(&text, rules, None) {
                Ok(read) => assert_eq!(read, board, "\n{text}"),
                Err(error) => assert!(error.contains("the layout"), "{error}\n{text}"),
            }
            assert_eq!(reading(&text, rules, Some(Layout::Rows)).as_ref(), Ok(&board), "\n{text}");
        }
    }
}

/// A shuffled deck in columns of these `heights`. The cards that are left over are home or in the cells.
fn made_up(rng: &mut Rng, rules: Rules, heights: &[usize]) -> Board {
    let left_over = 52 - heights.iter().sum::<usize>();
    let in_cells = rng.usize(..=left_over.min(rules.cells()));
    let mut deck: Vec<Card> = Card::deck(13).collect();
    deck.sort_by_key(|card| card.rank());
    let mut home = [0; 4];
    deck.drain(..left_over - in_cells).for_each(|card| home[card.suit() as usize] += 1);
    rng.shuffle(&mut deck);
    let mut cells: Vec<_> = (0..rules.cells()).map(|cell| if cell < in_cells { deck.pop() } else { None }).collect();
    rng.shuffle(&mut cells);
    let columns: Vec<Vec<Card>> = heights.iter().map(|&height| deck.drain(..height).collect()).collect();
    Board::new(rules, &columns, &cells, home).unwrap()
}

/// Heights of columns that are much like the widths of rows: many are as great as the table is wide.
fn heights_like_rows(rng: &mut Rng, count: usize) -> Vec<usize> {
    let mut left = if rng.bool() { 52 } else { rng.usize(..52) };
    let mut heights = vec![0; count];
    for (column, height) in (1..).zip(&mut heights) {
        let wanted = if column == count { left } else { rng.choice([count, count, count, 0, 4, count - 1]).unwrap() };
        *height = wanted.min(left);
        left -= *height;
    }
    heights
}

#[test]
fn every_printed_form_reads_back_though_it_looks_like_a_list_or_like_rows() {
    let mut rng = Rng::with_seed(4);
    let known = [
        [52, 0, 0, 0, 0, 0, 0, 0],
        [6, 8, 8, 7, 6, 6, 6, 5],
        [4, 8, 8, 8, 8, 8, 7, 1],
        [7, 7, 7, 7, 7, 7, 5, 5],
        [8, 0, 8, 8, 8, 8, 8, 4],
    ];
    let mut boards = Vec::from(known.map(|heights| made_up(&mut rng, Rules::FREECELL, &heights)));
    for _ in 0..1000 * crate::testing::scale() {
        let rules = if rng.bool() { Rules::FREECELL } else { Rules::of(*rng.choice(Variant::ALL).unwrap()) };
        let heights = heights_like_rows(&mut rng, rules.columns());
        boards.push(made_up(&mut rng, rules, &heights));
    }
    for board in boards {
        assert_reads(&board.to_string(), &board);
        let voice = Voice::new(rng.choice([Language::English, Language::Spanish]).unwrap());
        let voice = Voice { face: rng.choice([Face::Letters, Face::Printed]).unwrap(), colour: rng.bool(), ..voice };
        assert_reads(&Position::from(&board).text(voice), &board);
        #[cfg(feature = "serde")]
        assert_reads(str::from_utf8(&crate::report::Report::new(None).with_position(&board).line()).unwrap(), &board);
    }
}

#[test]
fn a_plain_board_reads_back_without_marks_unless_people_type_rows_so() {
    let mut rng = Rng::with_seed(5);
    let unmarked = |board: &Board| board.to_string().replace(": ", "");
    for heights in [[8, 0, 8, 8, 8, 8, 8, 4], [0, 8, 8, 8, 8, 8, 8, 4], [8, 8, 8, 8, 8, 8, 0, 4]] {
        let board = made_up(&mut rng, Rules::FREECELL, &heights);
        assert_reads(&unmarked(&board), &board);
        assert_reads(&format!("Sunday\n{board}"), &board);
    }
    // This is also the text of four cells above rows that hide their gaps.
    let board = made_up(&mut rng, Rules::FREECELL, &[4, 8, 8, 8, 8, 8, 7, 1]);
    assert!(refusal(&unmarked(&board)).contains("if each line is a column"));
}

#[test]
fn two_readings_are_never_guessed_between() {
    let text = "Foundations: C-Q D-Q H-K S-J\nKC KD\nKS QS";
    assert!(reading(text, Rules::FREECELL, None).unwrap_err().contains("could be a column or a row"));
    let first = |layout| columns(&reading(text, Rules::FREECELL, Some(layout)).unwrap())[0].join(" ");
    assert_eq!([first(Layout::Columns), first(Layout::Rows)], ["KC KD", "KC KS"]);
}

#[test]
fn every_fault_is_pointed_at() {
    let text = deal().to_string().replace("QS", "0S").replace("TH", "TD");
    let expected = "\
3 faults:
  line 2: 0S is not a card; QS is missing, did you mean that?
  TD appears twice (line 1)
  TH is missing
  |
1 | 7D TD TD KD 4C 4S JD
  |    ^^ ^^
2 | AD 7S QC 5H 0S TS KS
  |             ^^";
    assert_eq!(reading(&text, Rules::FREECELL, None).unwrap_err(), expected);
    let noisy = reading(&deal().to_string().replace("AD ", "some stray words AD "), Rules::FREECELL, None);
    assert!(noisy.unwrap_err().contains("line 2: stray is not a card"));
    let forgotten = reading(&deal().to_string().replace("AD ", ""), Rules::FREECELL, None);
    assert!(forgotten.unwrap_err().starts_with("AD is missing"));
}

#[test]
fn a_damaged_board_is_quoted_without_control_characters() {
    let junk = ["\x1b[", "\x07", "\u{9b}", "\t", "\n", "♥", "中", "\u{301}", "\u{fffd}", "KX ", "{\"", "&#27;", "</"];
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let mut text = deal().to_string().replace("9S", "").replacen('\n', " ", rng.usize(..8));
        for _ in 0..rng.usize(1..8) {
            let (offset, _) = rng.choice(text.char_indices().collect::<Vec<_>>()).unwrap();
            text.insert_str(offset, &rng.choice(junk).unwrap().repeat(rng.usize(1..40)));
        }
        let message = reading(&text, Rules::FREECELL, None).unwrap_err();
        assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
    }
}

/// The columns of a game with KS, 4H, JD and 9D in the cells, and with AS and the clubs up to 4 at home.
const IN_PROGRESS: [&str; 8] = [
    "7D TD TH KD",
    "AD 7S QC 5H QS JH TS 9H",
    "5C QD 3H 9S 9C 2H KC",
    "4D 3S 2D",
    "5S 6D 6S 8S 7C JC",
    "8C 8H 8D 7H 6H 6C 5D 4S 3D",
    "",
    "AH KH TC JS 2S QH",
];
const ITS_SECTIONS: &str = "Freecells: KS 4H JD 9D\nFoundations: C-4 S-A\n";

/// Each column in a `form`, where `#` is its number and `@` its cards.
fn in_progress(form: &str, empty: &str) -> String {
    let line = |(number, cards): (u8, &str)| {
        form.replace('#', &number.to_string()).replace('@', if cards.is_empty() { empty } else { cards }) + "\n"
    };
    (1..).zip(IN_PROGRESS).map(line).collect()
}

fn notes(text: &str) -> Vec<String> {
    read_board(text, BoardOptions::default()).unwrap().notes.iter().map(ToString::to_string).collect()
}

#[test]
fn a_game_in_progress_reads_as_players_type_it() {
    let numbered = in_progress("#: @", "");
    let board: Board = format!("{ITS_SECTIONS}{numbered}").parse().unwrap();
    assert_eq!(columns(&board).iter().map(|column| column.join(" ")).collect::<Vec<_>>(), IN_PROGRESS);
    for sections in [
        "Free cells - KS 4H JD 9D\nFoundations - 4C, AS",
        "Free cells: KS, 4H, JD and 9D\naces: 4C and AS",
        "Huecos: KS 4H JD 9D\nCasa: 4C AS",
        "Cells: KS 4H JD 9D\nClubs: A 2 3 4\nSpades: A\nHearts: none",
        "Cells: KS 4H JD 9D\nHome: clubs A-4, spades up to ace",
        "Cells: KS 4H JD 9D\nHome: C:4 S:A D:- H:-",
        "Cell 1: KS\nCell 2: 4H\nCell 3: JD\nCell 4: 9D\nFoundation 1: 4C\nFoundation 2: AS\nFoundation 3: empty",
        "KS 4H JD 9D | 4C AS",
        "Cells: KS 4H JD 9D\nHome: H- C-4 S-A D-",
        "F1: AC 2C 3C 4C\nF2:\nF3: AS\nO1: KS\nO2: 4H\nO3: JD\nO4: 9D",
    ] {
        assert_reads(&format!("{sections}\n{numbered}"), &board);
    }
    for (form, empty) in [("Column # @", "is empty"), ("  - [@]", ""), ("Columna #\n@", "vacía")] {
        assert_reads(&format!("{ITS_SECTIONS}{}", in_progress(form, empty)), &board);
    }
}

#[test]
fn what_is_assumed_is_said() {
    let bare = in_progress("@", "");
    assert_eq!(notes(&format!("{ITS_SECTIONS}{}", bare.replace("\n\n", "\n"))), ["column 8 is taken to be empty"]);
    assert_eq!(
        notes(&format!("KS 4H JD 9D 4C AS\n{}", in_progress("@", "-"))),
        ["line 1 is taken to hold the free cells or the foundations"]
    );
}

fn refusal(text: &str) -> String {
    reading(text, Rules::FREECELL, None).unwrap_err()
}

#[test]
fn a_board_that_is_upside_down_is_taken_only_with_its_layout() {
    let reversed = IN_PROGRESS.map(|cards| format!("Column: {}\n", cards.rsplit(' ').collect::<Vec<_>>().join(" ")));
    let text = format!("{ITS_SECTIONS}{}", reversed.concat());
    assert!(refusal(&text).contains("looks upside down"));
    assert_eq!(columns(&reading(&text, Rules::FREECELL, Some(Layout::Columns)).unwrap())[3], ["2D", "3S", "4D"]);
}

#[test]
fn no_line_without_cards_makes_columns_of_rows() {
    let board = Deal::new(11982).unwrap().board(Rules::FREECELL);
    let rows = lines(&rows(&board, ""), "@\n", " ");
    for other in ["___________", "__", "-", "...", "=====", ":", "empty", "", "Title", "-- -- -- -- -- -- -- --"] {
        assert_reads(&format!("Sunday\n{other}\n{rows}"), &board);
        assert_reads(&format!("{rows}{other}\n"), &board);
        assert_reads(&format!("Sunday\n{}", rows.replacen('\n', &format!("\n{other}\n"), 1)), &board);
    }
    assert!(refusal("Home: C-Q D-Q H-K S-J\nKC KD\n\nKS QS\n\n\n\n\n\n").contains("look like rows"));
}

#[test]
fn an_undecodable_character_passes_only_in_a_title() {
    assert_reads(&format!("Partida del d\u{fffd}a\n{}", deal()), &deal());
    for text in [deal().to_string().replace(' ', "\u{fffd}"), format!("vac\u{fffd}a\n{}", deal())] {
        assert!(refusal(&text).starts_with("line 1 has a character that cannot be decoded; save the file as UTF-8"));
    }
}

#[test]
fn a_few_absent_cards_are_an_error_that_shows_the_line_to_add() {
    for cells in ["", "Cells: - - - -\n"] {
        let text = cells.to_owned() + &deal().to_string().replace("AD ", "");
        assert!(refusal(&text).ends_with("'Foundations: C-0 S-0 D-A H-0'"), "{}", refusal(&text));
    }
    let castle = Deal::new(1).unwrap().board(Rules::of(Variant::BeleagueredCastle));
    assert_reads(castle.to_string().split_once('\n').unwrap().1, &castle);
}

#[test]
fn moves_below_a_board_are_passed_over() {
    for moves in ["\nI played this.\n8c 2h 13 8b\n1h 1h", "1a 8b 8c\n1h", "\n1. 2h\n2. 13\n3. 4a", "\nMoves: 8c 8d"] {
        assert_reads(&format!("{}{moves}", deal()), &deal());
    }
    assert_reads(&format!("{}\n{}", deal(), "1a a1 ".repeat(100_000)), &deal());
}

#[test]
fn a_text_far_longer_than_a_board_is_refused_as_such() {
    for (start, unit, end) in [("", "AS\n", ""), ("", "AS ", ""), ("", "\n", "AS"), ("[", "[],", "[]]")] {
        assert!(refusal(&format!("{start}{}{end}", unit.repeat(100_000))).contains("too long for one board"));
    }
    assert_reads(&format!("{}{}", deal(), ",,,\n".repeat(100_000)), &deal());
}

#[test]
fn rows_that_hide_their_gaps_are_refused_even_as_rows() {
    let board: Board = format!("{ITS_SECTIONS}{}", in_progress("@", ":")).parse().unwrap();
    let closed = rows(&board, "")
        .iter()
        .map(|row| row.join(" ").split_whitespace().collect::<Vec<_>>().join(" ") + "\n")
        .collect::<String>();
    for layout in [None, Some(Layout::Rows)] {
        let error = reading(&format!("{ITS_SECTIONS}{closed}"), Rules::FREECELL, layout).unwrap_err();
        assert!(error.contains("write -- for each gap"), "{error}");
    }
}

#[test]
fn ranks_from_zero_get_no_advice_that_changes_the_board() {
    let lowered = |card: &Card| format!("{}{} ", card.suit().letter(), card.rank() - 1);
    let text: String = deal().columns().map(|column| column.iter().map(lowered).collect::<String>() + "\n").collect();
    let error = reading(&text, Rules::FREECELL, None).unwrap_err();
    assert!(error.contains("count from 0") && !error.contains("did you mean"), "{error}");
}

#[test]
fn a_top_line_shows_which_cell_a_card_is_in() {
    let text = "\
         QS         H-K C-9 D-K S-9
 --  --  --  --  --  --  --  --
 KC 10S      KS
 QC  JS     10C
 JC";
    let board: Board = text.parse().unwrap();
    assert_eq!(board.cells(), [Some("QS".parse().unwrap()), None, None, None]);
    let board: Board = format!("         {text}").parse().unwrap();
    assert_eq!(board.cells(), [None, None, Some("QS".parse().unwrap()), None]);
    assert!("H-K C-K D-K S-K\n--  --  --  --  --  --  --  --".parse::<Board>().unwrap().is_won());
}

const SEVEN_COLUMNS: &str = "\
3D 2S 7S 9C 4H KH JS
8S 2D QC QD 8C 7D 6S 5H 4C 3H
4S QH TS JH JD TC
9D TD KC
5D AH 6C 9S 8D 7C 6D 5S 4D 3S 2H
8H QS KS
6H 9H KD 7H TH
";

#[test]
fn a_top_line_with_gaps_is_no_column() {
    let columns = SEVEN_COLUMNS.replace("KC", "KC 3C 2C AC").replace("KS", "KS AD AS");
    let board: Board = format!("Freecells: JC 5C\n{columns}-").parse().unwrap();
    for heading in ["", "Free cells          Foundations\n", "Celdas   Bases\n"] {
        for top in ["JC 5C -- --         -- -- -- --", "JC 5C - -   - - - -", "JC 5C x x x x x x"] {
            let error = reading(&format!("{heading}{top}\n{columns}"), Rules::FREECELL, None).unwrap_err();
            assert!(error.contains("expected 8 columns but found 7"), "{error}");
            assert_reads(&format!("{heading}{top}\n{columns}-"), &board);
        }
    }
}

#[test]
fn an_empty_last_column_may_be_left_out_below_headings() {
    let board: Board = format!("Freecells: JC 5C\nFoundations: 3C AD AS\n{SEVEN_COLUMNS}-").parse().unwrap();
    for rule in ["", "------------------------------\n"] {
        assert_reads(&format!("Free cells\nJC 5C -- --\nFoundations\n3C AD -- AS\n{rule}{SEVEN_COLUMNS}"), &board);
    }
}

#[test]
fn a_line_of_misspelt_cards_is_not_sent_home() {
    let ten_columns = Rules::FREECELL.with_columns(10).unwrap();
    // The cells, with 8H and 9S, are lost. In English letters the other cards add up without the lines 1, 2, 6 and 9.
    let text = "1: KT QT JT\n2: 8P\n3: -\n4: -\n5: KC QC JC 10C 9C\n6: 10T\n7: -\n8: -\n9: KP QP JP 10P\n10: -";
    let error = reading(text, ten_columns, None).unwrap_err();
    assert!(error.contains("9S") && error.contains("missing"), "{error}");

    let text = "1: KT QT JT\n2: KD QD\n3: KC";
    let error = reading(text, ten_columns, None).unwrap_err();
    assert!(error.contains("could be a column or a row"), "{error}");
    let board = reading(text, ten_columns, Some(Layout::Columns)).unwrap();
    assert_eq!(columns(&board)[..3].concat(), ["KC", "QC", "JC", "KD", "QD", "KH"]);

    let others = ": KD QS\n: KS QD\n: KH\n";
    for line in ["KT QT", "kx", "3: KE QE", "RC DC", "Z♣", "P13", "-- 10B", "KT QT (top)"] {
        let error = reading(&format!("{others}{line}"), Rules::FREECELL, Some(Layout::Columns)).unwrap_err();
        assert!(error.contains("line 4: ") && error.contains("is not a card"), "{line}: {error}");
        assert_reads(&format!("{line}\n{}", deal()), &deal());
    }
    assert!(reading(&format!("Hi\n{others}Look at it"), Rules::FREECELL, Some(Layout::Columns)).is_ok());
}

#[test]
fn no_card_is_taken_home_where_the_line_below_a_heading_is_lost() {
    let columns = ": KD QS\n: KS QD\n: KH\n:\n:\n:\n:\n:\n";
    assert!(reading(columns, Rules::FREECELL, None).is_ok());
    let error = refusal(&format!("Free cells      Foundations\n\n{columns}"));
    assert!(error.contains("missing") && error.contains("'Foundations: C-K S-J D-J H-Q'"), "{error}");
}

#[test]
fn a_first_line_that_is_set_apart_is_no_column_unless_it_holds_no_card() {
    let columns = SEVEN_COLUMNS.replace("KC", "KC 3C 2C AC").replace("KS", "KS AD AS");
    for top in ["JC - 5C", "JC 5C |", "JC 5C\nTableau", "JC 5C\n1 2 3 4 5 6 7 8", "617\nJC 5C\nTableau"] {
        assert!(refusal(&format!("{top}\n{columns}")).contains("has no label"), "{top}");
    }
    let text = format!("Cells: JC 5C\n{columns}");
    assert_reads(&format!("617\n{text}"), &text.parse().unwrap());
}
