//! Infers how a file marks its speakers. Every separator is tried, and the one wins under which the same few labels
//! come back line after line; a colon inside a sentence gives a different "label" each time.

use debrief_text::ends_sentence;
use hashbrown::HashMap;

use super::header::{Header, SEPARATORS, Separator};
use super::line::Line;
use crate::labels::is_name_like;
use crate::manner::stops_short;

/// Lines to judge a layout by.
const SAMPLE: usize = 600;
/// Wrapped text and long messages leave most lines without a label, but not more than this many for each.
const MOST_LINES_A_TURN: usize = 14;

pub type Headers<'a> = Vec<Option<Header<'a>>>;

/// For each line, the speaker that it names.
pub fn headers<'a>(lines: &[Line<'a>], is_cues: bool) -> Headers<'a> {
    // The middle is furthest from any summary or footer.
    let from = lines.len().saturating_sub(SAMPLE) / 2;
    let sample = &lines[from..lines.len().min(from + SAMPLE)];
    let mut best = (0, None);
    for separator in SEPARATORS {
        let score = score(separator, sample, is_cues);
        if score * 10 > best.0 * 11 {
            best = (score, Some(separator));
        }
    }
    match best.1.or_else(|| on_change(lines, is_cues)) {
        Some(separator) => confirmed(separator, lines, is_cues),
        None => vec![None; lines.len()],
    }
}

/// Captions may name the speaker only when it changes, which in a long speech is seldom. Their first words have a label.
fn on_change(lines: &[Line], is_cues: bool) -> Option<Separator> {
    let is_timed = is_cues || lines.iter().filter(|line| line.stamp.is_some()).count() * 2 > lines.len();
    let opening: Vec<&Line> = lines.iter().filter(|line| !line.body.is_empty()).take(3).collect();
    [Separator::Colon, Separator::Enclosure].into_iter().filter(|_| is_timed).find(|&separator| {
        let headers = candidates(separator, lines, is_cues);
        let counts = counts(&headers);
        let names = || counts.iter().filter(|(label, _)| is_name_like(label));
        let named: usize = names().map(|(_, count)| count).sum();
        let is_named = |line: &&Line| {
            separator.header(line).is_some_and(|header| {
                is_name_like(header.label) && (separator == Separator::Colon || !header.text.is_empty())
            })
        };
        opening.iter().any(is_named)
            && names().count() > 1
            && (named > names().count() || opening.first().is_some_and(is_named))
    })
}

fn candidates<'a>(separator: Separator, lines: &[Line<'a>], is_cues: bool) -> Headers<'a> {
    let candidate = |(index, line): (usize, &Line<'a>)| {
        let header = separator.header(line)?;
        // A name alone on its line must have speech under it. Outside captions, its time may come between.
        let has_speech =
            |next: &Line| next.stamp.is_none() || (next.is_time_mark() && !is_cues && line.stamp.is_none());
        (separator != Separator::LineEnd || lines.get(index + 1).is_some_and(has_speech)).then_some(header)
    };
    lines.iter().enumerate().map(candidate).collect()
}

fn counts<'a>(headers: &Headers<'a>) -> HashMap<&'a str, usize> {
    let mut counts = HashMap::new();
    headers.iter().flatten().for_each(|header| *counts.entry(header.label).or_default() += 1);
    counts
}

fn content(lines: &[Line]) -> usize {
    lines.iter().filter(|line| !line.body.is_empty() && !line.is_furniture && !line.is_heading).count()
}

/// How many lines the separator explains; none if too few to be the file's layout.
fn score(separator: Separator, lines: &[Line], is_cues: bool) -> usize {
    let headers = candidates(separator, lines, is_cues);
    let counts = counts(&headers);
    let matched: usize = counts.values().sum();
    if separator == Separator::Voice {
        return matched * 2;
    }
    let recurring: usize = counts.values().filter(|&&count| count > 1).sum();
    let voices = counts.values().filter(|&&count| count > 1).count();
    if separator.is_weak() {
        return if voices > 1 && recurring >= 6 && recurring * 10 >= content(lines) * 8 { recurring } else { 0 };
    }

    // In a few lines no one need speak twice, so there the labels must look like names.
    let named = headers.iter().flatten().filter(|header| counts[header.label] > 1 || is_name_like(header.label));
    let (named, lines_taken) =
        named.fold((0, 0), |(named, taken), header| (named + 1, taken + if header.text.is_empty() { 2 } else { 1 }));
    let is_plain = matches!(separator, Separator::Colon | Separator::Time);
    let is_short = named <= 12 && (is_plain || (named > 2 && (separator != Separator::LineEnd || recurring > 0)));
    if is_short && lines_taken * 2 >= content(lines) + usize::from(named == 1) {
        return named;
    }

    let first = headers.iter().position(|header| header.is_some_and(|header| counts[header.label] > 1));
    let spoken = content(&lines[first.unwrap_or_default()..]);
    let is_regular = recurring >= 4 && recurring * 2 >= matched && recurring * MOST_LINES_A_TURN >= spoken;
    if is_regular && (voices > 1 || recurring * 3 >= spoken) { named } else { 0 }
}

