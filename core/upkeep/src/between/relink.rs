//! Keeps every link in the vault leading where it led, when a note moves or is merged into another.

use std::ops::Range;

use debrief_campaign::plan::Draft;
use debrief_notes::markdown::frontmatter;
use debrief_notes::markdown::lines::line_start;
use debrief_notes::markdown::link::{Link, Linker, links_in};
use debrief_notes::markdown::splice;
use debrief_notes::vault::{Note, Vault, basename};

use super::canvas::{self, Card};
use super::generated::resealed;
use super::names::key;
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

    /// The link at `link` leading to `to`, with its heading and label. With `keep_words`, it reads as before.
    pub fn redirected_in(
        &self,
        text: &str,
        link: &Range<usize>,
        to: &str,
        from: &str,
        keep_words: bool,
    ) -> Option<String> {
        let (before, written) = (text.get(..link.start)?, text.get(link.clone())?);
        let in_table = before[line_start(text, link.start)..].trim_start_matches(['>', ' ']).starts_with('|');
        let new = self.redirected(written, to, from, keep_words && !before.ends_with('!'), in_table)?;
        let is_quoted_property = before.ends_with('\'') && link.start < frontmatter::body_start(text);
        Some(if is_quoted_property { new.replace("''", "'").replace('\'', "''") } else { new })
    }

    fn redirected(&self, written: &str, to: &str, from: &str, keep_words: bool, in_table: bool) -> Option<String> {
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
    wiki: &'a Wiki,
    /// The keys of the names that the note is known by. A dead link in the campaign that gives one means the note.
    names: Vec<String>,
    /// For the vault as it is, and as it will be.
    before: LinkWriter,
    writer: LinkWriter,
}

impl<'a> Move<'a> {
    pub fn new(wiki: &'a Wiki, vault: &Vault, from: &'a str, to: &'a str, names: &[&str]) -> Self {
        let paths: Vec<_> = vault.paths().filter(|path| ![from, to].contains(path)).chain([to]).collect();
        let is_own = |name: &String| {
            let mut others = wiki.campaign.entities.iter().filter(|other| ![from, to].contains(&&*other.path));
            !name.is_empty() && others.all(|other| other.names().all(|theirs| key(theirs) != *name))
        };
        let names = names.iter().map(|name| key(name)).filter(is_own).collect();
        let before = LinkWriter::new(vault.paths().collect::<Vec<_>>().into_iter());
        Self { from, to, wiki, names, before, writer: LinkWriter::new(paths.into_iter()) }
    }

    /// With each dead link that names the note leading to it, and reading as before.
    pub fn revived(&self, text: &str, path: &str) -> String {
        let is_meant = |link: &Link| {
            self.wiki.linker.resolver().resolve(&link.target, path).is_none()
                && self.names.contains(&key(basename(&link.target)))
        };
        let edit = |link: Link| {
            Some((link.range.clone(), self.before.redirected_in(text, &link.range, self.from, path, true)?))
        };
        let links = if self.wiki.owns(path) { all_links(text) } else { Vec::new() };
        splice::replace_all(text, links.into_iter().filter(is_meant).filter_map(edit))
    }

    /// Has the cards of every canvas follow the note. `reworded` gives a card's Markdown with its links in place.
    pub fn update_canvases(&self, vault: &Vault, draft: &mut Draft, reworded: impl Fn(&str, &str) -> String) {
        for canvas in vault.canvases_under("") {
            let text = canvas::edited(&canvas.text, |card, _| match card {
                Card::File(path) => (path == self.from).then(|| self.to.to_owned()),
                Card::Markdown(text) => Some(reworded(text, &canvas.path)),
            });
            draft.write(&canvas.path, text, "cards updated");
        }
    }

    /// `text` is of the note that is at `path` before the move. `keeps_words` is asked about a link's offset.
    pub fn relinked(&self, text: &str, path: &str, keeps_words: impl Fn(usize) -> bool) -> String {
        let moved = |path| if path == self.from { self.to } else { path };
        let edit = |link: Link| {
            let to = moved(self.wiki.linker.resolver().resolve(&link.target, path)?);
            if self.writer.wikilinks.resolver().resolve(&link.target, moved(path)) == Some(to) {
                return None;
            }
            let new = self.writer.redirected_in(text, &link.range, to, moved(path), keeps_words(link.range.start))?;
            Some((link.range, new))
        };
        splice::replace_all(text, all_links(text).into_iter().filter_map(edit))
    }

    /// A quick test that spares parsing most of a large vault. A link may be in any case, and percent-encoded.
    pub fn may_concern(&self, note: &Note) -> bool {
        let text = note.text.to_ascii_lowercase();
        [basename(self.from), basename(self.to)].into_iter().chain(self.names.iter().map(String::as_str)).any(|name| {
            let runs = name.split(|c: char| !c.is_ascii_alphanumeric());
            text.contains(&runs.max_by_key(|run| run.len()).unwrap_or_default().to_ascii_lowercase())
        })
    }
}

/// Plans a note's new text, which differs within lines only. A transcript is never changed.
pub fn write_edited(wiki: &Wiki, note: &Note, text: String, summary: &str, draft: &mut Draft) {
    if text == note.text {
        return;
    }
    match !note.is_canvas() && wiki.is_transcript(note) {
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
