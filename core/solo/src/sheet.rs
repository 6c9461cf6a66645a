//! The commands that write state files. Each can be undone.

use std::collections::BTreeMap;

use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Decisions, Group, Item, Job, Review};
use debrief_notes::markdown::frontmatter::{self, Value};
use debrief_notes::markdown::splice;
use debrief_notes::vault::Vault;
use debrief_text::Order;
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::{Language, capitalised};
use debrief_text::problem::Result;
use jiff::civil::DateTime;
use serde::Deserialize;
use tsify::Tsify;

use super::check::Comparison;
use super::dice::{Rank, TICKS_IN_A_BOX};
use super::state::{Place, Subject};
use super::{IronswornCampaign, entry, local_time, starting};

#[derive(Debug, Deserialize, Tsify)]
pub struct StartSheetUpdate {
    pub campaign: IronswornCampaign,
    /// The local time, `YYYY-MM-DDTHH:MM:SS`.
    pub now: String,
    pub change: SheetChange,
}

#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum SheetChange {
    /// Brings the numbers up to the log.
    CatchUp,
    /// The stats are edge, heart, iron, shadow and wits.
    Character {
        name: String,
        stats: Vec<i32>,
    },
    Vow {
        name: String,
        rank: Rank,
    },
}

struct SheetUpdate {
    campaign: IronswornCampaign,
    now: DateTime,
    change: SheetChange,
}

pub fn start_sheet_update(StartSheetUpdate { campaign, now, change }: StartSheetUpdate) -> Result<Box<dyn Job>> {
    Ok(Box::new(SheetUpdate { campaign, now: local_time(&now)?, change }))
}

impl Job for SheetUpdate {
    fn review(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Review> {
        let (campaign, mut draft, mut groups) = (&self.campaign, Draft::new(vault), Vec::new());
        let (work, title) = match &self.change {
            SheetChange::CatchUp => {
                let group = self.catch_up(vault, &mut draft, decisions)?;
                let title =
                    if group.items.is_empty() { "The sheet is up to date" } else { "Sheet brought up to the log" };
                groups.push(group);
                ("Sheet", title)
            }
            SheetChange::Character { name, stats } => {
                starting::create_character(campaign, vault, &mut draft, name, stats)?;
                ("New character", "Character created")
            }
            SheetChange::Vow { name, rank } => {
                starting::swear_vow(campaign, vault, &mut draft, name, *rank)?;
                ("New vow", "Vow sworn")
            }
        };
        let heading = format!("{work} of {}", campaign.name());
        Ok(Review {
            key: format!("ironsworn-sheet:{}", campaign.root),
            warnings: std::mem::take(&mut draft.warnings),
            groups,
            plan: draft.into_plan(heading.clone(), title.to_owned(), Language::English),
            heading,
            ..Review::default()
        })
    }

    fn data(&mut self, vault: &Vault, _: &Decisions) -> Result<serde_json::Value> {
        Ok(match self.change {
            SheetChange::CatchUp => serde_json::json!({ "mismatches": self.campaign.open(vault)?.mismatches() }),
            _ => serde_json::json!({}),
        })
    }
}

impl SheetUpdate {
    /// A value that was edited by hand is not behind, and stays.
    fn catch_up(&self, vault: &Vault, draft: &mut Draft, decisions: &Decisions) -> Result<Group> {
        let game = self.campaign.open(vault)?;
        let mut group = Group::new("mismatches", "From the log", None);
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for behind in game.compared.iter().filter(|value| value.is_behind()) {
            let id = format!("sheet:{}", fingerprint(&format!("{} {}", behind.file, behind.what), 8));
            let selected = decisions.on(&id).is_selected(true);
            group.items.push(Item {
                id,
                text: capitalised(&behind.sentence()),
                selected,
                fixed: true,
                ..Item::default()
            });
            let place = game.state.figure(behind.subject).filter(|_| selected).map(|figure| &figure.place);
            by_file.entry(&behind.file).or_default().extend(place.map(|place| (behind, place)));
        }

        let mut lines = Vec::new();
        for (path, changes) in by_file {
            let summary: Vec<_> = changes
                .iter()
                .map(|(Comparison { what, sheet, log, .. }, _)| format!("{what} {sheet} → {log}"))
                .collect();
            let text = updated(draft.text(path).unwrap_or_default(), &changes);
            draft.write(path, text.clone(), &summary.join(", "));
            if draft.text(path) == Some(&text) {
                lines.extend(changes.iter().map(|(behind, _)| entry::line(self.now, &behind.caught_up())));
            }
        }
        // Otherwise setting a number back by hand, as after a rest, would look like no edit.
        draft.write(game.log.path, game.log.with("", &lines), "notes the sheet's new numbers");
        Ok(group)
    }
}

/// Only the numbers change.
fn updated(text: &str, changes: &[(&Comparison, &Place)]) -> String {
    let in_text = |(Comparison { log, subject, .. }, place): &(&Comparison, &Place)| match (place, subject) {
        (Place::Number(range), Subject::Meter(meter)) => Some((range.clone(), meter.written(*log))),
        (Place::Number(range), Subject::Track(_)) => Some((range.clone(), log.to_string())),
        (Place::Boxes(range), _) if log % TICKS_IN_A_BOX == 0 => {
            Some((range.clone(), format!("{}/10 boxes", log / TICKS_IN_A_BOX)))
        }
        (Place::Boxes(range), _) => Some((range.clone(), format!("{log}/40 ticks"))),
        (Place::Property(_), _) => None,
    };
    let mut edits: Vec<_> = changes.iter().filter_map(in_text).collect();
    edits.order_by_key(|(range, _)| range.start);
    changes.iter().fold(splice::replace_all(text, edits), |text, (mismatch, place)| match place {
        Place::Property(key) => frontmatter::set(&text, key, &Value::Text(mismatch.log.to_string())).unwrap_or(text),
        Place::Number(_) | Place::Boxes(_) => text,
    })
}
