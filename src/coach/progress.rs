//! The next move, chosen so that following hints always wins.
//!
//! A hint remembers nothing, and the solutions of two neighbouring positions may each start by going to the
//! other. So hints are held to *progress*: a move that lowers the [`disorder`], which no move raises.
//!
//! - If following the first moves of calm solutions makes progress within [`PATIENCE`] moves, the hint is the
//!   first of those. The next hint is then of this kind too, and one move nearer to that progress.
//! - If not, the hint starts a shortest way to progress that keeps the win, in the first of the [`ROUNDS`] that
//!   finds one. The next is one move nearer to such progress, or comes from an earlier round, or is of the first kind.
//!
//! Where all moves have been judged, the hint is instead one that makes progress at once, if any such wins. So a player
//! may follow hints of both sorts in turn.
//!
//! A move that takes a card back from home does raise the disorder. So a win without one is followed whenever there is
//! one, and until then the hint is a step towards the nearest position that has one.

use std::collections::{HashSet, VecDeque};

use super::line::Line;
use super::{Coach, Winnable, after};
use crate::budget::memory::{Loan, bytes_of};
use crate::budget::{Budget, Limit};
use crate::game::{Board, Card, Move, Place, Playthrough, Step, Suit};
use crate::solver::{Aim, Request, Solution, unrest};

const PATIENCE: usize = 4;
/// A hint takes up to [`PATIENCE`] calm solutions, so each gets less effort than that of `solve`.
const BEAM_WIDTH: usize = 120;
/// The moves within which each round looks for progress, and the attempts of the quick search in which it must
/// see a win there. Only the last one proves that other moves lose, which can take long.
const ROUNDS: [(usize, Option<usize>); 4] = [(6, Some(1)), (10, Some(3)), (14, Some(12)), (usize::MAX, None)];
/// The positions that the search for progress may hold.
const MOST_POSITIONS: usize = 250_000;
/// What each of them takes, with its share of tables that double, and apart from the moves that lead to it.
const BYTES_A_POSITION: u64 = 300;

#[derive(Clone, Debug)]
pub(crate) enum Advice {
    /// Every card is home.
    Won,
    /// A win, whose first step is the hint.
    Play(Box<Line>),
    Lost,
    Unknown(Limit),
}

impl Advice {
    pub(crate) fn win(&self) -> Option<&Line> {
        if let Advice::Play(win) = self { Some(win) } else { None }
    }

    pub(super) fn into_win(self) -> Option<Box<Line>> {
        if let Advice::Play(win) = self { Some(win) } else { None }
    }

    pub(crate) fn winnable(&self) -> Winnable {
        match self {
            Advice::Won | Advice::Play(_) => Ok(true),
            Advice::Lost => Ok(false),
            Advice::Unknown(limit) => Err(*limit),
        }
    }
}

impl<'a, 'b> Coach<'a, 'b> {
    /// A coach whose hints come without a wait.
    pub(crate) fn for_hints(budget: &'a mut Budget<'b>) -> Self {
        let mut coach = Coach::new(budget);
        coach.polish.aim = Aim::Calm;
        coach.polish.beam_width = BEAM_WIDTH;
        coach
    }

    /// The hint for a position in which the program has nothing to play by itself.
    pub(crate) fn hint(&mut self, board: &Board) -> Advice {
        let found = self.any_solution(board);
        self.hint_from(board, found)
    }

