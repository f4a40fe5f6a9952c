//! `machines.csv`: the hosts that did the work.

use serde::{Deserialize, Serialize};

use crate::base::display::human::counted;
use crate::base::{cores, simd};
use crate::records::table::{CsvRow, UserText};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub host: UserText<'static>,
    pub cpu: UserText<'static>,
    pub cores: usize,
    pub system: String,
    /// The instruction set that the vector code used.
    pub vectors: String,
}

impl CsvRow for Machine {
    const FILE: &'static str = "machines.csv";
    const HEADER: &'static str = "host,cpu,cores,system,vectors";
}

impl Machine {
    pub fn this() -> Self {
        let host = std::env::var_os("GRIDRACE_HOST").unwrap_or_else(gethostname::gethostname);
        Self {
            host: host.to_string_lossy().into_owned().into(),
            cpu: processor().unwrap_or_else(|| "unknown processor".into()).into(),
            cores: cores::available(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            vectors: simd::name(),
        }
    }

    pub fn summary(&self) -> String {
        let Self { host, cpu, cores, system, vectors } = self;
        format!("{host}: {cpu}, {}, {system}, {vectors}", counted(*cores, "core"))
    }
}

fn processor() -> Option<String> {
    if cfg!(target_os = "macos") {
        let answer = std::process::Command::new("sysctl")
            .args(["-n", "machdep.cpu.brand_string"])
            .output()
            .ok()?;
        return Some(String::from_utf8_lossy(&answer.stdout).trim().into());
    }
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    let (_, name) = line.split_once(':')?;
    Some(name.trim().into())
}
