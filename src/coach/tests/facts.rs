use fastrand::Rng;

use super::{careless_game, deal};
use crate::coach::commentary::Commentary;
use crate::coach::explain::aces;
use crate::coach::facts::{Facts, Gain, Need, Purpose};
use crate::coach::line::Line;
use crate::coach::phases::{Goal, Hitch};
use crate::coach::remarks::{Miss, Remark};
use crate::game::{Board, Card, Illegal, Move, Place};
use crate::solver::{Aim, Options, Solver};
use crate::testing::{random_position, random_rules, solution_of};
use crate::words::narration::narrate;
use crate::words::{Face, Language, Voice};

fn solved_deals(count: u64, aim: Aim) -> impl Iterator<Item = Line> {
    let mut solver = Solver::new(Options { aim, ..Options::default() });
    (1..=count).map(deal).map(move |board| Line::new(&board, &solution_of(&mut solver, &board).steps(&board)))
}

fn careless_games() -> impl Iterator<Item = Line> {
    let mut rng = Rng::with_seed(8);
    (0..1000).map(move |_| {
        let top_rank = rng.u8(3..=13);
        let rules = random_rules(&mut rng, top_rank).with_columns(rng.usize(4..=13)).unwrap();
        let start = random_position(&mut rng, rules);
        Line::of_game(&careless_game(&mut rng, &start, 30))
    })
}

/// The cards that lie on `card` at `place`.
fn cover(board: &Board, place: Place, card: Card) -> usize {
    let cards = board.cards_at(place);
    cards.len() - 1 - cards.iter().position(|&other| other == card).unwrap()
}

fn check_step(facts: &Facts, before: &Board, after: &Board, later: &[Facts]) {
    let step = &facts.step;
    assert_eq!(facts.reveals, before.cards_at(step.from).iter().rev().nth(step.cards.len()).copied());
    let by_cells_alone = before.rules().run_limit(before.free_cells(), 0, step.onto.is_none());
    assert_eq!(facts.room.is_some(), step.cards.len() > by_cells_alone);
    if let Some(follower) = facts.follower {
        let next_there = later.iter().find(|next| [next.step.from, next.step.to].contains(&step.to)).unwrap();
        assert_eq!((next_there.card(), next_there.step.onto), (follower, step.cards.last().copied()));
    }
    if let Some(room) = facts.room {
        let others = before.places().filter(|&place| matches!(place, Place::Column(_)) && place != step.to);
        assert_eq!(room.spare_columns, others.filter(|&place| before.cards_at(place).is_empty()).count());
        assert!(room.free_cells == after.free_cells() && room.limit >= step.cards.len());
        assert_eq!(room.limit, before.rules().run_limit(room.free_cells, room.spare_columns, step.onto.is_none()));
    }
    if let Some(Purpose { gain, in_the_way }) = facts.purpose {
        let (found, happens) = match gain {
            Gain::Home(card) => (
                cover(after, step.from, card),
                later
                    .iter()
                    .any(|next| (next.step.from, next.step.to, next.step.cards[0]) == (step.from, Place::Home, card)),
            ),
            Gain::Parent { parent, child } => (
                cover(after, step.from, parent),
                later.iter().any(|next| (next.step.onto, next.step.cards[0]) == (Some(parent), child)),
            ),
            Gain::Column => (
                after.cards_at(step.from).len(),
                later.iter().any(|next| next.step.from == step.from && next.reveals.is_none()),
            ),
        };
        assert_eq!((found, happens), (in_the_way, true));
    }
    let to_columns: Vec<Move> = after
        .legal_moves()
        .into_iter()
        .filter(|next| next.from == step.to && matches!(next.to, Place::Column(_)))
        .collect();
    match facts.waits_for {
        Some(Need::Parent) => assert!(to_columns.iter().all(|next| after.cards_at(next.to).is_empty())),
        Some(Need::EmptyColumn) => assert!(after.columns().all(|column| !column.is_empty())),
        Some(Need::Home(card)) => {
            assert_eq!(after.judge(Move::new(step.to, Place::Home)), Err(Illegal::NotNextHome(step.cards[0])));
            assert_eq!((card.rank() + 1, card.suit()), (step.cards[0].rank(), step.cards[0].suit()));
        }
        None => {}
    }
}

fn check_remark(game: &Line, index: usize, remark: &Remark) {
    let facts = &game.steps[index];
    let before = &game.boards[index];
    let from = |card| before.locate(card).0;
    assert!(match *remark {
        Remark::Miss(Miss::Home(card)) => {
            before.judge(Move::new(from(card), Place::Home)) == Ok(&[card][..]) && !facts.goes_home()
        }
        Remark::Miss(Miss::Parent(parent)) =>
            facts.parks() && before.judge(Move::new(facts.step.from, from(parent))).is_ok(),
        Remark::Temptation(_) | Remark::Loss(_) => false,
    });
}

