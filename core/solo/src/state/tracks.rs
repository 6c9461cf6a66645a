//! Progress tracks: vows, journeys, fights and bonds.

use std::sync::LazyLock;

use debrief_campaign::note_name;
use debrief_notes::markdown::lines::lines_in;
use debrief_notes::markdown::{self, frontmatter};
use debrief_notes::vault::Note;
use debrief_text::language::fold;
use debrief_text::pattern::pattern;
use regex::Regex;

use super::super::dice::{FULL_TRACK, Rank, TICKS_IN_A_BOX};
use super::{Figure, Place, file_name, property_figure};

static PROGRESS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?-u:\b)([0-9]{1,3})(?: */ *([0-9]{1,3})(?: *([Tt]icks?|[Bb]ox(?:es)?))?| +[Tt]icks?)"));

#[derive(Debug, Clone)]
pub struct Track {
    pub name: String,
    /// `vow`, `journey`, `fight`, `bonds`, or whatever an Iron Vault note says.
    pub kind: String,
    pub rank: Option<Rank>,
    pub ticks: Option<Figure>,
    /// Neither completed nor forsaken.
    pub is_active: bool,
}

/// A track is a heading or a list item, with its rank and progress on that line or on those below.
pub(super) fn read(note: &Note, kind: &str, gaps: &mut Vec<String>) -> Vec<Track> {
    let mut tracks: Vec<Track> = Vec::new();
    let (mut is_active, mut in_track) = (true, false);
    // Of each track's heading; 0 for an item.
    let mut levels = Vec::new();
    for line in lines_in(&note.text, frontmatter::body_start(&note.text)..note.text.len()) {
        let (rank, ticks) = (rank_in(line.text), progress_in(note, line.text, line.start));
        let words = fold(line.text);
        let level = line.text.bytes().take_while(|&byte| byte == b'#').count();
        let is_heading = level > 0;
        let is_label = ["rank", "progress", "ticks"].iter().any(|label| words.starts_with(label));
        let is_listed = !in_track && line.text.starts_with(['-', '*']) && rank.is_some() && !is_label;
        if let Some(active) = track_group(&words).filter(|_| is_heading && ticks.is_none()) {
            (is_active, in_track) = (active, false);
        } else if is_heading || is_listed {
            in_track = is_heading;
            levels.push(level);
            tracks.push(Track { name: name_in(line.text), kind: kind.to_owned(), rank, ticks, is_active });
        } else if let Some(track) = tracks.last_mut().filter(|_| in_track) {
            track.rank = track.rank.or(rank.filter(|_| is_label || ticks.is_some()));
            track.ticks = track.ticks.take().or(ticks);
        }
    }
    // A heading with no figures below a track's, such as `Milestones`, is a part of that.
    let (mut levels, mut above) = (levels.into_iter(), None);
    tracks.retain(|track| {
        let (level, has_figures) = (levels.next().unwrap_or_default(), track.rank.is_some() || track.ticks.is_some());
        above.take_if(|above| level <= *above);
        above = above.or(Some(level).filter(|level| has_figures && *level > 1));
        has_figures || above.is_none()
    });
    // A file's title is a track only when it has figures of its own.
    let title = note.text.lines().find_map(|line| line.trim_start_matches('\u{feff}').strip_prefix("# ")).map(name_in);
    tracks.retain(|track| track.rank.is_some() || track.ticks.is_some() || Some(&track.name) != title.as_ref());
    gaps.extend(tracks.iter().filter_map(|track| gap(track, note)));
    tracks
}

pub(super) fn read_iron_vault(note: &Note, gaps: &mut Vec<String>) -> Track {
    let tags = note.properties().map(|properties| properties.tags()).unwrap_or_default();
    let track = Track {
        name: note_name(note),
        kind: note.property("track-type").map_or("track".to_owned(), fold),
        rank: note.property("rank").and_then(Rank::named),
        ticks: property_figure(note, "progress").filter(is_on_a_track),
        is_active: !tags.iter().any(|tag| tag == "complete"),
    };
    gaps.extend(gap(&track, note));
    track
}

/// A bond marks one tick, as an epic track does.
pub(super) fn read_bonds(note: &Note, gaps: &mut Vec<String>) -> Option<Track> {
    let ticks = progress_in(note, &note.text, 0);
    if ticks.is_none() {
        gaps.push(format!("the track could not be read from {}", file_name(note)));
    }
    Some(Track {
        name: "Bonds".into(),
        kind: "bonds".into(),
        rank: Some(Rank::Epic),
        ticks: Some(ticks?),
        is_active: true,
    })
}

fn gap(track: &Track, note: &Note) -> Option<String> {
    let unread = match (track.rank, &track.ticks) {
        (Some(_), Some(_)) => return None,
        (None, Some(_)) => "rank",
        (Some(_), None) => "progress",
        (None, None) => "rank and progress",
    };
    track.is_active.then(|| format!("the {unread} of “{}” could not be read from {}", track.name, file_name(note)))
}

/// For a heading that only groups tracks, whether those below it are active.
pub fn track_group(words: &str) -> Option<bool> {
    let qualifier =
        ["vows", "journeys", "fights"].iter().find_map(|plural| words.strip_suffix(plural)).unwrap_or(words);
    match qualifier.trim() {
        "" | "iron" | "active" | "current" | "open" => Some(true),
        "completed" | "complete" | "fulfilled" | "finished" | "forsaken" | "abandoned" | "ended" => Some(false),
        _ => None,
    }
}

/// The last one, since a name may hold such a word too.
fn rank_in(line: &str) -> Option<Rank> {
    line.rsplit(|c: char| !c.is_alphabetic()).find_map(Rank::named)
}

fn name_in(line: &str) -> String {
    let plain = markdown::plain(line.trim());
    let has_figures = |(_, details): &(&str, &str)| rank_in(details).is_some() || PROGRESS.is_match(details);
    let split = [" (", " — ", " – ", " - ", ": "].iter().find_map(|mark| plain.rsplit_once(mark).filter(has_figures));
    split.map_or(plain.as_str(), |(name, _)| name).trim().to_owned()
}

fn progress_in(note: &Note, text: &str, start: usize) -> Option<Figure> {
    let found = PROGRESS.captures(text)?;
    let (whole, number) = (found.get(0)?, found.get(1)?);
    let (out_of, unit) =
        (found.get(2).map(|size| size.as_str()), found.get(3).map(|unit| unit.as_str().to_lowercase()));
    let value: i32 = number.as_str().parse().ok()?;
    let (value, place) = match (out_of, unit) {
        (_, Some(unit)) if unit.starts_with("tick") => {
            (value, Place::Number(start + number.start()..start + number.end()))
        }
        (None | Some("40"), _) => (value, Place::Number(start + number.start()..start + number.end())),
        (Some("10"), _) => (value * TICKS_IN_A_BOX, Place::Boxes(start + whole.start()..start + whole.end())),
        _ => return None,
    };
    Some(Figure { value, path: note.path.clone(), place }).filter(is_on_a_track)
}

fn is_on_a_track(figure: &Figure) -> bool {
    (0..=FULL_TRACK).contains(&figure.value)
}
