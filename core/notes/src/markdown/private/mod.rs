//! The one definition of private text, which reaches no model and nothing made for players.

mod titles;

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};
use serde::Deserialize;
use tsify::Tsify;

pub use self::titles::is_secrets_title;
use self::titles::{after_secrets_label, secret_asides, secret_properties, starts_with_words};
use super::frontmatter;
use super::lines::{line_start, lines, lines_in};
use super::outline::{sections_at, title_key};
use super::syntax::{Body, covers, merged, tags_in};

/// A note with `private: true` is private as a whole.
pub const PROPERTY: &str = "private";
/// Each level of a quote reads its first line again, so a line of nothing but `>` needs a bound.
const DEEPEST_CALLOUT: usize = 32;

/// What the user adds to DM Secrets sections and `%%` comments, which are always private. Case does not matter.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(default)]
pub struct Privacy {
    /// Sections whose title starts with one of these, with their subsections.
    pub headings: Vec<String>,
    /// Callout types.
    pub callouts: Vec<String>,
    /// A tag hides the paragraph, item, row or section that it is in. In the properties or on a line of nothing but
    /// tags it hides the whole note. Nested tags count.
    pub tags: Vec<String>,
    pub folders: Vec<String>,
    /// Where the engine's vault lies in the one that these settings are of, when it is only a folder of that.
    pub within: String,
}

impl Privacy {
    /// The note without its private text. Every line end stays, so that line numbers hold.
    pub fn public_text(&self, path: &str, text: &str) -> String {
        without(text, self.private_ranges(path, text))
    }

    /// As [`Self::public_text`], for a note that is read although it may be private as a whole.
    pub fn without_parts(&self, text: &str) -> String {
        without(text, self.private_parts(text))
    }

    /// From 1.
    pub fn first_private_line(&self, text: &str) -> Option<usize> {
        let start = self.private_parts(text).first()?.start;
        Some(lines(text).take_while(|line| line.start <= start).count())
    }

    /// In order, and apart from each other.
    pub fn private_ranges(&self, path: &str, text: &str) -> Vec<Range<usize>> {
        let (parts, is_tagged) = self.read(text);
        let is_whole = is_tagged || self.hides_path(path) || self.hides_properties(text);
        if is_whole { std::iter::once(0..text.len()).collect() } else { parts }
    }

    /// As [`Self::private_ranges`], for a note that is read although it may be private as a whole.
    pub fn private_parts(&self, text: &str) -> Vec<Range<usize>> {
        self.read(text).0
    }

    /// Whether it is private as a whole, and so its name is too.
    pub fn hides_note(&self, path: &str, text: &str) -> bool {
        let may_be_tagged = || self.tags().any(|tag| text.to_lowercase().contains(&format!("#{tag}")));
        self.hides_path(path) || self.hides_properties(text) || (may_be_tagged() && self.read(text).1)
    }

    /// The private parts, and whether a line of tags hides all the rest.
    fn read(&self, text: &str) -> (Vec<Range<usize>>, bool) {
        let body = Body::of(text);
        let mut secrets = Secrets::new(self, text);
        body.events().for_each(|(event, range)| secrets.see(&event, &range));
        let (comments, is_tagged) = (body.comments(), secrets.is_tagged);
        (
            merged(
                [secrets.ranges(&comments), comments, comments_in_properties(text), secret_properties(text)].concat(),
            ),
            is_tagged,
        )
    }

    fn tags(&self) -> impl Iterator<Item = String> {
        let words = self.tags.iter().flat_map(|entry| entry.split([',', ';', ' ', '\t', '#']));
        words.filter(|tag| !tag.is_empty()).map(str::to_lowercase)
    }

    /// A folder is given from the vault's root or from any folder in it.
    pub fn hides_path(&self, path: &str) -> bool {
        let slashed =
            |path: &str| format!("/{}", super::link::comparable(&path.trim().replace('\\', "/")).trim_matches('/'));
        let folders = entries(&self.folders).map(slashed).filter(|folder| folder != "/");
        folders
            .into_iter()
            .any(|folder| slashed(&crate::vault::join(&self.within, path)).contains(&format!("{folder}/")))
    }

