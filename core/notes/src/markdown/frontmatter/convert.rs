//! Frontmatter in the style that Obsidian writes: no needless quotes, and block lists.

use std::ops::Range;

use super::scalar::can_be_plain;
use super::tree::{self, Entry, Node, Shape};
use super::{Fences, YamlError, fences, parse, value};
use crate::markdown::lines::{bom_length, line_start, lines_in};
use crate::markdown::splice;

type Edit = (Range<usize>, String);

/// Drops the quotes that top-level values and list items do not need, and turns top-level flow lists into block lists.
/// Every value stays the same, and so does every other byte.
pub fn convert(text: &str) -> Result<String, YamlError> {
    let tree = tree::read(text)?;
    let before = value::properties(text, &tree.entries)?;
    if !matches!(fences(text), Fences::Closed { open, .. } if open == bom_length(text)) {
        return Ok(text.into());
    }
    let converted = splice::replace_all(text, tree.entries.iter().flat_map(|entry| edits(text, entry)));
    Ok(if parse(&converted).as_ref() == Ok(&before) { converted } else { text.into() })
}

fn edits(text: &str, Entry { key, value }: &Entry) -> Vec<Edit> {
    let indent = &text[line_start(text, key.range.start)..key.range.start];
    // Not the entry of a flow map, nor an explicit `? key`.
    if !indent.trim().is_empty() {
        return Vec::new();
    }
    let unquote = |node: &Node| Some((node.range.clone(), unquoted(text, node)?.to_owned()));
    match &value.shape {
        Shape::List { items, flow: true } => block_list(text, key, value, items, indent).into_iter().collect(),
        Shape::List { items, flow: false } => items.iter().filter_map(unquote).collect(),
        _ => unquote(value).into_iter().collect(),
    }
}

fn unquoted<'a>(text: &str, node: &'a Node) -> Option<&'a str> {
    let touches_comment = text[node.range.end..].starts_with('#');
    // An escape may be all that keeps a Templater tag apart.
    let is_safe =
        |value: &&str| can_be_plain(value) && (!value.contains("<%") || text[node.range.clone()].contains("<%"));
    node.scalar().filter(|_| node.is_quoted() && !node.tagged && !touches_comment).filter(is_safe)
}

/// None for a list that must stay as it is.
fn block_list(text: &str, key: &Node, list: &Node, items: &[Node], indent: &str) -> Option<Edit> {
    let is_link = |node: &Node| node.is_bare_link(text);
    if items.is_empty() || is_link(list) || items.iter().any(is_link) {
        return None;
    }
    let head = text.get(key.range.end..list.range.start)?;
    let line_end = lines_in(text, list.range.end..text.len()).next()?.end();
    let after = &text[list.range.end..line_end];
    // A comment after the list speaks of the whole property, so it stays on the key's line.
    let mut block = format!("{}{}", head.trim_end(), if after.trim().is_empty() { "" } else { after });
    let mut from = list.range.start + 1;
    for item in items {
        let gap = text.get(from..item.range.start)?;
        let source = text.get(item.range.clone())?;
        let item_text = unquoted(text, item).unwrap_or(source);
        let is_bare_pair = matches!(item.shape, Shape::Map(_)) && !source.starts_with('{');
        let needs_flow = is_bare_pair || source.starts_with(['|', '>']);
        if needs_flow || item.anchor != 0 || item.tagged || item_text.is_empty() || item_text.contains(['\n', '\r']) {
            return None;
        }
        push_comments(&mut block, gap, indent);
        block.push_str(&format!("\n{indent}  - {item_text}"));
        from = item.range.end;
    }
    push_comments(&mut block, text.get(from..list.range.end)?, indent);
    Some((key.range.end..line_end, block))
}

/// The comments between two items: one that follows an item stays on its line, and the others keep a line each.
fn push_comments(block: &mut String, gap: &str, indent: &str) {
    for line in lines_in(gap, 0..gap.len()) {
        let Some(hash) = line.text.find('#') else { continue };
        if line.start == 0 {
            block.push_str(&line.text[line.text[..hash].trim_end().len()..]);
        } else {
            block.push_str(&format!("\n{indent}  {}", &line.text[hash..]));
        }
    }
}
