//! Decompression that refuses a bomb without holding it in memory.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use crate::base::sys::bytes::{MAX_BYTES, too_large};

/// Up to here a stream is kept as it comes. A longer one is measured first.
const TRUSTED_BYTES: u64 = 16 << 20;

/// Takes off gzip, which is known by its first bytes.
pub fn gunzip(bytes: &[u8]) -> io::Result<Cow<'_, [u8]>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    let unpacked = bounded(|read| read(&mut GzipMembers(GzDecoder::new(bytes))));
    unpacked
        .map(Cow::Owned)
        .map_err(|error| io::Error::other(format!("cannot unpack gzip: {error}")))
}

/// The members of a gzip file, one after another. Tapes and editors may have padded the last.
struct GzipMembers<'a>(GzDecoder<&'a [u8]>);

impl Read for GzipMembers<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.0.read(buffer)?;
            let rest = *self.0.get_ref();
            let is_padding = |byte: &u8| matches!(byte, 0 | 0x1a) || byte.is_ascii_whitespace();
            if count > 0 || buffer.is_empty() || rest.iter().all(is_padding) {
                return Ok(count);
            }
            self.0 = GzDecoder::new(rest);
        }
    }
}

type StreamUser<'a> = &'a mut dyn FnMut(&mut dyn Read) -> io::Result<()>;

/// Reads a stream of unknown length. `open` hands over the stream from its start, at most twice.
pub fn bounded(mut open: impl FnMut(StreamUser) -> io::Result<()>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut beyond = 0;
    open(&mut |stream| {
        stream.take(TRUSTED_BYTES).read_to_end(&mut bytes)?;
        let mut rest = io::BufReader::with_capacity(256 << 10, stream.take(MAX_BYTES));
        beyond = io::copy(&mut rest, &mut io::sink())?;
        Ok(())
    })?;
    if beyond > 0 {
        let length = TRUSTED_BYTES + beyond;
        if length > MAX_BYTES {
            return Err(too_large());
        }
        bytes = Vec::with_capacity(length as usize);
        open(&mut |stream| stream.take(length).read_to_end(&mut bytes).map(drop))?;
    }
    Ok(bytes)
}

pub const ZIP_MARKS: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];

pub fn is_zip(bytes: &[u8]) -> bool {
    ZIP_MARKS.iter().any(|mark| bytes.starts_with(mark))
}

/// The name of a packing that is recognised but not read.
pub fn other_packing(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(usize, &[u8], &str); 6] = [
        (257, b"ustar", "tar"),
        (0, b"7z\xbc\xaf", "7z"),
        (0, b"Rar!\x1a", "rar"),
        (0, b"\xfd7zXZ", "xz"),
        (4, b"1AY&SY", "bzip2"),
        (0, b"\x28\xb5\x2f\xfd", "zstd"),
    ];
    let found =
        signatures.into_iter().find(|(at, mark, _)| bytes.get(*at..at + mark.len()) == Some(mark));
    // A row of keys can spell `ustar`, but has no zero byte.
    found.filter(|(at, ..)| *at != 257 || bytes[..257].contains(&0)).map(|(.., name)| name)
}
