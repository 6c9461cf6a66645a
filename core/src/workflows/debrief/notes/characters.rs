//! The accepted moments, in the player characters' notes.

use super::{Writer, link_target};
use crate::markdown::frontmatter::Properties;
use crate::plan::Draft;
use crate::vault::basename;
use crate::workflows::progression::{Home, Notes, Session};

pub fn write(writer: &Writer, home: &Home, draft: &mut Draft) {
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
    notes.write(&notes.only_news(&writer.accepted.moments), &planned, draft);
}
