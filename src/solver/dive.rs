//! Settles many numbered deals at once, as far as dives can.

use super::options::Aim;
use super::outcome::{Outcome, Verdict};
use super::replay::replay;
use super::straighten::straight_solution;
use crate::engine::dive::{self, Dives, Purpose};
use crate::engine::strategy::{Strategy, Technique, Techniques};
use crate::game::{Board, Deal, Rules};

/// What the dives of one deal found, before the referee has seen it.
pub(crate) struct Dived(Dives);

impl Dived {
    /// Dives for all the deals at once, and gives them with their boards, in order. It gives none if dives do not suit
    /// the rules.
    pub(crate) fn all(
        deals: &[Deal],
        rules: Rules,
        aim: Aim,
        allowed: Techniques,
    ) -> impl Iterator<Item = (Board, Dived)> + use<> {
        let deals = if Strategy::new(rules, allowed).uses(Technique::Dives) { deals } else { &[] };
        let boards = Deal::boards(deals, rules);
        let dives = dive::dive(&boards, rules, if aim == Aim::Verdict { Purpose::Verdict } else { Purpose::Solution });
        boards.into_iter().zip(dives.map(Dived))
    }

    pub(crate) fn positions(&self) -> u64 {
        self.0.positions
    }

    /// Has the referee replay the win, if there is one. If not, nothing is known.
    pub(crate) fn outcome(&self, board: &Board, aim: Aim) -> Option<Outcome> {
        Technique::Dives.count(self.0.plan.is_some());
        let plan = self.0.plan.as_ref()?;
        let won = if aim == Aim::Verdict { replay(board, plan) } else { straight_solution(board, plan) };
        Some(Outcome { verdict: won.map_or_else(Verdict::Unknown, Verdict::Solved), positions: self.positions() })
    }
}
