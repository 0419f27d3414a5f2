//! Whether a position can still be won, and what to play.

use super::conclusion::Conclusion;
use super::line::Line;
use super::progress::Advice;
use super::trial::{Cost, Trial};
use super::{Coach, Winnable, after};
use crate::budget::{Budget, Limit};
use crate::game::{Board, Illegal, Move, Playthrough, Position, Step};
use crate::solver::{Solution, Status};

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
    let mut coach = Coach::for_hints(budget);
    Hint::new(coach.hint(&position.board), position, &coach)
}

/// Like [`hint`] at the end of a game. If that is lost, it also finds how many moves to take back.
///
/// ```
/// use freecell::{Budget, Deal, Rules, coach};
///
/// let check = coach::check_moves(Deal::new(1)?.board(Rules::FREECELL), "1a 1b 1c 1d", None)?;
/// assert_eq!(coach::hint_after(check.game(), &mut Budget::default()).take_back(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint_after(game: &Playthrough, budget: &mut Budget) -> Hint {
    hint(game.position(), budget).with_hindsight(game, budget)
}

/// Like [`hint_after`], with what the move `tried` would cost, and with a verdict on every legal move if
/// `judges_all_moves`. Those many searches cannot spend the budget of the verdict, nor that of the move `tried`.
///
/// With no move to try, the hint starts one of the wins that they find, which spares the far longer search for a calm one.
pub fn hint_in_full(
    game: &Playthrough,
    tried: Option<Move>,
    judges_all_moves: bool,
    budget: &mut Budget,
) -> Result<Hint, Illegal> {
    Ok(match (tried, judges_all_moves) {
        (None, false) => hint_after(game, budget),
        (None, true) => hint_among_all_moves(game.position(), budget).with_hindsight(game, budget),
        (Some(tried), false) => hint_after(game, budget).with_trial(tried, budget)?,
        (Some(tried), true) => hint_after(game, budget).with_trial(tried, budget)?.with_all_moves(budget),
    })
}

fn hint_among_all_moves(position: Position, budget: &mut Budget) -> Hint {
    let position = Playthrough::of_moves(position, &[]).position();
    let (mut coach, board) = (Coach::for_hints(budget), &position.board);
    let found = coach.any_solution(board);
    let all_moves = coach.judge_moves(board, found.as_ref().map(Option::is_some).map_err(|&limit| limit));
    let wins = all_moves.iter().filter_map(|judged| Some((&judged.step, judged.rest.as_ref()?)));
    let advice = coach.prompt_hint(board, wins).unwrap_or_else(|| coach.hint_from(board, found));
    Hint { all_moves: Some(all_moves), ..Hint::new(advice, position, &coach) }
}

/// The answer of [`hint`].
#[derive(Clone, Debug)]
pub struct Hint {
    pub(crate) position: Position,
    pub(crate) advice: Advice,
    pub(crate) all_moves: Option<Vec<Judged>>,
    /// Where a lost game went wrong, if its moves are known.
    pub(crate) hindsight: Option<Conclusion>,
    pub(crate) trial: Option<Trial>,
    /// Something that it calls lost is proved so only while no card comes back from home.
    pub(crate) assumes_cards_stay_home: bool,
}

impl Hint {
    fn new(advice: Advice, position: Position, coach: &Coach) -> Hint {
        let assumes_cards_stay_home = coach.assumes_cards_stay_home;
        Hint { advice, position, all_moves: None, hindsight: None, trial: None, assumes_cards_stay_home }
    }

    /// If the `game` that led here is lost, also finds out where.
    fn with_hindsight(mut self, game: &Playthrough, budget: &mut Budget) -> Hint {
        if self.winnable() == Ok(false) && game.played > 0 {
            let mut coach = Coach::for_hints(budget);
            self.hindsight = Some(coach.conclude(game));
            self.assumes_cards_stay_home |= coach.assumes_cards_stay_home;
        }
        self
    }

    /// Also finds out, of every legal move, whether the game can be won after it.
    fn with_all_moves(self, budget: &mut Budget) -> Hint {
        let mut coach = Coach::new(budget);
        let all_moves = Some(coach.judge_moves(&self.position.board, self.winnable()));
        Hint {
            all_moves,
            assumes_cards_stay_home: self.assumes_cards_stay_home || coach.assumes_cards_stay_home,
            ..self
        }
    }

