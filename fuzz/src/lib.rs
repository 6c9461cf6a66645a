//! What the fuzz targets share.

use debrief_campaign::review::{Decisions, Item};
use debrief_llm::Consults;
use debrief_notes::markdown::frontmatter;
use debrief_notes::vault::{LoadedFile, Note, Vault};
use debrief_text::problem::Result;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const CAMPAIGN: [(&str, &str); 3] = [
    ("campaign-context.md", include_str!("../../examples/campaign/campaign-context.md")),
    ("npcs/yeva-stroud.md", include_str!("../../examples/campaign/npcs/yeva-stroud.md")),
    ("locations/tarnwick.md", include_str!("../../examples/campaign/locations/tarnwick.md")),
];

/// A request as the shell would send it.
pub fn request<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).expect("a well-formed request")
}

pub fn vault_with<'a>(notes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vault {
    notes.into_iter().map(|(path, text)| Note::new(LoadedFile { path: path.into(), bytes: text.into() })).collect()
}

/// Starts a debrief in a small campaign.
pub fn debrief(transcript: &str) -> Result<(Vault, Box<dyn Consults>)> {
    let vault = vault_with(CAMPAIGN);
    let sources = json!([{ "name": "game.txt", "bytes": transcript }]);
    let start = request(json!({ "campaign": "", "sources": sources, "today": "2026-03-06" }));
    debrief_game::debrief::start_debrief(&vault, start).map(|job| (vault, job))
}

/// Every quote is verbatim, every path stays in the vault, and every new note has valid properties.
pub fn check_debrief(vault: &Vault, job: &mut dyn Consults) {
    let review = job.review(vault, &Decisions::default()).expect("a debrief that has started can be reviewed");
    let turns = &job.source().expect("a transcript").cleared(vault, &Decisions::default()).turns;
    let mut items: Vec<&Item> = review.groups.iter().flat_map(|group| &group.items).collect();
    while let Some(item) = items.pop() {
        items.extend(&item.children);
        for evidence in &item.evidence {
            assert!(turns[evidence.turn].text[evidence.start..].starts_with(&evidence.quote), "{evidence:?}");
        }
    }
    for change in &review.plan.changes {
        assert!(change.path.split('/').all(|part| !part.is_empty() && !part.starts_with('.')), "{}", change.path);
        assert_eq!(change.before.as_ref(), vault.note(&change.path).map(|note| &note.text));
        if let Some(note) = change.after.as_ref().filter(|_| !change.path.starts_with("transcripts/")) {
            assert!(frontmatter::parse(note).is_ok(), "{note}");
        }
    }
}

/// Whether `after` has every byte of `before`, in order.
pub fn only_adds(before: &str, after: &str) -> bool {
    let mut rest = after.bytes();
    before.bytes().all(|byte| rest.any(|other| other == byte))
}
