//! A written sentence as terms: a player character's name is one term, and every other word has its base form.

use debrief_text::language::fold;
use debrief_text::lexicon::{self, Class};
use debrief_text::verbs::{self, Form};
use debrief_text::{Order, Word, phrases};

use crate::progression::roster::Member;

phrases! {
    pub PREPOSITIONS = "of, to, with, for, from, at, in, on, by, near, behind, beside, about, against, toward, towards, \
        into, onto, over, under, past, around, between, without, like, through, upon, inside, outside, during, than";
    pub DETERMINERS = "the, a, an, his, her, their, its, my, our, this, these, those, some, every, each, another, no";
    pub AUXILIARIES = "be, have, do, get, didn't, doesn't, wasn't, isn't, hasn't, hadn't, couldn't, can't, cannot";
    pub MODALS = "will, would, might, may, could, should, can, must, shall, won't, wouldn't, maybe, perhaps";
    ADVERBS = "then, also, just, later, now, still, again, soon, once, already, never, not, almost, even, both, all, \
        only, first, too, himself, herself, themselves, afterwards, afterward, instead, meanwhile, so, yet, somehow";
    NOT_ADVERBS = "family, ally, rally, reply, fly, apply, rely, supply, bully, belly, holy, folly";
    /// Past forms that a table of verbs takes for something else.
    PAST = "died, lied, hit, cut, put, let, set, hurt, cast, shut, beat, quit";
    /// They look like verbs to a dictionary.
    NOT_VERBS = "still, even, back, down, up, out, off, near, last, next, well, while, round, evening, morning, people";
}

#[derive(Debug, Clone)]
pub struct Term {
    /// In lower case, and in its base form. Empty for a character's name.
    pub lemma: String,
    pub lower: String,
    /// The member that it names.
    pub seat: Option<usize>,
    pub is_possessive: bool,
    /// Somebody or something else's name.
    pub is_name: bool,
    /// None unless it can be a verb here.
    pub form: Option<Form>,
    /// The strongest mark between it and the term before.
    pub mark: Option<char>,
    /// In the sentence, in bytes.
    pub start: usize,
    pub end: usize,
}

impl Term {
    pub fn is_adverb(&self) -> bool {
        let has_ending = self.lower.ends_with("ly") && !NOT_ADVERBS.contains(&self.lower) && !self.is_name;
        self.seat.is_none() && (has_ending || ADVERBS.contains(&self.lower))
    }

    pub fn is_auxiliary(&self) -> bool {
        AUXILIARIES.contains(&self.lemma)
    }

    pub fn is_finite(&self) -> bool {
        matches!(self.form, Some(Form::Past | Form::Third)) || self.is_auxiliary() || MODALS.contains(&self.lower)
    }

    /// The member that it stands for, as against one who owns something.
    pub fn character(&self) -> Option<usize> {
        self.seat.filter(|_| !self.is_possessive)
    }

    pub fn is_person(&self) -> bool {
        self.form.is_none() && lexicon::lookup(&self.lower).is_some_and(|entry| entry.class == Class::Person)
    }
}

pub fn lemma(lower: &str) -> String {
    match lower {
        "is" | "was" | "are" | "were" | "been" | "being" | "am" => "be".to_owned(),
        "has" => "have".to_owned(),
        "died" | "dies" | "dying" => "die".to_owned(),
        "lied" => "lie".to_owned(),
        _ => verbs::verb(lower).map(|(base, _)| base).unwrap_or_else(|| {
            let singular =
                lower.strip_suffix('s').filter(|stem| !stem.ends_with('s') && lexicon::lookup(stem).is_some());
            singular.filter(|stem| stem.len() > 2).unwrap_or(lower).to_owned()
        }),
    }
}

/// The ways in which a log may name each member.
pub struct Names {
    /// Folded words with their seat, the longest name first.
    names: Vec<(Vec<String>, usize)>,
    /// The log writes names with a capital.
    has_capitals: bool,
}

