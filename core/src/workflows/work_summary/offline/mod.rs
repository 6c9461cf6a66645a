//! A draft from what the conversation states outright. What it does not state stays empty.

mod cues;
pub mod tools;

use std::ops::Range;

use self::cues::has;
use super::entries::{Part, Summary};
use crate::chat::artifacts::{self, Kind};
use crate::chat::{BlockKind, Role};
use crate::findings::Claim;
use crate::language::{capitalised, fold};
use crate::transcript::Transcript;

const LONGEST_SENTENCE: usize = 500;
const MOST_OF_A_KIND: usize = 12;

struct Said {
    role: Role,
    turn: usize,
    kind: BlockKind,
    claim: Claim,
    /// Folded, with a space at each end.
    words: String,
}

impl Said {
    fn is_question(&self) -> bool {
        self.claim.text.ends_with('?')
    }

    /// Neither asked, nor guessed, nor planned.
    fn is_certain(&self) -> bool {
        !self.is_question() && !has(&self.words, cues::HEDGES)
    }
}

pub fn draft(transcript: &Transcript) -> Summary {
    let all = sentences(transcript);
    let (code, prose): (Vec<&Said>, Vec<&Said>) = all.iter().partition(|said| said.kind == BlockKind::Code);
    let with = |cue: &'static str| prose.iter().copied().filter(move |said| has(&said.words, cue));
    let mut summary = Summary::default();
    let mut add = |part, found: Vec<&Said>| {
        found.iter().take(MOST_OF_A_KIND).for_each(|said| summary.add(part, said.claim.clone()))
    };

    let first_turn = prose.iter().find(|said| said.role == Role::User).map(|said| said.turn);
    let opening = || prose.iter().copied().filter(|said| Some(said.turn) == first_turn && !said.is_question());
    let symptoms: Vec<_> = opening().filter(|said| has(&said.words, cues::SYMPTOMS)).take(3).collect();
    let context: Vec<_> =
        opening().filter(|said| symptoms.iter().all(|symptom| symptom.claim != said.claim)).take(3).collect();
    let headline = symptoms.first().copied().or(opening().next()).or(prose.first().copied());
    let is_debugging = !symptoms.is_empty();
    add(Part::Context, if context.is_empty() { opening().take(2).collect() } else { context });
    add(Part::Symptom, symptoms);
    add(
        Part::Error,
        code.iter()
            .copied()
            .filter(|said| said.role == Role::User && cues::shows_error(&said.claim.text))
            .take(3)
            .collect(),
    );
    if is_debugging {
        let has_version =
            |said: &&Said| artifacts::find(&said.claim.text).iter().any(|artifact| artifact.kind == Kind::Version);
        add(
            Part::Reproduction,
            with(cues::REPRODUCTION).filter(|said| said.role == Role::User && !said.is_question()).collect(),
        );
        add(
            Part::Environment,
            prose.iter().copied().filter(|said| said.role == Role::User).filter(has_version).take(2).collect(),
        );
    }

    // An earlier cause or fix may have been overturned, so only the last of each counts.
    let cause = with(cues::CAUSES).rfind(|said| said.is_certain());
    let fixes: Vec<_> =
        with(cues::FIXES).filter(|said| said.is_certain() && !has(&said.words, cues::FAILURES)).collect();
    let informative: Vec<_> = fixes.iter().copied().filter(|said| artifacts::names_one(&said.claim.text)).collect();
    let fixes = if informative.is_empty() { fixes } else { informative };
    let failed_since = with(cues::FAILURES).filter(|said| said.role == Role::User).map(|said| said.turn).max();
    let last_turn = fixes.last().map(|said| said.turn).filter(|turn| failed_since <= Some(*turn));
    let fixes: Vec<_> = fixes.into_iter().filter(|said| Some(said.turn) == last_turn).take(3).collect();
    add(Part::RootCause, cause.into_iter().collect());
    add(Part::Fix, fixes.clone());
    add(Part::Changed, fixes.clone());
    add(Part::Solution, cause.into_iter().chain(fixes).collect());
    add(Part::NotCaught, with(cues::NOT_CAUGHT).filter(|said| said.is_certain()).take(1).collect());
    add(Part::Risk, with(cues::RISKS).filter(|said| !said.is_question()).take(1).collect());
    add(Part::Knowledge, with(cues::LESSONS).filter(|said| said.is_certain()).collect());
    add(Part::FollowUp, with(cues::FOLLOW_UPS).collect());

    let deeds = || with(cues::DEEDS).filter(|said| said.is_certain());
    let calls = tools::on_record(transcript);
    if calls.is_empty() {
        add(Part::Step, deeds().collect());
        add(Part::Tested, with(cues::TESTS).filter(|said| said.is_certain()).collect());
        deeds().filter(|said| has(&said.words, cues::EDITS)).for_each(|said| edited_files(said, &mut summary));
    }
    prose.iter().filter(|said| !said.is_question()).for_each(|said| decision(said, &mut summary));
    tools::add(&calls, is_debugging, &mut summary);

    let own_title = transcript.chat.as_ref().and_then(|chat| chat.title.clone());
    let opening_words =
        headline.map(|said| capitalised(said.claim.text.replace('`', "").trim_end_matches(['.', ':', '!'])));
    summary.title = own_title.or(opening_words).unwrap_or_else(|| "Work session".to_owned());
    summary
}

