//! A recap for the players. It is built from what is known to be safe, never by removing what is known to be secret.

mod discord;
mod heard;
mod proofread;

use std::collections::BTreeSet;

use debrief_campaign::audience::Public;
use debrief_campaign::plan::Draft;
use debrief_campaign::review::{Decisions, Field, FieldKind, Group, Item};
use debrief_notes::markdown::passages::Shape;
use debrief_notes::markdown::{self, escape};
use debrief_notes::vault::Vault;
use debrief_text::fingerprint::fingerprint;
use debrief_text::language::{Phrase, counted};
use debrief_text::terms::terms;
use hashbrown::HashSet;
use serde_json::json;

pub use heard::{Spoken, transcripts_up_to};

use super::Outcome;
use super::generated::Generated;
use super::names::folded;
use super::wiki::Wiki;
use debrief_campaign::recaps::{Line, Part, Recap, labelled};
use heard::{Heard, TRUST_FIELD, trusts_all};

pub const KIND: &str = "player recap";

const SECTIONS: [(Phrase, &[Part]); 10] = [
    (Phrase::Summary, &[Part::Summary]),
    (Phrase::Story, &[Part::Story]),
    (Phrase::Stopped, &[Part::Stopped]),
    (Phrase::Events, &[Part::Events, Part::Opening, Part::Other]),
    (Phrase::Highlights, &[Part::Highlights]),
    (Phrase::AllNpcs, &[Part::Interactions]),
    (Phrase::Discoveries, &[Part::Discoveries]),
    (Phrase::Moments, &[Part::Moments]),
    (Phrase::Threads, &[Part::Threads]),
    (Phrase::Rewards, &[Part::Rewards]),
];

pub fn run(wiki: &Wiki, vault: &Vault, recap: &Recap, spoken: &Spoken, decisions: &Decisions) -> Outcome {
    let mut draft = Draft::new(vault);
    spoken.warnings.iter().for_each(|warning| draft.warn(warning.clone()));
    let stem = format!("player-recaps/session-{}-player-recap", recap.number);
    let mut note = Generated::locate(wiki, vault, &mut draft, KIND, Some(&recap.number), &stem);
    let mut writer = Writer {
        wiki,
        recap,
        decisions,
        spoken,
        secrets: recap.lines.iter().filter(|line| line.is_aside && line.part.is_play()).map(Secret::of).collect(),
        heard: Heard::new(wiki, vault, recap, spoken, decisions),
        accepted: folded(&markdown::plain(draft.text(&note.path).unwrap_or_default())),
        unfiled: Vec::new(),
        withheld: Vec::new(),
        told: HashSet::new(),
        telling: HashSet::new(),
    };
    writer.telling = writer.telling_words();
    let body = writer.body();
    let (text, lines) = proofread::proofread(&note.text(&mut draft, &body, decisions), decisions);
    let messages = Public::of_draft(&text, vault).map(|text| discord::messages(&text));
    if messages.is_empty() && recap.is_outline && writer.withheld.is_empty() {
        draft.warn(format!("{} is only an outline. Write a line for each scene, or redo it with a model.", recap.path));
    } else if messages.is_empty() {
        draft.warn(format!("Nothing in {} is known to be safe for the players.", recap.path));
    }
    if !messages.is_empty() || draft.text(&note.path).is_some() {
        draft.write(&note.path, text, "");
    }

    let Writer { heard, unfiled, withheld, .. } = writer;
    // The game master may have typed it into the note, or the recap may also have it where it is no secret.
    let shown = messages.join(" ");
    let (printed, withheld): (Vec<_>, Vec<_>) =
        withheld.into_iter().partition(|(text, _)| tells(&shown, &secret_words(text)));
    for (text, cause) in printed {
        draft
            .warn(format!("The player recap still says “{text}” ({cause}). Untick it if the players are not to know."));
    }
    let withheld: Vec<_> = withheld.into_iter().map(|(text, cause)| format!("{text} ({cause})")).collect();
    let names: Vec<_> = heard.unheard.into_values().collect();
    let unheard: Vec<_> = names.iter().filter(|name| !name.selected).map(|name| name.text.clone()).collect();
    if !unheard.is_empty() {
        draft.warn(format!(
            "Nothing shows that the table has heard {}: {}. Tick those that the players know.",
            counted(unheard.len(), "name"),
            unheard.join(", ")
        ));
    }
    let data = json!({
        "session": recap.number.as_json(), "path": note.path, "messages": messages,
        "unheard": unheard, "withheld": withheld,
    });
    let mut outcome = Outcome::new(wiki, format!("Player recap of session {}", recap.number), draft, data);
    let review = &mut outcome.review;
    review.questions = note.questions;
    if !names.is_empty() {
        let label = "The players know every name in this recap";
        review.fields.push(Field::new(TRUST_FIELD, label, FieldKind::Toggle, trusts_all(decisions)));
    }
    review.groups = vec![
        Group { items: names, ..Group::new("names", "Names that the players may not know", None) },
        Group { items: unfiled, ..Group::new("unfiled", "Under other headings", None) },
        Group { items: lines, ..Group::new("lines", "What the players will read", None) },
    ];
    let shortened = heard.shortened.iter().map(|(name, part)| format!("{name} is only called {part}."));
    let headings: BTreeSet<_> = recap.part(Part::Notes).filter_map(|line| line.scene.as_deref()).collect();
    let notes = headings.iter().map(|heading| format!("The GM's notes or quotes under “{heading}”."));
    review.plan.report.list("Kept from the players", withheld.into_iter().chain(notes).chain(shortened));
    for (index, message) in messages.clone().each().enumerate() {
        outcome.offer_copy(format!("Discord message {} of {}", index + 1, messages.len()), message);
    }
    outcome
}

