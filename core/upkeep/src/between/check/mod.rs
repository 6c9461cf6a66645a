//! Looks the campaign over for dead links, likely duplicates and names that keep coming up without a note.

mod dead_links;
mod duplicates;
mod recurring;

use debrief_campaign::plan::{Draft, ReportLine, ReportSection};
use debrief_campaign::review::{Decisions, Group};
use debrief_notes::vault::Vault;
use debrief_text::language::counted;
use serde_json::json;

use super::Outcome;
use super::wiki::Wiki;

pub fn run(wiki: &Wiki, vault: &Vault, decisions: &Decisions) -> Outcome {
    let mut draft = Draft::new(vault);
    let (dead, repairs) = dead_links::find(wiki, vault, decisions, &mut draft);
    let duplicates = duplicates::find(&wiki.campaign.entities);
    let recurring = recurring::find(wiki, vault);
    let offers = recurring::offer_notes(wiki, vault, &recurring, decisions, &mut draft);

    let data = json!({ "deadLinks": dead, "duplicates": duplicates, "recurringNames": recurring });
    let mut outcome = Outcome::new(wiki, "Campaign check".to_owned(), draft, data);
    outcome.review.groups = vec![
        Group { items: repairs, ..Group::new("links", "Dead links to repair", None) },
        Group { items: offers, ..Group::new("names", "Start a note for", None) },
    ];

    let at = |path: &str, text: String| ReportLine { path: Some(path.to_owned()), text };
    let dead_lines = dead.iter().map(|link| {
        let guess = link.suggestion.as_ref().map(|path| format!(" (probably {path})")).unwrap_or_default();
        at(&link.path, format!("line {}: {}{guess}", link.line, link.target))
    });
    let duplicate_lines =
        duplicates.iter().map(|pair| at(pair.paths[0], format!("and {}: {}", pair.paths[1], pair.reason)));
    let name_lines = recurring.iter().map(|name| {
        let text = format!("{}, in sessions {}", name.name, name.sessions.join(", "));
        ReportLine { path: None, text }
    });
    let findings: [(&str, &str, Vec<_>, &str); 3] = [
        ("dead link", "", dead_lines.collect(), "Only those that are ticked in the review are repaired."),
        ("likely duplicate", "", duplicate_lines.collect(), "If two are the same, merge their notes."),
        ("recurring name", " without a note", name_lines.collect(), "Tick a name in the review to start its note."),
    ];
    for (noun, rest, mut lines, advice) in findings {
        let heading = if lines.is_empty() { format!("No {noun}s{rest}") } else { counted(lines.len(), noun) + rest };
        lines.extend((!lines.is_empty()).then(|| ReportLine { path: None, text: advice.to_owned() }));
        outcome.review.plan.report.sections.push(ReportSection { heading, lines, copy: None });
    }
    outcome
}
