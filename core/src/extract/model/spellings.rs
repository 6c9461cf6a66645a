//! The right spellings that the model proposes for misheard names.

use super::briefing::Briefing;
use super::reply::Reply;
use crate::findings::Spelling;
use crate::language::fold;
use crate::model::ground::{Ground, tidy};

/// A proposal that is less like what was heard is a new name, not a spelling.
const LIKE_ENOUGH: f64 = 0.7;
const LONGEST_NAME: usize = 80;

/// Those whose wrong forms were said. Claims may use them from here on, and the user is asked about each.
pub fn gather(replies: &[Reply], ground: &mut Ground, briefing: &Briefing) -> Vec<Spelling> {
    let mut spellings = briefing.offline.spellings.clone();
    let entities = replies.iter().flat_map(|reply| &reply.entities).filter(|entity| !ground.knows_name(&entity.name));
    let others = replies.iter().flat_map(|reply| &reply.spellings).map(|spelling| (&spelling.right, &spelling.heard));
    let proposals: Vec<_> = entities.map(|entity| (&entity.name, &entity.misheard)).chain(others).collect();
    for (right, heard) in proposals {
        let right = tidy(right);
        let is_known = ground.knows_name(&right);
        let is_new = |form: &String| {
            let mut listed = spellings.iter().flat_map(|spelling| &spelling.heard);
            !format!(" {} ", fold(&right)).contains(&format!(" {} ", fold(form)))
                && listed.all(|other| fold(other) != fold(form))
        };
        let forms = heard.iter().map(|form| tidy(form));
        let heard: Vec<_> = forms.filter(|form| is_new(form) && ground.was_said(form)).collect();
        let Some(evidence) = heard.first().and_then(|form| ground.mention(form, 0)) else { continue };
        if right.chars().count() > LONGEST_NAME || !(is_known || heard.iter().any(|form| is_like(form, &right))) {
            continue;
        }
        ground.know_name(&right);
        match spellings.iter_mut().find(|spelling| spelling.right == right && !spelling.is_sure) {
            Some(asked) => asked.heard.extend(heard),
            None => spellings.push(Spelling { right, heard, evidence, is_sure: false }),
        }
    }
    spellings
}

fn is_like(heard: &str, right: &str) -> bool {
    let letters = |name: &str| fold(name).replace(' ', "");
    strsim::jaro_winkler(&letters(heard), &letters(right)) >= LIKE_ENOUGH
}
