//! Carries a dialogue between a program and its interactor, each of which has its own launcher.
//!
//! One side's end can end the other in the same instant, so no clock tells which was first. Instead,
//! a side is told that its input has ended only once it waits. An interactor that ends without
//! having been told has made up its mind by itself, and so counts as the first.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, test_kill_process};

use super::connection::Launcher;
use crate::base::sys::children::{self, Activity, InputWait};
use crate::base::sys::interrupt;
use crate::program::run::execution::Ending;
use crate::program::run::protocol::{Reply, Request};
use crate::program::run::transcript::Transcript;

const PROGRAM: usize = 0;
const INTERACTOR: usize = 1;
/// How far a side may write ahead of its reader, as on judges.
const MAX_UNSENT_BYTES: usize = 1 << 20;
/// How often the sides are looked at, and at most while the end of an input is held back.
const TICK: Duration = Duration::from_millis(10);
const QUICK_TICK: Duration = Duration::from_micros(300);
/// After a longer gap between two looks, gridrace itself must have been suspended.
const LONGEST_TICK: Duration = Duration::from_millis(250);
/// A side that waits for something else than its input may go on at once, as a runtime does.
const SURE_SLEEP: Duration = Duration::from_millis(20);
/// A side that never waits may be polling for the end of its input.
const LONGEST_HOLD: Duration = Duration::from_secs(5);
/// How long both must wait for input to be in a deadlock. A thread that sleeps beside them may
/// still wake up and speak, so then it takes longer.
const SURE_DEADLOCK: Duration = Duration::from_millis(30);
const LIKELY_DEADLOCK: Duration = Duration::from_secs(1);
/// A dialogue that goes on is ended when the interactor has taken this many times the program's
/// bound. Judges would have stopped the program long before.
const INTERACTOR_FACTOR: f64 = 3.0;
/// A dialogue goes on if something was said in this time.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

struct Party<'a> {
    launcher: &'a mut Launcher,
    request: &'a Request,
    child: Pid,
    /// It is closed to tell the party that its input has ended.
    stdin: Option<File>,
    stdout: Option<File>,
    /// On its way to `stdin`.
    unsent: VecDeque<u8>,
    /// Since when the end of its input has been held back.
    held_since: Option<Instant>,
    /// The time in which nothing happened, and it was to blame.
    idle: Duration,
    /// At the last look.
    cpu_seconds: f64,
    stopped_as: Option<Ending>,
    reply: Option<Reply>,
}

struct Relay<'a> {
    parties: [Party<'a>; 2],
    transcript: Transcript,
    buffer: Vec<u8>,
    last_look: Instant,
    last_word: Instant,
    /// The interactor's own time so far, and how much of it passed while nothing was said.
    interactor_seconds: f64,
    seconds_in_pauses: f64,
    /// When the program was stopped for a bound.
    cut_off: Option<Instant>,
    /// For how long every look has found that nothing happens.
    stillness: Option<Duration>,
    /// How each side waited at the last of those looks.
    waits: [InputWait; 2],
}

/// Runs a program and its interactor, in that order, to their ends.
pub fn relay(
    [program, interactor]: [(&mut Launcher, &Request); 2],
    accepting_codes: &[i32],
) -> Result<([Reply; 2], Transcript)> {
    let mut relay = Relay {
        parties: [Party::start(program)?, Party::start(interactor)?],
        transcript: Transcript::default(),
        buffer: vec![0; 64 << 10],
        last_look: Instant::now(),
        last_word: Instant::now(),
        interactor_seconds: 0.0,
        seconds_in_pauses: 0.0,
        cut_off: None,
        stillness: None,
        waits: [InputWait::None; 2],
    };
    loop {
        interrupt::check()?;
        let [program, interactor] = &mut relay.parties;
        let rejects = |reply: &Reply| !reply.ending.is_among(accepting_codes);
        if interactor.stdin.is_some() && interactor.reply.as_ref().is_some_and(rejects) {
            program.stop(Ending::Dismissed)?;
        }
        if relay.parties.iter().all(|party| party.reply.is_some() && party.stdout.is_none()) {
            let replies = relay.parties.map(|party| party.finish().expect("both have replied"));
            return Ok((replies, relay.transcript));
        }
        let tick = relay.end_inputs().map_or(TICK, |held| (held / 4).clamp(QUICK_TICK, TICK));
        match tick.checked_sub(relay.last_look.elapsed()) {
            Some(patience) => _ = relay.exchange(patience)?,
            None => relay.look()?,
        }
    }
}

