//! The first line of a record.

use std::fmt::Display;

use serde::{Deserialize, Serialize, Serializer};

use super::checksum::Checksum;
use super::{FORMAT, RecordFault};
use crate::batch::contents::Contents;
use crate::batch::slots::Slots;
use crate::game::Rules;
use crate::text::StatedRules;

pub(super) const SIGNATURE: &str = "freecell-batch";

/// What a batch was asked to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "record-header"))]
pub(crate) struct Header {
    format: u32,
    record: String,
    #[serde(serialize_with = "write_rules", deserialize_with = "read_rules")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::report::RulesReport"))]
    pub(super) rules: Rules,
    /// Those of all shards together.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub(super) deals: Slots,
    /// Tells one list of boards from another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) boards: Option<String>,
    pub(super) shard: Option<String>,
    /// The flags that change what is recorded.
    #[serde(rename = "options")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub(super) contents: Contents,
    /// The CRC-32 of this line up to this field. If it is there, every checkpoint must have one too.
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

/// A header, as it is found in a file.
pub(super) struct Opening {
    pub(super) header: Header,
    /// What the checksums of the blocks go on from.
    pub(super) checksum: Checksum,
    /// Whether a block without a checksum is damaged.
    pub(super) is_sealed: bool,
}

impl Header {
    pub(super) fn new(
        rules: Rules,
        deals: Slots,
        boards: Option<String>,
        shard: Option<String>,
        contents: Contents,
    ) -> Header {
        Header { format: FORMAT, record: SIGNATURE.into(), rules, deals, boards, shard, contents, checksum: None }
    }

    pub(super) fn line(&self) -> (Vec<u8>, Checksum) {
        Checksum::default().seal(self)
    }

    pub(super) fn parse(line: &[u8]) -> Result<Opening, RecordFault> {
        /// The fields that every format has.
        #[derive(Deserialize)]
        struct Signature {
            format: u64,
            record: String,
        }
        let signature = serde_json::from_slice(line).ok().filter(|found: &Signature| found.record == SIGNATURE);
        let mut header: Header = match signature {
            None => return Err(RecordFault::NotARecord),
            Some(Signature { format, .. }) if format > FORMAT.into() => return Err(RecordFault::LaterFormat(format)),
            Some(_) => serde_json::from_slice(line).map_err(|_| RecordFault::DamagedHeader)?,
        };
        let is_sealed = header.checksum.take().is_some();
        let checksum = if is_sealed { Checksum::default().verify(line) } else { Some(header.line().1) };
        Ok(Opening { header, checksum: checksum.ok_or(RecordFault::DamagedHeader)?, is_sealed })
    }

    /// Fails unless the verdicts of both are about the same games.
    pub(super) fn must_be_about(&self, ours: &Header) -> Result<(), RecordFault> {
        must_be_equal_rules(rules_of_verdicts(self.rules), rules_of_verdicts(ours.rules))?;
        match (&self.boards, &ours.boards) {
            (Some(its), Some(ours)) => {
                must_equal("boards", format!("fingerprint {its}"), format!("fingerprint {ours}"))
            }
            _ => Ok(()),
        }
    }

    /// Fails unless both describe one run.
    pub(super) fn must_be(&self, ours: &Header) -> Result<(), RecordFault> {
        must_be_equal_rules(self.rules, ours.rules)?;
        self.must_be_about(ours)?;
        if self.deals != ours.deals {
            return Err(difference("deals", format!("{:.5}", self.deals), format!("{:.5}", ours.deals)));
        }
        let shard = |header: &Header| header.shard.clone().unwrap_or("all".into());
        must_equal("shards", shard(self), shard(ours))?;
        let flags = |header: &Header| match Vec::from(header.contents) {
            flags if flags.is_empty() => "none".into(),
            flags => flags.join(" "),
        };
        must_equal("options", flags(self), flags(ours))
    }
}

/// The rules without those that change no verdict. The program matters only if taking a card back can win a game there.
pub(super) fn rules_of_verdicts(rules: Rules) -> Rules {
    let program = if rules.can_gain_by_taking_back() { rules.program() } else { Default::default() };
    rules.with_program(program).with_count(Default::default())
}

/// Fails with the first rule that differs.
pub(super) fn must_be_equal_rules(its: Rules, ours: Rules) -> Result<(), RecordFault> {
    let [its, ours] = [its, ours].map(rules_by_name);
    // Only a short deck states its ranks, so each side may have a name that the other lacks.
    let mut names = [&ours, &its].into_iter().filter_map(serde_json::Value::as_object).flat_map(|rules| rules.keys());
    names.try_for_each(|name| must_equal("rules", format!("{name} {}", its[name]), format!("{name} {}", ours[name])))
}

fn must_equal(what: &str, its: String, ours: String) -> Result<(), RecordFault> {
    if its == ours { Ok(()) } else { Err(difference(what, its, ours)) }
}

fn difference(what: &str, its: impl Display, ours: impl Display) -> RecordFault {
    RecordFault::Differs(format!("{what}: {its}, not {ours}"))
}

fn rules_by_name(rules: Rules) -> serde_json::Value {
    serde_json::json!(rules)
}

/// Going through a JSON value puts the rules in the order of the alphabet, which the checksum covers.
fn write_rules<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    rules_by_name(*rules).serialize(serializer)
}

fn read_rules<'de, D: serde::Deserializer<'de>>(json: D) -> Result<Rules, D::Error> {
    let stated = StatedRules::deserialize(json)?;
    let rules = stated.rules().and_then(|rules| rules.with_top_rank(stated.ranks.unwrap_or(rules.top_rank())));
    rules.map_err(serde::de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_deck_reads_back_and_is_told_from_a_whole_one() {
        let short = Rules::FREECELL.with_top_rank(5).unwrap();
        let (line, _) = Header::new(short, Slots::default(), None, None, Contents::default()).line();
        assert_eq!(Header::parse(line.trim_ascii()).unwrap().header.rules, short);
        assert!(must_be_equal_rules(short, Rules::FREECELL).is_err());
        assert!(must_be_equal_rules(Rules::FREECELL, short).is_err());
    }
}
