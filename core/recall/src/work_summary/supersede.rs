//! Offers to mark a note as superseded when another ticket now owns its work.

use std::sync::LazyLock;

use debrief_campaign::plan::Draft;
use debrief_campaign::plan::template::property;
use debrief_campaign::review::{Decisions, Group, Item};
use debrief_notes::markdown::frontmatter;
use debrief_notes::vault::Vault;
use debrief_text::pattern::pattern;
use debrief_transcript::Transcript;
use regex::Regex;

use super::place::{NOTE_TYPE, Work};

static HANDED_OVER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i-u:(?:move[sd]?|moving|continues?|tracked|track|handled|folded|superseded|replaced|duplicate|belongs)(?: [a-z]+){0,3} (?:to|in|into|under|by|of)) `?([A-Z][A-Z0-9]+-[0-9]+)",
    )
});

/// The offers are unticked. `path` is the note that this summary goes into.
pub fn offer(
    work: &Work,
    path: &str,
    transcript: &Transcript,
    vault: &Vault,
    decisions: &Decisions,
    draft: &mut Draft,
) -> Option<Group> {
    let is_ours = |ticket: &str| work.ticket.as_deref().is_some_and(|own| own.eq_ignore_ascii_case(ticket));
    let turns = || transcript.turns.iter().enumerate();
    // Each is a note, the ticket that takes it over, and the words that suggest it.
    let mut offers = Vec::new();

    let named =
        turns().flat_map(|(index, turn)| HANDED_OVER.captures_iter(&turn.text).map(move |found| (index, found)));
    let mut successors = named
        .filter_map(|(index, found)| Some((found.get(1)?.as_str(), transcript.cite(index, found.get(0)?.range())?)));
    offers.extend(successors.find(|(ticket, _)| !is_ours(ticket)).map(|(ticket, evidence)| (path, ticket, evidence)));
    for note in work
        .notes(vault)
        .filter(|note| note.property("type") == Some(NOTE_TYPE) && note.property("status") == Some("active"))
    {
        let (Some(own), Some(other)) =
            (work.ticket.as_deref(), note.property("ticket").filter(|ticket| !is_ours(ticket)))
        else {
            continue;
        };
        let mention = turns()
            .find_map(|(index, turn)| transcript.cite(index, turn.text.find(other).map(|at| at..at + other.len())?));
        offers.extend(mention.map(|evidence| (note.path.as_str(), own, evidence)));
    }

    let mut group = Group::new("superseded", "Superseded", None);
    for (path, ticket, evidence) in offers {
        let id = format!("supersede:{path}");
        let selected = decisions.on(&id).is_selected(false);
        if selected {
            mark(path, ticket, draft);
        }
        let text = format!("Mark {path} as superseded by {ticket}");
        group.items.push(Item { id, text, selected, fixed: true, evidence: vec![evidence], ..Item::default() });
    }
    if let Some(ticket) = decisions.typed("superseded-by") {
        mark(path, &ticket, draft);
    }
    (!group.items.is_empty()).then_some(group)
}

fn mark(path: &str, ticket: &str, draft: &mut Draft) {
    let set = |text: &str, key, value| frontmatter::set(text, key, &property(Some(value)));
    let text = draft.text(path).unwrap_or_default();
    match set(text, "status", "superseded").and_then(|text| set(&text, "superseded_by", ticket)) {
        Ok(text) => draft.write(path, text, &format!("superseded by {ticket}")),
        Err(error) => draft.warn(format!("{path} is not marked as superseded: {error}")),
    }
}
