//! A document as one HTML file, with no script and nothing from the network.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{picture, svg};
use crate::base::display::escape::{printable, shorten};
use crate::report::document::chart::{Chart, ChartLine, HeatMap, LinePlot, Plot};
use crate::report::document::{
    Align, Document, Emphasis, FailureView, Medium, Node, Phrase, Sentence, TextTable, shown,
};

/// A longer field may be a path that has to wrap.
const LONG_FIELD: usize = 30;
const MAX_ERROR_LINES: usize = 12;
const MAX_LINE_LENGTH: usize = 200;

pub fn render(document: &Document) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                link rel="icon" href="data:,";
                title { (printable(&document.title)) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(svg::STYLE)) }
            }
            body { main {
                header {
                    p.brand { "gridrace report" }
                    @if let Some(headline) = &document.headline { h1 { (sentence(headline)) } }
                    @for caveat in &document.caveats { p.caveat { (printable(caveat)) } }
                    (nodes(&document.summary, true))
                }
                (nodes(&document.body, true))
            } }
        }
    };
    page.into_string()
}

fn nodes(nodes: &[Node], is_outermost: bool) -> Markup {
    html! { @for each in shown(nodes, Medium::Html) { (node(each, is_outermost)) } }
}

fn node(node: &Node, is_outermost: bool) -> Markup {
    match node {
        Node::Section { title, nodes: inner } if is_outermost => html! {
            section id=(url(title)) { h2 { (printable(title)) } (nodes(inner, false)) }
        },
        Node::Section { title, nodes: inner } => html! {
            h3 { (printable(title)) }
            (nodes(inner, false))
        },
        Node::Folded { title, is_open, nodes: inner } => html! {
            details open[*is_open] { summary { (printable(title)) } (nodes(inner, false)) }
        },
        Node::Gallery(inner) => html! { div.plots { (nodes(inner, false)) } },
        Node::Only(_, inner) => nodes(inner, is_outermost),
        Node::Paragraph(text) => html! {
            p.note[text.emphasis == Emphasis::Aside] { (sentence(text)) }
        },
        Node::List(items) => html! { ul { @for item in items { li { (printable(item)) } } } },
        Node::Definitions(terms) => html! {
            dl {
                @for (word, meaning) in terms {
                    div { dt { (printable(word)) } " " dd { (printable(meaning)) } }
                }
            }
        },
        Node::Cards(cards) => html! {
            div.cards {
                @for card in cards {
                    div.card {
                        a href={ "#" (url(&card.title)) } { (printable(&card.title)) }
                        @for text in &card.sentences { p { (sentence(text)) } }
                    }
                }
            }
        },
        Node::Table(content) => table(content),
        Node::Chart(content) => chart(content),
        Node::Failures(failures) => html! {
            div.failures { @for each in failures { (failure(each)) } }
        },
        Node::Command(command) => html! { pre { code { (printable(command)) } } },
    }
}

fn sentence(sentence: &Sentence) -> Markup {
    let is_bad = sentence.emphasis == Emphasis::Bad;
    html! {
        span.bad[is_bad].warning[sentence.emphasis == Emphasis::Warning] {
            @if is_bad { "✗ " }
            @for phrase in &sentence.phrases {
                @match phrase {
                    Phrase::Plain(text) => (printable(text)),
                    Phrase::Name(name) => b { (printable(name)) },
                    Phrase::Marked(emphasis, text) => b class=[class(*emphasis)] { (printable(text)) },
                    Phrase::Link { text, section } => a href={ "#" (url(section)) } { (printable(text)) },
                }
            }
        }
    }
}

fn class(emphasis: Emphasis) -> Option<&'static str> {
    match emphasis {
        Emphasis::Bad => Some("bad"),
        Emphasis::Good => Some("good"),
        Emphasis::Warning => Some("warning"),
        Emphasis::Neutral => None,
        Emphasis::Aside => Some("aside"),
    }
}

/// A name that may break after a slash or an underscore, so that it need not break inside a word.
fn name(name: &str) -> Markup {
    html! {
        @for (number, piece) in printable(name).split_inclusive(['/', '_']).enumerate() {
            @if number > 0 { wbr; }
            (piece)
        }
    }
}

fn url(text: &str) -> String {
    let mut url = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-_.".contains(&byte) {
            url.push(byte.into());
        } else {
            url += &format!("%{byte:02X}");
        }
    }
    url
}

