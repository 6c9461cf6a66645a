//! The right spellings that the model proposes for misheard names.

use debrief_campaign::findings::Spelling;
use debrief_campaign::names::Parts;
use debrief_llm::ground::{Ground, tidy};
use debrief_text::language::fold;
use debrief_text::sound_alike;

use super::briefing::Briefing;
use super::reply::Reply;

const LONGEST_NAME: usize = 80;

/// Those whose wrong forms were said. Claims may use them from here on, and the user is asked about each.
pub fn gather(replies: &[Reply], ground: &mut Ground, briefing: &Briefing) -> Vec<Spelling> {
    let entities = || replies.iter().flat_map(|reply| &reply.entities);
    // A form that the model gives to someone in the story must never be rewritten as anyone else.
    let is_anothers = |form: &str, right: &str| {
        let others =
            entities().filter(|entity| !holds(right, &entity.name) && briefing.character(&entity.name).is_none());
        others.flat_map(|it| [&it.name].into_iter().chain(&it.aliases).chain(&it.misheard)).any(|it| holds(it, form))
    };
    let mut spellings = briefing.offline.spellings.clone();
    spellings.retain(|spelling| spelling.is_sure);
    for Spelling { right, heard, .. } in &mut spellings {
        heard.retain(|form| !is_anothers(form, right));
    }
    let unheard = entities().filter(|entity| !ground.knows_name(&entity.name)).map(|it| (&it.name, &it.misheard));
    let others = replies.iter().flat_map(|reply| &reply.spellings).map(|spelling| (&spelling.right, &spelling.heard));
    for (right, heard) in unheard.chain(others).collect::<Vec<_>>() {
        let right = tidy(right);
        let is_new = |form: &String| spellings.iter().flat_map(|it| &it.heard).all(|other| fold(other) != fold(form));
        // Somebody's own name is no mishearing, whoever it sounds like.
        let is_taken = |form: &String| {
            briefing.matcher.as_spelled(&Parts::of(form)).is_some_and(|found| found.is_sure && found.spelling.is_none())
        };
        let is_wrong = |form: &String| {
            sound_alike(form, &right) && !holds(&right, form) && !is_anothers(form, &right) && !is_taken(form)
        };
        let forms = heard.iter().map(|form| tidy(form));
        let heard: Vec<_> = forms.filter(|form| is_new(form) && is_wrong(form) && ground.was_said(form)).collect();
        let is_name = right.chars().count() <= LONGEST_NAME && !right.starts_with(char::is_lowercase);
        let Some(evidence) = heard.first().filter(|_| is_name).and_then(|form| ground.mention(form, 0)) else {
            continue;
        };
        ground.know_name(&right);
        match spellings.iter_mut().find(|spelling| spelling.right == right && !spelling.is_sure) {
            Some(asked) => asked.heard.extend(heard),
            None => spellings.push(Spelling { right, heard, evidence, is_sure: false }),
        }
    }
    spellings
}

fn holds(name: &str, part: &str) -> bool {
    format!(" {} ", fold(name)).contains(&format!(" {} ", fold(part)))
}
