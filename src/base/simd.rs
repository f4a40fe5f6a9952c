//! Picks the instruction set at run time. Kernels are written once, on portable vectors.

use fearless_simd::Level;

/// Compiles an expression for each instruction set and runs the best that the machine has. The
/// functions that it calls take part only if they are `#[inline(always)]`.
macro_rules! vectorized {
    ($simd:pat => $work:expr) => {
        fearless_simd::dispatch!($crate::base::simd::level(), $simd => $work)
    };
}
pub(crate) use vectorized;

#[inline]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

pub fn name() -> String {
    let level = format!("{:?}", level());
    level.split('(').next().unwrap_or_default().to_uppercase().replace('_', ".")
}

#[cfg(test)]
thread_local! {
    static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Runs `test` once for each instruction set that this machine supports.
#[cfg(test)]
pub fn on_every_level(mut test: impl FnMut()) {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let vector = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let vector = [Some(best)];
    for level in vector.into_iter().flatten() {
        FORCED.set(Some(level));
        test();
    }
    FORCED.set(None);
}
