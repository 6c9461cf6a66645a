//! Identities that follow from names alone: the glossary, the context and the label's own words.

use debrief_text::language::fold;

use super::label::{Label, LabelKind};
use super::roster::{Fit, Roster};
use super::{Identity, Speaker};

pub fn from_labels(speakers: &mut [Speaker], roster: &Roster) {
    let remembered: Vec<(String, &str)> =
        roster.campaign.glossary.speakers.iter().map(|(label, value)| (fold(label), value.as_str())).collect();
    for speaker in speakers {
        let label = &speaker.label;
        let remembered = remembered.iter().rfind(|(known, _)| *known == label.folded);
        if let Some((_, value)) = remembered.filter(|_| label.kind != LabelKind::Numbered) {
            speaker.identity = Some(from_value(value, label, roster));
        } else if let Some((identity, sure)) = from_label(label, roster) {
            (speaker.identity, speaker.unsure) = (Some(identity), !sure);
        }
    }
}

/// Reads an answer of the review, or an entry of the glossary.
pub fn from_value(value: &str, label: &Label, roster: &Roster) -> Identity {
    let folded = fold(value);
    if let Some(seat) = roster.seat_named(&folded) {
        return Identity::Seat(seat);
    }
    let npc = roster.npc_named(&label.folded).map(str::to_owned);
    match folded.as_str() {
        "nobody" => Identity::Nobody,
        "player" => Identity::Guest(label.character().map(str::to_owned)),
        "npc" => Identity::Npc(npc.or_else(|| label.person()).unwrap_or_else(|| label.written.to_owned())),
        _ if roster.is_gm(&folded) || Label::read(value).kind == LabelKind::Gm => {
            npc.map_or(Identity::Gm, Identity::Npc)
        }
        _ => match roster.npc_named(&folded) {
            Some(name) => Identity::Npc(name.to_owned()),
            None => Identity::Guest(Some(value.trim().to_owned())),
        },
    }
}

/// The identity, and whether it is sure.
fn from_label(label: &Label, roster: &Roster) -> Option<(Identity, bool)> {
    let seats = roster.seats_fitting(label);
    let gm = roster.gm_fit(label);
    // A name in the context wins over what the word usually means: a player may be called MJ.
    if gm == Some(Fit::Same) {
        return Some((Identity::Gm, true));
    }
    if let Some((Fit::Same, seats)) = &seats
        && let [seat] = seats[..]
    {
        return Some((Identity::Seat(seat), true));
    }
    let identity = match label.kind {
        LabelKind::Gm => label.character().filter(|name| voices(label, name, roster)).map_or(Identity::Gm, npc(roster)),
        LabelKind::Several => Identity::Several,
        LabelKind::Bot => Identity::Nobody,
        LabelKind::Unknown => Identity::Unknown,
        LabelKind::Numbered => return None,
        LabelKind::Name => return from_name(label, gm, seats, roster),
    };
    Some((identity, true))
}

fn from_name(
    label: &Label,
    gm: Option<Fit>,
    seats: Option<(Fit, Vec<usize>)>,
    roster: &Roster,
) -> Option<(Identity, bool)> {
    if let Some(name) = roster.npc_named(&label.folded) {
        return Some((Identity::Npc(name.to_owned()), true));
    }
    let seat_fit = seats.as_ref().map(|(fit, _)| *fit);
    if gm > seat_fit {
        let identity = label.character().filter(|name| voices(label, name, roster)).map_or(Identity::Gm, npc(roster));
        return Some((identity, gm > Some(Fit::Resembles)));
    }
    let (fit, seats) = seats?;
    match seats[..] {
        [seat] if gm < seat_fit => Some((Identity::Seat(seat), fit > Fit::Resembles)),
        [_, _, ..] if label.written.contains([',', '/', '&', '+']) => Some((Identity::Several, true)),
        _ => None,
    }
}

/// Whether the name in the GM's brackets is an NPC's, and not the GM's own: `GM (as Torvald)`, but not `GM (Mara)`.
fn voices(label: &Label, name: &str, roster: &Roster) -> bool {
    label.written.contains("(as ") || label.written.contains(" as ") || roster.npc_named(&fold(name)).is_some()
}

fn npc(roster: &Roster) -> impl Fn(&str) -> Identity {
    |name| Identity::Npc(roster.npc_named(&fold(name)).unwrap_or(name).to_owned())
}
