//! Links between notes: finding them, resolving them as Obsidian does, and adding them.

mod generic;
mod marks;
mod names;
mod prose;
mod resolver;

use std::cell::OnceCell;
use std::ops::Range;

use super::outline::title_key;
use super::syntax::Body;
use super::{address, citation, escape, splice};
use crate::vault::{basename, folder_of};
use debrief_text::Order;
use generic::ends_name_of_thing;
use names::Names;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use prose::Prose;

pub use generic::is_generic;
pub use resolver::Resolver;
pub(super) use resolver::comparable;

/// A note that its names link to, or one section of a note, by its [`address`].
#[derive(Debug, Clone, Default)]
pub struct Target {
    pub path: String,
    pub names: Vec<String>,
}

/// A wikilink, an embed or a Markdown link to something in the vault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link {
    pub range: Range<usize>,
    /// Decoded, and without its heading, block or label.
    pub target: String,
}

/// A mention that can become a link.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mention<'a> {
    pub range: Range<usize>,
    /// The note that it names.
    pub path: &'a str,
    /// What takes its place.
    pub link: String,
}

/// The links in a note's body, in order, but for those in code and comments.
pub fn links_in(text: &str) -> Vec<Link> {
    Prose::read(text).links
}

/// The parts of a note that another plugin writes anew, between comments of its own.
pub fn generated_in(text: &str) -> Vec<Range<usize>> {
    marks::generated_blocks(text, std::slice::from_ref(&(0..text.len())), &Body::of(text).comments())
}

pub struct Linker {
    /// By path, each with what a wikilink calls it once that has been worked out.
    notes: Vec<(String, OnceCell<Option<String>>)>,
    names: Names,
    resolver: Resolver,
    markdown_links: bool,
}

impl Linker {
    /// `all_paths` are the vault's files, which decide when a link needs its folder.
    pub fn new(
        mut targets: Vec<Target>,
        all_paths: impl IntoIterator<Item = impl AsRef<str>>,
        markdown_links: bool,
    ) -> Self {
        let mut resolver = Resolver::new(all_paths);
        targets.iter().for_each(|target| resolver.add(address::split(&target.path).0));
        targets.order_by(|one, other| one.path.cmp(&other.path));
        targets.dedup_by(|next, kept| {
            let is_same = next.path == kept.path;
            if is_same {
                kept.names.append(&mut next.names);
            }
            is_same
        });
        let names = Names::new(&targets);
        let notes = targets.into_iter().map(|target| (target.path, OnceCell::new())).collect();
        Self { notes, names, resolver, markdown_links }
    }

    pub fn resolver(&self) -> &Resolver {
        &self.resolver
    }

    /// Links the first mention of each target in each paragraph that has no link to it yet.
    pub fn link(&self, text: &str, own_path: &str) -> String {
        splice::replace_all(
            text,
            self.mentions(text, own_path).into_iter().map(|mention| (mention.range, mention.link)),
        )
    }

