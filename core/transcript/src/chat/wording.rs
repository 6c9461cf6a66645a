//! A chat's sentence without the words that only lead into it.

use debrief_text::artifacts;
use debrief_text::ends_sentence;
use debrief_text::language::capitalised;

const LEAD_INS: &str = "hi,hey,ok,okay,so,and,but,also,then,please,separately,btw,by the way,anyway,meanwhile,\
    additionally,one more thing,on another note,on a different note";
/// Without a comma or a colon after them these are part of the sentence, as in `No test covers it`.
const EXCLAMATIONS: &str = "hello,morning,good morning,now,next,great,nice,perfect,cool,good,thanks,yes,yeah,no,right,\
    agreed,sure,done,actually,unrelated,finally,lastly,another thing,other thing,last thing,new topic,next topic,\
    different topic,separate issue,side note,quick question,moving on,switching gears,found it,scratch that";
const REQUESTS: &str = "can you,could you,would you,can we,i need you to,i want you to,i'd like you to,i want to,\
    i'd like to,i need to,we need to,help me,let's,lets,we'll,we decided to,i decided to,look at why,look into why,\
    find out why,figure out why,work out why,check why,see why,tell me why";
const DISCOVERIES: &str = "it turns out that,it turns out,turns out that,turns out,it turned out that,i found that,\
    we found that,note that,keep in mind that";
const LABELS: &str = "decision,todo,to do,note,follow-up,finding";

/// What follows the first of `openings`, a list with commas, that `text` starts with. It is two words at least.
pub fn after<'a>(text: &'a str, openings: &str) -> Option<&'a str> {
    following(text, openings, false).filter(|rest| rest.contains(' '))
}

/// The same where one word is enough, and the opening may have to be set off by punctuation.
pub fn following<'a>(text: &'a str, openings: &str, is_set_off: bool) -> Option<&'a str> {
    openings.split(',').find_map(|opening| {
        let mut letters = text.chars();
        let is_same = |own: char, wanted: char| own.to_ascii_lowercase() == wanted || (own, wanted) == ('’', '\'');
        opening.chars().all(|wanted| letters.next().is_some_and(|own| is_same(own, wanted))).then_some(())?;
        let (gap, rest) = letters.as_str().split_once(' ')?;
        let (is_marked, rest) = match rest.strip_prefix(['—', '–', '-']).and_then(|rest| rest.strip_prefix(' ')) {
            Some(rest) => (true, rest),
            None => (!gap.is_empty(), rest),
        };
        (gap.chars().all(|mark| ",:!.".contains(mark)) && (is_marked || !is_set_off)).then_some(rest)
    })
}

fn stripped<'a>(mut text: &'a str, plain: &[&str], set_off: &[&str]) -> &'a str {
    loop {
        let marked = set_off.iter().filter_map(|list| following(text, list, true));
        match plain.iter().filter_map(|list| after(text, list)).chain(marked).find(|rest| rest.contains(' ')) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// Without `Okay, so` or `New topic:`. It says the same.
pub fn without_lead_in(text: &str) -> &str {
    stripped(text.trim(), &[LEAD_INS], &[EXCLAMATIONS])
}

/// Without `Note that` or `TODO:` either.
pub fn substance(text: &str) -> &str {
    stripped(text.trim(), &[LEAD_INS, DISCOVERIES], &[EXCLAMATIONS, LABELS])
}

/// Without `Can you` either, or its last mark: what it is about, for a label or a title.
pub fn gist(text: &str) -> &str {
    let bare = stripped(text.trim(), &[LEAD_INS, DISCOVERIES, REQUESTS], &[EXCLAMATIONS, LABELS]);
    let was_request = bare.len() < substance(text).len();
    bare.trim_end_matches(|mark| ".:!".contains(mark) || (was_request && mark == '?'))
}

/// With a capital, unless it starts with a name from code.
pub fn opened(text: &str) -> String {
    let starts_with_name = artifacts::find(text).first().is_some_and(|first| first.range.start <= 1);
    if starts_with_name { text.to_owned() } else { capitalised(text) }
}

/// With a capital and a full stop.
pub fn finished(text: &str) -> String {
    let text = opened(text.trim_end_matches([':', ',', ' ']));
    if ends_sentence(&text) { text } else { text + "." }
}
