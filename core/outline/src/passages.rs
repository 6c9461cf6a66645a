//! The lines of the story, word for word: the likeliest passages of speech, or every sentence of written text.

use std::ops::Range;

use debrief_campaign::findings::{Claim, Event, Support};
use debrief_campaign::names::Who;
use debrief_campaign::recaps::{has_aside, is_marked};
use debrief_text::language::capitalised;
use debrief_text::{Order, Word, is_small, phrases};
use hashbrown::{HashMap, HashSet};

use super::entities::Names;
use super::play::{NARRATION, Register, STORY};
use super::reminders;
use super::script::{Script, Sentence, Voice};

const MAY_BE_SECRET: &str = "It reads like a note that is not for the players.";
pub const OFFERED: &str = "Quoted as it was said. Tick it if it belongs.";
const MAY_BE_REAL_LIFE: &str = "It may be about real life.";

/// In words. A passage takes in its neighbours while it is shorter than the first, and never grows past the second.
const PASSAGE: Range<usize> = 22..60;
const SHORTEST_SENTENCE: usize = 5;
const WORDS_PER_PASSAGE: usize = 50;
/// Past this many lines, written text goes by the paragraph.
const MOST_WRITTEN_SENTENCES: usize = 300;
const MOST_ON_TIMELINE: usize = 5;
const MOST_ON_A_PAGE: usize = 4;

phrases! {
    OUTCOMES = "dies, died, dead, kill, kills, killed, slain, defeated, destroyed, collapses, unconscious, flees, fled, \
        escapes, escaped, surrenders, surrendered, captured, arrested, rescued, freed, betrayed, murdered, stole, stolen, \
        agrees, agreed, promises, promised, swore, refused, decided, offers, offered, reward, hired, reveals, revealed, \
        confesses, confessed, admits, learned, discovered, found, you find, you discover, you learn, you arrive, \
        arrived, hands you, gives you, i'm taking, i take the, turns out, level up";
    HEDGES = "maybe, if, would, could, might, should, i think, i mean, i guess, i don't know, let me, hold on, sorry, \
        you know, kidding, probably, whatever, shit, fuck, fucking";
}

/// `GM: “The ford is shut.”`
pub fn attributed(speaker: Option<&str>, said: &str) -> String {
    const MARKS: [char; 3] = ['"', '“', '”'];
    let inside = said.strip_prefix(MARKS).and_then(|rest| rest.strip_suffix(MARKS)).filter(|it| !it.contains(MARKS));
    let said = inside.unwrap_or(said).replace('“', "‘").replace('”', "’");
    speaker.map_or_else(|| format!("“{said}”"), |speaker| format!("{}: “{said}”", capitalised(speaker)))
}

/// The best of each part, by its share of the game.
pub fn likeliest(script: &Script, names: &Names, parts: &[Range<usize>], most: usize) -> Vec<Event> {
    let worths = worths(script, names);
    let words: usize = script.play().map(|(_, sentence)| sentence.words.len()).sum();
    let most = most.min(words.div_ceil(WORDS_PER_PASSAGE).max(5));
    // Each further passage of a part counts for less, so that no part goes without.
    let mut ranked = Vec::new();
    for part in parts {
        let passages = best(script, &worths, part.clone(), most).into_iter().enumerate();
        ranked.extend(passages.map(|(rank, (passage, worth))| (passage, worth / (2.0 + rank as f32).powf(0.8))));
    }
    ranked.order_by(|one, other| other.1.total_cmp(&one.1));
    ranked.truncate(most);
    ranked.order_by_key(|(passage, _)| passage.start);
    let offered = |(passage, _)| event(script, names, passage, Support::Doubtful(OFFERED.to_owned()));
    ranked.into_iter().filter_map(offered).collect()
}

pub fn as_written(script: &Script, names: &Names) -> Vec<Event> {
    let is_long = script.sentences.len() > MOST_WRITTEN_SENTENCES;
    let is_line = |sentence: &Sentence| !reminders::is_one(sentence);
    let goes_on = |one: &Sentence, next: &Sentence| {
        is_long && one.turn == next.turn && one.register == next.register && is_line(one) && is_line(next)
    };
    let (mut events, mut end, worths) = (Vec::new(), 0, worths(script, names));
    for run in script.sentences.chunk_by(goes_on) {
        end += run.len();
        let is_title =
            matches!(run[0].words.as_slice(), [first, number] if first.lower == "session" && number.is_number());
        let support = match run[0].register {
            _ if !is_line(&run[0]) || is_title || super::play::is_marked(&run[0]) => continue,
            _ if is_aside(script, &run[0]) => Support::Doubtful(MAY_BE_SECRET.to_owned()),
            Register::Play => Support::Stated,
            _ => Support::Doubtful(MAY_BE_REAL_LIFE.to_owned()),
        };
        let passage = end - run.len()..end;
        let worth = worths[passage.clone()].iter().sum::<f32>() / run.len() as f32;
        events.extend(event(script, names, passage, support).map(|event| (event, worth)));
    }
    keep_the_wiki_short(&mut events);
    events.into_iter().map(|(event, _)| event).collect()
}

/// It is in a paragraph such as `DM note: …`, whose label may have been taken for a speaker's.
fn is_aside(script: &Script, sentence: &Sentence) -> bool {
    script.table.transcript.turns.get(sentence.turn).is_some_and(|turn| {
        let label = turn.speaker.as_deref().filter(|label| is_marked(label));
        let opening = turn.text.split(['.', '!', '?']).next().unwrap_or_default();
        label.is_some() || has_aside(opening, true) || has_aside(sentence.text, true)
    })
}

