//! Links the first mention of each known name in each paragraph of a note. Each link can be unticked.

use std::ops::Range;

use debrief_campaign::Campaign;
use debrief_campaign::review::{Decisions, Group, Item, Job, Review};
use debrief_notes::markdown::link::{Linker, Mention};
use debrief_notes::markdown::{escape, splice};
use debrief_notes::vault::{Vault, basename};
use debrief_text::language::counted;
use debrief_text::problem::Result;
use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::json;
use tsify::Tsify;

use super::{note_text, plan};

/// In characters, on each side of a name.
const WORDS_SHOWN: usize = 40;

#[derive(Debug, Deserialize, Tsify)]
pub struct StartLink {
    /// The campaign's folder.
    pub campaign: String,
    pub path: String,
}

pub fn start_link(vault: &Vault, request: StartLink) -> Result<Box<dyn Job>> {
    note_text(vault, &request.path)?;
    let known = Known::read(vault, &request.campaign)?;
    Ok(Box::new(LinkNote { request, known }))
}

struct LinkNote {
    request: StartLink,
    known: Known,
}

/// The campaign's names, as of one revision of the vault.
struct Known {
    revision: u64,
    linker: Linker,
    warnings: Vec<String>,
}

impl Known {
    fn read(vault: &Vault, root: &str) -> Result<Self> {
        let campaign = Campaign::load(vault, root)?;
        Ok(Self { revision: vault.revision(), linker: campaign.linker(vault, &[], &[]), warnings: campaign.warnings })
    }
}

impl LinkNote {
    /// The note with the links that are ticked. `offer` is given every link, with its id and whether it is ticked.
    fn linked(
        &mut self,
        vault: &Vault,
        decisions: &Decisions,
        mut offer: impl FnMut(&str, &Mention, String, bool),
    ) -> Result<String> {
        if self.known.revision != vault.revision() {
            self.known = Known::read(vault, &self.request.campaign)?;
        }
        let text = note_text(vault, &self.request.path)?;
        let mut edits = Vec::new();
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for mention in self.known.linker.mentions(text, &self.request.path) {
            let count = counts.entry(mention.path).and_modify(|count| *count += 1).or_insert(1);
            let id = ["link", mention.path, &count.to_string()].join(":");
            let selected = decisions.on(&id).is_selected(true);
            offer(text, &mention, id, selected);
            edits.extend(selected.then_some((mention.range, mention.link)));
        }
        Ok(splice::replace_all(text, edits))
    }
}

impl Job for LinkNote {
    fn review(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Review> {
        let mut items = Vec::new();
        let text = self.linked(vault, decisions, |text, mention, id, selected| {
            let (text, badge) = (around(text, &mention.range), Some(basename(mention.path).to_owned()));
            items.push(Item { id, text, badge, selected, fixed: true, ..Item::default() });
        })?;
        let path = &self.request.path;
        let summary = format!("{} added", counted(items.iter().filter(|item| item.selected).count(), "link"));
        Ok(Review {
            heading: format!("Link the names in {}", basename(path)),
            key: format!("link:{path}"),
            warnings: self.known.warnings.clone(),
            groups: vec![Group { items, ..Group::new("links", "Links", None) }],
            plan: plan(vault, path, text, "Links", &summary),
            ..Review::default()
        })
    }

    fn data(&mut self, vault: &Vault, decisions: &Decisions) -> Result<serde_json::Value> {
        Ok(json!({ "text": self.linked(vault, decisions, |_, _, _, _| ())? }))
    }
}

/// The name among its neighbours on its line.
fn around(text: &str, name: &Range<usize>) -> String {
    fn near(side: impl Iterator<Item = char>) -> (usize, &'static str) {
        let mut line = side.take_while(|c| !matches!(c, '\n' | '\r'));
        (line.by_ref().take(WORDS_SHOWN).map(char::len_utf8).sum(), line.next().map_or("", |_| "…"))
    }
    let (before, cut_before) = near(text[..name.start].chars().rev());
    let (after, cut_after) = near(text[name.end..].chars());
    escape::one_line(&format!("{cut_before}{}{cut_after}", &text[name.start - before..name.end + after]))
}
