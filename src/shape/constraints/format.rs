//! The grammar of an input's format, and the tables that its rows describe.

use anyhow::{Context, Result, bail, ensure};
use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, delimited, eof, opt, preceded, repeat, terminated};
use winnow::prelude::*;
use winnow::token::{one_of, take_until};

use super::fields::NamedSchema;
use super::plain::Clause;
use super::terms::{Term, Variable, dots, phrase, sign, term, variable};
use crate::shape::rules::Operator;
use crate::shape::{FieldId, ROOT, RowPart, TableId, Times};

/// In `case_1 ... case_T`, the name stands for the rows that follow.
const PLACEHOLDERS: &str = "case|test|testcase|query";
/// Tables are walked by recursion, and fields are compared in pairs.
const MAX_ROWS: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct FormatRow {
    /// The literal that starts one of several kinds of line.
    pub key: Option<String>,
    pub cells: Vec<FormatCell>,
    pub times: Option<Span>,
    /// Whether all the rows that follow are repeated with it.
    pub opens_block: bool,
}

#[derive(Clone, Debug)]
pub enum FormatCell {
    Value(Variable),
    List(Vec<Variable>, Span),
    Word(Variable, Span),
    Dots,
}

/// The subscripts of the first and the last of a run.
#[derive(Clone, Debug)]
pub struct Span {
    first: i64,
    last: Term,
}

pub fn row(text: &str, is_name: impl Fn(&str) -> bool) -> Option<FormatRow> {
    let key = alt((
        digit1,
        delimited('\'', take_until(1.., '\''), '\''),
        terminated(one_of(('+', '-', '?', '!')).take(), ' '),
    ));
    let word = delimited(phrase("a string of|string of"), term, phrase("cells|characters|letters"));
    let word = word.map(|last| FormatCell::Word(Variable::plain("cell"), Span::up_to(last)));
    let gap = alt((dots, sign(':').void())).value(FormatCell::Dots);
    let cell = alt((word, gap, preceded(space0, item).map(FormatCell::Value)));
    let unit = alt((
        phrase("lines|line|rows|times|queries").value(false),
        phrase("cases|test cases|tests").value(true),
    ));
    let times = delimited(sign('('), (term, unit), sign(')'));
    let cells = repeat(0.., terminated(cell, opt(sign(','))));
    let (key, mut cells, times): (_, Vec<_>, _) =
        terminated((opt(key), cells, opt(times)), (space0, eof)).parse(text).ok()?;

    if cells.is_empty() && key.is_none() {
        return None;
    }
    let is_joined =
        has_joined_names(text) || text.contains(',') && !text.contains(' ') && text.contains('}');
    fold_lists(&mut cells, is_joined)?;
    let is_named = |cell: &FormatCell| match cell {
        FormatCell::Value(value) => !value.index.is_empty() || is_name(&value.name),
        _ => true,
    };
    cells.iter().all(is_named).then(|| FormatRow {
        key: key.map(str::to_owned),
        cells,
        opens_block: times.as_ref().is_some_and(|times| times.1),
        times: times.map(|(last, _)| Span::up_to(last)),
    })
}

/// A format has no sums, so in `a_n-1` all is the subscript.
fn item(input: &mut &str) -> winnow::Result<Variable> {
    let mut item = variable(input)?;
    if let Some(last) = item.index.last_mut()
        && let Some(plus) = opt((one_of(('+', '-')), digit1).take().parse_to()).parse_next(input)?
    {
        *last = Term::binary(Operator::Add, last.clone(), Term::Whole(plus));
    }
    Ok(item)
}

pub fn fold_lists(cells: &mut Vec<FormatCell>, is_joined: bool) -> Option<()> {
    while let Some(place) = cells.iter().position(|cell| matches!(cell, FormatCell::Dots))
        && cells.iter().any(|cell| cell.variable().is_some())
    {
        fold_list(cells, place, is_joined)?;
    }
    Some(())
}

/// Whether two values stand with no space between them, as the cells of a grid do.
fn has_joined_names(mut text: &str) -> bool {
    (variable, variable).parse_next(&mut text).is_ok()
}

