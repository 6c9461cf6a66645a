//! The forms of English verbs.

use std::sync::LazyLock;

use hashbrown::{HashMap, HashSet};

use super::lexicon::{self, Ending};
use super::phrases;

/// Base, past, and the participle where it differs from the past.
/// A few regular verbs are here because the dictionary takes them for forms of other words.
const IRREGULAR: &str = "arise arose arisen, awake awoke awoken, bear bore borne, beat beat beaten, \
    become became become, befall befell befallen, begin began begun, behold beheld, bend bent, bet bet, bid bid bade, \
    bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken, breed bred, bring brought, \
    build built, burst burst, buy bought, cast cast, catch caught, choose chose chosen, cling clung, come came come, \
    cost cost, creep crept, cut cut, deal dealt, dig dug, do did done, draw drew drawn, drink drank drunk, \
    drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, fit fit, \
    flee fled, fling flung, fly flew flown, forbid forbade forbidden, foresee foresaw foreseen, foretell foretold, \
    forget forgot forgotten, forgive forgave forgiven, forsake forsook forsaken, freeze froze frozen, get got gotten, \
    give gave given, go went gone, grind ground, grow grew grown, hang hung, have had, hear heard, hide hid hidden, \
    hit hit, hold held, hurt hurt, keep kept, kneel knelt, know knew known, lay laid, lead led, leap leapt, leave left, \
    lend lent, let let, lie lay lain, light lit, lose lost, make made, mean meant, meet met, mislead misled, \
    mistake mistook mistaken, offset offset, outrun outran outrun, overcome overcame overcome, overhear overheard, \
    overrun overran overrun, overtake overtook overtaken, overthrow overthrew overthrown, partake partook partaken, \
    pass passed, pay paid, put put, quit quit, read read, rebuild rebuilt, recast recast, rend rent, repay repaid, reset reset, \
    retake retook retaken, retell retold, rewrite rewrote rewritten, rid rid, ride rode ridden, ring rang rung, \
    rise rose risen, run ran run, say said, see saw seen, seek sought, sell sold, send sent, set set, \
    shake shook shaken, shed shed, shine shone, shoot shot, show showed shown, shrink shrank shrunk, shut shut, \
    sing sang sung, sink sank sunk, sit sat, slay slew slain, sleep slept, slide slid, sling slung, slink slunk, \
    slit slit, smite smote smitten, speak spoke spoken, speed sped, spend spent, spin spun, spit spat, split split, \
    spread spread, spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung, stink stank stunk, \
    stride strode, strike struck, string strung, strive strove striven, swear swore sworn, sweep swept, \
    swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told, think thought, \
    throw threw thrown, thrust thrust, tread trod trodden, unbind unbound, undergo underwent undergone, \
    understand understood, undertake undertook undertaken, undo undid undone, unwind unwound, uphold upheld, \
    upset upset, wake woke woken, wear wore worn, weave wove woven, weep wept, win won, wind wound, \
    withdraw withdrew withdrawn, withhold withheld, withstand withstood, wring wrung, write wrote written, \
    burn burned burnt, dream dreamed dreamt, learn learned learnt, spill spilled spilt, dive dove, prove proved proven, \
    strew strewed strewn, outdo outdid outdone, outgrow outgrew outgrown, overlay overlaid, overpay overpaid, \
    override overrode overridden, oversee oversaw overseen, oversleep overslept, redo redid redone, remake remade, \
    rewind rewound, waylay waylaid, forswear forswore forsworn, forgo forwent forgone, overhang overhung";

phrases! {
    /// Of more than one syllable, with the stress on the last.
    DOUBLES = "abet, acquit, admit, allot, commit, compel, concur, confer, control, defer, deter, dispel, embed, emit, entrap, \
        equip, excel, expel, impel, incur, infer, kidnap, occur, omit, outwit, patrol, permit, prefer, propel, rebel, \
        recap, recur, refer, regret, repel, sidestep, submit, transfer, transmit, unpin, unplug, unstrap, unwrap, unzip";
    /// The dictionary knows these only as other things.
    UNLISTED = "lower, mutter, skitter, clamber, beeline, flicker, hover, wander, cower, scamper, \
        reconnect, reattach, reignite, reseal, unsheathe";
}