fn edited_files(said: &Said, summary: &mut Summary) {
    // In "changed a.py after reading b.py" only the first was changed.
    if let Some(path) = artifacts::find(&said.claim.text).into_iter().find(|artifact| artifact.kind == Kind::Path) {
        summary.add(Part::File, Claim { text: format!("`{}`: {}", path.text, said.claim.text), ..said.claim.clone() });
    }
}

/// A choice or a rejection that is stated, with its reason when the same sentence gives one.
fn decision(said: &Said, summary: &mut Summary) {
    let (part, reason_part) = match (has(&said.words, cues::CHOICES), has(&said.words, cues::REJECTIONS)) {
        (true, _) if !has(&said.words, cues::PROPOSALS) => (Part::Chose, Part::Because),
        (false, true) => (Part::Considered, Part::RejectedBecause),
        _ => return,
    };
    let text = &said.claim.text;
    let (what, why) =
        [" because ", ", since ", ", but "].iter().find_map(|link| text.split_once(link)).unwrap_or((text, ""));
    let before = summary.entries.len();
    summary.add(part, Claim { text: what.trim_end_matches(',').to_owned(), ..said.claim.clone() });
    if summary.entries.len() > before {
        summary.add(reason_part, Claim { text: why.to_owned(), ..said.claim.clone() });
    }
    if part == Part::Chose && summary.texts(Part::DecisionNote).next().is_none() {
        summary.add(Part::DecisionNote, said.claim.clone());
    }
}

/// The sentences and code blocks of the user and the assistant. Reasoning decides nothing, so it is left out.
fn sentences(transcript: &Transcript) -> Vec<Said> {
    let mut all = Vec::new();
    for (turn, spoken) in transcript.turns.iter().enumerate().filter(|(_, turn)| !turn.text.is_empty()) {
        let message = transcript.chat.as_ref().and_then(|chat| chat.messages.get(turn));
        let role = message.map_or(Role::User, |message| message.role);
        let blocks = message.map_or_else(
            || vec![(BlockKind::Paragraph, 0..spoken.text.len(), "")],
            |message| {
                message.blocks.iter().map(|block| (block.kind, block.range.clone(), block.raw.as_str())).collect()
            },
        );
        for (kind, range, raw) in
            blocks.into_iter().filter(|(kind, ..)| *kind != BlockKind::Heading && role != Role::Reasoning)
        {
            let is_code = kind == BlockKind::Code || cues::is_error_line(raw);
            let ranges = if is_code { vec![range] } else { split(&spoken.text, range) };
            for evidence in ranges.into_iter().filter_map(|range| transcript.cite(turn, range)) {
                let text = if is_code { tools::excerpt(raw) } else { evidence.quote.replace("**", "") };
                let (kind, words) = (if is_code { BlockKind::Code } else { kind }, format!(" {} ", fold(&text)));
                if is_code || (text.len() <= LONGEST_SENTENCE && words.split_whitespace().nth(2).is_some()) {
                    all.push(Said { role, turn, kind, words, claim: Claim::stated(text, evidence) });
                }
            }
        }
    }
    all
}

/// At a full stop, question or exclamation mark ahead of a space, outside backticks.
fn split(text: &str, block: Range<usize>) -> Vec<Range<usize>> {
    let (mut ranges, mut start, mut in_code) = (Vec::new(), block.start, false);
    let inside = text.get(block.clone()).unwrap_or_default();
    for (at, mark) in inside.match_indices(['`', '.', '?', '!']) {
        let (before, after) = inside.split_at(at + 1);
        in_code ^= mark == "`";
        let is_abbreviation = ["e.g.", "i.e.", "vs.", "etc."].iter().any(|short| before.ends_with(short));
        if mark != "`" && !in_code && !is_abbreviation && after.starts_with(' ') {
            ranges.push(start..block.start + at + 1);
            start = block.start + at + 2;
        }
    }
    ranges.push(start..block.end);
    ranges
}
