//! Turns a note's passages into lines of plain text, each under the part that its headings give it.

use std::ops::Range;

use crate::plan::footnotes;
use crate::threads::is_closed;
use crate::{Campaign, SessionNumber};
use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::link::{Resolver, links_in};
use debrief_notes::markdown::passages::{Passage, Shape, passages};
use debrief_notes::markdown::{self, citation, escape, splice};
use debrief_notes::vault::{Note, Vault, basename};
use debrief_text::has_any;
use debrief_text::language::Phrase;
use hashbrown::HashMap;

use super::asides::{has_aside, points_back};
use super::loot::{Loot, is_labelled_loot, tells_of_gains};
use super::parts::{is_for_the_gm, is_unsure, lists_names};
use super::{Line, Part, quotes_in};

/// The callouts that people keep a summary in. Any other callout may hold anything.
const SUMMARY_CALLOUTS: [&str; 4] = ["summary", "abstract", "tldr", "recap"];
/// The level of a paragraph that stands for a heading, such as `**Loot**`.
const LABEL_LEVEL: usize = 7;

pub struct Reader<'a> {
    note: &'a Note,
    campaign: &'a Campaign,
    resolver: &'a Resolver,
    private: Vec<Range<usize>>,
    quotes: HashMap<String, Vec<String>>,
    /// The headings above the current passage: level, part and scene.
    headings: Vec<(usize, Part, Option<String>)>,
    /// The depth of the aside that the current passage belongs to, and whether it is in a quote.
    aside: Option<(usize, bool)>,
    loot: Loot,
    /// The titles of the latest table's columns.
    columns: String,
}

impl<'a> Reader<'a> {
    pub fn new(vault: &Vault, note: &'a Note, campaign: &'a Campaign, resolver: &'a Resolver) -> Self {
        let private = vault.preferences.privacy.private_ranges(&note.path, &note.text);
        // Footnotes end the note, whatever its last section is. Their quotes are compared, and never shown.
        let quotes = quotes_in(note, vault, resolver);
        Self {
            note,
            campaign,
            resolver,
            private,
            quotes,
            headings: Vec::new(),
            aside: None,
            loot: Loot::default(),
            columns: String::new(),
        }
    }

    pub fn lines(mut self) -> Vec<Line> {
        let mut lines = Vec::new();
        let passages: Vec<_> = passages(&self.note.text).into_iter().flat_map(|it| self.with_loot_apart(it)).collect();
        for (index, passage) in passages.iter().enumerate() {
            let source = self.public_source(passage);
            let words = markdown::plain(&source).replace('\n', " ");
            let is_outermost = passage.depth == 0 && passage.quote.is_none();
            let is_label = || source.trim().starts_with("**") || words.ends_with(':');
            match passage.shape {
                _ if words.is_empty() => {}
                Shape::TableHead => self.columns = self.wording(&source, Shape::Row).0,
                Shape::Heading(level) if is_outermost => self.open(level, words, index == 0),
                Shape::Paragraph if is_outermost && is_label() && is_title(&words) && !self.is_planned_loot(&words) => {
                    self.open(LABEL_LEVEL, words, false);
                }
                _ => lines.extend(self.read(passage, &source, &words)),
            }
        }
        for at in 1..lines.len() {
            lines[at - 1].is_aside |=
                lines[at].is_aside && lines[at].part == lines[at - 1].part && points_back(&lines[at].text);
        }
        lines
    }

    /// `**Magic items**` below `**DM Notes**` is more of those notes.
    fn is_planned_loot(&self, title: &str) -> bool {
        let (_, part, above) = self.headings.last().unwrap_or(&(0, Part::Opening, None));
        let follows_plans = above.as_deref().is_some_and(|above| has_any(above, "next"));
        let is_gained = follows_plans && has_any(title, "gained acquired obtained earned");
        let is_in_notes = !part.is_play() && !is_gained;
        is_in_notes && title.contains(' ') && Part::of_title(title) == Some(Part::Rewards)
    }

    /// People write `Loot: …` on a line of its own with no blank line around it. An aside is never cut.
    fn with_loot_apart(&self, passage: Passage) -> Vec<Passage> {
        if passage.shape != Shape::Paragraph || passage.depth > 0 || passage.quote.is_some() {
            return vec![passage];
        }
        let lines: Vec<_> = lines_in(&self.note.text, passage.range.clone()).collect();
        let runs: Vec<_> =
            lines.chunk_by(|one, next| !is_labelled_loot(one.text) && !is_labelled_loot(next.text)).collect();
        let source = || self.public_source(&passage);
        if runs.len() < 2 || has_aside(&markdown::plain(&source()), false) || may_hide_text(&source()) {
            return vec![passage];
        }
        let ranges = runs.into_iter().filter_map(|run| Some(run.first()?.start..run.last()?.end()));
        ranges.map(|range| Passage { range, ..passage.clone() }).collect()
    }

