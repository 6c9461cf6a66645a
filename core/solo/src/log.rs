//! Reads `SESSION.md` and adds to it. It goes by lines, as the log grows with every roll and is read for each.

use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::{self, splice};
use debrief_notes::vault::Note;
use debrief_text::Order;
use debrief_text::language::fold;
use jiff::civil::DateTime;

use super::dice::Rules;
use super::entry::{self, Entry};

const DAY: i64 = 24 * 3600;

pub struct Log<'a> {
    pub path: &'a str,
    text: &'a str,
    /// What a `Rules:` line outside the sessions says.
    pub rules: Option<Rules>,
    pub sessions: Vec<Session<'a>>,
    pub rolls: Vec<Entry<'a>>,
    /// Where the last line under Sessions ends, when that heading exists.
    sessions_end: Option<usize>,
    /// Where the Roll log's heading starts and its last line ends.
    roll_log: Option<(usize, usize)>,
}

pub struct Session<'a> {
    pub number: u32,
    pub date: Option<&'a str>,
    pub is_ended: bool,
    /// Notes and the situations of saves, in order, as Markdown.
    narrative: Vec<&'a str>,
    /// The time of its start, or of its latest narrative entry.
    last_told: Option<DateTime>,
    end: usize,
}

#[derive(PartialEq)]
enum Part {
    Sessions,
    Rolls,
    Other,
}

impl<'a> Log<'a> {
    pub fn read(note: &'a Note) -> Self {
        let (path, text) = (note.path.as_str(), note.text.as_str());
        let mut log = Self {
            path,
            text,
            rules: None,
            sessions: Vec::new(),
            rolls: Vec::new(),
            sessions_end: None,
            roll_log: None,
        };
        let mut part = Part::Other;
        for line in lines(text).filter(|line| !line.is_blank()) {
            let title = line.text.trim_start_matches('#');
            let level = if title.starts_with(' ') { line.text.len() - title.len() } else { 0 };
            let heading = (level > 0).then(|| fold(title));
            let number =
                heading.as_deref().and_then(|title| title.strip_prefix("session ")?.split(' ').next()?.parse().ok());
            match (heading.as_deref(), number) {
                (Some("roll log" | "rolls"), _) => {
                    part = Part::Rolls;
                    log.roll_log = Some((line.start, line.next));
                }
                (Some("sessions"), _) => part = Part::Sessions,
                // Under the roll log, a session's heading only divides the rolls.
                (_, Some(number)) if part != Part::Rolls => {
                    part = Part::Sessions;
                    log.sessions.push(Session::headed(number, title));
                }
                (Some(_), _) if level <= 2 => part = Part::Other,
                (None, _) if part == Part::Rolls => log.rolls.extend(Entry::parse(line.text)),
                (None, _) if part == Part::Sessions => {
                    log.sessions.last_mut().into_iter().for_each(|session| session.take(line.text))
                }
                (None, _) => {
                    log.rules = log.rules.or_else(|| fold(line.text).strip_prefix("rules ").and_then(Rules::named))
                }
                _ => {}
            }
            match (&part, &mut log.roll_log) {
                (Part::Rolls, Some((_, end))) => *end = line.next,
                (Part::Sessions, _) => {
                    log.sessions_end = Some(line.next);
                    log.sessions.last_mut().into_iter().for_each(|session| session.end = line.next);
                }
                _ => {}
            }
        }
        log.sessions.order_by_key(|session| session.number);
        log
    }

    pub fn open_session(&self) -> Option<&Session<'a>> {
        self.sessions.last().filter(|session| !session.is_ended)
    }

    /// The latest narrative entries, oldest first.
    pub fn latest_narrative(&self, most: usize) -> Vec<String> {
        let mut told =
            self.sessions.iter().rev().map(Session::narrative).find(|told| !told.is_empty()).unwrap_or_default();
        told.split_off(told.len().saturating_sub(most))
    }

    /// How many rolls came after the open session's start or its last narrative entry.
    pub fn untold_rolls(&self, now: DateTime) -> usize {
        let Some(session) = self.open_session() else { return 0 };
        let rolls = self.rolls.iter().filter(|roll| !roll.is_of_sheet());
        if self.sessions.len() == 1 && session.narrative.is_empty() {
            return rolls.count();
        }
        // Rolls carry no date, so their age is counted back along the clock.
        let mut left = session.last_told.map_or(0, |told| now.duration_since(told).as_secs());
        let mut clock = entry::seconds(&now.time().to_string()).unwrap_or(0);
        let times = rolls.rev().filter_map(|roll| roll.time);
        let is_untold = |&time: &i64| {
            left -= (clock - time).rem_euclid(DAY);
            clock = time;
            left > 0
        };
        times.take_while(is_untold).count()
    }

    /// The log with `session_lines` in the latest session's block, or after it if they start a new one, and with `rolls`.
    pub fn with(&self, session_lines: &str, rolls: &[String]) -> String {
        let rolls = rolls.join("\n");
        let is_new_block = session_lines.starts_with('#');
        let session_edit = match (self.sessions.last().filter(|_| !is_new_block), self.sessions_end) {
            _ if session_lines.is_empty() => (0, String::new()),
            (Some(session), _) => (session.end, session_lines.to_owned()),
            (None, Some(end)) => (end, session_lines.to_owned()),
            (None, None) => {
                (self.roll_log.map_or(self.text.len(), |(start, _)| start), format!("## Sessions\n\n{session_lines}"))
            }
        };
        let roll_edit = match self.roll_log {
            Some((_, end)) => (end, rolls),
            None if rolls.is_empty() => (0, rolls),
            None => (self.text.len(), format!("## Roll log\n\n{rolls}")),
        };
        let mut edits = [session_edit, roll_edit];
        edits.order_by_key(|(at, _)| *at);
        edits.iter().rev().fold(self.text.to_owned(), |text, (at, block)| splice::insert_block(&text, *at, block))
    }
}

impl<'a> Session<'a> {
    fn headed(number: u32, title: &'a str) -> Self {
        let date =
            title.split([' ', '(', ')']).find(|word| word.len() == 10 && word.parse::<jiff::civil::Date>().is_ok());
        Self { number, date, is_ended: false, narrative: Vec::new(), last_told: None, end: 0 }
    }

    fn take(&mut self, line: &'a str) {
        let entry = line.trim_start_matches(['-', '*', '+', ' ', '\t']).trim_end();
        let (label, rest) = entry.split_once(':').unwrap_or_default();
        let rest = rest.trim_start_matches(['*', ' ']);
        let (stamp, text) = [" — ", " – ", " - "].iter().find_map(|dash| rest.split_once(dash)).unwrap_or((rest, ""));
        let time = stamp.trim_end_matches('Z').parse().ok();
        match fold(label).as_str() {
            "ended" => self.is_ended = true,
            "started" | "resumed" => (self.is_ended, self.last_told) = (false, time),
            "recap" => {}
            "note" | "save" | "narrative" => {
                let text = if time.is_some() || entry::seconds(stamp).is_some() { text } else { rest };
                if !text.is_empty() && text != super::session::NO_SITUATION {
                    self.narrative.push(text);
                    self.last_told = time.or(self.last_told);
                }
            }
            _ if entry.chars().any(char::is_alphanumeric) => self.narrative.push(entry),
            _ => {}
        }
    }

    /// As plain text. A save that repeats the entry before it counts once.
    pub fn narrative(&self) -> Vec<String> {
        let mut told: Vec<_> =
            self.narrative.iter().map(|line| markdown::plain(line)).filter(|line| !line.is_empty()).collect();
        told.dedup();
        told
    }
}