    /// Also finds out what another move would cost or lose, and why.
    pub fn with_trial(self, tried: Move, budget: &mut Budget) -> Result<Hint, Illegal> {
        let board = &self.position.board;
        let step = board.clone().play_step(Move { automatic: false, ..tried })?;
        let mut coach = Coach::for_hints(budget);
        let cost = match &self.advice {
            Advice::Play(win) => coach.cost(&step, win),
            Advice::Won | Advice::Lost => Cost::AlreadyLost,
            Advice::Unknown(limit) => Cost::Unknown(*limit),
        };
        let cost = if coach.has_defect { Cost::Unknown(Limit::Defect) } else { cost };
        let assumes_cards_stay_home = self.assumes_cards_stay_home || coach.assumes_cards_stay_home;
        Ok(Hint { trial: Some(Trial::new(board, &step, cost)), assumes_cards_stay_home, ..self })
    }

    /// Whether the game can be won after the move of [`Hint::with_trial`].
    fn trial_wins(&self) -> Option<Winnable> {
        self.trial.as_ref().map(Trial::wins)
    }

    /// How many of the player's moves lie between a lost game and its last winnable position, after [`hint_after`].
    pub fn take_back(&self) -> Option<usize> {
        self.hindsight.as_ref()?.loss().map(|loss| loss.take_back)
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
        self.advice.win().map(Line::first_step)
    }

    /// Every legal move, with whether the game can be won after it. Only [`hint_in_full`] finds them.
    pub fn all_moves(&self) -> impl Iterator<Item = (&Step, Winnable)> {
        self.all_moves.iter().flatten().map(|judged| (&judged.step, judged.wins))
    }

    /// Done if the position can be won, and lost if it cannot.
    pub fn status(&self) -> Status {
        let mut limits = self.all_moves().filter_map(|(_, wins)| wins.err());
        // A time or memory limit that leaves a single move open does not take away the answer.
        let grave_limit = limits.find(|limit| matches!(limit, Limit::Interrupted | Limit::Defect));
        let open_trial = self.trial_wins().and_then(Result::err);
        match grave_limit.or(open_trial).map_or(self.winnable(), Err) {
            Ok(true) => Status::Done,
            Ok(false) => Status::Lost,
            Err(limit) => limit.into(),
        }
    }
}

/// A legal move, and whether the game can be won after it.
#[derive(Clone, Debug)]
pub(crate) struct Judged {
    pub(crate) step: Step,
    pub(crate) wins: Winnable,
    /// The rest of a win, if one was searched for and found.
    rest: Option<Solution>,
    /// It does more than reorder cells or columns, and no earlier move comes to the same.
    pub(crate) is_distinct: bool,
}

impl Coach<'_, '_> {
    /// Judges each legal move of a position, of which `winnable` is known.
    pub(crate) fn judge_moves(&mut self, board: &Board, winnable: Winnable) -> Vec<Judged> {
        let (distinct, mut known) = (board.distinct_moves(), vec![(board.key(), winnable)]);
        let mut judged = Vec::new();
        for (chosen, step) in
            board.legal_moves().into_iter().filter_map(|m| Some((m, board.clone().play_step(m).ok()?)))
        {
            let next = after(board, chosen);
            let key = next.key();
            let (wins, rest) = match known.iter().find(|(other, _)| *other == key) {
                Some(&(_, wins)) => (wins, None),
                None if winnable == Ok(false) => (Ok(false), None),
                None => {
                    self.any_solution(&next).map_or_else(|limit| (Err(limit), None), |rest| (Ok(rest.is_some()), rest))
                }
            };
            known.push((key, wins));
            judged.push(Judged { step, wins, rest, is_distinct: distinct.contains(&chosen) });
        }
        let mut distinct = judged.iter().filter(|judged| judged.is_distinct);
        if winnable == Ok(true) && !board.is_won() && distinct.all(|judged| judged.wins == Ok(false)) {
            // A win starts with some move.
            self.note_contradiction();
            let limit = if self.has_defect { Limit::Defect } else { Limit::Positions };
            judged.iter_mut().for_each(|judged| judged.wins = Err(limit));
        }
        judged
    }
}
