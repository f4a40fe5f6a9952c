//! The real binary, end to end.

mod browser;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod builds;
mod commands;
mod constraints;
mod damage;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod dialogues;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod exit_codes;
mod findings;
mod gate;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod generated;
mod history;
mod imports;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod isolation;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod languages;
mod long_runs;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod manual;
#[cfg(unix)]
mod metrics;
mod old_folders;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod own_problems;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod packages;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod programs;
mod reports;
mod runs;
#[cfg(target_os = "linux")]
mod scarcity;
#[cfg(unix)]
mod scores;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod stress;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod stress_own;
mod support;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod warm;
