//! Adds a later pass of the same day's work to its note. Nothing that the note says is removed.

use std::ops::Range;

use debrief_campaign::review::{Choice, Decisions, Question};
use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::{outline, splice};
use debrief_text::language::fold;
use debrief_text::terms::terms;
use hashbrown::HashSet;

use super::carry;
use super::comment::is_placeholder;
use super::note::{CONTEXT, ISSUE, NOTHING, PR_SUMMARY, SOLUTION, STEPS, Section, joined};

/// The share of a new block's words that an old one must hold to count as the same, perhaps edited by the user.
const SAME_BLOCK: f64 = 0.8;
/// The share below which a solution is another one.
const SAME_SOLUTION: f64 = 0.6;
const SAME_PROBLEM: f64 = 0.3;
const CHANGE_NOTICE: &str =
    "> The solution changed later that day. The earlier one is kept under Solution, marked superseded.";

pub struct Merged {
    pub text: String,
    /// Asked when the note has a solution and the new one differs.
    pub question: Option<Question>,
}

pub fn merge(note: &str, sections: &[Section], decisions: &Decisions) -> Merged {
    let question = sections
        .iter()
        .find(|section| section.heading == SOLUTION)
        .and_then(|new| solution_question(note, new, is_same_problem(note, sections), decisions));
    let is_superseded = question.as_ref().is_some_and(|question| question.answer.as_deref() == Some("supersede"));

    let mut text = note.to_owned();
    for (index, section) in sections.iter().enumerate() {
        let Some(body) = body_of(&text, section.heading) else {
            let next = sections.iter().skip(index + 1).find_map(|later| find(&text, later.heading));
            if !section.blocks.is_empty() {
                text = match next {
                    Some(next) => splice::insert_block(&text, next.heading.start, &section.whole()),
                    None => splice::append(&text, &section.whole()),
                };
            }
            continue;
        };
        let old = text.get(body.clone()).unwrap_or_default();
        text = match section.heading {
            _ if section.blocks.is_empty() => continue,
            _ if is_empty(old) => filled(&text, body, section),
            CONTEXT => continue,
            SOLUTION if is_superseded => above(&text, &body, &section.body(), "Superseded"),
            // These two are rewritten as a whole, and only when there is news.
            _ if section.is_for_pasting() && (text == note || words(&section.body()).is_subset(&words(old))) => {
                continue;
            }
            _ if section.is_for_pasting() => carried_on(&text, body, section, is_superseded),
            _ => extended(&text, body, section),
        };
    }
    if let Some(steps) = body_of(&text, STEPS).filter(|_| is_superseded && !text.contains(CHANGE_NOTICE)) {
        text = splice::insert_block(&text, steps.start, CHANGE_NOTICE);
    }
    Merged { text, question }
}

/// A later conversation that names no problem goes on with the earlier one.
fn is_same_problem(note: &str, sections: &[Section]) -> bool {
    let new = sections.iter().find(|section| section.heading == ISSUE && !section.blocks.is_empty());
    let told = |heading| body_of(note, heading).and_then(|body| note.get(body)).filter(|old| !is_empty(old));
    let old = told(ISSUE).or_else(|| told(SOLUTION));
    let telling = |text: &str| terms(text).collect();
    new.zip(old).is_none_or(|(new, old)| share(&telling(&new.body()), &telling(old)) >= SAME_PROBLEM)
}

fn solution_question(note: &str, new: &Section, is_same_problem: bool, decisions: &Decisions) -> Option<Question> {
    let old = note.get(body_of(note, SOLUTION)?).filter(|old| !is_empty(old) && !new.blocks.is_empty())?;
    let shared = share(&words(&new.body()), &words(old));
    let options = vec![Choice::new("supersede", "It replaces the earlier one"), Choice::new("add", "It adds to it")];
    let says_so = ["replaced", "reverted", "instead"].iter().any(|word| words(&new.body()).contains(*word));
    let guess = if shared < SAME_SOLUTION && (is_same_problem || says_so) { "supersede" } else { "add" };
    let text = "The note has a solution already. What is the new one to it?".to_owned();
    (shared < SAME_BLOCK).then(|| Question::new("solution", text, options, Some(guess), decisions))
}

