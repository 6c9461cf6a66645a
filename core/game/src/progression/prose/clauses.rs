//! Cuts a sentence into clauses, and finds whom each is about.

use debrief_text::verbs::Form;
use debrief_text::{Phrases, phrases};

use super::terms::{MODALS, PREPOSITIONS, Term};
use crate::progression::roster::Member;

phrases! {
    JOINERS = "and, but, or, then, so, yet";
    SUBORDINATORS = "while, when, after, before, because, as, until, although, though, since, whereas, where, that, \
        if, unless, whether";
    RELATIVES = "who, which, whom, whose";
    SUPPOSING = "if, unless, whether";
    /// What follows one of these with `to` did happen.
    ACHIEVING = "manage, have, come, begin, start, go on, be forced, be able";
    PERCEIVING = "watch, see, hear, help, let, make";
    pub KIN = "father, mother, dad, mum, mom, parent, brother, sister, sibling, twin, family, wife, husband, spouse, son, \
        daughter, child, children, uncle, aunt, cousin, niece, nephew, grandmother, grandfather, lover, fiance, fiancee, \
        fiancé, fiancée, mentor, master, teacher, apprentice, patron, friend, rival, nemesis, clan, tribe, village, \
        home, hometown, homeland, familiar, companion, god, goddess";
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Subject {
    /// Somebody or something else.
    #[default]
    Other,
    Characters(Vec<usize>),
    /// A pronoun that fits this member, and somebody else too.
    Perhaps(usize),
    /// This member's sister, mentor or home.
    KinOf(usize),
}

pub struct Clause<'t> {
    pub subject: Subject,
    /// From its verb on; empty when it has none.
    pub predicate: &'t [Term],
    pub is_passive: bool,
    /// It tells what may or will happen.
    pub is_unreal: bool,
}

/// What a pronoun or a missing subject may stand for.
#[derive(Debug, Clone, Default)]
pub struct Topic {
    pub subject: Subject,
    /// The members named since, and whether any other person was.
    named: Vec<usize>,
    has_stranger: bool,
    /// The member last named, whoever has been spoken of since.
    latest: Option<usize>,
    /// It comes from an earlier paragraph or item.
    is_distant: bool,
}

impl Topic {
    pub fn of(seat: usize) -> Self {
        Self { subject: Subject::Characters(vec![seat]), ..Self::default() }
    }

    pub fn start_paragraph(&mut self) {
        (self.is_distant, self.latest) = (true, None);
    }

    /// The subject of a clause that has none. A list's `refused to pay` may as well be about the whole party.
    fn implied(&self) -> Subject {
        match &self.subject {
            Subject::Characters(seats) if self.is_distant => {
                seats.first().map_or(Subject::Other, |seat| Subject::Perhaps(*seat))
            }
            subject => subject.clone(),
        }
    }

    fn resolve(&self, pronoun: &str, members: &[Member]) -> Subject {
        let stated = |seat: &usize| members.get(*seat).and_then(|member| member.player.pronouns.as_deref());
        let is_stated = |seat: &usize| {
            stated(seat).is_some_and(|own| own.to_lowercase().split(['/', ' ', ',']).any(|own| own == pronoun))
        };
        let fits = |seat: &usize| is_stated(seat) || (stated(seat).is_none() && pronoun != "they");
        let has_rival = |seat: usize| self.has_stranger || self.named.iter().any(|other| *other != seat && fits(other));
        match &self.subject {
            Subject::Characters(seats) => match seats.as_slice() {
                [seat] if fits(seat) && has_rival(*seat) => Subject::Perhaps(*seat),
                [seat] if fits(seat) => self.subject.clone(),
                [_, _, ..] if pronoun == "they" => self.subject.clone(),
                _ => self.only_named(fits),
            },
            Subject::Perhaps(seat) if fits(seat) => self.subject.clone(),
            _ if self.named.is_empty() => self.latest.filter(fits).map_or(Subject::Other, Subject::Perhaps),
            _ => self.only_named(fits),
        }
    }

    fn only_named(&self, fits: impl Fn(&usize) -> bool) -> Subject {
        let mut fitting = self.named.iter().copied().filter(fits);
        fitting.next().filter(|first| fitting.all(|other| other == *first)).map_or(Subject::Other, Subject::Perhaps)
    }

