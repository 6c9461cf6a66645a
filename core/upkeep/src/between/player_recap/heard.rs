//! Which names the table has heard. A name counts only on evidence, or on the game master's word.

use std::collections::BTreeMap;

use debrief_campaign::names::SURE;
use debrief_campaign::review::{Decisions, Item, is_misspelling};
use debrief_campaign::{EntityKind, Folder, SessionNumber, note_name};
use debrief_notes::markdown::passages::{Shape, passages};
use debrief_notes::markdown::{self, splice};
use debrief_notes::vault::{Note, Vault, basename, has_extension, is_inside};
use debrief_text::{Order, Sound, encoding, is_ordinary, pieces};
use debrief_transcript::{SourceFile, Transcript, Turn, may_be_transcript};
use hashbrown::HashSet;

use super::KIND;
use crate::between::generated::{is_of_kind, session_of};
use crate::between::names::{Found, Owner, folded, is_common, key, short_forms};
use crate::between::wiki::{Wiki, is_private};
use debrief_campaign::recaps::Recap;

/// The recaps' sources, and the files in the transcripts' folder that are named after those sessions.
pub fn transcripts_up_to(wiki: &Wiki, vault: &Vault, last: &SessionNumber) -> Vec<String> {
    let recaps = || wiki.recaps.iter().filter(|recap| recap.number <= *last);
    let folder = wiki.campaign.layout.folder(Folder::Transcripts);
    let is_played = |path: &&str| SessionNumber::labelled(basename(path)).is_some_and(|number| number <= *last);
    let filed = vault.paths().filter(|path| folder != wiki.campaign.root && is_inside(path, folder)).filter(is_played);
    let sources = recaps().flat_map(|recap| &recap.sources).map(String::as_str);
    let is_account =
        |path: &str| recaps().any(|recap| recap.from_memory && recap.sources.iter().any(|own| own == path));
    let is_recap = |path: &str| wiki.recaps.iter().any(|recap| recap.path == path);
    let mut paths: Vec<_> =
        sources.chain(filed).filter(|path| may_be_transcript(path) && !is_account(path) && !is_recap(path)).collect();
    paths.order();
    paths.dedup();
    paths.into_iter().map(str::to_owned).collect()
}

/// What was said aloud in the transcripts.
#[derive(Default)]
pub struct Spoken {
    corpus: Corpus,
    /// The turns as folded words: those for everyone, and those that a virtual tabletop showed to one player.
    aloud: String,
    whispered: String,
    /// The paths of the files that hold speech.
    paths: Vec<String>,
    pub warnings: Vec<String>,
}

impl Spoken {
    pub fn read(files: Vec<SourceFile>, vault: &Vault) -> Self {
        let mut spoken = Self::default();
        for mut file in files {
            let decoded = ["md", "txt", "log"]
                .iter()
                .any(|extension| has_extension(&file.name, extension))
                .then(|| encoding::decode(&file.name, &file.bytes).ok());
            if let Some(decoded) = decoded.flatten() {
                // A private folder keeps a transcript from models, but the table still heard it.
                file.bytes = vault.preferences.privacy.public_text("", &decoded).into_bytes();
            }
            let path = file.path.clone();
            match Transcript::read(&[file]) {
                // An account from memory is the game master's, and may tell more than the table knows.
                Ok(transcript) if transcript.from_memory => {}
                Ok(transcript) => {
                    transcript.turns.iter().for_each(|turn| spoken.add(turn));
                    spoken.paths.extend(path);
                }
                Err(problem) => spoken.warnings.push(format!("No names were taken from a transcript. {problem}")),
            }
        }
        spoken
    }

    fn add(&mut self, turn: &Turn) {
        let words = if turn.whispered { &mut self.whispered } else { &mut self.aloud };
        words.extend([" ", &folded(&turn.text), " "]);
        if !turn.whispered {
            self.corpus.add(&turn.text);
        }
    }

    pub fn was_whispered(&self, quote: &str) -> bool {
        let is_in = |words: &str, piece: &String| words.contains(piece);
        let mut pieces = quote.split('…').map(folded).filter(|piece| !piece.is_empty());
        pieces.any(|piece| is_in(&self.whispered, &piece) && !is_in(&self.aloud, &piece))
    }