    fn public_source(&self, Passage { range, .. }: &Passage) -> String {
        let first = self.private.partition_point(|private| private.end <= range.start);
        let cuts = self.private.iter().skip(first).take_while(|private| private.start < range.end);
        let cuts = cuts.map(|cut| (cut.start.saturating_sub(range.start)..cut.end.min(range.end) - range.start, ""));
        splice::replace_all(self.note.text.get(range.clone()).unwrap_or_default(), cuts)
    }

    fn open(&mut self, level: usize, title: String, is_first: bool) {
        (self.aside, self.loot) = (None, Loot::default());
        self.headings.retain(|(above, ..)| *above < level);
        let outer = self.headings.last().map_or(Part::Opening, |(_, part, _)| *part);
        let is_session = SessionNumber::of_heading(&title).is_some();
        let is_note_title = match (is_first, Part::of_title(&title)) {
            (true, part) => {
                !is_for_the_gm(&title) && (is_session || (level == 1 && part.is_none_or(|_| !is_title(&title))))
            }
            (false, part) => is_session && part.is_none(),
        };
        let part = if is_note_title && outer.is_play() { Part::Opening } else { outer.within(&title) };
        let is_scene = !is_note_title && (part == Part::Notes || Part::of_title(&title).is_none());
        self.headings.push((level, part, is_scene.then_some(title)));
    }

    fn read(&mut self, passage: &Passage, source: &str, words: &str) -> Vec<Line> {
        let (mut part, scene) =
            self.headings.last().map_or((Part::Opening, None), |(_, part, scene)| (*part, scene.clone()));
        let mut source = source.trim();
        let loot = self.loot.find(passage, source, words).filter(|_| tells_of_gains(part, scene.as_deref()));
        match passage.quote.as_deref() {
            _ if loot.is_some() => (part, source) = (Part::Rewards, loot.unwrap_or_default()),
            Some(kind) if SUMMARY_CALLOUTS.contains(&kind) && part.is_play() => {
                part = if part == Part::Opening { Part::Summary } else { part };
                source = if source.starts_with("[!") {
                    source.split_once(['\n', '\r']).map_or("", |(_, body)| body)
                } else {
                    source
                };
            }
            Some("") if part == Part::Highlights => {}
            Some("" | "quote" | "cite") if part.is_play() => part = Part::Other,
            Some(_) => part = Part::Notes,
            None if part == Part::Events && passage.shape == Shape::Paragraph && lists_names(words) => {
                part = Part::Named
            }
            None => {}
        }
        let struck = || Some((true, struck_out(source)?)).filter(|_| part == Part::Threads);
        let (done, source) = task(source)
            .or_else(struck)
            .filter(|_| passage.shape == Shape::Item)
            .map_or((None, source), |(done, rest)| (Some(done), rest));

        // An aside in a quote ends with the quote, whatever list comes next.
        let is_quoted = passage.quote.is_some();
        self.aside.take_if(|&mut (depth, was_quoted)| passage.depth <= depth || was_quoted && !is_quoted);
        if self.aside.is_none() && (done.is_some() || has_aside(words, citations(source).next().is_some())) {
            self.aside = Some((passage.depth, is_quoted));
        }
        let is_aside = self.aside.is_some() || may_hide_text(source) || is_quoted && loot.is_some();
        let claims = if passage.shape == Shape::Paragraph { claims(source) } else { vec![source] };
        let line = |claim: &str| {
            let (text, links, note_names) = self.wording(claim, passage.shape);
            let quotes = citations(claim).filter_map(|(id, _)| self.quotes.get(id)).flatten().cloned();
            Line {
                part,
                scene: scene.clone(),
                shape: passage.shape,
                start: passage.range.start,
                is_nested: passage.depth > 1 && passage.shape == Shape::Item,
                columns: if passage.shape == Shape::Row { self.columns.clone() } else { String::new() },
                has_label: claim.starts_with("**"),
                done,
                is_aside,
                is_unsure: is_unsure(&text),
                quotes: quotes.collect(),
                text,
                links,
                note_names,
            }
        };
        let is_filler = |text: &str| !text.contains(char::is_alphanumeric) || Phrase::Nothing.matches(text);
        claims.into_iter().map(line).filter(|line| !is_filler(&line.text)).collect()
    }