    fn see(&mut self, terms: &[Term]) {
        self.named.extend(terms.iter().filter_map(Term::character));
        self.latest = self.named.last().copied().or(self.latest);
        let mut in_setting = false;
        for term in terms {
            // `at Gull Point` and `his sister's grave` name nobody who could act next.
            in_setting = ["in", "at", "into", "on"].contains(&term.lower.as_str())
                || (in_setting && !PREPOSITIONS.contains(&term.lower));
            self.has_stranger |=
                !in_setting && !term.is_possessive && term.seat.is_none() && (term.is_name || term.is_person());
        }
    }
}

pub fn is_kin(term: &Term) -> bool {
    KIN.contains(&term.lemma)
}

/// The member in `Wren's older sister`, when the terms start so.
pub fn kin_of(terms: &[Term]) -> Option<usize> {
    let (owner, rest) = terms.split_first()?;
    let mut noun = rest.iter().take(3).take_while(|term| !PREPOSITIONS.contains(&term.lower));
    owner.seat.filter(|_| owner.is_possessive && noun.any(|term| is_kin(term) && !term.is_possessive))
}

/// `topic` comes from the sentence before, and is left for the next one.
pub fn read<'t>(terms: &'t [Term], topic: &mut Topic, members: &[Member]) -> Vec<Clause<'t>> {
    let mut clauses: Vec<Clause> = Vec::new();
    // Names that wait for their verb, as in `Wren, Odo and Bram swore`.
    let mut waiting: Option<Subject> = None;
    let mut previous: &[Term] = &[];
    // The subject to return to after `learned that ...`.
    let mut main: Option<Subject> = None;
    let (mut is_supposed, mut in_opening) = (false, true);
    for piece in terms.chunk_by(|_, next| !opens_clause(next)) {
        let lead = piece.iter().take_while(|term| is_connective(term) || term.is_adverb()).count();
        let (opening, body) = piece.split_at(lead);
        let opens_with = |words: &Phrases| opening.iter().any(|term| words.contains(&term.lower));
        is_supposed |= opens_with(&SUPPOSING);
        let verb = verb_in(body);
        let (head, predicate) = body.split_at(verb.unwrap_or(body.len()));
        let is_relative =
            opens_with(&RELATIVES) || (head.is_empty() && opening.first().is_some_and(|term| term.lower == "that"));
        let own = (!head.is_empty()).then(|| subject_of(head, topic, members));

        if verb.is_none() {
            let is_bare = head.len() == 1 && matches!(own, Some(Subject::Characters(_)));
            let is_setting =
                head.first().is_none_or(|first| PREPOSITIONS.contains(&first.lower)) || opens_with(&SUBORDINATORS);
            match (waiting.take(), own) {
                (Some(Subject::Characters(earlier)), Some(Subject::Characters(seats))) if is_bare => {
                    waiting = Some(Subject::Characters([earlier, seats].concat()));
                }
                (None, own) if in_opening && !is_setting => waiting = own,
                (Some(Subject::Other), own) if is_bare => waiting = own,
                (earlier, _) => {
                    waiting = earlier;
                    // `saved Wren and Odo` goes on with its objects.
                    if let Some(last) = clauses.last_mut().filter(|_| is_bare && !in_opening) {
                        last.predicate = extended(terms, last.predicate, piece);
                    }
                    topic.see(piece);
                }
            }
            previous = piece;
            continue;
        }

        let is_aside = is_relative
            || (head.is_empty()
                && waiting.is_some()
                && predicate.first().is_some_and(|verb| verb.form == Some(Form::Ing)));
        let subject = match (own, waiting.clone()) {
            (None, _) if is_relative => {
                previous.last().and_then(Term::character).map_or(Subject::Other, |seat| Subject::Characters(vec![seat]))
            }
            (Some(Subject::Characters(seats)), Some(Subject::Characters(earlier))) if !is_relative => {
                Subject::Characters([earlier, seats].concat())
            }
            (Some(_), Some(earlier @ Subject::Characters(_))) if opens_with(&JOINERS) => earlier,
            (Some(own), _) => own,
            (None, waiting) => waiting.unwrap_or_else(|| topic.implied()),
        };
        if !is_aside {
            if opens_with(&SUBORDINATORS) && !clauses.is_empty() && subject != topic.subject {
                main.get_or_insert_with(|| topic.subject.clone());
            }
            topic.is_distant = false;
            if subject != topic.subject || matches!(subject, Subject::Other) {
                let own = if let Subject::Characters(seats) = &subject { seats.last().copied() } else { None };
                *topic = Topic { subject: subject.clone(), latest: own.or(topic.latest), ..Topic::default() };
            }
            waiting = None;
            in_opening = clauses.is_empty() && opens_with(&SUBORDINATORS);
        }
        topic.see(predicate);
        let is_unreal = is_supposed || opening.iter().any(|term| term.lower == "almost" || term.lower == "maybe");
        push(&mut clauses, subject, predicate, is_unreal);
        previous = piece;
    }
    if let Some(subject @ Subject::Characters(_)) = main {
        (topic.subject, topic.has_stranger) = (subject, true);
    }
    clauses
}

