//! The sessions whose transcripts are in the vault.

use std::collections::BTreeMap;

use debrief_campaign::SessionNumber;
use debrief_notes::vault::Vault;
use debrief_text::fingerprint::fingerprint;

use crate::passages::Purpose;
use crate::saved::checksum;
use crate::survey::{Survey, sources};
use crate::units::declined_turns;

pub struct Played {
    /// The name of the file that its sentences are saved in.
    pub key: String,
    pub paths: Vec<String>,
    /// Which of its file's sessions it is, from 0, if the file was split.
    pub part: Option<usize>,
    /// The path of its recap, else of its recall note.
    pub note: String,
    pub number: Option<SessionNumber>,
    /// By its index in the survey.
    pub campaign: Option<usize>,
    /// Those of the sessions in its file. They say who spoke, and what was play.
    pub records: Vec<String>,
    /// The seals of the turns behind the recall units that were unticked.
    pub declined: Vec<String>,
    /// Of all that its reading depends on, but for the files and the marks.
    pub basis: u32,
}

impl Played {
    pub fn all(survey: &Survey, vault: &Vault) -> Vec<Self> {
        let (mut notes, mut declined) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for (path, (purpose, campaign)) in &survey.notes {
            let Some(note) = vault.note(path) else { continue };
            let number = match purpose {
                Purpose::Recap { number } => Some(number.clone()),
                Purpose::Recall if note.property("source_kind") == Some("game") => None,
                _ => continue,
            };
            let paths = sources(note);
            declined.entry(paths.clone()).or_default().extend(declined_turns(&note.text).into_iter().map(String::from));
            // The hash ends in the number of a later session of its file.
            let part = note.property("source_hash").and_then(|hash| hash.rsplit_once('-')?.1.parse::<usize>().ok());
            let key = (paths, part.map_or(0, |number| number.saturating_sub(1)));
            let is_there = !key.0.is_empty() && key.0.iter().all(|source| source != path && vault.contains(source));
            if is_there && (number.is_some() || !notes.contains_key(&key)) {
                notes.insert(key, (path.clone(), number, *campaign));
            }
        }
        let mut records: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for note in survey.records.iter().filter_map(|path| vault.note(path)) {
            records.entry(sources(note)).or_default().push(note);
        }

        let privacy = format!("{:?}", vault.preferences.privacy);
        let played = notes.iter().map(|((paths, part), (note, number, campaign))| {
            let is_split = *part > 0 || notes.contains_key(&(paths.clone(), 1));
            let records = records.get(paths).map_or(&[][..], Vec::as_slice);
            let context = campaign.map(|at| &survey.campaigns[at].context);
            let declined = declined.get(paths).cloned().unwrap_or_default();
            let table = format!("{is_split} {declined:?} {:?}", context.map(|context| (&context.gm, &context.players)));
            Self {
                key: format!("session-{}.txt", fingerprint(&format!("{paths:?} {part}"), 12)),
                paths: paths.clone(),
                part: is_split.then_some(*part),
                note: note.clone(),
                number: number.clone(),
                campaign: *campaign,
                records: records.iter().map(|record| record.path.clone()).collect(),
                declined,
                basis: checksum(records.iter().map(|record| record.text.as_str()).chain([&*privacy, &*table])),
            }
        });
        played.collect()
    }
}
