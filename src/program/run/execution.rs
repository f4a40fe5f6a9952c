//! What happened when a program ran.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::display::human;

/// The numbers that a program has reported, by their names.
pub type Figures = BTreeMap<String, f64>;

pub struct Execution {
    pub ending: Ending,
    pub cost: Cost,
    pub figures: Figures,
    /// The exact bytes of standard output.
    pub output: Vec<u8>,
    /// The last lines that it exchanged with an interactor.
    pub dialogue: String,
    /// The end of standard error.
    pub errors: String,
    /// Whether the heap of Java or Node.js, which is sized to the memory limit, ran out.
    pub has_filled_heap: bool,
    /// How many bytes went to standard error.
    pub error_length: u64,
    /// The fault that a sanitizer found, with its place.
    pub finding: Option<String>,
    /// What may help, should the run turn out to be a failure.
    pub hint: Option<String>,
}

/// What a program and all its children used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Cost {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    /// About how long it slept, or waited for anything but a core.
    pub blocked_seconds: f64,
    pub peak_bytes: u64,
    /// Whether it is from a warm run. It may then guide a search, but is never shown.
    pub is_estimated: bool,
}

/// How a program ended: by itself, or stopped by the executor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    OutOfCpu,
    /// It slept or blocked for too long.
    OutOfWall,
    /// It was stopped by a signal, or held up by the disk, and did not go on.
    Suspended,
    OutOfMemory,
    TooMuchOutput,
    /// It and its interactor each waited for the other.
    Deadlocked,
    /// Its dialogue went on until the interactor had taken far longer than the limit.
    Endless,
    /// The other side of its dialogue ended first and badly. What it did after that does not count.
    Dismissed,
}

impl Ending {
    pub fn is_among(self, exit_codes: &[i32]) -> bool {
        matches!(self, Self::Exited(code) if exit_codes.contains(&code))
    }
}

impl Execution {
    pub fn new(ending: Ending, cost: Cost, output: Vec<u8>) -> Self {
        Self {
            ending,
            cost,
            figures: Figures::new(),
            output,
            dialogue: String::new(),
            errors: String::new(),
            has_filled_heap: false,
            error_length: 0,
            finding: None,
            hint: None,
        }
    }

    /// How the program ended, in a few words.
    pub fn describe_ending(&self) -> String {
        let cost = self.cost;
        match self.ending {
            Ending::Exited(code) => format!("exit code {code}"),
            Ending::Signalled(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => format!("killed by signal {signal} ({name})"),
                None => format!("killed by signal {signal}"),
            },
            Ending::OutOfCpu => {
                format!("stopped at {} of CPU time", human::seconds(cost.cpu_seconds))
            }
            Ending::OutOfWall => {
                format!("still waiting after {}", human::seconds(cost.wall_seconds))
            }
            Ending::Suspended => {
                format!("still suspended after {}", human::seconds(cost.wall_seconds))
            }
            Ending::Deadlocked => {
                "deadlock: it and the interactor both wait for input, as when a flush is missing"
                    .into()
            }
            Ending::Endless => "stopped in a dialogue that went on far past the limit".into(),
            Ending::Dismissed => "stopped when the other side ended".into(),
            Ending::OutOfMemory => format!("stopped at {}", human::bytes(cost.peak_bytes)),
            Ending::TooMuchOutput if self.error_length > 0 => format!(
                "printed too much, with {} on standard error",
                human::bytes(self.error_length)
            ),
            Ending::TooMuchOutput => {
                format!("printed more than {}", human::bytes(self.output.len() as u64))
            }
        }
    }
}
