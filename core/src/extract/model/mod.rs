//! The extractor that uses a language model: it reads the session in parts, then merges its notes.

mod assemble;
mod briefing;
mod merging;
mod notebook;
mod reading;
mod subjects;
mod wiki;
mod withheld;

use super::Table;
use crate::campaign::SessionNumber;
use crate::findings::Findings;
use crate::language::Language;
use crate::model::ground::Ground;
use crate::model::{Asked, Length, Model, tokens};
use assemble::Assembly;
use briefing::Briefing;
use notebook::Notebook;
use wiki::Wiki;
pub use withheld::withhold;

/// Roughly what the merge sends besides the notes and the wiki.
const MERGE_INSTRUCTION_TOKENS: usize = 1200;

pub struct Request<'a> {
    pub table: Table<'a>,
    /// Its names are given to the model as candidates.
    pub offline: &'a Findings,
    /// What the wiki says of this session and later ones is not shown to the model.
    pub session: &'a SessionNumber,
    pub max_events: usize,
}

pub fn extract(Request { table, offline, session, max_events }: Request, model: &mut Model) -> Asked<Findings> {
    let briefing = Briefing::new(table, model.config, offline);
    announce(model, &briefing, session);
    let readings = reading::read(model, table.transcript, &briefing)?;

    let mut ground = ground(&briefing);
    let notebook = Notebook::gather(&readings, &ground, &briefing);
    let mut wiki = Wiki::new(&briefing, session);
    let most_events = if model.config.length == Length::Short { max_events.div_ceil(2) } else { max_events };
    let merged = merging::merge(model, &briefing, &notebook, &mut wiki, most_events)?;
    if wiki.clipped {
        model.warn("The model saw only the start of some notes, so it may have missed contradictions.");
    }
    if !notebook.notes.iter().any(|note| note.is_sound()) {
        model.warn("The model found nothing that the transcript bears out. Try a more capable one.");
    }

    wiki.lines.iter().for_each(|line| ground.know(&line.text));
    let assembly = Assembly { briefing: &briefing, ground: &ground, notebook, wiki: &wiki.lines, most_events };
    Ok(Findings { model: Some(model.name()), ..assembly.findings(&merged) })
}

fn announce(model: &mut Model, briefing: &Briefing, session: &SessionNumber) {
    let mut wiki = Wiki::new(briefing, session);
    let known = briefing.offline.entities.iter().filter_map(|found| found.known.as_ref());
    let pages: usize = known.map(|path| tokens(&wiki.note(path, 1500))).sum();
    let spoken: usize = briefing.table.transcript.turns.iter().map(|turn| tokens(&turn.text)).sum();
    let merge = MERGE_INSTRUCTION_TOKENS + spoken / 6 + pages + tokens(&wiki.history(model.room() / 6));
    let what = "the transcript, the roster, house rules, known names and open threads; then the notes of whoever and \
        whatever comes up, the last two recaps and the end of the timeline";
    model.announce(what, merge);
}

/// Claims may use the campaign's own names besides the transcript's.
fn ground<'a>(briefing: &Briefing<'a>) -> Ground<'a> {
    let Table { transcript, campaign, .. } = briefing.table;
    let mut ground = Ground::new(transcript);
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
