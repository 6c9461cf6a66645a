//! The entities of a note such as `npcs.md`, which gives each a heading.

use debrief_notes::markdown::address;
use debrief_notes::markdown::link::links_in;
use debrief_notes::markdown::outline::{self, Section, title_key};
use debrief_notes::markdown::private::Privacy;
use debrief_notes::markdown::syntax::covers;
use debrief_notes::vault::Note;
use debrief_text::language::fold;
use hashbrown::HashMap;

use super::{Entity, EntityKind, SessionNumber, undecorated};

/// Deeper, there would be no levels left for an entity's secrets and their sessions.
const DEEPEST: usize = 4;
const MOST_WORDS: usize = 6;
/// A heading with one of these words sorts or describes, and names no one.
const LABELS: &str = "npc npcs character characters people location locations places faction factions index reference \
    overview summary introduction contents notes template misc miscellaneous other others minor major important allies \
    enemies villains antagonists contacts merchants appearance appearances personality description background history \
    relationships secret secrets hook hooks stats statblock motivation motivations goals session sessions using how \
    todo tips links status pnj nsc";

/// Without those whose heading is private, since a name alone can give a secret away.
pub fn entities(note: &Note, kind: EntityKind, privacy: &Privacy) -> Vec<Entity> {
    if privacy.hides_note("", &note.text) {
        return Vec::new();
    }
    let private = privacy.private_parts(&note.text);
    let public = named_sections(&note.text).into_iter().filter(|(_, it)| !covers(&private, it.heading.start));
    let entity = |(name, section): (String, Section)| Entity {
        path: address::of_section(&note.path, &section.title),
        kind,
        name,
        ..Entity::default()
    };
    public.map(entity).collect()
}

/// The level with the most names holds the entities. What is above it groups them, and what is below describes them.
fn named_sections(text: &str) -> Vec<(String, Section)> {
    let sections = outline::sections(text);
    let mut uses: HashMap<String, usize> = HashMap::new();
    sections.iter().for_each(|section| *uses.entry(title_key(&section.title)).or_default() += 1);
    let named = sections.into_iter().filter_map(|section| {
        // A heading that links a note lists it, and one that recurs is a part of each entry.
        let is_own = uses.get(&title_key(&section.title)) == Some(&1)
            && links_in(text.get(section.heading.clone())?.trim_start_matches('#')).is_empty();
        Some((name_in(&section.title).filter(|_| is_own && section.level <= DEEPEST)?, section))
    });
    let named: Vec<_> = named.collect();

    let has_own_text = |section: &Section| {
        let body = text.get(section.body.clone()).unwrap_or_default();
        let first = section.body.end - body.trim_start().len();
        named.binary_search_by_key(&first, |(_, other)| other.heading.start).is_err() || body.trim().is_empty()
    };
    let count = |level: &usize| named.iter().filter(|(_, it)| it.level == *level && has_own_text(it)).count();
    let Some(level) = (1..=DEEPEST).rev().max_by_key(count) else { return Vec::new() };
    let mut covered = 0;
    let is_entity = |(_, section): &&(String, Section)| {
        let is_entity = section.level >= level && section.heading.start >= covered;
        covered = if is_entity { section.body.end } else { covered };
        is_entity
    };
    named.iter().filter(is_entity).cloned().collect()
}

/// `Oren Pike` of `🛶 Oren Pike (he/him) — ferryman`.
fn name_in(title: &str) -> Option<String> {
    let first = [" (", " [", " - ", " – ", " — ", ": ", ", "].iter().filter_map(|mark| title.find(mark));
    let first = first.filter(|at| title.get(..*at).is_some_and(|start| start.contains(char::is_lowercase))).min();
    let name = undecorated(title.get(..first.unwrap_or(title.len()))?);
    let is_label = fold(name).split(' ').any(|word| LABELS.split_ascii_whitespace().any(|label| label == word));
    let is_name = name.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
        && name.split(' ').count() <= MOST_WORDS
        && SessionNumber::of_heading(name).is_none();
    (is_name && !is_label).then(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use debrief_notes::vault::Vault;

    fn found(text: &str) -> Vec<String> {
        let vault = Vault::of([("npcs.md", text)]);
        let entities = entities(vault.note("npcs.md").unwrap(), EntityKind::Npc, &Privacy::default());
        entities.into_iter().map(|entity| format!("{} at {}", entity.name, entity.path)).collect()
    }

    #[test]
    fn groups_and_parts_of_an_entry_are_no_entities() {
        let text = "# Our NPCs\n## Index\nAll.\n## Saltmere\n### 🛶 Oren Pike (he/him)\nRows.\n#### The Debt\nLarge.\n\
                    ### Maud - toll keeper\n#### Voice\nLow.\n## Fen\nWet.\n### Hesk\n#### Voice\nHigh.\n";
        let expected = [
            "Oren Pike at npcs.md#🛶 Oren Pike (he him)",
            "Maud at npcs.md#Maud - toll keeper",
            "Hesk at npcs.md#Hesk",
        ];
        assert_eq!(found(text), expected);
        assert_eq!(found(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), expected);
    }

    #[test]
    fn levels_may_be_untidy() {
        assert_eq!(found("### Odo\nA priest.\n## Maud\nTolls.\n## Hesk\n").len(), 3);
    }

    #[test]
    fn an_index_of_links_and_what_is_secret_name_no_one() {
        assert_eq!(
            found("## [[Oren]]\nRows.\n## Maud\nTolls.\n## DM Secrets\n### The Heir\nLives.\n"),
            ["Maud at npcs.md#Maud"]
        );
    }
}
