//! Adds a review's corrections to `glossary.md`.

use debrief_notes::vault::Vault;
use debrief_text::language::{Language, Phrase};

use super::Draft;
use super::blocks::Heading;
use crate::{Campaign, GLOSSARY_NOTE, Glossary};

/// Plans what the campaign's glossary lacks of `news`.
pub fn remember(
    news: &Glossary,
    summary: Phrase,
    campaign: &Campaign,
    language: Language,
    vault: &Vault,
    draft: &mut Draft,
) {
    let entries = news.lines_beyond(&campaign.glossary);
    if entries.iter().all(|(_, lines)| lines.is_empty()) {
        return;
    }
    let path = campaign.path(vault, GLOSSARY_NOTE);
    let text = draft.text(&path).map_or_else(|| format!("# {}\n", language.say(Phrase::Glossary)), str::to_owned);
    let text = entries
        .iter()
        .fold(text, |text, (phrase, lines)| Heading::new(*phrase, language).append(&text, &lines.join("\n")));
    draft.write(&path, text, language.say(summary));
}
