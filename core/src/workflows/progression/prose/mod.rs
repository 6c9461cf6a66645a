//! The moments in written notes. Each goes to whoever did it or had it done to them, never to who is only named.

mod clauses;
mod motive;
mod terms;
mod unaware;
mod weight;

use std::collections::BTreeMap;
use std::ops::Range;

use self::clauses::{Subject, Topic};
pub use self::motive::Motive;
use self::terms::{Names, Term};
use self::unaware::Secret;
use self::weight::Part;
use super::passages::{Passage, Place};
use super::roster::Member;
use crate::campaign::given_name;
use crate::evidence::Evidence;
use crate::extract::Table;
use crate::extract::offline::retell::written;
use crate::extract::offline::script::{Script, Sentence, Word, phrases, words};
use crate::findings::{Claim, Moment, Support};
use crate::language::Language;
use crate::plan::footnotes::shortened;

/// For one character: ticked, and unticked.
const MOST: [usize; 2] = [12, 6];
const LONGEST_LINE: usize = 300;
/// Quoted speech that runs on for longer is read apart from the words that introduce it.
const LONGEST_SENTENCE: usize = 600;
const UNSURE_PRONOUN: &str = "The pronoun may stand for somebody else.";

phrases! {
    /// They tie a sentence to the one before, which the character's note will not have.
    TRANSITIONS = "then, and then, and, but, so, later, later on, afterwards, afterward, after that, meanwhile, also, \
        however, eventually, in the end, next, anyway, finally, at last";
}

/// A sentence with any speech that it quotes.
struct Statement<'a> {
    evidence: Evidence,
    text: &'a str,
    /// Without the quoted ones.
    words: Vec<Word<'a>>,
}

struct Finder<'a> {
    members: &'a [Member],
    names: Names,
    motives: Vec<Motive>,
    is_english: bool,
    topic: Topic,
    previous: Option<Evidence>,
    moments: Vec<Moment>,
    counts: BTreeMap<(usize, bool), usize>,
}

pub fn moments(table: Table, passages: &[Passage], members: &[Member]) -> Vec<Moment> {
    let script = Script::read(table);
    let others = table.campaign.entities.iter().flat_map(|entity| entity.names());
    let turns = || table.transcript.turns.iter().map(|turn| turn.text.as_str());
    let mut finder = Finder {
        members,
        names: Names::of(members, others, script.style.capitals),
        motives: members.iter().map(Motive::of).collect(),
        is_english: Language::detect(turns()) == Language::English,
        topic: Topic::default(),
        previous: None,
        moments: Vec::new(),
        counts: BTreeMap::new(),
    };
    let mut owner = None;
    for sentences in script.sentences.chunk_by(|one, next| one.turn == next.turn) {
        let Some(turn) = sentences.first().map(|sentence| sentence.turn) else { continue };
        let Some((passage, text)) = passages.get(turn).zip(table.transcript.turns.get(turn).map(|turn| &turn.text))
        else {
            continue;
        };
        let was_owned = std::mem::replace(&mut owner, passage.owner).is_some();
        finder.topic.start_paragraph();
        if let Some(owner) = owner {
            finder.topic = Topic::of(owner);
        } else if was_owned || !passage.follows {
            (finder.topic, finder.previous) = (Topic::default(), None);
        }
        let is_one_moment = passage.place == Place::Moments || passage.is_unknown;
        let ranges = if is_one_moment { std::iter::once(0..text.len()).collect() } else { ranges(sentences, text) };
        for range in ranges.into_iter().filter(|_| passage.place != Place::Told) {
            let (Some(own), Some(evidence)) = (text.get(range.clone()), table.transcript.cite(turn, range.clone()))
            else {
                continue;
            };
            let is_quoted = |word: &Word| {
                let at = range.start + word.start;
                let holder = sentences.get(sentences.partition_point(|sentence| sentence.range.end <= at));
                holder.is_some_and(|sentence| sentence.quoted)
            };
            let words = words(own).into_iter().filter(|word| !is_quoted(word)).take(LONGEST_LINE).collect();
            finder.read(&Statement { evidence, text: own, words }, passage);
        }
    }
    finder.moments
}

