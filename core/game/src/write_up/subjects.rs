//! The people, places and groups that the model named: one for each, matched with the wiki, and checked.

use debrief_campaign::findings::{EntityFinding, Fact, ProfileField, Support};
use debrief_campaign::names::{Match, Parts, Who};
use debrief_campaign::{Entity, EntityKind};
use debrief_llm::ground::{Ground, tidy};
use debrief_notes::markdown::link::is_generic;
use debrief_text::{name_key as key, sound_alike};

use super::briefing::Briefing;
use super::reply::{ReadEntity, Standing};

pub const IN_PASSING: &str = "Only mentioned in passing.";
const LONGEST_NAME: usize = 80;
/// With this many, someone gets a note even without a name, since the recap has no room for them.
const DETAILS_OF_A_MAIN_FIGURE: usize = 5;

#[derive(Debug, Clone)]
pub struct Subject {
    pub name: String,
    pub kind: EntityKind,
    /// These and the next hold only what is spoken in the transcript.
    pub aliases: Vec<String>,
    pub misheard: Vec<String>,
    pub standing: Standing,
    /// The index of the turn where it is said to be named.
    turn: usize,
    /// The path of its note.
    pub known: Option<String>,
}

impl Subject {
    fn forms(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases).chain(&self.misheard)
    }

    /// An alias counts only against a name: two people may share a surname or a title.
    fn is(&self, other: &Self) -> bool {
        let calls = |one: &Self, two: &Self| one.forms().any(|form| key(form) == key(&two.name));
        match (&self.known, &other.known) {
            (Some(one), Some(two)) => one == two,
            _ => {
                key(&self.name) == key(&other.name)
                    || (self.kind == other.kind && (calls(self, other) || calls(other, self)))
            }
        }
    }

    fn absorb(&mut self, other: &Self) {
        self.aliases.extend(std::iter::once(&other.name).chain(&other.aliases).cloned());
        self.misheard.extend_from_slice(&other.misheard);
        self.standing = self.standing.min(other.standing);
        self.known = self.known.take().or_else(|| other.known.clone());
    }
}

#[derive(Default)]
pub struct Subjects(pub Vec<Subject>);

impl Subjects {
    /// Files an entity from one part of the transcript, and gives its index. None for the party and its members.
    /// `listed` are all that its reply names.
    pub fn sight(
        &mut self,
        read: &ReadEntity,
        listed: &[ReadEntity],
        ground: &Ground,
        briefing: &Briefing,
    ) -> Option<usize> {
        let name = corrected(&tidy(&read.name), briefing);
        let spoken = |forms: &[String]| {
            forms
                .iter()
                .map(|form| tidy(form))
                .filter(|form| is_usable(form, briefing) && ground.was_said(form))
                .collect()
        };
        let mut subject = Subject {
            aliases: spoken(&read.aliases),
            misheard: spoken(&[read.misheard.as_slice(), std::slice::from_ref(&read.name)].concat()),
            name: Some(name).filter(|name| is_usable(name, briefing))?,
            kind: read.kind,
            standing: read.standing,
            turn: read.identity.said().evidence.first().map_or(0, |cite| cite.turn.saturating_sub(1)),
            known: None,
        };
        subject.misheard.retain(|form| key(form) != key(&subject.name));
        // Whom the model lists beside this one is somebody else.
        let is_listed = |entity: &Entity| listed.iter().any(|other| key(&other.name) == key(&entity.name));
        let by_sound = || like(&subject, briefing).filter(|(it, is_sure)| *is_sure && !is_listed(it)).map(|(it, _)| it);
        subject.known = known(&subject, briefing).or_else(by_sound).map(|entity| entity.path.clone());
        if subject.known.is_some() && briefing.matcher.who(&subject.name).is_some_and(|found| found.spelling.is_some())
        {
            subject.misheard.push(subject.name.clone());
        }
        let Some(index) = self.0.iter().position(|earlier| earlier.is(&subject)) else {
            self.0.push(subject);
            return Some(self.0.len() - 1);
        };
        self.0[index].absorb(&subject);
        Some(index)
    }

    /// The index of the subject that the model means by `name`.
    pub fn called(&self, name: &str) -> Option<usize> {
        let by_name = self.0.iter().position(|subject| key(&subject.name) == key(name));
        by_name.or_else(|| self.0.iter().position(|subject| subject.forms().any(|form| key(form) == key(name))))
    }

