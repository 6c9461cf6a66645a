//! From the scenes that fit a query to results.

use debrief_campaign::audience::{Public, Steering};
use debrief_notes::markdown::escape;
use debrief_notes::vault::{Vault, basename};

use super::recording::Step;
use super::scenes::{self, SCENE, WIDE};
use super::{Session, excerpt};
use crate::hit::{self, Origin};
use crate::index::Index;
use crate::passages::date_of;
use crate::postings::Postings;
use crate::query::Query;
use crate::units::written_units;
use crate::{Hit, HitKind};

/// The scenes that fit a query, the best first.
pub struct Scenes<'a> {
    pub query: Query,
    /// How many steps were searched.
    pub steps: usize,
    /// Each as its session, and the step at which it peaks.
    peaks: Vec<(&'a Session, usize)>,
}

/// An excerpt of a cleared transcript, which is public if that is.
struct Heard<'a>(&'a Hit);

impl Steering for Heard<'_> {}

impl Scenes<'_> {
    /// The files to restore before the excerpts can be made.
    pub fn wanted(&self) -> Vec<String> {
        let unread = self.peaks.iter().filter(|(session, _)| session.sentences.is_none());
        let keys: std::collections::BTreeSet<_> = unread.map(|(session, _)| session.played.key.clone()).collect();
        keys.into_iter().collect()
    }
}

impl Index {
    /// Of one campaign, or of all.
    pub(crate) fn scenes(&self, text: &str, campaign: Option<usize>, most: usize) -> Scenes<'_> {
        let (mut sessions, mut segments, mut first) = (Vec::new(), Vec::new(), 0);
        for session in &self.spoken.sessions {
            let is_wanted = campaign.is_none() || session.played.campaign == campaign;
            let Some(read) = session.read.as_ref().filter(|_| is_wanted) else { continue };
            sessions.push((first, session));
            segments.push((first, &read.segment));
            // The gap keeps a scene from spanning two sessions.
            first += read.segment.lengths.len() + WIDE;
        }
        let postings = Postings::new(segments);
        let query = Query::new(text, campaign.is_none(), self, &postings);
        let peaks = scenes::peaks(&query, postings.slots(), most).into_iter().filter_map(|peak| {
            let (first, session) = sessions.get(sessions.partition_point(|it| it.0 <= peak).checked_sub(1)?)?;
            Some((*session, peak - first))
        });
        Scenes { peaks: peaks.collect(), steps: postings.passages, query }
    }

    pub(crate) fn excerpts(&self, scenes: &Scenes, vault: &Vault) -> impl Iterator<Item = Hit> {
        scenes.peaks.iter().filter_map(move |&(session, peak)| {
            let Session { played, read, sentences, .. } = session;
            let start = peak.saturating_sub(SCENE);
            let lines = sentences.as_ref()?.split('\n').skip(1 + start).take(peak + SCENE + 1 - start);
            let scene: Vec<Step> = lines.map(|line| serde_json::from_str(line).unwrap_or_default()).collect();
            let (chosen, best) =
                excerpt::excerpt(&scene, peak - start, &scenes.query, &read.as_ref()?.segment, &self.stems)?;

            let note = vault.note(&played.note)?;
            let reference =
                played.number.as_ref().map(|number| format!("Session {}", number.padded(1))).unwrap_or_else(|| {
                    let units = written_units(&note.text);
                    let reference = units.iter().map(|unit| unit.field("Ref")).find(|reference| !reference.is_empty());
                    reference.map_or_else(|| basename(&note.path).to_owned(), debrief_notes::markdown::plain)
                });
            let hit = Hit {
                kind: HitKind::Transcript,
                label: format!("{reference}, {}", best.place()),
                state: excerpt::written(&chosen),
                reference,
                date: date_of(note).map(|date| date.to_string()),
                path: played.paths.get(best.file)?.clone(),
                line: best.line,
                sources: played.paths.clone(),
                footnote: Some(format!("[^said]: “{}” — line {}", escape::inline(&best.text), best.line)),
                is_private: read.as_ref()?.is_private || vault.preferences.privacy.hides_note(&note.path, &note.text),
                ..Hit::default()
            };
            let public = (!hit.is_private).then(Public::<()>::default);
            let context = public.map(|it| it.with(Heard(&hit)).map(|(_, heard)| hit::context(heard.0)));

            let is_chosen = |step: &Step| step.iter().any(|said| chosen.iter().any(|it| it.index == said.index));
            let holding: Vec<_> = (0..scene.len()).filter(|at| is_chosen(&scene[*at])).collect();
            let near = scene.into_iter().enumerate().filter(|(at, _)| holding.iter().any(|it| it.abs_diff(*at) <= 1));
            let origin = Origin::Speech(near.flat_map(|(_, step)| step).collect());
            Some(Hit { context: context.unwrap_or_default(), origin, ..hit })
        })
    }
}