    fn hides_properties(&self, text: &str) -> bool {
        if self.tags.is_empty() && !text.contains(PROPERTY) {
            return false;
        }
        match frontmatter::parse(text) {
            Ok(properties) => {
                properties.flag(PROPERTY) == Some(true) || properties.tags().iter().any(|tag| self.hides_tag(tag))
            }
            // A slip in the YAML must not publish a note, so any word of it may be the tag.
            Err(_) => {
                let yaml = Some(&text[..frontmatter::body_start(text)]).filter(|yaml| yaml.contains("---"));
                let yaml = yaml.unwrap_or(text);
                let mut words = yaml.split(|c: char| c.is_whitespace() || ",[]\"'#".contains(c));
                yaml.contains(&format!("\n{PROPERTY}: true")) || words.any(|word| self.hides_tag(word))
            }
        }
    }

    fn hides_tag(&self, tag: &str) -> bool {
        let tag = format!("{}/", tag.to_lowercase());
        self.tags().any(|private| tag.starts_with(&format!("{}/", private.trim_end_matches('/'))))
    }

    fn hides_title(&self, title: &str) -> bool {
        is_secrets_title(title)
            || entries(&self.headings).any(|heading| starts_with_words(&title_key(title), &title_key(heading)))
    }

    fn hides_callout(&self, quote: &str) -> bool {
        let line = lines(quote).next().map_or("", |line| line.text);
        let callout =
            line.trim_start_matches(['>', ' ', '\t']).strip_prefix("[!").and_then(|rest| rest.split_once(']'));
        let Some((kind, title)) = callout else { return false };
        let kind = title_key(kind.split('|').next().unwrap_or(kind));
        self.hides_title(title)
            || is_secrets_title(&kind)
            || entries(&self.callouts).any(|private| title_key(private) == kind)
    }
}

fn without(text: &str, ranges: Vec<Range<usize>>) -> String {
    let (mut public, mut from) = (String::with_capacity(text.len()), 0);
    for range in ranges {
        public.push_str(&text[from..range.start]);
        public.extend(text[range.clone()].chars().filter(|c| matches!(c, '\n' | '\r')));
        from = range.end;
    }
    public + &text[from..]
}

/// People list several on a line, with commas. A name may hold a comma too, so the whole line counts as well.
fn entries(list: &[String]) -> impl Iterator<Item = &str> {
    list.iter().flat_map(|entry| entry.split([',', ';']).chain([entry.as_str()]))
}

/// A comment that is never closed runs to the end of the properties.
fn comments_in_properties(text: &str) -> Vec<Range<usize>> {
    let properties = &text[..frontmatter::body_start(text)];
    let end = properties.rfind("---").unwrap_or_default();
    let mut marks = properties.match_indices("%%").map(|(at, _)| at);
    std::iter::from_fn(|| Some(marks.next()?..marks.next().map_or(end, |close| close + 2))).collect()
}

/// A property's value, or a name, without its comments.
pub fn uncommented(value: &str) -> String {
    let outside: Vec<_> = value.split("%%").step_by(2).map(str::trim).filter(|part| !part.is_empty()).collect();
    outside.join(" ")
}

/// Finds the private blocks in a note's events, so that a caller that parses the note anyway parses it once.
pub(super) struct Secrets<'a> {
    privacy: &'a Privacy,
    text: &'a str,
    open: Vec<(TagEnd, Range<usize>)>,
    headings: Vec<(usize, Range<usize>)>,
    /// Where a paragraph opens with a private title in bold, which stands for a heading.
    labels: Vec<usize>,
    tagged_headings: Vec<usize>,
    blocks: Vec<Range<usize>>,
    is_tagged: bool,
}

impl<'a> Secrets<'a> {
    pub fn new(privacy: &'a Privacy, text: &'a str) -> Self {
        let (open, headings, labels, tagged_headings, blocks) = Default::default();
        Self { privacy, text, open, headings, labels, tagged_headings, blocks, is_tagged: false }
    }

    pub fn see(&mut self, event: &Event, range: &Range<usize>) {
        match event {
            Event::Start(tag) => {
                self.see_start(tag, range);
                self.open.push((tag.to_end(), range.clone()));
            }
            Event::End(_) => drop(self.open.pop()),
            Event::Text(words) if !self.privacy.tags.is_empty() && words.contains('#') => self.see_tags(range),
            _ => {}
        }
    }

