//! What a summary is made of, and its groups in the review.

use debrief_campaign::findings::{Claim, Support};
use debrief_campaign::review::{Group, Sieve};
use debrief_text::artifacts;
use debrief_transcript::chat::mask;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Context,
    Symptom,
    /// Verbatim, with its line breaks.
    Error,
    Reproduction,
    Environment,
    Solution,
    Considered,
    /// Follows its `Considered`.
    RejectedBecause,
    Chose,
    /// Follows its `Chose`.
    Because,
    Step,
    /// The path in backticks, then what changed.
    File,
    Knowledge,
    FollowUp,
    RootCause,
    Fix,
    NotCaught,
    Risk,
    DecisionNote,
    Changed,
    Tested,
    ForReviewers,
}

#[derive(Debug, Clone, Default)]
pub struct Summary {
    /// The model's name; none for the offline draft.
    pub model: Option<String>,
    pub title: String,
    pub entries: Vec<(Part, Claim)>,
    pub warnings: Vec<String>,
}

impl Summary {
    pub fn texts(&self, part: Part) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(move |(own, _)| *own == part).map(|(_, claim)| claim.text.as_str())
    }

    /// Leaves out a repeat, and knowledge that names nothing that a reader could look up.
    pub fn add(&mut self, part: Part, claim: Claim) {
        let is_vague = part == Part::Knowledge && !artifacts::names_one(&claim.text);
        if !claim.text.trim().is_empty() && !is_vague && self.texts(part).all(|text| text != claim.text) {
            self.entries.push((part, claim));
        }
    }
}

/// A group's id and title, and its parts with their badges. What the user adds is of the first part.
type Grouping = (&'static str, &'static str, &'static [(Part, &'static str)]);

const GROUPS: [Grouping; 11] = [
    ("context", "Context", &[(Part::Context, "")]),
    ("issue", "Issue", &[(Part::Symptom, ""), (Part::Error, "Error")]),
    ("reproduction", "Reproduction", &[(Part::Reproduction, ""), (Part::Environment, "Environment")]),
    ("solution", "Solution", &[(Part::Solution, "")]),
    (
        "decisions",
        "Decisions",
        &[
            (Part::Chose, "Chose"),
            (Part::Because, "Because"),
            (Part::Considered, "Considered"),
            (Part::RejectedBecause, "Rejected because"),
        ],
    ),
    ("steps", "Steps", &[(Part::Step, "")]),
    ("files", "Files", &[(Part::File, "")]),
    ("knowledge", "Knowledge", &[(Part::Knowledge, "")]),
    ("follow-ups", "Follow-ups", &[(Part::FollowUp, "")]),
    (
        "comment",
        "Ticket comment",
        &[
            (Part::RootCause, "Root cause"),
            (Part::Fix, "Fix"),
            (Part::NotCaught, "Not caught earlier"),
            (Part::Risk, "Regression risk"),
            (Part::DecisionNote, "Decision note"),
        ],
    ),
    (
        "pr",
        "PR summary",
        &[(Part::Changed, "What changed"), (Part::Tested, "How it was tested"), (Part::ForReviewers, "For reviewers")],
    ),
];

/// The review's groups, and the summary with only what is ticked, as the user worded it.
pub fn settle(sieve: &mut Sieve, found: &Summary) -> (Vec<Group>, Summary) {
    let mut accepted = Summary { model: found.model.clone(), ..Summary::default() };
    let mut groups = Vec::new();
    for (id, title, parts) in GROUPS {
        let mut group = Group::new(id, title, Some("line"));
        let mut all = Vec::new();
        for (part, claim) in &found.entries {
            let Some((_, badge)) = parts.iter().find(|(own, _)| own == part) else { continue };
            let sifted = sieve.sift(&format!("{part:?}"), claim);
            all.extend(sifted.map(|sifted| (*part, if badge.is_empty() { sifted } else { sifted.badged(*badge) })));
        }
        all.extend(
            parts.first().into_iter().flat_map(|(part, _)| sieve.added(id).into_iter().map(|sifted| (*part, sifted))),
        );

        let mut follows_accepted = false;
        for (part, sifted) in all {
            let is_reason = matches!(part, Part::Because | Part::RejectedBecause);
            let claim = sifted.show_in(&mut group.items).filter(|_| !is_reason || follows_accepted);
            follows_accepted = claim.is_some();
            accepted.entries.extend(claim.map(|claim| (part, marked(claim))));
        }
        groups.push(group);
    }
    (groups, accepted)
}

/// Masked, since the user may type a credential too, and saying how far it can be trusted.
fn marked(claim: Claim) -> Claim {
    let mark = match claim.support {
        Support::Interpretation => " (interpretation)",
        Support::Ambiguous => " (unclear)",
        Support::Unsupported(_) => " (not verified)",
        Support::Stated | Support::Typed | Support::Doubtful(_) => "",
    };
    Claim { text: format!("{}{mark}", mask(&claim.text)), ..claim }
}
