//! A note's running text, a heading, paragraph, item or table row at a time.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::lines::lines;
use super::syntax::Body;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Heading(usize),
    Paragraph,
    Item,
    TableHead,
    Row,
}

#[derive(Debug, Clone)]
pub struct Passage {
    /// Without an item's bullet.
    pub range: Range<usize>,
    pub shape: Shape,
    /// What follows a passage at a greater depth belongs to it, as nested items do.
    pub depth: usize,
    /// Inside a quote, the callout's type in lower case; empty for a plain quote.
    pub quote: Option<String>,
}

/// In order. Code blocks, HTML blocks and the definitions of footnotes are left out.
pub fn passages(text: &str) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    let mut quotes: Vec<String> = Vec::new();
    let (mut items, mut skipped) = (0_usize, 0_usize);
    let (mut opens_item, mut is_running) = (false, false);
    for (event, range) in Body::of(text).events() {
        if skipped > 0 {
            skipped =
                skipped + usize::from(matches!(event, Event::Start(_))) - usize::from(matches!(event, Event::End(_)));
            continue;
        }
        let is_inline = is_inline(&event);
        let shape = match &event {
            Event::Start(Tag::Heading { level, .. }) => Some(Shape::Heading(*level as usize)),
            Event::Start(Tag::TableHead) => Some(Shape::TableHead),
            Event::Start(Tag::TableRow) => Some(Shape::Row),
            _ if is_inline && !is_running => Some(if opens_item { Shape::Item } else { Shape::Paragraph }),
            _ => None,
        };
        if let Some(shape) = shape {
            // The event of an escaped mark starts after its backslash.
            let start = range.start - usize::from(text.get(..range.start).is_some_and(|before| before.ends_with('\\')));
            let depth = (2 * items).saturating_sub(usize::from(opens_item));
            passages.push(Passage { range: start..range.end, shape, depth, quote: quotes.last().cloned() });
            (opens_item, skipped) = (false, usize::from(!is_inline));
        } else if let Some(passage) = passages.last_mut().filter(|_| is_inline) {
            passage.range.end = passage.range.end.max(range.end);
        }
        is_running = is_inline;
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::FootnoteDefinition(_)) => skipped = 1,
            Event::Start(Tag::Item) => (items, opens_item) = (items + 1, true),
            Event::End(TagEnd::Item) => (items, opens_item) = (items.saturating_sub(1), false),
            // A quote inside another counts as a plain one, whatever it says of itself.
            Event::Start(Tag::BlockQuote(_)) if !quotes.is_empty() => quotes.push(String::new()),
            Event::Start(Tag::BlockQuote(_)) => quotes.push(text.get(range).and_then(callout_type).unwrap_or_default()),
            Event::End(TagEnd::BlockQuote(_)) => drop(quotes.pop()),
            _ => {}
        }
    }
    passages
}

fn is_inline(event: &Event) -> bool {
    let is_span =
        |tag| matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image);
    match event {
        Event::Start(tag) => is_span(tag.to_end()),
        Event::End(tag) => is_span(*tag),
        other => !matches!(other, Event::Html(_) | Event::Rule),
    }
}

fn callout_type(quote: &str) -> Option<String> {
    let marker = lines(quote).next()?.text.trim_start_matches(['>', ' ', '\t']).strip_prefix("[!")?;
    Some(marker.split_once(']')?.0.to_lowercase())
}
