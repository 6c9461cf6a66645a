//! Finds what sounds like a name.

use std::ops::Range;

use debrief_campaign::names::{Match, Matcher, Parts, Who};
use debrief_text::language::fold;
use debrief_text::{TITLES, Word, is_ordinary, is_small, phrases};
use hashbrown::{HashMap, HashSet};

use super::identity;
use super::script::{Script, Sentence};

const LONGEST_NAME: usize = 5;

phrases! {
    JOINERS = "of, of the";
    /// They have capitals, and are no part of the name that follows them.
    DAYS_AND_TONGUES = "monday, tuesday, wednesday, thursday, friday, saturday, sunday, elvish, dwarvish, orcish, gnomish, \
        draconic, undercommon, druidic";
}

/// One spelling.
pub struct Name {
    pub heard: String,
    pub parts: Parts,
    pub found: Option<Match>,
    pub uses: usize,
    /// How many of the uses are in talk of real life.
    pub asides: usize,
    /// The GM gave it as somebody's name.
    pub is_introduced: bool,
    /// The spellings that a sentence sets beside it as somebody else's.
    pub beside: HashSet<usize>,
}

pub struct Mention {
    pub name: usize,
    pub words: Range<usize>,
    /// It has a capital that does not merely open the sentence.
    pub is_marked: bool,
}

impl Name {
    fn of(heard: &str) -> Self {
        let (heard, parts) = (heard.to_owned(), Parts::of(heard));
        Self { heard, parts, found: None, uses: 0, asides: 0, is_introduced: false, beside: HashSet::new() }
    }

    /// Who it is, if that is sure.
    pub fn who(&self) -> Option<&Who> {
        self.found.as_ref().filter(|found| found.is_sure).map(|found| &found.who)
    }
}

/// How the text uses a word.
struct Usage {
    folded: String,
    is_small: bool,
    is_ordinary: bool,
    small_letters: usize,
    inner_capitals: usize,
}

struct Spotter<'s> {
    matcher: &'s Matcher,
    /// By word of the sentence.
    usages: Vec<&'s Usage>,
    sentence: &'s Sentence<'s>,
    has_capitals: bool,
    is_english: bool,
}

pub fn mark(script: &mut Script) {
    let matcher = Matcher::new(script.table.campaign, script.table.cast, script.table.vault);
    let usages = usages(&script.sentences);
    let (mut names, mut indexes): (Vec<Name>, HashMap<String, usize>) = Default::default();
    for at in 0..script.sentences.len() {
        let (sentence, has_capitals, is_english) = (&script.sentences[at], script.has_capitals, script.is_english);
        let usages = sentence.words.iter().filter_map(|word| usages.get(word.bare())).collect();
        let spotter = Spotter { matcher: &matcher, usages, sentence, has_capitals, is_english };
        let mention = |words: Range<usize>| {
            let heard = heard(sentence, &words);
            let name = *indexes.entry_ref(heard).or_insert_with(|| {
                names.push(Name::of(heard));
                names.len() - 1
            });
            names[name].uses += 1;
            let is_marked = words.clone().any(|at| has_inner_capital(sentence, at));
            Mention { name, words, is_marked }
        };
        script.sentences[at].mentions = spotter.runs().into_iter().map(mention).collect();
    }

    identity::settle(&mut names, &script.sentences, matcher, script.is_written);
    // A word in small letters that the dictionary lacks is mostly slang or jargon.
    let is_name = |name: &Name| name.who().is_some() || !script.has_capitals || name.heard.contains(char::is_uppercase);
    script.sentences.iter_mut().for_each(|sentence| sentence.mentions.retain(|it| is_name(&names[it.name])));
    script.names = names;
}

fn usages(sentences: &[Sentence]) -> HashMap<String, Usage> {
    let mut usages: HashMap<String, Usage> = HashMap::new();
    for sentence in sentences {
        for (at, word) in sentence.words.iter().enumerate() {
            let bare = word.bare();
            let usage = usages.entry_ref(bare).or_insert_with(|| Usage {
                folded: fold(bare),
                is_small: is_small(bare) || bare.contains(|letter: char| letter.is_ascii_digit()),
                is_ordinary: is_ordinary(bare),
                small_letters: 0,
                inner_capitals: 0,
            });
            usage.small_letters += usize::from(!word.is_capitalised());
            usage.inner_capitals += usize::from(has_inner_capital(sentence, at));
        }
    }
    usages
}

fn has_inner_capital(sentence: &Sentence, at: usize) -> bool {
    sentence.words[at].is_capitalised() && at > 0 && !gap(sentence, at).contains(['.', '…', '?', '!', ':', '"', '“'])
}

