//! Values, points, edges and words that never repeat.

use std::collections::{HashMap, HashSet};

use super::evidence::{Learner, Prior};
use super::graph::Graph;
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::{FieldId, Instance, Notation, ROOT, Schema, TableId};

/// The values of up to three fields come up at most `most` times in each row of `within`.
#[derive(Debug)]
pub struct Distinct {
    pub fields: Vec<FieldId>,
    pub within: TableId,
    pub is_unordered: bool,
    pub most: usize,
    /// Lower values mean "none", and may repeat.
    pub lowest: i64,
}

/// No two words of a list are the same.
#[derive(Debug)]
pub struct DistinctWords {
    pub letters: FieldId,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    if !learner.is_listed(field) {
        return;
    }
    let samples = learner.samples;
    let schema = &samples.schema;
    let table = schema.table_of(field);
    let parent = schema.parent_of(table);
    let is_text = schema.notation(field) == Notation::Letter
        && (!schema.is_grid(table) || schema.alphabet.iter().all(|letter| letter.is_alphabetic()));
    if is_text && samples.nesting.groups(parent).any(|rows| rows.len() > 1) && parent != ROOT {
        learner.consider(DistinctWords { letters: field });
    }

    let reference = learner.rules.references[field];
    let lowest = reference.map_or(i64::MIN, |reference| reference.base);
    let mut outers: Vec<_> = schema.lineage(parent).collect();
    outers.retain(|&outer| samples.longest(table, outer) > 1);
    // Values in different test cases differ only by chance.
    if let Some(case) = outers.iter().position(|&outer| schema.is_block(outer)) {
        outers.truncate(case + 1);
    }
    let is_next = |&next: &FieldId| schema.is_beside(next, field) && learner.is_listed(next);
    let following: Vec<_> = (field..schema.fields.len()).take_while(is_next).take(3).collect();
    for &within in outers.iter().rev() {
        for width in 1..=following.len() {
            let prior = match (width, reference) {
                // A permutation, a choice of items, or points.
                (1, Some(_)) if schema.fields_of(table).count() == 1 => Prior::Common,
                (2, None) => Prior::Usual,
                _ => Prior::Rare,
            };
            let fact = Distinct { lowest, ..Distinct::new(&following[..width], within) };
            if learner.weigh(prior, fact) {
                return;
            }
        }
    }
    if let (Some(_), Some(&within)) = (reference, outers.first()) {
        learner.weigh(Prior::Rare, Distinct { most: 2, lowest, ..Distinct::new(&[field], within) });
    }
}

impl Distinct {
    pub fn new(fields: &[FieldId], within: TableId) -> Self {
        Self { fields: fields.to_vec(), within, is_unordered: false, most: 1, lowest: i64::MIN }
    }

    /// No edge is repeated, if the graph lists its edges.
    pub fn edges(schema: &Schema, graph: &Graph, is_unordered: bool) -> Option<Self> {
        let pairs = Self::new(&graph.ends()?, schema.table_of(graph.size));
        Some(Self { is_unordered, lowest: graph.base, ..pairs })
    }

    /// Whether each row is the same as an earlier one.
    pub fn repeats(&self, instance: &Instance) -> Vec<bool> {
        let lists = instance.spans_of(self.field(), self.within).into_iter().flat_map(|rows| {
            let mut seen = HashSet::new();
            rows.map(move |row| self.key(instance, row).is_some_and(|key| !seen.insert(key)))
        });
        lists.collect()
    }

    fn key(&self, instance: &Instance, row: usize) -> Option<[i64; 3]> {
        let mut key = [0; 3];
        for (place, &field) in self.fields.iter().enumerate() {
            key[place] = instance.values[field][row];
        }
        if self.is_unordered {
            key.sort_unstable();
        }
        (instance.values[self.fields[0]][row] >= self.lowest).then_some(key)
    }
}

impl InputFact for Distinct {
    fn field(&self) -> FieldId {
        self.fields[self.fields.len() - 1]
    }

    fn holds(&self, instance: &Instance) -> bool {
        instance.spans_of(self.field(), self.within).into_iter().all(|rows| {
            // A repeat mostly shows early, which saves sorting the rest.
            [rows.start..rows.end.min(rows.start + 500), rows].into_iter().all(|rows| {
                let mut keys: Vec<_> = rows.filter_map(|row| self.key(instance, row)).collect();
                keys.sort_unstable();
                keys.windows(self.most + 1).all(|run| run[0] != run[self.most])
            })
        })
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, rng: &mut Rng) {
        let highs: Vec<_> = self.fields.iter().map(|&field| rules.highs(instance, field)).collect();
        let last = self.field();
        for rows in instance.spans_of(self.field(), self.within) {
            let mut counts: HashMap<[i64; 3], usize> = HashMap::new();
            // Where to go on counting when chance finds nothing, as at the end of a permutation.
            let mut spare = rules.domains[last].low();
            for row in rows {
                for attempt in 0.. {
                    let Some(key) = self.key(instance, row) else { break };
                    let count = counts.entry(key).or_default();
                    if *count < self.most {
                        *count += 1;
                        break;
                    }
                    let high = highs[highs.len() - 1][row];
                    if attempt == 0 && rng.one_in(2) {
                        let value = instance.values[last][row] + rng.pick(&[-1, 1]);
                        instance.values[last][row] = rules.domains[last].near(value, high);
                    } else if attempt < 6 {
                        for (&field, highs) in self.fields.iter().zip(&highs) {
                            instance.values[field][row] =
                                rules.domains[field].draw(rng, highs[row]);
                        }
                    } else if spare <= high {
                        instance.values[last][row] = spare;
                        spare += 1;
                    } else {
                        break;
                    }
                }
            }
        }
    }

    fn is_structural(&self, _rules: &Rules) -> bool {
        self.fields.len() == 2
    }

    /// Only edges are dropped. One value too many is a mistake of the edit.
    fn offenders(&self, instance: &Instance) -> Option<Vec<bool>> {
        (self.fields.len() == 2).then(|| self.repeats(instance))
    }
}

impl InputFact for DistinctWords {
    fn field(&self) -> FieldId {
        self.letters
    }

    fn holds(&self, instance: &Instance) -> bool {
        let words: Vec<_> = instance.lists(self.letters).collect();
        let list = instance.schema.parent_of(instance.schema.table_of(self.letters));
        instance.nesting.groups(list).all(|rows| {
            let mut seen = HashSet::new();
            words[rows].iter().all(|word| seen.insert(word))
        })
    }
}
