//! The accepted moments, in the player characters' notes.

use debrief_campaign::plan::Draft;
use debrief_campaign::plan::scribe::{BLOCK, Scribe};
use debrief_notes::markdown::frontmatter::Properties;
use debrief_notes::vault::basename;

use super::{Writer, link_target};
use crate::progression::{Home, Notes, Session};

pub fn write(writer: &Writer, home: &Home, scribe: &mut Scribe, draft: &mut Draft) {
    let (campaign, group) = home.names(writer.vault, &Properties::default(), None);
    let session = Session {
        path: Some(writer.recap.clone()),
        number: Some(writer.header.number.clone()),
        name: basename(&writer.recap).to_owned(),
        date: writer.header.date.clone(),
        campaign,
        group,
        language: writer.language,
    };
    let notes = Notes { home, vault: writer.vault, session: &session, passages: &[] };
    let planned: Vec<_> =
        writer.entities.iter().map(|(entity, path)| link_target(entity, path, writer.campaign)).collect();
    let is_own = |path: &str, line: &str| scribe.base(path, BLOCK).is_some_and(|base| base.has(line));
    for entry in notes.entries(&notes.only_news(&writer.accepted.moments, &is_own), &planned, draft) {
        if scribe.keeps_deleted(&entry.path, draft) {
            continue;
        }
        let items = entry.lines.iter().map(|(line, claim)| format!("- {}", writer.cite_as(line, claim, &entry.path)));
        let block = notes.block(&entry, items.collect(), Vec::new());
        let text = scribe.block(&entry.path, BLOCK, &entry.text, &block, &|| notes.place(&entry.text, &block));
        draft.write(&entry.path, text, &writer.added_block());
    }
}
