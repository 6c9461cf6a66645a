//! The setup's fields and questions, and the properties that they change.

use debrief_campaign::review::{Choice, Decisions, Field, FieldKind, Question};
use debrief_campaign::{DEFAULT_SESSION_FILE, NameFrom, Naming, Player, players, session_file_error};
use debrief_notes::markdown::frontmatter::{Properties, Value};
use debrief_text::language::{Language, Phrase, fold};

use super::habits::{Habits, Inferred};
use super::speakers::Speakers;

/// Each value is what the user typed, else what the context says, else what the vault suggests.
pub struct Form<'a> {
    context: &'a Properties,
    decisions: &'a Decisions,
    pub fields: Vec<Field>,
    pub questions: Vec<Question>,
    /// Only what differs from the context, so that everything else in it stays as it is written.
    pub changes: Vec<(&'static str, Value)>,
}

impl<'a> Form<'a> {
    pub fn new(
        context: &'a Properties,
        habits: &Habits,
        speakers: Option<Speakers>,
        folder_name: &str,
        decisions: &'a Decisions,
    ) -> Self {
        let mut form = Self { context, decisions, fields: Vec::new(), questions: Vec::new(), changes: Vec::new() };
        form.text("campaign_name", "Campaign name", Some(folder_name).filter(|_| context.is_empty()), "");
        form.text("system", "Game system", None, "");
        form.text("setting", "Setting", None, "");
        form.text("tone", "Tone", None, "");
        form.table(speakers, &habits.players);
        form.party();
        let lang = form.text("lang", "Language of the notes (blank: that of each transcript)", None, "");
        if decisions.typed("lang").is_some() && Language::named(&lang).is_none() {
            form.refuse(&format!(
                "There are no headings in {lang}. Use en, fr, de, es, it, pt or pl, or leave it blank."
            ));
        }
        form.obsidian();

        let label = "File name of a recap ({N} number, {title}, {date})";
        let pattern = form.inferred("session_file", label, habits.session_file.as_ref(), DEFAULT_SESSION_FILE);
        if let Some(cause) = session_file_error(&pattern).filter(|_| !pattern.is_empty()) {
            form.refuse(cause);
        }
        let language = Language::named(&lang).unwrap_or_default();
        let (history, events) = (language.say(Phrase::PartyHistory), language.say(Phrase::EventsHere));
        let label = "Heading for sessions in an NPC's note that has none";
        form.inferred("history_heading", label, habits.history_heading.as_ref(), history);
        let label = "Heading for sessions in a place's note that has none";
        form.inferred("events_heading", label, habits.events_heading.as_ref(), events);
        form.naming(habits);
        form
    }

    /// `default` is what holds without the key, so it is not saved.
    fn text(&mut self, key: &'static str, label: &str, found: Option<&str>, default: &str) -> String {
        let saved = Some(self.context.list(key).join(", ")).filter(|saved| !saved.is_empty());
        let value = self.show(key, label, saved.as_deref().or(found).unwrap_or(default));
        if value != saved.as_deref().unwrap_or(default) && (saved.is_some() || !value.is_empty()) {
            self.changes.push((key, if value.is_empty() { Value::Null } else { value.as_str().into() }));
        }
        value
    }

    fn inferred(&mut self, key: &'static str, label: &str, found: Option<&Inferred>, default: &str) -> String {
        let shown = found.filter(|_| self.context.text(key).is_none());
        let label = shown.map_or_else(|| label.to_owned(), |found| format!("{label}, as in “{}”", found.example));
        self.text(key, &label, found.map(|found| found.value.as_str()), default)
    }

    fn show(&mut self, key: &str, label: &str, untouched: &str) -> String {
        let value = self.decisions.fields.get(key).map_or(untouched, |typed| typed.trim());
        self.fields.push(Field::new(key, label, FieldKind::Text, value));
        value.to_owned()
    }

    /// Puts an error on the last field, and takes back its change.
    fn refuse(&mut self, cause: &str) {
        if let Some(field) = self.fields.last_mut() {
            field.error = Some(cause.to_owned());
            self.changes.retain(|(key, _)| *key != field.id);
        }
    }

    fn party(&mut self) {
        let saved = self.context.list("party").join(", ");
        let names = self.show("party", "Names of the party", &saved);
        if names != saved {
            self.changes.push(("party", Value::list(names.split(',').map(str::trim).filter(|name| !name.is_empty()))));
        }
    }

    fn obsidian(&mut self) {
        let saved = self.context.flag("obsidian").unwrap_or(true);
        let value = self.decisions.fields.get("obsidian").map_or(saved, |typed| typed == "true");
        self.fields.push(Field::new(
            "obsidian",
            "Link names and tidy properties (Obsidian mode)",
            FieldKind::Toggle,
            value,
        ));
        self.changes.extend((value != saved).then(|| ("obsidian", value.to_string().into())));
    }

    /// The game master and the players: from the speakers where there are any, but what is typed wins.
    fn table(&mut self, speakers: Option<Speakers>, found: &[Player]) {
        let start = self.fields.len();
        let heard_gm = speakers.as_ref().and_then(|speakers| speakers.gm.as_deref());
        self.text("gm", "Game master", heard_gm, self.context.text("dm").unwrap_or_default());
        self.players(found, speakers.as_ref().map(|speakers| speakers.players.as_slice()));
        if let Some(speakers) = speakers {
            let roster = self.fields.split_off(start);
            self.fields.extend(roster.into_iter().filter(|field| self.decisions.fields.contains_key(&field.id)));
            self.fields.extend(speakers.fields);
            self.questions.extend(speakers.questions);
        }
    }

