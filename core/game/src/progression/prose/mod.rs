//! The moments in written notes. Each goes to whoever did it or had it done to them, never to who is only named.

mod clauses;
mod motive;
mod terms;
mod unaware;
mod weight;

use std::collections::BTreeMap;
use std::ops::Range;

use debrief_campaign::Table;
use debrief_campaign::findings::{Claim, Moment, Support};
use debrief_campaign::given_name;
use debrief_campaign::plan::footnotes::shortened;
use debrief_text::holds_word;
use debrief_text::language::{Language, capitalised};
use debrief_text::{Word, ends_sentence, has_capitals, is_quoted, sentences, words};
use debrief_transcript::evidence::Evidence;

use self::clauses::{Subject, Topic};
pub use self::motive::Motive;
use self::terms::{Names, Term};
use self::unaware::Secret;
use self::weight::Part;
pub use self::weight::may_matter;
use super::passages::{Passage, Place};
use super::roster::Member;

/// For one character: ticked, and unticked.
const MOST: [usize; 2] = [12, 6];
const LONGEST_LINE: usize = 300;
const OF_THE_PLAYER: &str = "It may be about the player.";
const UNSURE_PRONOUN: &str = "The pronoun may stand for somebody else.";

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
    /// The log calls the characters by their own names, so a player's name more likely means the player.
    names_characters: bool,
    topic: Topic,
    previous: Option<Evidence>,
    moments: Vec<Moment>,
    counts: BTreeMap<(usize, bool), usize>,
}

pub fn moments(table: Table, passages: &[Passage], members: &[Member]) -> Vec<Moment> {
    let others = table.campaign.entities.iter().flat_map(|entity| entity.names());
    let turns = || table.transcript.turns.iter().map(|turn| turn.text.as_str());
    let mut finder = Finder {
        members,
        names: Names::of(members, others, has_capitals(turns())),
        motives: members.iter().map(Motive::of).collect(),
        is_english: Language::detect(turns()) == Language::English,
        names_characters: turns().any(|text| members.iter().flat_map(Member::names).any(|name| holds_word(text, name))),
        topic: Topic::default(),
        previous: None,
        moments: Vec::new(),
        counts: BTreeMap::new(),
    };
    let mut owner = None;
    for (turn, (passage, text)) in passages.iter().zip(turns()).enumerate().filter(|(_, (_, text))| !text.is_empty()) {
        let was_owned = std::mem::replace(&mut owner, passage.owner).is_some();
        finder.topic.start_paragraph();
        if let Some(owner) = owner {
            finder.topic = Topic::of(owner);
        } else if was_owned || !passage.follows {
            (finder.topic, finder.previous) = (Topic::default(), None);
        }
        let is_one_moment = passage.place == Place::Moments || passage.is_unknown;
        let ranges = if is_one_moment { std::iter::once(0..text.len()).collect() } else { ranges(text) };
        for range in ranges.into_iter().filter(|_| passage.place != Place::Told) {
            let (Some(own), Some(evidence)) = (text.get(range.clone()), table.transcript.cite(turn, range.clone()))
            else {
                continue;
            };
            let words = words(own).into_iter().take(LONGEST_LINE).filter(|word| !is_quoted(own, word.start)).collect();
            finder.read(&Statement { evidence, text: own, words }, passage);
        }
    }
    finder.moments
}

/// Whole sentences, with their quotation marks. A semicolon ends one too.
fn ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for whole in sentences(text) {
        let (sentence, mut start) = (&text[whole.clone()], whole.start);
        for (at, mark) in sentence.match_indices("; ").take(LONGEST_LINE).filter(|(at, _)| !is_quoted(sentence, *at)) {
            ranges.push(start..whole.start + at);
            start = whole.start + at + mark.len();
        }
        ranges.push(start..whole.end);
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
        let has_unsure_pronoun = parts.values().any(|part| *part == Part::Unsure);
        let is_real = clauses.iter().any(|clause| !clause.is_unreal);
        for seat in (0..self.members.len()).filter(|seat| !unaware.contains(seat)) {
            let doubt = match (parts.get(&seat), self.shared(seat, words)) {
                (Some(Part::Matters), _) if has_unsure_pronoun => Some(UNSURE_PRONOUN),
                (Some(Part::Matters), _) | (Some(Part::Acts | Part::Receives), 1..) | (Some(Part::Unsure), 2..) => None,
                (Some(Part::Unsure), _) => Some(UNSURE_PRONOUN),
                (Some(Part::Acts), _) => Some("It may not matter to the character."),
                (None, 2..) if is_real => Some("It touches the character's motive, but is not about them."),
                _ if is_elsewhere && terms.iter().any(|term| term.seat == Some(seat)) => {
                    self.add(seat, text, evidence, true, Some("It may have happened off screen."));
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
            self.add(seat, text, evidence, false, doubt);
        }
    }

    fn shared(&self, seat: usize, words: &[Word]) -> usize {
        self.motives.get(seat).map_or(0, |motive| motive.shared_with(words))
    }

    fn add(&mut self, seat: usize, text: &str, evidence: &Evidence, unknown_to_character: bool, doubt: Option<&str>) {
        let Some(member) = self.members.get(seat) else { return };
        let is_of_player = self.names_characters
            && given_name(&member.player.name).is_some_and(|name| holds_word(text, name))
            && !member.names().any(|name| holds_word(text, name));
        let (character, doubt) = (member.character().to_owned(), doubt.or(is_of_player.then_some(OF_THE_PLAYER)));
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
        let claim = Claim { support, ..Claim::stated(finished(&shortened(text, LONGEST_LINE)), evidence.clone()) };
        self.moments.push(Moment { character, claim, unknown_to_character });
    }
}

/// With a capital and a full stop, which an item of a list may lack.
fn finished(text: &str) -> String {
    let text = capitalised(text.trim_start_matches(['*', '+', ' ']).trim_end_matches([',', ';', ':', ' ']));
    if ends_sentence(&text) { text } else { text + "." }
}
