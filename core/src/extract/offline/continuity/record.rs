//! The lines of an entity's note, and of the recaps, that say something of it.

use std::ops::Range;

use crate::campaign::Entity;
use crate::extract::Table;
use crate::extract::offline::names::{Token, Tokenizer};
use crate::extract::offline::script::words;
use crate::findings::NoteLine;
use crate::markdown::{frontmatter, plain};
use crate::vault::Note;

const RECAPS: usize = 5;
const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 1000;

/// One sentence of a note.
pub struct Noted {
    pub source: NoteLine,
    pub text: String,
    pub tokens: Vec<Token>,
    /// Where it names the entity or says "he" or "she". Empty when its own note leaves that out: `Born in Varn.`
    pub at: Range<usize>,
    /// In lower case: the property that it is the value of, or the label before it.
    pub key: Option<String>,
}

/// The entity's own note first, then the latest recaps.
pub fn of(table: Table, entity: &Entity, tokenizer: &mut Tokenizer) -> Vec<Noted> {
    let names: Vec<_> = entity.names().map(|name| tokenizer.aside(name)).collect();
    let mut found = Vec::new();
    let own = table.vault.note(&entity.path).into_iter().flat_map(lines);
    for (source, is_property) in own.take(MOST_LINES) {
        let (key, text) = keyed(&source.text, is_property);
        for (text, tokens) in sentences(&text, tokenizer) {
            let is_pronoun = tokens.first().is_some_and(|it| ["he", "she", "his", "her"].contains(&&*it.text));
            let at = named(&tokens, &names).unwrap_or(0..usize::from(is_pronoun));
            found.push(Noted { source: source.clone(), text, tokens, at, key: key.clone() });
        }
    }
    let is_earlier = |hash: &Option<String>| hash.as_ref() != Some(&table.transcript.hash);
    let recaps = table.campaign.sessions.iter().rev().filter(|it| is_earlier(&it.source_hash)).take(RECAPS);
    let recaps = recaps.filter_map(|session| table.vault.note(&session.path)).flat_map(lines);
    let naming =
        recaps.filter(|(line, is_property)| !is_property && entity.names().any(|name| line.text.contains(name)));
    for (source, _) in naming.take(MOST_LINES) {
        for (text, tokens) in sentences(&plain(source.text.trim()), tokenizer) {
            let Some(at) = named(&tokens, &names) else { continue };
            found.push(Noted { source: source.clone(), text, tokens, at, key: None });
        }
    }
    found
}

/// The line of a property, for citing.
pub fn property_line(note: &Note, key: &str) -> Option<NoteLine> {
    lines(note)
        .find(|(line, is_property)| *is_property && keyed(&line.text, true).0.as_deref() == Some(key))
        .map(|(line, _)| line)
}

/// The lines that assert something, each with whether it is a property. Quotations, tasks and footnotes do not.
fn lines(note: &Note) -> impl Iterator<Item = (NoteLine, bool)> {
    let properties = note.text.get(..frontmatter::body_start(&note.text)).unwrap_or_default().lines().count();
    let asserts = |text: &str| {
        let is_aside = ["#", "[^", "- [", "---"].iter().any(|start| text.trim_start().starts_with(start));
        !(is_aside || text.trim().is_empty() || text.len() > LONGEST_LINE || text.contains('“'))
    };
    let numbered = (1..).zip(note.text.lines()).filter(move |(_, text)| asserts(text));
    numbered.map(move |(line, text)| {
        (NoteLine { path: note.path.clone(), line, text: text.to_owned() }, line as usize <= properties)
    })
}

fn keyed(line: &str, is_property: bool) -> (Option<String>, String) {
    let text = plain(line.trim());
    match text.split_once(':').filter(|(key, _)| is_property || key.split(' ').count() <= 2) {
        Some((key, value)) => (Some(key.trim().to_lowercase()), value.trim_matches([':', ' ', '"', '\n']).to_owned()),
        None => (None, text),
    }
}

fn sentences(text: &str, tokenizer: &mut Tokenizer) -> Vec<(String, Vec<Token>)> {
    let pieces = text.split_inclusive(['.', ';', '!', '?', '|']).map(str::trim).filter(|piece| !piece.is_empty());
    pieces.map(|piece| (piece.to_owned(), tokenizer.sentence(piece, &words(piece)))).collect()
}

fn named(tokens: &[Token], names: &[Vec<Token>]) -> Option<Range<usize>> {
    (0..tokens.len()).find_map(|start| {
        let stands = |name: &&Vec<Token>| {
            let here = tokens.get(start..start + name.len());
            !name.is_empty() && here.is_some_and(|here| here.iter().zip(*name).all(|(a, b)| a.text == b.text))
        };
        names.iter().filter(stands).map(|name| start..start + name.len()).max_by_key(|range| range.end)
    })
}
