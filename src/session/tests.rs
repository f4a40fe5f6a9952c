//! Whole runs on the fake executor: whatever the measurements, a report agrees with itself.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::setup::Setup;
use super::{Plan, ToolOptions, run};
use crate::base::notices::Notices;
use crate::base::rng::Rng;
use crate::base::stats::median;
use crate::model::{Kind, Metric, Selection, Timing};
use crate::problems::own::Task;
use crate::program::{Cost, Ending, Execution, FakeExecutor, Job, ProgramOptions};
use crate::records::Records;

const NAMES: [&str; 4] = ["ant", "bee", "cow", "doe"];
const SIZES: [u64; 4] = [10, 100, 200, 900];

/// A program whose cost is a power of the size.
#[derive(Clone, Copy)]
struct Habit {
    factor: f64,
    power: i32,
    noise: f64,
    asleep: f64,
    fails_from: f64,
}

impl Habit {
    fn random(rng: &mut Rng) -> Self {
        Self {
            factor: rng.pick(&[1.0, 1.0, 1.004, 1.1, 2.0]),
            power: rng.pick(&[0, 1, 1, 2]),
            noise: rng.pick(&[0.0, 0.02, 0.4]),
            asleep: if rng.one_in(8) { 0.2 } else { 0.0 },
            fails_from: if rng.one_in(10) { 200.0 } else { f64::INFINITY },
        }
    }

    fn run(self, job: &Job, rng: &mut Rng) -> Execution {
        let size: f64 = String::from_utf8_lossy(job.input).trim().parse().unwrap();
        let cost =
            self.factor * (size / 120.0).powi(self.power) * (self.noise * rng.normal()).exp();
        let cpu_seconds = 0.005 * cost;
        let wall_seconds = cpu_seconds + self.asleep;
        let peak_bytes = (1e6 * cost) as u64;
        let used = Cost {
            cpu_seconds,
            wall_seconds,
            blocked_seconds: self.asleep,
            peak_bytes,
            ..Cost::default()
        };
        let output = if size >= self.fails_from { b"wrong" } else { job.input };
        let figures = [("steps".into(), (10.0 * cost).round())].into();
        Execution { figures, ..Execution::new(Ending::Exited(0), used, output.into()) }
    }
}

fn random_run(trial: u64, folder: &Path) -> Records {
    let rng = &mut Rng::stream(1, "reports", trial);
    let names = &NAMES[..rng.within(1..=NAMES.len())];
    let sizes = SIZES[rng.below(SIZES.len())..].iter().map(u64::to_string).collect();
    let steps = Metric::from_key("steps", rng.one_in(2));
    let plan = Plan {
        tools: ToolOptions {
            generators: vec!["echo {size}".into()],
            reference: Some("cat".into()),
            ..ToolOptions::default()
        },
        selection: Selection { sizes, count: Some(1), ..Selection::default() },
        programs: ProgramOptions {
            commands: names.iter().map(|name| format!("{name}=cat")).collect(),
            ..ProgramOptions::default()
        },
        rounds: Some(rng.pick(&[1, 3, 9, 9])),
        metric: rng.pick(&[
            None,
            None,
            Some(Metric::CpuTime),
            Some(Metric::PeakMemory),
            Some(steps),
        ]),
        out: Some(folder.into()),
        ..Plan::default()
    };
    let habits: HashMap<_, _> = names.iter().map(|&name| (name, Habit::random(rng))).collect();
    let executor = FakeExecutor::new(move |job, repeat| {
        let stream = format!("{} {:?}", job.program.name, job.input);
        let size = job.fillings.iter().find(|(name, _)| name.contains("size"));
        match habits.get(&*job.program.name) {
            Some(habit) => habit.run(job, &mut Rng::stream(trial, &stream, repeat as u64)),
            None => Execution::fake(
                Ending::Exited(0),
                0.01,
                size.map_or(job.input, |(_, size)| size.as_bytes()),
            ),
        }
    });
    let task = Task::Race { has_programs: true };
    let mut setup = Setup::new(&plan, task, &Notices::default()).unwrap();
    setup.resources.executor = Box::new(executor);
    run::run_with(setup).unwrap()
}

