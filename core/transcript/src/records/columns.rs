//! Which column holds the speech, the speaker and the time: by its name where that is known, else by what it holds.

use debrief_text::Order;
use debrief_text::language::fold;
use hashbrown::HashSet;

use super::Row;
use super::cell::Cell;
use crate::calendar::Day;
use crate::labels;
use crate::stamp::{Stamp, Time};

// Each list is in order of preference.
const SPEECH: &str = "text transcript content message utterance sentence speech dialogue dialog transcription caption body msg \
    said line quote texte texto testo tekst fala displaytext display punctuatedword word words value utf8";
const SPEAKER: &str = "speakername detectedspeakername speaker speakerlabel nickname displayname realname alias author participantname name who character player \
    person participant username user sender from speakerid spk actor voice role sprecher locuteur hablante falante orador mowca";
const START: &str = "start starttime starttimestamp offsetinticks offsetmilliseconds startms startoffset begin tstartms timestamp timestamps offsets time timecode ts datetime \
    createdat date offset zeit temps tiempo tempo czas";
const END: &str = "end endtime endms endoffset stop";
const NOT_SPEAKERS: &str =
    "type kind language lang id channel color colour status style sentiment emotion scene session";
/// The columns that `is_whisper` reads.
const PRIVACY: [&str; 4] = ["whisper", "whisperto", "blind", "type"];
/// Seconds since 1970 are above this, and no recording is as long.
const EPOCH: f64 = 1e9;

pub struct Columns {
    speech: String,
    /// Several, where the best is missing from some rows.
    speakers: Vec<String>,
    start: Option<String>,
    end: Option<String>,
    /// Of a time that is a plain number.
    seconds_per_unit: f64,
    /// The speech was found by its column's name.
    pub is_named: bool,
    /// The speakers are a recording's channels, which are numbered also where there is only one.
    pub is_by_channel: bool,
}

/// A column of the sample.
struct Column {
    name: String,
    values: Vec<String>,
}

/// The form in which names are compared: `speakername` for `Speaker Name` and `speaker_name`.
pub fn column_name(written: &str) -> String {
    fold(written).replace(' ', "")
}

pub fn is_header(names: &[String]) -> bool {
    let has = |list: &str| names.iter().any(|name| rank(list, name).is_some());
    (has(SPEECH) && (has(SPEAKER) || has(START))) || (has(SPEAKER) && has(START))
}

/// The index of the best name for a column of speech.
pub fn speech_among(names: &[String]) -> Option<usize> {
    (0..names.len()).filter_map(|index| Some((rank(SPEECH, &names[index])?, index))).min().map(|(_, index)| index)
}

impl Columns {
    pub fn choose(sample: &[Row]) -> Option<Self> {
        let columns = gather(sample);
        let named_speech = best_named(&columns, SPEECH).into_iter().find(|column| column.is_wordy());
        let wordiest = || columns.iter().filter(|column| column.is_prose()).max_by_key(|column| column.words());
        let speech = named_speech.or_else(wordiest)?;
        let others = || columns.iter().filter(|column| column.name != speech.name);

        let mut speakers = best_named(&columns, SPEAKER);
        speakers.retain(|column| {
            column.name != speech.name && column.is_short() && !column.is_time() && !column.is_start()
        });
        if speakers.is_empty() {
            speakers.extend(others().find(|column| column.is_labels()).or(others().find(|column| column.is_channel())));
        } else {
            // A meeting's recorder names the others, and knows its own user only as the microphone.
            speakers.extend(others().find(|column| column.values.iter().any(|value| value == "microphone")));
        }
        let is_free = |column: &&Column| speakers.iter().all(|speaker| speaker.name != column.name);
        let mut times = others().filter(is_free).filter(|column| column.is_time() || column.is_seconds());
        let named_time =
            |list| best_named(&columns, list).into_iter().find(|column| column.is_time() || column.is_numeric());
        let (start, end) = match named_time(START) {
            Some(start) => (Some(start), named_time(END)),
            None => (times.next(), times.next().filter(|_| named_speech.is_none())),
        };
        Some(Self {
            speech: speech.name.clone(),
            speakers: speakers.iter().map(|column| column.name.clone()).collect(),
            seconds_per_unit: start.map_or(1.0, |start| start.seconds_per_unit(speech.words())),
            start: start.map(|column| column.name.clone()),
            end: end.map(|column| column.name.clone()),
            is_named: named_speech.is_some(),
            is_by_channel: speakers.iter().any(|column| column.is_channel()),
        })
    }

