//! Where the lead changes along a sweep. It follows the rankings of the datasets, and no fitted curve.

use super::sweep::{SweepKey, SweepStep, steps_by_sweep};
use crate::records::CrossoverRow;
use crate::report::analysis::standings::{DatasetRace, Placing, ProblemResults, Rank};

pub struct Crossover<'a> {
    pub sweep: SweepKey<'a>,
    pub before: &'a str,
    pub after: &'a str,
    /// The last size at which `before` leads and `after` does not.
    pub low: f64,
    /// The next size at which `after` leads and `before` does not.
    pub high: f64,
    /// The race at `high`.
    pub race: &'a DatasetRace<'a>,
}

/// Sizes in a row, with the solvers that lead at all of them.
struct Reign<'a> {
    steps: Vec<SweepStep<'a>>,
    leaders: Vec<&'a str>,
}

pub fn crossovers<'a>(problem: &'a ProblemResults<'a>) -> Vec<Crossover<'a>> {
    let mut crossovers = Vec::new();
    for (sweep, steps) in steps_by_sweep(problem) {
        for reigns in reigns(steps).windows(2) {
            let [before, after] = [&reigns[0], &reigns[1]].map(|reign| reign.leaders[0]);
            // Had `after` led all along, the earlier reign would not have ended.
            let low = reigns[0].steps.iter().rfind(|step| !step.race.is_led_by(after));
            let SweepStep { x: high, race, .. } = reigns[1].steps[0];
            if let Some(low) = low.map(|step| step.x).filter(|&low| low < high) {
                crossovers.push(Crossover { sweep: sweep.clone(), before, after, low, high, race });
            }
        }
    }
    crossovers
}

/// A reign lasts as long as any of its leaders stays first or tied, so a tie changes nothing.
fn reigns(steps: Vec<SweepStep<'_>>) -> Vec<Reign<'_>> {
    let mut reigns = Vec::<Reign>::new();
    for step in steps {
        let race = step.race;
        if !race.is_main || race.places[0].rank == Rank::Disqualified {
            continue;
        }
        let leads = |solver: &&str| race.is_led_by(solver);
        if let Some(reign) = reigns.last_mut().filter(|reign| reign.leaders.iter().any(leads)) {
            reign.leaders.retain(leads);
            reign.steps.push(step);
        } else {
            let leaders = race.places.iter().map(Placing::solver).filter(leads).collect();
            reigns.push(Reign { steps: vec![step], leaders });
        }
    }
    reigns
}

impl Crossover<'_> {
    pub fn row(&self) -> CrossoverRow<'static> {
        let timing = self.race.setting();
        CrossoverRow {
            problem: timing.problem.clone().into(),
            before: self.before.to_owned().into(),
            after: self.after.to_owned().into(),
            size_low: self.low.round() as u64,
            size_high: self.high.round() as u64,
            of: self.sweep.variable.clone().into(),
            sweep: self.sweep.name.clone().into(),
            metric: self.race.metric.key().into(),
            threads: timing.threads,
            host: timing.host.clone().into(),
        }
    }
}
