//! Polygon's points, groups and dependencies.

use anyhow::Result;

use super::xml::Element;
use crate::model::scoring::{Aggregation, Group, Member, Scoring, Worth};
use crate::problems::package::PackageTest;

/// Also gives each test its worth. `None` if nothing has points.
pub fn read(
    judging: Element,
    testset: Element,
    tests: &mut [PackageTest],
) -> Result<Option<Scoring>> {
    let listed = testset.all("tests/test");
    let declared = testset.all("groups/group");
    if listed.iter().chain(&declared).all(|element| element.attribute("points").is_none()) {
        return Ok(None);
    }
    let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    let worth_of = if is_percent { Worth::Percent } else { Worth::Usually };
    let mut root = Group::new("", Aggregation::Sum, Vec::new());
    let mut total = 0.0;
    let mut groups: Vec<Group> = Vec::new();
    for (element, test) in listed.iter().zip(tests.iter_mut()) {
        let worth = points(*element)?;
        test.settings.worth = Some(worth_of(worth));
        let member = Member::Test(test.name.clone());
        let Some(name) = element.attribute("group") else {
            root.members.push(member);
            total += worth;
            continue;
        };
        let place = groups.iter().take_while(|group| group.name != name).count();
        if place == groups.len() {
            groups.push(empty_group(name, &declared)?);
        }
        groups[place].members.push(member);
        *groups[place].max_score.get_or_insert_default() += worth;
    }
    for mut group in groups {
        // A group that is passed as a whole may hold the points in place of its tests.
        if group.stops_at_failure && group.max_score == Some(0.0) {
            group.max_score = find(&declared, &group.name).map(points).transpose()?;
        }
        let max_score = group.max_score.unwrap_or_default();
        if group.stops_at_failure {
            // Even a test with no points of its own has all those of its group at stake.
            let names = group.tests();
            for test in tests.iter_mut().filter(|test| names.contains(&&*test.name)) {
                let own = test.settings.worth.filter(|worth| *worth != worth_of(0.0));
                test.settings.worth = own.or(Some(worth_of(max_score)));
            }
        }
        total += max_score;
        root.members.push(Member::Group(group));
    }
    // With no points stated, all come from the checker, and nothing bounds them.
    root.max_score = (total > 0.0).then_some(total);
    Ok(Some(Scoring { root, lower_is_better: false, enforces_ranges: false }))
}

fn empty_group(name: &str, declared: &[Element]) -> Result<Group> {
    let Some(element) = find(declared, name) else {
        return Ok(Group::new(name, Aggregation::Sum, Vec::new()));
    };
    let aggregation = match element.attribute("points-policy") {
        Some("complete-group") => Aggregation::PassFail,
        Some("each-test") | None => Aggregation::Sum,
        Some(other) => return Err(element.fault(format!("`{other}` is not a policy for points"))),
    };
    let mut group = Group::new(name, aggregation, Vec::new());
    for dependency in element.all("dependencies/dependency") {
        let required = dependency.attribute("group").unwrap_or_default();
        find(declared, required).ok_or_else(|| dependency.fault("there is no such group"))?;
        group.requires.push(required.into());
    }
    Ok(group)
}

fn find<'a>(declared: &[Element<'a>], name: &str) -> Option<Element<'a>> {
    declared.iter().copied().find(|group| group.attribute("name") == Some(name))
}

fn points(element: Element) -> Result<f64> {
    let text = element.attribute("points").unwrap_or("0");
    let points = text.parse().ok().filter(|points| (0.0..f64::INFINITY).contains(points));
    points.ok_or_else(|| element.fault(format!("expected points, but found `{text}`")))
}