    pub fn covers(&self, recap: &Recap) -> bool {
        let is_own = |path: &String| {
            recap.sources.contains(path) || SessionNumber::labelled(basename(path)).as_ref() == Some(&recap.number)
        };
        self.paths.iter().any(is_own)
    }
}

/// Folded sentences, in which a name can be looked for as whole words.
#[derive(Default)]
struct Corpus(String);

impl Corpus {
    fn add(&mut self, text: &str) {
        for sentence in text.split(['!', '?', ',', ';', '\n']) {
            self.0.extend([" ", &folded(sentence), " \n"]);
        }
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains(&format!(" {} ", key(name)))
    }

    /// As speech-to-text may have spelled an invented name.
    fn has_sound_of(&self, name: &str) -> bool {
        let (name, words) = (key(name), self.0.split(' ').collect::<Vec<_>>());
        let sound = Sound::of(&name);
        let is_it = |said: &[&str]| sound.likeness_from(SURE, &Sound::of(&said.join(" "))) > 0;
        let is_invented = |words: &&[&str]| !words.iter().all(|word| is_ordinary(word));
        let own: Vec<_> = name.split(' ').collect();
        is_invented(&own.as_slice()) && words.windows(own.len()).filter(is_invented).any(is_it)
    }
}

pub struct Heard<'a> {
    wiki: &'a Wiki,
    decisions: &'a Decisions,
    spoken: &'a Corpus,
    /// What the recaps' citations quote.
    quoted: Corpus,
    /// The names in the player recaps that the game master has accepted.
    shared: Corpus,
    /// The words that the recaps also write in lower case, in whatever language.
    ordinary: HashSet<String>,
    trusts_all: bool,
    /// For a session with no transcript, the keys of the private notes' names. No other name is then doubted.
    only_doubted: Option<HashSet<String>>,
    /// Each name without evidence, by its key. It counts as heard when it is ticked.
    pub unheard: BTreeMap<String, Item>,
    pub shortened: BTreeMap<String, String>,
}

impl<'a> Heard<'a> {
    pub fn new(wiki: &'a Wiki, vault: &Vault, last: &Recap, spoken: &'a Spoken, decisions: &'a Decisions) -> Self {
        let (mut quoted, mut shared, mut ordinary) = (Corpus::default(), Corpus::default(), HashSet::new());
        for recap in wiki.recaps.iter().filter(|recap| recap.number <= last.number) {
            for line in recap.lines.iter().filter(|line| line.part.is_play() && !line.is_aside) {
                line.quotes
                    .iter()
                    .filter(|quote| !recap.from_memory && !spoken.was_whispered(quote))
                    .for_each(|quote| quoted.add(quote));
                let all = pieces(&line.text).map(|range| &line.text[range]);
                ordinary.extend(all.filter(|word| word.starts_with(char::is_lowercase)).map(folded));
            }
        }
        let handouts = wiki.notes(vault).filter(|note| is_of_kind(note, KIND));
        for note in handouts.filter(|note| session_of(note).is_some_and(|number| number <= last.number)) {
            let public = vault.preferences.privacy.public_text(&note.path, &note.text);
            for passage in passages(&public) {
                let is_title = matches!(passage.shape, Shape::Heading(_));
                let text = markdown::plain(public.get(passage.range).unwrap_or_default());
                // A word that was shared in its ordinary sense does not vouch for a name.
                for Found { range, owner, opens_sentence } in wiki.names.find(&text) {
                    let name = &text[range];
                    if owner.is_some() || !is_plain_words(name, &ordinary, opens_sentence, is_title) {
                        shared.add(name);
                    }
                }
            }
        }
        let only_doubted = (!spoken.covers(last)).then(|| private_names(wiki, vault));
        let (trusts_all, spoken) = (trusts_all(decisions), &spoken.corpus);
        let (unheard, shortened) = Default::default();
        Self { wiki, decisions, spoken, quoted, shared, ordinary, trusts_all, only_doubted, unheard, shortened }
    }

