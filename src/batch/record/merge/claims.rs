//! Which records may be joined, and what the header of all of them may claim.

use crate::batch::contents::Contents;
use crate::batch::record::header::{must_be_equal_rules, rules_of_verdicts};
use crate::batch::record::index::Index;
use crate::batch::record::{Header, RecordError, RecordFault};
use crate::batch::slots::{Slots, are_of_one_numbering};

/// Fails with the first record whose results mean something else than those of the others. There must be a record.
pub(super) fn joint_header(records: &[Index]) -> Result<Header, RecordError> {
    let first = &records[0].header;
    let with_boards = records.iter().map(|record| &record.header).find(|header| header.boards.is_some());
    must_hold(records.iter(), |header| header.must_be_about(with_boards.unwrap_or(first)))?;

    // The rules that change no verdict may still differ. They must agree among the records with moves or lengths.
    let with_lengths = || records.iter().filter(|record| record.has_lengths);
    let rules = match with_lengths().next() {
        Some(record) => record.header.rules,
        None if records.iter().all(|record| record.header.rules == first.rules) => first.rules,
        None => rules_of_verdicts(first.rules),
    };
    must_hold(with_lengths(), |header| must_be_equal_rules(header.rules, rules))?;

    let contents = records.iter().map(|record| record.contents).fold(first.contents, Contents::shared_with);
    let boards = with_boards.and_then(|header| header.boards.clone());
    let shard = first.shard.clone().filter(|_| records.len() == 1);
    Ok(Header::new(rules, wanted_deals(records), boards, shard, contents))
}

fn must_hold<'a>(
    mut records: impl Iterator<Item = &'a Index>,
    check: impl Fn(&Header) -> Result<(), RecordFault>,
) -> Result<(), RecordError> {
    records.try_for_each(|record| check(&record.header).map_err(|fault| fault.of(&record.path)))
}

/// Runs of one range each are taken for the parts of a longer range, unless they only repeat a part of a list.
fn wanted_deals(records: &[Index]) -> Slots {
    let is_one_range = |deals: &&Slots| deals.span_count() == 1 && deals.count() > 1;
    let (ranges, lists): (Vec<_>, Vec<_>) = records.iter().map(|record| &record.header.deals).partition(is_one_range);
    let mut wanted: Slots = lists.into_iter().flat_map(Slots::spans).collect();
    let parts: Slots =
        ranges.into_iter().filter(|range| !range.without(&wanted).is_empty()).flat_map(Slots::spans).collect();
    let between = parts.spans().zip(parts.spans().skip(1)).map(|(before, after)| before.end..after.start);
    wanted.extend(between.filter(|hole| are_of_one_numbering(hole.start - 1, hole.end)));
    wanted.extend(parts.spans());
    wanted
}
