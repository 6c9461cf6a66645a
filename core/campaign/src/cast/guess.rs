//! Identities for the labels that names did not settle, from what their speakers do.

use std::cmp::Reverse;

use debrief_text::Order;
use debrief_text::language::fold;
use hashbrown::HashSet;

use super::behaviour::{NameUse, Spellings};
use super::label::{Label, LabelKind, has_phrase, is_gm_title};
use super::roster::{Roster, given_name};
use super::{Identity, Speaker};

/// What a character of the roster counts for, in sentences that tell of a character's deeds.
const KNOWN_ROLE: usize = 3;

/// A table writes all its labels one way: `Jon (Wren)` and `Mara (GM)`, or `Wren (Jon)` and `GM (Mara)`.
pub fn put_people_first(speakers: &mut [Speaker], roster: &Roster) {
    let as_a_role = |name: &str| {
        let given = given_name(name).unwrap_or(name);
        let told = speakers.iter().filter_map(|one| one.behaviour.names.get(given)).map(|used| used.narrates);
        told.sum::<usize>()
            + usize::from(is_gm_title(name))
            + KNOWN_ROLE * usize::from(roster.seat_of_character(name).is_some())
    };
    // Beside another label of the GM's, `GM (Orla)` names whom they voice.
    let is_voicing = speakers.iter().filter(|speaker| speaker.label.kind == LabelKind::Gm).count() > 1;
    let two_names = |label: &Label| label.two_names().filter(|_| !(is_voicing && label.kind == LabelKind::Gm));
    let pairs = speakers.iter().filter_map(|speaker| two_names(&speaker.label));
    let (outside, inside) =
        pairs.fold((0, 0), |sums, [name, aside]| (sums.0 + as_a_role(&name), sums.1 + as_a_role(&aside)));
    if outside > inside + 1 {
        let is_role_first = |names: [String; 2]| !is_gm_title(&names[1]) && roster.npc_named(&names[1]).is_none();
        let labels = speakers.iter_mut().map(|speaker| &mut speaker.label);
        labels.filter(|label| two_names(label).is_some_and(is_role_first)).for_each(|label| label.turn_round());
    }
}

pub fn from_behaviour(speakers: &mut [Speaker], spellings: &Spellings, roster: &Roster) {
    find_bots(speakers);
    find_gm(speakers, roster);
    find_npcs(speakers, roster);
    fill_seats(speakers, roster);
    name_guests(speakers, spellings, roster);
}

fn open<'a, 'b>(speakers: &'a mut [Speaker<'b>]) -> impl Iterator<Item = &'a mut Speaker<'b>> {
    speakers.iter_mut().filter(|speaker| speaker.identity.is_none())
}

fn guess(speaker: &mut Speaker, identity: Identity) {
    (speaker.identity, speaker.unsure) = (Some(identity), true);
}

fn is_gm(speaker: &Speaker) -> bool {
    speaker.identity == Some(Identity::Gm)
}

fn find_bots(speakers: &mut [Speaker]) {
    for speaker in open(speakers).filter(|speaker| speaker.behaviour.rolls * 5 > speaker.behaviour.turns * 4) {
        speaker.identity = Some(Identity::Nobody);
    }
}

fn find_gm(speakers: &mut [Speaker], roster: &Roster) {
    // One label for everyone tells nothing about who speaks.
    if let [only] = speakers
        && only.identity.is_none()
        && (only.label.kind == LabelKind::Numbered || only.behaviour.player_cues > 1)
    {
        only.identity = Some(Identity::Unknown);
    }
    if !speakers.iter().any(is_gm) {
        let score = |speaker: &Speaker| {
            let behaviour = &speaker.behaviour;
            (behaviour.gm_cues * 3 + behaviour.bytes / 200).saturating_sub(behaviour.player_cues * 2)
        };
        // A player of the context may be running the game tonight, so a silent stranger is not the GM by default.
        let best = speakers.iter().map(score).max().unwrap_or_default();
        let candidate = open(speakers).min_by_key(|speaker| Reverse(score(speaker)));
        if let Some(speaker) = candidate.filter(|speaker| score(speaker) * 2 >= best)
            && (speaker.behaviour.gm_cues > 0 || best > 1 || !roster.players.is_empty())
        {
            guess(speaker, Identity::Gm);
        }
    }
    // Speaker detection often gives the GM's other voices labels of their own.
    for speaker in open(speakers).filter(|speaker| speaker.label.kind == LabelKind::Numbered) {
        if speaker.behaviour.gm_cues >= 3 + speaker.behaviour.player_cues * 4 {
            guess(speaker, Identity::Gm);
        }
    }
}

/// In a virtual tabletop's log the GM posts under NPCs' names: labels that the GM narrates and that never play.
fn find_npcs(speakers: &mut [Speaker], roster: &Roster) {
    let by_gm = names_used_by_gm(speakers);
    let named_for_character = |speaker: &Speaker| roster.seat_of_character(&speaker.label.folded).is_some();
    let players_post_in_character = speakers.iter().any(named_for_character);
    for speaker in open(speakers).filter(|speaker| speaker.label.kind == LabelKind::Name) {
        let Some(name) = speaker.label.person() else { continue };
        let given = given_name(&name).map(fold).unwrap_or_default();
        let (used, behaviour) = (by_gm(&given), &speaker.behaviour);
        let narrates_itself = behaviour.names.get(&given).is_some_and(|own| own.narrates > 0);
        let asks_or_acts = behaviour.player_cues * 10 > behaviour.turns.min(25);
        let plays = asks_or_acts || narrates_itself || used.addresses > 0;
        if !plays && (players_post_in_character || (used.narrates > 0 && behaviour.turns <= 25)) {
            guess(speaker, Identity::Npc(name));
        }
    }
}

