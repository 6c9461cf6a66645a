//! Writes a session's share of each note, and remembers it, so that writing it again is a merge with the user's edits.

use std::collections::BTreeMap;
use std::ops::Range;

use debrief_notes::markdown::frontmatter::{self, Value};
use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::merge::Base;
use debrief_notes::markdown::outline::Section;
use debrief_notes::markdown::{citation, private, splice};

use super::Draft;
use super::blocks::{self, SessionBlock};
use super::entries::entries;
use super::habit::Spot;
use crate::SessionNumber;
use crate::record::Written;
use crate::review::Conflicts;

pub const BLOCK: &str = "block";
pub const SECRETS: &str = "secrets";
const ENTRY: &str = "entry";

pub struct Scribe<'a> {
    number: &'a SessionNumber,
    earlier: &'a BTreeMap<String, Written>,
    pub written: BTreeMap<String, Written>,
    pub conflicts: Conflicts<'a>,
}

impl<'a> Scribe<'a> {
    pub fn new(number: &'a SessionNumber, earlier: &'a BTreeMap<String, Written>, conflicts: Conflicts<'a>) -> Self {
        Self { number, earlier, written: BTreeMap::new(), conflicts }
    }

    /// What this part was last time; none if it was not written then.
    pub fn base(&self, key: &str, part: &str) -> Option<Base> {
        self.earlier.get(key)?.parts.get(part).map(|code| Base::parse(code).unwrap_or_default())
    }