/// Whole sentences, with their quotation marks. A semicolon ends one too.
fn ranges(sentences: &[Sentence], text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<&Sentence> = None;
    for sentence in sentences {
        let is_mark = |mark: &char| ['"', '“', '”', '«', '»', '„'].contains(mark) && sentence.quoted;
        let opening = text.get(..sentence.range.start).and_then(|before| before.chars().next_back()).filter(is_mark);
        let closing = text.get(sentence.range.end..).and_then(|after| after.chars().next()).filter(is_mark);
        let range = sentence.range.start - opening.map_or(0, char::len_utf8)
            ..sentence.range.end + closing.map_or(0, char::len_utf8);
        let goes_on = previous.is_some_and(|previous| match (previous.quoted, sentence.quoted) {
            (true, true) => opening.is_none(),
            (false, false) => false,
            _ => !previous.text.ends_with(['.', '!', '?']) || sentence.text.starts_with(char::is_lowercase),
        });
        match ranges.last_mut().filter(|last| goes_on && range.end - last.start <= LONGEST_SENTENCE) {
            Some(last) => last.end = range.end,
            None if sentence.quoted => ranges.push(range),
            None => {
                let mut start = range.start;
                for part in sentence.text.split_inclusive("; ") {
                    ranges.push(start..start + part.trim_end_matches([';', ' ']).len());
                    start += part.len();
                }
            }
        }
        previous = Some(sentence);
    }
    ranges
}

/// Two sentences as one quote, if one follows the other in a passage.
fn joined(first: &Evidence, second: &Evidence) -> Option<Evidence> {
    let is_next = first.turn == second.turn && first.start + first.quote.len() + 1 == second.start;
    is_next.then(|| Evidence { quote: format!("{} {}", first.quote, second.quote), ..first.clone() })
}

