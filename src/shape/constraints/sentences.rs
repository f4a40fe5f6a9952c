//! The grammar of sentences that promise something, such as "the edges form a tree".
//!
//! A sentence is understood only if every word of it is, so a "not" is never passed over.

use winnow::Result;
use winnow::ascii::space0;
use winnow::combinator::terminated;
use winnow::combinator::{alt, delimited, not, opt, peek, preceded, repeat, separated};
use winnow::prelude::*;
use winnow::token::one_of;

use super::claims::{Promise, Stipulation, one_in, relation};
use super::terms::{Term, Variable, dots, mentions, phrase, sign, term, variable};
use crate::shape::rules::{GraphProperty, NumberProperty, Region, Relation};

const PROMISES: [(&str, Promise); 22] = [
    ("connected", Promise::Graph(GraphProperty::Connected)),
    ("forest|undirected acyclic", Promise::Graph(GraphProperty::Forest)),
    ("acyclic|dag|no cycles|no directed cycles", Promise::Graph(GraphProperty::Acyclic)),
    ("bipartite", Promise::Graph(GraphProperty::Bipartite)),
    ("no edge is repeated|edges are distinct", Promise::NoRepeatedEdges),
    ("distinct pairs|distinct points", Promise::DistinctRows),
    ("distinct|different|unique|pairwise distinct|서로 다른|서로 다르다", Promise::Distinct),
    ("strictly increasing|strictly ascending|increasing", Promise::Order(Relation::Less)),
    ("strictly decreasing|strictly descending|decreasing", Promise::Order(Relation::Greater)),
    ("non-increasing|nonincreasing|descending|내림차순", Promise::Order(Relation::AtLeast)),
    ("sorted|non-decreasing|nondecreasing|ascending|오름차순", Promise::Order(Relation::AtMost)),
    ("even|짝수", Promise::Property(NumberProperty::MultipleOf(2))),
    ("odd|홀수", Promise::Property(NumberProperty::Odd)),
    ("prime|primes", Promise::Property(NumberProperty::Prime)),
    ("power of two|power of 2", Promise::Property(NumberProperty::PowerOfTwo)),
    ("positive|자연수|양의 정수", Promise::Bound(Relation::Greater, Term::Whole(0))),
    ("non-negative|nonnegative|음이 아닌 정수", Promise::Bound(Relation::AtLeast, Term::Whole(0))),
    ("negative", Promise::Bound(Relation::Less, Term::Whole(0))),
    ("non-zero|nonzero", Promise::Property(NumberProperty::NotZero)),
    ("real|reals|실수", Promise::Real),
    ("string|strings|word|words|문자열|단어", Promise::Text),
    ("integer|integers|정수", Promise::Nothing),
];

const ALPHABETS: [(&str, &[(u8, u8)]); 6] = [
    ("lowercase|lower-case|lower case|small|소문자|알파벳 소문자", &[(b'a', b'z')]),
    ("uppercase|upper-case|upper case|capital|대문자|알파벳 대문자", &[(b'A', b'Z')]),
    ("english letters|latin letters|letters", &[(b'a', b'z'), (b'A', b'Z')]),
    ("digits|decimal digits", &[(b'0', b'9')]),
    ("question marks", &[(b'?', b'?')]),
    ("binary|zeros and ones|zeroes and ones", &[(b'0', b'1')]),
];

/// Words that promise nothing.
pub const FILLERS: &str = "it|is|are|be|guaranteed|that|the|an|all|each|every|of|in|and|given|\
    input|inputs|values|value|numbers|number|elements|graph|edges|roads|form|forms|these|this|\
    undirected|directed|array|sequence|list|order|consist|consists|consisting|contain|contains|\
    containing|only|has|have|there|with|both|grid|cell|cells|character|characters|non-empty|\
    nonempty|they|which|,|:|은|는|이|가|모두|이다|로만|으로만|이루어져 있다|이루어진";
pub const ADJECTIVES: &str = "single|space-separated|space separated|distinct|different|pairwise|\
    positive|non-negative|nonnegative|real|even|odd|non-empty|binary|more|lowercase|uppercase|\
    english|latin|negative|non-zero|nonzero|prime";
