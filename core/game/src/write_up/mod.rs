//! The extractor that uses a language model: the model writes, and everything that it writes is checked here.

mod asking;
mod briefing;
mod highlights;
mod notebook;
mod reply;
mod spellings;
mod spoken;
mod subjects;
mod telling;
mod wiki;
mod withheld;

use debrief_campaign::SessionNumber;
use debrief_campaign::Table;
use debrief_campaign::findings::Findings;
use debrief_campaign::names::Matcher;
use debrief_llm::ground::Ground;
use debrief_llm::{Asked, Halt, Model};
use debrief_text::language::Language;
use debrief_text::problem::Problem;
use debrief_transcript::Transcript;

use briefing::Briefing;
use notebook::Notebook;
use wiki::Wiki;
pub use withheld::{READ_TOO_MUCH, withhold};

pub use self::briefing::matcher;

pub struct Request<'a> {
    pub table: Table<'a>,
    /// It says whose notes the model is shown.
    pub offline: &'a Findings,
    pub matcher: &'a Matcher,
    /// What the wiki says of this session and later ones is not shown to the model.
    pub session: &'a SessionNumber,
    /// Events that will last are kept even beyond this many.
    pub max_events: usize,
}

pub fn extract(
    Request { table, offline, matcher, session, max_events }: Request,
    model: &mut Model,
) -> Asked<Findings> {
    let briefing = Briefing::new(table, model.config, offline, matcher);
    let spoken = spoken::spoken(table);
    let mut wiki = Wiki::new(&briefing, session);
    let replies = asking::read(model, &spoken, &briefing, &mut wiki)?;

    let mut ground = ground(&spoken, &briefing);
    let notebook = Notebook::gather(&replies, &mut ground, &briefing, &wiki.lines);
    if !notebook.findings.facts().any(|claim| claim.is_sound()) && replies.iter().all(|it| it.entities.is_empty()) {
        let message = "The model found nothing that the transcript bears out. Try again, or use a more capable one.";
        return Err(Halt::Worthless(Problem::bad_input(message)));
    }
    let told_apart;
    let (telling, facts) = match replies.as_slice() {
        [only] => (&only.telling, notebook.numbered.iter().map(|(number, claim)| (*number, claim)).collect::<Vec<_>>()),
        _ => {
            let facts = notebook.weighed();
            told_apart = asking::tell(model, &briefing, &facts)?;
            (&told_apart, (1..).zip(facts.into_iter().map(|(claim, _)| claim)).collect())
        }
    };
    let told = telling::check(telling, &facts, &notebook.findings, &ground, &briefing);
    let mut findings = notebook.findings;
    notebook::keep_to_length(&mut findings.events, max_events);
    Ok(Findings { model: Some(model.name()), title: told.title, summary: told.summary, story: told.story, ..findings })
}

/// Claims may use the campaign's own names besides the transcript's.
fn ground<'a>(spoken: &'a Transcript, briefing: &Briefing) -> Ground<'a> {
    let campaign = briefing.table.campaign;
    let mut ground = Ground::new(spoken);
    if let Some(language) = campaign.context.lang.as_deref().and_then(Language::named) {
        ground.write_in(language);
    }
    ground.know(&briefing.table(usize::MAX));
    let entities = campaign.entities.iter().flat_map(|entity| entity.names());
    let threads = campaign.threads.iter().map(|thread| thread.name.as_str());
    let spellings = campaign.glossary.spellings.iter().map(|(_, right)| right.as_str());
    entities.chain(threads).chain(spellings).for_each(|name| ground.know_name(name));
    ground
}