/// An aside, which the story, the summary or another event may tell again without its mark.
struct Secret<'a> {
    words: String,
    quotes: &'a [String],
}

impl<'a> Secret<'a> {
    fn of(line: &'a Line) -> Self {
        Self { words: secret_words(&line.text), quotes: &line.quotes }
    }

    fn is_told_by(&self, line: &Line) -> bool {
        let overlaps = |one: &String, other: &String| one.contains(other) || other.contains(one);
        tells(&line.text, &self.words)
            || self.quotes.iter().any(|quote| line.quotes.iter().any(|own| overlaps(own, quote)))
    }
}

/// Folded, and without a label ahead of them or a mark after them.
fn secret_words(text: &str) -> String {
    let unlabelled = labelled(text).filter(|(label, rest)| label.split(' ').count() <= 5 && !folded(rest).is_empty());
    folded(unlabelled.map_or_else(|| text.split(['(', '#']).next().unwrap_or_default(), |(_, rest)| rest))
}

/// A word or two turn up by chance.
fn tells(text: &str, words: &str) -> bool {
    words.split(' ').count() > 2 && folded(text).contains(words)
}

struct Writer<'a> {
    wiki: &'a Wiki,
    recap: &'a Recap,
    decisions: &'a Decisions,
    spoken: &'a Spoken,
    secrets: Vec<Secret<'a>>,
    heard: Heard<'a>,
    /// The words of this player recap as it was last accepted.
    accepted: String,
    /// The lines under headings that may or may not be for players.
    unfiled: Vec<Item>,
    /// What was left out and why, for the game master.
    withheld: Vec<(String, String)>,
    /// A recap may tell a thing twice, as an event and as a moment.
    told: HashSet<String>,
    /// The words that only secret lines have.
    telling: HashSet<String>,
}

impl<'a> Writer<'a> {
    fn body(&mut self) -> String {
        let label = self.wiki.label(&self.recap.number);
        let title = self.recap.title.as_ref().and_then(|title| self.heading(title));
        let mut body =
            format!("# {}", escape::heading(&title.map_or(label.clone(), |title| format!("{label}: {title}"))));
        // A debrief's tables of NPCs and threads are the game master's view of who matters and what is going on.
        let is_own = self.is_own_account();
        for (heading, parts) in
            SECTIONS.into_iter().filter(|(_, parts)| is_own || !matches!(parts, [Part::Interactions | Part::Threads]))
        {
            let section = self.section(parts);
            if !section.is_empty() {
                body.push_str(&format!("\n\n## {}{section}", self.wiki.language.say(heading)));
            }
        }
        body
    }

    /// None if it has an unheard name, or a telling word.
    fn heading(&mut self, title: &str) -> Option<String> {
        let is_telling = terms(title).any(|word| self.telling.contains(&word));
        self.heard.vet(title, &[], true).ok().filter(|_| !is_telling)
    }

