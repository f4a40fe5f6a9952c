//! A sentence that keeps users' names apart from our own words.

/// Sentences are sorted in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emphasis {
    Bad,
    Good,
    Warning,
    Neutral,
    /// Of less weight than what stands around it.
    Aside,
}

pub enum Phrase {
    Plain(String),
    /// The name of a solver or a test, to be set off.
    Name(String),
    /// Words that carry the sentence's news.
    Marked(Emphasis, String),
    /// Words that lead to the section with this title.
    Link {
        text: String,
        section: String,
    },
}

pub struct Sentence {
    pub emphasis: Emphasis,
    pub phrases: Vec<Phrase>,
}

impl Sentence {
    pub fn new(emphasis: Emphasis) -> Self {
        Self { emphasis, phrases: Vec::new() }
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(Emphasis::Neutral).text(text)
    }

    pub fn text(mut self, text: impl Into<String>) -> Self {
        let text = text.into();
        if !text.is_empty() {
            self.phrases.push(Phrase::Plain(text));
        }
        self
    }

    pub fn name(mut self, name: &str) -> Self {
        self.phrases.push(Phrase::Name(name.into()));
        self
    }

    /// `a, b and c`
    pub fn names(mut self, names: &[&str]) -> Self {
        for (position, name) in names.iter().enumerate() {
            if position > 0 {
                self = self.text(if position + 1 == names.len() { " and " } else { ", " });
            }
            self = self.name(name);
        }
        self
    }

    pub fn marked(mut self, emphasis: Emphasis, text: impl Into<String>) -> Self {
        self.phrases.push(Phrase::Marked(emphasis, text.into()));
        self
    }

    pub fn link(mut self, text: &str, section: &str) -> Self {
        self.phrases.push(Phrase::Link { text: text.into(), section: section.into() });
        self
    }
}
