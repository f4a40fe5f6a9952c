//! The grammar of numbers, names and formulas, which formats and limits share.

use winnow::Result;
use winnow::ascii::{Caseless, alpha1, digit1, space0};
use winnow::combinator::{alt, delimited, not, opt, peek, preceded, repeat, separated, terminated};
use winnow::error::ContextError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use crate::shape::rules::Operator;

const ALL_CASES: &str = "over all test cases|over all testcases|over all the test cases|\
    over all cases|over all tests|for all tests|over all test cases in a test|\
    over the test cases|across all test cases|in all test cases|\
    for all test cases|among all test cases|of all test cases|in a single input|in one input";

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Whole(i64),
    Real(f64),
    Name(Variable),
    /// The length of a word, or the absolute value of a number.
    Bars(Box<Term>),
    Sum {
        term: Box<Term>,
        is_over_cases: bool,
    },
    Binary(Operator, Box<Term>, Box<Term>),
    Tuple(Vec<Term>),
    Dots,
}

/// A name with its subscripts.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    pub index: Vec<Term>,
}

impl Variable {
    pub fn plain(name: &str) -> Self {
        Self { name: name.into(), index: Vec::new() }
    }

    /// The name of `x_1` where it is a value of its own, and no item of a list.
    pub fn full_name(&self) -> String {
        match &self.index[..] {
            [Term::Whole(number)] => format!("{}_{number}", self.name),
            [Term::Name(index)] if !index.is_index() => format!("{}_{}", self.name, index.name),
            _ => self.name.clone(),
        }
    }

    /// Pasting may lose a subscript's mark, as in `ai`.
    pub fn with_lost_subscript(&self) -> Option<Self> {
        let stem = self.name.strip_suffix('i').filter(|stem| stem.len() == 1)?;
        Some(Self { name: stem.into(), index: vec![Term::name("i")] })
    }

    /// Whether its subscripts stand for any item, as those of `a_i` do.
    pub fn is_general(&self) -> bool {
        self.index.iter().all(Term::is_index)
    }

    pub fn is_index(&self) -> bool {
        ["i", "j", "k"].contains(&&*self.name) && self.index.is_empty()
    }
}

impl Term {
    /// Works out what is constant.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (operator, &left, &right) {
            (Operator::Power, &Self::Whole(10), &Self::Whole(power @ -18..0)) => {
                Self::Real(10_f64.powi(power as i32))
            }
            (Operator::Divide, &Self::Whole(above), &Self::Whole(below @ 1..))
                if above % below != 0 =>
            {
                Self::Real(above as f64 / below as f64)
            }
            (_, &Self::Whole(left), &Self::Whole(right)) => {
                Self::Whole(operator.apply(left, right))
            }
            (Operator::Multiply, &Self::Real(real), &Self::Whole(whole))
            | (Operator::Multiply, &Self::Whole(whole), &Self::Real(real)) => {
                Self::of_real(real * whole as f64)
            }
            _ => Self::Binary(operator, Box::new(left), Box::new(right)),
        }
    }

    fn of_real(real: f64) -> Self {
        let is_whole = real.abs() >= 1.0 && (real - real.round()).abs() <= real.abs() * 1e-15;
        if is_whole { Self::Whole(real.round() as i64) } else { Self::Real(real) }
    }

    /// The term without the constant that is added to it, and that constant.
    pub fn offset(&self) -> (&Self, i64) {
        let Self::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) = self
        else {
            return (self, 0);
        };
        let Self::Whole(constant) = **right else { return (self, 0) };
        let (base, plus) = left.offset();
        (base, operator.apply(plus, constant))
    }

    /// Without those in subscripts.
    pub fn variables(&self) -> Vec<&Variable> {
        match self {
            Self::Whole(_) | Self::Real(_) | Self::Dots => Vec::new(),
            Self::Name(variable) => vec![variable],
            Self::Bars(term) | Self::Sum { term, .. } => term.variables(),
            Self::Binary(_, left, right) => [left.variables(), right.variables()].concat(),
            Self::Tuple(terms) => terms.iter().flat_map(Self::variables).collect(),
        }
    }

    pub fn name(name: &str) -> Self {
        Self::Name(Variable::plain(name))
    }

    pub fn is_index(&self) -> bool {
        matches!(self, Self::Name(name) if name.is_index())
    }

    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::Real(_))
    }
}

