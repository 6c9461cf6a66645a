//! A draft from what the conversation states outright. What it does not state stays empty.

mod cues;
mod cuts;
mod said;
pub mod tools;

use debrief_campaign::findings::Claim;
use debrief_text::artifacts::{self, Kind};
use debrief_text::language::fold;
use debrief_transcript::Transcript;
use debrief_transcript::chat::wording::{finished, gist};
use debrief_transcript::chat::{Role, ToolCall};

use self::said::Said;
use super::entries::{Part, Summary};

const MOST_OF_A_KIND: usize = 12;
const MOST_CHANGES: usize = 4;

pub fn draft(transcript: &Transcript) -> Summary {
    let all = said::read(transcript);
    let (code, prose): (Vec<&Said>, Vec<&Said>) = all.iter().partition(|said| said.is_code);
    let mut drafter = Drafter { prose, calls: transcript.calls_on_record().collect(), summary: Summary::default() };

    let errors = code.iter().filter(|said| said.role == Role::User && cues::shows_error(&said.text));
    drafter.add(Part::Error, errors.take(3).map(|said| said.claim()).collect());
    let headline = drafter.problem();
    let is_debugging = [Part::Symptom, Part::Error].iter().any(|part| drafter.summary.texts(*part).next().is_some());
    if is_debugging {
        drafter.reproduction();
    }
    drafter.solution();
    drafter.aftermath();
    drafter.decisions();
    drafter.work(is_debugging);

    let own_title = transcript.chat.as_ref().and_then(|chat| chat.title.as_deref());
    let title = own_title.or(headline.map(|said| said.text.as_str())).map(cuts::title);
    Summary { title: title.unwrap_or_else(|| "Work session".to_owned()), ..drafter.summary }
}

struct Drafter<'a> {
    prose: Vec<&'a Said>,
    calls: Vec<&'a ToolCall>,
    summary: Summary,
}

impl<'a> Drafter<'a> {
    fn add(&mut self, part: Part, claims: Vec<Claim>) {
        claims.into_iter().take(MOST_OF_A_KIND).for_each(|claim| self.summary.add(part, claim));
    }

    fn quote(&mut self, part: Part, found: &[&Said]) {
        self.add(part, found.iter().map(|said| said.claim()).collect());
    }

    fn cut(&mut self, part: Part, found: &[&Said], wording: impl Fn(&str) -> String) {
        self.add(part, found.iter().map(|said| said.worded(wording(&said.text))).collect());
    }

