//! Text whose structure lies in its lines: typed transcripts, captions, chat logs and prose.

mod captions;
mod discord;
mod furniture;
mod header;
mod layout;
mod line;
mod postscript;
mod preamble;
mod run_on;
mod tabletop;

use debrief_text::ends_sentence;
use debrief_text::problem::Result;

use self::header::Header;
use self::layout::Headers;
use self::line::Line;
use super::left_out::{LeftOutReason, Omission};
use super::markup::Markup;
use super::segment::{Reading, Segment};
use super::source::Source;
use super::stamp::Stamp;
use super::words::Words;
use super::{labels, sessions};

pub fn read(source: &Source) -> Result<Reading> {
    let mut lines = line::split(source)?;
    let is_cues = captions::are_captions(&lines);
    let mut above = preamble::take_marked(&mut lines, is_cues);
    if is_cues {
        lines = captions::without_scaffolding(&lines);
    }
    let mut headers = layout::headers(&lines, is_cues);
    let pasted = if is_cues { None } else { discord::headers(&mut lines, headers.iter().flatten().count()) };
    let is_messages = pasted.is_some();
    let mut left_out = Vec::new();
    match pasted {
        Some(pasted) => headers = pasted,
        None => left_out = take_summaries(&mut lines, &mut headers, is_cues, source),
    }
    if !is_cues {
        if !is_messages {
            tabletop::mark(&mut lines, &mut headers);
        }
        let start = preamble::length(&lines, &headers);
        above.extend(lines.drain(..start));
        headers.drain(..start);
        let reason = if preamble::has_sentences(&above) { LeftOutReason::Summary } else { LeftOutReason::Heading };
        left_out.extend(omission(reason, &above, source));
    }
    furniture::mark_chat_blocks(&mut lines, &headers);

    let markdown = above.iter().chain(&lines).any(|line| line.is_heading || line.body.starts_with("**"));
    let markup = Markup { html: is_cues || source.text.contains("</"), markdown, substation: is_cues, comments: false };
    let mut builder = Builder {
        source,
        markup,
        is_cues,
        has_asides: !is_cues && !is_messages && headers.iter().any(Option::is_some),
        session: above.iter().rev().find_map(|line| sessions::heading(line.text)).map(|(number, _)| number),
        next: Segment::default(),
        is_open: false,
        segments: Vec::new(),
        left_out,
    };
    for (line, header) in lines.iter().zip(headers) {
        builder.add(line, header);
    }
    let Builder { mut segments, left_out, .. } = builder;
    segments.iter_mut().for_each(|segment| markup.strip(&mut segment.words));
    segments.retain(|segment| !segment.text().is_empty());
    unquote(&mut segments);
    // `Name — 1:02:03` heads the turns of a recording too.
    let is_messages = is_messages
        && segments
            .iter()
            .all(|segment| segment.stamp.is_none_or(|stamp| stamp.time.to_the_minute || stamp.time.millis < 1_440_000));
    Ok(Reading { segments, is_cues, is_messages, left_out, stated_date: preamble::date(&above), ..Reading::default() })
}

/// The layout is then inferred again, from the speech alone.
fn take_summaries<'a>(
    lines: &mut Vec<Line<'a>>,
    headers: &mut Headers<'a>,
    is_cues: bool,
    source: &Source,
) -> Vec<Omission> {
    let summaries = postscript::summaries(lines, headers);
    let omissions =
        summaries.iter().filter_map(|range| omission(LeftOutReason::Summary, &lines[range.clone()], source)).collect();
    if !summaries.is_empty() {
        let mut is_speech = vec![true; lines.len()];
        summaries.into_iter().for_each(|range| is_speech[range].fill(false));
        let mut is_speech = is_speech.into_iter();
        lines.retain(|_| is_speech.next() == Some(true));
        *headers = layout::headers(lines, is_cues);
    }
    omissions
}

fn omission(reason: LeftOutReason, lines: &[Line], source: &Source) -> Option<Omission> {
    let mut words = Words::default();
    for line in lines.iter().filter(|line| line.text.contains(char::is_alphanumeric)) {
        words.space();
        words.push(line.text, source.offset_of(line.text));
    }
    (!words.text.is_empty()).then_some(Omission { reason, words })
}

struct Builder<'a> {
    source: &'a Source<'a>,
    markup: Markup,
    is_cues: bool,
    /// A line in brackets between two turns is no one's.
    has_asides: bool,
    /// The number in the last session heading.
    session: Option<u32>,
    /// What is known of the next segment before its words come.
    next: Segment,
    /// A line with no label of its own would be more of the last segment.
    is_open: bool,
    segments: Vec<Segment>,
    left_out: Vec<Omission>,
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
        self.next.indent = self.indent(line).filter(|_| header.is_none());
        if let Some(header) = header {
            self.next.speaker = Some(self.markup.label(header.label)).filter(|label| !label.is_empty());
            self.next.is_whisper =
                header.is_whisper || ["/w ", "/whisper "].iter().any(|it| header.text.starts_with(it));
            self.is_open = false;
            if !line.is_furniture {
                self.say(header.text);
            }
        } else if self.is_session_heading(line) || line.is_furniture || line.is_heading {
            let reason = if line.is_furniture { LeftOutReason::Furniture } else { LeftOutReason::Heading };
            self.left_out.extend(omission(reason, &[*line], self.source));
            self.interrupt();
        } else if self.has_asides && self.is_open && is_aside(line.body) {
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

    /// The spaces between a cue's timing and its words, where nothing else stands there.
    fn indent(&self, line: &Line) -> Option<usize> {
        let before = self.source.text.get(..self.source.offset_of(line.body))?;
        let unspaced = before.trim_end_matches(' ');
        let follows_timing = unspaced.ends_with(if line.stamp.is_some() { ']' } else { '\n' });
        (follows_timing && self.next.stamp?.end.is_some()).then_some(before.len() - unspaced.len())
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
        let (text, stamp) = without_closing_stamp(discord::without_edit_mark(text));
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
            segment.words.seam();
            segment.words.push(text, self.source.offset_of(text));
        }
    }
}

/// Takes off the quotation marks that some layouts put around every turn.
fn unquote(segments: &mut Vec<Segment>) {
    let inner = |segment: &Segment| {
        let text = segment.text();
        let opened = text.strip_prefix(['"', '“'])?;
        let start = text.len() - opened.len();
        Some(start..start + opened.strip_suffix(['"', '”'])?.len())
    };
    if segments.len() < 3 || segments.iter().filter_map(inner).count() * 10 < segments.len() * 9 {
        return;
    }
    for segment in segments.iter_mut() {
        if let Some(range) = inner(segment) {
            segment.words = segment.words.slice(range);
        }
    }
    segments.retain(|segment| !segment.text().is_empty());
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
