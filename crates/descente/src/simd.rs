//! Using the widest vector instructions of the processor at hand.

/// Runs a block with the widest vector instructions of this processor. What it calls must be
/// `#[inline(always)]` to benefit.
macro_rules! vectorised {
    ($work:expr) => {
        $crate::simd::dispatch(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use vectorised;

/// Taken as `FnOnce`, the closure is inlined whole into each processor's version.
#[inline(always)]
pub(crate) fn dispatch<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
