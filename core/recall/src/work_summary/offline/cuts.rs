//! The part of a chat's sentence that stands under a label of the summary. Its words stay as they were written.

use debrief_text::artifacts::{self, Kind};
use debrief_transcript::chat::wording::{after, finished, following, gist, opened};

const TITLE_CHARS: usize = 70;

const CAUSE_FRAMES: &str = "the root cause,root cause,the real cause,the actual cause,the cause,cause,the real problem,\
    the problem,the real issue,the issue,the bug,the reason,the culprit";
const BECAUSE_FRAMES: &str = "this happens because,it happens because,this wasn't caught earlier because,\
    it wasn't caught earlier because,this wasn't caught because,it wasn't caught because";
const FIX_FRAMES: &str = "the fix,fix,the solution,solution";
const RISK_FRAMES: &str = "the regression risk,regression risk,the only risk,the main risk,the risk,one risk";
const CHOOSING: &str = "let's go with,lets go with,we'll go with,go with,we're going with,i'm going with,going with,\
    we went with,i went with,let's use,lets use,we'll use,we will use,we chose,i chose,we settled on,i settled on,\
    we opted for,i opted for,let's stick with";
const PLANNING: &str = "we decided to,i decided to,let's,lets,we'll,we will";
const REJECTING: &str =
    "i considered,we considered,i ruled out,we ruled out,i rejected,we rejected,i decided against,we decided against";

/// What follows `The cause is that` or `Cause:`.
fn unframed<'a>(text: &'a str, frames: &str) -> Option<&'a str> {
    let said = || after(after(text, frames)?, "is that,was that,is,was");
    following(text, frames, true).filter(|rest| !text.ends_with(&format!(", {rest}"))).or_else(said)
}

pub fn cause(text: &str) -> String {
    finished(unframed(text, CAUSE_FRAMES).or_else(|| after(text, BECAUSE_FRAMES)).unwrap_or(text))
}

pub fn risk(text: &str) -> String {
    finished(unframed(text, RISK_FRAMES).unwrap_or(text))
}

/// `The fix is to` stays, since without it advice would read as something that was done.
pub fn change(text: &str) -> String {
    finished(following(text, FIX_FRAMES, true).unwrap_or(text))
}

/// The second half of `src/a.rs: what changed`.
fn file_label(text: &str) -> Option<&str> {
    let path = artifacts::find(text).into_iter().next().filter(|it| it.kind == Kind::Path && it.range.start <= 1)?;
    let rest = text.get(path.range.end..)?.trim_start_matches('`');
    [": ", " — ", " – ", " - "].iter().find_map(|mark| rest.strip_prefix(mark))
}

/// For the line of a file, which has the file's name already.
pub fn change_to(text: &str) -> String {
    file_label(text).map_or_else(|| change(text), finished)
}

/// Without `in PATH`. A path or address that the sentence needs goes by its bare name.
fn without_paths(text: &str) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for found in artifacts::find(text).iter().filter(|it| matches!(it.kind, Kind::Path | Kind::Url)) {
        let before = text.get(from..found.range.start).unwrap_or_default().trim_end_matches('`');
        let file = found.text.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or(found.text);
        match [" in ", " at ", " inside "].iter().find_map(|word| before.strip_suffix(word)) {
            Some(before) => kept.push_str(before),
            None => kept.extend([before, file.split(['.', ':']).find(|part| !part.is_empty()).unwrap_or(file)]),
        }
        from = found.range.end;
    }
    (kept + text.get(from..).unwrap_or_default()).replace('`', "")
}

/// What was chosen or rejected, where the sentence starts by saying which.
pub fn option(text: &str) -> String {
    let named = [CHOOSING, REJECTING].iter().find_map(|frames| following(text, frames, false));
    opened(named.or_else(|| after(text, PLANNING)).unwrap_or(text))
}

/// A file goes by its bare name, and a long sentence ends with its first clause.
pub fn title(text: &str) -> String {
    let mut title = without_paths(gist(text));
    for link in [", ", "; ", " because ", " after ", " since ", " when ", " so ", " but ", " and ", " which "] {
        let cut = title.match_indices(link).map(|(at, _)| at).find(|at| *at > TITLE_CHARS / 3);
        title.truncate(cut.filter(|_| title.len() > TITLE_CHARS).unwrap_or(title.len()));
    }
    opened(&title)
}
