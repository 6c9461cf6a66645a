//! Markdown as the words that a reader sees.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::citation::without_marks;
use super::frontmatter::body_start;
use super::lines::lines;
use super::syntax::{Body, OPTIONS};

/// One line for each line, item or table row. Frontmatter, comments, fences, embeds and citations are left out.
pub fn plain(text: &str) -> String {
    let mut visible = String::with_capacity(text.len());
    let mut from = body_start(text);
    for comment in Body::of(text).comments() {
        visible.push_str(&text[from..comment.start]);
        from = comment.end;
    }
    visible.push_str(&text[from..]);
    let visible: Vec<&str> = lines(&visible).map(|line| without_block_id(line.text)).collect();
    words_of(&without_highlights(&without_marks(&visible.join("\n"))))
}

fn without_highlights(text: &str) -> String {
    let parts: Vec<&str> = text.split("==").collect();
    let hugs_words = |part: &&str| !part.is_empty() && part.trim() == *part && !part.ends_with('\\');
    if parts.len() % 2 == 1 && parts.iter().skip(1).step_by(2).all(hugs_words) { parts.concat() } else { text.into() }
}

fn words_of(markdown: &str) -> String {
    // The older footnote syntax knows a reference without its definition, as in a line taken out of a note.
    let options = OPTIONS | Options::ENABLE_OLD_FOOTNOTES | Options::ENABLE_TASKLISTS | Options::ENABLE_WIKILINKS;
    let mut words = String::with_capacity(markdown.len());
    let mut hidden = 0_usize;
    let mut wikilink_start = None;
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. } | Tag::FootnoteDefinition(_)) => hidden += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::Image | TagEnd::FootnoteDefinition) => {
                hidden = hidden.saturating_sub(1);
            }
            _ if hidden > 0 => {}
            Event::Start(Tag::Link { link_type: LinkType::WikiLink { has_pothole: false }, .. }) => {
                wikilink_start = Some(words.len());
            }
            Event::End(TagEnd::Link) => {
                if let Some(start) = wikilink_start.take() {
                    let target = words.split_off(start);
                    words.push_str(note_name(&target));
                }
            }
            Event::Text(text) | Event::Code(text) => words.push_str(&text),
            Event::InlineHtml(tag) if tag.starts_with("<br") => words.push(' '),
            Event::Html(html) => push_html_text(&mut words, &html),
            Event::End(TagEnd::TableCell) => words.push_str(" | "),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                words.truncate(words.strip_suffix(" | ").map_or(words.len(), str::len));
                words.push('\n');
            }
            Event::SoftBreak
            | Event::HardBreak
            | Event::Start(Tag::Item)
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::HtmlBlock) => words.push('\n'),
            _ => {}
        }
    }
    words.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// `npcs/Hobb#History` reads as `Hobb`.
fn note_name(target: &str) -> &str {
    let note = target.split('#').find(|part| !part.is_empty()).unwrap_or(target);
    crate::vault::basename(note)
}

fn push_html_text(words: &mut String, line: &str) {
    let between_tags = line.split('<').skip(1).filter_map(|part| Some(part.split_once('>')?.1));
    words.extend(between_tags);
}

fn without_block_id(line: &str) -> &str {
    let is_id = |id: &str| id.len() > 2 && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    line.rsplit_once(" ^").filter(|(_, id)| is_id(id)).map_or(line, |(words, _)| words.trim_end())
}
