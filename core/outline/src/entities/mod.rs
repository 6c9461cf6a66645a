//! Who and what came up in play: the known ones, the new ones that may deserve a note, and the misheard.

mod newcomer;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use debrief_campaign::findings::{EntityFinding, Spelling, Support};
use debrief_campaign::given_name;
use debrief_campaign::names::{Match, Matcher, Who};
use debrief_text::Order;
use debrief_text::language::fold;
use debrief_transcript::evidence::Evidence;

use self::newcomer::{new_entity, played_before};
use super::identity::{MOST_SPELLINGS, Verdict, verdict};
use super::play::Register;
use super::script::{Script, Sentence, Voice};
use super::signs::Signs;
use super::spotting::{Mention, Name};

pub const MAY_BE_PLAYED: &str = "It may be a player's character.";
const MAY_BE_REAL: &str = "It may be a real person or place.";

const MOST_EVIDENCE: usize = 8;
const MOST_UNTICKED: usize = 20;
const MOST_SPELLING_QUESTIONS: usize = 3;
/// A new name needs one more mention for each so many words of speech, up to the other number.
const WORDS_PER_MENTION: usize = 3000;
const MOST_MENTIONS_NEEDED: usize = 4;
/// In written text of fewer words, whoever is named once matters.
const BRIEF_TEXT: usize = 500;

#[derive(Default)]
pub struct Names {
    pub entities: Vec<EntityFinding>,
    pub spellings: Vec<Spelling>,
    /// The index of the entity, by the index of a spelling in the script.
    entity_of: BTreeMap<usize, usize>,
}

/// The spellings of one name, the commonest first, and its mentions in play by sentence.
#[derive(Default)]
struct Heard<'s> {
    spellings: Vec<usize>,
    uses: Vec<(usize, &'s Mention)>,
    /// Another new name, heard more often, that sounds much like it.
    twin: Option<usize>,
}

impl Heard<'_> {
    fn signs(&self, script: &Script) -> Signs {
        let mut signs = Signs::default();
        for (at, mention) in &self.uses {
            let (before, sentence) = (&script.sentences[at.saturating_sub(1)], &script.sentences[*at]);
            signs.add(sentence, mention, Some(before).filter(|before| before.turn == sentence.turn));
        }
        signs
    }
}

impl Names {
    /// The names of the entities in these sentences.
    pub fn in_sentences(&self, sentences: &[Sentence]) -> Vec<String> {
        let mentions = sentences.iter().flat_map(|sentence| &sentence.mentions);
        let mut entities: Vec<_> = mentions.filter_map(|mention| self.entity_of.get(&mention.name)).collect();
        entities.order();
        entities.dedup();
        entities.into_iter().map(|&at| self.entities[at].name.clone()).collect()
    }

    pub fn of(&self, mention: &Mention) -> Option<(usize, &EntityFinding)> {
        self.entity_of.get(&mention.name).map(|&at| (at, &self.entities[at]))
    }

    fn add(&mut self, heard: &Heard, entity: EntityFinding) {
        self.entity_of.extend(heard.spellings.iter().map(|&spelling| (spelling, self.entities.len())));
        self.entities.push(entity);
    }
}

pub fn find(script: &Script) -> Names {
    let (known, new) = gather(script);
    let mut names = Names::default();
    for (who, heard) in &known {
        match who {
            Who::Note(at) => {
                let note = &script.table.campaign.entities[*at];
                let (kind, name, known) = (note.kind, note.name.clone(), Some(note.path.clone()));
                let (misheard, evidence) = (misheard(script, heard), evidence(script, heard));
                let is_present = heard.signs(script).met > 0;
                let is_in_story = heard.uses.iter().any(|(at, _)| !script.sentences[*at].is_personal);
                let support = if is_in_story { Support::Stated } else { Support::Doubtful(MAY_BE_REAL.to_owned()) };
                names.add(
                    heard,
                    EntityFinding { kind, name, known, misheard, evidence, is_present, support, ..Default::default() },
                );
            }
            Who::Character(_) | Who::Party(_) => names.spellings.extend(sure_spellings(script, heard)),
            Who::Person | Who::Ignored | Who::New(_) => {}
        }
    }

    let words: usize = script.play().map(|(_, sentence)| sentence.words.len()).sum();
    let is_brief = script.is_written && words < BRIEF_TEXT;
    let needed = if is_brief { 1 } else { (2 + words / WORDS_PER_MENTION).min(MOST_MENTIONS_NEEDED) };
    let (mut questions, mut offered) = (Vec::new(), Vec::new());
    let played = played_before(script);
    for heard in &new {
        let signs = heard.signs(script);
        let main = &script.names[heard.spellings[0]];
        if let Some(Match { who: Who::Character(character), spelling, .. }) = &main.found {
            let right = spelling.as_deref().or(given_name(character)).unwrap_or(character);
            let is_asked = signs.all + 1 >= needed && signs.marked > 0 && fold(right) != main.parts.folded;
            questions.extend(self::spelling(script, heard, right, false).filter(|_| is_asked));
            if signs.played > 0 || signs.person < 2 && signs.introduced == 0 {
                continue;
            }
        }
        offered.extend(new_entity(script, heard, &new, &signs, needed, &played).map(|found| (heard, found)));
    }
    names.spellings.extend(questions.into_iter().take(MOST_SPELLING_QUESTIONS));
    offered.order_by_key(|(_, (entity, weight))| (entity.support.doubt().is_some(), Reverse(*weight)));
    let ticked = offered.iter().filter(|(_, (entity, _))| entity.support.doubt().is_none()).count();
    offered.into_iter().take(ticked + MOST_UNTICKED).for_each(|(heard, (entity, _))| names.add(heard, entity));
    names
}

