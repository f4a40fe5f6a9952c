//! What the test problems are made of: a strict reader, and help with writing random inputs.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::base::rng::Rng;
use crate::shape::rules::{DisjointSets, draw_between};

pub const BILLION: i64 = 1_000_000_000;

/// Says whether a program with some mistake fails, or gives `None` for an invalid input.
pub type Judge = fn(&mut StrictReader) -> Option<bool>;

pub struct ToyProblem {
    pub name: &'static str,
    /// Writes a large input, as people's generators do.
    pub generate: fn(&mut SampleWriter),
    pub judge: Judge,
    /// A small input that fails.
    pub witness: &'static str,
}

impl ToyProblem {
    pub fn input(&self, seed: u64) -> Vec<u8> {
        let mut writer = SampleWriter { rng: Rng::stream(seed, self.name, 0), text: String::new() };
        (self.generate)(&mut writer);
        writer.text.into_bytes()
    }

    pub fn fails(&self, input: &[u8]) -> Option<bool> {
        judged(self.judge, input)
    }
}

pub fn judged<T>(judge: fn(&mut StrictReader) -> Option<T>, input: &[u8]) -> Option<T> {
    let mut reader = StrictReader { rest: str::from_utf8(input).ok()? };
    judge(&mut reader).filter(|_| reader.is_done())
}

pub struct SampleWriter {
    pub rng: Rng,
    pub text: String,
}

impl SampleWriter {
    pub fn pick(&mut self, range: RangeInclusive<i64>) -> i64 {
        draw_between(&mut self.rng, *range.start(), *range.end())
    }

    pub fn line(&mut self, items: impl IntoIterator<Item: Display>) {
        let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
        self.text += &(items.join(" ") + "\n");
    }

    /// Writes a line with a random number in each range, and returns them.
    pub fn head<const N: usize>(&mut self, ranges: [RangeInclusive<i64>; N]) -> [i64; N] {
        let numbers = ranges.map(|range| self.pick(range));
        self.line(numbers);
        numbers
    }

    pub fn picks(&mut self, count: i64, range: RangeInclusive<i64>) -> Vec<i64> {
        (0..count).map(|_| self.pick(range.clone())).collect()
    }

    pub fn list(&mut self, count: i64, range: RangeInclusive<i64>) {
        let numbers = self.picks(count, range);
        self.line(numbers);
    }

    pub fn matrix(&mut self, height: i64, width: i64, range: RangeInclusive<i64>) {
        (0..height).for_each(|_| self.list(width, range.clone()));
    }

    pub fn letters(&mut self, count: i64, alphabet: &str) -> String {
        (0..count).map(|_| char::from(self.rng.pick(alphabet.as_bytes()))).collect()
    }

    pub fn word(&mut self, count: i64, alphabet: &str) {
        let word = self.letters(count, alphabet);
        self.line([word]);
    }

    pub fn grid(&mut self, height: i64, width: i64, alphabet: &str) {
        (0..height).for_each(|_| self.word(width, alphabet));
    }

    pub fn shuffled(&mut self, range: RangeInclusive<i64>) -> Vec<i64> {
        let mut numbers: Vec<_> = range.collect();
        self.rng.shuffle(&mut numbers);
        numbers
    }

    /// A connected graph with no loop and no repeated edge, on nodes from 1.
    pub fn edges(&mut self, nodes: i64, count: i64) -> Vec<[i64; 2]> {
        let names = self.shuffled(1..=nodes);
        let mut edges: Vec<_> =
            (1..names.len()).map(|node| [names[node], names[self.rng.below(node)]]).collect();
        while edges.len() < count as usize {
            let from = self.pick(1..=nodes);
            let to = self.pick(1..=nodes);
            if from != to && !edges.contains(&[from, to]) && !edges.contains(&[to, from]) {
                edges.push([from, to]);
            }
        }
        self.rng.shuffle(&mut edges);
        edges
    }
}

pub struct StrictReader<'a> {
    pub rest: &'a str,
}

impl<'a> StrictReader<'a> {
    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn line(&mut self) -> Option<&'a str> {
        let (line, rest) = self.rest.split_once('\n')?;
        self.rest = rest;
        Some(line)
    }

    pub fn numbers(&mut self) -> Option<Vec<i64>> {
        match self.line()? {
            "" => Some(Vec::new()),
            line => line.split(' ').map(number).collect(),
        }
    }

    pub fn head<const N: usize>(&mut self, ranges: [RangeInclusive<i64>; N]) -> Option<[i64; N]> {
        let numbers: [i64; N] = self.numbers()?.try_into().ok()?;
        ranges.iter().zip(&numbers).all(|(range, number)| range.contains(number)).then_some(numbers)
    }

    pub fn list(&mut self, count: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        let numbers = self.numbers()?;
        (numbers.len() as i64 == count && numbers.iter().all(|number| range.contains(number)))
            .then_some(numbers)
    }

    pub fn word(&mut self, length: RangeInclusive<i64>, alphabet: &str) -> Option<&'a str> {
        let word = self.line()?;
        (length.contains(&(word.len() as i64))
            && word.chars().all(|letter| alphabet.contains(letter)))
        .then_some(word)
    }

    pub fn rows<const N: usize>(
        &mut self,
        count: i64,
        ranges: [RangeInclusive<i64>; N],
    ) -> Option<Vec<[i64; N]>> {
        self.each(count, |input| input.head(ranges.clone()))
    }

    pub fn grid(&mut self, height: i64, width: i64, alphabet: &str) -> Option<Vec<&'a str>> {
        self.each(height, |input| input.word(width..=width, alphabet))
    }

    pub fn each<T>(&mut self, count: i64, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..count).map(|_| read(self)).collect()
    }

    /// Reads a number of cases, and says whether any of them fails.
    pub fn cases(&mut self, most: i64, judge: Judge) -> Option<bool> {
        let [count] = self.head([1..=most])?;
        Some(self.each(count, |input| judge(input))?.contains(&true))
    }

    /// The same for cases that go on to the end.
    pub fn cases_to_end(&mut self, judge: Judge) -> Option<bool> {
        let mut fails = false;
        while !self.is_done() {
            fails |= judge(self)?;
        }
        Some(fails)
    }
}

pub fn number(token: &str) -> Option<i64> {
    token.parse().ok().filter(|number: &i64| number.to_string() == token)
}

pub fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

pub fn is_distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items.windows(2).all(|pair| pair[0] != pair[1])
}

/// Of nodes from 1, and edges whose first two numbers are their ends.
pub fn is_simple_and_connected<const N: usize>(nodes: i64, edges: &[[i64; N]]) -> bool {
    let mut forest = DisjointSets::new(nodes as usize + 1);
    let joins = edges.iter().filter(|edge| forest.join(edge[0] as usize, edge[1] as usize)).count();
    joins as i64 == nodes - 1
        && edges.iter().all(|edge| edge[0] != edge[1])
        && is_distinct(edges.iter().map(|edge| [edge[0].min(edge[1]), edge[0].max(edge[1])]))
}
