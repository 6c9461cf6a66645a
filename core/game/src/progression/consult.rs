//! Has a model pick the moments, and checks each against the log.

use std::collections::{BTreeMap, BTreeSet};

use debrief_campaign::Table;
use debrief_campaign::audience::Steering;
use debrief_campaign::findings::{Claim, Moment, Support};
use debrief_campaign::{Cast, Role};
use debrief_llm::ground::{Ground, HOW_TO_CITE, Said, tidy};
use debrief_llm::{Asked, Model, Question, clip};
use debrief_notes::markdown::plain;
use debrief_notes::vault::Vault;
use debrief_text::Order;
use debrief_text::language::{Language, Phrase, fold};
use debrief_text::problem::Problem;
use debrief_transcript::Transcript;
use schemars::JsonSchema;
use serde::Deserialize;

use super::home::Home;
use super::passages::Passage;
use super::roster::{Member, seat_of};

const INSTRUCTIONS: &str = include_str!("instructions.txt");
/// The characters' notes take at most one part in this many of a prompt.
const NOTES_SHARE: usize = 5;
/// How many turns above a quote may say whom it is about.
const NAMING_REACH: usize = 3;

#[derive(Deserialize, JsonSchema)]
struct Answer {
    moments: Vec<Picked>,
}

#[derive(Deserialize, JsonSchema)]
struct Picked {
    /// As the roster names the character.
    character: String,
    #[serde(flatten)]
    said: Said,
    /// It happened off screen, and the character does not know of it.
    #[serde(default)]
    unknown_to_character: bool,
}

pub struct Setting<'a> {
    root: &'a str,
    /// By turn, for notes: the character whom it is about, who is named only if on the public roster, and whether it
    /// is unknown to them.
    owners: Vec<Option<(&'a str, bool)>>,
    answers: &'a BTreeMap<String, String>,
    language: Language,
}

impl Steering for Setting<'_> {}

impl<'a> Setting<'a> {
    pub fn new(home: &'a Home, log: &[Passage], answers: &'a BTreeMap<String, String>, language: Language) -> Self {
        let owner = |passage: &Passage| Some((home.members.get(passage.owner?)?.character(), passage.is_unknown));
        Self { root: &home.campaign.root, owners: log.iter().map(owner).collect(), answers, language }
    }
}

pub fn ask(((transcript, vault), setting): &((Transcript, Vault), Setting), model: &mut Model) -> Asked<Vec<Moment>> {
    let advice = "The roster is private. To have a model find the characters' moments, allow private text.";
    let home = &Home::load(vault, setting.root).map_err(|_| Problem::bad_input(advice))?;
    let (cast, language) = (&Cast::infer(transcript, &home.campaign, setting.answers), setting.language);
    let table = Table { transcript, cast, campaign: &home.campaign, vault };
    let (roster, notes) = (roster(table, home), notes(table, home, model));
    let member = |name: &str| home.members.iter().find(|member| member.character() == name);
    let owners: Vec<_> = setting.owners.iter().map(|owner| member(owner.as_ref()?.0)).collect();
    // The model sees a label or a heading that was taken off a passage as its speaker.
    let mut shown = transcript.clone();
    for (turn, owner) in shown.turns.iter_mut().zip(&setting.owners) {
        let label = |(name, is_unknown)| format!("{} {name}", if is_unknown { "Unknown to" } else { "About" });
        turn.speaker = owner.filter(|(name, _)| member(name).is_some()).map(label);
    }
    let instructions = format!("{INSTRUCTIONS}\n{HOW_TO_CITE}\nWrite in {language:?}.");
    model.announce("the log, the roster and the characters' notes", 0);
    let parts = model.read::<Answer>(&shown, 0, |_| {
        Question::new("Finding the characters' moments", &instructions)
            .hints("notes", &notes)
            .material("roster", &roster)
    })?;

    let mut ground = Ground::new(table.transcript);
    ground.write_in(language);
    ground.know(&roster);
    ground.know(&notes);
    table.campaign.entities.iter().flat_map(|entity| entity.names()).for_each(|name| ground.know_name(name));
    let (mut moments, mut strangers) = (Vec::new(), BTreeSet::new());
    for Picked { character, mut said, unknown_to_character } in parts.into_iter().flat_map(|part| part.answer.moments) {
        let Some(member) = seat_of(&home.members, &character).and_then(|seat| home.members.get(seat)) else {
            strangers.insert(tidy(&character));
            continue;
        };
        let label = super::characters::unknown_to(&said.text).map(|(_, rest)| rest.to_owned());
        let unknown_to_character = unknown_to_character || label.is_some();
        said.text = label.unwrap_or(said.text);
        let mut claim = ground.claim(&said);
        if claim.support.doubt().is_none() && !unknown_to_character && !involves(&claim, member, table, &owners) {
            claim.support = Support::Doubtful(format!("The quoted passage does not name {}.", member.character()));
        }
        moments.push(Moment { character: member.character().to_owned(), claim, unknown_to_character });
    }
    for name in strangers {
        model.warn(format!("The model gave a moment to {name}, who is not on the roster. It was left out."));
    }
    moments.order_by_key(|moment| moment.claim.evidence.first().map(|evidence| (evidence.turn, evidence.start)));
    Ok(moments)
}