/// Of a long text, only the most telling lines go on to the timeline and to each note. Dialogue comes last.
fn keep_the_wiki_short(events: &mut [(Event, f32)]) {
    let is_dialogue = |event: &Event| event.claim.text.contains(['"', '“', '”']);
    let mut ranked: Vec<_> = events.iter_mut().filter(|(event, _)| event.claim.is_sound()).collect();
    ranked.order_by(|one, other| is_dialogue(&one.0).cmp(&is_dialogue(&other.0)).then(other.1.total_cmp(&one.1)));
    let (mut on_timeline, mut on_pages) = (0, HashMap::new());
    for (event, _) in ranked {
        event.consequential &= on_timeline < MOST_ON_TIMELINE && !is_dialogue(event);
        on_timeline += usize::from(event.consequential);
        event
            .claim
            .about
            .retain(|name| *on_pages.entry(name.clone()).and_modify(|n| *n += 1).or_insert(1) <= MOST_ON_A_PAGE);
    }
}

fn event(script: &Script, names: &Names, passage: Range<usize>, support: Support) -> Option<Event> {
    let (sentences, evidence) = (&script.sentences[passage.clone()], script.cite_all(passage)?);
    let consequential = script.is_written && sentences.iter().any(|sentence| sentence.has(&OUTCOMES));
    let claim =
        Claim { support, about: names.in_sentences(sentences), ..Claim::stated(evidence.quote.clone(), evidence) };
    Some(Event { claim, consequential, ..Event::default() })
}

/// How likely each sentence is to tell something that matters; zero for one that shows no sign of the story.
pub fn worths(script: &Script, names: &Names) -> Vec<f32> {
    let mut seen = HashSet::new();
    let worth = |sentence: &Sentence| {
        if sentence.register != Register::Play
            || sentence.words.len() < SHORTEST_SENTENCE
            || sentence.is_personal
            || reminders::is_one(sentence)
        {
            return 0.0;
        }
        let mut signs = 0.0_f32;
        for mention in sentence.mentions.iter().take(3) {
            signs += match (script.names[mention.name].who(), names.of(mention)) {
                (Some(Who::Person | Who::Ignored), _) => -1.0,
                (Some(Who::Character(_) | Who::Party(_)), _) => 0.4,
                (_, Some((at, _))) => 0.8 + 0.6 * f32::from(seen.insert(at)),
                // Items and spells have names too.
                _ => 0.5 * f32::from(mention.is_marked || !script.has_capitals),
            };
        }
        signs += 1.2 * f32::from(sentence.has(&OUTCOMES))
            + f32::from(sentence.has(&NARRATION))
            + 0.6 * f32::from(sentence.has(&STORY))
            + 0.3 * f32::from(sentence.voice == Voice::Gm || script.is_written);
        if signs <= 0.0 {
            return 0.0;
        }
        let mut content: Vec<&str> =
            sentence.words.iter().map(|word| &*word.lower).filter(|it| !is_small(it)).collect();
        content.order();
        content.dedup();
        let fluency = (content.len() as f32 / sentence.words.len() as f32).min(0.5);
        let doubts = [
            sentence.voice == Voice::Player,
            sentence.is_question(),
            sentence.has(&HEDGES),
            sentence.text.contains('…'),
        ];
        let certainty = 0.6_f32.powi(doubts.into_iter().map(i32::from).sum());
        // Speech that stumbles says the same words again.
        let stumbles = sentence.words.windows(2).enumerate().filter(|(at, pair)| {
            let is_same = |later: &[Word]| later[0].lower == pair[0].lower && later[1].lower == pair[1].lower;
            sentence.words[at + 1..].windows(2).take(6).any(is_same)
        });
        let certainty = certainty / (1.0 + 0.3 * stumbles.count() as f32);
        signs * fluency * (content.len().min(12) as f32).sqrt() * certainty
    };
    script.sentences.iter().map(worth).collect()
}

/// The most telling passages among these sentences, the best first. None overlap.
pub fn best(script: &Script, worths: &[f32], part: Range<usize>, most: usize) -> Vec<(Range<usize>, f32)> {
    let mut ranked: Vec<usize> = part.clone().filter(|&at| worths[at] > 0.0).collect();
    ranked.order_by(|&one, &other| worths[other].total_cmp(&worths[one]));
    let mut chosen: Vec<(Range<usize>, f32)> = Vec::new();
    for at in ranked {
        if chosen.len() >= most {
            break;
        }
        let is_free = |at: usize| part.contains(&at) && chosen.iter().all(|(taken, _)| !taken.contains(&at));
        if !is_free(at) {
            continue;
        }
        let (mut passage, mut length) = (at..at + 1, script.sentences[at].words.len());
        while length < PASSAGE.start {
            let fits = |next: &usize| {
                is_free(*next)
                    && worths[*next] > 0.0
                    && !script.sentences[*next].is_question()
                    && script.sentences[*next].turn == script.sentences[at].turn
                    && length + script.sentences[*next].words.len() <= PASSAGE.end
            };
            let neighbours = passage.start.checked_sub(1).into_iter().chain([passage.end]).filter(fits);
            let Some(next) = neighbours.max_by(|&one, &other| worths[one].total_cmp(&worths[other])) else { break };
            length += script.sentences[next].words.len();
            passage = passage.start.min(next)..passage.end.max(next + 1);
        }
        chosen.push((passage, worths[at]));
    }
    chosen
}
