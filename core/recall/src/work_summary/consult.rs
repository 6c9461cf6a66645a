//! The summary as a model writes it, checked against the conversation.

use debrief_campaign::findings::{Claim, Support};
use debrief_llm::ground::{Ground, HOW_TO_CITE, Said, tidy};
use debrief_llm::{Asked, Model, Question, clip};
use debrief_transcript::Transcript;
use debrief_transcript::chat::Known;
use debrief_transcript::chat::Role;
use schemars::JsonSchema;
use serde::Deserialize;

use super::entries::{Part, Summary};
use super::offline::{self, tools};

const INSTRUCTIONS: &str = "You write the debrief of a working conversation, for a colleague who was not there. Use \
    only what the conversation says, and leave a list empty when it says nothing. Write short, complete sentences in \
    the past tense. Put paths, functions, keys, versions and errors in backticks, spelled exactly. Say where things \
    landed: a fix that was later replaced is a step, not the solution. The assistant's reasoning may explain a \
    decision but never makes one.";

#[derive(Deserialize, JsonSchema)]
struct Notes {
    /// The title, under 80 characters.
    title: String,
    /// Two or three sentences for a cold reader: the system, what was expected, why the work was done.
    context: Vec<Said>,
    /// The symptoms, with error messages verbatim.
    symptoms: Vec<Said>,
    /// The steps that show the fault. Empty unless this was debugging.
    reproduction: Vec<Said>,
    /// Versions and settings at the time. Empty unless this was debugging.
    environment: Vec<Said>,
    /// What resolved it.
    solution: Vec<Said>,
    decisions: Vec<Decision>,
    /// What was done, in order.
    steps: Vec<Said>,
    /// Only files that were changed, not those that were read.
    files: Vec<ChangedFile>,
    /// What stays true and is worth knowing. Each names a path, function, error, key or version.
    knowledge: Vec<Said>,
    /// Open questions and follow-ups, as tasks.
    follow_ups: Vec<Said>,
    /// For the ticket, as are the next four: one sentence at most, naming a path, function, error, key or version.
    root_cause: Vec<Said>,
    fix: Vec<Said>,
    why_not_caught_earlier: Vec<Said>,
    regression_risk: Vec<Said>,
    decision_note: Vec<Said>,
    /// For a pull request: one to four bullets on what changed and why, not on the investigation.
    what_changed: Vec<Said>,
    /// Only tests that really ran.
    how_tested: Vec<Said>,
    notes_for_reviewers: Vec<Said>,
}

#[derive(Deserialize, JsonSchema)]
struct Decision {
    /// Its text is the option.
    #[serde(flatten)]
    said: Said,
    /// False for an option that was considered and rejected.
    chosen: bool,
    /// The reason that was given; empty if none was.
    because: String,
}

#[derive(Deserialize, JsonSchema)]
struct ChangedFile {
    path: String,
    /// Its text says what changed.
    #[serde(flatten)]
    said: Said,
}

pub fn ask(transcript: &Transcript, model: &mut Model) -> Asked<Summary> {
    let calls: Vec<_> = transcript.calls_on_record().collect();
    let steps = clip(calls.iter().filter_map(|call| tools::step(call)).map(|step| step.text), model.room() / 8);
    model.announce("the conversation, with credentials masked, and the commands that it ran", 0);
    let question = |_: &_| {
        Question::new("Reading the conversation", format!("{INSTRUCTIONS} {HOW_TO_CITE}"))
            .material("tool_calls", &steps)
    };
    let parts = model.read::<Notes>(transcript, 0, question)?;

    let draft = offline::draft(transcript);
    let mut check = Check { transcript, ground: Ground::new(transcript), known: Known::of(transcript) };
    check.ground.know(&steps);
    let mut summary = Summary { model: Some(model.name()), warnings: model.warnings().to_vec(), ..Summary::default() };
    let title = parts
        .iter()
        .map(|part| tidy(&part.answer.title))
        .find(|title| !title.is_empty() && check.known.missing(title).is_empty());
    summary.title = title.unwrap_or_else(|| draft.title.clone());
    for part in &parts {
        check.take(&part.answer, &mut summary);
    }

    // Where the log has tool calls, they say what was edited and tested; a model only describes it.
    let proven = |wanted| draft.entries.iter().filter(move |(part, _)| *part == wanted).cloned();
    if !calls.is_empty() {
        let described: Vec<_> =
            summary.entries.extract_if(.., |(part, _)| matches!(part, Part::File | Part::Tested)).collect();
        for (_, edit) in proven(Part::File) {
            let path = path_of(&edit);
            let is_same = |other: &str| path == other || path.ends_with(&format!("/{other}"));
            let fuller = described.iter().rfind(|(part, claim)| {
                *part == Part::File && claim.support.doubt().is_none() && is_same(path_of(claim))
            });
            summary.add(Part::File, fuller.map_or(edit.clone(), |(_, claim)| claim.clone()));
        }
        summary.entries.extend(proven(Part::Tested));
    }
    summary.entries.extend(proven(Part::Error));
    Ok(summary)
}

