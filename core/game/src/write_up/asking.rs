//! The requests: one for a session that fits, else one for each part and one to tell the story.

use debrief_campaign::findings::Claim;
use debrief_llm::{Asked, Length, Model, Question, Voice, clip, tokens};
use debrief_text::Order;
use debrief_transcript::Transcript;

use super::briefing::Briefing;
use super::reply::{Reply, Telling};
use super::wiki::Wiki;

/// With less room than this, the finer instructions would crowd out the transcript.
const ROOM_FOR_DEPTH: usize = 8000;
/// A reply longer than this is slow to come, and may be cut off in a chat.
const MOST_REPLY_WORDS: usize = 3800;
const LEAST_WIKI_TOKENS: usize = 1200;
const ONLY_A_PART: &str = "This is only a part of the session, so leave title, summary and story empty.";

pub fn read(model: &mut Model, spoken: &Transcript, briefing: &Briefing, wiki: &mut Wiki) -> Asked<Vec<Reply>> {
    let room = model.room();
    let depth = if room >= ROOM_FOR_DEPTH { include_str!("prompts/notes-in-depth.txt") } else { "" };
    let words = (model.config.reply_tokens() / 300 * 100).min(MOST_REPLY_WORDS);
    let instructions = |ending: &str| {
        let (notes, style) = (include_str!("prompts/notes.txt"), style(briefing));
        format!("{notes}\n{depth}{ending}\n{style} Keep the reply under {words} words, with no indentation.")
    };
    let speech: usize = spoken.turns.iter().map(|turn| tokens(&turn.text)).sum();
    let pages = wiki.excerpts((speech / 16).max(LEAST_WIKI_TOKENS).min(room / 8));
    let names = briefing.known_names((room / 24).min(600));
    let (table, threads) = (briefing.table(room / 8), briefing.open_threads((room / 20).min(1000)));

    let said = || (0..spoken.turns.len()).filter(|&turn| !spoken.turns[turn].text.is_empty());
    let whole = said().next().unwrap_or(0)..said().next_back().map_or(0, |last| last + 1);
    model.announce(
        "the transcript, the roster, house rules, known names and open threads, with excerpts from the notes of \
         whoever and whatever comes up, the last two recaps and the end of the timeline",
        if speech > room { room / 2 } else { 0 },
    );
    // The campaign's state goes as hints, so that a redo finds the saved reply although the wiki has grown since.
    let parts = model.read(spoken, 0, |excerpt| {
        let is_whole = excerpt.turns.is_empty() || excerpt.turns == whole;
        let ending = if is_whole { include_str!("prompts/telling.txt") } else { ONLY_A_PART };
        let question = Question::new("Reading the session", instructions(ending))
            .hints("known_names", &names)
            .hints("open_threads", &threads)
            .hints("wiki", &pages)
            .material("table", &table);
        // A part may be nothing but chat.
        if is_whole { question.expecting(Reply::has_findings) } else { question }
    })?;
    Ok(parts.into_iter().map(|part| part.answer).collect())
}

/// The title, summary and story of a session that was read in parts. `facts` are numbered from 1, each with whether it
/// will last.
pub fn tell(model: &mut Model, briefing: &Briefing, facts: &[(&Claim, bool)]) -> Asked<Telling> {
    let mut lines: Vec<_> = facts.iter().zip(1_usize..).filter(|((claim, _), _)| claim.is_sound()).collect();
    let line = |((claim, _), number): &(&(&Claim, bool), usize)| format!("{number} {}", claim.text);
    let budget = model.room() / 2;
    // Reversing the bits visits the numbers in an order whose every prefix is spread over the session.
    lines.order_by_key(|((_, lasts), number)| (!lasts, number.reverse_bits()));
    lines.truncate(clip(lines.iter().map(line), budget).lines().count());
    lines.order_by_key(|((claim, _), _)| claim.place());
    if lines.is_empty() {
        return Ok(Telling::default());
    }
    let instructions = format!(
        "Below are the facts of one session of a tabletop role-playing game, each after its number n. Using nothing \
         else, give the following.\n{}\n{}",
        include_str!("prompts/telling.txt"),
        style(briefing)
    );
    let question = Question::new("Telling the story", instructions).material("table", &briefing.table(budget / 6));
    let question = question.material("facts", &clip(lines.iter().map(line), budget));
    model.ask(question.expecting(|telling: &Telling| !telling.summary.is_empty() || !telling.story.is_empty()))
}

fn style(briefing: &Briefing) -> String {
    let length = match briefing.config.length {
        Length::Short => "Give half as many events as you would otherwise. ",
        Length::Standard => "",
        Length::Long => "An event may take two or three sentences. ",
    };
    let voice = match briefing.config.voice {
        Voice::Archivist => "",
        Voice::Storyteller => "Tell the events vividly too, but invent no detail. ",
        Voice::Journal => "Write the story and the events as the party's own journal, with \"we\". ",
    };
    format!("{length}{voice}Use plain text, not Markdown. {}", briefing.language_rule())
}