    /// What stood in this part before the session was first written.
    pub fn before(&self, key: &str, part: &str) -> Option<&'a String> {
        self.earlier.get(key)?.before.get(part)
    }

    pub fn value_before(&self, path: &str, property: &str) -> Option<&'a String> {
        self.earlier.get(path)?.value_before(property)
    }

    /// Whether the note got a block or an entry last time.
    pub fn has_written(&self, path: &str) -> bool {
        [BLOCK, ENTRY].iter().any(|part| self.base(path, part).is_some())
    }

    pub fn note(&mut self, key: &str) -> &mut Written {
        self.written.entry(key.to_owned()).or_default()
    }

    /// `new`, or on a redo its merge into `mine`. The part is kept under `key`, and is in the note at `path`.
    pub fn merge(&mut self, (key, part): (&str, &str), path: &str, mine: Option<&str>, new: &str) -> String {
        self.note(key).parts.insert(part.to_owned(), Base::of(new).to_string());
        match mine {
            Some(mine) => self.conflicts.merge(path, &self.base(key, part).unwrap_or_default(), mine, new),
            None => new.to_owned(),
        }
    }

    /// Whether the user deleted a note that the session wrote to. It then stays deleted.
    pub fn keeps_deleted(&mut self, path: &str, draft: &Draft) -> bool {
        let deleted = self.earlier.get(path).filter(|_| draft.text(path).is_none());
        self.written.extend(deleted.map(|written| (path.to_owned(), written.clone())));
        deleted.is_some()
    }

    /// `text` with the session's block, which `place` puts in the first time. One that the user removed stays away.
    pub fn block(
        &mut self,
        path: &str,
        part: &str,
        text: &str,
        block: &SessionBlock,
        place: &dyn Fn() -> String,
    ) -> String {
        let (body, is_first) = (block.body(), self.base(path, part).is_none());
        match self.own_block(path, text, part).filter(|_| !is_first) {
            Some(section) => {
                let range = section.body.start..splice::prose_end(text, section.body.clone());
                let merged = self.merge((path, part), path, text.get(range.clone()), &body);
                splice::replace(text, range, &merged)
            }
            None => {
                self.merge((path, part), path, None, &body);
                if is_first { place() } else { text.to_owned() }
            }
        }
    }

    /// `text` with the session's share at `spot`: as `entry` if that is the form there, else as `block`.
    pub fn share(
        &mut self,
        path: &str,
        text: &str,
        spot: &Spot,
        block: &SessionBlock,
        entry: Option<String>,
    ) -> String {
        let Some(entry) = entry.filter(|_| self.base(path, BLOCK).is_none()) else {
            return self.block(path, BLOCK, text, block, &|| spot.place_block(block));
        };
        let own = self.own_entry(path, text);
        let merged = self.merge((path, ENTRY), path, own.clone().and_then(|own| text.get(own)), &entry);
        match own {
            Some(own) => splice::replace(text, own, &merged),
            None if self.base(path, ENTRY).is_none() => spot.place_entry(self.number, &entry),
            None => text.to_owned(),
        }
    }

    /// The user may have lines of their own for the session, which have no citations.
    fn own_entry(&self, path: &str, text: &str) -> Option<Range<usize>> {
        let base = self.base(path, ENTRY)?;
        let all = entries(text, &blocks::body(text)).into_iter().filter(|entry| entry.number == *self.number);
        let cited = |range: &Range<usize>| citation::marks(text.get(range.clone()).unwrap_or_default()).count();
        let ranked = all.map(|entry| ((lines_of(&base, text, &entry.range), cited(&entry.range)), entry.range));
        ranked.filter(|(rank, _)| *rank != (0, 0)).max_by_key(|(rank, _)| *rank).map(|(_, range)| range)
    }

    /// A note may head several of its parts with the session's number.
    fn own_block(&self, path: &str, text: &str, part: &str) -> Option<Section> {
        let sections = debrief_notes::markdown::outline::sections(text);
        let secrets: Vec<_> = sections.iter().filter(|section| private::is_secrets_title(&section.title)).collect();
        let is_secret = |block: &Section| secrets.iter().any(|section| section.body.contains(&block.heading.start));
        let blocks = blocks::session_blocks(text, &blocks::body(text)).into_iter();
        let own = blocks.filter(|(number, _)| number == self.number).map(|(_, block)| block);
        let base = self.base(path, part).unwrap_or_default();
        let own = own.filter(|block| is_secret(block) == (part == SECRETS));
        own.rev().max_by_key(|block| lines_of(&base, text, &block.body))
    }

    /// `text` with the property set, if `may_set` and it was not set so before: the user may have corrected it since.
    pub fn property(&mut self, path: &str, text: String, (key, value): (&str, &Value), may_set: bool) -> String {
        let (part, line) = (format!("{}{key}", Written::PROPERTY), shown(value));
        let Ok(properties) = frontmatter::parse(&text) else { return text };
        let is_repeat = self.base(path, &part).is_some_and(|base| base.has(&line));
        let now = || properties.text(key).unwrap_or_default().to_owned();
        let before =
            self.before(path, &part).cloned().or_else(|| (may_set && !is_repeat && value.text().is_some()).then(now));
        self.note(path).before.extend(before.map(|before| (part.clone(), before)));
        self.merge((path, &part), path, None, &line);
        if may_set && !is_repeat { frontmatter::set(&text, key, value).unwrap_or(text) } else { text }
    }

    /// Takes back, as far as the user has not made it theirs, what was written last time and is no longer wanted.
    pub fn withdraw(&mut self, draft: &mut Draft, summary: &str) {
        for (path, earlier) in self.earlier {
            let Some(mut text) = draft.text(path).map(str::to_owned) else {
                // Remembered, so that it stays deleted.
                self.written.entry(path.clone()).or_insert_with(|| earlier.clone());
                continue;
            };
            let is_kept = |part: &&String| self.written.get(path).is_some_and(|now| now.parts.contains_key(*part));
            let parts: Vec<_> = earlier.parts.keys().filter(|part| !is_kept(part)).collect();
            if earlier.is_created() && !parts.is_empty() && self.base(path, Written::WHOLE) == Some(Base::of(&text)) {
                draft.trash(path, summary);
                continue;
            }
            for part in parts {
                text = self.without(path, part, text);
            }
            draft.write(path, text, summary);
        }
    }

    fn without(&mut self, path: &str, part: &str, text: String) -> String {
        let base = self.base(path, part).unwrap_or_default();
        if let Some((key, before)) = part.strip_prefix(Written::PROPERTY).zip(self.before(path, part)) {
            let is_ours =
                frontmatter::parse(&text).is_ok_and(|all| all.get(key).is_some_and(|now| base.has(&shown(now))));
            let value = if before.is_empty() { Value::Null } else { before.as_str().into() };
            return if is_ours { frontmatter::set(&text, key, &value).unwrap_or(text) } else { text };
        }
        if let Some(own) = self.own_entry(path, &text).filter(|_| part == ENTRY) {
            let left = self.conflicts.merge(path, &base, text.get(own.clone()).unwrap_or_default(), "");
            let is_last = lines_in(&text, own.end..text.len()).next().is_none_or(|line| line.is_blank());
            return match left.trim().is_empty() {
                true => splice::replace(&text, if is_last { with_gap(&text, own) } else { own }, ""),
                false => splice::replace(&text, own, &left),
            };
        }
        let has_blocks = [BLOCK, SECRETS, Written::WHOLE].contains(&part);
        let Some(section) = self.own_block(path, &text, part).filter(|_| has_blocks) else { return text };
        let end = splice::prose_end(&text, section.body.clone());
        let left = self.conflicts.merge(path, &base, text.get(section.body.start..end).unwrap_or_default(), "");
        if !left.trim().is_empty() {
            return splice::replace(&text, section.body.start..end, &left);
        }
        splice::replace(&text, with_gap(&text, section.heading.start..end), "")
    }
}

/// How many of the lines in `range` are as they were written.
fn lines_of(base: &Base, text: &str, range: &Range<usize>) -> usize {
    lines_in(text, range.clone()).filter(|line| !line.is_blank() && base.has(line.text.trim_start())).count()
}

/// `range` with the blank lines above it.
fn with_gap(text: &str, range: Range<usize>) -> Range<usize> {
    lines_in(text, 0..range.start).filter(|line| !line.is_blank()).last().map_or(0, |line| line.next)..range.end
}

fn shown(value: &Value) -> String {
    value.items().iter().filter_map(Value::text).collect::<Vec<_>>().join(", ")
}