/// What stands between this word and the one before.
pub fn gap<'a>(sentence: &Sentence<'a>, at: usize) -> &'a str {
    let start = at.checked_sub(1).and_then(|before| sentence.words.get(before)).map_or(0, Word::end);
    &sentence.text[start..sentence.words.get(at).map_or(sentence.text.len(), |word| word.start)]
}

/// Without a possessive at its end.
fn heard<'a>(sentence: &Sentence<'a>, words: &Range<usize>) -> &'a str {
    let text = &sentence.text[sentence.words[words.start].start..sentence.words[words.end - 1].end()];
    text.strip_suffix("'s").or_else(|| text.strip_suffix("’s")).unwrap_or(text)
}

impl Spotter<'_> {
    fn runs(&self) -> Vec<Range<usize>> {
        let (mut runs, mut at) = (Vec::new(), 0);
        while at < self.usages.len() {
            let end = self.known_end(at).max(self.capitals_end(at));
            let end = if end > at { self.split_end(at, end) } else { at };
            if end > at + usize::from(self.is_title(at)) {
                runs.push(at..end);
            }
            at = end.max(at + 1);
        }
        runs
    }

    fn is_title(&self, at: usize) -> bool {
        TITLES.contains(&self.usages[at].folded)
    }

    fn is_joined(&self, at: usize) -> bool {
        at < self.usages.len() && matches!(gap(self.sentence, at), " " | ". ")
    }

    fn folded(&self, words: Range<usize>) -> String {
        fold(heard(self.sentence, &words))
    }

    /// The end of a known name of several words, in any case.
    fn known_end(&self, at: usize) -> usize {
        let most = self.matcher.longest_from(&self.usages[at].folded);
        let last = (at + 1..at + most).take_while(|next| self.is_joined(*next)).last().unwrap_or(at);
        (at + 2..=last + 1).rfind(|&end| self.matcher.knows(&self.folded(at..end))).unwrap_or(at)
    }

    fn capitals_end(&self, at: usize) -> usize {
        let (words, usage) = (&self.sentence.words, self.usages[at]);
        let is_proper = |at: usize| {
            let usage = self.usages[at];
            !usage.is_small && usage.folded.len() > 1 && words[at].is_capitalised() && self.has_capitals
        };
        let is_invented = !usage.is_ordinary && self.is_english;
        if DAYS_AND_TONGUES.contains(&usage.folded) && !self.matcher.knows(&usage.folded) {
            return at;
        }
        if !is_proper(at) {
            let is_known = || !self.has_capitals && self.matcher.knows(&usage.folded) && !usage.is_ordinary;
            return at + usize::from(!usage.is_small && (is_invented || is_known()));
        }
        let mut end = at + 1;
        while end - at < LONGEST_NAME && self.is_joined(end) {
            let may_join = self.usages[end - 1].is_ordinary && self.is_english;
            let next = end + JOINERS.starts(&words[end..]).filter(|_| may_join).unwrap_or(0);
            if !self.is_joined(next) || !is_proper(next) {
                break;
            }
            end = next + 1;
        }
        // An ordinary word has a capital at the start of a sentence, and wherever speech-to-text began a caption.
        let is_mostly_proper = usage.inner_capitals > 0 && usage.inner_capitals * 2 >= usage.small_letters;
        let is_known = usage.small_letters == 0 && self.matcher.knows(&usage.folded);
        let opens_name = end > at + 1 && (has_inner_capital(self.sentence, at) || self.is_title(at));
        let leads_on = end > at + 1
            && usage.small_letters == 0
            && Parts::of(heard(self.sentence, &(at..end))).kind().is_some()
            && self.usages[at + 1].is_ordinary;
        if is_invented || is_mostly_proper || is_known || opens_name || leads_on || self.is_title(at) {
            end
        } else {
            at
        }
    }

    /// Takes in the small words into which speech-to-text cut a name: `Lady core win`, `Salt mere`.
    fn split_end(&self, at: usize, end: usize) -> usize {
        let start = at + usize::from(self.is_title(at));
        let is_piece = |next: &usize| self.is_joined(*next) && !self.usages[*next].is_small;
        if end - start > 1 || start < end && self.matcher.knows(&self.usages[start].folded) {
            return end;
        }
        let mut ends = (end..start + 2).take_while(is_piece).map(|last| last + 1);
        ends.find(|&end| self.matcher.is_split_name(&self.folded(start..end))).unwrap_or(end)
    }
}
