//! Finds the targets' names in prose: whole words, the longest first.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use debrief_text::Order;
use hashbrown::HashMap;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::Target;
use super::generic::{is_generic, is_lower_case};

/// In bytes. Anything longer is a sentence that strayed into a name's place.
const LONGEST: usize = 200;

/// What may follow a name and an apostrophe: English possessives and contractions, and Polish case endings.
const ENDINGS: [&str; 11] = ["s", "d", "ll", "re", "ve", "a", "em", "owi", "u", "ego", "emu"];

/// What may come before an apostrophe and a name in French and Italian.
const ELISIONS: [&str; 13] =
    ["d", "l", "L", "qu", "Qu", "lorsqu", "puisqu", "jusqu", "all", "dall", "dell", "nell", "sull"];

/// A map of spellings, not an automaton: building one for thousands of names takes far longer than linking a note.
pub struct Names {
    /// The target of each spelling; none for one that several share.
    owners: HashMap<Vec<u8>, Option<usize>>,
    /// For each byte, a bit for each byte that follows it at the start of a spelling. Several share a bit.
    seconds: [u64; 256],
    /// In bytes.
    longest: usize,
}

impl Names {
    pub fn new(targets: &[Target]) -> Self {
        let mut names = Self { owners: HashMap::with_capacity(targets.len() * 4), seconds: [0; 256], longest: 0 };
        for (index, target) in targets.iter().enumerate() {
            for name in target.names.iter().map(|name| name.trim()).filter(|name| can_be_linked(name)) {
                for spelling in [name, &name.to_uppercase()].into_iter().filter(|spelling| !is_lower_case(spelling)) {
                    names.add(Folded::of(spelling).text.as_bytes(), index);
                }
            }
        }
        names
    }

    fn add(&mut self, spelling: &[u8], target: usize) {
        let Some(&first) = spelling.first() else { return };
        self.seconds[usize::from(first)] |= spelling.get(1).map_or(u64::MAX, |second| 1 << (second % 64));
        self.longest = self.longest.max(spelling.len());
        self.owners.entry(spelling.to_vec()).or_insert(Some(target)).take_if(|owner| *owner != target);
    }

    /// The names within `part` of `text` and their targets, in order. A shared name hides the names inside it.
    pub fn find(&self, text: &str, part: Range<usize>) -> Vec<(Range<usize>, usize)> {
        let folded = Folded::of(&text[part.clone()]);
        let bytes = folded.text.as_bytes();
        let in_source = |offset| Some(part.start + folded.source_offset(offset)?);
        let mut found = Vec::new();
        let mut from = 0;
        while let Some(start) = self.next_start(bytes, from) {
            from = start + 1;
            if !may_be_edge(&folded.text, start) {
                continue;
            }
            for end in (from..bytes.len().min(start + self.longest) + 1).filter(|&end| may_be_edge(&folded.text, end)) {
                if let Some(&owner) = self.owners.get(&bytes[start..end])
                    && let Some(range) = in_source(start).zip(in_source(end)).map(|(start, end)| start..end)
                    && is_whole(text, &range)
                {
                    found.push((range, owner));
                }
            }
        }
        longest(found).into_iter().filter_map(|(range, owner)| Some((range, owner?))).collect()
    }

    /// The next place whose first two bytes may open a spelling.
    fn next_start(&self, text: &[u8], from: usize) -> Option<usize> {
        let opens = |&(at, &first): &(usize, &u8)| {
            let seconds = self.seconds[usize::from(first)];
            seconds != 0 && text.get(from + at + 1).is_none_or(|second| seconds & 1 << (second % 64) != 0)
        };
        text.get(from..)?.iter().enumerate().find(opens).map(|(at, _)| from + at)
    }
}

/// Rules out, quickly, most of the places where [`is_whole`] would let no name start or end.
#[inline]
fn may_be_edge(text: &str, at: usize) -> bool {
    let is_letter = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
    !(is_letter(at) && is_letter(at.wrapping_sub(1))) && text.is_char_boundary(at)
}