/// What a header line looks like, apart from its label.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Form {
    follows_time: bool,
    is_bulleted: bool,
    is_heading: bool,
    stands_alone: bool,
    opening_mark: Option<char>,
}

impl Form {
    fn of(line: &Line, header: &Header) -> Self {
        Self {
            follows_time: line.stamp.is_some(),
            is_bulleted: line.is_bulleted,
            is_heading: line.is_heading,
            stands_alone: header.text.is_empty(),
            opening_mark: line.body.chars().next().filter(char::is_ascii_punctuation),
        }
    }
}

/// The candidates that are headers indeed: a label that comes back, or a new name set out like the others.
fn confirmed<'a>(separator: Separator, lines: &[Line<'a>], is_cues: bool) -> Headers<'a> {
    let mut headers = candidates(separator, lines, is_cues);
    if separator == Separator::Voice {
        return headers;
    }
    let counts = counts(&headers);
    let mut forms: HashMap<Form, usize> = HashMap::new();
    for (line, header) in lines.iter().zip(&headers) {
        if let Some(header) = header {
            // The bullets of a summary may outnumber the turns under it.
            let weight = if line.is_bulleted { 1 } else { 20 };
            *forms.entry(Form::of(line, header)).or_default() += counts[header.label].min(3) * weight;
        }
    }
    let Some((usual, _)) = forms.into_iter().max_by_key(|&(form, count)| (count, form)) else { return headers };
    let is_on_every_line = counts.values().sum::<usize>() * 10 >= content(lines) * 9;
    let recurs = |header: &Header| counts.get(header.label).is_some_and(|&count| count > 1);

    // Whoever types a transcript gives the time only now and then, and slips from one separator into another.
    let others: &[Separator] = match separator {
        _ if usual.stands_alone || separator.is_weak() => &[],
        _ if counts.values().sum::<usize>() * 2 > content(lines) => {
            &[Separator::Time, Separator::Colon, Separator::Mark(&[" - ", "–", "—", ";", "\t"])]
        }
        Separator::Colon | Separator::Time => &[Separator::Time, Separator::Colon],
        _ => &[],
    };

    // Where a margin cuts sentences, a line may start with `said:`.
    let is_cut = |index: usize| index > 0 && !lines[index].follows_blank && stops_short(lines[index - 1].text);
    let runs_on =
        |&index: &usize| headers[index].is_none() && is_cut(index) && lines[index].text.starts_with(char::is_lowercase);
    let is_wrapped = (0..lines.len()).filter(runs_on).count() * 20 > lines.len();

    let mut has_begun = false;
    for (index, (line, slot)) in lines.iter().zip(&mut headers).enumerate() {
        let fits = |header: &Header| {
            let form = Form::of(line, header);
            if separator == Separator::LineEnd {
                let is_set_off = line.follows_blank
                    || index == 0
                    || lines[index - 1].is_time_mark()
                    || lines[index - 1].is_furniture;
                let is_marked = form.is_heading || form.opening_mark.is_some();
                let is_handle = line.follows_blank
                    && !header.label.contains(' ')
                    && lines.get(index + 1).is_some_and(|next| !next.follows_blank);
                return form == usual
                    && (recurs(header)
                        || form.follows_time
                        || is_handle
                        || ((is_marked || is_set_off) && is_name_like(header.label)));
            }
            // A summary lists the same names, but not in the same way.
            if !has_begun && (form.is_bulleted != usual.is_bulleted || (usual.follows_time && !form.follows_time)) {
                return false;
            }
            let is_vouched_for = (is_on_every_line || form.follows_time) && header.label.split(' ').count() <= 4;
            let starts_afresh =
                !is_wrapped || line.follows_blank || lines[..index].last().is_some_and(|last| ends_sentence(last.text));
            let is_handle =
                separator == Separator::Colon && !is_cues && has_begun && starts_afresh && !header.label.contains(' ');
            // A row may have a time and a label, and no words.
            let form =
                Form { stands_alone: if form.follows_time { usual.stands_alone } else { form.stands_alone }, ..form };
            recurs(header) || (form == usual && (is_name_like(header.label) || is_vouched_for || is_handle))
        };
        let typed_otherwise = || others.iter().find_map(|other| other.header(line).filter(recurs));
        *slot = slot.filter(fits).or_else(|| typed_otherwise().filter(|_| has_begun || !line.is_bulleted));
        has_begun |= slot.is_some();
    }
    headers
}
