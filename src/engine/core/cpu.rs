//! Picks, at run time, the best instructions that the processor has.

use wide::{i16x16, u8x16};

/// What the processor can do. Work that is given it through [`dispatch`] is compiled once for each.
pub(crate) trait Cpu: Copy {
    /// For each index, the entry of `table` that its low four bits name, or zero if its high bit is set.
    fn pick(self, table: u8x16, indices: u8x16) -> u8x16;

    /// Adds each of the `terms`, times `factor`, to its sum. Both steps wrap.
    #[inline(always)]
    fn add_multiples(self, sums: i16x16, terms: i16x16, factor: i16) -> i16x16 {
        sums + terms * i16x16::splat(factor)
    }
}

/// Any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn pick(self, table: u8x16, indices: u8x16) -> u8x16 {
        bytemuck::cast(table.swizzle(bytemuck::cast(indices & u8x16::splat(0x8f))))
    }
}

/// Something to do on any [`Cpu`], with the same result on each.
///
/// Only code that is inlined into `run` gains, which is why the engine's inner functions are `#[inline(always)]`.
pub(crate) trait Work {
    type Output;

    fn run(self, cpu: impl Cpu) -> Self::Output;
}

/// Does `work` with vector shuffles and single instructions for counting and finding bits, where they exist.
#[inline(always)]
pub(crate) fn dispatch<W: Work>(work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = x86::Avx2::detect() {
        return cpu.run(work);
    }
    work.run(Portable)
}

/// Like [`dispatch`], for work that needs no shuffle.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    struct Plain<F>(F);

    impl<R, F: FnOnce() -> R> Work for Plain<F> {
        type Output = R;

        #[inline(always)]
        fn run(self, _: impl Cpu) -> R {
            self.0()
        }
    }

    dispatch(Plain(work))
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::{_mm_shuffle_epi8, _mm256_add_epi16, _mm256_mullo_epi16, _mm256_set1_epi16};

    use bytemuck::cast;
    use wide::{i16x16, u8x16};

    use super::{Cpu, Work};

    /// Only [`Avx2::detect`] makes one, so it proves that the processor has what that asks for.
    #[derive(Clone, Copy)]
    pub(crate) struct Avx2(());

    impl Avx2 {
        #[inline(always)]
        pub(crate) fn detect() -> Option<Avx2> {
            let has_all = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt");
            has_all.then_some(Avx2(()))
        }

        #[inline(always)]
        pub(crate) fn run<W: Work>(self, work: W) -> W::Output {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_features<W: Work>(cpu: Avx2, work: W) -> W::Output {
                work.run(cpu)
            }

            // SAFETY: `self` proves that the processor has each feature that the function is compiled for.
            unsafe { with_features(self, work) }
        }
    }

    impl Cpu for Avx2 {
        #[inline(always)]
        fn pick(self, table: u8x16, indices: u8x16) -> u8x16 {
            // SAFETY: `self` proves AVX2, which includes this instruction of SSSE3.
            cast(unsafe { _mm_shuffle_epi8(cast(table), cast(indices)) })
        }

        #[inline(always)]
        fn add_multiples(self, sums: i16x16, terms: i16x16, factor: i16) -> i16x16 {
            // SAFETY: `self` proves AVX2.
            cast(unsafe { _mm256_add_epi16(cast(sums), _mm256_mullo_epi16(cast(terms), _mm256_set1_epi16(factor))) })
        }
    }
}
