//! Merges two notes about the same person, place or group, and loses nothing of either.

mod sections;

use debrief_campaign::plan::{Draft, blocks};
use debrief_campaign::{Entity, SessionNumber};
use debrief_notes::markdown::frontmatter::{self, Properties, Value};
use debrief_notes::markdown::private::Privacy;
use debrief_notes::markdown::{escape, splice};
use debrief_notes::vault::Vault;
use debrief_text::language::{Phrase, fold};
use debrief_text::problem::{Problem, Result};
use hashbrown::HashSet;
use serde_json::json;

use super::Outcome;
use super::relink::{Move, write_edited};
use super::wiki::{Wiki, editable, is_private};

pub fn run(wiki: &Wiki, vault: &Vault, from: &Entity, into: &Entity) -> Result<Outcome> {
    if from.path == into.path {
        return Err(Problem::bad_input(format!("Both names lead to {}. A merge needs two notes.", into.path)));
    }
    if is_private(vault, &from.path) && !is_private(vault, &into.path) {
        return Err(Problem::bad_input(format!(
            "{} is private and {} is not, so its text would stop being private. Merge them the other way round.",
            from.path, into.path
        )));
    }
    let moving = Move::new(wiki, vault, &from.path, &into.path, &from.names().collect::<Vec<_>>());
    // A link reads as it did: the two names may differ for a reason, such as a disguise.
    let relinked = |text: &str, path: &str| moving.relinked(&moving.revived(text, path), path, |_| true);
    let given = relinked(&editable(vault, from)?.text, &from.path);
    let kept = relinked(&editable(vault, into)?.text, &into.path);

    let text = sections::merged(&kept, &given, &vault.preferences.privacy);
    if !is_private(vault, &into.path) && reveals(&vault.preferences.privacy, [&kept, &given], &text) {
        return Err(Problem::bad_input(format!(
            "Private text of {} or {} would not be private in the merged note. Move it under DM Secrets and try again.",
            from.path, into.path
        )));
    }
    let (text, outvoted) = with_properties(text, &frontmatter::parse(&given).unwrap_or_default(), from, into)?;
    let lines: Vec<_> = outvoted.iter().map(|line| format!("- {}", escape::inline(line))).collect();
    let heading = escape::heading(&wiki.language.fill(Phrase::MergedFrom, &from.name));
    let record = if lines.is_empty() { String::new() } else { format!("## {heading}\n\n{}", lines.join("\n")) };
    let text = splice::insert_block(&text, splice::prose_end(&text, blocks::body(&text)), &record);

    let mut draft = Draft::new(vault);
    draft.write(&into.path, text, &format!("takes in {}", from.name));
    let others = vault.notes_under("").filter(|note| note.path != from.path && note.path != into.path);
    for note in others.filter(|note| moving.may_concern(note)) {
        write_edited(wiki, note, relinked(&note.text, &note.path), "links updated", &mut draft);
    }
    moving.update_canvases(vault, &mut draft, relinked);
    draft.trash(&from.path, &format!("merged into {}", into.name));
    if from.kind != into.kind {
        draft.warn(format!(
            "{} and {} are of different kinds. The merged note stays at {}.",
            from.name, into.name, into.path
        ));
    }
    let data = json!({ "from": from.path, "into": into.path });
    let mut outcome = Outcome::new(wiki, format!("Merge {} into {}", from.name, into.name), draft, data);
    outcome.review.plan.report.list("Properties that differed, now kept in the note's text", outvoted);
    Ok(outcome)
}

/// Also gives `key: value (whose)` for each value that had to give way to the other note's.
fn with_properties(
    mut text: String,
    given: &Properties,
    from: &Entity,
    into: &Entity,
) -> Result<(String, Vec<String>)> {
    let kept = frontmatter::parse(&text).unwrap_or_default();
    let session = |properties: &Properties, key: &str| properties.text(key).and_then(SessionNumber::labelled);
    let is_later = session(given, "last_seen") > session(&kept, "last_seen");
    let is_blank = |value: &Value| value.items().is_empty() || value.text().is_some_and(|text| fold(text) == "unknown");

    let further = from.names().filter(|name| into.names().all(|known| known != *name));
    let mut changes = vec![("aliases", Value::list(into.aliases.iter().map(String::as_str).chain(further)))];
    let mut outvoted = Vec::new();
    let mut give_way =
        |key: &str, value: &Value, of: &Entity| outvoted.push(format!("{key}: {} ({})", words_of(value), of.name));
    for (key, value) in given.iter().filter(|(_, value)| !is_blank(value)) {
        let own = kept.get(key).filter(|own| !is_blank(own));
        match (key.to_lowercase().as_str(), own, session(given, key).zip(session(&kept, key))) {
            ("name" | "aliases" | "alias", ..) => {}
            ("title", ..) if value.text() == Some(&from.name) => {}
            _ if own == Some(value) => {}
            // These can decide a note's kind.
            ("tags" | "type", ..) if from.kind != into.kind => give_way(key, value, from),
            (_, None, _) => changes.push((key, value.clone())),
            ("first_appeared" | "first_visited", _, Some((theirs, ours))) => {
                changes.extend((theirs < ours).then(|| (key, value.clone())));
            }
            ("last_seen", _, Some(_)) => changes.extend(is_later.then(|| (key, value.clone()))),
            ("status" | "disposition", Some(own), _) if is_later => {
                give_way(key, own, into);
                changes.push((key, value.clone()));
            }
            (lower, Some(own), _)
                if lower == "tags" || matches!((own, value), (Value::List(_), _) | (_, Value::List(_))) =>
            {
                let further = value.items().iter().filter(|item| !own.items().contains(item));
                changes.push((key, Value::list(own.items().iter().chain(further).cloned())));
            }
            _ => give_way(key, value, from),
        }
    }
    for (key, value) in changes.into_iter().filter(|(_, value)| !value.items().is_empty()) {
        text = frontmatter::set(&text, key, &value)
            .map_err(|error| Problem::bad_input(format!("{}: {error}. Fix them and try again.", into.path)))?;
    }
    Ok((text, outvoted))
}

/// Whether a line that was private in both notes can be read in the merged one.
fn reveals(privacy: &Privacy, notes: [&str; 2], merged: &str) -> bool {
    let public = notes.map(|text| privacy.public_text("", text));
    let known: HashSet<_> = public.iter().flat_map(|text| text.lines()).map(str::trim).collect();
    let hidden: HashSet<_> = notes.iter().flat_map(|text| text.lines()).map(str::trim).collect();
    privacy
        .public_text("", merged)
        .lines()
        .map(str::trim)
        .any(|line| !line.is_empty() && hidden.contains(line) && !known.contains(line))
}

fn words_of(value: &Value) -> String {
    let parts: Vec<_> = match value {
        Value::Null => Vec::new(),
        Value::Text(text) => vec![text.clone()],
        Value::List(items) => items.iter().map(words_of).collect(),
        Value::Map(map) => map.iter().map(|(key, value)| format!("{key} {}", words_of(value))).collect(),
    };
    parts.join(", ")
}
