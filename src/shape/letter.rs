//! The letters of a word, which may take several bytes each.

/// A byte that is no UTF-8 stands for the private character that lies so far beyond this.
const STRAY_BYTES: u32 = 0x10_fe00;

pub fn letters(word: &[u8]) -> impl Iterator<Item = char> {
    let stray = |&byte: &u8| char::from_u32(STRAY_BYTES + u32::from(byte));
    let chunks = word.utf8_chunks();
    chunks.flat_map(move |chunk| {
        chunk.valid().chars().chain(chunk.invalid().iter().filter_map(stray))
    })
}

pub fn count(word: &[u8]) -> usize {
    if word.is_ascii() { word.len() } else { letters(word).count() }
}

pub fn write(letter: char, out: &mut Vec<u8>) {
    match u8::try_from(u32::from(letter).wrapping_sub(STRAY_BYTES)) {
        Ok(byte) => out.push(byte),
        Err(_) => out.extend(letter.encode_utf8(&mut [0; 4]).as_bytes()),
    }
}