/// Those who are known for sure, and the others by sound. Both come the most mentioned first.
fn gather<'s>(script: &'s Script) -> (Vec<(&'s Who, Heard<'s>)>, Vec<Heard<'s>>) {
    let mut uses: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    let in_game = |(_, sentence): &(usize, &Sentence)| matches!(sentence.register, Register::Play | Register::Rules);
    for (at, sentence) in script.sentences.iter().enumerate().filter(in_game) {
        sentence.mentions.iter().for_each(|mention| uses.entry(mention.name).or_default().push((at, mention)));
    }
    let mut uses: Vec<_> = uses.into_iter().collect();
    // Of two forms of a long name that are heard as often, the one in dictionary words is spelt rightly.
    let is_odd = |name: &Name| name.parts.words.len() > 1 && !name.parts.is_ordinary;
    uses.order_by_key(|(spelling, uses)| (Reverse(uses.len()), is_odd(&script.names[*spelling])));

    let (mut known, mut new): (Vec<(&Who, Heard)>, Vec<Heard>) = Default::default();
    let (mut matcher, mut compared) = (Matcher::default(), 0);
    for (spelling, uses) in uses {
        let name = &script.names[spelling];
        let heard = if let Some(who) = name.who() {
            let at = known.iter().position(|(other, _)| *other == who).unwrap_or_else(|| {
                known.push((who, Heard::default()));
                known.len() - 1
            });
            &mut known[at].1
        } else if compared < MOST_SPELLINGS {
            compared += 1;
            let like = matcher.who_is(&name.parts).and_then(|found| {
                let Who::New(at) = found.who else { return None };
                match verdict(&script.names, spelling, &found, &new[at].spellings, script.is_written) {
                    Verdict::Another => None,
                    verdict => Some((at, found.is_sure && verdict == Verdict::Same)),
                }
            });
            let at = like.filter(|(_, is_sure)| *is_sure).map_or(new.len(), |(at, _)| at);
            if at == new.len() {
                new.push(Heard { twin: like.map(|(at, _)| at), ..Heard::default() });
            }
            if new[at].twin.is_none() && (new[at].spellings.is_empty() || name.parts.words.len() > 1) {
                matcher.add(Who::New(at), &name.heard);
            }
            &mut new[at]
        } else {
            continue;
        };
        heard.spellings.push(spelling);
        heard.uses.extend(uses);
    }
    known.iter_mut().map(|(_, heard)| heard).chain(&mut new).for_each(|heard| heard.uses.order_by_key(|(at, _)| *at));
    (known, new)
}

/// The GM's whole sentences come first, since a note quotes the first of these.
fn evidence(script: &Script, heard: &Heard) -> Vec<Evidence> {
    let mut uses = heard.uses.clone();
    uses.dedup_by_key(|(at, _)| *at);
    uses.order_by_key(|(at, _)| {
        let sentence = &script.sentences[*at];
        let is_cut = sentence.is_personal || !script.is_written && sentence.is_first_person();
        (sentence.register != Register::Play, is_cut, sentence.words.len() < 6, sentence.voice == Voice::Player)
    });
    uses.into_iter().take(MOST_EVIDENCE).filter_map(|(at, mention)| script.cite_safely(at, &mention.words)).collect()
}

fn spellings<'s>(script: &'s Script, heard: &'s Heard) -> impl Iterator<Item = &'s Name> {
    heard.spellings.iter().map(|&at| &script.names[at])
}

fn right_spelling(name: &Name) -> Option<&str> {
    name.found.as_ref()?.spelling.as_deref()
}

fn misheard(script: &Script, heard: &Heard) -> Vec<String> {
    distinct(spellings(script, heard).filter(|name| right_spelling(name).is_some()).map(untitled))
}

fn untitled(name: &Name) -> String {
    name.parts.words.join(" ")
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = hashbrown::HashSet::new();
    texts.filter(|text| seen.insert(text.clone())).collect()
}

/// One for each form of a character's name that was misheard.
fn sure_spellings(script: &Script, heard: &Heard) -> Vec<Spelling> {
    let rights = distinct(spellings(script, heard).filter_map(right_spelling).map(str::to_owned));
    let of_form = |right: &String| {
        let is_meant = |at: &usize| right_spelling(&script.names[*at]) == Some(right);
        let spellings: Vec<_> = heard.spellings.iter().copied().filter(is_meant).collect();
        spelling(script, &Heard { spellings, uses: heard.uses.clone(), twin: None }, right, true)
    };
    rights.iter().filter_map(of_form).collect()
}

fn spelling(script: &Script, heard: &Heard, right: &str, is_sure: bool) -> Option<Spelling> {
    let samples = heard.uses.iter().filter(|(_, mention)| heard.spellings.first() == Some(&mention.name));
    let (sample, _) = samples.min_by_key(|(at, _)| script.sentences[*at].words.len() < 6)?;
    let evidence = script.cite(*sample)?;
    Some(Spelling {
        right: right.to_owned(),
        heard: distinct(spellings(script, heard).map(untitled)),
        evidence,
        is_sure,
    })
}
