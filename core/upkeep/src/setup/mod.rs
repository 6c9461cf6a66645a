//! Sets up a campaign: writes its context, and fits it to the notes that the vault has. Nothing is moved or renamed.

mod form;
mod habits;
mod rule_items;
mod speakers;
mod survey;
mod words;

use std::collections::BTreeMap;

use debrief_campaign::plan::{Draft, ReportLine, ReportSection};
use debrief_campaign::review::{Decisions, Group, Job, Review};
use debrief_campaign::{CONTEXT_NOTE, Campaign, Folder, Player, Rule};
use debrief_notes::markdown::frontmatter::{self, Properties, Value};
use debrief_notes::vault::{LoadedFile, Note, Vault, basename, join};
use debrief_text::language::Language;
use debrief_text::problem::{Problem, Result};
use debrief_transcript::{SourceFile, Transcript};
use serde::Deserialize;
use serde_json::json;
use tsify::Tsify;

use form::Form;
use habits::Habits;
use rule_items::{RuleItems, changed_settings};
use speakers::Speakers;

const NEW_CONTEXT: &str = include_str!("campaign-context.md");

#[derive(Debug, Deserialize, Tsify)]
pub struct StartSetup {
    /// The campaign's folder, which need not exist yet; empty for the vault's root.
    pub root: String,
    /// `YYYY-MM-DD`
    pub today: String,
    /// The files of a session, whose speakers are offered in place of a typed roster.
    #[serde(default)]
    #[tsify(optional)]
    pub sources: Vec<SourceFile>,
}

pub fn start_setup(vault: &Vault, StartSetup { root, today, sources }: StartSetup) -> Result<Box<dyn Job>> {
    let parts: Vec<_> = root.split(['/', '\\']).map(str::trim).filter(|part| !matches!(*part, "" | ".")).collect();
    let is_refused =
        |part: &&str| part.starts_with('.') || part.contains(|c: char| c.is_control() || ":*?\"<>|".contains(c));
    if parts.iter().any(is_refused) {
        return Err(Problem::bad_input(format!(
            "{root} cannot hold a campaign. Choose a visible folder of the vault, without : * ? \" < > or | in its name."
        )));
    }
    let transcript = (!sources.is_empty()).then(|| Transcript::read_session(&sources)).transpose()?;
    let mut setup = Setup { root: vault.spelled(&parts.join("/")), today, transcript, found: None, habits: None };
    // A context that cannot be read should stop the command, not open an empty review.
    setup.propose(vault, &Decisions::default())?;
    Ok(Box::new(setup))
}

struct Setup {
    root: String,
    today: String,
    transcript: Option<Transcript>,
    /// The rules that the survey found, as of one revision of the vault.
    found: Option<(u64, Vec<survey::Found>)>,
    /// The habits of the notes that these rules take in.
    habits: Option<(Vec<Rule>, Habits)>,
}

impl Setup {
    /// The review, and the campaign as it would be afterwards.
    fn propose(&mut self, vault: &Vault, decisions: &Decisions) -> Result<(Review, Campaign)> {
        let path = join(&self.root, CONTEXT_NOTE);
        let refuse = |cause: String| Problem::bad_input(format!("{path}: {cause}"));
        let existing = existing_context(vault, &path)?;
        let none = Properties::default();
        let context = existing.and_then(|note| note.properties().ok()).unwrap_or(&none);
        let with = |text: &str, changes: &[(&str, Value)]| -> Result<(String, Campaign)> {
            let text =
                changes.iter().try_fold(text.to_owned(), |text, (key, value)| frontmatter::set(&text, key, value));
            let text = text.map_err(|error| refuse(format!("{error}. Fix them and try again.")))?;
            let note = Note::new(LoadedFile { path: path.clone(), bytes: text.into() });
            Campaign::of_context(vault, &note).map(|campaign| (note.text, campaign))
        };

        if self.found.as_ref().is_none_or(|(revision, _)| *revision != vault.revision()) {
            (self.found, self.habits) = (Some((vault.revision(), survey::rules(vault, &self.root))), None);
        }
        let saved = Rule::all_in(context, &mut Vec::new()).map_err(refuse)?;
        let items = RuleItems::new(&saved, self.found.as_ref().map_or(&[], |(_, rules)| rules), decisions);
        let accepted = items.accepted();
        let start = existing.map_or(NEW_CONTEXT, |note| &note.text);
        let settings = changed_settings(context, &saved, &accepted);
        let habits = match self.habits.take().filter(|(rules, _)| *rules == accepted) {
            Some((_, habits)) => habits,
            None => Habits::of(vault, &with(start, &settings)?.1),
        };
        let mut speakers = None;
        if let Some(transcript) = &self.transcript {
            let mut known = with(start, &settings)?.1;
            known.context.gm = decisions.typed("gm").or(known.context.gm);
            if known.context.players.is_empty() {
                known.context.players.clone_from(&habits.players);
            }
            speakers = Speakers::of(transcript, &known, decisions);
        }
        let Form { fields, questions, mut changes, .. } =
            Form::new(context, &habits, speakers, basename(&self.root), decisions);
        self.habits = Some((accepted, habits));
        changes.extend(settings);
        let (text, campaign) = with(start, &changes)?;

        let groups = items.groups(vault, &self.root, &campaign);
        let mut draft = Draft::new(vault);
        let keys: Vec<_> = changes.iter().map(|(key, _)| *key).filter(|_| existing.is_some()).collect();
        draft.write(&path, text, &keys.join(", "));
        let warnings = [items.warnings, campaign.warnings.clone(), std::mem::take(&mut draft.warnings)].concat();
        let mut plan = draft.into_plan("Campaign setup".into(), "Campaign set up".into(), Language::English);
        plan.report.sections.extend(self.findings(vault, &campaign, &groups));
        let heading = if existing.is_some() { "Change the campaign's setup" } else { "Set up a campaign" }.into();
        let key = format!("setup:{}", self.root);
        Ok((Review { heading, key, warnings, fields, questions, groups, plan, ..Review::default() }, campaign))
    }