fn names_used_by_gm(speakers: &[Speaker]) -> impl Fn(&str) -> NameUse + use<> {
    let gms: Vec<_> = speakers.iter().filter(|one| is_gm(one)).map(|gm| gm.behaviour.names.clone()).collect();
    move |name| {
        gms.iter().filter_map(|names| names.get(name)).fold(NameUse::default(), |sum, used| NameUse {
            claims: sum.claims + used.claims,
            narrates: sum.narrates + used.narrates,
            addresses: sum.addresses + used.addresses,
            ..sum
        })
    }
}

/// How strongly a speaker's use of a name says that it is their own.
fn ownership(used: &NameUse) -> usize {
    (used.claims * 4 + used.narrates * 2 + used.answers_to * 2).saturating_sub(used.addresses * 3)
}

fn fill_seats(speakers: &mut [Speaker], roster: &Roster) {
    let taken = |speakers: &[Speaker], seat| speakers.iter().any(|one| one.identity == Some(Identity::Seat(seat)));
    let mut bids = Vec::new();
    for (index, speaker) in speakers.iter().enumerate().filter(|(_, speaker)| speaker.identity.is_none()) {
        let mut scores = vec![0; roster.players.len()];
        for (name, used) in &speaker.behaviour.names {
            if let Some(seat) = roster.seat_named(name) {
                scores[seat] += ownership(used);
            }
        }
        let offers = scores.into_iter().enumerate().filter(|&(_, score)| score > speaker.behaviour.turns / 100);
        bids.extend(offers.map(|(seat, score)| (Reverse(score), index, seat)));
    }
    bids.order();
    for (_, index, seat) in bids {
        if speakers[index].identity.is_none() && !taken(speakers, seat) {
            guess(&mut speakers[index], Identity::Seat(seat));
        }
    }

    // The last label takes the last seat, unless it bears a real name other than that player's.
    let free: Vec<usize> = (0..roster.players.len()).filter(|&seat| !taken(speakers, seat)).collect();
    let mut left: Vec<_> = open(speakers).filter(|speaker| !speaker.behaviour.is_passing).collect();
    if let ([seat], [speaker]) = (&free[..], &mut left[..])
        && (!speaker.label.is_real_name() || roster.players[*seat].name.is_empty())
    {
        guess(speaker, Identity::Seat(*seat));
    }
}

/// Whoever is left is a player. Their character is the name that they use as their own.
fn name_guests(speakers: &mut [Speaker], spellings: &Spellings, roster: &Roster) {
    let by_gm = names_used_by_gm(speakers);
    let mut bids = Vec::new();
    for (index, speaker) in speakers.iter().enumerate().filter(|(_, speaker)| speaker.identity.is_none()) {
        for (name, used) in &speaker.behaviour.names {
            let is_own_label = has_phrase(&speaker.label.folded, name);
            // People answer to their real names too, and react to the NPCs whom the GM narrates.
            let own = if is_own_label { used.narrates * 2 } else { ownership(used) };
            let as_npc = by_gm(name).claims * 4 + by_gm(name).narrates.saturating_sub(by_gm(name).addresses);
            let score = own.saturating_sub(as_npc);
            // Someone whose label is their real name answers to another only as a character, unless it is a short form.
            let is_called_in_play = used.answers_to >= 2
                && by_gm(name).addresses >= 2
                && speaker.label.is_real_name()
                && speaker.label.folded.chars().take(2).ne(name.chars().take(2));
            if score >= 2 + speaker.behaviour.turns / 50
                && (used.turn.is_some() || is_called_in_play)
                && roster.seat_named(name).is_none()
                && roster.npc_named(name).is_none()
                && !roster.is_gm(name)
                && (is_own_label || !speakers.iter().any(|other| has_phrase(&other.label.folded, name)))
            {
                bids.push((Reverse(score), index, name.clone()));
            }
        }
    }
    for speaker in open(speakers) {
        speaker.identity = speaker.label.character().map(|name| Identity::Guest(Some(name.to_owned())));
    }
    bids.order();
    let mut given_out = HashSet::new();
    for (_, index, name) in bids {
        let speaker = &mut speakers[index];
        if speaker.identity.is_none() && given_out.insert(name.clone()) {
            let from_label = speaker.label.person().filter(|_| has_phrase(&speaker.label.folded, &name));
            guess(speaker, Identity::Guest(from_label.or_else(|| spellings.get(&name).cloned())));
        }
    }
    for speaker in open(speakers) {
        speaker.identity = Some(Identity::Guest(None));
        speaker.unsure =
            !speaker.behaviour.is_passing && (!roster.players.is_empty() || speaker.label.kind == LabelKind::Numbered);
    }
}
