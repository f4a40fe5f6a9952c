//! The time and the memory that a program may use.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time for one input file.
    pub seconds: f64,
    /// Peak resident memory, in units of 2^20 bytes, as judges count.
    pub megabytes: u64,
}

/// How each program's limits follow from a problem's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LimitRules {
    /// What the problem allows a program in C.
    pub judge: Limits,
    /// Whether the judge allows slower languages more.
    pub by_language: bool,

    pub exact: ExactLimits,
}

/// The limits that the user has set. Nothing is added to them for any language.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExactLimits {
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
}

/// Room beyond a problem's limits: each is multiplied, and then raised.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time_factor: f64,
    pub extra_seconds: f64,
    pub memory_factor: u64,
    pub extra_megabytes: u64,
}

impl Limits {
    pub fn with(self, seconds: Option<f64>, megabytes: Option<u64>) -> Self {
        Self {
            seconds: seconds.unwrap_or(self.seconds),
            megabytes: megabytes.unwrap_or(self.megabytes),
        }
    }

    pub fn bytes(self) -> u64 {
        self.megabytes.saturating_mul(1 << 20)
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self::NONE
    }
}

impl Allowance {
    pub const NONE: Self = Self::time(1.0, 0.0);
    /// Every access is checked, every allocation is padded, and freed memory is held back.
    pub const SANITIZER: Self = Self::time(10.0, 1.0).memory(4, 256);

    pub const fn time(time_factor: f64, extra_seconds: f64) -> Self {
        Self { time_factor, extra_seconds, memory_factor: 1, extra_megabytes: 0 }
    }

    pub const fn memory(self, memory_factor: u64, extra_megabytes: u64) -> Self {
        Self { memory_factor, extra_megabytes, ..self }
    }

    pub fn apply(self, limits: Limits) -> Limits {
        let megabytes = limits.megabytes.saturating_mul(self.memory_factor);
        Limits {
            seconds: limits.seconds * self.time_factor + self.extra_seconds,
            megabytes: megabytes.saturating_add(self.extra_megabytes),
        }
    }
}
