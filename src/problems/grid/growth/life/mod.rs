//! Game of Life patterns as colonies. Only their cells count; their rule does not.

mod pattern;
mod plaintext;
mod rle;

pub use plaintext::PLAINTEXT;
pub use rle::RLE;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::grid::Foreign;

    /// The rows of the pattern, with `/` between them.
    fn rows(format: &Foreign, text: &str) -> String {
        let draft = (format.read)(text, Some(0)).unwrap();
        let rows: Vec<_> = draft.cells.rows().map(String::from_utf8_lossy).collect();
        rows.join("/")
    }

    #[test]
    fn state_b_is_dead_only_in_a_life_pattern_written_in_capitals() {
        for (text, expected) in [
            ("x = 4, y = 1, rule = WireWorld\nB3C!", "oooo"),
            ("x = 1, y = 1, rule = Turmite\nB!", "o"),
            ("x = 2, y = 1, rule = Turmite\nBO!", "oo"),
            ("x = 2, y = 1, rule = B2/S/C20\nBO!", "oo"),
            ("x = 1, y = 1\nB!", "o"),
            ("x = 3, y = 1\nbBo!", ".oo"),
            ("x = 3, y = 1, rule = B3/S23\nOBO! A comment", "o.o"),
        ] {
            assert_eq!(rows(&RLE, text), expected, "{text}");
        }
    }

    #[test]
    fn rle_needs_no_header() {
        let text = "#C a corner\n2o$bo!\n";
        assert!((RLE.recognises)(text));
        assert_eq!(rows(&RLE, text), "oo/.o");
    }

    #[test]
    fn spaces_are_dead_cells_unless_they_indent() {
        assert_eq!(rows(&PLAINTEXT, "!Name: apart\nO\n   O\n"), "o.../...o");
        assert_eq!(rows(&PLAINTEXT, "O O\n"), "o.o");
        assert_eq!(rows(&PLAINTEXT, ".O\n  ..O\n  OOO\n"), ".o./..o/ooo");
        assert!((PLAINTEXT.read)("O . O\n", Some(0)).is_err());
    }
}
