//! The syntax that Obsidian and its plugins add to CommonMark, none of which may hold a new link.

use std::ops::Range;

use debrief_text::Order;
use debrief_text::language::fold;
use hashbrown::HashMap;

use super::Link;
use crate::markdown::syntax::{covers, is_escaped, tag_at};

const META_BIND_FIELDS: [&str; 3] = ["INPUT", "VIEW", "BUTTON"];

/// In bytes: how far a wikilink, a label or a field may run. It keeps a line of unclosed brackets linear.
const LONGEST_BRACKETS: usize = 1000;

/// By byte, since every byte of a note is looked up.
static OPENS_MARK: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = matches!(byte as u8, b'[' | b'<' | b'{' | b'$' | b'#' | b'^' | b':' | b'@' | b'.');
        byte += 1;
    }
    table
};

#[derive(Default)]
pub struct Marks {
    pub closed: Vec<Range<usize>>,
    pub wikilinks: Vec<Link>,
}

impl Marks {
    /// No mark starts within `opaque`.
    pub fn find(text: &str, start: usize, opaque: &[Range<usize>]) -> Self {
        let mut scanner = Scanner { text, opaque, done: start, closers: HashMap::new(), marks: Self::default() };
        let is_mark = |byte: &u8| OPENS_MARK[usize::from(*byte)];
        let mut from = start;
        let mut ahead = opaque.iter().peekable();
        while let Some(at) = text.as_bytes()[from..].iter().position(is_mark).map(|at| from + at) {
            while ahead.next_if(|range| range.end <= at).is_some() {}
            if let Some(range) = ahead.next_if(|range| range.start <= at) {
                from = range.end;
            } else if let Some(range) = scanner.mark_at(at).filter(|_| !is_escaped(text, at)) {
                (from, scanner.done) = (range.end, range.end);
                scanner.close(range);
            } else {
                from = at + 1;
            }
        }
        scanner.marks
    }
}

struct Scanner<'a> {
    text: &'a str,
    opaque: &'a [Range<usize>],
    /// The end of the last mark.
    done: usize,
    /// Where each closing mark was last found, so that many openers do not each search the rest of the note.
    closers: HashMap<&'static str, Option<usize>>,
    marks: Marks,
}

