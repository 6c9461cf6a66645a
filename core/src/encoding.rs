//! Bytes to text, in the encodings that people's editors save.

use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};

use crate::problem::{Problem, Result};

/// How much of a file is looked at to tell its encoding, and text from other data.
const SAMPLE: usize = 64 * 1024;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decoded {
    /// Without a byte order mark; line ends are as saved.
    pub text: String,
    /// The WHATWG name: `UTF-8`, `UTF-16LE`, `windows-1252`.
    pub encoding: &'static str,
}

/// Fails only for data that is not text. `name` is for the message.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Decoded> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    // A crash can pad a file with zeros, and DOS tools end one with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    if is_binary(text) || (text.is_empty() && bytes.contains(&0)) {
        return Err(Problem::bad_input(format!(
            "{name} is a binary file, not text. Save or export it as plain text (UTF-8) and try again."
        )));
    }
    Ok(Decoded { text: text.to_owned(), encoding: encoding.name() })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let zeros = |first: usize| sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    // Spaces and line ends alone give any script's UTF-16 many zero bytes, all on one side.
    let lopsided = |many: usize, few: usize| many * 20 > sample.len() && few * 8 < many;
    let (even, odd) = (zeros(0), zeros(1));
    if lopsided(odd, even) {
        UTF_16LE
    } else if lopsided(even, odd) {
        UTF_16BE
    } else if is_mostly_utf8(bytes) {
        UTF_8
    } else {
        code_page(bytes)
    }
}

/// A few damaged characters, as at the end of a cut-off file, must not garble all the others.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    if std::str::from_utf8(bytes).is_ok() {
        return true;
    }
    let (mut whole, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        whole += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    whole >= broken
}

/// Windows-1252, unless words hold bytes that are letters only in Polish Windows or on an old Mac.
fn code_page(bytes: &[u8]) -> &'static Encoding {
    let inside_words = |wanted: fn(u8) -> bool| {
        let inside = |at: &&[u8]| at[0].is_ascii_alphabetic() && wanted(at[1]) && at[2].is_ascii_lowercase();
        bytes.windows(3).filter(inside).count()
    };
    let western = inside_words(|byte| byte >= 0xDF || matches!(byte, 0x85 | 0x92 | 0x96 | 0x97 | 0x9C));
    let polish = inside_words(|byte| matches!(byte, 0xB3 | 0xB9 | 0xBF | 0x9F));
    let mac = inside_words(|byte| matches!(byte, 0x87..=0x90 | 0x9A | 0x9F | 0xA7 | 0xD5));
    if mac > western && mac >= polish {
        MACINTOSH
    } else if polish * 8 > western {
        WINDOWS_1250
    } else {
        WINDOWS_1252
    }
}

fn is_binary(text: &str) -> bool {
    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F)).count();
    controls * 50 > sample.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Dana: Señor Müller’s café\r\n";

    fn text_of(bytes: &[u8]) -> String {
        decode("game.txt", bytes).unwrap().text
    }

    #[test]
    fn reads_unicode_with_and_without_a_mark() {
        for text in [TEXT.to_owned(), format!("\u{feff}{TEXT}")] {
            assert_eq!(text_of(text.as_bytes()), TEXT);
            assert_eq!(text_of(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), TEXT);
            assert_eq!(text_of(&text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), TEXT);
        }
    }

    #[test]
    fn tells_code_pages_apart() {
        for (encoding, text) in [(WINDOWS_1252, TEXT), (MACINTOSH, TEXT), (WINDOWS_1250, "Weszła do środka, mogąc iść")]
        {
            assert_eq!(text_of(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn a_cut_character_leaves_the_rest_intact() {
        assert_eq!(text_of(&"café olé".as_bytes()[..9]), "café ol\u{fffd}");
    }

    #[test]
    fn refuses_binary_data_by_name() {
        let bytes: Vec<u8> = (0..=255).collect();
        assert!(decode("map.bin", &bytes).unwrap_err().message.starts_with("map.bin is a binary file"));
    }
}
