//! Finds a model's quote in the transcript.

use std::cmp::Reverse;
use std::ops::Range;

use debrief_text::Order;
use debrief_text::keys::words;
use debrief_transcript::Transcript;
use debrief_transcript::evidence::Evidence;

use super::Citation;
use super::index::{Index, Spelling};

/// A longer quote is matched by its start.
const LONGEST_QUOTE: usize = 80;
/// With fewer words, a quote could match by chance: it must be exact, and where the model says it is.
const FEW_WORDS: usize = 4;
const MOST_CANDIDATES: usize = 40;
/// How many words a short quote may grow by on each side to reach its sentence's ends.
const WIDENING: usize = 14;
/// A longer cut takes out a whole clause, and its negation with it.
const LONGEST_TURNING_CUT: usize = 3;
/// `t` ends `don't`.
const NEGATIONS: [&str; 3] = ["not", "never", "t"];

pub fn locate(transcript: &Transcript, index: &Index, citation: &Citation) -> Vec<Evidence> {
    let near = citation.turn.saturating_sub(1);
    let find = |quote: &str| find(index, quote, near);
    let whole = find(&citation.quote).or_else(|| find(without_label(transcript, &citation.quote)?));
    let passages = whole.map(|passage| vec![passage]).or_else(|| pieces(&citation.quote).take(8).map(find).collect());
    let mut pieces: Vec<Range<usize>> =
        passages.into_iter().flatten().flat_map(|found| by_turn(index, found)).collect();
    pieces.order_by_key(|piece| Reverse(piece.len()));
    pieces.into_iter().filter_map(|piece| cite(transcript, index, piece)).collect()
}

pub fn mention(transcript: &Transcript, index: &Index, name: &str, near: usize) -> Option<Evidence> {
    let name = index.spell(name);
    let start = index.occurrences(&name).min_by_key(|&start| index.spoken[start].turn.abs_diff(near))?;
    cite(transcript, index, by_turn(index, start..start + name.len()).into_iter().next()?)
}

/// The passages that `text` puts in quotation marks.
pub fn in_marks(text: &str) -> impl Iterator<Item = &str> {
    text.split(['"', '“', '”', '„', '«', '»']).skip(1).step_by(2).chain(in_single_marks(text))
}

/// What stands between a quotation's ellipses.
pub fn pieces(quotation: &str) -> impl Iterator<Item = &str> {
    quotation.split('…').flat_map(|piece| piece.split("...")).filter(|piece| words(piece).next().is_some())
}

/// A stumble, as in `I don't, I don't know`, has its negation outside the cut too.
pub fn cuts_a_negation(index: &Index, quotation: &str) -> bool {
    let pieces: Vec<_> = pieces(quotation).map(|piece| index.spell(piece)).collect();
    pieces.windows(2).any(|pair| {
        let mut starts: Vec<_> = index.occurrences(&pair[1]).collect();
        starts.order();
        let cut_after = |start: usize| {
            let end = start + pair[0].len();
            let next = starts.get(starts.partition_point(|next| *next < end))?;
            Some(end..*next).filter(|cut| cut.len() <= LONGEST_TURNING_CUT)
        };
        let is_turned = |cut: Range<usize>| {
            let beside = || index.keys(cut.start.saturating_sub(3)..cut.start).chain(index.keys(cut.end..cut.end + 3));
            index.keys(cut.clone()).any(|key| NEGATIONS.contains(&key) && beside().all(|other| other != key))
        };
        let mut cuts = index.occurrences(&pair[0]).filter_map(cut_after).peekable();
        cuts.peek().is_some() && cuts.all(is_turned)
    })
}

/// A mark between letters is an apostrophe, and so is one that nothing opened.
fn in_single_marks(text: &str) -> impl Iterator<Item = &str> {
    let mut start = None;
    text.match_indices(['\'', '‘', '’', '‚']).filter_map(move |(at, mark)| {
        let (before, after) = (text.get(..at)?, text.get(at + mark.len()..)?);
        match start {
            None if !before.ends_with(char::is_alphanumeric) && !after.starts_with(' ') => {
                start = Some(at + mark.len())
            }
            Some(_) if before.ends_with('s') && after.starts_with(' ') && closes_later(after) => {}
            Some(from) if !after.starts_with(char::is_alphanumeric) => return start.take().and(text.get(from..at)),
            _ => {}
        }
        None
    })
}

/// Whether the next mark at a word's edge closes a quotation, which makes the one before a plural's apostrophe.
fn closes_later(text: &str) -> bool {
    let mut marks = text.match_indices(['\'', '‘', '’']).map(|(at, mark)| (&text[..at], &text[at + mark.len()..]));
    let edge = marks
        .find(|(before, after)| !before.ends_with(char::is_alphanumeric) || !after.starts_with(char::is_alphanumeric));
    edge.is_some_and(|(before, _)| !before.ends_with(' '))
}

/// Models copy the `[12] Name:` in front of a turn, whatever they are told.
fn without_label<'a>(transcript: &Transcript, quote: &'a str) -> Option<&'a str> {
    let quote =
        quote.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or(quote, |(_, rest)| rest);
    let is_label = |label: &str| transcript.turns.iter().any(|turn| turn.speaker.as_deref() == Some(label.trim()));
    Some(quote.split_once(':').filter(|(label, _)| is_label(label)).map_or(quote, |(_, rest)| rest))
}

