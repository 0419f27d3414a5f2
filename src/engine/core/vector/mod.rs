//! Vectors of bytes. Each byte is a *lane*. [`Bytes`] are as wide as the processor has them, and since every operation
//! treats each lane by itself, the width never shows in a result. [`Lanes`] are always sixteen.
//!
//! All `unsafe` here rests on one argument. An instruction may be used only on a processor that has it. Each is used
//! only by a function that holds a token, a [`Cpu`], whose type promises it. None touches memory.

#![allow(unsafe_code)]
#![cfg_attr(not(feature = "batch"), allow(dead_code, reason = "only dives use some of it"))]

mod lanes;

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use wide::{CmpGt, i8x16, i16x16, u8x16, u16x8};

pub(crate) use self::lanes::{LANES, Lanes, all};
use super::cpu::Cpu;

/// The lanes of the widest vector.
pub(crate) const MOST_LANES: usize = 64;
/// An index that picks zero from any table.
pub(crate) const NO_ENTRY: u8 = u8::MAX;
/// A vector in memory. Narrow vectors use its start.
pub(crate) type Stored = [u8; MOST_LANES];

/// One byte for each lane. `+` and `-` wrap around.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<C: Cpu> {
    cpu: C,
    raw: C::Vector,
}

/// Bytes that are each [`YES`] or [`NO`].
pub(crate) type Mask<C> = Bytes<C>;
pub(crate) const YES: u8 = u8::MAX;
pub(crate) const NO: u8 = 0;

/// Applies to some operands the instruction for the token's vectors: that for 16 lanes, for AVX2 or for AVX-512.
macro_rules! instruction {
    ($cpu:expr, [$($operand:ident),*] => $narrow:expr, $avx2:expr, $avx512:expr) => {{
        let cpu = $cpu;
        $(let $operand = $operand.raw(cpu);)*
        let raw = match Bytes::<C>::LANES {
            #[cfg(target_arch = "x86_64")]
            64 => {
                $(let $operand = cast($operand);)*
                // SAFETY: a token with such vectors proves AVX-512.
                cast(unsafe { $avx512 })
            }
            #[cfg(target_arch = "x86_64")]
            32 => {
                $(let $operand = cast($operand);)*
                // SAFETY: a token with such vectors proves AVX2.
                cast(unsafe { $avx2 })
            }
            _ => {
                $(let $operand = cast($operand);)*
                cast($narrow)
            }
        };
        Bytes { cpu, raw }
    }};
}

/// A vector, or one byte that stands for all lanes.
pub(crate) trait Operand<C: Cpu> {
    fn raw(self, cpu: C) -> C::Vector;
}

impl<C: Cpu> Operand<C> for Bytes<C> {
    #[inline(always)]
    fn raw(self, _: C) -> C::Vector {
        self.raw
    }
}

impl<C: Cpu> Operand<C> for u8 {
    #[inline(always)]
    fn raw(self, cpu: C) -> C::Vector {
        Bytes::splat(cpu, self).raw
    }
}

/// Defines methods on vectors by their three instructions. The first operand is `self`.
macro_rules! lanewise {
    ($($(#[$doc:meta])* fn $name:ident($this:ident $(, $other:ident)*) = $($instruction:expr),*;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name(self $(, $other: impl Operand<C>)*) -> Self {
            let $this = self;
            instruction!(self.cpu, [$this $(, $other)*] => $($instruction),*)
        }
    )*};
}

impl<C: Cpu> Bytes<C> {
    pub(crate) const LANES: usize = size_of::<C::Vector>();