    /// The plain text, the paths that it links to, and the names of the notes that it shows.
    fn wording(&self, source: &str, shape: Shape) -> (String, Vec<String>, Vec<String>) {
        let source = without_spans(&without_spans(&citation::without_marks(source), "^[", "]"), "~~", "~~");
        let (mut paths, mut names, mut edits) = (Vec::new(), Vec::new(), Vec::new());
        for link in if source.contains('[') { links_in(&source) } else { Vec::new() } {
            let path = self.resolver.resolve(&link.target, &self.note.path);
            let (before, written) = (&source[..link.range.start], &source[link.range.clone()]);
            if written.starts_with("[[") && !written.contains('|') && !before.ends_with('!') {
                let entity = path.and_then(|path| self.campaign.entity_at(path));
                let name = entity.map_or(basename(&link.target), |entity| &entity.name);
                edits.push((link.range, escape::inline(name)));
                names.push(name.to_owned());
            }
            paths.extend(path.map(str::to_owned));
        }
        let source = splice::replace_all(&source, edits);
        let text = match shape {
            Shape::Row => markdown::plain(&source.replace("\\|", "|")).trim_matches(['|', ' ']).to_owned(),
            _ => markdown::plain(&source),
        };
        (escape::one_line(&text), paths, names)
    }
}

/// `~~Find the bell~~ done`, but not `~~Three~~ two seals to break` or `~~Find Oren~~ Rescue Oren`.
fn struck_out(item: &str) -> Option<&str> {
    let (struck, rest) = item.strip_prefix("~~")?.split_once("~~")?;
    let first = rest.trim_start();
    let is_reworded =
        first.starts_with(char::is_uppercase) || first.starts_with(char::is_alphanumeric) && !struck.contains(' ');
    (!is_reworded || is_closed(rest)).then_some(struck)
}

fn is_title(words: &str) -> bool {
    words.split(' ').count() <= 5 && !words.trim_end_matches(':').contains(':') && Part::of_title(words).is_some()
}

/// Whether it is done, and what follows the box.
fn task(item: &str) -> Option<(bool, &str)> {
    let mut rest = item.strip_prefix('[')?.chars();
    let state = rest.next()?;
    Some((matches!(state, 'x' | 'X' | '-'), rest.as_str().strip_prefix("] ")?))
}

/// HTML, a field, a query or spoiler bars can hold what a reader of the note does not see, and an app's link names a note.
fn may_hide_text(source: &str) -> bool {
    let is_tag = |(at, _): (usize, &str)| {
        let (before, rest) = (&source[..at], &source[at + 1..]);
        !before.ends_with('\\')
            && !rest.starts_with("br")
            && rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '%')
    };
    source.match_indices('<').any(is_tag)
        || ["::", "`=", "`$=", "obsidian:/"].iter().any(|mark| source.contains(mark))
        || !source.starts_with("| ") && source.matches("||").count() > 1
}

fn citations(source: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    footnotes::references(source).chain(citation::marks(source))
}

/// A paragraph, cut after each sentence that ends in footnotes.
fn claims(source: &str) -> Vec<&str> {
    let (mut claims, mut from, mut marks) = (Vec::new(), 0, 0..0);
    for (_, range) in footnotes::references(source) {
        marks = if range.start == marks.end { marks.start..range.end } else { range };
        let ends_sentence = source[..marks.start].trim_end().ends_with(['.', '!', '?', '…', '”', ')', '*', '_']);
        if ends_sentence && source[marks.end..].starts_with(char::is_whitespace) && !source.contains(['~', '<']) {
            claims.extend(source.get(from..marks.end).map(str::trim));
            from = marks.end.max(from);
        }
    }
    claims.push(source[from..].trim());
    claims
}

/// Without inline footnotes or struck text. One that is not closed runs to the end.
fn without_spans(source: &str, open: &str, close: &str) -> String {
    let (mut kept, mut rest) = (String::new(), source);
    while let Some((before, inside)) = rest.split_once(open) {
        kept.push_str(before);
        // The last closing bracket, since a footnote may hold links.
        let after = if open == close { inside.split_once(close) } else { inside.rsplit_once(close) };
        rest = after.map_or("", |(_, after)| after);
    }
    kept + rest
}
