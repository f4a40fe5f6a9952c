//! Heat maps as pictures. The page has them as tables instead, which can fold on a phone.

use maud::html;

use super::canvas::{LINE_HEIGHT, MARGIN, SvgCanvas, WIDTH};
use crate::base::display::width::{text_width, wrap};
use crate::report::document::chart::{Chart, HeatMap, HeatRow, Shade};

const MAX_TITLE_WIDTH: f64 = 260.0;
const GAP: f64 = 2.0;

/// Both style sheets know these classes.
pub fn shade_class(shade: Shade) -> String {
    match shade {
        Shade::Best => "best".into(),
        Shade::Failed => "failed".into(),
        Shade::Level(level) => format!("shade-{level}"),
    }
}

pub fn draw(chart: &Chart, map: &HeatMap) -> SvgCanvas {
    let widths = map.rows.iter().map(|row| text_width(&row.title) + 1.0);
    let title_width = widths.fold(0.0, f64::max).min(MAX_TITLE_WIDTH).ceil();
    let tile_width = map.column_width;
    let left = title_width + 2.0 * MARGIN;
    let width = (left + tile_width * map.columns.len() as f64 + MARGIN).max(WIDTH);
    let mut canvas = SvgCanvas::new(width, chart);

    let names: Vec<_> = map.columns.iter().map(|name| wrap(name, tile_width - GAP)).collect();
    let height = block_height(&names);
    for (column, lines) in names.iter().enumerate() {
        let centre = left + tile_width * (column as f64 + 0.5);
        canvas.add(text_block(lines, centre, canvas.y + height / 2.0, "middle"));
    }
    canvas.y += height;
    for row in &map.rows {
        draw_row(&mut canvas, row, title_width, tile_width);
    }
    canvas
}

fn draw_row(canvas: &mut SvgCanvas, row: &HeatRow, title_width: f64, tile_width: f64) {
    let left = title_width + 2.0 * MARGIN;
    let title = wrap(&row.title, title_width);
    let mut texts = Vec::new();
    for tile in &row.tiles {
        let mut lines = Vec::new();
        if let Some(tile) = tile {
            lines = wrap(&tile.text, tile_width - 2.0 * GAP);
            lines.extend(tile.notes.iter().flat_map(|note| wrap(note, tile_width)));
        }
        texts.push(lines);
    }
    let height = block_height(&texts).max(block_height(std::slice::from_ref(&title)));
    let middle = canvas.y + height / 2.0;
    canvas.add(text_block(&title, MARGIN, middle, "start"));
    for (column, (tile, lines)) in row.tiles.iter().zip(&texts).enumerate() {
        let Some(tile) = tile else { continue };
        let x = left + tile_width * column as f64;
        canvas.add(html! {
            g class=(shade_class(tile.shade)) {
                rect x=(x) y=(canvas.y) width=(tile_width - GAP) height=(height) rx="4" {}
                (text_block(lines, x + (tile_width - GAP) / 2.0, middle, "middle"))
            }
        });
    }
    canvas.y += height + GAP;
}

fn block_height(blocks: &[Vec<String>]) -> f64 {
    LINE_HEIGHT * blocks.iter().map(Vec::len).max().unwrap_or(0) as f64 + 2.0 * GAP
}

fn text_block(lines: &[String], x: f64, middle: f64, anchor: &str) -> maud::Markup {
    let top = middle - LINE_HEIGHT * lines.len() as f64 / 2.0;
    html! {
        @for (number, line) in (1..).zip(lines) {
            text x=(x) y=(top + LINE_HEIGHT * f64::from(number) - 4.0) text-anchor=(anchor) { (line) }
        }
    }
}
