//! Takes the wandering out of a solution: moves that a later one undoes, stops on the way, and moves that the program
//! would make by itself.
//!
//! A move can be spared in two ways. Its card *stays* where it is until its next move, or it *goes early* to where that
//! next move would take it. Either way it lies somewhere else for a while, and that can work only if no other move needs
//! that place meanwhile. One pass from the last move to the first finds the few changes for which this holds, and the
//! referee tries those.

use std::hint::select_unpredictable;

use super::outcome::Solution;
use super::replay::{Leg, LongRuns, Replay, ending_of, plan_of, play_to_win};
use crate::budget::Limit;
use crate::engine::core::cpu::accelerated;
use crate::engine::plan::{Shift, Target};
use crate::game::{Board, Card, Move, Rules};

/// A solution in which no move can be spared.
pub(super) fn straighten(board: &Board, solution: Solution) -> Solution {
    let straight = straight_solution(board, &plan_of(board, &solution)).ok();
    straight.filter(|straight| cost(&straight.moves) < cost(&solution.moves)).unwrap_or(solution)
}

/// The same from a plan, which the referee must allow.
pub(super) fn straight_solution(board: &Board, plan: &[Shift]) -> Result<Solution, Limit> {
    let mut legs = play_to_win(board, plan)?;
    // One gain can make room for another anywhere, so this goes round until a whole lap gains nothing.
    while let Some(shorter) = accelerated!(lap(board, &legs)) {
        legs = shorter;
    }
    Ok(Solution::of_win(legs.into_iter().map(Move::from).collect()))
}

/// Fewer moves are better, and then fewer that the player has to make.
pub(super) fn cost<M: Copy + Into<Move>>(moves: &[M]) -> (usize, usize) {
    (moves.len(), moves.iter().filter(|&&next| !next.into().automatic).count())
}

/// The best solution that one pass comes to, if it is better.
#[inline(always)]
fn lap(board: &Board, legs: &[Leg]) -> Option<Vec<Leg>> {
    // The program makes its own moves when it can, which may be at other times in a changed plan.
    let mut plan: Vec<_> = legs.iter().map(|leg| (!leg.is_automatic).then_some(leg.shift())).collect();
    let ending = ending_of(board, &plan, |shift| shift.is_some_and(|shift| shift.to == Target::HOME));
    let mut changed = plan.clone();
    let mut best: Option<Vec<Leg>> = None;
    let mut moves = Vec::with_capacity(legs.len());
    let mut replay = Replay::new(board, &mut moves);
    let mut played = 0;
    for (change, time, next) in changes(board.rules(), legs).into_iter().rev() {
        replay.follow(plan[played..time].iter().flatten(), LongRuns::Refused)?;
        played = time;
        let (tableau, length) = (replay.tableau, replay.moves.len());
        changed.copy_from_slice(&plan);
        change.make(&mut changed[time..=next], legs[time], legs[next]);
        let followed = replay.follow(changed[time..ending].iter().flatten(), LongRuns::Refused);
        let has_won = followed.and_then(|()| replay.send_home(changed[ending..].iter().flatten())).is_some();
        if has_won && replay.tableau.is_won() && cost(replay.moves) < cost(best.as_deref().unwrap_or(legs)) {
            best = Some(replay.moves.clone());
            std::mem::swap(&mut plan, &mut changed);
        }
        replay.tableau = tableau;
        replay.moves.truncate(length);
    }
    best
}

/// A way to spare a move.
#[derive(Clone, Copy)]
enum Change {
    Stay,
    /// The card does without its next move too, whose target may be there only because the card has left.
    StayLonger,
    /// The player sends the card home when the program did, in case that no longer does.
    StayUntilSent,
    /// The cards that were put on it take its empty column.
    StayAndYield,
    GoEarly,
}

