//! Which value of a parameter is best for a program, and on which datasets.

use super::ranking::{Placing, Rank, Rival, rank};
use super::{DatasetRace, ProblemResults, SolverResults, distinct};
use crate::base::order::Order;
use crate::model::{Kind, Metric};

/// The solvers of one template, seen by one of their parameters.
pub struct ParameterSweep<'a> {
    pub template: &'a str,
    pub parameter: &'a str,
    pub metric: Metric,
    /// In the order given, and only those with a solver that is ranked overall.
    pub values: Vec<&'a str>,
    /// Those solvers, each with the position of its value.
    pub solvers: Vec<(&'a SolverResults<'a>, usize)>,
    /// Whether some solver of the template is not ranked, and so is left out.
    pub is_partial: bool,
    /// Each race with the values that lead it, when the other parameters are at their best.
    pub leaders: Vec<(&'a DatasetRace<'a>, Vec<&'a str>)>,
}

impl<'a> ParameterSweep<'a> {
    /// Those that have at least two values to compare.
    pub fn all(problem: &'a ProblemResults<'a>) -> Vec<Self> {
        let mut programs = Vec::from_iter(problem.solvers_of(Kind::Program));
        programs.order_by_key(|program| program.number);
        let mut names = Vec::new();
        for row in programs.iter().map(|program| program.row) {
            names
                .extend(row.parameters.iter().flatten().map(|(name, _)| (&*row.template, &**name)));
        }
        let sweep = |(template, parameter)| Self::new(problem, &programs, template, parameter);
        distinct(names).into_iter().filter_map(sweep).collect()
    }

    fn new(
        problem: &'a ProblemResults<'a>,
        programs: &[&'a SolverResults<'a>],
        template: &'a str,
        parameter: &'a str,
    ) -> Option<Self> {
        let value_of =
            |solver: &SolverResults<'a>| Some(&**solver.row.parameters.as_ref()?.get(parameter)?);
        let own = programs.iter().copied().filter(|program| *program.row.template == *template);
        let (ranked, unranked): (Vec<_>, Vec<_>) =
            own.partition(|program| problem.overall_place(program.name()).is_some());
        let values = distinct(ranked.iter().filter_map(|solver| value_of(solver)));
        if values.len() < 2 {
            return None;
        }
        let position = |solver| values.iter().position(|&value| Some(value) == value_of(solver));
        let solvers =
            Vec::from_iter(ranked.iter().filter_map(|&solver| Some((solver, position(solver)?))));

        let mut leaders = Vec::new();
        for race in problem.races().filter(|race| race.kind() == Kind::Program) {
            // Other programs may lead the race, so these are ranked again among themselves.
            let rival = |solver: &&SolverResults| {
                Some(Rival::of(race.place_of(solver.name())?.timing, race.metric))
            };
            let places = rank(ranked.iter().map(rival).collect::<Option<_>>()?, race.metric);
            let leading = places.iter().filter(|place| place.rank != Rank::Behind);
            let leading = Vec::from_iter(leading.map(Placing::solver));
            let best = solvers.iter().filter(|(solver, _)| leading.contains(&solver.name()));
            leaders.push((race, distinct(best.map(|&(_, position)| values[position]))));
        }
        let metric = leaders.first()?.0.metric;
        Some(Self {
            template,
            parameter,
            metric,
            values,
            solvers,
            is_partial: !unranked.is_empty(),
            leaders,
        })
    }

    /// The values that lead every race.
    pub fn best(&self) -> Vec<&'a str> {
        let leads_all = |value: &&str| self.leaders.iter().all(|(_, best)| best.contains(value));
        self.values.iter().copied().filter(leads_all).collect()
    }
}