fn can_be_linked(name: &str) -> bool {
    let is_initial = name.chars().count() == 1 && name.contains(char::is_uppercase);
    (name.len() <= LONGEST && name.contains(char::is_alphabetic) && !is_initial)
        && !name.contains(['[', ']', '|', '\\', '\n', '\r'])
        && !is_generic(name)
}

/// `found` is in the order of its starts.
fn longest<T>(mut found: Vec<(Range<usize>, T)>) -> Vec<(Range<usize>, T)> {
    if found.is_sorted_by(|one, next| one.0.end <= next.0.start) {
        return found;
    }
    found.order_by_key(|(range, _)| (std::cmp::Reverse(range.len()), range.start));
    let mut kept: BTreeMap<usize, (Range<usize>, T)> = BTreeMap::new();
    for (range, owner) in found {
        if kept.range(..range.end).next_back().is_none_or(|(_, (before, _))| before.end <= range.start) {
            kept.insert(range.start, (range, owner));
        }
    }
    kept.into_values().collect()
}

fn is_whole(text: &str, range: &Range<usize>) -> bool {
    let (before, name, after) = (&text[..range.start], &text[range.clone()], &text[range.end..]);
    let is_apostrophe = |c| matches!(c, '\'' | '’');
    let joins =
        |edge: Option<char>, outside: Option<char>| edge.zip(outside).is_some_and(|(edge, c)| is_one_word(edge, c));
    let (first, last) = (name.chars().next(), name.chars().next_back());
    // An underscore marks emphasis at the edge of a word, and joins two words otherwise.
    if joins(first, before.chars().rev().take(4).find(|&c| c != '_'))
        || joins(last, after.chars().take(4).find(|&c| c != '_'))
    {
        return false;
    }
    let prefix = before.strip_suffix(is_apostrophe).and_then(|rest| rest.rsplit(|c: char| !c.is_alphabetic()).next());
    let suffix = after.strip_prefix(is_apostrophe).and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
    prefix.is_none_or(|prefix| prefix.is_empty() || ELISIONS.contains(&prefix))
        && suffix
            .is_none_or(|suffix| suffix.is_empty() || ENDINGS.iter().any(|ending| suffix.eq_ignore_ascii_case(ending)))
}

/// Where words are written without spaces, only a change of script shows that one ends.
fn is_one_word(edge: char, outside: char) -> bool {
    let script = |c| match c {
        '\u{3040}'..='\u{309f}' => "hiragana",
        '\u{30a0}'..='\u{30ff}' => "katakana",
        '\u{3400}'..='\u{9fff}' => "han",
        _ => "spaced",
    };
    let is_letter = |c: char| c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c));
    is_letter(edge) && is_letter(outside) && (script(edge) == script(outside) || is_combining_mark(outside))
}

/// Text in the form in which names are compared: decomposed, with straight apostrophes and plain spaces.
struct Folded<'a> {
    text: Cow<'a, str>,
    /// Each character whose length changed: its range here, and where it ends in the source.
    changes: Vec<(Range<usize>, usize)>,
}

impl<'a> Folded<'a> {
    fn of(source: &'a str) -> Self {
        if source.is_ascii() {
            return Self { text: source.into(), changes: Vec::new() };
        }
        let (mut text, mut changes) = (String::with_capacity(source.len() + 8), Vec::new());
        for (at, c) in source.char_indices() {
            let start = text.len();
            match c {
                _ if c.is_ascii() => text.push(c),
                '’' | '‘' | 'ʼ' => text.push('\''),
                '\u{a0}' | '\u{202f}' => text.push(' '),
                _ => decompose_canonical(c, |part| text.push(part)),
            }
            if text.len() - start != c.len_utf8() {
                changes.push((start..text.len(), at + c.len_utf8()));
            }
        }
        Self { text: text.into(), changes }
    }

    /// None within a character of the source.
    fn source_offset(&self, offset: usize) -> Option<usize> {
        match self.changes[..self.changes.partition_point(|(range, _)| range.start < offset)].last() {
            Some((range, source_end)) => Some(source_end + offset.checked_sub(range.end)?),
            None => Some(offset),
        }
    }
}
