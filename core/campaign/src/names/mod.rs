//! Says whom a heard name stands for. Speech-to-text spells one name twenty ways, so it goes by sound as well.

mod parts;

use debrief_notes::vault::Vault;
use debrief_text::language::fold;
use debrief_text::{Sound, TITLES, sound_alike};
use hashbrown::{HashMap, HashSet};

pub use self::parts::Parts;
use crate::{Campaign, Cast, EntityKind, Folder, note_name};

/// How alike two names must sound, out of 100, to be one for sure and to be asked about.
pub const SURE: u32 = 88;
const DOUBTFUL: u32 = 74;
/// Added for someone who is at the table, or was named lately: they are far likelier than the rest of the wiki.
const AROUND: u32 = 14;
/// Added when both have the same title.
const TITLED: u32 = 10;
/// Taken off when either name is an ordinary word, and when either has hardly any sounds to compare.
const ORDINARY: u32 = 8;
const SHORT: u32 = 8;
/// A rival that is this close makes any match doubtful.
const MARGIN: u32 = 5;
const RECENT_SESSIONS: usize = 2;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Who {
    /// By its index in the campaign's entities.
    Note(usize),
    /// A player character, by the name in the roster.
    Character(String),
    /// By the first of its names.
    Party(String),
    /// A real person at the table.
    Person,
    /// The glossary lists it under Ignored Names.
    Ignored,
    /// By the number given to [`Matcher::add`].
    New(usize),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Match {
    pub who: Who,
    /// The name, alias or word that was misheard; none when what was heard is spelled rightly.
    pub spelling: Option<String>,
    pub is_sure: bool,
    /// Of the sounds alone, out of 100.
    pub likeness: u32,
}

/// One way to call somebody.
struct Form {
    who: Who,
    text: String,
    folded: String,
    title: Option<String>,
    sound: Sound,
    is_ordinary: bool,
    /// It is one word of a longer name.
    is_short: bool,
    /// It may well stand for something else: `Lantern` for the Crooked Lantern, `Saltmere` for the Saltmere Guild.
    is_loose: bool,
    /// As in `around`, which is too slow to ask for every name that is heard.
    is_around: bool,
}

#[derive(Default)]
pub struct Matcher {
    forms: Vec<Form>,
    by_key: HashMap<String, Vec<usize>>,
    /// The glossary's spellings: the key of what was heard, and the right name.
    corrections: HashMap<String, String>,
    /// For the first word of each name of several, the most words that such a name has.
    longest: HashMap<String, usize>,
    sounds: HashSet<Vec<u8>>,
    around: HashSet<Who>,
}

impl Matcher {
    pub fn new(campaign: &Campaign, cast: &Cast, vault: &Vault) -> Self {
        let mut matcher = Self::default();
        for player in campaign.context.players.iter().filter(|player| !player.character.is_empty()) {
            for name in std::iter::once(&player.character).chain(&player.aliases) {
                matcher.add(Who::Character(player.character.clone()), name);
            }
        }
        cast.unlisted_characters().iter().for_each(|name| matcher.add(Who::Character(name.clone()), name));
        let party = &campaign.context.party;
        party.iter().for_each(|name| matcher.add(Who::Party(party[0].clone()), name));
        let people: Vec<_> = cast.people().iter().filter(|name| !matcher.knows(&Parts::of(name).folded)).collect();
        people.into_iter().for_each(|name| matcher.add(Who::Person, name));
        for (index, entity) in campaign.entities.iter().enumerate() {
            entity.names().for_each(|name| matcher.learn(Who::Note(index), name, entity.kind == EntityKind::Npc));
        }
        // The roster may lack a character who has a note.
        for note in campaign.layout.notes(vault, Folder::Characters) {
            let name = note_name(note);
            let is_new = matcher.who(&name).is_none_or(|found| !found.is_sure);
            if is_new && !vault.preferences.privacy.hides_note(&note.path, &note.text) {
                matcher.learn(Who::Character(name.clone()), &name, false);
            }
        }
        campaign.glossary.ignored_names.iter().for_each(|name| matcher.learn(Who::Ignored, name, false));
        for (wrong, right) in &campaign.glossary.spellings {
            let parts = Parts::of(wrong);
            matcher.note_length(&parts);
            matcher.corrections.insert(parts.key(), right.clone());
        }

        let recaps = campaign.sessions.iter().rev().take(RECENT_SESSIONS).filter_map(|it| vault.note(&it.path));
        let lately = recaps.map(|note| fold(&note.text)).collect::<Vec<_>>().join(" ");
        let words: HashSet<&str> = lately.split(' ').collect();
        for (index, entity) in campaign.entities.iter().enumerate().filter(|_| !lately.is_empty()) {
            if fold(&entity.name).split(' ').all(|word| words.contains(word)) {
                matcher.meet(Who::Note(index));
            }
        }
        matcher
    }

    /// Learns a name of someone who is in this session.
    pub fn add(&mut self, who: Who, name: &str) {
        self.meet(who.clone());
        self.learn(who, name, false);
    }

    /// Marks someone as being in this session.
    pub fn meet(&mut self, who: Who) {
        if self.around.insert(who.clone()) {
            self.forms.iter_mut().filter(|form| form.who == who).for_each(|form| form.is_around = true);
        }
    }

    pub fn is_around(&self, who: &Who) -> bool {
        self.around.contains(who)
    }

    fn learn(&mut self, who: Who, name: &str, is_npc: bool) {
        let whole = Parts::of(name);
        self.note_length(&whole);
        let short_forms = whole.short_forms().iter().filter(|_| !matches!(who, Who::Ignored | Who::Party(_)));
        let short_forms: Vec<_> = short_forms.map(|word| (Parts::of(word), true)).collect();
        // A new place is as likely named after its first word as called by it.
        let is_named_after = whole.kind().is_some_and(|kind| match who {
            Who::New(_) => kind != EntityKind::Npc,
            _ => kind == EntityKind::Faction,
        });
        let (title, is_around) = (whole.title.clone(), self.is_around(&who));
        let given = whole.words.first().filter(|_| is_npc).cloned();
        for (parts, is_short) in [(whole, false)].into_iter().chain(short_forms) {
            if parts.folded.is_empty() || is_short && (parts.folded.len() < 3 || TITLES.contains(&parts.folded)) {
                continue;
            }
            let sound = Sound::of(&parts.folded);
            self.sounds.insert(sound.key());
            self.by_key.entry(parts.key()).or_default().push(self.forms.len());
            let (text, is_ordinary) = (parts.words.join(" "), parts.is_ordinary);
            let is_common = is_ordinary && given.as_ref() != Some(&text);
            let is_loose = is_short && (is_common || is_named_after) && matches!(who, Who::Note(_) | Who::New(_));
            let (who, title) = (who.clone(), title.clone());
            self.forms.push(Form {
                who,
                text,
                folded: parts.folded,
                title,
                sound,
                is_ordinary,
                is_short,
                is_loose,
                is_around,
            });
        }
    }

    fn note_length(&mut self, parts: &Parts) {
        if let [first, _, ..] = parts.words.as_slice() {
            let longest = self.longest.entry(fold(&parts::bare(first))).or_default();
            *longest = parts.words.len().max(*longest);
        }
    }

    /// The most words in a known name that opens with this folded word; 0 when no name of several words does.
    pub fn longest_from(&self, word: &str) -> usize {
        self.longest.get(word).copied().unwrap_or(0)
    }

    /// Whether these folded words, with no title, spell a known name.
    pub fn knows(&self, folded: &str) -> bool {
        let key = folded.replace(' ', "");
        self.by_key.contains_key(&key) || self.corrections.contains_key(&key)
    }

    /// Whether these folded words, run together, sound just like a long known name: `core win` for Corwynne.
    pub fn is_split_name(&self, folded: &str) -> bool {
        let sound = Sound::of(folded);
        sound.count() >= 6 && self.sounds.contains(&sound.key())
    }

    /// None for a name that is like no known one.
    pub fn who(&self, heard: &str) -> Option<Match> {
        self.who_is(&Parts::of(heard))
    }

    pub fn who_is(&self, heard: &Parts) -> Option<Match> {
        // The glossary's word is the last, also when it gives a name that has no note, or says that this one is right.
        if self.corrections.contains_key(&heard.key()) {
            return self.as_spelled(heard);
        }
        self.exactly(heard).or_else(|| self.as_nickname(heard)).or_else(|| {
            match [self.by_sound(heard), self.by_first_word(heard)] {
                [Some(doubtful), Some(sure)] if !doubtful.is_sure && sure.is_sure => Some(sure),
                [by_sound, by_word] => by_sound.or(by_word),
            }
        })
    }

    /// By the glossary or the spelling alone, which is quick.
    pub fn as_spelled(&self, heard: &Parts) -> Option<Match> {
        let Some(right) = self.corrections.get(&heard.key()) else { return self.exactly(heard) };
        let who = self.exactly(&Parts::of(right))?.who;
        // The glossary also remembers other names, which are no misspellings.
        let (sound, own) = (Sound::of(&heard.folded), self.forms.iter().filter(|form| form.who == who));
        let closest = own.max_by_key(|form| (form.sound.likeness(&sound), !form.is_short))?;
        let is_misheard = closest.folded != heard.folded && sound_alike(&closest.folded, &heard.folded);
        Some(Match { spelling: is_misheard.then(|| closest.text.clone()), who, is_sure: true, likeness: 100 })
    }

    fn exactly(&self, heard: &Parts) -> Option<Match> {
        let forms = || self.by_key.get(&heard.key()).into_iter().flatten().map(|&at| &self.forms[at]);
        let rank = |form: &Form| {
            let is_at_table = matches!(form.who, Who::Character(_) | Who::Person) && heard.title.is_none();
            let has_title = form.title.is_some() && form.title == heard.title;
            (has_title, is_at_table, !form.is_short, form.is_around)
        };
        let best = forms().rev().max_by_key(|form| rank(form))?;
        let has_rival = forms().any(|form| form.who != best.who && rank(form) == rank(best));
        let is_loose = best.is_loose && !rank(best).0;
        let is_namesake = best.who == Who::Person && heard.title.is_some();
        let is_split = best.folded != heard.folded;
        Some(Match {
            who: best.who.clone(),
            spelling: is_split.then(|| best.text.clone()),
            is_sure: !has_rival && !is_loose && !is_namesake && fits_title(best, heard),
            likeness: 100,
        })
    }

    /// The start of a name at the table, as `Cass` is of Cassimir and `Steve` of Steven.
    fn as_nickname(&self, heard: &Parts) -> Option<Match> {
        let sound = Sound::of(&heard.folded);
        let begins = |form: &&Form| match form.who {
            Who::Character(_) => form.folded.starts_with(&heard.folded),
            Who::Person => sound.count() >= 3 && form.sound.starts_with(&sound),
            _ => false,
        };
        let is_plain = heard.folded.len() >= 3 && heard.words.len() == 1 && heard.title.is_none();
        let fitting: Vec<_> = self.forms.iter().filter(|_| is_plain).filter(begins).collect();
        // What may be a real person's name is never put down to a character.
        let best = fitting.iter().find(|form| form.who == Who::Person).or(fitting.first())?;
        let is_sure = best.who == Who::Person || fitting.iter().all(|form| form.who == best.who);
        Some(Match { who: best.who.clone(), spelling: None, is_sure, likeness: SURE })
    }

    fn by_sound(&self, heard: &Parts) -> Option<Match> {
        let sound = Sound::of(&heard.folded);
        let score = |form: &Form| {
            let doubts = ORDINARY * u32::from(heard.is_ordinary || form.is_ordinary)
                + SHORT * u32::from(sound.count().min(form.sound.count()) <= 4);
            let is_likely = form.is_around && form.who != Who::Person;
            let has_title = form.title.is_some() && heard.title.is_some() && fits_title(form, heard);
            let hints = AROUND * u32::from(is_likely) + TITLED * u32::from(has_title);
            let likeness = form.sound.likeness_from(DOUBTFUL + doubts - hints, &sound);
            (likeness > 0).then(|| likeness + hints - doubts)
        };
        let is_place = heard.words.len() > 1 && heard.kind().is_some_and(|kind| kind != EntityKind::Npc);
        let comparable = self.forms.iter().filter(|form| !(form.is_loose || is_place && form.is_short));
        let scored: Vec<_> = comparable.filter_map(|form| Some((score(form)?, form))).collect();
        let scored: Vec<_> = scored.into_iter().filter(|(_, form)| !differs_in_a_word(&form.text, heard)).collect();
        let &(score, best) = scored.iter().rev().max_by_key(|(score, _)| *score)?;
        let likeness = best.sound.likeness(&sound);
        let people = self.forms.iter().filter(|form| form.who == Who::Person && heard.title.is_none());
        let is_a_persons = people.map(|form| form.sound.likeness(&sound)).max().filter(|own| *own >= likeness);
        if let Some(likeness) = is_a_persons.filter(|_| best.who != Who::Person) {
            return Some(Match { who: Who::Person, spelling: None, is_sure: false, likeness });
        }
        let has_rival = scored.iter().any(|(other, form)| form.who != best.who && other + MARGIN > score);
        // An ordinary word is taken for a name only when it sounds the very same, was cut in two, or has a title.
        let is_plain_word = heard.is_ordinary
            && heard.words.len() == 1
            && heard.title.is_none()
            && (likeness < 100 || sound.count() < 4);
        let is_plural = heard.folded.strip_suffix('s') == Some(&best.folded);
        Some(Match {
            who: best.who.clone(),
            spelling: (!is_plural).then(|| best.text.clone()),
            is_sure: score >= SURE && !has_rival && !is_plain_word && fits_title(best, heard),
            likeness,
        })
    }

    /// `Orlun Dask`, when only Orlun is known. Orlun's Forge and the Orlun Guild are something else.
    fn by_first_word(&self, heard: &Parts) -> Option<Match> {
        let is_person = heard.kind().is_none_or(|kind| kind == EntityKind::Npc);
        let first = heard.short_forms().first().filter(|_| is_person)?;
        let first = Parts { title: heard.title.clone(), ..Parts::of(first) };
        let found = self.exactly(&first).or_else(|| self.by_sound(&first).filter(|found| found.is_sure))?;
        let has_surname = self.forms.iter().any(|form| form.who == found.who && form.is_short);
        // A new name has no right spelling yet.
        let is_spelled = found.spelling.is_none() || matches!(found.who, Who::New(_));
        let is_sure = found.is_sure && !has_surname && !first.is_ordinary && is_spelled;
        (is_sure || !first.is_ordinary).then_some(Match { is_sure, spelling: None, ..found })
    }
}

/// Lord Varn is not Lady Varn.
fn fits_title(form: &Form, heard: &Parts) -> bool {
    let short = |title: &str| match title {
        "doctor" => "dr".to_owned(),
        "mister" => "mr".to_owned(),
        "miss" => "ms".to_owned(),
        "ser" => "sir".to_owned(),
        other => other.to_owned(),
    };
    form.title.as_deref().zip(heard.title.as_deref()).is_none_or(|(own, other)| short(own) == short(other))
}

/// A shared word must not hide that the rest differs: `East Gate` and `West Gate`, `Saltmere` and `Saltmere Wood`.
fn differs_in_a_word(name: &str, heard: &Parts) -> bool {
    let differs = |(own, other): (&str, &String)| {
        let likeness = Sound::of(&fold(own)).likeness(&Sound::of(&fold(other)));
        let are_ordinary = [own, other].iter().all(|word| debrief_text::is_ordinary(&parts::bare(word)));
        likeness < if are_ordinary { SURE } else { 1 }
    };
    let words = name.split(' ');
    match words.clone().count() == heard.words.len() {
        true => heard.words.len() > 1 && words.zip(&heard.words).any(differs),
        false => words.zip(&heard.words).all(|(own, other)| own == other),
    }
}
