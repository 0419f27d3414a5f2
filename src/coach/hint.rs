//! The next move, chosen so that following hints always wins.
//!
//! A hint remembers nothing, and the solutions of two neighbouring positions may each start by going to the
//! other. So hints are held to *progress*: a move that lowers the [`disorder`], which no move raises.
//!
//! - If following the first moves of short solutions makes progress within [`PATIENCE`] moves, the hint is the
//!   first of those. The next hint is then of this kind too, and one move nearer to that progress.
//! - If not, the hint starts a shortest way to progress that keeps the win, in the first of the [`ROUNDS`] that
//!   finds one. The next is one move nearer to such progress, or comes from an earlier round, or is of the first kind.

use std::collections::{HashSet, VecDeque};

use super::explain::Line;
use super::{Coach, Winnable, after, distinct_moves};
use crate::budget::memory::{Loan, bytes_of};
use crate::budget::{Budget, Limit};
use crate::game::{Board, Card, Move, Step, Suit};
use crate::game::{Playthrough, Position};
use crate::solver::Status;

const PATIENCE: usize = 4;
/// A hint takes up to [`PATIENCE`] short solutions, so each gets less effort than that of `solve`.
const BEAM_WIDTH: usize = 110;
/// The moves within which each round looks for progress, and the attempts of the quick search in which it must
/// see a win there. Only the last one proves that other moves lose, which can take long.
const ROUNDS: [(usize, Option<usize>); 4] = [(6, Some(1)), (10, Some(3)), (14, Some(12)), (usize::MAX, None)];
/// The positions that the search for progress may hold.
const MOST_POSITIONS: usize = 250_000;
/// What each of them takes, with its share of tables that double, and apart from the moves that lead to it.
const BYTES_A_POSITION: u64 = 300;

/// Says whether a position can still be won and, if so, what to play. Following hints always wins.
///
/// What the rules' program plays by itself before the first move is played first.
///
/// ```
/// use freecell::words::Voice;
/// use freecell::{Budget, Deal, Rules, coach};
///
/// let mut board = Deal::new(617)?.board(Rules::FREECELL);
/// let hint = coach::hint(&board, &mut Budget::default());
/// assert!(hint.text(Voice::default()).contains("The game can still be won."));
/// board.play(hint.next_step().expect("the game is neither won nor lost").into())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(position: impl Into<Position>, budget: &mut Budget) -> Hint {
    let position = Playthrough::of_moves(position, &[]).position();
    Hint { advice: Coach::for_hints(budget).hint(&position.board), position, all_moves: None }
}

/// The answer of [`hint`].
#[derive(Clone, Debug)]
pub struct Hint {
    pub(crate) position: Position,
    pub(crate) advice: Advice,
    pub(crate) all_moves: Option<Vec<Judged>>,
}

impl Hint {
    /// Also finds out, of every legal move, whether the game can be won after it.
    pub fn with_all_moves(self, budget: &mut Budget) -> Hint {
        Hint { all_moves: Some(Coach::new(budget).judge_moves(&self.position.board, self.winnable())), ..self }
    }

    /// The position that it is about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether the position can be won.
    pub fn winnable(&self) -> Winnable {
        self.advice.winnable()
    }

    /// The move to play, unless the game is won, lost or unknown.
    pub fn next_step(&self) -> Option<&Step> {
        if let Advice::Play(win) = &self.advice { Some(&win.steps[0].step) } else { None }
    }

    /// Every legal move, with whether the game can be won after it. There are none before [`Hint::with_all_moves`].
    pub fn all_moves(&self) -> impl Iterator<Item = (&Step, Winnable)> {
        self.all_moves.iter().flatten().map(|judged| (&judged.step, judged.wins))
    }

    /// Done if the position can be won, and lost if it cannot.
    pub fn status(&self) -> Status {
        let mut limits = self.all_moves().filter_map(|(_, wins)| wins.err());
        // A time or memory limit that leaves a single move open does not take away the answer.
        let grave_limit = limits.find(|limit| matches!(limit, Limit::Interrupted | Limit::Defect));
        match grave_limit.map_or(self.winnable(), Err) {
            Ok(true) => Status::Done,
            Ok(false) => Status::Lost,
            Err(limit) => limit.into(),
        }
    }
}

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
    pub(crate) fn winnable(&self) -> Winnable {
        match self {
            Advice::Won | Advice::Play(_) => Ok(true),
            Advice::Lost => Ok(false),
            Advice::Unknown(limit) => Err(*limit),
        }
    }
}

/// A legal move, and whether the game can be won after it.
#[derive(Clone, Debug)]
pub(crate) struct Judged {
    pub(crate) step: Step,
    pub(crate) wins: Winnable,
    /// It does more than reorder cells or columns, and no earlier move comes to the same.
    pub(crate) is_distinct: bool,
}

