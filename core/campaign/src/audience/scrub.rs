//! Besides its turns, a transcript holds its files' text and a chat's blocks, title and tool calls. These lose what the
//! turns have lost.

use std::collections::BTreeSet;
use std::sync::Arc;

use debrief_notes::markdown::private::Privacy;
use debrief_transcript::Transcript;
use debrief_transcript::chat::{Block, Chat};

/// `touched` are the turns that have lost words. `betrays` says whether a text uses one that was said nowhere else.
pub fn scrub(
    transcript: &mut Transcript,
    touched: &BTreeSet<usize>,
    privacy: &Privacy,
    betrays: impl Fn(&str) -> bool,
) {
    transcript.left_out = Arc::default();
    let first_spoken = transcript.turns.first().map_or(1, |turn| turn.lines[0]);
    for copy in &mut transcript.copies {
        // A title may give the session's number, and places in a file of one line are told by its length.
        let public = privacy.without_parts(&copy.text);
        let is_title = |(number, line): &(u32, &str)| *number < first_spoken || (*number == 1 && line.starts_with('#'));
        let titles = (1..).zip(public.split_inclusive('\n')).take_while(is_title).map(|(_, line)| line);
        let titles: String = titles.collect();
        let rest = copy.text.encode_utf16().count().saturating_sub(titles.encode_utf16().count());
        copy.text = (titles + &" ".repeat(rest)).into();
    }

    let Some(chat) = &transcript.chat else { return };
    let mut messages = chat.messages.clone();
    for &turn in touched {
        let Some((message, spoken)) = messages.get_mut(turn).zip(transcript.turns.get(turn)) else { continue };
        let words_of = |block: &Block| spoken.text.get(block.range.start..block.range.end.min(spoken.text.len()));
        message.blocks.retain_mut(|block| {
            let words = words_of(block).unwrap_or_default();
            if !words.split_whitespace().eq(block.raw.split_whitespace()) {
                block.raw = words.trim().to_owned();
                block.range.end = block.range.start + words.len();
            }
            !block.raw.is_empty()
        });
    }
    let tools = chat.tools.iter().filter(|call| !touched.contains(&call.after.saturating_sub(1))).cloned().collect();
    let title = chat.title.clone().filter(|title| !betrays(title));
    transcript.chat = Some(Arc::new(Chat { title, messages, tools }));
}