/// The longest of some phrases that `|` parts, in any case, as whole words.
pub fn phrase<'a>(phrases: &'static str) -> impl Parser<&'a str, (), ContextError> {
    move |input: &mut &'a str| {
        let text = input.trim_start();
        let fits = |phrase: &&str| {
            let is_letter = |letter: char| letter.is_ascii_alphabetic() || letter == '_';
            text.split_at_checked(phrase.len()).is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(phrase)
                    && !(start.ends_with(is_letter) && rest.starts_with(is_letter))
            })
        };
        let length = phrases.split('|').filter(fits).map(str::len).max();
        *input = &text[length.ok_or_else(ContextError::new)?..];
        Ok(())
    }
}

/// Whether one of the phrases starts at the start of some word.
pub fn mentions(text: &str, phrases: &'static str) -> bool {
    let is_start = |&at: &usize| !text[..at].ends_with(|last: char| last.is_ascii_alphabetic());
    let mut starts = text.char_indices().map(|(at, _)| at).filter(is_start);
    starts.any(|at| phrase(phrases).parse_peek(&text[at..]).is_ok())
}

pub fn sign<'a>(sign: char) -> impl Parser<&'a str, char, ContextError> {
    preceded(space0, sign)
}

pub fn dots(input: &mut &str) -> Result<()> {
    preceded(space0, alt((take_while(2.., '.'), ". . ."))).void().parse_next(input)
}

pub fn over_cases(input: &mut &str) -> Result<()> {
    phrase(ALL_CASES).parse_next(input)
}

pub fn term(input: &mut &str) -> Result<Term> {
    let operator = alt((sign('+').value(Operator::Add), sign('-').value(Operator::Subtract)));
    let first = product(input)?;
    repeat(0.., (operator, product)).map(|rest| fold(first.clone(), rest)).parse_next(input)
}

fn fold(first: Term, rest: Vec<(Operator, Term)>) -> Term {
    rest.into_iter().fold(first, |left, (operator, right)| Term::binary(operator, left, right))
}

fn product(input: &mut &str) -> Result<Term> {
    let operator = alt((
        sign('*').value(Operator::Multiply),
        sign('/').value(Operator::Divide),
        (sign('x'), space0, peek("10")).value(Operator::Multiply),
        // As in `2n` and `n(n-1)`.
        peek(one_of(('(', 'a'..='z', 'A'..='Z'))).value(Operator::Multiply),
        (space0, peek(('(', alpha1, sign('-')))).value(Operator::Multiply),
    ));
    let first = power(input)?;
    repeat(0.., (operator, power)).map(|rest| fold(first.clone(), rest)).parse_next(input)
}

fn power(input: &mut &str) -> Result<Term> {
    let is_negative = opt(sign('-')).parse_next(input)?.is_some();
    let mut value = atom(input)?;
    if let Some(exponent) = opt(preceded(sign('^'), alt((whole, atom)))).parse_next(input)? {
        value = Term::binary(Operator::Power, value, exponent);
    }
    Ok(if is_negative { Term::binary(Operator::Multiply, Term::Whole(-1), value) } else { value })
}

fn atom(input: &mut &str) -> Result<Term> {
    let bars = |term| Term::Bars(Box::new(term));
    let name = || variable.map(Term::Name);
    let length = phrase("the length of|length of|the length of the string|the lengths of");
    let fraction = preceded(phrase("frac|dfrac"), (group, group));
    space0(input)?;
    alt((
        number,
        group,
        delimited('|', term, sign('|')).map(bars),
        preceded(phrase("abs|len"), group).map(bars),
        preceded((length, space0), name()).map(bars),
        fraction.map(|(above, below)| Term::binary(Operator::Divide, above, below)),
        extreme,
        sum,
        name(),
    ))
    .parse_next(input)
}

