use std::collections::HashMap;

use fastrand::Rng;

use super::{careless_game, deal};
use crate::coach::explain::{Goal, Line, aces};
use crate::coach::facts::{Facts, Gain, Need, Purpose};
use crate::game::{Board, Card, Illegal, Move, Place};
use crate::solver::{Aim, Options, Solver};
use crate::testing::{random_position, random_rules, solution_of};
use crate::words::narration::narrate;
use crate::words::{Language, Voice};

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
    assert_eq!(facts.free_cells, after.cells().iter().filter(|cell| cell.is_none()).count());
    if let Some(parent) = step.onto {
        assert!(after.cards_at(step.to).ends_with(&facts.built) && facts.built.contains(&parent));
        assert!(facts.built.windows(2).all(|pair| after.rules().builds_on(pair[1], pair[0])));
    }
    assert_eq!(facts.room.is_some(), step.cards.len() > 1);
    if let Some(room) = facts.room {
        let others = before.places().filter(|&place| matches!(place, Place::Column(_)) && place != step.to);
        assert_eq!(room.spare_columns, others.filter(|&place| before.cards_at(place).is_empty()).count());
        assert!(room.free_cells == facts.free_cells && room.limit >= step.cards.len());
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

fn check_game(game: &Line) {
    for ace in aces(&game.start).into_iter().filter(|ace| ace.place != Place::Home) {
        assert_eq!((ace.card.rank(), cover(&game.start, ace.place, ace.card)), (1, ace.covered_by));
    }
    let (mut board, mut played) = (game.start.clone(), 0);
    for phase in &game.phases {
        let (first, steps) = (board.clone(), &game.steps[phase.steps.clone()]);
        assert!(phase.steps.start == played && !steps.is_empty());
        for facts in steps {
            let before = board.clone();
            assert_eq!(board.play_step((&facts.step).into()).as_ref(), Ok(&facts.step));
            played += 1;
            check_step(facts, &before, &board, &game.steps[played..]);
            let leaving = game.steps[played..].iter().position(|next| next.step.cards == facts.step.cards);
            assert_eq!(
                facts.leaves_at,
                leaving.filter(|_| matches!(facts.step.to, Place::Cell(_))).map(|at| played + at)
            );
        }
        assert_eq!(board, phase.board);
        let all_go_home = steps.iter().all(|facts| facts.step.to == Place::Home);
        assert!(match phase.goal {
            Goal::PlayFreeCards => all_go_home,
            Goal::Finish => all_go_home && board.is_won(),
            Goal::DigOut(card) => first.locate(card).1 > 0 && board.foundation(card.suit()) >= card.rank(),
            Goal::EmptyColumn(place) => board.cards_at(place).is_empty() && !first.cards_at(place).is_empty(),
            Goal::FreeCells => board.free_cells() > first.free_cells(),
            Goal::BuildOn(card) => steps.iter().any(|facts| facts.built.first() == Some(&card)),
            Goal::SetAside => steps.iter().all(|facts| facts.step.onto.is_none()),
        });
    }
    assert_eq!(played, game.steps.len());
}

#[test]
fn every_fact_of_a_thousand_solutions_and_a_thousand_careless_games_is_true() {
    solved_deals(1000, Aim::Verdict).chain(careless_games()).for_each(|game| check_game(&game));
}

#[test]
fn the_text_of_a_step_names_the_cards_of_its_facts_and_no_others() {
    for game in solved_deals(100, Aim::Verdict).chain(careless_games().take(200)) {
        for language in [Language::English, Language::Spanish] {
            for (facts, text) in game.steps.iter().zip(narrate(&game, Voice::new(language)).steps) {
                let needed: Vec<Card> =
                    facts.step.cards.iter().copied().chain(facts.step.onto).chain(facts.reveals).collect();
                let mut allowed = [&needed[..], &facts.built].concat();
                allowed.extend(facts.leaves_at.and_then(|index| game.steps[index].step.onto));
                allowed.extend(if let Some(Need::Home(card)) = facts.waits_for { Some(card) } else { None });
                match facts.purpose.map(|purpose| purpose.gain) {
                    Some(Gain::Home(card)) => allowed.push(card),
                    Some(Gain::Parent { parent, child }) => allowed.extend([parent, child]),
                    Some(Gain::Column) | None => {}
                }
                let named: Vec<Card> = Card::deck(13).filter(|card| text.contains(&card.to_string())).collect();
                assert!(needed.iter().all(|card| named.contains(card)), "{text}");
                assert!(named.iter().all(|card| allowed.contains(card)), "{text}");
            }
        }
    }
}

#[test]
fn no_form_of_sentence_fills_a_narration() {
    for game in solved_deals(5, Aim::Short) {
        let mut forms: HashMap<String, usize> = HashMap::new();
        for (_, paragraph) in
            narrate(&game, Voice::new(Language::English)).chapters.iter().flat_map(|chapter| &chapter.paragraphs)
        {
            for sentence in paragraph.split(". ") {
                *forms.entry(sentence.matches(char::is_lowercase).collect()).or_default() += 1;
            }
        }
        assert!(forms.values().all(|&count| count <= 6), "{forms:?}");
    }
}
