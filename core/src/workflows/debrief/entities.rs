//! The review's people, places and groups: renames, changes of kind, merges and names to ignore.

use crate::campaign::{Campaign, Entity, EntityKind, Glossary};
use crate::findings::{EntityFinding, Fact, Findings, Support};
use crate::fingerprint::fingerprint;
use crate::language::{Language, fold};
use crate::review::{Choice, EntityControls, Group, Item, Question, Sieve, is_misspelling};

const SHOWN_EVIDENCE: usize = 3;
const SOMEONE_NEW: &str = "new";

pub struct Settled {
    pub groups: Vec<Group>,
    pub questions: Vec<Question>,
    pub merge_targets: Vec<Choice>,
    /// In these, `misheard` holds the names to link in this session without making aliases of them.
    pub accepted: Vec<EntityFinding>,
}

struct Candidate {
    /// A known entity's is the path of its note.
    id: String,
    entity: EntityFinding,
    /// The name as the transcript has it.
    heard: String,
    /// What the table called a known entity. Its note gains these as aliases only if the user ticks them.
    other_names: Vec<String>,
    /// The index of the candidate that it was merged into.
    merged_into: Option<usize>,
}

/// Also teaches `sieve` the renames, so it must run before any claim is sifted.
pub fn settle(sieve: &mut Sieve, found: &Findings, campaign: &Campaign, corrections: &mut Glossary) -> Settled {
    let mut candidates = candidates(sieve, found, campaign);
    let questions = merge(sieve, &mut candidates, campaign);
    correct_names(sieve, &mut candidates, campaign, corrections);

    let mut groups = EntityKind::ALL.map(group);
    let mut accepted = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        let (item, entity) = review(sieve, &candidates, index, candidate);
        groups[candidate.entity.kind as usize].items.push(item);
        accepted.extend(entity);
    }
    let new = candidates.iter().filter(|candidate| candidate.entity.known.is_none() && candidate.merged_into.is_none());
    let new = new.map(|candidate| Choice::new(&candidate.id, &candidate.entity.name));
    let merge_targets =
        new.chain(campaign.entities.iter().map(|known| Choice::new(&known.path, &known.name))).collect();
    Settled { groups: groups.into(), questions, merge_targets, accepted }
}

fn group(kind: EntityKind) -> Group {
    match kind {
        EntityKind::Npc => Group::new("npcs", "NPCs", Some("NPC")),
        EntityKind::Location => Group::new("locations", "Locations", Some("location")),
        EntityKind::Faction => Group::new("factions", "Factions", Some("faction")),
    }
}

/// What was found and what the user added, with the name and kind that the user gave each.
fn candidates(sieve: &Sieve, found: &Findings, campaign: &Campaign) -> Vec<Candidate> {
    let extracted = found.entities.iter().filter_map(|entity| {
        let mut entity = entity.clone();
        let is_off_record = !entity.evidence.is_empty() && !entity.evidence.iter().any(|at| sieve.is_on_record(at));
        entity.evidence.retain(|evidence| sieve.is_on_record(evidence));
        if let Some(note) = entity.known.as_ref().and_then(|path| campaign.entity_at(path)) {
            entity.aliases.retain(|alias| note.names().all(|name| name != alias));
        }
        let is_ignored = entity.known.is_none() && campaign.glossary.ignores(&entity.name);
        let id = entity.known.clone().unwrap_or_else(|| format!("entity:{}", fingerprint(&entity.name, 8)));
        (!is_off_record && !is_ignored).then_some((id, entity))
    });
    let added = EntityKind::ALL.into_iter().flat_map(|kind| {
        sieve.added(&group(kind).id).into_iter().filter(|added| !added.claim.text.is_empty()).map(move |added| {
            let (name, evidence) = (added.claim.text, added.claim.evidence);
            (added.item.id, EntityFinding { kind, name, evidence, support: Support::Typed, ..EntityFinding::default() })
        })
    });
    let candidate = |(id, mut entity): (String, EntityFinding)| {
        let heard = entity.name.clone();
        if entity.known.is_none() {
            let decision = sieve.decisions.on(&id);
            entity.name = decision.new_text().unwrap_or(entity.name);
            entity.kind = decision.kind.unwrap_or(entity.kind);
        }
        let other_names = if entity.known.is_some() { std::mem::take(&mut entity.aliases) } else { Vec::new() };
        Candidate { id, entity, heard, other_names, merged_into: None }
    };
    extracted.chain(added).map(candidate).collect()
}