impl Finder<'_> {
    fn read(&mut self, statement: &Statement, passage: &Passage) {
        let Statement { evidence, text, words } = statement;
        let terms = self.names.terms(text, words);
        let previous = self.previous.replace(evidence.clone());
        if let Some(owner) = passage.owner.filter(|_| passage.is_unknown || passage.place == Place::Moments) {
            return self.add(owner, text, evidence, passage.is_unknown, None);
        }
        let clauses = clauses::read(&terms, &mut self.topic, self.members);
        if text.ends_with('?') {
            return;
        }
        let mut parts = BTreeMap::new();
        for clause in &clauses {
            let verb = clause.predicate.first().map_or(text.len(), |verb| verb.start);
            let rest = terms.get(terms.partition_point(|term| term.start <= verb)..).unwrap_or_default();
            for (seat, part) in weight::parts(clause, rest) {
                parts.entry(seat).and_modify(|known: &mut Part| *known = part.max(*known)).or_insert(part);
            }
        }
        // Under a character's name, what befalls anybody else is there because it concerns them.
        if let Some(owner) =
            passage.owner.filter(|_| parts.is_empty() && !clauses.iter().any(|clause| clause.is_unreal))
        {
            parts.insert(owner, Part::Acts);
        }
        let first_named = terms.first().and_then(Term::character);
        if passage.place == Place::Moments {
            parts.retain(|_, part| *part >= Part::Acts);
            parts.extend(
                terms.iter().find_map(|term| term.seat).filter(|_| parts.is_empty()).map(|seat| (seat, Part::Acts)),
            );
            parts.values_mut().for_each(|part| *part = Part::Matters);
        } else if !self.is_english {
            parts = first_named.or(passage.owner).map(|seat| (seat, Part::Acts)).into_iter().collect();
        }

        let off_screen = unaware::off_screen(&terms).or((passage.place == Place::OffScreen).then_some(0));
        let unaware = unaware::find(&terms).or_else(|| {
            let is_actor = |seat: &usize| {
                clauses.iter().any(|clause| clause.subject == Subject::Characters(vec![*seat]) && !clause.is_passive)
            };
            let touched = (0..self.members.len())
                .filter(|seat| terms.iter().any(|term| term.seat == Some(*seat)) || self.shared(*seat, words) > 1);
            Some((touched.filter(|seat| !is_actor(seat)).collect(), Secret::From(off_screen?)))
        });
        let (unaware, secret) = unaware.unwrap_or((Vec::new(), Secret::Whole));
        for &seat in &unaware {
            match (&secret, &previous) {
                (Secret::From(start), _) => self.add(seat, text.get(*start..).unwrap_or(text), evidence, true, None),
                (Secret::UpTo(end), _) => self.add(seat, text.get(..*end).unwrap_or(text), evidence, true, None),
                (Secret::Previous, Some(previous)) => self.add(seat, &previous.quote, previous, true, None),
                _ => self.add(seat, text, evidence, true, None),
            }
        }

        let is_elsewhere = unaware::may_be_off_screen(&terms) && parts.values().all(|part| *part == Part::Receives);
        let is_real = clauses.iter().any(|clause| !clause.is_unreal);
        for seat in (0..self.members.len()).filter(|seat| !unaware.contains(seat)) {
            let doubt = match (parts.get(&seat), self.shared(seat, words)) {
                (Some(Part::Matters), _) | (Some(Part::Acts | Part::Receives), 1..) | (Some(Part::Unsure), 2..) => None,
                (Some(Part::Unsure), _) => Some(UNSURE_PRONOUN),
                (Some(Part::Acts), _) => Some("It may not matter to the character."),
                (None, 2..) if is_real => Some("It touches the character's motive, but is not about them."),
                _ if is_elsewhere && terms.iter().any(|term| term.seat == Some(seat)) => {
                    self.add(
                        seat,
                        &self.standing_alone(text, &terms, None),
                        evidence,
                        true,
                        Some("It may have happened off screen."),
                    );
                    continue;
                }
                _ => continue,
            };
            if let Some(both) =
                previous.as_ref().filter(|_| weight::is_bare_answer(&terms)).and_then(|before| joined(before, evidence))
            {
                self.add(seat, &both.quote, &both, false, doubt);
                continue;
            }
            let (subject, doubt) = match clauses.first().map(|clause| &clause.subject) {
                Some(Subject::Characters(seats)) if seats.len() == 1 => (seats.first().copied(), doubt),
                Some(Subject::Perhaps(other)) if *other != seat => (Some(*other), doubt.or(Some(UNSURE_PRONOUN))),
                Some(Subject::Perhaps(own)) => (Some(*own), doubt),
                _ => (None, doubt),
            };
            let line = self.standing_alone(text, &terms, subject);
            self.add(seat, &line, evidence, false, doubt);
        }
    }

    fn shared(&self, seat: usize, words: &[Word]) -> usize {
        self.motives.get(seat).map_or(0, |motive| motive.shared_with(words))
    }

    /// Without a word that leads on from the sentence before, and with the subject's name for an opening pronoun.
    fn standing_alone(&self, text: &str, terms: &[Term], subject: Option<usize>) -> String {
        let is_start =
            |term: &&Term| term.mark.is_some() || term.seat.is_some() || ["he", "she"].contains(&term.lower.as_str());
        let opens_text = terms.first().is_some_and(|first| first.start == 0);
        let length = TRANSITIONS.starts_among(terms, |term| &term.lower).filter(|_| opens_text);
        let first = length.and_then(|length| terms.get(length)).filter(is_start);
        let Some(first) = first.or(terms.first().filter(|_| opens_text)) else { return text.to_owned() };
        let name = subject.and_then(|seat| self.members.get(seat)).map(Member::character);
        match name.filter(|_| ["he", "she"].contains(&first.lower.as_str())) {
            Some(name) => format!("{}{}", given_name(name).unwrap_or(name), text.get(first.end..).unwrap_or_default()),
            None => text.get(first.start..).unwrap_or(text).to_owned(),
        }
    }

    fn add(&mut self, seat: usize, text: &str, evidence: &Evidence, unknown_to_character: bool, doubt: Option<&str>) {
        let Some(character) = self.members.get(seat).map(|member| member.character().to_owned()) else { return };
        // A later sentence may say that the character does not know of an earlier one.
        self.moments.retain(|moment| moment.character != character || moment.claim.evidence.first() != Some(evidence));
        let is_full =
            |doubted: bool| self.counts.get(&(seat, doubted)).is_some_and(|count| *count >= MOST[usize::from(doubted)]);
        let doubt = doubt.or(is_full(false).then_some("The character has many moments already."));
        if doubt.is_some() && is_full(true) {
            return;
        }
        *self.counts.entry((seat, doubt.is_some())).or_default() += 1;
        let support = doubt.map_or(Support::Stated, |doubt| Support::Doubtful(doubt.to_owned()));
        let claim = Claim { support, ..Claim::stated(written(&shortened(text, LONGEST_LINE)), evidence.clone()) };
        self.moments.push(Moment { character, claim, unknown_to_character });
    }
}
