//! A document for the terminal. It is styled throughout; the stream drops styles it cannot show.

use std::collections::HashSet;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, presets};

use super::picture::Screen;
use crate::base::display::escape::{printable, printable_lines, shorten};
use crate::report::document::{
    Align, Document, Emphasis, FailureView, Medium, Node, Phrase, Sentence, TextTable, shown,
};

const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();

/// An input is printed if it has no more lines, and no longer ones, than this.
const MAX_INPUT_LINES: usize = 60;
const MAX_LINE_LENGTH: usize = 120;
const MAX_OUTPUT_LINES: usize = 10;
const MAX_ERROR_LINES: usize = 6;
const MAX_ERROR_LENGTH: usize = 200;

/// For a document that has no picture, and so needs no screen.
pub fn text(document: &Document) -> String {
    render(document, Screen::PLAIN)
}

pub fn render(document: &Document, screen: Screen) -> String {
    let mut page = TerminalPage { screen, out: String::new() };
    page.nodes(&document.body, true);
    page.nodes(&document.summary, true);
    for caveat in &document.caveats {
        page.line(&styled(WARNING, caveat));
    }
    if let Some(headline) = &document.headline {
        let style = style_of(headline.emphasis).bold();
        page.line(&spell(headline, style, style));
    }
    if page.out.ends_with("\n\n") {
        page.out.pop();
    }
    page.out
}

struct TerminalPage {
    screen: Screen,
    out: String,
}

impl TerminalPage {
    fn line(&mut self, line: &str) {
        self.out += line;
        self.out.push('\n');
    }

    fn gap(&mut self) {
        if !self.out.ends_with("\n\n") {
            self.out.push('\n');
        }
    }

    fn nodes(&mut self, nodes: &[Node], is_outermost: bool) {
        for node in shown(nodes, Medium::Terminal) {
            self.node(node, is_outermost);
        }
    }

    fn node(&mut self, node: &Node, is_outermost: bool) {
        match node {
            Node::Section { title, nodes } => {
                if is_outermost {
                    self.line(&styled(BOLD, title));
                }
                self.nodes(nodes, false);
                self.gap();
            }
            Node::Folded { nodes, .. } | Node::Gallery(nodes) | Node::Only(_, nodes) => {
                self.nodes(nodes, is_outermost);
            }
            Node::Paragraph(text) => self.line(&sentence(text)),
            Node::List(items) => {
                for item in items {
                    self.line(&format!("- {}", printable(item)));
                }
            }
            Node::Definitions(terms) => {
                for (word, meaning) in terms {
                    self.line(&format!("{}: {}", styled(BOLD, word), printable(meaning)));
                }
            }
            Node::Cards(cards) => {
                for card in cards {
                    for text in &card.sentences {
                        self.line(&format!("{}: {}", styled(BOLD, &card.title), sentence(text)));
                    }
                }
            }
            Node::Table(table) => self.table(table),
            Node::Chart(_) => {}
            Node::Failures(failures) => {
                let mut seen = HashSet::new();
                for failure in failures {
                    self.failure(failure, seen.insert((&failure.name, &failure.stderr)));
                }
            }
            Node::Command(command) => self.line(&format!("  {}", printable(command))),
        }
    }

    fn table(&mut self, table: &TextTable) {
        let mut aligned = comfy_table::Table::new();
        aligned.load_preset(presets::NOTHING);
        aligned.add_row(table.columns.iter().map(|column| printable(&column.heading)));
        for (aligned, column) in aligned.column_iter_mut().zip(&table.columns) {
            aligned.set_padding((2, 0));
            if column.align == Align::Right {
                aligned.set_cell_alignment(CellAlignment::Right);
            }
        }
        let mut styles = vec![DIM];
        for row in &table.rows {
            // One very long name must not widen every row. The last field widens nothing.
            let Some((last, others)) = row.fields.split_last() else { continue };
            let others = others.iter().map(|field| shorten(field, MAX_LINE_LENGTH));
            aligned
                .add_row(others.chain([last.clone()]).map(|field| printable(&field).into_owned()));
            styles.push(style_of(row.emphasis));
        }
        for (line, style) in aligned.lines().zip(styles) {
            self.line(&format!("{style}{}{style:#}", line.trim_end()));
        }
        self.gap();
    }

