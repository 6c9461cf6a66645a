//! A contradiction that someone at the table points out.

use crate::extract::offline::names::{Names, Who, patterns};
use crate::extract::offline::retell::trimmed;
use crate::extract::offline::script::{Register, Script, Sentence, Voice};
use crate::findings::{Claim, Flag};

/// How many sentences back the words that are objected to may stand.
const REACH: usize = 6;

patterns! {
    /// Enough by itself.
    CONTRADICTS = "contradicts what|his|her|their|the
        not what he|she|they|you|<capital> said|told
        doesn't|don't match|square|fit [with] what
        i|we thought {the|<capital>|he|she} was|were dead|destroyed|missing
        isn't|wasn't {the|<capital>|he|she} [supposed] [to] [be] dead|destroyed|missing ?
        didn't we [already] kill|bury|burn
        last session|week|time [,] you|he|she|they|<capital> said|told";
    /// Enough after an objection.
    RECALLS = "he|she|they|<capital> told us|me [that] he|she|they|it|there|the|<capital>
        he|she|they|<capital> said|swore|claimed [that] he|she|they|it|there {'d|'s|had|has|was|were} never|no|not|didn't|wasn't|hadn't
        thought you said
        didn't you|he|she|they|<capital> say|tell";
    OBJECTS = "hang|hold on|up
        ^ wait
        no [,] no";
}

pub fn flags(script: &Script, names: &Names) -> Vec<Flag> {
    let mut flags = Vec::new();
    let mut quiet_until = 0;
    for (index, sentence) in script.sentences.iter().enumerate() {
        if index >= quiet_until
            && calls_out(names, index, sentence)
            && let Some(flag) = flag(script, names, index)
        {
            flags.push(flag);
            quiet_until = index + 2 * REACH;
        }
    }
    flags
}

fn calls_out(names: &Names, index: usize, sentence: &Sentence) -> bool {
    const KEYS: [&str; 16] = [
        "contradicts",
        "said",
        "told",
        "match",
        "square",
        "fit",
        "thought",
        "isn't",
        "wasn't",
        "didn't",
        "swore",
        "claimed",
        "say",
        "tell",
        "dead",
        "missing",
    ];
    let tokens = names.tokens(index);
    let is_player = matches!(sentence.voice, Voice::Player(_) | Voice::Unknown) && !sentence.quoted;
    let is_game = matches!(sentence.register, Register::Play | Register::TableTalk);
    let objects = || (index.saturating_sub(1)..=index).any(|near| OBJECTS.occur(names.tokens(near)));
    is_player
        && is_game
        && tokens.iter().any(|token| KEYS.contains(&&*token.text))
        && (CONTRADICTS.occur(tokens) || RECALLS.occur(tokens) && objects())
}

/// None unless the GM has just said something of a person, place or group.
fn flag(script: &Script, names: &Names, index: usize) -> Option<Flag> {
    let entity_in = |sentence| {
        names
            .in_sentence(sentence)
            .iter()
            .find_map(|it| if let Who::Entity(entity) = it.who { Some(entity) } else { None })
    };
    let objected_to = entity_in(index);
    let (earlier, entity) = (index.saturating_sub(REACH)..index).rev().find_map(|earlier| {
        let sentence = script.sentences.get(earlier)?;
        let is_told = !matches!(sentence.voice, Voice::Player(_))
            && sentence.register == Register::Play
            && !sentence.is_question();
        let is_named = |entity: &usize| names.in_sentence(earlier).iter().any(|it| it.who == Who::Entity(*entity));
        let entity = objected_to.map_or(entity_in(earlier), |entity| Some(entity).filter(is_named));
        entity.filter(|_| is_told && sentence.words.len() > 3).map(|entity| (earlier, entity))
    })?;
    let said = |index: usize| script.sentences.get(index).map(|sentence| trimmed(sentence.text));
    let name = &names.entities.get(entity)?.name;
    let text =
        format!("The table noticed a contradiction about {name}: “{}” against “{}”", said(earlier)?, said(index)?);
    Some(Flag {
        claim: Claim { text, evidence: vec![script.cite(earlier)?, script.cite(index)?], ..Claim::default() },
        against: None,
    })
}
