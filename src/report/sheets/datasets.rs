//! Rankings as tables: overall, and on each dataset.

use super::Sheet;
use crate::base::display::escape::shorten;
use crate::base::display::human::{bytes, counted, grouped, quantity, seconds};
use crate::model::{Kind, Verdict};
use crate::records::Tally;
use crate::report::standings::{DatasetResults, Overall, Place, ProblemResults, Race};
use crate::report::words::{Mood, verdicts};

pub fn overall(contest: &ProblemResults, overall: &Overall) -> Option<Sheet> {
    let rate = format!(">{}/s", contest.units());
    let result = format!("result over {} (95% interval)", counted(overall.datasets, "dataset"));
    let mut sheet = Sheet::new(&[overall.kind.name(), &rate, &result]);
    for place in &overall.places {
        let fields = [place.solver().into(), quantity(place.rate.median), place.comparison()];
        sheet.add(mood(place), fields);
    }
    sheet.finish()
}

fn mood(place: &Place) -> Mood {
    if place.leads() { Mood::Good } else { Mood::Neutral }
}

/// A row for each solver of these kinds on each of these datasets. A name that would repeat in the
/// first column is left out.
pub fn by_dataset(
    contest: &ProblemResults,
    datasets: &[DatasetResults],
    kinds: &[Kind],
    names_slowest_case: bool,
) -> Option<Sheet> {
    let rate = format!(">{}/s", contest.units());
    let mut sheet = Sheet::new(&[
        "dataset",
        "solver",
        &rate,
        ">cases/s",
        ">slowest",
        "slowest case",
        ">memory",
        "result",
    ]);
    for dataset in datasets {
        let races: Vec<_> =
            dataset.races.iter().filter(|race| kinds.contains(&race.kind())).collect();
        for race in &races {
            add_race(&mut sheet, race, names_slowest_case);
        }
        let mut title = if races.is_empty() { &*dataset.row.dataset } else { "" };
        for solver in contest.solvers.iter().filter(|solver| kinds.contains(&solver.row.kind)) {
            let is_timed = races.iter().any(|race| race.place_of(solver.name()).is_some());
            if let Some(tally) = dataset.tally_of(solver.name()).filter(|_| !is_timed) {
                let is_bad = tally.failures() > 0 && solver.is_finding();
                let fields = [title, solver.name(), "", "", "", "", "", &untimed_result(tally)];
                sheet.add(if is_bad { Mood::Bad } else { Mood::Neutral }, fields);
                title = "";
            }
        }
    }
    sheet.finish()
}

fn add_race(sheet: &mut Sheet, race: &Race, names_slowest_case: bool) {
    let mut title = race.title();
    let setting = race.setting();
    let cases_a_second =
        |rate: f64| quantity(rate * setting.cases as f64 / setting.work.max(1) as f64);
    for place in &race.places {
        let timing = place.timing;
        let comparison = place.comparison();
        let fields = [
            std::mem::take(&mut title),
            place.solver().into(),
            quantity(place.rate.median),
            cases_a_second(place.rate.median),
            seconds(timing.slowest_seconds),
            if names_slowest_case { timing.slowest_case.clone() } else { String::new() },
            if timing.memory_bytes() > 0 { bytes(timing.memory_bytes()) } else { String::new() },
            if comparison.is_empty() { Verdict::Ac.code().into() } else { comparison },
        ];
        sheet.add(mood(place), fields);
    }
    if let Some(rate) = race.parsing_rate() {
        sheet.add(Mood::Aside, ["", "(parsing)", &quantity(rate), &cases_a_second(rate)]);
    }
}

fn untimed_result(tally: &Tally) -> String {
    let counts = verdicts(&tally.verdicts);
    match tally.first_cases.get(&Verdict::Skip) {
        Some(first) if !first.note.is_empty() => format!("{counts}: {}", shorten(&first.note, 100)),
        _ => counts,
    }
}

/// Why variants skipped cases. A program's reason stands in its own row.
pub fn declined(contest: &ProblemResults) -> Option<Sheet> {
    let mut sheet = Sheet::new(&["variant", ">cases skipped", "first of them", "reason"]);
    for variant in contest.solvers_of(Kind::Variant) {
        if let Some(first) = variant.first_with(Verdict::Skip) {
            let count = grouped(variant.count(Verdict::Skip));
            sheet.add(Mood::Neutral, [variant.name(), &count, &first.place, &first.note]);
        }
    }
    sheet.finish()
}
