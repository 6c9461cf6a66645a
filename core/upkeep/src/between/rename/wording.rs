//! Where a note is in its writer's own words, so that a name may be corrected there.

use std::ops::Range;

use debrief_campaign::review::Renames;
use debrief_notes::markdown::passages::passages;
use debrief_notes::markdown::splice;
use debrief_text::Order;

use crate::between::relink::all_links;

const QUOTATION_MARKS: [(char, &[char]); 7] =
    [('“', &['”']), ('"', &['"']), ('«', &['»']), ('»', &['«']), ('„', &['“', '”']), ('‘', &['’']), ('`', &['`'])];

/// In order. Quotations, block quotes, footnotes, code and properties are not among them. A nickname within one of
/// `names` is no quotation.
pub fn own_words(text: &str, names: &[String]) -> Vec<Range<usize>> {
    let masked = names.iter().fold(text.to_owned(), |text, name| text.replace(name, &"x".repeat(name.len())));
    let mut ranges = Vec::new();
    let is_quote = |kind: &str| matches!(kind, "" | "quote" | "cite");
    for passage in passages(text).into_iter().filter(|passage| !passage.quote.as_deref().is_some_and(is_quote)) {
        let Range { start: mut from, end } = passage.range;
        while let Some(quotation) = next_quotation(&masked, from..end) {
            ranges.push(from..quotation.start);
            from = quotation.end;
        }
        ranges.push(from..end);
    }
    ranges
}

/// One that is not closed runs to the end.
fn next_quotation(text: &str, within: Range<usize>) -> Option<Range<usize>> {
    let part = text.get(within.clone())?;
    let (start, open, closers) = part.char_indices().find_map(|(at, c)| {
        let (_, closers) = QUOTATION_MARKS.iter().find(|(open, _)| *open == c)?;
        // After a digit, a straight mark stands for inches.
        (c != '"' || !part[..at].ends_with(|before: char| before.is_ascii_digit())).then_some((at, c, *closers))
    })?;
    let inside = start + open.len_utf8();
    let is_apostrophe = |end: usize| open == '‘' && part[end..].starts_with(char::is_alphanumeric);
    let mut ends = part[inside..].match_indices(closers).map(|(at, mark)| inside + at + mark.len());
    Some(within.start + start..within.start + ends.find(|&end| !is_apostrophe(end)).unwrap_or(part.len()))
}

pub fn holds(ranges: &[Range<usize>], offset: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= offset)).is_some_and(|range| range.start <= offset)
}

/// The note with its own words corrected. The targets of links, tags and addresses stay.
pub fn corrected(text: &str, renames: &Renames, names: &[String]) -> String {
    let target = |range: Range<usize>| {
        let written = &text[range.clone()];
        match written.starts_with("[[") {
            // Headings are corrected, so a link to one is too.
            true => range.start..written.find(['#', '|']).map_or(range.end, |at| range.start + at + 1),
            false => written.rfind("](").map_or(range.start, |at| range.start + at)..range.end,
        }
    };
    let mut closed: Vec<_> = all_links(text).into_iter().map(|link| target(link.range)).collect();
    let mut offset = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        let is_tag = word.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        let start = word.find("://").or_else(|| word.find("[^")).or(is_tag.then_some(0));
        closed.extend(start.map(|start| offset + start..offset + word.len()));
        offset += word.len();
    }
    closed.order_by_key(|range| range.start);

    let mut edits = Vec::new();
    let mut closed = closed.into_iter().peekable();
    let mut from = 0;
    for range in own_words(text, names) {
        from = from.max(range.start);
        while from < range.end {
            let next = closed.next_if(|next| next.start < range.end).unwrap_or(range.end..range.end);
            let words = text.get(from..next.start).unwrap_or_default();
            edits.extend(Some(renames.apply(words)).filter(|new| new != words).map(|new| (from..next.start, new)));
            from = from.max(next.end);
        }
    }
    splice::replace_all(text, edits)
}
