//! Notes that are written again on each run, and that keep what the user has done to them.
//!
//! A comment at the note's end, its seal, holds the base of the next merge.

use debrief_campaign::legacy;
use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Conflicts, Decisions, Question};
use debrief_campaign::{SessionNumber, marks};
use debrief_notes::markdown::frontmatter::{self, Properties, Value};
use debrief_notes::markdown::lines::{Line, lines};
use debrief_notes::markdown::merge::Base;
use debrief_notes::markdown::splice;
use debrief_notes::vault::{Note, Vault, join};

use super::wiki::Wiki;

const SEAL_START: &str = "<!-- session-debrief:";
const SEAL_VERSION: &str = "2";

pub struct Generated {
    pub path: String,
    properties: Properties,
    /// About the lines that both the user and the new text changed.
    pub questions: Vec<Question>,
}

impl Generated {
    /// The note of this `type` wherever the user has moved it in the campaign, else a new one at `stem`.
    pub fn locate(
        wiki: &Wiki,
        vault: &Vault,
        draft: &mut Draft,
        kind: &str,
        session: Option<&SessionNumber>,
        stem: &str,
    ) -> Self {
        let existing = wiki.notes(vault).find(|note| is_of_kind(note, kind) && session_of(note).as_ref() == session);
        let stem = || vault.spelled(&join(&wiki.campaign.root, stem));
        let path = existing.map_or_else(|| draft.free_path(&stem(), '-', "md"), |note| note.path.clone());
        Self::at(path, kind, session.map(|number| ("for_session", number.padded(1))))
    }

    /// `subject` is a property that tells it from the others of its kind.
    pub fn at(path: String, kind: &str, subject: Option<(&str, String)>) -> Self {
        let subject = subject.map(|(key, value)| (key, Value::Text(value)));
        let properties = [("type", kind), marks::GENERATED_BY].map(|(key, value)| (key, Value::from(value)));
        Self { path, properties: properties.into_iter().chain(subject).collect(), questions: Vec::new() }
    }

    /// The whole note with `body` as its generated text.
    pub fn text(&mut self, draft: &mut Draft, body: &str, decisions: &Decisions) -> String {
        let new = Base::of(body);
        let new_seal = seal(SEAL_VERSION, &new.to_string());
        let Some(existing) = draft.text(&self.path).map(str::to_owned) else {
            return format!("{}\n{body}\n\n{new_seal}\n", frontmatter::render(&self.properties));
        };
        let sealed = Seal::find(&existing);
        let base = match sealed {
            Some(Seal { version: SEAL_VERSION, code, .. }) => Base::parse(code).unwrap_or_default(),
            Some(Seal { version: legacy::generated::VERSION, code, .. }) => {
                legacy::generated::base(code, &existing, body)
            }
            None => Base::default(),
            Some(_) => {
                draft.warn(format!(
                    "{} was written by a later version of Session Debrief, and is left as it is.",
                    self.path
                ));
                return existing;
            }
        };
        if sealed.as_ref().is_some_and(|seal| seal.line.text.trim_end() == new_seal) {
            return existing;
        }
        let mine = sealed.map_or_else(|| existing.clone(), |seal| seal.cut_from(&existing));
        let mut conflicts = Conflicts::new(decisions);
        let merged = conflicts.merge(&self.path, &base, &mine, &format!("\n{body}\n"));
        self.questions = conflicts.questions;
        splice::append(&merged, &new_seal)
    }

    pub fn write(&mut self, draft: &mut Draft, body: &str, decisions: &Decisions) {
        let text = self.text(draft, body, decisions);
        draft.write(&self.path, text, "");
    }
}

pub fn is_of_kind(note: &Note, kind: &str) -> bool {
    marks::is_generated(note) && note.property("type") == Some(kind)
}

pub fn session_of(note: &Note) -> Option<SessionNumber> {
    note.property("for_session").and_then(SessionNumber::parse)
}

/// `edited` is `original` with words changed within its lines. Those that were generated still count as such.
pub fn resealed(original: &str, edited: String) -> String {
    let Some(Seal { line, version, code }) = Seal::find(&edited) else { return edited };
    let code = match (version, Base::parse(code)) {
        (SEAL_VERSION, Some(base)) => base.reworded(original, &edited).to_string(),
        (legacy::generated::VERSION, _) => legacy::generated::reworded(code, original, &edited),
        _ => return edited,
    };
    splice::replace(&edited, line.start..line.end(), &seal(version, &code))
}

fn seal(version: &str, code: &str) -> String {
    format!("{SEAL_START}{version} tells its lines from yours: {code} -->")
}

struct Seal<'a> {
    line: Line<'a>,
    version: &'a str,
    code: &'a str,
}

impl<'a> Seal<'a> {
    fn find(note: &'a str) -> Option<Self> {
        lines(note).find_map(|line| {
            let mut words = line.text.trim_end().strip_prefix(SEAL_START)?.strip_suffix("-->")?.split_whitespace();
            Some(Self { line, version: words.next()?, code: words.last().unwrap_or_default() })
        })
    }

    /// With the blank lines above it, unless the user wrote on below it.
    fn cut_from(&self, note: &str) -> String {
        let (above, below) = (&note[..self.line.start], &note[self.line.next..]);
        let last = lines(above).filter(|line| !line.is_blank()).last().map_or(0, |line| line.next);
        if below.trim().is_empty() {
            above[..last].to_owned()
        } else {
            [above, below.trim_start_matches(['\r', '\n'])].concat()
        }
    }
}
