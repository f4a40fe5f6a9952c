//! Looks at a running program now and then, and tells when it is past a bound.
//!
//! The wall clock alone would blame a program for a busy machine. So each look sees what the program
//! is doing, and the time since the last look counts against it only if it waits of its own accord.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rustix::process::{Pid, getpid};

use crate::base::sys::children::{self, Activity, Process, Spent, Tether};
use crate::program::run::execution::Ending;
use crate::program::run::protocol::Request;

/// How often the watchdog looks. The end of a program is never polled for: it wakes the launcher.
const TICK: Duration = Duration::from_millis(10);
/// The first looks come sooner, so that a short sleep is seen too.
const FIRST_TICK: Duration = Duration::from_millis(2);
const NEVER: Duration = Duration::from_secs(1_000_000);
/// A program that has printed this much since the last look may be waiting for us to read it.
const FLOOD_BYTES: usize = 16 << 10;
/// After a longer gap between two looks, the launcher itself must have been suspended.
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// How much longer a suspended program is waited for than a sleeping one.
const GRACE_SECONDS: f64 = 3.0;
const MAX_TETHERS: usize = 64;

pub struct Watchdog<'a> {
    request: &'a Request,
    child: Pid,
    last_look: Instant,
    tick: Duration,
    printed_bytes: usize,
    waiting: Duration,
    held: Duration,
    /// One for each process group that the program has made besides its first.
    tethers: HashMap<Pid, Tether>,
    pub peak_bytes: u64,
    /// The time that it was neither working nor held up by the launcher.
    pub blocked: Duration,
}

impl<'a> Watchdog<'a> {
    pub fn new(request: &'a Request, child: Pid, start: Instant) -> Self {
        Self {
            request,
            child,
            last_look: start,
            tick: if request.is_watched { FIRST_TICK } else { NEVER },
            printed_bytes: 0,
            waiting: Duration::ZERO,
            held: Duration::ZERO,
            tethers: HashMap::new(),
            peak_bytes: 0,
            blocked: Duration::ZERO,
        }
    }

    pub fn time_to_next_look(&self) -> Duration {
        self.tick.saturating_sub(self.last_look.elapsed())
    }

    /// The bound that the program and its descendants are past. Those that have `ended` count too.
    pub fn look(&mut self, ended: Spent, printed_bytes: usize) -> Option<Ending> {
        let pids = children::descendants(getpid(), self.child);
        let processes: Vec<_> = pids.iter().copied().filter_map(children::observe).collect();
        self.count_time(&processes, printed_bytes - self.printed_bytes >= FLOOD_BYTES);
        self.printed_bytes = printed_bytes;
        self.tick = (self.tick * 3 / 2).min(TICK);
        self.tie_new_groups(&processes, &pids);

        let bounds = &self.request.bounds;
        let mut resident_bytes = 0;
        let mut cpu_seconds = ended.cpu_seconds;
        for process in &processes {
            resident_bytes += process.spent.resident_bytes;
            cpu_seconds += process.spent.cpu_seconds;
        }
        // Forked processes share pages. Telling which is slow, so it waits until it matters.
        if processes.len() > 1 && resident_bytes > bounds.resident_bytes / 2 {
            resident_bytes = pids.into_iter().filter_map(children::share_of_memory).sum();
        }
        self.peak_bytes = self.peak_bytes.max(resident_bytes);

        if resident_bytes > bounds.resident_bytes {
            Some(Ending::OutOfMemory)
        } else if self.output_file_bytes() > bounds.output_bytes {
            Some(Ending::TooMuchOutput)
        } else if cpu_seconds > bounds.cpu_seconds {
            Some(Ending::OutOfCpu)
        } else if cpu_seconds + self.waiting.as_secs_f64() > bounds.own_seconds {
            Some(Ending::OutOfWall)
        } else if self.held.as_secs_f64() > bounds.own_seconds + GRACE_SECONDS {
            Some(Ending::Suspended)
        } else {
            None
        }
    }

    fn count_time(&mut self, processes: &[Process], is_flooding: bool) {
        let gap = self.last_look.elapsed();
        self.last_look += gap;
        let watched = if gap > LONGEST_TICK { TICK } else { gap };
        let activity = processes.iter().map(|process| process.activity).max();
        if activity != Some(Activity::Working) && !is_flooding && self.is_still_blocked() {
            // A look that is late says nothing about the time in which it did not come.
            self.blocked += watched.min(self.tick);
        }
        match activity {
            Some(Activity::Working) => {}
            Some(Activity::Held) => self.held += watched,
            _ if self.request.is_in_dialogue => {}
            // What cannot be seen counts as waiting, so that every run ends.
            Some(Activity::Waiting) | None => self.waiting += watched,
        }
    }

    /// Processes are seen one after another, so one look may miss work that passes between them.
    fn is_still_blocked(&self) -> bool {
        let is_blocked = |pid| {
            children::observe(pid).is_some_and(|process| {
                process.activity != Activity::Working && !(pid == self.child && process.has_ended)
            })
        };
        // The program comes last, since it is woken when a child of its ends.
        children::descendants(getpid(), self.child).into_iter().rev().all(is_blocked)
    }

    fn tie_new_groups(&mut self, processes: &[Process], pids: &[Pid]) {
        for group in processes.iter().filter_map(|process| process.group) {
            let is_new = group != self.child && !self.tethers.contains_key(&group);
            // A tether kills its group when it is dropped, so the program must lead that group.
            if is_new
                && pids.contains(&group)
                && self.tethers.len() < MAX_TETHERS
                && let Ok(tether) = Tether::new()
            {
                tether.tie(group);
                self.tethers.insert(group, tether);
            }
        }
    }

    fn output_file_bytes(&self) -> u64 {
        let metadata =
            self.request.output_file.as_ref().and_then(|file| std::fs::metadata(file).ok());
        metadata.map_or(0, |metadata| metadata.len())
    }
}