/// Makes one cell of the run such as `a_1 a_2 ... a_n` whose dots are at `place`.
fn fold_list(cells: &mut Vec<FormatCell>, place: usize, is_joined: bool) -> Option<()> {
    let value = |cell: &FormatCell| match cell {
        FormatCell::Value(value) => Some(value.clone()),
        _ => None,
    };
    let mut before: Vec<_> = cells[..place].iter().rev().map_while(value).collect();
    before.reverse();
    let is_listed =
        |name: &str| before.iter().any(|item| item.name == name && !item.index.is_empty());
    let after = cells[place + 1..].iter().map_while(value).map_while(|mut item| {
        // A subscript is lost in pasting, as in `a1, ..., an`.
        if item.index.is_empty() && item.name.len() == 2 {
            item.index.push(Term::name(&item.name.split_off(1)));
        }
        is_listed(&item.name).then_some(item)
    });
    let after: Vec<_> = after.collect();
    let last = after.last()?.index.last()?.clone();
    let start =
        before.iter().position(|item| item.name == after[0].name && !item.index.is_empty())?;
    let Term::Whole(first) = *before[start].index.last()? else { return None };
    let mut items: Vec<Variable> = Vec::new();
    for item in &before[start..] {
        if items.iter().all(|known| known.name != item.name) {
            items.push(item.clone());
        }
    }
    let span = Span { first, last };
    let cell = match &items[..] {
        [letter] if is_joined => FormatCell::Word(letter.clone(), span),
        _ => FormatCell::List(items, span),
    };
    cells.splice(place - (before.len() - start)..=place + after.len(), [cell]);
    Some(())
}

impl FormatCell {
    fn variable(&self) -> Option<&Variable> {
        match self {
            Self::Value(variable) | Self::Word(variable, _) => Some(variable),
            Self::List(items, _) => items.first(),
            Self::Dots => None,
        }
    }
}

impl FormatRow {
    pub fn is_placeholder(&self) -> bool {
        matches!(self.names()[..], [name] if phrase(PLACEHOLDERS).parse(name).is_ok())
    }

    /// Where its lists start and what ends them. The rows of a triangle differ in that.
    pub fn spans(&self) -> Vec<(i64, Vec<&str>)> {
        let spans = self.cells.iter().filter_map(|cell| match cell {
            FormatCell::List(_, span) | FormatCell::Word(_, span) => Some(span),
            _ => None,
        });
        spans
            .map(|span| (span.first, span.last.variables().iter().map(|end| &*end.name).collect()))
            .collect()
    }

    pub fn names(&self) -> Vec<&str> {
        self.cells.iter().filter_map(|cell| Some(&*cell.variable()?.name)).collect()
    }

    fn subscript(&self) -> Option<&Term> {
        self.cells.iter().find_map(|cell| cell.variable()?.index.first())
    }

    fn is_dots(&self) -> bool {
        self.key.is_none() && self.names().is_empty()
    }
}

/// Makes one repeated row of each run such as `u_1 v_1`, `:`, `u_M v_M`.
fn fold_rows(rows: &[(Clause, FormatRow)]) -> Result<Vec<(&Clause, FormatRow)>> {
    let mut folded: Vec<(&Clause, FormatRow)> = Vec::new();
    let mut rest = rows.iter().peekable();
    while let Some((clause, row)) = rest.next() {
        if !row.is_dots() {
            folded.push((clause, row.clone()));
            continue;
        }
        let mut run = || {
            let above = &folded.last()?.1;
            let is_alike = |row: &FormatRow| {
                row.names() == above.names() && row.spans() == above.spans() && row.times.is_none()
            };
            let start =
                folded.len() - folded.iter().rev().take_while(|row| is_alike(&row.1)).count();
            let after =
                std::iter::from_fn(|| rest.next_if(|row| is_alike(&row.1) || row.1.is_dots()));
            let last = &after.last()?.1;
            let Term::Whole(first) = *folded.get(start)?.1.subscript()? else { return None };
            let times = Some(Span { first, last: last.subscript()?.clone() });
            Some((start, FormatRow { times, ..last.clone() }))
        };
        let (start, row) = run().with_context(|| {
            format!("{clause} needs like rows above and below, as `u_1 v_1` and `u_m v_m` are")
        })?;
        folded.truncate(start + 1);
        folded[start].1 = row;
    }
    Ok(folded)
}