    fn telling_words(&self) -> HashSet<String> {
        let told = self.recap.lines.iter().filter(|line| line.part.is_play());
        let (secret, open): (Vec<_>, Vec<_>) = told.partition(|line| self.secrecy(line).is_some());
        let words = |lines: Vec<&Line>| lines.iter().flat_map(|line| terms(&line.text)).collect::<HashSet<_>>();
        &words(secret) - &words(open)
    }

    fn secrecy(&self, line: &Line) -> Option<&'static str> {
        if line.is_aside || self.secrets.iter().any(|secret| secret.is_told_by(line)) {
            return Some("for the GM");
        }
        line.quotes.iter().any(|quote| self.spoken.was_whispered(quote)).then_some("whispered to one player")
    }

    /// It was written by hand, and no transcript shows what the table heard. Only its marks can then withhold a line.
    fn is_own_account(&self) -> bool {
        !self.recap.is_debriefed && !self.spoken.covers(self.recap)
    }

    /// It starts with a blank line, unless it is empty.
    fn section(&mut self, parts: &[Part]) -> String {
        let mut section = String::new();
        let mut previous: Option<&Line> = None;
        // Whether the item that nested ones belong to was left out.
        let mut is_orphan = false;
        for (line, text) in self.shared(parts) {
            is_orphan = if line.is_nested { is_orphan } else { text.is_none() };
            let Some(text) = text else { continue };
            let same_scene = previous.filter(|previous| previous.scene == line.scene);
            let scene = line
                .scene
                .as_ref()
                .filter(|_| same_scene.is_none() && !matches!(line.part, Part::Summary | Part::Story));
            if let Some(scene) = scene.and_then(|scene| self.heading(scene)) {
                section.push_str(&format!("\n\n### {}", escape::heading(&scene)));
            }
            let is_prose = |line: &Line| line.shape == Shape::Paragraph;
            section.push_str(match (same_scene, is_prose(line)) {
                (Some(previous), true) if previous.start == line.start => " ",
                (_, true) if line.part == Part::Highlights => "\n\n> ",
                (_, true) => "\n\n",
                (Some(previous), false) if line.is_nested && !is_prose(previous) && !is_orphan => "\n  - ",
                (Some(previous), false) if !is_prose(previous) => "\n- ",
                (_, false) => "\n\n- ",
            });
            section.push_str(&escape::inline(&text.replace(" | ", ": ")));
            previous = Some(line);
        }
        section
    }

    /// Each line of these parts, with what the players may read of it. A label goes with the last item under it.
    fn shared(&mut self, parts: &[Part]) -> Vec<(&'a Line, Option<String>)> {
        let mut lines = Vec::new();
        for line in self.recap.lines.iter().filter(|line| parts.contains(&line.part)) {
            let is_new = matches!(line.part, Part::Summary | Part::Story | Part::Stopped | Part::Rewards)
                || self.told.insert(line.text.clone());
            lines.push((line, is_new.then(|| self.shareable(line)).flatten()));
        }
        for list in lines.chunk_by_mut(|_, (next, _)| next.is_nested) {
            if let [(label, text), items @ ..] = list
                && label.text.ends_with(':')
                && !items.is_empty()
                && items.iter().all(|(_, text)| text.is_none())
            {
                *text = None;
            }
        }
        lines
    }

    fn shareable(&mut self, line: &Line) -> Option<String> {
        let cause = if let Some(cause) = self.secrecy(line) {
            cause.to_owned()
        } else if line.is_unsure {
            "an interpretation, or not sure".to_owned()
        } else if matches!(line.part, Part::Opening | Part::Other) && !self.is_wanted(line) {
            "under a heading that may be for the GM".to_owned()
        } else {
            match self.heard.vet(&line.text, &line.note_names, false) {
                Ok(text) => return Some(text),
                Err(names) => format!("not heard: {}", names.join(", ")),
            }
        };
        self.withheld.push((line.text.clone(), cause));
        None
    }

    fn is_wanted(&mut self, line: &Line) -> bool {
        let id = format!("other:{}", fingerprint(&line.text, 8));
        let words = folded(&line.text);
        let was_accepted = words.split(' ').count() > 3 && self.accepted.contains(&words);
        let selected = self.decisions.on(&id).is_selected(was_accepted || self.is_own_account());
        if self.unfiled.iter().all(|item| item.id != id) {
            let (text, badge) = (line.text.clone(), line.scene.clone());
            self.unfiled.push(Item { id, text, badge, selected, fixed: true, ..Item::default() });
        }
        selected
    }
}
