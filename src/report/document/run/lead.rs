//! Who leads, by how much, and where that changes.

use crate::base::display::human::{counted, factor, grouped};
use crate::base::order::Order;
use crate::model::Kind;
use crate::report::analysis::complexity::{Crossover, crossovers};
use crate::report::analysis::standings::{
    MainRaces, Overall, Placing, ProblemResults, Rank, interval, words_for,
};
use crate::report::document::{Emphasis, Sentence};

/// Beyond this many, things are counted instead of named. A table has a row for each.
pub const MAX_NAMED: usize = 4;

pub fn sentences(problem: &ProblemResults) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for overall in &problem.overall {
        let by = match problem.has_both_kinds {
            true => format!("Among {}s, by", overall.kind.name()),
            false => "By".into(),
        };
        let opening =
            Sentence::new(Emphasis::Good).text(format!("{by} {}, ", overall.metric.name()));
        if overall.is_split() {
            sentences.push(split(opening, problem, overall));
            sentences.extend(overall.has_telling_mean().then(|| on_average(problem, overall)));
        } else {
            sentences.push(winner(opening, problem, overall));
        }
    }
    let crossovers = crossovers(problem);
    sentences.extend(crossovers.iter().take(MAX_NAMED).map(crossover));
    if crossovers.len() > MAX_NAMED {
        let more = counted(crossovers.len() - MAX_NAMED, "more change");
        sentences.push(Sentence::plain(format!("crossovers.csv has {more} of leader.")));
    }
    sentences
}

fn winner(opening: Sentence, problem: &ProblemResults, overall: &Overall) -> Sentence {
    let leader = &overall.places[0];
    let mut figure = leader.figure(&problem.units());
    if overall.datasets > 1 {
        figure += &format!(" (the geometric mean over {})", counted(overall.datasets, "dataset"));
    } else if leader.value.is_range() {
        figure += &format!(" (the median of {})", counted(leader.timing.rounds.len(), "round"));
    }
    let leaders: Vec<_> =
        overall.places.iter().filter(|place| place.leads()).map(Placing::solver).collect();
    let mut sentence = if overall.kind == Kind::Program && leaders.len() > MAX_NAMED {
        opening.text(counted(leaders.len(), "program"))
    } else if leaders.is_empty() {
        opening.name(leader.solver())
    } else {
        opening.names(&leaders)
    };
    sentence = sentence.text(match leader.rank {
        Rank::Winner => format!(" is {} at {figure}", leader.comparison()),
        Rank::Tied if leader.behind.is_bounded() => format!(" are tied, the first at {figure}"),
        Rank::Tied => " are tied: one round tells nothing apart".into(),
        _ => format!(" comes to {figure}"),
    });

    let mut behind = overall.places.iter().filter(|place| place.rank == Rank::Behind);
    for (joint, place) in [(": ", behind.next()), (", and ", behind.next_back())] {
        let Some(place) = place else { break };
        sentence =
            sentence.text(joint).name(place.solver()).text(format!(" is {}", place.comparison()));
    }
    sentence.text(".")
}

fn split(opening: Sentence, problem: &ProblemResults, overall: &Overall) -> Sentence {
    let races = MainRaces::of(overall.kind, &problem.datasets);
    let solvers = problem.solvers_of(overall.kind);
    let mut leaders =
        Vec::from_iter(solvers.map(|solver| (solver.name(), races.datasets_led(solver.name()))));
    leaders.retain(|&(_, led)| led > 0);
    leaders.order_by_key(|&(_, led)| std::cmp::Reverse(led));

    let mut sentence = opening.text(if overall.places.iter().any(Placing::leads) {
        "the datasets disagree"
    } else {
        "the lead changes"
    });
    let all = counted(overall.datasets, "dataset");
    for (position, (solver, led)) in leaders.iter().take(MAX_NAMED).enumerate() {
        sentence = match position {
            0 => sentence
                .text(": ")
                .name(solver)
                .text(format!(" is first or tied on {led} of {all}")),
            _ => sentence.text(", ").name(solver).text(format!(" on {led}")),
        };
    }
    if leaders.len() > MAX_NAMED {
        sentence = sentence.text(format!(", and {} more on some", leaders.len() - MAX_NAMED));
    }
    // It is the best on average that a reader would wrongly trust everywhere.
    if let Some((race, place)) =
        overall.places.iter().find_map(|place| races.setback(place.solver()))
    {
        let [_, worse] = words_for(overall.metric);
        sentence = sentence.text(format!(". On {}, ", race.title())).name(place.solver());
        sentence = sentence.text(format!(" is {}× {worse} than ", factor(place.behind.median)));
        sentence = sentence.name(race.places[0].solver());
    }
    sentence.text(".")
}

fn on_average(problem: &ProblemResults, overall: &Overall) -> Sentence {
    let first = &overall.places[0];
    let opening = format!("In the geometric mean of {}, ", overall.metric.name());
    let mut sentence = Sentence::new(Emphasis::Good).text(opening).name(first.solver());
    sentence = sentence.text(format!(" comes to {}", first.figure(&problem.units())));
    if let Some(next) = overall.places.get(1).filter(|next| next.is_surely_behind(first)) {
        let [_, worse] = words_for(overall.metric);
        let gap = format!(" is {}× {worse} {}", factor(next.behind.median), interval(next.behind));
        sentence = sentence.text(", and ").name(next.solver()).text(gap.trim_end());
    }
    sentence.text(".")
}

fn crossover(crossover: &Crossover) -> Sentence {
    let Crossover { sweep, before, after, low, high, race } = crossover;
    let [low, high] = [low, high].map(|size| grouped(size.round() as u64));
    let opening = format!(
        "On {}{}, the lead in {} passes from ",
        sweep.name,
        race.conditions,
        race.metric.name()
    );
    let sentence =
        Sentence::new(Emphasis::Good).text(opening).name(before).text(" to ").name(after);
    sentence.text(format!(" between {} = {low} and {high}.", sweep.variable))
}