pub fn schema(rows: &[(Clause, FormatRow)]) -> Result<NamedSchema> {
    ensure!(rows.len() <= MAX_ROWS, "the format has more than {MAX_ROWS} rows");
    let rows = fold_rows(rows)?;
    let mut named = NamedSchema::default();
    named.schema.has_last_line_end = true;
    named.schema.add_table(ROOT, Times::Fixed(1));
    let mut block = ROOT;
    for run in rows.chunk_by(|one, next| one.1.key.is_some() && next.1.key.is_some()) {
        let (clause, row) = &run[0];
        let place = || format!("cannot use {clause}");
        let times = run.iter().find_map(|(_, row)| row.times.as_ref());
        let mut table = block;
        if let Some(times) = times {
            table = named.add_rows(block, times).with_context(place)?;
        }
        let is_item = row.subscript().is_some_and(Term::is_index) && row.spans().is_empty();
        ensure!(
            table != ROOT || row.key.is_none() && !is_item,
            "{clause} needs the number of such lines, as in `u v (m lines)`"
        );
        if row.opens_block || row.is_placeholder() {
            block = table;
        }
        if row.is_placeholder() {
            continue;
        }
        if row.key.is_none() {
            named.add_cells(table, row, times.is_some() && !row.opens_block).with_context(place)?;
        } else {
            let field = named.add_value(table, "kind");

            for (clause, row) in run {
                let key = row.key.clone().unwrap_or_default().into_bytes();
                named.schema.symbols.push(key.clone());
                let kind = named.schema.add_rows(table, Times::Kind { field, key });
                let place = || format!("cannot use {clause}");
                named.add_cells(kind, row, false).with_context(place)?;
            }
        }
        named.schema.tables[table].items.push(RowPart::LineEnd);
    }
    named.schema.symbols.sort();
    if named.schema.tables[block].items.is_empty() {
        bail!("the format does not say what a case or a query holds; give its rows at the end");
    }
    Ok(named)
}

impl NamedSchema {
    fn add_cells(&mut self, table: TableId, row: &FormatRow, is_repeated: bool) -> Result<()> {
        for cell in &row.cells {
            match cell {
                FormatCell::Value(value) => {
                    let is_twin =
                        row.names().iter().filter(|name| **name == value.name).count() > 1;
                    let is_item = is_repeated && !is_twin;
                    let name = if is_item { value.name.clone() } else { value.full_name() };
                    let is_here = |&field: &FieldId| self.schema.table_of(field) == table;
                    let is_taken =
                        self.names.iter().any(|(known, field)| *known == name && is_here(field));
                    ensure!(!is_taken, "there are two values named {name}");
                    let field = self.add_value(table, &name);
                    if name != value.name {
                        self.names.push((value.name.clone(), field));
                    }
                }
                FormatCell::List(items, span) => {
                    let list = self.add_rows(table, span)?;
                    for item in items {
                        self.add_value(list, &item.name);
                    }
                }
                FormatCell::Word(word, span) => {
                    let times = self.times(&span.length(), table)?;
                    let field = self.add_value(table, &word.name);
                    let letters = self.schema.spell_out(field);
                    let letters = self.schema.table_of(letters);
                    self.schema.tables[letters].times = times;
                }
                FormatCell::Dots => bail!("the dots stand for nothing"),
            }
        }
        Ok(())
    }

    fn add_value(&mut self, table: TableId, name: &str) -> FieldId {
        let field = self.schema.add_token(table);
        self.name(field, name);
        field
    }

    fn add_rows(&mut self, parent: TableId, span: &Span) -> Result<TableId> {
        let times = self.times(&span.length(), parent)?;
        let table = self.schema.add_rows(parent, times);
        self.first_subscripts.insert(table, span.first);
        Ok(table)
    }
}

impl Span {
    pub fn up_to(last: Term) -> Self {
        Self { first: 1, last }
    }

    fn length(&self) -> Term {
        let skipped = Term::Whole(self.first.saturating_sub(1));
        Term::binary(Operator::Subtract, self.last.clone(), skipped)
    }
}
