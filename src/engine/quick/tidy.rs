//! The moves that the quick search makes with no choice and no score.

use super::piles::Piles;
use super::play::{Route, Setting, put_on_column};
use crate::engine::core::planes::{Cards, card_of, count, each, highest, lowest, next_home};
use crate::engine::plan::{Shift, Target};

/// Only the moves that do no harm or can be taken back: safe cards go home, cells unload onto parents, and a run that
/// stands alone in its column joins a parent.
pub(super) const SAFELY: bool = false;
/// Every card that can goes home, and every run that can joins a parent.
pub(super) const GREEDILY: bool = true;

impl<const N: usize> Setting<'_, N> {
    /// Tidies [`SAFELY`] or [`GREEDILY`], and says whether that wins. A greedy move of a run becomes the last `route`.
    #[inline(always)]
    pub(super) fn tidy<const IS_GREEDY: bool>(
        &self,
        piles: &mut Piles<N>,
        route: &mut Route,
        log: &mut Vec<Shift>,
    ) -> bool {
        let due_home = |home: Cards| if IS_GREEDY { next_home(home) } else { self.safe_home(home) };
        let mut due = due_home(piles.home);
        loop {
            if piles.stuck & self.layout.blockers == 0 {
                // No card lies above a lower one, so they all go home in their order.
                log.extend(each(self.deck() & !piles.home).map(|card| Shift { card: card_of(card), to: Target::HOME }));
                return true;
            }
            let card = lowest(due & (piles.tops | piles.cells));
            if card != 0 {
                if piles.cells & card == 0 {
                    piles.lift(self.layout, piles.column_of(card), card);
                }
                piles.cells &= !card;
                piles.home |= card;
                due = due_home(piles.home);
                log.push(Shift { card: card_of(card), to: Target::HOME });
                continue;
            }
            let heads = if IS_GREEDY { piles.heads } else { piles.heads & !piles.stuck };
            let fitting = self.children(piles.tops) & (piles.cells | heads) & !self.idle_heads(piles);
            if fitting == 0 {
                return false;
            }
            let card = highest(fitting & piles.cells);
            if card != 0 {
                piles.cells ^= card;
                put_on_column(piles, self.column_for(piles, card), card, log);
                continue;
            }
            let Some(from) = self.movable_run::<IS_GREEDY>(piles, fitting) else { return false };
            let run = piles.runs[from];
            piles.lift(self.layout, from, run);
            let to = self.column_for(piles, highest(run));
            put_on_column(piles, to, run, log);
            if IS_GREEDY {
                *route = Route { from: from as u8, to: to as u8 };
            }
        }
    }

    /// The column of one of these `heads` whose run is short enough to move. Greed takes the highest, so that a lower
    /// run can follow it and is not made to ride along.
    #[inline(always)]
    fn movable_run<const IS_GREEDY: bool>(&self, piles: &Piles<N>, mut heads: Cards) -> Option<usize> {
        let longest = self.longest_run(self.free_cells(piles), self.empty_columns(piles));
        while heads != 0 {
            let head = if IS_GREEDY { highest(heads) } else { lowest(heads) };
            let column = piles.column_of(head);
            if count(piles.runs[column]) <= longest {
                return Some(column);
            }
            heads ^= head;
        }
        None
    }
}
