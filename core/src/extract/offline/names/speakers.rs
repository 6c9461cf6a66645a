//! Which NPC speaks each sentence that the GM voices.

use super::{Cue, Names, Who};
use crate::extract::Table;
use crate::extract::offline::script::{Script, Voice};

pub fn assign(_table: Table, script: &Script, names: &Names) -> Vec<Option<usize>> {
    let mut tagged = None;
    let speaker = |(index, sentence): (usize, &crate::extract::offline::script::Sentence)| {
        if sentence.voice != Voice::Npc {
            let tag = names.in_sentence(index).iter().find(|mention| mention.cues.has(Cue::Speaks));
            tagged = tag.and_then(|tag| if let Who::Entity(entity) = tag.who { Some(entity) } else { None });
            return None;
        }
        tagged
    };
    script.sentences.iter().enumerate().map(speaker).collect()
}
