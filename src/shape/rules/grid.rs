//! Facts about grids and matrices: a wall around them, fixed corners, a diagonal, symmetry.

use super::evidence::Learner;
use super::set::{InputFact, Rules};
use crate::base::rng::Rng;
use crate::shape::instance::Instance;
use crate::shape::schema::FieldId;

#[derive(Clone, Copy, Debug)]
pub enum Region {
    Border,
    FirstCorner,
    LastCorner,
    Diagonal,
}

/// One value fills a region.
#[derive(Debug)]
pub struct Filled {
    pub field: FieldId,
    pub region: Region,
    pub value: i64,
    /// Whether the value is found nowhere else.
    pub is_exclusive: bool,
}

/// Each entry is the same as its mirror image, or adds up with it to `sum`, as in a tournament.
#[derive(Debug)]
pub struct Mirrored {
    pub field: FieldId,
    pub sum: Option<i64>,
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
    if frames.iter().all(|frame| frame.width == frame.height) {
        regions.push(Region::Diagonal);
        let sum = values[frame.start + 1] + values[frame.start + frame.width];
        if !learner.consider(Mirrored { field, sum: None }) {
            learner.consider(Mirrored { field, sum: Some(sum) });
        }
    }
    for region in regions {
        let value = values[frame.rows(region)[0]];
        if !learner.consider(Filled { field, region, value, is_exclusive: true }) {
            learner.consider(Filled { field, region, value, is_exclusive: false });
        }
    }
}

fn frames(instance: &Instance, field: FieldId) -> Vec<MatrixFrame> {
    let table = instance.schema.table_of(field);
    let lines = instance
        .nesting
        .groups(instance.schema.tables[table].parent)
        .filter(|lines| !lines.is_empty());
    let frames = lines.map(|lines| {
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
                sides
                    .chain((0..=right).flat_map(|x| [self.row(0, x), self.row(bottom, x)]))
                    .collect()
            }
        }
    }

    /// Each entry below the diagonal, with its image.
    fn mirror_pairs(self) -> impl Iterator<Item = (usize, usize)> {
        let side = self.height.min(self.width);
        (0..side).flat_map(move |y| (0..y).map(move |x| (self.row(y, x), self.row(x, y))))
    }
}

impl Filled {
    fn rows(&self, instance: &Instance) -> Vec<usize> {
        frames(instance, self.field).into_iter().flat_map(|frame| frame.rows(self.region)).collect()
    }
}

impl InputFact for Filled {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        let values = &instance.values[self.field];
        let mut rows = self.rows(instance);
        rows.sort_unstable();
        rows.dedup();
        rows.iter().all(|&row| values[row] == self.value)
            && (!self.is_exclusive
                || values.iter().filter(|&&value| value == self.value).count() == rows.len())
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, _rng: &mut Rng) {
        if self.is_exclusive {
            let other = rules.domains[self.field].other_than(self.value);
            instance.values[self.field]
                .iter_mut()
                .filter(|value| **value == self.value)
                .for_each(|value| *value = other);
        }
        for row in self.rows(instance) {
            instance.values[self.field][row] = self.value;
        }
    }
}

impl Mirrored {
    fn image(&self, value: i64) -> i64 {
        self.sum.map_or(value, |sum| sum.saturating_sub(value))
    }
}

impl InputFact for Mirrored {
    fn field(&self) -> FieldId {
        self.field
    }

    fn holds(&self, instance: &Instance) -> bool {
        let values = &instance.values[self.field];
        let mut pairs =
            frames(instance, self.field).into_iter().flat_map(MatrixFrame::mirror_pairs);
        pairs.all(|(one, other)| values[one] == self.image(values[other]))
    }

    fn mend(&self, instance: &mut Instance, rules: &Rules, _rng: &mut Rng) {
        let domain = &rules.domains[self.field];
        for (one, other) in
            frames(instance, self.field).into_iter().flat_map(MatrixFrame::mirror_pairs)
        {
            let image = self.image(instance.values[self.field][other]);
            instance.values[self.field][one] = domain.near(image, domain.high());
        }
    }
}
