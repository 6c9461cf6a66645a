//! The Obsidian pass on one note: linking its names, or converting its properties.

mod links;
mod properties;

use debrief_campaign::plan::{Draft, Plan};
use debrief_notes::vault::{Vault, basename};
use debrief_text::language::Language;
use debrief_text::problem::Result;

pub use links::{StartLink, start_link};
pub use properties::{StartProperties, start_properties};

fn note_text<'a>(vault: &'a Vault, path: &str) -> Result<&'a str> {
    Ok(&vault.writable_note(path)?.text)
}

/// `work` is what the undo history and the report call it: `Links`.
fn plan(vault: &Vault, path: &str, text: String, work: &str, summary: &str) -> Plan {
    let mut draft = Draft::new(vault);
    draft.write(path, text, summary);
    let label = format!("{work} of {}", basename(path));
    draft.into_plan(label.clone(), label, Language::English)
}
