//! The instruction set of the vector kernels, chosen at run time.

use crate::message::say;

/// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vectors {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Vectors {
    pub(crate) fn best() -> Vectors {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            return Vectors::Avx2(Avx2(()));
        }
        Vectors::Portable
    }

    pub(crate) fn name(self) -> String {
        if self == Vectors::Portable {
            say!("portable-code")
        } else {
            "AVX2".into()
        }
    }

    /// Does `work`, of which all that is marked `#[inline(always)]` is compiled for this instruction set.
    #[inline]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        match self {
            Vectors::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            #[allow(unsafe_code)]
            // SAFETY: an `Avx2` exists, so the processor has these instructions.
            Vectors::Avx2(_) => unsafe { with_avx2(work) },
        }
    }
}
