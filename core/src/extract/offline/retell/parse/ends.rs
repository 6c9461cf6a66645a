//! Where a sentence can be cut and still be whole.

use super::{Reader, Waiting};
use crate::extract::offline::retell::inflect::Form;
use crate::extract::offline::retell::tags::{Part, Tag};
use crate::extract::offline::retell::tokens::Token;
use crate::extract::offline::script::phrases;

phrases! {
    NEEDS_OBJECT = "see, hear, find, notice, get, take, make, give, put, feel, sense, begin, manage, seem, want, tell";
}

impl Reader<'_> {
    pub(super) fn may_end_after(&self, at: usize, token: &Token, tag: &Tag) -> bool {
        use Part::{Adjective, Auxiliary, Determiner, Joiner, Modal, Preposition, Relative, Subject, Subordinator, To};
        let is_last = at + 1 == self.tokens.len();
        let dangles = matches!(tag.part, Joiner | Subordinator | Subject | To | Modal | Auxiliary)
            || tag.part == Determiner && !token.is(&["her"])
            || tag.part == Preposition
                && !token.is(&["in", "on", "through", "by", "past", "behind", "below", "above", "under", "across"])
            || tag.part == Relative
            || self
                .last_verb
                .filter(|verb| {
                    (verb + 1..=at).all(|after| self.part(after) == Some(Part::Adverb))
                        || self.pauses_after(*verb) && !(verb + 1..at).any(|after| self.pauses_after(after))
                })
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