fn path_of(file: &Claim) -> &str {
    file.text.split('`').nth(1).unwrap_or_default()
}

struct Check<'a> {
    transcript: &'a Transcript,
    ground: Ground<'a>,
    known: Known,
}

impl Check<'_> {
    /// A later part of the conversation overrides an earlier one's conclusions, and adds to its lists.
    fn take(&self, notes: &Notes, summary: &mut Summary) {
        let conclusions = [
            (Part::Solution, &notes.solution),
            (Part::RootCause, &notes.root_cause),
            (Part::Fix, &notes.fix),
            (Part::NotCaught, &notes.why_not_caught_earlier),
            (Part::Risk, &notes.regression_risk),
            (Part::DecisionNote, &notes.decision_note),
            (Part::Changed, &notes.what_changed),
        ];
        summary.entries.retain(|(part, _)| conclusions.iter().all(|(own, later)| own != part || later.is_empty()));
        let context = summary.texts(Part::Context).next().is_none().then_some((Part::Context, &notes.context));
        let lists = [
            (Part::Symptom, &notes.symptoms),
            (Part::Reproduction, &notes.reproduction),
            (Part::Environment, &notes.environment),
            (Part::Step, &notes.steps),
            (Part::Knowledge, &notes.knowledge),
            (Part::FollowUp, &notes.follow_ups),
            (Part::Tested, &notes.how_tested),
            (Part::ForReviewers, &notes.notes_for_reviewers),
        ];
        for (part, list) in conclusions.into_iter().chain(context).chain(lists) {
            list.iter().for_each(|said| summary.add(part, self.claim(said, said.text.clone())));
        }
        for ChangedFile { path, said } in &notes.files {
            summary.add(Part::File, self.claim(said, format!("`{}`: {}", path.trim_matches('`'), said.text)));
        }
        for Decision { said, chosen, because } in &notes.decisions {
            let (part, reason) =
                if *chosen { (Part::Chose, Part::Because) } else { (Part::Considered, Part::RejectedBecause) };
            let mut option = self.claim(said, said.text.clone());
            let role = |turn: usize| self.transcript.chat.as_ref()?.messages.get(turn).map(|message| message.role);
            if *chosen
                && option.support.doubt().is_none()
                && option.evidence.iter().all(|at| role(at.turn) == Some(Role::Reasoning))
            {
                option.support = Support::Unsupported("Only the assistant's reasoning says so.".to_owned());
            }
            if summary.texts(part).all(|text| text != option.text) {
                summary.add(part, option);
                summary.add(reason, self.claim(said, because.clone()));
            }
        }
    }

    fn claim(&self, said: &Said, text: String) -> Claim {
        let mut claim = self.ground.claim(&Said { text, ..said.clone() });
        if let Some(absent) = self.known.missing(&claim.text).first().filter(|_| claim.support.doubt().is_none()) {
            claim.support = Support::Unsupported(format!("{} is not in the conversation.", absent.text));
        }
        claim
    }
}