impl Scanner<'_> {
    fn close(&mut self, range: Range<usize>) {
        let inner = self.text[range.clone()].strip_prefix("[[").and_then(|link| link.strip_suffix("]]"));
        // The links nested in one count too.
        for link in inner.into_iter().flat_map(|inner| inner.split("[[")) {
            let target = link.split(['|', '#', ']']).next().unwrap_or_default().trim_end_matches('\\').trim();
            if !target.is_empty() {
                self.marks.wikilinks.push(Link { range: range.clone(), target: target.into() });
            }
        }
        self.marks.closed.push(range);
    }

    fn mark_at(&mut self, at: usize) -> Option<Range<usize>> {
        let (before, rest) = self.text.split_at(at);
        let up_to = |end: usize| at..end;
        match rest.as_bytes() {
            [b'[', b'[', ..] | [b'[', b'^' | b'!', ..] => self.brackets_end(at).map(up_to),
            [b'[', ..] if META_BIND_FIELDS.iter().any(|field| before.ends_with(field)) => {
                let end = self.brackets_end(at)?;
                let options = self.text[end..].starts_with('[').then(|| self.brackets_end(end)).flatten();
                Some(self.word_start(at)..options.unwrap_or(end))
            }
            [b'<', b'%', ..] => self.after("%>", at + 2).map(up_to),
            [b'{', b'{', ..] => self.after("}}", at + 2).filter(|&end| self.is_same_line(at, end)).map(up_to),
            [b'$', b'$', ..] => self.after("$$", at + 2).map(up_to),
            [b'$', next, ..] if !next.is_ascii_whitespace() => self.math_end(at).map(up_to),
            [b'#' | b'^', ..] => tag_at(self.text, at).map(|name| at..at + 1 + name.len()),
            // The key of a Dataview field.
            [b':', b':', ..] => {
                let key =
                    before[self.done..].rfind(['\n', '\r', '[', '(']).map_or(self.done, |edge| self.done + edge + 1);
                Some(key..at + 2)
            }
            [b':', b'/', b'/', ..] => Some(self.address(at)),
            [b'@', next, ..] if next.is_ascii_alphanumeric() && before.ends_with(char::is_alphanumeric) => {
                Some(self.address(at))
            }
            [b'.', ..] if before.ends_with("www") => Some(self.address(at)),
            _ => None,
        }
    }

    /// After the bracket that balances the one at `open`, on its line; in an unbalanced wikilink, after the first `]]`.
    fn brackets_end(&mut self, open: usize) -> Option<usize> {
        self.after("]", open).filter(|end| end - open < LONGEST_BRACKETS)?;
        let line = self.text.as_bytes()[open..]
            .iter()
            .take(LONGEST_BRACKETS)
            .take_while(|byte| !matches!(byte, b'\n' | b'\r'));
        let (mut depth, mut first_pair, mut previous) = (0_usize, None, 0);
        for (at, &byte) in line.enumerate() {
            match byte {
                b'[' => depth += 1,
                b']' if depth == 1 => return Some(open + at + 1),
                b']' => depth -= 1,
                _ => {}
            }
            first_pair = first_pair.or((byte == b']' && previous == b']').then_some(open + at + 1));
            previous = byte;
        }
        first_pair.filter(|_| self.text[open..].starts_with("[["))
    }

    /// Two prices are not math: the closing `$` follows no space and comes before no digit.
    fn math_end(&mut self, open: usize) -> Option<usize> {
        let end = self.after("$", open + 1)?;
        let closes = !self.text[..end - 1].ends_with([' ', '\t', '\\'])
            && !self.text[end..].starts_with(|c: char| c.is_ascii_digit());
        (closes && self.is_same_line(open, end) && !covers(self.opaque, end - 1)).then_some(end)
    }

    /// The URL or e-mail address around `at`.
    fn address(&self, at: usize) -> Range<usize> {
        let length = self.text[at..].find(|c: char| c.is_whitespace() || matches!(c, '<' | '>' | '|' | '"'));
        self.word_start(at)..length.map_or(self.text.len(), |length| at + length)
    }

    fn word_start(&self, at: usize) -> usize {
        self.done + self.text[self.done..at].trim_end_matches(|c: char| c.is_alphanumeric() || "._+-".contains(c)).len()
    }

    fn is_same_line(&mut self, start: usize, end: usize) -> bool {
        ["\n", "\r"].into_iter().all(|line_end| self.after(line_end, start).is_none_or(|next_line| next_line > end))
    }

    /// The offset after the next `closer`. `from` never decreases.
    fn after(&mut self, closer: &'static str, from: usize) -> Option<usize> {
        let found = match self.closers.get(closer) {
            Some(&known) if known.is_none_or(|at| at >= from) => known,
            _ => self.text.get(from..)?.find(closer).map(|at| from + at),
        };
        self.closers.insert(closer, found);
        found.map(|at| at + closer.len())
    }
}

/// What a tool writes, and will write again, between two comments such as `<!-- map:start -->` and `<!-- map:end -->`.
pub fn generated_blocks(text: &str, html: &[Range<usize>], comments: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut all = comments.to_vec();
    for range in html {
        let mut from = range.start;
        while let Some((start, end)) =
            text[from..range.end].find("<!--").and_then(|at| Some((from + at, text[from + at..range.end].find("-->")?)))
        {
            from = start + end + "-->".len();
            all.push(start..from);
        }
    }
    all.order_by_key(|range| range.start);
    let mut blocks = Vec::new();
    let mut started: Option<usize> = None;
    let mut by_subject: HashMap<String, usize> = HashMap::new();
    for comment in all {
        let source = text[comment.clone()].trim_start_matches(['<', '!', '-', '%', ' ']);
        let folded = fold(&source.chars().take(80).collect::<String>()).replace("tocstop", "toc stop");
        let has = |markers: &[&str]| folded.split(' ').take(6).any(|word| markers.contains(&word));
        let subject = folded.split(' ').find(|word| !matches!(*word, "end" | "stop")).unwrap_or_default();
        if source.starts_with('/') || has(&["end", "stop"]) {
            blocks.extend(started.take().or(by_subject.remove(subject)).map(|start| start..comment.end));
        } else if has(&["start", "begin"]) {
            started = started.or(Some(comment.start));
        } else {
            by_subject.insert(subject.into(), comment.start);
        }
    }
    blocks
}