    /// What `link` would change, in order.
    pub fn mentions(&self, text: &str, own_path: &str) -> Vec<Mention<'_>> {
        let prose = Prose::read(text);
        let mut mentions = Vec::new();
        // The last paragraph that links to each note.
        let mut linked_in = vec![None; self.notes.len()];
        let mut links = prose.links.iter().peekable();
        for (number, paragraph) in prose.paragraphs.iter().enumerate() {
            while let Some(link) = links.next_if(|link| link.range.start < paragraph.range.end) {
                let path =
                    self.resolver.resolve(&link.target, own_path).filter(|_| link.range.start >= paragraph.range.start);
                if let Some(note) = path.and_then(|path| self.target_of(path, &text[link.range.clone()])) {
                    linked_in[note] = Some(number);
                }
            }
            if !paragraph.in_table && is_nearly_a_table(text.get(paragraph.range.clone()).unwrap_or_default()) {
                continue;
            }
            for (range, note) in prose.open_parts(paragraph).flat_map(|part| self.names.find(text, part)) {
                let (path, target) = &self.notes[note];
                let fits = can_hold_link(text, &range) && !(paragraph.in_table && follows_open_link(text, range.start));
                let is_meant = path != own_path && !ends_name_of_thing(&text[..range.start]);
                if is_meant && fits && linked_in[note].replace(number) != Some(number) {
                    let label = &text[range.clone()];
                    let link = match target.get_or_init(|| self.wikilink_target(path)) {
                        Some(target) => wikilink(target, label, paragraph.in_table),
                        None => self.markdown_link(path, label, own_path),
                    };
                    mentions.push(Mention { range, path, link });
                }
            }
        }
        mentions
    }

    /// Which of the targets a link to the file at `path` leads to. `link` is its source.
    fn target_of(&self, path: &str, link: &str) -> Option<usize> {
        let first = self.notes.partition_point(|(known, _)| known.as_str() < path);
        let mut own = self.notes.iter().zip(0..).skip(first).take_while(|((known, _), _)| known.starts_with(path));
        let heading = || {
            let heading = link.rsplit("](").next()?.split('|').next()?.split_once('#')?.1;
            Some(title_key(&percent_decode_str(heading).decode_utf8_lossy()))
        };
        let found = own.find(|((known, _), _)| match address::split(known) {
            (file, Some(own)) => file == path && Some(title_key(own)) == heading(),
            (file, None) => file == path,
        });
        found.map(|(_, at)| at)
    }

    /// A link to any file. The label is plain, untrusted text.
    pub fn link_to(&self, path: &str, label: &str, from_path: &str) -> String {
        self.labelled_link(path, label, from_path, false)
    }

    /// The same, for a table cell.
    pub fn cell_link_to(&self, path: &str, label: &str, from_path: &str) -> String {
        self.labelled_link(path, label, from_path, true)
    }

    /// A citation's mark, which leads to the block `id` of the note at `path`.
    pub fn mark(&self, path: &str, id: &str, from_path: &str, in_table: bool) -> String {
        match self.wikilink_target(path) {
            Some(target) => wikilink(&format!("{target}#^{id}"), citation::LABEL, in_table),
            None => {
                let link = self.markdown_link(path, citation::LABEL, from_path);
                format!("{}#^{id})", link.trim_end_matches(')'))
            }
        }
    }

    fn labelled_link(&self, path: &str, label: &str, from_path: &str, in_table: bool) -> String {
        let label = if escape::one_line(label).is_empty() { basename(path) } else { label };
        let label = label.replace('[', "(").replace(']', ")").replace('|', "/");
        let Some(target) = self.wikilink_target(path) else {
            return self.markdown_link(path, &escape::inline(&label), from_path);
        };
        // A wikilink's label knows no escapes, so it loses the marks that could act.
        let label = escape::one_line(&label.replace(['`', '#', '<', '>', '%', '$', '\\', '*'], " "));
        wikilink(&target, &label.split(':').filter(|part| !part.is_empty()).collect::<Vec<_>>().join(":"), in_table)
    }

    /// None when the vault prefers Markdown links, or a wikilink cannot hold the path.
    fn wikilink_target(&self, path: &str) -> Option<String> {
        let (path, heading) = address::split(path);
        let target =
            if self.resolver.has_unique_name(path) { basename(path) } else { path.strip_suffix(".md").unwrap_or(path) };
        let is_broken = target.contains(['[', ']', '|', '#', '^', '`', '<']) || target.contains("%%");
        let whole = || heading.map_or_else(|| target.to_owned(), |heading| format!("{target}#{heading}"));
        (!self.markdown_links && !is_broken).then(whole)
    }

    fn markdown_link(&self, path: &str, label: &str, from_path: &str) -> String {
        let (path, heading) = address::split(path);
        let heading = heading.map(|heading| format!("#{}", url_encoded(heading))).unwrap_or_default();
        let relative = relative_path(path, folder_of(from_path));
        // Without the dot, a file of that path from the vault's root would win.
        let dot =
            if self.resolver.resolve(&relative, from_path).is_some_and(|found| found != path) { "./" } else { "" };
        format!("[{label}]({dot}{}{heading})", url_encoded(&relative))
    }
}

fn wikilink(target: &str, label: &str, in_table: bool) -> String {
    match (target == label, in_table) {
        (true, _) => ["[[", target, "]]"].concat(),
        (false, true) => ["[[", target, "\\|", label, "]]"].concat(),
        (false, false) => ["[[", target, "|", label, "]]"].concat(),
    }
}

/// It has a table's rule under a line with too few cells, to which a link's `|` would add one.
fn is_nearly_a_table(paragraph: &str) -> bool {
    let is_rule =
        |line: &str| line.bytes().all(|byte| b"-|: \t>".contains(&byte)) && line.contains('|') && line.contains('-');
    paragraph.split(['\n', '\r']).skip(1).any(is_rule)
}

/// A `[[` that an earlier cell of the row left open would swallow a new link.
fn follows_open_link(text: &str, at: usize) -> bool {
    const LONGEST_ROW: usize = 2000;
    let pairs = text.as_bytes().get(..at).unwrap_or_default().windows(2).rev().take(LONGEST_ROW);
    pairs.take_while(|pair| !pair.contains(&b'\n')).find(|pair| matches!(pair, [b'[', b'['] | [b']', b']']))
        == Some(b"[[")
}

/// Brackets there would make an embed, a footnote, an escape or another kind of link.
fn can_hold_link(text: &str, name: &Range<usize>) -> bool {
    !text[..name.start].ends_with(['!', '^', '\\', '[']) && !text[name.end..].starts_with('(')
}

fn relative_path(path: &str, from_folder: &str) -> String {
    let from: Vec<&str> = from_folder.split('/').filter(|part| !part.is_empty()).collect();
    let shared = folder_of(path).split('/').zip(&from).take_while(|(part, from)| part == *from).count();
    "../".repeat(from.len() - shared) + path.splitn(shared + 1, '/').last().unwrap_or(path)
}

/// Letters of any script stay readable, as in the links that Obsidian writes.
fn url_encoded(path: &str) -> String {
    const UNSAFE: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'$')
        .add(b'%')
        .add(b'(')
        .add(b')')
        .add(b':')
        .add(b'<')
        .add(b'>')
        .add(b'[')
        .add(b'\\')
        .add(b']')
        .add(b'^')
        .add(b'`')
        .add(b'|');
    let encoded =
        |c: char| if c.is_ascii() { utf8_percent_encode(&c.to_string(), UNSAFE).to_string() } else { c.into() };
    path.chars().map(encoded).collect()
}