    fn findings(&self, vault: &Vault, campaign: &Campaign, groups: &[Group]) -> Vec<ReportSection> {
        let found = groups.iter().filter_map(|group| {
            let ticked = group.items.iter().filter(|item| item.selected);
            let rules = ticked
                .map(|item| item.badge.as_ref().map_or(item.text.clone(), |count| format!("{} ({count})", item.text)));
            Some(rules.collect::<Vec<_>>().join("; "))
                .filter(|rules| !rules.is_empty())
                .map(|rules| format!("{}: {rules}", group.title))
        });
        let layout = &campaign.layout;
        let recap = layout.recap_stem(&campaign.next_session(), "Its Title", &self.today);
        let next = [
            Some(format!("The next recap: {}.md", vault.spelled(&recap))),
            Some(format!("A new NPC: {}.md", layout.stem(Folder::Npcs, "Their Name"))),
            layout
                .history_heading
                .as_ref()
                .map(|heading| format!("A known NPC's sessions go where its note has them, else under: {heading}")),
            layout
                .events_heading
                .as_ref()
                .map(|heading| format!("A known place's sessions go where its note has them, else under: {heading}")),
        ];
        let section = |heading: &str, lines: Vec<String>| ReportSection {
            heading: heading.into(),
            lines: lines.into_iter().map(|text| ReportLine { path: None, text }).collect(),
            copy: None,
        };
        let context = &campaign.context;
        let players = context.players.iter().map(|Player { name, character, .. }| match (&**name, &**character) {
            (name, "") => format!("{name} is a player, with no character yet"),
            ("", character) => format!("{character} is a player character"),
            _ => format!("{name} plays {character}"),
        });
        let table = context.gm.iter().map(|gm| format!("{gm} is the game master")).chain(players);
        let sections = [
            section("At the table", table.collect()),
            section("Found in the vault", found.collect()),
            section("What a debrief will write", next.into_iter().flatten().collect()),
        ];
        sections.into_iter().filter(|section| !section.lines.is_empty()).collect()
    }
}

impl Job for Setup {
    fn review(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Review> {
        Ok(self.propose(vault, decisions)?.0)
    }

    fn data(&mut self, vault: &Vault, decisions: &Decisions) -> Result<serde_json::Value> {
        let campaign = self.propose(vault, decisions)?.1;
        let paths =
            |kind| campaign.layout.notes(vault, kind).into_iter().map(|note| note.path.as_str()).collect::<Vec<_>>();
        let entities = campaign.entities.iter().map(|entity| json!({ "kind": entity.kind, "name": entity.name, "aliases": entity.aliases, "path": entity.path }));
        let sessions =
            campaign.sessions.iter().map(|session| json!({ "number": session.number.padded(1), "path": session.path }));
        Ok(json!({
            "root": campaign.root,
            "entities": entities.collect::<Vec<_>>(),
            "characters": paths(Folder::Characters),
            "arcs": paths(Folder::Arcs),
            "sessions": sessions.collect::<Vec<_>>(),
            "nextSession": campaign.next_session().first,
        }))
    }
}

/// Fails when there is one that a splice could damage.
fn existing_context<'a>(vault: &'a Vault, path: &str) -> Result<Option<&'a Note>> {
    let spelled = vault.spelled(path);
    if spelled != path {
        return Err(Problem::bad_input(format!("Rename {spelled} to {CONTEXT_NOTE}, in lower case, and try again.")));
    }
    match vault.note(path) {
        Some(note) => Campaign::of_context(vault, note.writable()?).map(|_| Some(note)),
        None => Ok(None),
    }
}

/// Of two that are equally common, the later.
fn most_common<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut seen: BTreeMap<T, (usize, usize)> = BTreeMap::new();
    for (position, item) in items.enumerate() {
        let (count, last) = seen.entry(item).or_default();
        (*count, *last) = (*count + 1, position);
    }
    seen.into_iter().max_by_key(|(_, rank)| *rank).map(|(item, _)| item)
}
