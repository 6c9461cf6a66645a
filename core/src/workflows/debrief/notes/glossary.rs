//! Adds the review's corrections to `glossary.md`.

use super::Writer;
use crate::campaign::{GLOSSARY_NOTE, Glossary};
use crate::language::Phrase;
use crate::plan::Draft;
use crate::plan::blocks::Heading;

pub fn write(writer: &Writer, corrections: &Glossary, draft: &mut Draft) {
    let language = writer.language;
    let entries = corrections.lines_beyond(&writer.campaign.glossary);
    if entries.iter().all(|(_, lines)| lines.is_empty()) {
        return;
    }
    let path = writer.campaign.path(writer.vault, GLOSSARY_NOTE);
    let text = draft.text(&path).map_or_else(|| format!("# {}\n", language.say(Phrase::Glossary)), str::to_owned);
    let text = entries
        .iter()
        .fold(text, |text, (phrase, lines)| Heading::new(*phrase, language).append(&text, &lines.join("\n")));
    draft.write(&path, text, language.say(Phrase::Corrections));
}