impl<'a, 'b> Coach<'a, 'b> {
    /// A coach whose hints come without a wait.
    pub(crate) fn for_hints(budget: &'a mut Budget<'b>) -> Self {
        let mut coach = Coach::new(budget);
        coach.shortening.beam_width = BEAM_WIDTH;
        coach
    }

    /// The hint for a position in which the program has nothing to play by itself.
    pub(crate) fn hint(&mut self, board: &Board) -> Advice {
        let steps = match self.short_solution(board) {
            Ok(Some(solution)) => solution.steps(board),
            Ok(None) => return Advice::Lost,
            Err(limit) => return Advice::Unknown(limit),
        };
        let Some(first) = steps.first() else { return Advice::Won };
        // A limit can cost the promise of progress, but the move still wins.
        let safer = if self.makes_progress(board, first.into()) {
            None
        } else {
            ROUNDS.into_iter().find_map(|round| self.way_to_progress(board, &steps, round))
        };
        if self.has_defect {
            return Advice::Unknown(Limit::Defect);
        }
        Advice::Play(Box::new(Line::new(board, &safer.unwrap_or(steps))))
    }

    /// Judges each legal move of a position, of which `winnable` is known.
    pub(crate) fn judge_moves(&mut self, board: &Board, winnable: Winnable) -> Vec<Judged> {
        let (distinct, mut known) = (distinct_moves(board), vec![(board.identity(), winnable)]);
        let mut judged = Vec::new();
        for (chosen, step) in
            board.legal_moves().into_iter().filter_map(|m| Some((m, board.clone().play_step(m).ok()?)))
        {
            let next = after(board, chosen);
            let identity = next.identity();
            let wins = match known.iter().find(|(other, _)| *other == identity) {
                Some(&(_, wins)) => wins,
                None if winnable == Ok(false) => Ok(false),
                None => self.is_winnable(&next),
            };
            known.push((identity, wins));
            judged.push(Judged { step, wins, is_distinct: distinct.contains(&chosen) });
        }
        let mut distinct = judged.iter().filter(|judged| judged.is_distinct);
        if winnable == Ok(true) && !board.is_won() && distinct.all(|judged| judged.wins == Ok(false)) {
            // A win starts with some move.
            self.has_defect = true;
            judged.iter_mut().for_each(|judged| judged.wins = Err(Limit::Defect));
        }
        judged
    }

    fn makes_progress(&mut self, start: &Board, first: Move) -> bool {
        let mut board = after(start, first);
        for _ in 1..PATIENCE {
            if disorder(&board) < disorder(start) {
                break;
            }
            let found = self.short_solution(&board);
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
        let mut seen = HashSet::from([start.identity()]);
        let mut paths = VecDeque::from([Vec::new()]);
        let mut lost = HashSet::new();
        while let Some(path) = paths.pop_front().filter(|path| path.len() < most_moves && seen.len() < MOST_POSITIONS) {
            let bytes =
                (seen.len() + lost.len()) as u64 * BYTES_A_POSITION + bytes_of::<Move>(paths.len() * (path.len() + 1));
            loan.resize(self.budget.pool(), bytes.max(loan.bytes())).ok()?;
            self.budget.progress.positions += 1;
            self.budget.check().ok()?;
            let board = path.iter().fold(start.clone(), |board, &chosen| after(&board, chosen));
            let mut moves = distinct_moves(&board);
            moves.sort_by_cached_key(|chosen| {
                let card = board.cards_at(chosen.from).iter().rev().nth(usize::from(chosen.count) - 1);
                let turn = known.iter().position(|step| step.cards.first() == card).unwrap_or(known.len());
                (turn, known.get(turn).is_none_or(|step| step.to != chosen.to))
            });
            for chosen in moves {
                let (next, path) = (after(&board, chosen), [&path[..], &[chosen]].concat());
                if !seen.insert(next.identity()) {
                    continue;
                } else if disorder(&next) == disorder(start) {
                    paths.push_back(path);
                } else if attempts.is_some_and(|attempts| !self.is_soon_won(&next, attempts)) {
                    continue;
                } else if !can_reach_and_return(&next, &lost)
                    && let Some(rest) = self.short_solution(&next).ok()?
                {
                    let mut board = start.clone();
                    let mut steps: Vec<Step> = path.iter().filter_map(|&chosen| board.play_step(chosen).ok()).collect();
                    steps.extend(board.autoplay());
                    steps.extend(rest.steps(&board));
                    return Some(steps);
                } else {
                    // In the early rounds, the quick search has just seen a win here.
                    self.has_defect |= attempts.is_some();
                    lost.insert(next.identity());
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
fn can_reach_and_return(board: &Board, identities: &HashSet<Vec<u8>>) -> bool {
    let mut neighbours = board.legal_moves().into_iter().map(|chosen| after(board, chosen));
    neighbours.any(|next| identities.contains(&next.identity()) && disorder(&next) == disorder(board))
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
