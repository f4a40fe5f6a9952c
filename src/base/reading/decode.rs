//! From bytes in any likely encoding to text with plain spaces and `\n` line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8};

use super::fault::Fault;
use super::notes::Notes;

const END_OF_FILE_MARKS: [char; 3] = ['\u{1a}', '\u{4}', '\0'];
/// The detector is slow, and this much tells it a code page.
const MAX_SAMPLE_BYTES: usize = 64 << 10;

pub fn decode(bytes: &[u8]) -> Result<(String, Notes), Fault> {
    let (text, mut notes) = characters(bytes)?;
    let body = without_ending(&text);
    if !text[body.len()..].trim().is_empty() {
        notes.add("skipped an end-of-file mark");
    }
    let (text, changes) = tidy(body);
    Ok((text, notes.and(changes)))
}

/// The text as it was written, in the encoding that its byte order mark names or its bytes fit.
pub fn characters(bytes: &[u8]) -> Result<(Cow<'_, str>, Notes), Fault> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (detect(bytes), 0));
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    if let Some(at) = without_ending(&text).find('\0') {
        let message = "the file holds NUL bytes: it is UTF-32, UTF-16 without a byte order mark, \
            or not text";
        return Err(Fault::at(&text, &text[at..], message, "a NUL").with_help("save it as UTF-8"));
    }
    let mut notes = Notes::default();
    if mark == 0 && encoding != UTF_8 {
        // What the web calls EUC-KR is Windows' larger CP949.
        notes
            .add(format!("read as {}", if encoding == EUC_KR { "CP949" } else { encoding.name() }));
    }
    Ok((text, notes))
}

/// The likeliest encoding of bytes that have no byte order mark.
pub fn detect(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let sample: Vec<u8> = lines.flatten().copied().take(MAX_SAMPLE_BYTES).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    detector.guess(None, Utf8Detection::Allow)
}

fn without_ending(text: &str) -> &str {
    text.trim_end_matches(|c: char| c.is_whitespace() || END_OF_FILE_MARKS.contains(&c))
}

fn tidy(mut text: &str) -> (String, Notes) {
    let mut notes = Notes::default();
    let mut tidy = String::with_capacity(text.len());
    loop {
        let plain =
            text.bytes().take_while(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')).count();
        tidy.push_str(&text[..plain]);
        let Some(odd) = text[plain..].chars().next() else { return (tidy, notes) };
        text = &text[plain + odd.len_utf8()..];
        match odd {
            // A file that was converted twice ends its lines in two returns and a line feed.
            '\r' if text.starts_with('\n') || text.starts_with("\r\n") => {}
            '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidy.push('\n'),
            '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}' => {
                notes.add("skipped invisible characters");
            }
            '\u{ff01}'..='\u{ff5e}' => {
                notes.add("read full-width characters as ASCII");
                tidy.extend(char::from_u32(u32::from(odd) - 0xfee0));
            }
            '…' => {
                notes.add("read … as three dots");
                tidy.push_str("...");
            }
            '\u{2800}' | '\u{3164}' => tidy.push(' '),
            _ => tidy.push(if odd.is_whitespace() { ' ' } else { odd }),
        }
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn old_code_pages_are_told_apart() {
        for (encoding, text) in [
            (EUC_KR, "예제 입력 1\n"),
            (SHIFT_JIS, "// 入力を読む\n"),
            (WINDOWS_1251, "// ввод данных\n"),
            (WINDOWS_1252, "int\u{a0}main() // größe\n"),
        ] {
            let bytes = encoding.encode(text).0;
            let (read, notes) = characters(&bytes).unwrap();
            assert_eq!((&*read, notes.count()), (text, 1));
        }
    }

    #[test]
    fn what_cannot_be_read_is_refused_with_its_cause() {
        let utf32 = |to_bytes: fn(u32) -> [u8; 4]| {
            Vec::from_iter("\u{feff}2 2\n".chars().flat_map(|c| to_bytes(c.into())))
        };
        let unmarked = Vec::from_iter("2 2\n".encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [utf32(u32::to_le_bytes), utf32(u32::to_be_bytes), unmarked] {
            let message = decode(&bytes).unwrap_err().to_string();
            assert!(message.contains("UTF-32, UTF-16 without") && !message.contains('\0'));
        }
        assert_eq!(decode(b"2 2\n\0\0").unwrap().0, "2 2");
    }
}