    fn failure(&mut self, failure: &FailureView, has_new_stderr: bool) {
        self.line(&first_line(failure));
        for remark in &failure.remarks {
            self.line(&sentence(remark));
        }
        for line in failure.compiler_message.lines() {
            let line = shorten(&line.replace('\t', "    "), MAX_ERROR_LENGTH);
            self.line(&format!("  {}", printable(&line)));
        }
        if is_readable(&failure.input) {
            self.line(&format!("\n{BOLD}Input{BOLD:#}\n{}", printable_lines(&failure.input)));
        }
        if let Some(picture) = &failure.picture {
            self.out += &format!("\n{BOLD}Picture{BOLD:#}\n{}", self.screen.show(picture));
        }
        if !failure.expected.is_empty() || !failure.actual.is_empty() {
            self.line("");
            self.output("Expected", &failure.expected);
            self.output("Actual", &failure.actual);
        }
        for line in failure.dialogue.lines() {
            self.line(&format!("  {DIM}dialogue:{DIM:#} {}", printable(line)));
        }
        if has_new_stderr {
            self.stderr(&failure.stderr);
        }
        if !failure.file.is_empty() {
            self.line(&format!("  input: {}", printable(&failure.file)));
        }
        if !failure.command.is_empty() {
            self.line(&format!("\n{}", printable(&failure.command_label)));
            self.line(&format!("  {}", printable(&failure.command)));
        }
    }

    /// The start of an output, with its lines under each other beside the label.
    fn output(&mut self, mut label: &str, text: &str) {
        let mut lines: Vec<_> = text.trim_end().lines().take(MAX_OUTPUT_LINES + 1).collect();

        if let Some(one_too_many) = lines.get_mut(MAX_OUTPUT_LINES) {
            *one_too_many = "…";
        }
        for line in lines {
            let line = shorten(line, MAX_LINE_LENGTH);
            self.line(&format!("{BOLD}{label:8}{BOLD:#}  {}", printable(&line)));
            label = "";
        }
    }

    /// The ends of the last lines, where a crash says its cause.
    fn stderr(&mut self, text: &str) {
        let lines: Vec<_> = text.lines().collect();
        for line in &lines[lines.len().saturating_sub(MAX_ERROR_LINES)..] {
            let excess = line.chars().count().saturating_sub(MAX_ERROR_LENGTH);
            let end: String = line.chars().skip(excess).collect();
            let end = printable_lines(&end.replace('\t', "    "));
            self.line(&format!("  {DIM}stderr:{DIM:#} {end}"));
        }
    }
}

/// `WA name on place: note`, without the parts that are empty.
fn first_line(failure: &FailureView) -> String {
    let mut line = styled(BAD.bold(), &failure.verdict);
    if !failure.name.is_empty() {
        line += &format!(" {}", styled(BOLD, &failure.name));
    }
    if !failure.place.is_empty() {
        line += &format!(" on {}", printable(&failure.place));
    }
    format!("{line}: {}", printable(&failure.note)).trim_end().into()
}

fn is_readable(input: &str) -> bool {
    let is_narrow = input.lines().all(|line| line.len() <= MAX_LINE_LENGTH);
    is_narrow && (1..=MAX_INPUT_LINES).contains(&input.lines().count())
}

fn style_of(emphasis: Emphasis) -> Style {
    match emphasis {
        Emphasis::Bad => BAD,
        Emphasis::Good => GOOD,
        Emphasis::Warning => WARNING,
        Emphasis::Neutral => Style::new(),
        Emphasis::Aside => DIM,
    }
}

fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

fn sentence(sentence: &Sentence) -> String {
    match sentence.emphasis {
        Emphasis::Bad => spell(sentence, Style::new(), BAD.bold()),
        Emphasis::Good => spell(sentence, Style::new(), BOLD),
        other => spell(sentence, style_of(other), BOLD),
    }
}

fn spell(sentence: &Sentence, plain: Style, name: Style) -> String {
    let spell = |phrase: &Phrase| match phrase {
        Phrase::Plain(text) | Phrase::Link { text, .. } => styled(plain, text),
        Phrase::Name(text) => styled(name, text),
        Phrase::Marked(emphasis, text) => styled(style_of(*emphasis).bold(), text),
    };
    sentence.phrases.iter().map(spell).collect()
}
