//! Tells the game from what surrounds and interrupts it: real life, the rules, and the retelling of last time.

use debrief_campaign::names::Who;
use debrief_text::lexicon::{self, Class};
use debrief_text::verbs::{Form, verb};
use debrief_text::{Phrases, Word, is_quoted, phrases};

use super::identity::NAMING;
use super::script::{Script, Sentence, Voice};

/// What it takes for the talk to turn to the game or away from it, in the points of [`lean`].
const TURNING: f32 = 6.0;
/// Talk that shows no sign of the game drifts away from it, by this much a sentence.
const DRIFT: f32 = 0.04;
/// A retelling ends after this many full sentences that are not in the past tense.
const PRESENT_ENDS_RETELLING: usize = 3;

phrases! {
    MARKS = "ooc, out of character, off topic, irl, hrp, hors jeu";
    /// No story holds these.
    OF_THE_TABLE = "in real life, out of character, ooc, irl, brb, afk, d&d, dnd, dungeons dragons, dungeons and dragons, \
        roll20, vtt, discord, next session, this session, the session, game night, can you hear me, can't hear you, \
        on mute, you're muted, unmute, my mic, the mic, my internet, pizza, pepperoni, takeout, snacks, bio break, \
        bathroom break, doordash, uber eats, couldn't make it, can't make it, thanks for watching";
    /// Something in the room has interrupted, unless the speaker only has to look a thing up.
    PAUSES = "one sec";
    LOOKS_UP = "let me, my notes";
    /// A character in the story may say these, but it is far likelier that a person at the table does.
    OWN_LIFE = "my wife, my husband, my kids, my kid, my partner, my girlfriend, my boyfriend, my mom, my mum, my dad, \
        my wife's, my husband's, my kid's, my partner's, my mom's, my mum's, my dad's, my basement, my neighbor, \
        our anniversary, my parents, my ex, my boss, my job, my landlord, my doctor, at work, from work, day job, laid off, layoff, \
        layoffs, got fired, babysitter, daycare, divorce, therapist, therapy, chemo, cancer, diagnosed, \
        doctor's appointment, emergency room, miscarriage, rehab";
    /// Of our world, and at home in a game that is set in it.
    MODERN = "bucks, dollars, euros, phone, laptop, ipad, iphone, computer, email, internet, wifi, online, website, \
        browser, app, software, server, google, amazon, youtube, netflix, facebook, reddit, zoom, tv, movie, movies, \
        podcast, video, camera, cameras, microphone, headset, car, traffic, parking, airport, airplane, vacation, \
        weekend, dentist, hospital, surgery, covid, flu, infection, insurance, mortgage, paycheck, salary, manager, \
        coworker, co-workers, interviewed for, startup, conference, engineering, college, homework, garage, fridge, microwave, plumber, sitter, parked, ai, llm, \
        chatgpt, download, login, password, election, football, baseball, christmas, thanksgiving, birthday";
    RULES = "roll, rolls, rolled, rolling a, reroll, dice, d4, d6, d8, d10, d12, d20, d100, natural #, nat #, \
        initiative, saving throw, a _ check, an _ check, _ save, to hit, that hits, armor class, ac, dc, hp, hit point, hit points, \
        points of damage, # damage, # _ damage, bonus action, an action, my action, your action, my turn, your turn, \
        his turn, her turn, spell slot, cantrip, modifier, proficiency, with advantage, disadvantage, plus #, minus #, \
        crit, token, tokens, compendium, character sheet, stat block, # slashing, # piercing, # bludgeoning, perception, weak hit, strong hit";
    pub NARRATION = "you see, you hear, you notice, you find, you feel, you arrive, you enter, you walk, you reach, \
        you head, you realize, you discover, you learn, you recognize, you come to, you climb, you can see, \
        you guys see, you all, in front of you, around you, tells you, asks you, hands you, gives you, leads you, \
        at you, he says, she says, he goes, she goes, he looks, she looks, he turns, she turns, he asks, she asks, \
        and says, and goes, explains, what do you do, the party, i cast, i attack, i search";
    pub STORY = "sword, axe, dagger, bow, arrow, shield, armor, armour, spell, spells, magic, magical, potion, scroll, \
        gold, silver, tavern, inn, temple, altar, shrine, tower, castle, dungeon, cave, tunnel, chamber, crypt, torch, \
        guard, guards, priest, wizard, cleric, dragon, goblin, goblins, orc, orcs, elf, dwarf, demon, undead, creature, \
        creatures, monster, corpse, poison, ritual, curse, cult, treasure, quest, attack, attacks, kill, killed, murder";
    RETELLS = "left off, we last left, last we left, last session, last time, last week, last game, previously, recap, \
        the story so far, where were we";
    RESUMES = "what do you do, what are you doing, what would you like, what do you want, and now, so now, right now";
    /// What follows these describes, and tells of no deed.
    STATES = "is, are, a, an, the";
    PAST = "had, was, were, went, came, found, made, took, met, fought, got, told, left, saw, gave, began, did, fled";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Register {
    Play,
    /// Dice and numbers. The story goes on around them.
    Rules,
    /// Real life, and whatever is marked as out of character.
    Aside,
    /// The retelling of earlier sessions.
    Earlier,
}

pub fn mark(script: &mut Script) {
    let is_modern = is_set_today(script);
    let is_real: Vec<bool> = script.sentences.iter().map(|one| is_real_life(script, one, is_modern)).collect();
    let leans: Vec<f32> = script.sentences.iter().zip(&is_real).map(|(one, real)| lean(script, one, *real)).collect();
    let in_game = if script.is_written || !script.is_english { vec![true; leans.len()] } else { in_game(&leans) };
    let (mut marked_turn, mut turn_of_talk, is_written) = (None, None, script.is_written);
    for (at, sentence) in script.sentences.iter_mut().enumerate() {
        // `OOC:` holds for the rest of a post. A speaker may go straight back to the story.
        if is_written && MARKS.starts(&sentence.words).is_some() && !sentence.text.starts_with(['(', '[']) {
            marked_turn = Some(sentence.turn);
        }
        sentence.is_personal = says(sentence, &OWN_LIFE) || !is_modern && says(sentence, &MODERN);
        // Whoever turns to real life stays there until they show a sign of the game, address the party, or stop.
        let stays = || leans[at] <= 0.0 && !sentence.words.iter().any(|word| word.lower.starts_with("you"));
        turn_of_talk = if is_real[at] { Some(sentence.turn) } else { turn_of_talk.filter(|_| stays()) };
        let is_beside_talk = is_real[at.saturating_sub(1)..].iter().take(3).any(|it| *it);
        let follows_talk = !is_written && leans[at] <= 0.0 && (is_beside_talk || turn_of_talk == Some(sentence.turn));
        sentence.register = if is_real[at] || follows_talk || !in_game[at] || marked_turn == Some(sentence.turn) {
            Register::Aside
        } else if !is_written && sentence.has(&RULES) {
            Register::Rules
        } else {
            Register::Play
        };
    }
    let asides = script.sentences.iter().filter(|sentence| sentence.register == Register::Aside);
    asides.flat_map(|sentence| &sentence.mentions).for_each(|mention| script.names[mention.name].asides += 1);
    if !is_written {
        mark_retelling(&mut script.sentences);
    }
}

/// By its writer or speaker, as being outside the game.
pub fn is_marked(sentence: &Sentence) -> bool {
    let is_bracketed = sentence.text.starts_with(['(', '[']) && sentence.text.ends_with([')', ']']);
    is_bracketed && !sentence.text.starts_with("[[")
        || sentence.text.starts_with("//")
        || MARKS.starts(&sentence.words).is_some()
}

fn names_the_game(script: &Script, sentence: &Sentence) -> bool {
    sentence.mentions.iter().map(|mention| &script.names[mention.name]).any(|name| match name.who() {
        Some(Who::Character(_) | Who::Party(_)) => true,
        Some(Who::Note(_)) => !name.parts.is_ordinary || name.parts.words.len() > 1 || name.parts.title.is_some(),
        _ => false,
    })
}

/// The story itself has phones and cars in it.
fn is_set_today(script: &Script) -> bool {
    let told: Vec<_> =
        script.sentences.iter().filter(|one| one.has(&NARRATION) || names_the_game(script, one)).collect();
    let [modern, fabled] = [&MODERN, &STORY].map(|phrases| told.iter().filter(|one| one.has(phrases)).count());
    modern >= 2 && modern * 2 > fabled
}

/// Outside quotation marks.
pub fn says(sentence: &Sentence, phrases: &Phrases) -> bool {
    phrases.find(&sentence.words).is_some_and(|at| !is_quoted(sentence.text, sentence.words[at.start].start))
}

fn is_real_life(script: &Script, sentence: &Sentence, is_modern: bool) -> bool {
    let is_told = || sentence.has(&NARRATION) || names_the_game(script, sentence);
    let names_our_world = || {
        sentence.mentions.iter().map(|mention| &script.names[mention.name]).any(|name| {
            let class = lexicon::lookup(&name.parts.folded).map(|entry| entry.class);
            name.found.is_none() && class == Some(Class::RealWorld) && script.is_english
        })
    };
    let is_interrupted = says(sentence, &PAUSES) && !sentence.has(&LOOKS_UP);
    // In an account, whoever is named after a player is not doing it in the story.
    let names_person = script.is_written && script.named(sentence).any(|who| *who == Who::Person);
    is_marked(sentence)
        || names_person
        || (says(sentence, &OF_THE_TABLE) || says(sentence, &OWN_LIFE) || is_interrupted)
            && (script.is_written || sentence.voice == Voice::Player || !is_told())
        || !is_modern
            && (says(sentence, &MODERN) && (script.is_written || !is_told()) || names_our_world() && !is_told())
}

/// How much a sentence sounds like the game, or below zero like real life.
fn lean(script: &Script, sentence: &Sentence, is_real_life: bool) -> f32 {
    if is_real_life {
        return -2.0;
    }
    let is_voiced = sentence.voice == Voice::Gm && (sentence.text.contains(['"', '“']) || sentence.has(&NAMING));
    let is_told = sentence.has(&NARRATION) || is_voiced;
    let signs = [names_the_game(script, sentence), is_told, sentence.has(&RULES), sentence.has(&STORY)];
    signs.into_iter().map(f32::from).sum::<f32>() * 1.5 - DRIFT
}

/// The split into game and other talk that fits the sentences best, with few turns from one to the other.
fn in_game(leans: &[f32]) -> Vec<bool> {
    // The best total that ends outside and inside the game, and for each sentence where each of the two came from.
    let (mut outside, mut inside) = (-TURNING / 2.0, 0.0_f32);
    let mut came_from_game = Vec::with_capacity(leans.len());
    for lean in leans {
        came_from_game.push([inside - TURNING > outside, inside >= outside - TURNING]);
        (outside, inside) = (outside.max(inside - TURNING), inside.max(outside - TURNING) + lean);
    }
    let mut is_inside = inside >= outside - TURNING / 2.0;
    let step = |from: &[bool; 2]| {
        let before = from[usize::from(is_inside)];
        std::mem::replace(&mut is_inside, before)
    };
    let mut states: Vec<bool> = came_from_game.iter().rev().map(step).collect();
    states.reverse();
    states
}

/// From a cue such as "last time", early in the game, for as long as the telling stays in the past.
fn mark_retelling(sentences: &mut [Sentence]) {
    let first = sentences.iter().position(|sentence| sentence.register != Register::Aside).unwrap_or(0);
    let early = first + (sentences.len() / 10).max(4);
    let is_past = |sentence: &Sentence| {
        let is_deed = |pair: &[Word]| {
            !STATES.contains(&pair[0].lower) && verb(&pair[1].lower).is_some_and(|(_, form)| form == Form::Past)
        };
        let told = sentence.words.windows(2).filter(|pair| !is_quoted(sentence.text, pair[1].start));
        says(sentence, &PAST) || told.filter(|pair| pair[1].lower.ends_with("ed")).any(is_deed)
    };
    // How many more sentences in the present the retelling can outlast.
    let mut patience = 0;
    for (at, sentence) in sentences.iter_mut().enumerate() {
        if at < early && sentence.has(&RETELLS) && (is_past(sentence) || sentence.voice == Voice::Gm) {
            patience = PRESENT_ENDS_RETELLING;
        } else if sentence.has(&RESUMES) || sentence.register == Register::Rules {
            patience = 0;
        } else if patience > 0 && (!is_past(sentence) || sentence.has(&NARRATION)) {
            patience -=
                usize::from(sentence.words.len() > 4) * (1 + usize::from(sentence.has(&NARRATION))).min(patience);
            continue;
        }
        if patience > 0 && sentence.register == Register::Play {
            sentence.register = Register::Earlier;
        }
    }
}
