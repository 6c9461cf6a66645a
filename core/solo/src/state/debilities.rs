//! How many debilities a sheet marks: with boxes, by naming them, with a yes or no, or in a table.

use debrief_notes::markdown::lines::lines;
use debrief_notes::vault::Note;
use debrief_text::language::fold;

use super::row_below;

/// Starforged's impacts among them, as Iron Vault names their properties.
const DEBILITIES: &str = "wounded shaken unprepared encumbered maimed corrupted cursed tormented permanently_harmed \
    traumatized doomed indebted battered";
/// After a debility's name, folded.
const UNMARKED: [&str; 7] = ["", "no", "n", "false", "0", "healed", "cleared"];

/// In the note's properties, or in `sections`.
pub(super) fn marked<'a>(note: &Note, sections: impl Iterator<Item = &'a str>) -> usize {
    let is_flagged = |name: &&str| note.properties().is_ok_and(|properties| properties.flag(name) == Some(true));
    sections.map(marked_in).sum::<usize>().max(DEBILITIES.split(' ').filter(is_flagged).count())
}

fn marked_in(section: &str) -> usize {
    let section = section.to_lowercase();
    if section.contains("[ ]") || section.contains("[x]") {
        return section.matches("[x]").count();
    }
    let unstruck: String = section.split("~~").step_by(2).collect();
    let lines: Vec<_> = lines(&unstruck).collect();
    let is_unmarked = |value: &str| UNMARKED.contains(&&*fold(value)) && value.trim().chars().all(is_no_tick);
    let mut named = String::new();
    for (at, line) in lines.iter().enumerate() {
        let marks = ['|', ':', ',', ';', '('];
        let pieces = line.text.trim().trim_matches('|').split(marks);
        let values: Vec<_> = match row_below(&lines, at) {
            Some(row) => row.text.trim().trim_start_matches('|').split('|').collect(),
            None => pieces.clone().skip(1).collect(),
        };
        for (index, piece) in pieces.enumerate() {
            let words = fold(piece).replace(' ', "_");
            let is_name = DEBILITIES.split(' ').any(|name| name == words);
            if !(is_name && values.get(index).is_some_and(|value| is_unmarked(value))) {
                named += &format!("_{words}_");
            }
        }
    }
    DEBILITIES.split(' ').filter(|name| named.contains(&format!("_{name}_"))).count()
}

fn is_no_tick(mark: char) -> bool {
    mark.is_ascii() || "–—☐○".contains(mark)
}

#[cfg(test)]
mod tests {
    use super::marked_in;

    #[test]
    fn only_what_is_marked_counts() {
        for (section, count) in [
            ("Conditions: Wounded, Shaken", 2),
            ("- Wounded (an arrow)\n- Permanently harmed", 2),
            ("- **Wounded:** no\r- **Shaken:** yes", 1),
            ("- ~~Wounded~~\n- Maimed (healed)\n- Shaken", 1),
            ("| Wounded | Shaken |\n|---|---|\n| | x |", 1),
            ("| Name | Marked |\n|---|---|\n| Wounded | |\n| Shaken | ✓ |", 1),
            ("- [ ] Wounded\n- [x] Shaken", 1),
        ] {
            assert_eq!(marked_in(section), count, "{section}");
        }
    }
}