    fn matching(&self, most: usize, fits: impl Fn(&Said) -> bool) -> Vec<&'a Said> {
        self.prose.iter().copied().filter(|said| fits(said)).take(most).collect()
    }

    /// The context and the symptoms, from the user's first message. Gives the sentence that the work is named after.
    fn problem(&mut self) -> Option<&'a Said> {
        let first_turn = self.prose.iter().find(|said| said.role == Role::User).map(|said| said.evidence.turn);
        let opening = self.matching(usize::MAX, |said| Some(said.evidence.turn) == first_turn && !said.is_task);
        // "Can you find out why it fails?" states as much as it asks.
        let stated = |text: &str| finished(if text.ends_with('?') { gist(text) } else { text });
        let statements = opening.iter().copied().filter(|said| !stated(&said.text).ends_with('?'));
        let (mut symptoms, mut context): (Vec<_>, Vec<_>) = statements.partition(|said| said.has(cues::SYMPTOMS));
        symptoms.truncate(3);
        context.truncate(3);
        self.cut(Part::Symptom, &symptoms, stated);
        let fallback = opening.get(..2).unwrap_or(&opening);
        self.cut(Part::Context, if context.is_empty() { fallback } else { &context }, stated);
        [&symptoms, &context, &opening, &self.prose].into_iter().find_map(|said| said.first().copied())
    }

    fn reproduction(&mut self) {
        let is_told = |said: &Said| said.role == Role::User && !said.is_question();
        let has_version = |said: &Said| artifacts::find(&said.text).iter().any(|it| it.kind == Kind::Version);
        let steps = self.matching(MOST_OF_A_KIND, |said| is_told(said) && said.has(cues::REPRODUCTION));
        self.quote(Part::Reproduction, &steps);
        self.quote(
            Part::Environment,
            &self.matching(2, |said| is_told(said) && has_version(said) && !said.has(cues::LESSONS)),
        );
    }

    /// A cause may have been overturned, so only the last counts. So do only the changes since the last failure.
    fn solution(&mut self) {
        let at =
            self.prose.iter().rposition(|said| said.has(cues::CAUSES) && said.is_certain() && !said.has(cues::DENIALS));
        let mut from_cause = self.prose.iter().copied().skip(at.unwrap_or(usize::MAX));
        let goes_on = |said: &&Said| !said.opens_block && said.is_certain() && !said.is_change() && !said.is_deed();
        let cause: Vec<_> = from_cause.next().into_iter().chain(from_cause.next().filter(goes_on)).collect();

        let failure = self.prose.iter().rfind(|said| said.role == Role::User && said.has(cues::FAILURES));
        let since = failure.map_or(0, |said| said.evidence.turn);
        let mut changes = self.matching(usize::MAX, |said| said.evidence.turn >= since && said.is_change());
        if changes.iter().any(|said| artifacts::names_one(&said.text)) {
            changes.retain(|said| artifacts::names_one(&said.text));
        }
        changes.drain(..changes.len().saturating_sub(MOST_CHANGES));

        self.cut(Part::RootCause, &cause, cuts::cause);
        self.cut(Part::Fix, &changes, cuts::change);
        self.cut(Part::Changed, &changes, cuts::change);
        self.quote(Part::Solution, &cause);
        self.quote(Part::Solution, &changes);
    }

    fn aftermath(&mut self) {
        let missed = self.matching(1, |said| said.has(cues::NOT_CAUGHT) && said.is_certain());
        self.cut(Part::NotCaught, &missed, cuts::cause);
        let risks = self.matching(1, |said| said.has(cues::RISKS) && !said.is_question());
        self.cut(Part::Risk, &risks, cuts::risk);
        self.cut(Part::ForReviewers, &risks, finished);
        let lessons =
            self.matching(usize::MAX, |said| said.has(cues::LESSONS) && !said.has(cues::CAUSES) && said.is_certain());
        self.quote(Part::Knowledge, &lessons);
        self.quote(Part::FollowUp, &self.matching(MOST_OF_A_KIND, |said| said.is_pending));
    }

    /// Each choice or rejection that is stated, with its reason when the same sentence gives one.
    fn decisions(&mut self) {
        for said in self.matching(usize::MAX, |said| !said.is_question()) {
            let parted = |links: &[&str]| links.iter().find_map(|link| said.text.split_once(link));
            let (what, why) = parted(&[" because ", " since "]).unwrap_or((&said.text, ""));
            let has = |cues| cues::has(&format!(" {} ", fold(what)), cues);
            let (part, reason_part, (what, why)) = match (has(cues::CHOICES), has(cues::REJECTIONS)) {
                (true, _) if !has(cues::PROPOSALS) => (Part::Chose, Part::Because, (what, why)),
                (false, true) => (Part::Considered, Part::RejectedBecause, parted(&[", but "]).unwrap_or((what, why))),
                _ => continue,
            };
            let (what, before) = (what.trim_end_matches([',', '.']), self.summary.entries.len());
            self.summary.add(part, said.worded(cuts::option(what)));
            if self.summary.entries.len() > before && !why.is_empty() {
                self.summary.add(reason_part, said.worded(finished(why)));
            }
            if part == Part::Chose && self.summary.texts(Part::DecisionNote).next().is_none() {
                self.summary.add(Part::DecisionNote, said.claim());
            }
        }
    }

    /// The steps, the files and the tests: from the tool calls, or else from what somebody says they did.
    fn work(&mut self, is_debugging: bool) {
        let deeds = self.matching(usize::MAX, Said::is_deed);
        let shows_edits = !self.calls.is_empty();
        let changes = self.matching(usize::MAX, |said| {
            (said.is_deed() && said.has(cues::EDITS)) || (said.is_change() && (shows_edits || said.is_listed_change))
        });
        // In "changed a.py after reading b.py" only the first was changed.
        let first_path = |said: &'a Said| artifacts::find(&said.text).into_iter().find(|it| it.kind == Kind::Path);
        let changes: Vec<_> = changes.into_iter().filter_map(|said| Some((first_path(said)?.text, said))).collect();
        let change_to = |path: &str| {
            let is_same =
                |named: &str| path.strip_suffix(named).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
            let (_, said) = changes.iter().rfind(|(named, _)| is_same(named))?;
            Some(cuts::change_to(&said.text))
        };
        tools::add(&self.calls, is_debugging, change_to, &mut self.summary);

        if self.calls.is_empty() {
            self.quote(Part::Step, &deeds);
            let line = |(path, said): &(&str, &Said)| Some(said.worded(format!("`{path}`: {}", change_to(path)?)));
            self.add(Part::File, changes.iter().filter_map(line).take(MOST_OF_A_KIND).collect());
        }
        let last_edit = self.calls.iter().rfind(|call| tools::changes_code(call)).map(|call| call.after);
        let is_witness =
            |said: &Said| self.calls.is_empty() || (said.role == Role::User && last_edit <= Some(said.evidence.turn));
        let tests =
            self.matching(MOST_OF_A_KIND, |said| said.has(cues::TESTS) && said.is_certain() && is_witness(said));
        let since_change =
            self.prose.iter().copied().rev().take_while(|said| !said.is_change() && !said.has(cues::TESTS));
        let mut failed = since_change.filter(|said| said.is_deed() && said.has(cues::FAILED_TESTS) && is_witness(said));
        let tests: Vec<_> = tests.into_iter().chain(failed.next()).collect();
        self.quote(Part::Tested, &tests);
    }
}
