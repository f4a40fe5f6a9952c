//! A package's other accepted solutions can outvote the one that gives the answers.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::tool::Tool;
use crate::base::display::escape::{printable, shorten};
use crate::base::notices::{Notices, Severity};
use crate::base::order::Order;
use crate::base::tokens;
use crate::program::{self, Limits, Source};

/// With the reference, that makes five votes.
const MAX_VOTERS: usize = 4;
const MAX_SHOWN_CHARACTERS: usize = 200;

pub struct Voters {
    sources: Vec<Source>,
    /// They are built when they are first asked.
    built: OnceLock<Vec<Tool>>,
    solution: Limits,
    has_overruled: AtomicBool,
    notices: Notices,
}

/// The solutions that gave one answer.
struct Camp<'a> {
    names: Vec<&'a str>,
    answer: Vec<u8>,
}

impl Voters {
    pub fn new(mut sources: Vec<Source>, solution: Limits, notices: &Notices) -> Self {
        sources.truncate(MAX_VOTERS);
        let notices = notices.clone();
        Self { sources, built: OnceLock::new(), solution, has_overruled: false.into(), notices }
    }

    /// Whether the reference has been outvoted on any input.
    pub fn has_overruled(&self) -> bool {
        self.has_overruled.load(Relaxed)
    }

    /// The answer that more solutions give than give the reference's, if there is one.
    ///
    /// `ask` gives a voter's output if it ends well. `agree` is given an answer and an output.
    pub fn overrule(
        &self,
        reference: &str,
        input: &[u8],
        answer: &[u8],
        ask: impl Fn(&Tool) -> Result<Option<Vec<u8>>>,
        agree: impl Fn(&[u8], &[u8]) -> bool,
    ) -> Result<Option<Vec<u8>>> {
        let mut camps = vec![Camp { names: vec![reference], answer: answer.into() }];
        for voter in self.tools()? {
            let Some(output) = ask(voter)? else { continue };
            match camps.iter_mut().find(|camp| agree(&camp.answer, &output)) {
                Some(camp) => camp.names.push(&voter.program.name),
                None => camps.push(Camp { names: vec![&voter.program.name], answer: output }),
            }
            if camps.len() == 1 {
                return Ok(None);
            }
        }
        // The sort is stable, so the reference wins a tie.
        camps.order_by_key(|camp| std::cmp::Reverse(camp.names.len()));
        let winner = camps.remove(0);
        for loser in &camps {
            self.name_loser(loser, &winner, input);
        }
        let is_overruled = winner.names[0] != reference;
        self.has_overruled.fetch_or(is_overruled, Relaxed);
        Ok(is_overruled.then_some(winner.answer))
    }

    fn name_loser(&self, loser: &Camp, winner: &Camp, input: &[u8]) {
        let is_tie = loser.names.len() == winner.names.len();
        let how = if is_tie { "disagrees with" } else { "is outvoted by" };
        let input = shorten(&tokens::excerpt(input), MAX_SHOWN_CHARACTERS);
        for name in &loser.names {
            let topic = format!("{name} {how}");
            let warning = format!("{topic} {} on the input `{input}`", winner.names.join(" and "));
            self.notices.once(&topic, Severity::Warning, &printable(&warning));
        }
    }

    fn tools(&self) -> Result<&[Tool]> {
        if self.built.get().is_none() && !self.sources.is_empty() {
            let mut programs = program::build_all(&self.sources, &self.notices)?;
            programs.retain(|program| program.obstacle.is_none());
            let tool = |program| Tool::new("accepted solution", program, self.solution);
            self.built.get_or_init(|| programs.into_iter().map(tool).collect());
        }
        Ok(self.built.get().map_or(&[], Vec::as_slice))
    }
}
