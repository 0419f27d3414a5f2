//! Splits a batch into parts that can run on different machines.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::slots::Slot;

/// One of several consecutive parts of a batch, whose sizes differ by at most one deal. It is written as `3/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

/// Numbers or a text that name no [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 3/8")]
#[non_exhaustive]
pub struct NoSuchShard;

impl Shard {
    /// Part `number`, counted from 1, of `count` parts.
    pub fn new(number: u32, count: u32) -> Result<Shard, NoSuchShard> {
        if (1..=count).contains(&number) { Ok(Shard { number, count }) } else { Err(NoSuchShard) }
    }

    /// For a batch of `total` entries, a function that is given each span in turn and returns this shard's part of
    /// it, which may be empty.
    pub(super) fn cutter(self, total: u64) -> impl FnMut(&Range<Slot>) -> Range<Slot> {
        let entries_in = |parts: u32| Slot::from(total) * Slot::from(parts) / Slot::from(self.count);
        let share = entries_in(self.number - 1)..entries_in(self.number);
        let mut entries_before = 0;
        move |span| {
            let slot_at = |entry: Slot| (span.start + entry - entries_before).clamp(span.start, span.end);
            let part = slot_at(share.start)..slot_at(share.end);
            entries_before += span.end - span.start;
            part
        }
    }
}

impl FromStr for Shard {
    type Err = NoSuchShard;

    fn from_str(text: &str) -> Result<Shard, NoSuchShard> {
        let (number, count) = text.split_once('/').ok_or(NoSuchShard)?;
        Shard::new(number.parse().or(Err(NoSuchShard))?, count.parse().or(Err(NoSuchShard))?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_are_even_and_make_the_whole_in_order() {
        let spans = [50..61, 3..4, 10..35];
        let whole: Vec<Slot> = spans.iter().cloned().flatten().collect();
        for count in 1..=40 {
            let part = |number| spans.iter().flat_map(Shard { number, count }.cutter(whole.len() as u64)).collect();
            let parts: Vec<Vec<Slot>> = (1..=count).map(part).collect();
            assert_eq!(parts.concat(), whole);
            assert!(parts.iter().all(|part| part.len().abs_diff(parts[0].len()) <= 1));
        }
    }
}