fn roster(table: Table, home: &Home) -> String {
    let line = |member: &Member| {
        let labels = table.transcript.turns.iter().filter(|turn| speaks_as(table.cast.role(turn), member));
        let labels: BTreeSet<_> = labels.filter_map(|turn| turn.speaker.as_deref()).collect();
        let details = [
            (Language::English.say(Phrase::Player), member.player.name.clone()),
            ("Speaks as", labels.into_iter().collect::<Vec<_>>().join(", ")),
            ("Motive", member.player.motive.clone().unwrap_or_default()),
        ];
        let details =
            details.iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| format!("; {label}: {value}"));
        format!("{}{}\n", member.character(), details.collect::<String>())
    };
    home.members.iter().map(line).collect()
}

/// The latest lines of each note that fit.
fn notes(table: Table, home: &Home, model: &Model) -> String {
    let budget = model.room() / NOTES_SHARE / home.members.len().max(1);
    let note = |member: &Member| {
        let text = plain(&table.vault.note(member.note.as_ref()?)?.text);
        let latest = clip(text.lines().rev(), budget);
        let lines: Vec<_> = latest.lines().rev().collect();
        (!lines.is_empty()).then(|| format!("The note of {}:\n{}\n\n", member.character(), lines.join("\n")))
    };
    home.members.iter().filter_map(note).collect()
}

fn speaks_as(role: &Role, member: &Member) -> bool {
    matches!(role, Role::Player(Some(name)) if name == member.character())
}

/// Whether the character speaks or is named in the cited turns or just above them.
fn involves(claim: &Claim, member: &Member, table: Table, owners: &[Option<&Member>]) -> bool {
    let names: Vec<_> =
        member.names().chain([member.player.name.as_str()]).map(fold).filter(|name| !name.is_empty()).collect();
    let mut nearby = claim.evidence.iter().flat_map(|cited| cited.turn.saturating_sub(NAMING_REACH)..=cited.turn);
    nearby.any(|at| {
        let owner = owners.get(at).copied().flatten();
        owner.is_some_and(|owner| owner.character() == member.character())
            || table.transcript.turns.get(at).is_some_and(|turn| {
                let text = format!(" {} ", fold(&turn.text.replace(['\'', '’'], " ")));
                let is_named =
                    |name: &String| text.contains(&format!(" {name} ")) || turn.text.contains(member.character());
                speaks_as(table.cast.role(turn), member) || names.iter().any(is_named)
            })
    })
}
