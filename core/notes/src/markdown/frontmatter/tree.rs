//! The frontmatter's syntax tree, with each node's place in the note.

use std::ops::Range;

use hashbrown::HashSet;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Span, StrInput};

use super::{Fences, YamlError, fences};
use crate::markdown::lines::lines_in;

const MOST_BYTES: usize = 1 << 20;
const DEEPEST: usize = 32;

#[derive(Default)]
pub struct Tree {
    /// What stands between the fences; none without frontmatter.
    pub yaml: Option<Range<usize>>,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub key: Node,
    pub value: Node,
}

pub struct Node {
    pub shape: Shape,
    /// Exact for scalars on one line, quoted scalars and flow collections, without their anchor and tag.
    pub range: Range<usize>,
    /// Zero without one.
    pub anchor: usize,
    pub tagged: bool,
}

pub enum Shape {
    Scalar(String, ScalarStyle),
    List { items: Vec<Node>, flow: bool },
    Map(Vec<Entry>),
    Alias(usize),
}

impl Node {
    pub fn scalar(&self) -> Option<&str> {
        match &self.shape {
            Shape::Scalar(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn is_quoted(&self) -> bool {
        matches!(self.shape, Shape::Scalar(_, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted))
    }

    /// An unquoted `[[link]]`, which YAML takes for a list in a list.
    pub fn is_bare_link(&self, text: &str) -> bool {
        let is_pair =
            |source: &str| source.starts_with("[[") && source.ends_with("]]") && source.matches('[').count() == 2;
        matches!(self.shape, Shape::List { flow: true, .. }) && text.get(self.range.clone()).is_some_and(is_pair)
    }
}

pub fn read(text: &str) -> Result<Tree, YamlError> {
    let yaml = match fences(text) {
        Fences::None => return Ok(Tree::default()),
        Fences::Unclosed => return Err(YamlError::at(text, 0, "the closing --- is missing")),
        Fences::Closed { yaml, .. } => yaml,
    };
    let fail = |cause| Err(YamlError::at(text, yaml.start, cause));
    if yaml.len() > MOST_BYTES {
        return fail("they are larger than 1 MB");
    }
    // The parser takes a NUL for the end of its input.
    if let Some(at) = text[yaml.clone()].find('\0') {
        return Err(YamlError::at(text, yaml.start + at, "it holds a NUL character"));
    }
    let entries = match Reader::new(text, yaml.clone()).document()?.map(|root| root.shape) {
        Some(Shape::Map(entries)) => entries,
        Some(Shape::Scalar(empty, _)) if empty.is_empty() => Vec::new(),
        None => Vec::new(),
        Some(_) => return fail("each property needs a name, a colon and a space"),
    };
    Ok(Tree { yaml: Some(yaml), entries })
}

struct Reader<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    end: usize,
    line_starts: Vec<usize>,
    /// The last line, column and offset looked up, from which the next is found in linear time overall.
    cursor: (usize, usize, usize),
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, yaml: Range<usize>) -> Self {
        let line_starts = lines_in(text, yaml.clone()).map(|line| line.start).collect();
        Self { text, parser: Parser::new_from_str(&text[yaml.clone()]), end: yaml.end, line_starts, cursor: (0, 0, 0) }
    }

    fn document(&mut self) -> Result<Option<Node>, YamlError> {
        let mut root = None;
        loop {
            match self.next()? {
                (Event::StreamEnd, _) => return Ok(root),
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
                (_, span) if root.is_some() => return Err(self.error(span.start, "a second document starts here")),
                (event, span) => root = Some(self.node(event, span, 0)?),
            }
        }
    }

    fn next(&mut self) -> Result<(Event<'a>, Span), YamlError> {
        match self.parser.next_event() {
            Some(Ok(event)) => Ok(event),
            Some(Err(error)) => Err(self.error(*error.marker(), error.info())),
            None => Ok((Event::StreamEnd, Span::default())),
        }
    }

    fn node(&mut self, event: Event, span: Span, depth: usize) -> Result<Node, YamlError> {
        if depth > DEEPEST {
            return Err(self.error(span.start, "it is nested too deeply"));
        }
        let start = self.offset(span.start);
        let start = self.end - without_anchor_and_tag(&self.text[start..self.end]).len();
        let (shape, end, anchor, tag) = match event {
            Event::Alias(anchor) => (Shape::Alias(anchor), self.offset(span.end), 0, None),
            Event::Scalar(value, style, anchor, tag) => {
                let end = match style {
                    ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => start + quoted_length(&self.text[start..]),
                    _ => self.offset(span.end),
                };
                (Shape::Scalar(value.into_owned(), style), end, anchor, tag)
            }
            Event::SequenceStart(anchor, tag) => {
                let (items, end) = self.children(depth)?;
                (Shape::List { items, flow: self.text[start..].starts_with('[') && !span.is_empty() }, end, anchor, tag)
            }
            Event::MappingStart(anchor, tag) => {
                let (children, end) = self.children(depth)?;
                (Shape::Map(self.entries(children)?), end, anchor, tag)
            }
            _ => return Err(self.error(span.start, "it ends too early")),
        };
        Ok(Node { shape, range: start..end.max(start), anchor, tagged: tag.is_some() })
    }

    /// The nodes of a collection, and where it ends.
    fn children(&mut self, depth: usize) -> Result<(Vec<Node>, usize), YamlError> {
        let mut nodes = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, span) => {
                    let end = self.offset(span.start);
                    return Ok((nodes, end + usize::from(self.text[end..].starts_with([']', '}']))));
                }
                (event, span) => nodes.push(self.node(event, span, depth + 1)?),
            }
        }
    }

    fn entries(&self, children: Vec<Node>) -> Result<Vec<Entry>, YamlError> {
        let mut seen = HashSet::new();
        for key in children.iter().step_by(2) {
            if let Some(name) = key.scalar().filter(|name| *name != "<<" && !seen.insert(*name)) {
                return Err(YamlError::at(self.text, key.range.start, format!("{name} is there twice")));
            }
        }
        drop(seen);
        let mut children = children.into_iter();
        Ok(std::iter::from_fn(|| Some(Entry { key: children.next()?, value: children.next()? })).collect())
    }

    /// The parser counts characters, and a splice needs bytes.
    fn offset(&mut self, marker: Marker) -> usize {
        let Some(&line_start) = self.line_starts.get(marker.line().saturating_sub(1)) else { return self.end };
        let (line, column, offset) = self.cursor;
        let (column, from) = if line == marker.line() && line > 0 { (column, offset) } else { (0, line_start) };
        let offset = match marker.col().checked_sub(column) {
            Some(ahead) => self.text[from..self.end].char_indices().nth(ahead).map_or(self.end, |(at, _)| from + at),
            None => self.text[..from].char_indices().nth_back(column - marker.col() - 1).map_or(0, |(at, _)| at),
        };
        self.cursor = (marker.line(), marker.col(), offset);
        offset
    }

    fn error(&mut self, marker: Marker, cause: &str) -> YamlError {
        let cause = match cause {
            "mapping values are not allowed in this context" => "a value that holds a colon needs quotes",
            cause => cause,
        };
        YamlError::at(self.text, self.offset(marker), cause)
    }
}

fn without_anchor_and_tag(source: &str) -> &str {
    (0..2).fold(source, |rest, _| match rest.strip_prefix(['&', '!']) {
        Some(name) => {
            name.trim_start_matches(|c: char| !c.is_ascii_whitespace() && !",]}".contains(c)).trim_ascii_start()
        }
        None => rest,
    })
}

/// The parser's own span of a quoted scalar takes in the spaces and the comment after it.
fn quoted_length(source: &str) -> usize {
    let bytes = source.as_bytes();
    let Some(&quote) = bytes.first() else { return 0 };
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        match (quote, byte) {
            (b'"', b'\\') => at += 2,
            (b'\'', b'\'') if bytes.get(at + 1) == Some(&b'\'') => at += 2,
            (b'"', b'"') | (b'\'', b'\'') => return at + 1,
            _ => at += 1,
        }
    }
    0
}
