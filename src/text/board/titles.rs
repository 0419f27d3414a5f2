//! The rules that the titles of a board [claim](crate::text::claims) or [label](crate::text::labels), weighed against its
//! cards.

use super::fault::Fault;
use super::sections::Sections;
use crate::game::Variant;
use crate::text::claims::{self, Cells, Claim};
use crate::text::rules::StatedRules;
use crate::text::vocabulary::is_digits;
use crate::text::{excerpt, labels};

/// These say that a column does not start with its buried card.
const UPSIDE_DOWN: [&str; 4] = ["top card first", "top cards first", "exposed card first", "playable card first"];

/// The claims of each kind, each with enough of its line to quote it.
#[derive(Default)]
pub(super) struct Titles {
    games: Vec<(Claim<Variant>, String)>,
    cells: Vec<(Claim<Cells>, String)>,
    single_rules: StatedRules,
    /// The first line that names an unknown rule, or gives another value to one of the single rules.
    fault: Option<Fault>,
    pub(super) says_upside_down: bool,
}

impl Titles {
    /// Takes in a line. A comment may be a heading in Markdown, so it counts too, but only where it is plain.
    pub(super) fn read(&mut self, line: &str, is_comment: bool) {
        let lower = line.to_lowercase();
        let quoted = || excerpt(line.trim());
        self.games.extend(claims::game(&lower).filter(|it| it.is_plain || !is_comment).map(|it| (it, quoted())));
        self.cells.extend(claims::cells(&lower).filter(|it| it.is_plain || !is_comment).map(|it| (it, quoted())));
        self.says_upside_down |= UPSIDE_DOWN.iter().any(|phrase| lower.contains(phrase));

        let (stated, unknown) = labels::read(&lower);
        if let Some(option) = unknown.filter(|_| !is_comment) {
            self.fault.get_or_insert(Fault::UnknownRule { line: quoted(), option });
        } else if stated.or(self.single_rules) != self.single_rules.or(stated) {
            self.fault.get_or_insert(Fault::Contradiction(quoted()));
        }
        self.single_rules = self.single_rules.or(stated);
    }

    /// Results, links and signatures stand below the cards. So a line there counts only if it starts with the label of a
    /// rule, and a count of cells that stands by itself is in doubt.
    pub(super) fn read_below_cards(&mut self, line: &str, is_comment: bool) {
        let lower = line.to_lowercase();
        if labels::starts(&lower) {
            self.read(line, is_comment);
        } else if !is_comment
            && matches!(claims::words(&lower)[..], [count, _] | [count, "free", _] if is_digits(count))
        {
            let claim = claims::cells(&lower).map(|claim| Claim { is_plain: false, ..claim });
            self.cells.extend(claim.map(|claim| (claim, excerpt(line.trim()))));
        }
    }

    /// Takes in a number that JSON has under `key`. It outranks any title.
    pub(super) fn set_cells(&mut self, key: &str, cells: Cells) {
        self.cells = vec![(Claim { value: cells, is_plain: true }, format!("{key}: {}", cells.count))];
    }

    /// The rules apart from the cells, over those that JSON or a title of our own has `stated`.
    pub(super) fn rules(&self, stated: Option<StatedRules>) -> Result<Option<StatedRules>, Fault> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let mut all = stated.unwrap_or_default().with_more(self.single_rules);
        if all.game.is_none() {
            all.game = match agreed(&self.games, |one, other| one == other)? {
                Some((claim, line)) if !claim.is_plain => return Err(Fault::GameInDoubt(line.clone())),
                claimed => claimed.map(|(claim, _)| claim.value),
            };
        }
        Ok(Some(all).filter(|&all| stated.is_some() || all != StatedRules::default()))
    }

    /// The number of cells of a game that has `usual` ones, unless the titles only say how many are empty or filled.
    pub(super) fn cells(&self, sections: &Sections, usual: usize) -> Result<Option<usize>, Fault> {
        let listed = sections.cells.as_deref().unwrap_or_default();
        let filled = listed.iter().flatten().count();
        // A zero may also be the mark for no card.
        let counted = sections.counted_cells.iter().map(|&cells| {
            let label = if cells.are_called_free { "Free cells" } else { "Cells" };
            (Claim { value: cells, is_plain: cells.count > 0 }, format!("{label}: {}", cells.count))
        });
        let claimed: Vec<_> = self.cells.iter().cloned().chain(counted).collect();
        let agrees = |all: Cells, later: Cells| {
            later.count == all.count || (later.are_called_free && later.count.saturating_add(filled) == all.count)
        };
        let Some(&(Claim { value: Cells { count, are_called_free }, is_plain }, ref line)) = agreed(&claimed, agrees)?
        else {
            return Ok(None);
        };
        let may_count_empty_ones =
            (are_called_free || !is_plain) && filled > 0 && filled.saturating_add(count) == usual;
        let may_count_filled_ones = !is_plain && filled > 0 && filled == count;
        let shows_all = |cells: usize| listed.len() == cells && filled < cells;
        if count == usual || shows_all(count) || (is_plain && !may_count_empty_ones) {
            Ok(Some(count))
        } else if (may_count_empty_ones || may_count_filled_ones) && (shows_all(usual) || filled > count) {
            Ok(None)
        } else {
            Err(Fault::CellsInDoubt(line.clone()))
        }
    }
}

/// The first plain claim, if each later one `agrees` with it. A remark does not put it in doubt, and counts only in its
/// absence.
fn agreed<T: Copy>(
    claims: &[(Claim<T>, String)],
    agrees: impl Fn(T, T) -> bool,
) -> Result<Option<&(Claim<T>, String)>, Fault> {
    let mut plain = claims.iter().filter(|(claim, _)| claim.is_plain);
    let Some(first) = plain.next() else { return Ok(claims.first()) };
    let other = plain.find(|(later, _)| !agrees(first.0.value, later.value));
    other.map_or(Ok(Some(first)), |(_, line)| Err(Fault::Contradiction(line.clone())))
}
