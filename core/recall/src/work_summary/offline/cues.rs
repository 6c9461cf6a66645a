//! The English words by which a sentence says what kind of statement it is. Each list is in folded form.

pub const SYMPTOMS: &str = "error, errors, fail, fails, failed, failing, crash, crashes, crashed, crashing, broken, breaks, broke, \
    bug, exception, hangs, hanging, timeout, times out, timing out, throws, throwing, wrong, missing, not working, doesnt, \
    does not, wont, cant, cannot, stopped, flaky, slow, twice, duplicate, duplicated, panics, leak, leaks, is red, refused, bad gateway, \
    returns 500, returns a 500";
pub const REPRODUCTION: &str = "to reproduce, repro, reproduces, reproduce it, when i, whenever, happens when, happens if, \
    if i run, if you run, every time, only happens";
pub const CAUSES: &str = "root cause, the cause, caused by, the problem is, the problem was, the issue is, the issue was, \
    the bug is, the bug was, the culprit, the reason is, the reason was, happens because, fails because, failed because, \
    which is why, thats why";
pub const DENIALS: &str = "dont think, do not think, doubt, cause is not, cause isnt, not the cause, not the root cause, \
    isnt the cause, isnt the root cause, not the culprit, isnt the culprit, not caused by, isnt caused by";
pub const FIXES: &str = "fixed, i reverted, the fix, resolved, solved, the solution, i changed, i replaced, i added, i updated, i switched, \
    i removed, i moved, i set, i implemented, ive changed, ive replaced, ive added, ive updated, ive switched, ive removed, \
    ive implemented, now uses, i also added, i also updated, i also changed, i also removed, ive also, i wrote, \
    i created, ive created";
pub const FAILURES: &str = "not fixed, isnt fixed, not resolved, didnt fix, did not fix, didnt help, did not help, didnt work, \
    did not work, still fails, still failing, still broken, still happens, still happening, same error";
pub const DEEDS: &str = "i ran, i reverted, i checked, i read, i changed, i replaced, i added, i updated, i switched, i removed, i moved, i set, \
    i tried, i found, i edited, i created, i wrote, i tested, i restarted, i upgraded, ive changed, ive added, ive updated, \
    ive replaced, ive created, ive removed, we changed, we added, we ran, we tried, we updated, \
    i also added, i also updated, i also changed, i also removed, ive also, ive written";
pub const EDITS: &str =
    "changed, reverted, replaced, added, updated, removed, edited, created, wrote, written, moved, switched";
pub const CHANGE_LISTS: &str = "changes, changed, fixes, fixed, modified, what i did";
pub const TESTS: &str = "tests pass, tests passed, test passes, test passed, tests now pass, i tested, i verified, verified with, \
    ran the tests, ran the suite";
pub const FAILED_TESTS: &str = "tests failed, test failed, tests fail, test fails, tests still fail";
pub const NOT_CAUGHT: &str = "wasnt caught, was not caught, never caught, didnt catch, did not catch, no test covered, no test covers, \
    never tested, went unnoticed, slipped through";
pub const RISKS: &str = "regression risk, the risk, one risk, could break, might break, may break, side effect";
pub const LESSONS: &str = "turns out, turned out, note that, by default, defaults to, the default is, silently, only works, \
    only applies, does not support, doesnt support, is deprecated, gotcha, keep in mind, worth knowing, i learned, ignores";
pub const CHOICES: &str = "lets go with, lets use, lets keep, lets stick with, go with, going with, went with, we decided, i decided, \
    we chose, i chose, well use, we will use, settled on, opted for, opted to";
pub const PROPOSALS: &str = "could, might, maybe, if, either, suggest, would, id, should, dont, not go";
pub const REJECTIONS: &str =
    "rejected, ruled out, decided against, i considered, we considered, lets not, dont want to, rather not";
pub const GUESSES: &str = "maybe, might, perhaps, probably, possibly, likely, i think, i suspect, i guess, not sure";
pub const PLANS: &str = "may, could, would, should, if, let me, ill, i will, going to, proposed, suggested, planned";

/// `words` is folded, with a space at each end.
pub fn has(words: &str, cues: &str) -> bool {
    cues.split(", ").any(|cue| {
        words.match_indices(cue).any(|(at, _)| words[..at].ends_with(' ') && words[at + cue.len()..].starts_with(' '))
    })
}

pub fn shows_error(output: &str) -> bool {
    const MARKS: [&str; 10] =
        ["Error:", "error:", "error[", "ERROR", "Exception:", "Traceback", "panicked", "FAIL", "fatal:", "ERR!"];
    MARKS.iter().any(|mark| output.contains(mark)) || output.contains("() failed")
}

/// An error pasted without a fence: its first words name it.
pub fn is_error_line(text: &str) -> bool {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    shows_error(first) || (first.ends_with("()") && rest.starts_with("failed ("))
}
