//! The settings in the context that say which notes are of which kind.

use debrief_notes::markdown::frontmatter::{Properties, Value};
use debrief_text::language::fold;

/// A kind of note.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Folder {
    Npcs,
    Locations,
    Factions,
    Characters,
    Sessions,
    Arcs,
    Transcripts,
    Templates,
    /// Prep notes, rules and whatever else only looks like the others.
    Ignored,
}

impl Folder {
    pub const ALL: [Self; 9] = [
        Self::Npcs,
        Self::Locations,
        Self::Factions,
        Self::Characters,
        Self::Sessions,
        Self::Arcs,
        Self::Transcripts,
        Self::Templates,
        Self::Ignored,
    ];

    /// Its key in the context, which is also its folder's default name.
    pub fn key(self) -> &'static str {
        match self {
            Self::Npcs => "npcs",
            Self::Locations => "locations",
            Self::Factions => "factions",
            Self::Characters => "characters",
            Self::Sessions => "sessions",
            Self::Arcs => "campaign-arc",
            Self::Transcripts => "transcripts",
            Self::Templates => "templates",
            Self::Ignored => "ignore",
        }
    }

    /// Takes the singular too.
    pub fn of_key(key: &str) -> Option<Self> {
        let singular = |key: &str| fold(key).trim_end_matches('s').to_owned();
        match singular(key).as_str() {
            "arc" => Some(Self::Arcs),
            "place" => Some(Self::Locations),
            "pc" => Some(Self::Characters),
            "ignored" => Some(Self::Ignored),
            key => Self::ALL.into_iter().find(|kind| singular(kind.key()) == key),
        }
    }

    /// Whether its notes are part of the campaign's story.
    pub fn is_content(self) -> bool {
        !matches!(self, Self::Transcripts | Self::Templates | Self::Ignored)
    }
}

/// What a rule says of a kind. Each is a map in the context, from kinds to one value or a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    /// A folder that holds such notes, or one such note.
    Folder,
    /// A note that has a heading for each.
    Headings,
    Tag,
    Type,
    /// Where new ones go, when that is not the kind's first folder.
    NewNotes,
    /// The note that new ones start from.
    Template,
}

impl Setting {
    pub const ALL: [Self; 6] = [Self::Folder, Self::Headings, Self::Tag, Self::Type, Self::NewNotes, Self::Template];

    pub fn key(self) -> &'static str {
        match self {
            Self::Folder => "folders",
            Self::Headings => "note_headings",
            Self::Tag => "note_tags",
            Self::Type => "note_types",
            Self::NewNotes => "new_notes",
            Self::Template => "note_templates",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule {
    pub kind: Folder,
    pub setting: Setting,
    /// A path from the campaign's folder, which is itself `.`; or a tag without `#` or a type, in lower case.
    pub value: String,
}

impl Rule {
    /// Fails with the cause when a path leads out of the campaign or could not be written to.
    pub fn new(kind: Folder, setting: Setting, value: &str) -> Result<Self, String> {
        let value = match setting {
            Setting::Tag | Setting::Type => value.trim().trim_start_matches('#').to_lowercase(),
            Setting::Folder | Setting::NewNotes => inside_campaign(kind, value)?,
            Setting::Template | Setting::Headings => {
                let path = inside_campaign(kind, value.trim().trim_start_matches("[[").trim_end_matches("]]"))?;
                format!("{}.md", path.trim_end_matches(".md"))
            }
        };
        Ok(Self { kind, setting, value })
    }

    pub fn all_in(context: &Properties, warnings: &mut Vec<String>) -> Result<Vec<Self>, String> {
        let mut rules = Vec::new();
        for setting in Setting::ALL {
            let key = setting.key();
            let items = context.get(key).map(Value::items).unwrap_or_default();
            for item in items {
                let kinds = item.map().ok_or_else(|| format!("{key} needs indented lines such as npcs: People."))?;
                for (name, values) in kinds.iter() {
                    let Some(kind) = Folder::of_key(name) else {
                        let known = Folder::ALL.map(Folder::key).join(", ");
                        warnings
                            .push(format!("{name} under {key} in the context is not used. The kinds are: {known}."));
                        continue;
                    };
                    for value in values.items().iter().filter_map(Value::text) {
                        rules.push(Self::new(kind, setting, value)?);
                    }
                }
            }
        }
        Ok(rules)
    }

    /// The rule that holds for a kind without a folder of its own.
    pub fn default_for(kind: Folder) -> Option<Self> {
        (kind != Folder::Ignored).then(|| Self { kind, setting: Setting::Folder, value: kind.key().into() })
    }
}

fn inside_campaign(kind: Folder, path: &str) -> Result<String, String> {
    let parts: Vec<_> = path.trim().split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if parts.iter().any(|part| part.starts_with('.') || part.contains(':') || part.contains(char::is_control)) {
        return Err(format!("the {} folder, {path}, must be a visible folder inside the campaign's own.", kind.key()));
    }
    Ok(if parts.is_empty() { ".".into() } else { parts.join("/") })
}
