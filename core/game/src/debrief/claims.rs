//! The review's groups of plain claims, and which of them the user accepted.

use debrief_campaign::findings::{
    Claim, Findings, Flag, Highlight, ItemChange, ItemFate, LooseEnd, LooseEndKind, Lore, Scene, ThreadChange,
    ThreadUpdate,
};
use debrief_campaign::plan::footnotes::shortened;
use debrief_campaign::review::{Group, Item, Sieve, Sifted, Stage};
use debrief_campaign::{Campaign, Glossary};
use debrief_notes::vault::Vault;
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::{Language, Phrase, capitalised};

use super::reading::Reading;
use super::retelling::{self, Changed};
use super::{Input, events};
use crate::progression::Characters;

pub const THREAD_NAME_CHARS: usize = 50;
/// Between an item and what else there is to know of it.
pub const BEFORE_DETAIL: &str = " — ";

/// The groups in the order of the recap, and what is ticked in them. The findings hold no entities.
pub(super) fn settle(
    sieve: &mut Sieve,
    input: &Input,
    reading: &Reading,
    vault: &Vault,
    language: Language,
    corrections: &mut Glossary,
) -> (Vec<Group>, Findings) {
    let (found, campaign) = (&reading.findings, &reading.campaign);
    let outline = reading.replaced.as_ref().unwrap_or(found);
    let (flag_group, flags) = flags(sieve, &found.flags, campaign, vault, corrections);
    let (mut stopped_group, stopped) = stopped(sieve, &found.stopped);
    let (event_group, events) = events::settle(sieve, reading, &input.transcript, language);
    let (highlight_group, highlights) = highlights(sieve, &found.highlights);
    let (lore_group, lore) = lore(sieve, &found.lore);
    let (thread_group, threads) = threads(sieve, &found.threads, campaign);
    let characters = Characters::sift(sieve, &found.moments, &reading.home.members);
    let (item_group, items) = items(sieve, &found.items);
    let (reminder_group, reminders) =
        sieve.group(Group::new("reminders", "Reminders", Some("reminder")), &found.reminders, &outline.reminders);
    let (note_group, notes) = sieve.group(Group::new("notes", "DM notes", Some("note")), &found.notes, &outline.notes);
    let mut accepted = Findings {
        model: found.model.clone(),
        scenes: found.scenes.iter().map(|scene| renamed(scene, sieve)).collect(),
        moments: characters.accepted,
        stopped,
        events,
        highlights,
        lore,
        threads,
        flags,
        reminders,
        notes,
        items,
        ..Findings::default()
    };

    let changed = Changed::between(sieve, found, &accepted);
    let summary = std::slice::from_ref(&found.summary);
    let (summary_group, summary) =
        retelling::settle(sieve, Group::new("summary", "Summary", Some("sentence")), summary, &changed);
    let (story_group, story) =
        retelling::settle(sieve, Group::new("story", "The story", Some("sentence")), &found.story, &changed);
    (accepted.summary, accepted.story) = (summary.concat(), story);
    let date = found.in_world_date.as_ref().and_then(|date| sieve.sift("date", date));
    accepted.in_world_date = date.and_then(|date| date.badged("In-world date").show_in(&mut stopped_group.items));

    let read = [summary_group, story_group, stopped_group, event_group, highlight_group, item_group, reminder_group];
    let folded = [lore_group, thread_group, note_group].into_iter().chain(characters.groups);
    let folded = folded.map(|group| Group { stage: Stage::Folded, ..group });
    ([Group { stage: Stage::Decide, ..flag_group }].into_iter().chain(read).chain(folded).collect(), accepted)
}

/// With its names as the user corrected and merged them.
fn renamed(scene: &Scene, sieve: &Sieve) -> Scene {
    let mut names: Vec<String> = Vec::new();
    for name in scene.names.iter().map(|name| sieve.subjects.get(name).unwrap_or(name)) {
        names.extend((!names.contains(name)).then(|| name.clone()));
    }
    Scene { names, ..scene.clone() }
}

fn stopped(sieve: &mut Sieve, found: &[LooseEnd]) -> (Group, Vec<LooseEnd>) {
    let mut group = Group::new("stopped", "Where we stopped", Some("line"));
    let mut accepted = Vec::new();
    for LooseEnd { kind, claim } in found {
        let sifted = sieve.sift("stopped", claim).map(|sifted| sifted.badged(Language::English.say(kind.phrase())));
        accepted
            .extend(sifted.and_then(|it| it.show_in(&mut group.items)).map(|claim| LooseEnd { kind: *kind, claim }));
    }
    accepted.extend(own(sieve, "stopped", &mut group).map(|claim| LooseEnd { kind: LooseEndKind::State, claim }));
    (group, accepted)
}

fn highlights(sieve: &mut Sieve, found: &[Highlight]) -> (Group, Vec<Highlight>) {
    let mut group = Group::new("highlights", "Best moments", Some("quote"));
    let mut accepted = Vec::new();
    for highlight in found {
        let credit = sieve.renames.apply(&highlight.credit);
        let sifted = sieve.sift("highlight", &highlight.claim);
        let speaker = credit.split(", ").next().unwrap_or_default();
        let claim = sifted.and_then(|sifted| sifted.badged(speaker).show_in(&mut group.items));
        accepted.extend(claim.map(|claim| Highlight { claim, credit }));
    }
    accepted.extend(own(sieve, "highlight", &mut group).map(|claim| Highlight { claim, credit: String::new() }));
    (group, accepted)
}