/// Follows the user's merges, and asks about doubtful matches. Two candidates with one name and kind are one.
fn merge(sieve: &Sieve, candidates: &mut Vec<Candidate>, campaign: &Campaign) -> Vec<Question> {
    let mut questions = Vec::new();
    for index in 0..candidates.len() {
        let Candidate { id, entity, heard, .. } = &candidates[index];
        let decision = sieve.decisions.on(id);
        if entity.known.is_some() || decision.ignore {
            continue;
        }
        let question = entity.maybe.as_ref().and_then(|path| campaign.entity_at(path)).map(|known| {
            let text = format!("Is “{heard}” another name or a mishearing of {}?", known.name);
            let options =
                vec![Choice::new(&known.path, format!("Yes, it is {}", known.name)), Choice::new(SOMEONE_NEW, "No")];
            let evidence = entity.evidence.iter().take(1).cloned().collect();
            Question {
                evidence,
                ..Question::new(&format!("match:{heard}"), text, options, Some(SOMEONE_NEW), sieve.decisions)
            }
        });
        let answer = question.as_ref().and_then(|question| question.answer.clone()).filter(|path| path != SOMEONE_NEW);
        let target = decision.merge_into.clone().or(answer).or_else(|| namesake(candidates, index, campaign));
        questions.extend(question);

        let Some(target) = target else { continue };
        if candidates.iter().all(|candidate| candidate.id != target) {
            let evidence = candidates[index].entity.evidence.clone();
            candidates.extend(campaign.entity_at(&target).map(|known| Candidate::known(known, evidence)));
        }
        let found = candidates.iter().position(|candidate| candidate.id == target);
        // Every merge points at an unmerged candidate, so chains stay flat and a loop cannot form.
        let Some(root) = found.map(|at| candidates[at].merged_into.unwrap_or(at)).filter(|&root| root != index) else {
            continue;
        };
        for (at, candidate) in candidates.iter_mut().enumerate() {
            if at == index || candidate.merged_into == Some(index) {
                candidate.merged_into = Some(root);
            }
        }
    }
    questions
}

/// The id of the entity whose name the user gave to a candidate.
fn namesake(candidates: &[Candidate], index: usize, campaign: &Campaign) -> Option<String> {
    let Candidate { entity, heard, .. } = candidates.get(index)?;
    if entity.name == *heard && entity.support != Support::Typed {
        return None;
    }
    let name = fold(&entity.name);
    let known = campaign
        .entities
        .iter()
        .find(|known| known.kind == entity.kind && known.names().any(|other| fold(other) == name));
    let mut others = candidates.iter().enumerate().filter(|(at, _)| *at != index).map(|(_, other)| other);
    let other = others.find(|other| other.entity.kind == entity.kind && fold(&other.entity.name) == name);
    known.map(|known| known.path.clone()).or_else(|| other.map(|other| other.id.clone()))
}

impl Candidate {
    fn known(known: &Entity, evidence: Vec<crate::evidence::Evidence>) -> Self {
        let (kind, name, path) = (known.kind, known.name.clone(), known.path.clone());
        let entity = EntityFinding { kind, name, known: Some(path), evidence, ..EntityFinding::default() };
        Self { id: known.path.clone(), heard: known.name.clone(), entity, other_names: Vec::new(), merged_into: None }
    }
}

/// A misspelt name is corrected wherever it stands. Another name for the same entity becomes its alias.
fn correct_names(sieve: &mut Sieve, candidates: &mut [Candidate], campaign: &Campaign, corrections: &mut Glossary) {
    for index in 0..candidates.len() {
        let Candidate { id, entity, heard, merged_into, .. } = &candidates[index];
        if sieve.decisions.on(id).ignore && entity.known.is_none() {
            corrections.ignored_names.push(heard.clone());
            continue;
        }
        let root = merged_into.unwrap_or(index);
        let target = &candidates[root].entity;
        let note = target.known.as_ref().and_then(|path| campaign.entity_at(path));
        let aliases = note.map(|note| note.aliases.as_slice()).unwrap_or_default();
        let right = |wrong: &str| closest_form(wrong, &target.name, aliases);

        let mut new_aliases = Vec::new();
        if *heard != target.name {
            let spelling = right(heard).or_else(|| merged_into.is_none().then(|| target.name.clone()));
            match &spelling {
                Some(spelling) => sieve.renames.correct(heard, spelling),
                None => new_aliases.push(heard.clone()),
            }
            corrections.spellings.push((heard.clone(), target.name.clone()));
        }
        for wrong in &entity.misheard {
            sieve.renames.correct(wrong, &right(wrong).unwrap_or_else(|| target.name.clone()));
        }
        if merged_into.is_some() {
            new_aliases.extend(entity.aliases.iter().cloned());
        }
        candidates[root].entity.aliases.append(&mut new_aliases);
    }
    let names = candidates.iter().flat_map(|candidate| candidate.entity.aliases.iter().chain([&candidate.entity.name]));
    for name in names.filter(|name| name.contains(' ')).cloned().collect::<Vec<_>>() {
        if !candidates
            .iter()
            .any(|candidate| candidate.heard != candidate.entity.name && name.contains(&candidate.heard))
        {
            sieve.renames.keep(&name);
        }
    }
}

