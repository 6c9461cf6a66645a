//! What the recaps show of each NPC: when they were there, and where that is at odds with their note's status.

use debrief_campaign::{EntityKind, SessionNumber};
use debrief_notes::markdown;
use debrief_notes::vault::Vault;
use debrief_text::language::{Language, Phrase, fold};
use debrief_text::lexicon::{self, Class};
use debrief_text::verbs::{Form, verb};
use debrief_text::{DEATH, has_any, is_grammar, is_small, pieces, sentences};

use super::names::{Found, Owner, folded};
use super::wiki::Wiki;
use debrief_campaign::recaps::{Line, Part, Recap};

/// After a name, these tell of a state or of earlier times, and not of a deed in the scene.
const STATES: &str = "is was were has had would could might may must used once never remained seemed owned owed lived \
    sent wrote went vanished disappeared";
/// Before a name, these put its bearer in the scene.
const MEETINGS: &str = "met,greeted,fought,attacked,asked,told,paid,questioned,confronted,visited,killed,spoke with,\
    spoke to,talked to,talked with,met with";
const FINDINGS: &str = "found,rescued,freed";
/// What follows one of these in a sentence is reported, wished or denied.
const HEARSAY: &str = "that whether if how why not never no nobody said says claimed learned heard recalled remembered \
    told explained revealed admitted warned believed suspected rumour rumor vision dream flashback had who whom";
/// After a name that opens a sentence. `died laughing` is none of them.
const DYING: &str =
    " died.| died,| died in | dies.| is dead.| is dead,| was killed| was slain| was murdered| got killed";
/// Before a name.
const KILLINGS: &str = "killed,slew,murdered,executed,beheaded";
/// The only small words that may stand before one.
const BEFORE_A_KILLING: &str = "the a an we they and then finally";
/// In the rest of its sentence, these take a death back.
const DOUBTS: &str = "but or supposedly apparently allegedly until revived resurrected";
const ABSENCE: &str = "missing vanished disappeared disappearance kidnapped abducted";

/// A line that names the NPC.
pub struct Sighting<'a> {
    pub recap: &'a Recap,
    pub line: &'a Line,
    pub role: Role,
    /// The sentence of the line that shows the role.
    pub words: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Mentioned,
    /// In the recap's list of those who were there.
    Listed,
    Met,
    Acts,
    Found,
    Dies,
}

pub struct Presence<'a> {
    wiki: &'a Wiki,
    vault: &'a Vault,
    /// For each entity, in order of play.
    sightings: Vec<Vec<Sighting<'a>>>,
}

impl<'a> Presence<'a> {
    pub fn read(wiki: &'a Wiki, vault: &'a Vault) -> Self {
        let mut sightings: Vec<_> = wiki.campaign.entities.iter().map(|_| Vec::new()).collect();
        for recap in &wiki.recaps {
            for line in recap.lines.iter().filter(|line| line.part.is_play() && !line.is_aside) {
                let listed = match line.text.split_once(" | ").filter(|_| line.part == Part::Interactions) {
                    Some((name, _)) if !recap.is_outline => wiki.names.in_text(name).next(),
                    _ => None,
                };
                let is_told = matches!(line.part, Part::Events | Part::Moments | Part::Summary | Part::Other);
                let found = wiki.names.find(&line.text);
                for entity in wiki.names.in_line(line) {
                    let own = found.iter().filter(|name| is_told && name.owner == Some(Owner::Entity(entity)));
                    let told = own.map(|name| (role(&line.text, name, wiki.language), name.range.start)).max();
                    let role = told.map(|it| it.0).or((listed == Some(entity)).then_some(Role::Listed));
                    let sentence =
                        told.and_then(|(_, at)| sentences(&line.text).into_iter().find(|it| it.contains(&at)));
                    // A cited line is one claim.
                    let words = sentence.filter(|_| line.quotes.is_empty()).map_or(&*line.text, |it| &line.text[it]);
                    sightings[entity].push(Sighting { recap, line, role: role.unwrap_or(Role::Mentioned), words });
                }
            }
        }
        Self { wiki, vault, sightings }
    }

