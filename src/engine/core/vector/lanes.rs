//! Vectors of sixteen bytes, in which a lane stands for one column or card of a position.
//!
//! The same type serves for small numbers, card indices, signed scores and masks. The comment of each method says which
//! of these it takes its lanes to be.

use bytemuck::cast;
use wide::{i16x8, u8x16};

use super::{Bytes, shuffle};
use crate::engine::core::cpu::{Cpu, Portable};
use crate::engine::core::planes::{Cards, SLOTS};

/// The lanes of the narrowest vector, and so the entries of a table that one instruction can pick from.
pub(crate) const LANES: usize = 16;

/// Every processor has these. Only picking from a table needs a token to be fast.
pub(crate) type Lanes = Bytes<Portable>;

/// The same value in every lane.
#[inline(always)]
pub(crate) fn all(value: usize) -> Lanes {
    Lanes::splat(Portable, value as u8)
}

impl Lanes {
    #[inline(always)]
    pub(crate) fn new(bytes: impl Into<u8x16>) -> Lanes {
        Lanes { cpu: Portable, raw: bytes.into() }
    }

    /// Each lane's own number.
    #[inline(always)]
    pub(crate) fn numbers() -> Lanes {
        Lanes::new([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    /// The bytes of two words, the least significant first.
    #[inline(always)]
    pub(crate) fn of_words(low: u64, high: u64) -> Lanes {
        Lanes::new(cast::<_, u8x16>([low.to_le(), high.to_le()]))
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> [u8; LANES] {
        self.raw.to_array()
    }

    /// The mask of the lanes below `limit`, for values up to 127.
    #[inline(always)]
    pub(crate) fn below(self, limit: usize) -> Lanes {
        all(limit.min(127)).exceeds(self)
    }

    /// As indices, these where `mask` holds. The others pick zero from any table.
    #[inline(always)]
    pub(crate) fn only(self, mask: Lanes) -> Lanes {
        self | !mask
    }

    /// As a table, the entries that `indices` name.
    #[inline(always)]
    pub(crate) fn pick(self, cpu: impl Cpu, indices: Lanes) -> Lanes {
        Lanes::new(shuffle(cpu, self.raw, indices.raw))
    }

    /// As indices, the entry that one lane picks, if any.
    pub(crate) fn entry(self, lane: usize) -> Option<usize> {
        let index = self.bytes()[lane];
        (index as i8 >= 0).then_some(usize::from(index) % LANES)
    }

    /// As indices up to 63, the entries of `table` that they name.
    #[inline(always)]
    pub(crate) fn look_up(self, cpu: impl Cpu, table: &[u8; SLOTS]) -> Lanes {
        let mut entries = all(0);
        for (number, &quarter) in table.as_chunks::<LANES>().0.iter().enumerate() {
            // The sum has its high bit set for the indices of any other quarter.
            let within = Lanes::new((self ^ all(number * LANES)).raw.saturating_add(all(0x70).raw));
            entries = entries | Lanes::new(quarter).pick(cpu, within);
        }
        entries
    }

    /// As card indices, the mask of those in `set`.
    #[inline(always)]
    pub(crate) fn among(self, cpu: impl Cpu, set: Cards) -> Lanes {
        const BIT_OF_EACH_BYTE: u64 = 0x8040_2010_0804_0201;
        let bit = Lanes::of_words(BIT_OF_EACH_BYTE, BIT_OF_EACH_BYTE).pick(cpu, self);
        let byte_of_set = Lanes::of_words(set, 0).pick(cpu, self.shifted_down(3));
        (byte_of_set & bit).equals(bit)
    }

    /// As scores, the sum of all lanes.
    #[inline(always)]
    pub(crate) fn total(self) -> i32 {
        let pairs: i16x8 = cast(self.raw);
        // Signed shifts widen each byte to 16 bits, so that the sum cannot overflow.
        let high_bytes = pairs >> 8_u32;
        let low_bytes = (pairs << 8_u32) >> 8_u32;
        (high_bytes + low_bytes).reduce_add().into()
    }
}
