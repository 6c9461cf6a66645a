//! What the recap should say about the transcript itself.

use std::sync::LazyLock;

use debrief_text::ends_sentence;
use debrief_text::phrase_set::PhraseSet;

use super::manner::stops_short;
use super::segment::Segment;
use super::sessions::SIGN_OFFS;
use super::source::Source;

/// How many of the last turns may be goodbyes after the sign-off.
const CLOSING_TURNS: usize = 15;

static LOST: LazyLock<PhraseSet> = LazyLock::new(|| {
    PhraseSet::new(
        "inaudible,unintelligible,indistinct,indiscernible,unclear,garbled,crosstalk,cross talk,cross-talk,\
         unverständlich,ininteligible,inaudível,incomprensibile,niezrozumiałe",
    )
});
static CUTS: LazyLock<PhraseSet> = LazyLock::new(|| {
    PhraseSet::new("recording cuts,recording cut,recording ends abruptly,audio cuts,transcript cuts,cuts off,cut off")
});

pub fn about(turns: &[Segment]) -> Vec<String> {
    let mut notices = Vec::new();
    if is_cut_off(turns) {
        notices.push("The transcript is cut off mid-session, so the end of the game may be missing.".to_owned());
    }
    let lost = turns.iter().filter(|turn| asides(turn.text()).any(|aside| LOST.is_in(aside))).count();
    if lost >= 3 && lost * 20 >= turns.len().min(800) {
        notices.push(format!(
            "{lost} of the transcript's {} turns are partly inaudible or lost in crosstalk. The missing words were not guessed.",
            turns.len()
        ));
    }
    notices
}

/// Whether what stands in brackets says that speech is missing.
pub fn is_remark(aside: &str) -> bool {
    LOST.is_in(aside) || CUTS.is_in(aside)
}

pub fn about_damage(source: &Source) -> Option<String> {
    let first = source.text.find(char::REPLACEMENT_CHARACTER)?;
    let line = source.text[..first].matches('\n').count() + 1;
    Some(format!("{} has damaged characters, first on line {line}. Check the spelling of names.", source.name))
}

fn is_cut_off(turns: &[Segment]) -> bool {
    let closing = &turns[turns.len().saturating_sub(CLOSING_TURNS)..];
    let Some((last, before)) = closing.split_last() else { return false };
    if asides(last.text()).any(|aside| CUTS.is_in(aside)) {
        return true;
    }
    // A missing full stop means something only where the other turns have theirs.
    let finished = before.iter().filter(|turn| ends_sentence(turn.text())).count();
    (stops_short(last.text()) || last.text().ends_with(['-', '—']))
        && finished >= 2
        && finished * 4 >= before.len() * 3
        && !closing.iter().any(|turn| SIGN_OFFS.is_in(turn.text()))
}

/// What stands in brackets.
fn asides(text: &str) -> impl Iterator<Item = &str> {
    text.split(['[', '(', '<']).skip(1).filter_map(|rest| Some(rest.split_once([']', ')', '>'])?.0))
}
