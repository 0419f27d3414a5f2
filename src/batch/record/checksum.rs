//! The CRC-32 that ends a header or a checkpoint. It covers the text of lines, without the space around them.

use serde::Serialize;

const FIELD: &str = r#","checksum":""#;

/// The checksum of the text so far. That of a block goes on from that of its header.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Checksum(u32);

impl Checksum {
    pub(super) fn after(self, line: &[u8]) -> Checksum {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(line.trim_ascii());
        Checksum(hasher.finalize())
    }

    /// The line of an object with a last field added, which is the checksum of all before that field.
    pub(super) fn seal(self, object: &impl Serialize) -> (Vec<u8>, Checksum) {
        let mut line = serde_json::to_vec(object).expect("these have only string keys");
        let _closing_brace = line.pop();
        let checksum = self.after(&line);
        line.extend(checksum.ending().bytes().chain([b'\n']));
        (line, checksum)
    }

    /// The checksum of a line that is as [`Checksum::seal`] made it.
    pub(super) fn verify(self, line: &[u8]) -> Option<Checksum> {
        let (text, ending) = line.split_at(line.len().checked_sub(self.ending().len())?);
        Some(self.after(text)).filter(|checksum| checksum.ending().as_bytes() == ending)
    }

    fn ending(self) -> String {
        format!("{FIELD}{:08x}\"}}", self.0)
    }
}
