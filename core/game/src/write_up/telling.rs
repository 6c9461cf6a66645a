//! Checks the title, the summary and the story. A sentence has the evidence of the facts that it retells.

use debrief_campaign::findings::{Claim, Findings, Support};
use debrief_llm::ground::{Certainty, Ground, tidy};

use super::briefing::Briefing;
use super::reply::{Retold, Telling};

const LONGEST_HEADING: usize = 100;

pub struct Told {
    pub title: Option<String>,
    pub summary: Vec<Claim>,
    pub story: Vec<Vec<Claim>>,
}

/// `facts` come with the numbers by which the model knows them.
pub fn check(
    telling: &Telling,
    facts: &[(usize, &Claim)],
    found: &Findings,
    ground: &Ground,
    briefing: &Briefing,
) -> Told {
    // The wiki knows names that the players have not heard.
    let is_met = |path: &String| found.entities.iter().any(|entity| entity.known.as_ref() == Some(path));
    let entities = briefing.table.campaign.entities.iter().filter(|entity| !is_met(&entity.path));
    let unheard: Vec<_> = entities.map(|entity| &entity.name).filter(|name| !ground.was_said(name)).collect();

    let sentence = |retold: &Retold| {
        let numbered = |number: &usize| facts.iter().find(|(own, _)| own == number).map(|(_, claim)| *claim);
        let sources: Vec<_> = retold.from.iter().filter_map(numbered).collect();
        let all = sources.iter().flat_map(|claim| claim.evidence.iter().cloned()).collect();
        let mut claim = ground.checked(&retold.text, all, Certainty::Stated);
        claim.evidence = sources.iter().filter_map(|claim| claim.evidence.first().cloned()).collect();
        if let Some(name) = unheard.iter().find(|name| claim.text.contains(name.as_str())) {
            claim.support = Support::Unsupported(format!("{name} did not come up in this session."));
        } else if claim.is_sound() && sources.iter().any(|source| matches!(source.support, Support::Unsupported(_))) {
            claim.support = Support::Doubtful("It retells something that failed the check.".to_owned());
        }
        briefing.doubt_players(&mut claim, found);
        Some(claim).filter(|claim| !claim.text.is_empty())
    };
    let sentences = |retold: &Vec<Retold>| retold.iter().filter_map(sentence).collect::<Vec<_>>();
    Told {
        title: heading(&telling.title, ground),
        summary: sentences(&telling.summary),
        story: telling.story.iter().map(sentences).filter(|paragraph| !paragraph.is_empty()).collect(),
    }
}

/// A title or a scene's heading, unless it names something from nowhere.
pub fn heading(text: &str, ground: &Ground) -> Option<String> {
    let heading = tidy(text).trim_matches(['"', '“', '”', '#', '*', ' ']).to_owned();
    let fits = (1..=LONGEST_HEADING).contains(&heading.chars().count());
    (fits && ground.heading_fault(&heading).is_none()).then_some(heading)
}
