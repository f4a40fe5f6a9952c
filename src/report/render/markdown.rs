//! A document as Markdown, for pasting into a pull request or a blog.

use super::svg;
use crate::base::display::escape::{markdown as escaped, printable, shorten};
use crate::base::display::human::capitalized;
use crate::report::document::Align::{Left, Right};
use crate::report::document::{
    Document, Emphasis, FailureView, Medium, Node, Phrase, Sentence, TextTable, shown,
};

const MAX_MESSAGE_LENGTH: usize = 300;

pub fn render(document: &Document) -> String {
    let mut parts = vec![String::from("# gridrace report")];
    parts.extend(document.caveats.iter().map(|caveat| format!("> {}", bold(caveat))));
    parts.extend(document.headline.as_ref().map(sentence));
    parts.push(nodes(&document.summary, 2));
    parts.push(nodes(&document.body, 2));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

/// `level` is that of the headings among them.
fn nodes(nodes: &[Node], level: usize) -> String {
    let parts: Vec<_> = shown(nodes, Medium::Markdown).map(|each| node(each, level)).collect();
    parts.join("\n\n")
}

fn node(node: &Node, level: usize) -> String {
    match node {
        Node::Section { title, nodes: inner } => {
            format!("{} {}\n\n{}", "#".repeat(level), escaped(title), nodes(inner, level + 1))
        }
        Node::Folded { title, is_open, nodes: inner } => format!(
            "<details{}><summary>{}</summary>\n\n{}\n\n</details>",
            if *is_open { " open" } else { "" },
            escaped(title),
            nodes(inner, level)
        ),
        Node::Gallery(inner) | Node::Only(_, inner) => nodes(inner, level),
        Node::Paragraph(text) => sentence(text),
        Node::List(items) => list(items.iter().map(|item| escaped(item))),
        Node::Definitions(terms) => list(
            terms.iter().map(|(word, meaning)| format!("{}: {}", bold(word), escaped(meaning))),
        ),
        Node::Cards(cards) => list(cards.iter().flat_map(|card| {
            card.sentences
                .iter()
                .map(|text| format!("{}: {}", escaped(&card.title), sentence(text)))
        })),
        Node::Table(content) => table(content),
        Node::Chart(chart) => format!("![{}]({})", escaped(&chart.title), svg::path(chart)),
        Node::Failures(failures) => table(&failure_table(failures)),
        Node::Command(command) => {
            let longest = command.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}sh\n{}\n{fence}", printable(command))
        }
    }
}

fn failure_table(failures: &[FailureView]) -> TextTable {
    let headings = ["verdict", "solver", "case", "what happened", "input"];
    let mut table = TextTable::new(&headings.map(|heading| (Left, heading)));
    for FailureView { verdict, name, place, note, compiler_message, file, .. } in failures {
        let message = Vec::from_iter(compiler_message.split_whitespace()).join(" ");
        let what_happened = note.clone() + &shorten(&message, MAX_MESSAGE_LENGTH);
        table.add(Emphasis::Bad, [verdict, name, place, &what_happened, file]);
    }
    table.without_empty_columns()
}

fn table(table: &TextTable) -> String {
    let line = |fields: Vec<String>| format!("| {} |", fields.join(" | "));
    let headings = table.columns.iter().map(|column| escaped(&capitalized(&column.heading)));
    let rule = table.columns.iter().map(|column| match column.align {
        Left => String::from("---"),
        Right => String::from("--:"),
    });
    let mut lines = vec![line(headings.collect()), line(rule.collect())];
    for row in &table.rows {
        lines.push(line(row.fields.iter().map(|field| escaped(field)).collect()));
    }
    lines.join("\n")
}

fn sentence(sentence: &Sentence) -> String {
    let spell = |phrase: &Phrase| match phrase {
        Phrase::Plain(text) | Phrase::Link { text, .. } => escaped(text),
        Phrase::Name(text) | Phrase::Marked(_, text) => bold(text),
    };
    sentence.phrases.iter().map(spell).collect()
}

fn bold(text: &str) -> String {
    format!("**{}**", escaped(text.trim()))
}

fn list(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items.map(|item| format!("- {item}"))).join("\n")
}
