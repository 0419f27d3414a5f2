//! What is printed reads back, in each language and with each way of writing.

use fastrand::Rng;

use super::{Face, Language, Voice};
use crate::game::{Deal, Named, Position, Variant};
use crate::testing::random_rules;
use crate::text::{self, BoardOptions};
use crate::{Aim, Budget, Evidence, Rules, Search, VerdictKind, coach};

#[test]
fn a_solution_with_its_drawing_reads_back_with_its_rules() {
    let mut rng = Rng::with_seed(12);
    let games = Variant::ALL.iter().map(|&game| Rules::of(game));
    let mut solved = 0;
    for (number, rules) in
        (1..).zip(games.chain((0..80).map(|_| random_rules(&mut rng, 13).with_columns(rng.usize(8..=13)).unwrap())))
    {
        let position = Position::dealt(Deal::new(number).unwrap(), rules);
        let board = &position.board;
        let outcome =
            Search::new(board, Aim::Quick, Evidence::Verdict).run(&mut Budget::default().with_positions(10_000));
        for plain in [Voice::new(Language::English), Voice::new(Language::Spanish)] {
            for voice in [plain, plain.with_face(Face::Printed).with_grouped_moves_home().with_colour()] {
                let printed = format!("{}\n{}", position.text(voice), outcome.text(board, voice));
                let read = text::read_board(&position.text(voice), BoardOptions::default()).expect(&printed).board;
                assert_eq!((read.rules().game(), read.key()), (rules.game(), board.key()), "{printed}");
                let later = voice.drawing_at("Before move 3", board);
                assert_eq!(later.parse::<crate::Board>().expect(&later).rules().game(), rules.game(), "{later}");
                if outcome.verdict.kind() == VerdictKind::Solved {
                    assert_eq!(
                        text::stated_rules(&printed).unwrap().rules().unwrap().game(),
                        rules.game(),
                        "{printed}"
                    );
                    assert!(
                        coach::check_moves(&position, &printed, None).expect(&printed).game().is_won(),
                        "{printed}"
                    );
                    solved += 1;
                }
            }
        }
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn a_spanish_title_has_no_english() {
    let mut rng = Rng::with_seed(13);
    let games = Variant::ALL.iter().map(|&game| Rules::of(game));
    for rules in games.chain((0..200).map(|_| random_rules(&mut rng, 13))) {
        let title = super::title(None, rules, Language::Spanish);
        assert!(["game", "columns", "build", "fill", "runs"].iter().all(|word| !title.contains(word)), "{title}");
    }
}

#[test]
fn a_terminal_gets_the_last_moves_home_on_a_few_lines_and_a_green_verdict() {
    let board = Deal::new(617).unwrap().board(Rules::FREECELL);
    let outcome = Search::new(&board, Aim::Quick, Evidence::Verdict).run(&mut Budget::default());
    let printed = outcome.text(&board, Voice::default().with_grouped_moves_home().with_colour());
    let lines: Vec<&str> = printed.lines().collect();
    assert!(lines.windows(4).all(|four| four.iter().any(|line| !line.ends_with("its foundation"))), "{printed}");
    assert!(lines[lines.len() - 1].contains("\x1b[32mSolved in"), "{printed}");
}
