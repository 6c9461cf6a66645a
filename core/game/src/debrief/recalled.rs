//! The debrief's offer to add its session to recall.

use debrief_campaign::Table;
use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Field, FieldKind, Review, Sieve};
use debrief_notes::vault::Vault;
use debrief_recall::units::{self, Debriefed, Origin, Particulars};
use debrief_text::problem::Result;

use super::notes::Session;

const FIELD: &str = "recall";

/// `sources` says where the transcript's files are, or will be. A session that is in recall already stays up to date.
pub(super) fn offer(
    session: Session,
    sources: &[String],
    sieve: &Sieve,
    vault: &Vault,
    review: &mut Review,
    draft: &mut Draft,
) -> Result<()> {
    let Session { input, reading, header, accepted } = session;
    let (transcript, campaign) = (reading.transcript(input), &reading.campaign);
    let paths: Vec<_> = sources.iter().cloned().map(Some).collect();
    let origin =
        Origin { source: &input.source, transcript, paths: &paths, hash: &reading.source_hash, root: &input.root };
    let is_wanted = sieve.decisions.typed(FIELD).map_or_else(|| origin.note(vault).is_some(), |value| value == "true");
    review.fields.push(Field::new(FIELD, "Add to recall", FieldKind::Toggle, is_wanted));
    if !is_wanted {
        return Ok(());
    }
    let play = reading.play.get_or_init(|| units::play(Table { transcript, cast: &reading.cast, campaign, vault }));
    let reference = format!("Session {}", header.number.padded(1));
    let about = Particulars { path: None, date: &header.date, reference: &reference };
    let session = Debriefed { origin, about, campaign, accepted, play, groups: &review.groups };
    let conflicts = units::add_session(&session, sieve, vault, draft)?;
    review.questions.extend(conflicts);
    Ok(())
}
