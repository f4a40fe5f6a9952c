//! What a clause can say, and the grammar of chains of comparisons.

use winnow::Result;
use winnow::ascii::space0;
use winnow::combinator::fail;
use winnow::combinator::{alt, eof, opt, repeat, separated};
use winnow::prelude::*;

use super::terms::{Term, Variable, dots, over_cases, phrase, sign, term};
use crate::shape::rules::{GraphProperty, NumberProperty, Region, Relation};

#[derive(Clone, Debug)]
pub enum Stipulation {
    Comparison(Term, Relation, Term),
    /// With no variables, it is about whatever it can only be about.
    Promise(Vec<Variable>, Promise),
}

#[derive(Clone, Debug)]
pub enum Promise {
    /// It is what would be assumed anyway.
    Nothing,
    Graph(GraphProperty),
    NoRepeatedEdges,

    Distinct,
    DistinctRows,
    Permutation,
    Order(Relation),
    Property(NumberProperty),
    Bound(Relation, Term),
    Real,
    Text,
    Length(Relation, Term),
    Letters(Vec<u8>),
    /// The value is one of these characters.
    OneOf(Vec<u8>),
    Corner(Region, u8),
    Once(u8),
    Balanced,
    NoLeadingZeros,
}

const RELATIONS: [(&str, Relation); 6] = [
    (
        "<=|is at most|are at most|at most|up to|does not exceed|do not exceed|doesn't exceed|\
        don't exceed|will not exceed|won't exceed|not exceeding|is no more than|is not greater than|\
        is no greater than|is less than or equal to",
        Relation::AtMost,
    ),
    (">=|is at least|are at least|at least|is greater than or equal to", Relation::AtLeast),
    ("!=", Relation::Different),
    ("<|is less than", Relation::Less),
    (">|is greater than", Relation::Greater),
    ("=|equals|is equal to", Relation::Equal),
];

/// The limits in a clause that holds nothing but chains, as `1 <= u, v <= n, u != v` does.
pub fn chains(input: &mut &str) -> Result<Vec<Stipulation>> {
    opt(phrase("it is guaranteed that|it's guaranteed that|where|also,")).parse_next(input)?;
    let separator = || phrase(",|;|and|, and|if|for|for all|for each");
    let group = || separated(1.., alt((dots.value(Term::Dots), term)), separator());
    let first: Vec<Term> = group().parse_next(input)?;
    let rest: Vec<(Relation, Vec<Term>)> = repeat(1.., (relation, group())).parse_next(input)?;
    let is_over_cases = opt(over_cases).parse_next(input)?.is_some();
    (opt(sign(',')), space0, eof).parse_next(input)?;

    let mut chains = vec![vec![(Relation::Equal, first)]];
    let last = rest.len() - 1;
    for (place, (relation, mut terms)) in rest.into_iter().enumerate() {
        let newest = chains.len() - 1;
        let chain = &mut chains[newest];
        // Only in the middle of `1 <= u, v <= n` does a comma not end the chain.
        let is_middle = chain.len() == 1
            && (chain[0].1.iter().all(Term::is_constant) || terms.contains(&Term::Dots))
            && !terms.iter().any(Term::is_constant);
        let next = if is_middle || place == last { Vec::new() } else { terms.split_off(1) };
        chain.push((relation, terms));
        if !next.is_empty() {
            chains.push(vec![(Relation::Equal, next)]);
        }
    }
    let mut all = Vec::new();
    for mut chain in chains {
        all.extend(fold_dots(&mut chain));
        for (_, terms) in &mut chain {
            let mut sums = 0;
            for term in terms.iter_mut() {
                if let Term::Sum { is_over_cases: flag, .. } = term {
                    *flag |= is_over_cases;
                    sums += 1;
                }
            }
            // "The sum of n and m" may be one sum or two.
            if sums > 0 && sums < terms.len() {
                return fail(input);
            }
        }
        for pair in chain.windows(2) {
            let (relation, rights) = &pair[1];
            for left in &pair[0].1 {
                let compare =
                    |right: &Term| Stipulation::Comparison(left.clone(), *relation, right.clone());
                all.extend(rights.iter().map(compare));
            }
        }
    }
    Ok(all)
}

/// Puts the list's name for `a_1, ..., a_n` and `a_1 < ... < a_n`. The latter promises an order.
fn fold_dots(chain: &mut Vec<(Relation, Vec<Term>)>) -> Option<Stipulation> {
    let terms: Vec<_> = chain.iter().flat_map(|(_, terms)| terms).collect();
    let before = terms.iter().position(|term| **term == Term::Dots)?.checked_sub(1)?;
    let list = Variable::plain(&terms[before].variables().first()?.name);
    let is_item = |term: &Term| match term {
        Term::Name(item) => item.name.starts_with(&list.name),
        other => *other == Term::Dots,
    };
    let is_run = |terms: &Vec<Term>| terms.iter().all(is_item);
    let start = chain.iter().position(|(_, terms)| is_run(terms))?;
    let length = chain[start..].iter().take_while(|(_, terms)| is_run(terms)).count();
    chain[start].1 = vec![Term::Name(list.clone())];
    let (order, _) = chain.drain(start + 1..start + length).next()?;
    Some(Stipulation::Promise(vec![list], Promise::Order(order)))
}

pub fn relation(input: &mut &str) -> Result<Relation> {
    one_in(input, &RELATIONS)
}

pub fn one_in<Meaning: Clone>(
    input: &mut &str,
    table: &[(&'static str, Meaning)],
) -> Result<Meaning> {
    match table.iter().find(|(phrases, _)| phrase(phrases).parse_next(input).is_ok()) {
        Some((_, meaning)) => Ok(meaning.clone()),
        None => fail(input),
    }
}
