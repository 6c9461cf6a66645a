//! What a speaker label says by itself, under its decorations.

use debrief_text::language::{capitalised, fold};

const GM_TITLES: &str = "gm,dm,npc,mj,sl,mg,gamemaster,game master,dungeonmaster,dungeon master,keeper,storyteller,narrator,\
    referee,mc,spielleiter,spielleiterin,spielleitung,meister,maitre du jeu,maitre de jeu,meneur,meneuse,narrateur,\
    master,mestre,narrador,narradora,narratore,director de juego,mistrz gry,judge,warden,handler";
/// Also found in the names of characters, so they mark the GM only when they stand alone.
const AMBIGUOUS_TITLES: &str = "npc,keeper,master,meister,mestre,judge,warden,handler,storyteller,mc,sl,mj,mg";
const BOTS: &str = "bot,dicebot,rollbot,avrae,craig bot,giarc,mee6,dyno,rollem,dice maiden,diceparser,dice roller,\
    beyond20,notetaker,otterpilot,fireflies,soundboard";
const NOT_PEOPLE: &str = "system,dice,roll20,foundry,api,server,music,audience,audience member,recording";
const GROUPS: &str = "all,everyone,everybody,both,players,group,table,party,several,multiple speakers,others,tous,alle,\
    todos,tutti,wszyscy";
const UNKNOWN: &str = "unknown,unknown speaker,unidentified,unidentified speaker,speaker unknown,speaker,none,null,\
    inconnu,unbekannt,desconocido,desconhecido,sconosciuto,nieznany,";
const NUMBERED: &str = "speaker,spk,s,voice,person,participant,player,guest,track,channel,user,unknown,sprecher,\
    locuteur,intervenant,orateur,hablante,orador,falante,locutor,oratore,mowca";
const DEVICES: &str = "ipad,iphone,phone,laptop,macbook,pc,tablet,android,galaxy,pixel,computer,mic";
const ASIDES: &str =
    "guest,host,co host,external,unverified,me,you,ooc,ic,pinned,contd,cont,whisper,player,she,he,they";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LabelKind {
    Name,
    Gm,
    /// `SPEAKER_01`, which stands for someone else in each recording.
    Numbered,
    Unknown,
    Several,
    Bot,
}

pub struct Label<'a> {
    pub written: &'a str,
    pub folded: String,
    pub kind: LabelKind,
    /// What stands before any brackets.
    name: &'a str,
    /// What stands in them: `Wren` in `Jon (Wren)`.
    aside: Option<&'a str>,
}

impl<'a> Label<'a> {
    pub fn read(written: &'a str) -> Self {
        let mut parts = written.split(['(', ')', '[', ']', '|']).flat_map(|part| part.split(" - "));
        let name = parts.next().unwrap_or_default().trim();
        let (name, aside) = match name.split_once(" as ").or_else(|| name.split_once('/')) {
            Some((name, character)) => (name.trim(), Some(character.trim())),
            None => (name, parts.next().map(str::trim).filter(|aside| !aside.is_empty())),
        };
        let folded = fold(written);
        Self { kind: kind(written, &folded, name, aside), written, folded, name, aside }
    }

    /// The name of the person, as a recap would print it: `Jon Adeyemi` for `ADEYEMI, JON (Guest)`.
    pub fn person(&self) -> Option<String> {
        if !matches!(self.kind, LabelKind::Name | LabelKind::Gm) {
            return None;
        }
        let name = self.name.split('#').next().unwrap_or_default();
        let name = match name.split_once(", ") {
            Some((surname, given)) if !given.contains(' ') => format!("{given} {surname}"),
            Some((name, _)) => name.to_owned(),
            None => name.to_owned(),
        };
        let on_device = name.split(' ').any(|word| listed(DEVICES, &fold(word)));
        let owner = name.split_once("'s ").or_else(|| name.split_once("’s ")).filter(|_| on_device);
        let name = owner.map_or(name.as_str(), |(owner, _)| owner);
        let is_decoration = |word: &&str| listed(DEVICES, &fold(word)) || matches!(*word, "GM" | "DM");
        let words: Vec<String> = name.split_whitespace().filter(|word| !is_decoration(word)).map(unshouted).collect();
        Some(words.join(" ")).filter(|name| !name.is_empty() && !is_gm_title(&fold(name)))
    }