    pub fn has_speaker(&self) -> bool {
        !self.speakers.is_empty() && !self.is_by_channel
    }

    pub fn has_time(&self) -> bool {
        self.start.is_some()
    }

    /// Whether any chosen column is this one or lies inside it.
    pub fn needs(&self, name: &str) -> bool {
        let mut chosen = std::iter::once(&self.speech).chain(&self.speakers).chain(&self.start).chain(&self.end);
        chosen.any(|column| column.starts_with(name)) || PRIVACY.contains(&name)
    }

    pub fn speech<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a Cell<'a>> {
        row.iter().filter(|(name, _)| *name == self.speech).map(|(_, cell)| cell)
    }

    pub fn speaker(&self, row: &Row) -> Option<String> {
        let label = self.speakers.iter().find_map(|column| value(row, column))?;
        Some(labels::without_role(label.trim_end_matches(':')).chars().take(labels::MAX_LABEL_BYTES).collect())
    }

    pub fn stamp(&self, row: &Row) -> Option<Stamp> {
        let start = self.time(&value(row, self.start.as_ref()?)?)?;
        let end = || self.time(&value(row, self.end.as_ref()?)?);
        Some(Stamp { end: end().map(|end| end.time.millis).or(start.end), ..start })
    }

    fn time(&self, text: &str) -> Option<Stamp> {
        let Some(number) = decimal(text) else { return Some(Stamp::parse(text)?.0) };
        let seconds = number * self.seconds_per_unit;
        if seconds < EPOCH {
            return Some(Stamp { time: Time::from_seconds(seconds), end: None, day: None });
        }
        Some(Stamp { time: Time::from_seconds(seconds % 86_400.0), end: None, day: Day::from_unix(seconds as i64) })
    }
}

/// Foundry lists who a message went to, and Roll20 gives it a type.
pub fn is_whisper(row: &Row) -> bool {
    row.iter().any(|(name, cell)| match name.as_str() {
        "type" => matches!(cell.raw, "whisper" | "gmrollresult"),
        name => PRIVACY.contains(&name) && !matches!(cell.raw, "" | "0" | "[]" | "false" | "False" | "FALSE" | "no"),
    })
}

fn value(row: &Row, column: &str) -> Option<String> {
    row.iter().filter(|(name, _)| name == column).map(|(_, cell)| cell.text()).find(|text| !text.is_empty())
}

/// Spreadsheets in much of Europe write a decimal comma.
fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

fn gather(sample: &[Row]) -> Vec<Column> {
    const MOST_COLUMNS: usize = 100;
    let mut columns: Vec<Column> = Vec::new();
    for (name, cell) in sample.iter().flat_map(|row| row.iter().take(MOST_COLUMNS * 10)) {
        let text = cell.text();
        match columns.iter().position(|column| column.name == *name) {
            _ if text.is_empty() => {}
            Some(index) => columns[index].values.push(text),
            None if columns.len() < MOST_COLUMNS => columns.push(Column { name: name.clone(), values: vec![text] }),
            None => {}
        }
    }
    columns
}

fn rank(list: &str, name: &str) -> Option<usize> {
    list.split(' ').position(|known| known == name)
}