fn find(index: &Index, quote: &str, near: usize) -> Option<Range<usize>> {
    let mut quote = index.spell(quote);
    quote.truncate(LONGEST_QUOTE);
    let distance = |position: usize| index.spoken[position].turn.abs_diff(near);
    let exact = index.occurrences(&quote).min_by_key(|&start| distance(start));
    if quote.len() < FEW_WORDS {
        let is_sure =
            |start: &usize| distance(*start) <= 2 || (quote.len() == 3 && index.occurrences(&quote).count() == 1);
        return exact.filter(is_sure).map(|start| start..start + quote.len());
    }
    exact.map(|start| start..start + quote.len()).or_else(|| closest(index, &quote, distance))
}

/// Tries the places of the quote's rarest words. A match lacks a quarter of the words at most, so it has one of them.
fn closest(index: &Index, quote: &Spelling, distance: impl Fn(usize) -> usize) -> Option<Range<usize>> {
    let needed = (quote.len() * 3).div_ceil(4).max(FEW_WORDS);
    let mut by_rarity: Vec<&[usize]> = quote.iter().map(|id| index.positions(*id)).collect();
    by_rarity.order_by_key(|positions| positions.len());
    let mut anchors: Vec<usize> = by_rarity[..=quote.len() - needed].concat();
    anchors.order_by_key(|&anchor| (distance(anchor), anchor));
    anchors.dedup();
    let reach = quote.len() * 3 / 2 + 2;
    let matches = anchors.into_iter().take(MOST_CANDIDATES).filter_map(|anchor| {
        let (matched, passage) = align(index, quote, anchor.saturating_sub(reach)..(anchor + reach).min(index.len()))?;
        (matched >= needed && passage.len() <= reach).then_some((matched, passage))
    });
    matches.min_by_key(|(matched, passage)| (Reverse(*matched), distance(passage.start))).map(|(_, passage)| passage)
}

#[derive(Clone, Copy, Default)]
struct Alignment {
    score: usize,
    matched: usize,
    start: usize,
}

/// Smith-Waterman over words: how many of the quote's words the best passage of `window` has in order, and where it is.
fn align(index: &Index, quote: &Spelling, window: Range<usize>) -> Option<(usize, Range<usize>)> {
    let mut row = vec![Alignment::default(); quote.len() + 1];
    let mut best: Option<(Alignment, usize)> = None;
    for position in window {
        let mut diagonal = Alignment::default();
        for (column, id) in (1..).zip(quote) {
            let above = row[column];
            let skipped = [above, row[column - 1], diagonal].into_iter().max_by_key(|cell| cell.score)?;
            let mut cell = Alignment { score: skipped.score.saturating_sub(1), ..skipped };
            if *id == Some(index.spoken[position].id) && diagonal.score + 3 >= cell.score {
                let before =
                    if diagonal.score == 0 { Alignment { start: position, ..Alignment::default() } } else { diagonal };
                cell = Alignment { score: before.score + 3, matched: before.matched + 1, start: before.start };
                if best.is_none_or(|(best, _)| cell.score > best.score) {
                    best = Some((cell, position));
                }
            }
            (row[column], diagonal) = (cell, above);
        }
    }
    best.map(|(best, end)| (best.matched, best.start..end + 1))
}

fn by_turn(index: &Index, passage: Range<usize>) -> Vec<Range<usize>> {
    let mut start = passage.start;
    let turns = index.spoken[passage].chunk_by(|one, next| one.turn == next.turn);
    turns
        .map(|turn| {
            start += turn.len();
            start - turn.len()..start
        })
        .collect()
}

/// Evidence for words of one turn, grown to whole sentences where their ends are near: models cut quotes short, and
/// what they cut may be the "not" or the "if".
fn cite(transcript: &Transcript, index: &Index, piece: Range<usize>) -> Option<Evidence> {
    let turn = index.spoken.get(piece.start)?.turn;
    let text = &transcript.turns.get(turn)?.text;
    let word = |position: usize| index.spoken.get(position).filter(|word| word.turn == turn);
    let gap_after = |position: usize| text.get(word(position)?.range.end..word(position + 1)?.range.start);
    let ends_sentence = |position: usize| {
        gap_after(position)
            .is_none_or(|gap| (gap.contains(['.', '!', '?']) && gap.contains(' ')) || gap.contains(['。', '！', '？']))
    };
    let slack = if piece.len() < FEW_WORDS { FEW_WORDS } else { 0 };
    let mut earlier = (piece.start.saturating_sub(WIDENING)..=piece.start).rev();
    let first = earlier.find(|&at| at == 0 || ends_sentence(at - 1)).unwrap_or(piece.start.saturating_sub(slack));
    let last = (piece.end - 1..piece.end + WIDENING).find(|&at| ends_sentence(at)).unwrap_or(piece.end - 1 + slack);
    let end = word(last)?.range.end;
    let stop = text.get(end..)?.chars().next().filter(|c| ".!?。！？".contains(*c));
    let (start, end) = (word(first)?.range.start, end + stop.map_or(0, char::len_utf8));
    let speech_is_open = text.get(start..end)?.matches(['"', '“', '”']).count() % 2 == 1;
    let closing = text.get(end..)?.chars().next().filter(|c| speech_is_open && matches!(c, '"' | '”'));
    transcript.cite(turn, start..end + closing.map_or(0, char::len_utf8))
}