const BRACKETS: &str = "bracket sequence|bracket string|parenthesis sequence|parentheses sequence|\
    parenthesis string|sequence of brackets|sequence of parentheses|string of parentheses";
/// Even in prose these are not passed over, since they take back the promise that follows.
const REVERSALS: &str = "non|possibly|potentially|perhaps|maybe";
const LOOPS: &str = "loops|self-loops|self loops|loop|self-loop";
const REPEATS: &str = "multiple edges|repeated edges|duplicate edges|parallel edges|multi-edges";

/// With `is_prose`, words that are not known are passed over.
pub fn read(mut input: &str, is_prose: bool) -> Option<Vec<Stipulation>> {
    let input = &mut input;
    let is_of_all = input.to_lowercase().contains("all ") || input.contains("pairwise");
    let mut groups: Vec<(Vec<Variable>, Vec<Promise>)> = vec![Default::default()];
    let has_dots = input.contains("..");
    // "There is a prime in a" is about one of its values.
    let is_of_some = !is_prose && mentions(input, "there|contains a|contains an|has a|has an");
    let mut is_of_rows = false;
    // In "distinct integers u and v", the promise is about both.
    let mut takes_subjects = true;
    while !input.trim_start().is_empty() {
        let (subjects, promises) = groups.last_mut()?;
        if let Some(more) = opt(promise).parse_next(input).ok()? {
            // An alphabet that goes on, as in "letters and question marks", is not known whole.
            if matches!(more[..], [Promise::Letters(_) | Promise::OneOf(_)])
                && phrase("and|or|, and|, or|and/or").parse_peek(input).is_ok()
                && is_prose
            {
                return None;
            }
            promises.extend(more);
            takes_subjects = subjects.is_empty();
        } else if phrase("pairs|points|(|)").parse_next(input).is_ok() {
            is_of_rows = true;
        } else if opt(filler).parse_next(input).ok()?.is_some() {
        } else if phrase(REVERSALS).parse_peek(input).is_ok() {
            return None;
        } else if let Some(mut subject) = opt(preceded(space0, variable)).parse_next(input).ok()? {
            // The items of `a1, a2, ..., an` are one subject.
            let is_again = |known: &Variable| {
                let is_item =
                    subject.name.strip_prefix(&known.name).is_some_and(|rest| rest.len() <= 1);
                *known == subject || has_dots && is_item && known.index.is_empty()
            };
            let is_repeated = subjects.iter().any(is_again);
            if is_prose {
                subject = subject.with_lost_subscript().unwrap_or(subject);
            }
            let is_english =
                subject.index.is_empty() && (subject.name.len() > 1 || subject.name == "i");
            if is_repeated || is_prose && is_english {
                continue;
            }
            if has_dots && subject.index == [Term::Whole(1)] {
                subject.index.clear();
            }
            if takes_subjects {
                subjects.push(subject);
            } else {
                groups.push((vec![subject], Vec::new()));
                takes_subjects = true;
            }
        } else if is_prose {
            *input = &input.trim_start()[input.trim_start().chars().next()?.len_utf8()..];
        } else {
            return None;
        }
    }
    let mut all = Vec::new();
    for (subjects, promises) in groups {
        if promises.is_empty() && !is_prose {
            return None;
        }
        for promise in promises {
            all.push(match (promise, &subjects[..]) {
                (Promise::Nothing, _) if is_prose => continue,
                (Promise::Property(_) | Promise::Bound(..), _) if is_of_some => return None,
                (Promise::Distinct, _) if is_of_rows => {
                    Stipulation::Promise(subjects.clone(), Promise::DistinctRows)
                }
                (Promise::Distinct, [one, other]) if !is_of_all => {
                    let [one, other] = [one, other].map(|name| Term::Name(name.clone()));
                    Stipulation::Comparison(one, Relation::Different, other)
                }
                (Promise::Distinct, [_, _, ..]) => return None,
                (promise, _) => Stipulation::Promise(subjects.clone(), promise),
            });
        }
    }
    Some(all)
}

