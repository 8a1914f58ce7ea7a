//! Files that are no graph, told by their first bytes so that the message can say what they are.

const SIGNATURES: [(&[u8], &str); 15] = [
    (b"\x89PNG", "a PNG image, not a graph"),
    (b"\xFF\xD8\xFF", "a JPEG image, not a graph"),
    (b"GIF87a", "a GIF image, not a graph"),
    (b"GIF89a", "a GIF image, not a graph"),
    (b"%PDF-", "a PDF document, not a graph"),
    (b"%!PS", "a PostScript document, not a graph"),
    (b"{\\rtf", "a rich-text document; save it as plain text"),
    (b"\xD0\xCF\x11\xE0", "an old or password-protected Office file; save it as xlsx or CSV"),
    (b"\x89HDF\r\n", "an HDF5 file; save the matrix as CSV, or with numpy.save"),
    (b"\x80\x04\x95", "a Python pickle, which is unsafe to load; save the graph as GraphML or CSV"),
    (b"PAR1\x15", "a Parquet file; save it as CSV"),
    (b"\xFD7zXZ", "an xz archive; unpack it first"),
    (b"7z\xBC\xAF", "a 7z archive; unpack it first"),
    (b"Rar!\x1A", "a RAR archive; unpack it first"),
    (b"\x28\xB5\x2F\xFD", "a Zstandard archive; unpack it first"),
];

pub fn describe(head: &[u8]) -> Option<&'static str> {
    let start = head.trim_ascii_start();
    let opens_with = |tag: &[u8]| start.get(..tag.len()).is_some_and(|first| first.eq_ignore_ascii_case(tag));
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        Some(kind)
    } else if start.is_empty() {
        Some("empty")
    } else if opens_with(b"<!doctype html") || opens_with(b"<html") {
        Some("an HTML page, not a graph; download the raw file instead")
    } else if head.iter().take(1024).any(|&byte| byte < 9) {
        Some("binary data, not a graph; if it is UTF-16 text, set the encoding")
    } else {
        None
    }
}

pub fn is_lfs_pointer(head: &[u8]) -> bool {
    head.starts_with(b"version https://git-lfs")
}