    /// The character that the label names beside the player.
    pub fn character(&self) -> Option<&'a str> {
        let aside = self.aside?;
        let aside = aside.strip_prefix("as ").unwrap_or(aside);
        let is_name = aside.starts_with(char::is_uppercase) && !aside.contains('/') && !listed(ASIDES, &fold(aside));
        Some(aside).filter(|_| is_name && !is_gm_title(&fold(aside)))
    }

    /// The folded names outside and inside its brackets, where either may be the person's.
    pub fn two_names(&self) -> Option<[String; 2]> {
        let is_spelt_out = self.written.contains(" as ") || self.written.contains("(as ");
        let aside = self.aside.filter(|aside| self.character().is_some() || is_gm_title(&fold(aside)))?;
        (!is_spelt_out).then(|| [self.name, aside].map(fold))
    }

    /// Reads `Wren (Jon)` as `Jon (Wren)`.
    pub fn turn_round(&mut self) {
        if let Some(aside) = self.aside.as_mut() {
            std::mem::swap(&mut self.name, aside);
        }
    }

    /// It is written as a person's name, not as an account's.
    pub fn is_real_name(&self) -> bool {
        self.kind == LabelKind::Name
            && self.written.starts_with(char::is_uppercase)
            && !self.written.contains(|letter: char| letter.is_ascii_digit() || letter == '_')
    }

    /// An account's name, in which a person's name may run into other letters.
    pub fn is_handle(&self) -> bool {
        !self.name.contains(' ')
    }
}

fn kind(written: &str, folded: &str, name: &str, aside: Option<&str>) -> LabelKind {
    let has = |phrase: &str| has_phrase(folded, phrase);
    let name = fold(name);
    let is_joint = [" & ", " and ", " AND ", " + "].iter().any(|joiner| written.contains(joiner));
    if is_joint || listed(GROUPS, &name) {
        LabelKind::Several
    } else if BOTS.split(',').any(has)
        || written.contains("Bot#")
        || written.ends_with("Bot")
        || listed(NOT_PEOPLE, &name)
    {
        LabelKind::Bot
    } else if is_gm_title(&name)
        || aside.is_some_and(|aside| is_gm_title(&fold(aside)))
        || GM_TITLES.split(',').any(|title| has(title) && !listed(AMBIGUOUS_TITLES, title))
    {
        LabelKind::Gm
    } else if listed(UNKNOWN, folded) {
        LabelKind::Unknown
    } else if is_numbered(folded) {
        LabelKind::Numbered
    } else {
        LabelKind::Name
    }
}

fn is_numbered(folded: &str) -> bool {
    let stem = folded.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
    let lettered = stem.rsplit_once(' ').is_some_and(|(stem, letter)| letter.len() == 1 && listed(NUMBERED, stem));
    stem.len() <= 1 || lettered || listed(NUMBERED, stem) || (stem != folded && listed(UNKNOWN, stem))
}

pub fn is_gm_title(folded: &str) -> bool {
    listed(GM_TITLES, folded.strip_prefix("the ").unwrap_or(folded))
}

fn unshouted(word: &str) -> String {
    if word.chars().count() > 2 && !word.contains(char::is_lowercase) {
        capitalised(&word.to_lowercase())
    } else {
        word.to_owned()
    }
}

pub fn listed(list: &str, folded: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b',').any(|entry| entry == folded.as_bytes())
}

/// Whether folded text holds these whole words.
pub fn has_phrase(folded: &str, phrase: &str) -> bool {
    !phrase.is_empty()
        && folded.match_indices(phrase).any(|(at, _)| {
            (at == 0 || folded[..at].ends_with(' '))
                && matches!(folded.as_bytes().get(at + phrase.len()), None | Some(b' '))
        })
}
