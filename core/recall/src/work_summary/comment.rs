//! The two texts that leave the vault: the ticket's comment and the pull request's summary.

use debrief_campaign::findings::Support;
use debrief_notes::markdown::escape;
use debrief_text::artifacts;
use debrief_text::sentences;

use super::entries::{Part, Summary};
use super::note::NOTHING;
use super::place::Work;

/// It leaves room for the heading, so that the whole stays under 150.
pub const COMMENT_WORDS: usize = 140;
pub const MOST_CHANGES: usize = 4;
pub const LABELS: [&str; 5] = ["Root cause", "Fix", "Why it wasn't caught earlier", "Regression risk", "Decision note"];
const UNKNOWN: &str = "None identified.";
const NO_CHANGE: &str = "The conversation names no change.";
const NO_TEST: &str = "The conversation shows no test run.";

/// Whether a paragraph or a bullet says only that there is nothing to say.
pub fn is_placeholder(text: &str) -> bool {
    let text = text.rsplit_once(":** ").map_or(text, |(_, text)| text);
    [UNKNOWN, NO_CHANGE, NO_TEST, NOTHING].contains(&text.trim_start_matches(['>', '-', ' ']).trim_end())
}

pub fn word_count(text: &str) -> usize {
    text.split_whitespace().count()
}

/// A paragraph for each label. Only sentences that name an artifact count, unless the user wrote them.
pub fn ticket_comment(summary: &Summary) -> Vec<String> {
    let said = |part| {
        let claims = summary.entries.iter().filter(|(own, _)| *own == part).map(|(_, claim)| claim);
        let kept = claims.flat_map(|claim| {
            let is_kept = |sentence: &&str| claim.support == Support::Typed || artifacts::names_one(sentence);
            sentences(&claim.text).into_iter().map(|range| &claim.text[range]).filter(is_kept)
        });
        Some(kept.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
    };
    let or_unknown = |text: Option<String>| text.or_else(|| Some(UNKNOWN.to_owned()));
    let texts = [
        or_unknown(said(Part::RootCause)),
        or_unknown(said(Part::Fix).or_else(|| changed_files(summary))),
        said(Part::NotCaught),
        or_unknown(said(Part::Risk)),
        said(Part::DecisionNote),
    ];
    let mut lines: Vec<_> = LABELS.into_iter().zip(texts).filter_map(|(label, text)| Some((label, text?))).collect();
    while lines.iter().map(|(label, text)| word_count(label) + word_count(text)).sum::<usize>() > COMMENT_WORDS {
        let Some((_, longest)) = lines.iter_mut().max_by_key(|(_, text)| word_count(text)) else { break };
        *longest = shorter(longest);
    }
    lines.iter().map(|(label, text)| format!("**{label}:** {}", escape::technical(text))).collect()
}

/// Without its last sentence, or failing that its last word.
fn shorter(text: &str) -> String {
    match sentences(text).as_slice() {
        [.., kept, _] => text[..kept.end].to_owned(),
        _ => format!("{}…", text.rsplit_once(char::is_whitespace).map_or("", |(kept, _)| kept.trim_end())),
    }
}

fn changed_files(summary: &Summary) -> Option<String> {
    let paths: Vec<_> =
        summary.texts(Part::File).filter_map(|file| Some(format!("`{}`", file.split('`').nth(1)?))).collect();
    (!paths.is_empty()).then(|| format!("Changed {}.", paths.join(", ")))
}

/// The lines of one quote block; none without a ticket.
pub fn pr_summary(summary: &Summary, work: &Work) -> Option<Vec<String>> {
    let title = format!("**{}: {}**", escape::inline(work.ticket.as_deref()?), escape::inline(&work.title));
    let mut changes: Vec<_> = summary.texts(Part::Changed).map(str::to_owned).take(MOST_CHANGES).collect();
    changes.extend(changed_files(summary).filter(|_| changes.is_empty()));
    let listed = |label: &str, texts: Vec<String>, absent: &str| {
        let bullets: Vec<_> = texts.iter().map(|text| format!("- {}", escape::technical(text))).collect();
        [String::new(), format!("**{label}**")].into_iter().chain(if bullets.is_empty() {
            vec![format!("- {absent}")]
        } else {
            bullets
        })
    };
    let of = |part| summary.texts(part).map(str::to_owned).collect();
    let lines = [title]
        .into_iter()
        .chain(listed("What changed", changes, NO_CHANGE))
        .chain(listed("How it was tested", of(Part::Tested), NO_TEST))
        .chain(listed("Notes for reviewers", of(Part::ForReviewers), NOTHING));
    Some(lines.map(|line| format!("> {line}").trim_end().to_owned()).collect())
}