/// On a narrow screen each row folds into a block, and its fields show their labels.
fn table(table: &TextTable) -> Markup {
    html! {
        table.sheet.folds[table.columns.len() > 3] {
            thead { tr {
                @for column in &table.columns {
                    th.figure[column.align == Align::Right] scope="col" { (printable(&column.heading)) }
                }
            } }
            tbody {
                @for row in &table.rows {
                    tr class=[class(row.emphasis)] {
                        @for (column, field) in table.columns.iter().zip(&row.fields) {
                            td.figure[column.align == Align::Right] data-label=(printable(&column.heading)) {
                                @if field.len() > LONG_FIELD { (name(field)) } @else { (printable(field)) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn chart(chart: &Chart) -> Markup {
    match &chart.plot {
        Plot::Intervals(..) => html! { figure { (svg::inline(chart)) } },
        Plot::Lines(plot) => html! {
            figure {
                (svg::inline(chart))
                @if plot.lines.iter().all(ChartLine::is_marked) {
                    details { summary { "Every value: " (printable(&plot.y.name)) } (table(&values(plot))) }
                }
            }
        },
        Plot::Heat(map) => html! {
            @if !chart.caption.is_empty() { p.note { (printable(&chart.caption)) } }
            (heat_map(map))
        },
    }
}

fn values(plot: &LinePlot) -> TextTable {
    let columns =
        [(Align::Left, plot.line_name), (Align::Right, &plot.x.name), (Align::Right, "value")];
    let mut table = TextTable::new(&columns);
    for line in &plot.lines {
        let mut name = line.name.clone();
        for &(x, y) in &line.points {
            let fields = [std::mem::take(&mut name), plot.x.unit.show(x), plot.y.unit.show(y)];
            table.add(Emphasis::Neutral, fields);
        }
    }
    table
}

/// A table, unlike a picture, can fold on a narrow screen. There each tile shows its column's name.
fn heat_map(map: &HeatMap) -> Markup {
    html! {
        table.heat style={ "--columns:" (map.columns.len()) ";--column:" (map.column_width) "px" } {
            thead { tr { td {} @for column in &map.columns { th scope="col" { (name(column)) } } } }
            tbody {
                @for row in &map.rows {
                    tr {
                        th scope="row" { (name(&row.title)) }
                        @for (column, tile) in map.columns.iter().zip(&row.tiles) {
                            @if let Some(tile) = tile {
                                @let tooltip = shorten(&tile.tooltip, MAX_LINE_LENGTH);
                                td class=(svg::shade_class(tile.shade))
                                    title=[(!tooltip.is_empty()).then(|| printable(&tooltip))]
                                {
                                    small.label { (name(column)) }
                                    (printable(&tile.text))
                                    @for note in &tile.notes { small { (printable(note)) } }
                                }
                            } @else {
                                td {}
                            }
                        }
                    }
                }
            }
        }
    }
}

fn failure(failure: &FailureView) -> Markup {
    let errors: Vec<_> =
        failure.stderr.lines().map(|line| shorten(line, MAX_LINE_LENGTH)).collect();
    let last_errors = errors[errors.len().saturating_sub(MAX_ERROR_LINES)..].join("\n");
    html! {
        figure.card {
            p { span.bad { "✗ " (failure.verdict) } " " b { (printable(&failure.name)) } }
            @if !failure.place.is_empty() { p.note { (printable(&failure.place)) } }
            @if !failure.note.is_empty() { p { (printable(&failure.note)) } }
            @for remark in &failure.remarks { p { (sentence(remark)) } }
            (verbatim("The compiler said", &failure.compiler_message))
            @if let Some(picture) = &failure.picture { (picture::inline(picture)) }
            (verbatim("Input", &failure.input))
            (verbatim("Expected", &failure.expected))
            (verbatim("Its answer", &failure.actual))
            (verbatim("The dialogue, with > before its own lines", &failure.dialogue))
            (verbatim("Its standard error", &last_errors))
            @if !failure.file.is_empty() {
                p.label { "The input's file" }
                p { a href=(url(&failure.file)) { code { (printable(&failure.file)) } } }
            }
            @if !failure.command.is_empty() {
                p.label { (printable(&failure.command_label)) }
                pre { code { (printable(&failure.command)) } }
            }
        }
    }
}

/// Text as it can be copied: its lines do not wrap, and its tabs stay tabs.
fn verbatim(label: &str, text: &str) -> Markup {
    html! {
        @if !text.is_empty() {
            p.label { (label) }
            pre.verbatim { code {
                @for line in text.lines() {
                    (Vec::from_iter(line.split('\t').map(printable)).join("\t")) "\n"
                }
            } }
        }
    }
}