/// The word "a", where it is not the name of a value.
pub fn article(input: &mut &str) -> Result<()> {
    let verb = phrase("is|are|and|has|consists|contains|forms|of");
    let word = (one_of(('a'..='z', 'A'..='Z')), one_of(('a'..='z', 'A'..='Z')));
    (phrase("a"), peek((' ', not(verb), word))).void().parse_next(input)
}

fn filler(input: &mut &str) -> Result<()> {
    let things = phrase("integers|numbers|lines|distinct|space-separated|strings|pairwise|개의");
    let adjectives = repeat::<_, _, (), _, _>(0.., phrase(ADJECTIVES));
    let quantity =
        (term, peek(alt((things, (adjectives, phrase("integers|numbers|strings")).void()))));
    alt((article, phrase(FILLERS), dots, quantity.void())).parse_next(input)
}

fn promise(input: &mut &str) -> Result<Vec<Promise>> {
    let flaws = || {
        let flaw = alt((
            phrase(LOOPS).value(Promise::Graph(GraphProperty::NoLoops)),
            phrase(REPEATS).value(Promise::NoRepeatedEdges),
            phrase("leading zeros|leading zeroes|leading zero").value(Promise::NoLeadingZeros),
        ));
        separated(1.., flaw, phrase("or|and|nor|and no|,|, no"))
    };
    let none = phrase(
        "no|without|neither|does not contain|doesn't contain|does not have|does not contain any",
    );
    let allowed = alt((
        preceded(phrase("may contain|may have|can contain|may be|can be"), flaws()),
        terminated(flaws(), phrase("are allowed|are possible")),
    ));
    let once = separated(1.., preceded(phrase("exactly one"), letter), phrase("and|,"));
    let bounds = |bounds: Vec<_>, promise: fn(Relation, Term) -> Promise| {
        bounds.into_iter().map(|(relation, term)| promise(relation, term)).collect()
    };
    let multiple =
        preceded(phrase("multiple of|divisible by"), term).verify_map(|step| match step {
            Term::Whole(step @ 1..1_000_000_000) => Some(NumberProperty::MultipleOf(step)),
            _ => None,
        });
    let balanced = alt((
        preceded(phrase("balanced|regular|correct|valid"), phrase(BRACKETS)),
        phrase("balanced"),
    ));
    let listed = || |input: &mut &str| one_in(input, &PROMISES);
    // "Sorted" alone means ascending.
    let single = alt((
        alphabet,
        balanced.value(Promise::Balanced),
        preceded(phrase("sorted in"), listed()),
        listed(),
    ));
    let [connected, forest, no_loops] =
        [GraphProperty::Connected, GraphProperty::Forest, GraphProperty::NoLoops]
            .map(Promise::Graph);
    let graph = alt((
        phrase("tree|trees|트리").value(vec![connected, forest]),
        phrase("simple").value(vec![no_loops, Promise::NoRepeatedEdges]),
        preceded(none, flaws()),
    ));
    alt((
        graph,
        allowed.map(|_: Vec<_>| vec![Promise::Nothing]),
        once.map(|letters: Vec<u8>| letters.into_iter().map(Promise::Once).collect()),
        corners,
        permutation,
        length.map(|length| bounds(length, Promise::Length)),
        range.map(|range| bounds(range, Promise::Bound)),
        multiple.map(|property| vec![Promise::Property(property)]),
        single.map(|promise| vec![promise]),
    ))
    .parse_next(input)
}

fn range(input: &mut &str) -> Result<Vec<(Relation, Term)>> {
    let between = alt((
        (preceded(phrase("between|from"), term), preceded(phrase("and|to|through"), term)),
        (terminated(term, phrase("이상")), terminated(term, phrase("이하|이하의|이하인"))),
    ));
    let korean = [
        (
            "보다 작거나 같은|보다 작거나 같다|이하의|이하이다|을 넘지 않는다|를 넘지 않는다",
            Relation::AtMost,
        ),
        ("보다 크거나 같고|보다 크거나 같은", Relation::AtLeast),
    ];
    alt((
        terminated(between, opt(phrase("inclusive|, inclusive|(inclusive)")))
            .map(|(low, high)| vec![(Relation::AtLeast, low), (Relation::AtMost, high)]),
        (relation, term).map(|bound| vec![bound]),
        (term, |input: &mut &str| one_in(input, &korean))
            .map(|(term, relation)| vec![(relation, term)]),
    ))
    .parse_next(input)
}

