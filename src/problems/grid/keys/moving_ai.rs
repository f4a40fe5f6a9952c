//! Moving AI pathfinding maps as buildings.
//!
//! Passable cells become documents and the rest walls. The walls straight above the first passable
//! cell become floor, as the way in.

use crate::base::display::human::counted;
use crate::base::reading::Fault;
use crate::problems::grid::Foreign;
use crate::problems::grid::format::Draft;
use crate::problems::grid::storage::{Grid, Size};

pub const MAP: Foreign = Foreign { name: "a Moving AI map", extension: "map", recognises, read };

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

fn recognises(text: &str) -> bool {
    lines(text)
        .take(8)
        .any(|line| field(line, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("octile")))
}

/// The value on a header line such as `height 49`.
fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (found, value) = line.split_once([' ', '\t'])?;
    found.eq_ignore_ascii_case(name).then(|| value.trim())
}

fn read(text: &str, _: Option<u64>) -> Result<Draft, Fault> {
    let mut lines = lines(text);
    let header: Vec<_> =
        lines.by_ref().take_while(|line| !line.eq_ignore_ascii_case("map")).collect();
    let size = read_size(text, &header)?;

    let mut cells = Vec::new();
    for y in 0..size.height {
        let Some(row) = lines.next() else {
            let message =
                format!("the map has {}, but its height is {}", counted(y, "row"), size.height);
            return Err(Fault::at(text, &text[text.len()..], message, "another row expected"));
        };
        read_row(text, row, size.width, &mut cells)?;
    }
    // Text may follow the map, but not more terrain.
    if let Some(extra) = lines.find(|line| line.chars().all(|terrain| cell_for(terrain).is_some()))
    {
        let message = format!("the map has more than {} rows", size.height);
        return Err(Fault::at(text, extra, message, "the end expected"));
    }
    if let Some(first) = cells.iter().position(|&cell| cell == b'$') {
        for above in (first % size.width..first).step_by(size.width) {
            cells[above] = b'.';
        }
    }
    Ok(Draft { cells: Grid::from_cells(size, cells), footer: "0".into() })
}

fn read_size(text: &str, header: &[&str]) -> Result<Size, Fault> {
    let (height, place) = read_side(text, header, "height")?;
    let (width, _) = read_side(text, header, "width")?;
    Size::checked(height, width)
        .map_err(|limit| Fault::at(text, place, limit, "a smaller map expected"))
}

/// The height or the width, and where it stands in the text.
fn read_side<'a>(text: &str, header: &[&'a str], name: &str) -> Result<(u64, &'a str), Fault> {
    let Some(value) = header.iter().find_map(|line| field(line, name)) else {
        let message = format!("the map has no {name}");
        return Err(Fault::at(text, text, message, format!("`{name} N` expected")));
    };
    let Ok(side) = value.parse() else {
        let message = format!("the {name} is not a size");
        return Err(Fault::at(text, value, message, "a whole number expected"));
    };
    Ok((side, value))
}

fn cell_for(terrain: char) -> Option<u8> {
    match terrain {
        '.' | 'G' | 'S' => Some(b'$'),
        '@' | 'O' | 'T' | 'W' => Some(b'*'),
        _ => None,
    }
}

fn read_row(text: &str, row: &str, width: usize, cells: &mut Vec<u8>) -> Result<(), Fault> {
    for (offset, terrain) in row.char_indices() {
        let Some(cell) = cell_for(terrain) else {
            let message = format!("`{terrain}` is not terrain");
            return Err(Fault::at(text, &row[offset..], message, "one of .GS@OTW expected"));
        };
        cells.push(cell);
    }
    if row.len() != width {
        let message =
            format!("the row has {}, but the width is {width}", counted(row.len(), "cell"));
        let place = &row[row.len().min(width)..];
        return Err(Fault::at(text, place, message, format!("{width} cells expected")));
    }
    Ok(())
}
