//! Picks, at run time, the best instructions that the processor has.

/// Runs `work` compiled with single instructions for counting and finding bits, where they exist.
///
/// Only code that is inlined into `work` gains, which is why the engine's inner functions are
/// `#[inline(always)]`. Both paths are the same source, and give the same results.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_bit_instructions<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the processor has each feature that the function is compiled for.
            #[allow(unsafe_code)]
            return unsafe { with_bit_instructions(work) };
        }
    }
    work()
}