impl Change {
    /// Makes it in the stretch of a plan from a card's move to its next.
    #[inline(always)]
    fn make(self, stretch: &mut [Option<Shift>], first: Leg, next: Leg) {
        let last = stretch.len() - 1;
        stretch[0] = None;
        match self {
            Change::Stay => {}
            Change::StayLonger => stretch[last] = None,
            Change::StayUntilSent => stretch[last] = Some(next.shift()),
            Change::StayAndYield => {
                let loads = stretch.iter_mut().flatten().filter(|shift| shift.to == Target::on(first.card));
                loads.for_each(|load| load.to = Target::EMPTY_COLUMN);
            }
            Change::GoEarly => (stretch[0], stretch[last]) = (Some(next.shift()), None),
        }
    }
}

/// The changes that might work, the last first. Each has the time of its move, and of the next move of that card.
#[inline(always)]
fn changes(rules: Rules, legs: &[Leg]) -> Vec<(Change, usize, usize)> {
    let mut changes = Vec::with_capacity(legs.len() / 4);
    let mut future = Future::new(rules, legs);
    for (time, &leg) in legs.iter().enumerate().rev() {
        future.take_back(leg);
        if leg.to != Target::HOME {
            let next = future.next_move[index(leg.card)];
            let goal = legs[next as usize];
            let mut add =
                |change, might_work: bool| changes.extend(might_work.then_some((change, time, next as usize)));
            add(Change::GoEarly, future.may_go_early(time as Time, leg, next, goal.to));
            if future.is_left_free(leg, leg.from, next) {
                let (is_loaded, may_stay) = (future.is_loaded(leg, next), future.may_lie(leg, leg.from, next));
                add(Change::StayAndYield, is_loaded && leg.to == Target::EMPTY_COLUMN && goal.count == 1);
                add(Change::StayUntilSent, may_stay && goal.is_automatic);
                add(Change::StayLonger, may_stay && goal.to != Target::HOME && goal.to != leg.from);
                add(Change::Stay, may_stay);
            }
        } else if rules.has_autoplay() && !leg.is_automatic {
            let may_stay = future.may_lie(leg, leg.from, future.soonest_flight(index(leg.card)));
            changes.extend(may_stay.then_some((Change::Stay, time, time)));
        }
        future.note(time as Time, leg);
    }
    changes
}

/// The number of a move.
type Time = u32;
const NEVER: Time = Time::MAX;
/// An entry that is never read, for a note that is not to be made.
const NOWHERE: usize = Target::SLOTS - 1;

/// What the moves after some time do. Each table has the first time at which that happens, by card or by place.
struct Future {
    rules: Rules,
    next_move: [Time; Target::SLOTS],
    /// The card must have moved, and must be home. That is later than it does so, if the program can put its move off.
    must_move: [Time; Target::SLOTS],
    must_be_home: [Time; Target::SLOTS],
    /// A card is put on it.
    next_load: [Time; Target::SLOTS],
    /// No other card can be lying there: it is loaded or goes to a cell or home, or it is the last cell or column.
    next_need: [Time; Target::SLOTS],
    time_home: [Time; Target::SLOTS],
    /// For each place, how many cards it could take just before that time.
    room: [i8; Target::SLOTS],
}

#[inline(always)]
fn index(card: Card) -> usize {
    Target::on(card).index()
}

/// Whether a card that lies there can have none put on it.
#[inline(always)]
fn is_off_columns(place: Target) -> bool {
    (place == Target::CELL) | (place == Target::HOME)
}

impl Future {
    /// That of a won game.
    #[inline(always)]
    fn new(rules: Rules, legs: &[Leg]) -> Future {
        let mut time_home = [0; _];
        legs.iter().zip(0..).for_each(|(leg, time)| time_home[index(leg.card)] = time);
        let mut room = [0; _];
        room[Target::CELL.index()] = rules.cells() as i8;
        room[Target::EMPTY_COLUMN.index()] = rules.columns() as i8;
        Future {
            rules,
            next_move: [NEVER; _],
            must_move: [NEVER; _],
            must_be_home: [NEVER; _],
            next_load: [NEVER; _],
            next_need: [NEVER; _],
            time_home,
            room,
        }
    }

    #[inline(always)]
    fn take_back(&mut self, leg: Leg) {
        self.room[leg.to.index()] += 1;
        self.room[leg.from.index()] -= 1;
        self.room[index(leg.card)] += i8::from(is_off_columns(leg.to)) - i8::from(is_off_columns(leg.from));
    }

