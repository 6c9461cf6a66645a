//! Puts each section of one note into the like section of another, and session blocks in their order.

use std::ops::Range;

use debrief_campaign::SessionNumber;
use debrief_campaign::plan::blocks::{self, SessionBlock};
use debrief_campaign::plan::footnotes;
use debrief_notes::markdown::lines::{line_start, lines, lines_in};
use debrief_notes::markdown::outline::{self, Section};
use debrief_notes::markdown::private::Privacy;
use debrief_notes::markdown::splice;
use debrief_text::language::Phrase;
use hashbrown::{HashMap, HashSet};

/// `kept` with the body of `given` in it.
pub fn merged(kept: &str, given: &str, privacy: &Privacy) -> String {
    let given = &with_own_labels(given, kept);
    let whole = below_title(given, privacy);
    let mut text = kept.to_owned();
    let opening = below_title(&text, privacy);
    text = with_lines(&text, lead(&text, &opening), &given[lead(given, &whole)], privacy);
    for section in children(given, &whole) {
        let find = |text: &str| counterpart(text, &below_title(text, privacy), &section);
        let Some(own) = find(&text) else {
            let end = splice::prose_end(&text, blocks::body(&text));
            let is_empty = given[section.body.clone()].trim().is_empty();
            text = placed(&text, below_title(&text, privacy), end, given, &section, is_empty);
            continue;
        };
        text = with_lines(&text, lead(&text, &own.body), &given[lead(given, &section.body)], privacy);
        for child in children(given, &section.body) {
            let body = find(&text).map_or(text.len()..text.len(), |own| own.body);
            text = match counterpart(&text, &body, &child) {
                Some(block) if children(given, &child.body).is_empty() => {
                    with_lines(&text, lead(&text, &block.body), &given[child.body], privacy)
                }
                Some(block) => splice::insert_block(&text, block.body.end, given[child.range()].trim_end()),
                None => placed(&text, body.clone(), splice::prose_end(&text, body), given, &child, false),
            };
        }
    }
    text
}

/// Adds a whole section: a session's block among the others in `region`, and any other at `end`.
fn placed(text: &str, region: Range<usize>, end: usize, given: &str, section: &Section, is_empty: bool) -> String {
    let neighbours = blocks::session_blocks(text, &region);
    let fits = |number: &SessionNumber| {
        !neighbours.is_empty()
            && neighbours.iter().all(|(other, block)| other != number && block.level == section.level)
    };
    match SessionNumber::of_heading(&section.title).filter(fits) {
        _ if is_empty => text.to_owned(),
        Some(number) if given[section.heading.clone()].starts_with('#') => {
            let title = given[section.heading.clone()].trim_start_matches('#').trim().to_owned();
            let lead = Some(given[section.body.clone()].trim_matches(['\n', '\r']).to_owned());
            let block = SessionBlock { number: &number, title, lead, items: Vec::new(), footnotes: Vec::new() };
            block.place(text, region, section.level)
        }
        _ => splice::insert_block(text, end, given[section.range()].trim_end()),
    }
}

/// The body without the note's title, unless that title is what makes the text below it private.
fn below_title(text: &str, privacy: &Privacy) -> Range<usize> {
    let body = blocks::body(text);
    let sections = outline::sections(text);
    let is_title = |first: &&Section| {
        first.level == 1
            && first.body.end == text.len()
            && text[body.start..first.heading.start].trim().is_empty()
            && !privacy
                .private_ranges("", text)
                .iter()
                .any(|range| range.start > 0 && range.contains(&first.heading.start))
            && !debrief_notes::markdown::private::is_secrets_title(&first.title)
    };
    sections.first().filter(is_title).map_or(body.clone(), |title| title.body.clone())
}

/// The outermost sections that start in `region`.
fn children(text: &str, region: &Range<usize>) -> Vec<Section> {
    let mut end = region.start;
    let mut sections = outline::sections(text);
    sections.retain(|section| {
        let is_outermost = (end..region.end).contains(&section.heading.start);
        end = if is_outermost { section.body.end } else { end };
        is_outermost
    });
    sections
}

/// What `region` holds ahead of its first section.
fn lead(text: &str, region: &Range<usize>) -> Range<usize> {
    region.start..children(text, region).first().map_or(region.end, |first| first.heading.start)
}

