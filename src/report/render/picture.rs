//! Pictures for the terminal, as PNG, and within a page.

use std::fmt::Write;

use anstyle::{Ansi256Color, Color, Style};
use anyhow::Result;
use maud::{Markup, html};

use crate::base::display::escape::printable;
use crate::base::display::human::grouped;
use crate::model::{Dot, Picture, Tone};

/// The most dots on a side of a PNG picture.
pub const MAX_PNG_SIDE: usize = 1600;
/// A small picture is enlarged to about this many pixels.
const PNG_SIDE: usize = 800;
/// The most rows of a picture in a terminal.
pub const MAX_ROWS: usize = 100;
/// Up to this side, each dot on a page shows its character too.
const LETTERED_SIDE: usize = 20;
/// These characters say no more than their colour does.
const PLAIN_GLYPHS: &str = ".~*+";

#[derive(Clone, Copy)]
pub struct Screen {
    pub columns: usize,
    pub colour: bool,
}

/// The nearest of the 256 colours that every terminal has.
fn colour(tone: Tone) -> Option<Color> {
    Some(Ansi256Color([255, 237, 117, 25, 221, 166][tone as usize]).into())
}

fn ink(dot: Dot) -> Style {
    let text = Ansi256Color(if dot.tone.is_dark() { 231 } else { 16 });
    Style::new().bg_color(colour(dot.tone)).fg_color(Some(text.into()))
}

impl Screen {
    pub(super) const PLAIN: Self = Self { columns: 0, colour: false };

    pub fn show(self, picture: &Picture) -> String {
        let mut out = String::new();
        // A character is twice as high as it is wide.
        let is_roomy = picture.scale == 1 && 2 * picture.width() <= self.columns;
        if self.colour && !is_roomy {
            out = half_blocks(picture);
        } else {
            let gap = if is_roomy { " " } else { "" };
            for row in &picture.rows {
                let row: String = row.iter().map(|&dot| self.glyph(dot, gap)).collect();
                let _ = writeln!(out, "{}", row.trim_end());
            }
        }
        let mut legend = Vec::new();
        for (dot, name) in &picture.legend {
            legend.push(format!("{} {name}", self.glyph(*dot, "")));
        }
        legend.extend(scale_note(picture));
        out + &legend.join("   ") + "\n"
    }

    fn glyph(self, dot: Dot, gap: &str) -> String {
        let style = if self.colour { ink(dot) } else { Style::new() };
        format!("{style}{}{gap}{style:#}", dot.glyph)
    }
}

fn half_blocks(picture: &Picture) -> String {
    let mut out = String::new();
    for pair in picture.rows.chunks(2) {
        for (x, upper) in pair[0].iter().enumerate() {
            let lower = pair.get(1).and_then(|row| colour(row[x].tone));
            let style = Style::new().fg_color(colour(upper.tone)).bg_color(lower);
            let _ = write!(out, "{style}▀{style:#}");
        }
        out.push('\n');
    }
    out
}

fn scale_note(picture: &Picture) -> Option<String> {
    (picture.scale > 1).then(|| {
        format!("(one dot stands for {0}×{0} of the input)", grouped(picture.scale as u64))
    })
}

pub fn png(picture: &Picture) -> Result<Vec<u8>> {
    let zoom = (PNG_SIDE / picture.height().max(picture.width())).clamp(1, 48);
    let height = picture.height() * zoom;
    let width = picture.width() * zoom;
    // Large dots get a hairline between them, in a darker copy of the palette.
    let is_on_line = |at: usize| zoom >= 12 && at % zoom == zoom - 1;
    let light = Tone::ALL.map(Tone::rgb).concat();
    let dark = light.iter().map(|level| level - level / 8).collect();
    let mut pixels = Vec::with_capacity(height * width);
    for y in 0..height {
        for x in 0..width {
            let shift = if is_on_line(y) || is_on_line(x) { Tone::ALL.len() } else { 0 };
            pixels.push(picture.rows[y / zoom][x / zoom].tone as u8 + shift as u8);
        }
    }

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette([light, dark].concat());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// For a page.
pub fn inline(picture: &Picture) -> Markup {
    let width = picture.width();
    let is_lettered = picture.scale == 1 && picture.height().max(width) <= LETTERED_SIDE;
    html! {
        svg.case viewBox={ "0 0 " (width) " " (picture.height()) }
            style={ "max-width:" (32 * width) "px" } role="img" aria-label="the failing case"
        {
            @for (dot, _) in &picture.legend {
                path fill=(hex(dot.tone)) d=(outline(picture, dot.tone)) {}
            }
            @if is_lettered { (letters(picture)) }
        }
        p.legend {
            @for (dot, name) in &picture.legend {
                span { i style={ "background:" (hex(dot.tone)) } {} (printable(name)) } " "
            }
            @if let Some(note) = scale_note(picture) { span { (note) } }
        }
    }
}

fn hex(tone: Tone) -> String {
    let [red, green, blue] = tone.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One path for all the dots of a tone, with a rectangle for each run of them.
fn outline(picture: &Picture, tone: Tone) -> String {
    let mut path = String::new();
    for (y, row) in picture.rows.iter().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|one, other| one.tone == other.tone) {
            let length = run.len();
            if run[0].tone == tone {
                path += &format!("M{x} {y}h{length}v1h-{length}z");
            }
            x += length;
        }
    }
    path
}

fn letters(picture: &Picture) -> Markup {
    html! {
        @for (y, row) in picture.rows.iter().enumerate() {
            @for (x, dot) in row.iter().enumerate() {
                @if !PLAIN_GLYPHS.contains(dot.glyph) {
                    @let ink = if dot.tone.is_dark() { "#fff" } else { "#111" };
                    text x={ (x) ".5" } y={ (y) ".72" } fill=(ink) { (dot.glyph) }
                }
            }
        }
    }
}