    pub fn finding(&self, index: usize, facts: Vec<Fact>, ground: &Ground, briefing: &Briefing) -> EntityFinding {
        let Some(subject) = self.0.get(index) else { return EntityFinding::default() };
        let entity = subject.known.as_ref().and_then(|path| briefing.table.campaign.entity_at(path));
        let mut finding = EntityFinding {
            kind: entity.map_or(subject.kind, |entity| entity.kind),
            name: entity.map_or(&subject.name, |entity| &entity.name).clone(),
            known: subject.known.clone(),
            is_present: matches!(subject.standing, Standing::Present | Standing::Unnamed),
            ..EntityFinding::default()
        };
        let forms = subject.forms().map(String::as_str).chain(entity.into_iter().flat_map(Entity::names));
        let parts = subject.name.split(' ').rev().map(|part| part.strip_suffix("'s").unwrap_or(part));
        let parts = parts.filter(|part| part.starts_with(char::is_uppercase) && !is_generic(part));
        finding.evidence.extend(forms.chain(parts).find_map(|form| ground.mention(form, subject.turn)));
        // Someone may be there without being named.
        if finding.evidence.is_empty() && (entity.is_some() || subject.standing == Standing::Unnamed) {
            let sound = facts.iter().find(|fact| fact.claim.is_sound());
            finding.evidence.extend(sound.and_then(|fact| fact.claim.evidence.first().cloned()));
        }
        finding.facts = facts;

        let others = self.0.iter().enumerate().filter(|(at, _)| *at != index);
        let mut taken: Vec<String> =
            others.flat_map(|(_, other)| other.forms()).chain([&finding.name]).map(|form| key(form)).collect();
        let mut fresh = |form: &&String| {
            let is_fresh = ground.was_said(form) && !taken.contains(&key(form)) && !is_generic(form);
            taken.push(key(form));
            is_fresh
        };
        finding.misheard = subject.misheard.iter().filter(&mut fresh).cloned().collect();
        finding.aliases = subject.aliases.iter().filter(&mut fresh).filter(|alias| is_proper(alias)).cloned().collect();

        if let Some(heard) = entity.and_then(|entity| unlike_spelling(subject, entity, ground, briefing)) {
            finding.misheard.retain(|form| form != heard);
            (finding.name, finding.maybe) = (heard.clone(), finding.known.take());
        } else if entity.is_none() {
            finding.maybe = like(subject, briefing).map(|(entity, _)| entity.path.clone());
        }
        finding.support = support(&finding, subject.standing, ground);
        if entity.is_none() && finding.support == Support::Stated {
            finding.support = twin_doubt(subject, briefing).map_or(Support::Stated, Support::Doubtful);
        }
        finding
    }
}

fn support(finding: &EntityFinding, standing: Standing, ground: &Ground) -> Support {
    let is_new = finding.known.is_none();
    if is_new && standing == Standing::Unnamed && !finding.evidence.is_empty() {
        let details = finding.facts.iter().filter(|fact| fact.field > ProfileField::Identity && fact.claim.is_sound());
        match details.count() >= DETAILS_OF_A_MAIN_FIGURE {
            true => Support::Stated,
            false => {
                Support::Doubtful("They have no name yet. Tick to give them a note under this description.".into())
            }
        }
    } else if finding.evidence.is_empty() || (is_new && !ground.knows_name(&finding.name)) {
        Support::Unsupported("This name is not in the transcript.".to_owned())
    } else if is_new && finding.misheard.is_empty() && !ground.says_name(&finding.name) {
        Support::Doubtful("Only a part of this name was said.".to_owned())
    } else if is_new && is_description(&finding.name, ground) {
        Support::Doubtful("This looks like a description, not a name.".to_owned())
    } else if standing == Standing::Passing {
        Support::Doubtful(IN_PASSING.to_owned())
    } else {
        Support::Stated
    }
}

fn is_description(name: &str, ground: &Ground) -> bool {
    !is_proper(name) || (is_generic(name) && !ground.is_written_as_name(name))
}

/// In a script without capitals, any name may be proper.
fn is_proper(name: &str) -> bool {
    name.chars().any(|c| c.is_alphabetic() && !c.is_lowercase())
}

fn is_usable(name: &str, briefing: &Briefing) -> bool {
    !key(name).is_empty() && name.chars().count() <= LONGEST_NAME && !is_of_party(name, briefing)
}

