//! Keeps the sentences of an answer that their passages bear out.

use debrief_llm::ground::{Certainty, Citation, Ground, Said};
use debrief_text::language::counted;
use debrief_text::terms::terms;
use debrief_transcript::Transcript;

use super::{AnswerSentence, AnswerSource, CampaignAnswer, Sentence, Shown};

const MOST_SENTENCES: usize = 6;
/// An answer uses these to say where a fact stands, whatever its passage says.
const FRAMING: &str =
    "session notes transcript latest earlier later before previously differ according claims plans gp sp cp";
/// Terms that start alike for this long are one word, in a language whose endings the stemmer does not know.
const SAME_START: usize = 5;

pub(super) fn checked(sentences: &[Sentence], passages: &[&Shown], question: &str) -> CampaignAnswer {
    let turns = passages.iter().flat_map(|passage| passage.turns.clone());
    let all = Transcript { turns: turns.collect(), ..Transcript::default() };
    let sentences = &sentences[..sentences.len().min(MOST_SENTENCES)];
    let sound: Vec<_> = sentences.iter().filter_map(|sentence| borne_out(sentence, &all, passages, question)).collect();
    let remark = match sentences.len() - sound.len() {
        0 => None,
        _ if sound.is_empty() => {
            Some("The model gave an answer that its quotes do not bear out. It is not shown.".to_owned())
        }
        failed => Some(format!("Left out, since its quotes do not bear it out: {}.", counted(failed, "sentence"))),
    };
    CampaignAnswer { sentences: sound, remarks: remark.into_iter().collect(), ..CampaignAnswer::default() }
}

/// The check of any claim, with only the passages that it quotes to vouch for its names and numbers.
fn borne_out(sentence: &Sentence, all: &Transcript, passages: &[&Shown], question: &str) -> Option<AnswerSentence> {
    let owners: Vec<_> =
        passages.iter().enumerate().flat_map(|(at, it)| std::iter::repeat_n(at, it.turns.len())).collect();
    let first_turn = |number: usize| owners.partition_point(|owner| owner + 1 < number) + 1;
    let citations =
        sentence.evidence.iter().map(|it| Citation { turn: first_turn(it.passage), quote: it.quote.clone() });
    let said = Said { evidence: citations.collect(), text: sentence.text.clone(), certainty: Certainty::Stated };
    let found = Ground::new(all).claim(&said).evidence;
    let is_quoted = |passage| found.iter().any(|evidence| owners[evidence.turn] == passage);

    let quoted = all.retaining(|turn| is_quoted(owners[turn]));
    let own = passages.iter().enumerate().filter(|(at, _)| is_quoted(*at)).map(|(_, passage)| passage);
    let mut ground = Ground::new(&quoted);
    ground.know_name(question);
    own.clone().for_each(|passage| ground.know(&passage.heading));
    let claim = ground.claim(&said);
    let held: Vec<_> = own.flat_map(|passage| terms(&passage.heading).chain(terms(&passage.text()))).collect();
    // A name that is also a word passes the check at the start of a sentence.
    let others: Vec<_> = passages.iter().flat_map(|it| terms(&it.heading)).filter(|it| !held.contains(it)).collect();
    let opening = claim.text.split(' ').next().unwrap_or_default();
    let is_borrowed = terms(opening).any(|term| others.contains(&term) && !terms(question).any(|it| it == term));
    if !claim.is_sound() || is_borrowed || !keeps_to(&claim.text, &held, question) {
        return None;
    }
    let sources = claim.evidence.into_iter().map(|it| AnswerSource {
        passage: passages[owners[it.turn]].hit,
        line: Some(it.lines[0]).filter(|line| *line > 0),
        quote: it.quote,
    });
    Some(AnswerSentence { text: claim.text, sources: sources.collect() })
}

/// A real quote can stand beside an invention in ordinary words, such as a colour. So most of what a sentence adds to
/// the question must be in its passages. One that adds nothing says "yes", and then all of it must be.
fn keeps_to(sentence: &str, held: &[String], question: &str) -> bool {
    let is_among = |term: &String, others: &[String]| {
        others.iter().any(|other| other == term || term.get(..SAME_START).is_some_and(|start| other.starts_with(start)))
    };
    let (framing, asked): (Vec<_>, Vec<_>) = (terms(FRAMING).collect(), terms(question).collect());
    let telling = terms(sentence).filter(|term| !framing.contains(term));
    let (repeated, added): (Vec<_>, Vec<_>) = telling.partition(|term| asked.contains(term));
    // A number has passed its own check, however the passage writes it.
    let is_held = |term: &&String| is_among(term, held) || term.starts_with(|c: char| c.is_ascii_digit());
    let count = |terms: &[String]| terms.iter().filter(is_held).count();
    match added.len() {
        0 => !repeated.is_empty() && count(&repeated) == repeated.len(),
        all => count(&added) * 2 > all,
    }
}
