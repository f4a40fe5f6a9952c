//! Opens zip archives as the tools of any country and age write them.

use std::fs::File;
use std::io::{self, BufReader};

use zip::read::ZipFile;
use zip::{CompressionMethod, ZipArchive};

use crate::base::reading::decode;

pub type Archive = ZipArchive<BufReader<File>>;

/// The name of each entry, with `/` between its parts.
///
/// An archive does not say which code page its names are in, so that is detected from all of them.
pub fn names(archive: &mut Archive) -> io::Result<Vec<String>> {
    let mut raw_names = Vec::new();
    for index in 0..archive.len() {
        raw_names.push(archive.by_index_raw(index)?.name_raw().to_vec());
    }
    let is_legacy = |name: &[u8]| str::from_utf8(name).is_err();
    let legacy: Vec<_> = raw_names.iter().filter(|name| is_legacy(name)).cloned().collect();
    let encoding = decode::detect(&legacy.join(&b'/'));

    let mut names = Vec::new();
    for (index, raw) in raw_names.iter().enumerate() {
        let name = if is_legacy(raw) {
            encoding.decode_without_bom_handling(raw).0.into_owned()
        } else {
            archive.by_index_raw(index)?.name()?.into_owned()
        };
        names.push(name.replace('\\', "/"));
    }
    Ok(names)
}

/// The content of an entry, or an error that says what to do about it.
pub fn entry(archive: &mut Archive, index: usize) -> io::Result<ZipFile<'_, BufReader<File>>> {
    const ADVICE: &str = "unpack the archive and name the folder, or zip it again with Deflate";
    let raw = archive.by_index_raw(index)?;
    let method = raw.compression();
    if raw.encrypted() {
        return Err(io::Error::other("it has a password; unpack the archive, and name the folder"));
    }
    if ![CompressionMethod::Stored, CompressionMethod::Deflated].contains(&method) {
        return Err(io::Error::other(format!(
            "it is compressed with {}; {ADVICE}",
            method_name(method)
        )));
    }
    drop(raw);
    Ok(archive.by_index(index)?)
}

fn method_name(method: CompressionMethod) -> &'static str {
    let known = [
        (CompressionMethod::DEFLATE64, "Deflate64"),
        (CompressionMethod::BZIP2, "bzip2"),
        (CompressionMethod::LZMA, "LZMA"),
        (CompressionMethod::ZSTD, "Zstandard"),
        (CompressionMethod::XZ, "XZ"),
        (CompressionMethod::PPMD, "PPMd"),
    ];
    known
        .into_iter()
        .find(|(known, _)| *known == method)
        .map_or("an unusual method", |(_, name)| name)
}
