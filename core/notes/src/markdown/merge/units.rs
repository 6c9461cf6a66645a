//! Cuts a note into what is merged whole: a line, a property, a code block, or a table's two first lines.

use super::base::Print;
use crate::markdown::frontmatter::{self, body_start};
use crate::markdown::lines::{Line, bom_length, lines, lines_in};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Property,
    Heading(u8),
    TableHead,
    Row,
    Item,
    Quote,
    Code,
    Text,
}

impl Shape {
    pub fn code(self) -> u8 {
        match self {
            Self::Property => b'p',
            Self::Heading(level) => b'0' + level,
            Self::TableHead => b'h',
            Self::Row => b'r',
            Self::Item => b'i',
            Self::Quote => b'q',
            Self::Code => b'c',
            Self::Text => b't',
        }
    }

    pub fn from_code(code: u8) -> Option<Self> {
        let plain = [Self::Property, Self::TableHead, Self::Row, Self::Item, Self::Quote, Self::Code, Self::Text];
        plain.into_iter().chain((1..=6).map(Self::Heading)).find(|shape| shape.code() == code)
    }
}

pub struct Unit<'a> {
    /// The line end and the blank lines above it.
    pub above: &'a str,
    /// Without its last line end.
    pub text: &'a str,
    /// The text without padding and without the targets of its links.
    pub words: String,
    pub targets: Vec<&'a str>,
    pub print: Print,
    /// The table head, callout title or heading that it stands under.
    pub parent: Option<usize>,
}

impl Unit<'_> {
    pub fn shape(&self) -> Shape {
        self.print.shape
    }

    /// No blank line is above it.
    pub fn is_tight(&self) -> bool {
        matches!(self.above, "\n" | "\r\n" | "\r")
    }

    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }
}

/// A note's properties without their fences, or its body.
pub struct Part<'a> {
    /// In the note.
    pub start: usize,
    pub text: &'a str,
    pub units: Vec<Unit<'a>>,
    /// The white space after the last unit.
    pub tail: &'a str,
}

impl<'a> Part<'a> {
    pub fn properties(note: &'a str) -> Self {
        let mut head = lines_in(note, bom_length(note)..body_start(note)).filter(|line| !line.is_blank());
        let start = head.next().map_or(bom_length(note), |fence| fence.next);
        let end = head.last().map_or(start, |fence| fence.start);
        Self::cut(start, &note[start..end], |lines, _| {
            let continues = |line: &&Line| line.is_blank() || line.text.starts_with([' ', '\t', '-', '#', ']', '}']);
            (Shape::Property, 1 + lines.iter().skip(1).take_while(continues).count())
        })
    }

    pub fn body(note: &'a str) -> Self {
        let start = body_start(note);
        Self::cut(start, &note[start..], block)
    }

    /// `next` gives the shape and the number of lines of the unit that starts a slice, which is in a table or not.
    fn cut(start: usize, text: &'a str, next: fn(&[Line], bool) -> (Shape, usize)) -> Self {
        let all: Vec<_> = lines(text).collect();
        let (mut units, mut rest, mut end) = (Vec::<Unit>::new(), all.as_slice(), 0);
        while let Some(blank) = rest.iter().position(|line| !line.is_blank()) {
            let in_table =
                blank == 0 && units.last().is_some_and(|last| matches!(last.shape(), Shape::TableHead | Shape::Row));
            let (shape, length) = next(&rest[blank..], in_table);
            let length = rest[blank..].iter().take(length).rposition(|line| !line.is_blank()).unwrap_or(0) + 1;
            let (from, to) = (rest[blank].start, rest[blank + length - 1].end());
            let parent = parent(&units, shape, blank == 0);
            let (words, targets) = read(shape, &text[from..to]);
            let key = key(shape, &words, &targets, parent.map_or("", |parent| &units[parent].words));
            let print = Print::new(shape, &words, &targets, key.as_deref());
            units.push(Unit { above: &text[end..from], text: &text[from..to], words, targets, print, parent });
            (rest, end) = (&rest[blank + length..], to);
        }
        Self { start, text, units, tail: &text[end..] }
    }
}

fn block(lines: &[Line], in_table: bool) -> (Shape, usize) {
    let line = lines.first().map_or("", |line| line.text.trim());
    let run = |mark: char| line.len() - line.trim_start_matches(mark).len();
    if let Some(mark) = ['`', '~'].into_iter().find(|&mark| run(mark) >= 3 && !line[run(mark)..].contains('`')) {
        let closes =
            |other: &Line| other.text.trim().len() >= run(mark) && other.text.trim().chars().all(|c| c == mark);
        return (Shape::Code, lines.iter().skip(1).position(closes).map_or(lines.len(), |at| at + 2));
    }
    let shape = match u8::try_from(run('#')) {
        Ok(level @ 1..=6) if line[run('#')..].starts_with(' ') => Shape::Heading(level),
        _ if line.starts_with('>') => Shape::Quote,
        _ if after_marker(line).is_some() => Shape::Item,
        _ if line.contains('|') && in_table => Shape::Row,
        _ if line.contains('|') && lines.get(1).is_some_and(|next| is_rule(next.text)) => return (Shape::TableHead, 2),
        _ => Shape::Text,
    };
    (shape, 1)
}

fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| matches!(c, '|' | '-' | ':' | ' ' | '\t'))
}

/// A list item's text, after its bullet or number and its checkbox.
fn after_marker(line: &str) -> Option<&str> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] = if unnumbered.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
    let text = unnumbered.strip_prefix(marks)?.strip_prefix([' ', '\t'])?;
    Some(text.get(4..).filter(|_| matches!(text.as_bytes(), [b'[', _, b']', b' ', ..])).unwrap_or(text))
}

fn parent(units: &[Unit], shape: Shape, is_tight: bool) -> Option<usize> {
    let mut above = std::iter::successors(units.len().checked_sub(1), |&at| units[at].parent);
    above.find(|&at| match (units[at].shape(), shape) {
        (Shape::Heading(outer), Shape::Heading(inner)) => outer < inner,
        (Shape::Heading(_), _) | (Shape::TableHead, Shape::Row) => true,
        (Shape::Quote, Shape::Quote) => is_tight && units[at].text.contains("[!"),
        _ => false,
    })
}

/// A unit's words and targets, blind to what an editor changes by itself.
fn read(shape: Shape, text: &str) -> (String, Vec<&str>) {
    let trimmed = || lines(text).map(|line| line.text.trim_end()).collect::<Vec<_>>().join("\n");
    match shape {
        Shape::Property => {
            let has_comment = text.split_whitespace().any(|word| word.starts_with('#'));
            let parsed = frontmatter::parse(&format!("---\n{text}\n---\n")).ok().filter(|_| !has_comment);
            let written = parsed.map(|properties| frontmatter::render(&properties));
            (written.map_or_else(trimmed, |written| written.trim_start_matches("---\n").to_owned()), Vec::new())
        }
        Shape::Code => (trimmed(), Vec::new()),
        _ => {
            let line = lines(text).next().map_or("", |line| line.text.trim_end());
            let (words, targets) = without_targets(line);
            if !(matches!(shape, Shape::TableHead | Shape::Row) || line.starts_with('|')) {
                return (words, targets);
            }
            let cells = words.trim_start().trim_start_matches('|').trim_end_matches('|').split('|');
            (cells.map(str::trim).collect::<Vec<_>>().join("|"), targets)
        }
    }
}

/// Each target is without its folders, which change when a note is moved.
fn without_targets(line: &str) -> (String, Vec<&str>) {
    fn name(target: &str) -> &str {
        target.trim_end_matches('\\').rsplit('/').next().unwrap_or(target)
    }
    let (mut words, mut targets) = (String::new(), Vec::new());
    for (at, part) in line.split("[[").enumerate() {
        let mut rest = part;
        if at > 0 {
            words.push_str("[[");
        }
        if let Some((link, after)) = part.split_once("]]").filter(|_| at > 0) {
            let (target, label) = link.split_once('|').unwrap_or((link, name(link)));
            targets.push(name(target));
            words.extend([label, "]]"]);
            rest = after;
        }
        for (at, piece) in rest.split("](").enumerate() {
            match piece.split_once(')').filter(|_| at > 0) {
                Some((address, after)) => {
                    targets.push(if address.contains("://") { address } else { name(address) });
                    words.extend(["]()", after]);
                }
                None => words.extend([if at > 0 { "](" } else { "" }, piece]),
            }
        }
    }
    (words, targets)
}

/// What names a line: its citation, its first cell, its label, or its property.
fn key(shape: Shape, words: &str, targets: &[&str], parent: &str) -> Option<String> {
    let cited = targets.iter().find_map(|target| target.split_once("#^").or_else(|| target.split_once("#%5E")));
    match (shape, cited) {
        (Shape::Property, _) => words.split(':').next().map(|name| name.trim_matches(['"', '\'', ' ']).to_owned()),
        (Shape::Row, _) => {
            // A number alone, such as a session's, heads many rows.
            let named = words.split('|').position(|cell| cell.contains(char::is_alphabetic))?;
            let cells: String = words.split('|').take(named + 1).collect();
            Some(format!("{parent}\n{}", cells.replace(['[', ']', '(', ')', '*'], "")))
        }
        (Shape::Code, _) => words.lines().next().map(str::to_owned),
        (Shape::Heading(_) | Shape::TableHead, _) => None,
        (_, Some((_, id))) => Some(format!("^{id}")),
        _ => {
            let line = words.trim_start_matches(['>', ' ', '\t']);
            let text = after_marker(line).unwrap_or(line);
            let bold = text.strip_prefix("**").and_then(|rest| rest.split_once("**"));
            let label = bold.or_else(|| text.split_once(": ").filter(|(label, _)| label.split(' ').count() <= 3));
            label.map(|(label, _)| format!("{}:", label.trim_end_matches(':')))
        }
    }
}
