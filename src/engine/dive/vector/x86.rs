//! The vector instructions that only some x86 processors have.
//!
//! All `unsafe` here rests on one argument. An instruction may be used only on a processor that has it. Each is used in
//! a method of [`Ssse3`], [`Avx2`] or [`Avx512`], and needs no more than the features that its type's `detect` asks
//! for. Only `detect` makes a value of that type, so `self` proves them. No instruction here touches memory.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use wide::u8x16;

use super::{ENTRIES, Stored, Vectors, Work};
use crate::engine::core::cpu::Cpu;

/// Defines a type whose values prove that the processor has some features.
macro_rules! proof_of_features {
    ($name:ident: $($feature:tt),*) => {
        #[derive(Clone, Copy, Debug)]
        pub(in crate::engine::dive) struct $name(());

        impl $name {
            pub(super) fn detect() -> Option<$name> {
                ($(is_x86_feature_detected!($feature))&&*).then_some($name(()))
            }

            pub(super) fn run(self, work: impl Work) {
                $(#[target_feature(enable = $feature)])*
                fn with_features(cpu: $name, work: impl Work) {
                    work.run(cpu);
                }

                // SAFETY: `self` proves each feature that the function is compiled for.
                unsafe { with_features(self, work) }
            }
        }
    };
}

proof_of_features!(Ssse3: "ssse3");
proof_of_features!(Avx2: "avx2");
proof_of_features!(Avx512: "avx512f", "avx512bw");

// Without this one instruction, dives are many times as slow.
impl Cpu for Ssse3 {
    #[inline(always)]
    fn pick(self, table: u8x16, indices: u8x16) -> u8x16 {
        // SAFETY: `self` proves the feature that the instruction needs.
        cast(unsafe { _mm_shuffle_epi8(cast(table), cast(indices)) })
    }
}

/// Defines loads and stores, and the methods that are given with their instructions.
macro_rules! instructions {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty = $body:expr;)*) => {
        #[inline(always)]
        fn raw_load(self, bytes: &Stored) -> Self::Raw {
            pod_read_unaligned(&bytes[..Self::LANES])
        }

        #[inline(always)]
        fn store(self, vector: Self::Raw, bytes: &mut Stored) {
            bytes[..Self::LANES].copy_from_slice(bytes_of(&vector));
        }

        $(
            #[inline(always)]
            fn $name(self, $($argument: $type),*) -> $output {
                // SAFETY: `self` proves the features that the instructions need.
                unsafe { $body }
            }
        )*
    };
}

impl Vectors for Avx2 {
    type Raw = __m256i;

    instructions! {
        fn raw_splat(byte: u8) -> __m256i = _mm256_set1_epi8(byte as i8);
        fn pick(table: &[u8; ENTRIES], indices: __m256i) -> __m256i =
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(*table)), indices);
        fn select(mask: __m256i, yes: __m256i, no: __m256i) -> __m256i = _mm256_blendv_epi8(no, yes, mask);
        fn halve_pairs(vector: __m256i) -> __m256i = _mm256_srli_epi16::<1>(vector);
        fn equals(left: __m256i, right: __m256i) -> __m256i = _mm256_cmpeq_epi8(left, right);
        fn exceeds(left: __m256i, right: __m256i) -> __m256i = _mm256_cmpgt_epi8(left, right);
        fn add(left: __m256i, right: __m256i) -> __m256i = _mm256_add_epi8(left, right);
        fn sub(left: __m256i, right: __m256i) -> __m256i = _mm256_sub_epi8(left, right);
        fn saturating_add(left: __m256i, right: __m256i) -> __m256i = _mm256_adds_epi8(left, right);
        fn min(left: __m256i, right: __m256i) -> __m256i = _mm256_min_epu8(left, right);
        fn max(left: __m256i, right: __m256i) -> __m256i = _mm256_max_epu8(left, right);
        fn bitand(left: __m256i, right: __m256i) -> __m256i = _mm256_and_si256(left, right);
        fn bitor(left: __m256i, right: __m256i) -> __m256i = _mm256_or_si256(left, right);
        fn bitxor(left: __m256i, right: __m256i) -> __m256i = _mm256_xor_si256(left, right);
    }
}

// These comparisons give a bit for each lane, which is widened to a byte. The compiler drops the way there and back.
impl Vectors for Avx512 {
    type Raw = __m512i;

    instructions! {
        fn raw_splat(byte: u8) -> __m512i = _mm512_set1_epi8(byte as i8);
        fn pick(table: &[u8; ENTRIES], indices: __m512i) -> __m512i =
            _mm512_shuffle_epi8(_mm512_broadcast_i32x4(cast(*table)), indices);
        fn select(mask: __m512i, yes: __m512i, no: __m512i) -> __m512i =
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(mask), no, yes);
        fn halve_pairs(vector: __m512i) -> __m512i = _mm512_srli_epi16::<1>(vector);
        fn equals(left: __m512i, right: __m512i) -> __m512i = _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(left, right));
        fn exceeds(left: __m512i, right: __m512i) -> __m512i = _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(left, right));
        fn add(left: __m512i, right: __m512i) -> __m512i = _mm512_add_epi8(left, right);
        fn sub(left: __m512i, right: __m512i) -> __m512i = _mm512_sub_epi8(left, right);
        fn saturating_add(left: __m512i, right: __m512i) -> __m512i = _mm512_adds_epi8(left, right);
        fn min(left: __m512i, right: __m512i) -> __m512i = _mm512_min_epu8(left, right);
        fn max(left: __m512i, right: __m512i) -> __m512i = _mm512_max_epu8(left, right);
        fn bitand(left: __m512i, right: __m512i) -> __m512i = _mm512_and_si512(left, right);
        fn bitor(left: __m512i, right: __m512i) -> __m512i = _mm512_or_si512(left, right);
        fn bitxor(left: __m512i, right: __m512i) -> __m512i = _mm512_xor_si512(left, right);
    }
}