/// Never a deeper one, since the subsections of a private section would fall outside it. The titles of two sessions
/// may differ, unless a tag could make one private.
fn counterpart(text: &str, region: &Range<usize>, section: &Section) -> Option<Section> {
    let number = SessionNumber::of_heading(&section.title).filter(|_| !section.title.contains('#'));
    let is_same_phrase = |title: &str| Phrase::meanings(&section.title).iter().any(|phrase| phrase.matches(title));
    children(text, region).into_iter().filter(|own| own.level <= section.level).find(|own| {
        let is_same_session = number.is_some() && SessionNumber::of_heading(&own.title) == number;
        let is_alike = own.is_titled(&section.title) || is_same_phrase(&own.title) || is_same_session;
        // A title that tells more than the session's number must not be lost.
        let tells_more = is_same_session && !own.is_titled(&section.title) && section.title.split(' ').count() > 2;
        is_alike && !tells_more && own.title.contains('#') == section.title.contains('#')
    })
}

/// Adds `given` to `region`, ahead of its footnotes, less the items and one-line paragraphs that are there already.
fn with_lines(text: &str, region: Range<usize>, given: &str, privacy: &Privacy) -> String {
    let present: HashSet<_> = lines_in(text, region.clone()).map(|line| line.text.trim_end()).collect();
    let all: Vec<_> = lines(given).map(|line| line.text).collect();
    // Inside a fence or a comment, an equal line is not the same thing said twice.
    let is_plain = !["```", "~~~", "%%", "<!--"].iter().any(|mark| given.contains(mark));
    let is_repeat = |at: usize| {
        let line = all[at].trim_end();
        let [before, after] = [at.wrapping_sub(1), at + 1].map(|near| all.get(near).map_or("", |near| near.trim_end()));
        let is_item = line.starts_with("- ") && (after.is_empty() || after.starts_with("- "));
        let is_paragraph = line.starts_with(char::is_alphanumeric) && before.is_empty() && after.is_empty();
        is_plain && present.contains(line) && (is_item || is_paragraph || footnotes::definition(line).is_some())
    };
    let mut new: Vec<_> = (0..all.len()).filter(|&at| !is_repeat(at)).map(|at| all[at]).collect();
    new.dedup_by(|one, other| is_plain && one.is_empty() && other.is_empty());
    let is_footnote = |line: &str| footnotes::definition(line).is_some();
    let (words, notes) =
        new.split_at(new.iter().rposition(|line| !line.is_empty() && !is_footnote(line)).map_or(0, |at| at + 1));

    // A private label hides the rest of its section.
    let is_label = |part: &Range<usize>| region.contains(&part.start) && part.end >= region.end;
    let label = privacy.private_parts(text).into_iter().find(is_label).map(|part| line_start(text, part.start));
    let region = region.start..label.unwrap_or(region.end).max(region.start);
    let end = splice::prose_end(text, region.clone());
    let first_footnote = lines_in(text, region.clone()).find(|line| is_footnote(line.text));
    // Footnotes stay with text that may be private from a label on.
    let first_footnote = first_footnote.filter(|_| !words.iter().any(|line| line.starts_with("**")));
    let words_end = first_footnote.map_or(end, |line| splice::prose_end(text, region.start..line.start));
    if words_end == end {
        return splice::insert_block(text, end, new.join("\n").trim_matches('\n'));
    }
    let text = splice::insert_block(text, end, notes.join("\n").trim_matches('\n'));
    splice::insert_block(&text, words_end, words.join("\n").trim_matches('\n'))
}

/// `given` with a new label for each footnote whose label means something else in `kept`.
fn with_own_labels(given: &str, kept: &str) -> String {
    let taken: HashMap<_, _> = footnotes::definitions(kept).collect();
    let clashes =
        footnotes::definitions(given).filter(|(label, text)| taken.get(label).is_some_and(|other| other != text));
    let free = |label: &str| {
        let mut candidates = (2..).map(|number| format!("[^{label}-{number}]"));
        candidates.find(|mark| !kept.contains(mark) && !given.contains(mark)).unwrap_or_default()
    };
    clashes.fold(given.to_owned(), |text, (label, _)| text.replace(&format!("[^{label}]"), &free(label)))
}