    /// Of these `wins`, each a first step and the rest, the calmest that makes progress at once. A card that no other needs goes
    /// home first, and room is spent only to get at what the next move needs.
    pub(super) fn prompt_hint<'w>(
        &mut self,
        board: &Board,
        wins: impl Iterator<Item = (&'w Step, &'w Solution)>,
    ) -> Option<Advice> {
        let tidy = Request { aim: Aim::Quick, ..Request::VERDICT };
        let wins = wins.filter_map(|(step, rest)| {
            let win = rest.clone().preceded_by(Playthrough::of_moves(board, &[step.into()]).steps());
            let win = Some(win).filter(|win| !win.takes_a_card_back())?;
            let outcome = self.solver.shorten(board, win, tidy, self.budget);
            self.solution_of(outcome.verdict).ok()?
        });
        let sends_spare_card = |first: Move| {
            first.to == Place::Home && board.cards_at(first.from).last().is_some_and(|&card| board.is_spare(card))
        };
        let spends_room_early = |moves: &[Move]| {
            let spends_room = moves[0].to != Place::Home && board.cards_at(moves[0].to).is_empty();
            spends_room && moves.get(1).is_some_and(|next| ![next.from, next.to].contains(&moves[0].from))
        };
        let best = wins.filter(|win| disorder(&after(board, win.moves()[0])) < disorder(board)).min_by_key(|win| {
            (!sends_spare_card(win.moves()[0]), spends_room_early(win.moves()), unrest(board, win.moves()))
        })?;
        Some(self.advice(board, &best.steps(board)))
    }

    /// Like [`Coach::hint`], once the search for any solution has been made.
    pub(super) fn hint_from(&mut self, board: &Board, found: Result<Option<Solution>, Limit>) -> Advice {
        let steps = match found.and_then(|found| self.polished(board, found)) {
            Ok(Some(solution)) if solution.takes_a_card_back() => {
                return Advice::Play(Box::new(Line::new(board, &solution.steps(board))));
            }
            Ok(Some(solution)) => solution.steps(board),
            Ok(None) => return Advice::Lost,
            Err(limit) => return Advice::Unknown(limit),
        };
        let Some(first) = steps.first() else { return Advice::Won };
        self.polish.may_take_back = false;
        // A limit can cost the promise of progress, but the move still wins.
        let safer = if self.makes_progress(board, first.into()) {
            None
        } else {
            ROUNDS.into_iter().find_map(|round| self.way_to_progress(board, &steps, round))
        };
        self.polish.may_take_back = true;
        self.advice(board, &safer.unwrap_or(steps))
    }

    fn advice(&self, board: &Board, win: &[Step]) -> Advice {
        if self.has_defect { Advice::Unknown(Limit::Defect) } else { Advice::Play(Box::new(Line::new(board, win))) }
    }

    fn makes_progress(&mut self, start: &Board, first: Move) -> bool {
        let mut board = after(start, first);
        for _ in 1..PATIENCE {
            if disorder(&board) < disorder(start) {
                break;
            }
            let found = self.good_solution(&board);
            // The position lies on a solution.
            self.has_defect |= matches!(found, Ok(None));
            let Ok(Some(solution)) = found else { break };
            board = after(&board, solution.moves()[0]);
        }
        disorder(&board) < disorder(start)
    }

    /// A win that makes progress as early as any, by breadth-first search. Of equals, it takes after `known`.
    fn way_to_progress(
        &mut self,
        start: &Board,
        known: &[Step],
        (most_moves, attempts): (usize, Option<usize>),
    ) -> Option<Vec<Step>> {
        let mut loan = Loan::default();
        let mut seen = HashSet::from([start.key()]);
        let mut paths = VecDeque::from([Vec::new()]);
        let mut lost = HashSet::new();
        while let Some(path) = paths.pop_front().filter(|path| path.len() < most_moves && seen.len() < MOST_POSITIONS) {
            let bytes =
                (seen.len() + lost.len()) as u64 * BYTES_A_POSITION + bytes_of::<Move>(paths.len() * (path.len() + 1));
            loan.raise(self.budget.pool(), bytes).ok()?;
            self.budget.progress.positions += 1;
            self.budget.check().ok()?;
            let board = path.iter().fold(start.clone(), |board, &chosen| after(&board, chosen));
            let mut moves = board.distinct_moves();
            moves.retain(|chosen| chosen.from != Place::Home);
            moves.sort_by_cached_key(|chosen| {
                let card = board.cards_at(chosen.from).iter().rev().nth(usize::from(chosen.count) - 1);
                let turn = known.iter().position(|step| step.cards.first() == card).unwrap_or(known.len());
                (turn, known.get(turn).is_none_or(|step| step.to != chosen.to))
            });
            for chosen in moves {
                let (next, path) = (after(&board, chosen), [&path[..], &[chosen]].concat());
                if !seen.insert(next.key()) {
                    continue;
                } else if disorder(&next) == disorder(start) {
                    paths.push_back(path);
                } else if attempts.is_some_and(|attempts| !self.is_soon_won(&next, attempts)) {
                    continue;
                } else if !can_reach_and_return(&next, &lost)
                    && let Some(rest) = self.good_solution(&next).ok()?
                {
                    let mut board = start.clone();
                    let mut steps: Vec<Step> = path.iter().filter_map(|&chosen| board.play_step(chosen).ok()).collect();
                    steps.extend(board.autoplay());
                    steps.extend(rest.steps(&board));
                    return Some(steps);
                } else {
                    // In the early rounds, the quick search has just seen a win here.
                    self.has_defect |= attempts.is_some();
                    lost.insert(next.key());
                }
            }
        }
        None
    }

    /// The answer must not depend on the order of the columns and cells, which the way to the position decides.
    fn is_soon_won(&mut self, board: &Board, attempts: usize) -> bool {
        let mut columns: Vec<Vec<Card>> = board.columns().map(<[Card]>::to_vec).collect();
        columns.sort_unstable();
        let sorted = Board::new(board.rules(), &columns, board.cells(), Suit::ALL.map(|suit| board.foundation(suit)));
        sorted.is_ok_and(|sorted| self.solver.sees_win(&sorted, attempts))
    }
}

/// Whether a move that can be undone leads to one of these positions, whose fate `board` then shares. That
/// spares a proof for each of the many arrangements from which one bad move can be made.
fn can_reach_and_return(board: &Board, keys: &HashSet<Vec<u8>>) -> bool {
    let mut neighbours =
        board.legal_moves().into_iter().filter(|chosen| chosen.from != Place::Home).map(|chosen| after(board, chosen));
    neighbours.any(|next| keys.contains(&next.key()) && disorder(&next) == disorder(board))
}

/// The cards that are not home, and once more those that lie where they could not be put back.
pub(super) fn disorder(board: &Board) -> usize {
    let rules = board.rules();
    let stuck = |column: &[Card]| {
        let on_strangers = column.windows(2).filter(|pair| !rules.builds_on(pair[1], pair[0])).count();
        on_strangers + usize::from(column.first().is_some_and(|&base| !rules.starts_column(base)))
    };
    board.cards_left() + board.columns().map(stuck).sum::<usize>()
}
