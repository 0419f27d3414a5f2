//! A vector of sixteen bytes that are worked on at once. Each byte is a *lane*, and stands for one column or card.
//!
//! The same type serves for small numbers, card indices, signed scores and masks. A *mask* has 0xff in the lanes where
//! something holds, and 0 in the others. The comment of each method says which of these it takes its lanes to be.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use bytemuck::cast;
use wide::{CmpLt, i8x16, i16x8, u8x16, u16x8};

use crate::engine::core::cpu::Cpu;
use crate::engine::core::planes::{Cards, SLOTS};

pub(super) const LANES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Lanes(u8x16);

/// Passes an operator on to the bytes. Sums and differences wrap.
macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: Lanes) -> Lanes {
                Lanes(self.0.$method(other.0))
            }
        }
    )*};
}
operators!(Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn not(self) -> Lanes {
        self ^ all(0xff)
    }
}

/// The same value in every lane.
#[inline(always)]
pub(super) fn all(value: usize) -> Lanes {
    Lanes(u8x16::splat(value as u8))
}

/// A number of which each mask gives one bit, the lowest first.
#[inline(always)]
pub(super) fn bits<const N: usize>(masks: [Lanes; N]) -> Lanes {
    let mut number = all(0);
    for (place, mask) in masks.into_iter().enumerate() {
        number = number | (mask & all(1 << place));
    }
    number
}

impl Lanes {
    #[inline(always)]
    pub(super) fn new(bytes: [u8; LANES]) -> Lanes {
        Lanes(u8x16::new(bytes))
    }

    /// Each lane's own number.
    #[inline(always)]
    pub(super) fn numbers() -> Lanes {
        Lanes::new([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    /// The bytes of two words, the least significant first.
    #[inline(always)]
    pub(super) fn of_words(low: u64, high: u64) -> Lanes {
        Lanes(cast([low.to_le(), high.to_le()]))
    }

    #[inline(always)]
    pub(super) fn bytes(self) -> [u8; LANES] {
        self.0.to_array()
    }

    #[inline(always)]
    pub(super) fn equals(self, other: Lanes) -> Lanes {
        Lanes(self.0.cmp_eq(other.0))
    }

    /// The mask of the lanes below `limit`, for values up to 127.
    #[inline(always)]
    pub(super) fn below(self, limit: usize) -> Lanes {
        Lanes(cast(self.signed().cmp_lt(all(limit.min(127)).signed())))
    }

    #[inline(always)]
    pub(super) fn min(self, other: Lanes) -> Lanes {
        Lanes(self.0.min(other.0))
    }

    #[inline(always)]
    pub(super) fn at_most(self, most: usize) -> Lanes {
        self.min(all(most))
    }

    /// The difference, or zero where `other` is larger.
    #[inline(always)]
    pub(super) fn excess_over(self, other: Lanes) -> Lanes {
        Lanes(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    pub(super) fn shifted_down(self, places: u32) -> Lanes {
        // Processors shift pairs of bytes, so the bits that cross over are cleared.
        Lanes(cast(cast::<_, u16x8>(self.0) >> places)) & all(0xff >> places)
    }

    /// As a mask, takes `yes` where it holds and `no` elsewhere.
    #[inline(always)]
    pub(super) fn choose(self, yes: Lanes, no: Lanes) -> Lanes {
        Lanes(self.0.blend(yes.0, no.0))
    }

    /// As a mask, a bit for each lane where it holds.
    #[inline(always)]
    pub(super) fn to_bits(self) -> u64 {
        u64::from(self.0.move_mask() as u16)
    }

    /// As indices, these where `mask` holds. The others pick zero from any table.
    #[inline(always)]
    pub(super) fn only(self, mask: Lanes) -> Lanes {
        self | !mask
    }

    /// As a table, the entries that `indices` name.
    #[inline(always)]
    pub(super) fn pick(self, cpu: impl Cpu, indices: Lanes) -> Lanes {
        Lanes(cpu.pick(self.0, indices.0))
    }

    /// As indices up to 63, the entries of `table` that they name.
    #[inline(always)]
    pub(super) fn look_up(self, cpu: impl Cpu, table: &[u8; SLOTS]) -> Lanes {
        let mut entries = all(0);
        for (number, &quarter) in table.as_chunks().0.iter().enumerate() {
            // The sum has its high bit set for the indices of any other quarter.
            let within = Lanes((self ^ all(number * LANES)).0.saturating_add(all(0x70).0));
            entries = entries | Lanes::new(quarter).pick(cpu, within);
        }
        entries
    }

    /// As card indices, the mask of those in `set`.
    #[inline(always)]
    pub(super) fn among(self, cpu: impl Cpu, set: Cards) -> Lanes {
        const BIT_OF_EACH_BYTE: u64 = 0x8040_2010_0804_0201;
        let bit = Lanes::of_words(BIT_OF_EACH_BYTE, BIT_OF_EACH_BYTE).pick(cpu, self);
        let byte_of_set = Lanes::of_words(set, 0).pick(cpu, self.shifted_down(3));
        (byte_of_set & bit).equals(bit)
    }

    /// As scores, which are signed, the sums. They stop at the ends of a byte's range.
    #[inline(always)]
    pub(super) fn plus(self, other: Lanes) -> Lanes {
        Lanes(cast(self.signed().saturating_add(other.signed())))
    }

    /// As scores, the sum of all lanes.
    #[inline(always)]
    pub(super) fn total(self) -> i32 {
        let pairs: i16x8 = cast(self.0);
        // Signed shifts widen each byte to 16 bits, so that the sum cannot overflow.
        let high_bytes = pairs >> 8_u32;
        let low_bytes = (pairs << 8_u32) >> 8_u32;
        (high_bytes + low_bytes).reduce_add().into()
    }

    #[inline(always)]
    fn signed(self) -> i8x16 {
        cast(self.0)
    }
}