fn check_game(game: &Line) {
    for ace in aces(game.start()).into_iter().filter(|ace| ace.place != Place::Home) {
        assert_eq!((ace.card.rank(), cover(game.start(), ace.place, ace.card)), (1, ace.covered_by));
    }
    let Commentary { phases, remarks, .. } = Commentary::of(game);
    remarks.iter().for_each(|(index, remark)| check_remark(game, *index, remark));
    let mut board = game.start().clone();
    let mut played = 0;
    for phase in &phases {
        let first = board.clone();
        let steps = &game.steps[phase.steps.clone()];
        assert!(phase.steps.start == played && !steps.is_empty());
        for facts in steps {
            let before = board.clone();
            assert_eq!(board.play_step((&facts.step).into()).as_ref(), Ok(&facts.step));
            played += 1;
            check_step(facts, &before, &board, &game.steps[played..]);
            let stays = game.boards[played..].iter().position(|later| later.locate(facts.card()).0 != facts.step.to);
            assert_eq!((facts.stay, &board), (stays, &game.boards[played]));
        }
        if let Some(Hitch { child, parent, cover }) = phase.hitch {
            assert!(steps.iter().any(|facts| (facts.card(), facts.step.onto) == (child, Some(parent))));
            assert!(first.locate(parent).1 == cover && (cover > 0 || first.cells().contains(&Some(parent))));
        }
        let all_go_home = steps.iter().all(Facts::goes_home);
        assert!(match phase.goal {
            Goal::PlayFreeCards => all_go_home,
            Goal::Finish => all_go_home && board.is_won(),
            Goal::DigOut(card) => first.locate(card).1 > 0 && board.foundation(card.suit()) >= card.rank(),
            Goal::EmptyColumn(place) => board.cards_at(place).is_empty() && !first.cards_at(place).is_empty(),
            Goal::FreeCells => board.free_cells() > first.free_cells(),
            Goal::BuildOn(card) =>
                board.run_at(board.locate(card).0).len() > 1 && board.run_at(board.locate(card).0)[0] == card,
            Goal::Rearrange => !all_go_home,
        });
    }
    assert_eq!(played, game.steps.len());
}

#[test]
fn every_fact_of_a_thousand_solutions_and_a_thousand_careless_games_is_true() {
    solved_deals(1000, Aim::Verdict).chain(careless_games()).for_each(|game| check_game(&game));
}

fn named_in(text: &str) -> Vec<Card> {
    text.split([' ', ',', '.', ':']).filter_map(|word| Card::deck(13).find(|card| card.to_string() == word)).collect()
}

#[test]
fn the_text_of_a_step_names_the_cards_of_its_facts_and_no_others() {
    for game in solved_deals(100, Aim::Verdict).chain(careless_games().take(200)) {
        let commentary = Commentary::of(&game);
        for language in [Language::English, Language::Spanish] {
            let told = narrate(&commentary, Voice { face: Face::Letters, ..Voice::new(language) });
            for ((index, facts), text) in game.steps.iter().enumerate().zip(told.steps) {
                let needed: Vec<Card> = [facts.card()].into_iter().chain(facts.step.onto).collect();
                let mut allowed = [&needed[..], &facts.step.cards].concat();
                allowed.extend(facts.reveals.into_iter().chain(facts.follower));
                allowed.extend(if let Some(Need::Home(card)) = facts.waits_for { Some(card) } else { None });
                match facts.purpose.map(|purpose| purpose.gain) {
                    Some(Gain::Home(card)) => allowed.push(card),
                    Some(Gain::Parent { parent, child }) => allowed.extend([parent, child]),
                    Some(Gain::Column) | None => {}
                }
                allowed.extend(commentary.remarks_on(index).filter_map(|remark| match *remark {
                    Remark::Miss(Miss::Home(card) | Miss::Parent(card)) => Some(card),
                    _ => None,
                }));
                let named = named_in(&text);
                assert!(needed.iter().all(|card| named.contains(card)), "{text}");
                assert!(named.iter().all(|card| allowed.contains(card)), "{text}");
            }
        }
    }
}

#[test]
fn the_paragraphs_tell_every_detour_once_and_in_order() {
    for game in solved_deals(100, Aim::Verdict).chain(careless_games().take(200)) {
        let mut told = 0;
        for (steps, text) in narrate(&Commentary::of(&game), Voice::default())
            .chapters
            .into_iter()
            .flat_map(|chapter| chapter.paragraphs)
        {
            assert_eq!(steps.start, told);
            told = steps.end;
            let mut named = named_in(&text).into_iter();
            let detours = game.steps[steps].iter().filter(|facts| !facts.goes_home());
            let mut needed = detours.flat_map(|facts| [facts.card()].into_iter().chain(facts.step.onto));
            assert!(needed.all(|card| named.any(|other| other == card)), "{text}");
        }
        assert_eq!(told, game.steps.len());
    }
}
