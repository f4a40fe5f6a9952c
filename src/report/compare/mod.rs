//! What got faster, slower or wrong between two runs.

mod noise;
mod times;
mod verdicts;
mod warnings;

use std::collections::HashSet;

use anstyle::Style;
use anyhow::Result;

use super::standings::interval;
use super::terminal::{BAD, BOLD, Columns, DIM, GOOD};
use crate::base::display::escape::printable;
use crate::base::display::human::{counted, grouped, rounded, seconds};
use crate::base::stats;
use crate::model::{Metric, Verdict};
use crate::records::{Records, Status, Tally};
use times::{TimeChange, Trend};
use verdicts::VerdictChanges;

pub struct Comparison<'a> {
    pub warnings: Vec<String>,
    verdicts: VerdictChanges,
    times: Vec<TimeChange<'a>>,
    threshold: f64,
    /// Why finding no regression would prove nothing, if it would not.
    pub gap: Option<&'static str>,
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Records, new: &'a Records, threshold_percent: f64) -> Result<Self> {
        let threshold = 1.0 + threshold_percent / 100.0;
        let mut times = times::changes(old, new, threshold);
        times.sort_by_key(|change| change.trend);
        Ok(Self {
            warnings: warnings::of(old, new),
            verdicts: VerdictChanges::between(old, new)?,
            times,
            threshold,
            gap: gap(old, new),
        })
    }

    pub fn has_regressed(&self) -> bool {
        self.verdicts.new_failures > 0 || self.count(Trend::Slower) > 0
    }

    fn count(&self, trend: Trend) -> usize {
        self.times.iter().filter(|change| change.trend == trend).count()
    }

    pub fn render(&self) -> String {
        let mut out = String::new();
        if !self.verdicts.changes.is_empty() {
            out += &format!("{BOLD}Changed verdicts{BOLD:#}\n{}\n", self.verdict_table());
        }
        for broken in &self.verdicts.newly_broken {
            out += &format!("{BAD}{}{BAD:#}\n", printable(broken));
        }
        if !self.times.is_empty() {
            out += &format!(
                "{BOLD}Times{BOLD:#} {DIM}(the interval allows for drift between runs){DIM:#}\n{}\n",
                self.time_table()
            );
            out += &format!("{DIM}{}{DIM:#}\n", self.sensitivity());
        }
        let style = if self.has_regressed() || self.gap.is_some() { BAD } else { GOOD }.bold();
        out += &format!(
            "{style}{}; of {}, {} slower and {} faster.{style:#}",
            counted(self.verdicts.new_failures, "new failure"),
            counted(self.times.len(), "timing"),
            self.count(Trend::Slower),
            self.count(Trend::Faster),
        );
        if !self.times.is_empty() {
            let mean = stats::geometric_mean(self.times.iter().map(|change| change.ratio.median));
            out += &format!(" Geometric mean of new over old: {}×.", rounded(mean));
        }
        out + "\n"
    }

    /// How large a slowdown the usual row could have hidden.
    fn sensitivity(&self) -> String {
        let reach = |change: &TimeChange| change.ratio.median / change.ratio.low;
        let reaches: Vec<f64> = self.times.iter().map(reach).collect();
        let least = stats::median(&reaches).max(self.threshold);
        format!(
            "These runs can show a slowdown of about {:.0}% or more. To see less, race both \
             versions in one run with --baseline.",
            100.0 * (least - 1.0)
        )
    }

    fn verdict_table(&self) -> String {
        let mut columns =
            Columns::new(&["problem", "dataset", "solver", "old", "new", ">cases", "such as"]);
        for (change, cases) in &self.verdicts.changes {
            let fields: [&str; 7] = [
                &change.problem,
                &change.dataset,
                &change.solver,
                change.old.map_or("not run", Verdict::code),
                change.new.code(),
                &grouped(cases.count),
                &cases.example,
            ];
            columns.add(if change.new.is_failure() { BAD } else { Style::new() }, fields);
        }
        columns.render()
    }

    fn time_table(&self) -> String {
        let mut columns = Columns::new(&[
            "problem", "dataset", "solver", ">threads", "clock", ">old", ">new", ">new/old",
            "interval", "",
        ]);
        for TimeChange { old, new, clock, ratio, trend } in &self.times {
            let (style, word) = match trend {
                Trend::Slower => (BAD, "slower"),
                Trend::Faster => (GOOD, "faster"),
                Trend::Steady => (Style::new(), ""),
            };
            let fields: [&str; 10] = [
                &new.problem,
                &new.dataset,
                &new.solver,
                &new.threads.to_string(),
                if *clock == Metric::CpuTime { "CPU" } else { "wall" },
                &seconds(stats::median(&old.rounds_by(*clock))),
                &seconds(stats::median(&new.rounds_by(*clock))),
                &format!("{}×", rounded(ratio.median)),
                &interval(*ratio),
                word,
            ];
            columns.add(style, fields);
        }
        columns.render()
    }
}

fn gap(old: &Records, new: &Records) -> Option<&'static str> {
    fn key(tally: &Tally) -> [&str; 3] {
        [&tally.problem, &tally.dataset, &tally.solver]
    }
    let in_old: HashSet<_> = old.tallies.iter().map(key).collect();
    if new.run.status == Status::Partial {
        Some("the new run has not finished, so it may yet regress")
    } else if !new.tallies.iter().any(|tally| in_old.contains(&key(tally))) {
        Some("nothing was compared: the runs have no solver on a dataset in common")
    } else {
        None
    }
}