fn find(text: &str, heading: &str) -> Option<outline::Section> {
    let first_words = fold(heading.split(" / ").next().unwrap_or(heading));
    outline::sections(text)
        .into_iter()
        .find(|section| section.level == 2 && fold(&section.title).starts_with(&first_words))
}

fn body_of(text: &str, heading: &str) -> Option<Range<usize>> {
    find(text, heading).map(|section| section.body)
}

fn is_empty(body: &str) -> bool {
    matches!(body.trim(), "" | NOTHING)
}

/// In place of the word that says that the section is empty.
fn filled(text: &str, body: Range<usize>, section: &Section) -> String {
    match lines_in(text, body.clone()).find(|line| !line.is_blank()) {
        Some(line) => splice::replace(text, line.start..line.end(), &section.body()),
        None => splice::insert_block(text, body.start, &section.body()),
    }
}

/// The new text on top, with the old kept under a heading.
fn above(text: &str, body: &Range<usize>, new: &str, old_heading: &str) -> String {
    splice::insert_block(text, body.start, &format!("{new}\n\n### {old_heading}"))
}

/// What a section says now, without its earlier versions.
pub fn current<'a>(text: &'a str, heading: &str) -> Option<&'a str> {
    text.get(own_part(text, body_of(text, heading)?)).map(str::trim)
}

fn own_part(text: &str, body: Range<usize>) -> Range<usize> {
    let subsection = outline::sections(text).into_iter().find(|inner| body.contains(&inner.heading.start));
    body.start..subsection.map_or(body.end, |inner| inner.heading.start)
}

/// With one text for both conversations. The old one is kept below it if it says anything more.
fn carried_on(text: &str, body: Range<usize>, section: &Section, is_superseded: bool) -> String {
    let filled: Vec<_> = lines_in(text, own_part(text, body.clone())).filter(|line| !line.is_blank()).collect();
    let old = text.get(own_part(text, body.clone())).unwrap_or_default().trim();
    let carry = if section.heading == PR_SUMMARY { carry::pr_summary } else { carry::ticket_comment };
    let new = joined(&carry(&section.blocks, old, is_superseded), 1);
    let is_kept = |line: &str| is_placeholder(line) || new.contains(line.trim());
    match filled.first().zip(filled.last()) {
        Some((first, last)) if old.lines().all(is_kept) => splice::replace(text, first.start..last.end(), &new),
        _ => above(text, &body, &new, "Earlier version"),
    }
}

/// With the blocks that the section lacks, ahead of its subsections.
fn extended(text: &str, body: Range<usize>, section: &Section) -> String {
    let old = text.get(body.clone()).unwrap_or_default();
    let old_lines: Vec<_> =
        old.lines().map(|line| words(line.trim_start_matches(|c: char| c.is_ascii_digit()))).collect();
    let is_there = |block: &String| match block.strip_prefix("```") {
        Some(_) => words(block).is_subset(&words(old)),
        None => {
            let new = words(block.lines().next().unwrap_or_default().trim_start_matches("1. "));
            old_lines.iter().any(|line| share(&new, line) >= SAME_BLOCK && artifacts_kept(block, old))
        }
    };
    let new: Vec<_> = section.blocks.iter().filter(|block| !is_there(block)).cloned().collect();
    let own = own_part(text, body);
    let numbered = |line: &str| line.split_once(". ").and_then(|(number, _)| number.parse::<u16>().ok());
    let last_item = lines_in(text, own.clone()).filter_map(|line| Some((numbered(line.text)?, line.next))).last();
    let end = splice::prose_end(text, own);
    let block = joined(&new, last_item.map_or(1, |(number, _)| usize::from(number) + 1));
    match last_item {
        Some((_, at))
            if at == end && new.first().is_some_and(|first| first.starts_with("1. ")) && text[..at].ends_with('\n') =>
        {
            splice::insert(text, at, &format!("{block}\n"))
        }
        _ => splice::insert_block(text, end, &block),
    }
}

/// Two lines that differ only in a path or a command are not the same.
fn artifacts_kept(block: &str, old: &str) -> bool {
    block.lines().take(1).flat_map(|line| line.split('`').skip(1).step_by(2)).all(|code| old.contains(code))
}

fn words(text: &str) -> HashSet<String> {
    fold(text).split(' ').map(str::to_owned).collect()
}

fn share(new: &HashSet<String>, old: &HashSet<String>) -> f64 {
    new.intersection(old).count() as f64 / new.len().max(1) as f64
}