/// By a name or nickname that is spelled rightly. One that only sounds so is offered unticked.
fn is_of_party(name: &str, briefing: &Briefing) -> bool {
    let is_character = briefing.table.campaign.context.players.iter().any(|player| key(&player.character) == key(name));
    let is_known = || briefing.table.campaign.entities.iter().any(|entity| key(&entity.name) == key(name));
    let found = briefing.matcher.who(name).filter(|found| found.is_sure && found.spelling.is_none());
    // `Wren Ashby` may be somebody else than Wren.
    let is_short = || briefing.matcher.as_spelled(&Parts::of(name)).is_some() || !name.contains(' ');
    let is_theirs = found.is_some_and(|found| matches!(found.who, Who::Character(_) | Who::Party(_))) && is_short();
    is_character || is_theirs && !is_known()
}

/// With the user's earlier correction of this spelling, if there is one.
fn corrected(name: &str, briefing: &Briefing) -> String {
    let mut spellings = briefing.table.campaign.glossary.spellings.iter();
    spellings.find(|(heard, _)| key(heard) == key(name)).map_or(name, |(_, right)| right).to_owned()
}

/// The one note with this name, else the one of its kind that has it as an alias or is named by one of its aliases.
fn known<'a>(subject: &Subject, briefing: &Briefing<'a>) -> Option<&'a Entity> {
    let (name, aliases): (_, Vec<_>) = (key(&subject.name), subject.aliases.iter().map(|alias| key(alias)).collect());
    let only = |fits: &dyn Fn(&Entity) -> bool| {
        let mut found = briefing.table.campaign.entities.iter().filter(|entity| fits(entity));
        found.next().filter(|_| found.next().is_none())
    };
    only(&|entity| key(&entity.name) == name)
        .or_else(|| only(&|entity| entity.kind == subject.kind && entity.names().any(|known| key(known) == name)))
        .or_else(|| only(&|entity| entity.kind == subject.kind && aliases.contains(&key(&entity.name))))
}

/// The note of its kind that it sounds like, and whether that is sure. With another surname it is someone else.
fn like<'a>(subject: &Subject, briefing: &Briefing<'a>) -> Option<(&'a Entity, bool)> {
    let Match { who: Who::Note(at), is_sure, likeness, .. } = briefing.matcher.who(&subject.name)? else { return None };
    let entity = briefing.table.campaign.entities.get(at).filter(|entity| entity.kind == subject.kind)?;
    let [own, its] = [&subject.name, &entity.name].map(|name| Parts::of(name).words);
    if own.len() > 1
        && its.len() > 1
        && its.iter().skip(1).all(|word| own.last().is_some_and(|it| !sound_alike(it, word)))
    {
        return None;
    }
    // The model was given the known names and chose another, so the outline must have heard the same person in it.
    let mut outlined = briefing.offline.entities.iter().filter(|found| found.known.as_ref() == Some(&entity.path));
    let is_misheard =
        outlined.any(|found| found.misheard.iter().any(|form| key(form) == Parts::of(&subject.name).folded));
    (subject.standing != Standing::Unnamed).then_some((entity, is_sure && (likeness == 100 || is_misheard)))
}

/// Why a name that the model takes for new may be someone whom the campaign knows.
fn twin_doubt(subject: &Subject, briefing: &Briefing) -> Option<String> {
    if let Some((entity, _)) = like(subject, briefing) {
        return Some(format!("It may be {}, who has a note.", entity.name));
    }
    // A faint likeness to a character counts when nothing in the transcript treats the name as somebody else's.
    let is_only_misheard = || {
        briefing.offline.spellings.iter().any(|spelling| spelling.heard.contains(&subject.name))
            && briefing.offline.entities.iter().all(|found| found.name != subject.name)
    };
    let Match { who, is_sure, .. } = briefing.matcher.who(&subject.name)?;
    match who {
        Who::Character(name) | Who::Party(name)
            if subject.kind == EntityKind::Npc && (is_sure || is_only_misheard()) =>
        {
            Some(format!("It may be a mishearing of {name}."))
        }
        Who::Person | Who::Ignored if is_sure => Some("It may be a real person or place.".to_owned()),
        _ => None,
    }
}

/// What the transcript calls a known entity, when only the model says that it is the same and it does not sound so.
fn unlike_spelling<'a>(
    subject: &'a Subject,
    entity: &Entity,
    ground: &Ground,
    briefing: &Briefing,
) -> Option<&'a String> {
    let is_like = |heard: &String| {
        let heard = corrected(heard, briefing);
        let mut parts = entity.names().flat_map(|name| name.split(' ').chain([name]));
        parts.any(|part| sound_alike(part, &heard))
    };
    let is_sure = entity.names().any(|name| ground.was_said(name))
        || subject.misheard.iter().chain(&subject.aliases).any(is_like);
    subject.misheard.first().or(subject.aliases.first()).filter(|_| !is_sure)
}
