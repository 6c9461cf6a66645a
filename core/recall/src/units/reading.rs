//! The slow part of recall: telling a chat from a game, and drafting its threads offline.

use std::collections::BTreeMap;

use debrief_campaign::Table;
use debrief_campaign::review::Question;
use debrief_campaign::{Campaign, Cast};
use debrief_notes::vault::Vault;
use debrief_text::language::{Language, fold};
use debrief_text::problem::{Problem, Result};
use debrief_transcript::chat::Known;
use debrief_transcript::chat::Role;
use debrief_transcript::{SourceFile, Transcript};

use super::unit::Threads;
use super::{from_chat, from_game};

const PEOPLE: [&str; 9] = ["i", "we", "you", "us", "our", "your", "they", "party", "players"];

/// With its credentials masked.
pub fn read(sources: &[SourceFile], campaign: &Campaign) -> Result<Transcript> {
    let has_assistant = |transcript: &Transcript| {
        transcript.chat.iter().flat_map(|chat| &chat.messages).any(|message| message.role == Role::Assistant)
    };
    if let Some(chat) = Transcript::read_conversation(sources, false).ok().filter(has_assistant) {
        return Ok(chat);
    }
    let mut transcript = Transcript::read_session(sources)?;
    if transcript.chat.is_none() && !is_talk(&transcript, campaign) {
        return Err(Problem::bad_input(format!(
            "{} is not a conversation. Recall reads a game's transcript or account, a Markdown chat whose turns open \
             with “## User” and “## Claude”, or a Claude Code log.",
            transcript.files.join(", ")
        )));
    }
    transcript.mask();
    Ok(transcript)
}

/// Someone speaks twice, a clock runs, or the words are about the people at a table.
fn is_talk(transcript: &Transcript, campaign: &Campaign) -> bool {
    let turns = &transcript.turns[..transcript.turns.len().min(500)];
    let speakers: Vec<_> = turns.iter().filter_map(|turn| turn.speaker.as_ref()).collect();
    let speaks_twice = speakers.iter().enumerate().any(|(at, speaker)| speakers[..at].contains(speaker));
    let text = fold(&turns.iter().map(|turn| turn.text.as_str()).collect::<Vec<_>>().join(" "));
    let characters = fold(&campaign.context.players.iter().map(|it| &*it.character).collect::<Vec<_>>().join(" "));
    let personal =
        text.split(' ').filter(|word| PEOPLE.contains(word) || characters.split(' ').any(|name| name == *word));
    (speaks_twice && speakers.len() * 2 > turns.len())
        || turns.iter().any(|turn| turn.time.is_some())
        || personal.count() >= (text.split(' ').count() / 50).max(2)
        || Language::detect(turns.iter().map(|turn| turn.text.as_str())) != Language::English
}

/// The threads, and for a game the questions about who is speaking.
pub fn draft(
    transcript: &Transcript,
    campaign: &Campaign,
    vault: &Vault,
    answers: &BTreeMap<String, String>,
) -> (Threads, Vec<Question>) {
    if transcript.chat.is_some() {
        return (from_chat::threads(transcript), Vec::new());
    }
    let mut campaign = campaign.clone();
    campaign.keep_to_heard(transcript);
    let campaign = &campaign;
    let cast = Cast::infer(transcript, campaign, answers);
    let table = Table { transcript, cast: &cast, campaign, vault };
    let mut questions = cast.questions();
    // Without a campaign there is no roster to choose from.
    questions.retain(|question| question.answer.is_some() && !campaign.context.players.is_empty());
    (from_game::threads(&debrief_outline::extract(table, 0), debrief_outline::stretches(table)), questions)
}

/// What a unit may name: the transcript's words, and the campaign's spelling of its names.
pub fn known(transcript: &Transcript, campaign: &Campaign) -> Known {
    let mut known = Known::of(transcript);
    campaign.entities.iter().flat_map(|entity| entity.names()).for_each(|name| known.add_name(name));
    campaign.threads.iter().for_each(|thread| known.add_name(&thread.name));
    known.add_name(&roster(campaign));
    known
}

pub fn roster(campaign: &Campaign) -> String {
    let players = campaign.context.players.iter().filter(|player| !player.character.is_empty());
    players.map(|player| format!("{} plays {}\n", player.name, player.character)).collect()
}