fn length(input: &mut &str) -> Result<Vec<(Relation, Term)>> {
    let amount = || alt((range, term.map(|length| vec![(Relation::Equal, length)])));
    let unit =
        alt((phrase("characters|cells"), peek(phrase("lowercase|uppercase|letters|digits"))));
    let is_short = |bounds: &Vec<(Relation, Term)>| {
        bounds.iter().flat_map(|(_, term)| term.variables()).all(|name| name.name.len() == 1)
    };
    alt((
        preceded(phrase("length|length of|lengths|의 길이는|길이는"), amount()),
        terminated(amount(), unit),
    ))
    .verify(is_short)
    .parse_next(input)
}

fn permutation(input: &mut &str) -> Result<Vec<Promise>> {
    phrase("permutation|permutations|순열").parse_next(input)?;
    let listed = (
        delimited(opt(phrase("(|{")), term, opt((sign(','), term))),
        delimited(
            (opt(sign(',')), alt((dots, phrase("to"))), opt(sign(','))),
            term,
            opt(phrase(")|}")),
        ),
    );
    let of = phrase("of|of integers|of the integers|of numbers|of the numbers");
    let ends = alt((
        preceded(phrase("of length|of size"), term).map(|size| (Term::Whole(1), size)),
        preceded((of, opt(phrase("from"))), listed),
    ));
    Ok(match opt(ends).parse_next(input)? {
        Some((low, high)) => vec![
            Promise::Bound(Relation::AtLeast, low),
            Promise::Bound(Relation::AtMost, high),
            Promise::Distinct,
        ],
        None => vec![Promise::Permutation],
    })
}

fn corners(input: &mut &str) -> Result<Vec<Promise>> {
    let region = alt((
        phrase("first|top-left|top left").value(Region::FirstCorner),
        phrase("last|bottom-right|bottom right").value(Region::LastCorner),
    ));
    let regions =
        separated(1.., terminated(region, opt(phrase("cell|cells"))), phrase("and|and the"));
    let (regions, value): (Vec<_>, _) =
        (regions, preceded(phrase("is|are"), letter)).parse_next(input)?;
    Ok(regions.into_iter().map(|region| Promise::Corner(region, value)).collect())
}

fn alphabet(input: &mut &str) -> Result<Promise> {
    let is = phrase("is|are|is either|are either|is one of|in");
    let of = phrase("of|of only|only|of characters|of the characters|of the letters|of letters");
    let item = || alt((letter_range, letter_class, letter.map(|letter| vec![letter])));
    let list = |least: usize| {
        let items = separated(least.., item(), phrase(",|or|and|, or|, and|and/or|와|과"));
        delimited(opt(sign('{')), items, opt(sign('}'))).map(|items: Vec<_>| items.concat())
    };
    alt((
        preceded(is, list(2)).map(Promise::OneOf),
        preceded(of, list(2)).map(Promise::Letters),
        preceded(peek(alt((letter_range, letter_class))), list(1)).map(Promise::Letters),
    ))
    .parse_next(input)
}

fn letter_class(input: &mut &str) -> Result<Vec<u8>> {
    let ranges = one_in(input, &ALPHABETS)?;
    let nouns = phrase("english|latin|letters|letter|alphabet|characters");
    repeat::<_, _, (), _, _>(0.., nouns).parse_next(input)?;
    Ok(ranges.iter().flat_map(|&(first, last)| first..=last).collect())
}

fn letter_range(input: &mut &str) -> Result<Vec<u8>> {
    let ends = (letter, preceded('-', letter));
    let is_alike = |&(first, last): &(u8, u8)| first < last && last - first < 26;
    ends.verify(is_alike).map(|(first, last)| (first..=last).collect()).parse_next(input)
}

fn letter(input: &mut &str) -> Result<u8> {
    let any = || one_of('!'..='~');
    let bare = terminated(any(), not(one_of(('a'..='z', 'A'..='Z', '0'..='9', '_'))));
    let letter = alt((delimited('\'', any(), '\''), bare));
    preceded(space0, letter).map(|letter| letter as u8).parse_next(input)
}
