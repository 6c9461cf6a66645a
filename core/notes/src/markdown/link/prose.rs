//! Where a note has prose that may hold a new link, and the links that it has.

use std::ops::Range;

use debrief_text::Order;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::Link;
use super::marks::{self, Marks};
use crate::markdown::frontmatter::body_start;
use crate::markdown::private::{Privacy, Secrets};
use crate::markdown::syntax::{Body, covers, merged};

/// Elements whose content is a link or code.
const OPAQUE_ELEMENTS: [&str; 6] = ["a", "code", "kbd", "pre", "script", "style"];

#[derive(Default)]
pub struct Prose {
    pub paragraphs: Vec<Paragraph>,
    pub links: Vec<Link>,
    /// What must stay as it is, in order.
    closed: Vec<Range<usize>>,
}

/// A list item, a table cell and a footnote's text each count as one.
pub struct Paragraph {
    pub range: Range<usize>,
    pub in_table: bool,
}

impl Prose {
    pub fn read(text: &str) -> Self {
        let body = Body::of(text);
        let privacy = Privacy::default();
        let mut secrets = Secrets::new(&privacy, text);
        let mut reader = Reader::default();
        for (event, range) in body.events() {
            secrets.see(&event, &range);
            reader.see(event, range);
        }
        let Reader { prose: Self { paragraphs, mut links, closed }, code, html, .. } = reader;
        let comments = body.comments_outside(&code);
        let generated = marks::generated_blocks(text, &html, &comments);
        let secrets = secrets.ranges(&comments);
        links.retain(|link| !covers(&comments, link.range.start));
        let opaque = merged([code, html, comments].concat());
        let marks = Marks::find(text, body_start(text), &opaque);
        links.extend(marks.wikilinks);
        links.order_by_key(|link| link.range.start);
        Self { paragraphs, links, closed: merged([closed, opaque, marks.closed, generated, secrets].concat()) }
    }

    pub fn open_parts(&self, paragraph: &Paragraph) -> impl Iterator<Item = Range<usize>> {
        let Range { start: mut from, end } = paragraph.range;
        let first = self.closed.partition_point(|range| range.end <= from);
        let closed = self.closed[first..].iter().take_while(move |range| range.start < end).cloned();
        closed.chain(std::iter::once(end..end)).filter_map(move |range| {
            let part = from..range.start;
            from = range.end;
            (!part.is_empty()).then_some(part)
        })
    }
}

#[derive(Default)]
struct Reader {
    prose: Prose,
    code: Vec<Range<usize>>,
    html: Vec<Range<usize>>,
    in_paragraph: bool,
    in_table: bool,
    /// The name and the start of an opaque element that is not closed yet.
    element: Option<(&'static str, usize)>,
}

impl Reader {
    fn see(&mut self, event: Event, range: Range<usize>) {
        let is_inline = match &event {
            Event::Start(tag) => is_inline(tag.to_end()),
            Event::End(end) => is_inline(*end),
            _ => !matches!(event, Event::Html(_) | Event::Rule),
        };
        match self.prose.paragraphs.last_mut() {
            _ if !is_inline => self.element = None,
            Some(paragraph) if self.in_paragraph => paragraph.range.end = paragraph.range.end.max(range.end),
            _ => self.prose.paragraphs.push(Paragraph { range: range.clone(), in_table: self.in_table }),
        }
        self.in_paragraph = is_inline;
        match event {
            Event::Start(Tag::Table(_)) => self.in_table = true,
            Event::End(TagEnd::Table) => self.in_table = false,
            Event::Start(Tag::CodeBlock(_)) | Event::Code(_) => self.code.push(range),
            Event::Start(Tag::HtmlBlock) => self.html.push(range),
            Event::InlineHtml(tag) => self.see_html_tag(&tag, range),
            Event::Start(Tag::Heading { .. }) | Event::FootnoteReference(_) => self.prose.closed.push(range),
            Event::Start(Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) => {
                let file = dest_url.split('#').next().unwrap_or_default();
                if !file.is_empty() && !file.contains(':') && link_type != LinkType::Email {
                    let target = percent_decode_str(file).decode_utf8_lossy().into();
                    self.prose.links.push(Link { range: range.clone(), target });
                }
                self.prose.closed.push(range);
            }
            _ => {}
        }
    }

    fn see_html_tag(&mut self, tag: &str, range: Range<usize>) {
        let name = tag.trim_start_matches(['<', '/']).split(|c: char| !c.is_ascii_alphanumeric()).next();
        let name =
            OPAQUE_ELEMENTS.into_iter().find(|opaque| name.is_some_and(|name| name.eq_ignore_ascii_case(opaque)));
        match (self.element, name) {
            (None, Some(name)) if !tag.starts_with("</") => self.element = Some((name, range.start)),
            (Some((open, start)), Some(name)) if open == name => {
                self.prose.closed.push(start..range.end);
                self.element = None;
            }
            _ => {}
        }
        self.html.push(range);
    }
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}
