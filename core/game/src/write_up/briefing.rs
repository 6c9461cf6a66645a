//! What the model is told of the campaign besides the transcript.

use std::collections::BTreeMap;

use debrief_campaign::Table;
use debrief_campaign::findings::{Claim, Findings, Support};
use debrief_campaign::names::{Matcher, Who};
use debrief_campaign::{Entity, EntityKind, Player, Role, Thread, given_name};
use debrief_llm::{ModelConfig, clip};
use debrief_text::Order;
use debrief_text::holds_word;
use debrief_text::language::fold;
use hashbrown::HashSet;
use serde::Serialize;

pub struct Briefing<'a> {
    pub table: Table<'a>,
    pub config: &'a ModelConfig,
    pub offline: &'a Findings,
    pub matcher: &'a Matcher,
    /// Who is behind each label that speaks on the record.
    roles: BTreeMap<&'a str, &'a Role>,
}

impl<'a> Briefing<'a> {
    pub fn new(table: Table<'a>, config: &'a ModelConfig, offline: &'a Findings, matcher: &'a Matcher) -> Self {
        let on_record = table.transcript.turns.iter().filter(|turn| !turn.text.is_empty());
        let roles = on_record.filter_map(|turn| Some((turn.speaker.as_deref()?, table.cast.role(turn)))).collect();
        Self { table, config, offline, matcher, roles }
    }

    pub fn language_rule(&self) -> &'static str {
        match self.table.campaign.context.lang {
            Some(_) => "Write in the language that <table> gives, but never translate a name or a quote.",
            None => "Write in the language of the session.",
        }
    }

    /// The roster, the game and its house rules: the most needed first.
    pub fn table(&self, budget: usize) -> String {
        let context = &self.table.campaign.context;
        let labelled = |label: &str, value: &Option<String>| value.as_ref().map(|value| format!("{label}: {value}"));
        let listed =
            |label, values: Vec<String>| labelled(label, &Some(values.join("; ")).filter(|all| !all.is_empty()));
        let from_memory = self.table.transcript.from_memory;
        let lines = [
            labelled("Language to write in", &context.lang),
            listed("Player characters", context.players.iter().filter_map(character).collect()),
            context.gm.as_deref().map(|gm| format!("The GM is {}", first_name(gm))),
            from_memory.then(|| "The transcript is the game master's account from memory.".to_owned()),
            listed("The party is called", context.party.clone()),
            listed("Game", context.system.iter().chain(&context.edition).cloned().collect()),
            labelled("Setting", &context.setting),
            labelled("Tone", &context.tone),
        ];
        let rules = context.house_rules.iter().map(|rule| format!("House rule: {rule}"));
        clip(lines.into_iter().flatten().chain(rules), budget)
    }

    /// The most recently active first.
    pub fn open_threads(&self, budget: usize) -> String {
        let mut threads: Vec<&Thread> = self.table.campaign.threads.iter().filter(|thread| thread.open).collect();
        threads.order_by(|a, b| b.last_session.cmp(&a.last_session));
        let summary_length = (budget * 3 / threads.len().max(1)).saturating_sub(40);
        let line = |thread: &&Thread| {
            format!("{}: {}", thread.name, thread.summary.chars().take(summary_length).collect::<String>())
        };
        clip(threads.iter().map(line), budget)
    }

    /// As many as fit, starting with those that seem to come up in this session.
    pub fn known_names(&self, budget: usize) -> String {
        let heard: HashSet<&String> =
            self.offline.entities.iter().flat_map(|found| found.known.iter().chain(&found.maybe)).collect();
        let mut entities: Vec<&Entity> = self.table.campaign.entities.iter().collect();
        entities.order_by_key(|entity| !heard.contains(&entity.path));
        let lines = entities.into_iter().map(|entity| {
            let kind = Some(word(&entity.kind)).filter(|_| entity.kind != EntityKind::Npc);
            let details: Vec<_> =
                kind.into_iter().chain(entity.aliases.iter().map(|alias| format!("also {alias}"))).collect();
            if details.is_empty() { entity.name.clone() } else { format!("{} ({})", entity.name, details.join(", ")) }
        });
        clip(lines, budget)
    }

    /// Unticks a claim that names someone at the table, unless someone in the story has that name too.
    pub fn doubt_players(&self, claim: &mut Claim, found: &Findings) {
        let context = &self.table.campaign.context;
        let people = context.players.iter().map(|player| &player.name).chain(&context.gm);
        let is_in_story = |name: &str| {
            let known = self.table.campaign.entities.iter().map(|entity| &entity.name);
            let mut names = known.chain(found.entities.iter().map(|entity| &entity.name));
            self.character(name).is_some() || names.any(|own| holds_word(own, name))
        };
        let mut named =
            people.map(|name| first_name(name)).filter(|name| name.len() > 2 && holds_word(&claim.text, name));
        if let Some(name) = named.find(|name| !is_in_story(name)).filter(|_| claim.is_sound()) {
            claim.support = Support::Doubtful(format!("It names {name}, who sits at the table."));
        }
    }

    /// The roster's name for a player character who is called `name`.
    pub fn character(&self, name: &str) -> Option<&'a str> {
        let name = fold(name);
        let is_called =
            |full: &str| !name.is_empty() && (fold(full) == name || fold(full).split(' ').next() == Some(&name));
        let mut players = self.table.campaign.context.players.iter().filter(|player| !player.character.is_empty());
        let seated = players
            .find(|player| is_called(&player.character) || player.aliases.iter().any(|alias| fold(alias) == name));
        seated.map(|player| player.character.as_str()).or_else(|| {
            self.roles.values().find_map(|&role| match role {
                Role::Player(Some(character)) if is_called(character) => Some(character.as_str()),
                _ => None,
            })
        })
    }
}

/// It favours those whom the outline heard.
pub fn matcher(table: Table, offline: &Findings) -> Matcher {
    let mut matcher = Matcher::new(table.campaign, table.cast, table.vault);
    let is_named = |entity: &Entity| offline.entities.iter().any(|found| found.known.as_ref() == Some(&entity.path));
    let named = table.campaign.entities.iter().enumerate().filter(|(_, entity)| is_named(entity));
    named.for_each(|(at, _)| matcher.meet(Who::Note(at)));
    matcher
}

fn character(player: &Player) -> Option<String> {
    let aliases = player.aliases.iter().map(|alias| format!("also {alias}"));
    let played_by = (!player.name.is_empty()).then(|| format!("played by {}", first_name(&player.name)));
    let details: Vec<String> =
        aliases.chain(player.class.clone()).chain(player.pronouns.clone()).chain(played_by).collect();
    match (player.character.as_str(), details.join(", ")) {
        ("", _) => None,
        (name, details) if details.is_empty() => Some(name.to_owned()),
        (name, details) => Some(format!("{name} ({details})")),
    }
}

/// People are called by it at the table, and the model needs no more of their names.
fn first_name(name: &str) -> &str {
    given_name(name).unwrap_or(name)
}

/// An enum's value as the schema spells it.
fn word(value: &impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}
