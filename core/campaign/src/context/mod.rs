//! The properties of `campaign-context.md`.

mod typed_players;

use debrief_notes::markdown::frontmatter::{self, Properties, Value};
use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::private::uncommented;
use debrief_notes::vault::Note;
use debrief_text::language::Language;
use debrief_text::problem::{Problem, Result};

pub const CONTEXT_NOTE: &str = "campaign-context.md";

#[derive(Debug, Clone, Default)]
pub struct Context {
    pub campaign_name: Option<String>,
    pub system: Option<String>,
    pub edition: Option<String>,
    pub setting: Option<String>,
    pub tone: Option<String>,
    pub lang: Option<String>,
    pub obsidian: bool,
    pub house_rules: Vec<String>,
    pub gm: Option<String>,
    /// The names that the group goes by.
    pub party: Vec<String>,
    pub players: Vec<Player>,
}

#[derive(Debug, Clone, Default)]
pub struct Player {
    /// Empty when only the character is known.
    pub name: String,
    /// Empty when only the player is known.
    pub character: String,
    pub class: Option<String>,
    pub level: Option<String>,
    pub pronouns: Option<String>,
    pub motive: Option<String>,
    /// Other names of the character.
    pub aliases: Vec<String>,
}

impl Context {
    pub(super) fn read(note: &Note, properties: &Properties, warnings: &mut Vec<String>) -> Result<Self> {
        let refuse = |cause: &str| Problem::bad_input(format!("{}: {cause}", note.path));
        if note.text.is_empty() && !note.is_utf8 {
            return Err(refuse("this is not a text file."));
        }
        if frontmatter::body_start(&note.text) <= BOM.len() && has_stray_properties(&note.text) {
            return Err(refuse("its properties must start on the first line, between two lines of ---."));
        }
        let obsidian = match text(properties, "obsidian").map(|value| value.to_lowercase()).as_deref() {
            None | Some("true" | "yes" | "on") => true,
            Some("false" | "no" | "off") => false,
            Some(other) => return Err(refuse(&format!("obsidian must be true or false, not {other}."))),
        };
        let lang = text(properties, "lang");
        if let Some(unknown) = lang.as_ref().filter(|lang| Language::named(lang).is_none()) {
            warnings.push(format!("There are no headings in the language {unknown}, so English ones are used."));
        }
        Ok(Self {
            campaign_name: text(properties, "campaign_name"),
            system: text(properties, "system"),
            edition: text(properties, "edition"),
            setting: text(properties, "setting"),
            tone: text(properties, "tone"),
            house_rules: list(properties, "house_rules"),
            gm: text(properties, "gm").or_else(|| text(properties, "dm")),
            party: list(properties, "party"),
            players: players(properties.get("players")),
            lang,
            obsidian,
        })
    }
}

const BOM: &str = "\u{feff}";

/// Properties below a title, or without their fences, would otherwise be dropped without a word.
fn has_stray_properties(text: &str) -> bool {
    let lines: Vec<_> = lines(text.trim_start_matches(BOM)).map(|line| line.text.trim()).collect();
    let is_key = |key: &str| matches!(key, "campaign_name" | "system" | "players" | "gm" | "obsidian" | "folders");
    // Without a fence, `System: Knave` is prose.
    let is_fenced = lines.iter().filter(|line| !line.is_empty()).take(3).any(|line| *line == "---");
    let mut keys = lines.iter().filter_map(|line| Some(line.split_once(':')?.0));
    keys.any(|key| is_key(key) || (is_fenced && is_key(&key.to_lowercase())))
}

/// A list of maps is the documented shape; `Jon (Wren)` and `Jon: Wren` are what people also type.
pub fn players(value: Option<&Value>) -> Vec<Player> {
    let pair = |name: &str, character: &str| Player {
        name: unlinked(name),
        character: unlinked(character),
        ..Player::default()
    };
    match value {
        None | Some(Value::Null) => Vec::new(),
        Some(Value::List(items)) => match rejoined(items) {
            Some(line) => typed_players::read(&line).0,
            None => items.iter().flat_map(|item| players(Some(item))).collect(),
        },
        Some(Value::Text(line)) => typed_players::read(line).0,
        Some(Value::Map(map)) if ["name", "player", "character"].iter().any(|key| map.get(key).is_some()) => {
            vec![player(map)]
        }
        Some(Value::Map(map)) => map
            .iter()
            .map(|(name, value)| match value {
                Value::Map(details) => Player { name: unlinked(name), ..player(details) },
                Value::Text(character) => pair(name, character),
                Value::Null | Value::List(_) => pair(name, ""),
            })
            .collect(),
    }
}

/// YAML splits `[Jon (Wren Halloway, Wren)]` at the comma.
fn rejoined(items: &[Value]) -> Option<String> {
    let line = items.iter().map(Value::text).collect::<Option<Vec<_>>>()?.join(", ");
    typed_players::has_paired_brackets(&line).then_some(line)
}

impl Player {
    /// Why a typed line of players cannot be read whole.
    pub fn fault_in(line: &str) -> Option<String> {
        typed_players::read(line).1
    }
}

fn player(map: &Properties) -> Player {
    Player {
        name: text(map, "name").or_else(|| text(map, "player")).unwrap_or_default(),
        character: text(map, "character").unwrap_or_default(),
        class: text(map, "class"),
        level: text(map, "level"),
        pronouns: text(map, "pronouns"),
        motive: text(map, "motive"),
        aliases: [list(map, "aliases"), list(map, "alias")].concat(),
    }
}

fn text(properties: &Properties, key: &str) -> Option<String> {
    Some(list(properties, key).join(", ")).filter(|text| !text.is_empty())
}

fn list(properties: &Properties, key: &str) -> Vec<String> {
    properties.list(key).iter().map(|item| unlinked(item)).filter(|item| !item.is_empty()).collect()
}

/// A name may be given as a link to its note, and with a comment.
pub(super) fn unlinked(text: &str) -> String {
    let text = &*uncommented(text);
    let link = text.trim().strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]"));
    link.and_then(|link| link.rsplit(['|', '/']).next()).unwrap_or(text).trim().to_owned()
}