    /// Adds a move that has been taken back.
    #[inline(always)]
    fn note(&mut self, time: Time, leg: Leg) {
        let (card, to) = (index(leg.card), leg.to.index());
        let latest = if leg.is_automatic { self.latest_flight(leg) } else { time };
        let takes_last = (leg.to != Target::HOME) & (self.room[to] == 1);
        self.next_move[card] = time;
        self.must_move[card] = latest;
        self.must_be_home[select_unpredictable(leg.to == Target::HOME, card, NOWHERE)] = latest;
        self.next_load[to] = time;
        self.next_need[select_unpredictable(takes_last, to, NOWHERE)] = time;
        self.next_need[select_unpredictable(is_off_columns(leg.to), card, NOWHERE)] = latest;
    }

    /// The time until which the program can put a move off.
    #[inline(always)]
    fn latest_flight(&self, leg: Leg) -> Time {
        let blocks_its_place = if leg.from.is_card() { self.needed(leg.card, leg.from) } else { NEVER };
        blocks_its_place.min(self.must_be_home[(index(leg.card) + 4) % Target::SLOTS])
    }

    /// The time at which `card` would be in the way at a place.
    #[inline(always)]
    fn needed(&self, card: Card, place: Target) -> Time {
        let is_carried = self.rules.children_of(place) & card.bit() != 0;
        self.next_need[place.index()].min(select_unpredictable(is_carried, NEVER, self.must_move[place.index()]))
    }

    /// Whether the card of a move that has been taken back might go at once to the `goal` of its `next` move.
    #[inline(always)]
    fn may_go_early(&self, time: Time, leg: Leg, next: Time, goal: Target) -> bool {
        let card = index(leg.card);
        let is_due = card < 4 || self.time_home[card - 4] < time;
        let is_open = select_unpredictable(goal == Target::HOME, is_due, self.room[goal.index()] > 0);
        let fits = (leg.count == 1) | !is_off_columns(goal);
        is_open & fits & self.may_lie(leg, goal, next)
    }

    /// Whether the card of a move might lie at a `place`, and not at its target, `until` some time.
    #[inline(always)]
    fn may_lie(&self, leg: Leg, place: Target, until: Time) -> bool {
        self.is_left_free(leg, place, until) & !(is_off_columns(place) & self.is_loaded(leg, until))
    }

    #[inline(always)]
    fn is_left_free(&self, leg: Leg, place: Target, until: Time) -> bool {
        (place == leg.to) | (self.needed(leg.card, place) >= until)
    }

    #[inline(always)]
    fn is_loaded(&self, leg: Leg, until: Time) -> bool {
        self.next_load[index(leg.card)] < until
    }

    /// No program sends a card home before both of the other colour that are two ranks lower.
    #[inline(always)]
    fn soonest_flight(&self, card: usize) -> Time {
        let Some(first) = ((card ^ 2) & !1).checked_sub(8) else { return 0 };
        self.time_home[first].max(self.time_home[first + 1])
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::solution_of;
    use crate::{Aim, Deal, Move, Options, Playthrough, Program, Rules, Solver};

    #[test]
    fn no_move_of_the_player_can_be_left_to_the_program() {
        for (number, aim) in (1..=12).zip([Aim::Quick, Aim::Short, Aim::Calm].into_iter().cycle()) {
            let program = [Program::Windows, Program::FreecellPro, Program::Kpat, Program::Aisleriot][number % 4];
            let board = Deal::new(number as u64).unwrap().board(Rules::FREECELL.with_program(program));
            let solution = solution_of(&mut Solver::new(Options { aim, ..Options::default() }), &board);
            let players: Vec<Move> = solution.moves().iter().copied().filter(|next| !next.automatic).collect();
            for left_out in 0..players.len() {
                let rest = [&players[..left_out], &players[left_out + 1..]].concat();
                assert!(!Playthrough::of_moves(&board, &rest).is_won(), "deal {number}, move {}", left_out + 1);
            }
        }
    }
}
