//! Edits that keep every other byte of a note. New text is given with `\n` and takes the note's own line ends.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::lines::{bom_length, line_start, lines, lines_in};
use super::outline::Section;
use super::syntax::{Block, Body, covers};

/// The languages of fences that show data, which people keep below their prose.
const TRAILING_FENCES: [&str; 10] =
    ["statblock", "dataview", "datacore", "query", "tasks", "base", "leaflet", "encounter", "meta-bind", "button"];

/// The note's first line end.
pub fn line_end(text: &str) -> &'static str {
    match lines(text).next().map(|line| &text[line.end()..line.next]) {
        Some("\r\n") => "\r\n",
        Some("\r") => "\r",
        _ => "\n",
    }
}

pub fn replace(text: &str, range: Range<usize>, new: &str) -> String {
    replace_all(text, [(range, new)])
}

/// Several replacements, in order. One that overlaps an earlier one or is not within the text is skipped.
pub fn replace_all(text: &str, edits: impl IntoIterator<Item = (Range<usize>, impl AsRef<str>)>) -> String {
    let ending = line_end(text);
    let mut result = String::with_capacity(text.len());
    let mut from = 0;
    for (range, new) in edits {
        let (Some(kept), Some(_)) = (text.get(from..range.start), text.get(range.clone())) else { continue };
        result.push_str(kept);
        for line in lines(new.as_ref()) {
            result.push_str(line.text);
            result.push_str(if line.next > line.end() { ending } else { "" });
        }
        from = range.end;
    }
    result + &text[from..]
}

pub fn insert(text: &str, at: usize, new: &str) -> String {
    replace(text, at..at, new)
}

/// Inserts whole lines at the start of a line or the end of the note, with a blank line on each side.
/// Items join a list that they follow, and rows a table.
pub fn insert_block(text: &str, at: usize, block: &str) -> String {
    let block = block.trim_matches(['\n', '\r']);
    let Some((before, after)) = text.split_at_checked(at).filter(|_| !block.is_empty()) else { return text.into() };
    let before = &before[bom_length(before)..];
    let lead = match lines(before).last() {
        None => String::new(),
        Some(last) => {
            let unended = last.next == last.end();
            let apart = !last.is_blank() && !continues(last.text, block);
            "\n".repeat(usize::from(unended) + usize::from(apart))
        }
    };
    let last_line = &block[line_start(block, block.len())..];
    let apart = lines(after).next().is_some_and(|next| !next.is_blank() && !continues(last_line, next.text));
    insert(text, at, &format!("{lead}{block}\n{}", if apart { "\n" } else { "" }))
}

/// Adds a block at the very end of the note, unless a fence or comment that is never closed would swallow it there.
pub fn append(text: &str, block: &str) -> String {
    insert_block(text, open_end(text), block)
}

/// Adds a block after the section's prose and subsections, ahead of trailing statblock or query fences and rules.
pub fn append_to_section(text: &str, section: &Section, block: &str) -> String {
    insert_block(text, prose_end(text, section.body.clone()), block)
}

/// The start of the line after the last prose in `range`: ahead of blank lines, rules, statblock or query fences
/// and the headings that introduce only those.
pub fn prose_end(text: &str, range: Range<usize>) -> usize {
    let body = Body::of(text);
    let comments = body.comments();
    let mut end = range.end.min(open_end(text)).max(range.start);
    let blocks: Vec<Block> = body.blocks().filter(|block| (range.start..end).contains(&block.range.start)).collect();
    let mut above_fence = false;
    for block in blocks.iter().rev().take_while(|block| !covers(&comments, block.range.start)) {
        above_fence = match &block.event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if shows_data(language) => true,
            Event::Start(Tag::Heading { level, .. }) if above_fence && *level as usize > 1 => false,
            Event::Rule => false,
            _ => break,
        };
        end = line_start(text, block.range.start).max(range.start);
    }
    lines_in(text, range.start..end).filter(|line| !line.is_blank()).last().map_or(range.start, |line| line.next)
}

fn shows_data(language: &str) -> bool {
    TRAILING_FENCES.iter().any(|name| language.to_lowercase().starts_with(name))
}

/// The end of the note, or the start of the line that opens a fence or comment which is never closed.
fn open_end(text: &str) -> usize {
    let body = Body::of(text);
    let is_open = |comment: &Range<usize>| comment.len() < 4 || !text[comment.clone()].ends_with("%%");
    let comment = body.comments().pop().filter(is_open);
    let may_be_open = ["```", "~~~", "<!--"].iter().any(|mark| text.contains(mark));
    let block = may_be_open.then(|| body.blocks().last()).flatten().filter(|block| is_unclosed(text, block));
    let starts = comment.into_iter().chain(block.map(|block| block.range));
    starts.map(|range| line_start(text, range.start)).min().unwrap_or(text.len())
}

fn is_unclosed(text: &str, block: &Block) -> bool {
    let source = text[block.range.clone()].trim();
    match block.event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
            let mark = if source.starts_with('~') { '~' } else { '`' };
            let fence = &source[..source.len() - source.trim_start_matches(mark).len()];
            !lines(source).skip(1).last().is_some_and(|line| line.text.trim().starts_with(fence))
        }
        Event::Start(Tag::HtmlBlock) => source.starts_with("<!--") && !source.contains("-->"),
        _ => false,
    }
}

fn continues(above: &str, below: &str) -> bool {
    let both =
        |starts: &[&str]| [above, below].iter().all(|line| starts.iter().any(|s| line.trim_start().starts_with(s)));
    let opens_table =
        below.lines().nth(1).is_some_and(|rule| rule.chars().all(|c| "|-: ".contains(c)) && rule.contains('-'));
    both(&["- ", "* ", "+ "]) || both(&["|"]) && !opens_table || both(&["[^"])
}
