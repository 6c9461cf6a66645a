//! Finds the verbs that carry tense, and the points at which the sentence could end. It reads from left to right and
//! stops at the first word that it is unsure of, so that what it returns can be rewritten safely.

use super::inflect::Form;
use super::tags::{Part, Tag};
use super::tokens::Token;
use crate::extract::offline::script::phrases;

phrases! {
    /// These take an object and a verb without tense: "hear the door open".
    TAKES_BARE_VERB = "see, hear, watch, feel, notice, sense, let, make, help, have";
    NEEDS_OBJECT = "see, hear, find, notice, get, take, make, give, put, feel, sense, begin, manage, seem, want, tell";
    /// A clause may follow these without "that".
    TAKES_CLAUSE = "think, know, realize, realise, say, believe, guess, assume, remember, recall, gather, suspect, hope";
}

#[derive(Debug, Clone, Default)]
pub struct Parse {
    /// The indexes of the verbs that carry tense.
    pub finite: Vec<usize>,
    /// The first verb of the main clause.
    pub main_verb: Option<usize>,
    /// Where the main clause's subject starts.
    pub subject: usize,
    /// The lengths, ascending, at which the sentence is whole.
    pub ends: Vec<usize>,
}

/// Whether the clause being read has a subject that still waits for its verb.
#[derive(Clone, Copy, PartialEq)]
enum Waiting {
    Yes,
    Perhaps,
    No,
}

enum Reading {
    Finite,
    /// A second verb of the same subject.
    Joined,
    Infinitive,
    Other,
    Unsure,
}

struct Reader<'a> {
    tokens: &'a [Token],
    tags: &'a [Tag],
    parse: Parse,
    waiting: Waiting,
    subordinate: bool,
    /// A clause such as "as you enter" has opened the sentence or followed "and", and the clause it leads to is to come.
    owes_clause: bool,
    /// The form of the last verb with tense, which a joined verb must share.
    tensed: Option<Form>,
    after_infinitive: bool,
    bare_verb_may_follow: bool,
    /// The index of the last word that was read as a verb.
    last_verb: Option<usize>,
}

pub fn parse(tokens: &[Token], tags: &[Tag]) -> Parse {
    let mut reader = Reader {
        tokens,
        tags,
        parse: Parse::default(),
        waiting: Waiting::Yes,
        subordinate: false,
        owes_clause: false,
        tensed: None,
        after_infinitive: false,
        bare_verb_may_follow: false,
        last_verb: None,
    };
    for (at, (token, tag)) in tokens.iter().zip(tags).enumerate() {
        if !reader.read(at, token, tag) {
            break;
        }
        if reader.may_end_after(at, token, tag) {
            reader.parse.ends.push(at + 1);
        }
        let hangs = token.before_pause()
            && matches!(tag.part, Part::Subordinator | Part::Relative | Part::Determiner)
            && !token.is(&["her", "that", "this"]);
        let hangs = hangs
            || token.before_pause() && token.is(&["that"]) && reader.part(at.saturating_sub(1)) == Some(Part::Noun);
        if hangs || token.before_dash() || token.gap.contains(['(', '"', '“']) {
            break;
        }
        if token.before_pause() && tag.part != Part::Adjective {
            reader.pause(at);
        }
    }
    reader.parse
}

