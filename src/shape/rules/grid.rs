//! Facts about grids and matrices: a wall around them, fixed corners, a diagonal, symmetry.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::domain::tally;
use super::evidence::Learner;
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::{FieldId, Instance};

#[derive(Clone, Copy, Debug)]
pub enum Region {
    Border,
    FirstCorner,
    LastCorner,
    Diagonal,
}

#[derive(Debug)]
pub struct GridFact {
    pub field: FieldId,
    pub property: GridProperty,
}

#[derive(Clone, Copy, Debug)]
pub enum GridProperty {
    /// One value fills a region. An exclusive one is found nowhere else.
    Filled { region: Region, value: i64, is_exclusive: bool },
    /// Each entry is the same as its mirror image, or adds up with it to a sum, as in a tournament.
    Mirrored(Option<i64>),
}

/// Where a grid lies in its field's column.
#[derive(Clone, Copy)]
struct MatrixFrame {
    start: usize,
    height: usize,
    width: usize,
}

pub fn learn(learner: &mut Learner, field: FieldId) {
    let samples = learner.samples;
    let schema = &samples.schema;
    let table = schema.table_of(field);
    if !learner.is_listed(field) || !schema.is_grid(table) {
        return;
    }
    let frames = frames(samples, field);
    let Some(&frame) = frames.iter().find(|frame| frame.width > 1 && frame.height > 1) else {
        return;
    };
    let values = &samples.values[field];
    let mut regions = vec![Region::Border];
    if learner.rules.domains[field].choices.is_some() {
        regions.extend([Region::FirstCorner, Region::LastCorner]);
    }
    let mut consider_first = |properties: [GridProperty; 2]| {
        properties.into_iter().any(|property| learner.consider(GridFact { field, property }))
    };
    if frames.iter().all(|frame| frame.width == frame.height) {
        regions.push(Region::Diagonal);
        let sum = values[frame.start + 1] + values[frame.start + frame.width];
        consider_first([None, Some(sum)].map(GridProperty::Mirrored));
    }
    for region in regions {
        let value = values[frame.rows(region)[0]];
        let filled = |is_exclusive| GridProperty::Filled { region, value, is_exclusive };
        consider_first([true, false].map(filled));
    }
}

fn frames(instance: &Instance, field: FieldId) -> Vec<MatrixFrame> {
    let table = instance.schema.table_of(field);
    let grids = instance.nesting.groups(instance.schema.parent_of(table));
    let frames = grids.filter(|lines| !lines.is_empty()).map(|lines| {
        let first = instance.nesting.group(table, lines.start);
        MatrixFrame { start: first.start, height: lines.len(), width: first.len() }
    });
    frames.filter(|frame| frame.width > 0).collect()
}

impl MatrixFrame {
    fn row(self, y: usize, x: usize) -> usize {
        self.start + y * self.width + x
    }

    fn rows(self, region: Region) -> Vec<usize> {
        let bottom = self.height - 1;
        let right = self.width - 1;
        match region {
            Region::FirstCorner => vec![self.start],
            Region::LastCorner => vec![self.row(bottom, right)],
            Region::Diagonal => {
                (0..=bottom.min(right)).map(|place| self.row(place, place)).collect()
            }
            Region::Border => {
                let sides = (0..=bottom).flat_map(|y| [self.row(y, 0), self.row(y, right)]);
                let ends = (0..=right).flat_map(|x| [self.row(0, x), self.row(bottom, x)]);
                sides.chain(ends).collect()
            }
        }
    }

    /// Each entry below the diagonal, with its image.
    fn mirror_pairs(self) -> impl Iterator<Item = (usize, usize)> {
        let side = self.height.min(self.width);
        (0..side).flat_map(move |y| (0..y).map(move |x| (self.row(y, x), self.row(x, y))))
    }
}

impl GridFact {
    /// The rows that it settles, each with its value.
    fn wanted(&self, instance: &Instance) -> Vec<(usize, i64)> {
        let values = &instance.values[self.field];
        let frames = frames(instance, self.field).into_iter();
        match self.property {
            GridProperty::Filled { region, value, .. } => {
                let rows = BTreeSet::from_iter(frames.flat_map(|frame| frame.rows(region)));
                rows.into_iter().map(|row| (row, value)).collect()
            }
            GridProperty::Mirrored(sum) => {
                let image =
                    |row: usize| sum.map_or(values[row], |sum| sum.saturating_sub(values[row]));
                let pairs = frames.flat_map(MatrixFrame::mirror_pairs);
                pairs.map(|(row, other)| (row, image(other))).collect()
            }
        }
    }
}

impl InputFact for GridFact {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        let values = &instance.values[self.field];
        let wanted = self.wanted(instance);
        if let GridProperty::Filled { value, is_exclusive: true, .. } = self.property
            && tally(values, value) > wanted.len()
        {
            return false;
        }
        wanted.into_iter().all(|(row, value)| values[row] == value)
    }

    fn weakened(&self) -> Option<Arc<dyn InputFact>> {
        let GridProperty::Filled { region, value, is_exclusive: true } = self.property else {
            return None;
        };
        let property = GridProperty::Filled { region, value, is_exclusive: false };
        Some(Arc::new(Self { property, ..*self }))
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, _rng: &mut Rng) {
        let domain = &rules.domains[self.field];
        if let GridProperty::Filled { value, is_exclusive: true, .. } = self.property {
            let found = instance.values[self.field].iter_mut().filter(|found| **found == value);
            found.for_each(|found| *found = domain.other_than(value));
        }
        for (row, value) in self.wanted(instance) {
            instance.values[self.field][row] = domain.near(value, domain.high());
        }
    }
}