/// The columns with a listed name, best first. Inside an object, as in `author.nickname`, both names count.
fn best_named<'a>(columns: &'a [Column], list: &str) -> Vec<&'a Column> {
    let ranked = |column: &'a Column| {
        let parts: Vec<&str> = column.name.split('.').collect();
        let (outer, inner) = (rank(list, parts.first()?), rank(list, parts.last()?));
        let is_aside = ["embeds", "mentions", "reactions", "attachments", "stickers"].contains(parts.first()?);
        let inner = inner.or((list == START && parts.last() == Some(&"from")).then_some(0))?;
        (!is_aside).then_some(((outer.is_none(), outer, parts.len(), inner), column))
    };
    let mut named: Vec<_> = columns.iter().filter_map(ranked).collect();
    named.order_by_key(|&(key, _)| key);
    named.into_iter().map(|(_, column)| column).collect()
}

impl Column {
    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.values.iter().filter(|value| test(value)).count() * 4 >= self.values.len() * 3
    }

    fn words(&self) -> usize {
        self.values.iter().map(|value| value.split(' ').count()).sum()
    }

    fn is_wordy(&self) -> bool {
        !self.is_numeric() && !self.is_time()
    }

    fn is_prose(&self) -> bool {
        self.is_wordy() && self.words() >= self.values.len() * 3
    }

    fn is_short(&self) -> bool {
        self.mostly(|value| value.len() <= labels::MAX_LABEL_BYTES)
    }

    fn is_numeric(&self) -> bool {
        self.mostly(|value| decimal(value).is_some())
    }

    fn is_time(&self) -> bool {
        self.mostly(|value| Stamp::parse(value).is_some_and(|(_, rest)| rest.is_empty()))
    }

    fn is_channel(&self) -> bool {
        matches!(&*self.name, "channel" | "channeltag") && self.mostly(|value| value.parse::<u8>().is_ok())
    }

    /// `from` is a sender only where it is no number.
    fn is_start(&self) -> bool {
        self.name.ends_with("from") && self.is_numeric()
    }

    /// Fractions that only grow, unlike a score and unlike a row's number.
    fn is_seconds(&self) -> bool {
        let numbers: Vec<f64> = self.values.iter().filter_map(|value| decimal(value)).collect();
        self.is_numeric()
            && numbers.is_sorted()
            && numbers.last() > Some(&1.0)
            && numbers.iter().any(|n| n.fract() > 0.0)
    }

    fn is_labels(&self) -> bool {
        let distinct = self.values.iter().collect::<HashSet<_>>().len();
        let is_label =
            |value: &str| labels::clean(value.trim_end_matches(':')).is_some() && !matches!(value, "true" | "false");
        // Azure writes a time as `PT2.1S`.
        let is_duration = |value: &str| value.strip_prefix("PT").is_some_and(|rest| rest.starts_with(char::is_numeric));
        !self.name.contains('.')
            && !self.mostly(is_duration)
            && rank(NOT_SPEAKERS, &self.name).is_none()
            && self.is_wordy()
            && self.mostly(is_label)
            && distinct > 1
            && (distinct * 2 <= self.values.len() || (distinct <= 6 && self.mostly(labels::is_name_like)))
    }

    /// Whole numbers are milliseconds where, as seconds, they would leave half a minute for each word.
    fn seconds_per_unit(&self, words: usize) -> f64 {
        let numbers: Vec<f64> = self.values.iter().filter_map(|value| decimal(value)).collect();
        let (Some(first), Some(last)) = (numbers.first(), numbers.last()) else { return 1.0 };
        let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
        // Azure counts ten million ticks to the second.
        if self.name.ends_with("ticks") || (self.name == "offset" && last - first > words as f64 * 30_000.0) {
            return 1e-7;
        }
        let are_millis = if *first >= EPOCH {
            *first >= EPOCH * 1000.0
        } else {
            self.name.ends_with("ms")
                || self.name.ends_with("milliseconds")
                || (are_whole && (last - first > words as f64 * 30.0 || *last > 86_400.0))
        };
        if are_millis { 0.001 } else { 1.0 }
    }
}
