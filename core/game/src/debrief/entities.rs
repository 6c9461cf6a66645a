//! The review's people, places and groups: renames, changes of kind, merges and names to ignore.

use debrief_campaign::findings::{EntityFinding, Fact, ProfileField, Support};
use debrief_campaign::review::{Choice, EntityControls, Group, Item, Question, Sieve, Stage, Topic, is_misspelling};
use debrief_campaign::{Campaign, Entity, EntityKind, Glossary};
use debrief_notes::vault::Vault;
use debrief_text::closeness;
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::{Language, fold};

use super::reading::Reading;

const SHOWN_EVIDENCE: usize = 3;
const SOMEONE_NEW: &str = "new";
const UNDECIDED: &str = "later";
/// Ahead of the name of a player character or the party, as a merge's target.
const THE_PARTY: &str = "The party";
const OF_THE_PARTY: &str = "party:";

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
    /// The player character or the party that the user says it is.
    of_party: Option<String>,
    /// An earlier debrief of the session wrote to a note for it, which is gone.
    is_deleted: bool,
    /// The user answered that it is not the known one whom it sounds like.
    is_confirmed_new: bool,
}

/// Also teaches `sieve` the renames, so it must run before any claim is sifted.
pub fn settle(sieve: &mut Sieve, reading: &Reading, vault: &Vault, corrections: &mut Glossary) -> Settled {
    let campaign = &reading.campaign;
    let mut candidates = candidates(sieve, reading, vault);
    let questions = merge(sieve, &mut candidates, campaign);
    correct_names(sieve, &mut candidates, campaign, corrections);

    for Candidate { heard, merged_into, entity, .. } in &candidates {
        let name = merged_into.and_then(|root| candidates.get(root)).map_or(&entity.name, |root| &root.entity.name);
        sieve.subjects.insert(heard.clone(), name.clone());
    }

    let mut groups = EntityKind::ALL.map(|kind| Group { stage: Stage::Folded, ..group(kind) });
    let mut accepted = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        let (item, entity) = review(sieve, &candidates, index, candidate);
        groups[candidate.entity.kind as usize].items.push(item);
        accepted.extend(entity);
    }
    let new = candidates.iter().filter(|candidate| candidate.entity.known.is_none() && candidate.merged_into.is_none());
    let new = new.map(|candidate| Choice::new(&candidate.id, &candidate.entity.name));
    let characters = campaign.context.players.iter().map(|player| &player.character).filter(|name| !name.is_empty());
    let party =
        characters.map(String::as_str).chain([campaign.context.party.first().map_or(THE_PARTY, String::as_str)]);
    let party = party.map(|name| Choice::new(format!("{OF_THE_PARTY}{name}"), name));
    let known = campaign.entities.iter().map(|known| Choice::new(&known.path, &known.name));
    let merge_targets = party.chain(new).chain(known).collect();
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
fn candidates(sieve: &Sieve, reading: &Reading, vault: &Vault) -> Vec<Candidate> {
    let (found, campaign) = (&reading.findings.entities, &reading.campaign);
    let id_of = |it: &EntityFinding| it.known.clone().unwrap_or_else(|| format!("entity:{}", fingerprint(&it.name, 8)));
    // What the user decided about a name in the outline holds although the model does not list it.
    let decided = reading.replaced.iter().flat_map(|outline| &outline.entities).filter(|entity| {
        let decision = sieve.decisions.items.get(&id_of(entity)).filter(|it| it.ignore || it.selected != Some(false));
        decision.is_some() && found.iter().all(|other| id_of(other) != id_of(entity))
    });
    let extracted = found.iter().chain(decided).filter_map(|entity| {
        let mut entity = entity.clone();
        let is_off_record = !entity.evidence.is_empty() && !entity.evidence.iter().any(|at| sieve.is_on_record(at));
        entity.evidence.retain(|evidence| sieve.is_on_record(evidence));
        if let Some(note) = entity.known.as_ref().and_then(|path| campaign.entity_at(path)) {
            entity.aliases.retain(|alias| note.names().all(|name| name != alias));
        }
        let is_ignored = entity.known.is_none() && campaign.glossary.ignores(&entity.name);
        (!is_off_record && !is_ignored).then(|| (id_of(&entity), entity))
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
        let written = reading.earlier.as_ref().and_then(|earlier| earlier.record.note_of(&entity.name));
        let is_deleted = entity.known.is_none() && written.is_some_and(|(path, _)| !vault.contains(path));
        if is_deleted {
            entity.support = Support::Doubtful("You deleted its note.".to_owned());
        }
        let of_party = sieve.decisions.on(&id).merge_into.as_ref().and_then(|it| it.strip_prefix(OF_THE_PARTY));
        let of_party = of_party.filter(|_| entity.known.is_none()).map(str::to_owned);
        Candidate { id, entity, heard, other_names, merged_into: None, of_party, is_deleted, is_confirmed_new: false }
    };
    extracted.chain(added).map(candidate).collect()
}

/// Follows the user's merges, and asks about doubtful matches. Two candidates with one name and kind are one.
fn merge(sieve: &Sieve, candidates: &mut Vec<Candidate>, campaign: &Campaign) -> Vec<Question> {
    let mut questions = Vec::new();
    for index in 0..candidates.len() {
        let Candidate { id, entity, heard, of_party, .. } = &candidates[index];
        let decision = sieve.decisions.on(id);
        if entity.known.is_some() || decision.ignore || of_party.is_some() {
            continue;
        }
        let question = entity.maybe.as_ref().and_then(|path| campaign.entity_at(path)).map(|known| {
            let forms: Vec<_> = [heard].into_iter().chain(&entity.misheard).map(|it| format!("“{it}”")).collect();
            let text = format!("Is {} another name or a mishearing of {}?", forms.join(" or "), known.name);
            let options = vec![
                Choice::new(&known.path, format!("Yes, it is {}", known.name)),
                Choice::new(SOMEONE_NEW, "No, it is new"),
                Choice::new(UNDECIDED, "Not sure"),
            ];
            let evidence = entity.evidence.iter().take(1).cloned().collect();
            Question {
                evidence,
                topic: Topic::Name,
                ..Question::new(&format!("match:{heard}"), text, options, Some(UNDECIDED), sieve.decisions)
            }
        });
        let answer = question.as_ref().and_then(|question| question.answer.clone());
        if answer.as_deref() == Some(SOMEONE_NEW) {
            candidates[index].is_confirmed_new = true;
        }
        let answer = answer.filter(|path| path != SOMEONE_NEW && path != UNDECIDED);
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
    fn known(known: &Entity, evidence: Vec<debrief_transcript::evidence::Evidence>) -> Self {
        let (kind, name, path) = (known.kind, known.name.clone(), known.path.clone());
        let entity = EntityFinding { kind, name, known: Some(path), evidence, ..EntityFinding::default() };
        let (id, heard) = (known.path.clone(), known.name.clone());
        Self {
            id,
            heard,
            entity,
            other_names: Vec::new(),
            merged_into: None,
            of_party: None,
            is_deleted: false,
            is_confirmed_new: false,
        }
    }
}

/// A misspelt name is corrected wherever it stands. Another name for the same entity becomes its alias.
fn correct_names(sieve: &mut Sieve, candidates: &mut [Candidate], campaign: &Campaign, corrections: &mut Glossary) {
    for index in 0..candidates.len() {
        let Candidate { id, entity, heard, merged_into, of_party, .. } = &candidates[index];
        if sieve.decisions.on(id).ignore && entity.known.is_none() {
            corrections.ignored_names.push(heard.clone());
            continue;
        }
        // A party without a name has none to correct it to.
        if campaign.context.party.is_empty() && of_party.as_deref() == Some(THE_PARTY) {
            corrections.ignored_names.push(heard.clone());
            continue;
        }
        if let Some(name) = of_party {
            for form in [heard].into_iter().chain(&entity.misheard) {
                closest_form(form, name, &[]).inspect(|spelling| sieve.renames.correct(form, spelling));
                corrections.spellings.push((form.clone(), name.clone()));
            }
            continue;
        }
        let root = merged_into.unwrap_or(index);
        let target = &candidates[root].entity;
        let note = target.known.as_ref().and_then(|path| campaign.entity_at(path));
        let aliases = note.map(|note| note.aliases.as_slice()).unwrap_or_default();
        let right = |wrong: &str| closest_form(wrong, &target.name, aliases);

        // A note that is made settles the name by itself.
        if candidates[index].is_confirmed_new && *heard == target.name && sieve.decisions.on(id).selected == Some(false)
        {
            corrections.spellings.push((heard.clone(), heard.clone()));
        }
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
    let likeness = |form: &&str| closeness(wrong, form);
    let closest = forms.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    closest.filter(|form| *form == wrong || is_misspelling(wrong, form)).map(str::to_owned)
}

/// The candidate's item with its claims under it, and the entity if it is ticked.
fn review(sieve: &mut Sieve, all: &[Candidate], index: usize, candidate: &Candidate) -> (Item, Option<EntityFinding>) {
    let Candidate { id, entity, merged_into, of_party, is_deleted, .. } = candidate;
    let merged = all.iter().filter(|other| other.merged_into == Some(index)).map(|other| &other.entity);
    let parts: Vec<_> = [entity].into_iter().chain(merged).filter(|_| merged_into.is_none()).collect();
    let decision = sieve.decisions.on(id);
    let is_known = entity.known.is_some();
    let is_edited = parts.len() > 1 || decision.text.is_some() || decision.kind.is_some();
    let is_wanted = (entity.support.doubt().is_none() || is_edited || candidate.is_confirmed_new) && !is_deleted;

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
        is_present: parts.iter().any(|part| part.is_present),
        ..entity.clone()
    };
    let mut children = Vec::new();
    for field in ProfileField::ALL {
        let kind = format!("{id}:{field:?}");
        let facts = parts.iter().flat_map(|part| &part.facts).filter(|fact| fact.field == field);
        let mut all: Vec<_> = facts.filter_map(|fact| sieve.sift(&kind, &fact.claim)).collect();
        all.extend(sieve.left_over(&kind, [].iter()));
        let badge = Language::English.say(field.phrase(entity.kind));
        let claims = all.into_iter().filter_map(|sifted| sifted.badged(badge).show_in(&mut children));
        accepted.facts.extend(claims.map(|claim| Fact { field, claim }));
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
    let merged_into = merged_into.or_else(|| of_party.clone());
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
