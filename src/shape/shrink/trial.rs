//! Puts candidates to the oracle a few at a time, and keeps the smallest that fails.

use std::collections::HashSet;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use crate::model::search::Oracle;
use crate::shape::document::Document;
use crate::shape::edit::Edit;
use crate::shape::rules::Rules;
use crate::shape::{Guess, Shape, schema};

pub struct Trials<'a> {
    oracle: &'a mut dyn Oracle,
    pub best: Vec<u8>,
    /// The hashes of the inputs that were judged.
    tried: HashSet<u64>,
}

impl<'a> Trials<'a> {
    pub fn new(input: &[u8], oracle: &'a mut dyn Oracle) -> Self {
        Self { oracle, best: input.to_vec(), tried: HashSet::from([xxh3_64(input)]) }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.oracle.is_out_of_time()
    }

    /// Takes the first candidate that fails for the best, and gives its place. Each is made when its turn comes.
    pub fn first_failing(
        &mut self,
        candidates: impl Iterator<Item = Option<Vec<u8>>>,
    ) -> Result<Option<usize>> {
        let mut candidates = candidates.enumerate();
        loop {
            let mut places = Vec::new();
            let mut batch = Vec::new();
            while batch.len() < self.oracle.width().max(1) && !self.is_out_of_time() {
                let Some((place, candidate)) = candidates.next() else { break };
                if let Some(bytes) = candidate
                    && !self.tried.contains(&xxh3_64(&bytes))
                    && !batch.contains(&bytes)
                {
                    places.push(place);
                    batch.push(bytes);
                }
            }
            if batch.is_empty() {
                return Ok(None);
            }
            let found = self.oracle.first_failing(&batch)?;
            let judged = found.map_or(batch.len(), |found| found + 1);
            self.tried.extend(batch[..judged].iter().map(|bytes| xxh3_64(bytes)));
            if let Some(found) = found {
                self.best = batch.swap_remove(found);
                return Ok(Some(places[found]));
            }
        }
    }
}

/// Edits of the best input so far, as one guess reads it.
pub struct Pass<'a, 'b> {
    pub document: Document,
    pub rules: &'a Rules,
    filter: Filter<'a>,
    trials: &'a mut Trials<'b>,
}

#[derive(Clone, Copy)]
struct Filter<'a> {
    shape: &'a Shape,
    guess: &'a Guess,
    /// Whether the candidates must keep all that held in the samples.
    is_careful: bool,
    /// The length and the weight to beat.
    measure: (usize, u128),
}

impl Filter<'_> {
    fn text(&self, document: &Document) -> Option<Vec<u8>> {
        if self.is_careful && !self.guess.rules.hold(document) {
            return None;
        }
        let bytes = schema::write(document);
        let is_smaller = (bytes.len(), document.weight()) < self.measure;
        (is_smaller && self.shape.may_offer(&bytes)).then_some(bytes)
    }
}

impl<'a, 'b> Pass<'a, 'b> {
    pub fn new(
        shape: &'a Shape,
        guess: &'a Guess,
        is_careful: bool,
        trials: &'a mut Trials<'b>,
    ) -> Option<Self> {
        if trials.is_out_of_time() {
            return None;
        }
        let document = guess.read(&trials.best)?;
        let filter =
            Filter { shape, guess, is_careful, measure: (trials.best.len(), document.weight()) };
        let rules = if is_careful { &guess.rules } else { &guess.lax_rules };
        Some(Self { document, rules, filter, trials })
    }

    /// From now on, only a shorter text is a gain. Random steps could lower a value by one for ever.
    pub fn demand_shorter(&mut self) {
        self.filter.measure.1 = 0;
    }

    /// Tries the edits that `edits` lists for the document, and goes on from the same place after each gain.
    pub fn sweep(&mut self, edits: impl Fn(&Document, &Rules) -> Vec<Edit>) -> Result<bool> {
        let mut place = 0;
        let mut has_gained = false;
        loop {
            let rules = self.rules;
            let edits = edits(&self.document, rules);
            let rest = edits.get(place..).unwrap_or_default();
            let Some(found) =
                self.first_failing(rest.len(), |document, edit| rest[edit].apply(document, rules))?
            else {
                return Ok(has_gained);
            };
            place += found;
            has_gained = true;
        }
    }

    /// Tries `count` documents that `make` derives from the best. Gives the number of the one that fails.
    pub fn first_failing(
        &mut self,
        count: usize,
        mut make: impl FnMut(&Document, usize) -> Option<Document>,
    ) -> Result<Option<usize>> {
        let filter = self.filter;
        let candidates = (0..count).map(|number| filter.text(&make(&self.document, number)?));
        let found = self.trials.first_failing(candidates)?;
        if found.is_some() {
            // The validator may have passed a text that this guess cannot read. The next pass will see to it.
            if let Some(document) = filter.guess.read(&self.trials.best) {
                self.document = document;
            }
            self.filter.measure = (self.trials.best.len(), self.document.weight());
        }
        Ok(found)
    }
}
