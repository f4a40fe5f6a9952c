//! Grades every group of a tree, as far as the tests that have run decide it.

use std::collections::{BTreeMap, HashSet};

use super::grader::{Grade, Grader};
use super::group::{Group, Member, Scoring};
use super::worth::is_below;
use crate::model::Verdict;

/// By the name of a test, or of a group.
pub type Grades = BTreeMap<String, Grade>;

/// One solver's scores.
#[derive(Clone, Debug, Default)]
pub struct Scorecard {
    /// The total, and then the other groups in order.
    pub groups: Vec<GroupScore>,
    /// The tests that can change no score, whatever those that have not run will bring.
    pub spared: HashSet<String>,
    /// The groups that wait for the package's own grader.
    pub pending: Vec<PendingGroup>,
    /// The total is the best that the package allows.
    pub is_best: bool,
    /// It has fewer points than the package offers, on a test or in all.
    pub has_lost_points: bool,
}

#[derive(Clone, Debug)]
pub struct GroupScore {
    pub name: String,
    /// `None` while it depends on a test that has not run. A group that does not count is a `SKIP`.
    pub grade: Option<Grade>,
    pub max_score: Option<f64>,
    /// The grade of its first test that failed, or else of the first with partial points.
    pub flaw: Option<Grade>,
    pub is_out_of_range: bool,
}

#[derive(Clone, Debug)]
pub struct PendingGroup {
    pub name: String,
    pub arguments: Vec<String>,
    pub grades: Vec<Grade>,
}

struct Grading<'a> {
    /// All the groups of the tree.
    groups: Vec<&'a Group>,
    tests: &'a Grades,
    custom: &'a Grades,
    graded: Grades,
    card: Scorecard,
}

impl Scorecard {
    /// `custom` holds what the package's own grader has said so far.
    pub fn new(scoring: &Scoring, tests: &Grades, custom: &Grades) -> Self {
        let root = &scoring.root;
        let groups = root.groups();
        let mut grading =
            Grading { groups, tests, custom, graded: Grades::new(), card: Self::default() };
        if tests.values().any(|test| test.verdict == Verdict::Ce) {
            grading.leave_out(root);
        } else if let Some(total) = grading.grade(root).filter(|it| it.verdict != Verdict::Ac) {
            // A submission that is not accepted has no score, whatever its groups add up to.
            grading.graded.insert(root.name.clone(), Grade::new(total.verdict, 0.0));
        }
        let groups = grading.groups.iter().map(|group| grading.score_of(group, scoring)).collect();
        let mut card = Self { groups, ..grading.card };

        let best = if scoring.lower_is_better { root.min_score } else { root.max_score };
        if let Some((total, best)) = card.total().grade.zip(best) {
            let is_short = is_below(total.score, best);
            card.is_best = !is_short && !is_below(best, total.score);
            card.has_lost_points = is_short;
        }
        card.has_lost_points |= !card.is_best && tests.values().any(|test| test.is_partial);
        card
    }

    pub fn total(&self) -> &GroupScore {
        &self.groups[0]
    }
}

impl Grading<'_> {
    fn grade(&mut self, group: &Group) -> Option<Grade> {
        let required = self.required_tests(group);
        if required.iter().flatten().any(|test| !test.is_fully_right()) {
            return Some(self.leave_out(group));
        }
        let grades = self.grade_members(group).filter(|_| required.iter().all(Option::is_some))?;
        let grade = match &group.grader {
            Grader::Default(grader) => grader.grade(&grades, group.max_score),
            Grader::Custom(_) if self.custom.contains_key(&group.name) => self.custom[&group.name],
            Grader::Custom(arguments) => {
                let name = group.name.clone();
                self.card.pending.push(PendingGroup { name, arguments: arguments.clone(), grades });
                return None;
            }
        };
        self.graded.insert(group.name.clone(), grade);
        Some(grade)
    }

    /// The grades of the members that count, if all of them are known.
    fn grade_members(&mut self, group: &Group) -> Option<Vec<Grade>> {
        let mut grades = Vec::new();
        let mut members = group.members.iter();
        for member in members.by_ref() {
            let grade = match member {
                Member::Group(inner) => self.grade(inner),
                Member::Test(name) => self.tests.get(name).map(|&test| match test.verdict {
                    Verdict::Ac => test,
                    failure => Grade::new(failure, group.rejected_score),
                }),
            };
            grades.push(grade);
            if group.stops_at_failure && grade.is_some_and(|grade| grade.verdict != Verdict::Ac) {
                break;
            }
        }
        for member in members {
            self.card.spared.extend(member.tests().into_iter().map(String::from));
            if let Member::Group(inner) = member {
                self.leave_out(inner);
            }
        }
        grades.into_iter().collect()
    }

    fn required_tests(&self, group: &Group) -> Vec<Option<Grade>> {
        let mut names: Vec<_> = group.requires.iter().collect();
        let mut seen = HashSet::new();
        let mut grades = Vec::new();
        while let Some(name) = names.pop() {
            let required = self.groups.iter().find(|group| group.name == *name);
            if let Some(required) = required.filter(|_| seen.insert(name)) {
                names.extend(&required.requires);
                grades.extend(required.tests().iter().map(|&test| self.tests.get(test).copied()));
            }
        }
        grades
    }

    fn leave_out(&mut self, group: &Group) -> Grade {
        let nothing = Grade::new(Verdict::Skip, 0.0);
        self.card.spared.extend(group.tests().into_iter().map(String::from));
        self.graded.extend(group.groups().iter().map(|inner| (inner.name.clone(), nothing)));
        nothing
    }

    fn score_of(&self, group: &Group, scoring: &Scoring) -> GroupScore {
        let grade = self.graded.get(&group.name).copied();
        let is_outside = |Grade { verdict, score, .. }| {
            let is_low = group.min_score.is_some_and(|least| is_below(score, least));
            let is_high = group.max_score.is_some_and(|most| is_below(most, score));
            verdict == Verdict::Ac && (is_low || is_high)
        };
        let tests = group.tests().into_iter().filter_map(|name| self.tests.get(name).copied());
        GroupScore {
            name: group.name.clone(),
            grade,
            max_score: group.max_score,
            flaw: tests.filter(|test| !test.is_fully_right()).min_by_key(|test| test.is_partial),
            is_out_of_range: scoring.enforces_ranges && grade.is_some_and(is_outside),
        }
    }
}
