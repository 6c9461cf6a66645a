//! Answers a question about a campaign from the passages that a search finds. A model words the answer, and each of its
//! sentences is checked against the passages that it quotes.

mod check;

use debrief_campaign::SessionNumber;
use debrief_campaign::audience::Public;
use debrief_campaign::review::{Decisions, Job, Review};
use debrief_llm::{Asked, Consults, Gate, Model, Question, tokens};
use debrief_notes::vault::Vault;
use debrief_search::{Hit, Index, PublicPassage, SHOWN, Search};
use debrief_text::language::counted;
use debrief_text::problem::{Problem, Result};
use debrief_transcript::{SourceFile, Turn};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const INSTRUCTIONS: &str = include_str!("instructions.txt");
const LONGEST_QUESTION: usize = 1000;
/// For the shape of the reply, and the words around the material.
const FRAME_TOKENS: usize = 400;

#[derive(Debug, Deserialize, Tsify)]
pub struct StartAsk {
    /// It has been made once, so that the index has all that it wants.
    pub search: Search,
    /// The transcripts of the excerpts that it found.
    pub sources: Vec<SourceFile>,
}

/// The job's data. All of it is plain text.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct CampaignAnswer {
    /// Empty when the notes do not say, or no sentence passed the check.
    pub sentences: Vec<AnswerSentence>,
    /// What to say in their place.
    pub otherwise: String,
    /// What the reader should know: passages that were private, sentences that failed the check.
    pub remarks: Vec<String>,
    /// The search's results.
    pub passages: Vec<Hit>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct AnswerSentence {
    pub text: String,
    /// Never empty.
    pub sources: Vec<AnswerSource>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct AnswerSource {
    /// Its index among the passages.
    pub passage: usize,
    /// For a transcript, where the quote's turn is.
    pub line: Option<u32>,
    /// The passage's own words.
    pub quote: String,
}

#[derive(Deserialize, JsonSchema)]
struct Reply {
    verdict: Verdict,
    answer: Vec<Sentence>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    Answered,
    NotSaid,
}

#[derive(Deserialize, JsonSchema)]
struct Sentence {
    evidence: Vec<Quote>,
    text: String,
}

#[derive(Deserialize, JsonSchema)]
struct Quote {
    passage: usize,
    quote: String,
}

/// A passage as the model sees it.
struct Shown {
    /// Its index among the search's results.
    hit: usize,
    heading: String,
    turns: Vec<Turn>,
}

impl Shown {
    fn text(&self) -> String {
        let line =
            |Turn { speaker, text, .. }: &Turn| speaker.iter().chain([text]).cloned().collect::<Vec<_>>().join(": ");
        self.turns.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

struct Ask {
    material: Public<(Vec<Shown>, String)>,
    private: usize,
    answer: CampaignAnswer,
}

pub fn start_ask(
    vault: &Vault,
    index: &mut Index,
    StartAsk { search, sources }: StartAsk,
) -> Result<Box<dyn Consults>> {
    if search.query.chars().count() > LONGEST_QUESTION {
        return Err(Problem::bad_input(format!("A question may have {LONGEST_QUESTION} characters at most.")));
    }
    let hits = index.search(vault, &search)?.hits;
    let mut passages = Public::<Vec<Shown>>::default();
    for (at, hit) in hits.iter().enumerate() {
        let Some(public) = index.public_part(hit, vault, &sources) else { continue };
        passages = passages.and(public).with((at, hit.session().as_ref())).map(add);
    }
    let is_unread = |(at, hit): &(usize, &Hit)| hit.is_private || passages.iter().all(|shown| shown.hit != *at);
    let private = hits.iter().enumerate().take(SHOWN).filter(is_unread).count();
    let material = passages.with(search.query.trim()).map(|(passages, question)| (passages, question.to_owned()));
    Ok(Box::new(Ask { material, private, answer: CampaignAnswer { passages: hits, ..CampaignAnswer::default() } }))
}

impl Job for Ask {
    /// It changes nothing.
    fn review(&mut self, _: &Vault, _: &Decisions) -> Result<Review> {
        Ok(Review::default())
    }

    fn data(&mut self, _: &Vault, _: &Decisions) -> Result<serde_json::Value> {
        Ok(serde_json::to_value(&self.answer).unwrap_or_default())
    }
}

impl Consults for Ask {
    fn consult(&mut self, _: &Vault, _: &Decisions, gate: &mut Gate) -> Asked<()> {
        let answer = gate.open(&self.material, ask)?;
        let has_failed = answer.sentences.is_empty() && !answer.remarks.is_empty();
        self.answer.otherwise = if has_failed { "There is no checked answer." } else { "The notes do not say." }.into();
        (self.answer.sentences, self.answer.remarks) = (answer.sentences, answer.remarks);
        self.answer.remarks.extend_from_slice(gate.warnings());
        self.answer.remarks.extend(
            (self.private > 0).then(|| {
                format!("The model did not see the private text in {} below.", counted(self.private, "passage"))
            }),
        );
        Ok(())
    }
}

type Placed<'a> = (usize, Option<&'a SessionNumber>);

fn add(((mut passages, passage), (hit, session)): ((Vec<Shown>, PublicPassage), Placed)) -> Vec<Shown> {
    let when = session.map_or("no session given".to_owned(), |number| format!("session {}", number.padded(1)));
    if passages.iter().all(|earlier| earlier.turns != passage.turns) {
        passages.push(Shown { hit, heading: format!("{} ({when})", passage.label), turns: passage.turns });
    }
    passages
}

fn ask((passages, question): &(Vec<Shown>, String), model: &mut Model) -> Asked<CampaignAnswer> {
    let mut room = model.room().saturating_sub(tokens(INSTRUCTIONS) + tokens(question) + FRAME_TOKENS);
    let (mut read, mut material) = (Vec::new(), String::new());
    for passage in passages {
        let block = format!("[{}] {}\n{}\n\n", read.len() + 1, passage.heading, passage.text());
        let Some(left) = room.checked_sub(tokens(&block)) else { continue };
        room = left;
        material.push_str(&block);
        read.push(passage);
    }
    if read.is_empty() {
        return Ok(CampaignAnswer::default());
    }
    model.announce("your question, and the passages of the campaign's notes and transcripts that fit it best", 0);
    let asked = Question::new("Answering the question", INSTRUCTIONS)
        .material("passages", &material)
        .material("question", question);
    let reply: Reply =
        model.ask(asked.expecting(|it: &Reply| it.verdict == Verdict::NotSaid || !it.answer.is_empty()))?;
    Ok(if reply.verdict == Verdict::Answered {
        check::checked(&reply.answer, &read, question)
    } else {
        CampaignAnswer::default()
    })
}