    // AVX-512 has masks of one bit a lane, which are widened to bytes here. The compiler drops the way there and back.
    lanewise! {
        /// `yes` in the lanes where this mask is set, and `no` in the others.
        fn select(mask, yes, no) = u8x16::blend(mask, yes, no), _mm256_blendv_epi8(no, yes, mask),
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(mask), no, yes);
        fn equals(left, right) = u8x16::cmp_eq(left, right), _mm256_cmpeq_epi8(left, right),
            _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(left, right));
        /// Compares the bytes as signed numbers.
        fn exceeds(left, right) = <i8x16 as CmpGt>::cmp_gt(left, right), _mm256_cmpgt_epi8(left, right),
            _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(left, right));
        /// Adds the bytes as scores: they are signed, and sums stop at the ends of a byte's range.
        fn plus(left, right) =
            i8x16::saturating_add(left, right), _mm256_adds_epi8(left, right), _mm512_adds_epi8(left, right);
        /// Compares the bytes as unsigned numbers.
        fn min(left, right) = u8x16::min(left, right), _mm256_min_epu8(left, right), _mm512_min_epu8(left, right);
        /// Compares the bytes as unsigned numbers.
        fn max(left, right) = u8x16::max(left, right), _mm256_max_epu8(left, right), _mm512_max_epu8(left, right);
    }

    /// The same byte in every lane.
    #[inline(always)]
    pub(crate) fn splat(cpu: C, byte: u8) -> Self {
        instruction!(cpu, [] => u8x16::splat(byte), _mm256_set1_epi8(byte as i8), _mm512_set1_epi8(byte as i8))
    }

    #[inline(always)]
    pub(crate) fn load(cpu: C, bytes: &Stored) -> Self {
        Bytes { cpu, raw: pod_read_unaligned(&bytes[..Self::LANES]) }
    }

    #[inline(always)]
    pub(crate) fn store(self, bytes: &mut Stored) {
        bytes[..Self::LANES].copy_from_slice(bytes_of(&self.raw));
    }

    /// In each lane, the entry of `table` that the low four bits name, or zero if the high bit is set.
    #[inline(always)]
    pub(crate) fn pick_from(self, table: &[u8; LANES]) -> Self {
        let (indices, table) = (self, *table);
        instruction!(
            self.cpu,
            [indices] => shuffle(self.cpu, cast(table), indices),
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(table)), indices),
            _mm512_shuffle_epi8(_mm512_broadcast_i32x4(cast(table)), indices)
        )
    }

    #[inline(always)]
    pub(crate) fn shifted_down(self, places: u8) -> Self {
        // Processors shift only pairs of bytes, so the bits that cross over are cleared.
        let pairs = self;
        let shifted = instruction!(
            self.cpu,
            [pairs] => <u16x8 as std::ops::Shr<u8>>::shr(pairs, places),
            _mm256_srl_epi16(pairs, _mm_cvtsi32_si128(places.into())),
            _mm512_srl_epi16(pairs, _mm_cvtsi32_si128(places.into()))
        );
        shifted & (u8::MAX >> places)
    }

    /// As a mask, a bit for each lane where it holds.
    #[inline(always)]
    pub(crate) fn to_bits(self) -> u64 {
        let (narrow, _) = bytes_of(&self.raw).as_chunks::<LANES>();
        let mut bits = 0;
        for (number, &bytes) in narrow.iter().enumerate() {
            bits |= u64::from(u8x16::new(bytes).move_mask() as u16) << (number * LANES);
        }
        bits
    }

    /// Whether the byte equals that of any of the `others`.
    #[inline(always)]
    pub(crate) fn is_among(self, others: &[Self]) -> Mask<C> {
        let mut is_among = Bytes::splat(self.cpu, NO);
        for &other in others {
            is_among = is_among | self.equals(other);
        }
        is_among
    }

    /// One more in the lanes where `mask` is set.
    #[inline(always)]
    pub(crate) fn count(self, mask: Mask<C>) -> Self {
        // `YES` is minus one.
        self - mask
    }
}

/// Defines operators by their instructions for AVX2 and for AVX-512.
macro_rules! operators {
    ($($operator:ident::$name:ident = $avx2:ident, $avx512:ident;)*) => {$(
        impl<C: Cpu, O: Operand<C>> $operator<O> for Bytes<C> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, b: O) -> Self {
                let a = self;
                instruction!(self.cpu, [a, b] => <u8x16 as $operator>::$name(a, b), $avx2(a, b), $avx512(a, b))
            }
        }
    )*};
}

operators! {
    Add::add = _mm256_add_epi8, _mm512_add_epi8;
    Sub::sub = _mm256_sub_epi8, _mm512_sub_epi8;
    BitAnd::bitand = _mm256_and_si256, _mm512_and_si512;
    BitOr::bitor = _mm256_or_si256, _mm512_or_si512;
    BitXor::bitxor = _mm256_xor_si256, _mm512_xor_si512;
}

impl<C: Cpu> Not for Bytes<C> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ YES
    }
}

/// A number of which each mask gives one bit, the lowest first.
#[inline(always)]
pub(crate) fn bits<C: Cpu, const N: usize>(masks: [Mask<C>; N]) -> Bytes<C> {
    let mut number = Bytes::splat(masks[0].cpu, 0);
    for (place, &mask) in masks.iter().enumerate() {
        number = number | (mask & (1 << place));
    }
    number
}

/// [`Bytes::pick_from`] for sixteen lanes. An x86 processor without SSSE3 does it byte by byte, many times as slowly.
#[inline(always)]
fn shuffle<C: Cpu>(_: C, table: u8x16, indices: u8x16) -> u8x16 {
    match C::HAS_SSSE3 {
        // SAFETY: the token proves SSSE3.
        #[cfg(target_arch = "x86_64")]
        true => cast(unsafe { _mm_shuffle_epi8(cast(table), cast(indices)) }),
        _ => cast(table.swizzle(cast(indices & u8x16::splat(0x8f)))),
    }
}

/// Adds each of the `terms`, times `factor`, to its sum. Both steps wrap. Given plain loops for this, the
/// compiler takes the vectors apart.
#[inline(always)]
pub(crate) fn add_multiples<C: Cpu>(_: C, sums: i16x16, terms: i16x16, factor: i16) -> i16x16 {
    match Bytes::<C>::LANES {
        // SAFETY: a token with such vectors proves AVX2.
        #[cfg(target_arch = "x86_64")]
        32 | 64 => unsafe {
            cast(_mm256_add_epi16(cast(sums), _mm256_mullo_epi16(cast(terms), _mm256_set1_epi16(factor))))
        },
        _ => sums + terms * i16x16::splat(factor),
    }
}