    /// The text as the players may read it, else the names that keep it from them. `note_names` are names in any case.
    pub fn vet(&mut self, text: &str, note_names: &[String], is_title: bool) -> Result<String, Vec<String>> {
        let (mut edits, mut blocking) = (Vec::new(), Vec::new());
        for Found { range, owner, opens_sentence } in self.wiki.names.find(text) {
            let name = &text[range.clone()];
            let is_word = owner.is_none() && is_plain_words(name, &self.ordinary, opens_sentence, is_title);
            if owner == Some(Owner::Table) || is_word || self.allows(name) {
                continue;
            }
            match self.heard_part(name, owner) {
                Some(part) => {
                    self.shortened.insert(name.to_owned(), part.to_owned());
                    edits.push((range, part));
                }
                None => blocking.push(name.to_owned()),
            }
        }
        let unknown = note_names.iter().filter(|name| self.wiki.names.owner(name).is_none());
        blocking.extend(unknown.cloned().collect::<Vec<_>>().into_iter().filter(|name| !self.allows(name)));
        if blocking.is_empty() { Ok(splice::replace_all(text, edits)) } else { Err(blocking) }
    }

    fn allows(&mut self, name: &str) -> bool {
        if let Some(item) = self.unheard.get(&key(name)) {
            return item.selected;
        }
        if self.was_said(name) || !self.is_doubted(name) {
            return true;
        }
        let id = format!("name:{}", key(name).replace(' ', "-"));
        let selected = self.decisions.on(&id).is_selected(self.trusts_all || self.shared.has(name));
        self.unheard.insert(key(name), Item { id, text: name.to_owned(), selected, fixed: true, ..Item::default() });
        selected
    }

    fn is_doubted(&self, name: &str) -> bool {
        let is_private =
            matches!(self.wiki.names.owner(name), Some(Owner::Entity(index)) if !self.wiki.is_public(index));
        let holds = |private: &String| format!(" {} ", folded(name)).contains(&format!(" {private} "));
        is_private || self.only_doubted.as_ref().is_none_or(|private| private.iter().any(holds))
    }

    /// Speech-to-text may have spelled it in a way that the glossary corrects. A new name is no such correction.
    fn was_said(&self, name: &str) -> bool {
        let spellings = self.wiki.campaign.glossary.spellings.iter();
        let misheard = spellings.filter(|(wrong, right)| {
            let pairs = || wrong.split(' ').zip(right.split(' '));
            key(right) == key(name)
                && wrong.split(' ').count() >= right.split(' ').count()
                && pairs().all(|(wrong, right)| wrong == right || is_misspelling(wrong, right))
        });
        // `Maud's hut` is a description, which gives away no more than its owner.
        let owned = name.split_once("'s ").or_else(|| name.split_once("’s "));
        let owner = owned.filter(|(_, thing)| !thing.contains(char::is_uppercase) && self.spoken.has(thing));
        let mut forms =
            std::iter::once(name).chain(owner.map(|(owner, _)| owner)).chain(misheard.map(|(wrong, _)| wrong.as_str()));
        forms.any(|form| self.spoken.has(form) || self.quoted.has(form)) || self.quoted.has_sound_of(name)
    }

    /// `Maud` for `Maud Ferrow`, when only that was said and it can mean no one else.
    fn heard_part<'n>(&self, name: &'n str, owner: Option<Owner>) -> Option<&'n str> {
        let Some(Owner::Entity(index)) = owner else { return None };
        let entity = self.wiki.campaign.entities.get(index).filter(|entity| entity.kind == EntityKind::Npc)?;
        let mut parts = short_forms(name).filter(|_| key(name) == key(&entity.name) && self.wiki.is_public(index));
        // An ordinary word may well have been said in its ordinary sense.
        parts.find(|part| self.wiki.names.owner(part) == owner && !is_common(&folded(part)) && self.was_said(part))
    }
}

/// A capital says nothing where a sentence opens, nor anywhere in a title.
fn is_plain_words(name: &str, ordinary: &HashSet<String>, opens_sentence: bool, is_title: bool) -> bool {
    let name = folded(name);
    opens_sentence && ordinary.contains(&name) || is_title && name.split(' ').all(|word| ordinary.contains(word))
}

fn private_names(wiki: &Wiki, vault: &Vault) -> HashSet<String> {
    let names = |note: &Note| {
        let aliases = note.properties().map(|properties| properties.list("aliases")).unwrap_or_default();
        aliases.into_iter().chain([note_name(note), basename(&note.path).to_owned()])
    };
    wiki.notes(vault).filter(|note| is_private(vault, &note.path)).flat_map(names).map(|name| key(&name)).collect()
}

pub const TRUST_FIELD: &str = "all-heard";

pub fn trusts_all(decisions: &Decisions) -> bool {
    decisions.typed(TRUST_FIELD).is_some_and(|value| value == "true")
}
