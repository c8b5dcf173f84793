//! The instruction set of the vector kernels, chosen at run time.

use crate::message::say;

/// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

/// Proof that it also has AVX-512 with BW, DQ, VL, VBMI, VBMI2 and VPOPCNTDQ.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(());

/// Proof that the processor has NEON.
#[cfg(target_arch = "aarch64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon(());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vectors {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

#[cfg(target_arch = "x86_64")]
fn detected() -> [Option<Vectors>; 2] {
    let has_avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    let has_avx512 = has_avx2
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq");
    [
        has_avx2.then_some(Vectors::Avx2(Avx2(()))),
        has_avx512.then_some(Vectors::Avx512(Avx512(()))),
    ]
}

#[cfg(target_arch = "aarch64")]
fn detected() -> [Option<Vectors>; 1] {
    [std::arch::is_aarch64_feature_detected!("neon").then_some(Vectors::Neon(Neon(())))]
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn detected() -> [Option<Vectors>; 0] {
    []
}

impl Vectors {
    /// Those that the processor has, the quickest last.
    pub(crate) fn all() -> impl Iterator<Item = Vectors> {
        std::iter::once(Vectors::Portable).chain(detected().into_iter().flatten())
    }

    pub(crate) fn best() -> Vectors {
        Vectors::all().last().unwrap_or(Vectors::Portable)
    }

    pub(crate) fn name(self) -> String {
        match self {
            Vectors::Portable => say!("portable-code"),
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2(_) => "AVX2".into(),
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512(_) => "AVX-512".into(),
            #[cfg(target_arch = "aarch64")]
            Vectors::Neon(_) => "NEON".into(),
        }
    }

    /// Does `work`, of which all that is marked `#[inline(always)]` is compiled for this instruction set.
    #[inline]
    #[allow(unsafe_code)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "bmi1,bmi2,popcnt,avx512bw,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512vpopcntdq")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `Avx2` exists, so the processor has these instructions.
            Vectors::Avx2(_) => unsafe { with_avx2(work) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: likewise for an `Avx512`.
            Vectors::Avx512(_) => unsafe { with_avx512(work) },
            // All code for Arm is compiled with NEON.
            _ => work(),
        }
    }
}

#[cfg(all(test, target_arch = "aarch64"))]
#[test]
fn the_tests_on_arm_cover_neon() {
    assert_eq!(Vectors::best().name(), "NEON");
}
