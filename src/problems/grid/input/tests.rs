//! Every tolerated form of a file reads as the clean one, and no damage causes a panic.

use std::io::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::problems::grid::Spec;
use crate::problems::grid::storage::Size;

use crate::base::rng::Rng;
use crate::base::simd::on_every_level;

fn read(
    problem: Option<&str>,
    name: &str,
    bytes: &[u8],
    steps: Option<u64>,
) -> Result<(String, usize), String> {
    let problem = problem.map(|name| catalog::named(name).unwrap());
    let read = Raw { bytes, name, steps }.read(problem).map_err(|error| format!("{error:#}"))?;
    let drafts: Vec<_> = read.blocks().iter().map(Block::draft).collect();
    Ok((String::from_utf8(read.problem.format.print(&drafts)).unwrap(), read.notes.count()))
}

/// A problem, and the clean text of a file for it.
fn clean_file() -> impl Strategy<Value = (usize, String)> {
    let width = prop_oneof![1..12usize, 62..67usize, 127..130usize];
    (0..catalog::ALL.len(), 1..9usize, width, any::<u64>()).prop_map(
        |(number, height, width, seed)| {
            let problem = catalog::ALL[number];
            let spec = Spec { size: Size::new(height, width), steps: None };
            let cases = if problem.format.counted { 1 + seed % 3 } else { 1 };
            let drafts: Vec<_> = (0..cases)
                .map(|index| problem.families[index as usize].case(spec, seed, index))
                .collect();
            (number, String::from_utf8(problem.format.print(&drafts)).unwrap())
        },
    )
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn forms(text: &str) -> Vec<Vec<u8>> {
    let line_ends = [
        "\r\n",
        "\r",
        "\r\r\n",
        "\u{2028}",
        "\u{85}",
        " \n",
        "\t \r\n",
        "\n\n",
        "\n \n  ",
        " ",
        ",,\r\n",
        "\u{200b}\n",
    ];
    let spaces = ["\t", "  ", "\u{a0}", "\u{3000}", "\u{202f}", ",", ", ", ";", " \u{feff}"];
    let around = [
        ("\u{feff}", ""),
        ("\n\n", "\n\n"),
        ("Sample Input 1\n==============\n", ""),
        ("**Input**\n", "**Output**\n12\n"),
        ("```\n", "```\n"),
        ("## 9328 Keys\n```text\n", "```\nthat is all\n"),
        ("예제 입력 1\n", "예제 출력 1\n3\n"),
        ("", "\u{1a}"),
    ];
    let mut forms: Vec<_> =
        line_ends.iter().map(|end| text.replace('\n', end).into_bytes()).collect();
    forms.extend(spaces.iter().map(|space| text.replace(' ', space).into_bytes()));
    forms
        .extend(around.iter().map(|(before, after)| format!("{before}{text}{after}").into_bytes()));
    let marked = format!("\u{feff}{text}");
    forms.extend([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]);
    forms.extend([gzip(text.as_bytes()), gzip(marked.as_bytes())]);
    forms.push(encoding_rs::EUC_KR.encode(&format!("예제 입력 1\n{text}")).0.into());
    forms.push(encoding_rs::WINDOWS_1252.encode(&text.replace(' ', "\u{a0}")).0.into());
    forms.push(text.trim_end().into());
    let (first_half, second_half) = text.as_bytes().split_at(text.len() / 2);
    forms.push([gzip(first_half), gzip(second_half), vec![0; 512]].concat());
    forms
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_printed_file_reads_back_on_the_fast_path_and_is_recognised((number, text) in clean_file()) {
        on_every_level(|| assert!(is_clean(catalog::ALL[number], text.as_bytes())));
        prop_assert_eq!(read(None, "case.in", text.as_bytes(), None), Ok((text, 0)));
    }

    #[test]
    fn every_tolerated_form_gives_the_same_cases((number, text) in clean_file()) {
        for (form, problem) in forms(&text).iter().flat_map(|form| [(form, Some(catalog::ALL[number].name)), (form, None)]) {
            let found = read(problem, "case.in", form, None).map(|read| read.0);
            prop_assert_eq!(found, Ok(text.clone()), "{:?}", String::from_utf8_lossy(form));
        }
    }

    #[test]
    fn damage_never_panics_and_the_two_readers_agree((number, text) in clean_file(), seed: u64) {
        let problem = catalog::ALL[number];
        let rng = &mut Rng::stream(seed, "damage", 0);
        for _ in 0..40 {
            let mut bytes = text.clone().into_bytes();
            for _ in 0..rng.within(1..=2) {
                let at = rng.below(bytes.len());
                let any = rng.word() as u8;
                let byte = rng.pick(&[any, any & 127, b'\n', b' ', b'0', b'9', b'.', b'o', b'\r']);
                match rng.below(4) {
                    0 => drop(bytes.remove(at)),
                    1 => bytes.insert(at, byte),
                    2 => bytes.truncate(at + 2),
                    _ => bytes[at] = byte,
                }
            }
            let raw = Raw { bytes: &bytes, name: "case.in", steps: None };
            let fast = is_clean(problem, &bytes);
            let slow = untidy::read(raw, &bytes, &[problem]);
            if fast {
                let slow = slow.unwrap();
                let load = |text| clean::scan(text, &problem.format).unwrap().iter().map(|block| block.draft().cells).collect::<Vec<_>>();
                prop_assert_eq!((load(&bytes), slow.notes.count()), (load(&slow.text), 0));
            }
            let _ = (raw.check(problem), raw.read(None));
        }
    }
}

#[test]
fn loose_forms_of_each_problem() {
    for (problem, loose, clean, notes) in [
        ("keys", "2 2\n$.\n.A\nab\n1 1\n$\n", "2\n2 2\n$.\n.A\nab\n1 1\n$\n0\n", 2),
        ("keys", "2\n1 2\n$.\n1 1\n$\nb, c\n", "2\n1 2\n$.\n0\n1 1\n$\nbc\n", 1),
        ("keys", "1\n2 3\n$ . *\na . A\n0\n", "1\n2 3\n$.*\na.A\n0\n", 0),
        ("keys", "```\n1 1\n$\n```\nabc\n", "1\n1 1\n$\n0\n", 4),
        ("wind", "2 2\n90\n04\n", "2 2\n9 0\n0 4\n", 0),
        ("wind", "\"2\";\"2\"\n9.0;0.0\n0;4\n", "2 2\n9 0\n0 4\n", 0),
        ("wind", "２ ２\n９ ０\n０ ４\n", "2 2\n9 0\n0 4\n", 1),
        ("growth", "1 4\nO…\n3\n", "1 4\no...\n3\n", 2),
    ] {
        assert_eq!(
            read(Some(problem), "case.in", loose.as_bytes(), None),
            Ok((clean.into(), notes)),
            "{loose:?}"
        );
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_place() {
    for (problem, text, place, cause) in [
        ("keys", "", "1:1", "empty"),
        ("keys", "1\n2 5\n**B**\n**$*\n0\n", "4:5", "row 2 has 4 cells, but the header says 5"),
        ("keys", "1\n1 2\n$.\n$$\n0\n", "4:1", "height in the header"),
        ("keys", "1\n1 2\n$.\nAB\n", "4:1", "letters a-z"),
        ("keys", "1\n1 2\n$.\nab cd\n", "4:4", "more follows"),
        ("keys", "1\n1 2\n$.\nKeys: a\n", "4:1", "letters a-z"),
        ("keys", "1\n1 2\n$.\n[abc]\n", "4:1", "letters a-z"),
        ("growth", "1 1\no\nsteps: 15\n", "3:1", "found `steps:`"),
        ("keys", "2\n1 2\n$.\n0\n", "4:2", "promises 2 cases"),
        ("keys", "1\n1 1\n$\n0\n1 1\n$\n0\n", "5:1", "promises 1 case"),
        ("keys", "2x2\n$.\n..\n1 1\n$\n", "2:1", "no header"),
        ("keys", "1\n16000 16000\n..\n0\n", "3:3", "row 1 has 2 cells"),
        ("keys", "1 2\n9 0\n", "2:1", "an input for wind"),
        ("wind", "1 4\n9 10 0\n", "2:3", "`10` is not one cell"),
        ("wind", "1 3\n9,,0\n", "2:5", "has 2 cells"),
        ("wind", "3 2\n9 0 0\n0 0 0\n", "2:5", "height first"),
        ("wind", "1 2\n9 0\nExample 2\n1 2\n0 0\n", "4:1", "more data"),
        ("wind", "1 2\n9 \u{1b}\n", "2:3", r"`\u{1b}` is not a cell"),
        ("growth", "1 1\no\n1,500\n", "3:3", "more follows"),
        ("growth", "1 1\no\n1.500\n", "3:1", "whole number"),
        ("growth", "1 1\no\n1000000001\n", "3:1", "1,000,000,000"),
        ("growth", "1 1\no\n", "2:2", "K, is missing"),
        ("growth", "32769 1\no\n1\n", "1:1", "32,768"),
        ("growth", "32768 32768\no\n1\n", "1:1", "2^28"),
        ("growth", "type octile\nheight 1\nwidth 1\nmap\n.\n", "1:1", "an input for keys"),
    ] {
        let error = read(Some(problem), "case.in", text.as_bytes(), None).unwrap_err();
        assert!(
            error.contains(&format!("case.in:{place}\n")) && error.contains(cause),
            "{text:?}\n{error}"
        );
    }
}

#[test]
fn grids_from_other_fields() {
    let glider = "3 3\n.o.\n..o\nooo\n7\n";
    for (name, text, clean) in [
        (
            "a.rle",
            "#N Glider\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2b\r\no$3o! a comment\r\n",
            glider,
        ),
        ("-", "X=3,Y=3\nBO$2BO$3O!", glider),
        ("-", "x=3,y=3\n.A$2.pA$3B!", glider),
        (
            "a.rle",
            "x = 12, y = 4\no3$1\n1bo!",
            "4 12\no...........\n............\n............\n...........o\n7\n",
        ),
        ("-", "!Name: Glider\n.O\n..O\nOOO\n", glider),
        ("-", "```\n.O\n..O\nOOO\n```\n", glider),
        ("a.rle", "x = 0, y = 0\nbo$2bo$3o!", glider),
        ("a.cells", "O\n\n.O\n", "3 2\no.\n..\n.o\n7\n"),
        (
            "-",
            "type octile\nheight 3\nwidth 4\nmap\n@@OT\nWW@@\nTG.S\nSource: us\n",
            "1\n3 4\n*.**\n*.**\n*$$$\n0\n",
        ),
    ] {
        assert_eq!(
            read(None, name, text.as_bytes(), Some(7)).map(|read| read.0),
            Ok(clean.into()),
            "{text:?}"
        );
    }
    for (name, text, cause) in [
        ("a.rle", "x = 1, y = 1\n99999999999999999999999o!", "32,768"),
        ("a.rle", "x = 1, y = 1\n99999$o!", "32,768"),
        ("a.rle", "x = 30000, y = 30000\no!", "2^28"),
        ("a.rle", "x = 3, y = 3\nbo$2bo$3", "cut short"),
        ("a.rle", "x = 2, y = 1\n2o$5o!", "outside the 2 by 1"),
        ("a.cells", ".O\n.x\n", "a.cells:2:2"),
        ("a.map", "type octile\nheight 2\nwidth 2\nmap\n..\n.\n", "a.map:6:2"),
        ("a.map", "type octile\nheight 9999\nwidth 2\nmap\n..\n", "has 1 row"),
    ] {
        let error = read(None, name, text.as_bytes(), Some(7)).unwrap_err();
        assert!(error.contains(cause), "{text:?}\n{error}");
    }
}

#[test]
fn a_gzip_bomb_is_refused_without_being_held() {
    let bomb = gzip(&vec![b'\n'; 16 << 20]).repeat(70);
    let mut usage = crate::base::sys::allocator::Usage::default();
    let error = crate::base::sys::allocator::metered(&mut usage, || {
        read(Some("keys"), "bomb.gz", &bomb, None)
    })
    .unwrap_err();
    assert!(error.contains("1 GiB") && usage.peak < 64 << 20, "{error} {}", usage.peak);
}

#[test]
fn the_strict_check_names_the_rule() {
    let many_sources = format!("1 51\n{}9\n", "9 ".repeat(50));
    let many_cases = format!("101\n{}", "2 2\n..\n..\n0\n".repeat(101));
    for (problem, text, rule) in [
        ("growth", "1 1\r\no\r\n1\r\n", "carriage return"),
        ("growth", "1 1\no\n1", "last line"),
        ("growth", "1 1\no\n1\n\n", "blank lines"),
        ("growth", "\u{feff}1 1\no\n1\n", "byte order mark"),
        ("growth", "1 1\no\n01\n", "leading zero"),
        ("growth", "1 1\no\n0\n", "K is 0"),
        ("growth", "1 1\no\n1501\n", "x.in:3:1"),
        ("wind", "1 2\n9 0 \n", "trailing spaces"),
        ("wind", "1 2\n90\n", "spaces"),
        ("wind", &many_sources, "51 sources"),
        ("keys", "2\n2 2\n..\n..\nzb\n1 2\n..\n0\n", "x.in:6:1"),
        ("keys", "1\n2 2\n..\n..\n", "a line is missing"),
        ("keys", &many_cases, "101 cases"),
    ] {
        let error = Raw { bytes: text.as_bytes(), name: "x.in", steps: None }
            .check(catalog::named(problem).unwrap())
            .unwrap_err();
        assert!(format!("{error:#}").contains(rule), "{text:?}\n{error:#}");
    }
}
