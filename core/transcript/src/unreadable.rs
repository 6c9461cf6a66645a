//! Tells the files that no reader understands, and what to do with each.

const RECORDING: &str = "is an audio or video recording, not a transcript. Debrief or transcribe it first, under a name \
    that ends in its type, such as .mp3 or .m4a.";
const PDF: &str = "is a PDF. Export the transcript as .txt or .docx instead, or copy its text and paste that.";
const IMAGE: &str = "is an image, not a transcript. Use a text file, or paste the text.";
const DOCUMENT: &str = "is in a word processor's own format. Save it as .docx or as plain text.";
pub const ARCHIVE: &str = "is an archive. Unpack it and use the transcript files inside.";
const BINARY: &str = "is a binary file, not text. Save or export it as plain text (UTF-8) and try again.";
const WEB_PAGE: &str = "is an HTML or XML page. Export the transcript as text or JSON instead, or open the page in a \
    browser, copy its text and paste that.";
const CAPTIONS: &str = "holds captions in a markup that is not read, such as TTML. Export them as .srt or .vtt.";
const PYTHON: &str = "is printed Python data, not JSON. Save it with json.dump instead.";

/// How the text starts, in any letter case.
const OPENINGS: [(&str, &str); 13] = [
    ("<!doctype", WEB_PAGE),
    ("<html", WEB_PAGE),
    ("<head>", WEB_PAGE),
    ("<meta ", WEB_PAGE),
    ("from: <saved by", WEB_PAGE),
    ("mime-version:", WEB_PAGE),
    ("{\\rtf", DOCUMENT),
    ("\\documentclass", DOCUMENT),
    ("scenarist_scc", CAPTIONS),
    ("file type = \"ootextfile", CAPTIONS),
    ("<sami>", CAPTIONS),
    ("{'", PYTHON),
    ("[{'", PYTHON),
];
const CAPTION_ROOTS: [&str; 4] = ["tt", "tt:tt", "timedtext", "transcript"];
/// Lines of text may be set in these, and are read without them.
const TEXT_TAGS: [&str; 9] = ["p", "b", "i", "u", "v", "em", "strong", "font", "span"];

pub fn advice_for_bytes(bytes: &[u8]) -> Option<&'static str> {
    let has = |at: usize, magic: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(magic));
    let starts = |magics: &[&[u8]]| magics.iter().any(|magic| has(0, magic));
    // FF FE is the mark of UTF-16, though it would pass for an MPEG frame too.
    let is_mpeg_frame = matches!(bytes, [0xFF, 0xE0..=0xFD, ..]);
    let is_riff = has(0, b"RIFF") && (has(8, b"WAVE") || has(8, b"AVI "));
    let containers: [&[u8]; 8] =
        [b"ID3\x02", b"ID3\x03", b"ID3\x04", b"OggS", b"fLaC", b"\x1A\x45\xDF\xA3", b"\x30\x26\xB2\x75", b"caff\0"];
    if is_mpeg_frame || is_riff || has(4, b"ftyp") || has(8, b"AIFF") || starts(&containers) {
        Some(RECORDING)
    } else if has(0, b"%PDF-") {
        Some(PDF)
    } else if starts(&[b"\x89PNG", b"\xFF\xD8\xFF", b"GIF87a", b"GIF89a"]) || has(8, b"WEBPVP") {
        Some(IMAGE)
    } else if starts(&[b"\xD0\xCF\x11\xE0", b"{\\rtf"]) {
        Some(DOCUMENT)
    } else if starts(&[b"\x1F\x8B", b"7z\xBC\xAF", b"Rar!\x1A", b"\xFD7zXZ", b"PK\x05\x06"]) {
        Some(ARCHIVE)
    } else {
        (!bytes.is_empty() && bytes.iter().all(|&byte| byte == 0)).then_some(BINARY)
    }
}

pub fn advice_for_text(text: &str) -> Option<&'static str> {
    let sample = &text.as_bytes()[..text.len().min(64 * 1024)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F)).count();
    if controls * 50 > sample.len() {
        return Some(BINARY);
    }
    let (mut start, mut is_xml) = (text.trim_start(), false);
    while let Some((_, rest)) = start.strip_prefix("<!--").and_then(|comment| comment.split_once("-->")) {
        start = rest.trim_start();
    }
    if let Some((_, rest)) = start.strip_prefix("<?xml").and_then(|declaration| declaration.split_once('>')) {
        (start, is_xml) = (rest.trim_start(), true);
    }
    let opens = |opening: &str| start.get(..opening.len()).is_some_and(|own| own.eq_ignore_ascii_case(opening));
    let by_root = || root(start).map(|name| if CAPTION_ROOTS.contains(&name) { CAPTIONS } else { WEB_PAGE });
    let by_opening = OPENINGS.iter().find(|(opening, _)| opens(opening)).map(|&(_, advice)| advice);
    // MicroDVD counts frames: `{1}{50}Hello`.
    let is_framed = start.strip_prefix('{').is_some_and(|it| it.trim_start_matches(char::is_numeric).starts_with("}{"));
    by_opening.or(is_framed.then_some(CAPTIONS)).or_else(by_root).or(is_xml.then_some(WEB_PAGE))
}

/// The first tag's name, if the text is a tree of tags. `<Mara> Hello` is none, nor is plain text inside one tag.
fn root(text: &str) -> Option<&str> {
    let (tag, rest) = text.strip_prefix('<')?.split_once('>')?;
    let name = tag.split([' ', '\n', '\r', '\t', '.']).next().filter(|name| !TEXT_TAGS.contains(name))?;
    let lines = || rest.lines().map(str::trim).filter(|line| !line.is_empty()).take(200);
    let tagged = lines().filter(|line| line.ends_with('>') || line.starts_with('<')).count();
    let is_tree = rest.contains("</") && (tag.contains('=') || rest.contains(&format!("</{name}>")));
    (is_tree && (tagged * 2 > lines().count() || ["style", "script"].contains(&name))).then_some(name)
}
