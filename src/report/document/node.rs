//! A document and its parts.

use super::chart::Chart;
use super::sentence::{Emphasis, Sentence};
use crate::base::display::human::counted;
use crate::model::Picture;

const MAX_CHARTS: usize = 30;

/// A page opens with the headline, the caveats and the summary. A terminal is read from the bottom,
/// so there they come last.
#[derive(Default)]
pub struct Document {
    /// Tells one page's tab from another's.
    pub title: String,
    pub headline: Option<Sentence>,
    /// What a reader must know before trusting the rest.
    pub caveats: Vec<String>,
    pub summary: Vec<Node>,
    pub body: Vec<Node>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    Markdown,
    Html,
}

/// A node that has nothing in it for a medium is left out there, with its title.
pub enum Node {
    /// The terminal shows only the titles of the outermost sections.
    Section {
        title: String,
        nodes: Vec<Node>,
    },
    /// What a reader may fold away.
    Folded {
        title: String,
        is_open: bool,
        nodes: Vec<Node>,
    },
    /// Side by side, where there is room.
    Gallery(Vec<Node>),
    Only(&'static [Medium], Vec<Node>),
    Paragraph(Sentence),
    List(Vec<String>),
    /// Words with their meanings.
    Definitions(Vec<(String, String)>),
    Cards(Vec<Card>),
    Table(TextTable),
    Chart(Chart),
    Failures(Vec<FailureView>),
    /// A line for a shell.
    Command(String),
}

/// A few sentences that sum up the section of the same title.
pub struct Card {
    pub title: String,
    pub sentences: Vec<Sentence>,
}

/// One failure. What is empty is not shown, and Markdown shows only what fits a row of a table.
#[derive(Default)]
pub struct FailureView {
    pub verdict: String,
    /// Of what failed.
    pub name: String,
    pub place: String,
    pub note: String,
    pub remarks: Vec<Sentence>,
    pub compiler_message: String,
    pub input: String,
    pub picture: Option<Picture>,
    pub expected: String,
    pub actual: String,
    pub dialogue: String,
    pub stderr: String,
    /// The path of the saved input.
    pub file: String,
    /// What repeats it, and the words that introduce that.
    pub command: String,
    pub command_label: String,
}

impl Node {
    pub fn section(title: impl Into<String>, nodes: Vec<Self>) -> Self {
        Self::Section { title: title.into(), nodes }
    }

    pub fn folded(title: impl Into<String>, nodes: Vec<Self>) -> Self {
        Self::Folded { title: title.into(), is_open: false, nodes }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Paragraph(Sentence::plain(text))
    }

    /// A paragraph for each line of a tool's message.
    pub fn lines(message: &str) -> Vec<Self> {
        message.lines().map(Self::text).collect()
    }

    pub fn note(text: impl Into<String>) -> Self {
        Self::Paragraph(Sentence::new(Emphasis::Aside).text(text))
    }

    pub fn definitions<'a>(terms: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let terms = terms.into_iter().map(|(word, meaning)| (word.into(), meaning.into()));
        Self::Definitions(terms.collect())
    }

    /// A gallery of the first charts, which says how many it leaves out.
    pub fn charts(charts: Vec<Chart>) -> Vec<Self> {
        let hidden = charts.len().saturating_sub(MAX_CHARTS);
        let mut nodes =
            vec![Self::Gallery(charts.into_iter().take(MAX_CHARTS).map(Self::Chart).collect())];
        if hidden > 0 {
            nodes.push(Self::note(format!("{} not drawn.", counted(hidden, "more chart"))));
        }
        nodes
    }

    fn is_empty(&self, medium: Medium) -> bool {
        match self {
            Self::Only(media, _) if !media.contains(&medium) => true,
            Self::Section { nodes, .. }
            | Self::Folded { nodes, .. }
            | Self::Gallery(nodes)
            | Self::Only(_, nodes) => nodes.iter().all(|node| node.is_empty(medium)),
            Self::Paragraph(sentence) => sentence.phrases.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Definitions(terms) => terms.is_empty(),
            Self::Cards(cards) => cards.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Failures(failures) => failures.is_empty(),
            Self::Chart(_) | Self::Command(_) => false,
        }
    }
}

/// Those of the nodes that have something to show in the medium.
pub fn shown(nodes: &[Node], medium: Medium) -> impl Iterator<Item = &Node> {
    nodes.iter().filter(move |node| !node.is_empty(medium))
}

impl Document {
    pub fn charts(&self, medium: Medium) -> Vec<&Chart> {
        [charts(&self.summary, medium), charts(&self.body, medium)].concat()
    }
}

fn charts(nodes: &[Node], medium: Medium) -> Vec<&Chart> {
    let mut found = Vec::new();
    for node in shown(nodes, medium) {
        match node {
            Node::Chart(chart) => found.push(chart),
            Node::Section { nodes, .. }
            | Node::Folded { nodes, .. }
            | Node::Gallery(nodes)
            | Node::Only(_, nodes) => found.extend(charts(nodes, medium)),
            _ => {}
        }
    }
    found
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

#[derive(Default)]
pub struct TextTable {
    pub columns: Vec<TextColumn>,
    pub rows: Vec<TextRow>,
}

pub struct TextColumn {
    pub align: Align,
    pub heading: String,
}

pub struct TextRow {
    pub emphasis: Emphasis,
    pub fields: Vec<String>,
}

/// A field, after the alignment and the heading of its column.
pub type HeadedField<'a> = (Align, &'a str, &'a str);

impl TextTable {
    pub fn new(columns: &[(Align, &str)]) -> Self {
        let columns =
            columns.iter().map(|&(align, text)| TextColumn { align, heading: text.into() });
        Self { columns: columns.collect(), rows: Vec::new() }
    }

    /// Fields that are left out at the end are empty.
    pub fn add<S: Into<String>>(
        &mut self,
        emphasis: Emphasis,
        fields: impl IntoIterator<Item = S>,
    ) {
        let mut fields: Vec<String> = fields.into_iter().map(Into::into).collect();
        fields.resize(self.columns.len(), String::new());
        self.rows.push(TextRow { emphasis, fields });
    }

    /// For a table whose rows all have the same headings. The first row gives it its columns.
    pub fn add_headed(&mut self, emphasis: Emphasis, fields: &[HeadedField]) {
        if self.rows.is_empty() {
            let columns = fields.iter().map(|&(align, heading, _)| (align, heading));
            *self = Self::new(&Vec::from_iter(columns));
        }
        self.add(emphasis, fields.iter().map(|&(_, _, text)| text));
    }

    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row.fields[column].is_empty()) {
                self.columns.remove(column);
                for row in &mut self.rows {
                    row.fields.remove(column);
                }
            }
        }
        self
    }
}