fn group(input: &mut &str) -> Result<Term> {
    let terms = delimited(alt((sign('('), sign('{'))), terms, alt((sign(')'), sign('}'))));
    let one =
        |mut terms: Vec<_>| if terms.len() == 1 { terms.remove(0) } else { Term::Tuple(terms) };
    terms.map(one).parse_next(input)
}

fn terms(input: &mut &str) -> Result<Vec<Term>> {
    separated(1.., alt((dots.value(Term::Dots), term)), sign(',')).parse_next(input)
}

fn extreme(input: &mut &str) -> Result<Term> {
    let operator = alt((phrase("min").value(Operator::Min), phrase("max").value(Operator::Max)));
    let joined = |(operator, group)| match group {
        Term::Tuple(terms) => {
            terms.into_iter().reduce(|all, next| Term::binary(operator, all, next))
        }
        _ => None,
    };
    (operator, group).verify_map(joined).parse_next(input)
}

fn sum(input: &mut &str) -> Result<Term> {
    opt(phrase("the")).parse_next(input)?;
    let total_length = preceded((phrase("total length of|sum of lengths of"), space0), variable);
    let words = "sum|sum of|sum of all|sum of values of|sum of the values of|total|total of";
    let term = alt((
        total_length.map(|word| Term::Bars(Box::new(Term::Name(word)))),
        preceded(phrase(words), product),
        preceded((space0, "sum _{i=1}^", alt((group.void(), alpha1.void()))), product),
    ));
    let (term, cases) = (term, opt(over_cases)).parse_next(input)?;
    Ok(Term::Sum { term: Box::new(term), is_over_cases: cases.is_some() })
}

fn whole(input: &mut &str) -> Result<Term> {
    let digits = terminated((opt('-'), digit1).take(), not(('.', digit1)));
    digits.parse_to().map(Term::Whole).parse_next(input)
}

fn number(input: &mut &str) -> Result<Term> {
    let digits = (digit1, opt(('.', digit1))).take().parse_next(input)?;
    let value = match digits.parse() {
        Ok(whole) => Term::Whole(whole),
        Err(_) if !digits.contains('.') => Term::Whole(i64::MAX),
        Err(_) => Term::Real(digits.parse().unwrap_or_default()),
    };
    let exponent = opt(preceded((Caseless("e"), opt('+')), whole)).parse_next(input)?;
    let scale = exponent.map(|exponent| Term::binary(Operator::Power, Term::Whole(10), exponent));
    Ok(fold(value, Vec::from_iter(scale.map(|scale| (Operator::Multiply, scale)))))
}

/// As `a`, `a1`, `a_i`, `a[i][j]` or `A_{i,j}`.
pub fn variable(input: &mut &str) -> Result<Variable> {
    let name = alpha1.parse_next(input)?;
    let both = || vec![Term::name("i"), Term::name("j")];
    let letters =
        alpha1.map(|letters| if letters == "ij" { both() } else { vec![Term::name(letters)] });
    // In `a_2n` the letter is part of the subscript. In `c_1c_2` it starts the next name.
    let factor = terminated(alpha1, not(one_of(('_', '[', '0'..='9'))));
    let numbered = (digit1.parse_to().map(Term::Whole), opt(factor)).map(|(number, factor)| {
        let factor = factor.map(|name| (Operator::Multiply, Term::name(name)));
        vec![fold(number, Vec::from_iter(factor))]
    });
    let index = alt((
        preceded(opt('_'), numbered),
        delimited("_{ij", space0, '}').map(|_| both()),
        delimited("_{", terms, sign('}')),
        preceded('_', letters),
        repeat(0.., delimited('[', term, sign(']'))),
    ))
    .parse_next(input)?;
    Ok(Variable { name: name.into(), index })
}
