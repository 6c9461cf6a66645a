//! Sentences that say that a character does not know of something.

use debrief_text::phrases;

use super::terms::Term;

phrases! {
    BEFORE_NAME = "unknown to, unbeknownst to, unbeknown to, unseen by, unnoticed by, hidden from";
    AFTER_NAME = "doesn't know, does not know, didn't know, did not know, don't know, do not know, is unaware, \
        was unaware, has no idea, had no idea, doesn't yet know, does not yet know, still doesn't know, \
        still does not know, hasn't noticed, has not noticed, didn't notice, did not notice";
    PERHAPS_OFF_SCREEN = "meanwhile, elsewhere, secretly";
    IDLE = "this, it, yet, any, of, about";
    OFF_SCREEN = "off-screen, offscreen, off screen, behind the scenes, unknown to the, unbeknownst to the, \
        unknown to everyone, unknown to them, unbeknownst to them";
}

/// What the character does not know.
pub enum Secret {
    /// The sentence from this byte on.
    From(usize),
    /// The sentence up to this byte.
    UpTo(usize),
    Whole,
    /// The sentence before.
    Previous,
}

/// The members who are unaware, and of what.
pub fn find(terms: &[Term]) -> Option<(Vec<usize>, Secret)> {
    let from = |at: usize| terms.get(at..).unwrap_or_default();
    let lower = |at: usize| terms.get(at).map_or("", |term| term.lower.as_str());
    let names = |at: usize| {
        let list = from(at).iter().enumerate().take_while(|(index, term)| {
            (term.character().is_some() || term.lower == "and") && (*index == 0 || term.mark.is_none())
        });
        let list: Vec<_> = list.map(|(_, term)| term).collect();
        (list.iter().filter_map(|term| term.seat).collect::<Vec<_>>(), at + list.len())
    };
    let up_to = |at: usize| {
        let last = terms
            .iter()
            .take(at)
            .rfind(|term| !["but", "and", "though", "although", "which"].contains(&term.lower.as_str()));
        last.map_or(Secret::Previous, |last| Secret::UpTo(last.end))
    };
    (0..terms.len()).find_map(|at| {
        if let Some(length) = BEFORE_NAME.starts_among(from(at), |term| &term.lower) {
            let (seats, end) = names(at + length);
            let secret = match terms.get(end) {
                Some(next) if at == 0 => Secret::From(next.start),
                Some(_) => Secret::Whole,
                None => up_to(at),
            };
            return (!seats.is_empty()).then_some((seats, secret));
        }
        let seat = terms.get(at)?.seat?;
        let idiom = (at.checked_sub(1).map_or("", lower), lower(at + 1));
        if matches!(idiom, ("behind", "back") | ("without", "knowing" | "knowledge" | "noticing")) {
            return Some((vec![seat], Secret::Whole));
        }
        let (seats, end) = names(at);
        let end = end + AFTER_NAME.starts_among(from(end), |term| &term.lower).filter(|_| !seats.is_empty())?;
        let end = end + usize::from(lower(end) == "yet");
        // `does not know how to swim` keeps no secret.
        match from(end) {
            rest if rest.iter().all(|term| IDLE.contains(&term.lower)) => Some((seats, up_to(at))),
            [that, next, ..] if that.lower == "that" => Some((seats, Secret::From(next.start))),
            [next, ..]
                if next.is_name || next.seat.is_some() || ["the", "his", "her"].contains(&next.lower.as_str()) =>
            {
                from(end).iter().any(Term::is_finite).then_some((seats, Secret::From(next.start)))
            }
            _ => None,
        }
    })
}

pub fn may_be_off_screen(terms: &[Term]) -> bool {
    terms.iter().take(4).any(|term| PERHAPS_OFF_SCREEN.contains(&term.lower))
}

/// Where the rest starts, when the sentence opens by saying that the party was not there.
pub fn off_screen(terms: &[Term]) -> Option<usize> {
    let length = OFF_SCREEN.starts_among(terms, |term| &term.lower)?;
    Some(terms.iter().skip(length).take(3).find(|term| term.mark.is_some()).map_or(0, |term| term.start))
}
