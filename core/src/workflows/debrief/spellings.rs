//! Misheard names that are no entity's: a player character's, an item's. Each is asked about once.

use super::reading::Reading;
use crate::campaign::Glossary;
use crate::findings::Spelling;
use crate::language::fold;
use crate::review::{Choice, Question, Sieve, Topic};

const AS_HEARD: &str = "no";

/// Teaches `sieve` the spellings, so it must run before any claim is sifted.
pub fn settle(sieve: &mut Sieve, reading: &Reading, corrections: &mut Glossary) -> Vec<Question> {
    let glossary = &reading.campaign.glossary.spellings;
    let mut questions = Vec::new();
    for Spelling { right, heard, evidence, is_sure } in &reading.findings.spellings {
        let settled = |form: &String| glossary.iter().find(|(wrong, _)| fold(wrong) == fold(form)).map(|(_, to)| to);
        let (mut open, mut is_asked) = (Vec::new(), false);
        for form in heard {
            match settled(form) {
                Some(known) => correct(sieve, form, known),
                None => open.push(form),
            }
        }
        let Some(first) = open.first().filter(|_| sieve.is_on_record(evidence)) else { continue };
        let mut is_right = true;
        if !is_sure {
            let forms: Vec<_> = open.iter().map(|form| format!("“{form}”")).collect();
            let text = format!("Is {} a mishearing of {right}?", forms.join(" or "));
            let options = vec![Choice::new("yes", format!("Yes, write {right}")), Choice::new(AS_HEARD, "No")];
            let question = Question::new(&format!("spelling:{first}"), text, options, Some("yes"), sieve.decisions);
            (is_asked, is_right) = (true, question.answer.as_deref() != Some(AS_HEARD));
            questions.push(Question { evidence: vec![evidence.clone()], topic: Topic::Name, ..question });
        }
        let is_roster = reading.cast.people().iter().any(|name| name == right);
        if !is_right && !is_roster {
            sieve.renames.correct(right, first);
        }
        for form in &open {
            let spelt = if is_right { right } else { *form };
            correct(sieve, form, spelt);
            corrections.spellings.extend((is_asked && is_name(form)).then(|| (form.to_string(), spelt.clone())));
        }
    }
    questions
}

fn correct(sieve: &mut Sieve, heard: &str, right: &str) {
    if is_name(heard) {
        sieve.renames.correct(heard, right);
    }
}

/// A name that was once heard as "summer" must not take that word's place everywhere.
fn is_name(heard: &str) -> bool {
    heard.contains(' ') || !heard.starts_with(char::is_lowercase)
}
