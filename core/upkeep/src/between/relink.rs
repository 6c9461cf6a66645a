//! Keeps every link in the vault leading where it led, when a note moves or is merged into another.

use std::ops::Range;

use debrief_campaign::plan::Draft;
use debrief_notes::markdown::frontmatter;
use debrief_notes::markdown::link::{Link, Linker, Resolver, links_in};
use debrief_notes::markdown::splice;
use debrief_notes::vault::{Note, Vault, basename};

use super::generated::resealed;
use super::wiki::Wiki;

/// Writes links to the notes that a vault has, or is going to have, in the style of the link that they replace.
pub struct LinkWriter {
    wikilinks: Linker,
    markdown_links: Linker,
}

impl LinkWriter {
    pub fn new<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> Self {
        Self {
            wikilinks: Linker::new(Vec::new(), paths.clone(), false),
            markdown_links: Linker::new(Vec::new(), paths, true),
        }
    }

    /// `written` leading to `to`, with its heading and label. With `keep_words`, one without a label reads as before.
    pub fn redirected(&self, written: &str, to: &str, from: &str, keep_words: bool, in_table: bool) -> Option<String> {
        let Some(inner) = written.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]")) else {
            let (label, rest) = written.rsplit_once("](")?;
            let end =
                if rest.starts_with('<') { rest.find(['#', '>']) } else { rest.find(['#', ' ']).or(rest.rfind(')')) }?;
            let link = self.markdown_links.link_to(to, "x", from);
            let address = link.strip_prefix("[x](")?.strip_suffix(')')?;
            return Some(format!("{label}]({}{address}{}", if rest.starts_with('<') { "<" } else { "" }, &rest[end..]));
        };
        let (old, rest) = inner.split_at(inner.find(['#', '|', '\\']).unwrap_or(inner.len()));
        let link = self.wikilinks.link_to(to, "x", from);
        let target = link.strip_prefix("[[")?.split(['|', ']']).next()?;
        let bar = if in_table { "\\|" } else { "|" };
        let label =
            (keep_words && !rest.contains('|') && basename(old) != target).then(|| format!("{bar}{}", basename(old)));
        Some(format!("[[{target}{rest}{}]]", label.unwrap_or_default()))
    }
}

/// A note's change of path, or its merge into the note at `to`.
pub struct Move<'a> {
    from: &'a str,
    to: &'a str,
    before: &'a Resolver,
    writer: LinkWriter,
}

impl<'a> Move<'a> {
    pub fn new(wiki: &'a Wiki, vault: &Vault, from: &'a str, to: &'a str) -> Self {
        let paths: Vec<_> = vault.paths().filter(|path| ![from, to].contains(path)).chain([to]).collect();
        Self { from, to, before: wiki.linker.resolver(), writer: LinkWriter::new(paths.into_iter()) }
    }

    /// `text` is of the note that is at `path` before the move. `keeps_words` is asked about a link's offset.
    pub fn relinked(&self, text: &str, path: &str, keeps_words: impl Fn(usize) -> bool) -> String {
        let moved = |path| if path == self.from { self.to } else { path };
        let edit = |link: Link| {
            let to = moved(self.before.resolve(&link.target, path)?);
            if self.writer.wikilinks.resolver().resolve(&link.target, moved(path)) == Some(to) {
                return None;
            }
            let keep_words = keeps_words(link.range.start) && !text[..link.range.start].ends_with('!');
            let written = text.get(link.range.clone())?;
            let new = self.writer.redirected(written, to, moved(path), keep_words, is_in_table(text, &link.range))?;
            Some((link.range, new))
        };
        splice::replace_all(text, all_links(text).into_iter().filter_map(edit))
    }

    /// A quick test that spares parsing most of a large vault. A link may be in any case, and percent-encoded.
    pub fn may_concern(&self, note: &Note) -> bool {
        let text = note.text.to_ascii_lowercase();
        [self.from, self.to].into_iter().any(|path| {
            let runs = basename(path).split(|c: char| !c.is_ascii_alphanumeric());
            text.contains(&runs.max_by_key(|run| run.len()).unwrap_or_default().to_ascii_lowercase())
        })
    }
}

/// Plans a note's new text, which differs within lines only. A transcript is never changed.
pub fn write_edited(wiki: &Wiki, note: &Note, text: String, summary: &str, draft: &mut Draft) {
    if text == note.text {
        return;
    }
    match wiki.is_transcript(note) {
        true => draft.warn(format!("{} is a transcript, so its link to the old note is left as it is.", note.path)),
        false => draft.write(&note.path, resealed(&note.text, text), summary),
    }
}

/// In order, with those in properties and comments.
pub fn all_links(text: &str) -> Vec<Link> {
    let properties = &text[..frontmatter::body_start(text)];
    let in_properties = properties.match_indices("[[").filter_map(|(start, _)| {
        let inner = properties[start + 2..].split(['\n', '[']).next()?.split_once("]]")?.0;
        Some(Link { range: start..start + inner.len() + 4, target: inner.split(['|', '#']).next()?.trim().to_owned() })
    });
    // Any two plain characters keep the offsets.
    in_properties.chain(links_in(&text.replace("%%", ".."))).collect()
}

pub fn is_in_table(text: &str, link: &Range<usize>) -> bool {
    text[debrief_notes::markdown::lines::line_start(text, link.start)..].trim_start_matches(['>', ' ']).starts_with('|')
}