    fn see_start(&mut self, tag: &Tag, range: &Range<usize>) {
        let source = &self.text[range.clone()];
        match (tag, self.open.as_slice()) {
            (Tag::Heading { level, .. }, []) => self.headings.push((*level as usize, range.clone())),
            (Tag::Heading { .. }, [.., (_, container)]) if self.privacy.hides_title(source) => {
                self.blocks.push(range.start..container.end);
            }
            (Tag::BlockQuote(_), open) if open.len() < DEEPEST_CALLOUT && self.privacy.hides_callout(source) => {
                self.blocks.push(range.clone());
            }
            (Tag::Item, _) if lines(source).next().and_then(|line| after_secrets_label(line.text)).is_some() => {
                self.blocks.push(range.clone());
            }
            // A whole transcript may be one paragraph, so a label with words after it hides only its line.
            (Tag::Paragraph, []) => {
                for line in lines_in(self.text, range.clone()) {
                    match after_secrets_label(line.text).map(|rest| rest.contains(char::is_alphanumeric)) {
                        Some(true) => self.blocks.push(line.start..line.end()),
                        Some(false) => self.labels.push(line.start),
                        None => {}
                    }
                }
            }
            (Tag::Strong, [(TagEnd::Paragraph, paragraph)]) if paragraph.start == range.start => {
                self.labels.extend(self.privacy.hides_title(source).then_some(range.start));
            }
            (Tag::Strong, [.., (TagEnd::Item, item)] | [.., (TagEnd::Item, item), (TagEnd::Paragraph, _)])
                if range.start <= item.start + "10. ".len() && self.privacy.hides_title(source) =>
            {
                self.blocks.push(item.clone());
            }
            _ => {}
        }
    }

    fn see_tags(&mut self, range: &Range<usize>) {
        let is_done = self.blocks.last().is_some_and(|block| block.start <= range.start && range.end <= block.end);
        if is_done || !tags_in(self.text, range.clone()).any(|tag| self.privacy.hides_tag(tag)) {
            return;
        }
        let innermost = |is_kind: fn(&TagEnd) -> bool| self.open.iter().rev().find(|(end, _)| is_kind(end));
        let holder =
            innermost(|end| matches!(end, TagEnd::Item | TagEnd::TableRow | TagEnd::TableHead | TagEnd::CodeBlock))
                .or_else(|| innermost(|end| matches!(end, TagEnd::BlockQuote(_))))
                .or(self.open.first());
        match holder {
            None | Some((TagEnd::CodeBlock, _)) => {}
            Some((TagEnd::Heading(_), heading)) => self.tagged_headings.push(line_start(self.text, heading.start)),
            Some((TagEnd::Paragraph, paragraph)) if self.has_line_of_tags(paragraph) => self.is_tagged = true,
            Some((_, block)) => self.blocks.push(block.clone()),
        }
    }

    fn has_line_of_tags(&self, paragraph: &Range<usize>) -> bool {
        lines_in(self.text, paragraph.clone()).any(|line| {
            let mut words = line.text.split([' ', ',']).filter(|word| !word.is_empty());
            words.all(|word| word.starts_with('#') || title_key(word) == "tags")
                && tags_in(self.text, line.start..line.end()).any(|tag| self.privacy.hides_tag(tag))
        })
    }

    pub fn ranges(mut self, comments: &[Range<usize>]) -> Vec<Range<usize>> {
        let headings = self.headings.into_iter().filter(|(_, range)| !covers(comments, range.start));
        let sections = sections_at(self.text, headings);
        for section in &sections {
            if self.privacy.hides_title(&section.title)
                || self.tagged_headings.binary_search(&section.heading.start).is_ok()
            {
                self.blocks.push(section.range());
            }
        }
        for start in self.labels {
            let next = sections.get(sections.partition_point(|section| section.heading.start < start));
            self.blocks.push(start..next.map_or(self.text.len(), |section| section.heading.start));
        }
        self.blocks.extend(secret_asides(self.text));
        self.blocks
    }
}
