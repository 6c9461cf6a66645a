//! Misheard names that are no entity's: a player character's, an item's. Each is asked about once.

use debrief_campaign::Glossary;
use debrief_campaign::findings::Spelling;
use debrief_campaign::review::{Choice, Question, Sieve, Topic};
use debrief_text::is_ordinary;
use debrief_text::language::fold;

use super::reading::Reading;

const RIGHT: &str = "yes";
const AS_HEARD: &str = "no";
const UNDECIDED: &str = "later";

/// Teaches `sieve` the spellings, so it must run before any claim is sifted.
pub fn settle(sieve: &mut Sieve, reading: &Reading, corrections: &mut Glossary) -> Vec<Question> {
    let glossary = &reading.campaign.glossary.spellings;
    let settled = |form: &String| glossary.iter().find(|(wrong, _)| fold(wrong) == fold(form)).map(|(_, to)| to);
    // A model has read the words around the name. A likeness of sound alone changes nothing unasked.
    let guess = if reading.findings.model.is_some() { RIGHT } else { UNDECIDED };
    let mut questions = Vec::new();
    for Spelling { right, heard, evidence, is_sure } in &reading.findings.spellings {
        heard.iter().filter_map(|form| Some((form, settled(form)?))).for_each(|(form, to)| correct(sieve, form, to));
        let open: Vec<_> = heard.iter().filter(|form| settled(form).is_none()).collect();
        let Some(first) = open.first().filter(|_| sieve.is_on_record(evidence)) else { continue };
        if *is_sure {
            open.iter().for_each(|form| correct(sieve, form, right));
            continue;
        }
        let forms: Vec<_> = open.iter().map(|form| format!("“{form}”")).collect();
        let text = format!("Is {} a mishearing of {right}?", forms.join(" or "));
        let mut options = vec![Choice::new(RIGHT, format!("Yes, write {right}")), Choice::new(AS_HEARD, "No")];
        options.extend((guess == UNDECIDED).then(|| Choice::new(UNDECIDED, "Not sure")));
        let question = Question::new(&format!("spelling:{first}"), text, options, Some(guess), sieve.decisions);
        let answer = question.answer.as_deref().unwrap_or(guess);
        let is_own =
            || reading.cast.people().contains(right) || reading.campaign.entities.iter().any(|it| it.name == *right);
        if answer == AS_HEARD && !is_own() {
            sieve.renames.correct(right, first);
        }
        for form in open.iter().filter(|form| answer != UNDECIDED && is_name(form)) {
            let spelt = if answer == RIGHT { right } else { *form };
            correct(sieve, form, spelt);
            // An everyday word may mean itself next week, so only the user can settle it for good.
            if sieve.decisions.answers.contains_key(&question.id) || !is_ordinary(&form.to_lowercase()) {
                corrections.spellings.push((form.to_string(), spelt.clone()));
            }
        }
        questions.push(Question { evidence: vec![evidence.clone()], topic: Topic::Name, ..question });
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