    fn players(&mut self, found: &[Player], heard: Option<&[Player]>) {
        let saved = players(self.context.get("players"));
        let known = heard.unwrap_or(if saved.is_empty() { found } else { &saved });
        let line = self.show("players", "Players, as Jon (Wren), Ada (Sefa)", &players_line(known));
        if line == players_line(&saved) {
            return;
        }
        if let Some(cause) = Player::fault_in(&line).filter(|_| line != players_line(known)) {
            return self.refuse(&cause);
        }
        let typed = if line == players_line(known) { known.to_vec() } else { players(Some(&line.into())) };
        let written = self.context.get("players").map(Value::items).unwrap_or_default();
        let entries = typed.iter().map(|player| {
            let is_same = |other: &Player| match (fold(&player.character), fold(&other.character)) {
                (one, another) if one.is_empty() || another.is_empty() => fold(&player.name) == fold(&other.name),
                (one, another) => one == another,
            };
            // A character whose name was only corrected keeps its details.
            let is_renamed = |other: &Player| !other.name.is_empty() && other.name == player.name && typed.iter().all(|new| new.character != other.character);
            let earlier = saved.iter().chain(found).find(|other| is_same(other)).or_else(|| saved.iter().find(|other| is_renamed(other)));
            let is_earlier = |item: &&Value| matches!((players(Some(item)).as_slice(), earlier), ([one], Some(earlier)) if (&one.name, &one.character) == (&earlier.name, &earlier.character));
            player_entry(player, earlier, written.iter().find(is_earlier).and_then(Value::map))
        });
        self.changes.push(("players", Value::List(entries.collect())));
    }

    fn naming(&mut self, habits: &Habits) {
        let found = habits.naming.map(|naming| if naming == Naming::Natural { "natural" } else { "slug" });
        let options = [("slug", "As a slug: old-mill.md"), ("natural", "As the name: Old Mill.md")];
        self.ask("file_names", "How are new notes named?", &options, found);
        let found = match habits.name_from {
            NameFrom::File => None,
            NameFrom::Title => Some("title"),
            NameFrom::Heading => Some("heading"),
        };
        let options = [("file", "Its file name"), ("title", "Its title property"), ("heading", "Its first heading")];
        self.ask("name_from", "What names a note that has no name property?", &options, found);
    }

    /// Asked only where there is something to go by. The first option is the default.
    fn ask(&mut self, key: &'static str, text: &str, options: &[(&str, &str)], found: Option<&str>) {
        let saved = self.context.text(key).map(fold);
        let guess = saved.as_deref().or(found);
        if guess.is_none() && !self.decisions.answers.contains_key(key) {
            return;
        }
        let default = options.first().map(|(value, _)| *value);
        let choices = options.iter().map(|&(value, label)| Choice::new(value, label)).collect();
        let question = Question::new(key, text.to_owned(), choices, guess.or(default), self.decisions);
        let answer = question.answer.as_deref().filter(|answer| Some(*answer) != saved.as_deref().or(default));
        self.changes.extend(answer.map(|answer| (key, answer.into())));
        self.questions.push(question);
    }
}

fn players_line(players: &[Player]) -> String {
    let entry = |Player { name, character, .. }: &Player| match character.as_str() {
        "" => name.clone(),
        _ => format!("{name} ({character})").trim_start().to_owned(),
    };
    players.iter().map(entry).collect::<Vec<_>>().join(", ")
}

/// The typed names, with whatever else was known of the player and whatever else their `written` entry holds.
fn player_entry(typed: &Player, earlier: Option<&Player>, written: Option<&Properties>) -> Value {
    let text =
        |text: Option<&String>| text.filter(|text| !text.is_empty()).map_or(Value::Null, |text| text.as_str().into());
    let names = [("name", text(Some(&typed.name))), ("character", text(Some(&typed.character)))];
    let is_name = |key: &str| matches!(fold(key).as_str(), "name" | "player" | "character");
    let mut details: Vec<(&str, Value)> =
        match (written.filter(|entry| entry.iter().any(|(key, _)| is_name(key))), earlier) {
            (Some(entry), _) => {
                entry.iter().filter(|(key, _)| !is_name(key)).map(|(key, value)| (key, value.clone())).collect()
            }
            (None, Some(Player { class, level, pronouns, aliases, .. })) => {
                let details = [("class", class), ("level", level), ("pronouns", pronouns)]
                    .map(|(key, value)| (key, text(value.as_ref())));
                let details = details.into_iter().chain([("aliases", Value::list(aliases.clone()))]);
                details.filter(|(_, value)| !value.items().is_empty()).collect()
            }
            (None, None) => Vec::new(),
        };
    let known = earlier.map(|earlier| earlier.aliases.as_slice()).unwrap_or_default();
    let new: Vec<_> = typed.aliases.iter().filter(|alias| !known.contains(alias)).collect();
    if !new.is_empty() {
        details.retain(|(key, _)| !matches!(fold(key).as_str(), "alias" | "aliases"));
        details.push(("aliases", Value::list(known.iter().chain(new).map(String::as_str))));
    }
    Value::Map(names.into_iter().chain(details).collect())
}
