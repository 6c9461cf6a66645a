//! The note in which a transcript is saved. Sync carries only Markdown, where a transcript's words could be links, tags
//! or another plugin's code, so they stand in one code block. Reading the note gives back exactly what was saved.

use std::borrow::Cow;
use std::sync::LazyLock;

use debrief_text::pattern::pattern;
use regex::Regex;

/// Also keeps the block from starting as a Dataview query does.
const FIRST_LINE: &str = "Saved by Session Debrief. Format: ";

static OPENING: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"(?m)^(`{{3,}})text *\n+{}([a-z]+) *\n", regex::escape(FIRST_LINE))));
/// Templater runs its tags even in a code block, so each gains a backslash, as does what would then look like one.
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"<(\\*)%"));
static BROKEN_TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"<\\(\\*)%"));

/// `format` is the extension that `text` would have as a file of its own.
pub fn as_note(text: &str, format: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let text = TAG.replace_all(text, r"<\${1}%");
    format!("---\ntype: transcript\n---\n\n{fence}text\n{FIRST_LINE}{format}\n{text}\n{fence}\n")
}

/// The text and format that [`as_note`] was given; none for any other text. Its lines must end in line feeds.
pub(super) fn in_note(note: &str) -> Option<(Cow<'_, str>, &str)> {
    // Far quicker than the pattern, on a long text that has no fence.
    note.find('`')?;
    let opening = OPENING.captures(note)?;
    let (fence, format) = (opening.get(1)?.as_str(), opening.get(2)?.as_str());
    let rest = note.get(opening.get(0)?.end()..)?;
    let text = rest.split_once(&format!("\n{fence}")).map_or(rest, |(text, _)| text);
    Some((BROKEN_TAG.replace_all(text, "<${1}%"), format))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{SourceFile, Transcript};
    use debrief_notes::markdown::link::links_in;

    const LIVELY: &str = "Ada: = this.file ![[map]] <%+ tp.x %> <\\% and\n```\nJon: ````dataviewjs [[Oren]]\n";

    #[test]
    fn the_note_is_inert_and_gives_the_text_back() {
        for text in [LIVELY, "", "\n\n", "no line end", &as_note(LIVELY, "md")] {
            let note = as_note(text, "vtt");
            assert!(!note.contains("<%") && links_in(&note).is_empty(), "{note}");
            assert_eq!(in_note(&note), Some((text.into(), "vtt")));
        }
    }

    #[test]
    fn it_reads_as_its_original_also_once_the_user_has_saved_it() {
        let read = |name: &str, text: &str| {
            let read = Transcript::read(&[SourceFile { name: name.into(), path: None, bytes: text.into() }]).unwrap();
            (read.turns, read.hash, read.copies[0].extension)
        };
        let cues = "WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ada>I knock.\n\n00:05.000 --> 00:08.000\n<v GM>It opens.\n";
        let note = as_note(cues, "vtt");
        for saved in [note.replace('\n', "\r\n"), note.replace("type:", "tags: [a]\ntype:") + "\nMy own line.\n", note]
        {
            assert_eq!(read("copy.md", &saved), read("game.vtt", cues));
        }
    }
}
