//! Starts a new note from the user's template or the built-in one.

use super::Draft;
use crate::campaign::{Campaign, Folder};
use crate::language::{Language, Phrase};
use crate::markdown::frontmatter::{self, Value};
use crate::markdown::{escape, splice};
use crate::vault::{Vault, join};

/// The file's name under `templates/`, and the built-in text.
#[derive(Clone, Copy)]
pub struct Template(&'static str, &'static str);

macro_rules! built_in {
    ($name:literal) => {
        Template($name, include_str!(concat!("../../templates/", $name)))
    };
}

impl Template {
    pub const RECAP: Self = built_in!("session-recap.md");
    pub const NPC: Self = built_in!("npc-profile.md");
    pub const LOCATION: Self = built_in!("location-profile.md");
    pub const FACTION: Self = built_in!("faction-profile.md");

    /// The template with each `{{key}}` of `values` filled in as text, and with `properties` set.
    pub fn start(
        self,
        source: &Templates,
        draft: &mut Draft,
        values: &[(&str, &str)],
        properties: &[(&str, Value)],
    ) -> String {
        let Self(name, built_in) = self;
        let path = source.vault.spelled(&join(source.campaign.layout.folder(Folder::Templates), name));
        if let Some(note) = source.vault.note(&path) {
            match with_properties(filled(note.text.trim_start_matches('\u{feff}'), values), properties) {
                Ok(text) => return text,
                Err(error) => draft.warn(format!("{path}: {error} The built-in template is used instead.")),
            }
        }
        let text = filled(&translated(built_in, source.language), values);
        with_properties(text.clone(), properties).unwrap_or(text)
    }
}

/// Where templates are looked up, and the language of the built-in ones.
pub struct Templates<'a> {
    pub vault: &'a Vault,
    pub campaign: &'a Campaign,
    pub language: Language,
}

/// An empty value leaves the template's own.
fn with_properties(text: String, properties: &[(&str, Value)]) -> Result<String, frontmatter::YamlError> {
    let mut known = properties.iter().filter(|(_, value)| !value.items().is_empty());
    known.try_fold(text, |text, (key, value)| frontmatter::set(&text, key, value))
}

fn translated(template: &str, language: Language) -> String {
    let line = |line: &str| match line.strip_prefix("## ").and_then(|title| Phrase::meanings(title).first()) {
        Some(&phrase) => format!("## {}\n", language.say(phrase)),
        None => format!("{line}\n"),
    };
    template.lines().map(line).collect()
}

fn filled(template: &str, values: &[(&str, &str)]) -> String {
    let body_start = frontmatter::body_start(template);
    let edits = crate::markdown::lines::lines(template).filter_map(|line| {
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
    Some(format!("{key}{}", frontmatter::scalar(&text)))
}

/// None when the line has no placeholder of ours. One pass, so a value that looks like a placeholder stays text.
fn fill(line: &str, values: &[(&str, &str)], escaped: fn(&str) -> String) -> Option<String> {
    let line = line.replace("<% tp.file.title %>", "{{title}}");
    let edits: Vec<_> = placeholders(&line)
        .filter_map(|(key, range)| {
            values.iter().find(|(known, _)| *known == key).map(|(_, value)| (range, escaped(value)))
        })
        .collect();
    (!edits.is_empty()).then(|| splice::replace_all(&line, edits))
}

fn placeholders(line: &str) -> impl Iterator<Item = (String, std::ops::Range<usize>)> {
    line.match_indices("{{").filter_map(|(start, _)| {
        let (key, _) = line.get(start + 2..)?.split_once("}}")?;
        Some((key.trim().to_lowercase(), start..start + key.len() + 4))
    })
}

/// A property's value from untrusted text; blank for none.
pub fn property(text: Option<&str>) -> Value {
    text.map(escape::property).filter(|text| !text.is_empty()).map_or(Value::Null, Value::Text)
}

pub fn property_list<'a>(texts: impl IntoIterator<Item = &'a String>) -> Value {
    Value::List(texts.into_iter().map(|text| property(Some(text))).collect())
}
