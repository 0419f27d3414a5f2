//! The game and the number of cells that the titles of a board [claim](crate::text::claims), weighed against its cards.

use super::fault::Fault;
use super::sections::Sections;
use crate::game::Variant;
use crate::text::claims::{self, Cells, Claim};
use crate::text::excerpt;
use crate::text::vocabulary::is_digits;

/// The last claim of each kind, with enough of its line to quote it.
#[derive(Default)]
pub(super) struct Titles {
    game: Option<(Claim<Variant>, String)>,
    cells: Option<(Claim<Cells>, String)>,
}

impl Titles {
    /// Takes in a line. A comment may be a heading in Markdown, so it counts too, but only where it is plain.
    pub(super) fn read(&mut self, line: &str, is_comment: bool) {
        let lower = line.to_lowercase();
        let quoted = || excerpt(line.trim());
        replace(&mut self.game, claims::game(&lower).map(|claim| (claim, quoted())), is_comment);
        replace(&mut self.cells, claims::cells(&lower).map(|claim| (claim, quoted())), is_comment);
    }

    /// Results, links and signatures stand below the cards. So a line there counts only if it labels the game, and a count
    /// of cells that stands by itself is in doubt. A title outranks either.
    pub(super) fn read_below_cards(&mut self, line: &str) {
        let (lower, quoted) = (line.to_lowercase(), || excerpt(line.trim()));
        let words = claims::words(&lower);
        if self.game.is_none() && claims::labels_game(&words) {
            self.game = claims::game(&lower).map(|claim| (claim, quoted()));
        }
        if self.cells.is_none() && matches!(words[..], [count, _] | [count, "free", _] if is_digits(count)) {
            self.cells = claims::cells(&lower).map(|claim| (Claim { is_plain: false, ..claim }, quoted()));
        }
    }

    /// Takes in a number that JSON has under `key`.
    pub(super) fn set_cells(&mut self, key: &str, cells: Cells) {
        self.cells = Some(labelled(key, cells));
    }

    pub(super) fn game(&self) -> Result<Option<Variant>, Fault> {
        match &self.game {
            Some((claim, line)) if !claim.is_plain => Err(Fault::GameInDoubt(line.clone())),
            claimed => Ok(claimed.as_ref().map(|(claim, _)| claim.value)),
        }
    }

    /// The number of cells of a game that has `usual` ones, unless the titles only say how many are empty or filled.
    pub(super) fn cells(&self, sections: &Sections, usual: usize) -> Result<Option<usize>, Fault> {
        let counted = sections.counted_cells.map(|cells| labelled("Free cells", cells));
        let Some((Claim { value: Cells { count, are_called_free }, is_plain }, line)) = counted.or(self.cells.clone())
        else {
            return Ok(None);
        };
        let listed = sections.cells.as_deref().unwrap_or_default();
        let filled = listed.iter().flatten().count();
        let may_count_empty_ones =
            (are_called_free || !is_plain) && filled > 0 && filled.saturating_add(count) == usual;
        let may_count_filled_ones = !is_plain && filled > 0 && filled == count;
        let shows_all = |cells: usize| listed.len() == cells && filled < cells;
        if count == usual || shows_all(count) || (is_plain && !may_count_empty_ones) {
            Ok(Some(count))
        } else if (may_count_empty_ones || may_count_filled_ones) && (shows_all(usual) || filled > count) {
            Ok(None)
        } else {
            Err(Fault::CellsInDoubt(line))
        }
    }
}

fn labelled(label: &str, cells: Cells) -> (Claim<Cells>, String) {
    (Claim { value: cells, is_plain: true }, format!("{label}: {}", cells.count))
}

/// A remark does not put a title in doubt.
fn replace<T>(kept: &mut Option<(Claim<T>, String)>, new: Option<(Claim<T>, String)>, is_comment: bool) {
    if new.as_ref().is_some_and(|(claim, _)| claim.is_plain || (kept.is_none() && !is_comment)) {
        *kept = new;
    }
}
