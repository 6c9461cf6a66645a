//! Text whose structure lies in its lines: typed transcripts, captions, chat logs and prose.

mod captions;
mod furniture;
mod header;
mod layout;
mod line;
mod markup;
mod preamble;
mod run_on;
mod tabletop;

use self::header::Header;
use self::line::Line;
use self::markup::Markup;
use super::manner::ends_sentence;
use super::segment::{Reading, Segment};
use super::source::Source;
use super::stamp::Stamp;
use super::words::Words;
use super::{labels, sessions};
use crate::problem::Result;

pub fn read(source: &Source) -> Result<Reading> {
    let mut lines = line::split(source)?;
    let is_cues = captions::are_captions(&lines);
    let mut above = preamble::take_marked(&mut lines, is_cues);
    if is_cues {
        lines = captions::without_scaffolding(lines);
    }
    let mut headers = layout::headers(&lines, is_cues);
    if !is_cues {
        tabletop::mark(&mut lines, &mut headers);
        let start = preamble::length(&lines, &headers);
        above.extend(lines.drain(..start));
        headers.drain(..start);
    }
    furniture::mark_chat_blocks(&mut lines, &headers);

    let mut builder = Builder {
        source,
        markup: Markup::of(&source.text, &lines, is_cues),
        is_cues,
        has_labels: headers.iter().any(Option::is_some),
        session: above.iter().rev().find_map(|line| sessions::heading(line.text)).map(|(number, _)| number),
        next: Segment::default(),
        is_open: false,
        segments: Vec::new(),
    };
    for (line, header) in lines.iter().zip(headers) {
        builder.add(line, header);
    }
    let mut segments = builder.segments;
    segments.retain(|segment| !segment.text().is_empty());
    markup::unquote(&mut segments);
    let warnings = preamble::notice(&above, source.name).into_iter().collect();
    Ok(Reading { segments, is_cues, stated_date: preamble::date(&above), warnings })
}

struct Builder<'a> {
    source: &'a Source<'a>,
    markup: Markup,
    is_cues: bool,
    has_labels: bool,
    /// The number in the last session heading.
    session: Option<u32>,
    /// What is known of the next segment before its words come.
    next: Segment,
    /// A line with no label of its own would be more of the last segment.
    is_open: bool,
    segments: Vec<Segment>,
}

impl Builder<'_> {
    fn add(&mut self, line: &Line, header: Option<Header>) {
        if let Some(stamp) = header.as_ref().and_then(|header| header.stamp).or(line.stamp) {
            self.next.stamp = Some(stamp);
            self.is_open = false;
        }
        if line.is_new_voice && self.is_cues {
            self.next.speaker = None;
        }
        if let Some(header) = header {
            self.next.speaker = Some(self.markup.label(header.label)).filter(|label| !label.is_empty());
            self.next.is_whisper = header.is_whisper;
            self.is_open = false;
            if !line.is_furniture {
                self.say(header.text);
            }
        } else if self.is_session_heading(line) || line.is_furniture || line.is_heading {
            self.interrupt();
        } else if self.has_labels && !self.is_cues && self.is_open && is_aside(line.body) {
            let speaker = self.next.speaker.take();
            self.interrupt();
            self.say(line.body);
            self.interrupt();
            self.next.speaker = speaker;
        } else {
            if line.is_new_voice || line.is_bulleted || is_note(line.body) {
                self.interrupt();
            }
            self.say(line.body);
        }
    }

    fn interrupt(&mut self) {
        (self.is_open, self.next.stands_apart) = (false, true);
    }

    /// Notes a new session. A paragraph that only starts with "Session 5:" is no heading, and is kept.
    fn is_session_heading(&mut self, line: &Line) -> bool {
        let Some((number, title)) = sessions::heading(line.text).filter(|_| !self.is_cues) else { return false };
        let earlier = self.session.replace(number);
        self.next.opens_session |= earlier.map_or(self.segments.len() >= 3, |earlier| earlier != number);
        self.interrupt();
        title.len() < 80 && !ends_sentence(title)
    }

    fn say(&mut self, text: &str) {
        let (text, stamp) = without_closing_stamp(text);
        if text.is_empty() {
            return;
        }
        if !self.is_open || stamp.is_some() {
            self.next.stamp = stamp.or(self.next.stamp);
            let words = Words::at(self.next.stamp.map(|stamp| stamp.time));
            self.segments.push(Segment { words, ..self.next.clone() });
            (self.next.stands_apart, self.next.opens_session) = (false, false);
        }
        self.is_open = self.next.speaker.is_some() || self.is_cues;
        if let Some(segment) = self.segments.last_mut() {
            segment.words.space();
            self.markup.push(&mut segment.words, text, self.source.offset_of(text));
        }
    }
}

/// `[dice clatter]` on a line of its own, which no one says.
fn is_aside(text: &str) -> bool {
    let inner = text.strip_prefix(['[', '(']).and_then(|inner| inner.strip_suffix([']', ')']));
    inner.is_some_and(|inner| !inner.contains([']', ')']))
}

/// `OOC: check the rule` starts something new, though it names no speaker.
fn is_note(text: &str) -> bool {
    let colon = text.bytes().take(16).position(|byte| byte == b':');
    text.starts_with(char::is_uppercase) && colon.is_some_and(|at| labels::is_field(&text[..at].to_lowercase()))
}

/// Some layouts put the time last: `Mara: Roll for it. [12:03]`.
fn without_closing_stamp(text: &str) -> (&str, Option<Stamp>) {
    let closing = || {
        let at = text.strip_suffix([']', ')'])?.rfind(['[', '('])?;
        let (stamp, rest) = Stamp::parse(&text[at..]).filter(|_| text[at..].contains(':'))?;
        rest.is_empty().then(|| (text[..at].trim_end(), Some(stamp)))
    };
    closing().unwrap_or((text, None))
}
