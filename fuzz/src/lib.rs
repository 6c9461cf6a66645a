//! What the fuzz targets share.

use debrief_core::engine::{Engine, JobId, ReviewRequest};
use debrief_core::problem::Result;
use debrief_core::review::{Decisions, Item, Review};
use debrief_core::vault::Vault;
use debrief_core::workflows::debrief::start_debrief;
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

pub fn engine_with<'a>(notes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Engine {
    let mut engine = Engine::default();
    engine.vault = Vault::of(notes);
    engine
}

/// Starts a debrief in a small campaign.
pub fn debrief(transcript: &str) -> Result<(Engine, JobId)> {
    let mut engine = engine_with(CAMPAIGN);
    let sources = json!([{ "name": "game.txt", "bytes": transcript }]);
    let job =
        start_debrief(&mut engine, request(json!({ "campaign": "", "sources": sources, "today": "2026-03-06" })))?;
    Ok((engine, job))
}

pub fn review(engine: &mut Engine, job: JobId) -> Result<Review> {
    engine.review(ReviewRequest { job, decisions: Decisions::default() })
}

/// Every quote is verbatim, every path stays in the vault, and every new note has valid properties.
pub fn check_debrief(engine: &mut Engine, job: JobId) {
    let review = review(engine, job).expect("a debrief that has started can be reviewed");
    let turns = engine.job_turns(job).expect("an open job").turns;
    let mut items: Vec<&Item> = review.groups.iter().flat_map(|group| &group.items).collect();
    while let Some(item) = items.pop() {
        items.extend(&item.children);
        for evidence in &item.evidence {
            assert!(turns[evidence.turn].text[evidence.start..].starts_with(&evidence.quote), "{evidence:?}");
        }
    }
    for change in &review.plan.changes {
        assert!(change.path.split('/').all(|part| !part.is_empty() && !part.starts_with('.')), "{}", change.path);
        assert_eq!(change.before.as_ref(), engine.vault.note(&change.path).map(|note| &note.text));
        if let Some(note) = change.after.as_ref().filter(|_| !change.path.starts_with("transcripts/")) {
            assert!(debrief_core::markdown::frontmatter::parse(note).is_ok(), "{note}");
        }
    }
}

/// Whether `after` has every byte of `before`, in order.
pub fn only_adds(before: &str, after: &str) -> bool {
    let mut rest = after.bytes();
    before.bytes().all(|byte| rest.any(|other| other == byte))
}
