//! The day in the game's own calendar, when the GM states it.

use std::sync::LazyLock;

use regex::Regex;

use super::reading::Reading;
use crate::extract::offline::script::{Voice, phrases};
use crate::findings::Claim;
use crate::language::capitalised;
use crate::pattern::pattern;

phrases! {
    /// A date counts only when it is given as the present one.
    PRESENT = "it's, it is, it was, today, the date, the year is, we begin, we start, we open, morning of, evening of, \
        night of, dawn of, dawns, day #, date";
}

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let ordinal = "[0-9]{1,2}(?:st|nd|rd|th)|(?:twenty-|thirty-)?(?:first|second|third|[a-z]{3,9}th)";
    let year = "(?:,? (?:in )?(?:the year )?[0-9]{3,4}(?: [A-Z]{2,3})?)?";
    let month = "[A-Z][a-z]{2,}(?:'[a-z]{2,})?";
    let day = format!("(?:{ordinal}) (?:day )?of {month}{year}| {month} (?:the )?[0-9]{{1,2}}(?:st|nd|rd|th){year}");
    pattern(&format!(
        "{day}|[Dd]ay [0-9]{{1,3}} of (?:the |your )?[A-Za-z]+|[0-9]{{3,4}} [A-Z]{{2,3}}(?-u:\\b)|year (?:is )?[0-9]{{3,4}}"
    ))
});

pub fn find(reading: &Reading) -> Option<Claim> {
    reading.script.play().find_map(|(index, sentence)| {
        let is_stated = sentence.voice == Voice::Narration && !sentence.is_question() && sentence.has(&PRESENT);
        let date = DATE.find(Some(sentence.text).filter(|_| is_stated)?)?.as_str().trim();
        let is_of_entity = reading.entities(index).any(|(_, entity, _)| date.ends_with(&entity.name));
        let is_of_past = sentence.words.iter().any(|word| ["ago", "born", "built", "founded"].contains(&&*word.lower));
        let evidence = reading.script.cite(index).filter(|_| !is_of_entity && !is_of_past)?;
        Some(Claim::stated(capitalised(&date.replace("year is ", "year ")), evidence))
    })
}