struct Irregular {
    bases: HashSet<&'static str>,
    base_by_past: HashMap<&'static str, &'static str>,
}

static FORMS: LazyLock<Irregular> = LazyLock::new(|| {
    let mut forms = Irregular { bases: HashSet::new(), base_by_past: HashMap::new() };
    for verb in IRREGULAR.split(',') {
        let mut parts = verb.split_whitespace();
        let Some(base) = parts.next() else { continue };
        forms.bases.insert(base);
        forms.base_by_past.extend(parts.map(|form| (form, base)));
    }
    forms
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Base,
    /// `opens`
    Third,
    /// `opened`, `taken`
    Past,
    Ing,
}

/// The base and the form of a word in lower case, if it can be a verb.
pub fn verb(word: &str) -> Option<(String, Form)> {
    if FORMS.bases.contains(word) {
        return Some((word.to_owned(), Form::Base));
    }
    if let Some(base) = FORMS.base_by_past.get(word) {
        return Some(((*base).to_owned(), Form::Past));
    }
    let inflected =
        [("ed", Form::Past), ("ing", Form::Ing), ("s", Form::Third)].into_iter().find_map(|(ending, form)| {
            let stem = word.strip_suffix(ending).filter(|stem| stem.len() > 1 && !word.ends_with("eed"))?;
            Some((bases(stem, form).into_iter().find(|base| is_base(base))?, form))
        });
    let agreed = || word.strip_suffix('d').filter(|base| base.ends_with("ee") && !is_base(word) && is_base(base));
    inflected
        .or_else(|| agreed().map(|base| (base.to_owned(), Form::Past)))
        .or_else(|| is_base(word).then(|| (word.to_owned(), Form::Base)))
}

/// The base of a past form that follows no rule.
pub fn irregular_base(word: &str) -> Option<&'static str> {
    FORMS.base_by_past.get(word).copied()
}

fn is_base(word: &str) -> bool {
    FORMS.bases.contains(word)
        || UNLISTED.contains(word)
        || lexicon::lookup(word).is_some_and(|entry| entry.verb && entry.ending == Ending::None)
}

/// What the base may be, the likeliest first, once the ending is off.
fn bases(stem: &str, form: Form) -> Vec<String> {
    let with_y = |ending| stem.strip_suffix(ending).filter(|rest| rest.len() > 1).map(|rest| format!("{rest}y"));
    if form == Form::Third {
        let whole = (!stem.ends_with('s')).then(|| stem.to_owned());
        let hissed = stem.strip_suffix('e').filter(|rest| rest.ends_with(['s', 'x', 'z', 'h', 'o']));
        return [whole, with_y("ie"), hissed.map(str::to_owned)].into_iter().flatten().collect();
    }
    let undoubled =
        stem.char_indices().last().and_then(|(at, last)| stem.get(..at).filter(|rest| rest.ends_with(last)));
    let plain = (!doubles_last_letter(stem)).then(|| stem.to_owned());
    let with_ie = stem.strip_suffix('y').map(|rest| format!("{rest}ie"));
    [with_y("i"), plain, Some(format!("{stem}e")), undoubled.map(str::to_owned), with_ie]
        .into_iter()
        .flatten()
        .collect()
}

fn is_vowel(letter: u8) -> bool {
    b"aeiou".contains(&letter)
}

fn doubles_last_letter(base: &str) -> bool {
    let spelled = base.replace("qu", "q");
    let is_short = spelled.bytes().filter(|letter| is_vowel(*letter)).count() == 1;
    let ends_closed =
        matches!(spelled.as_bytes(), [.., vowel, last] if is_vowel(*vowel) && !b"aeiouwxy".contains(last));
    is_short && ends_closed && !base.get(1..).is_some_and(|rest| rest.contains('y')) || DOUBLES.contains(base)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_leads_to_its_base() {
        let pairs = "opens open, grabs grab, carries carry, dies die, pushes push, goes go, staring stare, hopping hop, \
            hoping hope, singing sing, taken take, agreed agree, admitted admit, proceed proceed, passes pass, tying tie";
        for (word, expected) in pairs.split(", ").filter_map(|pair| pair.split_once(' ')) {
            assert_eq!(verb(word).map(|(base, _)| base).as_deref(), Some(expected), "{word}");
        }
    }
}