/// `part` of `terms`, up to the end of `last`.
fn extended<'t>(terms: &'t [Term], part: &'t [Term], last: &[Term]) -> &'t [Term] {
    let index = |term: Option<&Term>| terms.iter().position(|other| Some(other.start) == term.map(|term| term.start));
    index(part.first()).zip(index(last.last())).and_then(|(first, last)| terms.get(first..=last)).unwrap_or(part)
}

fn is_connective(term: &Term) -> bool {
    term.seat.is_none() && [&JOINERS, &SUBORDINATORS, &RELATIVES].iter().any(|words| words.contains(&term.lower))
}

fn opens_clause(term: &Term) -> bool {
    term.mark.is_some() || is_connective(term)
}

/// Where the predicate starts. After a name or a pronoun any verb will do; elsewhere it must look like one.
fn verb_in(body: &[Term]) -> Option<usize> {
    (0..body.len()).find(|&at| {
        let Some(term) = body.get(at) else { return false };
        let before = body.iter().take(at).rfind(|term| !term.is_adverb());
        match before {
            None => {
                term.is_finite()
                    || term.form == Some(Form::Ing)
                        && body.get(1).is_none_or(|next| next.character().is_some() || !next.is_finite())
            }
            Some(before) if before.character().is_some() || before.lower == "they" => {
                term.is_finite() || term.form == Some(Form::Base)
            }
            Some(before) => {
                let is_plural = term.form == Some(Form::Third) && body.get(at + 1).is_some_and(Term::is_finite);
                term.is_finite() && !is_plural && !PREPOSITIONS.contains(&before.lower)
            }
        }
    })
}

/// A name after a preposition, as in `the man behind Wren`, is not the subject.
fn subject_of(head: &[Term], topic: &Topic, members: &[Member]) -> Subject {
    let words: Vec<_> = head.iter().filter(|term| !term.is_adverb()).collect();
    let is_governed = words
        .iter()
        .rev()
        .nth(1)
        .is_some_and(|term| PREPOSITIONS.contains(&term.lower) || term.form == Some(Form::Ing));
    match words.last() {
        Some(last) if ["he", "she", "they"].contains(&last.lower.as_str()) => topic.resolve(&last.lower, members),
        Some(last) if !is_governed && last.character().is_some() => {
            Subject::Characters(last.seat.into_iter().collect())
        }
        _ => kin_of(head).map_or(Subject::Other, Subject::KinOf),
    }
}

/// Takes the auxiliaries off the predicate. `watched Wren die` makes a second clause.
fn push<'t>(clauses: &mut Vec<Clause<'t>>, subject: Subject, mut predicate: &'t [Term], mut is_unreal: bool) {
    let mut is_passive = false;
    while let Some((first, rest)) = predicate.split_first() {
        let next = rest.iter().find(|term| !term.is_adverb());
        let helps = next.is_some_and(|next| {
            next.is_auxiliary()
                || next.form == Some(Form::Past)
                || (next.form.is_some() && first.lemma == "do")
                || (next.form == Some(Form::Ing) && first.lemma == "be")
                || (next.form.is_some() && first.lower.ends_with("n't"))
        });
        let achieved = ACHIEVING
            .starts_among(predicate, |term| &term.lemma)
            .filter(|&length| predicate.get(length).is_some_and(|term| term.lower == "to"));
        if let Some(length) = achieved {
            predicate = predicate.get(length + 1..).unwrap_or_default();
        } else if first.is_adverb() || MODALS.contains(&first.lower) || (first.is_auxiliary() && helps) {
            is_unreal |= MODALS.contains(&first.lower);
            is_passive |=
                ["be", "get"].contains(&first.lemma.as_str()) && next.is_some_and(|next| next.form == Some(Form::Past));
            predicate = rest;
        } else {
            break;
        }
    }
    clauses.push(Clause { subject, predicate, is_passive, is_unreal });
    if let [verb, actor, deed, ..] = predicate
        && let Some(seat) = actor.character()
        && PERCEIVING.contains(&verb.lemma)
        && deed.form.is_some()
    {
        let predicate = predicate.get(2..).unwrap_or_default();
        clauses.push(Clause { subject: Subject::Characters(vec![seat]), predicate, is_passive: false, is_unreal });
    }
}
