//! The English words by which a sentence of a chat says outright what it is.

use std::sync::LazyLock;

use debrief_text::phrase_set::PhraseSet;
use debrief_transcript::chat::{BlockKind, Role, Sentence};

use crate::units::unit::UnitType;

macro_rules! cues {
    ($($name:ident = $list:expr;)*) => {
        $(pub static $name: LazyLock<PhraseSet> = LazyLock::new(|| PhraseSet::new($list));)*
    };
}

cues! {
    DECIDED = "we decided,i decided,we've decided,i've decided,decided to,decision:,decided:,we agreed,agreed:,we chose,\
        i chose,went with,settled on,we're going with,we are going with,i'm going with";
    USER_DECIDES = "let's go with,lets go with,go with,going with,let's use,we'll use,we will use,let's keep,we'll keep,\
        let's stick,stick with,we'll stay,let's stay,let's drop,let's switch,we'll switch,switch to,let's do,we won't,\
        let's not,i'll take,we'll go,instead";
    REFUSED = "let's not,we won't,let's drop,decided against";
    FOUND = "root cause,turns out,turned out,the cause is,the cause was,the problem is,the problem was,the issue is,\
        the issue was,the bug is,the bug was,the reason is,the culprit,caused by,i found,we found,found that,found it,\
        finding:,cause:,this confirms,that confirms,confirmed that,happens because,fails because,failed because,note that";
    CORRECTED = "correction,i was wrong,my mistake,that's wrong,that is wrong,that was wrong,i misread,i misspoke,\
        scratch that,that's not right,to correct";
    HEDGED = "if,maybe,perhaps,might,could,would,whether,probably,unless,suggest,recommend,option,either,not sure,\
        i suspect,i think,likely,haven't,have not,not decided";
    REASON = "because,since,so that,the reason,otherwise,rather than,instead of,to avoid,rejected,ruled out,too slow";
    OUTCOME = "now,fixed,passes,pass,passing,done,works,added,updated,changed,removed,renamed,created,merged,deployed,\
        resolved,bumped,replaced,moved";
    NARRATION = "let me,i'll,i will,now i'll,now let me,next i'll,first i'll,i'm going to,looking at,checking,reading,\
        running,searching,one moment,let's see,let's look,let's check,here is,here's,happy to,glad,you're welcome";
    FILLER = "hi,hello,hey,good morning,good afternoon,morning,thanks,thank you,ok,okay,yes,yep,yeah,no,nope,sure,great,\
        good,nice,perfect,cool,got it,go ahead,go on,continue,please,sounds good,do it,understood,noted,agreed,right,bye";
    START_UP = "claude.md,agents.md,are you there,are you ready,get up to speed,load the context,load your context,\
        read your memory,pick up where,start the session,that's all";
    NEW_SUBJECT = "also,separately,unrelated,next,another,one more,different,new topic,second,by the way,btw,meanwhile,\
        other thing,last thing,finally,moving on,switching";
    LEANS_BACK = "it,it's,that,that's,this,they,those,still,same,but,and,so,then,why,no,yes,now it,what about,hmm";
}

/// Whether the sentence is a decision or a finding.
pub fn stated(sentence: &Sentence) -> Option<UnitType> {
    let text = sentence.plain();
    let is_prose = matches!(sentence.kind, BlockKind::Paragraph | BlockKind::Item);
    if !is_prose || sentence.role == Role::Reasoning || sentence.is_question() || NARRATION.starts(&text) {
        return None;
    }
    // What follows "because" may well say what would happen otherwise.
    let main_clause =
        [" because ", " since ", "; "].iter().fold(&*text, |text, at| text.split(at).next().unwrap_or(text));
    let is_firm = !HEDGED.is_in(main_clause);
    if is_firm && (DECIDED.is_in(main_clause) || (sentence.role == Role::User && USER_DECIDES.is_in(main_clause))) {
        Some(UnitType::Decision)
    } else {
        (CORRECTED.is_in(&text) || (is_firm && FOUND.is_in(&text))).then_some(UnitType::Finding)
    }
}

/// Greetings, assent, start-up mechanics and the narration of tool calls.
pub fn is_empty_talk(sentence: &Sentence) -> bool {
    let words = sentence.text.split(' ').count();
    let is_narration = sentence.role != Role::User && NARRATION.starts(sentence.text);
    let is_slash_command = words == 1 && sentence.text.starts_with('/');
    let is_filler = FILLER.starts(sentence.text) && words <= 2 + FILLER.count(sentence.text);
    is_narration || is_slash_command || is_filler || (words < 14 && START_UP.is_in(sentence.text))
}
