use super::*;
use crate::model::Verdict::{self, Ac, Rte, Tle, Wa};

#[test]
fn the_default_grader_follows_its_modes() {
    let grades = [Grade::new(Ac, 6.0), Grade::new(Wa, 0.0), Grade::new(Rte, 3.0)];
    for (aggregation, verdict_mode, expected) in [
        (Aggregation::Sum, VerdictMode::WorstError, Grade::new(Rte, 9.0)),
        (Aggregation::Avg, VerdictMode::FirstError, Grade::new(Wa, 3.0)),
        (Aggregation::Max, VerdictMode::AlwaysAccept, Grade::new(Ac, 6.0)),
    ] {
        let grader = DefaultGrader { aggregation, verdict_mode, ..Default::default() };
        assert_eq!(grader.grade(&grades, None), expected);
    }
}

/// Some tests have not run, as in a shard. What is spared or scored then must hold whatever they bring.
#[test]
fn a_missing_test_changes_nothing_that_is_already_decided() {
    let group = |name, tests: &str, requires: &str| {
        let tests = tests.chars().map(|test| Member::Test(test.into())).collect();
        let group = Group::new(name, Aggregation::PassFail, tests);
        let requires = requires.chars().map(String::from).collect();
        Member::Group(Group { requires, max_score: Some(10.0), ..group })
    };
    let members = vec![group("a", "012", ""), group("b", "3", "c"), group("c", "4", "a")];
    let root = Group::new("", Aggregation::Sum, members);
    let scoring = Scoring { root, lower_is_better: false, enforces_ranges: true };
    let card = |verdicts: &[(&str, Verdict)]| {
        let tests = verdicts.iter().map(|&(name, verdict)| (name.into(), Grade::new(verdict, 0.0)));
        Scorecard::new(&scoring, &tests.collect(), &Grades::new())
    };
    let failed = card(&[("1", Tle)]);
    assert_eq!(failed.spared, ["2", "3", "4"].map(String::from).into());
    assert_eq!(failed.total().grade, None);
    assert!(card(&[("3", Ac), ("4", Ac)]).groups.iter().all(|group| group.grade.is_none()));
    assert_eq!(card(&[("0", Ac), ("1", Tle)]).total().grade, Some(Grade::new(Tle, 0.0)));
}
