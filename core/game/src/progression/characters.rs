//! The review's groups of moments, one for each player character.

use debrief_campaign::findings::Moment;
use debrief_campaign::review::{Group, Sieve, Sifted, mentions};
use debrief_text::language::{Language, Phrase, fold};

use super::roster::Member;

pub struct Characters {
    /// In the roster's order, then one for the characters who are not on it, if any has a moment.
    pub groups: Vec<Group>,
    /// What is ticked, as the user worded it.
    pub accepted: Vec<Moment>,
}

impl Characters {
    pub fn sift(sieve: &mut Sieve, found: &[Moment], members: &[Member]) -> Self {
        let mut groups: Vec<_> = members.iter().map(group_of).collect();
        let mut others = Group::new("characters", "Characters", members.is_empty().then_some("moment"));
        let mut accepted = Vec::new();
        for moment in found {
            let Some(sifted) = sieve.sift("moment", &moment.claim) else { continue };
            let seat = members.iter().position(|member| member.character() == moment.character);
            accepted.extend(match seat.and_then(|seat| groups.get_mut(seat)) {
                Some(group) => show(sifted, &moment.character, moment.unknown_to_character, group),
                None => {
                    show(sifted.badged(&moment.character), &moment.character, moment.unknown_to_character, &mut others)
                }
            });
        }
        // Whose moment a line was is lost with its finding, so it goes to the character that it names.
        for sifted in sieve.left_over("moment", [].iter()) {
            let seat = members.iter().position(|member| member.names().any(|name| mentions(&sifted.claim.text, name)));
            let name = seat.and_then(|seat| members.get(seat)).map_or("", Member::character);
            accepted.extend(show(
                sifted,
                name,
                false,
                seat.and_then(|seat| groups.get_mut(seat)).unwrap_or(&mut others),
            ));
        }
        for (name, group) in members.iter().map(Member::character).zip(&mut groups).chain([("", &mut others)]) {
            accepted.extend(sieve.added(&group.id).into_iter().filter_map(|sifted| show(sifted, name, false, group)));
        }
        groups.extend((members.is_empty() || !others.items.is_empty()).then_some(others));
        Self { groups, accepted }
    }
}

fn group_of(member: &Member) -> Group {
    let title = match member.player.name.as_str() {
        "" => member.character().to_owned(),
        player => format!("{} ({player})", member.character()),
    };
    Group::new(&format!("character:{}", fold(member.character()).replace(' ', "-")), &title, Some("moment"))
}

/// The user may type the `Unknown to` label, which is then not written twice.
fn show(mut sifted: Sifted, character: &str, is_unknown: bool, group: &mut Group) -> Option<Moment> {
    let typed = unknown_to(&sifted.claim.text).filter(|(name, _)| is_part_of(name, character));
    let typed = typed.map(|(_, rest)| rest.to_owned());
    let unknown_to_character = is_unknown || typed.is_some();
    if let Some(rest) = typed {
        sifted.claim.text = rest;
    }
    if unknown_to_character {
        sifted = sifted.badged(Language::English.fill(Phrase::UnknownTo, character).trim_end_matches(':'));
    }
    let claim = sifted.show_in(&mut group.items)?;
    Some(Moment { character: character.to_owned(), claim, unknown_to_character })
}

fn is_part_of(name: &str, whole: &str) -> bool {
    format!(" {} ", fold(whole)).contains(&format!(" {} ", fold(name)))
}

/// The name and the rest of a line that starts `Unknown to <name>:`, in any language.
pub(super) fn unknown_to(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = line.split_once(':')?;
    Phrase::UnknownTo.translations().into_iter().find_map(|phrase| {
        let (before, after) = phrase.trim_end_matches([':', ' ']).split_once("{}")?;
        let (opening, name) = label.trim_end().split_at_checked(before.len())?;
        opening.eq_ignore_ascii_case(before).then_some((name.strip_suffix(after)?, rest.trim()))
    })
}
