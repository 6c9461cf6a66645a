//! The campaign's names as a prompt that teaches a speech-to-text program their spelling.

use std::cmp::Reverse;

use debrief_campaign::audience::Public;
use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Decisions, Group, Item};
use debrief_notes::markdown::escape;
use debrief_notes::vault::Vault;
use debrief_text::Order;
use debrief_text::language::{Phrase, counted};
use debrief_text::pieces;
use hashbrown::HashSet;
use serde_json::json;

use super::Outcome;
use super::generated::Generated;
use super::names::{folded, is_common, key};
use super::wiki::Wiki;

/// Whisper keeps one token less than half of its 448, and drops the start of a longer prompt.
const MOST_TOKENS: usize = 223;
const MOST_OFFERED: usize = 200;
/// How much a session's names count, against those of the session after it.
const FADING: f64 = 0.7;

pub fn run(wiki: &Wiki, vault: &Vault, decisions: &Decisions) -> Outcome {
    let (mut items, mut chosen, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    let mut seen = HashSet::new();
    let mut tokens = 0;
    for name in ranked(wiki).into_iter().map(|name| escape::one_line(&name.replace(['`', ',', '<', '>', '%'], " "))) {
        // A name whose every word is there already teaches nothing.
        if key(&name).split(' ').all(|word| word.is_empty() || seen.contains(word)) {
            continue;
        }
        let id = format!("name:{}", key(&name).replace(' ', "-"));
        let (is_wanted, cost) = (decisions.on(&id).is_selected(true), estimated_tokens(&name));
        let selected = is_wanted && tokens + cost <= MOST_TOKENS;
        let doubt = (is_wanted && !selected).then(|| "There is no room left in the prompt.".to_owned());
        if selected {
            tokens += cost;
            seen.extend(key(&name).split(' ').map(str::to_owned));
            chosen.push(name.clone());
        } else if is_wanted {
            left_out.push(name.clone());
        }
        if (selected || items.len() < MOST_OFFERED) && items.iter().all(|item: &Item| item.id != id) {
            items.push(Item { id, text: name, selected, doubt, fixed: true, ..Item::default() });
        }
    }

    let mut draft = Draft::new(vault);
    let mut note = Generated::locate(wiki, vault, &mut draft, "vocabulary", None, "vocabulary");
    let prompt = if chosen.is_empty() { String::new() } else { format!("{}.", chosen.join(", ")) };
    match prompt.is_empty() {
        true => {
            draft.warn("The campaign has no names yet. Add its players to the context, or debrief a session.".into())
        }
        false => note.write(
            &mut draft,
            &format!("# {}\n\n```text\n{prompt}\n```", wiki.language.say(Phrase::Vocabulary)),
            decisions,
        ),
    }
    let data = json!({ "path": note.path, "prompt": prompt, "names": chosen, "omitted": left_out, "tokens": tokens });
    let mut outcome = Outcome::new(wiki, "Speech-to-text vocabulary".to_owned(), draft, data);
    outcome.review.questions = note.questions;
    outcome.review.groups = vec![Group { items, ..Group::new("names", "Names, the most useful first", None) }];
    let room = if left_out.is_empty() { String::new() } else { format!(", with no room for {} more", left_out.len()) };
    outcome
        .offer_copy(format!("A prompt of {}{room}", counted(chosen.len(), "name")), Public::of_draft(&prompt, vault));
    outcome
}

/// The characters; then the other names by how lately and how often they came up, and how hard they are to spell.
fn ranked(wiki: &Wiki) -> Vec<&str> {
    let latest = wiki.campaign.next_session().first;
    let lines = wiki.recaps.iter().flat_map(|recap| &recap.lines).filter(|line| line.part.is_play() && !line.is_aside);
    let told: HashSet<_> = lines
        .flat_map(|line| wiki.names.find(&line.text).into_iter().map(|found| key(&line.text[found.range])))
        .collect();
    let mut scored = Vec::new();
    for (index, entity) in wiki.public_entities() {
        let age = |session: u32| i32::try_from(latest.saturating_sub(session)).unwrap_or(i32::MAX);
        let sessions = wiki.appearances.get(index).into_iter().flatten();
        let weight = 0.01 + sessions.map(|number| FADING.powi(age(number.first))).sum::<f64>();
        let weight = if entity.status.as_deref() == Some("dead") { weight / 4.0 } else { weight };
        // An alias that no recap uses may be a secret identity.
        let aliases =
            entity.aliases.iter().filter(|alias| told.contains(&key(alias))).map(|alias| (alias, weight / 2.0));
        for (name, weight) in [(&entity.name, weight)].into_iter().chain(aliases) {
            let is_easy = folded(name).split(' ').all(is_common);
            scored.push((Reverse((weight * if is_easy { 250.0 } else { 1000.0 }) as u64), name.as_str()));
        }
    }
    scored.order();
    let context = &wiki.campaign.context;
    let characters = context.players.iter().map(|player| player.character.as_str());
    let people = context.players.iter().map(|player| &player.name).chain(&context.gm).chain(&context.party);
    characters.chain(scored.into_iter().map(|(_, name)| name)).chain(people.map(String::as_str)).collect()
}

/// On the high side, with the comma after it. Invented words break into pieces of two or three letters, or of one where
/// consonants pile up, and anything but an ASCII letter may take a token for each byte.
fn estimated_tokens(name: &str) -> usize {
    let letters = |word: &str| word.split(|c: char| !c.is_ascii_alphabetic()).map(str::len).collect::<Vec<_>>();
    let of_word = |word: &str| match letters(word).as_slice() {
        _ if word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase()) => word.len(),
        [length] if is_common(&word.to_lowercase()) => length.div_ceil(3),
        runs => runs.iter().map(|length| length.div_ceil(2)).sum::<usize>() + word.len() - runs.iter().sum::<usize>(),
    };
    let marks: usize = name.chars().filter(|c| !c.is_alphanumeric() && *c != ' ').map(char::len_utf8).sum();
    let is_cluster = |three: &&[u8]| three.iter().all(|c| c.is_ascii_alphabetic() && !b"aeiouAEIOU".contains(c));
    let oddities = name.as_bytes().windows(3).filter(is_cluster).count() + name.matches(['q', 'x', 'z']).count();
    1 + marks + oddities + pieces(name).map(|range| of_word(&name[range])).sum::<usize>()
}