fn flags(
    sieve: &mut Sieve,
    found: &[Flag],
    campaign: &Campaign,
    vault: &Vault,
    corrections: &mut Glossary,
) -> (Group, Vec<Flag>) {
    let mut group = Group::new("flags", "Continuity flags", Some("flag"));
    let mut accepted = Vec::new();
    for flag in found {
        // The glossary is public, and would say that there is a secret to contradict.
        let unworded = format!("Flag {}", fingerprint(&flag.claim.text, 8));
        if campaign.glossary.dismisses(&flag.claim.text) || campaign.glossary.dismisses(&unworded) {
            continue;
        }
        let Some(mut sifted) = sieve.sift("flag", &flag.claim) else { continue };
        if sieve.decisions.on(&sifted.item.id).ignore {
            let is_secret = flag.against.as_ref().is_some_and(|line| line.is_private(vault));
            corrections.dismissed_flags.push(if is_secret { unworded } else { flag.claim.text.clone() });
        }
        sifted.item.against.clone_from(&flag.against);
        sifted.item.ignorable = true;
        accepted.extend(sifted.show_in(&mut group.items).map(|claim| Flag { claim, against: flag.against.clone() }));
    }
    accepted.extend(own(sieve, "flag", &mut group).map(|claim| Flag { claim, against: None }));
    (group, accepted)
}

fn lore(sieve: &mut Sieve, found: &[Lore]) -> (Group, Vec<Lore>) {
    let mut group = Group::new("lore", "Discoveries", Some("discovery"));
    let mut accepted = Vec::new();
    for lore in found {
        let source = sieve.renames.apply(&lore.source);
        let claim = sieve.sift("lore", &lore.claim).and_then(|sifted| sifted.badged(&source).show_in(&mut group.items));
        accepted.extend(claim.map(|claim| Lore { claim, source }));
    }
    accepted.extend(own(sieve, "lore", &mut group).map(|claim| Lore { claim, source: String::new() }));
    (group, accepted)
}

/// In the result, `major` says that the user asked for an arc note.
fn threads(sieve: &mut Sieve, found: &[ThreadUpdate], campaign: &Campaign) -> (Group, Vec<ThreadUpdate>) {
    let mut group = Group::new("threads", "Plot threads", Some("thread"));
    let mut all = Vec::new();
    for update in found {
        all.extend(sieve.sift("thread", &update.claim).map(|sifted| (update.name.clone(), update.change, sifted)));
    }
    for mut sifted in sieve.left_over("thread", [].iter()).into_iter().chain(sieve.added(&group.id)) {
        let text = sifted.claim.text.clone();
        let (name, news) = text.split_once(": ").unwrap_or((&text, &text));
        sifted.claim.text = news.to_owned();
        all.push((shortened(name.trim_end_matches('.'), THREAD_NAME_CHARS), ThreadChange::New, sifted));
    }

    let mut accepted = Vec::new();
    for (name, change, mut sifted) in all {
        let known = campaign.threads.iter().find(|thread| thread.is_called(&name));
        let change = if known.is_some() && change == ThreadChange::New { ThreadChange::Advanced } else { change };
        let id = format!("arc:{}", fingerprint(&name, 8));
        let decision = sieve.decisions.on(&id);
        let name = known.map_or_else(|| sieve.renames.apply(&name), |thread| thread.name.clone());
        let (name, major) = match known {
            Some(_) => (name, false),
            None => (decision.new_text().unwrap_or(name), decision.is_selected(false)),
        };
        if known.is_none() {
            let (badge, evidence) = (Some("Give it an arc note".to_owned()), sifted.item.evidence.clone());
            sifted.item.children.push(Item {
                id,
                text: name.clone(),
                badge,
                selected: major,
                evidence,
                ..Item::default()
            });
        }
        let badge = format!("{name}: {}", Language::English.say(change.phrase()));
        let claim = sifted.badged(badge).show_in(&mut group.items);
        accepted.extend(claim.map(|claim| ThreadUpdate { name, change, major, claim }));
    }
    (group, accepted)
}

fn items(sieve: &mut Sieve, found: &[ItemChange]) -> (Group, Vec<ItemChange>) {
    let mut group = Group::new("items", "Rewards", Some("item"));
    let apart = |claim: Claim| {
        let (item, detail) = claim.text.split_once(BEFORE_DETAIL).unwrap_or((&claim.text, ""));
        (item.to_owned(), Claim { text: detail.to_owned(), ..claim.clone() })
    };
    let mut accepted = Vec::new();
    for change in found {
        let text = format!("{}{BEFORE_DETAIL}{}", change.item, change.claim.text);
        let line = Claim { text: text.trim_end_matches(BEFORE_DETAIL).to_owned(), ..change.claim.clone() };
        let holder = change.holder.as_deref().unwrap_or(Language::English.say(Phrase::Party));
        let badge = format!("{}, {}", capitalised(holder), Language::English.say(change.fate.phrase()));
        let claim = sieve.sift("item", &line).and_then(|sifted| sifted.badged(badge).show_in(&mut group.items));
        accepted.extend(claim.map(apart).map(|(item, claim)| ItemChange { item, claim, ..change.clone() }));
    }
    let gained = |(item, claim)| ItemChange { item, holder: None, fate: ItemFate::Gained, claim };
    accepted.extend(own(sieve, "item", &mut group).map(apart).map(gained));
    (group, accepted)
}

/// The lines that the user added to a group, or wrote into items of it that are no longer found.
fn own(sieve: &mut Sieve, kind: &str, group: &mut Group) -> impl Iterator<Item = Claim> + use<> {
    let all: Vec<Sifted> = sieve.left_over(kind, [].iter()).into_iter().chain(sieve.added(&group.id)).collect();
    all.into_iter().filter_map(|sifted| sifted.show_in(&mut group.items)).collect::<Vec<_>>().into_iter()
}
