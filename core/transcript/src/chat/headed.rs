//! A log in Markdown, whose turns open with `## User — 2025-03-14 10:02 CET`.

use debrief_notes::markdown::lines::{Line, lines};

use super::blocks::fence;
use super::{Entry, Log, Role, Stamp, ToolCall, broken_lines};

const USERS: [&str; 5] = ["User", "Human", "You", "Me", "Prompt"];
const ASSISTANTS: [&str; 8] = ["Claude", "Assistant", "ChatGPT", "Copilot", "Gemini", "Cursor", "AI", "Response"];

#[derive(Clone, Copy, PartialEq)]
pub enum Headers {
    Strict,
    /// Also `User:`, `**Claude:**` and `You said:`, with the words on the same line or below.
    Loose,
}

struct Header<'a> {
    role: Role,
    speaker: &'static str,
    /// What stands in the place of the date.
    stamp: &'a str,
    words: &'a str,
}

pub fn read(name: &str, text: &str, headers: Headers) -> Option<Log> {
    if headers == Headers::Strict && !text.contains("## User") && !text.contains("## Claude") {
        return None;
    }
    let header = |line| heading(line).or_else(|| label(line).filter(|_| headers == Headers::Loose));
    let found = || lines(text).filter_map(|line| header(line.text));
    // Among dated headings, a bare `## User` is a heading of the reply's own.
    let is_dated = found().any(|header| Stamp::parse(header.stamp).date.is_some());
    let has = |role| found().any(|header| header.role == role);
    if !(is_dated || (has(Role::User) && has(Role::Assistant))) {
        return None;
    }

    let mut reader = Reader::default();
    let mut fences_left = lines(text).filter(|line| fence(line.text).is_some()).count();
    let (mut in_code, mut undated) = (false, Vec::new());
    for (number, line) in (1..).zip(lines(text)) {
        if fence(line.text).is_some() {
            (in_code, fences_left) = (!in_code, fences_left - 1);
        }
        // A log quoted in a code block opens no turn, but a fence that never closes must not swallow the rest.
        let is_quoted = in_code && fences_left % 2 == 1;
        match header(line.text).filter(|header| !(is_quoted || (is_dated && header.stamp.is_empty()))) {
            Some(header) => {
                let stamp = Stamp::parse(header.stamp);
                undated.extend((is_dated && stamp.date.is_none()).then_some(number));
                in_code = false;
                reader.voice = Some((header.role, header.speaker, stamp));
                reader.is_open = false;
                reader.add(header.role, header.words, line.end() - header.words.len());
            }
            None => reader.line(line, number, is_quoted),
        }
    }
    reader.log.warnings.extend(broken_lines(name, &undated, "has no readable date, so the one before it was used"));
    Some(reader.log)
}

#[derive(Default)]
struct Reader {
    log: Log,
    voice: Option<(Role, &'static str, Stamp)>,
    /// The last entry is under the current header.
    is_open: bool,
    is_reasoning: bool,
}

impl Reader {
    fn line(&mut self, line: Line, number: usize, is_code: bool) {
        let Some((role, ..)) = self.voice else {
            let title = line.text.strip_prefix("# ").map(|title| title.trim().to_owned());
            self.log.title = self.log.title.take().or(title);
            return;
        };
        let quoted = line.text.strip_prefix('>').map(str::trim_start).filter(|_| !is_code && role != Role::User);
        let opening = quoted.and_then(|quoted| quoted.strip_prefix("[reasoning]"));
        self.is_reasoning = opening.is_some() || (self.is_reasoning && quoted.is_some());
        if let Some(thought) = opening.or(quoted).filter(|_| self.is_reasoning) {
            self.add(Role::Reasoning, thought, line.end() - thought.len());
        } else if let Some(call) = line.text.strip_prefix('→').filter(|_| !is_code) {
            self.log.tools.push(ToolCall::from_folded(call, self.log.entries.len(), number));
            self.add(role, "", line.start);
        } else {
            self.add(role, line.text, line.start);
        }
    }

    fn add(&mut self, role: Role, text: &str, start: usize) {
        let Some((_, speaker, stamp)) = &self.voice else { return };
        let continues = self.is_open && self.log.entries.last().is_some_and(|entry| entry.role == role);
        if !continues {
            if text.trim().is_empty() {
                return;
            }
            self.log.entries.push(Entry::new(role, speaker, stamp.clone()));
            self.is_open = true;
        }
        if let Some(entry) = self.log.entries.last_mut() {
            entry.push_line(text, start);
        }
    }
}

fn speaker(text: &str) -> Option<(Role, &'static str, &str)> {
    let names = USERS.map(|name| (Role::User, name)).into_iter().chain(ASSISTANTS.map(|name| (Role::Assistant, name)));
    names.into_iter().find_map(|(role, name)| Some((role, name, text.strip_prefix(name)?)))
}

fn heading(line: &str) -> Option<Header<'_>> {
    let (role, speaker, rest) = speaker(line.strip_prefix("## ")?.trim())?;
    let stamp = rest.trim_start_matches([' ', '\u{a0}', '—', '–', '-', ':', '(', '\u{fffd}']);
    let is_header = stamp.is_empty() || (stamp.len() < rest.len() && stamp.starts_with(|c: char| c.is_ascii_digit()));
    // In `## Claude 4 pricing` the number is no date.
    let is_set_off = stamp.is_empty() || rest.len() - stamp.len() > 1 || Stamp::parse(stamp).date.is_some();
    (is_header && is_set_off).then_some(Header { role, speaker, stamp, words: "" })
}

fn label(line: &str) -> Option<Header<'_>> {
    let (role, speaker, rest) = speaker(line.trim_start_matches(['#', '*', ' ']))?;
    let rest = rest.strip_prefix(" said").unwrap_or(rest).trim_start_matches('*');
    let words = if rest.trim().is_empty() { "" } else { rest.strip_prefix(':')?.trim_start_matches(['*', ' ']) };
    Some(Header { role, speaker, stamp: "", words })
}
