//! Starts a new note from the user's template or the built-in one, which has no sections: each comes with its content.

use debrief_notes::markdown::frontmatter::{self, Value};
use debrief_notes::markdown::{escape, splice};
use debrief_notes::vault::{Vault, join};

use super::Draft;
use crate::{Campaign, Folder, Rule, Setting, date_in};

/// The kind of note, the file's name under `templates/`, and the built-in text.
#[derive(Clone, Copy)]
pub struct Template(Folder, &'static str, &'static str);

macro_rules! built_in {
    ($kind:ident, $name:literal) => {
        Template(Folder::$kind, $name, include_str!(concat!("../../templates/", $name)))
    };
}

impl Template {
    pub const RECAP: Self = built_in!(Sessions, "session-recap.md");
    pub const NPC: Self = built_in!(Npcs, "npc-profile.md");
    pub const LOCATION: Self = built_in!(Locations, "location-profile.md");
    pub const FACTION: Self = built_in!(Factions, "faction-profile.md");

    /// The template with each `{{key}}` of `values` filled in as text, and with `properties` set.
    pub fn start(
        self,
        source: &Templates,
        draft: &mut Draft,
        values: &[(&str, &str)],
        properties: &[(&str, Value)],
    ) -> String {
        let Self(kind, name, built_in) = self;
        let layout = &source.campaign.layout;
        let chosen = layout.template(kind).map(str::to_owned);
        let path =
            chosen.clone().unwrap_or_else(|| source.vault.spelled(&join(layout.folder(Folder::Templates), name)));
        let completed =
            |template: &str| marked(with_properties(filled(template, values), properties)?, layout.mark(kind));
        match source.vault.note(&path).map(|note| completed(&without_templater(&note.text))) {
            Some(Ok(text)) => return text,
            Some(Err(error)) => draft.warn(format!("{path}: {error}. The built-in template is used instead.")),
            None if chosen.is_some() => {
                draft.warn(format!("The template {path} is missing. The built-in one is used instead."))
            }
            None => {}
        }
        completed(built_in).unwrap_or_else(|_| filled(built_in, values))
    }
}

/// With the tag or type by which the vault knows a note's kind.
fn marked(text: String, mark: Option<&Rule>) -> Result<String, frontmatter::YamlError> {
    let Some(Rule { setting, value, .. }) = mark else { return Ok(text) };
    let mut tags = frontmatter::parse(&text)?.tags();
    match setting {
        Setting::Type => frontmatter::set(&text, "type", &value.as_str().into()),
        _ if tags.iter().any(|tag| tag.to_lowercase() == *value) => Ok(text),
        _ => {
            tags.push(value.clone());
            frontmatter::set(&text, "tags", &Value::list(tags))
        }
    }
}

/// Templater's code would prompt, rename or move the new note, so it is dropped; a title or date in it is filled in.
/// A dynamic command stays, as it only shows something.
fn without_templater(template: &str) -> String {
    let mut text = String::new();
    let mut rest = template.trim_start_matches('\u{feff}');
    while let Some((before, (code, after))) =
        rest.split_once("<%").and_then(|(before, tag)| Some((before, tag.split_once("%>")?)))
    {
        text.push_str(before);
        rest = after;
        match code.trim_matches(['-', '_', ' ']) {
            "tp.file.title" | "title" | "name" => text.push_str("{{title}}"),
            call if call.starts_with("tp.date.now(") || call.starts_with("tp.file.creation_date(") => {
                text.push_str("{{date}}")
            }
            _ if code.starts_with('+') => text.push_str(&format!("<%{code}%>")),
            _ if text.is_empty() || text.ends_with('\n') => {
                rest = after.strip_prefix("\r\n").or_else(|| after.strip_prefix('\n')).unwrap_or(after);
            }
            _ => {}
        }
    }
    (text + rest).trim_start().to_owned()
}

/// Where templates are looked up.
pub struct Templates<'a> {
    pub vault: &'a Vault,
    pub campaign: &'a Campaign,
}

/// An empty value leaves the template's own.
fn with_properties(text: String, properties: &[(&str, Value)]) -> Result<String, frontmatter::YamlError> {
    let mut known = properties.iter().filter(|(_, value)| !value.items().is_empty());
    known.try_fold(text, |text, (key, value)| frontmatter::set(&text, key, value))
}

fn filled(template: &str, values: &[(&str, &str)]) -> String {
    let body_start = frontmatter::body_start(template);
    let edits = debrief_notes::markdown::lines::lines(template).filter_map(|line| {
        let text = if line.start < body_start {
            filled_property(line.text, values)?
        } else {
            fill(line.text, values, if line.text.starts_with('#') { escape::heading } else { escape::inline })?
        };
        Some((line.start..line.end(), text))
    });
    splice::replace_all(template, edits)
}

/// The value is written anew as a whole, so that what goes into it cannot end its quotes.
fn filled_property(line: &str, values: &[(&str, &str)]) -> Option<String> {
    let (key, value) = line.split_at(line.find(": ").or_else(|| line.find("- "))? + 2);
    let text = fill(value.trim().trim_matches(['"', '\'']), values, escape::property)?;
    let is_date = date_in(&text) == Some(&text);
    Some(format!("{key}{}", if is_date { text } else { frontmatter::scalar(&text) }))
}

/// None when the line has no placeholder of ours. One pass, so a value that looks like a placeholder stays text.
fn fill(line: &str, values: &[(&str, &str)], escaped: fn(&str) -> String) -> Option<String> {
    let edits: Vec<_> = placeholders(line)
        .filter_map(|(key, range)| {
            values.iter().find(|(known, _)| *known == key).map(|(_, value)| (range, escaped(value)))
        })
        .collect();
    (!edits.is_empty()).then(|| splice::replace_all(line, edits))
}

fn placeholders(line: &str) -> impl Iterator<Item = (String, std::ops::Range<usize>)> {
    line.match_indices("{{").filter_map(|(start, _)| {
        let (key, _) = line.get(start + 2..)?.split_once("}}")?;
        // Obsidian's own templates give a date its format after a colon.
        Some((key.split(':').next()?.trim().to_lowercase(), start..start + key.len() + 4))
    })
}

/// A property's value from untrusted text; blank for none.
pub fn property(text: Option<&str>) -> Value {
    text.map(escape::property).filter(|text| !text.is_empty()).map_or(Value::Null, Value::Text)
}

pub fn property_list<'a>(texts: impl IntoIterator<Item = &'a String>) -> Value {
    Value::List(texts.into_iter().map(|text| property(Some(text))).collect())
}
