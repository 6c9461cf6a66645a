//! Converts a note's frontmatter to the style that Obsidian writes.

use debrief_campaign::review::{Decisions, Job, Review};
use debrief_notes::markdown::frontmatter;
use debrief_notes::vault::{Vault, basename};
use debrief_text::problem::Result;
use serde::Deserialize;
use serde_json::json;
use tsify::Tsify;

use super::{note_text, plan};

#[derive(Debug, Deserialize, Tsify)]
pub struct StartProperties {
    pub path: String,
}

pub fn start_properties(vault: &Vault, StartProperties { path }: StartProperties) -> Result<Box<dyn Job>> {
    note_text(vault, &path)?;
    Ok(Box::new(ConvertProperties { path }))
}

struct ConvertProperties {
    path: String,
}

impl ConvertProperties {
    /// With invalid YAML, the note as it is and a warning.
    fn converted(&self, vault: &Vault) -> Result<(String, Option<String>)> {
        let text = note_text(vault, &self.path)?;
        Ok(match frontmatter::convert(text) {
            Ok(converted) => (converted, None),
            Err(error) => (text.to_owned(), Some(format!("{}: {error}. The note is left as it is.", self.path))),
        })
    }
}

impl Job for ConvertProperties {
    fn review(&mut self, vault: &Vault, _decisions: &Decisions) -> Result<Review> {
        let (text, warning) = self.converted(vault)?;
        Ok(Review {
            heading: format!("Convert the properties of {}", basename(&self.path)),
            key: format!("properties:{}", self.path),
            warnings: warning.into_iter().collect(),
            plan: plan(vault, &self.path, text, "Properties", "converted to Obsidian's style"),
            ..Review::default()
        })
    }

    fn data(&mut self, vault: &Vault, _decisions: &Decisions) -> Result<serde_json::Value> {
        Ok(json!({ "text": self.converted(vault)?.0 }))
    }
}