impl Names {
    /// `others` are the campaign's own names, which a player's or a family's name must not be taken for.
    pub fn of<'a>(members: &[Member], others: impl Iterator<Item = &'a str>, has_capitals: bool) -> Self {
        let split = |name: &str| name.split_whitespace().map(fold).filter(|word| !word.is_empty()).collect::<Vec<_>>();
        let seats = || members.iter().enumerate();
        let mut names: Vec<_> =
            seats().flat_map(|(seat, member)| member.names().map(move |name| (split(name), seat))).collect();
        let taken: Vec<_> = others.flat_map(split).collect();
        let players = seats().map(|(seat, member)| (split(&member.player.name), seat));
        names.extend(players.filter(|(name, _)| !name.iter().any(|word| taken.contains(word))));
        let all = names.clone();
        // A name that two characters share names neither. A player's yields to a character's.
        let is_character =
            |name: &[String], seat: usize| members.get(seat).is_some_and(|member| member.is_called(&name.join(" ")));
        names.retain(|(name, seat)| {
            let mut rivals = all.iter().filter(|(other, at)| other == name && at != seat);
            !name.is_empty() && rivals.all(|(_, rival)| is_character(name, *seat) && !is_character(name, *rival))
        });
        names.order_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self { names, has_capitals }
    }

    /// The seat and the number of words of the name that `words` start with.
    fn at(&self, text: &str, words: &[Word]) -> Option<(usize, usize)> {
        let first = words.first()?;
        if self.has_capitals && !first.is_capitalised() && lexicon::lookup(first.bare()).is_some() {
            return None;
        }
        let opening = fold(first.bare());
        let fits = |name: &[String]| {
            name.first() == Some(&opening)
                && name.len() <= words.len()
                && name.iter().zip(words).skip(1).all(|(part, word)| *part == fold(word.bare()))
        };
        let (name, seat) = self.names.iter().find(|(name, _)| fits(name))?;
        // `Wren Ash` is not Wren Tallow, and `Wren Bridge` is nobody.
        let last = words.get(name.len() - 1)?;
        let goes_on = words.get(name.len()).is_some_and(|next| {
            let is_joined = text.get(last.end()..next.start) == Some(" ") && last.bare() == last.lower;
            is_joined && next.is_capitalised() && next.text.contains(char::is_lowercase)
        });
        let has_surname =
            self.names.iter().any(|(other, at)| at == seat && other.len() > 1 && other.first() == name.first());
        let is_thing = || words.get(name.len()).and_then(|next| lexicon::lookup(next.bare())).is_some();
        match goes_on {
            true if has_surname || is_thing() => None,
            _ => Some((*seat, name.len() + usize::from(goes_on))),
        }
    }

    pub fn terms(&self, text: &str, words: &[Word]) -> Vec<Term> {
        let mut terms: Vec<Term> = Vec::new();
        let mut rest = words;
        while let Some(word) = rest.first() {
            let previous = terms.last();
            let (seat, length) = self.at(text, rest).map_or((None, 1), |(seat, length)| (Some(seat), length));
            let last = rest.get(length - 1).unwrap_or(word);
            let between = text.get(previous.map_or(word.start, |term| term.end)..word.start).unwrap_or_default();
            let mark =
                [';', ':', '—', '–', '-', '(', ')', ',', '&', '+'].into_iter().find(|mark| between.contains(*mark));
            let is_known =
                || lexicon::lookup(word.bare()).is_some() || DETERMINERS.contains(&word.lower) || word.text.len() < 4;
            let is_name =
                seat.is_none() && word.is_capitalised() && word.text != "I" && (previous.is_some() || !is_known());
            let follows_determiner = mark.is_none()
                && previous.is_some_and(|term| {
                    term.is_possessive || (DETERMINERS.contains(&term.lower) && term.lower != "this")
                });
            let may_be_verb = seat.is_none() && !is_name && !follows_determiner && !NOT_VERBS.contains(&word.lower);
            let irregular = PAST.contains(&word.lower).then_some(Form::Past);
            terms.push(Term {
                lemma: if seat.is_some() { String::new() } else { lemma(word.bare()) },
                lower: word.lower.to_string(),
                seat,
                is_possessive: last.bare() != last.lower
                    || text.get(last.end()..).is_some_and(|after| {
                        last.lower.ends_with('s') && (after.starts_with("' ") || after.starts_with("’ "))
                    }),
                is_name,
                form: irregular.or_else(|| verbs::verb(&word.lower).map(|(_, form)| form)).filter(|_| may_be_verb),
                mark,
                start: word.start,
                end: last.end(),
            });
            rest = rest.get(length..).unwrap_or_default();
        }
        terms
    }
}
