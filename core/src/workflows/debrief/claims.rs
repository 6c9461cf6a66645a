//! The review's groups of plain claims, and which of them the user accepted.

use crate::campaign::{Campaign, Glossary};
use crate::findings::{Claim, Event, Findings, Flag, ItemChange, ItemFate, Lore, ThreadChange, ThreadUpdate};
use crate::fingerprint::fingerprint;
use crate::language::{Language, Phrase, capitalised};
use crate::plan::footnotes::shortened;
use crate::review::{Group, Item, Sieve, Sifted};
use crate::workflows::progression::{Characters, Home};

const THREAD_NAME_CHARS: usize = 50;

/// All groups in the order of display, with `entity_groups` in their place. The findings hold no entities.
pub fn settle(
    sieve: &mut Sieve,
    found: &Findings,
    home: &Home,
    entity_groups: Vec<Group>,
    corrections: &mut Glossary,
) -> (Vec<Group>, Findings) {
    let campaign = &home.campaign;
    let (flag_group, flags) = flags(sieve, &found.flags, campaign, corrections);
    let (mut summary_group, summary) = sieve.group(Group::new("summary", "Summary", Some("sentence")), &found.summary);
    let date = found.in_world_date.as_ref().and_then(|date| sieve.sift("date", date));
    let in_world_date = date.and_then(|date| date.badged("In-world date").show_in(&mut summary_group.items));
    let (event_group, events) = events(sieve, &found.events);
    let (lore_group, lore) = lore(sieve, &found.lore);
    let (thread_group, threads) = threads(sieve, &found.threads, campaign);
    let characters = Characters::sift(sieve, &found.moments, &home.members);
    let (item_group, items) = items(sieve, &found.items);
    let (reminder_group, reminders) =
        sieve.group(Group::new("reminders", "Reminders", Some("reminder")), &found.reminders);
    let (note_group, notes) = sieve.group(Group::new("notes", "DM notes", Some("note")), &found.notes);

    let before = [flag_group, summary_group, event_group, lore_group, item_group];
    let after = [thread_group].into_iter().chain(characters.groups).chain([reminder_group, note_group]);
    let accepted = Findings {
        model: found.model.clone(),
        summary,
        in_world_date,
        events,
        lore,
        moments: characters.accepted,
        threads,
        flags,
        reminders,
        notes,
        items,
        ..Findings::default()
    };
    (before.into_iter().chain(entity_groups).chain(after).collect(), accepted)
}

fn flags(sieve: &mut Sieve, found: &[Flag], campaign: &Campaign, corrections: &mut Glossary) -> (Group, Vec<Flag>) {
    let mut group = Group::new("flags", "Continuity flags", Some("flag"));
    let mut accepted = Vec::new();
    for flag in found.iter().filter(|flag| !campaign.glossary.dismisses(&flag.claim.text)) {
        let Some(mut sifted) = sieve.sift("flag", &flag.claim) else { continue };
        if sieve.decisions.on(&sifted.item.id).ignore {
            corrections.dismissed_flags.push(flag.claim.text.clone());
        }
        sifted.item.against.clone_from(&flag.against);
        sifted.item.ignorable = true;
        accepted.extend(sifted.show_in(&mut group.items).map(|claim| Flag { claim, against: flag.against.clone() }));
    }
    accepted.extend(added(sieve, &mut group).map(|claim| Flag { claim, against: None }));
    (group, accepted)
}

fn events(sieve: &mut Sieve, found: &[Event]) -> (Group, Vec<Event>) {
    let mut group = Group::new("events", "Recap", Some("event"));
    let mut all: Vec<(Sifted, Option<String>, bool)> = Vec::new();
    for event in found {
        let scene = event.scene.as_ref().map(|scene| sieve.renames.apply(scene));
        all.extend(sieve.sift("event", &event.claim).map(|sifted| (sifted, scene, event.consequential)));
    }
    // An event made from selected text goes where it happened, in that scene.
    let place = |sifted: &Sifted| sifted.claim.evidence.first().map(|evidence| (evidence.turn, evidence.start));
    for sifted in sieve.added(&group.id) {
        let later = place(&sifted).and_then(|at| all.iter().position(|(other, ..)| place(other) > Some(at)));
        let at = later.unwrap_or(all.len());
        let scene = all.get(at.saturating_sub(1)).and_then(|(_, scene, _)| scene.clone());
        all.insert(at, (sifted, scene, true));
    }
    let accept = |(mut sifted, scene, consequential): (Sifted, _, bool)| {
        sifted.item.badge = consequential.then(|| "Timeline".to_owned());
        Some(Event { claim: sifted.show_in(&mut group.items)?, scene, consequential })
    };
    let accepted = all.into_iter().filter_map(accept).collect();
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
    accepted.extend(added(sieve, &mut group).map(|claim| Lore { claim, source: String::new() }));
    (group, accepted)
}

/// In the result, `major` says that the user asked for an arc note.
fn threads(sieve: &mut Sieve, found: &[ThreadUpdate], campaign: &Campaign) -> (Group, Vec<ThreadUpdate>) {
    let mut group = Group::new("threads", "Plot threads", Some("thread"));
    let mut all = Vec::new();
    for update in found {
        all.extend(sieve.sift("thread", &update.claim).map(|sifted| (update.name.clone(), update.change, sifted)));
    }
    for mut sifted in sieve.added(&group.id) {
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
    let mut group = Group::new("items", "Items", Some("item"));
    let mut accepted = Vec::new();
    for change in found {
        // The item's name is what the user edits, since it is what the recap and the ledger show.
        let named = Claim { text: change.item.clone(), ..change.claim.clone() };
        let holder = change.holder.as_deref().unwrap_or(Language::English.say(Phrase::Party));
        let badge = format!("{} {}", capitalised(holder), Language::English.say(change.fate.phrase()));
        let claim = sieve.sift("item", &named).and_then(|sifted| sifted.badged(badge).show_in(&mut group.items));
        accepted.extend(claim.map(|claim| ItemChange { item: claim.text.clone(), claim, ..change.clone() }));
    }
    let gained = |claim: Claim| ItemChange { item: claim.text.clone(), holder: None, fate: ItemFate::Gained, claim };
    accepted.extend(added(sieve, &mut group).map(gained));
    (group, accepted)
}

fn added(sieve: &Sieve, group: &mut Group) -> impl Iterator<Item = Claim> {
    sieve.added(&group.id).into_iter().filter_map(|sifted| sifted.show_in(&mut group.items))
}
