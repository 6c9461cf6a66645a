//! What a chat leaves to do, and which of it was done before the chat ended.

use std::sync::LazyLock;

use debrief_text::phrase_set::PhraseSet;
use debrief_text::terms::terms;
use debrief_text::verbs::{Form, verb};
use debrief_text::words;
use hashbrown::HashSet;

use super::wording::{gist, without_lead_in};
use super::{BlockKind, Role, Sentence};

/// How many later reports of finished work a task is compared with.
const LOOK_AHEAD: usize = 200;
/// The share of a task's words that such a report must repeat.
const SAME_TASK: f32 = 0.6;

static PENDING: LazyLock<PhraseSet> = LazyLock::new(|| {
    PhraseSet::new(
        "todo,to do:,open question,open questions,still open,still need,still needs,still have to,still unclear,\
        still unknown,unresolved,not yet,haven't yet,haven't tested,haven't checked,haven't decided,haven't verified,\
        have not yet,have not tested,have not checked,have not decided,follow-up,follow-ups,follow up,followup,\
        remains to,remains open,remaining work,next step,next steps,tomorrow,next week,revisit,undecided,tbd,\
        don't know yet,not sure yet,waiting on,leave that for,for later,left to do,separate ticket,separate pr,should also",
    )
});
static UNFINISHED: LazyLock<PhraseSet> = LazyLock::new(|| {
    PhraseSet::new(
        "not,never,haven't,hasn't,didn't,couldn't,can't,isn't,wasn't,tried,started,began,failed,fails,if,once,will,i'll,\
        we'll,would,should,could,might,maybe,need to,needs to,let me,going to",
    )
});
static FINISHED: LazyLock<PhraseSet> = LazyLock::new(|| PhraseSet::new("done,finished,completed,in place,taken care"));
/// They say that something is a task, and not which.
static TASK_WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    terms("todo still need yet havent hasnt ill well next step follow later tomorrow week left remain open").collect()
});

pub struct Task {
    /// The indexes of its sentence, and of the one that reports it done.
    pub at: usize,
    pub done_at: Option<usize>,
}

/// In order.
pub fn tasks(sentences: &[Sentence]) -> Vec<Task> {
    let (mut pending, mut reports, mut is_to_do_list) = (Vec::new(), Vec::new(), false);
    for (at, sentence) in sentences.iter().enumerate().filter(|(_, sentence)| sentence.role != Role::Reasoning) {
        let text = sentence.plain();
        let is_lead_in = sentence.kind == BlockKind::Heading || text.ends_with(':');
        let is_item = sentence.kind == BlockKind::Item;
        if !is_item {
            // The items under "Next steps:" do not say again that they are pending.
            is_to_do_list = is_lead_in && PENDING.is_in(&text);
        }
        if is_lead_in || !(is_item || sentence.kind == BlockKind::Paragraph) {
            continue;
        }
        let is_listed = is_item && sentence.opens_block && (is_to_do_list || text.starts_with("[ ]"));
        let is_put_off = PENDING.is_in(&text) || (text.contains("n't") && text.trim_end_matches('.').ends_with(" yet"));
        let is_named = PENDING.starts(without_lead_in(&text));
        if !text.starts_with("[x]") && (is_listed || (is_put_off && (is_named || !sentence.is_question()))) {
            pending.push((at, text));
        } else if !sentence.is_question() && is_report(&text) {
            reports.push((at, terms(&text).collect::<HashSet<_>>(), FINISHED.is_in(&text)));
        }
    }
    let task = |(at, text): (usize, String)| {
        let what = [" because ", " before ", " after ", " so "]
            .iter()
            .fold(gist(&text), |text, link| text.split_once(link).map_or(text, |(main, _)| main));
        let words: Vec<_> = terms(what).filter(|term| !TASK_WORDS.contains(term)).collect();
        let later = reports.iter().skip(reports.partition_point(|(place, ..)| *place < at)).take(LOOK_AHEAD);
        let mut done = later.filter(|(_, said, says_done)| is_same_work(&words, said, *says_done));
        Task { at, done_at: done.next().map(|(place, ..)| *place) }
    };
    pending.into_iter().map(task).collect()
}

fn is_report(text: &str) -> bool {
    let is_past = |word: &str| {
        matches!(word, "set" | "put" | "split" | "reset") || verb(word).is_some_and(|(_, form)| form == Form::Past)
    };
    !UNFINISHED.is_in(text)
        && (text.starts_with("[x]") || FINISHED.is_in(text) || words(text).iter().any(|word| is_past(&word.lower)))
}

/// A task's first word is mostly its verb, and to have added a flag is not to have removed it.
fn is_same_work(task: &[String], report: &HashSet<String>, says_done: bool) -> bool {
    let Some((first, rest)) = task.split_first().filter(|(_, rest)| !rest.is_empty()) else { return false };
    let shared = rest.iter().filter(|term| report.contains(*term)).count();
    if report.contains(first) {
        shared > 0 && (shared + 1) as f32 >= task.len() as f32 * SAME_TASK
    } else {
        says_done && shared == rest.len()
    }
}
