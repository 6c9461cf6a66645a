//! What somebody asked in so many words to be reminded of.

use debrief_campaign::findings::{Claim, Support};
use debrief_campaign::names::Who;
use debrief_text::language::capitalised;
use debrief_text::{Word, is_quoted, phrases};

use super::play::STORY;
use super::script::{Script, Sentence, Voice};

const MOST: usize = 20;

phrases! {
    /// What follows one of these is the task.
    TASK_FOLLOWS = "remind me to, remind us to, note to self, note to myself, note for next session, \
        note for next time, todo, to-do, don't let me forget to";
    /// The whole sentence is the reminder.
    REMINDS = "remind me next, remind me before, remind me after, remind me about, before next session, \
        rappelle-moi, rappelez-moi, note pour moi, erinnere mich, erinnert mich, notiz an mich, recuérdame, recordadme, \
        recuérdenme, ricordami, ricordatemi, me lembra de, me lembrem, lembre-me, lembrem-me, przypomnij mi, \
        przypomnijcie mi";
    OF_THE_GAME = "rule, rules, ruling, sheet, sheets, level, xp, prep, stat, stats, map, maps, handout, npc, npcs, \
        loot, encounter, damage, item, items, feat, backstory, recap, initiative, inspiration, character, characters, \
        party, players, look up, règle, règles, regel, regeln, regla, reglas, regola, regole, regra, regras, zasady";
    DEADLINES = "next session, next time, next week";
}

pub fn is_one(sentence: &Sentence) -> bool {
    task(sentence).is_some()
}

/// The words of the task.
fn task<'s>(sentence: &'s Sentence) -> Option<&'s [Word<'s>]> {
    let words = sentence.words.as_slice();
    let is_labelled = sentence.text.get(..9).is_some_and(|label| label.eq_ignore_ascii_case("reminder:"));
    let (cue, start) = match TASK_FOLLOWS.find(words).or(is_labelled.then_some(0..1)) {
        Some(cue) => (cue.start, cue.end),
        None => (REMINDS.find(words)?.start, 0),
    };
    let task = words.get(start..).filter(|task| task.len() >= 2 && !is_quoted(sentence.text, words[cue].start))?;
    // Speech with no full stops runs on past the task.
    let runs_on = sentence.text.ends_with(char::is_alphanumeric);
    Some(DEADLINES.find(task).filter(|at| runs_on && at.start > 1).map_or(task, |deadline| &task[..deadline.end]))
}

/// One is ticked only when it is plainly about the game, since people ask to be reminded of the dentist too.
pub fn find(script: &Script) -> Vec<Claim> {
    let mut found: Vec<Claim> = Vec::new();
    for (at, sentence) in script.sentences.iter().enumerate() {
        let Some(words @ [first, .., last]) = task(sentence).filter(|_| found.len() < MOST) else { continue };
        let is_whole = sentence.words.last().is_some_and(|end| end.start == last.start);
        let text = &sentence.text[first.start..if is_whole { sentence.text.len() } else { last.end() }];
        let text =
            capitalised(if sentence.text.starts_with(['(', '[']) { text.trim_end_matches([')', ']']) } else { text });
        let names_the_game = script.named(sentence).any(|who| matches!(who, Who::Note(_) | Who::Character(_)));
        let names_someone_real = script.named(sentence).any(|who| *who == Who::Person);
        let support = match OF_THE_GAME.is_in(words) || STORY.is_in(words) || names_the_game {
            true if sentence.is_personal || names_someone_real && !OF_THE_GAME.is_in(words) => {
                Support::Doubtful("It may not be about the game.".to_owned())
            }
            true if sentence.voice == Voice::Player && !OF_THE_GAME.is_in(words) => {
                Support::Doubtful("It may have been said in character.".to_owned())
            }
            true => Support::Stated,
            false => Support::Doubtful("It may not be about the game.".to_owned()),
        };
        if found.iter().all(|earlier| earlier.text != text) {
            found.extend(script.cite(at).map(|evidence| Claim { support, ..Claim::stated(text, evidence) }));
        }
    }
    found
}
