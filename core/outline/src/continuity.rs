//! The two contradictions that words alone can show: a dead NPC acts, or someone is of another ancestry.

use debrief_campaign::findings::{Claim, Flag, NoteLine};
use debrief_campaign::names::Who;
use debrief_campaign::{Entity, EntityKind};
use debrief_notes::markdown::plain;
use debrief_text::{Word, is_quoted, is_small, phrases, sentences, words};
use hashbrown::HashSet;

use super::script::{Script, Sentence, Voice};
use super::signs::APPEARS;
use super::spotting::{Mention, gap};

/// How many sentences on each side may explain why the dead act.
const NEARBY: usize = 8;

phrases! {
    ANCESTRIES = "human, elf, dwarf, halfling, gnome, orc, half-elf, half-orc, tiefling, dragonborn, goblin, kobold, \
        goliath, hobgoblin";
    COPULAS = "is, was, is secretly, is really, is actually, is in fact";
    PROPERTIES = "race, ancestry, species";
    EXPLAINS = "ghost, spirit, undead, zombie, corpse, body, dead, revive, revived, resurrect, resurrected, raise, \
        dream, vision, flashback, memory, remember, illusion, letter, note, journal, diary, recording, disguise, disguised";
    SUPPOSES = "if, not, isn't, maybe, whether, like, thought, think, pretends, disguised";
}

pub fn flags(script: &Script) -> Vec<Flag> {
    let (mut flags, mut seen) = (Vec::new(), HashSet::new());
    for (at, sentence) in script.play().filter(|(_, one)| one.voice != Voice::Player && !one.is_question()) {
        for mention in sentence.mentions.iter().filter(|_| !sentence.has(&SUPPOSES)) {
            let Some(&Who::Note(note)) = script.names[mention.name].who() else { continue };
            let entity = &script.table.campaign.entities[note];
            let last = &sentence.words[mention.words.end - 1];
            if entity.kind != EntityKind::Npc || last.bare() != last.lower || is_quoted(sentence.text, last.start) {
                continue;
            }
            if acts_though_dead(script, at, mention, entity) && seen.insert((note, "dead")) {
                let text =
                    format!("{} acts in this session, but the note says otherwise of their status.", entity.name);
                let against = line_of(script, entity, |words| words.first().is_some_and(|key| key.lower == "status"));
                flags.extend(flag(script, at, text, against));
            }
            let Some((at, said)) = ancestry_said(script, at, mention).filter(|(_, it)| seen.insert((note, it))) else {
                continue;
            };
            // The note's side may be a secret, so only `against` holds it.
            let text = format!("{} is called “{said}” in this session, but the note says otherwise.", entity.name);
            let agrees = line_of(script, entity, |words| words.iter().any(|word| word.lower == said)).is_some();
            let against = line_of(script, entity, |words| !agrees && states_ancestry(words, entity));
            flags.extend(flag(script, at, text, against));
        }
    }
    flags
}

fn flag(script: &Script, at: usize, text: String, against: Option<NoteLine>) -> Option<Flag> {
    Some(Flag { against: Some(against?), claim: Claim::stated(text, script.cite(at)?) })
}

fn acts_though_dead(script: &Script, at: usize, mention: &Mention, entity: &Entity) -> bool {
    let sentence = &script.sentences[at];
    let mut nearby = script.sentences.iter().take(at + NEARBY).skip(at.saturating_sub(NEARBY));
    matches!(entity.status.as_deref(), Some("dead" | "deceased"))
        && gap(sentence, mention.words.end) == " "
        && APPEARS.starts(&sentence.words[mention.words.end..]).is_some()
        && !nearby.any(|one| one.has(&EXPLAINS))
}

/// `Orlun is a tall elf`, `Orlun, an elf, …`, `the elf Orlun`, or `He is an elf` straight after. With its sentence.
fn ancestry_said<'s>(script: &'s Script, at: usize, mention: &Mention) -> Option<(usize, &'s str)> {
    let sentence = &script.sentences[at];
    let (before, after) = (&sentence.words[..mention.words.start], &sentence.words[mention.words.end..]);
    let leading = before.last().filter(|word| ANCESTRIES.contains(&word.lower) && gap(sentence, before.len()) == " ");
    let is_apposed = gap(sentence, mention.words.end) == ", " && !before.iter().any(|word| word.lower == "and");
    let own =
        leading.map(|word| &*word.lower).or_else(|| predicated(after)).or(described(after).filter(|_| is_apposed));
    let next = || {
        let is_about_them =
            |next: &&Sentence| next.turn == sentence.turn && !next.is_question() && !next.has(&SUPPOSES);
        let next = script.sentences.get(at + 1).filter(is_about_them).filter(|_| sentence.mentions.len() == 1)?;
        Some((at + 1, of_pronoun(&next.words)?))
    };
    own.map(|ancestry| (at, ancestry)).or_else(next)
}

/// The ancestry in `a tall old elf`, but not in `a friend of the elf` or `an elf's friend`.
fn described<'w>(words: &'w [Word]) -> Option<&'w str> {
    let (_, phrase) = words.split_first().filter(|(first, _)| ["a", "an", "the"].contains(&&*first.lower))?;
    let phrase = phrase.iter().take(4).map(|word| &*word.lower);
    phrase.take_while(|word| *word == "very" || !is_small(word)).find(|word| ANCESTRIES.contains(word))
}

fn predicated<'w>(words: &'w [Word]) -> Option<&'w str> {
    described(&words[COPULAS.starts(words)?..])
}

fn of_pronoun<'w>(words: &'w [Word]) -> Option<&'w str> {
    match &*words.first()?.lower {
        "he" | "she" => predicated(&words[1..]),
        "he's" | "she's" => described(&words[1..]),
        _ => None,
    }
}

/// Whether a line of the entity's own note says what they are.
fn states_ancestry(words: &[Word], entity: &Entity) -> bool {
    let is_own = |word: &&Word| entity.names().flat_map(|name| name.split(' ')).any(|own| own == word.text);
    let named = words.iter().take_while(is_own).count();
    match words {
        [key, value, ..] if PROPERTIES.contains(&key.lower) => ANCESTRIES.contains(&value.lower),
        [first, ..] if first.lower == "a" || first.lower == "an" => described(words).is_some(),
        [first, rest @ ..] if ["secretly", "really", "actually"].contains(&&*first.lower) => described(rest).is_some(),
        _ => of_pronoun(words).is_some() || named > 0 && predicated(&words[named..]).is_some(),
    }
}

/// The first line of the entity's note with a sentence that fits.
fn line_of(script: &Script, entity: &Entity, fits: impl Fn(&[Word]) -> bool) -> Option<NoteLine> {
    let note = script.table.vault.note(&entity.path)?;
    let holds = |line: &str| {
        let line = plain(&line.replace("%%", ""));
        sentences(&line).into_iter().any(|sentence| fits(&words(&line[sentence])))
    };
    let (line, text) = (1..).zip(note.text.lines()).find(|(_, line)| holds(line))?;
    Some(NoteLine { path: entity.path.clone(), line, text: text.to_owned() })
}