    pub fn of(&self, entity: usize) -> &[Sighting<'a>] {
        self.sightings.get(entity).map_or(&[], Vec::as_slice)
    }

    /// For a place or a group, or someone who was never there, the last session that names them.
    pub fn last_seen(&self, entity: usize) -> Option<SessionNumber> {
        let is_npc = self.wiki.campaign.entities.get(entity)?.kind == EntityKind::Npc;
        let there =
            self.of(entity).iter().rfind(|it| is_npc && it.role > Role::Listed).map(|it| it.recap.number.clone());
        self.noted(entity).max(there).or_else(|| self.wiki.appearances.get(entity)?.last().cloned())
    }

    /// Its note's, unless a recap tells of their death, or they were `missing` and have turned up since.
    pub fn status(&self, entity: usize) -> String {
        let noted = self.wiki.campaign.entities.get(entity).and_then(|it| it.status.as_deref()).unwrap_or_default();
        if let Some(death) = self.death(entity).filter(|_| !self.is_noted_dead(entity)) {
            return format!("dead ({})", self.wiki.label(&death.recap.number));
        }
        let all = self.of(entity);
        let is_back =
            |it: &Sighting| it.role == Role::Found || it.role > Role::Mentioned && !has_any(&it.line.text, ABSENCE);
        let vanished =
            all.iter().rposition(|it| !is_back(it) && has_any(&it.line.text, ABSENCE) && it.line.part != Part::Threads);
        // Within the session in which they vanish, or if no recap tells of that, only being found counts.
        let is_later = |it: &Sighting| vanished.is_some_and(|at| all[at].recap.number < it.recap.number);
        let mut since = all.iter().skip(vanished.map_or(0, |at| at + 1));
        match since.find(|it| is_back(it) && (it.role == Role::Found || is_later(it))).filter(|_| noted == "missing") {
            Some(back) => {
                format!("{} ({})", self.wiki.language.say(Phrase::Found), self.wiki.label(&back.recap.number))
            }
            None => markdown::plain(noted),
        }
    }

    pub fn is_dead(&self, entity: usize) -> bool {
        self.is_noted_dead(entity) || self.death(entity).is_some()
    }

    /// In a recap that the game master wrote, if they were never there again. A debrief sets the status itself.
    fn death(&self, entity: usize) -> Option<&Sighting<'a>> {
        let last = self.of(entity).iter().rfind(|it| it.role > Role::Listed);
        last.filter(|it| it.role == Role::Dies && !it.recap.is_debriefed)
    }

    fn is_noted_dead(&self, entity: usize) -> bool {
        let status = self.wiki.campaign.entities.get(entity).and_then(|it| it.status.as_deref());
        status.is_some_and(|status| has_any(status, "dead deceased killed"))
    }

    /// The latest deed of a dead NPC in a session after that of their death.
    pub fn deed_after_death(&self, entity: usize) -> Option<&Sighting<'a>> {
        let all = self.of(entity);
        let deed = all.iter().rfind(|it| it.role == Role::Acts && !has_any(it.words, DEATH))?;
        let told = all.iter().rfind(|it| it.recap.number <= deed.recap.number && has_any(&it.line.text, DEATH));
        let dies_later = all.iter().any(|it| it.recap.number > deed.recap.number && has_any(&it.line.text, DEATH));
        let death = told.map(|it| it.recap.number.clone()).or_else(|| self.noted(entity));
        // With no word of when they died, it may have been later in this session, unless nobody dies then.
        let since = deed.recap.lines.iter().filter(|line| line.start >= deed.line.start);
        let is_peaceful = || !since.clone().any(|line| has_any(&line.text, DEATH));
        let is_latest = || self.wiki.recaps.last().is_some_and(|last| last.number == deed.recap.number);
        let is_after = death.map_or_else(|| is_latest() && is_peaceful(), |death| death < deed.recap.number);
        (self.is_noted_dead(entity) && is_after && !dies_later).then_some(deed)
    }

    fn noted(&self, entity: usize) -> Option<SessionNumber> {
        let note = self.vault.note(&self.wiki.campaign.entities.get(entity)?.path)?;
        note.property("last_seen").and_then(SessionNumber::labelled)
    }
}