impl Reader<'_> {
    fn part(&self, at: usize) -> Option<Part> {
        self.tags.get(at).map(|tag| tag.part)
    }

    fn is(&self, at: usize, options: &[&str]) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(options))
    }

    fn pauses_after(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(Token::before_pause)
    }

    /// The nearest word before `at` that is no adverb; none when a pause or the start comes first.
    fn before(&self, at: usize) -> Option<usize> {
        (0..at).rev().take_while(|before| !self.pauses_after(*before)).find(|before| {
            let floats = self.is(*before, &["each"]) && *before > 0 && self.is(before - 1, &["you", "they", "we"]);
            self.part(*before) != Some(Part::Adverb) && !floats
        })
    }

    fn after(&self, at: usize) -> Option<Part> {
        self.part(at + 1).filter(|_| !self.pauses_after(at))
    }

    /// Returns whether reading can go on.
    fn read(&mut self, at: usize, token: &Token, tag: &Tag) -> bool {
        let reading = match (tag.part, tag.form()) {
            (Part::Auxiliary | Part::Modal, _) => self.auxiliary(at, token),
            (_, Some(Form::Base | Form::Third)) => self.present(at, tag),
            (_, Some(Form::Past)) => self.past(at),
            (Part::Noun | Part::Adjective, None) if self.may_be_unknown_verb(at, tag) => Reading::Unsure,
            _ => {
                self.function_word(at, token, tag);
                Reading::Other
            }
        };
        match reading {
            Reading::Unsure => return false,
            Reading::Other if self.may_be_missed_verb(at, tag) => return false,
            Reading::Other if tag.form() == Some(Form::Ing) && TAKES_BARE_VERB.contains(tag.base()) => {
                self.bare_verb_may_follow = true;
            }
            Reading::Other => {}
            Reading::Infinitive => {
                (self.after_infinitive, self.last_verb) = (true, Some(at));
                self.bare_verb_may_follow |= TAKES_BARE_VERB.contains(tag.base());
            }
            Reading::Finite | Reading::Joined => self.found(at, token, tag, matches!(reading, Reading::Joined)),
        }
        true
    }

    /// A last check on a word that was taken for a noun: left in the present, a verb would garble the sentence.
    fn may_be_missed_verb(&self, at: usize, tag: &Tag) -> bool {
        use Part::{Adjective, Determiner, Number, Object, Preposition, Pronoun, Relative, To};
        let before = self.before(at).filter(|before| self.last_verb != Some(*before));
        let before = before.and_then(|before| self.part(before));
        if tag.form() != Some(Form::Third) || self.is_surely_noun(at) || self.last_verb == at.checked_sub(1) {
            return false;
        }
        let takes_object = matches!(self.after(at), Some(Determiner | Object | Pronoun));
        match before {
            Some(Determiner | Adjective | Number | Preposition | To) => false,
            Some(Relative) => true,
            _ => tag.part == Part::Verb || takes_object,
        }
    }

    /// A word that the dictionary does not know as a verb, where only a verb can stand.
    fn may_be_unknown_verb(&self, at: usize, tag: &Tag) -> bool {
        match self.before(at).and_then(|before| self.part(before)) {
            Some(Part::Subject) => true,
            Some(Part::Pronoun)
                if self.before(at).is_some_and(|pronoun| self.is_subject(pronoun)) && self.waiting != Waiting::No =>
            {
                true
            }
            Some(Part::Relative) if tag.plural => true,
            Some(Part::Relative | Part::Joiner | Part::Name | Part::Pronoun) => tag.plural && self.has_complement(at),
            _ => false,
        }
    }

    fn found(&mut self, at: usize, token: &Token, tag: &Tag, is_joined: bool) {
        self.parse.finite.push(at);
        // In "and the guard, who is asleep", the guard still has no verb of his own.
        let since = self.last_verb.unwrap_or(at);
        self.owes_clause |= self.subordinate
            && (since..at).any(|joiner| {
                self.pauses_after(joiner) && self.is(joiner + 1, &["and"]) && self.part(joiner + 2) == Some(Part::Name)
            });
        if !is_joined && !std::mem::take(&mut self.subordinate) {
            self.parse.main_verb.get_or_insert(at);
            self.owes_clause = false;
        }
        let is_third = token.is(&["is", "isn't", "has", "hasn't", "does", "doesn't"]);
        self.tensed = tag.form().or(Some(if is_third { Form::Third } else { Form::Base }));
        // "A man dressed in black walks in": what looks like a past tense may leave the subject waiting.
        let may_be_participle = tag.form() == Some(Form::Past) && self.after(at) == Some(Part::Preposition);
        let still_waits = self.parse.main_verb.is_none() || may_be_participle || TAKES_CLAUSE.contains(tag.base());
        self.waiting = if still_waits { Waiting::Perhaps } else { Waiting::No };
        self.bare_verb_may_follow = TAKES_BARE_VERB.contains(tag.base());
        (self.after_infinitive, self.last_verb) = (false, Some(at));
    }

    fn pause(&mut self, at: usize) {
        let opened_with_phrase =
            !matches!(self.part(0), Some(Part::Determiner | Part::Name | Part::Noun | Part::Number));
        if self.parse.main_verb.is_some() {
            self.waiting = Waiting::Perhaps;
        } else if opened_with_phrase {
            (self.waiting, self.parse.subject) = (Waiting::Yes, at + 1);
        }
        (self.subordinate, self.bare_verb_may_follow) = (false, false);
    }

    fn function_word(&mut self, at: usize, token: &Token, tag: &Tag) {
        let before = self.before(at).and_then(|before| self.part(before));
        match tag.part {
            Part::Subordinator => {
                let is_preposition = token.is(&["before", "after", "since", "until", "once"])
                    && !matches!(self.after(at), Some(Part::Subject | Part::Pronoun | Part::Name));
                self.subordinate |= !is_preposition;
                self.owes_clause |= !is_preposition
                    && (0..at)
                        .rev()
                        .find(|before| self.part(*before) != Some(Part::Adverb))
                        .is_none_or(|before| self.part(before) == Some(Part::Joiner));
                let is_certain = token.is(&["when", "because", "if", "where"]) || self.parse.main_verb.is_none();
                self.waiting = if is_certain { Waiting::Yes } else { Waiting::Perhaps };
                self.bare_verb_may_follow = false;
            }
            Part::Relative
                if at > 0 && before != Some(Part::Preposition)
                    || !token.is(&["that"]) && tag.part == Part::Relative =>
            {
                (self.subordinate, self.waiting, self.bare_verb_may_follow) = (true, Waiting::Perhaps, false);
            }
            Part::Joiner => {
                self.subordinate |= self.owes_clause && matches!(self.after(at), Some(Part::Subject | Part::Pronoun));
                if self.waiting == Waiting::No {
                    self.waiting = Waiting::Perhaps;
                }
            }
            Part::Subject | Part::Pronoun if self.is_subject(at) => {
                let opened_with_noun = matches!(self.part(self.parse.subject), Some(Part::Determiner | Part::Number));
                if self.parse.main_verb.is_none() && !self.subordinate {
                    match before {
                        Some(Part::Noun) if opened_with_noun => self.subordinate = true,
                        _ => self.parse.subject = at,
                    }
                }
            }
            _ => {}
        }
    }

    fn is_subject(&self, at: usize) -> bool {
        let Some(before) = self.before(at).filter(|_| self.part(at) != Some(Part::Subject)) else { return true };
        let tag = self.tags.get(before);
        if self.last_verb == Some(before) || tag.is_some_and(|tag| matches!(tag.form(), Some(Form::Ing | Form::Past))) {
            return tag.is_some_and(|tag| TAKES_CLAUSE.contains(tag.base()));
        }
        self.is(before, &["like"]) || !matches!(self.part(before), Some(Part::Preposition | Part::To | Part::Auxiliary))
    }

    fn auxiliary(&self, at: usize, token: &Token) -> Reading {
        let before = self.before(at);
        match before.and_then(|before| self.part(before)) {
            Some(Part::To | Part::Modal) => Reading::Infinitive,
            Some(Part::Auxiliary) if token.is(&["have", "do", "had"]) => Reading::Infinitive,
            Some(Part::Determiner | Part::Adjective | Part::Preposition) if token.is(&["will", "can", "might"]) => {
                Reading::Other
            }
            _ if at == 0 || token.is(&["must", "shall"]) => Reading::Unsure,
            Some(Part::Joiner) if self.after_infinitive && token.is(&["have", "do"]) => Reading::Infinitive,
            Some(Part::Joiner) => Reading::Joined,
            // "You see is a tower": the speaker changed course, and this verb has no subject.
            _ if self.parse.main_verb.is_some() && (before.is_none() || before == self.last_verb) => Reading::Unsure,
            None if self.parse.subject == at => Reading::Unsure,
            _ => Reading::Finite,
        }
    }

    fn past(&self, at: usize) -> Reading {
        match self.before(at).map(|before| (before, self.part(before))) {
            Some((before, Some(Part::Subject | Part::Pronoun))) if self.is_subject(before) => Reading::Finite,
            Some((_, Some(Part::Relative))) => Reading::Finite,
            Some((_, Some(Part::Noun | Part::Name))) if self.waiting == Waiting::Yes => {
                // "His eyes closed, he waits" has no main verb before its comma, and a participle has no object.
                let has_object = matches!(
                    self.after(at),
                    Some(Part::Determiner | Part::Object | Part::Pronoun | Part::Name | Part::Number | Part::To)
                );
                let is_named = self.part(at - 1) == Some(Part::Name);
                if has_object || is_named { Reading::Finite } else { Reading::Other }
            }
            _ => Reading::Other,
        }
    }

    /// What follows is what follows a verb: an object, a direction or a manner.
    fn has_complement(&self, at: usize) -> bool {
        use Part::{Adverb, Determiner, Name, Object, Particle, Pronoun};
        matches!(self.after(at), Some(Determiner | Object | Pronoun | Particle | Name))
            || self.after(at) == Some(Adverb) && self.tokens.get(at + 1).is_some_and(|next| next.lower.ends_with("ly"))
    }

    /// What follows is what follows a noun.
    fn is_surely_noun(&self, at: usize) -> bool {
        !self.pauses_after(at)
            && (self.is(at + 1, &["of"]) || matches!(self.after(at), Some(Part::Auxiliary | Part::Modal)))
    }

    fn present(&self, at: usize, tag: &Tag) -> Reading {
        let is_third = tag.form() == Some(Form::Third);
        let Some((before, previous)) = self.before(at).and_then(|before| Some((before, self.tags.get(before)?))) else {
            return self.after_joiner(at, tag, true);
        };
        let is_likely = tag.part == Part::Verb;
        match previous.part {
            Part::To | Part::Modal
                if !is_third && (is_likely || self.has_complement(at) || previous.part == Part::Modal) =>
            {
                Reading::Infinitive
            }
            Part::Auxiliary if self.is(before, &["do", "does", "did", "don't", "doesn't", "didn't"]) => {
                Reading::Infinitive
            }
            Part::Subject if is_third == self.is(before, &["he", "she"]) => Reading::Finite,
            Part::Subject if inflected_as_past(tag) => Reading::Finite,
            Part::Subject => Reading::Unsure,
            Part::Pronoun if self.is_subject(before) && is_third == self.is(before, &["it"]) => Reading::Finite,
            Part::Pronoun | Part::Object if self.bare_verb_may_follow && !is_third => Reading::Infinitive,
            Part::Pronoun | Part::Object if self.waiting != Waiting::No && (is_likely || self.has_complement(at)) => {
                Reading::Finite
            }
            Part::Pronoun | Part::Object if is_likely && !self.is(at, &["open", "close"]) => Reading::Unsure,
            Part::Joiner => self.after_joiner(at, tag, before > 0 && self.pauses_after(before - 1)),
            Part::Relative if self.is_surely_noun(at) && !is_likely => Reading::Other,
            Part::Relative if is_third || !self.is(before, &["that", "what", "whose"]) => Reading::Finite,
            Part::Relative if before > 0 && self.tags.get(before - 1).is_some_and(|noun| noun.plural) => {
                Reading::Finite
            }
            Part::Relative if is_likely && self.has_complement(at) => Reading::Unsure,
            Part::Determiner
                if is_third
                    && self.is(before, &["this", "another", "each"])
                    && (is_likely || self.has_complement(at)) =>
            {
                Reading::Finite
            }
            Part::Number if is_third && self.is(before, &["one"]) => Reading::Finite,
            Part::Number | Part::Adjective | Part::Particle
                if self.waiting != Waiting::No && is_likely && self.has_complement(at) =>
            {
                Reading::Unsure
            }
            Part::Noun | Part::Name | Part::Verb if self.last_verb != Some(before) => {
                self.after_noun(at, tag, previous)
            }
            _ => Reading::Other,
        }
    }

    fn after_noun(&self, at: usize, tag: &Tag, noun: &Tag) -> Reading {
        let is_third = tag.form() == Some(Form::Third);
        let (is_likely, has_complement) = (tag.part == Part::Verb, self.has_complement(at));
        if self.is_surely_noun(at)
            || noun.part == Part::Verb && matches!(noun.form(), Some(Form::Ing | Form::Past)) && !has_complement
        {
            return Reading::Other;
        }
        if !is_third && self.bare_verb_may_follow {
            return if is_likely || has_complement { Reading::Infinitive } else { Reading::Other };
        }
        let agrees = is_third != noun.plural
            || noun.part == Part::Name
                && self.tokens.get(at - 1).is_some_and(|name| name.lower.ends_with('s'))
                && is_likely;
        let next_is_verb = !self.pauses_after(at)
            && self.tags.get(at + 1).is_some_and(|next| {
                next.part == Part::Verb && next.form() == Some(Form::Base) && !self.is(at + 1, &["open", "close"])
            });
        match self.waiting {
            _ if is_third && next_is_verb => Reading::Other,
            Waiting::Yes if agrees && (is_likely || has_complement || noun.animate || noun.plural) => Reading::Finite,
            Waiting::Yes if is_third && is_likely => Reading::Finite,
            Waiting::Perhaps
                if agrees
                    && is_likely
                    && self.after(at).is_some_and(|next| next != Part::Joiner)
                    && self.opens_with_article(at) =>
            {
                Reading::Finite
            }
            Waiting::Perhaps
                if agrees
                    && (is_likely && (has_complement || noun.animate || self.subordinate)
                        || has_complement && noun.animate) =>
            {
                Reading::Finite
            }
            Waiting::Yes | Waiting::Perhaps
                if is_likely
                    && (agrees || has_complement || noun.part == Part::Name && self.waiting == Waiting::Yes) =>
            {
                Reading::Unsure
            }
            Waiting::Yes | Waiting::Perhaps if agrees && (has_complement || self.subordinate || noun.animate) => {
                Reading::Unsure
            }
            Waiting::No if agrees && (is_likely && self.after(at).is_some() || noun.animate && has_complement) => {
                Reading::Unsure
            }
            _ => Reading::Other,
        }
    }

    /// After "and" or a comma, a word is a further verb if it has the form of the last one and acts like a verb.
    fn after_joiner(&self, at: usize, tag: &Tag, after_pause: bool) -> Reading {
        let (is_likely, has_complement) = (tag.part == Part::Verb, self.has_complement(at));
        // "Sword out" and "eyes down" describe; only an object makes a verb of what is mostly a noun.
        let follows_noun = at >= 2 && self.part(at - 2) == Some(Part::Noun);
        let may_be_listed = follows_noun && matches!(self.after(at), Some(Part::Joiner | Part::Noun)) && is_likely;
        if (may_be_listed || !is_likely && self.after(at) == Some(Part::Particle)) && self.tensed.is_some() {
            return Reading::Unsure;
        }
        let is_verb =
            !self.is_surely_noun(at) && (has_complement || is_likely && !(tag.plural && self.follows_plural(at)));
        let leads_on = matches!(self.after(at), Some(Part::Preposition | Part::To)) && !self.is_surely_noun(at);
        let is_third = tag.form() == Some(Form::Third);
        match self.tensed {
            // A subject and its verb around an aside: "Mira, the smith, nods".
            None if is_verb && is_third && after_pause && at > self.parse.subject => Reading::Finite,
            None if is_verb && !self.after_infinitive => Reading::Unsure,
            None => Reading::Other,
            Some(_) if is_verb && !is_third && self.after_infinitive && !after_pause => Reading::Infinitive,
            Some(_) if is_verb && !is_third && self.after_infinitive => Reading::Unsure,
            Some(form) if is_verb && Some(form) == tag.form() => Reading::Joined,
            Some(_) if is_verb => Reading::Unsure,
            Some(form) if leads_on && Some(form) == tag.form() => Reading::Unsure,
            Some(_) => Reading::Other,
        }
    }

    /// The noun before `at` is in a phrase such as "and the water", which can be a subject.
    fn opens_with_article(&self, at: usize) -> bool {
        let start = (0..at)
            .rev()
            .find(|before| !matches!(self.part(*before), Some(Part::Noun | Part::Adjective | Part::Adverb)));
        start.is_some_and(|start| {
            let follows = self.before(start).and_then(|before| self.part(before));
            self.part(start) == Some(Part::Determiner)
                && matches!(follows, None | Some(Part::Joiner | Part::Subordinator))
        })
    }

    /// "hands" in "arms and hands".
    fn follows_plural(&self, at: usize) -> bool {
        let is_plural_noun =
            |other: usize| self.last_verb != Some(other) && self.tags.get(other).is_some_and(|tag| tag.plural);
        at >= 2
            && is_plural_noun(at - 2)
            && self.tokens.get(at).is_some_and(|token| !token.is(&["says", "goes", "asks"]))
    }

    fn may_end_after(&self, at: usize, token: &Token, tag: &Tag) -> bool {
        use Part::{Adjective, Auxiliary, Determiner, Joiner, Modal, Preposition, Relative, Subject, Subordinator, To};
        let is_last = at + 1 == self.tokens.len();
        let dangles = matches!(tag.part, Joiner | Subordinator | Subject | To | Modal | Auxiliary)
            || tag.part == Determiner && !token.is(&["her"])
            || tag.part == Preposition
                && !token.is(&["in", "on", "through", "by", "past", "behind", "below", "above", "under", "across"])
            || tag.part == Relative
            || self
                .last_verb
                .filter(|verb| (verb + 1..=at).all(|after| self.part(after) == Some(Part::Adverb)))
                .and_then(|verb| self.tags.get(verb))
                .is_some_and(|verb| NEEDS_OBJECT.contains(verb.base()))
            || at > 0
                && self.pauses_after(at - 1)
                && !is_last
                && matches!(self.part(at - 1), Some(Adjective | Part::Verb))
            || tag.part == Part::Pronoun && self.is_subject(at);
        let follows_opener = tag.part == Part::Adverb
            && at > 0
            && matches!(self.part(at - 1), Some(Joiner | Subordinator | Subject | Relative | Auxiliary));
        if self.parse.main_verb.is_none()
            || self.waiting == Waiting::Yes
            || self.owes_clause
            || dangles
            || follows_opener
        {
            return false;
        }
        if is_last {
            return !token.before_dash();
        }
        let next = self.tags.get(at + 1);
        let next_part = next.map(|next| next.part);
        let starts_clause = matches!(self.part(at + 2), Some(Subject)) || self.is(at + 2, &["you", "there", "then"]);
        if !token.before_pause() {
            return !self.subordinate
                && (next_part == Some(Joiner) && starts_clause
                    || self.is(at + 1, &["but", "because", "while"])
                    || self.is(at + 1, &["as"]) && starts_clause && !self.is(at.saturating_sub(1), &["as"]));
        }
        let opens_more = matches!(
            next_part,
            Some(Joiner | Subordinator | Subject | Relative | Preposition | Determiner | Part::Pronoun)
        ) || next.is_some_and(|next| next.form() == Some(Form::Ing)) && tag.part != Adjective;
        // After "and", a phrase with no verb yet may be the subject of a clause: "and the guard, who".
        let is_open = self.subordinate
            || self.last_verb.is_some_and(|verb| {
                (verb..at).any(|between| self.pauses_after(between) && self.part(between + 1) == Some(Joiner))
            });
        let is_in_list = next_part == Some(Joiner)
            && !starts_clause
            && self.last_verb.is_some_and(|verb| (verb..at).any(|between| self.pauses_after(between)));
        opens_more && !is_in_list && !is_open && !token.before_dash()
    }
}

/// "She put it down": the base that is also the past.
fn inflected_as_past(tag: &Tag) -> bool {
    super::inflect::past(tag.base()) == tag.base()
}
