//! In a draft of version 1, an item's id ends in its place in the transcript, and some kinds have other names.

use debrief_transcript::evidence::Evidence;

pub fn by_place(kind: &str, evidence: &Evidence) -> String {
    format!("{kind}:{}.{}", evidence.turn, evidence.start)
}

/// `id` with its kind as it is called now.
pub fn renamed(id: &str) -> String {
    if id.contains(":news:") {
        return format!("event:{id}");
    }
    let fields = [(":Personality:", ":Manner:"), (":Voice:", ":Manner:"), (":Disposition:", ":Attitude:")];
    fields.into_iter().fold(id.to_owned(), |id, (old, new)| id.replace(old, new))
}