fn role(text: &str, name: &Found, language: Language) -> Role {
    let (before, after) = (&text[..name.range.start], &text[name.range.end..]);
    let is_quoted = before.matches(['“', '”', '"']).count() % 2 == 1;
    let sentence = before.rsplit(['.', '!', '?', ';']).next().unwrap_or_default();
    let lead = folded(sentence);
    let next = pieces(after).next().filter(|word| &after[..word.start] == " ").map(|word| &after[word]);
    let ends_in = |all: &str| {
        all.split(',').find_map(|words| format!(" {lead}").strip_suffix(&format!(" {words}")).map(str::to_owned))
    };
    let is_plain = |lead: &str| !has_any(lead, HEARSAY);
    let opens_clause = lead.split(' ').all(|word| matches!(word, "" | "the" | "then" | "later"))
        || sentence.trim_end().ends_with(',')
        || ends_in("and,but,when,while,until,before,as,where").is_some();
    let is_deed = |word: &str| match language {
        Language::English => {
            !has_any(word, STATES)
                && verb(&fold(word)).is_some_and(|(_, form)| matches!(form, Form::Past | Form::Third))
        }
        _ => lead.is_empty() && !is_grammar(&fold(word)),
    };
    let rest = after.split_inclusive(['.', '!', '?']).next().unwrap_or_default();
    let stands = !has_any(rest, DOUBTS) && !rest.ends_with('?');
    match next.filter(|word| word.starts_with(char::is_lowercase)) {
        _ if is_quoted || after.starts_with(['\'', '’']) => Role::Mentioned,
        Some("dead" | "gone" | "missing") => Role::Mentioned,
        _ if stands && lead.is_empty() && DYING.split('|').any(|words| format!("{after}.").starts_with(words)) => {
            Role::Dies
        }
        _ if stands && ends_in(KILLINGS).is_some_and(|lead| is_plain(&lead) && is_only_a_subject(&lead, sentence)) => {
            Role::Dies
        }
        _ if ends_in(FINDINGS).is_some_and(|lead| is_plain(&lead)) => Role::Found,
        _ if is_plain(&lead)
            && FINDINGS.split(',').any(|word| after.starts_with(&format!(" was {word}")))
            && !has_any(after, DEATH) =>
        {
            Role::Found
        }
        _ if ends_in(MEETINGS).is_some_and(|lead| is_plain(&lead)) => Role::Met,
        Some(word) if opens_clause && is_plain(&lead) && is_deed(word) => Role::Acts,
        _ => Role::Mentioned,
    }
}

/// `the guards` or `Wick and Bram Otter`, but not `Wick dreamed he` or `the troll almost`. `written` has its capitals,
/// and the verb.
fn is_only_a_subject(lead: &str, written: &str) -> bool {
    let is_noun = |word: &str| {
        let class = lexicon::lookup(word).map(|entry| entry.class);
        let is_plural = lead.trim().strip_prefix("the ") == Some(word);
        !is_small(word)
            && class != Some(Class::Adverb)
            && verb(word).is_none_or(|(_, form)| form == Form::Base || is_plural)
    };
    let further = || written.split_whitespace().rev().skip(1);
    let is_names = further().any(|word| word == "and")
        && further().all(|word| word == "and" || word.starts_with(char::is_uppercase));
    is_names
        || lead.split_whitespace().count() <= 3
            && lead.split_whitespace().all(|word| has_any(word, BEFORE_A_KILLING) || is_noun(word))
}