impl Relay<'_> {
    /// Waits for something to happen, and deals with it. Returns whether anything did.
    fn exchange(&mut self, patience: Duration) -> Result<bool> {
        let mut polled = Vec::new();
        let mut replies = [None; 2];
        for (side, party) in self.parties.iter().enumerate() {
            let has_room = self.parties[1 - side].unsent.len() < MAX_UNSENT_BYTES;
            let stdout = party.stdout.iter().filter(|_| has_room);
            polled.extend(stdout.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
            let stdin = party.stdin.iter().filter(|_| !party.unsent.is_empty());
            polled.extend(stdin.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
            if party.reply.is_none() {
                replies[side] = Some(polled.len());
                polled.push(PollFd::from_borrowed_fd(
                    party.launcher.socket.get_ref().as_fd(),
                    PollFlags::IN,
                ));
            }
        }
        let patience = Timespec::try_from(patience)?;
        let has_moved = rustix::io::retry_on_intr(|| poll(&mut polled, Some(&patience)))? > 0;
        let replies = replies.map(|place| place.is_some_and(|at| !polled[at].revents().is_empty()));
        for side in [PROGRAM, INTERACTOR] {
            let party = &mut self.parties[side];
            if replies[side] || !party.launcher.socket.buffer().is_empty() {
                party.reply = Some(party.launcher.receive(party.request, Vec::new())?);
            }
            self.carry_from(side);
        }
        if has_moved {
            self.stillness = None;
        }
        Ok(has_moved)
    }

    fn carry_from(&mut self, side: usize) {
        let Ok([from, to]) = self.parties.get_disjoint_mut([side, 1 - side]) else { return };
        if let Some(pipe) = from.stdout.as_mut().filter(|_| to.unsent.len() < MAX_UNSENT_BYTES) {
            match pipe.read(&mut self.buffer) {
                Ok(count @ 1..) => {
                    self.transcript.add(side == INTERACTOR, &self.buffer[..count]);
                    self.last_word = Instant::now();
                    to.unsent.extend(&self.buffer[..count]);
                }
                Err(_) if from.reply.is_none() => {}
                _ => from.stdout = None,
            }
        }
        if to.unsent.is_empty() {
            return;
        }
        match to.stdin.as_mut().map(|pipe| pipe.write(to.unsent.as_slices().0)) {
            Some(Ok(count)) => _ = to.unsent.drain(..count),
            Some(Err(error)) if error.kind() == ErrorKind::WouldBlock && to.reply.is_none() => {}
            // Writing to one who no longer listens does no harm, as on judges.
            _ => to.unsent.clear(),
        }
    }

    /// Passes on the end of each input whose time has come. Returns how long one has been held back.
    fn end_inputs(&mut self) -> Option<Duration> {
        let mut held = None;
        for side in [PROGRAM, INTERACTOR] {
            let other = &self.parties[1 - side];
            let is_over = other.stdout.is_none();
            // Once the interactor has ended, the order is settled.
            let is_settled = side == PROGRAM && other.reply.is_some();
            let party = &mut self.parties[side];
            if is_over && party.unsent.is_empty() && party.stdin.is_some() && party.reply.is_none()
            {
                let held_since = party.held_since.get_or_insert_with(Instant::now);
                let needed =
                    if self.waits[side] == InputWait::None { SURE_SLEEP } else { Duration::ZERO };
                let is_waiting = self.stillness.is_some_and(|time| time > needed);
                if is_waiting || is_settled || held_since.elapsed() > LONGEST_HOLD {
                    party.stdin = None;
                    self.stillness = None;
                } else {
                    held = Some(held_since.elapsed());
                }
            }
        }
        held
    }

    /// A program that never stops asking must not wear out its interactor, which is not to blame.
    fn end_endless(&mut self) -> Result<()> {
        let [program, interactor] = &mut self.parties;
        let goes_on = self.last_word.elapsed() < LONGEST_PAUSE;
        let spent = interactor.cpu_seconds + interactor.idle.as_secs_f64();
        if !goes_on {
            self.seconds_in_pauses += spent - self.interactor_seconds;
        }
        self.interactor_seconds = spent;
        let bound = program.request.bounds.own_seconds * INTERACTOR_FACTOR;
        match program.reply.as_ref().map(|reply| program.stopped_as.unwrap_or(reply.ending)) {
            None if spent - self.seconds_in_pauses > bound => program.stop(Ending::Endless),
            Some(Ending::OutOfCpu | Ending::OutOfWall | Ending::Endless) => {
                // The interactor need not answer all the questions that have piled up.
                interactor.unsent.clear();
                interactor.stdin = None;
                let is_late =
                    self.cut_off.get_or_insert_with(Instant::now).elapsed() > LONGEST_PAUSE * 2;
                if goes_on && is_late && interactor.reply.is_none() {
                    interactor.stop(Ending::Dismissed)
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }

    /// Waiting counts against the program only while neither works, so a slow interactor or a busy machine
    /// costs the program nothing.
    fn look(&mut self) -> Result<()> {
        let gap = self.last_look.elapsed();
        let gap = if gap > LONGEST_TICK { TICK } else { gap };
        let waits = self.parties.each_mut().map(Party::waiting);
        self.end_endless()?;
        let has_moved = self.exchange(Duration::ZERO)?;
        self.last_look = Instant::now();
        let ([Some(program), Some(interactor)], false) = (waits, has_moved) else {
            self.stillness = None;
            // An interactor may nap before each answer to questions that have piled up.
            let [program, interactor] = &mut self.parties;
            let has_work = !interactor.unsent.is_empty() && program.unsent.len() < MAX_UNSENT_BYTES;
            if has_work && waits[INTERACTOR] == Some(InputWait::None) {
                interactor.idle += gap;
            }
            return Ok(());
        };
        self.waits = [program, interactor];
        let stillness =
            *self.stillness.insert(self.stillness.map_or(Duration::ZERO, |time| time + gap));
        let deadlock = match program.min(interactor) {
            InputWait::None => Duration::MAX,
            InputWait::SomeThreads => LIKELY_DEADLOCK,
            InputWait::AllThreads => SURE_DEADLOCK,
        };
        if stillness > deadlock {
            return self.parties[PROGRAM].stop(Ending::Deadlocked);
        }
        let is_interactors_turn = self.parties[PROGRAM].reply.is_some()
            || (program != InputWait::None && self.parties[INTERACTOR].reply.is_none());
        let party = &mut self.parties[if is_interactors_turn { INTERACTOR } else { PROGRAM }];
        party.idle += gap;
        if party.idle.as_secs_f64() > party.request.bounds.own_seconds {
            party.stop(Ending::OutOfWall)?;
        }
        Ok(())
    }
}

impl<'a> Party<'a> {
    fn start((launcher, request): (&'a mut Launcher, &'a Request)) -> Result<Self> {
        let (child, pipes) = launcher.start_in_dialogue(request)?;
        for pipe in &pipes {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        let [stdin, stdout] = pipes.map(|pipe| Some(File::from(pipe)));
        Ok(Self {
            launcher,
            request,
            child,
            stdin,
            stdout,
            unsent: VecDeque::new(),
            held_since: None,
            idle: Duration::ZERO,
            cpu_seconds: 0.0,
            stopped_as: None,
            reply: None,
        })
    }

    /// `None` while it works, and while it is ending.
    fn waiting(&mut self) -> Option<InputWait> {
        if self.reply.is_some() {
            return Some(InputWait::None);
        }
        let pids = children::descendants(Pid::from_child(&self.launcher.process), self.child);
        let processes = pids.iter().filter_map(|&pid| Some((pid, children::observe(pid)?)));
        let mut is_waiting = true;
        self.cpu_seconds = 0.0;
        for (pid, process) in processes {
            is_waiting &=
                process.activity == Activity::Waiting && !(pid == self.child && process.has_ended);
            self.cpu_seconds += process.spent.cpu_seconds;
        }
        // In this order, since it may end at any moment.
        let is_idle = is_waiting && test_kill_process(self.child).is_ok();
        (is_idle && self.stopped_as.is_none()).then(|| children::input_wait(&pids))
    }

    fn stop(&mut self, ending: Ending) -> Result<()> {
        if self.stopped_as.is_none() {
            self.stopped_as = Some(ending);
            self.launcher.stop()?;
        }
        Ok(())
    }

    fn finish(self) -> Option<Reply> {
        let mut reply = self.reply?;
        reply.ending = self.stopped_as.unwrap_or(reply.ending);
        // The time that it waited for the other side is not its own.
        let cost = &mut reply.cost;
        cost.blocked_seconds = self.idle.as_secs_f64();
        cost.wall_seconds = cost.wall_seconds.min(cost.cpu_seconds + cost.blocked_seconds);
        Some(reply)
    }
}
