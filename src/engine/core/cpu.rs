//! Picks, at run time, the best instructions that the processor has. No result depends on the choice.
//!
//! Work is compiled once for each kind of processor, and only code that is inlined into it gains. That is why the
//! engine's inner functions and closures are `#[inline(always)]`.

#![allow(unsafe_code)]

use wide::u8x16;

/// A token for what the processor can do.
///
/// # Safety
///
/// A value may exist only on a processor that has SSSE3 if `HAS_SSSE3`, AVX2 if the `Vector` has 32 bytes or more, and
/// AVX-512 F and BW if it has 64.
pub(crate) unsafe trait Cpu: Copy {
    const HAS_SSSE3: bool;
    /// Its widest vector.
    type Vector: bytemuck::Pod;
}

/// Any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

// SAFETY: it promises nothing.
unsafe impl Cpu for Portable {
    const HAS_SSSE3: bool = false;
    type Vector = u8x16;
}

/// Defines tokens for x86, each with its vector and the features that it proves.
macro_rules! tokens {
    ($($name:ident, $vector:ty: $($feature:tt),*;)*) => {$(
        #[cfg(target_arch = "x86_64")]
        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        // SAFETY: the field is private, so only `detect` makes a value.
        #[cfg(target_arch = "x86_64")]
        unsafe impl Cpu for $name {
            const HAS_SSSE3: bool = true;
            type Vector = $vector;
        }

        #[cfg(target_arch = "x86_64")]
        #[cfg_attr(not(feature = "batch"), allow(dead_code, reason = "only dives use AVX-512"))]
        impl $name {
            #[inline(always)]
            pub(crate) fn detect() -> Option<$name> {
                #[cfg(test)]
                if size_of::<$vector>() > WIDEST_ALLOWED.get() {
                    return None;
                }
                ($(is_x86_feature_detected!($feature))&&*).then_some($name(()))
            }

            /// Does `work`, compiled for these features.
            #[inline(always)]
            pub(crate) fn enable<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }

                // SAFETY: `self` proves each feature that the function is compiled for.
                unsafe { with_features(work) }
            }
        }
    )*};
}

tokens! {
    Ssse3, u8x16: "ssse3";
    // The others count and find bits in one instruction, which is what the searches on sets of cards gain from.
    Avx2, std::arch::x86_64::__m256i: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt";
    Avx512, std::arch::x86_64::__m512i: "avx512f", "avx512bw";
}

/// `dispatch!([Avx2, Ssse3], |cpu| work)` does the work with the first of those tokens that the processor gives, or else
/// with [`Portable`]. Each token is another copy of the work in the program, so list only those that it gains from.
macro_rules! dispatch {
    ([$($token:ident),*], |$cpu:ident| $work:expr) => {{
        #[allow(unused_labels, reason = "only x86 has tokens")]
        'done: {
            $(
                #[cfg(target_arch = "x86_64")]
                if let Some($cpu) = $crate::engine::core::cpu::$token::detect() {
                    break 'done $cpu.enable(#[inline(always)] move || $work);
                }
            )*
            let $cpu = $crate::engine::core::cpu::Portable;
            $work
        }
    }};
}
pub(crate) use dispatch;

/// Does work that uses no vectors, with single instructions for counting and finding bits where they exist.
macro_rules! accelerated {
    ($work:expr) => {
        $crate::engine::core::cpu::with_bit_instructions(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use accelerated;

/// What [`accelerated`] calls. It gains nothing unless the `work` is inlined.
#[inline(always)]
pub(crate) fn with_bit_instructions<R>(work: impl FnOnce() -> R) -> R {
    dispatch!([Avx2], |_cpu| work())
}

#[cfg(test)]
thread_local!(static WIDEST_ALLOWED: std::cell::Cell<usize> = const { std::cell::Cell::new(usize::MAX) });

/// Gives the result of `work`, and asserts that it is the same with each token that this processor gives.
#[cfg(test)]
pub(crate) fn with_each_cpu<T: PartialEq + std::fmt::Debug>(mut work: impl FnMut() -> T) -> T {
    WIDEST_ALLOWED.set(0);
    let portable = work();
    for lanes in [16, 32, 64] {
        WIDEST_ALLOWED.set(lanes);
        assert_eq!(work(), portable, "with up to {lanes} lanes");
    }
    portable
}
