//! The table as the campaign describes it, ready to compare with labels and spoken names.

use debrief_text::language::fold;
use debrief_text::{TITLES, is_typo};
use hashbrown::HashMap;

use super::label::{Label, has_phrase, listed};
use crate::{Campaign, EntityKind, Player};

/// Besides titles.
const NOT_GIVEN_NAMES: &str = "the,of,a,an,de,von,van,der,la,le,el,st,old,young,little,big";

/// How well a label fits a name, from the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// `benjammin88` for Jon, or a shared surname.
    Resembles,
    GivenName,
    WholeName,
    Same,
}

pub struct Roster<'a> {
    pub campaign: &'a Campaign,
    pub players: &'a [Player],
    /// Folded names, each with its seat.
    seats: Vec<(String, usize)>,
    /// Folded names of characters, whole and by given name, each with its seat.
    characters: HashMap<String, usize>,
    gm: Option<String>,
    /// An NPC's name by each of its folded names.
    npcs: std::cell::OnceCell<HashMap<String, &'a str>>,
}

impl<'a> Roster<'a> {
    pub fn new(campaign: &'a Campaign) -> Self {
        let players = campaign.context.players.as_slice();
        let (mut seats, mut characters) = (Vec::new(), HashMap::new());
        for (seat, player) in players.iter().enumerate() {
            seats.push((fold(&player.name), seat));
            for name in std::iter::once(&player.character).chain(&player.aliases) {
                seats.push((fold(name), seat));
                characters.insert(fold(name), seat);
                characters.extend(given_name(name).map(|given| (fold(given), seat)));
            }
        }
        seats.retain(|(name, _)| !name.is_empty());
        let gm = campaign.context.gm.as_deref().map(fold).filter(|gm| !gm.is_empty());
        Self { campaign, players, seats, characters, gm, npcs: std::cell::OnceCell::new() }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let players =
            self.players.iter().flat_map(|seat| [&seat.name, &seat.character].into_iter().chain(&seat.aliases));
        self.campaign.context.gm.iter().chain(players).map(String::as_str)
    }

    /// The player's name, else the character's.
    pub fn name(&self, seat: usize) -> &str {
        let player = self.players.get(seat).map(|player| player.name.as_str()).filter(|name| !name.is_empty());
        player.or_else(|| self.character(seat)).unwrap_or_default()
    }

    pub fn character(&self, seat: usize) -> Option<&str> {
        self.players.get(seat).map(|player| player.character.as_str()).filter(|name| !name.is_empty())
    }

    pub fn seat_of_character(&self, folded: &str) -> Option<usize> {
        self.characters.get(folded).copied()
    }

    /// The seat of the player or character with this whole or given name.
    pub fn seat_named(&self, folded: &str) -> Option<usize> {
        let whole = self.seats.iter().find(|(name, _)| name == folded);
        whole.or_else(|| self.seats.iter().find(|(name, _)| given_name(name) == Some(folded))).map(|&(_, seat)| seat)
    }

    /// The seats that fit the label best; several when they tie.
    pub fn seats_fitting(&self, label: &Label) -> Option<(Fit, Vec<usize>)> {
        let fits: Vec<(Fit, usize)> =
            self.seats.iter().filter_map(|(name, seat)| Some((fit(label, name)?, *seat))).collect();
        let best = fits.iter().map(|&(fit, _)| fit).max()?;
        let mut seats: Vec<usize> = fits.iter().filter(|&&(fit, _)| fit == best).map(|&(_, seat)| seat).collect();
        seats.dedup();
        Some((best, seats))
    }

    pub fn gm_fit(&self, label: &Label) -> Option<Fit> {
        fit(label, self.gm.as_deref()?)
    }

    pub fn is_gm(&self, folded: &str) -> bool {
        self.gm.as_deref().is_some_and(|gm| gm == folded || given_name(gm) == Some(folded))
    }

    pub fn npc_named(&self, folded: &str) -> Option<&'a str> {
        let index = || {
            let npcs = self.campaign.entities.iter().filter(|entity| entity.kind == EntityKind::Npc);
            npcs.flat_map(|npc| npc.names().map(|name| (fold(name), npc.name.as_str()))).collect()
        };
        self.npcs.get_or_init(index).get(folded).copied()
    }
}

/// The first word that is no title: `Sefa` in `Lady Sefa Dunn`.
pub fn given_name(name: &str) -> Option<&str> {
    name.split_whitespace().find(|word| word.len() > 1 && may_be_given(&fold(word)))
}

fn may_be_given(folded: &str) -> bool {
    !TITLES.contains(folded) && !listed(NOT_GIVEN_NAMES, folded)
}

fn fit(label: &Label, name: &str) -> Option<Fit> {
    if label.folded == name {
        return Some(Fit::Same);
    }
    if has_phrase(&label.folded, name) {
        return Some(Fit::WholeName);
    }
    let given = given_name(name)?;
    let person = label.person().map(|person| fold(&person)).unwrap_or_default();
    let words = || label.folded.split(' ').map(|word| word.trim_end_matches(|digit: char| digit.is_ascii_digit()));
    if words().any(|word| word == given) || has_phrase(&person, given) {
        return Some(Fit::GivenName);
    }
    let begins = |long: &str, short: &str| short.len() >= 3 && long.starts_with(short);
    let resembles = words().any(|word| {
        begins(word, given)
            || (begins(given, word) && may_be_given(word))
            || (label.is_handle() && given.len() >= 4 && word.contains(given))
            || is_typo(word, given)
    });
    (resembles || (label.folded.len() > 3 && has_phrase(name, &label.folded))).then_some(Fit::Resembles)
}
