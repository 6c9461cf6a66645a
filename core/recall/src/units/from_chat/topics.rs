//! The things that the user brought up in a chat, and where each landed.

use debrief_campaign::findings::Claim;
use debrief_campaign::plan::footnotes::shortened;
use debrief_text::Order;
use debrief_text::artifacts::{self, Kind};
use debrief_transcript::chat::{BlockKind, Role, Sentence, ToolCall};
use hashbrown::HashSet;

use super::cues::{LEANS_BACK, NEW_SUBJECT, OUTCOME};
use super::{LOOK_BACK, Reader, likeness};
use crate::units::checks::LABEL_CHARS;
use crate::units::unit::{Threads, Unit, UnitType, joined};

const MOST_FILES: usize = 8;

/// Something that the user brought up, and all that was said about it. The numbers index the lines.
#[derive(Default)]
struct Topic {
    requests: Vec<usize>,
    lines: Vec<usize>,
    terms: HashSet<String>,
}

impl Reader<'_> {
    pub(super) fn add_topics(&self, threads: &mut Threads) {
        self.topics().iter().for_each(|topic| self.add_topic(topic, threads));
    }

    fn topics(&self) -> Vec<Topic> {
        let mut topics: Vec<Topic> = Vec::new();
        // The topics of the user's latest message, to which the reply's sentences are dealt out.
        let (mut current, mut asked_in, mut target): (Vec<usize>, _, _) = (Vec::new(), None, 0);
        for (at, line) in self.lines.iter().enumerate() {
            let Sentence { role, kind, turn, text, opens_block, .. } = line.sentence;
            let best = |among: &mut dyn Iterator<Item = usize>, least: f32| {
                let weighed = among.map(|index| (index, likeness(&topics[index].terms, &line.terms)));
                weighed.filter(|(_, share)| *share >= least).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
            };
            let is_first = asked_in != Some(turn);
            let is_new = NEW_SUBJECT.starts(text);
            let can_ask = role == Role::User
                && line.stated.is_none()
                && !line.is_report
                && !matches!(kind, BlockKind::Code | BlockKind::Quote);
            let is_listed = kind == BlockKind::Item && opens_block && line.terms.len() > 2;
            if can_ask && line.terms.len() > 1 && !text.ends_with(':') && (is_first || is_new || is_listed) {
                let leans_back = is_first && !is_new && LEANS_BACK.starts(text) && !topics.is_empty();
                let resumed = best(&mut (topics.len().saturating_sub(LOOK_BACK)..topics.len()), 0.5);
                target = resumed.or(leans_back.then_some(target)).unwrap_or(topics.len());
                topics.resize_with(topics.len().max(target + 1), Topic::default);
                topics[target].requests.push(at);
                current.retain(|_| !is_first);
                current.push(target);
                asked_in = Some(turn);
            } else if role != Role::User && current.len() > 1 {
                target = best(&mut current.iter().copied().take(LOOK_BACK), 0.2).unwrap_or(target);
            }
            if let Some(topic) = topics.get_mut(target) {
                topic.lines.push(at);
                topic.terms.extend(line.terms.iter().filter(|_| can_ask).cloned());
            }
        }
        topics
    }

    fn add_topic(&self, topic: &Topic, threads: &mut Threads) {
        let (Some(&first), Some(&last)) = (topic.requests.first(), topic.requests.last()) else { return };
        let sentence = |at: &usize| &self.lines[*at].sentence;
        let is_prose = |at: &&usize| matches!(sentence(at).kind, BlockKind::Paragraph | BlockKind::Item);
        let replies = topic.lines.iter().filter(is_prose).filter(|at| **at > last);
        let replies =
            replies.filter(|at| sentence(at).turn > sentence(&last).turn && sentence(at).role != Role::Reasoning);
        let statements = replies.clone().filter(|at| !sentence(at).is_question() && !sentence(at).text.ends_with(':'));
        let free: Vec<usize> = statements.clone().copied().filter(|&at| self.lines[at].stated.is_none()).collect();
        let mut landed: Vec<usize> =
            free.iter().rev().filter(|at| OUTCOME.is_in(sentence(at).text)).take(2).copied().collect();
        landed.reverse();
        if landed.is_empty() {
            // The answer to a question comes first. A decision on it comes last.
            let decided = statements.clone().rfind(|at| self.lines[**at].stated == Some(UnitType::Decision));
            let statements = statements.filter(|at| self.lines[**at].stated != Some(UnitType::OpenThread));
            landed.extend(decided.map_or_else(|| statements.take(2).copied().collect(), |&at| vec![at]));
        }

        let mut unit =
            Unit::new(self.label(first), UnitType::State, landed.iter().filter_map(|&at| self.claim(at, "")).collect());
        if unit.state.is_empty() {
            let lead =
                if sentence(&last).is_question() { "Asked, and not answered: " } else { "Raised, outcome unclear: " };
            (unit.kind, unit.state) = (UnitType::OpenThread, self.claim(last, lead).into_iter().collect());
        }
        unit.state.extend(self.particulars(topic, &unit));
        // A question that the user went on to answer is not open.
        let asked = replies.clone().rfind(|at| sentence(at).is_question() && sentence(at).role == Role::Assistant);
        let is_unanswered =
            |at: &&usize| !topic.lines.iter().any(|later| later > at && sentence(later).role == Role::User);
        unit.open.extend(asked.filter(is_unanswered).and_then(|&at| self.claim(at, "")));
        let items = topic.requests.iter().filter_map(|&at| self.item(at));
        // A task that was put off, and asked for later, is one thread.
        let is_same = |task: &&mut Unit| task.kind == UnitType::State && task.state.first() == unit.state.first();
        match threads.units.iter_mut().find(is_same) {
            Some(task) => {
                let first = threads.inventory.len();
                threads.inventory.extend(items);
                task.covers.extend(first..threads.inventory.len());
                task.state = unit.state;
            }
            None => threads.add(items, unit),
        }
    }

    /// The error, the links and the edited files of a topic, which are what it will be searched by.
    fn particulars(&self, topic: &Topic, unit: &Unit) -> Vec<Claim> {
        let said = format!("{} {}", unit.label, joined(&unit.state));
        let spoken = || topic.lines.iter().filter(|&&at| self.lines[at].sentence.role != Role::Reasoning);
        let named = |kind: Kind, lead: &str| {
            spoken().find_map(|&at| {
                let sentence = &self.lines[at].sentence;
                let found =
                    artifacts::find(sentence.text).into_iter().find(|it| it.kind == kind && !said.contains(it.text))?;
                let is_output = kind == Kind::Error && sentence.kind == BlockKind::Code;
                let text = if is_output { &sentence.text[found.range.start..] } else { found.text };
                let start = sentence.range.start + found.range.start;
                let evidence = self.transcript.cite(sentence.turn, start..start + text.len())?;
                Some(Claim::stated(format!("{lead}: {}", shortened(text, LABEL_CHARS * 2)), evidence))
            })
        };
        let is_during = |call: &&ToolCall| {
            let before = self.lines.partition_point(|line| line.sentence.turn < call.after).checked_sub(1);
            before.is_some_and(|at| topic.lines.binary_search(&at).is_ok())
        };
        // A Markdown log's folded calls show no result, so what they did is not known.
        let calls = self.transcript.calls_on_record();
        let done = calls.filter(|call| call.edits && call.output.is_some() && !call.failed);
        let mut paths: Vec<&str> = done.filter(is_during).filter_map(|call| call.path.as_deref()).collect();
        paths.order();
        paths.dedup();
        paths.truncate(MOST_FILES);
        let edited = unit.state.last().filter(|_| !paths.is_empty());
        let edited = edited.map(|claim| Claim { text: format!("Edited: {}", paths.join(", ")), ..claim.clone() });
        [named(Kind::Error, "Seen"), named(Kind::Url, "Link"), edited].into_iter().flatten().collect()
    }
}
