//! `glossary.md`: the corrections that the user made in earlier reviews.

use debrief_notes::markdown::{self, escape, outline};
use debrief_notes::vault::Note;
use debrief_text::language::{Phrase, fold};

pub const GLOSSARY_NOTE: &str = "glossary.md";
const ARROW: &str = "→";

#[derive(Debug, Clone, Default)]
pub struct Glossary {
    /// A speaker label, and who it stands for: `GM`, a player's or character's name, or `nobody`.
    pub speakers: Vec<(String, String)>,
    /// A misheard spelling, and the right name.
    pub spellings: Vec<(String, String)>,
    pub ignored_names: Vec<String>,
    pub dismissed_flags: Vec<String>,
}

impl Glossary {
    pub(super) fn read(note: &Note) -> Self {
        let sections = outline::sections(&note.text);
        let entries = |heading: Phrase| {
            let bodies = sections.iter().filter(move |section| heading.matches(&section.title));
            let lines = bodies.filter_map(|section| note.text.get(section.body.clone())).flat_map(str::lines);
            let items = lines.filter(|line| line.trim_start().starts_with(['-', '*', '+']));
            items.map(|line| markdown::plain(line.trim()).trim().to_owned()).filter(|entry| !entry.is_empty())
        };
        let pair = |entry: String| {
            let (from, to) = [ARROW, "->", "=>", " = "].into_iter().find_map(|arrow| entry.rsplit_once(arrow))?;
            Some((from.trim().to_owned(), to.trim().to_owned())).filter(|(from, to)| !from.is_empty() && !to.is_empty())
        };
        Self {
            speakers: latest(entries(Phrase::Speakers).filter_map(pair).collect()),
            spellings: latest(entries(Phrase::Spellings).filter_map(pair).collect()),
            ignored_names: entries(Phrase::IgnoredNames).collect(),
            dismissed_flags: entries(Phrase::DismissedFlags).collect(),
        }
    }

    pub fn ignores(&self, name: &str) -> bool {
        self.ignored_names.iter().any(|ignored| fold(ignored) == fold(name))
    }

    pub fn dismisses(&self, flag: &str) -> bool {
        self.dismissed_flags.iter().any(|dismissed| fold(dismissed) == fold(flag))
    }

    /// Its corrections of names and flags, each as [`Self::forget`] takes it.
    pub fn entries(&self) -> impl Iterator<Item = String> {
        self.spellings.iter().map(entry).chain(self.ignored_names.iter().chain(&self.dismissed_flags).cloned())
    }

    pub fn forget(&mut self, entries: &[String]) {
        self.spellings.retain(|pair| !entries.contains(&entry(pair)));
        self.ignored_names.retain(|name| !entries.contains(name));
        self.dismissed_flags.retain(|flag| !entries.contains(flag));
    }

    /// The list items under each heading, for the entries that `known` lacks.
    pub fn lines_beyond(&self, known: &Self) -> [(Phrase, Vec<String>); 4] {
        let pairs = |mine: &[(String, String)], theirs: &[(String, String)]| {
            let news = mine.iter().filter(|pair| !theirs.contains(pair));
            news.map(|(from, to)| format!("- {} {ARROW} {}", escape::inline(from), escape::inline(to))).collect()
        };
        let singles = |mine: &[String], theirs: &[String]| {
            mine.iter()
                .filter(|entry| !theirs.contains(entry))
                .map(|entry| format!("- {}", escape::inline(entry)))
                .collect()
        };
        [
            (Phrase::Speakers, pairs(&self.speakers, &known.speakers)),
            (Phrase::Spellings, pairs(&self.spellings, &known.spellings)),
            (Phrase::IgnoredNames, singles(&self.ignored_names, &known.ignored_names)),
            (Phrase::DismissedFlags, singles(&self.dismissed_flags, &known.dismissed_flags)),
        ]
    }
}

fn entry((heard, right): &(String, String)) -> String {
    format!("{heard} {ARROW} {right}")
}

/// A later correction of the same label or spelling overrides an earlier one.
fn latest(pairs: Vec<(String, String)>) -> Vec<(String, String)> {
    pairs.into_iter().collect::<std::collections::BTreeMap<_, _>>().into_iter().collect()
}