/// The rows of the first Markdown table whose heading starts in this way, by their columns' names.
fn table<'a>(report: &'a str, start: &str) -> Vec<HashMap<&'a str, &'a str>> {
    let lines = report.lines().skip_while(|line| !line.starts_with(start));
    let mut rows =
        lines.take_while(|line| !line.is_empty()).map(|line| line.split('|').map(str::trim));
    let Some(heading) = rows.next() else { return Vec::new() };
    rows.skip(1).map(|row| heading.clone().zip(row).collect()).collect()
}

fn names(text: &str) -> Vec<&str> {
    text.split("**").skip(1).step_by(2).collect()
}

#[test]
fn whatever_the_measurements_the_headline_agrees_with_the_tables() {
    let mut seen = HashMap::<&str, usize>::new();
    for trial in 0..120 {
        let folder = tempfile::tempdir().unwrap();
        let records = random_run(trial, folder.path());
        let report = fs::read_to_string(folder.path().join("report.md")).unwrap();
        assert!(!report.contains("NaN") && !report.contains(" inf"), "{report}");
        let metric = records.metric(Kind::Program);
        let opening = format!(": By {}, ", metric.name());
        let Some((_, headline)) = report.lines().find_map(|line| line.split_once(&opening)) else {
            assert_eq!(records.failed_solvers().count(), records.solvers.len(), "{report}");
            continue;
        };
        let programs = table(&report, "| Program |");
        let row = |name: &str| programs.iter().find(|row| row["Program"] == name).unwrap();
        let figure = format!("Median {}", metric.name());
        let each = table(&report, "| Dataset |");
        let rows_of = |name| each.iter().filter(move |row| row["Solver"] == name);
        let is_behind = |row: &&HashMap<_, &str>| row["Result"].contains('×');
        let crossovers = crate::report::crossovers(&records);

        let is_split = headline.starts_with("the ");
        *seen.entry(if is_split { "split" } else { "whole" }).or_default() += 1;
        *seen.entry("crossovers").or_default() += crossovers.len();
        assert_eq!(report.matches(" passes from ").count(), crossovers.len(), "{report}");
        if is_split {
            for name in names(headline.split(". On ").next().unwrap()) {
                let led = rows_of(name).filter(|row| !is_behind(row)).count();
                assert!(row(name)["Result"].starts_with(&format!("leads on {led} of")), "{report}");
                let counts =
                    ["is first or tied on", "on"].map(|words| format!("**{name}** {words} {led}"));
                assert!(counts.iter().any(|count| headline.contains(count)), "{report}");
            }
            assert!(programs.iter().all(|row| !["fastest", "best"].contains(&row["Result"])));
            continue;
        }
        assert!(crossovers.is_empty(), "{report}");
        let (lead, others) = headline.split_once(": **").unwrap_or((headline, ""));
        let leaders = names(lead);
        assert!(lead.contains(row(leaders[0])[&*figure]) || lead.contains("one round"), "{report}");
        for name in names(&format!("**{others}")).into_iter().filter(|name| !name.is_empty()) {
            assert!(
                headline.contains(&format!("**{name}** is {}", row(name)["Result"])),
                "{report}"
            );
        }
        for &leader in &leaders {
            assert_eq!(rows_of(leader).filter(is_behind).count(), 0, "{report}");
            assert_eq!(row(leader)["Verdict"], "AC", "{report}");
        }
        // A lone leader has the best median, by the samples themselves if there is one dataset.
        if let ([leader], [_]) = (&leaders[..], &records.datasets[..]) {
            let cost = |timing: &Timing| median(&timing.unit_costs(metric));
            let best =
                records.timings.iter().min_by(|one, other| cost(one).total_cmp(&cost(other)));
            assert_eq!(best.unwrap().solver, *leader, "{report}");
        }
    }
    assert!(seen.values().all(|&count| count >= 10) && seen.len() == 3, "{seen:?}");
}
