//! What the headings, labels and marks of a recap mean, in the debrief's words and in those that people write by hand.

use debrief_text::has_any;
use debrief_text::language::{Phrase, fold};

use super::asides::{is_marked, is_unknown_to_someone};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// Under no heading but the title.
    Opening,
    Summary,
    /// Told to be read aloud, beside the events.
    Story,
    Stopped,
    Highlights,
    Events,
    /// The names that an outline lists for a scene.
    Named,
    Interactions,
    Discoveries,
    Moments,
    Threads,
    Rewards,
    Flags,
    /// The game master's own notes and plans.
    Notes,
    /// Under a heading that says nothing of who may read it.
    Other,
}

/// Each part's heading, and other titles for it as `fold` gives them.
const TITLES: [(Part, Phrase, &str); 12] = [
    (Part::Story, Phrase::Story, "story"),
    (Part::Stopped, Phrase::Stopped, "where we left off"),
    (Part::Highlights, Phrase::Highlights, "quotes, best quotes"),
    (
        Part::Summary,
        Phrase::Summary,
        "summary, session summary, synopsis, tl dr, tldr, in short, resume, resumen, zusammenfassung, riassunto, resumo, podsumowanie",
    ),
    (
        Part::Events,
        Phrase::Events,
        "recap, scenes, session recap, what happened, key events, major events, log, session log, highlights",
    ),
    (Part::Interactions, Phrase::Interactions, "npcs, npcs met, people, people met"),
    (Part::Discoveries, Phrase::Discoveries, "what we learned, what they learned, clues found"),
    (Part::Moments, Phrase::Moments, "character moments, memorable moments"),
    (Part::Threads, Phrase::ThreadUpdates, "threads, plot threads, open threads, quests, loose ends"),
    (Part::Rewards, Phrase::Rewards, "butin, beute, botin, bottino"),
    (Part::Flags, Phrase::Flags, "continuity, flags"),
    (
        Part::Notes,
        Phrase::DmNotes,
        "note, secret, hidden, to do, plan, plans, planning, beats, strong start, planned, next, behind the scenes, behind the screen, off screen, offscreen, note to self, notes to self",
    ),
];

/// A title of these words alone, one of them from the first list, is over what the party gained.
const LOOT_WORDS: [&str; 2] = [
    "loot treasure treasures items rewards xp experience",
    "and of this session party new magic magical gold money found gained acquired obtained received earned awarded",
];
/// A title that speaks of the next game is over what has not been played.
const NEXT_GAME: [&str; 4] = ["next session", "next time", "next game", "next week"];

/// A title is the game master's if it opens with a word of one list and goes on with one of its partner.
const ASIDE_PAIRS: [[&str; 2]; 2] = [
    ["keeper keepers referee referees storyteller storytellers mc mcs", "note notes only secret secrets eyes"],
    [
        "potential possible planned",
        "scene scenes encounter encounters hook hooks reveal reveals event events clues complications outcomes",
    ],
];
/// Or if it opens with one of these.
const UNPLAYED_WORDS: &str = "ideas unused upcoming";
/// A heading, label or tag with one of these words is meant for the game master.
const ASIDE_WORDS: &str = "dm dms gm gms mj sl dj mg spoiler spoilers prep todo";
/// So is one with these, unless it is the session's own title.
const WEAKER_ASIDE_WORDS: &str = "secrets private reminder reminders really twist twists";

impl Part {
    pub fn of_title(title: &str) -> Option<Self> {
        let folded = fold(title);
        let known = TITLES
            .iter()
            .find(|(_, phrase, others)| phrase.matches(title) || others.split(", ").any(|other| other == folded));
        let is_aside = || {
            is_for_the_gm(title)
                || has_any(title, WEAKER_ASIDE_WORDS)
                || Phrase::Reminders.matches(title)
                || opens_as_aside(&folded)
                || is_marked(title)
                || is_unknown_to_someone(title)
                || NEXT_GAME.iter().any(|words| folded.ends_with(words) && !folded.starts_with("the "))
        };
        let is_loot = || {
            let is_listed = |word| LOOT_WORDS.iter().any(|words| has_any(word, words));
            has_any(title, LOOT_WORDS[0]) && folded.split(' ').all(is_listed)
        };
        let part = known.map(|(part, ..)| *part).or_else(|| is_aside().then_some(Self::Notes));
        part.or_else(|| is_loot().then_some(Self::Rewards))
    }

    /// The part that a heading opens inside this one.
    pub fn within(self, title: &str) -> Self {
        match (self, Self::of_title(title)) {
            (Self::Notes | Self::Flags, _) => self,
            (_, Some(part @ (Self::Notes | Self::Flags))) => part,
            (Self::Other, _) | (Self::Opening, None) => Self::Other,
            (_, part) => part.unwrap_or(self),
        }
    }

    /// It tells what happened at the table.
    pub fn is_play(self) -> bool {
        !matches!(self, Self::Flags | Self::Notes)
    }
}

fn opens_as_aside(folded: &str) -> bool {
    let mut words = folded.split(' ');
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    has_any(first, UNPLAYED_WORDS)
        || ASIDE_PAIRS.iter().any(|[one, other]| has_any(first, one) && has_any(second, other))
}

pub fn is_for_the_gm(title: &str) -> bool {
    has_any(title, ASIDE_WORDS)
}

/// Whether a line of an outline only lists who was named.
pub fn lists_names(text: &str) -> bool {
    text.split_once(':')
        .is_some_and(|(label, _)| Phrase::Named.translations().into_iter().any(|form| fold(form) == fold(label)))
}

/// It is marked as an interpretation, as unclear or as not verified.
pub fn is_unsure(text: &str) -> bool {
    let marks = text.split(['(', '[']).skip(1).filter_map(|rest| rest.split([')', ']', ':']).next());
    let unsure = [Phrase::Interpretation, Phrase::Ambiguous, Phrase::Unverified];
    marks.flat_map(Phrase::meanings).any(|phrase| unsure.contains(phrase))
}