/// The name, alias or single word of the name that `wrong` is a misspelling of, if any.
fn closest_form(wrong: &str, name: &str, aliases: &[String]) -> Option<String> {
    let forms = [name].into_iter().chain(aliases.iter().map(String::as_str)).chain(name.split(' '));
    let likeness = |form: &&str| strsim::normalized_levenshtein(&wrong.to_lowercase(), &form.to_lowercase());
    let closest = forms.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    closest.filter(|form| *form == wrong || is_misspelling(wrong, form)).map(str::to_owned)
}

/// The candidate's item with its claims under it, and the entity if it is ticked.
fn review(sieve: &mut Sieve, all: &[Candidate], index: usize, candidate: &Candidate) -> (Item, Option<EntityFinding>) {
    let Candidate { id, entity, merged_into, .. } = candidate;
    let merged = all.iter().filter(|other| other.merged_into == Some(index)).map(|other| &other.entity);
    let parts: Vec<_> = [entity].into_iter().chain(merged).filter(|_| merged_into.is_none()).collect();
    let decision = sieve.decisions.on(id);
    let is_known = entity.known.is_some();
    let is_wanted =
        entity.support.doubt().is_none() || parts.len() > 1 || decision.text.is_some() || decision.kind.is_some();

    let mut aliases: Vec<String> = Vec::new();
    for alias in entity.aliases.iter().map(|alias| sieve.renames.apply(alias)) {
        if alias != entity.name && !aliases.contains(&alias) {
            aliases.push(alias);
        }
    }
    let mut accepted = EntityFinding {
        aliases: aliases.clone(),
        misheard: candidate.other_names.clone(),
        facts: Vec::new(),
        news: Vec::new(),
        ..entity.clone()
    };
    let mut children = Vec::new();
    for Fact { field, claim } in parts.iter().flat_map(|part| &part.facts) {
        let sifted = sieve.sift(&format!("{id}:{field:?}"), claim);
        let claim = sifted
            .and_then(|sifted| sifted.badged(Language::English.say(field.phrase(entity.kind))).show_in(&mut children));
        accepted.facts.extend(claim.map(|claim| Fact { field: *field, claim }));
    }
    for claim in parts.iter().flat_map(|part| &part.news) {
        accepted.news.extend(sieve.sift(&format!("{id}:news"), claim).and_then(|sifted| sifted.show_in(&mut children)));
    }

    for name in &candidate.other_names {
        let id = format!("{id}:alias:{}", fingerprint(name, 8));
        let selected = sieve.decisions.on(&id).is_selected(false);
        accepted.aliases.extend(selected.then(|| name.clone()));
        let badge = Some("Add as an alias".to_owned());
        let heard = entity.evidence.iter().find(|evidence| evidence.quote.contains(name.as_str()));
        let evidence = heard.or(entity.evidence.first()).into_iter().cloned().collect();
        children.push(Item { id, text: name.clone(), badge, selected, evidence, fixed: true, ..Item::default() });
    }
    aliases.extend(candidate.other_names.iter().cloned());

    let merged_into = merged_into.and_then(|root| all.get(root)).map(|root| root.entity.name.clone());
    let item = Item {
        id: id.clone(),
        text: entity.name.clone(),
        badge: Some(if is_known { "Known" } else { "New" }.to_owned()),
        selected: merged_into.is_none() && decision.is_selected(is_wanted),
        doubt: entity.support.doubt().map(str::to_owned),
        evidence: entity.evidence.iter().take(SHOWN_EVIDENCE).cloned().collect(),
        fixed: is_known,
        ignorable: !is_known,
        entity: Some(EntityControls { kind: entity.kind, known: is_known, aliases, merged_into }),
        children,
        ..Item::default()
    };
    let accepted = item.selected.then_some(accepted);
    (item, accepted)
}
