//! Vectors of 16 bytes, for any processor. Only picking from a table needs more than the portable instructions.

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use wide::{CmpGt, i8x16, u8x16, u16x8};

use super::{ENTRIES, Stored, Vectors};
use crate::engine::core::cpu::Cpu;

/// Defines instructions on two vectors by the methods of `wide`, which read the bytes as the type that is given.
macro_rules! by_methods {
    ($($name:ident = $method:expr, $bytes:ty;)*) => {$(
        #[inline(always)]
        fn $name(self, left: u8x16, right: u8x16) -> u8x16 {
            cast($method(cast::<_, $bytes>(left), cast::<_, $bytes>(right)))
        }
    )*};
}

impl<C: Cpu> Vectors for C {
    type Raw = u8x16;

    by_methods! {
        equals = u8x16::cmp_eq, u8x16;
        exceeds = CmpGt::cmp_gt, i8x16;
        add = std::ops::Add::add, u8x16;
        sub = std::ops::Sub::sub, u8x16;
        saturating_add = i8x16::saturating_add, i8x16;
        min = u8x16::min, u8x16;
        max = u8x16::max, u8x16;
        bitand = std::ops::BitAnd::bitand, u8x16;
        bitor = std::ops::BitOr::bitor, u8x16;
        bitxor = std::ops::BitXor::bitxor, u8x16;
    }

    #[inline(always)]
    fn raw_splat(self, byte: u8) -> u8x16 {
        u8x16::splat(byte)
    }

    #[inline(always)]
    fn raw_load(self, bytes: &Stored) -> u8x16 {
        pod_read_unaligned(&bytes[..Self::LANES])
    }

    #[inline(always)]
    fn store(self, vector: u8x16, bytes: &mut Stored) {
        bytes[..Self::LANES].copy_from_slice(bytes_of(&vector));
    }

    #[inline(always)]
    fn pick(self, table: &[u8; ENTRIES], indices: u8x16) -> u8x16 {
        Cpu::pick(self, u8x16::new(*table), indices)
    }

    #[inline(always)]
    fn select(self, mask: u8x16, yes: u8x16, no: u8x16) -> u8x16 {
        mask.blend(yes, no)
    }

    #[inline(always)]
    fn halve_pairs(self, vector: u8x16) -> u8x16 {
        cast(cast::<_, u16x8>(vector) >> 1_u32)
    }
}
