//! Expectations against made-up verdicts.

use super::*;
use crate::model::Verdict::{self, Ac, Mle, Ole, Rte, Skip, Tle, Wa};

const ANY: [Verdict; 6] = [Ac, Wa, Tle, Mle, Ole, Rte];

fn pattern(text: &str) -> NamePattern {
    text.to_owned().try_into().unwrap()
}

fn rule(permitted: &[Verdict], required: &[Verdict]) -> Rule {
    Rule {
        permitted: permitted.iter().copied().collect(),
        required: required.iter().copied().collect(),
        ..Rule::default()
    }
}

fn tally(rules: &[Rule], verdicts: &[(&str, Verdict)]) -> ExpectationCheck {
    let mut tally = ExpectationCheck::new(&Expectation::new("", rules.into()));
    for &(test, verdict) in verdicts {
        tally.add(Observation { test, verdict, seconds: 0.0, note: test });
    }
    tally
}

fn broken(why: &str) -> Fulfilment {
    Fulfilment::Broken(why.into())
}

#[test]
fn patterns_match_whole_names_and_their_folders() {
    assert!(pattern("secret").matches("secret/big/1"));
    assert!(pattern("secret/").matches("secret/1"));
    assert!(pattern("secret/*{, 1 }{ 2,3}").matches("secret/a12"));
    assert!(!pattern("secret/b").matches("secret/big/1"));
    assert!(!pattern("*/1").matches("secret/big/1"));
    assert!(NamePattern::try_from("{a".to_owned()).is_err());
}

#[test]
fn a_wrong_submission_must_fail_and_only_in_its_own_way() {
    let rules = [rule(&[Ac, Wa], &[Wa])];
    let passing = tally(&rules, &[("1", Ac)]);
    assert_eq!(passing.fulfilment(true), broken("passed every test"));
    assert_eq!(passing.fulfilment(false), Fulfilment::Undecided);
    assert!(passing.needs("2"));

    let failing = tally(&rules, &[("1", Ac), ("2", Wa)]);
    assert_eq!(failing.fulfilment(true), Fulfilment::Held);
    assert_eq!(failing.fulfilment(false), Fulfilment::Undecided);
    assert!(failing.needs("3"));
    assert_eq!(tally(&rules, &[("1", Wa), ("2", Rte)]).fulfilment(true), broken("RTE on 2"));
    assert_eq!(tally(&rules, &[("1", Wa), ("2", Skip)]).fulfilment(true), Fulfilment::Undecided);

    assert_eq!(tally(&rules, &[("1", Tle), ("2", Wa)]).fulfilment(false), broken("TLE on 1"));
    assert_eq!(tally(&rules, &[("1", Skip)]).fulfilment(true), Fulfilment::Undecided);
}

#[test]
fn a_submission_stops_only_if_no_later_verdict_is_forbidden() {
    let rejected = tally(&[rule(&ANY, &[Wa, Rte])], &[("1", Wa)]);
    assert!(!rejected.needs("2"));
    assert_eq!(rejected.fulfilment(false), Fulfilment::Held);

    let hard = Rule { tests: Some(pattern("hard")), ..rule(&[Ac, Tle], &[Tle]) };
    let slow = tally(&[hard], &[("hard/1", Tle)]);
    assert!(slow.needs("hard/2") && !slow.needs("other/1"));
}

#[test]
fn a_broken_submission_runs_on_until_it_times_out() {
    let rules = [rule(&[Ac, Tle], &[Tle])];
    assert!(tally(&rules, &[("1", Wa)]).needs("2"));
    assert!(!tally(&rules, &[("1", Wa), ("2", Tle)]).needs("3"));
}

#[test]
fn a_promise_about_particular_tests_outlasts_the_expected_failure() {
    let easy = Rule { tests: Some(pattern("*-easy")), ..rule(&[Ac], &[]) };
    let failed = tally(&[rule(&ANY, &[Wa]), easy], &[("1-hard", Wa)]);
    assert!(failed.needs("2-easy"));
    assert!(!failed.needs("2-hard"));
}

#[test]
fn a_required_message_is_waited_for() {
    let rules = [Rule { message: Some("two".into()), ..rule(&[Wa], &[Wa]) }];
    let waiting = tally(&rules, &[("one", Wa)]);
    assert!(waiting.needs("two"));
    assert_eq!(waiting.fulfilment(true), broken("the checker never said `two`"));
    assert_eq!(tally(&rules, &[("one", Wa), ("two", Wa)]).fulfilment(true), Fulfilment::Held);
}

#[test]
fn an_expectation_survives_being_stored() {
    let mut expectation = Expectation::accepted();
    expectation.rules.push(Rule { tests: Some(pattern("a/{b,c}")), ..rule(&[Ac, Wa], &[Wa]) });
    let stored = serde_json::to_string(&expectation).unwrap();
    assert_eq!(serde_json::from_str::<Expectation>(&stored).unwrap(), expectation);
}

#[test]
fn the_inferred_limit_is_the_least_multiple_with_the_margin() {
    let margins = Margins { below: 2.0, above: 1.5 };
    assert_eq!(margins.least_limit(0.0, 1.0), 1.0);
    assert_eq!(margins.least_limit(0.5, 1.0), 1.0);
    assert_eq!(margins.least_limit(0.51, 1.0), 2.0);
    assert_eq!(margins.least_limit(0.15, 0.1), 0.3);
}

#[test]
fn the_separation_lies_between_the_slowest_fast_and_the_fastest_slow() {
    let slow = Rule { time_role: Some(TimeRole::UpperBound), ..rule(&[Ac, Tle], &[Tle]) };
    let slow = Expectation::new("", vec![slow]);
    let fast = Expectation::accepted();
    let mut separation = Separation::default();
    for (name, expectation, verdict, seconds) in [
        ("a", &fast, Ac, 0.1),
        ("b", &fast, Ac, 0.6),
        ("c", &slow, Tle, 1.2),
        ("d", &slow, Tle, 2.0),
    ] {
        let mut tally = ExpectationCheck::new(expectation);
        tally.add(Observation { test: "1", verdict: Ac, seconds: 0.01, note: "" });
        tally.add(Observation { test: "2", verdict, seconds, note: "" });
        separation.add(name, &tally);
    }
    assert_eq!(separation.floor().unwrap().submission, "b");
    assert_eq!(separation.ceiling().unwrap().seconds, 1.2);
    let warnings = separation.warnings(1.0, Margins { below: 2.0, above: 1.5 });
    assert_eq!(warnings.iter().map(|warning| &warning[..1]).collect::<String>(), "bc");
}
